"""How a picture was painted and arranged, apart from what it shows. The defaults serve for sequences."""

from typing import Annotated

from painter.model.checks import Checked, Share, within


class Hand(Checked, eq=True):
    aspect: Annotated[float, within(0, 1e6)] = 4 / 3  # width over height
    texture: Share = 0.014  # the typical step in color from one mark to the next, in OKLab
    flat: Share = 0.2  # the share of the picture in which no marks show
    alternation: Share = 0.7  # how much calmer the calm areas are than the lively ones
    grain: Share = 0.5  # the share of the texture that is fine rather than broad
    coherence: Share = 0.62  # from dabs to long parallel strokes
    slant: Annotated[float, within(-4, 4)] = 0.0  # the usual direction of the marks, in radians
    hatching: Share = 0.0  # how strictly the marks keep to that direction
    hardness: Share = 0.6  # how abrupt the main edges are
    bar: Share = 0.015  # the width of the broadest dark lines, as a share of the picture's side
    light: Share = 0.6  # the median lightness
    air: Share = 0.4  # the share of the picture that could be sky: calm, high, and pale or blue
    blue: Share = 0.25  # the share of the picture that is blue or blue-gray
    water: Share = 0.25  # the share of its foot that is blue or blue-gray
    green: Share = 0.2  # the share of the picture that is green
    busy: Share = 0.15  # the share of the picture that lies near an edge between masses
    ruled: Share = 0.0  # the share of the edges that are both level and upright
    layered: Share = 0.5  # the share of the color that height alone explains
    motley: Share = 0.03  # the typical step in hue between neighboring masses, in OKLab
    # These are 0 in a profile of format version 1.
    mark_width: Annotated[float, within(0, 99)] = 0.0  # how far a mark's color holds across it, in pixels
    mark_length: Annotated[float, within(0, 99)] = 0.0  # how far it holds along the mark
    purity: Share = 0.0  # the typical step in hue from one mark to the next, in OKLab
    linework: Share = 0.0  # the share of the picture's darkness that comes from thin lines
    paper: Share = 0.0  # the share of the picture that is as white as bare paper
