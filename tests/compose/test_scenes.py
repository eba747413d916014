"""A scene is data: named things that are stored with the painting, and that change one at a time."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import painter
from painter.base.fields import canvas_size
from painter.color.oklab import to_hex, to_lab
from painter.compose.sources import source_for
from painter.model.scene import Fill
from painter.scenes.request import supply_of
from painter.scenes.things import thing_map
from painter.target.plain import plain

BLUR = 12  # pixels over which a thing is held from restyling


def reach_of(thing, scene):
    """The pixels of a thing, of its shadows and lights, and of any water below that mirrors them."""
    width, height = canvas_size(scene.aspect)
    mask = np.zeros((height, width), np.uint8)
    for polygon in thing.outline.polygons():
        cv2.fillPoly(mask, [np.round(polygon * height).astype(np.int32)], 1)
    for glow in thing.shapes[thing.shapes["glow"] > 0]:
        assert glow["fill"] == Fill.RADIAL
        x, y, dx, dy = (round(glow[name] * height) for name in ("x", "y", "dx", "dy"))
        cv2.ellipse(mask, (x, y), (abs(dx), abs(dy)), np.degrees(glow["angle"]), 0, 360, 1, -1)
    for other in scene.things:
        for water in other.shapes[other.shapes["mirror"] > 0]:
            mask[round(water["y"] * height) :] |= mask.max(0)
    return cv2.dilate(mask, np.ones((2 * BLUR + 1,) * 2, np.uint8)) > 0


@pytest.mark.parametrize(("layout", "kind"), [("hills", "tree"), ("peaks", "boat"), ("bouquet", "vase")])
def test_a_change_to_one_thing_leaves_the_rest_of_the_target_alone(landscapes, layout, kind, full_size):
    scene = source_for(landscapes, painter.Recipe(seed=4, layout=layout)).scene
    thing = [each for each in scene.things if each.kind == kind][-1]
    moved = thing.moved((0.05, 0))
    changed = replace(scene, things=tuple(moved if each is thing else each for each in scene.things))
    before, after = plain(scene), plain(changed)
    differs = (before.pixels != after.pixels).any(2) | (before.angle != after.angle) | (before.freedom != after.freedom)
    reach = reach_of(thing, scene) | reach_of(moved, scene)
    assert differs.any() and reach.mean() < 0.6 and not differs[~reach].any()


def test_another_seed_for_one_thing_redraws_no_other(landscapes):
    source = source_for(landscapes, painter.Recipe(seed=4, layout="woods"))
    rerolled = source.scene_for(replace(source.request, rerolled={"tree-2": 1}))
    before, after = ({t.id: t.outline.corners.tobytes() for t in each.things} for each in (source.scene, rerolled))
    assert [name for name in before if before[name] != after[name]] == ["tree-2"]


def scenes_of(artist, layout, count=8):
    return [source_for(artist, painter.Recipe(seed, layout)).scene for seed in range(count)]


def test_a_layout_faces_either_way(landscapes):
    assert {scene.focus[0] < scene.aspect / 2 for scene in scenes_of(landscapes, "hills")} == {True, False}


def test_no_tree_stands_in_the_path(landscapes):
    for scene in scenes_of(landscapes, "woods"):
        road = thing_map(replace(scene, things=tuple(each for each in scene.things if each.kind == "road"))) == 0
        for tree in (each for each in scene.things if each.kind == "tree"):
            x, y = (tree.outline.corners[tree.outline.corners[:, 1].argmax()] * len(road)).astype(int)
            assert not road[y : y + 1, max(x, 0) : max(x + 1, 0)].any()


def test_a_scenes_colors_come_in_the_amounts_of_the_chain(landscapes):
    """The same samples, under the chains of several moods."""
    weights = np.ones(len(landscapes.samples))
    chains = [source_for(landscapes, painter.Recipe(seed)).mood.chain for seed in range(8)]
    wanted = [chain.shares @ landscapes.palette.only(chain.names).lab for chain in chains]
    found = [supply_of(landscapes, weights, chain).canvas_colors.mean(0) for chain in chains]
    assert np.corrcoef(np.array(wanted)[:, 0], np.array(found)[:, 0])[0, 1] > 0.9


def test_the_scene_and_each_strokes_thing_are_stored(landscapes, tmp_path):
    painting = painter.paint(landscapes, seed=2, layout="hills", strokes=4000, style=0)
    again = painter.open_painting(painting.save(tmp_path / "hills.png", size=(40, 30)))
    assert {"sky", "field", "tree"} <= {thing.kind for thing in again.scene.things}
    for stored, made in zip(again.scene.things, painting.scene.things, strict=True):
        assert (stored.id, stored.depth, stored.color, stored.seed) == (made.id, made.depth, made.color, made.seed)
        assert np.array_equal(stored.outline.corners, made.outline.corners) and np.array_equal(stored.table, made.table)
    kinds = np.array([thing.kind for thing in again.scene.things])[again.thing]
    heights = again.strokes.points[:, 2, 1]
    assert np.quantile(heights[kinds == "sky"], 0.9) < np.quantile(heights[kinds == "field"], 0.1)


@pytest.mark.parametrize("source", ["photo", "own"])
def test_a_painting_keeps_no_picture_of_its_photo_or_its_samples(views, photo, source):
    asked = {"photo": photo} if source == "photo" else {"layout": source}
    scene = painter.paint(views, seed=1, strokes=200, style=0, **asked).scene
    assert any(thing.is_pictured for thing in scene.things) and all(thing.picture is None for thing in scene.things)


def test_a_retouch_follows_a_recolored_palette(landscapes, full_size):
    artist = landscapes
    for name, rgb in zip(artist.palette.names, artist.palette.rgb, strict=True):
        artist = painter.with_color(artist, name, to_hex(rgb[::-1]))
    before = painter.paint(artist, seed=3, layout="water", aspect=4 / 3, detail=0.4, style=0)
    after = painter.edit(before, painter.Edit.repaint(0.1, 0.05, 0.6, 0.3))
    old, new = (to_lab(each.image((480, 360)))[18:108, 48:288].mean((0, 1)) for each in (before, after))
    assert np.abs(new - old).max() < 0.02
