"""Redraws the manual's pictures from the bundled artists: python -m scripts.illustrate"""

from dataclasses import replace
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

import painter
from painter.gui.chain.canvas import CENTER, FigureCanvas
from painter.gui.chain.heat_map import draw_heat_map, heat_map_of
from painter.gui.shell.app import application
from painter.gui.widgets import theme
from painter.gui.widgets.images import to_pixels
from painter.model.painting import Painting
from scripts.screenshot import screenshot

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
WIDTH, GAP = 1800, 12
# Rows of artists and seeds. Every other setting is the default.
GALLERY = (
    (("mira-solen", 1), ("tomo-harukaze", 0), ("odile-brume", 0)),
    (("zefa-orbita", 3), ("wren-aldermere", 5), ("iver-kvadrat", 4)),
    (("tomo-harukaze", 2), ("mira-solen", 3), ("ada-strip", 6)),
)
STICKY = ("mira-solen", 2, "water")
STICKINESSES = {-1: "Stickiness −1: no memory", 0: "0: as learned", 1: "1: very sticky"}
TITLE, MATRIX, ZOOM = 54, 330, 1.5


def gallery() -> Image.Image:
    placed, top = [], 0
    for row in GALLERY:
        paintings = [painter.paint(painter.load_artist(name), seed=seed) for name, seed in row]
        height = round((WIDTH - GAP * (len(row) - 1)) / sum(painting.aspect for painting in paintings))
        left = 0
        for painting in paintings:
            width = round(height * painting.aspect)
            placed.append((Image.fromarray(painting.image((2 * width, 2 * height))).reduce(2), (left, top)))
            left += width + GAP
        top += height + GAP
    sheet = Image.new("RGB", (WIDTH, top - GAP), "white")
    for picture, corner in placed:
        sheet.paste(picture, corner)
    return sheet


def stickiness() -> Image.Image:
    """One seed at three stickinesses, each above its matrix."""
    name, seed, layout = STICKY
    artist, width = painter.load_artist(name), (WIDTH - 2 * GAP) // 3
    height = width * 3 // 4
    sheet = Image.new("RGB", (WIDTH, height + TITLE + MATRIX + GAP), "white")
    for place, (level, words) in enumerate(STICKINESSES.items()):
        painting = painter.paint(artist, seed=seed, layout=layout, aspect=4 / 3, stickiness=level)
        left = place * (width + GAP)
        sheet.paste(Image.fromarray(painting.image((2 * width, 2 * height))).reduce(2), (left, 0))
        sheet.paste(_matrix(painting, words, width), (left, height))
    return sheet


def _matrix(painting: Painting, title: str, width: int) -> Image.Image:
    """As the window draws it beside a painting, half as large again."""
    application()
    image = QImage(width, TITLE + MATRIX, QImage.Format.Format_RGB32)
    image.fill("white")
    image.setDevicePixelRatio(ZOOM)
    with QPainter(image) as drawing:
        look = replace(theme.LIGHT, panel=QColor("white"))
        canvas = FigureCanvas(drawing, image.deviceIndependentSize(), painting.palette.hex, None, look)
        across, top, side = width / ZOOM, TITLE / ZOOM, MATRIX / ZOOM
        canvas.text(QRectF(0, 0, across, top), title, CENTER, 15, bold=True)
        box = QRectF((across - side) / 2 - 28, top, side + 20, side)
        draw_heat_map(canvas, box, heat_map_of(painting.chain), compact=True)
    return Image.fromarray(to_pixels(image))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    gallery().save(FOLDER / "gallery.jpg", quality=86, optimize=True)
    screenshot(FOLDER / "window.jpg")
    stickiness().save(FOLDER / "stickiness.jpg", quality=86, optimize=True)


if __name__ == "__main__":
    main()
