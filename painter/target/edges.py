"""What an artist's hand does to the edges of a drawn scene. Lengths are in pixels."""

from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.cores import together
from painter.base.fields import blur, noise, slopes
from painter.brush.style import PAPER, BrushStyle
from painter.brush.traits import Technique, ramp, ruled

FRAY = 1.2  # by which dabs miss an edge
WANDER, SWAY = 1.1, 7.0  # by which a freehand line strays in short waves, and a flowing one in long waves
LOST_BLUR = 2.9  # of an edge that is lost in its surroundings
ROUNDING, ROUNDING_BLUR = 0.75, 4.0  # how much of its contrast a light edge loses, and over what distance
FLOW_STEPS = (2.0, 4.0, 8.0)  # each doubles the length of a smear
KEY_EDGE, KEY_DEPTH = 0.015, 0.65  # the contrast of an edge that gets a key line, and how much darker that is
CROWDED = 0.3  # the share of an area past which its lines are a texture
FLATTENING, GRADED = 0.6, 0.0012  # of the way to the inks; the change per pixel up to which nothing is flattened
SLIVER = 0.02  # the change of lightness per pixel beside which a wash may leave a sliver of paper


def wandering(form: Array, style: BrushStyle, rng: Generator) -> Array:
    """Edges as a free hand draws them: wavering and ragged."""
    height, width = form.shape[:2]
    if not (loose := _looseness(style)):
        return form
    fray = FRAY * ramp(style.hand.coherence, 0.44, 0.35)  # dabs fray; long strokes do not
    waves = ((fray, 4), (WANDER * (0.4 + 1.6 * style.hand.curl), 24), (SWAY * style.flowing, 60))
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    for reach, size in waves:
        if reach:
            for place in (x, y):
                place += np.float32(loose * reach) * noise(rng, width, height, size, size)
    return cv2.remap(form, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)


def lost_and_found(form: Array, style: BrushStyle, rng: Generator) -> Array:
    """Edges that are sharp in some places and melt away in others, the more so in a soft hand."""
    if not (loose := _looseness(style)):
        return form
    here_and_there = noise(rng, form.shape[1], form.shape[0], 36, 36)
    lost = (np.float32(loose) * (0.9 * style.softness - 0.15 + 0.4 * here_and_there)).clip(0, 1)
    return cv2.blendLinear(form, blur(form, LOST_BLUR), 1 - lost, lost)


def rounded(form: Array, style: BrushStyle) -> Array:
    """A hand that blends its strokes lets light things turn away into shade at their edges."""
    if not style.blended:
        return form.copy()
    lightness = np.ascontiguousarray(form[..., 0])
    rim = (lightness - blur(lightness, ROUNDING_BLUR)).clip(0) * np.float32(ROUNDING * style.blended)
    return form * (1 - rim / (lightness + 0.05))[..., None]


def _looseness(style: BrushStyle) -> float:
    return max(1 - 1.4 * style.crisp, 0) * (style.technique is Technique.BRUSHED)


def drawn_out(form: Array, angle: Array, share: Array) -> Array:
    """Smeared along the brush's direction, so that details join into bands. `share` scales the reach at each pixel."""
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in angle.shape[::-1]))
    across, down = cv2.polarToCart(share.astype(np.float32), angle)

    def shifted(step: float) -> Array:
        return cv2.remap(form, x + step * across, y + step * down, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)

    for reach in FLOW_STEPS:
        ahead, behind = together(partial(shifted, reach / 2), partial(shifted, -reach / 2))
        form = cv2.addWeighted(ahead, 0.5, behind, 0.5, 0)
    return form


def outlined(form: Array, style: BrushStyle) -> Array:
    """A photo as a printmaker sees it: with key lines, if the artist has them."""
    lightness = np.ascontiguousarray(form[..., 0])
    valley = blur(lightness, 1.9) - blur(lightness, 0.9)
    line = ((valley - KEY_EDGE) / np.float32(KEY_EDGE / 2)).clip(0, 1)
    line *= np.float32(max(ramp(style.hand.linework, 0.14, 0.22), ruled(style.hand)))
    line *= (1 - blur(line, 5.0) / CROWDED).clip(0)  # a texture is not outlined, and a print has its lines already
    return form * (1 - KEY_DEPTH * (1.6 * line).clip(0, 1))[..., None]


def flattening(form: Array, inks: Array) -> Array:
    """The change that takes a photo most of the way to these inks. Slow gradients, such as skies, stay graded."""
    steepness = blur(cv2.magnitude(*slopes(blur(np.ascontiguousarray(form[..., 0]), 2.0))), 6.0)
    return (inks - form) * (FLATTENING * (steepness / np.float32(GRADED) - 1).clip(0, 1))[..., None]


def reserve_paper(form: Array, color: Array, style: BrushStyle, rng: Generator) -> None:
    """Turns the lightest places to bare paper, and broken slivers along edges, where two wet washes must not meet."""
    height, width = form.shape[:2]
    lightness = blur(np.ascontiguousarray(color[..., 0]), 1.0)
    broken = noise(rng, width, height, 11, 7)
    lightest = max(float(np.quantile(lightness[::4, ::4], 1 - 0.8 * style.hand.paper)), 0.8)
    steep = cv2.magnitude(*slopes(lightness)) > SLIVER
    sliver = steep & (lightness > blur(lightness, 2.0) + SLIVER) & (broken + 4 * lightness > 4.1 - style.bare)
    bare = sliver | (lightness + 0.015 * broken > lightest)
    form[bare] = color[bare] = PAPER
