"""Turns the measured hand of some samples into the way that a new painting is brushed."""

from dataclasses import dataclass, fields, replace

import numpy as np

from painter.brush.traits import PRINT, Technique, Traits, completed, ramp, ruled, traits_of
from painter.model.artist import Artist
from painter.model.hand import Hand
from painter.model.recipe import Recipe

MOOD_SHARE = 0.4  # the rest of a painting's hand is the artist's usual one
# What a picture shows goes with its colors, while its medium is the artist's.
MOOD_SHARES = {"air": 0.9, "blue": 0.9, "water": 0.9, "green": 0.9, "layered": 0.8}
MOOD_SHARES |= {"light": 0.2, "hardness": 0.2, "grain": 0.15, "paper": 0.1, "linework": 0.0}
CANVASES = (1 / 2, 2 / 3, 3 / 4, 4 / 5, 1, 5 / 4, 4 / 3, 3 / 2, 16 / 9, 2)
PAPER = np.array([0.965, 0.001, 0.008], np.float32)  # under watercolor, in OKLab
CUT = 0.7  # a hand this crisp cuts out every shape, however small
EXACT = 0.9  # and one this crisp washes each in exactly its own color
LENGTH_SCALE = 0.48  # a stroke's length in radii, over the square of the marks' slenderness
PURITY_GAIN = 10.0  # a scan blurs most of the difference between neighboring dots
BRUSHED_AREA, DOTS_AREA = 1.0e6, 7.5e4  # the strokes of a painting, times the area of each
BRUSHED_STROKES, HATCHED_STROKES = (13_000, 20_000), 11_000
FEWER_IF_FLAT, FEWER_IF_RULED, FEWER_IF_WET = 0.38, 0.86, 0.4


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
    blended: float  # how far the strokes melt into one another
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
    squared: float = 0.0  # the share of the strokes that end square, however short
    feathering: float = 1.0  # how much of their usual softness the strokes keep

    @property
    def is_print(self) -> bool:
        """Whether things are drawn as a printmaker would: in flat shapes, with no glows or cast shadows."""
        return self.flat > PRINT

    def in_pictures(self) -> "BrushStyle":
        """A print is cut into regions, which some strokes cross to blend its gradients. Other pictures have none."""
        return replace(self, flat=min(self.flat, PRINT), crisp=min(self.crisp, CUT) * self.is_print)

    def at_least(self, crisp: float) -> "BrushStyle":
        """At least this share of strokes stop at edges. Exact shapes are neither dotted, hatched nor loosened."""
        style = replace(self, crisp=max(self.crisp, crisp))
        return (
            replace(style, technique=Technique.BRUSHED, bare=0.0, flowing=0.0, blended=0.0) if crisp >= EXACT else style
        )


def usual_aspect(artist: Artist) -> float:
    """One common shape for all of an artist's paintings, so that they hang together as a set."""
    aspect = np.median([sample.features.hand.aspect for sample in artist.samples if sample.features] or [Hand().aspect])
    return float(min(CANVASES, key=lambda canvas: abs(np.log(canvas / max(aspect, 1e-6)))))


def hand_of(artist: Artist, weights: np.ndarray) -> Hand:
    """The artist's usual hand, drawn toward that of the samples with these weights."""
    seen = [(sample, weight) for sample, weight in zip(artist.samples, weights, strict=True) if sample.features]
    if not seen:
        return Hand()
    hands = [completed(sample.features.hand) for sample, _ in seen if sample.features]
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
    loose, hand = recipe.looseness, completed(hand)
    traits = traits_of(hand)
    technique, medium, width, slenderness, flat, soft, blended, planes, impasto, flowing = traits
    wet, softness = medium == "watercolor", 0.85 * soft
    radius = width * (1 + 0.2 * planes + 0.55 * wet + 0.4 * flowing)
    length = LENGTH_SCALE * slenderness**2 * (1 + 0.4 * impasto + 0.6 * soft) * (1 - 0.3 * planes)
    straying = np.interp(hand.coherence, (0.3, 0.55), (0.5, 0.1)) * (1 - flat) * (1 - 0.6 * planes)
    crisp = max(0.6 * ramp(hand.alternation, 0.68, 0.84) * (1 - softness), 0.75 * blended, flat)
    marks = (1 + 0.2 * impasto) * (1 - max(0.45 * wet, 0.7 * blended, 0.6 * softness))
    return BrushStyle(
        hand=hand,
        technique=technique,
        flat=flat,
        crisp=float(np.clip(crisp - 0.8 * loose, 0, 1)),
        marks=marks * (1 - 0.9 * flat * (1 - max(loose, 0))) * (1 + 0.4 * loose),
        daring=2 ** (1.6 * loose),
        radius=float(radius * recipe.brush * (1 + 0.35 * loose)),
        length=float(length * (1 + 0.3 * loose)),
        wobble=float(straying * (1 + 0.6 * loose) + 0.08 * max(loose, 0)),
        softness=softness * (1 - planes),
        blended=blended,
        pointed=0.6 * max(ramp(slenderness, 2.6, 3.6), soft) * (1 - max(flat, blended, flowing)),
        purity=PURITY_GAIN * hand.purity * (1 + 0.4 * loose),
        bare=ramp(hand.paper, 0.0, 0.2) * wet,
        swirl=max(ramp(hand.coherence, 0.4, 0.5) * impasto, flowing),
        flowing=flowing,
        planes=planes,
        outline=max(flat, 0.5 * ramp(hand.outline, 0.03, 0.12) * (1 - softness)),
        strokes=max(round(_strokes(hand, traits, radius**2 * (length + 3), recipe.brush) * recipe.detail), 1),
        medium=medium,
        roughness=_roughness(hand, traits),
    )


def _strokes(hand: Hand, traits: Traits, stroke_area: float, brush: float) -> float:
    if traits.technique is Technique.DOTTED:  # dots fill the canvas, so only fewer of them can be larger
        return DOTS_AREA / max(traits.width * brush, 1.2) ** 2
    if traits.technique is Technique.HATCHED:
        return HATCHED_STROKES
    brushed = np.clip(BRUSHED_AREA / stroke_area, *BRUSHED_STROKES) * (
        1 - FEWER_IF_WET * (traits.medium == "watercolor")
    )
    return float(brushed * (1 - FEWER_IF_FLAT * traits.flat) * (1 - FEWER_IF_RULED * ruled(hand) * traits.flat))


def _roughness(hand: Hand, traits: Traits) -> float:
    """Strong, fine marks make thick paint. Every trait that hides the bristles thins it."""
    rough = 0.25 + 0.45 * max(ramp(hand.grain, 0.38, 0.5), traits.impasto) + 0.3 * ramp(hand.texture, 0.02, 0.045)
    dotted = traits.technique is Technique.DOTTED
    thinning = 0.7 * traits.flat, 0.55 * traits.planes, 0.5 * traits.flowing, 0.75 * traits.blended, 0.5 * dotted
    return float(np.clip(rough * np.prod(1 - np.array(thinning)), 0, 1))
