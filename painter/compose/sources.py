"""Chooses what a painting shows: a photo, a sketch or a layout. No later stage asks which it was.

Unless one is named, a layout is chosen by how well the samples of the mood could redraw some examples of it.
"""

from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate
from pathlib import Path

import numpy as np
from PIL import Image

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.fields import canvas_aspect
from painter.brush.style import BrushStyle, hand_of, style_of, usual_aspect
from painter.compose.mood import Mood, choose_mood, generator
from painter.model.artist import PEOPLE, Artist, PictureFeatures
from painter.model.checks import Checked
from painter.model.recipe import AUTO, USUAL_PHOTO_COLORS, Recipe
from painter.model.scene import PHOTO, Scene
from painter.render.media import load_medium
from painter.restyle.matching import Sample
from painter.restyle.restyling import misfit
from painter.scenes import registry
from painter.scenes.asking import able_layouts, scene_with
from painter.scenes.edits import reframed, without
from painter.scenes.paths import PathLayout
from painter.scenes.photo import crop_of, cropped, in_one_ink, scene_of_photo
from painter.scenes.registry import LAYOUTS, OWN, PATHS, load
from painter.scenes.request import SceneRequest, supply_of


class Source(Checked):
    recipe: Recipe  # without the settings that leave the scene alone
    aspect: float  # of the canvas; a kept composition is drawn for another, and then fitted to it
    mood: Mood  # which gives the colors
    composed: Mood  # which gives the forms; another only if the composition is kept from other colors
    given: tuple[str, Callable[[SceneRequest], Scene]] | None = None  # a photo or a sketch; else a layout is chosen

    @cached_property
    def name(self) -> str:
        return self.given[0] if self.given else layout_for(self.composed, self.recipe)

    @property
    def path(self) -> PathLayout | None:
        """Choosing a subject for pictures takes a while, but never gives a path."""
        chosen = self.recipe.layout == AUTO and any(sample.features for sample in self.mood.artist.samples)
        return registry.load(self.name) if not chosen and self.name in registry.PATHS else None

    @cached_property
    def request(self) -> SceneRequest:
        artist, recipe = self.mood.artist, self.recipe
        return SceneRequest(
            artist=artist,
            weights=self.composed.weights,
            aspect=recipe.composition_aspect or self.aspect,
            style=style_of(hand_of(artist, self.composed.weights), recipe),
            supply=supply_of(artist, self.mood.weights, self.mood.chain),
            seed=int(generator(recipe, "composition", self.mood.signature).integers(limits.SEED)),
            color_seed=int(generator(recipe, "color", 2).integers(limits.SEED)),
        )

    @cached_property
    def scene(self) -> Scene:
        return self.scene_for(self.request)

    def scene_for(self, request: SceneRequest) -> Scene:
        draw = self.given[1] if self.given else registry.load(self.name).scene
        scene, recipe = replace(draw(request), source=self.name), self.recipe
        scene = without(scene_with(recipe.with_things, scene, recipe.layout == AUTO, request), recipe.without_things)
        return reframed(scene, self.aspect)

    def style(self, recipe: Recipe) -> BrushStyle:
        """The hand goes with the composition. The number of strokes goes with the colors, which keeps their walks."""
        strokes = style_of(hand_of(self.mood.artist, self.mood.weights), recipe).strokes
        return replace(style_of(self.request.style.hand, recipe), strokes=strokes)


def source_for(artist: Artist, recipe: Recipe, photo: Array | None = None) -> Source:
    check_settings(recipe, photo is not None)
    recipe = recipe.for_scene()
    return _drawn_source(artist, recipe) if photo is None else _photo_source(artist, recipe, photo)


def aspect_of(artist: Artist, recipe: Recipe, photo: Array | None = None) -> float:
    if recipe.aspect is not None:
        return recipe.aspect
    if photo is None:
        return recipe.sketch.aspect if recipe.sketch else usual_aspect(artist)
    return canvas_aspect(cropped(photo, recipe.photo_crop) if recipe.photo_crop else photo)


