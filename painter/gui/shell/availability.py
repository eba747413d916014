"""Keeps each command enabled exactly when it can be done."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import COMMANDS, Actions, shortcuts_of
from painter.gui.shell.pages import GALLERY, STUDIO, Pages
from painter.gui.widgets import icons
from painter.model.painting import Painting

SPACE = QKeySequence("Space")
HIDING_THE_CANVAS = ("variations", "twins")


class Availability(QObject):
    def __init__(self, parent: QObject, actions: Actions, workspace: Workspace, pages: Pages) -> None:
        super().__init__(parent)
        self._actions, self._workspace, self._pages = actions, workspace, pages
        self._kept: Painting | None = None
        workspace.changed.connect(self._follow)
        pages.turned.connect(self._follow)
        for name in HIDING_THE_CANVAS:
            actions[name].toggled.connect(self._follow)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        watching = app.focusChanged.connect(self._share_space)
        parent.destroyed.connect(lambda: QObject.disconnect(watching))  # the focus moves as the window is taken apart
        self._follow()

    def note_kept(self, painting: Painting) -> None:
        self._kept = painting
        self._follow()

    def _follow(self) -> None:
        workspace = self._workspace
        spec, shown = workspace.spec, workspace.shown
        in_studio, in_gallery = self._pages.current == STUDIO, self._pages.current == GALLERY
        met = {
            "artist": bool(spec),
            "recipe": bool(spec) and not in_gallery,
            "studio": bool(shown) and in_studio,
            "canvas": bool(shown)
            and in_studio
            and not any(self._actions[name].isChecked() for name in HIDING_THE_CANVAS),
        }
        enabled = {name: met[command.needs] for name, command in COMMANDS.items() if command.needs} | {
            "export": bool(shown) or in_gallery,
            "undo": met["recipe"] and workspace.history.can_undo,
            "redo": met["recipe"] and workspace.history.can_redo,
            "back": met["recipe"] and workspace.history.can_step(-1),
            "forward": met["recipe"] and workspace.history.can_step(1),
            "ask": met["canvas"] and bool(spec and not spec.view_only),
            "twins": met["studio"] and bool(spec and not spec.view_only),
            "sketch": met["canvas"] and bool(spec and not spec.view_only),
            **dict.fromkeys(("crop_photo", "before"), met["canvas"] and bool(spec and spec.photo)),
            "drop_photo": met["recipe"] and bool(spec and spec.photo),
        }
        for name, able in enabled.items():
            self._actions[name].setEnabled(able)
        heart = "kept" if shown and shown.painting is self._kept else "heart"
        if self._actions["keep"].property("glyph") != heart:
            icons.set_icon(self._actions["keep"], heart)
        self._share_space()

    def _share_space(self, *_: QWidget | None) -> None:
        """Space paints in the studio, unless the user has tabbed to something that Space presses."""
        taken = self._pages.current != STUDIO or isinstance(QApplication.focusWidget(), QAbstractButton)
        keys = [keys for keys in shortcuts_of(COMMANDS["paint"]) if not (taken and keys == SPACE)]
        if keys != self._actions["paint"].shortcuts():
            self._actions["paint"].setShortcuts(keys)
