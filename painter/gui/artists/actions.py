"""Loads, learns, changes and saves the workspace's artist, and asks before work is lost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from painter.api.artists.editing import with_forms
from painter.api.artists.library import library_path, save_artist
from painter.api.history import session
from painter.api.history.session import UnsavedArtists
from painter.api.paintings.spec import Painted
from painter.base.progress import Progress
from painter.base.words import counted
from painter.gui.artists.cropping import CropDialog
from painter.gui.artists.names import title_of
from painter.gui.session.jobs import Call, Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.model.artist import Artist
from painter.readers.source import Picture
from painter.store import folders

Source = Path | Picture
PROFILES = "Painter artists (*.artist)"
SAVE, DISCARD = "Save to Library", "Discard"
MATRIX_KEPT = "Your edited matrix is kept. Reset it on the Chain tab to count the samples again."


def _learning() -> ModuleType:
    """Imported on a job's thread, since that takes a moment."""
    return import_module("painter.api.artists.learning")


class ArtistActions(QObject):
    announced = Signal(str)
    saved_changed = Signal()

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.job, self._saving = Job(self), Job(self, writes=True)
        self.versions = UnsavedArtists()
        self._adding: list[Source] = []
        workspace.artist_changed.connect(self.versions.note_in_use)

    @property
    def unsaved(self) -> bool:
        """Whether the artist holds work that no file does: edits, drawings, a blend or a choice of samples."""
        return self._workspace.artist in self.versions

    def may_leave(self) -> bool:
        if (artist := self._workspace.artist) is None or not self.unsaved:
            return True
        answer = asking.choose(self._window, f"{title_of(artist.name)} has changes that are not saved.", SAVE, DISCARD)
        if answer == DISCARD:
            self.versions.discard(artist)
        return self.save() if answer == SAVE else answer == DISCARD

    def retrace(self, step: Call) -> None:
        """Undo or redo."""
        before = self._workspace.artist
        step()
        if before and self._workspace.artist:
            self.versions.note_undo_or_redo(before, self._workspace.artist)

    def learn(self, sources: Sequence[Source], name: str | None = None, **reading: Any) -> bool:
        """Starts learning or opening an artist. Returns False if the user declined, to keep unsaved work."""
        drawn = isinstance(first := sources[0], Picture)  # so no file holds them

        def work(progress: Progress) -> Artist:
            if isinstance(first, Path) and len(sources) == 1:
                return session.open_artist(first, progress, **reading)
            return _learning().learn(*sources, name=name, progress=progress, **reading)

        if allowed := self.may_leave():
            self._adding = []
            self.job.start(work, partial(self._turn_to, unsaved=drawn))
        return allowed

    def load(self, path: Path) -> None:
        self.learn([path])

    def take(self, made: Artist | Painted, unsaved: bool = False) -> bool:
        """Turns to an artist that is ready, perhaps with a painting. Returns whether the user allowed that."""
        artist = made if isinstance(made, Artist) else made.spec.artist
        if allowed := artist is self._workspace.artist or self.may_leave():
            self.job.cancel()
            self._turn_to(artist, unsaved, None if isinstance(made, Artist) else made)
        return allowed

    def _turn_to(self, artist: Artist, unsaved: bool, painted: Painted | None = None) -> None:
        if unsaved:
            self.versions.add(artist)
        self._workspace.open(painted) if painted else self._workspace.set_artist(artist)

    def revise(self, artist: Artist, made_from: Artist | None = None) -> None:
        """A changed version of the present artist, or of the one that was present when slow work began."""
        if spec := self._workspace.spec:
            self.versions.add(artist, made_from or spec.artist)
            self._workspace.change(spec.with_revised_artist(artist))

    def add(self, sources: Sequence[Source], **reading: Any) -> None:
        """Starts adding samples, along with any that are still being added."""
        adding = [*self._adding, *sources] if self.job.busy else list(sources)
        self._change(lambda artist, progress: _learning().add_samples(artist, *adding, progress=progress, **reading))
        self._adding = adding

    def remove(self, places: Sequence[int]) -> None:
        notice = f"Removed {counted(len(places), 'sample')}. Undo brings back what was removed."
        self._change(lambda artist, _: _learning().remove_samples(artist, places), notice)

    def lend(self, places: Sequence[int], lend: bool) -> None:
        self._change(lambda artist, _: with_forms(artist, places, lend))

    def crop(self, first: int) -> None:
        """Opens the crops, at the sample in this place."""
        if artist := self._workspace.artist:
            dialog = CropDialog(self._window, artist, first)
            if asking.answered(dialog) and (changes := dialog.changes):
                self._change(lambda _, progress: _learning().crop_samples(artist, changes, progress))

    def _change(self, change: Callable[[Artist, Progress], Artist], notice: str = "") -> None:
        def done(changed: Artist) -> None:
            self.revise(changed, artist)
            self.announced.emit(MATRIX_KEPT if changed.edited_chain else notice)

        if artist := self._workspace.artist:
            self._adding = []
            self.job.start(partial(change, artist), done)

    def rename(self) -> None:
        if artist := self._workspace.artist:
            name, accepted = QInputDialog.getText(self._window, "Rename the Artist", "Name", text=title_of(artist.name))
            if accepted and name.strip() and self._workspace.artist:
                self.revise(replace(self._workspace.artist, name=name.strip()))

    def save(self) -> bool:
        """Starts saving the artist. Returns False if the user canceled."""
        if (artist := self._workspace.artist) is None:
            return False
        taken = (path := library_path(artist.name)).exists()
        if taken and not asking.confirm(self._window, f"Your library already has {path.stem}. Replace it?", "Replace"):
            return False
        self._write(artist, None, force=taken)
        return True

    def save_as(self) -> None:
        if artist := self._workspace.artist:
            name = f"{folders.file_stem(artist.name)}.artist"
            if path := asking.save_path(self._window, "Save the Artist", name, PROFILES):
                self._write(artist, path)

    def _write(self, artist: Artist, path: Path | None, force: bool = True) -> None:
        def written(target: Path) -> None:
            self.versions.note_saved(artist)
            self.saved_changed.emit()
            self.announced.emit(f"Saved {target.name}" if path else f"{target.stem} is in your library")

        self._saving.queue(partial(save_artist, artist, path, force), written)
