"""Redraws the manual's pictures from the bundled artists: python -m scripts.illustrate"""

from pathlib import Path

from PIL import Image

import painter
from scripts.screenshot import screenshot

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
WIDTH, GAP = 1800, 12
# Rows of artists and seeds. Every other setting is the default.
GALLERY = (
    (("mira-solen", 1), ("tomo-harukaze", 0), ("odile-brume", 0)),
    (("zefa-orbita", 3), ("wren-aldermere", 5), ("iver-kvadrat", 4)),
    (("tomo-harukaze", 2), ("mira-solen", 3), ("ada-strip", 6)),
)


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


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    gallery().save(FOLDER / "gallery.jpg", quality=86, optimize=True)
    screenshot(FOLDER / "window.jpg")


if __name__ == "__main__":
    main()
