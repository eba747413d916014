"""Chooses the layout that suits a mood's samples."""

from bisect import bisect
from itertools import accumulate

from painter.base.errors import PainterError
from painter.brush.style import hand_of
from painter.compose.mood import Mood
from painter.model.recipe import AUTO, Recipe
from painter.scenes.asking import able_layouts
from painter.scenes.registry import LAYOUTS, OWN, PATHS, load

LEAST_ODDS = 0.2  # of the best layout's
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
        odds = {name: load(name).suits(hand_of(artist, mood.weights)) for name in names if name not in PATHS}
    else:
        odds = {name: load(name).sequences + 1e-9 for name in names}
    odds = {name: value for name, value in odds.items() if value >= LEAST_ODDS * max(odds.values())}
    if recipe.seed_of("color") != recipe.seed and recipe.composition_seed is None:
        # Kept colors are kept walks, so only a layout that takes as many strokes will do.
        strokes = load(_drawn(odds, recipe.seed_of("color") + mood.signature)).strokes
        odds = {name: value for name, value in odds.items() if load(name).strokes == strokes}
    return _drawn(odds, recipe.seed_of("composition") + mood.signature)


def _drawn(odds: dict[str, float], seed: int) -> str:
    """Draws a layout by its odds. Consecutive seeds step by the golden ratio, and so spread evenly over the layouts."""
    return list(odds)[bisect(list(accumulate(odds.values()))[:-1], seed * GOLDEN % 1 * sum(odds.values()))]
