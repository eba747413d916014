"""The layout own: new pictures of the samples' kind, with no copy, face or word in them."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import painter
from painter.api.paintings.spec import Painted, PaintingSpec
from painter.base.fields import noise
from painter.cli import main
from painter.compose.sources import source_for
from painter.model.artist import PATTERN, Forms
from painter.readers.source import Picture
from painter.target.plain import plain

MAGENTA = (255, 0, 255)


def about_forms(painting, artist):
    return Painted(PaintingSpec(artist, painting.recipe), painting).about_forms


def seascape(seed):
    """A pale sky over dark far hills and a streaked green sea."""
    rng, rows = np.random.default_rng(seed), np.arange(480)[:, None]
    ridge = 190 + 14 * noise(rng, 640, 4, 90, 90)[0]
    sky = (150, 190, 235) + rows[..., None] * 0.2 + 8 * noise(rng, 640, 480, 60, 14)[..., None]
    sea = (30, 120, 110) + 16 * noise(rng, 640, 480, 30, 4)[..., None] + rng.normal(0, 7, (480, 640, 1))
    pixels = np.select([(rows < ridge)[..., None], (rows < 230)[..., None]], [sky, sea * 0.6 + (45, 0, 20)], sea)
    return (pixels + rng.normal(0, 5, pixels.shape)).clip(0, 255).astype(np.uint8)


def wallpaper():
    rng = np.random.default_rng(1)
    tile = np.dstack([120 + 45 * noise(rng, 160, 160, 9, 9) for _ in range(3)])
    return np.tile(tile, (3, 4, 1)).clip(0, 255).astype(np.uint8)


def target(artist, **settings):
    return plain(source_for(artist, painter.Recipe(**settings)).scene).pixels


def detail(pixels):
    gray = cv2.resize(pixels, (160, 120), interpolation=cv2.INTER_AREA).mean(2).astype(np.float32)
    return cv2.GaussianBlur(gray, (0, 0), 0.7) - cv2.GaussianBlur(gray, (0, 0), 3)


@pytest.fixture(scope="module")
def seas():
    return painter.learn(*(Picture(f"sea-{seed}.png", seascape(seed)) for seed in range(3)))


@pytest.fixture(scope="module")
def papers():
    return painter.learn(Picture("paper", wallpaper()))


def test_seascapes_give_seascapes(seas):
    painting = painter.paint(seas, seed=1, style=0)
    pixels, kinds = painting.image((160, 120)).astype(int), {thing.kind for thing in painting.scene.things}
    assert painting.layout == "own"
    assert {"sky", "distance"} < kinds <= {"sky", "distance", "foreground", "water", "tree"}
    assert np.abs(pixels[:15].mean((0, 1)) - (160, 200, 240)).max() < 30
    assert np.abs(pixels[-30:].mean((0, 1)) - (30, 120, 110)).max() < 30
    assert painting.scene.samples[0] in painting.mood and "sea-" in about_forms(painting, seas)


@pytest.mark.parametrize("seed", range(3))
def test_no_part_of_a_sample_is_retraced(papers, seed, full_size):
    made, sample = detail(target(papers, seed=seed)), detail(wallpaper())
    assert 0.7 < made.std() / sample.std() < 1.5
    for top, left in np.ndindex(5, 7):
        window = made[20 * top :, 20 * left :][:40, :40]
        assert (
            max(cv2.matchTemplate(one, window, cv2.TM_CCOEFF_NORMED).max() for one in (sample, sample[:, ::-1])) < 0.7
        )


def test_a_new_pattern_repeats(papers, full_size):
    made = detail(target(papers, seed=1))
    again = cv2.matchTemplate(made, made[10:40, 10:40], cv2.TM_CCOEFF_NORMED)
    again[:25, :25] = 0
    assert again.max() > 0.9


def test_a_pattern_keeps_its_round_motifs_and_leaves_out_its_long_ones(full_size):
    pixels = wallpaper() // 2 + 40
    cv2.circle(pixels, (190, 150), 30, (255, 245, 120), -1)
    cv2.ellipse(pixels, (420, 300), (60, 14), 20, 0, 360, MAGENTA, -1)
    artist = painter.learn(Picture("paper", pixels))
    features = replace(artist.samples[0].features, usable=np.ones((60, 80), bool), forms=Forms(PATTERN))
    artist = replace(artist, samples=(replace(artist.samples[0], features=features),))
    for seed in range(3):
        red, green, blue = np.moveaxis(target(artist, seed=seed, layout="own").astype(int), 2, 0)
        assert (np.minimum(red, green) > 225).mean() > 0.01 and not (np.minimum(red, blue) > green + 130).any()


@pytest.mark.parametrize(("tint", "kinds"), [((0, -40, 70), {"water"}), ((50, 30, -60), {"foreground", "tree"})])
def test_blue_ground_is_water_and_green_ground_may_get_a_tree(tint, kinds):
    below = np.arange(480)[:, None, None] > 230
    views = [Picture(f"{seed}", (seascape(seed) + below * tint).clip(0, 255).astype(np.uint8)) for seed in range(2)]
    artist = painter.learn(*views)
    scenes = [source_for(artist, painter.Recipe(seed=seed, layout="own")).scene for seed in range(5)]
    assert {thing.kind for scene in scenes for thing in scene.things} == {"sky", "distance"} | kinds


def test_what_is_no_view_lends_only_if_the_user_says_so():
    artist = painter.learn(*(Picture(f"{seed}", np.rot90(seascape(seed)).copy()) for seed in range(2)))
    assert artist.reasons_not_to_lend == ("it is neither an open view nor a pattern",) * 2
    scene = source_for(painter.with_forms(artist, [0, 1], True), painter.Recipe(seed=1)).scene
    assert [thing.kind for thing in scene.things] == ["ground", "motif", "motif"]


def test_a_reroll_changes_only_its_own_thing(seas):
    source = source_for(seas, painter.Recipe(seed=1))
    for thing in source.scene.things:
        again = source.scene_for(replace(source.request, rerolled={thing.id: 12345}))
        for old, new in zip(source.scene.things, again.things, strict=True):
            assert old.id == new.id
            if old is thing:
                assert not np.array_equal(old.picture, new.picture)
            else:
                assert np.array_equal(old.outline.corners, new.outline.corners)


def test_seeds_give_different_compositions(seas):
    first, second = (detail(target(seas, seed=seed, samples=(0,))) for seed in (1, 2))
    assert np.corrcoef(first.ravel(), second.ravel())[0, 1] < 0.6


def with_figure(pixels):
    cv2.ellipse(pixels, (300, 340), (14, 46), 0, 0, 360, MAGENTA, -1)


def with_large_letters(pixels):
    cv2.putText(pixels, "BAL", (200, 400), cv2.FONT_HERSHEY_TRIPLEX, 4, MAGENTA, 9)


def with_seal(pixels):
    cv2.rectangle(pixels, (300, 50), (322, 90), (150, 0, 150), -1)


def with_caption(pixels):
    cv2.putText(pixels, "July 2026", (240, 360), cv2.FONT_HERSHEY_SIMPLEX, 0.8, MAGENTA, 2)


def with_signature(pixels):
    cv2.polylines(pixels, [np.array([(520, 460), (540, 448), (560, 466), (600, 450)])], False, MAGENTA, 3)


@pytest.mark.parametrize("mark", [with_figure, with_large_letters, with_seal, with_caption, with_signature])
def test_what_stands_alone_does_not_come_through(mark, full_size):
    pixels = seascape(0)
    mark(pixels)
    artist = painter.with_forms(painter.learn(Picture("marked", pixels)), [0], True)
    for seed in range(2):
        red, green, blue = np.moveaxis(target(artist, seed=seed, layout="own").astype(int), 2, 0)
        assert not (np.minimum(red, blue) > green + 50).any()


def test_a_word_on_a_pattern_is_painted_out(full_size):
    pixels = wallpaper()
    cv2.putText(pixels, "Sample copy", (240, 250), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (255, 255, 255), 2)
    artist = painter.learn(Picture("marked", pixels))
    assert artist.lenders and all(target(artist, seed=seed).min(2).max() < 235 for seed in range(3))


@pytest.mark.parametrize("font", [cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_SCRIPT_COMPLEX])
def test_a_page_of_writing_lends_nothing(font):
    page = np.full((480, 640, 3), (235, 220, 190), np.uint8)
    for row in range(20, 480, 22):
        line = "the quick brown fox jumps over a lazy dog again and again and on"[row % 7 :]
        cv2.putText(page, line, (5, row), font, 0.7, (60, 30, 20), 1, cv2.LINE_AA)
    assert not painter.learn(Picture("page", page)).lenders


def test_people_and_pets_lend_nothing(shared):
    names = "portrait-man", "portrait-woman", "pet-dog", "street-taxis"
    artist = painter.learn(*(shared / "photos" / f"{name}.jpg" for name in names))
    assert artist.reasons_not_to_lend[:2] == ("it may show people",) * 2 and not artist.lenders
    assert "no sample lends forms" in about_forms(painter.paint(artist, seed=1, strokes=100, style=0), artist)


@pytest.mark.parametrize(
    ("name", "x", "y"),
    [
        ("paintings/munch/melancholy-1892.jpg", 0.83, 0.75),
        ("paintings/munch/the-scream-1895.jpg", 0.52, 0.55),
        ("paintings/renoir/two-sisters.jpg", 0.48, 0.37),
    ],
)
def test_a_face_is_not_usable_but_much_else_is(shared, name, x, y):
    usable = painter.learn(shared / name).samples[0].features.usable
    assert not usable[int(y * len(usable)), int(x * usable.shape[1])] and usable.mean() > 0.2


@pytest.mark.parametrize("name", ["tomo-harukaze", "iver-kvadrat"])
def test_prints_and_grids_are_not_cut_up(name):
    assert not painter.load_artist(name).lenders


def test_the_user_chooses_which_samples_lend(seas, tmp_path, capsys):
    alone = painter.with_forms(seas, [0, 2], False)
    assert alone.reasons_not_to_lend == ("you chose so", "there is no other view to mix it with", "you chose so")
    one = painter.with_forms(alone, [1], True)
    assert painter.paint(one, seed=1, layout="own", strokes=100, style=0).scene.samples == (1,)
    assert painter.with_forms(one, [0], None).lenders == (0, 1)
    assert painter.add_samples(one, Picture("more", seascape(7))).lenders == (1, 3)
    profile = str(painter.save_artist(one, tmp_path / "seas.artist"))
    for call in (["forms", profile, "sea-1.png", "--lend", "no", "--force"], ["samples", profile, "--json"]):
        capsys.readouterr()
        with pytest.raises(SystemExit, match="0"):
            main(call)
    listed = json.loads(capsys.readouterr().out)
    assert [row["lends_forms"] for row in listed] == [False] * 3
    assert painter.paint(painter.load_artist(profile), seed=1, strokes=100, style=0).layout != "own"


def test_forms_come_only_from_the_chosen_samples(seas):
    assert source_for(seas, painter.Recipe(seed=1, samples=(1,))).scene.samples == (1,)


def test_an_edited_matrix_moves_the_colors_all_the_way(seas):
    darkest = seas.chain.names[seas.palette.only(seas.chain.names).lab[:, 0].argmin()]
    dark = replace(seas, edited_chain=painter.Chain.fit([np.zeros(50, int)], (darkest,)))
    wanted = seas.palette.only((darkest,)).rgb[0]
    assert np.abs(painter.paint(dark, seed=1, layout="own", style=0).image((80, 60)).mean((0, 1)) - wanted).max() < 20


def test_among_pictures_of_people_only_the_plainest_views_lend(seas):
    def with_objection(sample, objection, plain):
        forms = replace(sample.forms, objection=objection, plain=plain)
        return replace(sample, features=replace(sample.features, forms=forms))

    for objection, peopled in (
        ("its forms are too faint", [False] * 4),
        ("it may show people", [True, True, True, False]),
    ):
        samples = map(
            with_objection,
            (*seas.samples, seas.samples[0]),
            (objection, objection, "", ""),
            (False, False, False, True),
        )
        reasons = replace(seas, samples=tuple(samples)).reasons_not_to_lend
        assert ["people" in reason for reason in reasons] == peopled


def test_a_profile_that_has_only_traced_strokes_gets_own_too(seas, tmp_path):
    bare = tuple(
        replace(each, features=replace(each.features, forms=None, encoded=np.zeros(0, np.uint8)), crop=None)
        for each in seas.samples
    )
    artist = painter.load_artist(painter.save_artist(replace(seas, samples=bare), tmp_path / "old.artist"))
    assert painter.paint(artist, seed=1, strokes=100, style=0).layout == "own"


def test_a_blend_draws_on_both_artists(seas):
    other = painter.learn(Picture("far", np.ascontiguousarray(seascape(9)[..., (1, 0, 2)])))
    drawn_on = painter.paint(painter.blend([seas, other]), seed=1, strokes=100, style=0).scene.samples
    assert 3 in drawn_on and min(drawn_on) < 3


@settings(max_examples=10)
@given(seed=st.integers(0, 2**32 - 1), aspect=st.sampled_from([0.05, 0.4, 1.0, 3.0, 20.0]), pattern=st.booleans())
def test_own_fills_any_canvas(seas, papers, seed, aspect, pattern):
    assert target(papers if pattern else seas, seed=seed, aspect=aspect).max(2).min() > 10
