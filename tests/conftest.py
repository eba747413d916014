import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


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
