"""The artist beside the painting: its name, which opens the chooser of artists, and its samples."""

import sys
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QPushButton, QWidget

from painter.api.artists.library import list_artists, load_artist
from painter.api.history.session import holds_unsaved, recent_artists
from painter.base import limits
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.base.words import counted
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import bundled, first_picture, title_of
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import STRETCH, Line, action_button, column, label, named, push_button, row, tip
from painter.gui.widgets.controls import Chooser, Grid, Option, Thumbnails
from painter.gui.widgets.drawing import cropped, to_image
from painter.model.artist import GAP, Artist
from painter.store import folders

WIDTH, ARROW_ROOM = 232, 26
KEPT_COVERS = 200
UNSAVED, UNSAVED_HELP = " (unsaved)", "Your changes, kept here until you save or discard them"
WAYS_IN = {"open_folder": "Learn a folder…", "open": "Open a file…", "draw": "Draw samples…", "blend": "Blend…"}
EXPLANATION = "Each paints in the colors and brushwork of its samples. Drop a folder of pictures to add your own."


def known_artists() -> list[Option]:
    """Each artist's title, path and description: the bundled ones, then the user's by name, so that none moves."""
    listed, recent = list_artists(), recent_artists()
    names = {listing.name for listing in listed}
    own = [Option(each.name, each.path, each.description) for each in listed if not each.bundled]
    for each in recent:
        if holds_unsaved(each.path):
            own.append(Option(title_of(each.name) + UNSAVED, each.path, UNSAVED_HELP))
        elif not names & {each.name, folders.file_stem(each.name)}:
            own.append(Option(each.name, each.path, "Used recently, and not in your library"))
    own.sort(key=lambda option: (option.words.casefold(), option.value))
    return [Option(title_of(each.name), each.path, each.description) for each in listed if each.bundled] + own


class ArtistPicker(QPushButton):
    def __init__(self, workspace: Workspace, artist_actions: ArtistActions, actions: Actions) -> None:
        super().__init__()
        named(self, "Artist", role="drop-down", tabbed=True)
        self._artist_actions = artist_actions
        self.setFixedWidth(WIDTH)
        self.name = Line("artist")
        self.setLayout(row(self.name, margins=(10, 0, ARROW_ROOM, 0)))
        self.name.say("Choose an artist")
        ways_in = [action_button(actions[name], words) for name, words in WAYS_IN.items()]
        self.chooser = Chooser(self, "Artist", EXPLANATION, row(*ways_in, STRETCH))
        self.chooser.chosen.connect(artist_actions.load, Qt.ConnectionType.QueuedConnection)
        for button in ways_in:
            button.released.connect(self.chooser.hide)
        self.clicked.connect(self._open)
        workspace.artist_changed.connect(self._show_name)

    def _show_name(self, artist: Artist) -> None:
        self.name.say(title := title_of(artist.name), f"{title}\nClick to choose another artist")
        self.setAccessibleDescription(title)

    def _open(self) -> None:
        options, grid = known_artists(), self.chooser.grid
        title = self.accessibleDescription() + UNSAVED * self._artist_actions.unsaved
        current = next((option.value for option in options if option.words == title), None)
        grid.images.clear()
        self.chooser.offer(self, options, current, partial(_covers, options, grid.picture_size))


def _covers(options: list[Option], size: tuple[int, int], progress: Progress) -> Thumbnails:
    for _, path, _ in options:
        with suppress(PainterError, OSError):  # choosing it says what is wrong
            yield path, _cover(path, path.stat().st_mtime_ns, size)


@lru_cache(maxsize=KEPT_COVERS)
def _cover(path: Path, modified: int, size: tuple[int, int]) -> QImage:
    """The first sample picture of a profile or a bundled folder, or else the artist's colors as stripes."""
    if path.is_dir() and (picture := first_picture(path)):  # which saves learning the folder
        return cropped(QImage(str(picture)), *size)
    artist = load_artist(path)
    if features := next((sample.features for sample in artist.samples if sample.features), None):
        return cropped(to_image(features.thumbnail), *size)
    return to_image(artist.palette.rgb[None]).scaled(*size)


