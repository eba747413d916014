"""Chooses the layout that suits a mood's samples, by how well they could redraw some examples of each."""

from bisect import bisect
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from PIL import Image

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.brush.style import BrushStyle, hand_of, style_of
from painter.compose.mood import Mood
from painter.model.recipe import AUTO, Recipe
from painter.model.sample import PEOPLE, PictureFeatures
from painter.restyle.matching import Sample
from painter.restyle.restyling import misfit
from painter.scenes.asking import able_layouts
from painter.scenes.registry import LAYOUTS, OWN, PATHS, load

EXAMPLES, EXAMPLE_ASPECT = Path(__file__).with_suffix(".png"), 1.25  # a row of thumbnails for each of the subjects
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
