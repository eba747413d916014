"""Retouches a finished painting to show an edited scene, and leaves every pixel outside the edit as it was.

The old strokes of the changed area are scraped off. Further walks then paint it, from the painting's matrix tilted
toward the colors that it needs. The painting itself is the sample for restyling, so no artist is needed.
"""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import product

import cv2
import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.fields import blur, canvas_size, length, noise, resized, summed
from painter.base.masks import dilated
from painter.brush.marks import tinted
from painter.brush.style import BrushStyle, style_of
from painter.color.oklab import nearest, to_lab, to_rgb
from painter.compose import areas
from painter.compose.brushing import Area, painted, with_strokes
from painter.compose.coloring import RARE, palette_for
from painter.compose.mood import generator
from painter.markov.chain import Chain
from painter.markov.regrouping import tilted
from painter.markov.sampling.walks import Walks, free_walks, walks
from painter.model.edit import BEHIND, COPY, ERASE, FLIP, MOVE, RECOLOR, REPAINT, Edit
from painter.model.hand import Hand
from painter.model.painting import Painting
from painter.model.retouch import Retouch
from painter.model.scene import MARGIN, PHOTO, Fill, Outline, Scene, Thing, new_shapes
from painter.model.strokes import FREE, SCRAPED
from painter.model.target import ScenePicture, Target
from painter.render.replay import render
from painter.restyle.matching import Sample
from painter.restyle.restyling import restyled
from painter.scenes.edits import Inapplicable
from painter.scenes.geometry import box
from painter.scenes.photo import with_people
from painter.target.aiming import labels_of
from painter.target.plain import plain
from painter.target.regions import restacked
from painter.target.shapes import ShapeStack

NOTICED = 0.012  # the least change of the plain picture, in OKLab, that is painted again
STRAYING = 7  # pixels by which a restyled thing may reach past its outline
SLACK = 7  # pixels by which new strokes may overlap the old ones around them
INSET = 4  # pixels inside a brushed area at which its new strokes may start
ALIKE = 0.05  # in OKLab; colors this near each other are probably of one thing
SOFTER = 1.0  # pixels of blur, since the brush sharpens what it copies
DENSITY, FEWEST_STROKES = 1.1, 24  # of a retouch, as a multiple of the first painting's; and at the least
TURN, BOLDER = 0.6, 1.5  # how far brushing over turns the brush, in radians, and widens it
SHIFT, DRIFTS = 7, (80, 80)  # pixels by which it moves what is there, and over which that changes
DAPPLED, DAPPLES = 0.03, (60, 6)  # the lightness and size of the patches that it leaves
PROBES, MIXING = 3000, 2.0  # a retouch mixes a new color only if those at hand are this much farther off than usual
KEPT_COLORS = 0.3  # see `restyled`
REACHES, FAINT = ((161, 61), (61, 13), (15, 5)), 0.01  # pixels over which colors spread, where this much is known
RIM, GRAIN = 16, 9  # pixels around a gap, and 8-bit levels of their grain; with more, a face could be repeated
KEEPS_LOOK = (MOVE, COPY, FLIP, BEHIND, REPAINT)  # after these, the area as it was painted is part of the sample
WORN = 0.25  # a retouch of which less than this share shows keeps only the walks that do


