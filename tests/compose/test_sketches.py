"""A sketch of colored blobs becomes the composition."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

import painter
from painter import Blob, Sketch
from painter.compose.sources import source_for
from painter.model.sketch import BRUSHES
from painter.readers.pictures.sketches import read_sketch
from painter.scenes.sketch.parts import parts_of
from painter.scenes.things import thing_map

SETTINGS = {"seed": 1, "strokes": 3000, "style": 0}
pytestmark = pytest.mark.usefixtures("small_scenes")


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


def test_each_blob_is_a_thing_where_it_was_drawn_and_in_its_color(landscapes):
    painting = painter.paint(landscapes, sketch=MEADOW, **SETTINGS)
    assert set(boxes(painting)) == {"sky", "hills", "field", "sun", "tree"} and painting.aspect == 1.5
    assert boxes(painting)["tree"] == pytest.approx((0.13, 0.22, 0.37, 0.87), abs=0.05)
    picture = cv2.blur(painting.image((150, 100)), (5, 5)).astype(int)
    sun, crown, sky = picture[20, 120], picture[40, 37], picture[8, 60]
    assert sun[0] > sun[2] + 40 and crown.sum() < 0.6 * sky.sum() and crown[1] > crown[0]


def drawn(style, seed):
    """A mountain, a field, a sun and a house, by an unsteady hand."""
    rng, paper = np.random.default_rng(seed), np.full((450, 600, 3), 20 if style == "dark" else 255, np.uint8)
    sun = cv2.ellipse2Poly((110, 80), (38, 38), 0, 0, 340, 20)
    shapes = [
        ((120, 105, 160), [(250, 262), (400, 90), (560, 262)]),
        ((90, 160, 70), [(8, 265), (300, 262), (592, 268), (592, 449), (8, 449)]),
        ((250, 200, 30), sun),
        ((200, 55, 45), [(100, 345), (155, 300), (210, 345), (200, 345), (200, 410), (110, 410), (110, 345)]),
    ]
    for place, (color, corners) in enumerate(shapes):
        line = np.int32(corners + rng.normal(0, 1.5, np.shape(corners)))
        if style in ("filled", "photo of color", "hatched"):
            inside = cv2.fillPoly(np.zeros(paper.shape[:2], np.uint8), [line], 1) > 0
            paper[inside] = 255
            paper[inside & (np.indices(inside.shape).sum(0) % 8 < (3 if style == "hatched" else 8))] = color
        else:
            ink = {"dark": (235, 235, 235), "markers": color, "ballpoint on a table": (30, 50, 160)}.get(
                style, (40,) * 3
            )
            cv2.polylines(paper, [line[:3] if place == 1 else line], place == 3, ink, 2 + 2 * seed, cv2.LINE_AA)
    if "photo" in style or "table" in style:
        rows, columns = np.indices(paper.shape[:2])
        light = (0.95 - columns / 3000) * (1 - 0.2 / (1 + np.exp((800 - rows - columns) / 20)))
        paper = (paper * light[..., None] * (1, 0.95, 0.85) + rng.normal(0, 2, paper.shape)).clip(0, 255)
    if "table" in style:
        paper = cv2.copyMakeBorder(paper, 30, 50, 70, 40, cv2.BORDER_CONSTANT, value=(110, 70, 40))
    return Image.fromarray(paper.astype(np.uint8))


def kinds(sketch):
    return sorted(label.kind for label in painter.labels_of(sketch))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "style", ["filled", "pen", "markers", "dark", "hatched", "photo of pen", "photo of color", "ballpoint on a table"]
)
def test_a_sketch_in_any_medium_gives_the_same_things(tmp_path, style, seed):
    drawn(style, seed).save(file := tmp_path / "a.jpg", quality=88)
    sketch = read_sketch(file)
    labels = {label.kind: label.place for label in painter.labels_of(sketch)}
    assert kinds(sketch) == ["field", "house", "mountain", "sky", "sun"]
    assert labels["sun"] + labels["house"] == pytest.approx((0.18, 0.18, 0.26, 0.8), abs=0.05)


def test_the_outside_sketches_give_one_scene(shared):
    for name in ("control-sketch.png", "pen-3px.png", "phone-sketch.jpg", "dark-mode.png", "hatched.png"):
        assert kinds(read_sketch(shared / "inputs/sketches" / name)) == ["field", "house", "mountain", "sky", "sun"]


def test_every_blob_is_kept_up_to_the_limit_and_a_blank_is_refused(tmp_path):
    def dots(rows):
        paper = np.full((600, 800, 3), 255, np.uint8)
        for row, column in np.ndindex(rows, 16):
            cv2.circle(paper, (25 + 50 * column, 20 + 40 * row), 12, [(200, 0, 0), (0, 130, 0)][column % 2], -1)
        Image.fromarray(paper).save(tmp_path / "dots.png")
        return read_sketch(tmp_path / "dots.png")

    assert len(dots(10).blobs) == 160
    for rows, message in ((14, "blobs.*at most 200, not 224"), (0, "blank")):
        with pytest.raises(painter.PainterError, match=rf"dots\.png.*{message}"):
            dots(rows)


def pen(*line):
    return Blob("#000000", line, 0.004, filled=False)


@pytest.mark.parametrize(
    "house",
    [
        [Blob("#c8402f", (0.3, 0.8, 0.3, 0.55, 0.42, 0.4, 0.54, 0.55, 0.54, 0.8), 0.004)],
        [Blob("#c8402f", (0.3, 0.55, 0.3, 0.8, 0.54, 0.8, 0.54, 0.55, 0.3, 0.55, 0.42, 0.4, 0.54, 0.55), 0.018, False)],
        [Blob("#dc3c3c", (0.6, 0.56, 0.6, 0.7, 0.8, 0.7, 0.8, 0.56, 0.58, 0.56, 0.7, 0.46, 0.82, 0.56), 0.005, False)],
        [pen(0.3, 0.56, 0.3, 0.8, 0.54, 0.8, 0.54, 0.56), pen(0.27, 0.55, 0.42, 0.4, 0.57, 0.55, 0.27, 0.55)],
    ],
)
def test_a_house_in_outline_is_a_house(house):
    assert kinds(Sketch(4 / 3, house)) == ["field", "house", "sky"]


def test_a_horizon_may_run_through_a_roof_and_a_tree():
    crown = np.column_stack([0.72 + 0.1 * np.cos(turns := np.linspace(0, 6.6, 20)), 0.47 + 0.15 * np.sin(turns)])
    tree = pen(*crown.ravel().tolist()), pen(0.7, 0.86, 0.71, 0.62), pen(0.75, 0.86, 0.74, 0.62)
    house = pen(0.2, 0.82, 0.2, 0.66, 0.38, 0.65, 0.38, 0.83, 0.19, 0.82), pen(0.17, 0.67, 0.29, 0.52, 0.41, 0.66)
    assert kinds(Sketch(4 / 3, (pen(0.02, 0.58, 0.98, 0.57), *tree, *house))) == ["field", "house", "sky", "tree"]


def test_a_named_bank_is_land_down_to_the_corner():
    water, bank = (
        Blob(BRUSHES[kind][0], line, 0.018, False, kind)
        for kind, line in (("water", (0.03, 0.5, 0.97, 0.5)), ("field", (0, 0.72, 0.3, 0.76, 0.55, 0.97)))
    )
    assert {part.kind: part.mask[-9, 40] for part in parts_of(Sketch(4 / 3, (water, bank)), 4 / 3)}["field"]


def test_a_boat_in_pen_floats():
    hull, sail = (
        pen(0.4, 0.72, 0.45, 0.8, 0.62, 0.8, 0.68, 0.72, 0.4, 0.72),
        pen(0.53, 0.72, 0.53, 0.45, 0.64, 0.68, 0.53, 0.68),
    )
    assert kinds(Sketch(4 / 3, (pen(0, 0.4, 1, 0.41), hull, sail))) == ["boat", "sky", "water"]


@pytest.mark.parametrize("kind", BRUSHES)
def test_a_named_blob_or_a_label_gives_its_kind_where_it_was_drawn(landscapes, kind):
    blob = Blob("#000000", (0.4, 0.3, 0.6, 0.3, 0.6, 0.55, 0.4, 0.55))
    for sketch in (Sketch(1.5, (replace(blob, kind=kind),)), Sketch(1.5, (blob,)).named(kind, 0.5, 0.45)):
        scene = source_for(landscapes, painter.Recipe(sketch=sketch)).scene
        assert kind in {scene.things[place].kind for place in np.unique(thing_map(scene)[90:115, 150:190])}


@pytest.mark.parametrize(
    ("edit", "box"),
    [
        (painter.Edit.draw("water", (0.5, 0.75, 0.9, 0.75, 0.9, 0.9, 0.5, 0.9, 0.5, 0.75)), (0.5, 0.75, 0.9, 0.9)),
        (painter.Edit.draw("house", (0.6, 0.7, 0.8, 0.7, 0.8, 0.9, 0.6, 0.9)), (0.6, 0.7, 0.8, 0.9)),
        (painter.Edit.add("mountain", 0.65, 0.6), (0.4, 0.3, 0.9, 0.6)),
    ],
    ids=["water", "house", "mountain"],
)
def test_a_named_stroke_on_a_painting_adds_its_thing_there(landscapes, edit, box):
    painting = painter.paint(landscapes, sketch=MEADOW, **SETTINGS)
    edited = painter.edit(painting, painter.Edit.remove("hills-1"), edit)  # they would hide a mountain's foot
    shown = thing_map(edited.scene) == [thing.kind for thing in edited.scene.things].index(edit.thing)
    left, top, wide, tall = cv2.boundingRect(shown.view(np.uint8)) / np.tile(shown.shape[::-1], 2)
    assert (left, top, left + wide, top + tall) == pytest.approx(box, abs=0.06)


def test_a_sketch_refuses_a_kind_that_it_cannot_draw():
    with pytest.raises(painter.PainterError, match="cannot show 'vase'; choose from sky"):
        MEADOW.named("vase", 0.5, 0.5)


def test_a_sketch_is_kept_with_its_painting_whose_things_can_be_edited(landscapes, tmp_path):
    painting = painter.paint(landscapes, sketch=MEADOW.named("water", 0.9, 0.9), **SETTINGS)
    opened = painter.open_painting(painting.save(tmp_path / "a.png", size=64))
    assert opened.recipe == painting.recipe
    assert np.array_equal(painter.paint_recipe(painter.recipe_text(opened), landscapes).state, painting.state)
    edited = painter.edit(opened, painter.Edit.remove("sun-1"), painter.Edit.reroll("tree-1"), artist=landscapes)
    assert set(boxes(edited)) == {"sky", "hills", "water", "tree"}


def test_a_locked_composition_keeps_every_outline(landscapes):
    first = painter.paint(landscapes, sketch=MEADOW, **SETTINGS)
    other = painter.paint(landscapes, replace(first.recipe.reroll(5, ("composition",)), more=("teal",)))
    assert boxes(other) == boxes(first)


@pytest.mark.parametrize("seed", range(0, 40, 3))
def test_any_scribble_gives_a_scene(landscapes, seed):
    rng = np.random.default_rng(seed)
    blobs = [
        Blob(
            rng.choice(["#000000", "#" + rng.bytes(3).hex()]),
            tuple(rng.random(2 * rng.integers(1, 6))),
            rng.random() ** 6,
            rng.random() < 0.3,
            rng.choice([*BRUSHES, *[None] * 20]),
        )
        for _ in range(1 + seed // 3)
    ]
    sketch = Sketch(rng.choice([0.05, 0.7, 1.5, 20]), blobs).named(rng.choice([*BRUSHES]), *rng.random(2))
    assert (thing_map(source_for(landscapes, painter.Recipe(seed, sketch=sketch)).scene) >= 0).all()
    assert painter.labels_of(sketch)
