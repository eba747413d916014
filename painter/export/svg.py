"""A painting as SVG: one path for each stroke, in paint order, shaped as the flat medium shapes it."""

from collections.abc import Iterator
from html import escape
from typing import BinaryIO

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import to_hex
from painter.export.job import ExportJob
from painter.export.outlines import Stencils
from painter.model.page import METERS_PER_INCH, Page
from painter.model.strokes import FREE, Strokes, Tip
from painter.render.curves import beziers, tapered_outlines

UNITS = 20_000  # along the canvas's shorter side; whole numbers of them are finer than the largest export's pixels
STROKES_AT_ONCE = 100
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'  # Inkscape needs xlink


def write(file: BinaryIO, job: ExportJob) -> None:
    painting, page, progress = job.painting, job.page, job.progress
    scale, strokes = UNITS / min(painting.aspect, 1), painting.strokes
    stencils = Stencils(painting.regions)
    left, top, right, bottom = np.multiply(page.view, scale)
    canvas = _box(left, top, right - left, bottom - top)
    sheet = np.array([-page.origin[0], -page.origin[1], *page.size]) * scale / page.scale
    title = "".join(filter(str.isprintable, f"After {painting.artist}, seed {painting.recipe.seed}"))
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg {NAMESPACES} {_size(page)} viewBox="{" ".join(f"{side:.2f}" for side in sheet)}">',
        f"<title>{escape(title)}</title>",
        f'<clipPath id="canvas"><rect {canvas}/></clipPath>',
    ]
    if not page.transparent:
        if page.painted != page.size:
            lines.append(f'<rect {_box(*sheet)} fill="#ffffff"/>')
        lines.append(f'<rect {canvas} fill="{to_hex(painting.ground)}"/>')
    lines.append('<g clip-path="url(#canvas)" fill="none" stroke-linecap="round" stroke-linejoin="round">\n')
    file.write("\n".join(lines).encode())
    for first in range(0, len(strokes), STROKES_AT_ONCE):
        progress(first / len(strokes), "Writing strokes")
        file.write("".join(_paths(strokes[first : first + STROKES_AT_ONCE], first, stencils, scale)).encode())
    # A viewer blends every stroke into the pixels along its region's edge, which wears a hairline beside it away.
    # Regions never overlap, so showing a hairline's strokes once more changes nothing else.
    if (strokes.region != FREE).all():
        hairlines = list(filter(stencils.is_hairline, np.unique(strokes.region).tolist()))
        again = np.flatnonzero(np.isin(strokes.region, hairlines))
        file.write("".join(f'<use xlink:href="#s{stroke}"/>\n' for stroke in again).encode())
    file.write(b"</g>\n</svg>\n")


def _paths(strokes: Strokes, first: int, stencils: Stencils, scale: float) -> Iterator[str]:
    """A stroke stays an editable curve unless it tapers or its region cuts it."""
    curves, tapers = (np.rint(shape(strokes) * scale).astype(int) for shape in (beziers, tapered_outlines))
    clipped = np.flatnonzero(strokes.region != FREE)
    parts = dict(zip(clipped.tolist(), stencils.cut(strokes[clipped]), strict=True)) if len(clipped) else {}
    steps = curves[:, :, 1:] - curves[:, :, :1]
    for row, tip in enumerate(strokes.tip.tolist()):
        color, width, start = to_hex(strokes.color[row]), strokes.width[row] * scale, curves[row, 0, 0]
        if (rings := parts.get(row)) is not None:
            outline = "".join(_polygon(np.rint(ring * scale).astype(int)) for ring in rings)
            shape = f'd="{outline or "M0 0"}" fill="{color}"'
        elif tip == Tip.POINTED:
            shape = f'd="{_polygon(tapers[row])}" fill="{color}"'
        elif tip == Tip.ROUND and not steps[row].any():
            shape = f'd="{_dot(start, width / 2)}" fill="{color}"'
        else:
            cap = ' stroke-linecap="butt"' if tip == Tip.SQUARE else ""
            shape = f'd="M{_numbers(start)}c{_numbers(steps[row])}" stroke="{color}" stroke-width="{width:.1f}"{cap}'
        yield f'<path id="s{first + row}" {shape}/>\n'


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
