"""Decides what files are, whether they are dropped, chosen or named at launch, and sends them where they belong."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QWidget

from painter.api.artists.editing import with_matrix
from painter.api.paintings.attribution import find_artist
from painter.api.paintings.spec import Painted, PaintingSpec, reopened
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import title_of
from painter.gui.canvas.ask_for import take_palette
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.readers.finding import files_in
from painter.readers.kinds import PICTURE_SUFFIXES, SEQUENCE_SUFFIXES, is_picture
from painter.readers.source import Picture
from painter.store.document import holds_painting, read_painting


class Purpose(Enum):
    LEARN = auto()
    ADD = auto()
    REPAINT = auto()  # if it is one picture


def _kind(name: str, *suffixes: str) -> str:
    return f"{name} ({' '.join('*' + suffix for suffix in suffixes)});;All files (*)"


ANYTHING = _kind("Artists, samples and paintings", ".artist", *PICTURE_SUFFIXES, *SEQUENCE_SUFFIXES)
SAMPLES = _kind("Samples", *PICTURE_SUFFIXES, *SEQUENCE_SUFFIXES)
AS_NEW_CHAIN, IN_PLACE = "Open as a New Chain", "Replace Its Matrix"
PICTURES = _kind("Pictures", *PICTURE_SUFFIXES)


def is_one_picture(paths: Sequence[Path]) -> bool:
    return len(paths) == 1 and not paths[0].is_dir() and is_picture(paths[0])


def is_palette(paths: Sequence[Path]) -> bool:
    return len(paths) == 1 and paths[0].suffix.lower() in (".gpl", ".hex", ".ase", ".aco")


# What files turn out to be: a painting, a matrix (as the artist that it makes alone), or samples. For samples, a path
# is text that can be read in more than one way.
Found = Painted | Artist | Path | None


class Opener(QObject):
    reopened = Signal()
    matrix_found = Signal(object)  # the path of a matrix over the states of the artist at hand

    def __init__(self, window: QWidget, workspace: Workspace, artist_actions: ArtistActions) -> None:
        super().__init__(window)
        self._window, self._workspace, self._artist_actions = window, workspace, artist_actions
        self.job = Job(self)

    def ask_for_files(self) -> None:
        self.open(asking.open_paths(self._window, "Open", ANYTHING))

    def ask_for_folder(self) -> None:
        self.open(asking.open_paths(self._window, "Learn a Folder of Pictures", "", asking.Mode.Directory))

    def ask_for_samples(self) -> None:
        self.open(asking.open_paths(self._window, "Add Samples", SAMPLES), Purpose.ADD)

    def ask_for_photo(self) -> None:
        if photo := asking.open_path(self._window, "Repaint a Photo", PICTURES):
            self._repaint(photo)

    def open(self, paths: Sequence[Path], purpose: Purpose = Purpose.LEARN) -> None:
        if is_palette(paths) and self._workspace.spec and not self._workspace.spec.view_only:
            take_palette(self._workspace, paths[0])
            self.reopened.emit()
        elif paths:
            profile = paths[0].suffix.lower() == ".artist"
            purpose = Purpose.LEARN if profile or self._workspace.artist is None else purpose
            sorting = partial(_sorted_out, paths, purpose, self._workspace.artist)
            self.job.start(sorting, partial(self._route, paths, purpose))

    def _route(self, paths: Sequence[Path], purpose: Purpose, found: Found) -> None:
        if isinstance(found, Painted):
            if self._artist_actions.take(found):
                self.reopened.emit()
        elif isinstance(found, Artist):
            self._take_matrix(paths[0], found)
        elif purpose is Purpose.REPAINT and is_one_picture(paths):
            self._repaint(paths[0])
        elif (reading := self._reading(found)) is None:
            return
        elif purpose is Purpose.ADD:
            self._artist_actions.add(paths, **reading)
        elif len(paths) == 1:
            self._artist_actions.load(paths[0], **reading)
        else:
            self._artist_actions.learn(paths, **reading)

    def _take_matrix(self, path: Path, alone: Artist) -> None:
        artist, shown = self._workspace.artist, self._workspace.shown
        chains = [each.chain for each in (artist, shown and shown.painting) if each]
        answer: str | None = AS_NEW_CHAIN
        if artist and _states(alone.chain) in map(_states, chains):
            question = f"{path.name} has the same states as {title_of(artist.name)}, which is open."
            answer = asking.choose(self._window, question, AS_NEW_CHAIN, IN_PLACE)
        if answer == IN_PLACE:
            self.matrix_found.emit(path)
        elif answer == AS_NEW_CHAIN:
            self._artist_actions.take(alone)

    def _reading(self, table: Path | None) -> dict[str, Any] | None:
        if table is None:
            return {}
        from painter.gui.chain.importing import ask_reading

        return ask_reading(self._window, table)

    def _repaint(self, path: Path) -> None:
        def read(progress: Progress) -> Picture:
            from painter.readers.pictures.decoding import read_picture

            return read_picture(path, trim=False)

        self.job.start(read, self._workspace.set_photo)

    def paste_recipe(self) -> None:
        def paint(spec: PaintingSpec) -> None:
            if spec.artist is self._workspace.artist or self._artist_actions.may_leave():
                self._workspace.change(spec, strict=True)
                self.reopened.emit()

        if current := self._workspace.spec:
            self.job.start(partial(_pasted, QGuiApplication.clipboard().text(), current), paint)


def _pasted(text: str, current: PaintingSpec, progress: Progress) -> PaintingSpec:
    from painter.api.paintings.recipes import read_recipe

    parsed = read_recipe(text)
    if not (artist := find_artist(parsed, current.artist, progress)):
        raise PainterError(f"the {parsed.artist} that painted this recipe is not here; open it, and paste again")
    if parsed.photo and current.photo is None:
        raise PainterError("this recipe repaints a photo; press Photo, and paste it again")
    return PaintingSpec(artist, parsed.recipe, current.photo if parsed.photo else None)


def _states(chain: Chain) -> set[str]:
    return {state.casefold() for state in chain.states}


def _sorted_out(paths: Sequence[Path], purpose: Purpose, at_hand: Artist | None, progress: Progress) -> Found:
    from painter.readers.sources import holds_matrix, needs_choices

    if purpose is not Purpose.ADD and is_one_picture(paths) and holds_painting(paths[0]):
        return reopened(read_painting(paths[0]), at_hand, None, progress)
    texts = [path for path in paths if path.suffix.lower() in SEQUENCE_SUFFIXES and not path.is_dir()]
    if len(paths) == len(texts) == 1 and holds_matrix(paths[0]):
        return with_matrix(None, paths[0])
    if len(paths) == 1 and paths[0].is_dir():
        with suppress(PainterError):  # learning lists a folder's faults
            files = files_in(paths[0])
            alike = bool(files) and not any(map(is_picture, files)) and all(map(needs_choices, files[:2]))
            return files[0] if alike else None
    return next(filter(needs_choices, texts), None)


WORDS = {
    Purpose.LEARN: "Drop to open, or to learn a new artist",
    Purpose.ADD: "Drop to add to this artist",
    Purpose.REPAINT: "Drop to repaint it, or to reopen it if Painter made it",
}
PALETTE, SKETCH = "Drop to paint in this palette", "Drop to use it as the sketch"


def paths_in(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


class DropHint(QLabel):
    def __init__(self, window: QWidget, zones: Mapping[Purpose, QWidget]) -> None:
        super().__init__(window, alignment=Qt.AlignmentFlag.AlignCenter)
        self._window, self._zones = window, zones
        self.purpose = Purpose.LEARN
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def aim(self, paths: list[Path], at: QPoint, sketching: bool = False) -> None:
        """Decides what a drop here would do.

        A folder or a profile makes a new artist wherever it lands. Loose files may be for the artist at hand.
        """
        fitting = {
            Purpose.REPAINT: is_one_picture(paths),
            Purpose.ADD: not any(path.is_dir() or path.suffix.lower() == ".artist" for path in paths),
        }
        self.purpose, area = Purpose.LEARN, self._window.rect()
        for purpose, zone in self._zones.items():
            place = QRect(zone.mapTo(self._window, QPoint()), zone.size())
            if fitting[purpose] and zone.isVisible() and place.contains(at):
                self.purpose, area = purpose, place
        self.setText(PALETTE if is_palette(paths) else WORDS[self.purpose])
        if sketching and self.purpose is Purpose.REPAINT:
            self.setText(SKETCH)
        self.setGeometry(area)
        self.raise_()
        self.show()