def _photo_source(artist: Artist, recipe: Recipe, photo: Array) -> Source:
    aspect, own_colors = aspect_of(artist, recipe, photo), recipe.photo_colors
    photo = cropped(photo, crop_of(photo, aspect, recipe.photo_crop))
    mood = choose_mood(artist, recipe, photo)
    if own_colors is None:
        own_colors = 0.0 if mood.is_edited or in_one_ink(artist) else USUAL_PHOTO_COLORS
    given = PHOTO, partial(scene_of_photo, photo, own_colors)
    composed = choose_mood(artist, recipe.for_composition(), photo)
    return Source(replace(recipe, composition_aspect=None), aspect, mood, composed, given)  # it is cropped anew


@lru_cache(maxsize=2)  # a slider changes only the strokes of the painting shown
def _drawn_source(artist: Artist, recipe: Recipe) -> Source:
    guide, given = None, None
    if recipe.sketch:
        from painter.scenes.sketch.parts import sketch_picture
        from painter.scenes.sketch.scene import scene_of_sketch

        guide, given = sketch_picture(recipe.sketch), (registry.SKETCH, partial(scene_of_sketch, recipe.sketch))
    mood, composed = (choose_mood(artist, each, guide) for each in (recipe, recipe.for_composition()))
    return Source(recipe, aspect_of(artist, recipe), mood, composed, given)


def check_settings(recipe: Recipe, has_photo: bool) -> None:
    """Refuses a wrong name, and any setting that this source would ignore."""
    if recipe.layout != AUTO:
        registry.load(recipe.layout)
    if recipe.medium != AUTO:
        load_medium(recipe.medium)
    given, kinds = "photo" if has_photo else "sketch" if recipe.sketch else "", recipe.with_things
    if has_photo and recipe.sketch:
        raise PainterError("a painting starts from a photo or from a sketch, not from both")
    if given and recipe.layout != AUTO:
        raise PainterError(f"a {given} takes the place of the layout, so it cannot be painted in {recipe.layout}")
    if not has_photo and (recipe.photo_crop or recipe.photo_colors is not None):
        raise PainterError("a photo's crop and colors need a photo")
    if recipe.sketch and kinds:
        raise PainterError(f"a sketch shows only what is drawn in it; to have {kinds[0]!r}, draw it")
    if (has_photo or recipe.layout in registry.PATHS) and (kinds := kinds + recipe.without_things):
        lacking = "a photo has no separate" if has_photo else f"the layout {recipe.layout} has no"
        raise PainterError(f"{lacking} things, so it cannot be painted with or without {kinds[0]!r}")


EXAMPLES, EXAMPLE_ASPECT = (
    Path(__file__).with_name("subjects.png"),
    1.25,
)  # a row of thumbnails for each of the subjects
AIRY = 0.28  # the share of a picture that could be sky, from which it is likely out of doors
# Each subject's handicap, and what a measure of the samples adds to it. Any dark picture looks a little like woods.
SUBJECTS: dict[str, Callable[[BrushStyle], float]] = {
    "hills": lambda style: 0.015,
    "water": lambda style: 0.015 - 0.015 * style.hand.water,
    "peaks": lambda style: 0.015 if style.is_print and style.hand.air > AIRY else 0.09,
    "woods": lambda style: -0.025 if style.hatched else 0.16 * (1 - style.hand.light),
    "garden": lambda style: 0.06 - 0.11 * style.hand.green,
    "bouquet": lambda style: 0.3 * (style.hand.air - AIRY) - 0.005,
}
SUBJECTS |= dict.fromkeys(ABSTRACT := ("blocks", "shapes"), lambda style: 0.0)
# An abstraction is also handicapped by how far the samples' color goes by height, and by how many show people.
PEOPLED, FIGURATIVE = 1.2, 0.29
NEAREST, MOST_SAMPLES = 2, 8  # examples of a subject, and samples, that are compared
OTHERS = 0.25  # the weight of a sample that is not in the mood
CHOOSINESS = 0.027  # the misfit that halves a layout's odds
LEAST_ODDS = 0.25  # of the best layout's
GOLDEN = 0.6180339887498949


