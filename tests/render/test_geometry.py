"""Shapes, regions and the order of strokes, in flat color."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from scipy.spatial import KDTree

from painter.base.errors import PainterError
from painter.model.strokes import FREE, Tip
from painter.render.curves import beziers, tapered_outlines
from painter.render.media import MEDIA
from painter.render.replay import render, topmost

INK = (10, 20, 30)
CURVE = [[0.1, 0.2], [0.3, 0.15], [0.6, 0.3], [0.8, 0.6], [0.6, 0.85]]
HAIRPIN = [[0.1, 0.5], [0.5, 0.5], [0.9, 0.5], [0.5, 0.53], [0.1, 0.8]]


def coverage(surface, side=400):
    return render(surface, (side, side), transparent=True)[..., 3] / 255


@pytest.mark.parametrize(
    ("tip", "area"), [(Tip.ROUND, 0.05 + np.pi * 0.05**2), (Tip.SQUARE, 0.05), (Tip.POINTED, 0.05 * 2 / 3)]
)
def test_each_tip_has_its_area_however_soft_or_dry(flat, tip, area):
    surface = flat.surface([[[0.2, 0.3], [0.6, 0.6]]], 0.1, INK, tip=tip, softness=1, dryness=1)
    assert coverage(surface).mean() == pytest.approx(area, rel=0.005)


@pytest.mark.parametrize(("width", "area"), [(0.2, np.pi * 0.01), (0, 0)])
def test_coincident_points_are_a_dot(flat, width, area):
    assert coverage(flat.surface([[[0.5, 0.5]] * 3], width, INK)).mean() == pytest.approx(area, rel=0.005)


def test_a_stroke_thinner_than_a_pixel_keeps_its_weight(flat):
    surface = flat.surface([[[-1, 0.1], [2, 0.7]]], 0.001, INK)
    assert coverage(surface, 150).sum(axis=0) / 150 == pytest.approx(0.00102, rel=0.1)


@pytest.mark.parametrize("points", [CURVE, HAIRPIN])
def test_a_round_stroke_is_its_bezier_path_widened(flat, points):
    surface, t = flat.surface([points], 0.12, INK), np.linspace(0, 1, 300)[:, None]
    spine = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3]) @ beziers(surface.strokes)[0]
    centers = (np.stack(np.mgrid[:400, :400][::-1], axis=2) + 0.5) / 400
    distance = KDTree(spine.reshape(-1, 2)).query(centers, distance_upper_bound=0.07)[0]
    assert np.abs(coverage(surface) - ((0.06 - distance) * 400 + 0.5).clip(0, 1)).max() < 0.2


def test_a_pointed_stroke_is_its_outline(flat):
    surface = flat.surface([CURVE], 0.12, INK, tip=Tip.POINTED)
    outline = (tapered_outlines(surface.strokes)[0] * 3200).astype(np.int32)
    filled = cv2.fillPoly(np.zeros((3200, 3200), np.uint8), [outline], 1).reshape(400, 8, 400, 8).mean(axis=(1, 3))
    assert np.abs(coverage(surface) - filled).sum() < 0.015 * filled.sum()


def test_regions_stack_and_fill_by_the_nonzero_rule(flat):
    angle = np.arange(5) * 4 * np.pi / 5
    star = 0.5 + 0.45 * np.c_[np.sin(angle), np.cos(angle)]
    hole = [[0.45, 0.45], [0.45, 0.5], [0.5, 0.5], [0.5, 0.45]]
    covered = coverage(flat.washes([INK], 0, [(0, star), (1, hole)]))
    assert covered[210, 210] == 1 and covered[190, 190] == 0
    assert covered.mean() == pytest.approx(1.12257 * 0.45**2 - 0.05**2, rel=0.002)


def test_repeated_strokes_do_not_harden_a_region_edge(flat):
    wedge = [(0, [[0.1, 0.1], [0.9, 0.2], [0.4, 0.9]])]
    once = coverage(flat.washes([INK], 0, wedge))
    assert len(np.unique(once)) > 12
    assert np.array_equal(coverage(flat.washes([INK] * 30, 0, wedge)), once)


def test_a_thumbnail_of_thousands_of_regions_averages_them(flat):
    count = 3000
    bars = [(i, [[i / count, 0], [1, 0], [1, 1], [i / count, 1]]) for i in range(count)]
    colors = np.random.default_rng(0).integers(0, 2, (count, 1)) * [255, 255, 255]
    image = render(flat.washes(colors, np.arange(count), bars), (250, 250))
    assert np.abs(image[100] - colors.reshape(250, 12, 3).mean(axis=1)).mean() < 15


def test_topmost_names_the_stroke_whose_color_shows(flat):
    surface = flat.scatter(1000)
    top, image = topmost(surface, (700, 700)), render(surface, (700, 700))
    inner = cv2.dilate(top.astype(np.float32), None) == cv2.erode(top.astype(np.float32), None)
    named = np.vstack([surface.strokes.color, flat.ground])[top]
    assert top.dtype == np.int32 and top.min() == -1
    assert (named == image).all(axis=2)[inner].mean() > 0.995


def test_topmost_takes_a_view_and_a_count(flat):
    surface = flat.surface([[[-1, 0.5], [2, 0.5]]] * 3, 3, INK)
    top = topmost(surface, (40, 10), view=(-0.51, 0, 1.49, 1), upto=2)
    assert (top == [-1] * 10 + [1] * 20 + [-1] * 10).all()


def test_topmost_counts_past_two_bytes(flat):
    points = np.full((70_000, 2, 2), 9.0)
    points[-1] = 0.5
    assert set(np.unique(topmost(flat.surface(points, 0.5, INK, region=FREE), (30, 30)))) == {-1, 69_999}


def test_an_unknown_medium_lists_the_names(flat):
    with pytest.raises(PainterError, match=f"'fresco'.*{', '.join(MEDIA)}"):
        render(replace(flat.scatter(1), medium="fresco"), (8, 8))


@pytest.mark.parametrize(
    ("size", "view"), [((0, 8), None), ((8, 20_001), None), ((8, 8), (0, 0, 0, 1)), ((8, 8), (0, 0, np.nan, 1))]
)
def test_a_bad_size_or_view_is_refused(flat, size, view):
    with pytest.raises(PainterError, match=r"size|view"):
        render(flat.scatter(1), size, view=view)