def retouched(painting: Painting, edit: Edit, before: Scene, scene: Scene, brushed: Array | None = None) -> Painting:
    """The painting, which showed the scene `before`, after one edit. `brushed` is the area that the edit names."""
    style, seed = (
        style_of_painting(painting),
        int(generator(painting.recipe, "brush", len(painting.recipe.edits)).integers(limits.SEED)),
    )
    old, new = plain(before), plain(replace(scene, seed=seed) if edit.action == REPAINT else scene)
    gone, fresh = _lacking(before, scene), _lacking(scene, before)
    step = to_lab(new.pixels) - to_lab(old.pixels)
    changed = np.zeros(old.thing.shape, bool) if brushed is None else brushed.copy()
    if edit.action != REPAINT:
        changed |= (length(step) > NOTICED) | gone[old.thing] | fresh[new.thing]
        changed[0, 0] |= not changed.any()  # the thing is hidden before and after, but every edit has its retouch
    area = changed if edit.action == REPAINT else areas.grown(changed, 2 if style.keeps_line else STRAYING)

    if edit.action == REPAINT:
        new = _loosened(new, area, style, np.random.default_rng(seed))
    if style.keeps_line:
        picture = new
    elif edit.action == RECOLOR:
        picture = replace(new, pixels=_relit(_seen(painting), step))
    else:
        picture = replace(new, pixels=_redrawn(painting, old, new, area, ~area | (edit.action in KEEPS_LOOK), seed))
    regions = restacked(painting.regions, before, scene, picture, area & (edit.action != REPAINT), style)

    strokes, live = painting.strokes, ~painting.scraped & ~areas.washes(painting.strokes)
    homeless = (strokes.region != FREE) & ~np.isin(strokes.region, regions.region)
    if edit.action == REPAINT:  # those that cross its edge stay, which hides the edge
        room = areas.room_in(area)
        scraped, within, allowed = (
            live & areas.fit_in(room, strokes.points, strokes.width),
            room >= min(INSET, room.max()),
            area,
        )
    else:
        showing = (strokes.region == FREE) | (
            areas.at(labels_of(regions, area.shape), strokes.middles) == strokes.region
        )
        # An erasure takes the hidden strokes too, for they would still trace what was there.
        scraped = live & ~homeless & (showing | (edit.action == ERASE)) & areas.at(area, strokes.middles)
        under = partial(areas.footprint, strokes.points[scraped], strokes.width[scraped], area.shape)
        within = area | under() | np.isin(labels_of(painting.regions, area.shape), strokes.region[homeless])
        # A line too thin to own a pixel shows in a print.
        lines = [
            part
            for each, other in ((regions, painting.regions), (painting.regions, regions))
            for part in each.only(~np.isin(each.region, other.region)).polygons()
        ]
        allowed = under(fringe=True) | areas.grown(within | areas.outlines(lines, area.shape), SLACK)

    places = {thing.id: place for place, thing in enumerate(scene.things)}
    things = np.zeros(len(strokes), int) if painting.thing is None else painting.thing
    things = np.array([places.get(thing.id, 0) for thing in before.things])[things]
    canvas = scraped_off(replace(painting, scene=scene, thing=things), scraped | homeless)
    canvas = replace(canvas, recipe=replace(canvas.recipe, edits=(*canvas.recipe.edits, edit)))
    unshown = ~new.pictured & style.keeps_line
    draw = partial(_walks_for, canvas, areas.coarse(allowed))
    return painted(canvas, scene, picture, Area(within, allowed, unshown, regions), style, draw)


def walked_again(painting: Painting, edit: Edit, area: Array) -> Painting:
    """A path layout keeps its marks, and those in the area take their colors from new walks of the same chain."""
    old, recipe = painting.strokes, replace(painting.recipe, edits=(*painting.recipe.edits, edit))
    scraped = areas.fit_in(areas.room_in(area), old.points, old.width) & ~painting.scraped
    if not scraped.any():  # the marks are larger than the area
        scraped = areas.at(area, old.middles) & ~painting.scraped
    if not scraped.any():
        raise Inapplicable("there are no strokes in that area")
    canvas, marks = scraped_off(replace(painting, recipe=recipe), scraped), old[scraped]
    if edit.action == ERASE:
        return canvas
    drawn = free_walks(painting.chain, generator(recipe, "brush", len(recipe.edits)), len(marks))
    lean = to_lab(marks.color) - painting.colors.lab[painting.state[scraped]]
    touched = areas.coarse(area | areas.footprint(marks.points, marks.width, area.shape, True))
    retouch = Retouch(
        edit, painting.chain, painting.palette, len(canvas.strokes), len(canvas.strokes) + len(marks), touched
    )
    return with_strokes(canvas, replace(marks, color=tinted(lean, drawn.states, painting.palette)), drawn, retouch)


def style_of_painting(painting: Painting) -> BrushStyle:
    style = style_of(painting.hand or Hand(), painting.recipe)
    if painting.hand is None:  # format 1 kept none, but its strokes tell how crisp it was
        crisp = float((painting.strokes.region[: painting.first_strokes] != FREE).mean())
        style = replace(style, crisp=crisp, flat=crisp**4)
    return style.for_scene(painting.scene) if painting.scene else style


