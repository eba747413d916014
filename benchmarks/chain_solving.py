"""Absorption, passage times and eigenvalues beside deeptime; and comparing, identifying and saving figures."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import painter
from benchmarks.timing import Row, beside, timed
from painter.api.analysis import Analysis
from painter.base.arrays import Array
from painter.markov.chain import Chain

AGREEMENT = 1e-9
CLOSED = 4  # absorbing states


def solving() -> Iterator[Row]:
    yield from _beside_deeptime()
    yield from _features()


def random_matrix(size: int, absorbing: int = 0) -> Array:
    matrix = np.random.default_rng(size).dirichlet(np.ones(size), size)
    matrix[:absorbing] = np.eye(size)[:absorbing]
    return matrix


def _fresh(artist: painter.Artist, matrix: Array) -> Analysis:
    """The matrix is checked and classified anew each time, as the peer does."""
    return painter.analyze(replace(artist, edited_chain=Chain.from_matrix(matrix, artist.palette.names)))


def _beside_deeptime() -> Iterator[Row]:
    try:
        from deeptime.markov.tools import analysis as peer
    except ImportError:
        yield Row("Solving beside deeptime", "not measured: install the bench group")
        return

    def absorbed(analysis: Analysis) -> Array:
        assert analysis.absorption
        return np.column_stack([analysis.absorption.probabilities, analysis.absorption.steps])

    def peer_absorbed(matrix: Array) -> Array:
        ends = list(range(CLOSED))
        chances = [peer.committor(matrix, [e for e in ends if e != end], [end]) for end in ends]
        return np.column_stack([*chances, peer.mfpt(matrix, ends)])[CLOSED:]

    def peer_passage(matrix: Array) -> Array:
        return np.column_stack([peer.mfpt(matrix, target) for target in range(len(matrix))])

    jobs: dict[str, tuple[int, Callable[[Analysis], Array], Callable[[Array], Array]]] = {
        "Absorption": (CLOSED, absorbed, peer_absorbed),
        "All passage times": (0, lambda analysis: analysis.passage_times, peer_passage),
        "Eigenvalues": (0, lambda analysis: np.abs(analysis.eigenvalues), lambda m: np.abs(peer.eigenvalues(m))),
    }
    jobs["Steady state, passage times and eigenvalues"] = (
        0,
        lambda analysis: np.vstack([analysis.shares, analysis.passage_times, np.abs(analysis.eigenvalues)]),
        lambda m: np.vstack([peer.stationary_distribution(m), peer_passage(m), np.abs(peer.eigenvalues(m))]),
    )
    for size in (26, 256):
        for name, (absorbing, ours, theirs) in jobs.items():
            matrix = random_matrix(size, absorbing)
            artist = painter.new_chain(matrix)

            def solve(ours: Any = ours, artist: painter.Artist = artist, matrix: Array = matrix) -> Array:
                return ours(_fresh(artist, matrix))

            row = beside(f"{name}, {size} states", timed(solve), "deeptime", timed(partial(theirs, matrix)), 2)
            yield row if size == 256 else replace(row, target="", met=None)
            if size == 256:
                gap = np.abs(solve() - theirs(matrix)).max() / solve().max()
                yield Row(f"{name}: relative gap from deeptime", f"{gap:.0e}", f"{AGREEMENT:g}", gap <= AGREEMENT)


def _features() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for steps in (100_000, 1_000_000):
        lists = [rng.integers(0, 32, steps).tolist() for _ in range(2)]
        yield Row(f"Learn a list of {steps:,} states", str(timed(partial(painter.learn, lists[0]))))
        pair = [painter.learn(each) for each in lists]
        yield Row(f"Compare two such artists, {steps:,}", str(timed(lambda pair=pair: painter.compare(*pair).telling)))
        yield Row(f"Identify such a list, {steps:,}", str(timed(partial(painter.identify, lists[0], pair))))
    for size in (10, 32):
        figure = painter.figure(random_matrix(size))
        for suffix in (".png", ".svg", ".pdf"):
            yield Row(f"A matrix of {size**2:,} cells as {suffix}", str(timed(partial(figure.encoded, suffix))))
