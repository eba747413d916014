"""A painting as JSON: its chain, and its strokes in paint order, in the pixels of the page."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, BinaryIO

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import to_hex
from painter.export.job import ExportJob
from painter.export.trimming import trimmed
from painter.model.page import Page
from painter.model.painting import Retouch
from painter.model.strokes import FREE, Tip
from painter.store.document import recipe_of

DECIMALS = 2
STROKES_AT_ONCE = 500


def write(file: BinaryIO, job: ExportJob) -> None:
    """One region or stroke a line. The encoder holds the GIL, so this also gives the window its turns."""
    job = trimmed(job)
    painting, page = job.painting, job.page
    chain, regions = painting.chain, painting.regions
    head = {
        "recipe": None if job.plain else recipe_of(painting),
        "size": page.size,
        "states": chain.states,
        "colors": painting.colors.hex,
        "matrix": chain.matrix.tolist(),
        "order": chain.order,
        "conditioned": painting.conditioned,
        "ground": None if page.transparent else to_hex(painting.ground),
        "retouches": [_retouch(each) for each in painting.retouches],
    }
    polygons = (
        {"region": region, "points": _pixels(polygon, page)}
        for region, polygon in zip(regions.region.tolist(), regions.polygons(), strict=True)
    )
    file.write(b"{\n")
    file.writelines(f"{json.dumps(key)}: {json.dumps(value)},\n".encode() for key, value in head.items())
    for opening, items in ((b'"regions": [', polygons), (b'\n],\n"strokes": [', _strokes(job))):
        file.write(opening)
        file.writelines(f"{',' * (place > 0)}\n{json.dumps(item)}".encode() for place, item in enumerate(items))
    file.write(b"\n]\n}\n")


def _retouch(retouch: Retouch) -> dict[str, Any]:
    chain, place = retouch.chain, {"start": retouch.start, "stop": retouch.stop, "box": retouch.box}
    return {"edit": asdict(retouch.edit), **place, "states": chain.states, "matrix": chain.matrix.tolist()}


def _strokes(job: ExportJob) -> Iterator[dict[str, Any]]:
    painting = job.painting
    for first in range(0, len(painting.strokes), STROKES_AT_ONCE):
        job.progress(first / len(painting.strokes), "Writing strokes")
        strokes = painting.strokes[rows := slice(first, first + STROKES_AT_ONCE)]
        columns = {
            "state": [painting.colors.names[state] for state in painting.state[rows]],
            "walk": painting.walk[rows].tolist(),
            "color": map(to_hex, strokes.color),
            "width": _rounded(strokes.width * job.page.scale),
            "points": _pixels(strokes.points, job.page),
            "tip": [Tip(tip).name.lower() for tip in strokes.tip.tolist()],
            "region": [None if region == FREE else region for region in strokes.region.tolist()],
            "softness": _rounded(strokes.softness),
            "dryness": _rounded(strokes.dryness),
            "scraped": painting.scraped[rows].tolist(),
        }
        yield from (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _pixels(points: Array, page: Page) -> list[Any]:
    return _rounded(points.astype(float) * page.scale + page.origin)


def _rounded(values: Array) -> list[Any]:
    return np.round(values.astype(float), DECIMALS).tolist()
