"""An edit changes its own area, and leaves every other pixel as it was."""

import json
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import painter
from painter import Edit
from painter.api.paintings.spec import PaintingSpec
from painter.base.progress import quiet
from painter.color.oklab import to_lab
from painter.markov.chain import Chain
from painter.markov.edits import tilted
from painter.readers.source import Picture
from painter.render.replay import topmost
from painter.store.document import PAINTING

SIZE = (480, 360)
HANDS = ("loose", "flat", "own", "own and flat")
OLD = Path(__file__).parents[1] / "files" / "stored" / "painting-1.png"


@pytest.fixture(scope="module")
def harbor(landscapes, views, prints):
    @cache
    def painted(hand):
        artist = {"loose": landscapes, "flat": prints, "own": views}.get(hand) or painter.learn(paper_hills())
        layout, kinds = ("own", ("tree",) * (hand == "own")) if "own" in hand else ("water", ("boat", "tree"))
        seed = 1 if hand == "flat" else 3  # a print with few leaves, each of which is a region
        return artist, painter.paint(
            artist,
            seed=seed,
            layout=layout,
            aspect=4 / 3,
            with_things=kinds,
            strokes=4000,
            style=0.4 * (hand == "loose"),
        )

    return painted


def paper_hills():
    paper, rng = np.full((360, 480, 3), (240, 215, 170), np.uint8), np.random.default_rng(1)
    for place, color in enumerate([(150, 165, 190), (90, 140, 110), (40, 80, 60)]):
        ridge = np.column_stack(
            [np.linspace(0, 480, 9), 170 + 55 * place + rng.uniform(8, 24, 9) * (-1) ** np.arange(9)]
        )
        cv2.fillPoly(paper, [np.int32([*ridge, (480, 360), (0, 360)])], color)
    cv2.circle(paper, (330, 70), 34, (225, 80, 50), -1)
    return Picture("hills", paper)


def largest(painting, kind):
    return max((thing for thing in painter.things(painting) if thing.kind == kind), key=lambda thing: thing.area)


def an_object(painting):
    return largest(painting, "tree" if any(thing.kind == "tree" for thing in painting.scene.things) else "sun")


@lru_cache(maxsize=8)
def pixels(painting, size):
    return painting.image(size, fit="crop")


def lab(painting, box=(0, 0, 1, 1)):
    left, top, right, bottom = np.round(np.multiply(box, SIZE * 2)).astype(int)
    return to_lab(pixels(painting, SIZE))[top:bottom, left:right]


def changed(before, after, size=SIZE):
    return (pixels(before, size) != pixels(after, size)).any(2)


def outside(retouch, size=SIZE):
    return cv2.resize(retouch.area.view(np.uint8), size, interpolation=cv2.INTER_NEAREST) == 0


def edits_of(painting):
    tree = an_object(painting)
    return {
        "remove": Edit.remove(tree.id),
        "reroll": Edit.reroll(tree.id),
        "move": Edit.move(tree.id, 0.2 if tree.box[0] < 0.4 else -0.2, scale=0.8),
        "recolor": Edit.recolor("sky-1", "orange"),
        "repaint": Edit.repaint(0.2, 0.3, 0.6, 0.7),
        "add": Edit.add("house", 0.3, 0.85),
        "copy": Edit.copy(tree.id, 0.15 if tree.box[0] < 0.4 else -0.15, 0),
        "flip": Edit.flip(tree.id),
        "erase": Edit.erase(*tree.box),
    }


@pytest.mark.parametrize("action", ["remove", "reroll", "move", "recolor", "repaint", "add", "copy", "flip", "erase"])
@pytest.mark.parametrize("hand", HANDS)
def test_pixels_outside_an_edit_stay(harbor, hand, action):
    artist, before = harbor(hand)
    after = painter.edit(before, edits_of(before)[action], artist=artist)
    (retouch,), difference = after.retouches, changed(before, after)
    even = (hand, action) == ("own and flat", "repaint")  # new strokes of one flat ink look like the old
    assert (after.scraped.any() if even else difference.mean() > 0.001) and not difference[outside(retouch)].any()
    assert outside(retouch).mean() > (0.02 if action == "recolor" else 0.4)  # a sky lights its water too
    assert np.array_equal(after.state[: retouch.start], before.state)
    kept = ~after.scraped[: retouch.start]
    assert np.array_equal(after.strokes.points[: retouch.start][kept], before.strokes.points[kept])


