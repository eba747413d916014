"""The favorites: keeping one, and the wall on which they all hang."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QPainter, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QListView, QStackedWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from painter.api.paintings import favorites
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.base.words import counted
from painter.gui.artists.names import title_of
from painter.gui.session.jobs import Job
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import STRETCH, as_grid, column, frame, push_button, row
from painter.gui.widgets.images import aspect_of, draw_with_shadow, fitted, pixel_size, snapped
from painter.gui.widgets.text import label
from painter.model.painting import Painting
from painter.store import folders

Index = QModelIndex | QPersistentModelIndex
News = list[Path] | tuple[Path, bytes | str]  # the favorites, or the thumbnail or recipe of one
CELL_WIDTH = 290
CELL_SHAPE = 1.18
INSET = 16
LABEL_HEIGHT = 26
DECODED = 48  # a few screenfuls
EMPTY = "Nothing here yet.\nIn the studio, press Keep or F to hang a painting in this gallery."


class Gallery(QWidget):
    chosen = Signal(Path)
    export_asked = Signal()
    recipe_chosen = Signal(str)
    kept = Signal(object)  # a Painting

    def __init__(self) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self.thumbnails: dict[Path, bytes] = {}  # as JPEG, so that a thousand are small
        self.recipes: dict[Path, str] = {}
        self.job, self._writing = Job(self), Job(self, writes=True)
        self._titles = QStringListModel(self)
        self.wall = _Wall(self)
        self.wall.setModel(self._titles)
        empty = label(EMPTY, "note")
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(empty)
        self._pages.addWidget(self.wall)
        self.count = label(role="note")
        self.open, self.remove = push_button("Open", self._open, "primary"), push_button("Remove…", self._remove)
        self.export = push_button("Export…", self.export_asked.emit)
        show = push_button("Show the folder", self._show_folder, "quiet")
        self.copy = push_button("Copy Recipe", lambda: self.recipe_chosen.emit(self.recipes[self.selected[0]]))
        buttons = show, self.remove, self.copy, self.export, self.open
        bar = frame(row(self.count, STRETCH, *buttons, margins=(14, 10, 14, 10)), "bottom")
        self.setLayout(column(frame(column(self._pages, margins=(12, 8, 0, 0)), "surround"), bar, gap=0))
        self.remove.setShortcut(QKeySequence.StandardKey.Delete)
        self.wall.activated.connect(self._open)
        self.wall.selectionModel().selectionChanged.connect(self._follow)
        self.setFocusProxy(self.wall)
        self._follow()

    def keep(self, painting: Painting) -> None:
        self._writing.queue(lambda: favorites.keep(painting), partial(self._on_kept, painting))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _on_kept(self, painting: Painting, path: Path) -> None:
        self.kept.emit(painting)
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self.job.stream(partial(_listed, set(self.thumbnails), set(self.recipes)), self._take)

    def _take(self, news: News) -> None:
        if isinstance(news, tuple):
            if isinstance(news[1], str):
                self.recipes[news[0]] = news[1]
                self._follow()
            else:
                self.thumbnails[news[0]] = news[1]
            self.wall.viewport().update()
        elif news != self.paths:
            self.paths = news
            self.thumbnails = {path: self.thumbnails[path] for path in self.thumbnails.keys() & news}
            self._titles.setStringList([_title(path) for path in news])
            self._pages.setCurrentIndex(int(bool(news)))
            self.count.setText(counted(len(news), "favorite") if news else "")
            self._follow()

    @property
    def selected(self) -> list[Path]:
        """The selected favorites, in the order in which they are shown."""
        return [self.paths[place] for place in sorted(index.row() for index in self.wall.selectedIndexes())]

    def _follow(self) -> None:
        self.open.setEnabled(len(self.selected) == 1)
        self.copy.setEnabled(len(self.selected) == 1 and self.selected[0] in self.recipes)
        self.remove.setEnabled(bool(self.selected))
        self.export.setEnabled(bool(self.selected))

    def _open(self) -> None:
        if self.selected:
            self.chosen.emit(self.selected[0])

    def _remove(self) -> None:
        paths = self.selected
        if asking.confirm(self, f"Delete {counted(len(paths), 'favorite')}? This cannot be undone.", "Delete"):
            for path in paths:
                self._writing.queue(partial(favorites.discard, path), lambda _: self._refresh())

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(folders.favorites()))


def _title(path: Path) -> str:
    """A favorite's name is its artist, its seed and a digest. A seed alone would not bring it back."""
    parts = path.stem.rsplit("-", 2)
    return title_of(parts[0]) if len(parts) == 3 and parts[1].isdecimal() else path.stem


def _listed(known: set[Path], read: set[Path], progress: Progress) -> Iterator[News]:
    paths = favorites.favorites()
    yield paths
    for path in paths:
        if path not in known:
            with suppress(PainterError):  # it hangs as an empty frame, and opening it says what is wrong
                yield path, favorites.thumbnail(path)
    from painter.api.paintings.artwork import open_painting
    from painter.api.paintings.recipes import recipe_text

    for path in paths:
        if path not in read:
            with suppress(PainterError):
                yield path, recipe_text(open_painting(path))


class _Wall(QListView):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__()
        self.setItemDelegate(_Frames(self, gallery))
        self.setAccessibleName("Favorites")
        as_grid(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = self.viewport().width() - 1
        side = width // max(1, round(width / CELL_WIDTH))
        self.setGridSize(QSize(side, round(side / CELL_SHAPE)))


class _Frames(QStyledItemDelegate):
    def __init__(self, wall: _Wall, gallery: Gallery) -> None:
        super().__init__(wall)
        self._wall, self._gallery = wall, gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._wall.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, scale = theme.colors(), self._wall.devicePixelRatioF()
        room = QRectF(option.rect).adjusted(INSET, INSET, -INSET, -LABEL_HEIGHT - 4)
        jpeg = self._gallery.thumbnails.get(self._gallery.paths[index.row()], b"")
        image = _decoded(jpeg, *pixel_size(room.size(), scale))
        place = room if image.isNull() else snapped(fitted(aspect_of(image), room), scale)
        painter.save()
        if image.isNull():
            painter.fillRect(place, colors.line)
        else:
            draw_with_shadow(painter, place, image)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(colors.accent, 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(place.adjusted(-4, -4, 4, 4))
        painter.setPen(colors.muted)
        _, seed, rest = self._gallery.recipes.get(self._gallery.paths[index.row()], "").partition(" seed=")
        words = f"{index.data()} ·{seed}{rest}" if seed else index.data()
        title = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, round(room.width()))
        under = QRectF(room.left(), place.bottom() + 4, room.width(), LABEL_HEIGHT)
        painter.drawText(under, Qt.AlignmentFlag.AlignCenter, title)
        painter.restore()


@lru_cache(maxsize=DECODED)
def _decoded(jpeg: bytes, width: int, height: int) -> QImage:
    image = QImage.fromData(jpeg)
    keeping, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image if image.isNull() else image.scaled(width, height, keeping, smooth)
