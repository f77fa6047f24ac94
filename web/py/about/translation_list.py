"""The screen at `#/translations`, where moderators read the reports of bad translations."""

from collections.abc import Sequence

import htpy as h

from backend.wire.translations import TranslationReport
from web.py.about.actions import DISMISS_TRANSLATION
from web.py.i18n.language import LANGUAGES, _
from web.py.moderation.front_views import front_link
from web.py.online.screen import OnlineScreen
from web.py.ui.controls import button, card

_PATH = "translation-reports"


def _report(report: TranslationReport) -> h.Element:
    bad = report.translation
    language = h.bdi(lang=bad.language)[LANGUAGES.get(bad.language, bad.language)]
    return card(
        None,
        h.p(".muted")[language, bad.screen and [" · ", h.bdi(lang=bad.language)[bad.screen]]],
        h.p[h.bdi(lang=bad.language)[bad.words]],
        bad.suggestion and h.p["→ ", h.b[h.bdi(lang=bad.language)[bad.suggestion]]],
        button(_("Dismiss"), DISMISS_TRANSLATION(report.id)),
    )


class TranslationListScreen(OnlineScreen):
    _reports: Sequence[TranslationReport] = ()

    async def load(self) -> None:
        self._reports = await self.api.get(_PATH, list[TranslationReport])

    def view(self) -> h.Node:
        return [
            front_link(),
            h.h1[_("Bad translations")],
            [*map(_report, self._reports)] or h.p[_("There are no reports.")],
        ]

    @DISMISS_TRANSLATION.handler
    async def do_dismiss(self, report: str) -> None:
        await self.api.send("DELETE", f"{_PATH}/{report}")
        await self.load()
