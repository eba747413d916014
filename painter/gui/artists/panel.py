"""The artist beside the painting: thumbnails of its samples, and what should be known about them."""

import sys

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QImage, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from painter.base import limits
from painter.base.words import counted
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import bundled
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import STRETCH, action_button, column, push_button, row
from painter.gui.widgets.controls import Option
from painter.gui.widgets.images import cropped, to_image
from painter.gui.widgets.text import label, tip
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
KEPT_THUMBNAILS = 300
# The key that a Mac labels Delete is Backspace to Qt. Elsewhere, people press Backspace to go back.
REMOVING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) if sys.platform == "darwin" else (Qt.Key.Key_Delete,)


class SampleList(Grid):
    """A sequence shows as its strip of colors."""

    margin, caption_height = 3, 0
    artist: Artist  # set with the first options

    def __init__(self, actions: Actions) -> None:
        super().__init__("Samples")
        self._remove = actions["remove_samples"]
        self.in_use: tuple[int, ...] = ()  # by the painting shown
        self._pictures = False
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setMinimumHeight(64)

    def sizeHint(self) -> QSize:
        """It asks for one row, and takes whatever room the controls leave."""
        return self.minimumSize()

    def show_artist(self, artist: Artist) -> None:
        samples = artist.samples[: limits.SAMPLES]
        self.artist, self.in_use, self.images, self.options = artist, (), {}, [Option("", None)]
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
        if len(self.images) > KEPT_THUMBNAILS:
            self.images.clear()
        if (key := (value, size := self.picture_size)) not in self.images:
            sample = self.artist.samples[value]
            if sample.features:
                self.images[key] = cropped(to_image(sample.features.thumbnail), *size)
            else:
                states = sample.states[:STRIP_STEPS]  # a few steps are squares, with nothing after them
                states = np.pad(states, (0, max(size[0] // size[1] - len(states), 0)), constant_values=GAP)
                strip = np.column_stack([self.artist.palette.rgb[states], 255 * (states != GAP)])
                self.images[key] = to_image(strip.astype(np.uint8)[None]).scaled(*size)
        return self.images[key]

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
        self._menu = QMenu(self)
        self._menu.addAction("Paint from These Samples", self._paint_from_selected)
        self.lend = self._menu.addAction("Use Its Shapes in New Paintings")
        self.lend.setCheckable(True)
        self.lend.triggered.connect(lambda lend: artist_actions.lend(samples.selected, lend))
        self.crop = self._menu.addAction("Crop…", lambda: artist_actions.crop(samples.selected[0]))
        self._menu.addActions([actions["remove_samples"], actions["add_samples"]])
        samples.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        samples.customContextMenuRequested.connect(self._offer_menu)
        samples.activated.connect(self._paint_from_selected)
        workspace.artist_changed.connect(self._show_artist)
        workspace.changed.connect(self._follow)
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

    def _follow(self) -> None:
        shown = self._workspace.shown
        if shown and shown.spec.artist is self.samples.artist:
            painting = shown.painting
            self.samples.in_use = () if shown.spec.view_only else painting.mood + getattr(painting.scene, "samples", ())
            self.samples.viewport().update()
        self.save.setVisible(self._artist_actions.unsaved)

    def _offer_menu(self, at: QPoint) -> None:
        if selected := self.samples.selected:
            artist = self.samples.artist
            self.crop.setEnabled(artist.samples[selected[0]].crop is not None)
            self.lend.setEnabled(all(artist.samples[place].forms for place in selected))
            self.lend.setChecked(set(selected) <= set(artist.lenders))
            self._menu.popup(self.samples.viewport().mapToGlobal(at))

    def _paint_from_selected(self) -> None:
        self._workspace.adjust(samples=tuple(self.samples.selected))

    def _list_skipped(self) -> None:
        causes = [f"{skipped.file}: {skipped.reason}" for skipped in self.samples.artist.skipped]
        message = "\n".join(["These files were not learned.\n", *causes[:SKIPPED_IN_MESSAGE]])
        asking.complain(self, message, "\n".join(causes) if len(causes) > SKIPPED_IN_MESSAGE else "")
