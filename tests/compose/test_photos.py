"""Repainting a photo: its crop, its own colors and its clear parts."""

import tracemalloc

import cv2
import numpy as np
import pytest

import painter
from painter.api.paintings.painting import photo_pixels
from painter.color.oklab import to_lab
from painter.readers.source import Picture
from painter.scenes.photo import crop_of

SETTINGS = {"seed": 1, "strokes": 4000, "style": 0}
SKIN, SUIT = (224, 172, 140), (240, 110, 20)


def figure():
    pixels = np.full((300, 200, 3), (150, 160, 175), np.uint8)
    cv2.circle(pixels, (100, 60), 40, SKIN, -1)
    pixels[105:160, 50:150] = SUIT
    return Picture("figure", pixels)


def hue_gap(painting, rows, color):
    """In degrees, on average down the middle of these rows."""
    seen, wanted = to_lab(cv2.blur(painting.image((200, 300)), (9, 9))[rows, 85:115]), to_lab(np.uint8(color))
    return np.abs(np.degrees(np.arctan2(seen[..., 2], seen[..., 1]) - np.arctan2(wanted[2], wanted[1]))).mean()


def test_skin_and_vivid_clothes_keep_their_hue_in_colors_that_join_the_matrix(landscapes, full_size):
    painting = painter.paint(landscapes, photo=figure(), seed=1)
    assert hue_gap(painting, slice(45, 75), SKIN) < 10 and hue_gap(painting, slice(120, 145), SUIT) < 5
    assert set(painting.chain.names) - set(landscapes.palette.names)
    assert np.array_equal(painter.chain_for(landscapes, painting.recipe, figure()).matrix, painting.chain.matrix)


def test_photo_colors_runs_from_the_artists_matrix_to_the_photo(landscapes):
    paintings = [painter.paint(landscapes, photo=figure(), photo_colors=x, **SETTINGS) for x in (0, 0.5, 1)]
    gaps = [np.abs(each.image((200, 300)) - figure().pixels.astype(int)).mean() for each in paintings]
    assert gaps[0] > gaps[1] > gaps[2] and paintings[0].chain.fitted


def test_a_crop_keeps_the_subject_unless_the_user_moves_it(landscapes):
    _, top, _, bottom = crop_of(figure().pixels, 1.2)
    assert top < 20 / 300 and bottom > 160 / 300
    below = painter.paint(landscapes, photo=figure(), photo_crop=(0, 0.6, 1, 1), photo_colors=1, **SETTINGS)
    assert below.aspect == pytest.approx(200 / 120) and below.image(100)[..., 0].max() < 215
    with pytest.raises(painter.PainterError, match="X0 left of X1"):
        painter.Recipe(photo_crop=(0.5, 0, 0.2, 1))


@pytest.mark.parametrize(("name", "head"), [("portrait-man", (0.06, 0.33)), ("portrait-woman", (0.09, 0.4))])
def test_a_portrait_on_a_wide_canvas_keeps_its_head(shared, name, head):
    _, top, _, bottom = crop_of(photo_pixels(shared / "photos" / f"{name}.jpg"), 16 / 9)
    assert top <= head[0] and bottom >= head[1]


def test_what_is_clear_in_a_photo_stays_clear(landscapes):
    ring = cv2.circle(np.zeros((300, 200), np.uint8), (100, 120), 60, 1, 44)
    painting = painter.paint(landscapes, photo=Picture("ring", figure().pixels, ring > 0), **SETTINGS)
    alpha, margin = painting.image((200, 300), transparent=True)[..., 3], np.ones((7, 7), np.uint8)
    assert not alpha[cv2.dilate(ring, margin) == 0].any() and alpha[cv2.erode(ring, margin) > 0].mean() > 230


@pytest.mark.parametrize("asked", [{"photo_colors": 1}, {"palette": "black,gray,white"}])
def test_gray_stays_gray(landscapes, photo, asked):
    gray = Picture("gray", photo.pixels[..., :1].repeat(3, 2)) if "photo_colors" in asked else photo
    painting = painter.paint(landscapes, seed=1, photo=gray, strokes=4000, style=0.3, **asked)
    assert np.ptp(painting.strokes.color, axis=1).max() <= 3 and np.ptp(painting.palette.rgb, axis=1).max() <= 2


@pytest.mark.parametrize("shape", [(1, 30_000), (30_000, 1)])
def test_a_photo_of_an_extreme_shape_takes_the_usual_memory(landscapes, shape, full_size):
    line = Picture("line", np.random.default_rng(0).integers(256, size=(*shape, 3), dtype=np.uint8))
    painter.paint(landscapes, photo=figure(), **SETTINGS)  # so that loading is not counted
    tracemalloc.start()
    painting = painter.paint(landscapes, photo=line, **SETTINGS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6 and max(painting.aspect, 1 / painting.aspect) == 20


def test_the_middle_of_a_wide_erasure_takes_the_colors_beside_it(landscapes, full_size):
    pixels = np.full((120, 160, 3), (230, 200, 120), np.uint8)
    pixels[84:] = 20
    before = painter.paint(landscapes, photo=Picture("a", pixels), photo_colors=1, style=0, strokes=1500, seed=1)
    after = painter.edit(before, painter.Edit.erase(0.15, 0.1, 0.85, 0.9))
    old, new = (each.image((160, 120))[36:48, 72:88].mean() for each in (before, after))
    assert abs(new - old) < 15
