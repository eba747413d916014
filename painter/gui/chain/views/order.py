"""The order: how many steps the chain remembers, and how well each choice predicts."""

from functools import partial

from PySide6.QtCore import QObject, QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import percent
from painter.api.analysis.tables import order_table
from painter.base import limits
from painter.gui.chain.canvas import NORMAL, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.table import HEADER, TALLEST, TableColumn, draw_table, words_column
from painter.gui.chain.view import ChainView, Plan
from painter.gui.widgets.basic import STRETCH, push_button
from painter.gui.widgets.text import label
from painter.readers.reading import AUTO

MEANING = (
    "At order 1, the next {state} depends only on the current one. At order 2 it depends on the last two, and so on. "
    "Each such run is a context, with a row of its own; where a walk meets one that the samples never continue, it "
    "backs off to a shorter one.\n\nA higher order has more rows to fill from the same samples. When most rows have "
    "only one follower, the chain has stopped inventing, and copies."
)


class OrderView(ChainView):
    title = "Order"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.order = self.choice("Order", *(f"Order {order}" for order in range(1, limits.ORDER + 1)))
        self.order.activated.connect(lambda place: focus.set_order(place + 1))
        self.auto = push_button("Auto", lambda: focus.set_order(AUTO))
        self.controls = [label("Paint and explain at"), self.order, self.auto, STRETCH]

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return bool(analysis.samples)

    def fit_controls(self, analysis: Analysis) -> None:
        self.order.setCurrentIndex(analysis.artist.order - 1)
        for control in (self.order, self.auto):
            control.setEnabled(bool(analysis.artist.samples))

    def plan(self, analysis: Analysis) -> Plan:
        return partial(figure, analysis)


def figure(analysis: Analysis) -> Figure:
    return Figure(words.about_orders(analysis), partial(_draw, analysis), partial(order_table, analysis))


def _draw(analysis: Analysis, canvas: FigureCanvas) -> None:
    choice, noun = analysis.orders, words.nouns(analysis)
    scores = choice.scores
    top = max((score.bits for score in scores), default=0) or 1

    def name(canvas: FigureCanvas, box: QRectF, row: int) -> None:
        roles = ["in use"] * (row + 1 == analysis.chain.order) + ["auto's choice"] * (row + 1 == choice.best)
        canvas.text(box, f"Order {row + 1}", size=NORMAL, bold=bool(roles))
        canvas.note(box.adjusted(60, 0, 0, 0), ", ".join(roles))

    def bar(canvas: FigureCanvas, box: QRectF, row: int) -> None:
        color = canvas.theme.accent if row + 1 == choice.best else canvas.theme.faint
        canvas.fill(QRectF(box.left(), box.center().y() - 7, box.width() * scores[row].bits / top, 14), color, 2)

    columns = [
        TableColumn("", name, 180),
        words_column("Contexts", lambda row: f"{scores[row].contexts:,}", 80, "rows to fill"),
        words_column("Copied", lambda row: percent(scores[row].forced), 130, f"{noun.step}s with no choice"),
        words_column("Surprise", lambda row: f"{scores[row].bits:.3f}", 110, "bits, held out"),
        TableColumn("", bar),
    ]
    height = HEADER + TALLEST * len(scores)
    draw_table(canvas, QRectF(0, 0, canvas.bounds.width(), height), columns, len(scores))
    canvas.paragraph(
        QRectF(8, height + 24, min(canvas.bounds.width() - 16, 680), 200), MEANING.format(state=noun.state), NORMAL
    )
