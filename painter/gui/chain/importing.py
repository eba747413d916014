"""Asks how to read a table, or other text that is in doubt, and shows what the answers would give."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from painter.api.analysis import Analysis, analyze
from painter.api.analysis.report import Section
from painter.api.analysis.sections import heat_map_of
from painter.api.artists.learning import learn
from painter.base import limits
from painter.gui.chain.chart import Chart
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.view import ChoiceBox, Switch
from painter.gui.session.jobs import Job
from painter.gui.widgets.asking import answered
from painter.gui.widgets.basic import STRETCH, Line, column, dialog_buttons, form, label, row, sentence, tip
from painter.model.checks import settings_of
from painter.readers.reading import AUTO, SPLITS, Reading
from painter.readers.sources import columns_of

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
COLUMNS = {"column": "The whole file", "group": "None", "sort": "None: as in the file"}  # with the words for none
TYPED = {
    "bins": ("Dry,0,Wet", "Low,10,Middle,20,High"),
    "split": (*SPLITS, "-", "/"),
    "encoding": ENCODINGS,
}  # with suggestions
CHOSEN: dict[str, dict[str, Any]] = {
    "header": {"Automatic": None, "A header": True, "A sequence": False},
    "exact_names": {"Automatic": None, "Exact": True, "Any letter case": False},
    "order": {str(order): order for order in range(1, limits.ORDER + 1)} | {"Auto": AUTO},
}
WORDS = {name: (each.label, each.help) for name, each in settings_of(Reading).items()} | {
    "header": ("First line", "Whether it names the record, above one sequence a line."),
    "exact_names": ("Names", "Exact keeps AA, Aa and aa apart, and takes NA and - for states, not gaps."),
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
        self.fields: dict[str, Any] = {}
        for name in ("column", "bins", "group", "sort", "split", "header", "exact_names", "encoding", "order"):
            words, help = WORDS[name]
            self.fields[name] = box = ChoiceBox(words, CHOSEN.get(name, {}), toolTip=tip(help))
            if name in TYPED:
                box.addItems(["", *TYPED[name]])
                box.setLineEdit(
                    QLineEdit(placeholderText="For numbers, as in Dry,0,Wet" if name == "bins" else "Automatic")
                )
                box.setInsertPolicy(box.InsertPolicy.NoInsert)
            box.setFixedWidth(230)
            box.currentTextChanged.connect(self._preview)
        fields = form([(box.accessibleName(), box) for box in self.fields.values()], 8)
        self.fields["tokens"] = tokens = Switch("Open with START and close with END")
        tokens.toggled.connect(self._preview)
        title, self.outcome = Line("heading"), label("Reading the file…", wrap=True)
        title.say(path.name)
        self.outcome.setFixedSize(360, 90)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.chart = Chart(ChainFocus(self), "The matrix that these choices give")
        self.chart.setFixedSize(360, 290)
        buttons, self.accept_button = dialog_buttons(self, "Learn")
        body = row(column(fields, tokens, STRETCH), column(self.chart, self.outcome), gap=24)
        self.setLayout(column(title, body, buttons, gap=14, margins=(20, 16)))
        self.finished.connect(self.job.close)
        self.job.failed.connect(self._refuse)
        self._encoding: object = ()  # that the columns were read in
        self._preview()

    def reading(self) -> dict[str, Any]:
        return {name: field.value() for name, field in self.fields.items() if field.value() is not None}

    def _preview(self) -> None:
        self.accept_button.setEnabled(False)
        path, reading = self.path, self.reading()
        if (encoding := reading.get("encoding")) == self._encoding:
            self.job.start(lambda progress: analyze(learn(path, progress=progress, **reading)), self._show)
        else:
            self.job.start(lambda _: columns_of(path, Reading(encoding=encoding).encoding), self._offer)

    def _offer(self, names: tuple[str, ...]) -> None:
        """Another encoding spells the same columns anew, so each choice keeps its place."""
        self._encoding = self.fields["encoding"].value()
        for key, blank in COLUMNS.items():
            box = self.fields[key]
            chosen = dict(enumerate(names, 1)).get(box.currentIndex())
            box.offer({blank: None} | {name: name for name in names})
            box.show_value(chosen)
            box.setEnabled(bool(names))
        self._preview()

    def _show(self, analysis: Analysis) -> None:
        chain, found = analysis.chain, analysis.artist.accounts[0].removeprefix(f"{self.path.name}: ")
        self.outcome.setText(f"{found}. The chain has order {chain.order}.")
        self.chart.show_section(Section("", found, [[heat_map_of(chain)]], colors=analysis.colors))
        self.accept_button.setEnabled(True)

    def _refuse(self, message: str) -> None:
        message = message.removeprefix(f"{self.path}: ")
        for option, field in IN_THE_WINDOW.items():
            message = re.sub(option, field, message)
        self.outcome.setText(sentence(message))
        self.chart.show_section(Section("", message, foot="The matrix will appear here."))
