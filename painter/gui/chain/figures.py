"""The Chain tab's figures without the window, for commands and notebooks. No display is needed."""

import sys
from dataclasses import replace

from PySide6.QtWidgets import QApplication

from painter.api.analysis import Analysis, analyze, sections, words
from painter.api.analysis.comparison import Comparison
from painter.api.analysis.core import Start
from painter.api.analysis.identification import Ranking
from painter.api.artists.matrices import ArtistOrMatrix
from painter.base.errors import PainterError
from painter.gui.chain.blocks import as_figure
from painter.gui.chain.figure_files import LONGEST_SIDE, USUAL_SIZE, FigureFile
from painter.gui.chain.views import VIEWS

SMALLEST_SIZE = (480, 240)
FIGURES = {kind.name: (kind.title, kind.figure) for kind in VIEWS if kind.name}
FIGURES["counts"] = "Counts", lambda *given: sections.matrix(*given, mode=sections.COUNTS)  # type: ignore[misc]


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
    if steps is not None and view not in ("forecast", "convergence"):
        raise PainterError(f"the {view} figure has no steps to set; only forecast and convergence do")
    if QApplication.instance() is None:  # for its fonts. On Windows and macOS, the usual one runs with no display
        QApplication(["painter"] + ["-platform", "offscreen"] * (sys.platform not in ("win32", "darwin")))
    if isinstance(subject, Comparison | Ranking):
        section = subject.section()
        return FigureFile(as_figure(section), section.title, {}, size, select, dark, caption)
    analysis = subject if isinstance(subject, Analysis) else analyze(subject)
    analysis = analysis if start is None else replace(analysis, start=start)
    selected = None if select is None else analysis.chain.states[analysis.chain.place(select)]
    title, make = FIGURES[view]
    made = as_figure(make(analysis, sections.Choices(selected, fractions, steps)))
    if not made.draw:
        raise PainterError(f"there is no {view} figure for {analysis.artist.name}. {made.words}")
    title = f"{title} · {analysis.artist.name}: {words.whose(analysis)[1]}"
    return FigureFile(made, title, analysis.colors, size, selected, dark, caption)
