"""A target picture for a painting that keeps none: one made from a photo, or saved by release 0.1.0."""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import BrushStyle, style_of
from painter.compose import areas
from painter.model.hand import Hand
from painter.model.painting import Painting
from painter.model.scene import MARGIN, Fill, Flow, Outline, Scene, Thing, new_shapes
from painter.model.strokes import FREE, Regions
from painter.model.target import TargetImage
from painter.render.replay import render
from painter.scenes.geometry import box
from painter.target.drawing import owners, target_of
from painter.target.stack import ShapeStack


def traced_target(painting: Painting, area: Array) -> tuple[TargetImage, BrushStyle]:
    """A target drawn from the painting's own strokes, and a style, which is read from them if it keeps no hand."""
    height, width = area.shape
    picture = render(replace(painting, medium="flat"), (width, height), view=(0, 0, width / height, 1))
    hand, strokes = painting.hand or Hand(), painting.strokes
    inside = areas.at(area, areas.middles(strokes.points)) & ~areas.washes(strokes) & ~painting.scraped
    near = strokes[inside] if inside.any() else strokes
    crisp, style = float((near.region != FREE).mean()), style_of(hand, painting.recipe)
    radius = float(np.clip(np.median(near.width / (1 + 0.35 * near.softness)) * height / 2, 1, 6))
    if painting.hand is None:
        style = replace(style, crisp=crisp, flat=crisp**4, radius=radius, softness=float(near.softness.mean()))

    shapes = new_shapes(1, fill=Fill.PICTURE, dx=width / height, flow=Flow.STREAM, angle=hand.slant)
    outline = Outline.of([box(-MARGIN, -MARGIN, painting.aspect + MARGIN, 1 + MARGIN)])
    whole = Thing("picture-1", "picture", 1.0, tuple(painting.ground.tolist()), 0, outline, shapes, picture)
    return target_of(Scene(painting.aspect, 0, (whole,)), style), style


def labeled(target: TargetImage, regions: Regions) -> TargetImage:
    """The target with a painting's regions in place of its own. None of them needs a wash."""
    count, (height, width) = len(regions.region), target.label.shape
    polygons = regions.points, regions.starts.astype(int), np.arange(count + 1)
    stack = ShapeStack(*polygons, new_shapes(count), np.zeros(count, np.int32), regions.region.copy())
    label = np.append(regions.region, 0).astype(np.int16)[owners(stack, width, height)]
    washes = np.zeros((regions.region.max(initial=0) + 1, 3), np.float32)
    things = np.zeros(len(washes), np.int32)
    return replace(target, label=label, regions=Regions.none(), washes=washes, region_things=things)
