"""A file tells nothing of a photo that it does not show."""

import dataclasses
import json
import re

import numpy as np
import pytest
from PIL import Image

import painter
from painter.api.paintings import favorites
from painter.api.paintings.painting import picture_of
from painter.api.paintings.spec import PaintingSpec
from painter.readers.source import Picture

LEFT_PART = {"size": (40, 60), "crop_at": (0, 0.5)}


@pytest.fixture(scope="module", params=["whole", "cut out"])
def repainted(request):
    """Blue on the left; on the right, which the crop hides, red and a patch of skin."""
    pixels, opaque = np.full((120, 240, 3), (40, 70, 200), np.uint8), np.ones((120, 240), bool)
    pixels[:, 150:], pixels[30:80, 180:220], opaque[:12] = (220, 30, 30), (235, 190, 160), False
    photo = Picture("a", pixels, opaque if request.param == "cut out" else None)
    made = painter.paint(painter.load_artist("ada-strip"), photo=photo, photo_colors=1, style=0, strokes=1500, seed=1)
    return painter.edit(made, painter.Edit.repaint(0.2, 0.2, 0.9, 0.5))


def reach(points):
    """How far to the right any stroke starts."""
    return np.asarray(points)[..., 0].min(1).max()


def test_a_cropped_png_holds_only_the_part_that_shows(repainted, tmp_path):
    path = repainted.save(tmp_path / "a.png", **LEFT_PART)
    part = painter.open_painting(path)
    assert part.aspect == pytest.approx(2 / 3) and reach(repainted.strokes.points) > 1.9
    assert 0.6 < reach(part.strokes.points) < 0.85
    outlines = [thing.outline.corners for thing in part.scene.things] if part.scene else []
    assert np.concatenate([part.regions.points, *outlines])[:, 0].max(initial=0) < 0.7
    assert np.array_equal(part.state[: part.first_strokes], repainted.state[: part.first_strokes])
    assert np.array_equal(part.strokes.color[part.scraped], part.colors.rgb[part.state[part.scraped]])  # no tint
    assert part.retouches[0].box[::2] == pytest.approx((0.6, 1), abs=0.1)
    assert np.abs(np.asarray(Image.open(path), int) - part.image((40, 60))).mean() < 4
    edited = painter.edit(part, painter.Edit.repaint(0.2, 0.3, 0.6, 0.6))
    assert np.array_equal(edited.image((40, 60))[45:], part.image((40, 60))[45:])


def test_nor_do_a_panel_an_svg_or_json(repainted, tmp_path):
    panel = painter.open_painting(repainted.save(tmp_path / "a.png", size=90, panels=3))
    strokes = json.loads(repainted.save(tmp_path / "a.json", **LEFT_PART).read_text())["strokes"]
    paths = re.findall("<path ", repainted.save(tmp_path / "a.svg", **LEFT_PART).read_text())
    assert len(paths) == sum(not each["scraped"] for each in strokes) < len(strokes) / 3
    assert reach([each["points"] for each in strokes]) < 0.85 * 60 and reach(panel.strokes.points) < 0.85
    assert len({str(each["points"]) for each in strokes if each["scraped"]}) == 1


def test_no_file_outlines_skin_or_faces(repainted, tmp_path):
    def corners(painting):
        return len(painting.scene.things[0].outline.corners)

    assert corners(painter.open_painting(repainted.save(tmp_path / "a.png", size=500))) == 4 < corners(repainted)
    assert corners(painter.open_painting(favorites.keep(repainted, repainted.image(20)))) == 4


def test_yet_a_reopened_photo_takes_an_edit_as_the_original_does(repainted, tmp_path):
    reopened = painter.open_painting(repainted.save(tmp_path / "a.png", size=500))
    edited = [painter.edit(each, painter.Edit.repaint(0.7, 0.2, 0.95, 0.75)) for each in (repainted, reopened)]
    assert np.array_equal(*(each.image(200) for each in edited))
    assert len(edited[1].scene.things[0].outline.corners) > 4  # the skin was found again


