"""Panels, margins, bleed, crops, PDF and sets."""

import io
import json
import re
import shutil
import subprocess
import tracemalloc
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import painter
from painter.api.exporting.export import Export
from painter.api.paintings import favorites
from painter.base.errors import Canceled, PainterError

DPI = 25.4  # a pixel is a millimeter
needs_poppler = pytest.mark.skipif(not shutil.which("pdfinfo"), reason="Poppler's tools are not installed")


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), int)


def alike(one, other):
    return one.shape == other.shape and np.abs(one - other).mean() < 0.05


def poppler(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert not done.stderr
    return done.stdout


@pytest.mark.parametrize("medium", ["flat", "oil"])
def test_panels_join_into_the_painting(artwork, tmp_path, medium):
    artwork = artwork.in_medium(medium)
    assert artwork.save(tmp_path / "a.png", size=(100, 200), panels=3).name == "a-1-of-3.png"
    joined = np.hstack([pixels(tmp_path / f"a-{panel}-of-3.png") for panel in (1, 2, 3)])
    assert alike(joined, artwork.image((300, 200)))


def test_with_no_page_the_painting_keeps_its_shape_inside_the_margin(artwork):
    framed = artwork.image(300, margin="1cm", dpi=DPI).astype(int)
    assert alike(framed[10:-10, 10:-10], artwork.image((300, 200)))
    assert alike(artwork.image("300", panels=2).astype(int), artwork.image((300, 200)))


@pytest.mark.parametrize("margin", ["2cm", "20 MM", "2,0cm", "0.787in", '11/14"'])
def test_a_margin_is_even(artwork, margin):
    painted = (artwork.image(paper="A4", dpi=DPI, margin=margin) != 255).any(axis=2)
    assert painted.shape == (210, 297) and painted[20:-20, 20:-20].all() and painted.sum() == 170 * 257


def test_bleed_is_paint_and_between_panels_it_is_the_neighbors(artwork):
    left, right = np.hsplit(artwork.image(paper="A5", dpi=DPI, panels=2, bleed="3mm").astype(int), 2)
    assert left.shape == (216, 154, 3) and (left != 255).any(axis=2).all()
    assert alike(left[:, -6:], right[:, :6])


def test_bleed_around_a_margin_changes_nothing_inside_the_trim(artwork):
    page = {"paper": "A5", "dpi": DPI, "margin": "1cm"}
    assert np.array_equal(artwork.image(**page, bleed="3mm")[3:-3, 3:-3], artwork.image(**page))


@pytest.mark.parametrize(("middle", "left"), [("0,0", 0), ((0.4, 0.9), 20), ("1, 0.5", 100)])
def test_a_crop_moves_and_stays_on_the_canvas(artwork, middle, left):
    assert alike(artwork.image((200, 200), crop_at=middle).astype(int), artwork.image((300, 200))[:, left : left + 200])


@given(
    st.floats(0.05, 20),
    st.integers(1, 12),
    st.integers(0, 40),
    st.integers(0, 9),
    st.tuples(st.floats(0, 1), st.floats(0, 1)),
)
def test_panels_never_stretch_skip_or_leave_the_canvas(aspect, panels, margin, bleed, middle):
    export = Export(paper="A4", dpi=DPI, panels=panels, margin=f"{margin}mm", bleed=f"{bleed}mm", crop_at=middle)
    pages = export.pages(aspect)
    assert len(pages) == panels
    for page in pages:
        left, top, right, bottom = page.view
        assert (right - left) / (bottom - top) == pytest.approx(page.painted[0] / page.painted[1])
        assert min(left, top, aspect - right, 1 - bottom) >= 0
        white = margin + bleed if margin else 0
        assert page.corner == (white, white) and page.painted == (page.size[0] - 2 * white, page.size[1] - 2 * white)
    for one, other in pairwise(pages):
        assert one.origin[0] - other.origin[0] == pytest.approx(one.size[0] - 2 * (margin + bleed))


def test_an_svg_panel_is_drawn_as_the_png_is(artwork, tmp_path):
    page = {"size": (250, 400), "panels": 3}
    artwork.save(tmp_path / "a.svg", **page)
    files = sorted(tmp_path.iterdir())
    drawn = np.hstack([pixels(io.BytesIO(resvg_py.svg_to_bytes(svg_path=str(file)))) for file in files])
    assert np.abs(drawn - artwork.image(**page)).mean() < 0.5
    assert all(file.read_text("utf-8").count("<path") < len(artwork.strokes) for file in files)


@needs_poppler
def test_a_pdf_has_a_page_for_each_panel_at_true_size(artwork, tmp_path):
    page = {"paper": "A2", "dpi": 20, "panels": 3, "bleed": "3mm"}
    path = artwork.save(tmp_path / "a.pdf", **page)
    facts = poppler("pdfinfo", "-box", "-l", "9", path)
    for name, box in (("Trim", [3, 3, 423, 597]), ("Bleed", [0, 0, 426, 600]), ("Media", [0, 0, 426, 600])):
        found = np.array([line.split() for line in re.findall(rf"{name}Box:(.*)", facts)], float)
        assert found * 25.4 / 72 == pytest.approx(np.array([box] * 3), abs=0.01)
    assert poppler("pdfimages", "-list", path).count(" icc ") == 3
    poppler("pdfimages", "-png", path, tmp_path / "page")
    assert np.array_equal(np.hstack([pixels(file) for file in sorted(tmp_path.glob("page*"))]), artwork.image(**page))


def test_a_pdf_is_never_held_in_memory(artwork, tmp_path):
    oil, export = artwork.in_medium("oil"), Export((400, 12_000), fit="crop")
    oil.save(tmp_path / "warm.pdf", size=(3, 2))
    tracemalloc.start()
    peaks = []
    for name in ("a.png", "a.pdf"):
        tracemalloc.reset_peak()
        oil.export(tmp_path / name, export, threads=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    assert peaks[1] < peaks[0] + (tmp_path / "a.pdf").stat().st_size / 2


def test_a_stopped_triptych_leaves_no_panel(artwork, tmp_path):
    def progress(fraction, doing):
        if fraction > 0.8:
            raise Canceled

    with pytest.raises(Canceled):
        artwork.save(tmp_path / "a.png", size=(60, 90), panels=3, progress=progress)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "choices", "cause"),
    [
        ("a.png", {"margin": "2"}, "with its unit"),
        ("a.png", {"bleed": "-3mm"}, "a bleed is a length"),
        ("a.png", {"margin": "11cm", "paper": "A4"}, "no room"),
        ("a.png", {"size": "20000x10", "bleed": "3mm"}, "20,000"),
        ("a.png", {"panels": 0}, "from 1 to 12"),
        ("a.png", {"panels": 6, "paper": "A6", "fit": "border"}, "too narrow"),
        ("a.png", {"crop_at": "30,50"}, "from 0 to 1"),
        ("a.png", {"crop_at": "0,0", "fit": "border"}, "no crop"),
        ("a.gif", {"panels": 2}, "animation"),
        ("a.pdf", {"transparent": True}, "PNG, TIFF"),
        ("a.pdf", {"size": "300x300", "dpi": 1}, "200 inches"),
        ("taken.png", {"panels": 2}, "taken-2-of-2.png already exists"),
    ],
)
def test_bad_prints_are_refused_with_nothing_written(artwork, tmp_path, name, choices, cause):
    (tmp_path / "taken-2-of-2.png").touch()
    with pytest.raises(PainterError, match=cause):
        artwork.save(tmp_path / name, **choices)
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(("margin", "shape"), [("0", 1260 / 594), ("2cm", 1140 / 554)])
def test_paint_composes_for_the_whole_triptych(run, margin, shape):
    page = "--paper", "A2", "--dpi", DPI, "--panels", 3, "--margin", margin
    rows = json.loads(run("paint", "ada-strip", "--layout", "weave", "-o", "a.png", *page, "--json"))
    assert [(row["file"], row["size"]) for row in rows] == [(f"a-{n}-of-3.png", [420, 594]) for n in (1, 2, 3)]
    assert painter.open_painting("a-2-of-3.png").aspect == pytest.approx(shape, rel=0.005)


