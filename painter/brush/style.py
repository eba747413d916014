"""Turns the measured hand of some samples into the way that a new painting is brushed."""

from dataclasses import dataclass, fields, replace

import numpy as np

from painter.model.artist import Artist
from painter.model.hand import Hand
from painter.model.recipe import Recipe

MOOD_SHARE = 0.4  # the rest of a painting's hand is the artist's usual one
# What a picture shows goes with its colors, while its medium is the artist's.
MOOD_SHARES = {"air": 0.9, "blue": 0.9, "green": 0.9, "layered": 0.8, "light": 0.2}
PALE = 0.715  # pictures lighter than this have the paper showing through
CANVASES = (1 / 2, 2 / 3, 3 / 4, 4 / 5, 1, 5 / 4, 4 / 3, 3 / 2, 16 / 9, 2)
PRINT = 0.5
CUT = 0.7  # a hand this crisp cuts out every shape, however small
FEWEST_STROKES, BRUSHED_STROKES = 4_000, (14_000, 22_000)


def ramp(value: float, low: float, high: float) -> float:
    """From 0 at `low` to 1 at `high`, which may be the smaller."""
    return float(np.clip((value - low) / (high - low), 0, 1))


def ruled(hand: Hand) -> float:
    """How much the samples look like grids."""
    return ramp(hand.ruled, 0.45, 0.65)


def printed(hand: Hand) -> float:
    """How much they are made of flat and graded areas."""
    calm = max(ramp(hand.alternation, 0.80, 0.87), ramp(hand.flat, 0.45, 0.65))
    cut = ramp(hand.hardness, 0.6, 0.68) * ramp(hand.busy, 0.05, 0.12)  # calm with soft edges is mist or shadow
    return ramp(calm * max(cut, ruled(hand)), 0.25, 0.75)


@dataclass(frozen=True)
class BrushStyle:
    hand: Hand
    flat: float  # from brushwork to flat and graded areas
    crisp: float  # the share of the strokes that stop exactly at the edge of their region
    marks: float  # how strongly the marks of the samples show
    daring: float  # how far the brush runs over edges, as a multiple of the usual
    radius: float  # of a finishing stroke, in pixels of the target
    length: float  # in radii
    wobble: float  # radians of stray from the direction of the form
    softness: float
    swirl: float
    planes: float  # how far forms are built of square patches, hatched one way
    outline: float  # from none to a key line around every thing
    strokes: int
    medium: str
    roughness: float

    @property
    def is_print(self) -> bool:
        """Whether things are drawn as a printmaker would: in flat shapes, with no glows or cast shadows."""
        return self.flat > PRINT

    def at_least(self, crisp: float) -> "BrushStyle":
        return replace(self, crisp=max(self.crisp, crisp))


def usual_aspect(artist: Artist) -> float:
    """One common shape for all of an artist's paintings, so that they hang together as a set."""
    aspect = np.median([sample.features.hand.aspect for sample in artist.samples if sample.features] or [Hand().aspect])
    return float(min(CANVASES, key=lambda canvas: abs(np.log(canvas / max(aspect, 1e-6)))))


def hand_of(artist: Artist, weights: np.ndarray) -> Hand:
    """The artist's usual hand, drawn toward that of the samples with these weights."""
    seen = [(sample, weight) for sample, weight in zip(artist.samples, weights, strict=True) if sample.features]
    if not seen:
        return Hand()
    hands = [sample.features.hand for sample, _ in seen if sample.features]
    usual = np.array([sample.weight for sample, _ in seen])
    mood = np.array([weight for _, weight in seen])
    if len({sample.source for sample in artist.samples}) > 1:  # a blend's weights are per stroke
        sizes = np.array([len(sample.states) for sample, _ in seen])
        usual, mood = usual * sizes, mood * sizes
    usual = usual / usual.sum()
    mood = mood / mood.sum() if mood.any() else usual
    values = {}
    for item in fields(Hand):
        share = usual + MOOD_SHARES.get(item.name, MOOD_SHARE) * (mood - usual)
        values[item.name] = min(share @ [getattr(hand, item.name) for hand in hands], 1.0)
    direction = (usual + 2 * mood) / 3 @ [hand.hatching * np.exp(2j * hand.slant) for hand in hands]
    return Hand(**values | {"slant": np.angle(direction) / 2, "hatching": min(abs(direction), 1.0)})


