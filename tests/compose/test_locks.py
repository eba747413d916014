"""Each lock holds against every other control."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import painter
from painter import Edit, Recipe
from painter.api.paintings.recipes import read_recipe, with_edits_of
from painter.api.paintings.spec import SEED_FIELDS, PaintingSpec
from painter.color.oklab import VIVID, to_lab
from painter.compose.sources import source_for
from painter.model.checks import settings_of

# The two ends of every control that is a number, so that a new one is tested by being declared.
CHANGES = [
    (name, value)
    for name, declared in settings_of(Recipe).items()
    if declared.kind is float and name != "aspect"
    for value in (declared.low, declared.high)
] + [("strokes", 900), ("strokes", 60_000), ("medium", "pastel")]
BOTH = ("composition", "color")


def scene(spec):
    return source_for(spec.artist, spec.recipe).scene


def outlines(drawn):
    return {
        thing.id: thing.outline.corners.tobytes() for thing in drawn.things if thing.kind not in ("stars", "flowers")
    }


def colors(drawn, kinds=None):
    return {thing.id: to_lab(np.array(thing.color)) for thing in drawn.things if not kinds or thing.kind in kinds}


@pytest.mark.parametrize(("name", "value"), CHANGES)
@pytest.mark.parametrize("layout", ["hills", "own"])
def test_a_locked_scene_keeps_its_things_and_their_colors(artist_for, layout, name, value):
    spec = PaintingSpec(artist_for(layout), Recipe(seed=0, layout=layout))
    before, after = scene(spec), scene(spec.adjusted(BOTH, **{name: value}))
    assert outlines(after) == outlines(before)
    assert max(np.linalg.norm((colors(after)[id] - old) * VIVID) for id, old in colors(before).items()) < 0.1


@pytest.mark.parametrize("layout", ["hills", "water", "own", "auto"])
def test_a_locked_composition_outlasts_new_colors_moods_and_samples(artist_for, layout):
    spec, keep = PaintingSpec(artist_for(layout), Recipe(seed=2, layout=layout)), ("composition",)
    others = [spec.rerolled(seed, keep) for seed in (5, 6)]
    others += [spec.adjusted(keep, **change) for change in ({"mood": "7"}, {"mood": "all"}, {"samples": (1, 2)})]
    assert all(outlines(scene(other)) == outlines(scene(spec)) for other in others)


@pytest.mark.parametrize("layout", ["hills", "own"])
def test_one_lock_after_the_other_holds_what_is_on_the_canvas(artist_for, layout):
    first = PaintingSpec(artist_for(layout), Recipe(seed=2, layout=layout))
    second = first.rerolled(11, ("color",))
    assert scene(second).samples[:1] == scene(first).samples[:1] and outlines(scene(second)) != outlines(scene(first))
    third = second.rerolled(12, ("composition",))
    assert outlines(scene(third.rerolled(13, ("composition",)))) == outlines(scene(third)) == outlines(scene(second))


@pytest.mark.parametrize("aspect", [0.7, 2.0])
@pytest.mark.parametrize("layout", ["hills", "own"])
def test_another_canvas_extends_or_crops_a_locked_scene(artist_for, layout, aspect):
    spec = PaintingSpec(artist_for(layout), Recipe(seed=4, layout=layout))
    locked = spec.adjusted(("composition",), aspect=aspect)
    before, after = scene(spec), scene(locked)
    assert after.aspect == aspect and [(t.id, t.color) for t in after.things] == [
        (t.id, t.color) for t in before.things
    ]
    for old, new in zip(before.things, after.things, strict=True):
        if old.kind in ("tree", "house"):
            assert np.divide(*np.ptp(new.outline.corners, axis=0)) == pytest.approx(
                np.divide(*np.ptp(old.outline.corners, axis=0)), 3e-3
            )
    assert outlines(scene(locked.adjusted(("composition",), aspect=None))) == outlines(before)
    assert outlines(scene(spec.adjusted(aspect=aspect))) != outlines(after)


@pytest.mark.parametrize("name", ["landscapes", "prints"])
def test_locked_colors_keep_the_hour_of_the_day(name, request):
    for seed in range(2):
        spec = PaintingSpec(request.getfixturevalue(name), Recipe(seed=seed, layout="hills"))
        others = [spec.rerolled(other, ("color",)) for other in (10, 11)]
        others += [spec.adjusted(("color",), **change) for change in ({"layout": "water"}, {"aspect": 0.7})]
        skies = np.array([scene(each).things[0].shapes[["start", "end"]][0].tolist() for each in (spec, *others)])
        assert np.linalg.norm((skies - skies[0]) * VIVID, axis=-1).max() < 0.1


@pytest.mark.parametrize("change", [{"aspect": 2.0}, {"layout": "woods"}, {"medium": "ink"}, {"looseness": 0.0}])
def test_locked_colors_keep_their_walks(landscapes, change):
    spec = PaintingSpec(landscapes, Recipe(seed=1, layout="hills")).rerolled(9, ("color",))
    first, second = (
        painter.paint(landscapes, each.recipe, style=0) for each in (spec, spec.adjusted(("color",), **change))
    )
    assert np.array_equal(first.state, second.state)


@pytest.mark.parametrize(("name", "value"), [*CHANGES, ("aspect", 2.0), ("mood", "3"), ("layout", "woods")])
def test_no_control_touches_a_locked_seed(landscapes, name, value):
    stages = ("composition", "color", "brush")
    recipe = PaintingSpec(landscapes, Recipe(seed=1)).rerolled(9, stages).adjusted(stages, **{name: value}).recipe
    assert [recipe.seed_of(stage) for stage in stages] == [1, 1, 1]


def test_locked_colors_keep_their_walks_whichever_layout_auto_chooses(strips):
    first = painter.paint(strips, seed=1)
    others = [painter.paint(strips, first.recipe.reroll(seed, ("color",))) for seed in range(2, 8)]
    assert all(np.array_equal(each.state, first.state) for each in others)


def test_edits_go_with_the_composition(landscapes):
    spec = PaintingSpec(landscapes, Recipe(seed=1, layout="hills", edits=(Edit.remove("tree-1"),)))
    for kept in (spec.rerolled(2, ("composition",)), spec.adjusted(strokes=900), spec.adjusted(aspect=2.0)):
        assert kept.recipe.edits == spec.recipe.edits
    assert not spec.rerolled(2, ("color",)).recipe.edits and not spec.adjusted(layout="water").recipe.edits


def test_a_file_and_a_recipe_keep_a_recolored_palette_and_an_edited_matrix(strips, tmp_path):
    first, second = strips.palette.names[:2]
    edited = painter.with_probability(painter.with_color(strips, first, "#123456"), first, second, 0.9)
    painting = painter.paint(edited, Recipe(seed=4, layout="weave").reroll(8, ("color",)), adventure=0.3)
    opened = painter.open_painting(painting.save(tmp_path / "a.png", size=(40, 30)))
    for again in (
        painter.paint(with_edits_of(opened, strips), opened.recipe),
        painter.paint_recipe(painter.recipe_text(opened), strips),
    ):
        assert np.array_equal(again.strokes.color, painting.strokes.color)
    assert with_edits_of(opened, edited) is edited


@given(
    st.fixed_dictionaries(
        {},
        optional={name: st.integers(0, 999) for name in SEED_FIELDS}
        | {name: st.floats(each.low, each.high) for name, each in settings_of(Recipe).items() if each.kind is float}
        | {"mood": st.sampled_from(["all", "12"]), "samples": st.lists(st.integers(0, 9))}
        | {"without_things": st.just(["house", "boat"]), "edits": st.just([Edit.recolor("sky-1", "burnt sienna")])},
    ),
    st.text(max_size=12),
)
def test_a_recipes_text_reads_back_the_same(strips, settings, artist):
    painting = replace(painter.paint(strips, seed=0, layout="strip"), recipe=Recipe(**settings), artist=artist)
    pasted = read_recipe(f"  {painter.recipe_text(painting)}\n")
    assert (pasted.recipe, pasted.artist) == (painting.recipe, artist)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "name=value pairs"),
        ("hello there", "name=value pairs"),
        ("seed=7 sead=3", "no setting 'sead'"),
        ("seed=seven", "seed must be a whole number"),
        ('edits=[{"action":"remove"', "cut off"),
        ("edits=[3]", "must be a painter.Edit"),
        ('edits=[{"thing":"tree-1"}]', "wrong kind"),
        ("palette_edit=UFBBTEVUVEU", "palette is cut off"),
    ],
)
def test_a_bad_recipe_is_explained(text, cause):
    with pytest.raises(painter.PainterError, match=cause):
        read_recipe(text)
