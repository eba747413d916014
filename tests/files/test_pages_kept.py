"""Working on a saved PNG loses nothing of it, and a folder of photos gives a painting for each."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import painter
from painter.api.paintings import favorites
from painter.store.document import CHOICES_CHUNK

WEAVE = ("paint", "ada-strip", "--layout", "weave", "--medium", "flat", "--strokes", 60, "--aspect", 1.5)
PAGES = [
    "--size 90x60 --transparent",
    "--paper A6 --dpi 20",
    "--paper A6-portrait --dpi 20 --margin 1cm --bleed 3mm --crop-at 0.2,0.5",
    "--size 60x90 --dpi 72 --fit border --transparent",
]


def page_of(path):
    with Image.open(path) as image:
        return image.mode, image.size, round(image.info["dpi"][0])


@pytest.mark.parametrize("page", PAGES)
def test_an_edit_keeps_the_page(run, page):
    run(*WEAVE, "-o", "a.png", *page.split())
    run("edit", "a.png", "-o", "b.png", "--repaint", "0.2,0.3,0.6,0.8")
    run("render", "b.png", "-o", "c.png", *page.split())
    assert page_of("a.png") == page_of("b.png")
    assert np.array_equal(Image.open("b.png"), Image.open("c.png"))


def test_an_older_png_keeps_its_size_resolution_and_transparency(run):
    run(*WEAVE, "-o", "a.png", "--size", "90x60", "--dpi", 150, "--transparent")
    Path("a.png").write_bytes(Path("a.png").read_bytes().replace(CHOICES_CHUNK, b"noNE"))
    run("edit", "a.png", "-o", "b.png", "--repaint", "0,0,0.5,0.5")
    run("render", "a.png", "-o", "c.png", "--medium", "ink")
    assert page_of("b.png") == page_of("c.png") == ("RGBA", (90, 60), 150)


def test_options_outrank_the_page_that_was_kept(run):
    run(*WEAVE, "-o", "a.png", "--paper", "A6", "--dpi", 20, "--transparent")
    run("edit", "a.png", "-o", "b.png", "--repaint", "0,0,0.5,0.5", "--size", 30, "--no-transparent")
    run("edit", "a.png", "-o", "b.jpg", "--repaint", "0,0,0.5,0.5", "--dpi", 40)
    assert (page_of("b.png"), page_of("b.jpg")) == (("RGB", (30, 20), 20), ("RGB", (233, 165), 40))


@pytest.mark.parametrize(
    "call", ["favorites ada-strip --plain -o", "paint weather --size 9 -o", "paint weather -o x.png --size 9 --sheet"]
)
def test_nothing_replaces_a_favorite(run, call):
    run(*WEAVE, "-o", "a.png", "--size", 30)
    kept = favorites.keep(painting := painter.open_painting("a.png"), painting.image(30))
    before = kept.read_bytes()
    Path("link.png").symlink_to(kept)
    for path in (kept, "link.png"):
        assert "choose another name" in run(*call.split(), path, "--force", fails=True)
    with pytest.raises(painter.PainterError, match="favorites"):
        painting.save(kept, force=True)
    assert kept.read_bytes() == before


def test_a_folder_of_photos_gives_one_painting_for_each(run, picture):
    Path("photos").mkdir()
    assert "photos" in run("paint", "ada-strip", "--photo", "photos", "-o", "p.png", fails=True)
    for name, pixels in (("a.png", picture.pixels), ("a.jpg", picture.pixels[:, :45]), ("b.png", picture.pixels[::-1])):
        Image.fromarray(pixels).save(f"photos/{name}")
    Path("photos/cut.jpg").write_bytes(b"\xff\xd8\xff")
    small = "paint", "ada-strip", "--size", 40, "--strokes", 100, "--seed", 1
    run(*small, "--photo", "photos", "-o", "p.png", "--sheet", "sheet.jpg")
    assert sorted(path.name for path in Path().glob("*.*")) == ["p-a-2.png", "p-a.png", "p-b.png", "sheet.jpg"]
    run(*small, "--photo", "photos/b.png", "-o", "one.png")
    assert Path("one.png").read_bytes() == Path("p-b.png").read_bytes()
    assert painter.open_painting("p-a.png").aspect == 0.5
    ada, recipe = painter.load_artist("ada-strip"), painter.Recipe(seed=1, strokes=100, style=0)
    with pytest.warns(UserWarning, match="cut.jpg"):
        painter.paint_photos(ada, "q.png", "photos", recipe, painter.Export(40))
    assert Path("one.png").read_bytes() == Path("q-b.png").read_bytes()