@lru_cache(maxsize=2)  # the window asks for it ahead of the next edit
def scene_of_painting(painting: Painting) -> Scene:
    """Its scene, in which any pictures are the painting's own pixels. With no scene, it is one picture."""
    scene, aspect = painting.scene, painting.aspect
    if scene is None:
        outline, color = Outline.of([box(-MARGIN, -MARGIN, aspect + MARGIN, 1 + MARGIN)]), painting.ground.tolist()
        whole = Thing(f"{PHOTO}-1", PHOTO, 1.0, tuple(color), 0, outline, new_shapes(1, fill=Fill.PICTURE))
        scene = Scene(aspect, 0, (whole,))
    if painting.layout == PHOTO:  # no file keeps where its people are
        scene = replace(scene, things=(with_people(scene.things[0], _seen(painting)), *scene.things[1:]))
    return with_pictures(scene, painting)


def with_pictures(scene: Scene, painting: Painting, erased: Array | None = None) -> Scene:
    """Each pictured thing takes the painting's pixels where it shows. They are spread into the rest."""
    seen, things = _seen(painting), list(scene.things)
    if not any(thing.is_pictured for thing in things):
        return scene
    shown = ShapeStack.of(scene).thing_map(*seen.shape[1::-1])
    strays = areas.grown(~np.array([thing.is_pictured for thing in things])[shown], STRAYING)
    for place, thing in enumerate(things):
        own = shown == place
        if thing.is_pictured and own.any() and (erased is None or (own & erased).any()):
            kept = own & ~(strays if erased is None else strays | erased)
            inner, shapes = kept & ~areas.grown(~own, 3), thing.shapes.copy()
            for name, value in {"x": 0, "y": 0, "dx": seen.shape[1] / len(seen), "dy": 1}.items():
                shapes[name][shapes["fill"] == Fill.PICTURE] = value
            spread = _spread_into(seen, inner if inner.any() else own)
            things[place] = replace(thing, table=shapes, picture=np.where(kept[..., None], seen, spread))
    return replace(scene, things=tuple(things), lighting=0.0)


def _spread_into(pixels: Array, known: Array) -> Array:
    """Gaps take the colors around them, mostly from the sides since scenery lies level, and the grain beside them."""
    if not (rim := known & dilated(~known, 2 * RIM)).any():
        return pixels
    weighted = cv2.merge([*cv2.split(pixels), np.ones(rim.shape, np.uint8)]) * rim[..., None].astype(np.float32)
    broad = np.broadcast_to(pixels[rim].mean(0).astype(np.float32), pixels.shape)
    for reach in REACHES:
        near = cv2.blur(cv2.blur(weighted, reach), reach)
        broad = (near[..., :3] + FAINT * broad) / (near[..., 3:] + FAINT)
    columns, rows = np.arange(known.shape[1]), np.arange(len(known))[:, None]
    before = np.maximum.accumulate(np.where(known, columns, -len(columns)), 1)
    after = np.minimum.accumulate(np.where(known, columns, 2 * len(columns))[:, ::-1], 1)[:, ::-1]
    edge = np.where(columns - before <= after - columns, before, after)
    inward = RIM - abs(abs(edge - columns) % (2 * RIM) - RIM)  # to and fro
    source = (edge + np.sign(edge - columns) * inward).clip(0, len(columns) - 1)
    grain = cv2.subtract(pixels, blur(pixels, 3.0), dtype=cv2.CV_16S).clip(-GRAIN, GRAIN) * known[..., None]
    return (broad + grain[rows, source]).clip(0, 255).astype(np.uint8)