def style_of(hand: Hand, recipe: Recipe) -> BrushStyle:
    loose = recipe.looseness
    flat = printed(hand)
    radius = np.interp(hand.grain, (0.33, 0.42, 0.49), (3.2, 2.3, 1.75)) * (
        1 + 0.35 * ramp(hand.alternation, 0.63, 0.75)
    )
    softness = 0.85 * ramp(hand.hardness, 0.7, 0.52)
    planes = (
        ramp(hand.alternation, 0.65, 0.73)
        * ramp(hand.texture, 0.014, 0.024)
        * ramp(softness, 0.6, 0.3)
        * ramp(hand.coherence, 0.52, 0.45)
        * (1 - flat)
    )
    length = np.interp(hand.coherence, (0.25, 0.37, 0.46, 0.58), (1.2, 3.0, 6.0, 10.0))
    # Every stroke shows: the marks are fine and sharp, or strong and everywhere.
    impasto = max(ramp(hand.grain, 0.43, 0.48), ramp(hand.texture, 0.027, 0.035) * ramp(hand.alternation, 0.72, 0.65))
    radius = np.minimum(radius, 4.6 - 2.5 * impasto)
    length *= 1 + 0.5 * impasto * ramp(hand.coherence, 0.38, 0.44)
    strokes = np.clip(1.0e6 / (radius**2 * (length + 3)), *BRUSHED_STROKES) * (1 - 0.4 * flat) * (1 - 0.6 * ruled(hand))
    rough = (
        (0.25 + 0.45 * max(ramp(hand.grain, 0.36, 0.49), impasto) + 0.3 * ramp(hand.texture, 0.02, 0.045))
        * (1 - 0.7 * flat)
        * (1 - 0.5 * planes)
    )
    return BrushStyle(
        hand=hand,
        flat=flat,
        crisp=float(np.clip(max(0.6 * ramp(hand.alternation, 0.66, 0.82) * (1 - softness), flat) - 0.8 * loose, 0, 1)),
        marks=(1 - 0.9 * flat * (1 - max(loose, 0))) * (1 + 0.4 * loose) * (1 + 0.2 * impasto * (1 - flat)),
        daring=2 ** (1.6 * loose),
        radius=float(radius * recipe.brush * (1 + 0.35 * loose)),
        length=float(length * (1 - 0.35 * planes) * (1 + 0.3 * loose)),
        wobble=float(
            np.interp(hand.coherence, (0.3, 0.5), (0.5, 0.16)) * (1 - flat) * (1 - 0.6 * planes) * (1 + 0.6 * loose)
            + 0.08 * max(loose, 0)
        ),
        softness=softness * (1 - planes),
        swirl=ramp(hand.coherence, 0.4, 0.5) * impasto * (1 - flat),
        planes=planes,
        outline=max(flat, 0.5 * ramp(hand.outline, 0.03, 0.12) * (1 - softness)),
        strokes=max(round(max(strokes, FEWEST_STROKES) * recipe.detail), 1),
        medium=_medium(hand, flat),
        roughness=float(np.clip(rough, 0, 1)),
    )


def _medium(hand: Hand, flat: float) -> str:
    if flat > PRINT:
        return "oil" if hand.ruled > 0.55 else "ink"
    if hand.light < PALE or hand.texture > 0.033 or hand.hardness > 0.74:
        return "oil"
    return "watercolor" if hand.texture < 0.015 else "pastel"
