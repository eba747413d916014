import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from PIL import Image

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")

REFERENCES = Path(__file__).parent / "references"


def pytest_addoption(parser):
    parser.addoption("--update-references", action="store_true", help="rewrite reference images and the kernel list")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """Fixtures wider than one test never touch the real library either."""
    os.environ["PAINTER_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has a library, favorites and settings of its own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PAINTER_HOME", str(folder))
    return folder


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
