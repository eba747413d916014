"""The small picture that stands for an artist in the chooser. Safe on any thread."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from painter.api.artists.library import load_artist
from painter.gui.artists.names import first_picture
from painter.gui.widgets.images import fitted, to_image
from painter.model.artist import Artist
from painter.model.sample import GAP

CELLS = (8, 11)  # down and across, for an artist without pictures
KEPT_COVERS = 200


def cover(path: Path, size: tuple[int, int]) -> QImage:
    """The first sample picture of a profile or a bundled folder, or else the artist's colors as squares."""
    return _cover(path, path.stat().st_mtime_ns, size)


@lru_cache(maxsize=KEPT_COVERS)
def _cover(path: Path, modified: int, size: tuple[int, int]) -> QImage:
    if path.is_dir() and (picture := first_picture(path)):  # which saves learning the folder
        return cropped(QImage(str(picture)), *size)
    artist = load_artist(path)
    if features := next((sample.features for sample in artist.samples if sample.features), None):
        return cropped(to_image(features.thumbnail), *size)
    return to_image(artist.palette.rgb[np.resize(_opening_states(artist), CELLS)].astype(np.uint8)).scaled(*size)


def cropped(image: QImage, width: int, height: int) -> QImage:
    """The middle of the image, filling this size."""
    middle = image.copy(fitted(width / height, QRectF(image.rect())).toAlignedRect() & image.rect())
    return middle.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)


def _opening_states(artist: Artist) -> list[int]:
    most = CELLS[0] * CELLS[1]
    states = [state for sample in artist.samples[:most] for state in sample.states[:most] if state != GAP]
    return states or list(range(len(artist.palette)))
