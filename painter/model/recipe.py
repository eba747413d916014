"""Everything that, with an artist, decides a painting. Imports no NumPy."""

import random
import re
from dataclasses import replace
from typing import Annotated, Any, Literal, get_args

from painter.base import limits
from painter.base.errors import require
from painter.model.checks import Checked, Name, Places, each, instance, setting, settings_of, within, words_in
from painter.model.edit import Edit, is_box
from painter.model.kinds import checked_kinds
from painter.model.sketch import Sketch

AUTO = "auto"
ALL = "all"
USUAL_PHOTO_COLORS, USUAL_STYLE = 0.25, 0.65
MOST_ASKED = 12  # colors to have more or less of
AFTER_THE_SCENE = "style strokes brush detail looseness medium brush_seed edits"
AFTER_THE_SCENE += " adventure stickiness start more less palette"
Stage = Literal["composition", "color", "brush"]
STAGES: tuple[Stage, ...] = get_args(Stage)

_BARE_HEX = re.compile(r"[0-9a-f]{6}")
_BETWEEN = re.compile(r"[,;\n]|[\s-](?=#)|(?<=[0-9a-f]{6})[\s-]+(?=[0-9a-f]{6}\b)", re.IGNORECASE)


def checked_colors(text: Any, name: str = "colors") -> tuple[str, ...]:
    """From a list of names and hex codes, or one text with commas or dashes between them. Each color comes once."""
    parts = [" ".join(part.lower().strip(" -").split()) for part in _BETWEEN.split(",".join(words_in(text, name)))]
    colors = tuple(dict.fromkeys("#" + part if _BARE_HEX.fullmatch(part) else part for part in parts if part))
    limits.check(len(colors), limits.PALETTE_COLORS, "colors")
    if not colors:
        return ()  # so a recipe that names none needs no NumPy
    from painter.color.names import rgb_of

    different: dict[bytes, str] = {}
    for color in colors:
        different.setdefault(rgb_of(color).tobytes(), color)
    return tuple(different.values())


Colors = Annotated[tuple[str, ...], checked_colors]  # by name or as hex codes
Kinds = Annotated[tuple[str, ...], checked_kinds]
SamplePlaces = Annotated[tuple[int, ...], each(within(0, limits.SEED, int))]  # counted from 0