def test_render_splits_a_painting_at_its_own_size(run, artwork):
    run("render", artwork.save("a.png", size=(300, 200)), "-o", "b.png", "--panels", 2)
    assert alike(np.hstack([pixels("b-1-of-2.png"), pixels("b-2-of-2.png")]), pixels("a.png"))


def test_a_set_gives_each_painting_a_file_of_its_own(run, artwork):
    Path("old").mkdir()
    sources = artwork.save("a.png", size=(30, 20)), artwork.in_medium("ink").save("old/A.png", size=(60, 40))
    saved = painter.export_set(sources, "set.png")
    assert [(each.path.name, each.size) for each in saved] == [("set-a.png", (30, 20)), ("set-A-2.png", (60, 40))]
    assert "one of the paintings" in run("render", "a.png", "set-a.png", "-o", "set.png", "--force", fails=True)
    assert "missing.png" in run("render", "a.png", "missing.png", "-o", "new.png", fails=True)
    assert not list(Path().glob("new*"))


def test_chosen_favorites_are_exported_together(run, artwork):
    assert "no favorites" in run("favorites", "-o", "set.pdf", fails=True)
    for seed in (1, 2, 12):
        kept = replace(artwork, artist="Ann", recipe=replace(artwork.recipe, seed=seed))
        favorites.keep(kept, kept.image((3, 2)))
    run("favorites", "ann-1", "Ann-2", "-o", "set.pdf", "--paper", "A6", "--dpi", 20)
    assert sorted(path.name.lower() for path in Path().glob("*.pdf")) == ["set-ann-1.pdf", "set-ann-2.pdf"]
    assert "no favorite is named" in run("favorites", "ann-3", "-o", "set.pdf", fails=True)
    assert "-o" in run("favorites", "--paper", "A6", fails=True)
