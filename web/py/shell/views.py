"""The page around a screen."""

import htpy as h

from web.py.i18n import language
from web.py.i18n.language import _
from web.py.shell.actions import LANGUAGE
from web.py.ui.actions import CLOSE
from web.py.ui.controls import choice, icon_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog, Parts

_ATTRIBUTES: dict[str, dict[str, h.Attribute]] = {
    "status": {"role": "status"},
    "chat": {"role": "log", "tabindex": 0},
}


def screen_classes(screen: str, parts: Parts) -> str:
    return f"{screen} with-board" if "board" in parts else screen


def regions(parts: Parts) -> h.Node:
    return [h.div(_ATTRIBUTES.get(name, {}), id=name)[content] for name, content in parts.items()]


def page(header: h.Node, screen: str, parts: Parts) -> h.Fragment:
    return h.fragment[
        h.div("#banner", role="status"),
        h.header("#header")[header],
        h.main("#screen", class_=screen_classes(screen, parts), tabindex=-1)[regions(parts)],
        h.div(".unseen.for-board")[h.p("#position"), h.div("#narration", role="log")],
        h.dialog("#dialog", aria_labelledby="dialog-title"),
        h.div("#notice", role="alert"),
        h.div("#loading")[
            h.label[h.span[_("Loading the game…")], h.progress(value="0")],
            h.output(aria_live="off"),
            h.p(role="alert")[_("The game could not load. Check your connection.")],
            h.button(".button.primary")[_("Try again")],
        ],
    ]


def needs_scripts() -> str:
    return _("Caro needs JavaScript. Please turn it on.")


def dialog_frame(dialog: Dialog, remark: h.Node) -> h.Element:
    return h.div(".card")[
        h.div(".heading")[
            h.h2("#dialog-title")[h.bdi[dialog.title]], icon_button(Icon.CLOSE, _("Close"), CLOSE)
        ],
        remark,
        dialog.body,
    ]


def languages_dialog(screen: str) -> Dialog:
    names = {code: h.bdi(lang=code)[name] for code, name in language.LANGUAGES.items()}
    report = h.a(".link", href=f"#/translation/{screen}")[_("Report a bad translation")]
    return Dialog(
        _("Language"), [choice(_("Language"), LANGUAGE, names, language.current()), report]
    )
