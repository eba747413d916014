"""Retouches a finished painting after an edit, and leaves every pixel outside the edit as it was.

The old strokes of the changed area are scraped off: they keep their places in the list, but are clipped to a region off
the canvas. Further walks then paint the area, from the painting's matrix tilted toward the colors that it needs.
"""

from dataclasses import fields, replace

import numpy as np
from numpy.random import Generator

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.brush.brushwork import brush
from painter.brush.style import Technique
from painter.brush.tints import tinted
from painter.color.names import name_colors
from painter.color.oklab import nearest, squared_distances, to_lab, to_rgb
from painter.compose import areas
from painter.compose.neighbors import flows_of
from painter.compose.repair import Repair, change, repainting, showing_regions
from painter.markov.chain import Chain
from painter.markov.sampling.walks import Walks, free_walks, walks
from painter.markov.tilting import tilted
from painter.model.edit import RECOLOR, REPAINT, Edit
from painter.model.painting import Painting
from painter.model.palette import Palette
from painter.model.retouch import Retouch
from painter.model.scene import Scene
from painter.model.strokes import FREE, Regions, Strokes
from painter.model.target import TargetImage
from painter.scenes.edits import Inapplicable
from painter.scenes.registry import PATHS
from painter.target.drawing import canvas_size
from painter.target.neighbors import with_neighbors

DENSITY = 1.3  # of a retouch's strokes, as a multiple of those that it replaces
SPARSE = 0.75  # the least, for dots and hatching
FEWEST_STROKES = 24
PROBES = 4000
RARE = 0.8  # the power to which shares are raised, so that a short retouch still draws its accents
NEW_COLORS, UNMIXED = 6, 0.03  # a recoloring adds up to this many colors, each this far from any at hand
OFF_CANVAS = np.array([(-2, -2), (-1.9, -2), (-2, -1.9)])


def retouched(painting: Painting, edit: Edit, scene: Scene | None = None) -> Painting:
    """The painting after one edit. `scene` is its scene after that edit; a repainting needs none."""
    recipe = replace(painting.recipe, edits=(*painting.recipe.edits, edit))
    rng = np.random.default_rng([recipe.seed_of("brush"), len(recipe.edits)])
    if painting.layout in PATHS:
        return _walked_again(replace(painting, recipe=recipe), edit, rng)
    repair = repainting(painting, edit, rng) if scene is None else change(painting, scene)
    painting = _with_scene(replace(painting, recipe=recipe), scene)
    repair = _with_neighbors(repair, painting)
    target = _as_shown(repair, painting)
    chain, palette = _chain_for(painting, target, repair.within, edit.action == RECOLOR)
    drawn = walks(chain, rng, _stroke_count(painting, repair))
    placed = brush(target, drawn.states, palette.lab, repair.style, rng, repair.within)
    clips = placed.style["region"]
    placed = areas.confined(placed, repair.allowed, np.isin(clips, target.regions.region))
    strokes = placed.painted(drawn.states, palette.lab, palette)
    strokes = replace(strokes, region=np.where(clips == FREE, FREE, repair.numbers[clips]))
    retouch = Retouch(
        edit, chain, palette, len(painting.strokes), len(painting.strokes) + len(strokes), areas.coarse(repair.allowed)
    )
    return _appended(painting, retouch, strokes, drawn, placed.thing, repair.scraped, repair.regions)


def _stroke_count(painting: Painting, repair: Repair) -> int:
    usual, scraped = painting.first_strokes * repair.within.mean(), repair.scraped.sum()
    if repair.style.technique is not Technique.BRUSHED:  # dots and hatching let the ground show, and must not crowd it
        return round(max(scraped, SPARSE * usual)) + FEWEST_STROKES
    return round(DENSITY * max(usual, scraped)) + 2 * len(np.unique(repair.target.regions.region)) + FEWEST_STROKES


def _binned(regions: Regions) -> Regions:
    """The regions and one more, off the canvas, to hold the strokes that are scraped off."""
    points, starts = np.concatenate([regions.points, OFF_CANVAS]), np.append(regions.starts, len(regions.points) + 3)
    return Regions(points, starts, np.append(regions.region, regions.region.max(initial=0) + 1))


def _scraped(painting: Painting, scraped: Array, regions: Regions) -> Strokes:
    scrap = regions.region.max(initial=0) + 1
    return replace(painting.strokes, region=np.where(scraped | painting.scraped, scrap, painting.strokes.region))


def _with_scene(painting: Painting, scene: Scene | None) -> Painting:
    if scene is None or painting.scene is None or painting.thing is None:
        return painting
    places = {thing.id: place for place, thing in enumerate(scene.things)}
    moved = np.array([places.get(thing.id, 0) for thing in painting.scene.things])
    return replace(painting, scene=scene, thing=moved[painting.thing])


def _with_neighbors(repair: Repair, painting: Painting) -> Repair:
    """The area gets the slabs or dabs of the rest. A target that was traced from the strokes has them already."""
    if painting.scene is None or painting.scene_colors is None or not painting.has_things:
        return repair
    colors, flows, seed = painting.scene_colors, flows_of(painting.chain), painting.scene.seed
    target, style = with_neighbors(repair.target, repair.style, colors, flows, painting.usual_flows, seed)
    return replace(repair, target=target, style=style)


