"""Redraws the manual's pictures from the bundled artists: python -m scripts.illustrate"""

from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageOps
from PySide6.QtGui import QColor, QImage, QPainter

import painter
from painter.api.analysis.sections import heat_map_of
from painter.gui.chain.blocks import draw_heat_map
from painter.gui.chain.canvas import CENTER, Box, FigureCanvas
from painter.gui.shell.desktop import application
from painter.gui.widgets import theme
from painter.gui.widgets.drawing import to_pixels
from painter.model.painting import Painting
from painter.model.sketch import BRUSHES
from painter.readers.source import Picture
from painter.scenes.sketch.parts import sketch_picture
from scripts.draw_still_life import still_life
from scripts.screenshot import screenshot

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
WIDTH, GAP = 1800, 12
# Each artist, and how many of its first seeds fill a row. Every other setting is the default.
GALLERY = {"ilka-papir": 5, "ines-duna": 3, "mira-solen": 3, "tomo-harukaze": 3}
# One scene and one photo-like picture are painted after each of these.
MANNERS = ("mira-solen", "odile-brume", "wren-aldermere", "tomo-harukaze")
SCENE = painter.Sketch(
    4 / 3,
    tuple(
        painter.Blob(BRUSHES[kind][0], line, kind=kind)
        for kind, line in (
            ("mountain", (0.2, 0.5, 0.42, 0.27, 0.5, 0.32, 0.64, 0.14, 1, 0.42, 1, 0.5)),
            ("hills", (0, 0.38, 0.2, 0.41, 0.5, 0.49, 1, 0.46, 1, 0.56, 0, 0.56)),
            ("water", (0, 0.54, 1, 0.54, 1, 1, 0, 1)),
            ("field", (0, 0.7, 0.3, 0.76, 0.55, 0.88, 0.68, 1, 0, 1)),
            ("boat", (0.66, 0.76, 0.75, 0.55, 0.83, 0.76)),
            ("house", (0.27, 0.88, 0.27, 0.77, 0.37, 0.7, 0.47, 0.77, 0.47, 0.88)),
            ("tree", (0.13, 0.92, 0.12, 0.62, 0.02, 0.5, 0.06, 0.3, 0.22, 0.28, 0.28, 0.5, 0.17, 0.62, 0.16, 0.92)),
        )
    ),
)
STICKY = ("mira-solen", 2, "water")
STICKINESSES = {-1: "Stickiness −1: no memory", 0: "0: as learned", 1: "1: very sticky"}
TITLE, MATRIX, ZOOM = 54, 330, 1.5


def gallery() -> Image.Image:
    """A row for each artist: four of its samples, then its paintings."""
    rows = [_gallery_row(name, count) for name, count in GALLERY.items()]
    sheet = Image.new("RGB", (WIDTH, sum(row.height + GAP for row in rows) - GAP), "white")
    for place, row in enumerate(rows):
        sheet.paste(row, (0, sum(above.height + GAP for above in rows[:place])))
    return sheet


def _gallery_row(name: str, count: int) -> Image.Image:
    artist = painter.load_artist(name)
    paintings = [painter.paint(artist, seed=seed) for seed in range(1, count + 1)]
    width = (WIDTH - GAP * (count + 2)) // (count + 1)
    height = round(width / paintings[0].aspect)
    row = Image.new("RGB", (WIDTH, height), "white")
    row.paste(_samples(artist, width, height))
    for place, painting in enumerate(paintings, 1):
        picture = Image.fromarray(painting.image((2 * width, 2 * height), fit="crop")).reduce(2)
        row.paste(picture, (place * (width + GAP) + 2 * GAP, 0))
    return row


def manners() -> Image.Image:
    """A column for each artist: four of its samples, then the same scene and the same photo in its manner."""
    width = (WIDTH - GAP * len(MANNERS)) // (len(MANNERS) + 1)
    height = width * 3 // 4
    size, photo = (2 * width, 2 * height), Picture("still life", still_life(2 * width, 2 * height))
    sheet = Image.new("RGB", (WIDTH, 3 * height + 2 * GAP), "white")
    columns = [[None, Image.fromarray(sketch_picture(SCENE)), Image.fromarray(photo.pixels)]]
    for artist in map(painter.load_artist, MANNERS):
        paintings = painter.paint(artist, seed=1, sketch=SCENE), painter.paint(artist, seed=1, photo=photo)
        pictures = [Image.fromarray(painting.image(size, fit="crop")) for painting in paintings]
        columns.append([_samples(artist, width, height), *pictures])
    for column, pictures in enumerate(columns):
        for row, picture in enumerate(pictures):
            if picture:
                place = column * (width + GAP), row * (height + GAP)
                sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), place)
    return sheet


def _samples(artist: painter.Artist, width: int, height: int) -> Image.Image:
    """The first four, in a square."""
    sheet = Image.new("RGB", (width, height), "white")
    for place, sample in enumerate(artist.samples[:4]):
        small = ImageOps.fit(Image.fromarray(sample.features.thumbnail), (width // 2 - 2, height // 2 - 2))
        sheet.paste(small, (place % 2 * (width // 2 + 2), place // 2 * (height // 2 + 2)))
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
        colors = replace(theme.LIGHT, panel=QColor("white"))
        canvas = FigureCanvas(drawing, painting.palette.hex, None, colors)
        across, top, side = width / ZOOM, TITLE / ZOOM, MATRIX / ZOOM
        canvas.text(Box(0, 0, across, top), title, CENTER, 15, bold=True)
        box = Box((across - side) / 2 - 28, top, side + 20, side)
        draw_heat_map(heat_map_of(painting.chain), canvas, box)
    return Image.fromarray(to_pixels(image))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    gallery().save(FOLDER / "gallery.jpg", quality=86, optimize=True)
    manners().save(FOLDER / "manners.jpg", quality=86, optimize=True)
    screenshot(FOLDER / "window.jpg")
    stickiness().save(FOLDER / "stickiness.jpg", quality=86, optimize=True)


if __name__ == "__main__":
    main()
