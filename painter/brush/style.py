"""Turns the measured hand of some samples into the way that a new painting is brushed.

The marks themselves come from restyling. What is decided here is the medium, the size and shape of a stroke, and
whether the samples are prints, engravings or flat art, whose exact line restyling would lose.
"""

from dataclasses import dataclass, fields, replace

import numpy as np

from painter.model.artist import Artist
from painter.model.hand import Hand
from painter.model.recipe import AUTO, Recipe
from painter.model.scene import Scene

MOOD_SHARE = 0.4  # the rest of a painting's hand is the artist's usual one
# What a picture shows goes with its colors, while its medium is the artist's.
MOOD_SHARES = dict.fromkeys(("air", "blue", "water", "green"), 0.9) | {"layered": 0.8, "linework": 0.0, "paper": 0.1}
MOOD_SHARES |= {"light": 0.2, "hardness": 0.2, "coherence": 0.2, "grain": 0.15, "purity": 0.15}
CANVASES = (1 / 2, 2 / 3, 3 / 4, 4 / 5, 1, 5 / 4, 4 / 3, 3 / 2, 16 / 9, 2)
PAPER = np.array([0.965, 0.001, 0.008], np.float32)  # under watercolor, in OKLab
PRINT = 0.5  # a hand flatter than this is a printmaker's
DOTTED = 0.4  # a hand less dotted than this is brushed
FEWER_DOTS = 0.3  # than strokes, so that each is large enough to see
CUT = 0.7  # a hand this crisp cuts out every shape, however small
EXACT = 0.9  # and one this crisp washes each in exactly its own color
WIDEST_MARK, MOST_SLENDER = 3.4, 5.5  # past these, the measures are of the forms and not of the marks
LENGTH_SCALE = 0.48  # a stroke's length in radii, over the square of the marks' slenderness
PAINTED_STROKES, PRINTED_STROKES, HATCHED_STROKES, RULED_STROKES = 27_000, 12_000, 11_000, 1_200

# Each pair is the range of a measure of the hand, named beside it, over which a trait sets in.
GRID = (0.45, 0.65)  # ruled
MOSTLY_CALM, MOSTLY_FLAT = (0.80, 0.87), (0.45, 0.65)  # alternation; flat
CUT_EDGES, SOME_EDGES, SOFT_EDGES = (0.6, 0.68), (0.05, 0.12), (0.72, 0.54)  # hardness; busy; hardness
FINE_PATTERN, PATTERN_EDGES = (0.42, 0.52), (0.8, 0.86)  # linework; hardness
FINE_MARKS, STRONG_MARKS, UNMARKED = (0.38, 0.5), (0.02, 0.045), (0.05, 0.3)  # grain; texture; flat
KEY_LINES, OFTEN_UNMARKED = (0.14, 0.22), (0.22, 0.4)  # linework; flat
PURE_MARKS, ROUND_MARKS = (0.075, 0.11), (0.42, 0.35)  # purity over texture; coherence
NO_DIRECTION = (0.34, 0.29)  # coherence
VISIBLE_MARKS, LINES = (0.012, 0.045), (0.06, 0.08)  # texture
CURVING = (0.44, 0.52)  # coherence, where marks show

LINEWORK, ONE_HUE, LIGHT_GROUND = 0.42, 0.006, 0.65  # what hatching needs of linework, motley and light
PALE, STRONG, FAINT, HARD = 0.715, 0.033, 0.015, 0.78  # light; texture; texture; hardness
WHITE_PAPER, BRISTLED = 0.09, 0.43  # paper; grain


