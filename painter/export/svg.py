"""A painting as SVG: one path for each stroke, in paint order, shaped as the flat medium shapes it."""

from collections.abc import Iterator
from html import escape
from typing import BinaryIO

import numpy as np

from painter.base.arrays import Array
from painter.base.progress import part_of
from painter.color.oklab import to_hex
from painter.export.job import ExportJob
from painter.export.outlines import VisibleRegions
from painter.export.trimming import reaching, trimmed
from painter.model.page import METERS_PER_INCH, Page
from painter.model.strokes import FREE, Strokes, Tip
from painter.render.curves import beziers, tapered_outlines

UNITS = 20_000  # along the canvas's shorter side; whole numbers of them are finer than the largest export's pixels
STROKES_AT_ONCE = 400
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'  # Inkscape needs xlink


def write(file: BinaryIO, job: ExportJob) -> None:
    job = trimmed(job)
    painting, page, progress = job.painting, job.page, job.progress
    scale, strokes = UNITS / min(painting.aspect, 1), painting.strokes
    shown = np.flatnonzero(reaching(strokes, page) if page.panels > 1 else ~painting.scraped)
    regions = VisibleRegions(painting.regions, strokes.region[shown], part_of(progress, 0, 4))
    left, top, right, bottom = np.multiply(page.view, scale)
    canvas = _box(left, top, right - left, bottom - top)
    sheet = np.array([-page.origin[0], -page.origin[1], *page.size]) * scale / page.scale
    title = "".join(filter(str.isprintable, f"After {painting.artist}, seed {painting.recipe.seed}"))
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg {NAMESPACES} {_size(page)} viewBox="{" ".join(f"{side:.2f}" for side in sheet)}">',
        "" if job.plain else f"<title>{escape(title)}</title>",
        f'<clipPath id="canvas"><rect {canvas}/></clipPath>',
    ]
    if not page.transparent:
        if page.painted != page.size:
            lines.append(f'<rect {_box(*sheet)} fill="#ffffff"/>')
        lines.append(f'<rect {canvas} fill="{to_hex(painting.ground)}"/>')
    lines.append('<g clip-path="url(#canvas)" fill="none" stroke-linecap="round" stroke-linejoin="round">\n')
    file.write("\n".join(lines).encode())
    for first in range(0, len(shown), STROKES_AT_ONCE):
        progress((1 + 3 * first / len(shown)) / 4, "Writing strokes")
        rows = shown[first : first + STROKES_AT_ONCE]
        file.write("".join(_paths(strokes[rows], rows.tolist(), regions, scale)).encode())
    # A viewer blends every stroke into the pixels along its region's edge, which wears a hairline beside it away.
    # Regions never overlap, so repeating a hairline's strokes changes nothing else, unless a free stroke follows.
    uncovered = shown[shown > np.flatnonzero(strokes.region == FREE).max(initial=-1)]
    again = uncovered[np.isin(strokes.region[uncovered], regions.hairlines())]
    file.write("".join(f'<use xlink:href="#s{stroke}"/>\n' for stroke in again).encode())
    marks = (np.add([*sheet[:2], 0, 0], np.multiply(mark, scale / page.scale)) for mark in page.marks)
    file.write("".join(["</g>\n", *(f"<rect {_box(*mark)}/>\n" for mark in marks), "</svg>\n"]).encode())


def _paths(strokes: Strokes, numbers: list[int], regions: VisibleRegions, scale: float) -> Iterator[str]:
    """A stroke stays an editable curve unless it tapers or its region cuts it."""
    curves, tapers = (np.rint(shape(strokes) * scale).astype(int) for shape in (beziers, tapered_outlines))
    outlines, steps = regions.cut(strokes, scale), curves[:, :, 1:] - curves[:, :, :1]
    for row, tip in enumerate(strokes.tip.tolist()):
        color, width = to_hex(strokes.color[row]), strokes.width[row] * scale
        if row in outlines or tip == Tip.POINTED:
            rings = (
                f"M{_numbers(ring[0])}l{_numbers(ring[1:] - ring[:-1])}z" for ring in outlines.get(row, [tapers[row]])
            )
            path = "".join(rings) or "M0 0"
            shape = f'd="{path}" fill="{color}"'
        else:
            # Not every program gives a round cap to a path of no length, so a dot gets the least.
            curve = f"c{_numbers(steps[row])}" if steps[row].any() else "h1"
            cap = ' stroke-linecap="butt"' if tip == Tip.SQUARE else ""
            shape = f'd="M{_numbers(curves[row, 0, 0])}{curve}" stroke="{color}" stroke-width="{width:.1f}"{cap}'
        yield f'<path id="s{numbers[row]}" {shape}/>\n'


def _numbers(values: Array) -> str:
    return " ".join(map(str, values.ravel().tolist()))


def _box(x: float, y: float, width: float, height: float) -> str:
    return f'x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}"'


def _size(page: Page) -> str:
    if page.dpi is None:
        return f'width="{page.size[0]}" height="{page.size[1]}"'
    width, height = (side * METERS_PER_INCH * 1000 for side in page.inches)
    return f'width="{width:.1f}mm" height="{height:.1f}mm"'
