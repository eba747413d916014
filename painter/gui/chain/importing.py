"""Asks how to read a table as a record of states, and shows what the answers would give."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from painter.api.analysis import Analysis, analyze
from painter.api.analysis.numbers import several
from painter.base import limits
from painter.base.progress import Progress
from painter.gui.chain.canvas import CENTER, FigureCanvas
from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import draw_heat_map, heat_map_of
from painter.gui.session.jobs import Job
from painter.gui.widgets.asking import answered
from painter.gui.widgets.basic import STRETCH, Line, column, dialog_buttons, row
from painter.gui.widgets.text import label, sentence, tip
from painter.model.setting import settings_of
from painter.readers.reading import AUTO, Reading

AS_TYPED = {"--bins Low,0,High": "Low,0,High", "add --bins": "fill in Bins", "add --sort": "sort by", "--sort": "Sort"}
"""The readers' messages name options, which are fields here."""


def ask_reading(parent: QWidget, path: Path) -> dict[str, Any] | None:
    """The reading options for `learn`, or None if the user cancels."""
    dialog = ReadingDialog(parent, path)
    return dialog.reading() if answered(dialog) else None


class ReadingDialog(QDialog):
    def __init__(self, parent: QWidget | None, path: Path) -> None:
        super().__init__(parent)
        self.path, self.job = path, Job(self)
        self.setWindowTitle("Import a table")
        self.column, self.group, self.sort, self.order = (QComboBox() for _ in range(4))
        self.bins = QLineEdit(placeholderText="For numbers, as in Dry,0,Wet")
        self.tokens = QCheckBox("Open with START and close with END")
        self.tokens.setChecked(True)
        for order in range(1, limits.ORDER + 1):
            self.order.addItem(str(order), order)
        self.order.addItem("Auto", AUTO)
        form = QFormLayout(verticalSpacing=10)
        for name in ("column", "bins", "group", "sort", "order"):
            declared, field = settings_of(Reading)[name], getattr(self, name)
            field.setToolTip(tip(declared.help))
            field.setFixedWidth(230)
            form.addRow(declared.label, field)
        form.addRow(self.tokens)
        title = Line("heading")
        title.say(path.name)
        self.outcome = label("Reading the table…", "note", wrap=True)
        self.chart = Chart(ChainFocus(self))
        self.chart.setFixedSize(330, 270)
        self.chart.setAccessibleName("The matrix that these choices give")
        buttons, self.accept_button = dialog_buttons(self, "Learn")
        self.accept_button.setEnabled(False)
        body = row(column(form, self.outcome, STRETCH, gap=14), self.chart, gap=24)
        self.setLayout(column(title, body, buttons, gap=14, margins=(20, 16, 20, 16)))
        self.finished.connect(self.job.close)
        self.job.failed.connect(self._refuse)
        self.job.start(lambda _: _columns_in(path), self._offer)

    def reading(self) -> dict[str, Any]:
        given = {name: getattr(self, name).currentData() for name in ("column", "group", "sort", "order")}
        given |= {"bins": self.bins.text().strip() or None, "tokens": self.tokens.isChecked()}
        return {name: value for name, value in given.items() if value is not None}

    def _offer(self, names: tuple[str, ...]) -> None:
        blanks = "Choose a column" if names else "The whole file", "None", "None: as in the file"
        for box, blank in zip((self.column, self.group, self.sort), blanks, strict=True):
            box.addItem(blank, None)
            for name in names:
                box.addItem(name, name)
        for box in (self.column, self.group, self.sort, self.order):
            box.currentIndexChanged.connect(self._preview)
        self.bins.textChanged.connect(self._preview)
        self.tokens.toggled.connect(self._preview)
        self._preview()

    def _preview(self) -> None:
        if self.column.count() > 1 and self.column.currentData() is None:
            self.job.cancel()
            self._refuse("Choose the column that holds the states. Each row is then one step.")
            return
        self.job.start(partial(_tried, self.path, self.reading()), self._show)

    def _show(self, analysis: Analysis) -> None:
        chain, samples = analysis.chain, analysis.samples
        steps = several(sum(len(sample.states) for sample in samples), "step")
        found = f"{several(len(chain.names), 'state')} and {steps}, in {several(len(samples), 'record')}"
        self.outcome.setText(f"{found}. The chain has order {chain.order}.")

        def draw(canvas: FigureCanvas) -> None:
            draw_heat_map(canvas, QRectF(canvas.bounds).adjusted(0, 0, -5, 0), heat_map_of(chain), compact=True)

        self.chart.show_figure(Figure(found, draw, list), analysis.colors)
        self.accept_button.setEnabled(True)

    def _refuse(self, message: str) -> None:
        message = message.removeprefix(f"{self.path}: ")
        for option, field in AS_TYPED.items():
            message = message.replace(option, field)
        self.outcome.setText(sentence(message))
        self.chart.show_figure(Figure(message, _draw_placeholder, list), {})
        self.accept_button.setEnabled(False)


def _draw_placeholder(canvas: FigureCanvas) -> None:
    canvas.fill(canvas.bounds, canvas.theme.hover, 8)
    canvas.note(canvas.bounds, "The matrix will appear here", CENTER)


def _columns_in(path: Path) -> tuple[str, ...]:
    from painter.readers.text.tables import columns_of

    return columns_of(path)


def _tried(path: Path, reading: dict[str, Any], progress: Progress) -> Analysis:
    from painter.api.learning import learn

    return analyze(learn(path, progress=progress, **reading))
