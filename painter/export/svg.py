"""A painting as SVG: one path for each stroke, in paint order, shaped as the flat medium shapes it."""

from collections.abc import Iterator
from html import escape
from itertools import pairwise
from typing import BinaryIO

import numpy as np

from painter.base.arrays import Array
from painter.base.progress import part_of
from painter.color.oklab import to_hex
from painter.export.job import ExportJob
from painter.export.outlines import Cuts, VisibleRegions
from painter.export.trimming import trimmed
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
    shown = _reaching(strokes, page) if page.panels > 1 else np.flatnonzero(~painting.scraped)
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


def _reaching(strokes: Strokes, page: Page) -> Array:
    """The strokes that may show on a panel."""
    points, width = beziers(strokes), strokes.width[:, None]
    low, high = points.min(axis=(1, 2)) - width, points.max(axis=(1, 2)) + width
    return np.flatnonzero(((high >= page.view[:2]) & (low <= page.view[2:])).all(1))


def _paths(strokes: Strokes, numbers: list[int], regions: VisibleRegions, scale: float) -> Iterator[str]:
    """A stroke stays an editable curve unless it tapers or its region cuts it."""
    curves, tapers = (np.rint(shape(strokes) * scale).astype(int) for shape in (beziers, tapered_outlines))
    outlines: dict[int, str] = {}
    if len(clipped := np.flatnonzero(strokes.region != FREE)):
        outlines = {int(clipped[row]): cut for row, cut in _outlines(regions.cut(strokes[clipped]), scale).items()}
    steps = curves[:, :, 1:] - curves[:, :, :1]
    for row, tip in enumerate(strokes.tip.tolist()):
        color, width, start = to_hex(strokes.color[row]), strokes.width[row] * scale, curves[row, 0, 0]
        if (outline := outlines.get(row)) is not None:
            shape = f'd="{outline or "M0 0"}" fill="{color}"'
        elif tip == Tip.POINTED:
            shape = f'd="{_polygon(tapers[row])}" fill="{color}"'
        elif tip == Tip.ROUND and not steps[row].any():
            shape = f'd="{_dot(start, width / 2)}" fill="{color}"'
        else:
            cap = ' stroke-linecap="butt"' if tip == Tip.SQUARE else ""
            shape = f'd="M{_numbers(start)}c{_numbers(steps[row])}" stroke="{color}" stroke-width="{width:.1f}"{cap}'
        yield f'<path id="s{numbers[row]}" {shape}/>\n'


def _outlines(cuts: Cuts, scale: float) -> dict[int, str]:
    """The path of each stroke that is cut, which is empty if none of it shows."""
    corners = np.rint(cuts.corners * scale).astype(int)
    places, steps = corners.ravel().tolist(), list(map(str, np.diff(corners, axis=0).ravel().tolist()))
    starts = 2 * np.searchsorted(cuts.ring, np.arange(len(cuts.stroke) + 1))
    rings: dict[int, list[str]] = {row: [] for row in np.flatnonzero(~cuts.whole).tolist()}
    for row, (start, stop) in zip(cuts.stroke.tolist(), pairwise(starts.tolist()), strict=True):
        if stop > start:  # the step back to the first corner is left to "z"
            rings[row].append(f"M{places[start]} {places[start + 1]}l{' '.join(steps[start : stop - 4])}z")
    return {row: "".join(parts) for row, parts in rings.items()}


def _dot(center: Array, radius: float) -> str:
    """Drawn out, since not every program gives a round cap to a path of no length."""
    half = f"a{radius:.1f} {radius:.1f} 0 0 0"
    across = 2 * round(radius, 1)
    return f"M{center[0] - radius:.1f} {center[1]}{half} {across:.1f} 0{half} {-across:.1f} 0z"


def _polygon(corners: Array) -> str:
    return f"M{_numbers(corners[0])}l{_numbers(np.diff(corners, axis=0))}z"


def _numbers(values: Array) -> str:
    return " ".join(map(str, values.ravel().tolist()))


def _box(x: float, y: float, width: float, height: float) -> str:
    return f'x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}"'


def _size(page: Page) -> str:
    if page.dpi is None:
        return f'width="{page.size[0]}" height="{page.size[1]}"'
    width, height = (side * METERS_PER_INCH * 1000 for side in page.inches)
    return f'width="{width:.1f}mm" height="{height:.1f}mm"'
