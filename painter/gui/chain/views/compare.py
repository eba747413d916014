"""Two artists on one shared palette: their matrices, the difference, steady states, and what tells them apart."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, QRectF, QSignalBlocker

from painter.api.analysis import Analysis
from painter.api.analysis.comparison import SHARED_COLORS, Comparison, compare
from painter.api.analysis.numbers import decimal, percent
from painter.api.analysis.shared_states import has_pictures
from painter.api.analysis.tables import Table
from painter.api.artists.editing import is_matrix_file, with_matrix
from painter.api.artists.library import list_artists, load_artist
from painter.api.artists.matrices import TEXTBOOK, textbook_chain
from painter.base.progress import Progress
from painter.gui.artists.names import title_of
from painter.gui.chain.canvas import RIGHT, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import HeatMap, color_top, draw_heat_map, two_places
from painter.gui.chain.plot import draw_columns
from painter.gui.chain.table import GAP, HEADER, SHORTEST, draw_table, names_column, words_column
from painter.gui.chain.view import ChainView, Plan, only_words
from painter.gui.widgets.asking import open_path
from painter.gui.widgets.basic import STRETCH, push_button
from painter.gui.widgets.text import label
from painter.model.artist import Artist


class CompareView(ChainView):
    title = "Two artists"
    of_one_chain = False

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.others = self.choice("Compare with")
        self.others.setPlaceholderText("Choose an artist")
        self.others.activated.connect(lambda: self.load(self.others.currentData()))
        self.colors, self.colors_label = self.number("Shared colors", 2, 64, SHARED_COLORS), label("Shared colors")
        from_file = push_button("From a File…", self._ask_for_file)
        self.controls = [label("Compare with"), self.others, from_file, 12, self.colors_label, self.colors, STRETCH]
        self._other: Artist | None = None
        self._files: list[Path] = []

    def fit_controls(self, analysis: Analysis) -> None:
        self._offer(self.others.currentData())

    def _offer(self, chosen: str | None) -> None:
        listed = [(title_of(each.name), str(each.path)) for each in list_artists()]
        listed += [(known.title, key) for key, known in TEXTBOOK.items()]
        with QSignalBlocker(self.others):
            self.others.clear()
            for title, source in [*listed, *((path.name, str(path)) for path in self._files)]:
                self.others.addItem(title, source)
            self.others.setCurrentIndex(self.others.findData(chosen))

    def _ask_for_file(self) -> None:
        if path := open_path(self.others, "Compare with", "Artists and matrices (*.artist *.csv);;All files (*)"):
            self._files.append(path)
            self.load(str(path))

    def load(self, source: str) -> None:
        """`source` is a path, or the key of a textbook chain."""

        def loaded(progress: Progress) -> Artist:
            if source in TEXTBOOK:
                return textbook_chain(source)
            path = Path(source)
            return with_matrix(None, path) if is_matrix_file(path) else load_artist(path, progress)

        self._offer(source)
        self._take(None)
        self.job.start(loaded, self._take)

    def _take(self, other: Artist | None) -> None:
        self._other = other
        self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        artist, other, colors = analysis.artist, self._other, self.colors.value()
        for control in (self.colors_label, self.colors):
            control.setVisible(other is not None and (has_pictures(artist) or has_pictures(other)))
        if other is None:
            return partial(only_words, "Choose another artist or chain, to see the two on one shared palette.")
        return lambda: figure(compare(artist, other, colors=colors))


def figure(comparison: Comparison) -> Figure:
    states, artists, matrices = comparison.states, comparison.artists, comparison.matrices

    def tip(row: int, column: int) -> str:
        pairs = zip(artists, matrices, strict=True)
        chances = [
            f"{name} {decimal(each[row, column]) if each[row].any() else 'never uses it'}" for name, each in pairs
        ]
        return "\n".join([f"{states[row]} → {states[column]}", *chances])

    def heat_map(values: np.ndarray) -> HeatMap:
        rows = [(state,) for state in states]
        return HeatMap(rows, states, values, tip, lambda *cell: two_places(values[cell]), 22, one_scale=True)

    def table() -> Table:
        cells = np.concatenate([matrices, comparison.difference[None]]).reshape(3, -1).T.tolist()
        pairs = ([source, target] for source in states for target in states)
        rows = [
            [*pair, *(None if np.isnan(v) else v for v in values)] for pair, values in zip(pairs, cells, strict=True)
        ]
        return [["from", "to", *artists, "difference"], *rows]

    top = max(color_top(heat_map(matrix)) for matrix in matrices)
    maps = [(name, replace(heat_map(matrix), top=top)) for name, matrix in zip(artists, matrices, strict=True)]
    maps.append(("Difference (blue is below 0)", heat_map(np.nan_to_num(comparison.difference))))
    return Figure(comparison.summary, partial(_draw, comparison, maps), table, comparison.palette.hex)


def _draw(comparison: Comparison, maps: list[tuple[str, HeatMap]], canvas: FigureCanvas) -> None:
    room, (first, second), names = canvas.bounds, comparison.artists, comparison.names
    upper, width = room.height() * 0.54, (room.width() - 2 * GAP) / 3
    for place, (whose, heat) in enumerate(maps):
        left = place * (width + GAP)
        canvas.text(QRectF(left, 0, width, 16), whose, bold=True)
        draw_heat_map(canvas, QRectF(left, 16, width - 6, upper - 24), heat, compact=True)

    def share_tip(place: int) -> str:
        shares = comparison.steady_states[:, place]
        return f"{names[place]}\n{first} {percent(shares[0])}\n{second} {percent(shares[1])}"

    title = QRectF(0, upper, room.width() * 0.42, 16)
    canvas.text(title, "Steady states", bold=True)
    canvas.note(title, "Bars are the first, ticks the second", RIGHT)
    columns = QRectF(0, upper + 18, title.width(), room.height() - upper - 18)
    draw_columns(canvas, columns, names, comparison.steady_states[0], comparison.steady_states[1], share_tip)
    _draw_telling(
        canvas,
        QRectF(title.right() + GAP, upper, room.width() - title.right() - GAP, columns.height() + 18),
        comparison,
    )


def _draw_telling(canvas: FigureCanvas, box: QRectF, comparison: Comparison) -> None:
    telling = comparison.telling[: max(int((box.height() - HEADER) // SHORTEST), 1)]
    sources, targets = [each.source for each in telling], [each.target for each in telling]
    columns = [
        names_column(canvas, "Most telling", sources.__getitem__, sources),
        names_column(canvas, "Next", targets.__getitem__, targets),
    ]
    spare = (box.width() - sum(column.width for column in columns)) / 2 - 2 * GAP
    fitting = all(canvas.width(name, bold=True) <= spare for name in comparison.artists)
    for side, name in enumerate(comparison.artists if fitting else ("First", "Second")):
        shares = [percent(each.shares[side]) for each in telling]
        columns.append(words_column(name, shares.__getitem__, 0, "of steps"))
    draw_table(canvas, box, columns, len(telling))
