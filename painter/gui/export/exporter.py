"""Writes exports and fills the clipboard, while the window goes on answering."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColorSpace, QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from painter.api.setup import Work
from painter.base.progress import Progress
from painter.gui.export.choices import Order
from painter.gui.export.dialog import ExportDialog, painting_for
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import counted
from painter.model.painting import Painting
from painter.store import folders


class Exporter(QObject):
    announced = Signal(str)

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.job, self._copying = Job(self, writes=True), Job(self)

    def export(self) -> None:
        if (work := self._workspace.shown) is None:
            return
        dialog = ExportDialog(self._window, work, self._workspace.locks)
        if not asking.answered(dialog):
            return
        order = dialog.choices.order()
        stem = folders.file_stem(work.painting.artist) + (f"-{work.painting.recipe.seed}" if order.count == 1 else "")
        kinds = f"{order.format.name} ({' '.join('*' + suffix for suffix in order.format.suffixes)})"
        path = asking.save_path(self._window, "Export", stem + order.format.suffixes[0], kinds)
        running = "Another export is still being written. Stop it, and write this one?"
        if path is None or (self.job.busy and not asking.confirm(self._window, running, "Stop It")):
            return
        if order.count == 1:
            self.job.start(partial(_write_one, work, order, path), self.announced.emit)
        else:
            self.job.start(lambda _: _taken(work, order, path), partial(self._write_batch, work, order, path))

    def copy(self) -> None:
        if work := self._workspace.shown:
            self._copying.start(lambda _: _for_clipboard(work.painting), self._fill_clipboard)

    def _write_batch(self, work: Work, order: Order, path: Path, taken: list[Path]) -> None:
        if taken:
            question = f"This batch would replace {counted(len(taken), 'file')}, starting with {taken[0].name}."
            if not asking.confirm(self._window, question, "Replace"):
                return
        self.job.start(partial(_write_many, work, order, path), self.announced.emit)

    def _fill_clipboard(self, image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        self.announced.emit(f"Copied, at {image.width():,} × {image.height():,} pixels")


def _for_clipboard(painting: Painting) -> QImage:
    from painter.api.artwork import Artwork

    image = to_image(Artwork.of(painting).image())
    image.setColorSpace(QColorSpace.NamedColorSpace.SRgb)
    return image


def _write_one(work: Work, order: Order, path: Path, progress: Progress) -> str:
    from painter.api.artwork import Artwork

    artwork = Artwork.of(painting_for(work, order, progress))
    artwork.export(path, order.export, lambda fraction, _: progress(fraction, f"Exporting {path.name}"))
    return f"Exported {path.name}"


def _sheet(order: Order, path: Path) -> Path | None:
    return path.with_name(f"{path.stem}-sheet.png") if order.sheet else None


def _taken(work: Work, order: Order, path: Path) -> list[Path]:
    from painter.api.batch import batch_paths

    sheet = _sheet(order, path)
    paths = batch_paths(path, work.setup.recipe.seed, order.count, order.export, sheet)
    return [each for each in (*paths, sheet) if each and each.exists()]


def _write_many(work: Work, order: Order, path: Path, progress: Progress) -> str:
    from painter.api.batch import paint_batch

    setup = work.setup
    saved = paint_batch(
        setup.artist,
        path,
        order.count,
        setup.recipe,
        order.export,
        photo=setup.photo,
        compose=order.compose,
        keep=order.keep,
        made=work.painting,
        sheet=_sheet(order, path),
        progress=progress,
    )
    return f"Exported {counted(len(saved), 'painting')} to {path.parent.name}"
