"""Everything that, with an artist, decides a painting. Imports no NumPy."""

from dataclasses import dataclass, replace
from typing import Literal

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.setting import check_settings, setting

AUTO = "auto"
ALL = "all"
Stage = Literal["composition", "color", "brush"]


@dataclass(frozen=True)
class Recipe:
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
    brush: float = setting(1.0, "Brush size", "Finer or broader than the artist's own.", float, 0.5, 2.5)
    detail: float = setting(1.0, "Detail", "Fewer or more strokes than the artist's own.", float, 0.25, 3.0)
    looseness: float = setting(0.0, "Looseness", "Tidier or freer than the artist's own.", float, -1.0, 1.0)
    adventure: float = setting(
        0.0, "Adventure", "Favor the artist's habitual color changes, or the rare ones.", float, -1.0, 1.0
    )
    composition_seed: int | None = setting(
        None, "Composition", "Keep the composition of this seed.", int, 0, limits.SEED
    )
    color_seed: int | None = setting(None, "Colors", "Keep the mood and walks of this seed.", int, 0, limits.SEED)
    brush_seed: int | None = setting(None, "Brushwork", "Keep the brushwork of this seed.", int, 0, limits.SEED)
    samples: tuple[int, ...] = ()  # the places of the samples to paint from, which outrank the mood

    def __post_init__(self) -> None:
        check_settings(self)
        if self.mood not in (AUTO, ALL) and not (self.mood.isdecimal() and len(self.mood) <= len(str(limits.SEED))):
            raise PainterError(f"mood must be a seed or 'all', not {self.mood!r}")
        if not isinstance(self.samples, tuple | list) or not all(type(s) is int and s >= 0 for s in self.samples):
            raise PainterError("samples must list the places of samples, counted from 0")
        object.__setattr__(self, "samples", tuple(sorted(set(self.samples))))

    def seed_of(self, stage: Stage) -> int:
        kept = getattr(self, f"{stage}_seed")
        return self.seed if kept is None else kept

    def reroll(self, seed: int, keep: tuple[Stage, ...] = ()) -> "Recipe":
        """A new seed for every stage but those kept."""
        composition, color, brush = (
            self.seed_of(stage) if stage in keep else None for stage in ("composition", "color", "brush")
        )
        return replace(self, seed=seed, composition_seed=composition, color_seed=color, brush_seed=brush)
