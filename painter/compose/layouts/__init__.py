"""The registry of layouts. Importing it loads none of them, so that listing them is instant."""

from importlib import import_module
from typing import TYPE_CHECKING

from painter.base.errors import PainterError
from painter.model.recipe import AUTO, Recipe

if TYPE_CHECKING:
    from painter.compose.layout import Layout
    from painter.model.hand import Hand

LAYOUTS = {
    "strip": "One walk from START to END, as a row of squares.",
    "weave": "The walks as threads, laid side by side in a basket weave.",
    "ribbons": "The walks as flowing bands, stroke beside stroke.",
    "hills": "Fields, roads, farms and trees under a wide sky.",
    "water": "A river, a bay or a cliff, with boats and reflections.",
    "peaks": "Layered mountains above mist and sea.",
    "garden": "Masses of foliage and flowers, or lilies on water.",
    "bouquet": "A still life of flowers or fruit.",
    "currents": "Streams of color that wind around eddies.",
    "blocks": "Ruled rectangles and bars.",
    "shapes": "Floating discs, arcs, wedges and lines.",
}
GOLDEN = 0.6180339887498949


def load(name: str) -> "Layout":
    if name not in LAYOUTS:
        raise PainterError(f"there is no layout {name!r}; choose from {AUTO}, {', '.join(LAYOUTS)}")
    return import_module(f"{__name__}.{name}").LAYOUT


def chosen(recipe: Recipe, offset: int, hand: "Hand | None") -> str:
    """The recipe's layout, or one drawn by how well each suits the hand. None is an artist without pictures."""
    if recipe.layout != AUTO:
        return recipe.layout
    odds = {name: load(name).sequences if hand is None else load(name).suits(hand) for name in LAYOUTS}
    best = max(odds.values())
    odds = {name: value for name, value in odds.items() if value >= 0.2 * best}
    # Steps of the golden ratio, so that consecutive seeds spread evenly over the layouts.
    draw = (recipe.seed_of("composition") + offset) * GOLDEN % 1 * sum(odds.values())
    for name, value in odds.items():
        if (draw := draw - value) < 0:
            return name
    return max(odds, key=odds.__getitem__)
