"""Composes one painting. The chain gives the colors; a scene, its target picture and its strokes give their places."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from painter.base import limits
from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.brush.brushwork import brush, ground_of
from painter.brush.style import BrushStyle, hand_of, style_of, usual_aspect
from painter.color.oklab import to_rgb
from painter.compose.mood import Mood, choose_mood, led_by_lender
from painter.markov.chain import Chain
from painter.markov.sampling.walks import Walks, walk, walks
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.recipe import AUTO, Recipe, Stage
from painter.model.scene import Scene
from painter.model.strokes import Regions
from painter.scenes import registry
from painter.scenes.layout import Layout, PathLayout
from painter.scenes.photo import PHOTO, scene_of_photo, style_for_photo, without_photo
from painter.scenes.request import SceneRequest
from painter.scenes.supply import supply_of
from painter.target.drawing import target_of


@dataclass(frozen=True, eq=False)
class Plan:
    """All that is decided before anything has a place on the canvas."""

    mood: Mood
    layout_name: str
    layout: Layout | None  # None for a photo
    style: BrushStyle
    walks: Walks
    request: SceneRequest


def compose(artist: Artist, recipe: Recipe, photo: Array | None = None, progress: Progress = quiet) -> Painting:
    """`photo` is 8-bit sRGB, and takes the place of the layout."""
    plan = plan_of(artist, recipe, photo)
    chain, states, supply, layout = plan.mood.chain, plan.walks.states, plan.request.supply, plan.layout
    progress(0.1, "Composing")
    scene: Scene | None = None
    if isinstance(layout, PathLayout):
        rng = np.random.default_rng(plan.request.seed)
        placed, ground = layout.arrange(supply.palette[states], plan.request.aspect, rng)
        regions = Regions.none()
    else:
        scene = scene_of(plan, photo)
        style = plan.style.at_least(scene.crisp)
        target = target_of(scene, style)
        progress(0.5, "Placing strokes")
        placed = brush(target, states, supply.palette, style, _generator(recipe, "brush"))
        regions, ground = target.regions, ground_of(supply.canvas_colors, style)
    palette = artist.palette.only(chain.names)
    return Painting(
        aspect=plan.request.aspect,
        ground=to_rgb(ground),
        strokes=placed.painted(states, supply.palette, palette),
        regions=regions,
        medium=plan.style.medium if recipe.medium == AUTO else recipe.medium,
        roughness=plan.style.roughness,
        artist=artist.name,
        recipe=recipe,
        layout=plan.layout_name,
        chain=chain,
        palette=palette,
        state=states,
        walk=plan.walks.walk,
        mood=plan.mood.places,
        conditioned=isinstance(layout, PathLayout) and layout.strokes is None and recipe.strokes is not None,
        scene=without_photo(scene) if scene and photo is not None else scene,
        thing=placed.thing,
    )


def plan_of(artist: Artist, recipe: Recipe, photo: Array | None = None) -> Plan:
    mood = shaping = choose_mood(artist, recipe, photo)
    if recipe.seed_of("composition") != recipe.seed_of("color"):
        # A kept composition is drawn from the samples that first drew it, whatever colors it has now.
        shaping = choose_mood(artist, replace(recipe, color_seed=recipe.seed_of("composition")), photo)
    style = style_of(hand_of(artist, shaping.weights), recipe)
    # One seed should not draw the same scene for every artist. This survives edits, blends and added samples.
    signature = len(artist.samples[0].states) if artist.samples else 0
    hand = style.hand if any(sample.features for sample in artist.samples) else None
    own = bool(artist.lenders) if recipe.layout == registry.OWN else led_by_lender(artist, shaping)
    name = registry.chosen(recipe, signature, hand, own)
    layout: Layout | None = registry.load(name)
    if photo is not None:
        name, layout, style = PHOTO, None, style_for_photo(style)
    elif name == registry.OWN:
        style = style_for_photo(style)

    # The number of strokes goes with the colors, so that kept colors are kept walks.
    coloring = style_of(hand_of(artist, mood.weights), recipe) if photo is None else style
    drawn = _draw(mood.chain, layout, coloring, recipe)
    colors = artist.palette.indices(mood.chain.names)
    counts = np.bincount(drawn.states, minlength=len(colors))
    request = SceneRequest(
        artist=artist,
        weights=shaping.weights,
        aspect=aspect_of(artist, recipe, photo),
        style=style,
        supply=supply_of(artist, mood.weights, colors, counts, _generator(recipe, "color", 1)),
        recolored=shaping is not mood,
        insistent=_edited(artist),
        seed=int(_generator(recipe, "composition", signature).integers(limits.SEED)),
        color_seed=int(_generator(recipe, "color", 2).integers(limits.SEED)),
    )
    return Plan(mood, name, layout, style, drawn, request)


def scene_of(plan: Plan, photo: Array | None = None) -> Scene:
    if photo is not None:
        return scene_of_photo(photo, plan.request)
    assert plan.layout is not None and not isinstance(plan.layout, PathLayout)
    return plan.layout.scene(plan.request)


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


def _draw(chain: Chain, layout: Layout | None, style: BrushStyle, recipe: Recipe) -> Walks:
    """The colors, in order. Nothing after this adds, drops or moves one."""
    rng, usual = _generator(recipe, "color"), style.strokes
    if isinstance(layout, PathLayout):
        if layout.strokes is None:
            states = walk(chain, rng, recipe.strokes)
            return Walks(states, np.zeros(len(states), np.int32))
        usual = round(layout.strokes * recipe.detail / recipe.brush)
    return walks(chain, rng, recipe.strokes or usual)


def _generator(recipe: Recipe, stage: Stage, use: int = 0) -> Generator:
    """Each stage has numbers of its own, so that rerolling one leaves the others as they were."""
    return np.random.default_rng([recipe.seed_of(stage), *stage.encode(), use])
