"""Retouches a finished painting to show an edited scene, and leaves every pixel outside the edit as it was.

The old strokes of the changed area are scraped off. Further walks then paint it, from the painting's matrix tilted
toward the colors that it needs. The painting itself is the sample for restyling, so no artist is needed.
"""

from dataclasses import replace
from functools import partial
from itertools import product

import cv2
import numpy as np

from painter.base import limits
from painter.base.arrays import Array, thinned
from painter.base.fields import at, blur, depth_in, length, noise, resized, summed
from painter.brush.marks import tinted
from painter.brush.style import BrushStyle
from painter.color.oklab import nearest, to_lab, to_rgb
from painter.compose import areas
from painter.compose.brushing import Area, painted, with_strokes
from painter.compose.coloring import RARE, palette_for
from painter.compose.mood import generator
from painter.compose.recovery import STRAYING, style_of_painting, unlit
from painter.compose.scraping import scraped_off
from painter.markov.edits import tilted
from painter.markov.walks import Walks, free_walks, walks
from painter.model.edit import BEHIND, COPY, ERASE, FLIP, MOVE, RECOLOR, REPAINT, Edit
from painter.model.painting import Painting, Retouch
from painter.model.scene import Scene
from painter.model.strokes import FREE, Regions
from painter.model.target import ScenePicture, Target
from painter.restyle.matching import Sample
from painter.restyle.restyling import restyled
from painter.scenes.edits import Inapplicable
from painter.target.plain import plain
from painter.target.regions import restacked
from painter.target.shapes import labels_of

NOTICED = 0.012  # the least change of the plain picture, in OKLab, that is painted again
SLACK = 7  # pixels by which new strokes may overlap the old ones around them
INSET = 4  # pixels inside a brushed area at which its new strokes may start
ALIKE = 0.05  # in OKLab; colors this near each other are probably of one thing
SOFTER = 1.0  # pixels of blur, since the brush sharpens what it copies
DENSITY, FEWEST_STROKES = 1.1, 24  # of a retouch, as a multiple of the first painting's; and at the least
TURN, BOLDER = 0.6, 1.5  # how far brushing over turns the brush, in radians, and widens it
SHIFT, DRIFTS = 7, (80, 80)  # pixels by which it moves what is there, and over which that changes
DAPPLED, DAPPLES = 0.03, (60, 6)  # the lightness and size of the patches that it leaves
PROBES, MIXING = 3000, 2.0  # a retouch mixes a new color only if those at hand are this much farther off than usual
AROUND = 24  # pixels, over which the colors beside an area tell how those inside it would have been restyled
KEPT_COLORS = 0.3  # see `restyled`
LEAST_SAMPLE = 0.25  # if less of the painting than this lies outside the area, all of it is the sample
KEEPS_LOOK = (MOVE, COPY, FLIP, BEHIND, REPAINT)  # after these, the area as it was painted is part of the sample


def retouched(painting: Painting, edit: Edit, before: Scene, scene: Scene, area: Array) -> Painting:
    """The painting, which showed the scene `before`, after one edit. The edit may name an `area`."""
    style, repaints = style_of_painting(painting), edit.action == REPAINT
    seed = int(generator(painting.recipe, "brush", len(painting.recipe.edits)).integers(limits.SEED))
    old, new = plain(before), plain(replace(scene, seed=seed) if repaints else scene)
    step = to_lab(new.pixels) - to_lab(old.pixels)
    if repaints:
        new = _loosened(new, area, style, np.random.default_rng(seed))
    else:
        area = area | (length(step) > NOTICED) | _lacking(before, scene)[old.thing] | _lacking(scene, before)[new.thing]
        area[0, 0] |= not area.any()  # the thing is hidden before and after, but every edit has its retouch
        area = areas.grown(area, 2 if style.keeps_line else STRAYING)

    if style.keeps_line:
        picture = new
    elif edit.action == RECOLOR:
        picture = replace(new, pixels=_relit(unlit(painting), step))
    else:
        picture = replace(new, pixels=_redrawn(painting, old, new, area, ~area | (edit.action in KEEPS_LOOK), seed))
    regions = restacked(painting.regions, before, scene, picture, area & (not repaints), style)
    scraped, within, allowed = _cleared(painting, edit, area, regions)

    places = {thing.id: place for place, thing in enumerate(scene.things)}
    things = np.zeros(len(scraped), int) if painting.thing is None else painting.thing
    things = np.array([places.get(thing.id, 0) for thing in before.things])[things]
    canvas = scraped_off(replace(with_edit_listed(painting, edit), scene=scene, thing=things), scraped)
    draw, unshown = partial(_walks_for, canvas, areas.coarse(allowed)), ~new.pictured & style.keeps_line
    return painted(canvas, scene, picture, Area(within, allowed, unshown, regions), style, draw)


