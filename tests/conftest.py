import gc
import os
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from PIL import Image

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")

gc.set_threshold(30_000)  # as the command does; Numba and Qt hold very many objects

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


def forget_scenes():
    """Of another size."""
    layers = [each for name, each in list(sys.modules.items()) if name.startswith(SCENE_LAYERS)]
    for kept in (each for layer in layers for each in vars(layer).values() if hasattr(each, "cache_clear")):
        kept.cache_clear()


def shrink_scenes(patch):
    from painter.base.fields import canvas_size
    from painter.compose.sources import Source
    from painter.restyle import restyling

    def with_fewer_strokes(source, recipe, style=Source.style):
        return replace(full := style(source, recipe), strokes=max(full.strokes // 6, 1))

    patch.setattr(canvas_size, "__defaults__", (256 * 192,))
    patch.setattr(Source, "style", with_fewer_strokes)
    patch.setattr(restyling, "LEVELS", restyling.LEVELS[:-1])
    forget_scenes()


@pytest.fixture(scope="session", autouse=True)
def small_scenes():
    """Scenes have a sixth of their pixels and strokes, unless a test asks for `full_size`."""
    with pytest.MonkeyPatch.context() as patch:
        shrink_scenes(patch)
        yield patch


@pytest.fixture(scope="session", autouse=True)
def pictures_observed_once():
    """Many tests learn the same pixels from files of different kinds. Gives the function that this replaces."""
    from painter.learning import features

    observe, seen = features.observe, {}

    def observed(picture):
        parts = picture.pixels, picture.opaque, picture.order
        key = tuple(None if each is None else (each.shape, hash(each.tobytes())) for each in parts)
        return seen.get(key) or seen.setdefault(key, observe(picture))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(features, "observe", observed)
        yield observe


@pytest.fixture
def full_size(small_scenes):
    """For a test that judges a picture's finish."""
    small_scenes.undo()
    forget_scenes()
    yield
    shrink_scenes(small_scenes)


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
