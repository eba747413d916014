"""How a picture was painted and arranged, apart from what it shows. The defaults serve for sequences."""

from dataclasses import dataclass

from painter.base.errors import PainterError

RANGES = {"aspect": (0, 1e6), "slant": (-4, 4), "mark_width": (0, 99), "mark_length": (0, 99)}  # any other is a share


@dataclass(frozen=True)
class Hand:
    aspect: float = 4 / 3  # width over height
    texture: float = 0.014  # the typical step in color from one mark to the next, in OKLab
    flat: float = 0.2  # the share of the picture in which no marks show
    alternation: float = 0.7  # how much calmer the calm areas are than the lively ones
    grain: float = 0.5  # the share of the texture that is fine rather than broad
    coherence: float = 0.62  # from dabs to long parallel strokes
    slant: float = 0.0  # the usual direction of the marks, in radians
    hatching: float = 0.0  # how strictly the marks keep to that direction
    hardness: float = 0.6  # how abrupt the main edges are
    bar: float = 0.015  # the width of the broadest dark lines, as a share of the picture's side
    light: float = 0.6  # the median lightness
    air: float = 0.4  # the share of the picture that could be sky: calm, high, and pale or blue
    blue: float = 0.25  # the share of the picture that is blue or blue-gray
    water: float = 0.25  # the share of its foot that is blue or blue-gray
    green: float = 0.2  # the share of the picture that is green
    busy: float = 0.15  # the share of the picture that lies near an edge between masses
    ruled: float = 0.0  # the share of the edges that are both level and upright
    layered: float = 0.5  # the share of the color that height alone explains
    motley: float = 0.03  # the typical step in hue between neighboring masses, in OKLab
    # These are 0 in a profile of format version 1.
    mark_width: float = 0.0  # how far a mark's color holds across it, in pixels
    mark_length: float = 0.0  # how far it holds along the mark
    purity: float = 0.0  # the typical step in hue from one mark to the next, in OKLab
    linework: float = 0.0  # the share of the picture's darkness that comes from thin lines
    paper: float = 0.0  # the share of the picture that is as white as bare paper

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            low, high = RANGES.get(name, (0, 1))
            if not low <= value <= high:
                raise PainterError(f"a hand's {name} must be from {low:g} to {high:g}, not {value}")
            vars(self)[name] = float(value)
