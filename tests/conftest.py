import os
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import typer
from hypothesis import settings
from PIL import Image

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")

typer.main.get_command = cache(typer.main.get_command)  # Typer would build every command anew for each call

REFERENCES = Path(__file__).parent / "references"
SCENE_LAYERS = "painter.compose", "painter.target"


def pytest_addoption(parser):
    parser.addoption("--update-references", action="store_true", help="rewrite reference images and the kernel list")
    parser.addoption("--long", action="store_true", help="also run the tests marked long")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        for item in items:
            if item.get_closest_marker("long"):
                item.add_marker(pytest.mark.skip(reason="a long run; add --long"))


@pytest.fixture(scope="session")
def new_home(pytestconfig, tmp_path_factory):
    """Makes an empty library. All share one cache, so a bundled artist is learned once for every test and process."""

    def new_home():
        folder = tmp_path_factory.mktemp("home")
        (folder / "cache").symlink_to(pytestconfig.cache.mkdir("artists"), target_is_directory=True)
        return folder

    return new_home


@pytest.fixture(scope="session", autouse=True)
def session_home(new_home):
    """Fixtures wider than one test never touch the real library either."""
    os.environ["PAINTER_HOME"] = str(new_home())


@pytest.fixture(autouse=True)
def home(new_home, monkeypatch):
    """Each test has a library, favorites and settings of its own. For its own cache too, unlink `home / "cache"`."""
    folder = new_home()
    monkeypatch.setenv("PAINTER_HOME", str(folder))
    return folder


@pytest.fixture(scope="module")
def small_scenes():
    """For modules that paint but do not judge the picture's finish: scenes are drawn at a sixth of their pixels."""
    from painter.base.fields import canvas_size
    from painter.restyle import restyling

    def forget_scenes():
        layers = [each for name, each in list(sys.modules.items()) if name.startswith(SCENE_LAYERS)]
        for kept in (each for layer in layers for each in vars(layer).values() if hasattr(each, "cache_clear")):
            kept.cache_clear()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(canvas_size, "__defaults__", (256 * 192,))
        patch.setattr(restyling, "LEVELS", tuple(level for level in restyling.LEVELS if level.width <= 256))
        forget_scenes()
        yield
    forget_scenes()


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the folder of outside sample files, ../shared, is missing")
    return folder


@pytest.fixture
def assert_looks_like(request, tmp_path):
    """Compares 8-bit pixels with tests/references/NAME.png, or replaces that file under --update-references.

    The mean difference may be `mean_levels`, and a share `stray_share` of the pixels may differ by over 8 levels.
    """

    def compare(image, name, mean_levels=0.25, stray_share=0.001):
        image, path = np.asarray(image), REFERENCES / f"{name}.png"
        if request.config.getoption("--update-references"):
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray(image).save(path, optimize=True)
        assert path.exists(), f"{path} is missing; make it with pytest --update-references"
        actual = tmp_path / path.name
        Image.fromarray(image).save(actual)
        advice = f"compare {actual} with {path}; if the change is meant, run pytest --update-references"
        with Image.open(path) as file:
            expected = np.asarray(file).astype(int)
        assert image.shape == expected.shape, advice
        difference = np.abs(image - expected)
        mean, strays = difference.mean(), (np.atleast_3d(difference) > 8).any(axis=2).mean()
        assert mean <= mean_levels and strays <= stray_share, advice

    return compare
