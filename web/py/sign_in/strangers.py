"""The dialog that turns chat and voice from strangers off or on, for whoever is signed in."""

import htpy as h

from backend.wire.chat import Strangers
from web.py.i18n.language import _
from web.py.online.session import Session
from web.py.shell.actions import OPEN_STRANGERS
from web.py.shell.app import App
from web.py.shell.settings_dialog import strangers_label
from web.py.sign_in.actions import ALLOW_STRANGERS
from web.py.sign_in.prompt import SignInPrompt
from web.py.ui.controls import choice
from web.py.ui.layout import Dialog

_PATH = "me/strangers"


class StrangersSetting:
    def __init__(self, app: App) -> None:
        self._app, self._api = app, app.shared(Session).api
        self._allowed = True
        app.dispatcher.add(self)

    @OPEN_STRANGERS.handler
    async def do_open(self) -> None:
        why = _("This setting is kept with your nickname, so choose one first.")
        await self._app.shared(SignInPrompt).then(self._open, why=why)

    async def _open(self) -> None:
        self._allowed = (await self._api.get(_PATH, Strangers)).allowed
        self._app.overlays.open_dialog(self._dialog)

    def _dialog(self) -> Dialog:
        meaning = _("A stranger is anyone you do not follow.")
        # In Lao, the words for on and off differ by one letter.
        effect = (
            _("Strangers can write and talk to you.")
            if self._allowed
            else _("Strangers cannot write or talk to you. You can still play them.")
        )
        options = {True: _("On"), False: _("Off")}
        return Dialog(
            _("Privacy"),
            [
                choice(strangers_label(), ALLOW_STRANGERS, options, self._allowed),
                h.p(role="status")[h.b[effect]],
                h.p[meaning],
            ],
        )

    @ALLOW_STRANGERS.handler
    async def do_allow(self, allowed: bool) -> None:
        await self._api.send("PUT", _PATH, Strangers(allowed))
        # Only now, so that nobody is told that they are shielded while they are not.
        self._allowed = allowed
