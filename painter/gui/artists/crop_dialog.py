"""Shows which part of each sample's picture is learned, and lets the user move it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from painter.base.arrays import Array
from painter.gui.artists.crop_view import CropView
from painter.gui.widgets.basic import named, push_button, row
from painter.gui.widgets.dialog import PreviewDialog
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import label
from painter.model.artist import Artist
from painter.model.crop import WHOLE
from painter.readers.pictures.cropping import find_work, uncropped_picture

HELP = "Only the bright part is learned. Drag its corners or sides, or pick one with Space and use the arrow keys."


class CropDialog(PreviewDialog):
    def __init__(self, parent: QWidget, artist: Artist, first: int) -> None:
        super().__init__(parent, "Crop the Samples", "Crop")
        self._samples = artist.samples
        self._crops = {place: each.crop.corners for place, each in enumerate(artist.samples) if each.crop}
        self._places = list(self._crops)  # of each row's sample in the artist
        self.changes: dict[int, Array] = {}  # new corners, by that place
        self.view, self.names = CropView(), named(QListWidget(), "Samples")
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.names.addItems([self._title(place) for place in self._places])
        find = push_button("Find the Work", lambda: self._set(find_work(self._picture)))
        whole = push_button("Whole Picture", lambda: self._set(WHOLE))
        self.lay_out(self.view, label(HELP, "note", wrap=True), self.names, row(find, whole), 8)
        self.accept_button.setEnabled(False)
        self.view.moved.connect(lambda: self._set(self.view.corners))
        self.names.currentRowChanged.connect(self._show)
        self.names.setCurrentRow(self._places.index(first))
        self.view.setFocus()

    def _title(self, place: int) -> str:
        whole = np.array_equal(self.changes.get(place, self._crops[place]), WHOLE)
        return self._samples[place].name + ("" if whole else " (cropped)")

    def _show(self, row: int) -> None:
        self._place = place = self._places[row]
        self._picture = uncropped_picture(self._samples[place])
        self.view.show_crop(to_image(self._picture.pixels), self.changes.get(place, self._crops[place]))

    def _set(self, corners: Array) -> None:
        self.view.show_crop(self.view.image, corners)
        self.changes[self._place] = corners
        if np.array_equal(corners, self._crops[self._place]):
            del self.changes[self._place]
        self.names.currentItem().setText(self._title(self._place))
        self.accept_button.setEnabled(bool(self.changes))
