"""Asks how to read a table, or other text that is in doubt, and shows what the answers would give."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from painter.api.analysis import Analysis, analyze
from painter.api.analysis.sections import heat_map_of
from painter.base import limits
from painter.base.progress import Progress
from painter.gui.chain.canvas import CENTER, FigureCanvas
from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import draw_heat_map
from painter.gui.session.jobs import Job
from painter.gui.widgets.asking import answered
from painter.gui.widgets.basic import STRETCH, Line, column, dialog_buttons, row
from painter.gui.widgets.text import label, sentence, tip
from painter.model.setting import settings_of
from painter.readers.reading import AUTO, SPLITS, Reading

IN_THE_WINDOW = {
    r"choose one of its columns with --column: .*": "choose the column that holds the states",
    r"with --no-tokens": "without START and END",
    r"leave out --column": "choose “The whole file”",
    r"--bins Low,0,High": "Low,0,High",
    r"add --bins": "fill in Bins",
    r"add --sort": "sort by",
    r"(add )?--header": "set First line to “A header”",
    r"--no-header": "“A sequence”",
    r"(add )?--no-exact-names": "“Any letter case”",
    r"add --exact-names": "set Names to “Exact”",
    r"--exact-names": "setting Names to “Exact”",
    r"(add )?--split '?([^\s,']+)'?": r"set Split to “\2”",
    r"with --encoding": "under Encoding",
    r"--(?=sort|bins|encoding)": "",
}
"""The readers' messages name options, which are fields here."""
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "mac_roman", "shift_jis", "gb18030", "big5")
ANSWERS = {
    "header": ("First line", {"Automatic": None, "A header": True, "A sequence": False}),
    "exact_names": ("Names", {"Automatic": None, "Exact": True, "Any letter case": False}),
}


def ask_reading(parent: QWidget, path: Path) -> dict[str, Any] | None:
    """The reading options for `learn`, or None if the user cancels."""
    dialog = ReadingDialog(parent, path)
    return dialog.reading() if answered(dialog) else None


class ReadingDialog(QDialog):
    def __init__(self, parent: QWidget | None, path: Path) -> None:
        super().__init__(parent)
        self.path, self.job = path, Job(self)
        self.setWindowTitle("Import a Record")
        self.column, self.group, self.sort, self.order = (QComboBox() for _ in range(4))
        self.bins = QLineEdit(placeholderText="For numbers, as in Dry,0,Wet")
        self.tokens = QCheckBox("Open with START and close with END")
        self.tokens.setChecked(True)
        for order in range(1, limits.ORDER + 1):
            self.order.addItem(str(order), order)
        self.order.addItem("Auto", AUTO)
        self.split, self.encoding = _typed_or_chosen(*SPLITS, "-", "/"), _typed_or_chosen(*ENCODINGS)
        form = QFormLayout(verticalSpacing=8)
        for name in ("column", "bins", "group", "sort", "split", "encoding", "order"):
            declared, field = settings_of(Reading)[name], getattr(self, name)
            field.setToolTip(tip(declared.help))
            field.setFixedWidth(230)
            form.addRow(declared.label, field)
        self.header, self.exact_names = QComboBox(), QComboBox()
        for name, (words, answers) in ANSWERS.items():
            for answer in answers.items():
                getattr(self, name).addItem(*answer)
            form.insertRow(form.rowCount() - 2, words, getattr(self, name))
        self.exact_names.setToolTip(tip("Exact keeps AA, Aa and aa apart, and takes NA and - for states, not gaps."))
        form.addRow(self.tokens)
        title = Line("heading")
        title.say(path.name)
        self.outcome = label("Reading the file…", wrap=True)
        self.chart = Chart(ChainFocus(self))
        self.chart.setFixedSize(330, 270)
        self.chart.setAccessibleName("The matrix that these choices give")
        buttons, self.accept_button = dialog_buttons(self, "Learn")
        self.accept_button.setEnabled(False)
        self.outcome.setFixedSize(330, 90)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        body = row(column(form, STRETCH), column(self.chart, self.outcome, STRETCH, gap=10), gap=24)
        self.setLayout(column(title, body, buttons, gap=14, margins=(20, 16, 20, 16)))
        self.finished.connect(self.job.close)
        self.job.failed.connect(self._refuse)
        for box, blank in (self.column, "The whole file"), (self.group, "None"), (self.sort, "None: as in the file"):
            box.addItem(blank, None)
        for box in (self.column, self.group, self.sort, self.order, self.header, self.exact_names):
            box.currentIndexChanged.connect(self._preview)
        self.bins.textChanged.connect(self._preview)
        self.split.currentTextChanged.connect(self._preview)
        self.tokens.toggled.connect(self._preview)
        self.encoding.currentTextChanged.connect(self._find_columns)
        self._find_columns()

    def reading(self) -> dict[str, Any]:
        given = {name: getattr(self, name).currentData() for name in ("column", "group", "sort", "order", *ANSWERS)}
        given |= {name: getattr(self, name).currentText().strip() or None for name in ("split", "encoding")}
        given |= {"bins": self.bins.text().strip() or None, "tokens": self.tokens.isChecked()}
        return {name: value for name, value in given.items() if value is not None}

    def _find_columns(self) -> None:
        self.accept_button.setEnabled(False)
        self.job.start(partial(_columns_in, self.path, self.reading().get("encoding")), self._offer)

    def _offer(self, names: tuple[str, ...]) -> None:
        """Another encoding spells the same columns anew, so each choice keeps its place."""
        for box in (self.column, self.group, self.sort):
            with QSignalBlocker(box):
                chosen = box.currentIndex()
                box.setMaxCount(1)
                box.setMaxCount(len(names) + 1)
                for name in names:
                    box.addItem(name, name)
                box.setCurrentIndex(chosen if chosen <= len(names) else 0)
            box.setEnabled(bool(names))
        self._preview()

    def _preview(self) -> None:
        self.accept_button.setEnabled(False)
        self.job.start(partial(_tried, self.path, self.reading()), self._show)

    def _show(self, analysis: Analysis) -> None:
        chain, found = analysis.chain, analysis.artist.accounts[0].removeprefix(f"{self.path.name}: ")
        self.outcome.setText(f"{found}. The chain has order {chain.order}.")

        def draw(canvas: FigureCanvas) -> None:
            draw_heat_map(canvas, canvas.bounds, heat_map_of(chain), compact=True)

        self.chart.show_figure(Figure(found, draw), analysis.colors)
        self.accept_button.setEnabled(True)

    def _refuse(self, message: str) -> None:
        message = message.removeprefix(f"{self.path}: ")
        for option, field in IN_THE_WINDOW.items():
            message = re.sub(option, field, message)
        self.outcome.setText(sentence(message))
        self.chart.show_figure(Figure(message, _draw_placeholder), {})
        self.accept_button.setEnabled(False)


def _draw_placeholder(canvas: FigureCanvas) -> None:
    canvas.fill(canvas.bounds, canvas.theme.hover, 8)
    canvas.note(canvas.bounds, "The matrix will appear here", CENTER)


def _typed_or_chosen(*choices: str) -> QComboBox:
    box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    box.addItems(["", *choices])
    box.setLineEdit(QLineEdit(placeholderText="Automatic"))
    return box


def _columns_in(path: Path, encoding: str | None, progress: Progress) -> tuple[str, ...]:
    from painter.readers.sources import columns_of

    return columns_of(path, Reading(encoding=encoding).encoding)


def _tried(path: Path, reading: dict[str, Any], progress: Progress) -> Analysis:
    from painter.api.artists.learning import learn

    return analyze(learn(path, progress=progress, **reading))
