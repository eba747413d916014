import io
import json
import xml.etree.ElementTree as ET
import zlib
from dataclasses import replace

import cv2
import numpy as np
import pytest
import resvg_py
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

import painter
from painter.api.exporting.export import Export
from painter.api.paintings.artwork import open_painting
from painter.base.errors import Canceled, PainterError
from painter.export.formats import FORMATS
from painter.export.measures import default_size, same_shape, shape_of
from painter.model.strokes import Regions, Strokes
from painter.store import document
from painter.store.document import write_picture

SUFFIXES = [known.suffixes[0] for known in FORMATS]


def pixels(path, mode="RGB"):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode))


def apart(one, other):
    return np.abs(one.astype(int) - other)


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize("size", [(1, 1), (450, 300), (301, 500), (700, 129)])
@pytest.mark.parametrize("transparent", [False, True])
def test_lossless_files_hold_the_picture(artwork, tmp_path, suffix, size, transparent):
    path = artwork.save(tmp_path / f"a{suffix}", size=size, transparent=transparent)
    saved = pixels(path, "RGBA" if transparent else "RGB")
    assert saved.shape[1::-1] == size
    assert np.array_equal(saved, artwork.image(size, transparent=transparent))


@pytest.mark.parametrize("channels", [3, 4])
def test_a_png_is_lossless(channels):
    rng = np.random.default_rng(0)
    rows, columns = rng.integers(0, 256, (40, 1, channels)), rng.integers(0, 256, (1, 2000, channels))
    for picture in (
        rows + np.arange(2000)[:, None],
        columns + np.arange(40)[:, None, None],
        rng.normal(200, 3, (40, 2000, channels)),
    ):
        file, picture = io.BytesIO(), picture.astype(np.uint8)
        write_picture(file, picture)
        assert np.array_equal(pixels(file, "RGBA"[:channels]), picture)


def chunks_of(path):
    file = io.BytesIO(path.read_bytes()[8:])
    while head := file.read(8):
        yield head[4:], file.read(int.from_bytes(head[:4])), int.from_bytes(file.read(4))


def test_the_png_passes_both_of_its_checksums(artwork, tmp_path):
    stream = b""
    for kind, data, checksum in chunks_of(artwork.save(tmp_path / "a.png", size=(600, 900))):
        assert zlib.crc32(kind + data) == checksum
        stream += data if kind == b"IDAT" else b""
    assert len(zlib.decompress(stream)) == 900 * (1 + 3 * 600)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".tif"])
def test_prints_record_their_size_and_color_space(artwork, tmp_path, suffix):
    with Image.open(artwork.save(tmp_path / f"a{suffix}", paper="a4", dpi=50)) as image:
        assert image.size == (585, 413)
        assert [float(dpi) for dpi in image.info["dpi"]] == pytest.approx([50, 50], abs=0.02)
        if suffix == ".png":
            assert image.info["srgb"] == 0
        else:
            assert "sRGB" in ImageCms.getProfileDescription(io.BytesIO(image.info["icc_profile"]))
        assert apart(np.asarray(image), artwork.image(image.size)).mean() < 2


@pytest.mark.parametrize(
    ("paper", "aspect", "size"),
    [
        ("A2", 0.7, (4961, 7016)),
        ("a3", 1.5, (4961, 3508)),
        ("A3-portrait", 1.5, (3508, 4961)),
        ("letter landscape", 0.5, (3300, 2550)),
        ("8x10in", 2, (2400, 3000)),
        ("25,4 × 50.8 cm", 2, (3000, 6000)),
    ],
)
def test_papers(paper, aspect, size):
    assert Export(paper=paper).pixels(aspect) == size


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"size": "20001x5"}, "20,000"),
        ({"size": (0, 5)}, "from 1"),
        ({"size": (2.5, 5)}, "whole pixels"),
        ({"size": "big"}, "2048x1536"),
        ({"paper": "B9"}, "Letter"),
        ({"paper": "A0", "dpi": 600}, "600 DPI"),
        ({"dpi": float("nan")}, "dpi"),
        ({"paper": "A4", "size": "5x5"}, "not both"),
        ({"fit": "stretch"}, "crop"),
    ],
)
def test_bad_pages_are_refused(artwork, tmp_path, choices, cause):
    with pytest.raises(PainterError, match=cause):
        artwork.save(tmp_path / "a.png", **choices)


def test_sizes_of_one_shape_compose_alike():
    a_papers = {shape_of(Export(paper=f"A{n}", dpi=dpi).pixels(2)) for n in range(7) for dpi in (72, 150, 300)}
    assert a_papers == {2**0.5}
    assert {shape_of(size) for size in [(1000, 667), (3000, 2000), (100, 67)]} == {1.5}
    assert shape_of((1366, 768)) == shape_of((3840, 2160)) != shape_of((1920, 1200))


