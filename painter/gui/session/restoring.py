"""Launch: a picture at once, then the last session or the default artist. After that, keeps the session on disk."""

import gc
from collections.abc import Iterator
from functools import partial
from importlib import import_module

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from painter.api import session
from painter.api.artists import DEFAULT_ARTIST, LISTED, load_artist
from painter.api.setup import STAGES, Setup, Work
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
from painter.model.recipe import Recipe

QUIET_MS = 700  # a painting that stays this long is written down
LEARNING = 0.25  # its share of a first launch; the rest is compiling
STUDYING = "Studying the samples"

News = tuple[QImage, str] | Artist | Setup | Work


class Restorer(QObject):
    standing_in = Signal(str)  # what the picture on the canvas is, until there is a painting

    def __init__(self, parent: QObject, workspace: Workspace, artist_actions: ArtistActions, canvas: Canvas) -> None:
        super().__init__(parent)
        self._workspace, self._artist_actions, self._canvas = workspace, artist_actions, canvas
        self.job, self._writing = Job(self), Job(self, writes=True)
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._quiet.timeout.connect(self.write)
        workspace.changed.connect(self._quiet.start)
        artist_actions.saved_changed.connect(self._quiet.start)
        canvas.whole.arrived.connect(self._warm_up, Qt.ConnectionType.SingleShotConnection)
        self._warming = Job(self)
        self._written: Work | None = None
        self.writable = True  # as far as is known

    def begin(self, artist: str = DEFAULT_ARTIST) -> None:
        self.job.stream(partial(_beginning, artist), self._take)

    def write(self) -> None:
        self._quiet.stop()
        if (work := self._workspace.shown) is None:
            return
        prefer("locks", " ".join(self._workspace.locks))
        prefer("unsaved", "yes" if self._artist_actions.unsaved else "")
        if work is not self._written:
            self._written = work
            self._writing.queue(partial(_remember, work, self._canvas.finished), self._note_written)
        if (artist := self._workspace.artist) and artist is not work.setup.artist:  # its painting has not come
            self._writing.queue(partial(session.remember, artist), self._note_written)

    def _note_written(self, written: bool) -> None:
        self.writable = written

    def _warm_up(self) -> None:
        self._warming.start(_prepare, lambda _: None)

    def _take(self, news: News) -> None:
        if self._workspace.setup is not None:  # the user was quicker
            return
        if isinstance(news, tuple):
            self._canvas.stand_in(news[0])
            self.standing_in.emit(news[1])
        elif isinstance(news, Artist):
            self._workspace.artist_changed.emit(news)  # its samples and chain can be seen before it can paint
        elif isinstance(news, Setup):
            self._workspace.set_artist(news.artist)
        else:
            if preference("unsaved"):
                self._artist_actions.mark_unsaved(news.setup.artist)
            for stage in STAGES:
                self._workspace.lock(stage, stage in preference("locks").split())
            self._written = news
            self._workspace.put_up(news)


def _beginning(default: str, progress: Progress) -> Iterator[News]:
    if last := session.last_picture():
        yield QImage(str(last)), "Your last painting"
    elif sample := first_picture(bundled()[default].path):
        yield (
            QImage(str(sample)),
            f"A sample by {title_of(default)}. Painter is getting ready, which is slow only once.",
        )
    recalled = session.recall()
    if recalled and (painting := recalled.artwork):
        yield Work(Setup(recalled.artist, painting.recipe, recalled.photo, opened=painting), painting)
        return
    artist = (
        recalled.artist
        if recalled
        else load_artist(LISTED + default, lambda done, _: progress(LEARNING * done, STUDYING))
    )
    yield artist
    _warm_up(lambda done, doing: progress(LEARNING + (1 - LEARNING) * done, doing))
    yield Setup(artist, Recipe())


def _prepare(progress: Progress) -> None:
    """What a user may ask for next, loaded while they look at the first painting."""
    import_module("painter.gui.chain.explorer")
    _warm_up(progress)


def _warm_up(progress: Progress) -> None:
    from painter.api.painting import warm_up

    warm_up(progress)
    gc.freeze()  # Numba holds so many objects that each pass of the collector over them stalls the window


def _remember(work: Work, shown: QImage | None) -> bool:
    return session.remember(
        work.setup.artist, work.painting, None if shown is None else to_pixels(shown), work.setup.photo
    )
