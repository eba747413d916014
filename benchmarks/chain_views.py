"""How soon each view of the chain is on screen."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from benchmarks.driving import working
from benchmarks.timing import Row, timed, within
from painter.api.artists.library import load_artist
from painter.api.paintings.painting import paint
from painter.gui.chain.explorer import ChainExplorer
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.views import VIEWS
from painter.gui.chain.views.strokes import WalkthroughView

VIEW_SECONDS = 0.1
BOUND_BY_LAPACK = ("Eigenvalues", "Passage times")
COLORFUL_ARTIST = "mira-solen"  # a flat artist has too few colors to fill a large chain


def views(states: int) -> Iterator[Row]:
    """From a new artist to the finished picture of each view, so that nothing is served from a cache."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication.instance() or QApplication([])
    artist = load_artist(COLORFUL_ARTIST, colors=states)
    painting = paint(artist, seed=1, mood="all")
    focus = ChainFocus(app)
    explorer = ChainExplorer(focus, QAction(app))
    explorer.setFixedSize(1280, 620)
    explorer.show()

    def update() -> None:
        focus.set_artist(replace(artist, samples=tuple(map(replace, artist.samples))))
        focus.set_painting(replace(painting))
        _settle(explorer)

    update()
    for view in (explorer.open(title) for title in explorer.offered if VIEWS[title].of_one_chain):
        if isinstance(view, WalkthroughView):
            _settle(explorer)
            view.stroke.setValue(len(painting.state))  # the slowest case: every stroke is painted anew
        work, took = f"{view.title} view, {len(artist.palette)} states", timed(update)
        yield Row(work, str(took)) if view.title in BOUND_BY_LAPACK else within(work, took, VIEW_SECONDS)
    explorer.close()


def _settle(explorer: ChainExplorer) -> None:
    while working(explorer, explorer.focus):
        time.sleep(0.001)
        QApplication.processEvents()
    explorer.chart.viewport().repaint()
