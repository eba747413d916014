import numpy as np
import pytest
from PIL import Image

from painter.api.artists.learning import learn


@pytest.fixture
def write(tmp_path):
    """Writes text, bytes or a Pillow image to a file of this name."""

    def written(name, content, **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path, **options)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return written


@pytest.fixture(scope="session")
def spoken():
    """An artist's samples as lists of state names, with None for a gap."""
    return lambda artist: [[(*artist.palette.names, None)[state] for state in s.states] for s in artist.samples]


@pytest.fixture
def read(write, spoken):
    """What is learned from a file that holds this."""
    return lambda content, name="record.txt", **reading: spoken(learn(write(name, content), **reading))


@pytest.fixture(scope="session")
def stripes():
    """An image of upright stripes in these colors."""

    def striped(*colors, size=(96, 64), mode="RGB"):
        image = Image.new(mode, (len(colors), 1))
        image.putdata(colors)
        return image.resize(size, Image.Resampling.NEAREST)

    return striped


@pytest.fixture(scope="session")
def mottled():
    """An image of soft patches in many colors."""

    def image(seed=0, size=(160, 120), low=0, high=220):
        patches = np.random.default_rng(seed).integers(low, high, (6, 8, 3), np.uint8)
        return Image.fromarray(patches).resize(size, Image.Resampling.BICUBIC)

    return image
