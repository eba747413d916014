"""Flat art and drawings lend their shapes to `own`; lettering, faces and figures never do."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import painter
from painter.compose.sources import source_for
from painter.learning.flat_art.kinds import trace_flat_art
from painter.learning.upgrading import with_picture
from painter.readers.source import Picture

WIDTH, HEIGHT, CREAM = 480, 360, "#f6efe0"
INKS = ("#264653", "#2a9d8f", "#e9c46a", "#e76f51")


def disc(pen, x, y, radius, color):
    pen.ellipse([x - radius, y - radius, x + radius, y + radius], color)


def mountains(pen, rng):
    for row in range(HEIGHT):
        pen.line([(0, row), (WIDTH, row)], (250, 170 + row // 5, 130 + row // 4))
    disc(pen, 330, 70, 30, "#fff8e0")
    for place, color in enumerate(("#9aa5c0", "#5d6a94", "#28325a")):
        heights = 170 + 65 * place + rng.uniform(8, 28, 9) * (-1) ** np.arange(9)
        pen.polygon([*zip(np.linspace(0, WIDTH, 9), heights, strict=True), (WIDTH, HEIGHT), (0, HEIGHT)], color)


def town(pen, rng):
    pen.rectangle([0, 0, WIDTH, HEIGHT], "#d87a6a")
    for level, color in ((120, "#554488"), (220, "#111128")):
        for left in range(0, WIDTH, 48):
            top = level + 22 * ((left // 48 * 2) % 3)
            pen.rectangle([left, top, left + 47, HEIGHT], color)
            for x, y in np.mgrid[left + 7 : left + 40 : 14, top + 8 : HEIGHT - 9 : 18].reshape(2, -1).T:
                if rng.random() < 0.5:
                    pen.rectangle([x, y, x + 6, y + 8], "#ffd966")


def zigzags(pen, rng):
    for row in range(-1, 12):
        edge = [(30 * step, 32 * row + 14 * (step % 2)) for step in range(17)]
        pen.polygon([*edge, (WIDTH, HEIGHT), (0, HEIGHT)], INKS[row % 4])


def dots(pen, rng):
    for row, column in np.ndindex(7, 9):
        disc(pen, 60 * column + 30 * (row % 2), 20 + 55 * row, 16, INKS[row % 4])


def triangles(pen, rng):
    for row, column in np.ndindex(8, 19):
        x, up = 30 * column - 60, (row + column) % 2
        corners = [(x, 50 * (row + up)), (x + 60, 50 * (row + up)), (x + 30, 50 * (row + 1 - up))]
        pen.polygon(corners, INKS[2 * up + rng.integers(2)])


def discs(pen, rng):
    for place, spot in enumerate([(120, 130, 70), (195, 170, 45), (370, 90, 40), (340, 270, 55), (90, 290, 24)]):
        disc(pen, *spot, INKS[place % 4])


def poster(pen, rng):
    discs(pen, rng)
    pen.text((150, 290), "SALE", "black", ImageFont.load_default(54))


def smiley(pen, rng):
    disc(pen, 240, 180, 110, "#f0c040")
    disc(pen, 200, 150, 12, "black")
    disc(pen, 280, 150, 12, "black")
    pen.arc([180, 130, 300, 250], 20, 160, "black", 9)


def doll(pen, rng):
    """Each of its parts is a plain shape."""
    disc(pen, 240, 180, 90, "#f0c8a0")
    disc(pen, 205, 155, 10, "black")
    disc(pen, 275, 155, 10, "black")
    pen.ellipse([212, 215, 268, 232], "#a02020")


def figures(pen, rng):
    for x in (90, 240, 390):
        disc(pen, x, 95, 22, INKS[0])
        for limb in ([x, 110, x, 200], [x - 50, 170, x, 130, x + 50, 150], [x - 35, 280, x, 200, x + 30, 280]):
            pen.line(limb, INKS[0], 12)


def handwriting(pen, rng):
    turn = np.linspace(0, 31, 400)
    rise = np.interp(turn, 6.2 * np.arange(6), [1, 2.5, 1, 2.6, 1, 1]) * (1 - np.cos(turn))
    pen.line(
        np.column_stack([70 + 10 * turn + 17 * np.sin(turn), 220 - 22 * rise]).ravel().tolist(), INKS[0], 7, "curve"
    )


KINDS = {
    mountains: "layered",
    town: "layered",
    zigzags: "stripes",
    dots: "repeat",
    triangles: "tiling",
    discs: "shapes",
}
each_kind = pytest.mark.parametrize("subject", KINDS, ids=lambda subject: subject.__name__)


def traced(pixels):
    return trace_flat_art(Picture("sample", pixels), np.zeros((1, 1), bool))


def picture(subject, mode="RGB"):
    image = Image.new(mode, (WIDTH, HEIGHT), CREAM if mode == "RGB" else 0)
    subject(ImageDraw.Draw(image), np.random.default_rng(1))
    return image


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flat")

    @cache
    def artist(subject, mode="RGB"):
        picture(subject, mode).save(path := folder / f"{subject.__name__}-{mode}.png")
        return painter.learn(path)

    return artist


def scene(artist, **settings):
    source = source_for(artist, painter.Recipe(**{"seed": 1} | settings))
    assert source.name == "own"
    return source.scene


def outlines(scene):
    return {thing.id: np.sort(thing.outline.corners, 0).tobytes() for thing in scene.things}


@each_kind
@pytest.mark.parametrize("quality", [None, 80])
def test_the_kind_is_found_in_clean_and_compressed_pictures(subject, quality, tmp_path):
    image = picture(subject)
    if quality:
        image.resize((960, 720), Image.Resampling.NEAREST).save(tmp_path / "a.jpg", quality=quality)
        image = Image.open(tmp_path / "a.jpg")
    found = traced(np.array(image))
    assert (found.kind, found.objection) == (KINDS[subject], "")


@pytest.mark.parametrize("subject", [smiley, doll, figures, handwriting])
def test_lettering_faces_and_figures_lend_nothing(subject, learned):
    assert not learned(subject).lenders


def test_a_narrow_upright_bar_is_an_ink_wherever_it_stands():
    for left in range(40, 50):
        pixels = np.full((100, 160, 3), 240, np.uint8)
        pixels[:, left : left + 7] = (200, 30, 30)
        assert traced(pixels).kind == "painted"


@pytest.mark.parametrize("degrees", [30, 90, 125])
def test_slanting_stripes_are_found_with_their_angle(degrees):
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    across = y * np.cos(np.radians(degrees)) - x * np.sin(np.radians(degrees))
    inks = np.array([tuple(bytes.fromhex(ink[1:])) for ink in INKS], np.uint8)
    found = traced(inks[(across // 30).astype(int) % 4])
    assert found.kind == "stripes" and np.degrees(found.art.angle) % 180 == pytest.approx(degrees, abs=2)


def test_a_ring_keeps_its_hole_and_a_wavy_line_is_no_script():
    def ring_and_wave(pen, rng):
        pen.ellipse([170, 30, 310, 170], None, INKS[1], 25)
        pen.line([(x, 270 + 22 * np.sin(x / 18)) for x in range(60, 420)], INKS[3], 9, "curve")

    found = traced(np.array(picture(ring_and_wave)))
    ring, wave = sorted(found.art.motifs, key=lambda motif: motif.radius)
    assert ring.area * HEIGHT**2 == pytest.approx(np.pi * (70**2 - 45**2), rel=0.05)
    assert wave.size * HEIGHT == pytest.approx((365, 53), abs=6)


def test_a_poster_lends_its_shapes_without_its_letters(learned):
    inks = {bytes(ink).hex() for motif in learned(poster).samples[0].forms.art.motifs for ink in motif.colors}
    assert inks == {ink[1:] for ink in INKS}


@each_kind
def test_each_seed_gives_a_new_scene_in_any_shape(subject, learned):
    scenes = [scene(learned(subject), seed=seed, aspect=aspect) for seed, aspect in enumerate((1, 1, 1 / 20, 20))]
    assert outlines(scenes[0]) != outlines(scenes[1])
    for each in scenes:
        assert each.crisp == 1 and each.samples == (0,) and 1 < len(each.things) < 1500


@each_kind
def test_a_reroll_changes_no_other_outline_and_new_colors_change_none(subject, learned):
    painting = painter.paint(learned(subject), seed=1, strokes=200)
    before = painting.scene
    thing = before.things[len(before.things) // 2]
    after = painter.edit(painting, painter.Edit("reroll", thing.id), artist=learned(subject)).scene
    again = next(each for each in after.things if each.id == thing.id)
    assert (
        again.table.tobytes() + again.outline.corners.tobytes()
        != thing.table.tobytes() + thing.outline.corners.tobytes()
    )
    assert {name for name, _ in outlines(before).items() ^ outlines(after).items()} <= {thing.id}
    assert outlines(scene(learned(subject), seed=5, composition_seed=1)) == outlines(before)


def test_discs_are_round_even_where_the_sample_hides_part_of_one(learned):
    assert len(learned(discs).samples[0].forms.art.motifs) == 5
    for thing in scene(learned(discs)).things[1:]:
        reach = np.hypot(*(thing.outline.corners - thing.outline.corners.mean(0, float)).T)
        assert np.ptp(reach) < 0.003 * reach.mean()


def test_buildings_have_upright_walls_level_roofs_and_windows(learned):
    buildings = [thing for thing in scene(learned(town)).things if thing.kind == "building"]
    assert len(buildings) > 12 and sum(len(thing.outline.sizes) for thing in buildings) > 5 * len(buildings)
    for polygon in (polygon for thing in buildings for polygon in thing.outline.polygons()):
        assert np.abs(polygon - np.roll(polygon, 1, 0)).min(1).max() < 1e-4


def test_a_drawing_keeps_its_paper_bare(learned):
    painting = painter.paint(learned(discs, "RGBA"), seed=1)
    assert painting.layout == "own" and 0.3 < (painting.image((200, 150)).min(2) > 225).mean() < 0.9


def test_an_edited_matrix_changes_the_amounts_of_the_inks(learned):
    artist = learned(discs)
    red = artist.palette.names[np.abs(artist.palette.rgb - np.array([0xE7, 0x6F, 0x51])).sum(1).argmin()]
    edited = artist
    for name in artist.chain.names:
        edited = painter.with_probability(edited, name, red, 0.7)
    reds = [
        (np.abs(painter.paint(each, seed=1).image((120, 90)) - np.array([0xE7, 0x6F, 0x51])).max(2) < 30).mean()
        for each in (artist, edited)
    ]
    assert reds[1] > reds[0] + 0.15


def test_a_saved_profile_paints_the_same_scene(learned, tmp_path):
    painter.save_artist(learned(town), tmp_path / "town.artist")
    assert outlines(scene(painter.load_artist(tmp_path / "town.artist"))) == outlines(scene(learned(town)))


@pytest.mark.parametrize("subject", [mountains, zigzags, dots, discs])
def test_a_profile_with_only_thumbnails_gets_its_shapes(subject, learned):
    artist = learned(subject)
    first = artist.samples[0]
    old = replace(first, crop=None, features=replace(first.features, forms=None, encoded=np.zeros(0, np.uint8)))
    assert with_picture(old).forms.kind == KINDS[subject]


def test_the_bundled_paper_cutter_paints_her_own_shapes():
    artist = painter.load_artist("ilka-papir")
    assert len(artist.lenders) == len(artist.samples) and len(scene(artist).things) > 15
