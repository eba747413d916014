"""An edit changes its own area, and leaves every other pixel as it was."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import painter
from painter import Edit
from painter.color.oklab import to_lab
from painter.markov.regrouping import tilted
from painter.render.replay import topmost

SIZE = (480, 360)
HANDS = ("loose", "flat", "own", "own and flat")
OLD = Path(__file__).parents[1] / "files" / "stored" / "painting-1.png"


@pytest.fixture(scope="module")
def harbor(landscapes, prints):
    @cache
    def painted(hand):
        artist, layout = prints if "flat" in hand else landscapes, "own" if "own" in hand else "water"
        kinds = ("tree",) if layout == "own" else ("boat", "tree")
        return artist, painter.paint(artist, seed=3, layout=layout, aspect=4 / 3, with_things=kinds)

    return painted


def largest(painting, kind):
    return max((thing for thing in painter.things(painting) if thing.kind == kind), key=lambda thing: thing.area)


def lab(painting, box=(0, 0, 1, 1)):
    left, top, right, bottom = np.round(np.multiply(box, SIZE * 2)).astype(int)
    return to_lab(painting.image(SIZE, fit="crop"))[top:bottom, left:right]


def changed(before, after, size=SIZE):
    return (before.image(size, fit="crop") != after.image(size, fit="crop")).any(2)


def outside(retouch, size=SIZE):
    return cv2.resize(retouch.area.view(np.uint8), size, interpolation=cv2.INTER_NEAREST) == 0


def edits_of(painting):
    tree = largest(painting, "tree")
    return {
        "remove": Edit.remove(tree.id),
        "reroll": Edit.reroll(tree.id),
        "move": Edit.move(tree.id, 0.2 if tree.box[0] < 0.4 else -0.2, scale=0.8),
        "recolor": Edit.recolor("sky-1", "orange"),
        "repaint": Edit.repaint(0.2, 0.3, 0.6, 0.7),
    }


@pytest.mark.parametrize("action", ["remove", "reroll", "move", "recolor", "repaint"])
@pytest.mark.parametrize("hand", HANDS)
def test_pixels_outside_an_edit_stay(harbor, hand, action):
    artist, before = harbor(hand)
    after = painter.edit(before, edits_of(before)[action], artist=artist)
    (retouch,), difference = after.retouches, changed(before, after)
    assert difference.mean() > 0.001 and not difference[outside(retouch)].any()
    assert outside(retouch).mean() > (0.1 if action == "recolor" else 0.45)
    assert np.array_equal(after.state[: retouch.start], before.state)
    assert np.array_equal(after.strokes.points[: retouch.start], before.strokes.points)


@pytest.mark.parametrize("stickiness", [-1, 1])
def test_pixels_outside_an_edit_stay_whatever_the_matrix(harbor, stickiness):
    artist, usual = harbor("loose")
    before = painter.paint(artist, usual.recipe, stickiness=stickiness)
    after = painter.edit(before, Edit.remove(largest(before, "boat").id))
    assert outside(after.retouches[0]).mean() > 0.7 and not changed(before, after)[outside(after.retouches[0])].any()


@pytest.mark.parametrize("medium", painter.MEDIA)
def test_a_repainted_box_is_kept_to_in_any_medium_and_size(harbor, medium):
    before = harbor("loose")[1].in_medium(medium)
    difference = changed(before, painter.edit(before, Edit.repaint(0.25, 0.5, 0.5, 0.75)), (1200, 900))
    assert difference[450:675, 300:600].mean() > 0.6
    difference[450:675, 300:600] = False
    assert not difference.any()


@pytest.mark.parametrize("hand", ["loose", "flat"])
def test_a_removed_thing_leaves_no_ghost(harbor, hand):
    artist, before = harbor(hand)
    boat = largest(before, "boat")
    never = painter.paint(artist, replace(before.recipe, with_things=("tree",), without_things=("boat",)))
    removed = painter.edit(before, *(Edit.remove(each.id) for each in painter.things(before) if each.kind == "boat"))
    sail, water, mended = (cv2.blur(lab(each, boat.box), (5, 5)) for each in (before, never, removed))
    where = np.linalg.norm(sail - water, axis=2) > 0.12
    assert where.any() and np.linalg.norm((mended - water)[where].mean(0)) < 0.025


@pytest.mark.parametrize("hand", HANDS)
def test_a_sky_takes_a_color_that_the_artist_lacks(harbor, hand):
    _, before = harbor(hand)
    after = painter.edit(before, Edit.recolor("sky-1", "#d040c0"))
    assert np.median(lab(after, (0, 0, 1, 0.2))[..., 1]) > 0.1 > np.median(lab(before, (0, 0, 1, 0.2))[..., 1]) + 0.05
    assert set(after.colors.names) > set(before.palette.names) and after.chain is before.chain


def test_a_thing_moved_lower_comes_in_front_of_its_neighbor_and_higher_goes_behind(harbor):
    painting = painter.paint(harbor("loose")[0], seed=5, layout="hills", strokes=2000)
    first, second = sorted((each for each in painter.things(painting) if each.kind == "tree"), key=lambda t: t.area)[
        -2:
    ]
    across, down = (sum(second.box[::2]) - sum(first.box[::2])) / 2, second.box[3] - first.box[3]
    for nearer in (0.03, -0.03):
        order = [each.id for each in painter.things(painter.edit(painting, Edit.move(first.id, across, down + nearer)))]
        assert (order.index(first.id) > order.index(second.id)) == (nearer > 0)


@given(st.lists(st.floats(0.02, 1), min_size=2, max_size=5))
def test_a_tilted_chain_has_the_wanted_shares_and_no_new_transitions(strips, shares):
    chain, count = strips.chain, len(shares)
    new = tilted(chain, chain.names[:count], np.arange(count), np.array(shares))
    assert not new.matrix[1:-1, 1:-1][chain.matrix[1 : count + 1, 1 : count + 1] == 0].any()
    if chain.matrix[1 : count + 1, 1 : count + 1].diagonal().all():
        steady = new.steady_state[new.inner]
        assert steady / steady.sum() == pytest.approx(np.divide(shares, sum(shares)), abs=0.03)


@pytest.mark.parametrize("subject", ["weave", "ribbons", "strip", "photo", "printed photo", "0.1.0"])
def test_any_painting_can_be_brushed_over(harbor, subject, landscapes, strips, photo):
    if subject == "0.1.0":
        before = painter.open_painting(OLD)
    elif "photo" in subject:
        before = painter.paint(landscapes if subject == "photo" else harbor("flat")[0], seed=1, photo=photo)
    else:
        before = painter.paint(strips, seed=1, layout=subject, strokes=30 if subject == "strip" else None)
    after, size = painter.edit(before, Edit.repaint(0.3, 0.2, 0.8, 0.8)), (round(300 * before.aspect), 300)
    difference = changed(before, after, size)
    assert difference.any() and not difference[outside(after.retouches[0], size)].any()
    assert not difference[:, : size[0] // 5].any()
    if "photo" in subject:
        assert np.abs(cv2.blur(lab(after), (9, 9)) - cv2.blur(lab(before), (9, 9))).mean() < 0.01
        assert (topmost(after, SIZE) <= 0).sum() <= (topmost(before, SIZE) <= 0).sum()  # the first stroke is the lay-in
    with pytest.raises(painter.PainterError, match="no things to remove"):
        painter.edit(before, Edit.remove("tree-1"))


def test_edits_are_kept_by_the_file_the_recipe_and_the_json(harbor, tmp_path):
    artist, painting = harbor("flat")
    first, *rest = reversed(edits_of(painting).values())
    halfway = painter.open_painting(painter.edit(painting, first).save(tmp_path / "a.png", size=(80, 60)))
    edited = painter.edit(halfway, *rest, artist=artist)
    opened = painter.open_painting(edited.save(tmp_path / "b.png", size=(80, 60)))
    assert not changed(edited, opened).any()
    assert not changed(edited, painter.paint_recipe(painter.recipe_text(opened), artist)).any()
    data = json.loads(edited.save(tmp_path / "c.json").read_text())
    assert [each["edit"]["action"] for each in data["retouches"]] == [edit.action for edit in (first, *rest)]
    for each in data["retouches"]:
        assert {stroke["state"] for stroke in data["strokes"][each["start"] : each["stop"]]} <= set(each["states"])
    assert sum(stroke["scraped"] for stroke in data["strokes"]) == edited.scraped.sum() > 0
    assert edited.save(tmp_path / "d.svg").read_text().count("<path id") == len(edited.strokes)


def test_a_recipe_passes_over_an_edit_that_no_longer_applies(landscapes):
    edits = Edit.remove("boat-99"), Edit.repaint(0.2, 0.3, 0.6, 0.7)
    painting = painter.paint(landscapes, seed=1, layout="hills", strokes=500, edits=edits)
    assert painting.recipe.edits == edits and [retouch.edit for retouch in painting.retouches] == [edits[1]]


def test_a_retouch_follows_a_recolored_palette(harbor):
    artist, plain = harbor("loose")
    for name in artist.palette.names:
        artist = painter.with_color(
            artist, name, "#{2:02x}{1:02x}{0:02x}".format(*artist.learned_palette.only((name,)).rgb[0])
        )
    before, box = painter.paint(artist, plain.recipe), (0.1, 0.05, 0.6, 0.3)
    after = painter.edit(before, Edit.repaint(*box))
    assert np.abs(lab(after, box).mean((0, 1)) - lab(before, box).mean((0, 1))).max() < 0.02


def test_removing_the_backmost_thing_leaves_no_hole(harbor):
    after = painter.edit(harbor("flat")[1], Edit.remove("sky-1"))
    assert painter.things(after)[0].kind == "backdrop" and lab(after, (0, 0, 1, 0.1))[..., 0].min() > 0.2


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: Edit.remove("tree-999"), "no thing 'tree-999'; it has tree-1"),
        (lambda: Edit.recolor("sky-1", "gren"), "'gren' is not a color; did you mean green"),
        (lambda: Edit.move("boat-1", 0, 1), "right off the canvas"),
        (lambda: Edit.move("boat-1", 30, 0), "from -1 to 1"),
        (lambda: Edit.move("boat-1", float("nan")), "from -1 to 1"),
        (lambda: Edit.repaint(0.5, 0, 0.2, 1), "X0 left of X1"),
        (lambda: Edit.reroll("boat-1"), "needs the painting's artist"),
        (lambda: "remove it", "an edit is a painter.Edit"),
    ],
)
def test_a_bad_edit_is_explained(harbor, edit, cause):
    with pytest.raises(painter.PainterError, match=cause):
        painter.edit(harbor("loose")[1], edit())
