"""The screen that lists the saved studies."""

from web.py.analysis import library_views as views
from web.py.analysis.actions import ASK_TO_DELETE, DELETE_STUDY, NAME_FORM, RENAME, NameFields
from web.py.analysis.library import Library
from web.py.board.study import LinkError
from web.py.board.words import damaged_link_text
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.shell.screen import Screen
from web.py.ui.layout import Parts


class StudiesScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._library, self._renaming = Library(app.storage), ""
        app.browser.on_storage(lambda _change: app.render() if app.router.screen is self else None)

    def parts(self) -> Parts:
        return {"page": views.library_page(self._library.all())}

    @RENAME.handler
    def do_rename(self, id: str) -> None:
        if saved := self._library.get(id):
            self._renaming = id
            self.app.overlays.open_dialog(
                lambda: views.name_dialog(saved.name, is_saved=True, links_to_list=False)
            )

    @NAME_FORM.handler
    def do_name(self, fields: NameFields) -> None:
        try:
            self._library.rename(self._renaming, views.name_in(fields))
        except LinkError:
            raise RefusalError(damaged_link_text()) from None
        self.app.overlays.close_dialog()

    @ASK_TO_DELETE.handler
    def do_ask_to_delete(self, id: str) -> None:
        if saved := self._library.get(id):
            self.app.overlays.open_dialog(lambda: views.study_deletion_dialog(id, saved.name))

    @DELETE_STUDY.handler
    def do_delete_study(self, id: str) -> None:
        self._library.delete(id)
        self.app.overlays.close_dialog()
