"""Loads, learns, changes and saves the workspace's artist, and asks before work is lost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from painter.api.artists.lending import with_forms
from painter.api.artists.library import library_path, save_artist
from painter.api.history import session
from painter.api.history.session import UnsavedArtists
from painter.api.paintings.spec import Painted
from painter.base.progress import Progress
from painter.base.words import counted
from painter.gui.artists.names import title_of
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.model.artist import Artist
from painter.readers.source import Picture
from painter.store import folders

Source = Path | Picture
PROFILES = "Painter artists (*.artist)"
SAVE, DISCARD = "Save to Library", "Discard"
MATRIX_KEPT = "Your edited matrix is kept. Reset it on the Chain tab to count the samples again."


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

    def undo(self) -> None:
        self._retrace(self._workspace.undo)

    def redo(self) -> None:
        self._retrace(self._workspace.redo)

    def _retrace(self, step: Callable[[], None]) -> None:
        before = self._workspace.artist
        step()
        if before and self._workspace.artist:
            self.versions.note_undo_or_redo(before, self._workspace.artist)

    def load(self, path: Path, **reading: Any) -> None:
        if self.may_leave():
            self._fetch(partial(session.open_artist, path, **reading), self._workspace.set_artist)

    def learn(self, sources: Sequence[Source], name: str | None = None, **reading: Any) -> bool:
        """Starts learning an artist. Returns False if the user declined, to keep unsaved work."""

        def work(progress: Progress) -> Artist:
            from painter.api.artists.learning import learn

            return learn(*sources, name=name, progress=progress, **reading)

        if not self.may_leave():
            return False
        drawn = any(isinstance(source, Picture) for source in sources)
        self._fetch(work, self._adopt if drawn else self._workspace.set_artist)
        return True

    def take(self, artist: Artist) -> None:
        """Makes an artist that has already been read the present one."""
        if self.may_leave():
            self.job.cancel()
            self._workspace.set_artist(artist)

    def take_new(self, artist: Artist) -> bool:
        """An artist that no file holds yet. Returns whether the user let it in."""
        if allowed := self.may_leave():
            self.job.cancel()
            self._adopt(artist)
        return allowed

    def adopt(self, work: Painted) -> None:
        """Makes a new artist the present one, and shows a painting of theirs that is already made."""
        if self.may_leave():
            self.job.cancel()
            self.versions.add(work.spec.artist)
            self._workspace.open(work)

    def revise(self, artist: Artist, made_from: Artist | None = None) -> None:
        """A changed version of the present artist, or of the one that was present when slow work began."""
        self.versions.add(artist, made_from or self._workspace.artist)
        self._workspace.revise_artist(artist)

    def add(self, sources: Sequence[Source], **reading: Any) -> bool:
        """Starts adding samples, along with any that are still being added. Returns False if the user declined."""
        if (artist := self._workspace.artist) is None:
            return False
        adding = [*self._adding, *sources] if self.job.busy else list(sources)

        def work(progress: Progress) -> Artist:
            from painter.api.artists.learning import add_samples

            return add_samples(artist, *adding, progress=progress, **reading)

        def added(larger: Artist) -> None:
            self.revise(larger, artist)
            if larger.edited_chain is not None:
                self.announced.emit(MATRIX_KEPT)

        self._fetch(work, added)
        self._adding = adding
        return True

    def remove(self, places: Sequence[int]) -> None:
        if (artist := self._workspace.artist) is None or not places:
            return

        def work(progress: Progress) -> Artist:
            from painter.api.artists.learning import remove_samples

            return remove_samples(artist, places)

        def removed(smaller: Artist) -> None:
            self.revise(smaller, artist)
            more = "Undo brings back what was removed." if smaller.edited_chain is None else MATRIX_KEPT
            self.announced.emit(f"Removed {counted(len(places), 'sample')}. {more}")

        self._fetch(work, removed)

    def lend(self, places: Sequence[int], lend: bool) -> None:
        """Sets whether these samples lend their forms. A doubtful one's must first be found, which takes a moment."""
        if (artist := self._workspace.artist) is not None:
            self._fetch(lambda _: with_forms(artist, places, lend), lambda changed: self.revise(changed, artist))

    def crop(self, first: int) -> None:
        """Opens the crops, at the sample in this place."""
        from painter.api.artists.learning import crop_samples
        from painter.gui.artists.crop_dialog import CropDialog

        if (artist := self._workspace.artist) is None:
            return
        dialog = CropDialog(self._window, artist, first)
        if asking.answered(dialog) and (changes := dialog.changes):
            self._fetch(
                lambda progress: crop_samples(artist, changes, progress), partial(self.revise, made_from=artist)
            )

    def rename(self) -> None:
        if (artist := self._workspace.artist) is None:
            return
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle("Rename the Artist")
        dialog.setLabelText("Name")
        dialog.setTextValue(title_of(artist.name))
        if asking.answered(dialog) and (name := dialog.textValue().strip()) and self._workspace.artist:
            self.revise(replace(self._workspace.artist, name=name))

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

    def _adopt(self, artist: Artist) -> None:
        self.versions.add(artist)
        self._workspace.set_artist(artist)

    def _fetch(self, work: Callable[[Progress], Artist], done: Callable[[Artist], None]) -> None:
        self._adding = []
        self.job.start(work, done)