@given(st.integers(1, 20_000), st.integers(1, 20_000), st.floats(0.05, 20), st.sampled_from(["border", "crop"]))
def test_no_page_stretches(width, height, aspect, fit):
    (page,) = Export((width, height), fit=fit).pages(aspect)
    left, top, right, bottom = page.view
    assert (right - left) / (bottom - top) == pytest.approx(page.painted[0] / page.painted[1])
    assert min(left, top, aspect - right, 1 - bottom, *page.corner) >= 0
    assert same_shape(default_size(aspect), aspect)
    assert same_shape((width, height), shape_of((width, height))) or not 0.05 <= width / height <= 20


def test_a_border_surrounds_and_a_crop_trims(artwork):
    whole = artwork.image((300, 200))
    bordered = artwork.image((300, 400))
    assert np.array_equal(bordered[100:300], whole)
    assert (bordered[:100] == 255).all() and (bordered[300:] == 255).all()
    assert np.array_equal(artwork.image((400, 200))[:, 50:350], whole)
    assert apart(artwork.image((200, 200), fit="crop"), whole[:, 50:250]).mean() < 0.05


def test_a_png_is_the_document(artwork, tmp_path, same):
    path = artwork.save(tmp_path / "a.png", size=(90, 90), fit="crop")
    assert same(open_painting(path), artwork)
    with Image.open(path) as image:
        recipe = json.loads(image.info["Recipe"])
    assert (recipe["artist"], recipe["seed"], recipe["chosen"]["layout"]) == (artwork.artist, 7, "hills")


def test_a_plain_png_holds_only_pixels(artwork, tmp_path):
    path = artwork.save(tmp_path / "a.png", size=(90, 60), plain=True)
    assert {kind for kind, *_ in chunks_of(path)} == {b"IHDR", b"sRGB", b"pHYs", b"IDAT", b"IEND"}
    with pytest.raises(PainterError, match="holds no painting"):
        open_painting(path)


def test_a_picture_past_the_limit_of_qt_exports_and_reopens(artwork, tmp_path, same):
    path = artwork.save(tmp_path / "a.png", size=(3500, 20_000))
    with Image.open(path) as image:
        assert image.width * image.height * 4 > 256 * 2**20
    assert same(open_painting(path), artwork)


@pytest.mark.parametrize("choices", [{}, {"fit": "crop"}, {"transparent": True}], ids=str)
def test_another_renderer_draws_the_svg_as_the_flat_medium(artwork, tmp_path, choices):
    path = artwork.save(tmp_path / "a.svg", size=(750, 600), **choices)
    drawn = pixels(io.BytesIO(resvg_py.svg_to_bytes(svg_path=str(path))), "RGBa")
    ours = np.asarray(Image.fromarray(artwork.image((750, 600), **choices)).convert("RGBA").convert("RGBa"))
    assert apart(drawn, ours).mean() < 0.5
    assert (apart(drawn, ours).max(axis=2) > 100).mean() < 0.001


def test_the_svg_has_a_path_for_each_stroke_at_physical_size(artwork, tmp_path):
    svg = ET.parse(artwork.save(tmp_path / "a.svg", paper="A3")).getroot()
    assert (svg.get("width"), svg.get("height")) == ("420.0mm", "297.0mm")
    assert "Zoë </title>&" in svg.find("{*}title").text
    colors = [path.get("stroke") or path.get("fill") for path in svg.findall("{*}g/{*}path")]
    assert colors == [f"#{bytes(color).hex()}" for color in artwork.strokes.color]


def test_json_lists_the_strokes_in_pixels(artwork, tmp_path):
    saved = json.loads(artwork.save(tmp_path / "a.json", size=(300, 400)).read_text())
    assert (saved["size"], saved["recipe"]["seed"]) == ([300, 400], 7)
    assert saved["states"] == ["START", "red", "=1+1", "<b>&青", "END"]
    assert saved["matrix"] == artwork.chain.matrix.tolist()
    strokes = {key: [stroke[key] for stroke in saved["strokes"]] for key in saved["strokes"][0]}
    assert strokes["state"] == [artwork.palette.names[state] for state in artwork.state]
    assert strokes["color"] == [saved["colors"][state] for state in strokes["state"]]
    assert np.allclose(strokes["points"], artwork.strokes.points * 200 + [0, 100], atol=0.01)
    assert np.allclose(strokes["width"], artwork.strokes.width * 200, atol=0.01)
    assert strokes["tip"][:3] == ["round", "square", "pointed"]
    assert set(strokes["region"]) == {None, 0, 1, 2}
    assert saved["regions"][1] == {"region": 1, "points": [[20, 120], [40, 280], [200, 220]]}


