"""Launch: a picture at once, then the last session or the default artist. After that, keeps the session on disk."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from operator import call
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from painter.api.artists.library import DEFAULT_ARTIST, LISTED, load_artist
from painter.api.history import session
from painter.api.paintings.spec import STAGES, Painted, PaintingSpec
from painter.base.progress import Progress, part_of
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import bundled, first_picture, title_of
from painter.gui.session.jobs import Call, Job, delayed, ignore
from painter.gui.session.preferences import prefer, preference
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.drawing import to_pixels
from painter.model.artist import Artist

QUIET_MS = 700  # a painting that stays this long is written down
STUDYING = "Studying the samples"


class Restorer(QObject):
    standing_in = Signal(QImage, str)  # a picture to show until there is a painting, and what it is

    def __init__(self, parent: QObject, workspace: Workspace, artist_actions: ArtistActions) -> None:
        super().__init__(parent)
        self._workspace, self._versions = workspace, artist_actions.versions
        self.on_screen: Callable[[], QImage | None] = lambda: None  # which saves rendering the painting again
        self.job, self._writing, self._warming = Job(self), Job(self, writes=True), Job(self)
        self.writable = True  # as far as is known
        self._launched = time.time()
        self._written: object = None  # the last painting, its artist, and whether that was unsaved
        self._last_shown: PaintingSpec | None = None
        self._quiet = delayed(self, QUIET_MS, self.write)
        workspace.changed.connect(self._quiet.start)
        artist_actions.saved_changed.connect(self._quiet.start)
        workspace.artist_changed.connect(self._write_if_unsaved)
        workspace.painted.connect(self._write_if_edited)

    def begin(self, artist: str = DEFAULT_ARTIST, then: Call = ignore) -> None:
        """`then` is called once any unsaved work is back, since the user must be asked before that is left."""
        self.job.stream(partial(self._launch, artist, then), call)

    def warm_up(self) -> None:
        self._warming.start(_prepare)

    def write(self) -> None:
        self._quiet.stop()
        if (shown := self._workspace.shown) is None or (current := self._workspace.artist) is None:
            return
        prefer("locks", " ".join(self._workspace.locks))
        prefer("launched", str(self._launched))
        artist = shown.spec.artist  # not the current one, whose painting may not have come yet
        options: dict[str, Any] = {"unsaved": artist in self._versions}
        if artist is current:
            options["obsolete"] = self._versions.take_obsolete(artist)
        if (state := (shown.painting, artist, options["unsaved"])) != self._written:
            self._written, options["history"] = state, self._workspace.history.other_recipes(shown.spec)
            picture = to_pixels(image) if (image := self.on_screen()) else None
            self._queue(session.remember, artist, shown.painting, picture, shown.spec.photo, **options)
        elif any(options.values()):  # another window may have deleted the unsaved copy
            self._queue(session.remember, artist, **options)
        if artist is not current:
            self._queue(session.remember, current, unsaved=current in self._versions)

    # These two do not wait, since the user may leave the artist or the painting before the window is quiet.

    def _write_if_unsaved(self, artist: Artist) -> None:
        if artist in self._versions:
            self._queue(session.remember, artist, unsaved=True)

    def _write_if_edited(self) -> None:
        if (shown := self._workspace.shown) and not self._workspace.history.dragging:
            earlier, self._last_shown = self._last_shown, shown.spec
            if shown.spec.has_handwork:
                self._queue(session.remember_edited, shown, earlier, shown.spec.artist in self._versions)

    def _queue(self, write: Callable[..., bool], *given: Any, **options: Any) -> None:
        self._writing.queue(partial(write, *given, **options), partial(setattr, self, "writable"))

    def _launch(self, default: str, then: Call, progress: Progress) -> Iterator[Call]:
        """Runs on the job's thread, and yields what to do on the window's."""
        if last := session.last_picture():
            yield partial(self._unless_begun, self.standing_in.emit, QImage(str(last)), "Your last painting")
        elif sample := first_picture(bundled()[default].path):
            words = f"A sample by {title_of(default)}. Painter is getting ready, which is slow only once."
            yield partial(self._unless_begun, self.standing_in.emit, QImage(str(sample)), words)
        recalled = session.recall()
        if recalled and preference("unsaved"):  # where release 0.1.0 noted that its last artist had unsaved changes
            copied = session.remember(recalled.artist, recalled.artwork, photo=recalled.photo, unsaved=True)
            prefer("unsaved", "" if copied else "yes")
        if recalled and (painting := recalled.artwork):
            specs = [PaintingSpec(recalled.artist, recipe, recalled.photo) for recipe in recalled.history]
            shown = Painted(PaintingSpec(recalled.artist, painting.recipe, recalled.photo, painting), painting)
            yield partial(self._workspace.history.prepend, _with_edited_paintings(specs, shown.spec))
            yield partial(self._unless_begun, self._restore, shown)
            yield then
            return
        yield partial(self._workspace.history.prepend, session.edited_paintings()[::-1])
        yield then
        artist = recalled.artist if recalled else load_artist(LISTED + default, part_of(progress, 0, 2, STUDYING))
        yield partial(self._unless_begun, self._workspace.artist_changed.emit, artist)  # seen before it can paint
        _warm_up(part_of(progress, 1, 2))
        yield partial(self._unless_begun, self._workspace.set_artist, artist)

    def _unless_begun(self, step: Callable[..., object], *given: object) -> None:
        if self._workspace.spec is None:  # or the user was quicker
            step(*given)

    def _restore(self, shown: Painted) -> None:
        self._workspace.locks = tuple(stage for stage in STAGES if stage in preference("locks").split())
        self._written = shown.painting, shown.spec.artist, shown.spec.artist in self._versions
        self._workspace.open(shown)


def _with_edited_paintings(specs: list[PaintingSpec], shown: PaintingSpec) -> list[PaintingSpec | Path]:
    """Those that the last history lacks go before it, unless they were made while its window was open."""
    listed = {session.edited_path(spec) for spec in (*specs, shown) if spec.has_handwork}
    older, newer = list[Path](), list[Path]()
    for path in reversed(session.edited_paintings()):
        with suppress(OSError, ValueError):
            if path not in listed:
                (newer if path.stat().st_mtime > float(preference("launched", "0")) else older).append(path)
    return [*older, *specs, *newer]


def _prepare(progress: Progress) -> None:
    """What a user may ask for next, loaded while they look at the first painting."""
    import_module("painter.gui.chain.explorer")
    _warm_up(progress)


def _warm_up(progress: Progress) -> None:
    from painter.api.paintings.painting import warm_up

    warm_up(progress)
    gc.freeze()  # Numba holds so many objects that each pass of the collector over them stalls the window
