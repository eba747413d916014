"""Launch: a picture at once, then the last session or the default artist. After that, keeps the session on disk."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from painter.api.artists.library import DEFAULT_ARTIST, LISTED, load_artist
from painter.api.history import session
from painter.api.paintings.spec import STAGES, Painted, PaintingSpec
from painter.base.progress import Progress
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.covers import first_picture
from painter.gui.artists.names import bundled, title_of
from painter.gui.canvas.view import Canvas
from painter.gui.session.jobs import Job
from painter.gui.session.preferences import prefer, preference
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.images import to_pixels
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.recipe import Recipe

QUIET_MS = 700  # a painting that stays this long is written down
LEARNING = 0.25  # its share of a first launch; the rest is compiling
STUDYING = "Studying the samples"

News = tuple[QImage, str] | Artist | PaintingSpec | session.Session


class Restorer(QObject):
    standing_in = Signal(str)  # what the picture on the canvas is, until there is a painting

    def __init__(self, parent: QObject, workspace: Workspace, artist_actions: ArtistActions, canvas: Canvas) -> None:
        super().__init__(parent)
        self._workspace, self._artist_actions, self._canvas = workspace, artist_actions, canvas
        self.job, self._writing = Job(self), Job(self, writes=True)
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._quiet.timeout.connect(self.write)
        workspace.changed.connect(self._quiet.start)
        workspace.artist_changed.connect(self._write_if_unsaved)
        artist_actions.saved_changed.connect(self._quiet.start)
        canvas.whole.arrived.connect(self._warm_up, Qt.ConnectionType.SingleShotConnection)
        self._warming = Job(self)
        self._written: tuple[Painting, Artist, bool] | None = None  # with whether that artist was unsaved
        self._afterward: Callable[[], object] | None = None
        self.job.busy_changed.connect(self._finish)
        self.writable = True  # as far as is known

    def begin(self, artist: str = DEFAULT_ARTIST) -> None:
        self.job.stream(partial(_beginning, artist), self._take)

    def after_unsaved_work(self, deed: Callable[[], object]) -> None:
        """Do this at once, unless unsaved work may be on its way back. The user must be asked about that first."""
        if self.job.busy and (preference("unsaved") or any(recent.unsaved for recent in session.recent_artists())):
            self._afterward = deed
        else:
            deed()

    def _finish(self, busy: bool) -> None:
        if not busy and (deed := self._afterward):
            self._afterward = None
            deed()

    def write(self) -> None:
        self._quiet.stop()
        painted, artist, versions = self._workspace.shown, self._workspace.artist, self._artist_actions.versions
        if painted is None or artist is None:
            return
        prefer("locks", " ".join(self._workspace.locks))
        # An edit whose painting has not come yet goes with the painting before. Another artist does not.
        painter = artist if artist.name == painted.spec.artist.name else painted.spec.artist
        options: dict[str, Any] = {"unsaved": painter in versions}
        if painter is artist:
            options["obsolete"] = versions.take_obsolete(artist)
        if (state := (painted.painting, painter, painter in versions)) != self._written:
            self._written, options["history"] = state, self._workspace.other_recipes()
            self._writing.queue(
                partial(_remember, painter, painted, self._canvas.finished, options), self._note_written
            )
        elif any(options.values()):  # another window may have deleted the unsaved copy
            self._writing.queue(partial(session.remember, painter, **options), self._note_written)
        if painter is not artist:
            self._writing.queue(partial(session.remember, artist, unsaved=artist in versions), self._note_written)

    def _write_if_unsaved(self, artist: Artist) -> None:
        """With no wait, since Back or Undo may leave this artist before the window is quiet."""
        if artist in self._artist_actions.versions:
            self._writing.queue(partial(session.remember, artist, unsaved=True), self._note_written)

    def _note_written(self, written: bool) -> None:
        self.writable = written

    def _warm_up(self) -> None:
        self._warming.start(_prepare, lambda _: None)

    def _take(self, news: News) -> None:
        if self._workspace.spec is not None:  # the user was quicker
            return
        if isinstance(news, tuple):
            self._canvas.stand_in(news[0])
            self.standing_in.emit(news[1])
        elif isinstance(news, Artist):
            self._workspace.artist_changed.emit(news)  # its samples and chain can be seen before it can paint
        elif isinstance(news, PaintingSpec):
            self._artist_actions.show(news.artist)
        elif painting := news.artwork:
            for stage in STAGES:
                self._workspace.lock(stage, stage in preference("locks").split())
            self._artist_actions.note_if_unsaved(news.artist)
            self._written = painting, news.artist, session.has_unsaved_copy(news.artist)
            painted = Painted(PaintingSpec(news.artist, painting.recipe, news.photo, opened=painting), painting)
            self._workspace.restore(painted, news.history)


def _beginning(default: str, progress: Progress) -> Iterator[News]:
    if last := session.last_picture():
        yield QImage(str(last)), "Your last painting"
    elif sample := first_picture(bundled()[default].path):
        yield (
            QImage(str(sample)),
            f"A sample by {title_of(default)}. Painter is getting ready, which is slow only once.",
        )
    recalled = session.recall()
    if recalled and preference("unsaved"):  # where release 0.1.0 noted that its last artist had unsaved changes
        copied = session.remember(recalled.artist, recalled.artwork, photo=recalled.photo, unsaved=True)
        prefer("unsaved", "" if copied else "yes")
    if recalled and recalled.artwork:
        yield recalled
        return
    artist = (
        recalled.artist
        if recalled
        else load_artist(LISTED + default, lambda done, _: progress(LEARNING * done, STUDYING))
    )
    yield artist
    _warm_up(lambda done, doing: progress(LEARNING + (1 - LEARNING) * done, doing))
    yield PaintingSpec(artist, Recipe())


def _prepare(progress: Progress) -> None:
    """What a user may ask for next, loaded while they look at the first painting."""
    import_module("painter.gui.chain.explorer")
    _warm_up(progress)


def _warm_up(progress: Progress) -> None:
    from painter.api.paintings.painting import warm_up

    warm_up(progress)
    gc.freeze()  # Numba holds so many objects that each pass of the collector over them stalls the window


def _remember(artist: Artist, painted: Painted, shown: QImage | None, options: dict[str, Any]) -> bool:
    picture = None if shown is None else to_pixels(shown)
    return session.remember(artist, painted.painting, picture, painted.spec.photo, **options)
