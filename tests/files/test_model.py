"""Kernels check nothing, so a model must refuse whatever they could not take."""

from dataclasses import replace

import numpy as np
import pytest

import painter
from painter.model.hand import Hand


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda strokes: {"width": strokes.width[1:]}, "width has the wrong shape"),
        (lambda strokes: {"color": strokes.color[:, :2]}, "color has the wrong shape"),
        (lambda strokes: {"dryness": strokes.dryness[:, None]}, "dryness has the wrong shape"),
        (lambda strokes: {"softness": strokes.softness + 2}, "softness must lie between 0 and 1"),
        (lambda strokes: {"points": strokes.points * np.nan}, "points must lie between"),
    ],
)
def test_strokes_must_fit_together(artwork, change, cause):
    with pytest.raises(painter.PainterError, match=cause):
        replace(artwork.strokes, **change(artwork.strokes))


def test_a_painting_needs_a_color_and_a_walk_for_each_stroke(artwork):
    for names in (["state"], ["walk"], ["state", "walk"]):
        with pytest.raises(painter.PainterError):
            replace(artwork, **{name: getattr(artwork, name)[1:] for name in names})


@pytest.mark.parametrize("value", [-0.1, 1.1, float("nan"), "half", None])
def test_a_share_lies_between_0_and_1(value):
    for build in (lambda: Hand(flat=value), lambda: painter.Edit.recolor("sky-1", "red", value)):
        with pytest.raises(painter.PainterError, match="must be a number from 0 to 1"):
            build()
