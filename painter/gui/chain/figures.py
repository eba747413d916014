"""The Chain tab's figures without the window, for commands and notebooks. No display is needed."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtWidgets import QApplication

from painter.api.analysis import Analysis, analyze, words
from painter.api.analysis.comparison import Comparison
from painter.api.analysis.core import Start
from painter.api.analysis.identification import Ranking
from painter.api.artists.matrices import ArtistOrMatrix
from painter.base.errors import PainterError
from painter.gui.chain.chart import Figure
from painter.gui.chain.figure_files import LONGEST_SIDE, USUAL_SIZE, FigureFile
from painter.gui.chain.view import state_to_explain
from painter.gui.chain.views import (
    absorption,
    compare,
    convergence,
    diagram,
    eigenvalues,
    facts,
    flow,
    forecast,
    identify,
    matrix,
    memory,
    order,
    passage,
    samples,
    steady,
)

SMALLEST_SIZE = (480, 240)


@dataclass(frozen=True)
class FigureChoices:
    """What the controls of a view would say."""

    selected: str | None
    steps: int | None
    fractions: bool


def _forecast(analysis: Analysis, choices: FigureChoices) -> Figure:
    start = analysis.start or forecast.usual_start(analysis, choices.selected)
    steps = forecast.USUAL_STEPS if choices.steps is None else choices.steps
    return forecast.figure(analysis, start, steps, choices.fractions)


def _convergence(analysis: Analysis, choices: FigureChoices) -> Figure:
    steps = convergence.USUAL_STEPS if choices.steps is None else choices.steps
    return convergence.figure(analysis, state_to_explain(analysis, choices.selected), steps=steps)


FIGURES: dict[str, tuple[str, Callable[[Analysis, FigureChoices], Figure]]] = {
    "matrix": (
        "Matrix",
        lambda a, c: matrix.figure(a, matrix.FRACTIONS if c.fractions else matrix.PROBABILITIES, c.selected),
    ),
    "counts": ("Counts", lambda a, c: matrix.figure(a, matrix.COUNTS, c.selected)),
    "diagram": ("State diagram", lambda a, c: diagram.figure(a, diagram.legible_threshold(a.chain) / 100, c.selected)),
    "flow": ("Flow", lambda a, c: flow.figure(a, flow.group_of(a.chain, c.selected), c.selected)),
    "forecast": ("Forecast", _forecast),
    "steady": ("Steady state", lambda a, _: steady.figure(a)),
    "convergence": ("Convergence", _convergence),
    "absorption": ("Absorption", lambda a, c: absorption.figure(a, c.selected or a.start_state, c.fractions)),
    "passage": ("Passage times", lambda a, c: passage.figure(a, c.fractions)),
    "facts": ("Facts", lambda a, c: facts.figure(a, state_to_explain(a, c.selected))),
    "eigenvalues": ("Eigenvalues", lambda a, _: eigenvalues.figure(a)),
    "samples": ("Samples", lambda a, c: samples.figure(a, 0, c.selected)),
    "memory": ("Memory test", lambda a, c: memory.figure(a, c.selected, None)),
    "order": ("Order", lambda a, _: order.figure(a)),
}


def figure(
    subject: Analysis | Comparison | Ranking | ArtistOrMatrix,
    view: str = "matrix",
    *,
    start: Start | None = None,
    steps: int | None = None,
    select: str | None = None,
    fractions: bool = False,
    size: tuple[int, int] = USUAL_SIZE,
    caption: bool = True,
    dark: bool = False,
) -> FigureFile:
    """One of FIGURES for an artist, a matrix or an analysis; or the figure of a comparison or a ranking.

    `select` highlights a state. A smaller `size`, in pixels, gives larger type on the page.
    """
    if not all(least <= side <= LONGEST_SIDE for least, side in zip(SMALLEST_SIZE, size, strict=True)):
        raise PainterError("a figure's size is from {}x{} to {most}x{most}".format(*SMALLEST_SIZE, most=LONGEST_SIDE))
    if view not in FIGURES:
        raise PainterError(f"there is no view named {view!r}; there are {', '.join(FIGURES)}")
    _start_qt()
    if isinstance(subject, Comparison):
        return FigureFile(compare.figure(subject), " and ".join(subject.artists), {}, size, select, dark, caption)
    if isinstance(subject, Ranking):
        return FigureFile(identify.figure(subject), identify.IdentifyView.title, {}, size, select, dark, caption)
    analysis = subject if isinstance(subject, Analysis) else analyze(subject)
    analysis = analysis if start is None else replace(analysis, start=start)
    selected = None if select is None else analysis.chain.states[analysis.chain.place(select)]
    title, make = FIGURES[view]
    made = make(analysis, FigureChoices(selected, steps, fractions))
    if made.empty:
        raise PainterError(f"there is no {view} figure for {analysis.artist.name}. {made.words}")
    title = f"{title} · {analysis.artist.name}: {words.whose(analysis)[1]}"
    return FigureFile(made, title, analysis.colors, size, selected, dark, caption)


def _start_qt() -> None:
    """Qt needs an application for its fonts. On Windows and macOS, the usual one runs with no display."""
    if QApplication.instance() is None:
        QApplication(["painter"] + ["-platform", "offscreen"] * (sys.platform not in ("win32", "darwin")))
