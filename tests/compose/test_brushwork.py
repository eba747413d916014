"""Where strokes go when the picture has no obvious place for them."""

import numpy as np

import painter
from painter.brush.brushwork import brush
from painter.brush.style import style_of
from painter.model.hand import Hand
from painter.model.painting import Surface
from painter.model.strokes import Regions, Strokes
from painter.model.target import Target
from painter.render.replay import topmost

SIDE = 120
GRAY, RED = np.float32([0.6, 0, 0]), np.float32([0.6, 0.2, 0.1])


def on_gray(states):
    """Strokes of gray (0) and red (1), aimed at a picture that is all gray."""
    ones, zeros = np.ones((SIDE, SIDE), np.float32), np.zeros((SIDE, SIDE), np.int16)
    target = Target(ones[..., None] * GRAY, 0 * ones, ones, ones, ones, zeros, zeros, Regions.none(), GRAY[None], True)
    style = style_of(Hand(), painter.Recipe())
    return brush(target, states, np.array([GRAY, RED]), style, np.random.default_rng(0), ones > 0)


def test_a_color_with_no_good_place_is_laid_under_later_strokes():
    red = (np.arange(1500) % 10 == 5) & (np.arange(1500) < 1450)
    marks = on_gray(red.astype(int))
    strokes = Strokes.of(marks.points, marks.width, 0, tip=marks.tip)
    top = topmost(Surface(1.0, np.zeros(3, int), strokes, Regions.none(), "flat", 0), (400, 400))
    assert red[top].mean() < 0.001
