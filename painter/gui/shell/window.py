"""Assembles the panels, and joins each command to the part that does it."""

from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import (
    QActionGroup,
    QCloseEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
)
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QMessageBox, QStackedWidget, QTabBar, QWidget

from painter.api.paintings.spec import STAGES
from painter.base import process
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.blend import BlendDialog
from painter.gui.artists.names import title_of
from painter.gui.artists.pad import ADDING, NAME, Pad
from painter.gui.artists.panel import ArtistPicker
from painter.gui.canvas.view import ZOOM_STEP
from painter.gui.chain.focus import ChainFocus
from painter.gui.export.exporter import Exporter
from painter.gui.gallery import Gallery
from painter.gui.session.jobs import Call, Job, delayed
from painter.gui.session.preferences import prefer, preference, remember_switch
from painter.gui.session.restoring import Restorer
from painter.gui.session.workspace import Workspace
from painter.gui.shell import commands, messages
from painter.gui.shell.commands import CHAIN, GALLERY, STUDIO, THEMES
from painter.gui.shell.opening import DropHint, Opener, Purpose
from painter.gui.studio.tab import GRID, TWINS, Studio
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import STRETCH, Line, column, frame, named, row, sentence, toggle_full_screen
from painter.gui.widgets.controls import Activity
from painter.model.edit import Edit
from painter.model.painting import Painting

NOTICE_MS = 5_000
REST_MS = 10_000  # longer than a look at one painting, since the next would have to fetch its memory again
USUAL_SIZE = QSize(1440, 860)
FRAME_ALLOWANCE = QSize(16, 48)


class BareWindow(QMainWindow):
    """All that the window does to artists and paintings, with none of its panels."""

    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        self.focus, self.artist_actions = ChainFocus(self), ArtistActions(self, workspace)
        self.opener, self.exporter = Opener(self, workspace, self.artist_actions), Exporter(self, workspace)
        self.restorer = Restorer(self, workspace, self.artist_actions)
        workspace.artist_changed.connect(self.focus.set_artist)
        self.focus.artist_edited.connect(self.artist_actions.revise)
        self.focus.samples_chosen.connect(lambda samples: workspace.adjust(samples=samples))
        self.opener.matrix_found.connect(self.focus.import_matrix)
        self._report_failures(self)

    def begin(self, path: Path | None = None) -> None:
        self.restorer.begin(then=partial(self.opener.open, [path] if path else []))

    def shut_down(self) -> None:
        prefer("geometry", self.saveGeometry().toHex().toStdString())
        self.restorer.write()
        for job in self.findChildren(Job):
            job.close()

    def _report_failures(self, part: QWidget) -> None:
        for job in part.findChildren(Job):
            job.failed.connect(lambda message: asking.complain(self, sentence(message)))