def _cleared(painting: Painting, edit: Edit, area: Array, regions: Regions) -> tuple[Array, Array, Array]:
    """The strokes to scrape off; where new ones then start; and all that those may touch."""
    strokes, live = painting.strokes, ~painting.scraped & ~areas.washes(painting.strokes)
    free = strokes.region == FREE
    homeless = ~free & ~np.isin(strokes.region, regions.region)
    if edit.action == REPAINT:  # those that cross its edge stay, which hides the edge
        room = depth_in(area)
        return homeless | live & areas.fit_in(room, strokes.points, strokes.width), room >= min(INSET, room.max()), area
    showing = free | (at(labels_of(regions, area.shape), strokes.middles) == strokes.region)
    # An erasure takes the hidden strokes too, for they would still trace what was there.
    scraped = live & ~homeless & (showing | (edit.action == ERASE)) & at(area, strokes.middles)
    under = partial(areas.footprint, strokes.points[scraped], strokes.width[scraped], area.shape)
    within = area | under() | np.isin(labels_of(painting.regions, area.shape), strokes.region[homeless])
    # A line too thin to own a pixel shows in a print.
    both, changed = (regions, painting.regions), np.setxor1d(regions.region, painting.regions.region)
    lines = [line for each in both for line in each.only(np.isin(each.region, changed)).polygons()]
    allowed = under(fringe=True) | areas.grown(within | areas.outlines(lines, area.shape), SLACK)
    return scraped | homeless, within, allowed


def walked_again(painting: Painting, edit: Edit, area: Array) -> Painting:
    """A path layout keeps its marks, and those in the area take their colors from new walks of the same chain."""
    old = painting.strokes
    scraped = areas.fit_in(depth_in(area), old.points, old.width) & ~painting.scraped
    if not scraped.any():  # the marks are larger than the area
        scraped = at(area, old.middles) & ~painting.scraped
    if not scraped.any():
        raise Inapplicable("there are no strokes in that area")
    canvas, marks = scraped_off(with_edit_listed(painting, edit), scraped), old[scraped]
    if edit.action == ERASE:
        return canvas
    drawn = free_walks(painting.chain, generator(canvas.recipe, "brush", len(canvas.recipe.edits)), len(marks))
    lean = to_lab(marks.color) - painting.colors.lab[painting.state[scraped]]
    touched = areas.coarse(area | areas.footprint(marks.points, marks.width, area.shape, True))
    start = len(canvas.strokes)
    retouch = Retouch(edit, painting.chain, painting.palette, start, start + len(marks), touched)
    return with_strokes(canvas, replace(marks, color=tinted(lean, drawn.states, painting.palette)), drawn, retouch)


def with_edit_listed(painting: Painting, edit: Edit) -> Painting:
    return replace(painting, recipe=replace(painting.recipe, edits=(*painting.recipe.edits, edit)))


def _lacking(scene: Scene, other: Scene) -> Array:
    """Which of a scene's things the other lacks. One that differs only in some of its picture counts as the same."""
    twins = {(thing.outline, thing.color, thing.depth) for thing in other.things}
    return np.array([(thing.outline, thing.color, thing.depth) not in twins for thing in scene.things])