@dataclass(frozen=True)
class BrushStyle:
    hand: Hand
    hatched: bool  # it draws in lines on bare paper, and not with a brush
    flat: float  # from brushwork to flat and graded areas
    crisp: float  # the share of the strokes that stop exactly at the edge of their region
    daring: float  # how far the brush runs over edges, as a multiple of the usual
    radius: float  # of a finishing stroke, in pixels of the target
    length: float  # in radii
    wobble: float  # radians of stray from the direction of the form
    softness: float
    pointed: float  # the share of the strokes that taper
    dotted: float  # how far its marks are separate dots of pure color
    unevenness: float  # how far one mark shows against the next, from 0 for a smooth finish to 1
    bare: bool  # white paper shows between the washes
    swirl: float  # how much skies and trees curl
    strokes: int
    medium: str
    roughness: float
    squared: float = 0.0  # the share of the strokes that end square, however short
    feathering: float = 1.0  # how much of their usual softness the strokes keep

    @property
    def is_print(self) -> bool:
        """Whether things are drawn as a printmaker would: in flat shapes, with no glows or cast shadows."""
        return self.flat > PRINT

    @property
    def keeps_line(self) -> bool:
        return self.is_print or self.hatched

    @property
    def cuts_out(self) -> bool:
        return self.crisp >= CUT

    @property
    def ruled(self) -> float:
        return ruled(self.hand) * self.flat

    @property
    def lined(self) -> float:
        """How far a print has key lines."""
        return max(ramp(self.hand.linework, *KEY_LINES), self.ruled)

    def for_scene(self, scene: Scene) -> "BrushStyle":
        """Flat art outranks the hand, since many small shapes can measure as dots or hatching."""
        inked = replace(self, flat=1.0, wobble=0.0, pointed=0.0, dotted=0.0, medium="ink", roughness=0.05)
        style = replace(inked if scene.flat else self, crisp=max(self.crisp, scene.crisp))
        return replace(style, hatched=False, bare=False) if scene.crisp >= EXACT else style

    def medium_for(self, recipe: Recipe) -> str:
        return self.medium if recipe.medium == AUTO else recipe.medium


def ramp(value: float, low: float, high: float) -> float:
    """From 0 at `low` to 1 at `high`, which may be the smaller."""
    return float(min(max((value - low) / (high - low), 0), 1))


def ruled(hand: Hand) -> float:
    """How much the samples look like grids."""
    return ramp(hand.ruled, *GRID)


def stippled(hand: Hand) -> float:
    """How much their marks are fine and have no direction at all. A fine pattern has stems and outlines."""
    return ramp(hand.coherence, *NO_DIRECTION) * ramp(hand.grain, *FINE_MARKS)


def printed(hand: Hand) -> float:
    """How much they are made of large flat and graded areas, or of a fine pattern or drawing with cut edges."""
    calm = max(ramp(hand.alternation, *MOSTLY_CALM), ramp(hand.flat, *MOSTLY_FLAT))
    cut = ramp(hand.hardness, *CUT_EDGES) * ramp(hand.busy, *SOME_EDGES)  # calm with soft edges is mist or shadow
    hard = ramp(hand.hardness, *PATTERN_EDGES)
    patterned = ramp(hand.linework, *FINE_PATTERN) * hard * (1 - stippled(hand))
    # Long, hard lines that are stronger than any brush mark are a drawing's.
    drawn = ramp(hand.texture, *LINES) * hard * ramp(hand.coherence, *CURVING)
    # A painter of flat shapes leaves marks in them, and cuts no key lines.
    inked = max(ramp(hand.flat, *OFTEN_UNMARKED), ramp(hand.linework, *KEY_LINES), ruled(hand))
    return max(ramp(calm * max(cut, ruled(hand)), 0.25, 0.75) * min(2 * inked, 1), patterned, drawn)


def usual_aspect(artist: Artist) -> float:
    """One common shape for all of an artist's paintings, so that they hang together as a set."""
    aspect = np.median([sample.features.hand.aspect for sample in artist.samples if sample.features] or [Hand().aspect])
    return float(min(CANVASES, key=lambda canvas: abs(np.log(canvas / max(aspect, 1e-6)))))


def hand_of(artist: Artist, weights: np.ndarray) -> Hand:
    """The artist's usual hand, drawn toward that of the samples with these weights."""
    blended = len({sample.source for sample in artist.samples}) > 1  # a blend's weights are per stroke
    seen = [
        (_completed(sample.features.hand), np.array([sample.weight, weight]) * (len(sample.states) if blended else 1))
        for sample, weight in zip(artist.samples, weights, strict=True)
        if sample.features
    ]
    if not seen:
        return Hand()
    hands, shares = zip(*seen, strict=True)
    usual, mood = np.transpose(shares)
    usual = usual / usual.sum()
    mood = mood / mood.sum() if mood.any() else usual
    values = {}
    for item in fields(Hand):
        share = usual + MOOD_SHARES.get(item.name, MOOD_SHARE) * (mood - usual)
        measured = [getattr(hand, item.name) for hand in hands]
        values[item.name] = min(share @ measured, max(measured))
    direction = (usual + 2 * mood) / 3 @ [hand.hatching * np.exp(2j * hand.slant) for hand in hands]
    return Hand(**values | {"slant": np.angle(direction) / 2, "hatching": min(abs(direction), 1.0)})


