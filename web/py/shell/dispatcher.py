"""Passes each press and each form to the handler of its action."""

from collections.abc import Callable
from typing import cast

from web.py.browser.interface import TapShield
from web.py.shell.errors import RefusalError
from web.py.shell.overlays import Overlays
from web.py.shell.router import Router
from web.py.shell.tasks import Tasks
from web.py.ui.action_types import ActionError, BaseAction, FormAction, Result, handler_names
from web.py.ui.actions import CLOSE

Handler = Callable[..., Result]


class Dispatcher:
    def __init__(
        self,
        shield: TapShield,
        router: Router,
        overlays: Overlays,
        tasks: Tasks,
        render: Callable[[], None],
    ) -> None:
        self._shield, self._router = shield, router
        self._overlays, self._tasks, self._render = overlays, tasks, render
        self._everywhere: dict[BaseAction, Handler] = {}

    def add(self, *actors: object) -> None:
        """Let their handlers answer on every screen, as those of a shared dialog must."""
        for actor in actors:
            for action, name in handler_names(type(actor)).items():
                if action in self._everywhere:
                    raise ActionError(f"{action} has two handlers")
                self._everywhere[action] = getattr(actor, name)

    def handler_of(self, action: BaseAction) -> Handler | None:
        screen = self._router.screen
        if name := handler_names(type(screen)).get(action):
            if action in self._everywhere:
                raise ActionError(f"{action} has two handlers")
            return cast(Handler, getattr(screen, name))
        return self._everywhere.get(action)

    def press(self, name: str, value: str) -> None:
        self._dispatch(BaseAction.named(name), value)

    def submit(self, name: str, fields: dict[str, str]) -> None:
        self._dispatch(FormAction.named(name), fields)

    def dismiss_dialog(self) -> None:
        self._dispatch(CLOSE, "")

    def _dispatch(self, action: BaseAction, sent: str | dict[str, str]) -> None:
        # There may be none, if the control belongs to a screen that has just been left.
        if handler := self.handler_of(action):
            self._overlays.clear_remark()
            try:
                if work := handler(*action.arguments(sent)):
                    name = f"{action} {sent}"
                    self._tasks.spawn(name, work)
                    self._shield.wait_for(self._tasks.named(name))
            except RefusalError as refusal:
                self._overlays.report(refusal)
        self._render()
