"""Cuts a repainted photo down to what its page shows, so that a file which holds strokes tells nothing more."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.compose.scraping import scraped_off
from painter.export.job import ExportJob
from painter.model.page import Page
from painter.model.painting import Painting
from painter.model.scene import PHOTO, Outline, Thing
from painter.model.strokes import REACH, SCRAPED, Regions, Strokes
from painter.render.curves import beziers

ROUNDING = 0.01  # a page that hides less than this share of the canvas is not cropped
RIM = 0.01  # outlines are cut this far outside the page, so that the cut never shows
HALF_WIDTH = 0.6  # of a stroke, with its ragged edge
LEGIBLE_PIXELS = 400 * 300  # a canvas this large shows all that can be read in its strokes


def trimmed(job: ExportJob) -> ExportJob:
    """The job without the outlines of skin and faces, what a crop hides, or detail that is finer than its pixels."""
    painting, page = job.painting, job.page
    if painting.layout != PHOTO:
        return job
    if painting.scene:
        things = tuple(_first_shape(thing) for thing in painting.scene.things)
        painting = replace(painting, scene=painting.scene.holding(things))
    is_small = page.scale**2 * painting.aspect < (1 - ROUNDING) * LEGIBLE_PIXELS
    low, high = np.reshape(page.view, (2, 2))
    if (high - low).prod() < (1 - ROUNDING) * painting.aspect:
        size = (high - low) / max((high - low) / (limits.ASPECT, 1))
        painting = _cropped(scraped_off(painting, ~reaching(painting.strokes, page)), low, high, size)
        page = replace(page, view=(0, 0, size[0], size[1]))
    return replace(job, painting=_on_pixels(painting, page.scale) if is_small else painting, page=page)


def reaching(strokes: Strokes, page: Page) -> Array:
    """Which strokes may show on the page."""
    points, reach = beziers(strokes), strokes.width[:, None] * HALF_WIDTH
    return ((points.max((1, 2)) + reach >= page.view[:2]) & (points.min((1, 2)) - reach <= page.view[2:])).all(1)


def _first_shape(thing: Thing) -> Thing:
    polygons = thing.outline.polygons()[: int(thing.shapes["polygons"][0])]
    return replace(thing, outline=Outline.of(polygons), table=thing.table[:1])


def _cropped(painting: Painting, low: Array, high: Array, size: Array) -> Painting:
    """The part between two corners, as a painting of this size."""
    unit, retouches = (high - low)[1] / size[1], []
    for retouch in painting.retouches:
        (left, top), (right, bottom) = np.array([low, high]) / (painting.aspect, 1) * retouch.area.shape[::-1]
        area = retouch.area[int(top) : int(np.ceil(bottom)), int(left) : int(np.ceil(right))]
        retouches.append(replace(retouch, area=area if area.any() else ~area))
    part = _redrawn(
        painting,
        (painting.strokes.points - low) / unit,
        painting.strokes.width / unit,
        lambda polygon: _within((polygon - low) / unit, size),
    )
    aspect = float(np.clip(size[0], 1 / limits.ASPECT, limits.ASPECT))
    return replace(
        part, aspect=aspect, retouches=tuple(retouches), scene=part.scene and replace(part.scene, aspect=aspect)
    )


def _on_pixels(painting: Painting, scale: float) -> Painting:
    """Strokes run through the middles of pixels and are whole pixels wide, and outlines run along their edges."""
    points, width = np.floor(painting.strokes.points * scale) + 0.5, np.rint(painting.strokes.width * scale).clip(1)
    return _redrawn(painting, points / scale, width / scale, lambda polygon: np.rint(polygon * scale) / scale)


def _redrawn(painting: Painting, points: Array, width: Array, moved: Callable[[Array], Array]) -> Painting:
    """With other points and widths for the strokes that show, and every polygon `moved`."""
    scraped, scene = painting.scraped, painting.scene
    points = np.where(scraped[:, None, None], SCRAPED, points.clip(-REACH / 2, REACH))
    if scene:
        things = (replace(each, outline=Outline.of([*map(moved, each.outline.polygons())])) for each in scene.things)
        scene = scene.holding(things)
    return replace(
        painting,
        strokes=replace(painting.strokes, points=points, width=width.clip(0, REACH) * ~scraped),
        regions=Regions.of([*map(moved, painting.regions.polygons())], painting.regions.region),
        scene=scene,
    )


def _within(polygon: Array, size: Array) -> Array:
    """The part of a polygon on the page (Sutherland and Hodgman), or a point if there is none."""
    for axis, edge, way in ((0, -RIM, 1), (1, -RIM, 1), (0, size[0] + RIM, -1), (1, size[1] + RIM, -1)):
        depth = way * (polygon[:, axis] - edge)
        following = np.roll(depth, -1)
        crosses = depth * following < 0
        share = depth / np.where(crosses, depth - following, 1)
        cuts = polygon + share[:, None] * (np.roll(polygon, -1, 0) - polygon)
        polygon = np.stack([polygon, cuts], 1)[np.column_stack([depth >= 0, crosses])]
    return polygon if len(polygon) >= 3 else np.zeros((3, 2))
