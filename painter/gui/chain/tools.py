"""The buttons around every view: select and change a color, undo and exchange a matrix, copy and save a figure."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from painter.api.artists import editing
from painter.export.tables import csv_text, latex_text
from painter.gui.chain.chart import Chart
from painter.gui.chain.figures import FigureFile
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.view import StateBox
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import action_button, column, push_button, row
from painter.markov.chain import TOKENS
from painter.store.folders import file_stem

CSV = "CSV files (*.csv)"
SAVED_AS = {"png": "Save as PNG…", "svg": "Save as SVG…", "pdf": "Save as PDF…", "csv": "Save numbers as CSV…"}


class ChainTools(QWidget):
    def __init__(self, focus: ChainFocus, undo: QAction) -> None:
        super().__init__()
        self.focus, self.selection = focus, StateBox("Selected color", "", TOKENS)
        self.recolor = push_button("Recolor…", self._recolor, help="Paint the selected state in another color")
        self.reset = push_button("Reset", focus.reset, "narrow", "Go back to the matrix and the colors as learned")
        edits = row(action_button(undo, "Undo", "narrow"), self.reset, gap=4)
        files = row(
            push_button("Import…", self._import, "narrow"), push_button("Export…", self._export, "narrow"), gap=4
        )
        self.setLayout(column(self.selection, self.recolor, "Edits", edits, "Matrix file", files, gap=6))
        self.selection.currentIndexChanged.connect(lambda: focus.select(self.selection.value()))
        focus.changed.connect(self._follow)
        focus.selected.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        artist, name = self.focus.artist, self.focus.name
        if analysis := self.focus.analysis:
            self.selection.blank = f"Select a {analysis.noun.state}"
            self.selection.fit(analysis)
        self.selection.show_value(name)
        self.recolor.setEnabled(bool(artist and name in artist.palette.names))
        self.reset.setEnabled(bool(artist and editing.is_edited(artist)))

    def _recolor(self) -> None:
        name, artist = self.focus.name, self.focus.artist
        if name and artist and (code := asking.color(self, f"Paint {name} in", QColor(artist.palette.hex[name]))):
            self.focus.set_color(name, code)

    def _import(self) -> None:
        if path := asking.open_path(self, "Import a matrix", f"{CSV};;All files (*)"):
            self.focus.import_matrix(path)

    def _export(self) -> None:
        if analysis := self.focus.analysis:
            name = f"{file_stem(analysis.artist.name)}-matrix.csv"
            if path := asking.save_path(self, "Export the matrix", name, f"{CSV};;LaTeX (*.tex)"):
                _save(self.focus, partial(editing.save_matrix, analysis.chain), path)


class FigureMenu(QMenu):
    def __init__(self, chart: Chart) -> None:
        super().__init__(chart)
        self.chart, self.caption = chart, QAction("With title and caption", self, checkable=True, checked=True)
        self.addAction("Copy picture", lambda: QApplication.clipboard().setImage(self._file().image()))
        self.addAction("Copy numbers", partial(self._copy_numbers, partial(csv_text, delimiter="\t")))
        self.addAction("Copy numbers as LaTeX", partial(self._copy_numbers, latex_text))
        self.addSeparator()
        for kind, words in SAVED_AS.items():
            self.addAction(words, partial(self._save_as, kind))
        self.addSeparator()
        self.addAction(self.caption)

    def _file(self) -> FigureFile:
        chart = self.chart
        return FigureFile(chart.section, chart.room, chart.focus.name, theme.is_dark(), self.caption.isChecked())

    def _copy_numbers(self, written: Callable[..., str]) -> None:
        section = self.chart.section
        self.chart.focus.saving.queue(lambda: written(section.table()), QApplication.clipboard().setText)

    def _save_as(self, kind: str) -> None:
        """The name that the user gives decides the format."""
        name = f"{file_stem(self.chart.accessibleName().lower())}.{kind}"
        if path := asking.save_path(self.chart, "Save the view", name, f"{kind.upper()} files (*.{kind})"):
            _save(self.chart.focus, self._file().writer(path.suffix), path)


def _save(focus: ChainFocus, write: Callable[[Path, bool], object], path: Path) -> None:
    focus.saving.queue(partial(write, path, True), lambda _: focus.announced.emit(f"Saved {path.name}"))
