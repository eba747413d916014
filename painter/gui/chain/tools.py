"""The buttons around every view: select and change a color, undo and exchange a matrix, copy and save a figure."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QAction, QColor, QImage, QImageWriter
from PySide6.QtWidgets import QApplication, QColorDialog, QGridLayout, QMenu, QWidget

from painter.api import editing
from painter.api.analysis.words import nouns
from painter.export.matrix_csv import csv_text, write_csv
from painter.gui.chain.chart import Chart
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.view import StateBox
from painter.gui.session.jobs import Job
from painter.gui.widgets.asking import answered, complain, open_path, save_path
from painter.gui.widgets.basic import action_button, push_button, row
from painter.gui.widgets.text import label
from painter.store.atomic import replacing
from painter.store.folders import file_stem

CSV = "CSV files (*.csv)"


class ColorTools(QWidget):
    def __init__(self, focus: ChainFocus) -> None:
        super().__init__()
        self.focus, self.box = focus, StateBox("Selected color")
        self.change = push_button("Recolor…", self._recolor)
        self.change.setToolTip("Paint the selected state in another color")
        self.setLayout(row(self.box, self.change, gap=6))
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
        if (name := self.focus.name) and self.focus.artist:
            dialog = QColorDialog(QColor(self.focus.artist.palette.hex[name]), self)
            dialog.setWindowTitle(f"Paint {name} in")
            if answered(dialog):
                self.focus.set_color(name, dialog.currentColor().name())


class EditTools(QWidget):
    def __init__(self, focus: ChainFocus, undo: QAction) -> None:
        super().__init__()
        self.focus, self.job = focus, Job(self)
        self.undo, self.reset = action_button(undo, "Undo"), push_button("Reset", focus.reset)
        self.reset.setToolTip("Go back to the matrix and the colors as they were learned")
        exchange = push_button("Import…", self._import), push_button("Export…", self._export)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for line, (title, buttons) in enumerate((("Edits", (self.undo, self.reset)), ("Matrix as CSV", exchange))):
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
            if path := save_path(self, "Export the matrix", name, CSV):
                self.job.queue(partial(editing.save_matrix, analysis.chain, path, force=True), _saved(self.focus, path))


class FigureTools(QWidget):
    def __init__(self, chart: Chart, titles: Callable[[], tuple[str, str]]) -> None:
        super().__init__()
        self.chart, self.titles, self.job = chart, titles, Job(self)
        self.menu = QMenu(self)
        self.menu.addAction("Copy picture", lambda: QApplication.clipboard().setImage(self._picture()))
        self.menu.addAction("Copy numbers", self._copy_numbers)
        self.menu.addSeparator()
        self.menu.addAction("Save picture…", self._save_picture)
        self.menu.addAction("Save numbers as CSV…", self._save_numbers)
        button = push_button("Copy or save", lambda: None)
        button.setMenu(self.menu)
        self.setLayout(row(button))
        self.job.failed.connect(lambda why: complain(self, why))

    def _picture(self) -> QImage:
        return self.chart.picture(" · ".join(self.titles()))

    def _name(self, suffix: str) -> str:
        return f"{file_stem(self.titles()[0].lower())}{suffix}"

    def _copy_numbers(self) -> None:
        """With tabs, which a spreadsheet pastes into cells."""
        if figure := self.chart.figure:
            self.job.queue(lambda: csv_text(figure.table(), "\t"), QApplication.clipboard().setText)

    def _save_picture(self) -> None:
        if path := save_path(self, "Save the view", self._name(".png"), "PNG pictures (*.png)"):
            picture = self._picture()
            self.job.queue(partial(_write_png, picture, path), _saved(self.chart.focus, path))

    def _save_numbers(self) -> None:
        if (figure := self.chart.figure) and (path := save_path(self, "Save the numbers", self._name(".csv"), CSV)):
            self.job.queue(lambda: write_csv(figure.table(), path, force=True), _saved(self.chart.focus, path))


def _saved(focus: ChainFocus, path: Path) -> Callable[[object], None]:
    return lambda _: focus.announced.emit(f"Saved {path.name}")


def _write_png(picture: QImage, path: Path) -> None:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(picture)
    with replacing(path, force=True) as file:
        file.write(buffer.data().data())
