"""Cuts a repainted photo down to what its page shows, so that a file which holds strokes tells nothing more."""

from dataclasses import replace

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.export.job import ExportJob
from painter.model.edit import ERASE
from painter.model.scene import PHOTO, Outline, Scene
from painter.model.strokes import REACH, SCRAPED, Regions
from painter.scenes.geometry import box

ROUNDING = 0.01  # a page that hides less than this share of the canvas is not cropped
RIM = 0.01  # outlines are cut this far outside the page, so that the cut never shows


def trimmed(job: ExportJob) -> ExportJob:
    """The job for that part alone, as a painting of its own. Hidden strokes keep only their places in the walks."""
    painting, (low, high) = job.painting, np.reshape(job.page.view, (2, 2))
    cropped = (high - low).prod() < (1 - ROUNDING) * painting.aspect
    if painting.layout != PHOTO or not (cropped or any(edit.action == ERASE for edit in painting.recipe.edits)):
        return job
    from painter.compose.retouch import scraped_off

    if not cropped:
        low, high = np.zeros(2), np.array([painting.aspect, 1])
    reach, points = painting.strokes.width[:, None] * 0.6, painting.strokes.points
    painting = scraped_off(painting, ((points.max(1) + reach < low) | (points.min(1) - reach > high)).any(1))
    unit = max((high - low) / (limits.ASPECT, 1))
    size, strokes, regions = (high - low) / unit, painting.strokes, painting.regions
    aspect = float(np.clip(size[0], 1 / limits.ASPECT, limits.ASPECT))

    def outline(polygons: list[Array]) -> Outline:
        return Outline.of([_within((polygon - low) / unit, size) for polygon in polygons])

    points = np.where(painting.scraped[:, None, None], SCRAPED, ((strokes.points - low) / unit).clip(-REACH / 2, REACH))
    cut, retouches = outline(np.split(regions.points, regions.starts[1:])[:-1]), []
    for retouch in painting.retouches:
        (left, top), (right, bottom) = np.array([low, high]) / (painting.aspect, 1) * retouch.area.shape[::-1]
        area = retouch.area[int(top) : int(np.ceil(bottom)), int(left) : int(np.ceil(right))]
        retouches.append(replace(retouch, area=area if area.any() else ~area))
    scene = None
    if painting.scene and (paper := painting.scene.paper):  # the clear part stays, but no outline of skin or faces
        photo = painting.scene.things[0]
        whole = replace(photo, outline=Outline.of([box(-RIM, -RIM, aspect + RIM, 1 + RIM)]), table=photo.table[:1])
        scene = Scene(aspect, 0, (whole, replace(paper, outline=outline(paper.outline.polygons()))))
    part = replace(
        painting,
        aspect=aspect,
        strokes=replace(strokes, points=points, width=(strokes.width / unit).clip(0, REACH)),
        regions=Regions(cut.corners, np.append(0, cut.sizes.cumsum()), regions.region),
        retouches=tuple(retouches),
        scene=scene,
        thing=None if scene is None else 0 * painting.state,
    )
    return replace(job, painting=part, page=replace(job.page, view=(0, 0, size[0], size[1])) if cropped else job.page)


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
