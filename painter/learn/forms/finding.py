"""Decides what a picture can lend to the layout `own`: its traced shapes, pieces of itself, or nothing."""

from dataclasses import replace

from painter.base.arrays import Array
from painter.base.encoding import encoded
from painter.base.fields import blur, fitted, resized
from painter.brush.style import style_of
from painter.color.oklab import VIVID, to_lab
from painter.learn.flat_art.kinds import trace_flat_art
from painter.learn.forms.screening import screened
from painter.learn.forms.views import NONE, find_skyline
from painter.model.recipe import Recipe
from painter.model.sample import PAINTED, PATTERN, PEOPLE, VIEW, Forms, PictureFeatures
from painter.readers.source import Picture

RISKY, PLAIN = -2.6, -6.0  # the most risk for a sample to lend, and to lend among pictures of people
LEAST_USABLE, CROWDED = 0.45, 0.058
LEAST_CONTRAST = 0.035  # in OKLab
MASS, UNMASSED = 4.5, 0.15  # a pattern has less than this share of its color in masses of this many pixels


def with_forms(features: PictureFeatures, picture: Picture, working: Array, opaque: Array | None) -> PictureFeatures:
    """And with the working picture, and the maps of its usable parts."""
    screening, hand = screened(working, opaque), features.hand
    features = replace(features, encoded=encoded(working, opaque), usable=screening.usable, faceless=screening.faceless)
    flat = trace_flat_art(picture.pixels, picture.opaque, screening.suspect)
    if flat.art:
        return replace(features, forms=replace(flat, plain=True))
    colors = to_lab(resized(working, *fitted(working.shape[1] / len(working), 80 * 60, 8)))[2:-2, 2:-2] * VIVID
    whole, masses = (each.var((0, 1), float).sum() for each in (colors, blur(colors, MASS)))
    even = masses < UNMASSED * whole
    skyline = NONE if even else find_skyline(working, screening.usable, hand)
    kind = PATTERN if even else VIEW if len(skyline) else PAINTED
    objections = {
        PEOPLE: screening.risk > RISKY,
        "it is neither an open view nor a pattern": kind == PAINTED,
        "too little of it is safe to use": screening.usable.mean() < LEAST_USABLE,
        "small figures may hide in it": kind == VIEW and screening.crowding > CROWDED,
        "its forms are too faint": whole < LEAST_CONTRAST**2,
    }
    objection = next((reason for reason, holds in objections.items() if holds), flat.objection)
    plain, printed = screening.risk < PLAIN, style_of(hand, Recipe()).keeps_line
    return replace(features, forms=Forms(kind, objection, plain, printed=printed, skyline=skyline))
