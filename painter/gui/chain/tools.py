"""The buttons around every view: select and change a color, undo and exchange a matrix, copy and save a figure."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication, QGridLayout, QMenu, QWidget

from painter.api.analysis.report import Numbers
from painter.api.analysis.words import nouns
from painter.api.artists import editing
from painter.export.latex import latex_text
from painter.export.matrix_csv import csv_text
from painter.gui.chain.chart import Chart
from painter.gui.chain.figures import PICTURE_SUFFIXES, FigureFile
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.view import StateBox
from painter.gui.session.jobs import Job
from painter.gui.widgets import theme
from painter.gui.widgets.asking import color, complain, open_path, save_path
from painter.gui.widgets.basic import action_button, column, push_button, row
from painter.gui.widgets.text import label, sentence
from painter.store.atomic import replacing
from painter.store.folders import file_stem

CSV, LATEX = "CSV files (*.csv)", "LaTeX (*.tex)"


class ColorTools(QWidget):
    def __init__(self, focus: ChainFocus) -> None:
        super().__init__()
        self.focus, self.box = focus, StateBox("Selected color")
        self.change = push_button("Recolor…", self._recolor)
        self.change.setToolTip("Paint the selected state in another color")
        self.setLayout(column(self.box, self.change, gap=6))
        self.box.currentIndexChanged.connect(lambda: focus.select(self.box.state))
        focus.changed.connect(self._follow)
        focus.selected.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if analysis := self.focus.analysis:
            self.box.offer(analysis.chain.names, analysis.colors, f"Select a {nouns(analysis).state}")
        self.box.show_state(self.focus.name)
        self.change.setEnabled(bool(self.focus.artist and self.focus.name in self.focus.artist.palette.names))

    def _recolor(self) -> None:
        name, artist = self.focus.name, self.focus.artist
        if name and artist and (code := color(self, f"Paint {name} in", QColor(artist.palette.hex[name]))):
            self.focus.set_color(name, code)


class EditTools(QWidget):
    def __init__(self, focus: ChainFocus, undo: QAction) -> None:
        super().__init__()
        self.focus, self.job = focus, Job(self)
        self.undo, self.reset = action_button(undo, "Undo"), push_button("Reset", focus.reset)
        self.reset.setToolTip("Go back to the matrix and the colors as they were learned")
        exchange = push_button("Import…", self._import), push_button("Export…", self._export)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for line, (title, buttons) in enumerate((("Edits", (self.undo, self.reset)), ("Matrix file", exchange))):
            grid.addWidget(label(title, "note"), 2 * line, 0, 1, 2)
            for place, button in enumerate(buttons):
                button.setProperty("role", "narrow")
                grid.addWidget(button, 2 * line + 1, place)
        self.job.failed.connect(lambda why: complain(self, why))
        focus.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.reset.setEnabled(bool(self.focus.artist and editing.is_edited(self.focus.artist)))

    def _import(self) -> None:
        if path := open_path(self, "Import a matrix", f"{CSV};;All files (*)"):
            self.focus.import_matrix(path)

    def _export(self) -> None:
        if analysis := self.focus.analysis:
            name = f"{file_stem(analysis.artist.name)}-matrix.csv"
            if path := save_path(self, "Export the matrix", name, f"{CSV};;{LATEX}"):
                self.job.queue(partial(editing.save_matrix, analysis.chain, path, force=True), _saved(self.focus, path))


class FigureTools(QWidget):
    def __init__(self, chart: Chart, titles: Callable[[], tuple[str, str]]) -> None:
        super().__init__()
        self.chart, self.titles, self.job = chart, titles, Job(self, writes=True)
        self.menu = QMenu(self)
        self.menu.addAction("Copy picture", self._copy_picture)
        self.menu.addAction("Copy numbers", partial(self._copy_numbers, partial(csv_text, delimiter="\t")))
        self.menu.addAction("Copy numbers as LaTeX", partial(self._copy_numbers, latex_text))
        self.menu.addSeparator()
        for suffix in PICTURE_SUFFIXES:
            name = suffix[1:].upper()
            self.menu.addAction(f"Save as {name}…", partial(self._save, suffix, f"{name} files (*{suffix})"))
        self.menu.addAction("Save numbers as CSV…", partial(self._save, ".csv", CSV))
        self.menu.addSeparator()
        self.caption = self.menu.addAction("With title and caption")
        self.caption.setCheckable(True)
        self.caption.setChecked(True)
        button = push_button("Copy or save", lambda: None)
        button.setMenu(self.menu)
        self.setLayout(row(button))
        self.job.failed.connect(lambda why: complain(self, sentence(why)))

    def _file(self) -> FigureFile:
        chart, size = self.chart, self.chart.figure_size
        shown = chart.colors, (size.width(), size.height()), chart.focus.name, theme.is_dark()
        return FigureFile(chart.figure, " · ".join(filter(None, self.titles())), *shown, self.caption.isChecked())

    def _copy_picture(self) -> None:
        QApplication.clipboard().setImage(self._file().image())

    def _copy_numbers(self, written: Callable[[Numbers], str]) -> None:
        figure = self.chart.figure
        self.job.queue(lambda: written(figure.table()), QApplication.clipboard().setText)

    def _save(self, suffix: str, kind: str) -> None:
        """The name that the user gives decides the format. Qt's fonts are drawn on this thread only."""
        if not (path := save_path(self, "Save the view", f"{file_stem(self.titles()[0].lower())}{suffix}", kind)):
            return
        file, suffix = self._file(), path.suffix.lower()
        drawn = suffix in PICTURE_SUFFIXES
        save = partial(_write, file.encoded(suffix), path) if drawn else partial(file.save, path, force=True)
        self.job.queue(save, _saved(self.chart.focus, path))


def _saved(focus: ChainFocus, path: Path) -> Callable[[object], None]:
    return lambda _: focus.announced.emit(f"Saved {path.name}")


def _write(data: bytes, path: Path) -> None:
    with replacing(path, force=True) as file:
        file.write(data)
