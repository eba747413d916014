"""Moods: choose the samples behind a painting, and compare their matrix with the whole artist's."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QRectF

from painter.api.analysis import Analysis
from painter.api.analysis.numbers import decimal, percent
from painter.api.analysis.tables import table_of
from painter.base.arrays import Array
from painter.gui.chain.canvas import RIGHT, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import color_top, draw_heat_map, heat_map_of
from painter.gui.chain.plot import draw_columns
from painter.gui.chain.sample_list import SampleChecklist
from painter.gui.chain.view import ChainView, Plan, only_words
from painter.gui.widgets.basic import STRETCH, push_button
from painter.gui.widgets.text import label
from painter.markov.chain import Chain
from painter.model.artist import Artist


class MoodsView(ChainView):
    title = "Moods"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.side_panel = self.list = SampleChecklist(checkable=True)
        self.list.samples.dataChanged.connect(lambda: self._choose(self.list.samples.checked))
        everything = push_button("All samples", lambda: self._choose(set(self.list.samples.places)))
        automatic = push_button("Let the seed choose", lambda: self._choose(set()))
        self.controls = [label("Check the samples to paint from, or"), everything, automatic, STRETCH]

    def _choose(self, places: set[int]) -> None:
        self.focus.samples_chosen.emit(tuple(sorted(places)))

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return len(analysis.artist.samples) > 1

    def fit_controls(self, analysis: Analysis) -> None:
        artist, painting = analysis.artist, analysis.painting
        checked = (painting.recipe.samples or painting.mood) if painting and painting.artist == artist.name else ()
        self.list.offer(artist, tuple(range(len(artist.samples))), checked)

    def plan(self, analysis: Analysis) -> Plan:
        return partial(_figure, analysis)


def _figure(analysis: Analysis) -> Figure:
    artist, painting = analysis.artist, analysis.painting
    if not artist.samples or (painting and painting.artist != artist.name):
        return only_words("A mood is a choice of samples, and there are none at hand behind this matrix.")
    whole, own = artist.learned_chain, painting.chain if painting else artist.chain
    if not set(own.states) <= set(whole.states):
        return only_words("This painting uses colors that the artist no longer has, so the two cannot be compared.")
    places = [whole.states.index(state) for state in own.states]
    matrix, shares = np.zeros(whole.matrix.shape), np.zeros(len(whole.states))
    matrix[np.ix_(places, places)], shares[places[own.inner]] = own.matrix, own.shares
    shares = shares[whole.inner]
    said = _compared(artist, painting.mood if painting else (), whole, own, matrix, shares)
    size = len(whole.states)
    pairs = {"from": np.repeat(whole.states, size).tolist(), "to": list(whole.states) * size}
    table = partial(table_of, **pairs, painting=matrix.ravel(), artist=whole.matrix.ravel())
    return Figure(said, partial(_draw, whole, matrix, shares), table)


def _compared(artist: Artist, mood: tuple[int, ...], whole: Chain, own: Chain, matrix: Array, shares: Array) -> str:
    if artist.edited_chain is not None:
        said = "The edited matrix stands in for every mood, until it is reset."
    elif mood and len(mood) < len(artist.samples):
        said = (
            f"This painting's mood is {len(mood)} of the {len(artist.samples):,} samples, and uses {len(own.names)} of "
            f"the {len(whole.names)} colors. That keeps one painting coherent, and makes two differ."
        )
    elif len(artist.samples) == 1:
        said = "A mood is a choice among samples, and this artist has only one."
    else:
        said = "This painting comes from all the samples. Check a few to give it a mood."
    if np.allclose(matrix, whole.matrix):
        return f"{said} The two matrices are the same."
    most = int(np.abs(shares - whole.shares).argmax())
    apart = (shares * np.abs(matrix - whole.matrix).sum(1)[whole.inner]).sum() / 2
    return (
        f"{said} In a typical row, {percent(apart)} of the probability has moved; {whole.names[most]} has "
        f"{percent(shares[most])} of the strokes, against the artist's {percent(whole.shares[most])}."
    )


def _draw(whole: Chain, matrix: Array, shares: Array, canvas: FigureCanvas) -> None:
    room, states = canvas.bounds, whole.states
    upper, width = room.height() * 0.62, room.width() / 2 - 16

    def cell_tip(row: int, column: int) -> str:
        chances = f"This painting {decimal(matrix[row, column])}\nThe whole artist {decimal(whole.matrix[row, column])}"
        return f"{states[row]} → {states[column]}\n{chances}"

    def share_tip(place: int) -> str:
        both = f"This painting {percent(shares[place])}\nThe whole artist {percent(whole.shares[place])}"
        return f"{whole.names[place]}\n{both}"

    heats = {"This painting's matrix": heat_map_of(whole, matrix), "The whole artist's, as learned": heat_map_of(whole)}
    top = max(map(color_top, heats.values()))
    for place, (whose, heat) in enumerate(heats.items()):
        left = place * (width + 26)
        canvas.text(QRectF(left, 0, width, 16), whose, bold=True)
        draw_heat_map(
            canvas, QRectF(left, 18, width, upper - 26), replace(heat, tip=cell_tip, top=top, assumed=()), compact=True
        )
    title = QRectF(0, upper, room.width(), 16)
    canvas.text(title, "This painting's steady state", bold=True)
    canvas.note(title, "Ticks are the whole artist's", RIGHT)
    draw_columns(canvas, room.adjusted(0, upper + 18, 0, 0), whole.names, shares, whole.shares, share_tip)
