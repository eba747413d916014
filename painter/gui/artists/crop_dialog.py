"""Shows which part of each sample's picture is learned, and lets the user move it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from painter.base.arrays import Array
from painter.gui.artists.crop_view import CropView
from painter.gui.widgets.basic import STRETCH, column, dialog_buttons, frame, push_button, row
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import label
from painter.model.artist import Artist
from painter.model.crop import WHOLE
from painter.readers.pictures.cropping import find_work, uncropped_picture

HELP = "Only the bright part is learned. Drag its corners or sides, or pick one with Space and use the arrow keys."
LIST_WIDTH = 230


class CropDialog(QDialog):
    def __init__(self, parent: QWidget, artist: Artist, first: int) -> None:
        super().__init__(parent)
        self.setWindowTitle("Crop the Samples")
        self._artist = artist
        self.changes: dict[int, Array] = {}  # new corners, by the sample's place in the artist
        self._samples = [(place, each.name, each.crop) for place, each in enumerate(artist.samples) if each.crop]
        self.view, self.names = CropView(), QListWidget()
        self.names.setAccessibleName("Samples")
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.names.addItems([self._title(number) for number in range(len(self._samples))])
        buttons, self.accept_button = dialog_buttons(self, "Crop")
        self.accept_button.setEnabled(False)
        find = push_button("Find the Work", lambda: self._set(find_work(self._picture)))
        whole = push_button("Whole Picture", lambda: self._set(WHOLE))
        words = column(label("Crop the samples", "title"), label(HELP, "note", wrap=True))
        side = frame(column(words, self.names, margins=(16, 16, 0, 16), gap=12))
        side.setFixedWidth(LIST_WIDTH)
        self.setLayout(
            row(side, column(self.view, row(find, whole, STRETCH, buttons), gap=12, margins=(8, 16, 16, 16)))
        )
        self.resize(940, 600)
        self.view.moved.connect(self._keep)
        self.names.currentRowChanged.connect(self._show)
        self.names.setCurrentRow(next((row for row, (place, *_) in enumerate(self._samples) if place >= first), 0))
        self.view.setFocus()

    def _corners(self, number: int) -> Array:
        place, _, crop = self._samples[number]
        return self.changes.get(place, crop.corners)

    def _title(self, number: int) -> str:
        name = self._samples[number][1]
        return name if np.array_equal(self._corners(number), WHOLE) else f"{name} (cropped)"

    def _show(self, number: int) -> None:
        self._picture = uncropped_picture(self._artist.samples[self._samples[number][0]])
        self._image = to_image(self._picture.pixels)
        self.view.show_crop(self._image, self._corners(number))

    def _set(self, corners: Array) -> None:
        self.view.show_crop(self._image, corners)
        self._keep()

    def _keep(self) -> None:
        number = self.names.currentRow()
        place, _, crop = self._samples[number]
        self.changes[place] = self.view.corners
        if np.array_equal(self.view.corners, crop.corners):
            del self.changes[place]
        self.names.item(number).setText(self._title(number))
        self.accept_button.setEnabled(bool(self.changes))
