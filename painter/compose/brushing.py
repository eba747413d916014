"""Brushes a picture onto a canvas. A first painting and a retouch are this one routine, on a blank canvas or not."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.fields import at
from painter.brush.brushwork import brush, ground_of
from painter.brush.placing import POINTS
from painter.brush.style import BrushStyle
from painter.color.oklab import to_rgb
from painter.compose import areas
from painter.compose.coloring import Coloring
from painter.compose.mood import flows_of, generator
from painter.compose.sources import Source
from painter.markov.walks import Walks
from painter.model.painting import Painting, Retouch
from painter.model.recipe import Recipe
from painter.model.scene import Scene
from painter.model.strokes import FREE, Regions, Strokes
from painter.model.target import ScenePicture, Target
from painter.target.aiming import target_of
from painter.target.regions import restacked
from painter.target.transitions import with_transitions


class Area(NamedTuple):
    """Masks over the pixels of a picture."""

    painted: Array  # where strokes start
    allowed: Array  # all that they may touch
    new: Array  # where the picture does not come from the canvas, and so has yet to show the matrix
    regions: Regions | None = None  # the painting's from now on, if those are known already

    @classmethod
    def whole(cls, picture: ScenePicture) -> "Area":
        every = np.ones(picture.thing.shape, bool)
        return cls(every, every, every)


def blank_canvas(
    source: Source, recipe: Recipe, coloring: Coloring, style: BrushStyle, scene: Scene | None = None
) -> Painting:
    artist, paper = source.mood.artist, scene and scene.paper
    return Painting(
        aspect=source.aspect,
        ground=np.array(paper.color, np.uint8) if paper else to_rgb(ground_of(coloring.canvas_colors, style)),
        strokes=Strokes.of(np.zeros((0, POINTS, 2)), 0, np.zeros(3, np.uint8)),
        regions=Regions.none(),
        medium=style.medium_for(recipe),
        roughness=style.roughness,
        artist=artist.name,
        artist_fingerprint=artist.fingerprint,
        recipe=replace(recipe, edits=()),
        layout=scene.source if scene else source.name,
        chain=coloring.chain,
        palette=coloring.palette,
        state=np.zeros(0, int),
        walk=np.zeros(0, int),
        mood=source.mood.places,
        conditioned=False,
        hand=style.hand,
        usual_flows=coloring.usual_flows,
        edited_palette=artist.edited_palette,
        edited_chain=artist.edited_chain if artist.samples else None,
    )


def painted(
    canvas: Painting,
    scene: Scene,
    picture: ScenePicture,
    area: Area,
    style: BrushStyle,
    walks: Walks | Callable[[Target, Array], tuple[Retouch, Walks]],
) -> Painting:
    """The canvas with one more stroke for each step of the `walks`. A retouch draws those once it knows its target."""
    regions = area.regions or restacked(canvas.regions, None, scene, picture, area.painted, style)
    inked = areas.inked(scene, picture.thing)
    within = area.painted & inked if (area.painted & inked).any() else area.painted
    target = target_of(picture, regions, style, scene.focus)
    bare = np.setdiff1d(target.label[~inked], target.label[~areas.grown(~inked, 1)])
    # An old region needs a wash only if it never had one, and shows nowhere but here.
    uncovered = np.setdiff1d(target.label[within], target.label[~area.allowed])
    washed = np.concatenate(
        [canvas.strokes.region[areas.washes(canvas.strokes)], bare, np.setdiff1d(canvas.regions.region, uncovered)]
    )
    target = replace(target, unwashed=regions.only(~np.isin(regions.region, washed)))
    flows = flows_of(canvas.chain)
    shown, style = with_transitions(target, style, canvas.palette.lab, flows, canvas.usual_flows, scene.seed)
    target = shown if area.new.all() else replace(shown, color=np.where(area.new[..., None], shown.color, target.color))

    retouch, drawn = (None, walks) if isinstance(walks, Walks) else walks(target, within)
    palette, rng = (retouch or canvas).palette, generator(canvas.recipe, "brush", len(canvas.recipe.edits))
    marks = brush(target, drawn.states, palette.lab, style, rng, within)
    if not area.allowed.all():
        marks = areas.confined(marks, area.allowed, np.isin(marks.region, target.unwashed.region))
    things, labels = (at(field, marks.middles) for field in (target.thing, target.label))
    if len(bare):  # a free stroke could cross onto the paper
        astray = (marks.region == FREE) | np.isin(marks.region, bare)
        largest = np.bincount(target.label[within]).argmax()
        marks.region[astray] = np.where(np.isin(labels, bare), largest, labels)[astray]
    region_things = np.zeros(len(target.washes), int)
    region_things[target.label[::2, ::2]] = target.thing[::2, ::2]
    things[marks.wash] = region_things[marks.region[marks.wash]]
    things = things if canvas.thing is None else np.append(canvas.thing, things)
    changes = {"regions": regions, "scene": scene.without_pictures(), "thing": things}
    return with_strokes(canvas, marks.painted(drawn.states, palette), drawn, retouch, **changes)


def with_strokes(canvas: Painting, new: Strokes, drawn: Walks, retouch: Retouch | None, **changes: Any) -> Painting:
    if len(canvas.strokes) + len(new) > limits.STROKES:
        raise PainterError(f"a painting holds at most {limits.STROKES:,} strokes, so this one takes no more edits")
    palette = (retouch or canvas).palette
    names = list(dict.fromkeys(canvas.colors.names + palette.names))
    return replace(
        canvas,
        strokes=Strokes.joined(canvas.strokes, _resampled(new, canvas.strokes.points.shape[1])),
        state=np.append(canvas.state, np.array([names.index(name) for name in palette.names])[drawn.states]),
        walk=np.append(canvas.walk, canvas.walk.max(initial=-1) + 1 + drawn.walk),
        retouches=(*canvas.retouches, retouch) if retouch else (),
        **changes,
    )


def _resampled(strokes: Strokes, count: int) -> Strokes:
    """With as many points to a stroke as the canvas has."""
    points, along = strokes.points, np.linspace(0, strokes.points.shape[1] - 1, count)
    before = np.minimum(along.astype(int), points.shape[1] - 2)
    return replace(
        strokes, points=points[:, before] + (along - before)[:, None] * (points[:, before + 1] - points[:, before])
    )
