"""Turns the measured hand of some samples into the way that a new painting is brushed."""

from dataclasses import dataclass, fields, replace
from enum import Enum, auto

import numpy as np

from painter.model.artist import Artist
from painter.model.hand import Hand
from painter.model.recipe import Recipe

MOOD_SHARE = 0.4  # the rest of a painting's hand is the artist's usual one
# What a picture shows goes with its colors, while its medium is the artist's.
MOOD_SHARES = {"air": 0.9, "blue": 0.9, "green": 0.9, "layered": 0.8, "light": 0.2, "paper": 0.1, "grain": 0.15}
PALE = 0.715  # pictures lighter than this have the paper showing through
CANVASES = (1 / 2, 2 / 3, 3 / 4, 4 / 5, 1, 5 / 4, 4 / 3, 3 / 2, 16 / 9, 2)
PAPER = np.array([0.965, 0.001, 0.008], np.float32)  # under watercolor, in OKLab
PRINT = 0.5
CUT = 0.7  # a hand this crisp cuts out every shape, however small
RADIUS_PER_WIDTH, LENGTH_SCALE, MOST_SLENDER = 1.0, 0.48, 5.5  # from measured marks to the strokes that give them
PURITY_GAIN = 10.0  # a scan blurs most of the difference between neighboring dots
BRUSHED_AREA, DOTS_AREA = 1.0e6, 7.5e4  # the strokes of a painting, times the area of each
BRUSHED_STROKES, HATCHED_STROKES = (13_000, 20_000), 11_000


class Technique(Enum):
    BRUSHED = auto()
    DOTTED = auto()  # separate dots of pure color
    HATCHED = auto()  # lines on bare paper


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
    technique: Technique
    flat: float  # from brushwork to flat and graded areas
    crisp: float  # the share of the strokes that stop exactly at the edge of their region
    marks: float  # how strongly the marks of the samples show
    daring: float  # how far the brush runs over edges, as a multiple of the usual
    radius: float  # of a finishing stroke, in pixels of the target
    length: float  # in radii
    wobble: float  # radians of stray from the direction of the form
    softness: float
    pointed: float  # the share of the strokes that taper
    purity: float  # how far a dot's hue strays from its neighbors', in OKLab
    bare: float  # how much white paper shows between washes
    swirl: float  # how much the brush curls in open spaces
    flowing: float  # how far forms are drawn out into long bands
    planes: float  # how far forms are built of square patches, hatched one way
    outline: float  # from none to a key line around every thing
    strokes: int
    medium: str
    roughness: float

    @property
    def is_print(self) -> bool:
        """Whether things are drawn as a printmaker would: in flat shapes, with no glows or cast shadows."""
        return self.flat > PRINT

    def in_pictures(self) -> "BrushStyle":
        """A print is cut into regions, which some strokes cross to blend its gradients. Other pictures have none."""
        return replace(self, flat=min(self.flat, PRINT), crisp=min(self.crisp, CUT) * self.is_print)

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
    hands = [_completed(sample.features.hand) for sample, _ in seen if sample.features]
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
        measured = [getattr(hand, item.name) for hand in hands]
        values[item.name] = min(share @ measured, max(measured))
    direction = (usual + 2 * mood) / 3 @ [hand.hatching * np.exp(2j * hand.slant) for hand in hands]
    return Hand(**values | {"slant": np.angle(direction) / 2, "hatching": min(abs(direction), 1.0)})