INFERRED_HELP = (
    "A picture does not record the order of its strokes, so Painter traces it from broad to fine.\n"
    "The chain describes that tracing, not the artist's own sequence."
)
SKIPPED_IN_MESSAGE = 12
ACROSS = 3
PICTURE_SHAPE = 1.2
STRIP_HEIGHT = 21
STRIP_STEPS = 72  # of a longer sequence, the opening
DOT, DOT_HELP = 3.5, "A dot marks each sample that this painting draws on"
# The key that a Mac labels Delete is Backspace to Qt. Elsewhere, people press Backspace to go back.
REMOVING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) if sys.platform == "darwin" else (Qt.Key.Key_Delete,)


class SampleList(Grid):
    """A sequence shows as its strip of colors."""

    margin, caption_height = 3, 0
    artist: Artist  # set with the first options
    in_use: tuple[int, ...] = ()  # by the painting shown
    _pictures = False

    def __init__(self, actions: Actions) -> None:
        super().__init__("Samples")
        self._remove = actions["remove_samples"]
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setMinimumHeight(64)

    def sizeHint(self) -> QSize:
        """It asks for one row, and takes whatever room the controls leave."""
        return self.minimumSize()

    def show_artist(self, artist: Artist) -> None:
        samples = artist.samples[: limits.SAMPLES]
        self.clear()
        self.artist, self.in_use, self.options = artist, (), []
        self._pictures = any(sample.features for sample in samples)
        self.take([Option(sample.name, place) for place, sample in enumerate(samples)])
        for place, (sample, reason) in enumerate(zip(samples, artist.reasons_not_to_lend, strict=False)):
            shapes = f"Only its colors and marks are used: {reason}" if reason else "New paintings may use its shapes"
            shapes = f"\n{shapes}. Right-click to change that" * bool(sample.forms)
            self.item(place).setToolTip(
                tip(f"{sample.name}\n{counted(len(sample.states), 'step')}{shapes}\n{DOT_HELP}")
            )

    def cell_size(self) -> QSize:
        width = self.viewport().width() - 1
        return (
            QSize(width // ACROSS, round(width / ACROSS / PICTURE_SHAPE))
            if self._pictures
            else QSize(width, STRIP_HEIGHT)
        )

    def image_of(self, value: int) -> QImage:
        sample, (width, height) = self.artist.samples[value], self.picture_size
        if sample.features:
            return cropped(to_image(sample.features.thumbnail), width, height)
        states = sample.states[:STRIP_STEPS]  # a few steps are squares, with nothing after them
        states = np.pad(states, (0, max(width // height - len(states), 0)), constant_values=GAP)
        strip = np.column_stack([self.artist.palette.rgb[states], 255 * (states != GAP)])
        return to_image(strip.astype(np.uint8)[None]).scaled(width, height)

    def draw(self, painter: QPainter, row: int, cell: QRectF) -> QRectF:
        place = super().draw(painter, row, cell)
        if row in self.in_use:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colors().panel, 1.5))
            painter.setBrush(theme.colors().text)
            painter.drawEllipse(place.bottomRight() - QPointF(2 * DOT, 2 * DOT), DOT, DOT)
        return place

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in REMOVING_KEYS:
            self._remove.trigger()
        elif event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
        else:
            super().keyPressEvent(event)


class ArtistPanel(QWidget):
    def __init__(self, workspace: Workspace, artist_actions: ArtistActions, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._artist_actions = workspace, artist_actions
        self.samples = samples = SampleList(actions)
        self.count, self.inferred = label("Samples", "heading"), label("Stroke order inferred", "note")
        self.inferred.setToolTip(INFERRED_HELP)
        self.about, self.account = label(role="note", wrap=True), label(role="note", wrap=True)
        self.skipped = push_button("Skipped files", self._list_skipped, "link")
        self._cropped: list[int] = []
        self.crops = push_button("Cropped pictures", lambda: artist_actions.crop(self._cropped[0]), "link")
        self.save = action_button(actions["save"], "Not saved. Save to library", "link")
        self.own = action_button(actions["open_folder"], "Learn from a folder of your own…", "link")
        self.add = action_button(actions["add_samples"], "Add samples…", "link")
        words = column(self.about, row(self.count, STRETCH, self.inferred), gap=6, margins=(3, 0, 12, 2))
        notes = self.account, self.crops, self.skipped, self.save, self.add
        self.setLayout(column(words, samples, column(*notes, self.own, gap=2, margins=(3, 2, 8, 0)), gap=2))
        for note in (self.about, self.inferred, *notes):
            note.hide()
        samples.addAction("Paint from These Samples", self._paint_from_selected)
        self.lend = samples.addAction("Use Its Shapes in New Paintings")
        self.lend.setCheckable(True)
        self.lend.triggered.connect(lambda lend: artist_actions.lend(samples.selected, lend))
        self.crop = samples.addAction("Crop…", lambda: artist_actions.crop(samples.selected[0]))
        samples.addActions([actions["remove_samples"], actions["add_samples"]])
        samples.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        samples.itemSelectionChanged.connect(self._follow)
        samples.activated.connect(self._paint_from_selected)
        workspace.artist_changed.connect(self._show_artist)
        workspace.painted.connect(self._follow)
        artist_actions.saved_changed.connect(self._follow)

    def _show_artist(self, artist: Artist) -> None:
        self.samples.show_artist(artist)
        self.count.setText(counted(len(artist.samples), "sample") if artist.samples else "A matrix, no samples")
        self._cropped = [place for place, sample in enumerate(artist.samples) if sample.crop and sample.crop.cuts]
        listing, accounts = bundled().get(artist.name), artist.accounts
        more = f" (and {len(accounts) - 1:,} more)" * (len(accounts) > 1)
        for note, words in (
            (self.about, listing and listing.description),
            (self.account, accounts and f"Read {accounts[0]}{more}."),
            (self.crops, self._cropped and f"Cropped {counted(len(self._cropped), 'picture')}. Adjust"),
            (self.skipped, artist.skipped and f"Skipped {counted(len(artist.skipped), 'file')}. See why"),
        ):
            note.setText(words or "")
            note.setVisible(bool(words))
        self.account.setToolTip(tip("\n".join(accounts[:40])))
        self.inferred.setVisible(artist.inferred)
        self.own.setVisible(bool(listing))
        self.add.setVisible(not listing)
        self._follow()

    def _follow(self) -> None:
        shown, artist, selected = self._workspace.shown, self.samples.artist, self.samples.selected
        if shown and shown.spec.artist is artist:
            painting = shown.painting
            self.samples.in_use = () if shown.spec.view_only else painting.mood + getattr(painting.scene, "samples", ())
            self.samples.viewport().update()
        self.save.setVisible(self._artist_actions.unsaved)
        self.crop.setEnabled(any(artist.samples[place].crop for place in selected[:1]))
        self.lend.setEnabled(bool(selected) and all(artist.samples[place].forms for place in selected))
        self.lend.setChecked(set(selected) <= set(artist.lenders))

    def _paint_from_selected(self) -> None:
        self._workspace.adjust(samples=tuple(self.samples.selected))

    def _list_skipped(self) -> None:
        causes = [f"{skipped.file}: {skipped.reason}" for skipped in self.samples.artist.skipped]
        message = "\n".join(["These files were not learned.\n", *causes[:SKIPPED_IN_MESSAGE]])
        asking.complain(self, message, "\n".join(causes) if len(causes) > SKIPPED_IN_MESSAGE else "")
