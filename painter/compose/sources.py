"""Chooses what a painting shows: a photo, a sketch or a layout. No later stage asks which it was."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.fields import canvas_aspect
from painter.brush.style import BrushStyle, hand_of, style_of, usual_aspect
from painter.compose.mood import Mood, choose_mood, generator
from painter.compose.subjects import layout_for
from painter.model.artist import Artist
from painter.model.recipe import AUTO, USUAL_PHOTO_COLORS, Recipe
from painter.model.scene import PHOTO, Scene
from painter.render.media import load_medium
from painter.scenes import registry
from painter.scenes.asking import scene_with
from painter.scenes.edits import reframed, without
from painter.scenes.paths import PathLayout
from painter.scenes.photo import crop_of, cropped, in_one_ink, scene_of_photo
from painter.scenes.request import SceneRequest, supply_of


@dataclass(frozen=True, eq=False)
class Source:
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