def style_of(hand: Hand, recipe: Recipe) -> BrushStyle:
    """The recipe's brush, detail and looseness scale what the hand gives."""
    loose, hand = recipe.looseness, _completed(hand)
    technique = _technique(hand)
    patterned = ramp(hand.linework, 0.42, 0.52) * ramp(hand.hardness, 0.8, 0.86)  # hard shapes, too small to be calm
    flat = max(printed(hand), patterned) if technique is Technique.BRUSHED else 0.0
    slenderness = min(hand.mark_length / hand.mark_width, MOST_SLENDER)
    softness = 0.85 * ramp(hand.hardness, 0.72, 0.54)
    planes = _planes(hand, slenderness) * ramp(softness, 0.6, 0.3) * (1 - flat)
    # Every stroke shows where the marks are both strong and fine.
    impasto = ramp(hand.texture * hand.grain, 0.011, 0.019) * ramp(hand.alternation, 0.72, 0.64)
    medium = _medium(hand, flat, technique)
    wet, dotted = medium == "watercolor", technique is Technique.DOTTED
    # Long marks in a calm picture are the edges of its forms, and not the tracks of a brush.
    flowing = ramp(slenderness, 4.3, 5.4) * ramp(hand.flat, 0.15, 0.06)
    radius = RADIUS_PER_WIDTH * hand.mark_width * (1 + 0.2 * planes + 0.55 * wet + 0.15 * flowing)
    length = LENGTH_SCALE * slenderness**2 * (1 + 0.4 * impasto) * (1 - 0.3 * planes)
    rough = 0.25 + 0.45 * max(ramp(hand.grain, 0.38, 0.5), impasto) + 0.3 * ramp(hand.texture, 0.02, 0.045)
    straying = np.interp(hand.coherence, (0.3, 0.55), (0.5, 0.1)) * (1 - flat) * (1 - 0.6 * planes)
    cut = 0.6 * ramp(hand.alternation, 0.68, 0.84) * (1 - softness)
    return BrushStyle(
        hand=hand,
        technique=technique,
        flat=flat,
        crisp=float(np.clip(max(cut, flat) - 0.8 * loose, 0, 1)),
        marks=(1 - 0.9 * flat * (1 - max(loose, 0)))
        * (1 + 0.4 * loose)
        * (1 + 0.2 * impasto * (1 - flat))
        * (1 - 0.45 * wet),
        daring=2 ** (1.6 * loose),
        radius=float(radius * recipe.brush * (1 + 0.35 * loose)),
        length=float(length * (1 + 0.3 * loose)),
        wobble=float(straying * (1 + 0.6 * loose) + 0.08 * max(loose, 0)),
        softness=softness * (1 - planes),
        pointed=0.6 * ramp(slenderness, 2.6, 3.6) * (1 - flat),
        purity=PURITY_GAIN * hand.purity * (1 + 0.4 * loose),
        bare=ramp(hand.paper, 0.0, 0.2) * wet,
        swirl=max(ramp(hand.coherence, 0.4, 0.5) * impasto, flowing) * (1 - flat),
        flowing=flowing * (1 - flat),
        planes=planes,
        outline=max(flat, 0.5 * ramp(hand.outline, 0.03, 0.12) * (1 - softness)),
        strokes=max(
            round(_strokes(hand, technique, flat, radius, length, recipe) * (1 - 0.4 * wet) * recipe.detail), 1
        ),
        medium=medium,
        roughness=float(
            np.clip(rough * (1 - 0.7 * flat) * (1 - 0.5 * planes) * (1 - 0.4 * flowing) * (1 - 0.5 * dotted), 0, 1)
        ),
    )


def _completed(hand: Hand) -> Hand:
    """A hand whose marks were never measured gets the sizes that usually go with the rest of it."""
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


def _technique(hand: Hand) -> Technique:
    if hand.linework > 0.42 and hand.motley < 0.006 and hand.light > 0.65:  # dark lines on a light ground of one hue
        return Technique.HATCHED
    fine = ramp(hand.mark_width, 2.35, 2.1) * ramp(hand.purity, 0.003, 0.004)
    return Technique.DOTTED if fine * ramp(hand.coherence, 0.42, 0.36) > 0.5 else Technique.BRUSHED


def _planes(hand: Hand, slenderness: float) -> float:
    """Short, visible marks in patches, with calm between them."""
    return ramp(hand.alternation, 0.65, 0.73) * ramp(hand.texture, 0.014, 0.024) * ramp(slenderness, 4.4, 3.6)


def _strokes(hand: Hand, technique: Technique, flat: float, radius: float, length: float, recipe: Recipe) -> float:
    if technique is Technique.DOTTED:
        return DOTS_AREA / (hand.mark_width * recipe.brush) ** 2
    if technique is Technique.HATCHED:
        return HATCHED_STROKES
    brushed = np.clip(BRUSHED_AREA / (radius**2 * (length + 3)), *BRUSHED_STROKES)
    return float(brushed * (1 - 0.55 * flat) * (1 - 0.8 * ruled(hand) * flat))


def _medium(hand: Hand, flat: float, technique: Technique) -> str:
    if technique is not Technique.BRUSHED:
        return "ink" if technique is Technique.HATCHED else "oil"
    if flat > PRINT:
        return "oil" if hand.ruled > 0.55 else "ink"
    if hand.light < PALE or hand.texture > 0.033 or hand.hardness > 0.78:
        # Washes leave white paper, and no tracks of the bristles.
        return "watercolor" if hand.paper > 0.09 and hand.grain < 0.43 else "oil"
    return "watercolor" if hand.texture < 0.015 else "pastel"
