"""The chain beside QuantEcon and deeptime, and how soon each view of it is on screen."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import painter
from benchmarks.chain_views import COLORFUL_ARTIST, views
from benchmarks.timing import Row, Time, timed
from painter.api.artists.library import load_artist
from painter.base import limits
from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.walks import walk, walks

STEPS = 1_000_000
STATES = 64
DIGITS = 1e-13


def measure() -> Iterator[Row]:
    yield from _beside_peers()
    yield from _features()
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
    yield _beside("Fit 1M steps", timed(lambda: Chain.fit([steps], names, tokens=False)), fits)
    samplers = {
        "QuantEcon": timed(lambda: quantecon.MarkovChain(matrix).simulate(STEPS, 0, random_state=rng)),
        "deeptime": timed(partial(MarkovStateModel(matrix).simulate, STEPS, start=0)),
    }
    yield _beside("Sample 1M steps", timed(lambda: walk(Chain.from_matrix(matrix, names), rng, STEPS)), samplers)
    yield from _steady_states(quantecon.MarkovChain)


def _steady_states(peer: Any) -> Iterator[Row]:
    """How exact they are. How fast is up to LAPACK."""
    names = _names(limits.COLORS)
    solvers = (
        lambda matrix: Chain.from_matrix(matrix, names[: len(matrix)]).steady_state,
        lambda matrix: peer(matrix).stationary_distributions[0],
    )
    for size in (64, 256):
        split, wanted = _nearly_split(size)
        errors = [np.abs(solve(split) / wanted - 1).max() for solve in solvers]
        result = f"{errors[0]:.0e}; QuantEcon {errors[1]:.0e}"
        yield Row(f"Relative error, {size} states nearly split", result, f"{DIGITS:g}", errors[0] <= DIGITS)


def _beside(work: str, ours: Time, peers: dict[str, Time]) -> Row:
    """With no target: a few milliseconds either way are not worth any code."""
    return Row(work, "; ".join([str(ours), *(f"{peer} {took}" for peer, took in peers.items())]))


def _features() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for steps in (100_000, 1_000_000):
        lists = [rng.integers(0, 32, steps).tolist() for _ in range(2)]
        yield Row(f"Learn a list of {steps:,} states", str(timed(partial(painter.learn, lists[0]))))
        pair = [painter.learn(each) for each in lists]
        yield Row(f"Compare two such artists, {steps:,}", str(timed(lambda pair=pair: painter.compare(*pair).telling)))
        yield Row(f"Identify such a list, {steps:,}", str(timed(partial(painter.identify, lists[0], pair))))
    for size in (10, 32):
        figure = painter.figure(_random_matrix(size))
        for suffix in (".png", ".svg", ".pdf"):
            yield Row(f"A matrix of {size**2:,} cells as {suffix}", str(timed(partial(figure.encoded, suffix))))
    for size in (25, 250):
        analysis = painter.analyze(painter.new_chain(_random_matrix(size), _names(size)))
        yield Row(
            f"The chance of one state before another, {size} states", str(timed(partial(analysis.reach, *_names(2))))
        )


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
