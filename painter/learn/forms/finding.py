"""Decides whether a picture is a view, a pattern or an all-over abstract. Any other lends only colors and marks."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.learn.forms.faces import find_faces
from painter.learn.forms.skyline import find_skyline
from painter.learn.forms.strays import UNLIKE, find_strays, painted_out, rarity
from painter.learn.forms.survey import SCALE, Survey
from painter.model.forms import ALL_OVER, PATTERN, VIEW, Forms

TRIM = 0.035, 0.03, 0.085  # of the top, each side and the foot, where borders and signatures lie
JPEG_QUALITY = 93
FACE, UNSURE, CROWDED = "it shows a face", "it may show people, or one main subject", "too much in it stands alone"

REPEATS, UNMASSED, EVEN = 0.6, 0.16, 0.6  # a pattern repeats, or else is even and has no masses
ABSTRACT_MASSES, ABSTRACT_EVEN, ABSTRACT_HUES = 0.35, 0.39, 0.0205
LEVEL, VERY_LEVEL = 0.235, 0.05  # the most `_unlevel` for a view; and for an upright or gray one, often of people
SKY_COLOR, SKY_SPAN, LEAST_SKY = 0.55, 0.75, 0.07
GRAY = 0.003
MOST_STRAYS = 0.3  # of the land
CLEAN, MOST_CLEAN_STRAYS = 9.0, 0.04  # among clean edges, every repair shows


def find_forms(picture: Array) -> Forms:
    """`picture` is 8-bit sRGB, at about the working size."""
    faces, sure = find_faces(picture)
    top, side, foot = (round(share * picture.shape[axis]) for share, axis in zip(TRIM, (0, 1, 0), strict=True))
    pixels = picture[top:-foot, side:-side]
    pixels = np.ascontiguousarray(pixels[: len(pixels) // SCALE * SCALE, : pixels.shape[1] // SCALE * SCALE])
    survey = Survey.of(pixels)
    strays, skyline = np.zeros(survey.edge.shape, bool), None
    kind, doubt = _all_over_kind(survey), ""
    if kind is None:
        skyline, rare = find_skyline(survey), rarity(survey)
        kind, doubt = _view_kind(survey, skyline, rare, picture.shape[1] / len(picture))
        if kind == VIEW:
            strays, skyline = find_strays(survey, skyline, rare)
            most = MOST_STRAYS if survey.cleanness() < CLEAN else MOST_CLEAN_STRAYS
            doubt = doubt or (CROWDED if strays[np.arange(len(rare))[:, None] > skyline].mean() > most else "")
    for left, high, wide, tall in (faces - (side, top, 0, 0)) // SCALE:
        rows = slice(max(high - tall // 2, 0), max(high + 2 * tall, 0))
        strays[rows, max(left - wide // 2, 0) : max(left + 3 * wide // 2, 0)] = True
    doubt = FACE if sure.any() else doubt
    skyline = skyline if kind == VIEW else None
    if strays.any():
        pixels = painted_out(pixels, strays, skyline)
    jpeg = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
    line = np.zeros(0) if skyline is None else skyline / len(strays)
    return Forms(kind, jpeg, line, strays, doubt, int(sure.sum()))


def _all_over_kind(survey: Survey) -> str | None:
    massed, even = survey.massed(), survey.evenness()
    if massed > ABSTRACT_MASSES or even < ABSTRACT_EVEN:
        return None
    if (massed < UNMASSED and even > EVEN and survey.hue_variety() < ABSTRACT_HUES) or survey.repetition() > REPEATS:
        return PATTERN
    return ALL_OVER if survey.hue_variety() > ABSTRACT_HUES else None


def _view_kind(survey: Survey, skyline: Array, rare: Array, aspect: float) -> tuple[str, str]:
    height = len(rare)
    depth = np.arange(height)[:, None] - skyline
    if (skyline > LEAST_SKY * height).mean() < SKY_SPAN:
        return ALL_OVER, UNSURE
    usual = aspect > 1.1 and survey.hue_variety() > GRAY and survey.skyness()[depth < 0].mean() > SKY_COLOR
    return VIEW, "" if _unlevel(survey, depth > 2, rare) < (LEVEL if usual else VERY_LEVEL) else UNSURE


def _unlevel(survey: Survey, land: Array, rare: Array) -> float:
    """Low for open country: its edges lie level, its color goes by height, and little of it is rare."""
    return survey.upright(land) - 0.5 * survey.layered() + 0.5 * max(float((rare > UNLIKE).mean()) - 0.15, 0)