def style_of(hand: Hand, recipe: Recipe) -> BrushStyle:
    """The recipe's brush, detail and looseness scale what the hand gives."""
    loose, hand = recipe.looseness, _completed(hand)
    hatched = (
        hand.linework > LINEWORK and hand.motley < ONE_HUE and hand.light > LIGHT_GROUND and hand.flat < MOSTLY_FLAT[0]
    )
    flat = printed(hand) * (not hatched)
    flat *= flat > PRINT
    medium = "ink" if hatched else _medium(hand, flat)
    slenderness = min(hand.mark_length / hand.mark_width, MOST_SLENDER)
    breadth = recipe.brush * (1 + 0.35 * loose + 0.5 * max(loose, 0))
    printing = np.interp(ruled(hand) * flat, (0, 1), (PRINTED_STROKES, RULED_STROKES))
    strokes = HATCHED_STROKES if hatched else printing if flat else PAINTED_STROKES / max(breadth, 1) ** 1.5
    thick = 0.25 + 0.45 * ramp(hand.grain, *FINE_MARKS) + 0.3 * ramp(hand.texture, *STRONG_MARKS)
    dotted = ramp(hand.purity / (hand.texture + 1e-6), *PURE_MARKS) * ramp(hand.coherence, *ROUND_MARKS)
    dotted = max(dotted, stippled(hand)) * (1 - flat)
    dotted *= dotted > DOTTED
    return BrushStyle(
        hand=hand,
        hatched=hatched,
        flat=flat,
        crisp=float(np.clip(max(flat, CUT * bool(flat)) - 0.8 * loose, 0, 1)),
        daring=2 ** (1.6 * loose),
        radius=min(hand.mark_width, WIDEST_MARK) * breadth,
        length=LENGTH_SCALE * slenderness**2 * (1 + 0.3 * loose),
        wobble=0.1 * (1 - flat) * (1 + loose) + 0.08 * max(loose, 0),
        softness=0.85 * ramp(hand.hardness, *SOFT_EDGES),
        pointed=0.6 * ramp(slenderness, 2.6, 3.6) * (1 - flat),
        dotted=dotted,
        unevenness=ramp(hand.texture, *VISIBLE_MARKS) * (1 - ramp(hand.flat, *UNMARKED)),
        bare=medium == "watercolor",
        swirl=ramp(hand.coherence * (1 - hand.flat), *CURVING) * (1 - flat),
        strokes=max(round(strokes * recipe.detail * (1 - FEWER_DOTS * dotted)), 1),
        medium=medium,
        roughness=thick * (1 - 0.7 * max(flat, dotted, ramp(hand.flat, *UNMARKED))),
    )


def _completed(hand: Hand) -> Hand:
    """A hand whose marks were never measured, as a sequence's, gets the values that usually go with the rest of it."""
    if hand.mark_width and hand.mark_length:
        return hand
    width = float(np.interp(hand.grain, (0.33, 0.5), (2.85, 1.9)))
    return replace(
        hand,
        mark_width=width,
        mark_length=width * float(np.interp(hand.coherence, (0.25, 0.38, 0.48, 0.6), (1.8, 2.6, 3.8, 5))),
        linework=0.6 * ramp(hand.texture * hand.grain, 0, 0.02),
        paper=0.2 * ramp(hand.light, 0.68, 0.76),
    )


def _medium(hand: Hand, flat: float) -> str:
    if flat:
        return "oil" if ruled(hand) > 0.5 else "ink"
    if hand.light < PALE or hand.texture > STRONG or hand.hardness > HARD:
        # Washes leave white paper, and no tracks of the bristles.
        return "watercolor" if hand.paper > WHITE_PAPER and hand.grain < BRISTLED else "oil"
    return "watercolor" if hand.texture < FAINT else "pastel"
