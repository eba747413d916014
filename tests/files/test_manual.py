import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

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


def test_the_commands_run(run):
    for line in examples("sh").splitlines():
        run(*shlex.split(line)[1:])
    assert {"dawn.png", "study-101.png", "repainted-one.jpg"} <= {path.name for path in Path().iterdir()}


def test_the_readme_runs(run):
    for line in examples("sh", "../README.md").splitlines():
        if line.startswith("painter "):
            run(*shlex.split(line)[1:])
    exec(examples("python", "../README.md"), {})
    assert Path("print.png").exists() and Path("dusk.png").exists()


def test_the_python_runs():
    exec(examples("python", "python.md"), {})
    assert Path("noon.svg").exists() and Path("set-2.png").exists()


@pytest.mark.parametrize("stored", [PROFILE, PAINTING], ids=lambda stored: stored.noun)
def test_the_versions_and_limits_are_current(stored):
    row = f"{repr(stored.signature)[2:-1]}` | {stored.version} | {stored.most_bytes // 10**6:,} MB |"
    assert row in (DOCS / "files.md").read_text("utf-8")


def test_the_page_on_directing_runs(run):
    for line in examples("sh", "directing.md").splitlines():
        run(*shlex.split(line)[1:])
    exec(examples("python", "directing.md"), {})
    assert Path("fixed.png").exists() and Path("print.png").exists()
