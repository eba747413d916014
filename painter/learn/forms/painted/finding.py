"""Decides whether a picture is a view, a pattern or an all-over abstract. Any other lends only colors and marks."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.faces import find_faces
from painter.learn.forms.painted.lettering import find_words
from painter.learn.forms.painted.skyline import find_skyline
from painter.learn.forms.painted.strays import UNLIKE, find_strays, painted_out, rarity
from painter.learn.forms.painted.subjects import has_subject, not_ground
from painter.learn.forms.painted.survey import CLEAN, SCALE, Survey
from painter.model.forms import ALL_OVER, FACE, NOT_GROUND, PATTERN, REPAIRED, SURFACE, VIEW, Forms

TRIM = 0.035, 0.03, 0.085  # of the top, each side and the foot, where borders and signatures lie
JPEG_QUALITY = 93
UNSURE, CROWDED = "it may show people", "too much in it stands alone"
SUBJECT, LETTERING = "its main subject would be recognized", "it shows lettering"
FAINT, COMPOSED = "its forms are too faint", "cut up, it would be a jumble"
LEAST_CONTRAST = 0.045  # the deviation of lightness

REPEATS, UNMASSED, EVEN = 0.6, 0.16, 0.6  # a pattern repeats, or else is even and has no masses
UNRULED = 0.12  # lines of writing are more layered than this
ABSTRACT_MASSES, ABSTRACT_EVEN, ABSTRACT_HUES = 0.35, 0.39, 0.0205
LEVEL_MASSES, LEVEL_SURFACE, UNLAYERED, BLUE = 0.5, 0.39, 0.16, 0.4  # water, seen with no sky
LEVEL, VERY_LEVEL = 0.235, 0.0  # the most risk for a view; and for an upright or gray one, which is often of people
PLAIN, HOPELESS = 0.1, 0.34
MOST_LETTERS = 0.02  # of the picture; more in a pattern, where a row of birds passes for a word
LEAST_HUES = 0.012  # of open water; less is a haze
SKY_COLOR, SKY_SPAN, LEAST_SKY = 0.55, 0.75, 0.07
GRAY = 0.003
MOST_STRAYS = 0.3  # of the land
MOST_SKY_STRAYS = 0.45
TALLEST_STRAY = 0.17  # against the sky; a taller one leaves a stump
MOST_CLEAN_STRAYS = 0.04  # among clean edges, every repair shows


def find_forms(picture: Array, wanted: bool = False) -> Forms:
    """What a painted picture can lend, with faces, words and lone figures painted out.

    `picture` is 8-bit sRGB, at about the working size. A doubtful one is kept only if the user `wanted` it.
    """
    faces, sure = find_faces(picture)
    top, side, foot = (round(share * picture.shape[axis]) for share, axis in zip(TRIM, (0, 1, 0), strict=True))
    pixels = picture[top:-foot, side:-side]
    pixels = np.ascontiguousarray(pixels[: len(pixels) // SCALE * SCALE, : pixels.shape[1] // SCALE * SCALE])
    if sure.any() and not wanted:
        return doubtful(FACE)
    survey = Survey.of(pixels)
    forms = _as_all_over(survey) or _as_view(survey, picture.shape[1] / len(picture), wanted)
    if forms.doubt and not wanted:
        return doubtful(forms.doubt)
    strays, words = forms.cells == REPAIRED, find_words(pixels)
    # A face is taken with its hair and shoulders, and a letter with its neighbors.
    for boxes, margins in ((faces - (side, top, 0, 0), (0.5, 0.5, 1.0)), (words, (2.5, 0.5, 0.5))):
        for left, high, wide, tall in boxes.tolist():
            beside, above, below = (share * tall for share in margins)
            edges = np.array([high - above, high + tall + below + SCALE, left - beside, left + wide + beside + SCALE])
            first, last, start, stop = (edges.clip(0) // SCALE).astype(int)
            strays[first:last, start:stop] = True
    lettered = words[:, 2:].prod(1).sum() / pixels[..., 0].size > MOST_LETTERS * (4 if forms.kind == PATTERN else 1)
    doubt = FACE if sure.any() else LETTERING if lettered else ""
    if doubt and not wanted:
        return doubtful(doubt)
    if strays.any():
        pixels = painted_out(pixels, strays, forms.skyline * len(strays) if forms.kind == VIEW else None)
    jpeg = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
    return replace(forms, jpeg=jpeg, cells=np.where(strays, REPAIRED, forms.cells), doubt=doubt or forms.doubt)


def doubtful(reason: str) -> Forms:
    """Forms that hold nothing but the reason why a sample does not lend."""
    return Forms(ALL_OVER, np.zeros(0, np.uint8), np.zeros(0), np.zeros((0, 0), np.uint8), reason)


def _as_all_over(survey: Survey) -> Forms | None:
    massed, even = survey.massed(), survey.evenness()
    if massed > LEVEL_MASSES or even < ABSTRACT_EVEN:
        return None
    hues, repeats = (
        survey.hue_variety(),
        massed < ABSTRACT_MASSES
        and (survey.layered() < 2.5 * UNRULED or survey.hue_variety() > 2 * GRAY)
        and survey.repetition() > REPEATS,
    )
    if repeats or (
        massed < UNMASSED and even > EVEN and GRAY / 2 < hues < ABSTRACT_HUES and survey.layered() < UNRULED
    ):
        return _whole(PATTERN, survey, plain=repeats)
    if massed < ABSTRACT_MASSES and hues > ABSTRACT_HUES:
        return _whole(ALL_OVER, survey, "" if massed < UNMASSED else COMPOSED)
    level = survey.upright(np.ones(survey.edge.shape, bool)) < LEVEL_SURFACE and survey.top_to_bottom() < UNLAYERED
    return (
        _whole(SURFACE, survey)
        if level and (survey.lab[len(survey.lab) // 3 :, :, 2] < 0).mean() > BLUE and hues > LEAST_HUES
        else None
    )


def _whole(kind: str, survey: Survey, doubt: str = "", plain: bool = False) -> Forms:
    return Forms(kind, np.zeros(0, np.uint8), np.zeros(0), np.zeros(survey.edge.shape, np.uint8), doubt, plain)


def _as_view(survey: Survey, aspect: float, wanted: bool) -> Forms:
    lower = np.arange(len(survey.edge)) > len(survey.edge) // 3
    if survey.upright(lower) - 0.5 * survey.layered() > HOPELESS and not wanted:
        return doubtful(UNSURE)
    skyline = find_skyline(survey)
    height = len(survey.edge)
    depth = np.arange(height)[:, None] - skyline
    if (skyline > LEAST_SKY * height).mean() < SKY_SPAN:
        return _whole(ALL_OVER, survey, UNSURE)
    rare = rarity(survey)
    # Open country has edges that lie level, color that goes by height, and little that is rare.
    risk = survey.upright(depth > 2) - 0.5 * survey.layered() + 0.5 * max(float((rare > UNLIKE).mean()) - 0.15, 0)
    usual = aspect > 1.1 and survey.hue_variety() > GRAY and survey.skyness()[depth < 0].mean() > SKY_COLOR
    if risk > (LEVEL if usual else VERY_LEVEL) and not wanted:
        return doubtful(UNSURE)
    found = skyline
    strays, skyline = find_strays(survey, found, rare)
    crowded = strays[depth >= 0].mean() > (MOST_STRAYS if survey.cleanness() < CLEAN else MOST_CLEAN_STRAYS)
    crowded |= _cut_down(survey, found, skyline) or strays[depth < 0].mean() > MOST_SKY_STRAYS
    doubt = UNSURE if risk > (LEVEL if usual else VERY_LEVEL) else CROWDED if crowded else ""
    doubt = doubt or (FAINT if survey.smooth[..., 0].std() < LEAST_CONTRAST else "")
    doubt = doubt or (SUBJECT if has_subject(survey, depth > 0, rare) else "")
    cells = np.select([strays, not_ground(survey, rare)], [REPAIRED, NOT_GROUND])
    return Forms(VIEW, np.zeros(0, np.uint8), skyline / height, cells, doubt, bool(risk < PLAIN))


def _cut_down(survey: Survey, before: Array, after: Array) -> bool:
    """Whether something tall was taken off the skyline, and was darker or redder than the sky, as a cloud is not."""
    rows = np.arange(len(survey.edge))[:, None]
    cut = (rows >= before) & (rows < after) & (after - before > TALLEST_STRAY * len(rows))
    if not cut.any():
        return False
    lighter, redder, _ = survey.lab[cut].mean(0) - survey.lab[rows < before].mean(0)
    return bool(lighter < -0.06 or redder > 0.03)
