"""OpenRaster, poster grids and crop marks."""

import io
import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image

import painter
from painter.cli.app import main


@pytest.fixture(scope="module")
def hills():
    ada = painter.load_artist("ada-strip")
    first = painter.paint(ada, seed=1, layout="hills", medium="oil", style=0, strokes=800)
    return painter.edit(first, painter.Edit("recolor", "sky-1", color="lime"), artist=ada)


def layers_of(path):
    """From the ground up, each on a clear sheet of the whole size."""
    with zipfile.ZipFile(path) as archive:
        root, layers = ElementTree.fromstring(archive.read("stack.xml")), {}
        for layer in reversed(root.find("stack")):
            sheet = layers[layer.get("name")] = Image.new("RGBA", (int(root.get("w")), int(root.get("h"))))
            sheet.paste(Image.open(archive.open(layer.get("src"))), (int(layer.get("x")), int(layer.get("y"))))
    return layers


@pytest.mark.parametrize("page", [{"size": 240}, {"paper": "A6", "dpi": 40, "margin": "5mm", "marks": True}])
@pytest.mark.parametrize("medium", ["oil", "watercolor"])
def test_the_layers_stack_up_to_the_picture(hills, tmp_path, page, medium):
    artwork = hills.in_medium(medium)
    whole, *above = (layers := layers_of(artwork.save(tmp_path / "a.ora", **page))).values()
    for layer in above:
        whole = Image.alpha_composite(whole, layer)
    assert np.array_equal(whole, Image.fromarray(artwork.image(**page)).convert("RGBA"))
    depth = {thing.id: thing.depth for thing in hills.scene.things}
    depths = [depth[name.split(",")[0]] for name in list(layers)[1:]]
    assert len(depths) > 3 and depths == sorted(set(depths), reverse=True)


def test_the_sky_is_in_its_own_layer_and_the_archive_holds_no_more_than_pictures(hills, tmp_path):
    layers = layers_of(path := hills.save(tmp_path / "a.ora", size=240))
    alpha = np.asarray(next(layer for name, layer in layers.items() if "sky-1" in name))[..., 3]
    assert (alpha[:10] == 255).mean() > 0.5 and not alpha[-30:].any()
    assert path.read_bytes()[30:54] == b"mimetypeimage/openraster"
    with zipfile.ZipFile(path) as archive:
        assert {each.date_time[0] for each in archive.infolist()} == {1980}
        others = {name for name in archive.namelist() if not re.fullmatch(r"data/\d+\.png", name)}
        assert others == {"mimetype", "stack.xml", "mergedimage.png", "Thumbnails/thumbnail.png"}
        assert np.array_equal(Image.open(archive.open("mergedimage.png")).convert("RGB"), hills.image(240))


def test_a_painting_with_no_scene_has_one_layer_of_strokes(tmp_path):
    strip = painter.paint(painter.load_artist("ada-strip"), seed=1, layout="strip", medium="flat")
    assert list(layers_of(strip.save(tmp_path / "a.ora", size=100))) == ["Ground", "Strokes"]


def test_a_grid_is_the_whole_picture_cut_up(hills):
    flat = hills.in_medium("flat")
    whole, grid = flat.image((240, 180), fit="crop").astype(int), flat.image((80, 90), panels="3x2")
    assert np.abs(whole - grid).max() <= 1


def test_between_rows_the_bleed_is_the_next_panels_paint(hills):
    panels = hills.in_medium("flat").image((120, 45), panels="1x2", bleed="1in", dpi=5).astype(int)
    assert np.abs(panels[45:55] - panels[55:65]).max() <= 1


def test_marks_lie_outside_the_bleed_in_line_with_the_cut(hills):
    page = {"size": (120, 90), "dpi": 60, "bleed": "0.1in"}
    marked, bleed, slug = hills.image(**page, marks=True).copy(), 6, 20
    assert np.array_equal(marked[slug:-slug, slug:-slug], hills.image(**page))
    marked[slug:-slug, slug:-slug] = 255
    black, trim = (marked == 0).all(2), slug + bleed
    assert np.flatnonzero(black[0]).tolist() == np.flatnonzero(black[-1]).tolist() == [trim - 1, trim + 120]
    assert np.flatnonzero(black[:, 0]).tolist() == [trim - 1, trim + 90]
    assert (black.sum(), (marked == 255).all(2).sum()) == (8 * 15, black.size - 8 * 15)


def test_an_svg_has_the_same_marks(hills, tmp_path):
    page = {"size": (120, 90), "dpi": 96, "marks": True, "panels": "1x2"}
    svg = hills.save(tmp_path / "a.svg", **page).read_text()
    drawn = np.asarray(Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg, dpi=96)))).convert("L"))
    assert np.array_equal(drawn[:30] < 128, (hills.image(**page)[:30] == 0).all(2))


def test_the_command_prints_a_poster(hills, tmp_path):
    hills.save(tmp_path / "a.png", size=60)
    for output in ("poster.pdf", "poster.png"):
        options = "--paper", "4x3in", "--dpi", "12", "--panels", "2x2", "--marks", "--bleed", "0.25in"
        with pytest.raises(SystemExit, match="0"):
            main(["render", str(tmp_path / "a.png"), "-o", str(tmp_path / output), *options])
    assert len(list(tmp_path.glob("poster-?-of-4.png"))) == 4
    boxes = re.findall(rb"/(\w+)Box ?\[([^]]+)]", (tmp_path / "poster.pdf").read_bytes().replace(b".000000", b""))
    assert boxes == [(b"Media", b"0 0 372 300"), (b"Bleed", b"24 24 348 276"), (b"Trim", b"42 42 330 258")] * 4


@pytest.mark.parametrize(
    ("name", "choices", "cause"),
    [
        ("a.png", {"panels": "2x0"}, "as in 2x2"),
        ("a.png", {"panels": "2x2x2"}, "as in 2x2"),
        ("a.png", {"panels": "1x12", "size": (50, 50), "fit": "border"}, "too low"),
        ("a.gif", {"marks": True}, "no crop marks"),
        ("a.ora", {"transparent": True}, "no transparent ground"),
    ],
)
def test_what_cannot_be_done_is_refused(hills, tmp_path, name, choices, cause):
    with pytest.raises(painter.PainterError, match=cause):
        hills.save(tmp_path / name, **choices)
    assert not list(tmp_path.iterdir())
