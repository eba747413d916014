"""A list of an artist's samples, each with a small picture, and with a check box if asked for."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListView

from painter.gui.chain.view import quiet_list, untinted_icon
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import tip
from painter.model.artist import Artist
from painter.model.palette import Palette
from painter.model.sample import Sample

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ICON = QSize(44, 30)
GAP_GRAY = (128, 128, 128)


class _Samples(QAbstractListModel):
    def __init__(self, parent: QListView, checkable: bool) -> None:
        super().__init__(parent)
        self.checkable = checkable
        self.artist: Artist | None = None
        self.places: tuple[int, ...] = ()
        self.checked: set[int] = set()
        self.icons: dict[int, QIcon] = {}

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.places)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsUserCheckable if self.checkable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self.artist is None:
            return None
        place = self.places[index.row()]
        sample = self.artist.samples[place]
        if role == Role.DecorationRole:
            if place not in self.icons:
                self.icons[place] = _icon(sample, self.artist.palette)
            return self.icons[place]
        if role == Role.CheckStateRole and self.checkable:
            return Qt.CheckState.Checked if place in self.checked else Qt.CheckState.Unchecked
        return sample.name if role == Role.DisplayRole else tip(sample.name) if role == Role.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.checked ^= {self.places[index.row()]}
        self.dataChanged.emit(index, index)
        return True


class SampleChecklist(QListView):
    def __init__(self, checkable: bool = False) -> None:
        super().__init__()
        self.samples = _Samples(self, checkable)
        self.setModel(self.samples)
        quiet_list(self, "Samples", 220)
        self.setIconSize(ICON)
        self.setUniformItemSizes(True)

    def offer(self, artist: Artist, places: tuple[int, ...], checked: tuple[int, ...] = ()) -> None:
        """The same places keep their current row, and their scrolling unless others are now checked."""
        model, same = self.samples, places == self.samples.places
        unseen = bool(checked) and set(checked) != model.checked  # chosen by the seed, not by clicks here
        if not same:
            model.beginResetModel()
        model.artist, model.places, model.checked, model.icons = artist, places, set(checked), {}
        if not same:
            model.endResetModel()
            if not model.checkable:
                self.setCurrentIndex(model.index(0))
        if unseen:
            self.scrollTo(model.index(places.index(min(checked))), QListView.ScrollHint.PositionAtTop)
        self.viewport().update()


def _icon(sample: Sample, palette: Palette) -> QIcon:
    if sample.features:
        pixels = sample.features.thumbnail
    else:
        pixels = np.vstack([palette.rgb, GAP_GRAY]).astype(np.uint8)[sample.states[None, : ICON.width()]]
    mode = Qt.TransformationMode.SmoothTransformation if sample.features else Qt.TransformationMode.FastTransformation
    return untinted_icon(QPixmap.fromImage(to_image(pixels).scaled(ICON * 2, mode=mode)))