class Recipe(Checked, eq=True):
    seed: int = setting(0, "Seed", "The same seed gives the same painting.", int, 0, limits.SEED)
    layout: str = setting(AUTO, "Layout", "What the picture shows; auto suits the artist.", str)
    medium: str = setting(AUTO, "Medium", "What it is painted with; auto suits the artist.", str)
    strokes: int | None = setting(
        None, "Strokes", "How many strokes. A strip is then conditioned on this length.", int, 1, limits.STROKES
    )
    mood: str = setting(AUTO, "Mood", "A seed that picks a few samples of like color, or all.", str)
    aspect: float | None = setting(
        None, "Canvas", "Width over height; the artist's usual if unset.", float, 1 / limits.ASPECT, limits.ASPECT
    )
    style: float = setting(
        USUAL_STYLE,
        "Style",
        "0 brushes the plain scene, and 1 redraws it freely in the samples' manner.",
        float,
        0.0,
        1.0,
    )
    brush: float = setting(1.0, "Brush size", "Finer or broader than the artist's own.", float, 0.5, 2.5)
    detail: float = setting(1.0, "Detail", "Fewer or more strokes than the artist's own.", float, 0.25, 3.0)
    looseness: float = setting(0.0, "Looseness", "Tidier or freer than the artist's own.", float, -1.0, 1.0)
    adventure: float = setting(
        0.0, "Adventure", "Favor the artist's habitual color changes, or the rare ones.", float, -1.0, 1.0
    )
    stickiness: float = setting(
        0.0, "Stickiness", "From no memory, in broken color, to long runs of one color, in slabs.", float, -1.0, 1.0
    )
    start: str | None = setting(None, "Start", "The state that every walk opens with: the first color laid.", Name)
    composition_seed: int | None = setting(
        None, "Composition", "Keep the composition of this seed.", int, 0, limits.SEED
    )
    color_seed: int | None = setting(None, "Colors", "Keep the mood and walks of this seed.", int, 0, limits.SEED)
    brush_seed: int | None = setting(None, "Brushwork", "Keep the brushwork of this seed.", int, 0, limits.SEED)
    photo_colors: float | None = setting(
        None, "Photo's colors", "0 paints a photo in the artist's colors, and 1 in its own.", float, 0.0, 1.0
    )
    photo_crop: Places = ()  # left, top, right and bottom, as shares of the photo; if unset, its subject
    sketch: Sketch | None = None  # takes the place of the layout
    more: Colors = ()
    less: Colors = ()
    palette: Colors = ()  # the only colors to paint with
    samples: SamplePlaces = ()  # the places of the samples to paint from, which outrank the mood
    with_things: Kinds = ()  # kinds of thing that the scene must show
    without_things: Kinds = ()
    # A kept composition remembers what it was drawn for, once the canvas or the mood has changed.
    composition_aspect: float | None = None
    composition_mood: str | None = None
    composition_samples: SamplePlaces = ()
    edits: Annotated[tuple[Edit, ...], each(instance(Edit), limits.EDITS)] = ()  # made in turn, once it is painted

    def _check(self) -> None:
        for name in ("aspect", "mood"):
            if (drawn_for := getattr(self, kept := f"composition_{name}")) is not None:
                vars(self)[kept] = settings_of(self)[name].check(drawn_for, kept)
        for name in ("samples", "composition_samples"):
            vars(self)[name] = tuple(sorted(set(getattr(self, name))))
        vars(self)["start"] = self.start or None
        for mood in {self.mood, self.composition_mood or AUTO} - {AUTO, ALL}:
            require(re.fullmatch(r"\d{1,10}", mood), f"mood must be a seed or 'all', not {mood!r}")
        for kind in self.with_things:
            require(kind not in self.without_things, f"a painting cannot be both with and without {kind!r}")
        for color in self.more:
            require(color not in self.less, f"a painting cannot have both more and less {color}")
        require(len(self.more + self.less) <= MOST_ASKED, f"ask for more or less of at most {MOST_ASKED} colors")
        crop, sketch = self.photo_crop, self.sketch
        require(not crop or is_box(crop), "a photo's crop is X0,Y0,X1,Y1, with X0 left of X1 and Y0 above Y1")
        require(isinstance(sketch, Sketch | None), "a recipe's sketch is a painter.Sketch; paint() also takes a file")

    @property
    def asks_for_colors(self) -> bool:
        return bool(self.more or self.less or self.palette)

    @property
    def of_matrix(self) -> tuple[float, float, str | None]:
        """The settings that change the mood's matrix."""
        return self.adventure, self.stickiness, self.start

    @property
    def changes_matrix(self) -> bool:
        return any(self.of_matrix)

    def seed_of(self, stage: Stage) -> int:
        kept = getattr(self, f"{stage}_seed")
        return self.seed if kept is None else kept

    def reroll(self, seed: int, keep: tuple[Stage, ...] = ()) -> "Recipe":
        """A new seed for every stage but those kept. Edits go with the composition."""
        held: dict[str, Any] = {f"{stage}_seed": self.seed_of(stage) if stage in keep else None for stage in STAGES}
        if "composition" not in keep:
            recipe = self.recomposed()
        elif self.for_composition().seed_of("color") != self.seed_of("composition"):
            recipe = self._holding_mood()  # it was drawn for kept colors
        else:
            recipe = self
        return replace(recipe, seed=seed, **held)

    def in_batch(self, step: int, keep: tuple[Stage, ...]) -> "Recipe":
        """The painting this many places after this one."""
        return self.reroll(self.seed + step, self.held(keep)) if step else self

    def held(self, keep: tuple[Stage, ...]) -> tuple[Stage, ...]:
        """What all the paintings of a batch share: these stages, those that it holds already, and an edited scene."""
        keep = (*keep, "composition") if self.edits else keep
        return tuple(stage for stage in STAGES if stage in keep or getattr(self, f"{stage}_seed") is not None)

    def without(self, *settings: str) -> "Recipe":
        """With these at their defaults."""
        return replace(self, **{name: getattr(Recipe, name) for name in settings})

    def recomposed(self) -> "Recipe":
        """This recipe without the settings that belong to one composition, such as its edits."""
        return self.without("composition_aspect", "composition_mood", "composition_samples", "edits")

    def holding_composition(self, aspect: float) -> "Recipe":
        """Records the canvas and mood of its composition, so that a change to those leaves the scene as it is."""
        return replace(self._holding_mood(), composition_aspect=self.composition_aspect or aspect)

    def _holding_mood(self) -> "Recipe":
        composed = self.for_composition()
        mood = str(composed.seed_of("color")) if composed.mood == AUTO else composed.mood
        return replace(self, composition_mood=mood, composition_samples=composed.samples)

    def for_composition(self) -> "Recipe":
        """The recipe whose mood decides the composition.

        A locked composition keeps the mood that it was first drawn from. Any other uses the mood of the colors.
        """
        recipe = self
        if self.composition_seed not in (None, self.seed_of("color")):
            recipe = replace(recipe, color_seed=self.composition_seed)
        if self.composition_mood is not None:
            recipe = replace(recipe, mood=self.composition_mood, samples=self.composition_samples)
        return recipe

    def for_scene(self) -> "Recipe":
        """Without the settings that come into play only once the scene is drawn, so that none of them can change it."""
        return self.without(*AFTER_THE_SCENE.split())


def new_seed() -> int:
    """With few enough digits to read out and type."""
    return random.randrange(1_000_000)
