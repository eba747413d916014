"""The chain beside QuantEcon and deeptime, and how soon each view of it is on screen."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.timing import Row, Time, beside, timed, within
from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.walks import walk, walks

if TYPE_CHECKING:
    from painter.gui.chain.explorer import ChainExplorer

STEPS = 1_000_000
STATES = 64
VIEW_SECONDS = 0.1
DIGITS = 1e-13


def measure() -> Iterator[Row]:
    yield from _beside_peers()
    yield from _walks()
    yield from _views()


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
    for size in (64, 256):
        names = _names(size)
        # Both sides check the matrix, find its closed classes, and solve.
        solvers = (
            lambda matrix, names=names: Chain.from_matrix(matrix, names).steady_state,
            lambda matrix: quantecon.MarkovChain(matrix).stationary_distributions[0],
        )
        ours, theirs = (timed(partial(solve, _random_matrix(size)), runs=201) for solve in solvers)
        yield beside(f"Steady state of {size} states", ours, "QuantEcon", theirs, 2)
        split, wanted = _nearly_split(size)
        errors = [np.abs(solve(split) / wanted - 1).max() for solve in solvers]
        result = f"{errors[0]:.0e}; QuantEcon {errors[1]:.0e}"
        yield Row(f"Relative error, {size} states nearly split", result, f"{DIGITS:g}", errors[0] <= DIGITS)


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


def _views(artist_name: str | None = None) -> Iterator[Row]:
    """From a new artist to the finished picture of each view, so that nothing is served from a cache."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from painter.gui.chain.explorer import ChainExplorer
    from painter.gui.chain.focus import ChainFocus
    from painter.gui.chain.views.walkthrough import WalkthroughView
    from painter.studio.artists import DEFAULT_ARTIST, load_artist
    from painter.studio.painting import paint

    app = QApplication.instance() or QApplication([])
    artist = load_artist(artist_name or DEFAULT_ARTIST, colors=STATES)
    painting = paint(artist, seed=1, mood="all")
    focus = ChainFocus(app)
    explorer = ChainExplorer(focus)
    explorer.setFixedSize(1280, 620)
    explorer.show()

    def update() -> None:
        focus.set_artist(replace(artist, samples=tuple(map(replace, artist.samples))))
        focus.set_painting(replace(painting))
        _settle(explorer)

    for view in explorer.views:
        explorer.open(view.title)
        if isinstance(view, WalkthroughView):
            _settle(explorer)
            view.stroke.setValue(len(painting.state))  # the slowest case: every stroke is painted anew
        yield within(f"{view.title} view, {len(artist.palette)} states", timed(update), VIEW_SECONDS)
    explorer.close()


def _settle(explorer: "ChainExplorer") -> None:
    from PySide6.QtWidgets import QApplication

    while explorer.busy:
        time.sleep(0.001)
        QApplication.processEvents()
    explorer.chart.viewport().repaint()
