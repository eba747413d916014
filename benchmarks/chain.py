"""The chain beside QuantEcon and deeptime, and how soon each view of it is on screen."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from benchmarks.chain_solving import solving
from benchmarks.chain_views import COLORFUL_ARTIST, views
from benchmarks.timing import Row, Time, beside, timed
from painter.api.artists.library import load_artist
from painter.base import limits
from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.sampling.walks import walk, walks

STEPS = 1_000_000
STATES = 64
DIGITS = 1e-13


def measure() -> Iterator[Row]:
    yield from _beside_peers()
    yield from solving()
    yield from _walks()
    yield from views(STATES)


def _random_matrix(size: int) -> Array:
    return np.random.default_rng(size).dirichlet(np.ones(size), size)


def _names(size: int) -> list[str]:
    return [f"state {place}" for place in range(size)]


def _nearly_split(size: int) -> tuple[Array, Array]:
    """A matrix and its steady state: flows that are the same both ways make that each state's total flow."""
    flows = np.random.default_rng(0).integers(1, 1000, (size, size)).astype(float)
    flows[: size // 2, : size // 2] *= 2**32
    flows[size // 2 :, size // 2 :] *= 2**32
    flows += flows.T
    return flows / flows.sum(1, keepdims=True), flows.sum(1) / flows.sum()


def _beside_peers() -> Iterator[Row]:
    try:
        import quantecon
        from deeptime.markov import TransitionCountEstimator
        from deeptime.markov.msm import MarkovStateModel
        from deeptime.markov.tools.estimation import transition_matrix
    except ImportError:
        yield Row("The chain beside its peers", "not measured: install the bench group")
        return
    matrix, names, rng = _random_matrix(STATES), _names(STATES), np.random.default_rng(0)
    steps = walk(Chain.from_matrix(matrix, names), rng, STEPS).astype(np.int32)
    counter = TransitionCountEstimator(1, "sliding")
    fits = {
        "QuantEcon": timed(lambda: quantecon.markov.estimate_mc(steps)),
        "deeptime": timed(lambda: transition_matrix(counter.fit_fetch(steps).count_matrix)),
    }
    yield _beside_faster("Fit 1M steps", timed(lambda: Chain.fit([steps], names, tokens=False)), fits)
    samplers = {
        "QuantEcon": timed(lambda: quantecon.MarkovChain(matrix).simulate(STEPS, 0, random_state=rng)),
        "deeptime": timed(partial(MarkovStateModel(matrix).simulate, STEPS, start=0)),
    }
    yield _beside_faster("Sample 1M steps", timed(lambda: walk(Chain.from_matrix(matrix, names), rng, STEPS)), samplers)
    yield from _steady_states(quantecon.MarkovChain)


def _steady_states(peer: Any) -> Iterator[Row]:
    """Both sides check the matrix, find its closed classes, and solve."""
    names = _names(limits.COLORS)
    solvers = (
        lambda matrix: Chain.from_matrix(matrix, names[: len(matrix)]).steady_state,
        lambda matrix: peer(matrix).stationary_distributions[0],
    )
    for size in (64, 256):
        ours, theirs = (timed(partial(solve, _random_matrix(size)), runs=201) for solve in solvers)
        yield beside(f"Steady state of {size} states", ours, "QuantEcon", theirs, 2)
        split, wanted = _nearly_split(size)
        errors = [np.abs(solve(split) / wanted - 1).max() for solve in solvers]
        result = f"{errors[0]:.0e}; QuantEcon {errors[1]:.0e}"
        yield Row(f"Relative error, {size} states nearly split", result, f"{DIGITS:g}", errors[0] <= DIGITS)
    learned = load_artist(COLORFUL_ARTIST, colors=STATES).chain.matrix
    ours, theirs = (timed(partial(solve, learned), runs=201) for solve in solvers)
    ratio = theirs.wall / ours.wall
    yield Row(f"Steady state of a painter's {STATES} colors, with zeros", f"{ours}; QuantEcon {theirs}: {ratio:.1f}×")


def _beside_faster(work: str, ours: Time, peers: dict[str, Time]) -> Row:
    peer = min(peers, key=lambda name: peers[name].wall)
    return beside(work, ours, peer, peers[peer], 2)


def _walks() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for ending, length in (("rare", 5_000), ("common", 5)):
        sequences = [rng.integers(0, STATES, length) for _ in range(100_000 // length)]
        chain = Chain.fit(sequences, _names(STATES))
        took = timed(lambda chain=chain: walks(replace(chain), rng, 60_000), runs=15)
        yield Row(f"Whole walks that fill 60,000 strokes, END {ending}", str(took))
    copying = load_artist(COLORFUL_ARTIST, colors=limits.COLORS, order=limits.ORDER).chain
    took = timed(lambda: walks(replace(copying), rng, 60_000))
    yield Row(f"The same at order {copying.order} with {len(copying.names)} colors, which mostly copies", str(took))