def _as_shown(repair: Repair, painting: Painting) -> TargetImage:
    """A scene is in the artist's learned colors, so the target follows any recoloring of the palette here."""
    target, learned = repair.target, painting.scene_colors
    if (
        not painting.has_things
        or painting.scene is None
        or learned is None
        or np.allclose(learned, painting.palette.lab)
    ):
        return target
    chosen = {edit.thing for edit in painting.recipe.edits if edit.action == RECOLOR}
    follows = np.array([thing.id not in chosen for thing in painting.scene.things])
    shifts, color, pixels = painting.palette.lab - learned, target.color.copy(), repair.allowed & follows[target.thing]
    color[pixels] += shifts[nearest(color[pixels], learned)]
    washes = target.washes + shifts[nearest(target.washes, learned)] * follows[target.region_things, None]
    return replace(target, color=color, washes=washes.astype(np.float32))


def _chain_for(painting: Painting, target: TargetImage, within: Array, mixing: bool) -> tuple[Chain, Palette]:
    """The painting's chain, tilted toward the colors of an area. `mixing` adds any that the palette lacks."""
    pixels = np.flatnonzero(within)
    wanted = target.color.reshape(-1, 3)[pixels[:: len(pixels) // PROBES + 1]]
    colors = _mixed(painting.colors, wanted) if mixing else painting.colors
    counts = np.bincount(nearest(wanted, colors.lab), minlength=len(colors)) / len(wanted)
    washed = np.unique(target.regions.region)
    counts += np.bincount(nearest(target.washes[washed], colors.lab), minlength=len(colors)) / max(4 * len(washed), 200)
    palette = colors.only(tuple(name for name, count in zip(colors.names, counts, strict=True) if count))
    like = nearest(palette.lab, painting.palette.lab)
    return tilted(painting.chain, palette.names, like, counts[counts > 0] ** RARE), palette


def _mixed(colors: Palette, wanted: Array) -> Palette:
    """The palette, with new colors from dark to light for what it cannot paint."""
    lacking = wanted[squared_distances(wanted, colors.lab).min(1) > UNMIXED**2]
    for part in np.array_split(lacking[lacking[:, 0].argsort(kind="stable")], NEW_COLORS):
        rgb = to_rgb(np.median(part, axis=0)[None]) if len(part) else colors.rgb[:1]
        if squared_distances(to_lab(rgb), colors.lab).min() > UNMIXED**2 and len(colors) < limits.COLORS:
            colors = Palette(colors.names + name_colors(rgb, colors.names), np.concatenate([colors.rgb, rgb]))
    return colors


def _walked_again(painting: Painting, edit: Edit, rng: Generator) -> Painting:
    """A path layout keeps its marks, and those in the area take their colors from new walks of the same chain."""
    assert edit.action == REPAINT
    old, area = painting.strokes, areas.brushed_area(edit, painting.aspect, *canvas_size(painting.aspect))
    scraped = areas.fit_in(areas.room_in(area), old.points, old.width) & ~painting.scraped
    if not scraped.any():  # the marks are larger than the area
        scraped = areas.at(area, areas.middles(old.points)) & ~painting.scraped
    if not scraped.any():
        raise Inapplicable("there are no strokes in that area to paint again")
    drawn, marks = free_walks(painting.chain, rng, int(scraped.sum())), old[scraped]
    lean = to_lab(marks.color) - painting.colors.lab[painting.state[scraped]]
    marks = replace(marks, color=tinted(lean, drawn.states, painting.palette))
    touched = areas.coarse(area | areas.footprint(marks.points, marks.width, area.shape, True))
    retouch = Retouch(edit, painting.chain, painting.palette, len(old), len(old) + len(marks), touched)
    return _appended(painting, retouch, marks, drawn, None, scraped, showing_regions(painting))


def _appended(
    painting: Painting,
    retouch: Retouch,
    new: Strokes,
    drawn: Walks,
    things: Array | None,
    scraped: Array,
    regions: Regions,
) -> Painting:
    if retouch.stop > limits.STROKES:
        raise PainterError(f"a painting holds at most {limits.STROKES:,} strokes, so this one takes no more edits")
    old = _scraped(painting, scraped, regions)
    new = replace(new, points=_resampled(new.points, old.points.shape[1]))
    strokes = Strokes(*(np.concatenate([getattr(old, part.name), getattr(new, part.name)]) for part in fields(Strokes)))
    names = list(dict.fromkeys(painting.colors.names + retouch.palette.names))
    states = np.array([names.index(name) for name in retouch.palette.names])[drawn.states]
    return replace(
        painting,
        strokes=strokes,
        regions=_binned(regions),
        state=np.concatenate([painting.state, states]),
        walk=np.concatenate([painting.walk, painting.walk[-1] + 1 + drawn.walk]),
        thing=None if painting.thing is None or things is None else np.concatenate([painting.thing, things]),
        retouches=(*painting.retouches, retouch),
    )


def _resampled(points: Array, count: int) -> Array:
    """With as many points to a stroke as an older release gave the painting."""
    along = np.linspace(0, points.shape[1] - 1, count)
    before = np.minimum(along.astype(int), points.shape[1] - 2)
    return points[:, before] + (along - before)[:, None] * (points[:, before + 1] - points[:, before])
