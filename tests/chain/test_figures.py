"""Figures as files, from the API and from the command line."""

import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

import painter
from painter.cli.chains import VIEWS
from painter.gui.chain.figures import FIGURES

pytestmark = pytest.mark.usefixtures("qapp")
SVG = "{http://www.w3.org/2000/svg}"


def texts(path):
    return {text.text: text for text in ElementTree.parse(path).iter(f"{SVG}text")}


def test_the_command_needs_no_display_and_nothing_else_imports_qt(tmp_path):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    program = (
        "import sys; from painter import *; from painter.cli.app import main; analyze([[1]])._repr_html_(); "
        "assert 'PySide6' not in sys.modules; main(sys.argv[1:])"
    )
    options = ["drunkards-walk", "--view", "absorption", "--fractions", "-o", tmp_path / "a.svg"]
    subprocess.run([sys.executable, "-c", program, "figure", *options], env=bare, check=True)
    assert {"3/4", "3/2", "Where it ends"} <= set(texts(tmp_path / "a.svg"))
    assert b"<image" not in (tmp_path / "a.svg").read_bytes()


def test_every_view_is_listed_and_can_be_saved(ada, tmp_path):
    assert sorted(VIEWS.split(", ")) == sorted(FIGURES)
    trapped = painter.with_probability(ada, "gold", "gold", 1)
    for view in FIGURES:
        assert len(texts(painter.figure(trapped, view).save(tmp_path / f"{view}.svg"))) > 5, view


def test_the_extension_decides_the_format_and_the_caption_can_go(tmp_path):
    chain = painter.new_chain("1/2 1/2; 1 0", ["<b>&", "Dry"])
    captioned, bare = (painter.figure(chain, caption=caption, fractions=True) for caption in (True, False))
    assert Image.open(captioned.save(tmp_path / "a.png")).height > Image.open(bare.save(tmp_path / "b.png")).height
    assert bare.save(tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert "<b>&" in texts(bare.save(tmp_path / "a.svg"))
    assert r"\tfrac{1}{2}" in bare.save(tmp_path / "a.tex").read_text()
    assert bare.save(tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[1] == "<b>&,0.5,0.5"
    for name, cause in (("a.jpg", r"one of \.png"), ("a.png", "exists|already")):
        with pytest.raises(painter.PainterError, match=cause):
            bare.save(tmp_path / name)


def test_a_pdf_tells_no_time_and_is_the_same_each_time():
    first, second = (painter.figure([[1]]).encoded(".pdf") for _ in range(2))
    assert first == second
    assert not re.search(rb"Date|D:20|uuid|20\d\d-\d\d-", re.sub(rb"(?s)FlateDecode.*?endstream", b"", first))


def test_a_view_that_does_not_apply_says_why():
    with pytest.raises(painter.PainterError, match="No state is transient"):
        painter.figure(painter.load_artist("oz"), "absorption")


def test_a_walk_on_a_line_is_drawn_on_a_line():
    image = painter.figure(painter.load_artist("gamblers-ruin"), "diagram", caption=False).image()
    assert image.width() > 2.5 * image.height()


def test_a_figure_that_scrolls_is_saved_whole(ada, tmp_path):
    root = ElementTree.parse(painter.figure(ada, "memory", size=(600, 300)).save(tmp_path / "a.svg")).getroot()
    assert float(root.get("viewBox").split()[3]) > 20 * 22 + 100  # its rows and its caption
