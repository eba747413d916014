"""More or less of a color, and a given palette."""

import numpy as np
import pytest

import painter
from painter.color.names import rgb_of
from painter.color.oklab import to_hex, to_lab
from painter.color.recoloring import likeness
from painter.markov.edits import regrouped

SETTINGS = {"seed": 2, "strokes": 4000, "aspect": 1.3, "style": 0}


def shown(painting, color):
    return likeness(to_lab(painting.image(160)).reshape(-1, 3), to_lab(rgb_of(color))).mean()


def in_matrix(painting, color):
    return painting.chain.shares @ likeness(painting.palette.lab, to_lab(rgb_of(color)))


@pytest.mark.parametrize("layout", ["own", "hills", "weave"])
def test_more_of_a_color_that_the_artist_lacks_shows_in_the_picture_and_the_matrix(artist_for, layout):
    artist = artist_for(layout)
    plain = painter.paint(artist, layout=layout, **SETTINGS)
    lacked = min(("magenta", "lime"), key=lambda color: in_matrix(plain, color))
    asked = painter.paint(artist, layout=layout, more=lacked.title(), **SETTINGS)
    assert shown(asked, lacked) > shown(plain, lacked) + 0.12
    assert in_matrix(asked, lacked) > in_matrix(plain, lacked) + 0.12
    assert np.array_equal(painter.chain_for(artist, asked.recipe).matrix, asked.chain.matrix)
    assert asked.chain.expected_length == pytest.approx(plain.chain.expected_length, rel=1e-3)


@pytest.mark.parametrize("layout", ["own", "hills"])
def test_less_of_a_color_takes_most_of_it_away(artist_for, layout):
    artist = artist_for(layout)
    plain = painter.paint(artist, layout=layout, **SETTINGS)
    color = max(("green", "blue", "orange"), key=lambda color: shown(plain, color))
    without = painter.paint(artist, layout=layout, less=color, **SETTINGS)
    assert shown(without, color) < shown(plain, color) / 2
    assert in_matrix(without, color) < in_matrix(plain, color) / 2


def test_black_and_white_are_asked_for_by_their_lightness(landscapes):
    asked = {"more": "black"}, {"less": "white"}, {}, {"more": "white"}
    lightness = [painter.paint(landscapes, layout="hills", **each, **SETTINGS).image(80).mean() for each in asked]
    assert max(lightness[:2]) < lightness[2] < lightness[3]


def test_a_palette_is_the_states_whether_typed_or_in_a_file(landscapes, tmp_path):
    (file := tmp_path / "three.gpl").write_text("GIMP Palette\n0 0 128 a\n255 127 80 b\n250 240 220 c\n")
    typed = painter.paint(landscapes, palette="Navy, coral,FAF0DC", **SETTINGS)
    read = painter.paint(landscapes, palette=file, **SETTINGS)
    assert list(typed.palette.hex.values()) == list(read.palette.hex.values()) == ["#000080", "#ff7f50", "#faf0dc"]
    assert typed.chain.names[:2] == ("navy", "coral") and np.array_equal(typed.strokes.color, read.strokes.color)
    assert set(typed.state) == {0, 1, 2}


def test_more_of_a_color_joins_a_palette_and_leaves_the_others_their_places(landscapes):
    painting = painter.paint(landscapes, layout="hills", palette="navy,coral", more="lime", **SETTINGS)
    assert painting.chain.names == ("navy", "coral", "lime") and painting.chain.shares.min() > 0.12
    assert painting.chain.shares.argmax() == 2


def test_of_a_large_palette_the_colors_that_suit_the_picture_are_taken(landscapes):
    palette = [to_hex(rgb) for rgb in np.random.default_rng(0).integers(256, size=(431, 3))]
    plain, painting = (painter.paint(landscapes, layout="hills", palette=each, **SETTINGS) for each in ((), palette))
    assert 8 < len(painting.palette) <= 32 and set(painting.palette.hex.values()) <= set(palette)
    assert np.abs(to_lab(painting.image(40)) - to_lab(plain.image(40))).mean() < 0.03


@pytest.mark.parametrize("asked", [{"more": "magenta"}, {"palette": "navy,magenta,ivory"}])
def test_a_color_that_was_asked_for_can_open_every_walk_and_then_glows(landscapes, asked):
    plain, opened = (
        painter.paint(landscapes, layout="hills", start=each, **asked, **SETTINGS) for each in (None, "Magenta")
    )
    assert opened.palette.names[opened.state[0]] == "magenta"
    assert to_lab(opened.image(80))[..., 1].mean() > to_lab(plain.image(80))[..., 1].mean() + 0.01


def test_asking_for_colors_moves_nothing_and_is_kept_with_the_painting(landscapes, tmp_path):
    plain = painter.paint(landscapes, layout="water", **SETTINGS)
    asked = painter.paint(landscapes, plain.recipe, more=["teal", "#ffaa00"], less="green")
    assert [(t.id, t.box) for t in painter.things(asked)] == [(t.id, t.box) for t in painter.things(plain)]
    assert painter.open_painting(asked.save(tmp_path / "a.png", size=64)).recipe == asked.recipe
    assert np.array_equal(painter.paint_recipe(painter.recipe_text(asked), landscapes).state, asked.state)
    other = painter.paint(landscapes, asked.recipe.reroll(9, ("color",)))
    assert np.array_equal(other.state, asked.state) and other.palette.hex == asked.palette.hex


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"more": "tael"}, "did you mean teal"),
        ({"more": "red", "less": "Red"}, "both"),
        ({"less": 3}, "less must be a list"),
    ],
)
def test_a_wrong_request_names_its_cause(asked, cause):
    with pytest.raises(painter.PainterError, match=cause):
        painter.Recipe(**asked)


@pytest.mark.parametrize("seed", range(6))
def test_regrouping_shares_out_the_steady_state(seed):
    rng = np.random.default_rng(seed)
    chain = painter.Chain.fit([rng.integers(5, size=60) for _ in range(4)], "abcde", tokens=bool(seed % 2))
    parts = rng.dirichlet(np.ones(3), 5)
    assert regrouped(chain, "xyz", parts).shares == pytest.approx(chain.shares @ parts, abs=1e-6)


def test_things_take_the_palette_too_so_that_an_edit_stays_in_it(landscapes):
    painting = painter.paint(landscapes, layout="hills", palette="black,gray,white", **SETTINGS)
    assert np.ptp([thing.color for thing in painting.scene.things], axis=1).max() <= 4


def test_less_of_a_color_that_the_palette_lacks_is_refused(landscapes):
    with pytest.raises(painter.PainterError, match="the palette has no green"):
        painter.paint(landscapes, layout="weave", palette="navy,coral", less="green")


def test_a_start_that_the_palette_leaves_out_falls_to_its_nearest_color(strips):
    painting = painter.paint(strips, seed=1, layout="weave", palette="black,white", start="cream")
    assert painting.chain.matrix[0, painting.chain.place("white")] == 1
