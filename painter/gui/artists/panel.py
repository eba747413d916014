"""The artist beside the painting: thumbnails of its samples, and what should be known about them."""

import sys

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QImage, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from painter.base import limits
from painter.base.words import counted
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import bundled
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import STRETCH, action_button, column, label, push_button, row, tip
from painter.gui.widgets.controls import Option
from painter.gui.widgets.images import cropped, to_image
from painter.gui.widgets.thumbnails import Grid
from painter.model.artist import Artist
from painter.model.sample import GAP

INFERRED_HELP = (
    "A picture does not record the order of its strokes, so Painter traces it from broad to fine.\n"
    "The chain describes that tracing, not the artist's own sequence."
)
SKIPPED_IN_MESSAGE = 12
ACROSS = 3
PICTURE_SHAPE = 1.2
STRIP_HEIGHT = 21
STRIP_STEPS = 72  # of a longer sequence, the opening
DOT = 3.5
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

    def draw(self, painter: QPainter, row: int, cell: QRectF, highlighted: bool) -> QRectF:
        place = super().draw(painter, row, cell, highlighted)
        if row in self.in_use:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colors().panel, 1.5))
            painter.setBrush(theme.colors().text)
            painter.drawEllipse(place.bottomRight() - QPointF(2 * DOT, 2 * DOT), DOT, DOT)
        return place

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (place := self.indexAt(event.pos()).row()) >= 0:
            sample, reason = self.artist.samples[place], self.artist.reasons_not_to_lend[place]
            shapes = f"Only its colors and marks are used: {reason}" if reason else "New paintings may use its shapes"
            words = f"{sample.name}\n{counted(len(sample.states), 'step')}"
            words += f"\n{shapes}. Right-click to change that" * bool(sample.forms)
            words += "\nThe dot means that this painting draws on it" * (place in self.in_use)
            QToolTip.showText(event.globalPos(), tip(words), self)
            return True
        return super().viewportEvent(event)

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
        self.lend.setEnabled(min((bool(artist.samples[place].forms) for place in selected), default=False))
        self.lend.setChecked(self.lend.isEnabled() and set(selected) <= set(artist.lenders))

    def _paint_from_selected(self) -> None:
        self._workspace.adjust(samples=tuple(self.samples.selected))

    def _list_skipped(self) -> None:
        causes = [f"{skipped.file}: {skipped.reason}" for skipped in self.samples.artist.skipped]
        message = "\n".join(["These files were not learned.\n", *causes[:SKIPPED_IN_MESSAGE]])
        asking.complain(self, message, "\n".join(causes) if len(causes) > SKIPPED_IN_MESSAGE else "")
