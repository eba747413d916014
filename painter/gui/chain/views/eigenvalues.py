"""The eigenvalues, as points in the unit circle and as a list."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import SUBSCRIPTS, eigenvalue
from painter.api.analysis.tables import Table, eigenvalues_of
from painter.gui.chain.canvas import CENTER, FigureCanvas, faded, inset
from painter.gui.chain.chart import Figure
from painter.gui.chain.table import TableColumn, draw_table, words_column
from painter.gui.chain.view import ChainView, Plan

LABEL_ROOM = 24
FEW = 40


class EigenvaluesView(ChainView):
    title = "Eigenvalues"

    def plan(self, analysis: Analysis) -> Plan:
        return partial(figure, analysis)


def figure(analysis: Analysis) -> Figure:
    values = eigenvalues_of(analysis)

    def table() -> Table:
        return [["real", "imaginary", "modulus"], *([value.real, value.imag, abs(value)] for value in values)]

    return Figure(words.about_eigenvalues(analysis), partial(_draw, values), table)


def _draw(values: list[Fraction | complex], canvas: FigureCanvas) -> None:
    room = canvas.bounds
    side = min(room.height(), room.width() * 0.48)
    circle = inset(QRectF(0, 0, side, side), LABEL_ROOM)
    middle, radius = circle.center(), circle.width() / 2

    def around(value: complex, reach: float) -> QRectF:
        x, y = middle.x() + radius * value.real, middle.y() - radius * value.imag
        return QRectF(x - reach, y - reach, 2 * reach, 2 * reach)

    canvas.rule(circle.left(), middle.y(), circle.width(), 1)
    canvas.rule(middle.x(), circle.top(), 1, circle.height())
    canvas.frame(circle, canvas.theme.muted, 1.2, radius)
    for text, direction in (("1", 1), ("−1", -1), ("i", 1j), ("−i", -1j)):
        canvas.note(around(direction * (1 + 16 / radius), 12), text, CENTER)
    reach = 5.5 if len(values) <= FEW else 3
    for value in values:
        canvas.fill(around(complex(value), reach), faded(canvas.theme.accent, 0.8), reach)
        canvas.hotspot(around(complex(value), reach + 2), eigenvalue(value))
    columns = [
        words_column("", lambda row: f"λ{str(row + 1).translate(SUBSCRIPTS)}", 34),
        words_column("Eigenvalue", lambda row: eigenvalue(values[row]), 130),
        words_column("Modulus", lambda row: f"{abs(complex(values[row])):.4f}", 60),
        TableColumn("", lambda *_: None),
    ]
    box = QRectF(side + 12, 0, min(room.width() - side - 12, 330), room.height())
    draw_table(canvas, box, columns, len(values))
