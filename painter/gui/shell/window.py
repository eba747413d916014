"""Assembles the panels, and joins each command to the part that does it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow

from painter.gui.artists import making
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import title_of
from painter.gui.artists.picker import ArtistPicker
from painter.gui.canvas.view import ZOOM_STEP
from painter.gui.chain.focus import ChainFocus
from painter.gui.export.exporter import Exporter
from painter.gui.gallery import Gallery
from painter.gui.session.jobs import Job
from painter.gui.session.preferences import prefer, preference
from painter.gui.session.restoring import Restorer
from painter.gui.session.workspace import Workspace
from painter.gui.shell import commands, guide, memory
from painter.gui.shell.appearance import THEMES, Appearance, apply_chosen_theme
from painter.gui.shell.availability import Availability
from painter.gui.shell.clipboard import RecipeClipboard
from painter.gui.shell.opening import DropHint, Opener, Purpose, paths_in
from painter.gui.shell.pages import CHAIN, GALLERY, STUDIO, Activity, Pages
from painter.gui.studio.tab import LEFT_WIDTH, Studio
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import toggle_full_screen
from painter.gui.widgets.text import sentence

USUAL_SIZE = QSize(1440, 860)
FRAME_ALLOWANCE = QSize(16, 48)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        apply_chosen_theme(self)
        self.commands = actions = commands.build_menus(self)
        self.workspace = workspace = Workspace(self)
        self.focus, self.artist_actions = ChainFocus(self), ArtistActions(self, workspace)
        self.opener, self.exporter = Opener(self, workspace, self.artist_actions), Exporter(self, workspace)
        self.clipboard = RecipeClipboard(self, workspace, self.artist_actions)
        self.picker = ArtistPicker(workspace, self.artist_actions, actions, LEFT_WIDTH - 24)
        self.studio, self.gallery = Studio(workspace, self.artist_actions, self.focus, actions), Gallery()
        self.restorer = Restorer(self, workspace, self.artist_actions, self.studio.canvas)
        self.pages = Pages(self.picker, self.studio, self.gallery, self.focus, actions, self._activities())
        self.setCentralWidget(self.pages)
        self.drop_hint = DropHint(self, {Purpose.REPAINT: self.studio.middle, Purpose.ADD: self.studio.artist})
        self._appearance = Appearance(self, actions)
        self._availability = Availability(self, actions, workspace, self.pages)
        self._join_parts()
        memory.give_back_at_rest(self)
        commands.connect(actions, self._handlers())
        self.setWindowTitle("Painter")
        self.setWindowIcon(QIcon(str(theme.ART / "icon.svg")))
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray.fromHex(preference("geometry").encode())):
            self._take_first_size()
        self.studio.setFocus()

    def begin(self, path: Path | None = None) -> None:
        self.restorer.begin()
        if path:
            self.restorer.after_unsaved_work(partial(self.opener.open, [path]))

    def _take_first_size(self) -> None:
        """The title bar's height is unknown until the window shows, so on a small screen the system fits it."""
        room = self.screen().availableSize() - FRAME_ALLOWANCE
        self.resize(USUAL_SIZE.boundedTo(room))
        if room.height() < USUAL_SIZE.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _activities(self) -> list[Activity]:
        return [
            Activity(self.restorer.job, "Getting ready", cancelable=False),
            Activity(self.opener.job, "Opening"),
            Activity(self.artist_actions.job, "Learning"),
            Activity(self.workspace.job, "Painting", cancelable=False),
            Activity(self.studio.canvas.whole.job, "Mixing the paint", cancelable=False),
            Activity(self.exporter.job, "Exporting"),
        ]

    def _join_parts(self) -> None:
        workspace, announce = self.workspace, self.pages.notice.announce
        workspace.artist_changed.connect(self.focus.set_artist)
        workspace.artist_changed.connect(lambda artist: self.setWindowTitle(f"{title_of(artist.name)} – Painter"))
        self.focus.artist_edited.connect(self.artist_actions.revise)
        self.focus.new_chain_wanted.connect(self._new_chain)
        self.focus.samples_chosen.connect(lambda samples: workspace.adjust(samples=samples))
        for speaker in (self.artist_actions, self.exporter, self.focus, self.clipboard):
            speaker.announced.connect(announce)
        self.opener.matrix_found.connect(self.focus.import_matrix)
        self.restorer.standing_in.connect(self.studio.caption.words.say)
        self.opener.reopened.connect(self.studio.show_canvas)
        self.opener.reopened.connect(partial(self.pages.turn_to, STUDIO))
        self.clipboard.pasted.connect(self.opener.reopened)
        self.gallery.recipe_chosen.connect(self.clipboard.put)
        self.gallery.export_asked.connect(self._export)
        self.gallery.chosen.connect(lambda path: self.opener.open([path]))
        self.gallery.kept.connect(self._availability.note_kept)
        self.gallery.kept.connect(lambda: announce("Kept in the gallery"))
        self.commands["reveal"].toggled.connect(self.studio.canvas.set_reveals)
        self.commands["reveal"].setChecked(preference("reveal", "yes") == "yes")
        self.commands["matrix"].setChecked(True)
        self.commands["matrix"].toggled.connect(self.studio.matrix.setVisible)
        self.commands["matrix"].setChecked(preference("matrix", "yes") == "yes")
        working = workspace, self.focus, self.artist_actions, self.opener, self.exporter, self.restorer
        for part in (*working, self.clipboard, self.studio.middle, self.gallery):
            for job in part.findChildren(Job):
                job.failed.connect(lambda message: asking.complain(self, sentence(message)))

    def _handlers(self) -> dict[str, Callable[[], object]]:
        workspace, artist_actions, studio, canvas = self.workspace, self.artist_actions, self.studio, self.studio.canvas
        return {
            "open_folder": self.opener.ask_for_folder,
            "open": self.opener.ask_for_files,
            "new_chain": self._new_chain,
            "photo": self.opener.ask_for_photo,
            "drop_photo": partial(workspace.set_photo, None),
            "export": self._export,
            "quit": self.close,
            "undo": artist_actions.undo,
            "redo": artist_actions.redo,
            "copy": self.exporter.copy,
            "copy_recipe": lambda: self.clipboard.copy(studio.in_view),
            "paste_recipe": self.clipboard.paste,
            "ask": studio.ask,
            "brush": canvas.setFocus,
            **{name: cover.update for name, cover in studio.covers.items()},
            "reset": studio.controls.reset,
            "add_samples": self.opener.ask_for_samples,
            "remove_samples": studio.artist.remove_selected,
            "draw": partial(making.draw, self, workspace, artist_actions),
            "blend": partial(making.blend, self, workspace, artist_actions),
            "rename": artist_actions.rename,
            "save": artist_actions.save,
            "save_as": artist_actions.save_as,
            "paint": studio.paint,
            "back": partial(studio.step, -1),
            "forward": partial(studio.step, 1),
            "variations": studio.toggle_variations,
            "twins": studio.toggle_twins,
            "more": studio.more_like_this,
            "keep": self._keep,
            "play": canvas.playhead.play_or_pause,
            "studio": partial(self.pages.turn_to, STUDIO),
            "chain": partial(self.pages.turn_to, CHAIN),
            "gallery": partial(self.pages.turn_to, GALLERY),
            "full_screen": partial(toggle_full_screen, self),
            "zoom_in": partial(canvas.zoom_by, ZOOM_STEP),
            "zoom_out": partial(canvas.zoom_by, 1 / ZOOM_STEP),
            "zoom_fit": canvas.zoom_to_fit,
            **{name: partial(self._remember_switch, name) for name in ("reveal", "matrix")},
            **{name: partial(self._appearance.choose, name) for name in THEMES},
            "guide": partial(guide.show_guide, self),
            "about": partial(guide.show_about, self),
        }

    def _remember_switch(self, name: str) -> None:
        prefer(name, "yes" if self.commands[name].isChecked() else "no")

    def _new_chain(self) -> None:
        if making.type_chain(self, self.artist_actions):
            self.pages.turn_to(CHAIN)

    def _export(self) -> None:
        if self.pages.current == GALLERY:
            self.exporter.export_favorites(self.gallery.selected)
        else:
            self.studio.bring_forward()
            self.exporter.export()

    def _keep(self) -> None:
        if work := self.studio.in_view:
            self.gallery.keep(work.painting)
        else:
            self.pages.notice.announce("Point at the variation to keep, and press F")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if paths := paths_in(event.mimeData()):
            self.drop_hint.aim(paths, event.position().toPoint(), self.studio.paper.isVisible())
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move, after which the source deletes its files
            event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.drop_hint.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self.drop_hint.hide()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        paths, purpose = paths_in(event.mimeData()), self.drop_hint.purpose
        if purpose is Purpose.REPAINT and self.studio.paper.isVisible():
            self.studio.paper.open_file(paths[0])
        else:
            self.opener.open(paths, purpose)

    def closeEvent(self, event: QCloseEvent) -> None:
        """The artist comes back at the next launch, saved or not, so it needs a question only if it cannot."""
        losses = []
        if self.artist_actions.unsaved and not self.restorer.writable:
            losses.append("This artist is not saved, and Painter has nowhere to keep it until next time.")
        if self.exporter.job.busy:
            losses.append("An export is still being written, and quitting stops it.")
        if not losses or asking.confirm(self, " ".join(losses), "Quit Anyway"):
            self.shut_down()
        else:
            event.ignore()

    def shut_down(self) -> None:
        prefer("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.restorer.write()
        for job in self.findChildren(Job):
            job.close()