@pytest.mark.parametrize("suffix", [".webp", ".gif"])
def test_a_replay_runs_from_the_ground_to_the_painting(artwork, tmp_path, suffix):
    with Image.open(artwork.save(tmp_path / f"a{suffix}", size=(240, 160))) as replay:
        assert replay.n_frames > 50 and replay.info["loop"] == 0
        assert apart(np.asarray(replay.convert("RGB")), artwork.ground).max() < 8
        for frame in (replay.n_frames - 2, replay.n_frames - 1):
            replay.seek(frame)
            assert apart(np.asarray(replay.convert("RGB")), artwork.image((240, 160))).mean() < 12
        assert replay.info["duration"] == 3000


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_painting_with_no_strokes_exports(artwork, tmp_path, suffix):
    bare = replace(artwork, strokes=artwork.strokes[:0], state=[], walk=[])
    assert bare.save(tmp_path / f"a{suffix}", size=(30, 20)).stat().st_size


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("stop", [Canceled, KeyboardInterrupt])
def test_a_stopped_export_leaves_the_old_file(artwork, tmp_path, suffix, stop):
    path = tmp_path / f"a{suffix}"
    path.write_text("old")
    reports = []

    def progress(fraction, doing):
        reports.append(fraction)
        if len(reports) == (1 if suffix == ".json" else 2):
            raise stop

    with pytest.raises(stop):
        artwork.save(path, size=(600, 400), force=True, progress=progress)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_one_painting_always_gives_one_file(artwork, tmp_path, suffix):
    export = Export((210, 140))
    one, other = (artwork.export(tmp_path / f"{n}{suffix}", export, threads=n).path.read_bytes() for n in (1, 3))
    assert one == other


def test_the_border_of_a_gif_is_white(artwork, tmp_path):
    assert pixels(artwork.save(tmp_path / "a.gif", size=(60, 90)), "RGB")[0, 0].tolist() == [255, 255, 255]


def test_a_prints_key_lines_survive_in_the_svg(tmp_path):
    artwork = painter.paint(
        painter.load_artist("tomo-harukaze"), seed=3, layout="shapes", medium="flat", style=0, strokes=2500
    )
    path = artwork.save(tmp_path / "a.svg", size=(900, 600))
    drawn = pixels(io.BytesIO(resvg_py.svg_to_bytes(svg_path=str(path))), "RGB").mean(2)
    flat = artwork.image((900, 600)).mean(2)
    lines = flat < np.minimum(np.roll(flat, 2, 1), np.roll(flat, -2, 1)) - 40
    assert lines.sum() > 500
    assert (drawn - flat)[lines].mean() < 15


def test_key_lines_are_linked_as_inkscape_needs(artwork, tmp_path):
    rule = Regions([(0.5, 0), (0.503, 0), (0.503, 1), (0.5, 1)], [0, 4], [0])
    ruled = replace(artwork, regions=rule, strokes=replace(artwork.strokes, region=np.zeros(150, int)))
    svg = ET.parse(ruled.save(tmp_path / "a.svg")).getroot()
    links = [use.get("{http://www.w3.org/1999/xlink}href") for use in svg.findall("{*}g/{*}use")]
    assert links == [f"#{path.get('id')}" for path in svg.findall("{*}g/{*}path")]


def test_the_svg_of_a_ground_with_hundreds_of_holes(artwork, tmp_path):
    rng, count = np.random.default_rng(0), 400
    shapes = rng.random((count, 1, 2)) * [1.5, 1] + rng.normal(0, 0.02, (count, 5, 2))
    corners = np.concatenate([artwork.regions.points[:4], *shapes])
    regions = Regions(corners, [0, *range(4, 5 * count + 5, 5)], [0, *rng.integers(1, 3, count)])
    holed = replace(artwork, regions=regions)
    path = holed.save(tmp_path / "a.svg", size=(750, 500))
    drawn = pixels(io.BytesIO(resvg_py.svg_to_bytes(svg_path=str(path))))
    assert (apart(drawn, holed.image((750, 500))).max(axis=2) > 100).mean() < 0.001


def test_the_svg_of_a_painting_with_no_regions(artwork, tmp_path):
    free = replace(artwork, strokes=replace(artwork.strokes, region=np.full(150, -1)), regions=Regions.none())
    assert len(ET.parse(free.save(tmp_path / "a.svg")).findall("{*}g/{*}path")) == 150


@pytest.fixture(scope="module")
def heavy(artwork):
    """Its strokes pack to over 8 MB."""
    count = 50_000
    strokes = Strokes.of(np.random.default_rng(0).random((count, 32, 2)) + 2, 0.001, (0, 0, 0))
    return replace(artwork, strokes=strokes, state=np.zeros(count, int), walk=np.zeros(count, int))


def test_opencv_reads_the_png_of_a_heavy_painting(heavy, tmp_path, same):
    path = heavy.save(tmp_path / "a.png", size=(30, 20))
    assert path.stat().st_size > 8_400_000
    assert cv2.imread(str(path)) is not None
    assert same(open_painting(path), heavy)


def test_a_heavy_painting_in_one_chunk_still_opens(heavy, tmp_path, same, monkeypatch):
    monkeypatch.setattr(document, "CHUNK_BYTES", 2**30)
    path = heavy.save(tmp_path / "a.png", size=(30, 20))
    monkeypatch.undo()
    assert same(open_painting(path), heavy)


def test_a_painting_that_lacks_one_of_its_chunks_is_refused(artwork, tmp_path, monkeypatch):
    monkeypatch.setattr(document, "CHUNK_BYTES", 1000)
    with (tmp_path / "a.png").open("wb") as file:
        write_picture(file, artwork.image((3, 2)), document.document_chunks(artwork)[:-1])
    with pytest.raises(PainterError, match="cut off"):
        open_painting(tmp_path / "a.png")
