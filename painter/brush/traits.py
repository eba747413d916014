"""Reads the traits of a way of painting from a measured hand. Most run from 0 to 1.

Each pair of numbers below is the range of a measure over which a trait sets in. They were set on fifteen painters.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from painter.model.hand import Hand

PRINT = 0.5  # a hand flatter than this is a printmaker's
WIDEST_MARK, MOST_SLENDER = 3.4, 5.5  # past these, the measures are of the forms and not of the marks

GRID = (0.45, 0.65)  # ruled
MOSTLY_CALM, MOSTLY_FLAT = (0.80, 0.87), (0.45, 0.65)  # alternation; flat
CUT_EDGES, SOME_EDGES = (0.6, 0.68), (0.05, 0.12)  # hardness; busy
FINE_PATTERN, PATTERN_EDGES = (0.42, 0.52), (0.8, 0.86)  # linework; hardness
SOFT_EDGES = (0.72, 0.54)  # hardness
OFTEN_UNMARKED, FAINT_MARKS = (0.09, 0.18), (0.028, 0.021)  # flat; texture
PATCHY, SEEN_MARKS, STUBBY = (0.65, 0.73), (0.014, 0.024), (4.4, 3.6)  # alternation; texture; slenderness
FINE_AND_STRONG, EVEN = (0.011, 0.019), (0.72, 0.64)  # texture times grain; alternation
LONG_MARKS, SELDOM_UNMARKED = (4.3, 5.4), (0.15, 0.06)  # slenderness; flat
SMALL_MARKS, PURE_MARKS, ROUND_MARKS = (2.35, 2.1), (0.003, 0.004), (0.42, 0.36)  # mark width; purity; coherence

LINEWORK, ONE_HUE, LIGHT_GROUND = 0.42, 0.006, 0.65  # what hatching needs of linework, motley and light
PALE, STRONG, FAINT, HARD = 0.715, 0.033, 0.015, 0.78  # light; texture; texture; hardness
WHITE_PAPER, BRISTLED = 0.09, 0.43  # paper; grain


class Technique(Enum):
    BRUSHED = auto()
    DOTTED = auto()  # separate dots of pure color
    HATCHED = auto()  # lines on bare paper


class Traits(NamedTuple):
    technique: Technique
    medium: str
    width: float  # of a mark, in pixels
    slenderness: float  # its length over its width
    flat: float  # flat and graded areas with cut edges
    soft: float  # edges that melt
    blended: float  # much of the picture shows no marks
    planes: float  # short marks in patches, with calm between them
    impasto: float  # strong, fine marks everywhere
    flowing: float  # long marks everywhere; in a calm picture they would be only the edges of its forms


def ramp(value: float, low: float, high: float) -> float:
    """From 0 at `low` to 1 at `high`, which may be the smaller."""
    return float(min(max((value - low) / (high - low), 0), 1))


def ruled(hand: Hand) -> float:
    """How much the samples look like grids."""
    return ramp(hand.ruled, *GRID)


def printed(hand: Hand) -> float:
    """How much they are made of large flat and graded areas."""
    calm = max(ramp(hand.alternation, *MOSTLY_CALM), ramp(hand.flat, *MOSTLY_FLAT))
    cut = ramp(hand.hardness, *CUT_EDGES) * ramp(hand.busy, *SOME_EDGES)  # calm with soft edges is mist or shadow
    return ramp(calm * max(cut, ruled(hand)), 0.25, 0.75)


def completed(hand: Hand) -> Hand:
    """A hand whose marks were never measured gets the values that usually go with the rest of it."""
    if hand.mark_width and hand.mark_length:
        return hand
    width = float(np.interp(hand.grain, (0.33, 0.5), (2.85, 1.9)))
    return replace(
        hand,
        mark_width=width,
        mark_length=width * float(np.interp(hand.coherence, (0.25, 0.38, 0.48, 0.6), (1.8, 2.6, 3.8, 5))),
        purity=0.11 * hand.texture,
        linework=0.6 * ramp(hand.texture * hand.grain, 0, 0.02),
        paper=0.2 * ramp(hand.light, 0.68, 0.76),
    )


def traits_of(hand: Hand) -> Traits:
    technique, slenderness = _technique(hand), min(hand.mark_length / hand.mark_width, MOST_SLENDER)
    patterned = ramp(hand.linework, *FINE_PATTERN) * ramp(hand.hardness, *PATTERN_EDGES)
    flat = max(printed(hand), patterned) * (technique is Technique.BRUSHED)
    medium, brushed, soft = _medium(hand, flat, technique), 1 - flat, ramp(hand.hardness, *SOFT_EDGES)
    patches = ramp(hand.alternation, *PATCHY) * ramp(hand.texture, *SEEN_MARKS) * ramp(slenderness, *STUBBY)
    unmarked = ramp(hand.flat, *OFTEN_UNMARKED) * ramp(hand.texture, *FAINT_MARKS)
    return Traits(
        technique=technique,
        medium=medium,
        width=min(hand.mark_width, WIDEST_MARK),
        slenderness=slenderness,
        flat=flat,
        soft=soft,
        blended=brushed * unmarked * (medium == "oil"),
        planes=brushed * patches * ramp(soft, 0.7, 0.35),
        impasto=brushed * ramp(hand.texture * hand.grain, *FINE_AND_STRONG) * ramp(hand.alternation, *EVEN),
        flowing=brushed * ramp(slenderness, *LONG_MARKS) * ramp(hand.flat, *SELDOM_UNMARKED),
    )


def _technique(hand: Hand) -> Technique:
    if hand.linework > LINEWORK and hand.motley < ONE_HUE and hand.light > LIGHT_GROUND and hand.flat < MOSTLY_FLAT[0]:
        return Technique.HATCHED
    dots = ramp(hand.mark_width, *SMALL_MARKS) * ramp(hand.purity, *PURE_MARKS) * ramp(hand.coherence, *ROUND_MARKS)
    return Technique.DOTTED if dots > 0.5 else Technique.BRUSHED


def _medium(hand: Hand, flat: float, technique: Technique) -> str:
    if technique is not Technique.BRUSHED:
        return "ink" if technique is Technique.HATCHED else "oil"
    if flat > PRINT:
        return "oil" if ruled(hand) > 0.5 else "ink"
    if hand.light < PALE or hand.texture > STRONG or hand.hardness > HARD:
        # Washes leave white paper, and no tracks of the bristles.
        return "watercolor" if hand.paper > WHITE_PAPER and hand.grain < BRISTLED else "oil"
    return "watercolor" if hand.texture < FAINT else "pastel"
