"""The list of saved studies, and the dialogs that name and delete one."""

import time

import htpy as h

from engine.annotations import LONGEST_NAME, tidy_line
from web.py.analysis.actions import ASK_TO_DELETE, DELETE_STUDY, NAME_FORM, RENAME, NameFields
from web.py.analysis.autosave import saved_address
from web.py.analysis.library import SavedStudy
from web.py.i18n.formats import ago_text
from web.py.i18n.language import _, ngettext
from web.py.shell.errors import RefusalError
from web.py.ui.controls import danger_button, field, form, icon_button, link_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog, confirmation


def library_page(studies: dict[str, SavedStudy]) -> h.Node:
    return [
        h.h1[_("My studies")],
        h.section(".card")[
            h.ul(".study-list")[(_row(*pair) for pair in studies.items())]
            if studies
            else h.p[_("You have no studies yet. Press Save on the analysis board to keep one.")],
            h.p(".detail.muted")[
                _("Studies stay in this browser. Use Share to take one to another device.")
            ],
            h.div(".buttons")[link_button(_("New study"), "analysis/v=1&size=15")],
        ],
    ]


def _row(id: str, saved: SavedStudy) -> h.Element:
    moves = ngettext("{n} move", "{n} moves", saved.moves).format(n=saved.moves)
    facts = [f"{saved.size}×{saved.size}", moves, ago_text(saved.changed_at, time.time())]
    return h.li(data_study=id)[
        h.a(href=f"#/{saved_address(id, saved.link)}")[
            h.b[h.bdi[saved.name]], h.small[" · ".join(facts)]
        ],
        icon_button(Icon.EDIT, _("Rename"), RENAME(id)),
        icon_button(Icon.DELETE, _("Delete this study"), ASK_TO_DELETE(id)),
    ]


def name_dialog(name: str, *, is_saved: bool, links_to_list: bool) -> Dialog:
    box = field(
        _("Name of the study"),
        "name",
        value=name,
        maxlength=LONGEST_NAME,
        autocomplete="off",
        autofocus=not is_saved,
        dir="auto",
    )
    return Dialog(
        _("Saved study") if is_saved else _("Save this study"),
        [
            h.p(".detail")[_("Once a study is saved, every change to it is saved too.")],
            form(NAME_FORM, _("Rename") if is_saved else _("Save"), box),
            links_to_list and link_button(_("My studies"), "studies"),
        ],
    )


def name_in(fields: NameFields) -> str:
    if name := tidy_line(fields.name, LONGEST_NAME):
        return name
    raise RefusalError(_("Give the study a name."))


def study_deletion_dialog(id: str, name: str) -> Dialog:
    proceed = danger_button(_("Remove"), DELETE_STUDY(id))
    return confirmation(_("Delete this study?"), name, proceed)