def layout_for(mood: Mood, recipe: Recipe) -> str:
    """The recipe's layout; or `own`, if the leading sample lends its forms; or one drawn by how well each suits."""
    artist = mood.artist
    if recipe.layout == OWN and not artist.lenders:
        raise PainterError(f"no sample of {artist.name} lends its forms, so the layout own has nothing to draw on")
    if recipe.layout != AUTO:
        return recipe.layout
    if mood.is_led_by_lender:
        return OWN
    names = [name for name in LAYOUTS if name != OWN and not (name in PATHS and recipe.without_things)]
    names = able_layouts(recipe.with_things) if recipe.with_things else names
    if any(sample.features for sample in artist.samples):
        hand = hand_of(artist, mood.weights)
        costs = _costs(mood, style_of(hand, Recipe()))
        odds = {name: 0.5 ** round(costs.get(name, 1) / CHOOSINESS, 3) for name in names if name not in PATHS}
        odds |= {name: odds[name] + load(name).suits(hand) for name in odds if name not in SUBJECTS}
    else:
        odds = {name: load(name).sequences + 1e-9 for name in names}
    odds = {name: value for name, value in odds.items() if value >= LEAST_ODDS * max(odds.values())}
    if recipe.seed_of("color") != recipe.seed and recipe.composition_seed is None:
        # Kept colors are kept walks, so only a layout that takes as many strokes will do.
        strokes = load(_drawn(odds, recipe.seed_of("color") + mood.signature)).strokes
        odds = {name: value for name, value in odds.items() if load(name).strokes == strokes}
    return _drawn(odds, recipe.seed_of("composition") + mood.signature)


def _costs(mood: Mood, style: BrushStyle) -> dict[str, float]:
    """How badly each subject suits the samples, above all the mood's. An abstract one suits all moods or none."""
    samples, order = mood.artist.samples, np.argsort(-mood.weights, kind="stable")
    seen = [(each, mood.weights[place] + OTHERS) for place in order if (each := samples[place].features)][:MOST_SAMPLES]
    misfits, abstract = np.array([_misfits(each) for each, _ in seen]), np.isin(list(SUBJECTS), ABSTRACT)
    misfits += [handicap(style) for handicap in SUBJECTS.values()]
    pictures = [each.features for each in samples if each.features]
    peopled = np.mean([bool(each.forms and each.forms.objection == PEOPLE) for each in pictures])
    figurative = np.mean([each.hand.layered for each in pictures]) + PEOPLED * peopled**2 - FIGURATIVE
    if abstract[best := (misfits.mean(0) + figurative * abstract).argmin()]:
        return {list(SUBJECTS)[best]: 0.0}
    costs = np.average(misfits, 0, [weight for _, weight in seen])
    costs -= costs[~abstract].min()
    return {name: cost for name, cost in zip(SUBJECTS, costs.tolist(), strict=True) if name not in ABSTRACT}


@lru_cache(maxsize=256)
def _misfits(sample: PictureFeatures) -> Array:
    return np.sort(misfit(sample.thumbnail, _examples()).reshape(len(SUBJECTS), -1))[:, :NEAREST].mean(1)


@cache
def _examples() -> list[Sample]:
    with Image.open(EXAMPLES) as sheet:
        rows = np.vsplit(np.asarray(sheet.convert("RGB")), len(SUBJECTS))
    pictures = [each for row in rows for each in np.hsplit(row, round(row.shape[1] / len(row) / EXAMPLE_ASPECT))]
    return [*map(Sample, pictures)]


def _drawn(odds: dict[str, float], seed: int) -> str:
    """Draws a layout by its odds. Consecutive seeds step by the golden ratio, and so spread evenly over the layouts."""
    return list(odds)[bisect(list(accumulate(odds.values()))[:-1], seed * GOLDEN % 1 * sum(odds.values()))]