def test_a_small_file_holds_no_finer_detail_than_its_pixels(tmp_path):
    """A pair of stripes to each pixel shows as gray. A larger file shows them, and may hold them."""
    stripes = np.tile(np.arange(256) // 8 % 2 * 255, (192, 1)).astype(np.uint8)
    photo = Picture("a", np.dstack([stripes] * 3))
    made = painter.paint(painter.load_artist("ada-strip"), photo=photo, photo_colors=1, style=0, seed=1)

    def legibility(size):
        shown = painter.open_painting(made.save(tmp_path / f"{size}.png", size=size)).image(256)
        return abs(np.corrcoef(shown.mean(2).ravel(), stripes.ravel())[0, 1])

    assert legibility(16) < 0.25 and legibility(400) > 0.7
    strokes = json.loads(made.save(tmp_path / "a.json", size=16).read_text())["strokes"]
    assert {place % 1 for each in strokes for place in np.ravel(each["points"])} == {0.5}
    starts = re.findall(r'd="M(-?\d+) -?\d+c', made.save(tmp_path / "a.svg", size=16).read_text())
    assert 1 < len(set(starts)) < 25


@pytest.fixture(scope="module")
def erased_print():
    """Of a comb, whose teeth were erased. A print clips its strokes to the outlines of its inks."""
    pixels = np.full((120, 160, 3), (230, 200, 120), np.uint8)
    pixels[84:92] = pixels[44:84, (np.arange(160) // 6 % 2 == 0) & (abs(np.arange(160) - 80) < 40)] = 20
    artist = painter.load_artist("tomo-harukaze")
    made = painter.paint(artist, photo=Picture("a", pixels), photo_colors=1, style=0, strokes=3000, seed=1)
    return made, painter.edit(made, painter.Edit.erase(0.15, 0.25, 0.85, 0.85))


def count_in_middle(points, reach=(0.4, 0.22)):
    return (np.abs(points - (2 / 3, 0.55)) < reach).all(-1).sum()


def test_no_hidden_stroke_traces_what_was_erased(erased_print):
    before, after = (each.strokes[: each.first_strokes] for each in erased_print)
    assert count_in_middle(before.middles) > 300 and count_in_middle(after.middles[after.width < 0.1]) == 0


def test_nor_does_the_outline_of_an_ink_that_reaches_past_the_erasure(erased_print):
    before, after = erased_print[0], painter.edit(erased_print[0], painter.Edit.erase(0.15, 0.25, 0.85, 0.72))
    old = after.regions.only(np.isin(after.regions.region, before.regions.region))
    assert count_in_middle(old.points, (0.4, 0.08)) < 5 < 100 < count_in_middle(before.regions.points, (0.4, 0.08))
    assert np.array_equal(before.image(200)[120:], after.image(200)[120:])


def arrays_in(value):
    if isinstance(value, np.ndarray):
        yield value
    elif dataclasses.is_dataclass(value) or isinstance(value, tuple):
        parts = value if isinstance(value, tuple) else (getattr(value, each.name) for each in dataclasses.fields(value))
        for part in parts:
            yield from arrays_in(part)


@pytest.mark.parametrize(
    "asked",
    [{"layout": "own"}, {"sketch": painter.Sketch(1.3, [painter.Blob("#b08040", (0, 0.6, 1, 0.5, 1, 1, 0, 1))])}],
)
def test_a_png_holds_no_picture_of_the_samples(tmp_path, asked):
    painting = painter.paint(painter.load_artist("ines-duna"), seed=1, strokes=200, **asked)
    reopened = painter.open_painting(painting.save(tmp_path / "a.png", size=32))
    assert [each.shape for each in arrays_in(reopened) if each.ndim > 1 and min(each.shape[:2]) > 64] == []


@pytest.mark.parametrize("suffix", ["png", "svg", "json"])
def test_a_plain_file_names_no_artist(repainted, tmp_path, suffix):
    assert b"ada-strip" in repainted.save(tmp_path / f"a.{suffix}", size=20).read_bytes()
    assert b"ada-strip" not in repainted.save(tmp_path / f"b.{suffix}", size=20, plain=True).read_bytes()


@pytest.fixture
def erased(run):
    """The command that paints, from its recipe, a blue photo whose red square was erased."""
    pixels = np.full((120, 160, 3), (40, 70, 200), np.uint8)
    pixels[40:80, 20:60] = (220, 30, 30)
    Image.fromarray(pixels).save("photo.png")
    run(
        "paint", "ada-strip", "--photo", "photo.png", "--photo-colors", 1, "--strokes", 1500, "--seed", 1, "-o", "a.png"
    )
    run("edit", "a.png", "--erase", "0.05,0.2,0.45,0.8", "-o", "erased.png")
    return "paint", "ada-strip", "--photo", "photo.png", "--recipe", run("recipe", "erased.png"), "-o", "b.png"


def test_an_erased_photo_is_never_framed_anew(run, erased):
    composing = "render", "erased.png", "--fit", "compose", "--photo", "photo.png", "-o", "b.png"
    for command in (*composing, "--size", "90x120"), (*erased, "--size", "90x120"), (*erased, "--aspect", 2):
        assert "would land elsewhere" in run(*command, fails=True)
    run(*erased, "--size", "90x120", "--fit", "crop")
    painting = painter.open_painting("erased.png")
    spec = PaintingSpec(painter.load_artist("ada-strip"), painting.recipe, picture_of("photo.png"))
    assert spec.adjusted(brush=2).recipe.edits and not spec.adjusted(aspect=2.0).recipe.edits


def test_every_painting_of_a_batch_keeps_an_erasure(run, erased):
    def red_share(name):
        red, _, blue = np.asarray(Image.open(name), int).T
        return (red > blue + 60).mean()

    run(*erased, "--count", 2)
    assert red_share("a.png") > 0.05 and max(red_share("b-1.png"), red_share("b-2.png")) < 0.005
