import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import painter
from painter.store.document import PAINTING
from painter.store.profile import PROFILE

DOCS = Path(__file__).parents[2] / "docs"


def examples(language, page="commands.md"):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL))


@pytest.fixture(autouse=True)
def readers_files(run, picture):
    Path("my-paintings").mkdir()
    Image.fromarray(picture.pixels).save("my-paintings/one.png")
    Image.fromarray(picture.pixels[::-1]).save("photo.jpg")


def reopened(name):
    """The painting in a PNG, which must be the one that its pixels show."""
    painting = painter.open_painting(name)
    with Image.open(name) as image:
        shown = np.asarray(image.resize((16, 12), Image.Resampling.BOX), int)
        small = painting.image((image.width // 4, image.height // 4), fit="border")
    assert np.abs(shown - Image.fromarray(small).resize((16, 12), Image.Resampling.BOX)).mean() < 8
    return painting


def test_the_commands_run(run):
    for line in examples("sh").splitlines():
        run(*shlex.split(line)[1:])
    assert [reopened(name).recipe.seed for name in ("dawn.png", "study-101.png")] == [7, 101]
    assert reopened("card.png").aspect == 1 and Image.open("repainted-one.jpg").format == "JPEG"


def test_the_readme_runs(run):
    for line in examples("sh", "../README.md").splitlines():
        if line.startswith("painter "):
            run(*shlex.split(line)[1:])
    exec(examples("python", "../README.md"), {})
    assert sorted(Image.open("print.png").size) == [2480, 3508]
    assert reopened("dusk.png").artist_fingerprint == reopened("dawn.png").artist_fingerprint


def test_the_python_runs():
    exec(examples("python", "python.md"), {})
    assert Path("noon.svg").read_text().count("<path id") == len(reopened("noon.png").strokes)
    assert reopened("set-2.png").recipe.seed == 2


@pytest.mark.parametrize("stored", [PROFILE, PAINTING], ids=lambda stored: stored.noun)
def test_the_versions_and_limits_are_current(stored):
    row = f"{repr(stored.signature)[2:-1]}` | {stored.version} | {stored.most_bytes // 10**6:,} MB |"
    assert row in (DOCS / "files.md").read_text("utf-8")


def test_the_page_on_directing_runs(run):
    for line in examples("sh", "directing.md").splitlines():
        run(*shlex.split(line)[1:])
    exec(examples("python", "directing.md"), {})
    assert [len(reopened(name).recipe.edits) > 1 for name in ("harbor.png", "fixed.png", "print.png")] == [0, 1, 1]
