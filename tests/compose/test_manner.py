"""Restyling gives any source the samples' manner, at the strength that is asked for."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import painter
from painter.compose import manner
from painter.compose.compose import drafted
from painter.readers.source import Picture


@pytest.fixture(scope="module")
def striper():
    """An artist of soft, upright stripes."""
    rng = np.random.default_rng(0)
    marks = cv2.resize(rng.normal(0, 45, (12, 110)), (640, 480), interpolation=cv2.INTER_CUBIC)
    pixels = np.linspace((70, 100, 160), (170, 150, 80), 480)[:, None] + marks[..., None]
    return painter.learn(Picture("stripes", pixels.clip(0, 255).astype(np.uint8)))


def uprightness(painting):
    gray = painting.in_medium("flat").image((400, 300)).mean(2)
    return np.abs(np.diff(gray, axis=1)).mean() / np.abs(np.diff(gray, axis=0)).mean()


@pytest.mark.parametrize("source", ["hills", "photo"])
def test_a_stronger_style_shows_more_of_the_samples_marks(striper, photo, source):
    asked = {"photo": photo} if source == "photo" else {"layout": source}
    plain, styled = (painter.paint(striper, seed=1, aspect=4 / 3, style=style, **asked) for style in (0, 0.7))
    assert uprightness(styled) > 1.5 * uprightness(plain)
    assert np.corrcoef(plain.image((24, 18)).ravel(), styled.image((24, 18)).ravel())[0, 1] > 0.7


def test_a_setting_that_leaves_the_picture_alone_does_not_restyle_it_again(striper, monkeypatch):
    calls = []
    monkeypatch.setattr(manner, "restyled", lambda picture, *_, **__: calls.append(1) or picture)
    recipe = painter.Recipe(seed=77, layout="water", strokes=100)
    for change in ({}, {"brush": 2}, {"stickiness": 1}, {"more": "teal"}, {"medium": "ink"}, {"brush_seed": 3}):
        painter.paint(striper, recipe, **change)
    assert len(calls) == 1


def test_a_printmaker_keeps_the_exact_line(prints):
    plain, styled = (painter.paint(prints, seed=1, layout="peaks", strokes=900, style=style) for style in (0, 1))
    assert np.array_equal(plain.strokes.points, styled.strokes.points) and len(plain.regions.region) > 20


def test_each_strength_gives_its_own_picture_of_a_photo(striper, photo):
    weak, strong = (painter.paint(striper, seed=1, photo=photo, style=style) for style in (0.2, 0.9))
    assert uprightness(strong) > 1.2 * uprightness(weak)


def test_what_a_samples_mask_hides_has_no_effect(striper, photo):
    (sample,) = striper.samples
    mask, marked = np.ones((60, 80), bool), sample.features.picture.copy()
    mask[10:50, 10:50], marked[112:368, 112:368] = False, 255 - marked[112:368, 112:368]

    def painted(picture, mask=mask):
        features = replace(sample.features, faceless=mask)
        vars(features)["picture"] = picture  # encoding it again would change every pixel a little
        return painter.paint(replace(striper, samples=(replace(sample, features=features),)), seed=1, photo=photo)

    assert np.array_equal(painted(marked).strokes.color, painted(sample.features.picture).strokes.color)
    bare = np.ones_like(mask)
    assert not np.array_equal(painted(marked, bare).strokes.color, painted(sample.features.picture, bare).strokes.color)


def test_only_the_chosen_samples_give_the_marks(striper, photo):
    stripes = striper.samples[0].features.picture
    both = painter.learn(
        [Picture("upright", stripes), Picture("level", cv2.resize(stripes.swapaxes(0, 1), (640, 480)))]
    )
    settings = {"seed": 1, "photo": photo, "photo_colors": 1}
    upright, level = (uprightness(painter.paint(both, samples=(place,), **settings)) for place in (0, 1))
    assert upright > 1.3 and level < 1 / 1.3


def test_a_draft_leaves_no_trace_in_the_painting(striper, photo):
    recipe = painter.Recipe(seed=5, strokes=800)
    alone = painter.paint(striper, recipe, photo=photo)
    manner._kept.clear()
    drafted(striper, recipe, photo.pixels)
    assert np.array_equal(painter.paint(striper, recipe, photo=photo).strokes.points, alone.strokes.points)