@pytest.mark.parametrize("stickiness", [-1, 1])
def test_pixels_outside_an_edit_stay_whatever_the_matrix(harbor, stickiness):
    artist, usual = harbor("loose")
    before = painter.paint(artist, usual.recipe, stickiness=stickiness, style=0)
    after = painter.edit(before, Edit.remove(largest(before, "boat").id))
    assert outside(after.retouches[0]).mean() > 0.7 and not changed(before, after)[outside(after.retouches[0])].any()


@pytest.mark.parametrize("medium", painter.MEDIA)
def test_a_repainted_box_is_kept_to_in_any_medium_and_size(harbor, medium):
    before = harbor("own")[1].in_medium(medium)
    difference = changed(before, painter.edit(before, Edit.repaint(0.25, 0.5, 0.5, 0.75)), (800, 600))
    assert difference[300:450, 200:400].mean() > 0.6
    difference[300:450, 200:400] = False
    assert not difference.any()


@pytest.mark.parametrize("hand", ["loose", "flat"])
def test_a_removed_thing_leaves_no_ghost(harbor, hand):
    artist, before = harbor(hand)
    boat = largest(before, "boat")
    never = painter.paint(artist, replace(before.recipe, with_things=("tree",), without_things=("boat",)))
    removed = painter.edit(before, *(Edit.remove(each.id) for each in painter.things(before) if each.kind == "boat"))
    sail, water, mended = (cv2.blur(lab(each, boat.box), (5, 5)) for each in (before, never, removed))
    where = np.linalg.norm(sail - water, axis=2) > 0.12
    # Two restylings of one scene differ by up to 0.04 by themselves; the sail differs by 0.2.
    assert where.any() and np.linalg.norm((mended - water)[where].mean(0)) < (0.05 if before.recipe.style else 0.025)


@pytest.mark.parametrize("hand", HANDS)
def test_a_sky_takes_a_color_that_the_artist_lacks(harbor, hand):
    _, before = harbor(hand)
    after = painter.edit(before, Edit.recolor("sky-1", "#d040c0"))
    assert np.median((lab(after, (0, 0, 1, 0.2)) - lab(before, (0, 0, 1, 0.2)))[..., 1]) > 0.09
    assert set(after.colors.names) > set(before.palette.names) and after.chain is before.chain