@lru_cache(maxsize=2)
def _seen(painting: Painting) -> Array:
    """The painting's colors, without the relief or grain of its medium, at the size of a target."""
    width, height = canvas_size(painting.aspect)
    return render(replace(painting, medium="flat"), (width, height), view=(0, 0, width / height, 1))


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
    return replace(
        picture,
        pixels=to_rgb(color),
        angle=picture.angle + TURN,
        size=picture.size * BOLDER,
    )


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
    seen, strength = _seen(painting), new.freedom * np.float32(painting.recipe.style)
    # Each thing's plain colors first move as far as restyling moved them around here.
    near = areas.grown(area, 4 * STRAYING) & ~area
    drift, things = cv2.subtract(seen, old.pixels, dtype=cv2.CV_16S)[near], new.thing[near]
    counts = np.bincount(things, minlength=new.thing.max() + 1) + FEWEST_STROKES
    drift = np.column_stack([np.bincount(things, channel, len(counts)) for channel in drift.T]) / counts[:, None]
    guide = np.where(area[..., None], cv2.add(new.pixels, drift.astype(np.int16)[new.thing], dtype=cv2.CV_8U), seen)
    samples = {Sample(seen, sample if sample.mean() > WORN else None): 1.0}
    return restyled(guide, samples, strength, areas.grown(area, STRAYING), seed=seed, keep_colors=KEPT_COLORS)


def _walks_for(canvas: Painting, touched: Array, target: Target, within: Array) -> tuple[Retouch, Walks]:
    """Walks of the painting's chain, tilted toward the colors of an area. Their number depends on the area alone."""
    pixels, washed = np.flatnonzero(within), np.unique(target.unwashed.region)
    wanted = np.vstack([target.color.reshape(-1, 3)[pixels[:: len(pixels) // PROBES + 1]], target.washes[washed]])
    palette = palette_for(wanted, np.ones(len(wanted)), canvas.colors, MIXING)
    shares = (np.bincount(nearest(wanted, palette.lab), minlength=len(palette)) + 0.5) ** RARE
    chain = tilted(canvas.chain, palette.names, nearest(palette.lab, canvas.palette.lab), shares)
    count = round(DENSITY * canvas.first_strokes * within.mean()) + 2 * len(washed) + FEWEST_STROKES
    drawn, start = (
        walks(chain, generator(canvas.recipe, "color", 2 + len(canvas.recipe.edits)), count),
        len(canvas.strokes),
    )
    return Retouch(canvas.recipe.edits[-1], chain, palette, start, start + len(drawn.states), touched), drawn


def scraped_off(painting: Painting, rows: Array) -> Painting:
    """With these strokes off the canvas. Worn retouches shrink or go, so that many edits take no more room than few."""
    rows, old = rows | painting.scraped, painting.strokes
    names = np.array(painting.colors.names, object)[painting.state]
    strokes = replace(
        old,
        points=np.where(rows[:, None, None], SCRAPED, old.points),
        color=np.where(rows[:, None], painting.colors.rgb[painting.state], old.color),
        region=np.where(rows, FREE, old.region),
        **{name: np.where(rows, 0, getattr(old, name)) for name in ("width", "tip", "softness", "dryness")},
    )
    kept, retouches = np.ones(len(rows), bool), []
    for retouch in painting.retouches:
        own = slice(retouch.start, retouch.stop)
        if (~rows[own]).mean() < WORN:
            kept[own] = np.isin(painting.walk[own], painting.walk[own][~rows[own]])
        if kept[own].any() and not kept[own].all():  # the walks that are left are no longer a fair sample of its chain
            states, walk = retouch.palette.indices(names[own][kept[own]]), painting.walk[own][kept[own]]
            chain = Chain.fit(np.split(states, np.flatnonzero(np.diff(walk)) + 1), retouch.palette.names)
            retouch = replace(retouch, chain=chain, palette=retouch.palette.only(chain.names))
        if kept[own].any():
            retouches.append(replace(retouch, start=int(kept[: own.start].sum()), stop=int(kept[: own.stop].sum())))
    colors = {
        name: place
        for place, name in enumerate(
            dict.fromkeys(sum((each.palette.names for each in retouches), painting.palette.names))
        )
    }
    return replace(
        painting,
        strokes=strokes[kept],
        state=np.array([colors.get(name, 0) for name in painting.colors.names])[painting.state[kept]],
        walk=np.unique(painting.walk[kept], return_inverse=True)[1],
        thing=None if painting.thing is None else painting.thing[kept],
        retouches=tuple(retouches),
    )
