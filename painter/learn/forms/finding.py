"""Decides what a picture can lend to the layout `own`: its traced shapes, pieces of itself, or nothing."""

from dataclasses import replace

from painter.base.arrays import Array
from painter.base.fields import blur, fitted, resized
from painter.brush.style import style_of
from painter.color.oklab import VIVID, to_lab
from painter.learn.forms.flat.flat_art import trace_flat_art
from painter.learn.forms.screening import Screening
from painter.learn.forms.views import find_skyline
from painter.model.forms import PAINTED, PATTERN, PEOPLE, VIEW, Forms
from painter.model.hand import Hand
from painter.model.recipe import Recipe
from painter.readers.source import Picture

RISKY, PLAIN = -2.6, -6.0  # the most risk for a sample to lend, and to lend among pictures of people
UPRIGHT = 1.1  # a picture narrower than this is too often of people to be taken for a view
LEAST_USABLE, CROWDED = 0.45, 0.058
LEAST_CONTRAST = 0.035  # in OKLab
MASS, UNMASSED = 4.5, 0.15  # a pattern has less than this share of its color in masses of this many pixels


def forms_of(picture: Picture, working: Array, screening: Screening, hand: Hand) -> Forms:
    kind, art, objection = trace_flat_art(picture.pixels, picture.opaque, screening.suspect)
    if art:
        return Forms(kind, objection, True, art=art)
    colors = to_lab(resized(working, *fitted(working.shape[1] / len(working), 80 * 60, 8)))[2:-2, 2:-2] * VIVID
    whole, masses = (each.var((0, 1), float).sum() for each in (colors, blur(colors, MASS)))
    forms = Forms(PAINTED, objection, screening.risk < PLAIN, printed=style_of(hand, Recipe()).keeps_line)
    if masses < UNMASSED * whole:
        forms = replace(forms, kind=PATTERN)
    elif hand.aspect > UPRIGHT and (skyline := find_skyline(working, screening.usable, hand.layered)) is not None:
        forms = replace(forms, kind=VIEW, skyline=skyline)
    objections = {
        PEOPLE: screening.risk > RISKY,
        "it is neither an open view nor a pattern": forms.kind == PAINTED,
        "too little of it is safe to use": screening.usable.mean() < LEAST_USABLE,
        "small figures may hide in it": forms.kind == VIEW and screening.crowding > CROWDED,
        "its forms are too faint": whole < LEAST_CONTRAST**2,
    }
    return replace(forms, objection=next((reason for reason, holds in objections.items() if holds), objection))
