"""Composes one painting. The chain gives the colors; a scene, its target picture and its strokes give their places."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.progress import Progress, quiet
from painter.brush.brushwork import brush, ground_of
from painter.brush.style import EXACT, PAPER, BrushStyle, hand_of, style_of, usual_aspect
from painter.brush.traits import Technique
from painter.color.oklab import to_rgb
from painter.compose.cutout import brushed_cutout
from painter.compose.mixing import mixed, nearest_state
from painter.compose.mood import Mood, as_asked, choose_mood, led_by_lender
from painter.compose.neighbors import flows_of, usual_flows
from painter.markov.chain import Chain
from painter.markov.sampling.walks import Walks, free_walks, walk, walk_from, walks
from painter.model.artist import Artist
from painter.model.hand import Hand
from painter.model.painting import Painting
from painter.model.palette import Palette
from painter.model.recipe import AUTO, Recipe, Stage
from painter.model.scene import Scene
from painter.model.strokes import Regions
from painter.model.target import TargetImage
from painter.scenes import registry
from painter.scenes.asking import able_layouts, scene_with
from painter.scenes.edits import without
from painter.scenes.layout import Layout, PathLayout
from painter.scenes.own.flat.scene import style_for_flat_art, unpapered
from painter.scenes.photo import PHOTO, photo_colors, scene_of_photo, style_for_photo, without_photo
from painter.scenes.photo_crop import crop_of, cropped
from painter.scenes.reframing import reframed
from painter.scenes.request import SceneRequest
from painter.scenes.sketch.parts import sketch_picture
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
    layout: Layout | None  # None for a photo or a sketch
    recipe: Recipe
    aspect: float  # of the canvas; a kept composition is drawn for another, and then fitted to it
    style: BrushStyle
    walks: Walks
    request: SceneRequest
    steady: Mood  # without the settings that change only the strokes
    coloring: BrushStyle  # which says how many strokes to draw
    palette: Palette  # of the mood's chain
    photo: Array | None  # cropped to the canvas
    usual_flows: Array | None = None  # between the colors, as the scene shows them; None if they are the chain's own
    scene: Scene | None = None  # one that is already drawn


def compose(artist: Artist, recipe: Recipe, photo: Array | None = None, progress: Progress = quiet) -> Painting:
    """Paints one picture.

    `photo` is 8-bit sRGB, perhaps with alpha, and takes the layout's place. Edits are left to `with_edits`.
    """
    recipe = replace(recipe, edits=())
    progress(0.1, "Composing")
    return painting_of(*composition_of(plan_of(artist, recipe, photo)), progress)


def painting_of(
    plan: Plan, scene: Scene | None, progress: Progress = quiet, draft_target: TargetImage | None = None
) -> Painting:
    """Places the strokes. A draft is given its target, and its brush sees that at half size."""
    artist, recipe = plan.request.artist, plan.recipe
    chain, states, supply, layout = plan.mood.chain, plan.walks.states, plan.request.supply, plan.layout
    name, style, usual = plan.layout_name, plan.style, None
    if isinstance(layout, PathLayout):
        rng = np.random.default_rng(plan.request.seed)
        placed, ground = layout.arrange(supply.palette[states], plan.aspect, rng)
        regions = Regions.none()
    else:
        assert scene is not None
        style = style_for_scene(name, scene, plan.style.hand, recipe)
        usual = plan.usual_flows
        target = draft_target or target_of(scene, style)
        target, style = with_neighbors(target, style, supply.palette, flows_of(chain), usual, scene.seed)
        if draft_target and style.technique is Technique.BRUSHED and style.crisp < EXACT:
            target, style = target.halved(), replace(style, radius=style.radius / 2)
        progress(0.5, "Placing strokes")
        rng, regions, ground = _generator(recipe, "brush"), target.regions, ground_of(supply.canvas_colors, style)
        if plan.photo is not None and plan.photo.shape[2] > 3:
            placed, regions = brushed_cutout(target, states, supply.palette, style, rng, plan.photo[..., 3].copy())
            ground = PAPER
        else:
            placed = brush(target, states, supply.palette, style, rng, unpapered(scene, target))
    palette = plan.palette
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
        scene=without_photo(scene) if scene and plan.photo is not None else scene,
        thing=placed.thing,
        hand=plan.style.hand,
        scene_colors=supply.palette,
        usual_flows=usual,
        edited_palette=artist.edited_palette,
        edited_chain=artist.edited_chain if artist.samples else None,
    )


def plan_of(artist: Artist, recipe: Recipe, photo: Array | None = None) -> Plan:
    """Chooses the mood, the layout and the brush style, and draws the walks."""
    if photo is not None and recipe.sketch:
        raise PainterError("a painting starts from a photo or from a sketch, not from both")
    guide = guide_of(recipe, photo)
    # The color to start with may be one that has yet to be mixed.
    unmixed = replace(recipe, start=None) if mixes(artist, recipe, photo is not None) else recipe
    mood = shaping = choose_mood(artist, unmixed, guide)
    if recipe.shaping() != recipe:
        shaping = choose_mood(artist, unmixed.shaping(), guide)
    style = style_of(hand_of(artist, shaping.weights), recipe)
    # One seed should not draw the same scene for every artist. This survives edits, blends and added samples.
    signature = len(artist.samples[0].states) if artist.samples else 0
    hand = style.hand if any(sample.features for sample in artist.samples) else None
    own = bool(artist.lenders) if recipe.layout == registry.OWN else led_by_lender(artist, shaping)
    name = (
        registry.SKETCH if recipe.sketch else registry.chosen(recipe, signature, hand, own) if photo is None else PHOTO
    )
    if photo is not None and (kinds := recipe.with_things + recipe.without_things):
        raise PainterError(f"a photo has no separate things, so it cannot be painted with or without {kinds[0]!r}")
    if recipe.sketch and recipe.with_things:
        raise PainterError(f"a sketch shows only what is drawn in it; to have {recipe.with_things[0]!r}, draw it")
    if recipe.with_things and name in registry.PATHS:
        if recipe.layout != AUTO:
            raise PainterError(f"the layout {name} has no things, so it cannot show {recipe.with_things[0]!r}")
        name = able_layouts(recipe.with_things)[0]
    layout = registry.load(name) if guide is None else None
    style = style_in(name, style.hand, recipe)

    # The number of strokes goes with the colors, so that kept colors are kept walks.
    coloring = style_of(hand_of(artist, mood.weights), recipe) if guide is None else style
    drawn = _draw(mood.chain, layout, coloring, recipe)
    # The scene is colored from walks that no setting of the strokes can change, and only leans toward the real ones.
    steady = mood if recipe.steady() == recipe else choose_mood(artist, recipe.steady(), guide)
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
    photo = None if photo is None else cropped(photo, crop_of(photo, aspect, recipe.photo_crop))
    palette = artist.palette.only(mood.chain.names)
    return Plan(mood, name, layout, recipe, aspect, style, drawn, request, steady, coloring, palette, photo)


def guide_of(recipe: Recipe, photo: Array | None) -> Array | None:
    """The picture, if any, whose colors choose the mood."""
    return sketch_picture(recipe.sketch) if recipe.sketch else photo


def style_in(layout: str, hand: Hand, recipe: Recipe) -> BrushStyle:
    style = style_of(hand, recipe)
    return style_for_photo(style) if layout in (PHOTO, registry.OWN, registry.SKETCH) else style


def style_for_scene(layout: str, scene: Scene, hand: Hand, recipe: Recipe) -> BrushStyle:
    if layout == registry.OWN and scene.crisp == 1:
        return style_for_flat_art(style_of(hand, recipe))
    return style_in(layout, hand, recipe).at_least(scene.crisp)


def style_of_painting(painting: Painting) -> BrushStyle:
    assert painting.hand is not None and painting.scene is not None
    return style_for_scene(painting.layout, painting.scene, painting.hand, painting.recipe)


def scene_of(plan: Plan) -> Scene:
    scene = composition_of(plan)[1]
    assert scene is not None
    return scene


def composition_of(plan: Plan) -> tuple[Plan, Scene | None]:
    """The scene, or None for a path. If it needs other colors than the mood's, the plan gets a new chain."""
    name, scene = (plan.layout_name, None) if isinstance(plan.layout, PathLayout) else _named_scene(plan)
    plan, recipe, request = replace(plan, layout_name=name), plan.recipe, plan.request
    if not mixes(request.artist, recipe, name == PHOTO):
        return replace(plan, usual_flows=usual_flows(request.artist, plan.mood) if scene else None), scene
    mix = mixed(recipe, request, plan.steady.chain, scene, _scene_leads(request.artist, recipe, name == PHOTO))
    chain = as_asked(mix.chain, mix.chain, replace(recipe, start=nearest_state(recipe.start, request.artist, mix)))
    if (usual := usual_flows(request.artist, plan.steady)) is not None:
        usual = np.einsum("ia,ij,jb->ab", mix.parts, usual, mix.parts)
    elif recipe.changes_matrix:
        usual = flows_of(mix.chain)
    supply = replace(request.supply, palette=mix.palette.lab, canvas_colors=mix.canvas_colors)
    return replace(
        plan,
        mood=replace(plan.mood, chain=chain),
        usual_flows=usual,
        walks=_draw(chain, plan.layout, plan.coloring, recipe),
        request=replace(request, supply=supply),
        palette=mix.palette,
    ), mix.scene


