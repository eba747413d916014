"""All that decides one painting (an artist, a recipe and perhaps a photo), and the ways to change it."""

import random
from dataclasses import dataclass, replace
from typing import Any, get_args

from painter.base.progress import Progress
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.recipe import AUTO, Recipe, Stage
from painter.readers.source import Picture
from painter.scenes.registry import LAYOUTS

SEEDS = 1_000_000  # few enough digits to read out and type
STAGES: tuple[Stage, ...] = get_args(Stage)
ROLLS = ("seed", *(f"{stage}_seed" for stage in STAGES))  # the recipe's fields that hold a seed


def new_seed() -> int:
    return random.randrange(SEEDS)


@dataclass(frozen=True)
class Setup:
    """All that decides a painting. The history keeps these, which are small, and paints them again."""

    artist: Artist
    recipe: Recipe
    photo: Picture | None = None
    opened: Painting | None = None  # a painting from a file, which is shown as it is

    @property
    def foreign(self) -> bool:
        """Whether the painting's artist or photo is not at hand, so that only its medium can change."""
        if self.opened is None:
            return False
        return self.opened.artist != self.artist.name or (self.opened.layout not in LAYOUTS and self.photo is None)

    def painting(self, progress: Progress) -> Painting:
        if self.opened is not None:
            return self.opened
        from painter.api.painting import paint

        return paint(self.artist, self.recipe, photo=self.photo, progress=progress)

    def adjusted(self, **settings: Any) -> "Setup":
        recipe = replace(self.recipe, **settings)
        if self.opened is not None and list(settings) == ["medium"] and (self.foreign or recipe.medium != AUTO):
            medium = self.opened.medium if recipe.medium == AUTO else recipe.medium
            return replace(self, recipe=recipe, opened=replace(self.opened, recipe=recipe, medium=medium))
        return Setup(self.artist, recipe, None if "layout" in settings else self.photo)

    def rerolled(self, seed: int, keep: tuple[Stage, ...] = ()) -> "Setup":
        recipe = replace(self.recipe, samples=()) if self.foreign else self.recipe
        return Setup(self.artist, recipe.reroll(seed, keep), self.photo)

    def with_seeds_of(self, other: "Setup") -> "Setup":
        seeds = {name: getattr(other.recipe, name) for name in ROLLS}
        return Setup(self.artist, replace(self.rerolled(0).recipe, **seeds), self.photo)

    def with_revised_artist(self, artist: Artist) -> "Setup":
        """The same recipe for a changed artist. Samples are chosen by place, so a new list of them ends the choice."""
        same_samples = len(artist.samples) == len(self.artist.samples) and not self.foreign
        return Setup(artist, self.recipe if same_samples else replace(self.recipe, samples=()), self.photo)


@dataclass(frozen=True)
class Work:
    """A finished painting, with the setup that gave it."""

    setup: Setup
    painting: Painting