def test_a_thing_moved_lower_comes_in_front_of_its_neighbor_and_higher_goes_behind(harbor):
    painting = painter.paint(harbor("loose")[0], seed=5, layout="hills", strokes=2000, style=0)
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
        before = painter.paint(landscapes if subject == "photo" else harbor("flat")[0], seed=1, photo=photo, style=0)
    else:
        before = painter.paint(strips, seed=1, layout=subject, strokes=30 if subject == "strip" else None)
    after, size = painter.edit(before, Edit.repaint(0.3, 0.2, 0.8, 0.8)), (round(300 * before.aspect), 300)
    difference = changed(before, after, size)
    assert difference.any() and not difference[outside(after.retouches[0], size)].any()
    assert not difference[:, : size[0] // 5].any()
    if "photo" in subject:
        assert np.abs(cv2.blur(lab(after), (9, 9)) - cv2.blur(lab(before), (9, 9))).mean() < 0.01
        assert (topmost(after, SIZE) <= 0).sum() <= (topmost(before, SIZE) <= 0).sum()  # the first stroke is the lay-in
    with pytest.raises(painter.PainterError, match="has no things"):
        painter.edit(before, Edit.remove("tree-1"))


def test_edits_are_kept_by_the_file_the_recipe_and_the_json(harbor, tmp_path):
    artist, painting = harbor("own and flat")
    first, *rest = map(edits_of(painting).get, ("repaint", "recolor", "add", "move", "reroll"))
    halfway = painter.open_painting(painter.edit(painting, first).save(tmp_path / "a.png", size=(80, 60)))
    edited = painter.edit(halfway, *rest, artist=artist)
    opened = painter.open_painting(edited.save(tmp_path / "b.png", size=(80, 60)))
    assert not changed(edited, opened).any()
    assert not changed(edited, painter.paint_recipe(painter.recipe_text(opened), artist)).any()
    data = json.loads(edited.save(tmp_path / "c.json").read_text())
    assert [each["edit"]["action"] for each in data["retouches"]] == [each.edit.action for each in edited.retouches]
    assert [each.edit for each in edited.retouches][-3:] == rest[-3:]
    for each in data["retouches"]:
        assert {stroke["state"] for stroke in data["strokes"][each["start"] : each["stop"]]} <= set(each["states"])
    assert sum(stroke["scraped"] for stroke in data["strokes"]) == edited.scraped.sum() > 0
    assert edited.save(tmp_path / "d.svg").read_text().count("<path id") == (~edited.scraped).sum()


def test_a_recipes_edit_that_names_no_thing_is_refused_but_a_changed_setting_passes_over_it(landscapes):
    edits = Edit.remove("boat-99"), Edit.repaint(0.2, 0.3, 0.6, 0.7)
    recipe = painter.Recipe(seed=1, layout="hills", strokes=500, style=0, edits=edits)
    with pytest.raises(painter.PainterError, match="cannot remove boat-99"):
        painter.paint(landscapes, recipe)
    painting = PaintingSpec(landscapes, recipe).painting(quiet)
    assert [retouch.edit for retouch in painting.retouches] == [edits[1]]
    assert not changed(painting, painter.paint_recipe(painter.recipe_text(painting), landscapes)).any()


@pytest.mark.parametrize("boxes", ["same", "shrinking", "random"])
def test_many_edits_take_strokes_by_their_area_and_little_more_room_than_one(landscapes, boxes):
    rng, first = np.random.default_rng(0), painter.paint(landscapes, seed=1, layout="hills", strokes=3000, style=0)
    painting = first
    for turn in range(12):
        corner = {"same": (0, 0.5), "shrinking": (0, 0.3 + turn / 40), "random": rng.uniform(0, 0.5, 2)}[boxes]
        box = (*corner, *np.minimum(np.add(corner, (1, 1) if boxes != "random" else 0.5), 1))
        painting = painter.edit(painting, Edit.repaint(*box))
        last, area = painting.retouches[-1], (box[2] - box[0]) * (box[3] - box[1])
        assert last.stop - last.start == pytest.approx(1.1 * 3000 * area, rel=0.12)
    assert len(painting.strokes) < (1.7 if boxes == "same" else 5) * 3000 and len(painting.recipe.edits) == 12
    assert len(PAINTING.pack(painting)) < 1.8 * len(PAINTING.pack(first))
    for part in map(painting.part, painting.retouches):
        pairs = np.column_stack([part.state[:-1], part.state[1:]])[np.diff(part.walk) == 0] + 1
        assert part.chain.matrix[*pairs.T].all()


def test_a_worn_retouch_keeps_whole_walks_and_a_chain_that_fits_them(strips):
    whole = painter.edit(painter.paint(strips, seed=1, layout="weave", strokes=2000), Edit.repaint(0, 0, 1, 1))
    painting = painter.edit(whole, Edit.repaint(0, 0, 1, 0.9))
    worn = painting.part(painting.retouches[0])
    walks = np.split(worn.state, np.flatnonzero(np.diff(worn.walk)) + 1)
    assert len(worn.state) < len(whole.part(whole.retouches[0]).state)
    assert np.allclose(worn.chain.matrix, Chain.fit(walks, worn.chain.names).matrix)


@pytest.mark.long
def test_two_hundred_edits_fit(landscapes):
    rng, first = np.random.default_rng(0), painter.paint(landscapes, seed=1, layout="hills", strokes=6000, style=0)
    corners = rng.uniform(0, 0.5, (200, 2)).tolist()
    painting = painter.edit(first, *(Edit.repaint(x, y, x + 0.5, y + 0.5) for x, y in corners))
    assert len(painting.recipe.edits) == 200 and len(PAINTING.pack(painting)) < 2.5 * len(PAINTING.pack(first))


def test_brushing_over_a_cut_out_photo_leaves_its_clear_parts_clear(landscapes, photo, tmp_path):
    ring = cv2.circle(np.zeros((300, 400), np.uint8), (200, 150), 80, 1, 60)
    cutout = painter.paint(landscapes, seed=1, photo=replace(photo, opaque=ring > 0), strokes=3000, style=0)
    opened = painter.open_painting(cutout.save(tmp_path / "ring.png", size=(400, 300)))
    alpha = painter.edit(opened, Edit.repaint(0, 0, 1, 1)).image((400, 300), transparent=True)[..., 3]
    margin = np.ones((7, 7), np.uint8)
    assert not alpha[cv2.dilate(ring, margin) == 0].any() and alpha[cv2.erode(ring, margin) > 0].mean() > 230


@pytest.mark.parametrize("hand", HANDS)
def test_a_flipped_painting_is_its_mirror_image_and_takes_further_edits(harbor, hand):
    before = harbor(hand)[1].in_medium("flat")
    flipped = painter.edit(before, Edit.flip("all"))
    assert np.abs(lab(flipped)[:, ::-1] - lab(before)).mean() < 0.002
    assert an_object(flipped).box[0] == pytest.approx(1 - an_object(before).box[2], abs=0.001)
    after = painter.edit(flipped, Edit.remove(an_object(flipped).id))
    assert outside(after.retouches[0]).mean() > 0.45 and not changed(flipped, after)[outside(after.retouches[0])].any()


@pytest.mark.parametrize("hand", ["flat", "own"])
def test_another_thing_plainly_differs(harbor, hand):
    artist, painting = harbor(hand)
    for name in (largest(painting, "tree").id, "sky-1"):
        after = painter.edit(painting, Edit.reroll(name), artist=artist)
        area = next(thing.area for thing in painter.things(painting) if thing.id == name)
        assert (np.linalg.norm(lab(after) - lab(painting), axis=2) > 0.04).mean() > 0.25 * area


@pytest.mark.parametrize(
    ("name", "layout", "kinds"),
    [("tomo-harukaze", "peaks", "water"), ("iver-kvadrat", "blocks", "block bar"), ("ilka-papir", "own", "ground")],
)
def test_another_differs_each_time_even_for_a_plain_thing(name, layout, kinds):
    artist = painter.load_artist(name)
    painting = painter.paint(artist, seed=3, layout=layout, medium="flat", strokes=1500, style=0)
    for thing in [largest(painting, kind) for kind in kinds.split()] * 2:
        before, painting = painting, painter.edit(painting, Edit.reroll(thing.id), artist=artist)
        old, new = (to_lab(each.image(200)) for each in (before, painting))
        assert (np.linalg.norm(new - old, axis=2) > 0.08).mean() > 0.15 * thing.area, thing.id


def test_things_are_added_where_asked_or_where_they_belong_and_can_go_behind_another(harbor):
    painting = harbor("flat")[1]
    placed = painter.things(painter.edit(painting, Edit.add("Boats", 0.5, 0.62)))
    (boat,) = (thing for thing in placed if thing.id not in {each.id for each in painter.things(painting)})
    assert boat.kind == "boat" and boat.area > 0
    assert (sum(boat.box[::2]) / 2, boat.box[3]) == pytest.approx((0.5, 0.62), abs=0.02)
    tree = largest(painting, "tree")
    twins = painter.edit(painting, Edit.copy(tree.id, 0.02, 0))
    twin = next(thing.id for thing in painter.things(twins) if thing.id not in {each.id for each in placed})
    for scene, ahead in ((twins.scene, True), (painter.edit(twins, Edit.behind(twin, tree.id)).scene, False)):
        order = [thing.id for thing in scene.things]
        assert (order.index(twin) > order.index(tree.id)) == ahead


def test_a_skys_new_light_has_a_strength_and_reaches_its_water_but_not_the_land(harbor):
    painting = harbor("flat")[1]
    colors = [
        {each.id: to_lab(np.array(each.color))[1] for each in painter.edit(painting, *edit).scene.things}
        for edit in ([], [Edit.recolor("sky-1", "magenta", 0.4)], [Edit.recolor("sky-1", "magenta")])
    ]
    for name in ("sky-1", "water-1"):
        assert colors[0][name] + 0.01 < colors[1][name] < colors[2][name] - 0.01
    assert len({each[largest(painting, "tree").id] for each in colors}) == 1


def test_erasing_takes_out_the_objects_under_the_brush(harbor):
    painting = harbor("flat")[1]
    boat = largest(painting, "boat")
    assert boat.id not in {thing.id for thing in painter.things(painter.edit(painting, Edit.erase(*boat.box)))}


def test_a_moved_thing_outlasts_a_new_sky_where_only_the_older_things_have_regions(harbor):
    """As in the sketches that format 2 stored: the hand is loose, yet each thing has a region."""
    crisp = harbor("own and flat")[1]
    hand, sun = harbor("loose")[1].hand, an_object(crisp)
    painting = replace(crisp, hand=hand, scene=replace(crisp.scene, crisp=0.0, flat=False))
    moved = painter.edit(painting, Edit.move(sun.id, 0.2 if sun.box[0] < 0.4 else -0.2))
    left, top, right, bottom = an_object(moved).box
    x, y = (left + right) / 2, (top + bottom) / 2
    middle = x - 0.01, y - 0.01, x + 0.01, y + 0.01
    assert np.abs(lab(painter.edit(moved, Edit.recolor("sky-1", "blue")), middle) - lab(moved, middle)).mean() < 0.02


def test_erasing_beside_a_face_does_not_repeat_it(landscapes, photo):
    before = painter.paint(landscapes, seed=1, photo=photo, style=0)
    after = painter.edit(before, Edit.erase(0, 0.1, 0.38, 0.8))
    skin = np.median(lab(before, (0.55, 0.5, 0.7, 0.6))[..., 0])
    assert (lab(after, (0, 0.2, 0.25, 0.7))[..., 0] > skin - 0.1).mean() < 0.02


@pytest.mark.parametrize("hand", ["loose", "own"])
def test_brushing_over_shows_from_across_the_room(harbor, hand):
    before, box = harbor(hand)[1], (0.2, 0.4, 0.8, 0.9)
    old, new = (cv2.blur(lab(each, box), (7, 7)) for each in (before, painter.edit(before, Edit.repaint(*box))))
    assert (np.linalg.norm(new - old, axis=2) > 0.03).mean() > 0.25


def test_a_tree_finds_a_place_where_the_only_land_is_a_cliff(landscapes):
    settings = {"layout": "water", "with_things": "cliff", "without_things": ("shore", "hills", "grass", "tree")}
    tree = largest(painter.edit(painter.paint(landscapes, seed=1, style=0, **settings), Edit.add("tree")), "tree")
    assert tree.area > 0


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
        (lambda: Edit.add("dragon"), "no kind of thing 'dragon'"),
        (lambda: Edit.add("vase"), "no table in this painting"),
        (lambda: Edit.behind("sky-1", "boat-1"), "sky-1 is not in front of boat-1"),
        (lambda: "remove it", "an edit is a painter.Edit"),
    ],
)
def test_a_bad_edit_is_explained(harbor, edit, cause):
    with pytest.raises(painter.PainterError, match=cause):
        painter.edit(harbor("loose")[1], edit())


def test_an_earlier_retouch_is_mirrored_with_the_painting(harbor):
    painting = painter.edit(harbor("own and flat")[1], Edit.repaint(0, 0.5, 0.3, 1), Edit.flip("all"))
    assert painting.retouches[0].box[::2] == pytest.approx((0.7, 1), abs=0.04)


def test_another_thing_keeps_the_color_that_it_was_given(harbor):
    artist, painting = harbor("own")
    tree = largest(painting, "tree").id
    after = painter.edit(painting, Edit.recolor(tree, "blue"), Edit.reroll(tree), artist=artist)
    red, green, blue = next(thing.color for thing in after.scene.things if thing.id == tree)
    assert blue > max(red, green) + 80
