import dataclasses

import numpy as np
import pytest

from painter.api.artists.learning import learn
from painter.api.paintings.artwork import Artwork
from painter.cli import main
from painter.markov.chain import Chain
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.model.strokes import Regions, Strokes
from painter.readers.source import Picture


@pytest.fixture(scope="session")
def artwork():
    """Every tip, dots, and strokes clipped to regions that overlap, wind both ways and cross themselves."""
    rng = np.random.default_rng(1)
    count = 150
    palette = Palette(("red", "=1+1", "<b>&青"), [[200, 40, 30], [30, 60, 190], [240, 200, 40]])
    state = rng.integers(0, 3, count)
    points = rng.random((count, 1, 2)) * [1.5, 1] + np.cumsum(rng.normal([0.1, 0], 0.02, (count, 5, 2)), axis=1)
    points[::15] = points[::15, :1]
    strokes = Strokes.of(
        points,
        np.linspace(0.12, 0.02, count),
        palette.rgb[state],
        tip=np.arange(count) % 3,
        region=rng.integers(-1, 3, count),
    )
    polygons = [
        [(0, 0), (1.5, 0), (1.5, 1), (0, 1)],
        [(0.1, 0.1), (0.2, 0.9), (1.0, 0.6)],
        [(0.5, 0.2), (1.4, 0.9), (1.4, 0.2), (0.5, 0.9)],
        [(0.3, 0.3), (0.9, 0.35), (0.4, 0.7)],
    ]
    regions = Regions(np.concatenate(polygons), [0, 4, 7, 11, 14], [0, 1, 2, 0])
    return Artwork(
        aspect=1.5,
        ground=np.array([20, 120, 90]),
        strokes=strokes,
        regions=regions,
        medium="flat",
        roughness=0.5,
        artist="../Zoë </title>&\x1b",
        recipe=Recipe(seed=7, samples=(0, 2)),
        layout="hills",
        chain=Chain.fit([state], palette.names, order=2),
        palette=palette,
        state=state,
        walk=np.zeros(count, int),
        mood=(0, 2),
        conditioned=False,
    )


@pytest.fixture(scope="session")
def picture():
    rng = np.random.default_rng(2)
    blocks = rng.integers(0, 256, (3, 4, 3), np.uint8)
    return Picture("blocks.png", blocks.repeat(30, 0).repeat(30, 1))


@pytest.fixture(scope="session")
def sequences(tmp_path_factory):
    path = tmp_path_factory.mktemp("samples") / "flags.txt"
    path.write_text("red white blue red\nblue gold blue white\nred red gold white blue\n")
    return path


@pytest.fixture(scope="session")
def artist(sequences):
    return learn(sequences)


@pytest.fixture(scope="session")
def same():
    def same(one, other):
        if dataclasses.is_dataclass(one):
            return all(
                same(getattr(one, f.name), getattr(other, f.name))
                for f in dataclasses.fields(one)
                if f.name != "accounts"
            )  # never saved
        if isinstance(one, np.ndarray):
            return one.dtype == other.dtype and np.array_equal(one, other)
        if isinstance(one, tuple):
            return isinstance(other, tuple) and len(one) == len(other) and all(map(same, one, other))
        return one == other

    return same


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder. Gives what it printed, or its error if `fails`, or else its `notes`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("painter.export.measures.DEFAULT_PIXELS", 320 * 240)

    def run(*arguments, fails=False, notes=False):
        if arguments[0] == "paint" and not any(str(word).startswith(("--style", "--recipe")) for word in arguments):
            arguments = (*arguments, "--style", 0)  # restyling takes a second, and has tests of its own
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert ended.value.code == (2 if fails else 0), printed.err
        return printed.err if fails or notes else printed.out

    return run
