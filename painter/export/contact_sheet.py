"""Many paintings on one sheet, each over its caption."""

import math
from collections.abc import Sequence

from painter.base.arrays import Array
from painter.export.measures import size_with_longer_side
from painter.export.raster import encoded
from painter.model.page import PRINT_DPI, Size

LARGEST_CELL = 480
WIDEST_SHEET = 4800
GAP, CAPTION = 16, 26
PAPER, INK = "#f4f2ee", "#3a3835"


def thumbnail_size(aspect: float, count: int) -> Size:
    return size_with_longer_side(aspect, min(LARGEST_CELL, WIDEST_SHEET // math.ceil(math.sqrt(count))))


def sheet_of(cells: Sequence[tuple[Array, str]], format_name: str) -> memoryview:
    from PIL import Image, ImageDraw, ImageFont

    height, width, _ = map(max, zip(*(picture.shape for picture, _ in cells), strict=True))
    columns = math.ceil(math.sqrt(len(cells)))
    across, down = width + GAP, height + CAPTION + GAP
    sheet = Image.new("RGB", (columns * across + GAP, math.ceil(len(cells) / columns) * down + GAP), PAPER)
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(min(16, max(9, across // 7)))
    for place, (picture, caption) in enumerate(cells):
        middle, bottom = GAP + place % columns * across + width // 2, GAP + place // columns * down + height
        sheet.paste(Image.fromarray(picture), (middle - picture.shape[1] // 2, bottom - len(picture)))
        draw.text((middle, bottom + CAPTION // 2 + 2), caption, INK, font, anchor="mm")
    return encoded(sheet, format_name, PRINT_DPI)
