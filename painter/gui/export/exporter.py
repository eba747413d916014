"""Writes exports and fills the clipboard, while the window goes on answering."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColorSpace, QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from painter.api.paintings.artwork import Artwork, open_painting
from painter.base.words import counted
from painter.gui.export.dialog import ExportDialog
from painter.gui.export.subjects import ChosenFavorites, Order, StudioPainting, Subject
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.gui.widgets.drawing import to_image
from painter.model.painting import Painting
from painter.store import folders


class Exporter(QObject):
    announced = Signal(str)

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.job, self._preparing, self._copying = Job(self, writes=True), Job(self), Job(self)

    def export(self) -> None:
        if painted := self._workspace.shown:
            self._ask(StudioPainting(painted, self._workspace.locks))

    def export_favorites(self, paths: list[Path]) -> None:
        if paths:
            self._preparing.start(lambda _: ChosenFavorites(paths), self._ask)
        else:
            self.announced.emit("Select the favorites to export")

    def copy(self) -> None:
        if painted := self._workspace.shown:
            self._copying.start(lambda _: to_image(Artwork.of(painted.painting).image()), self._fill_clipboard)

    def copy_recipe(self, source: Painting | Path) -> None:
        def text(_: object) -> str:
            from painter.api.paintings.recipes import recipe_text

            return recipe_text(open_painting(source) if isinstance(source, Path) else source)

        self._copying.start(text, QGuiApplication.clipboard().setText)
        self.announced.emit("Recipe copied. Paste it in the Studio to get this painting back")

    def _ask(self, subject: Subject) -> None:
        dialog = ExportDialog(self._window, subject)
        if not asking.answered(dialog):
            return
        order, first = dialog.order(), subject.first
        stem = subject.name_of_set if order.count > 1 else f"{folders.file_stem(first.artist)}-{first.recipe.seed}"
        kinds = asking.kinds(order.format.name, order.format.suffixes)
        if path := asking.save_path(self._window, "Export", stem + order.format.suffixes[0], kinds):
            self._preparing.start(lambda _: subject.paths(order, path), partial(self._write, subject, order, path))

    def _write(self, subject: Subject, order: Order, path: Path, paths: list[Path]) -> None:
        files = [file for each in paths for file in order.export.files(each)]
        files += filter(None, [order.sheet_beside(path)])
        if taken := [file for file in files if file != path and file.exists()]:  # the file dialog asked about `path`
            question = f"This export would replace {counted(len(taken), 'file')}, starting with {taken[0].name}."
            if not asking.confirm(self._window, question, "Replace"):
                return
        running = "Another export is still being written. Stop it, and write this one?"
        if self.job.busy and not asking.confirm(self._window, running, "Stop It"):
            return
        written = files[0].name if len(files) == 1 else f"{counted(len(files), 'file')} to {path.parent.name}"
        self.job.start(partial(subject.write, order, path), lambda _: self.announced.emit(f"Exported {written}"))

    def _fill_clipboard(self, image: QImage) -> None:
        image.setColorSpace(QColorSpace.NamedColorSpace.SRgb)
        QGuiApplication.clipboard().setImage(image)
        self.announced.emit(f"Copied, at {image.width():,} × {image.height():,} pixels")
