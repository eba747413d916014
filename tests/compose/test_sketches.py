"""A sketch of colored blobs becomes the composition."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

import painter
from painter import Blob, Sketch

SETTINGS = {"seed": 1, "strokes": 3000}


def disc(color, x, y, radius):
    return Blob(color, (x, y), radius, filled=False)


MEADOW = Sketch(
    1.5,
    (
        Blob("#66aa44", (0.05, 0.6, 0.95, 0.6), 0.03, filled=False),
        disc("#ffdd33", 0.8, 0.2, 0.08),
        Blob("#553311", (0.25, 0.85, 0.25, 0.5), 0.02, filled=False),
        disc("#115522", 0.25, 0.4, 0.18),
    ),
)


def boxes(painting):
    return {thing.kind: thing.box for thing in painter.things(painting)}


@pytest.mark.parametrize("lends", [True, False])
def test_each_blob_is_a_thing_where_it_was_drawn_and_in_its_color(landscapes, lends):
    artist = landscapes if lends else painter.with_forms(landscapes, range(len(landscapes.samples)), False)
    assert bool(artist.lenders) == lends
    painting = painter.paint(artist, sketch=MEADOW, **SETTINGS)
    assert set(boxes(painting)) == {"sky", "field", "sun", "tree"} and painting.aspect == 1.5
    assert boxes(painting)["tree"] == pytest.approx((0.13, 0.22, 0.37, 0.87), abs=0.05)
    picture = cv2.blur(painting.image((150, 100)), (5, 5)).astype(int)
    sun, crown, sky = picture[20, 120], picture[40, 37], picture[8, 60]
    assert sun[0] > sun[2] + 40 and crown.sum() < 0.6 * sky.sum() and crown[1] > crown[0]


def test_a_file_gives_the_same_things_even_as_a_jpeg(landscapes, tmp_path):
    pixels = np.full((200, 300, 3), 255, np.uint8)
    cv2.line(pixels, (15, 120), (285, 120), (102, 170, 68), 12)
    cv2.circle(pixels, (240, 40), 16, (255, 221, 51), -1)
    cv2.line(pixels, (75, 170), (75, 100), (85, 51, 17), 8)
    cv2.circle(pixels, (75, 80), 36, (17, 85, 34), -1)
    Image.fromarray(pixels).save(file := tmp_path / "meadow.jpg", quality=80)
    assert set(boxes(painter.paint(landscapes, sketch=file, **SETTINGS))) == {"sky", "field", "sun", "tree"}
    Image.new("RGB", (40, 30), "white").save(file)
    with pytest.raises(painter.PainterError, match=r"meadow\.jpg.*blank"):
        painter.paint(landscapes, sketch=file)


def test_a_sketch_is_kept_with_its_painting_whose_things_can_be_edited(landscapes, tmp_path):
    painting = painter.paint(landscapes, sketch=MEADOW, **SETTINGS)
    opened = painter.open_painting(painting.save(tmp_path / "a.png", size=64))
    assert np.array_equal(painter.paint_recipe(painter.recipe_text(opened), landscapes).state, painting.state)
    edited = painter.edit(opened, painter.Edit.remove("sun-1"), painter.Edit.reroll("tree-1"), artist=landscapes)
    assert set(boxes(edited)) == {"sky", "field", "tree"}


def test_a_locked_composition_keeps_every_outline(landscapes):
    first = painter.paint(landscapes, sketch=MEADOW, **SETTINGS)
    other = painter.paint(landscapes, replace(first.recipe.reroll(5, ("composition",)), more=("teal",)))
    assert boxes(other) == boxes(first)


@pytest.mark.parametrize("seed", range(8))
def test_any_scribble_gives_a_painting(landscapes, seed):
    rng = np.random.default_rng(seed)
    blobs = [
        Blob("#" + rng.bytes(3).hex(), tuple(rng.random(2 * rng.integers(1, 6))), rng.random() ** 4, rng.random() < 0.5)
        for _ in range(1 + 2 * seed)
    ]
    aspect = float(rng.choice([0.05, 0.7, 1.5, 20]))
    assert painter.things(painter.paint(landscapes, sketch=Sketch(aspect, tuple(blobs)), seed=seed, strokes=300))
