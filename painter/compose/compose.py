"""Composes one painting. The chain gives the colors; a scene, its target picture and its strokes give their places."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.progress import Progress, quiet
from painter.brush.brushwork import brush, ground_of
from painter.brush.style import BrushStyle, hand_of, style_of, usual_aspect
from painter.color.oklab import to_rgb
from painter.compose.mood import Mood, choose_mood, led_by_lender
from painter.compose.neighbors import flows_of, usual_flows
from painter.markov.chain import Chain
from painter.markov.sampling.walks import Walks, free_walks, walk, walk_from, walks
from painter.model.artist import Artist
from painter.model.hand import Hand
from painter.model.painting import Painting
from painter.model.recipe import AUTO, Recipe, Stage
from painter.model.scene import Scene
from painter.model.strokes import Regions
from painter.scenes import registry
from painter.scenes.asking import able_layouts, scene_with
from painter.scenes.edits import without
from painter.scenes.layout import Layout, PathLayout
from painter.scenes.own.flat_art import style_for_flat_art, unpapered
from painter.scenes.photo import PHOTO, scene_of_photo, style_for_photo, without_photo
from painter.scenes.reframing import reframed
from painter.scenes.request import SceneRequest
from painter.scenes.supply import ColorSupply, supply_of
from painter.target.drawing import target_of
from painter.target.neighbors import with_neighbors

USUAL_STROKES = 20_000
FEWEST_TO_LEAN_ON = 3_000  # in fewer strokes, the amounts of the colors are mostly chance


@dataclass(frozen=True, eq=False)
class Plan:
    """All that is decided before anything has a place on the canvas."""

    mood: Mood
    layout_name: str
    layout: Layout | None  # None for a photo
    recipe: Recipe
    aspect: float  # of the canvas; a kept composition is drawn for another, and then fitted to it
    style: BrushStyle
    walks: Walks
    request: SceneRequest


def compose(artist: Artist, recipe: Recipe, photo: Array | None = None, progress: Progress = quiet) -> Painting:
    """`photo` is 8-bit sRGB, and takes the place of the layout. The recipe's edits are left to `with_edits`."""
    recipe = replace(recipe, edits=())
    plan = plan_of(artist, recipe, photo)
    chain, states, supply, layout = plan.mood.chain, plan.walks.states, plan.request.supply, plan.layout
    progress(0.1, "Composing")
    scene: Scene | None = None
    name, style, usual = plan.layout_name, plan.style, None
    if isinstance(layout, PathLayout):
        rng = np.random.default_rng(plan.request.seed)
        placed, ground = layout.arrange(supply.palette[states], plan.aspect, rng)
        regions = Regions.none()
    else:
        name, scene = _named_scene(plan, photo)
        style = style_for_scene(name, scene, plan.style.hand, recipe)
        usual = usual_flows(artist, plan.mood)
        target = target_of(scene, style)
        target, style = with_neighbors(target, style, supply.palette, flows_of(chain), usual, scene.seed)
        progress(0.5, "Placing strokes")
        placed = brush(target, states, supply.palette, style, _generator(recipe, "brush"), unpapered(scene, target))
        regions, ground = target.regions, ground_of(supply.canvas_colors, style)
    palette = artist.palette.only(chain.names)
    return Painting(
        aspect=plan.aspect,
        ground=np.array(scene.things[0].color, np.uint8) if scene and scene.is_on_paper else to_rgb(ground),
        strokes=placed.painted(states, supply.palette, palette),
        regions=regions,
        medium=style.medium if recipe.medium == AUTO else recipe.medium,
        roughness=style.roughness,
        artist=artist.name,
        recipe=recipe,
        layout=name,
        chain=chain,
        palette=palette,
        state=states,
        walk=plan.walks.walk,
        mood=plan.mood.places,
        conditioned=isinstance(layout, PathLayout) and layout.strokes is None and recipe.strokes is not None,
        scene=without_photo(scene) if scene and photo is not None else scene,
        thing=placed.thing,
        hand=plan.style.hand,
        scene_colors=supply.palette,
        usual_flows=usual,
        edited_palette=artist.edited_palette,
        edited_chain=artist.edited_chain if artist.samples else None,
    )


