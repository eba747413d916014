"""With or without a kind of thing."""

from dataclasses import replace
from itertools import product

import pytest

import painter
from painter.api.paintings.spec import PaintingSpec
from painter.compose.sources import source_for
from painter.model.kinds import KINDS_BY_LAYOUT
from painter.scenes.registry import load


def kinds(painting):
    return {thing.kind for thing in painter.things(painting) if thing.area}


@pytest.mark.parametrize("name", ["landscapes", "strips"])
@pytest.mark.parametrize("wanted", [["boat"], ["Houses", "trees"], ["vase"]])
def test_auto_chooses_a_layout_that_shows_what_is_asked_for(name, wanted, request):
    for seed in range(2):
        painting = painter.paint(request.getfixturevalue(name), seed=seed, with_things=wanted, strokes=300, style=0)
        assert kinds(painting) >= set(painting.recipe.with_things) and len(painting.recipe.with_things) == len(wanted)


def test_a_thing_that_is_asked_for_joins_the_scene_if_it_has_somewhere_to_stand(landscapes):
    paintings = (painter.paint(landscapes, seed=seed, layout="water", strokes=300, style=0) for seed in range(40))
    empty = next(each for each in paintings if "boat" not in {thing.kind for thing in painter.things(each)})
    full = painter.paint(landscapes, empty.recipe, with_things="boat")
    assert {thing.id for thing in painter.things(full)} == {thing.id for thing in painter.things(empty)} | {"boat-1"}
    assert painter.edit(full, painter.Edit.reroll("boat-1"), artist=landscapes).retouches


def test_without_removes_those_things_and_no_others(landscapes):
    full = painter.paint(landscapes, seed=1, layout="hills", with_things="house", strokes=300, style=0)
    bare = painter.paint(landscapes, replace(full.recipe, with_things=(), without_things="houses"))
    before, after = ([(thing.id, thing.color) for thing in painter.things(each)] for each in (full, bare))
    assert after == [thing for thing in before if not thing[0].startswith("house")] != before


@pytest.mark.parametrize("layout", KINDS_BY_LAYOUT)
def test_the_table_of_kinds_promises_only_what_the_layouts_draw(layout, landscapes, prints):
    promised, drawn = set(KINDS_BY_LAYOUT[layout].split()), set()
    for seed, artist in product(range(30), (landscapes, prints)):
        request = source_for(artist, painter.Recipe(layout=layout, strokes=10)).request
        night = replace(request.supply, canvas_colors=request.supply.canvas_colors * 0.3)
        builder = load(layout).drawn(replace(request, seed=seed, supply=request.supply if seed % 3 else night))
        drawn |= {thing.kind for thing in builder.things}
        if promised <= drawn:
            break
    assert promised <= drawn <= set(painter.KINDS)


def test_a_layout_that_is_chosen_later_outranks_the_wish_and_a_photo_refuses_it(landscapes, photo):
    spec = PaintingSpec(landscapes, painter.Recipe(with_things=("boat",)))
    assert spec.adjusted(layout="water").recipe.with_things and not spec.adjusted(layout="blocks").recipe.with_things
    with pytest.raises(painter.PainterError, match="a photo has no separate things"):
        painter.paint(landscapes, spec.recipe, photo=photo)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"with_things": "dragon"}, "no kind of thing 'dragon'; choose from .*boat"),
        ({"with_things": "boat", "without_things": "boats"}, "both with and without 'boat'"),
        ({"with_things": "boat", "layout": "blocks"}, "blocks does not show 'boat'; choose auto or .*water"),
        ({"with_things": "boat", "layout": "weave"}, "weave has no things"),
        ({"with_things": ["boat", "vase"]}, "no layout shows 'boat' and 'vase' together"),
    ],
)
def test_an_impossible_wish_is_explained(landscapes, settings, cause):
    with pytest.raises(painter.PainterError, match=cause):
        painter.paint(landscapes, seed=0, **settings)


def test_a_bouquet_is_no_ground_for_a_tree():
    still_life = painter.paint(painter.load_artist("ada-strip"), layout="bouquet", seed=1, style=0, strokes=100)
    with pytest.raises(painter.PainterError, match="no field"):
        painter.edit(still_life, painter.Edit.add("tree"))
