"""The screen at `#/rules`."""

from web.py.rules.views import rules_parts
from web.py.shell.screen import Screen
from web.py.ui.layout import Parts


class RulesScreen(Screen):
    def parts(self) -> Parts:
        return rules_parts()
