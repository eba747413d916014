"""Decides what a picture can lend to the layout `own`: its traced shapes, pieces of itself, or nothing."""

from painter.base.arrays import Array
from painter.base.fields import blur, fitted, resized
from painter.brush.style import style_of
from painter.color.oklab import VIVID, to_lab
from painter.compose.subjects import SUBJECTS, misfits
from painter.learn.forms.flat.flat_art import trace_flat_art
from painter.learn.forms.screening import Screening
from painter.model.forms import PAINTED, PATTERN, PEOPLE, Forms
from painter.model.hand import Hand
from painter.model.recipe import Recipe
from painter.readers.source import Picture

RISKY, PLAIN = -3.0, -5.0  # the most risk for a sample to lend, and to lend among pictures of people
UPRIGHT, UPRIGHT_RISK = 1.15, 0.4  # a picture narrower than this is more often of people
LEAST_USABLE = 0.62
UNCUT = "bouquet", "blocks"  # the built-in subjects that are better drawn than pieced together
LEAST_CONTRAST = 0.035  # in OKLab
LAYERED, SURELY_LAYERED = 0.3, 0.45  # in a view, height alone explains this share of the color
MASS, UNMASSED = 4.5, 0.16  # a pattern has less than this share of its color in masses of this many pixels


def forms_of(picture: Picture, thumbnail: Array, screening: Screening, hand: Hand) -> Forms:
    kind, art, doubt = trace_flat_art(picture.pixels, picture.opaque, screening.suspect)
    risk = screening.risk + UPRIGHT_RISK * (hand.aspect < UPRIGHT)
    if art:
        return Forms(kind, doubt, True, art=art)
    colors = to_lab(resized(thumbnail, *fitted(thumbnail.shape[1] / len(thumbnail), 80 * 60, 8)))[2:-2, 2:-2] * VIVID
    whole, masses = (each.var((0, 1), float).sum() for each in (colors, blur(colors, MASS)))
    kind, style = PATTERN if masses < UNMASSED * whole else PAINTED, style_of(hand, Recipe())
    if risk > RISKY:
        doubt = PEOPLE
    elif screening.usable.mean() < LEAST_USABLE:
        doubt = "too little of it is safe to use"
    elif whole < LEAST_CONTRAST**2:
        doubt = "its forms are too faint"
    elif hand.layered < SURELY_LAYERED and [*SUBJECTS][misfits(thumbnail).argmin()] in UNCUT:
        doubt = "it shows whole things, which a collage would cut to pieces"
    abstract = hand.layered < LAYERED and not (style.hatched or style.ruled)
    return Forms(kind, doubt, risk < PLAIN, printed=style.keeps_line and not abstract)
