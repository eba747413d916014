"""What each setting of a recipe changes, and what it leaves alone."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import painter
from painter.readers.source import Picture
from painter.render.replay import topmost
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.registry import load


def test_the_same_recipe_gives_the_same_pixels(landscapes):
    first, again, other = (
        np.asarray(painter.paint(landscapes, seed=seed, style=0).image((320, 240))) for seed in (5, 5, 6)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_large_export_scaled_down_matches_the_preview(landscapes):
    painting = painter.paint(landscapes, seed=2, style=0)
    preview, large = (
        np.asarray(Image.fromarray(np.asarray(painting.image(size))).resize((400, 300), Image.BOX), float)
        for size in ((800, 600), (2400, 1800))
    )
    assert np.abs(preview - large).mean() < 3


def test_the_medium_moves_no_stroke(landscapes):
    oil, pastel = (painter.paint(landscapes, seed=3, medium=medium, style=0) for medium in ("oil", "pastel"))
    assert np.array_equal(oil.strokes.points, pastel.strokes.points)
    assert (oil.medium, pastel.medium) == ("oil", "pastel")


def test_locks_keep_their_stage_and_free_the_others(landscapes):
    def outline(painting):
        return np.concatenate([thing.outline.corners for thing in painting.scene.things]).tobytes()

    first = painter.paint(landscapes, seed=1, style=0, detail=0.25)
    colors, composition, both = (
        painter.paint(landscapes, first.recipe.reroll(4, keep))
        for keep in (("color",), ("composition",), ("color", "composition"))
    )
    assert np.array_equal(colors.state, first.state) and colors.mood == first.mood
    assert outline(colors) != outline(first)
    assert not np.array_equal(composition.state, first.state) and composition.layout == first.layout
    assert outline(composition) == outline(first)
    assert np.array_equal(both.state, first.state) and (outline(both) == outline(first))
    assert not np.array_equal(both.strokes.points, first.strokes.points)


def test_brush_and_detail_do_what_they_say(landscapes):
    usual = painter.paint(landscapes, seed=1, layout="hills", style=0)
    broad, sparse = (
        painter.paint(landscapes, replace(usual.recipe, **change)) for change in ({"brush": 2}, {"detail": 0.5})
    )
    assert np.median(broad.strokes.width) > 1.4 * np.median(usual.strokes.width)
    assert len(sparse.strokes) == pytest.approx(len(usual.strokes) / 2, abs=1)


def test_a_mood_is_a_few_samples_and_all_is_the_artists_own_chain(landscapes):
    moods = {painter.paint(landscapes, seed=seed, layout="weave").mood for seed in range(6)}
    assert len(moods) > 2 and all(1 <= len(mood) <= 3 for mood in moods)
    whole = painter.paint(landscapes, seed=1, layout="weave", mood="all")
    assert whole.mood == () and np.array_equal(whole.chain.matrix, landscapes.chain.matrix)
    chosen = painter.paint(landscapes, seed=1, layout="weave", samples=(4,))
    assert chosen.chain.counts.sum() == len(landscapes.samples[4].states) + 1


@pytest.mark.parametrize("layout", [name for name in painter.LAYOUTS if isinstance(load(name), BuiltInLayout)])
@pytest.mark.parametrize("aspect", [0.6, 2.2])
def test_scenes_cover_portrait_and_wide_canvases(landscapes, layout, aspect):
    painting = painter.paint(landscapes, seed=7, layout=layout, aspect=aspect, strokes=3000, style=0)
    assert len(painting.strokes) == 3000
    assert (topmost(painting, (round(150 * aspect), 150)) < 0).mean() < 0.002


@settings(max_examples=20)
@given(
    layout=st.sampled_from([name for name in painter.LAYOUTS if name != "own"]),
    seed=st.integers(0, 2**32 - 1),
    aspect=st.sampled_from([0.05, 0.3, 1.0, 5.0, 20.0]),
    strokes=st.sampled_from([1, 2, 30, 900]),
    looseness=st.sampled_from([-1, 0, 1]),
    name=st.sampled_from(["red", "red blue red red", "Sunny Rainy Rainy Fog Sunny Sunny"]),
)
def test_any_recipe_paints(tmp_path_factory, name, layout, strokes, **chosen):
    file = tmp_path_factory.mktemp("artist") / "record.txt"
    file.write_text(name)
    painting = painter.paint(painter.learn(file, tokens=False), layout=layout, strokes=strokes, **chosen)
    assert len(painting.strokes) == strokes


@pytest.mark.parametrize("shape", [(1, 1), (40, 8000), (64, 64)])
def test_one_flat_color_is_learned_and_painted(shape):
    artist = painter.learn(Picture("plain", np.full((*shape, 3), (200, 40, 40), np.uint8)))
    assert artist.palette.rgb.tolist() == [[200, 40, 40]]
    assert (
        np.abs(
            np.asarray(painter.paint(artist, seed=1, aspect=4 / 3).image((40, 30)), float).mean((0, 1)) - (200, 40, 40)
        ).max()
        < 30
    )


def test_a_photo_keeps_its_subject_and_its_small_features(landscapes, photo):
    painting = painter.paint(landscapes, seed=1, photo=photo)
    gray = np.asarray(painting.image((400, 300)), float).mean(2)
    assert painting.layout == "photo"
    assert np.corrcoef(gray.ravel(), photo.pixels.mean(2).ravel())[0, 1] > 0.8
    assert max(gray[120, 222], gray[120, 278]) < gray[150:170, 240:260].mean() - 50


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"layout": "hils"}, "no layout 'hils'.*hills"),
        ({"medium": "tar"}, "tar.*oil"),
        ({"strokes": 0}, "strokes must be a whole number from 1"),
        ({"seed": -1}, "seed must be"),
        ({"brush": float("nan")}, "brush must be"),
        ({"mood": "sad"}, "mood must be a seed or 'all'"),
        ({"samples": (99,)}, "12 samples"),
        ({"layout": "own"}, "no sample of ada-strip lends"),
        ({"layout": "strip", "brush": 2}, "set its strokes instead"),
        ({"layout": "weave", "without_things": "tree"}, "weave has no things"),
        ({"photo_colors": 1}, "need a photo"),
        ({"layout": "hills", "sketch": painter.Sketch(1, [painter.Blob("#008000", (0.5, 0.5))])}, "takes the place"),
        ({"colour": 3}, "no setting 'colour'"),
    ],
)
def test_a_bad_setting_is_named(strips, chosen, cause):
    with pytest.raises(painter.PainterError, match=cause):
        painter.paint(strips, **chosen)


@pytest.mark.parametrize("layout", ["hills", "hils"])
def test_a_photo_takes_no_layout(strips, photo, layout):
    with pytest.raises(painter.PainterError, match=r"takes the place of the layout|no layout 'hils'"):
        painter.paint(strips, photo=photo, layout=layout)


def test_locked_colors_keep_their_walks_whatever_layout_auto_draws(strips):
    for seed in range(5):
        first = painter.paint(strips, seed=seed, detail=0.25)
        assert np.array_equal(painter.paint(strips, first.recipe.reroll(seed + 6, ("color",))).state, first.state)


def test_looseness_changes_the_brushwork_of_the_same_scene():
    prints = painter.load_artist("tomo-harukaze")
    usual, loose = (painter.paint(prints, seed=2, layout="peaks", looseness=level) for level in (0, 1))
    assert (loose.strokes.region < 0).mean() > 0.5 > (usual.strokes.region < 0).mean()
    assert np.corrcoef(usual.image((48, 32)).ravel(), loose.image((48, 32)).ravel())[0, 1] > 0.85
