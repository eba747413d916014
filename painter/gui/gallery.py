"""The favorites: keeping one, and the wall on which they all hang."""

from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence
from PySide6.QtWidgets import QWidget

from painter.api.paintings import favorites
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.base.words import counted
from painter.gui.artists.names import title_of
from painter.gui.export.exporter import Exporter
from painter.gui.session.jobs import Job
from painter.gui.shell.opening import Opener
from painter.gui.widgets import asking
from painter.gui.widgets.basic import STRETCH, column, frame, label, push_button, row
from painter.gui.widgets.controls import Grid, News, Option, Thumbnails
from painter.gui.widgets.drawing import SMOOTH
from painter.model.painting import Painting
from painter.store import folders

CELL_WIDTH = 290
CELL_SHAPE = 1.18
DECODED = 48  # a few screenfuls
EMPTY = "Nothing here yet. In the Studio, press Favorite or F to hang a painting in this gallery."


class Wall(Grid):
    """Its images are held as JPEG, so that a thousand are small."""

    margin, shadows = 16, True

    def __init__(self) -> None:
        super().__init__("Favorites")
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)

    def cell_size(self) -> QSize:
        width = self.viewport().width() - 1
        side = width // max(1, round(width / CELL_WIDTH))
        return QSize(side, round(side / CELL_SHAPE))

    def image_of(self, value: Path) -> QImage | None:
        return _decoded(self.images[value], *self.picture_size) if value in self.images else None


class Gallery(QWidget):
    kept = Signal(object)  # a Painting

    def __init__(self, opener: Opener, exporter: Exporter) -> None:
        super().__init__()
        self.job, self._writing = Job(self), Job(self, writes=True)
        self.wall, self.count = Wall(), label(role="note")
        self.open = push_button("Open", lambda: opener.open(self.wall.selected), "primary")
        self.remove = push_button("Remove…", self._remove)
        self.export = push_button("Export…", lambda: exporter.export_favorites(self.wall.selected))
        self.copy = push_button("Copy Recipe", lambda: exporter.copy_recipe(*self.wall.selected))
        show = push_button(
            "Show the folder", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(folders.favorites())), "quiet"
        )
        bar = row(self.count, STRETCH, show, self.remove, self.copy, self.export, self.open, margins=(14, 10))
        self.setLayout(column(frame(column(self.wall, margins=(12, 8, 0, 0)), "surround"), frame(bar, "bottom"), gap=0))
        self.remove.setShortcut(QKeySequence.StandardKey.Delete)
        self.wall.activated.connect(self.open.click)
        self.wall.itemSelectionChanged.connect(self._follow)
        self.kept.connect(self._refresh)
        self.setFocusProxy(self.wall)

    def keep(self, painting: Painting) -> None:
        self._writing.queue(partial(favorites.keep, painting), lambda _: self.kept.emit(painting))

    def _refresh(self, *_: object) -> None:
        if self.isVisible():
            self.job.stream(partial(_listed, set(self.wall.images)), self._take)

    showEvent = _refresh

    def _take(self, news: News) -> None:
        self.wall.take(news)
        self._follow()

    def _follow(self) -> None:
        self.count.setText(counted(self.wall.count(), "favorite") if self.wall.count() else EMPTY)
        count = len(self.wall.selected)
        for button in (self.open, self.copy):
            button.setEnabled(count == 1)
        for button in (self.remove, self.export):
            button.setEnabled(count > 0)

    def _remove(self) -> None:
        paths = self.wall.selected
        if asking.confirm(self, f"Delete {counted(len(paths), 'favorite')}? This cannot be undone.", "Delete"):
            for path in paths:
                self._writing.queue(partial(favorites.discard, path), self._refresh)


def _title(path: Path) -> str:
    """A favorite's name is its artist, its seed and a digest."""
    parts = path.stem.rsplit("-", 2)
    return f"{title_of(parts[0])} · seed {parts[1]}" if len(parts) == 3 and parts[1].isdecimal() else path.stem


def _listed(known: set[Path], progress: Progress) -> Thumbnails:
    paths = favorites.favorites()
    yield [Option(_title(path), path) for path in paths]
    for path in paths:
        if path not in known:
            with suppress(PainterError):  # it hangs as an empty frame, and opening it says what is wrong
                yield path, favorites.thumbnail(path)


@lru_cache(maxsize=DECODED)
def _decoded(jpeg: bytes, width: int, height: int) -> QImage:
    return QImage.fromData(jpeg).scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio, SMOOTH)
