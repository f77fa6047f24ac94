"""The screen at `#/rules`."""

from web.py.rules.views import rules_parts
from web.py.shell.screen import Screen
from web.py.shell.views import Parts


class RulesScreen(Screen):
    name = "rules"

    def parts(self) -> Parts:
        return rules_parts()