def plan_of(artist: Artist, recipe: Recipe, photo: Array | None = None) -> Plan:
    mood = shaping = choose_mood(artist, recipe, photo)
    if recipe.shaping() != recipe:
        shaping = choose_mood(artist, recipe.shaping(), photo)
    style = style_of(hand_of(artist, shaping.weights), recipe)
    # One seed should not draw the same scene for every artist. This survives edits, blends and added samples.
    signature = len(artist.samples[0].states) if artist.samples else 0
    hand = style.hand if any(sample.features for sample in artist.samples) else None
    own = bool(artist.lenders) if recipe.layout == registry.OWN else led_by_lender(artist, shaping)
    name = registry.chosen(recipe, signature, hand, own)
    if photo is not None and (kinds := recipe.with_things + recipe.without_things):
        raise PainterError(f"a photo has no separate things, so it cannot be painted with or without {kinds[0]!r}")
    if recipe.with_things and name in registry.PATHS:
        if recipe.layout != AUTO:
            raise PainterError(f"the layout {name} has no things, so it cannot show {recipe.with_things[0]!r}")
        name = able_layouts(recipe.with_things)[0]
    layout: Layout | None = registry.load(name)
    if photo is not None:
        name, layout = PHOTO, None
    style = style_in(name, style.hand, recipe)

    # The number of strokes goes with the colors, so that kept colors are kept walks.
    coloring = style_of(hand_of(artist, mood.weights), recipe) if photo is None else style
    drawn = _draw(mood.chain, layout, coloring, recipe)
    # The scene is colored from walks that no setting of the strokes can change, and only leans toward the real ones.
    steady = mood if recipe.steady() == recipe else choose_mood(artist, recipe.steady(), photo)
    usual = free_walks(steady.chain, _generator(recipe, "color"), USUAL_STROKES)
    supply, actual = _supply(artist, recipe, steady, usual), _supply(artist, recipe, mood, drawn)
    aspect = aspect_of(artist, recipe, photo)
    request = SceneRequest(
        artist=artist,
        weights=shaping.weights,
        aspect=(photo is None and recipe.composition_aspect) or aspect,
        style=style_in(name, style.hand, recipe.steady()),
        supply=replace(supply, palette=actual.palette),
        drawn_colors=actual.canvas_colors if len(drawn.states) >= FEWEST_TO_LEAN_ON else None,
        recolored=not np.array_equal(shaping.weights, mood.weights),
        insistent=_edited(artist),
        seed=int(_generator(recipe, "composition", signature).integers(limits.SEED)),
        color_seed=int(_generator(recipe, "color", 2).integers(limits.SEED)),
    )
    return Plan(mood, name, layout, recipe, aspect, style, drawn, request)


def style_in(layout: str, hand: Hand, recipe: Recipe) -> BrushStyle:
    style = style_of(hand, recipe)
    return style_for_photo(style) if layout in (PHOTO, registry.OWN) else style


def style_for_scene(layout: str, scene: Scene, hand: Hand, recipe: Recipe) -> BrushStyle:
    if layout == registry.OWN and scene.crisp == 1:
        return style_for_flat_art(style_of(hand, recipe))
    return style_in(layout, hand, recipe).at_least(scene.crisp)


def scene_of(plan: Plan, photo: Array | None = None) -> Scene:
    return _named_scene(plan, photo)[1]


def _named_scene(plan: Plan, photo: Array | None) -> tuple[str, Scene]:
    """The scene and its layout, which is not the plan's if that could not show what was asked for."""
    if photo is not None:
        return PHOTO, scene_of_photo(photo, plan.request)
    assert plan.layout is not None and not isinstance(plan.layout, PathLayout)
    recipe, ground = plan.recipe, to_rgb(np.median(plan.request.supply.canvas_colors, axis=0))
    drawn = replace(plan.request, style=style_of(plan.style.hand, recipe.steady()))  # as built-in layouts are asked
    scene = plan.layout.scene(plan.request)
    name, scene = scene_with(recipe.with_things, scene, plan.layout_name, recipe.layout == AUTO, drawn)
    return name, reframed(without(scene, recipe.without_things, ground), plan.aspect)


def aspect_of(artist: Artist, recipe: Recipe, photo: Array | None = None) -> float:
    if recipe.aspect is not None:
        return recipe.aspect
    if photo is None:
        return usual_aspect(artist)
    return float(np.clip(photo.shape[1] / photo.shape[0], 1 / limits.ASPECT, limits.ASPECT))


def _edited(artist: Artist) -> bool:
    """A matrix that was exported and read back as it was is no edit."""
    if artist.edited_chain is None or not artist.samples:
        return artist.edited_chain is not None
    edited, learned = artist.edited_chain, artist.learned_chain
    return edited.states != learned.states or not np.allclose(edited.matrix, learned.matrix)


def _supply(artist: Artist, recipe: Recipe, mood: Mood, drawn: Walks) -> ColorSupply:
    colors = artist.palette.indices(mood.chain.names)
    counts = np.bincount(drawn.states, minlength=len(colors))
    return supply_of(artist, mood.weights, colors, counts, _generator(recipe, "color", 1))


def _draw(chain: Chain, layout: Layout | None, style: BrushStyle, recipe: Recipe) -> Walks:
    """The colors, in order. Nothing after this adds, drops or moves one."""
    rng, usual = _generator(recipe, "color"), style.strokes
    if recipe.start is not None and not chain.tokens:  # there is no row of START to say so
        total = len(_draw(chain, layout, style, replace(recipe, start=None)).states)
        first = np.arange(len(chain.states)) == chain.place(recipe.start)
        return Walks(walk_from(chain, rng, first, total), np.zeros(total, np.int32))
    if isinstance(layout, PathLayout):
        if layout.strokes is None:
            states = walk(chain, rng, recipe.strokes)
            return Walks(states, np.zeros(len(states), np.int32))
        usual = round(layout.strokes * recipe.detail / recipe.brush)
    return walks(chain, rng, recipe.strokes or usual)


def _generator(recipe: Recipe, stage: Stage, use: int = 0) -> Generator:
    """Each stage has numbers of its own, so that rerolling one leaves the others as they were."""
    return np.random.default_rng([recipe.seed_of(stage), *stage.encode(), use])
