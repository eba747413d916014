"""A painting as JSON: its chain, and its strokes in paint order, in the pixels of the page."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import pairwise
from typing import Any, BinaryIO

import numpy as np

from painter.base.arrays import Array
from painter.base.progress import Progress
from painter.color.oklab import to_hex
from painter.export.job import ExportJob
from painter.export.trimming import trimmed
from painter.model.page import Page
from painter.model.painting import Painting
from painter.model.retouch import Retouch
from painter.model.strokes import FREE, SCRAPED, Tip
from painter.store.document import recipe_of

DECIMALS = 2
STROKES_AT_ONCE = 500


def write(file: BinaryIO, job: ExportJob) -> None:
    job = trimmed(job)
    painting, page, progress = job.painting, job.page, job.progress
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
        {"region": region, "points": _pixels(regions.points[start:stop], page)}
        for region, (start, stop) in zip(regions.region.tolist(), pairwise(regions.starts), strict=True)
    )
    file.write(b"{\n")
    file.writelines(f"{json.dumps(key)}: {json.dumps(value)},\n".encode() for key, value in head.items())
    _write_list(file, "regions", polygons)
    file.write(b",\n")
    _write_list(file, "strokes", _all_strokes(painting, page, progress))
    file.write(b"\n}\n")


def _retouch(retouch: Retouch) -> dict[str, Any]:
    chain, place = retouch.chain, {"start": retouch.start, "stop": retouch.stop, "box": retouch.box}
    return {"edit": asdict(retouch.edit), **place, "states": chain.states, "matrix": chain.matrix.tolist()}


def _write_list(file: BinaryIO, key: str, items: Iterable[object]) -> None:
    """One item a line. The encoder holds the GIL, so this also gives the window its turns."""
    file.write(f'"{key}": ['.encode())
    for place, item in enumerate(items):
        file.write(f"{',' if place else ''}\n{json.dumps(item)}".encode())
    file.write(b"\n]")


def _all_strokes(painting: Painting, page: Page, progress: Progress) -> Iterator[dict[str, Any]]:
    for first in range(0, len(painting.strokes), STROKES_AT_ONCE):
        progress(first / len(painting.strokes), "Writing strokes")
        yield from _strokes(painting, slice(first, first + STROKES_AT_ONCE), page)


def _strokes(painting: Painting, rows: slice, page: Page) -> list[dict[str, Any]]:
    strokes = painting.strokes[rows]
    columns = {
        "state": [painting.colors.names[state] for state in painting.state[rows]],
        "walk": painting.walk[rows].tolist(),
        "color": [to_hex(color) for color in strokes.color],
        "width": _rounded(strokes.width * page.scale),
        "points": _pixels(strokes.points, page),
        "tip": [Tip(tip).name.lower() for tip in strokes.tip.tolist()],
        "region": [None if region == FREE else region for region in strokes.region.tolist()],
        "softness": _rounded(strokes.softness),
        "dryness": _rounded(strokes.dryness),
        "scraped": (strokes.points[:, 0, 0] == SCRAPED).tolist(),
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _pixels(points: Array, page: Page) -> list[Any]:
    return _rounded(points.astype(float) * page.scale + page.origin)


def _rounded(values: Array) -> list[Any]:
    return np.round(values.astype(float), DECIMALS).tolist()