class Window(BareWindow):
    def __init__(self) -> None:
        super().__init__()
        self._apply_theme()
        self.commands = actions = commands.build_menus(self)
        self.picker = ArtistPicker(self.workspace, self.artist_actions, actions)
        self.studio = Studio(self.workspace, self.artist_actions, self.focus, actions)
        self.gallery = Gallery(self.opener, self.exporter)
        self._lay_out()
        zones = {
            Purpose.REPAINT: self.studio.middle,
            Purpose.SKETCH: self.studio.paper,
            Purpose.ADD: self.studio.artist,
        }
        self.drop_hint = DropHint(self, self.opener, zones)
        self._join_parts()
        self._join_commands()
        self._give_back_memory_at_rest()
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray.fromHex(preference("geometry").encode())):
            self._take_first_size()
        self.studio.setFocus()

    def _give_back_memory_at_rest(self) -> None:
        """Whenever none of the jobs has started or ended for a while."""
        jobs, trimming = self.findChildren(Job), Job(self)
        rest = delayed(self, REST_MS, lambda: trimming.queue(process.give_back))
        for job in jobs:
            job.busy_changed.connect(lambda: rest.start())

    def _take_first_size(self) -> None:
        """The title bar's height is unknown until the window shows, so on a small screen the system fits it."""
        room = self.screen().availableSize() - FRAME_ALLOWANCE
        self.resize(USUAL_SIZE.boundedTo(room))
        if room.height() < USUAL_SIZE.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _lay_out(self) -> None:
        """The header has the artist, the tabs and the work in progress."""
        self.activities = [
            Activity(self.restorer.job, "Getting ready", cancelable=False),
            Activity(self.opener.job, "Opening"),
            Activity(self.artist_actions.job, "Learning"),
            Activity(self.workspace.job, "Painting", cancelable=False),
            Activity(self.studio.twins.job, "Painting its twin", cancelable=False),
            Activity(self.studio.canvas.whole, "Mixing the paint", cancelable=False),
            Activity(self.exporter.job, "Exporting"),
        ]
        self.notice, self._chain = Line("", Qt.AlignmentFlag.AlignRight), column()
        self._fading = delayed(self, NOTICE_MS, self.notice.clear)
        self.tabs, self._pages = named(QTabBar(expanding=False, usesScrollButtons=False), "Pages"), QStackedWidget()
        for title, page in (("Studio", self.studio), ("Chain", frame(self._chain)), ("Gallery", self.gallery)):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        header = row(self.picker, 14, self.tabs, STRETCH, self.notice, *self.activities, margins=(13, 0, 14, 0))
        self.setCentralWidget(frame(column(frame(header, "top"), self._pages, gap=0)))

    def _announce(self, words: str) -> None:
        self.notice.say(words)
        self._fading.start()

    def _join_parts(self) -> None:
        workspace, favorite = self.workspace, self.commands["favorite"]
        workspace.artist_changed.connect(lambda artist: self.setWindowTitle(f"{title_of(artist.name)} – Painter"))
        workspace.painted.connect(lambda: theme.set_icon(favorite, "heart"))
        self.focus.new_chain_wanted.connect(self._new_chain)
        for speaker in (self.artist_actions, self.exporter, self.focus):
            speaker.announced.connect(self._announce)
        self.restorer.standing_in.connect(self.studio.canvas.stand_in)
        self.restorer.standing_in.connect(lambda _, words: self.studio.footer.words.say(words))
        self.restorer.on_screen = lambda: self.studio.canvas.finished
        self.studio.canvas.whole.arrived.connect(self.restorer.warm_up, Qt.ConnectionType.SingleShotConnection)
        self.opener.reopened.connect(self.studio.show_canvas)
        self.opener.reopened.connect(self.commands["studio"].trigger)
        self.tabs.currentChanged.connect(self._turn)
        self.gallery.kept.connect(self._show_kept)
        self._report_failures(self._pages)

    def _join_commands(self) -> None:
        actions, themes = self.commands, QActionGroup(self)
        for name, handler in self._handlers().items():
            actions[name].triggered.connect(lambda _=False, handler=handler: handler())
        for name in THEMES:
            themes.addAction(actions[name]).setChecked(name == preference("theme", "system"))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.studio.matrix.hide()
        for name, turn in (
            ("reveal", partial(setattr, self.studio.canvas, "reveals")),
            ("matrix", self.studio.matrix.setVisible),
        ):
            actions[name].toggled.connect(turn)
            remember_switch(actions[name], name, "yes")
        for signal in (
            self.workspace.changed,
            self.tabs.currentChanged,
            self.studio.middle.currentChanged,
            self.studio.artist.samples.itemSelectionChanged,
        ):
            signal.connect(self._enable_commands)
        self._enable_commands()

    def _handlers(self) -> dict[str, Call]:
        workspace, artist_actions, studio, canvas = self.workspace, self.artist_actions, self.studio, self.studio.canvas
        ask = self.opener.ask
        return {
            "open_folder": partial(ask, Purpose.FOLDER),
            "open": partial(ask, Purpose.LEARN),
            "new_chain": self._new_chain,
            "photo": partial(ask, Purpose.PHOTO),
            "open_sketch": partial(ask, Purpose.SKETCH),
            "open_palette": partial(ask, Purpose.PALETTE),
            "drop_photo": partial(workspace.set_photo, None),
            "export": self._export,
            "quit": self.close,
            "undo": partial(artist_actions.retrace, workspace.undo),
            "redo": partial(artist_actions.retrace, workspace.redo),
            "copy": self.exporter.copy,
            "copy_recipe": lambda: self.exporter.copy_recipe(studio.in_view.painting) if studio.in_view else None,
            "paste_recipe": self.opener.paste_recipe,
            "ask": lambda: studio.ask_for.open(studio.footer.tools["brush"]),  # there it hides least of the painting
            "flip": partial(workspace.edit, Edit.flip()),
            "reset": studio.settings.reset,
            "add_samples": partial(ask, Purpose.ADD),
            "remove_samples": lambda: artist_actions.remove(studio.artist.samples.selected),
            "draw": self._draw,
            "blend": self._blend,
            "rename": artist_actions.rename,
            "save": artist_actions.save,
            "save_as": artist_actions.save_as,
            "paint": studio.paint,
            "back": partial(studio.step, -1),
            "forward": partial(studio.step, 1),
            **{f"lock_{stage}": partial(workspace.toggle_lock, stage) for stage in STAGES},
            "variations": partial(studio.toggle, GRID),
            "twins": partial(studio.toggle, TWINS),
            "more": studio.more_like_this,
            "favorite": self._add_favorite,
            "play": canvas.playhead.play_or_pause,
            "studio": partial(self.tabs.setCurrentIndex, STUDIO),
            "chain": partial(self.tabs.setCurrentIndex, CHAIN),
            "gallery": partial(self.tabs.setCurrentIndex, GALLERY),
            "full_screen": partial(toggle_full_screen, self),
            "zoom_in": partial(canvas.zoom_by, ZOOM_STEP),
            "zoom_out": partial(canvas.zoom_by, 1 / ZOOM_STEP),
            "zoom_fit": partial(canvas.zoom_by, 0),
            **{name: partial(self._choose_theme, name) for name in THEMES},
            "guide": partial(QMessageBox.about, self, "How Painter Works", messages.GUIDE),
            "about": partial(messages.show_about, self),
        }

    def _enable_commands(self) -> None:
        commands.enable(self.commands, self.workspace, self.tabs.currentIndex(), self.studio.artist.samples.selected)

    def _turn(self, page: int) -> None:
        if page == CHAIN and self._chain.isEmpty():  # built only when wanted, so that launch is quick
            from painter.gui.chain.explorer import ChainExplorer

            self._chain.addWidget(ChainExplorer(self.focus, self.commands["undo"]))
        self._pages.setCurrentIndex(page)
        if not self.tabs.hasFocus() and (front := self._pages.currentWidget()):
            front.setFocus()

    def event(self, event: QEvent) -> bool:
        """Space paints in the studio, unless the user has tabbed to something that Space presses."""
        if event.type() == QEvent.Type.ShortcutOverride and cast(QKeyEvent, event).key() == Qt.Key.Key_Space:
            event.setAccepted(not self.studio.isVisible() or isinstance(self.focusWidget(), QAbstractButton))
            return True
        return super().event(event)

    def _choose_theme(self, name: str) -> None:
        prefer("theme", name)
        self._apply_theme()

    def _apply_theme(self) -> None:
        system = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme.apply(self, {"light": False, "dark": True}.get(preference("theme"), system))

    # What was typed or drawn stays in its dialog until it has been taken.

    def _new_chain(self) -> None:
        from painter.gui.chain.new_chain import NewChainDialog

        dialog = NewChainDialog(self)
        while dialog.exec() and dialog.artist:
            if self.artist_actions.take(dialog.artist, unsaved=True):
                self.commands["chain"].trigger()
                break
        dialog.deleteLater()

    def _draw(self) -> None:
        pad = Pad(self, can_add=self.workspace.artist is not None)
        while pad.exec() == pad.DialogCode.Accepted and not self.artist_actions.learn(pad.pictures(), NAME):
            pass
        if pad.result() == ADDING:
            self.artist_actions.add(pad.pictures())
        pad.deleteLater()

    def _blend(self) -> None:
        if self.workspace.spec and asking.answered(dialog := BlendDialog(self, self.workspace.spec)) and dialog.painted:
            self.artist_actions.take(dialog.painted, unsaved=True)

    def _export(self) -> None:
        if self.tabs.currentIndex() == GALLERY:
            self.exporter.export_favorites(self.gallery.wall.selected)
        else:
            self.studio.bring_forward()
            self.exporter.export()

    def _add_favorite(self) -> None:
        if painted := self.studio.in_view:
            self.gallery.keep(painted.painting)
        else:
            self._announce("Point at a variation, and press F")

    def _show_kept(self, painting: Painting) -> None:
        theme.set_icon(self.commands["favorite"], "kept" if painting is self.studio.canvas.painting else "heart")
        self._announce("Added to the Gallery")

    def dropEvent(self, event: QDropEvent) -> None:
        self.drop_hint.follow(event)

    dragEnterEvent = dragMoveEvent = dropEvent

    def dragLeaveEvent(self, event: QEvent) -> None:
        self.drop_hint.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Changes come back at the next launch, saved or not, so they need a question only if they cannot."""
        spec, losses = self.workspace.spec, []
        if spec and (spec.has_handwork or self.artist_actions.unsaved) and not self.restorer.writable:
            losses.append("Painter has nowhere to keep your changes until next time.")
        if self.exporter.job.busy:
            losses.append("An export is still being written, and quitting stops it.")
        if not losses or asking.confirm(self, " ".join(losses), "Quit Anyway"):
            self.shut_down()
        else:
            event.ignore()
