"""Loads, learns, changes and saves the workspace's artist, and asks before work is lost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from painter.api.artists import load_artist, save_artist
from painter.api.setup import Work
from painter.base.progress import Progress
from painter.gui.artists.names import title_of
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.gui.widgets.text import counted
from painter.model.artist import Artist
from painter.readers.source import Picture
from painter.store import folders
from painter.store.atomic import AlreadyThere

Source = Path | Picture
PROFILES = "Painter artists (*.artist)"
SAVE, DISCARD = "Save to Library", "Discard"


class ArtistActions(QObject):
    announced = Signal(str)
    saved_changed = Signal()

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.job, self._saving = Job(self), Job(self, writes=True)
        self._unsaved: WeakSet[Artist] = WeakSet()
        self._adding: list[Source] = []

    @property
    def unsaved(self) -> bool:
        """Whether the artist holds work that no file does: edits, drawings, a blend or a choice of samples."""
        return self._workspace.artist in self._unsaved

    def mark_unsaved(self, artist: Artist) -> None:
        self._unsaved.add(artist)

    def may_leave(self) -> bool:
        if not self.unsaved or self._workspace.artist is None:
            return True
        question = f"{title_of(self._workspace.artist.name)} has changes that are not saved."
        answer = asking.choose(self._window, question, SAVE, DISCARD)
        if answer == SAVE:
            self.save()
        return answer is not None

    def load(self, path: Path, **reading: Any) -> None:
        if self.may_leave():
            self._fetch(lambda progress: load_artist(path, progress, **reading), self._workspace.set_artist)

    def learn(self, sources: Sequence[Source], name: str | None = None, **reading: Any) -> bool:
        """Whether the user let it start."""

        def work(progress: Progress) -> Artist:
            from painter.api.learning import learn

            return learn(*sources, name=name, progress=progress, **reading)

        if not self.may_leave():
            return False
        drawn = any(isinstance(source, Picture) for source in sources)
        self._fetch(work, self._adopt if drawn else self._workspace.set_artist)
        return True

    def take(self, artist: Artist) -> None:
        """An artist that is already read."""
        if self.may_leave():
            self.job.cancel()
            self._workspace.set_artist(artist)

    def take_new(self, artist: Artist) -> bool:
        """An artist that no file holds yet. Returns whether the user let it in."""
        if allowed := self.may_leave():
            self.job.cancel()
            self._adopt(artist)
        return allowed

    def adopt(self, work: Work) -> None:
        """A new artist, with a painting that is already made."""
        if self.may_leave():
            self.job.cancel()
            self.mark_unsaved(work.setup.artist)
            self._workspace.put_up(work)

    def revise(self, artist: Artist) -> None:
        self.mark_unsaved(artist)
        self._workspace.revise_artist(artist)

    def add(self, sources: Sequence[Source], **reading: Any) -> bool:
        """Whether the user let it start. Samples that are still being added are not forgotten for these."""
        if (artist := self._workspace.artist) is None or not self._may_drop_edits(artist):
            return False
        adding = [*self._adding, *sources] if self.job.busy else list(sources)

        def work(progress: Progress) -> Artist:
            from painter.api.learning import add_samples

            return add_samples(artist, *adding, progress=progress, **reading)

        self._fetch(work, self.revise)
        self._adding = adding
        return True

    def remove(self, places: Sequence[int]) -> None:
        if (artist := self._workspace.artist) is None or not places or not self._may_drop_edits(artist):
            return

        def work(progress: Progress) -> Artist:
            from painter.api.learning import remove_samples

            return remove_samples(artist, places)

        def removed(smaller: Artist) -> None:
            self.revise(smaller)
            self.announced.emit(f"Removed {counted(len(places), 'sample')}. Undo brings back what was removed.")

        self._fetch(work, removed)

    def crop(self, first: int) -> None:
        """Opens the crops, at the sample in this place."""
        from painter.api.learning import crop_samples
        from painter.gui.artists.crop_dialog import CropDialog

        if (artist := self._workspace.artist) is None:
            return
        dialog = CropDialog(self._window, artist, first)
        if asking.answered(dialog) and (changes := dialog.changes) and self._may_drop_edits(artist):
            self._fetch(lambda progress: crop_samples(artist, changes, progress), self.revise)

    def rename(self) -> None:
        if (artist := self._workspace.artist) is None:
            return
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle("Rename the Artist")
        dialog.setLabelText("Name")
        dialog.setTextValue(title_of(artist.name))
        if asking.answered(dialog) and (name := dialog.textValue().strip()) and self._workspace.artist:
            self.revise(replace(self._workspace.artist, name=name))

    def save(self) -> None:
        if artist := self._workspace.artist:
            self._write(artist, None, force=False)

    def save_as(self) -> None:
        if artist := self._workspace.artist:
            name = f"{folders.file_stem(artist.name)}.artist"
            if path := asking.save_path(self._window, "Save the Artist", name, PROFILES):
                self._write(artist, path, force=True)

    def _write(self, artist: Artist, path: Path | None, force: bool) -> None:
        def work() -> Path | None:
            try:
                return save_artist(artist, path, force)
            except AlreadyThere:
                return None

        def written(target: Path | None) -> None:
            if target:
                self._unsaved.discard(artist)
                self.saved_changed.emit()
                self.announced.emit(f"Saved {target.name}" if path else f"{target.stem} is in your library")
            elif asking.confirm(self._window, f"Your library already has {artist.name}. Replace it?", "Replace"):
                self._write(artist, path, force=True)

        self._saving.queue(work, written)

    def _may_drop_edits(self, artist: Artist) -> bool:
        question = "The matrix will be counted again from the samples, which discards your edits to it."
        return artist.edited_chain is None or asking.confirm(self._window, question, "Discard the Edits")

    def _adopt(self, artist: Artist) -> None:
        self.mark_unsaved(artist)
        self._workspace.set_artist(artist)

    def _fetch(self, work: Callable[[Progress], Artist], done: Callable[[Artist], None]) -> None:
        self._adding = []
        self.job.start(work, done)
