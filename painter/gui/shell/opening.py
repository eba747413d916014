"""Decides what files are, whether they are dropped, chosen or named at launch, and sends them where they belong."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QDragMoveEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QLabel, QWidget

from painter.api.artists.editing import with_matrix
from painter.api.paintings.attribution import find_artist
from painter.api.paintings.spec import Painted, PaintingSpec, reopened
from painter.base.errors import PainterError, require
from painter.base.progress import Progress
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.names import title_of
from painter.gui.session.jobs import Call, Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.gui.widgets.asking import Mode
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.readers.finding import files_in
from painter.readers.paths import PICTURE_SUFFIXES, SEQUENCE_SUFFIXES, is_picture
from painter.store.document import holds_painting, read_painting

PICTURES, SAMPLES = PICTURE_SUFFIXES, (*PICTURE_SUFFIXES, *SEQUENCE_SUFFIXES)
PALETTES = (".gpl", ".hex", ".ase", ".aco")
AS_NEW_CHAIN, IN_PLACE = "Open as a New Chain", "Replace Its Matrix"


class Purpose(Enum):
    """The title of a file dialog, the files that it shows, and what is said over a drop."""

    LEARN = "Open", (".artist", *SAMPLES), "Drop to open, or to learn a new artist"
    FOLDER = "Learn a Folder of Pictures", (), ""
    ADD = "Add Samples", SAMPLES, "Drop to add to this artist"
    PHOTO = "Repaint a Photo", PICTURES, ""
    REPAINT = "", (), "Drop to repaint it, or to reopen it if Painter made it"
    SKETCH = "Open a Sketch", PICTURES, "Drop to use it as the sketch"
    PALETTE = "Open a Palette", (*PALETTES[:2], ".svg", *PICTURES), "Drop to paint in this palette"


def _is_one_picture(paths: Sequence[Path]) -> bool:
    return len(paths) == 1 and not paths[0].is_dir() and is_picture(paths[0])


def _is_palette(paths: Sequence[Path]) -> bool:
    return len(paths) == 1 and paths[0].suffix.lower() in PALETTES


class Opener(QObject):
    reopened = Signal()
    matrix_found = Signal(object)  # the path of a matrix over the states of the artist at hand

    def __init__(self, window: QWidget, workspace: Workspace, artist_actions: ArtistActions) -> None:
        super().__init__(window)
        self._window, self._workspace, self._artist_actions = window, workspace, artist_actions
        self.job = Job(self)

    def ask(self, purpose: Purpose) -> None:
        title, suffixes, _ = purpose.value
        modes = {Purpose.FOLDER: Mode.Directory, Purpose.LEARN: Mode.ExistingFiles, Purpose.ADD: Mode.ExistingFiles}
        kinds = f"{asking.kinds('Files that Painter reads', suffixes)};;All files (*)" * bool(suffixes)
        self.open(asking.open_paths(self._window, title, kinds, modes.get(purpose, Mode.ExistingFile)), purpose)

    def open(self, paths: Sequence[Path], purpose: Purpose = Purpose.LEARN) -> None:
        if paths:
            self.job.start(partial(self._read, paths, purpose if self._workspace.spec else Purpose.LEARN), call)

    def _read(self, paths: Sequence[Path], purpose: Purpose, progress: Progress) -> Call:
        """Runs on the job's thread, and gives what to do on the window's."""
        from painter.readers.palettes import read_palette
        from painter.readers.pictures.decoding import read_picture
        from painter.readers.pictures.sketches import read_sketch
        from painter.readers.sources import holds_matrix, needs_choices

        path, workspace = paths[0], self._workspace
        if purpose is Purpose.PALETTE or (_is_palette(paths) and workspace.paintable):
            return partial(workspace.adjust, palette=read_palette(path))
        if purpose is Purpose.SKETCH:
            return partial(workspace.adjust, sketch=read_sketch(path), aspect=None)
        if purpose in (Purpose.LEARN, Purpose.REPAINT) and _is_one_picture(paths) and holds_painting(path):
            return partial(self._reopen, reopened(read_painting(path), workspace.artist, None, progress))
        if purpose in (Purpose.PHOTO, Purpose.REPAINT):
            return partial(workspace.set_photo, read_picture(path, trim=False))
        texts = [each for each in paths if each.suffix.lower() in SEQUENCE_SUFFIXES and not each.is_dir()]
        if len(paths) == len(texts) == 1 and holds_matrix(path):
            return partial(self._take_matrix, path, with_matrix(None, path))
        unclear = next(filter(needs_choices, texts), None)
        if len(paths) == 1 and path.is_dir():
            with suppress(PainterError):  # learning lists a folder's faults
                files = files_in(path)
                if files and not any(map(is_picture, files)) and all(map(needs_choices, files[:2])):
                    unclear = files[0]
        return partial(self._learn, paths, purpose is Purpose.ADD and path.suffix.lower() != ".artist", unclear)

    def _reopen(self, painted: Painted) -> None:
        if self._artist_actions.take(painted):
            self.reopened.emit()

    def _learn(self, paths: Sequence[Path], adding: bool, unclear: Path | None) -> None:
        """An `unclear` text can be read in more than one way, so the user is asked how."""
        reading: dict[str, Any] | None = {}
        if unclear:
            from painter.gui.chain.importing import ask_reading

            reading = ask_reading(self._window, unclear)
        if reading is not None:
            (self._artist_actions.add if adding else self._artist_actions.learn)(paths, **reading)

    def _take_matrix(self, path: Path, alone: Artist) -> None:
        artist, shown = self._workspace.artist, self._workspace.shown
        owners = [each for each in (artist, shown and shown.painting) if each]
        answer: str | None = AS_NEW_CHAIN
        if artist and _states(artist) >= _states(alone) and _states(alone) in map(_states, owners):
            question = f"{path.name} has the same states as {title_of(artist.name)}, which is open."
            answer = asking.choose(self._window, question, AS_NEW_CHAIN, IN_PLACE)
        if answer == IN_PLACE:
            self.matrix_found.emit(path)
        elif answer == AS_NEW_CHAIN:
            self._artist_actions.take(alone)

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
    require(current.photo or not parsed.photo, "this recipe repaints a photo; press Photo, and paste it again")
    return PaintingSpec(artist, parsed.recipe, current.photo if parsed.photo else None)


def _states(owner: Artist | Painting) -> set[str]:
    return set(map(str.casefold, owner.chain.states))


class DropHint(QLabel):
    """Takes the window's drops, and says meanwhile what one would do."""

    def __init__(self, window: QWidget, opener: Opener, zones: Mapping[Purpose, QWidget]) -> None:
        super().__init__(window, alignment=Qt.AlignmentFlag.AlignCenter)
        self._opener, self._zones = opener, zones
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def follow(self, event: QDropEvent) -> None:
        """A folder or a profile makes a new artist wherever it lands. Loose files may be for the artist at hand."""
        if not (paths := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]):
            return
        loose = not any(path.is_dir() or path.suffix.lower() == ".artist" for path in paths)
        purpose, area = Purpose.LEARN, self.window().rect()
        for each, zone in self._zones.items():
            place = QRect(zone.mapTo(self.window(), QPoint()), zone.size())
            fits = loose if each is Purpose.ADD else _is_one_picture(paths)
            if fits and zone.isVisible() and place.contains(event.position().toPoint()):
                purpose, area = each, place
        self.setText((Purpose.PALETTE if _is_palette(paths) else purpose).value[2])
        self.setGeometry(area)
        self.setVisible(isinstance(event, QDragMoveEvent))
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, after which the source deletes its files
        event.accept()
        if self.isHidden():
            self._opener.open(paths, purpose)
