import json
from fractions import Fraction

import numpy as np
import pytest

import painter
from painter.api.artists.library import load_artist
from painter.cli.app import main
from painter.markov.chain import Chain


@pytest.fixture(scope="session")
def answers(shared):
    return json.loads((shared / "chains" / "answers.json").read_text())


@pytest.fixture(scope="session")
def ada():
    return load_artist("ada-strip")


@pytest.fixture(scope="session")
def floats():
    return np.vectorize(lambda fraction: float(Fraction(fraction)))


@pytest.fixture(scope="session")
def fit():
    """A chain from lines of one-letter states, in which a dash is a gap."""

    def fit(*lines, **options):
        names = sorted(set("".join(lines)) - {"-"})
        sequences = [np.array([-1 if letter == "-" else names.index(letter) for letter in line]) for line in lines]
        return Chain.fit(sequences, names, **options)

    return fit


@pytest.fixture
def show(capsys):
    """Runs `painter show`, and returns what it printed: on standard error if it is expected to fail."""

    def show(*arguments, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(["show", *map(str, arguments)])
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return printed.err if status else json.loads(printed.out) if "--json" in arguments else printed.out

    return show


@pytest.fixture
def two_far_ends(tmp_path):
    """A matrix file of a line on which each step away from the middle is very rare, and the last is 3 to 1 left."""
    ups = np.array([0, *[1] * 14, 0.5, *[1e-30] * 14, 0])
    downs = np.array([0, 3e-30, *[1e-30] * 13, 0.5, *[1] * 14, 0])
    matrix = np.diag(ups[:-1], 1) + np.diag(downs[1:], -1) + np.diag(ups + downs == 0)
    painter.save_matrix(painter.new_chain(matrix).chain, path := tmp_path / "far.csv")
    return path