def _named_scene(plan: Plan) -> tuple[str, Scene]:
    """The scene and its layout, which is not the plan's if that could not show what was asked for."""
    if plan.scene is not None:
        return plan.layout_name, plan.scene
    if plan.photo is not None:
        return PHOTO, scene_of_photo(
            plan.photo, plan.request, photo_colors(plan.recipe, plan.request.artist, plan.request.insistent)
        )
    recipe, ground = plan.recipe, to_rgb(np.median(plan.request.supply.canvas_colors, axis=0))
    if recipe.sketch:
        from painter.scenes.sketch.scene import scene_of_sketch

        scene = scene_of_sketch(recipe.sketch, plan.request)
        return registry.SKETCH, reframed(without(scene, recipe.without_things, ground), plan.aspect)
    assert plan.layout is not None and not isinstance(plan.layout, PathLayout)
    drawn = replace(plan.request, style=style_of(plan.style.hand, recipe.steady()))  # as built-in layouts are asked
    scene = plan.layout.scene(plan.request)
    name, scene = scene_with(recipe.with_things, scene, plan.layout_name, recipe.layout == AUTO, drawn)
    return name, reframed(without(scene, recipe.without_things, ground), plan.aspect)


def aspect_of(artist: Artist, recipe: Recipe, photo: Array | None = None) -> float:
    if recipe.aspect is not None:
        return recipe.aspect
    if photo is None:
        return recipe.sketch.aspect if recipe.sketch else usual_aspect(artist)
    height, width = (cropped(photo, recipe.photo_crop) if recipe.photo_crop else photo).shape[:2]
    return float(np.clip(width / height, 1 / limits.ASPECT, limits.ASPECT))


def _scene_leads(artist: Artist, recipe: Recipe, from_photo: bool) -> bool:
    """Whether a photo or a sketch says how much there is of each color. An edited matrix outranks them."""
    if from_photo:
        return photo_colors(recipe, artist, _edited(artist)) > 0
    return recipe.sketch is not None and not _edited(artist)


def mixes(artist: Artist, recipe: Recipe, from_photo: bool) -> bool:
    return recipe.asks_for_colors or _scene_leads(artist, recipe, from_photo)


def _edited(artist: Artist) -> bool:
    """Whether the artist's matrix differs from the learned one. One that was exported and read back does not."""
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
