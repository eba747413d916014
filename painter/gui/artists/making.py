"""The two ways to make an artist inside the window."""

from PySide6.QtWidgets import QWidget

from painter.gui.artists.blend import BlendDialog
from painter.gui.artists.pad import NAME, Pad
from painter.gui.artists.shelf import Shelf
from painter.gui.asking import answered
from painter.gui.easel import Easel


def draw(window: QWidget, easel: Easel, shelf: Shelf) -> None:
    pad = Pad(window, can_add=easel.artist is not None)
    while pad.exec():  # the drawings stay on the pad until the shelf has taken them
        if shelf.add(pad.pictures()) if pad.adding else shelf.learn(pad.pictures(), NAME):
            break
        pad.adding = False
    pad.deleteLater()


def blend(window: QWidget, easel: Easel, shelf: Shelf) -> None:
    if easel.setup:
        dialog = BlendDialog(window, easel.setup)
        if answered(dialog) and dialog.work:
            shelf.adopt(dialog.work)
