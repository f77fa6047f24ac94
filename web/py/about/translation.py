"""The screen at `#/translation/SCREEN`, where a player reports a bad translation."""

from urllib.parse import quote

import htpy as h

from backend.wire.translations import SCREEN_MAX, WORDS_MAX, BadTranslation
from web.py.about.actions import TRANSLATION_FORM, TranslationFields
from web.py.about.views import model_translated
from web.py.i18n import language
from web.py.i18n.language import _
from web.py.online.session import Session
from web.py.shell.errors import RefusalError
from web.py.shell.screen import Screen
from web.py.ui.controls import card, copyable, field, form, link_button
from web.py.ui.layout import Parts


def _text_area(label: str, name: str, *, required: bool) -> h.Element:
    area = h.textarea(f"#field-{name}", name=name, rows=2, maxlength=WORDS_MAX, required=required)
    return h.label(".field")[label, area]


class TranslationScreen(Screen):
    _screen = ""
    _report: BadTranslation | None = None

    def enter(self, argument: str) -> None:
        self._screen, self._report = argument[:SCREEN_MAX], None

    def parts(self) -> Parts:
        body = self._form() if self._report is None else self._outcome(self._report)
        return {"page": [h.h1[_("Report a bad translation")], h.p[model_translated()], body]}

    def _form(self) -> h.Node:
        if not (self.app.has_server or self.app.site.contact):
            return h.p(".banner")[_("This site has no address for reports.")]
        return card(
            language.LANGUAGES[language.current()],
            form(
                TRANSLATION_FORM,
                _("Send") if self.app.has_server else _("Continue"),
                field(
                    _("On which screen?"),
                    "screen",
                    required=False,
                    value=self._screen,
                    maxlength=SCREEN_MAX,
                ),
                _text_area(_("Which words are wrong?"), "words", required=True),
                _text_area(_("What would be better?"), "suggestion", required=False),
            ),
        )

    def _outcome(self, report: BadTranslation) -> h.Node:
        if self.app.has_server:
            thanks = h.p(role="status")[_("Thank you. Your report has been sent.")]
            return card(None, thanks, link_button(_("Play"), ""))
        site = self.app.site
        text = f"[{report.language}] [{report.screen}] {report.words} → {report.suggestion}"
        address = site.contact_url
        if address.startswith("mailto:"):
            address += f"?subject={quote(f'{site.name}: translation')}&body={quote(text)}"
        return card(
            None,
            copyable(_("Send this to the address below."), "translation-report", text),
            h.a(".button.primary.contact", href=address, target="_blank")[h.bdi[site.contact]],
        )

    @TRANSLATION_FORM.handler
    async def submit_translation(self, fields: TranslationFields) -> None:
        # A browser counts a line break as one character, and may hand it over as two.
        words, better = (" ".join(text.split()) for text in (fields.words, fields.suggestion))
        if not words:
            raise RefusalError(_("Which words are wrong?"))
        report = BadTranslation(language.current(), fields.screen.strip(), words, better)
        if self.app.has_server:
            await self.app.shared(Session).api.send("POST", "translation-reports", report)
        self._report = report