def _loosened(picture: ScenePicture, area: Array, style: BrushStyle, rng: np.random.Generator) -> ScenePicture:
    """For brushing over: a bolder brush, with lights and darks of its own, and forms that have shifted."""
    inside = blur(area * np.square(np.square(picture.freedom)), INSET)  # houses and faces must not bend
    across, down, light = (inside * noise(rng, area.shape[1], len(area), *size) for size in (DRIFTS, DRIFTS, DAPPLES))
    y, x = np.indices(area.shape, np.float32)
    shift = 0 if style.keeps_line else SHIFT
    color = to_lab(cv2.remap(picture.pixels, x + shift * across, y + shift * down, 0, None, cv2.BORDER_REFLECT))
    color[..., 0] += DAPPLED * light
    return replace(picture, pixels=to_rgb(color), angle=picture.angle + TURN, size=picture.size * BOLDER)


def _relit(seen: Array, step: Array) -> Array:
    """The painting's own marks in new colors. Each pixel takes the step of those around it that look like it."""
    color, reach = to_lab(blur(seen, SOFTER)), STRAYING // 2 + 1
    own = color[::2, ::2]
    total, weights = np.zeros_like(own), np.zeros_like(own[..., :1])
    around = [np.pad(each[::2, ::2], ((reach,) * 2,) * 2 + ((0, 0),), "edge") for each in (color, step)]
    for down, across in product(range(0, 2 * reach + 1, reach // 2), repeat=2):
        other, its_step = (each[down : down + len(own), across : across + own.shape[1]] for each in around)
        weight = 1 / np.square(1 + summed(np.square(other - own))[..., None] / np.float32(ALIKE**2))
        total += its_step * weight
        weights += weight
    return to_rgb(color + resized(total / weights, *step.shape[1::-1]))


def _redrawn(painting: Painting, old: ScenePicture, new: ScenePicture, area: Array, sample: Array, seed: int) -> Array:
    """The painting, with the area drawn anew and restyled after the part of it that is the `sample`."""
    seen, strength = unlit(painting), new.freedom * np.float32(painting.recipe.style)
    # The plain colors first move as far as restyling moved them around each place.
    near = (areas.grown(area, 4 * STRAYING) & ~area).astype(np.float32)
    drift = (seen.astype(np.float32) - old.pixels) * near[..., None]
    drift = blur(drift, AROUND) / (blur(near, AROUND)[..., None] + 1e-3)
    guide = np.where(area[..., None], cv2.add(new.pixels, drift, dtype=cv2.CV_8U), seen)
    samples = {Sample(seen, sample if sample.mean() > LEAST_SAMPLE else None): 1.0}
    return restyled(guide, samples, strength, areas.grown(area, STRAYING), seed=seed, keep_colors=KEPT_COLORS)


def _walks_for(canvas: Painting, touched: Array, target: Target, within: Array) -> tuple[Retouch, Walks]:
    """Walks of the painting's chain, tilted toward the colors of an area. Their number depends on the area alone."""
    pixels, washed = np.flatnonzero(within), np.unique(target.unwashed.region)
    wanted = np.vstack([target.color.reshape(-1, 3)[thinned(pixels, PROBES)], target.washes[washed]])
    palette = palette_for(wanted, np.ones(len(wanted)), canvas.colors, MIXING)
    shares = (np.bincount(nearest(wanted, palette.lab), minlength=len(palette)) + 0.5) ** RARE
    chain = tilted(canvas.chain, palette.names, nearest(palette.lab, canvas.palette.lab), shares)
    count = round(DENSITY * canvas.first_strokes * within.mean()) + 2 * len(washed) + FEWEST_STROKES
    drawn = walks(chain, generator(canvas.recipe, "color", 2 + len(canvas.recipe.edits)), count)
    start = len(canvas.strokes)
    return Retouch(canvas.recipe.edits[-1], chain, palette, start, start + len(drawn.states), touched), drawn
