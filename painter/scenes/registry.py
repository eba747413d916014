"""The registry of layouts. Importing it loads none of them, so that listing them is instant."""

from bisect import bisect
from importlib import import_module
from itertools import accumulate
from typing import TYPE_CHECKING

from painter.base.errors import PainterError
from painter.model.recipe import AUTO, Recipe

if TYPE_CHECKING:
    from painter.model.hand import Hand
    from painter.scenes.layout import Layout

OWN, SKETCH = "own", "sketch"
LAYOUTS = {
    OWN: "A new composition from the forms in the artist's samples.",
    "hills": "Fields, roads, farms and trees under a wide sky.",
    "water": "A river, a bay or a cliff, with boats and reflections.",
    "peaks": "Layered mountains above mist and sea.",
    "woods": "A path among trunks, toward a clearing.",
    "garden": "Masses of foliage and flowers, or lilies on water.",
    "bouquet": "A still life of flowers or fruit.",
    "currents": "Streams of color that wind around eddies.",
    "blocks": "Ruled rectangles and bars.",
    "shapes": "Floating discs, arcs, wedges and lines.",
    "ribbons": "The walks as flowing bands, stroke beside stroke.",
    "weave": "The walks as threads, laid side by side in a basket weave.",
    "strip": "One walk from START to END, as a row of squares.",
}
PATHS = ("strip", "weave", "ribbons")
LEAST_ODDS = 0.2  # of the best layout's
GOLDEN = 0.6180339887498949


def load(name: str) -> "Layout":
    if name not in LAYOUTS:
        raise PainterError(f"there is no layout {name!r}; choose from {AUTO}, {', '.join(LAYOUTS)}")
    module = "own.layout" if name == OWN else f"paths.{name}" if name in PATHS else f"built_in.layouts.{name}"
    return import_module(f"painter.scenes.{module}").LAYOUT


def chosen(recipe: Recipe, offset: int, hand: "Hand | None", own: bool) -> str:
    """The recipe's layout; or `own`, if the samples allow it; or one drawn by how well each suits the hand.

    A hand of None is an artist without pictures.
    """
    if recipe.layout not in (AUTO, OWN):
        return recipe.layout
    if own:
        return OWN
    odds = {name: load(name).sequences if hand is None else load(name).suits(hand) for name in LAYOUTS}
    odds = {name: value for name, value in odds.items() if value >= LEAST_ODDS * max(odds.values())}
    if recipe.seed_of("color") != recipe.seed and recipe.composition_seed is None:
        # Kept colors are kept walks, so only a layout that takes as many strokes will do.
        strokes = load(_drawn(odds, recipe.seed_of("color") + offset)).strokes
        odds = {name: value for name, value in odds.items() if load(name).strokes == strokes}
    return _drawn(odds, recipe.seed_of("composition") + offset)


def _drawn(odds: dict[str, float], seed: int) -> str:
    """Draws a layout by its odds. Consecutive seeds step by the golden ratio, and so spread evenly over the layouts."""
    return list(odds)[bisect(list(accumulate(odds.values()))[:-1], seed * GOLDEN % 1 * sum(odds.values()))]
