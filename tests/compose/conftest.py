import numpy as np
import pytest

import painter
from painter.readers.source import Picture


@pytest.fixture(scope="session")
def landscapes():
    return painter.load_artist("mira-solen")


@pytest.fixture(scope="session")
def views():
    """Its samples lend their forms to the layout own."""
    return painter.load_artist("ines-duna")


@pytest.fixture(scope="session")
def artist_for(landscapes, views):
    return lambda layout: views if layout == "own" else landscapes


@pytest.fixture(scope="session")
def prints():
    return painter.load_artist("tomo-harukaze")


@pytest.fixture(scope="session")
def strips():
    return painter.load_artist("ada-strip")


@pytest.fixture(scope="session")
def photo():
    """A pale disc with two dark spots, on a graded field."""
    y, x = np.mgrid[:300, :400]
    pixels = np.dstack([40 + y // 4, 70 + y // 5, 150 - y // 5])
    pixels[np.hypot(x - 250, y - 140) < 80] = (235, 200, 170)
    for eye in (222, 278):
        pixels[np.hypot(x - eye, y - 120) < 6] = (30, 20, 20)
    return Picture("face", pixels.astype(np.uint8))
