"""What every view of the chain is looking at: an artist, a painting, and one selected color."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from painter.api.analysis import Analysis, analyze, words
from painter.api.artists import editing
from painter.api.paintings.attribution import is_by
from painter.base.errors import PainterError
from painter.gui.session.jobs import Job
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.model.painting import Painting, Retouch
from painter.readers.source import Picture


class ChainFocus(QObject):
    changed = Signal()  # there is a new analysis
    selected = Signal(object)  # a color's name, or None
    artist_edited = Signal(object)
    new_chain_wanted = Signal()
    samples_chosen = Signal(object)  # a tuple of places; empty leaves the choice to the seed
    stroke_shown = Signal(int)  # the stroke that the walk-through is at, counted from 0
    stroke_pointed = Signal(object)  # the two states of the step that gave the stroke under the pointer, or None
    cell_pointed = Signal(object)  # those of the cell under the pointer, or None
    opening_chosen = Signal(str)  # a color, by a click on the row of START
    noticed = Signal(str)  # what an edit did besides, or why it failed
    announced = Signal(str)  # that a file was read or written
    artist: Artist | None = None
    painting: Painting | None = None
    retouch: Retouch | None = None
    analysis: Analysis | None = None
    name: str | None = None
    whole = False  # whether to show the whole artist's chain, even where the painting has its own
    start: str | None = None  # the state that the long run is reckoned from
    _finished: Painting | None = None  # of which `painting` is a part
    _photo: Picture | None = None  # which has a say in the painting's mood

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._analyzing, self._editing, self.saving = Job(self), Job(self), Job(self, writes=True)

    def set_artist(self, artist: Artist) -> None:
        if artist is not self.artist:
            self._editing.cancel()
            self._take(artist)
            self.noticed.emit("")

    def set_painting(
        self, painting: Painting | None, photo: Picture | None = None, retouch: Retouch | None = None
    ) -> None:
        """The views show one chain with the strokes that sample it: the painting's own, or that of one retouch."""
        self.painting, self._finished = painting and painting.part(retouch), painting
        self._photo, self.retouch = photo, retouch
        self._analyze()

    def show_whole(self, whole: bool) -> None:
        self.whole = whole
        self._analyze()

    def start_from(self, state: str | None) -> None:
        self.start = state
        self._analyze()

    def select(self, name: str | None) -> None:
        if name != self.name:
            self.name = name
            self.selected.emit(name)

    def edit_matrix(self, what: str, change: Callable[..., Artist], *given: object, **options: object) -> bool:
        """By one of the functions of `editing`. Returns whether that could be done."""
        try:
            if self.retouch and not self.whole:
                raise PainterError("this matrix is a retouch's. Press Esc on the painting to return to its own")
            self.edit(change(self.artist, *given, chain=self.chain_to_edit(), **options))
        except PainterError as error:
            self.noticed.emit(f"{what} cannot be set: {error}.")
            return False
        return True

    def set_color(self, name: str, color: str) -> None:
        if self.artist and name in self.artist.palette.names:
            self.edit(editing.with_color(self.artist, name, color))
        else:  # another artist finished loading while the color was being chosen
            self.noticed.emit(f"The artist has changed, and has no {name} to recolor.")

    def set_order(self, order: int | str) -> None:
        from painter.api.artists.learning import with_order

        if artist := self.artist:
            self._editing.start(lambda _: with_order(artist, order, recount=True), self.edit)

    def import_matrix(self, path: Path) -> None:
        def imported(edited: Artist) -> None:
            self.edit(edited)
            self.announced.emit(f"The matrix is now that of {edited.accounts[-1]}")

        if artist := self.artist:
            chain = self.chain_to_edit()
            self._editing.start(lambda _: editing.with_matrix(artist, path, chain=chain), imported)

    def save(self, write: Callable[[Path, bool], object], path: Path) -> None:
        self.saving.queue(lambda: write(path, True), lambda _: self.announced.emit(f"Saved {path.name}"))

    def reset(self) -> None:
        if self.artist:
            self.edit(editing.without_edits(self.artist))

    def edit(self, artist: Artist) -> None:
        before = self.artist
        if before and artist is not before:
            self._take(artist)
            self.noticed.emit(editing.order_notice(before, artist) or "")
            self.artist_edited.emit(artist)

    def chain_to_edit(self) -> Chain:
        """The chain that an edit starts from: the one shown, without what the recipe does to it for each painting."""
        artist, painting = self.artist, self.painting
        assert artist
        if not (painting and is_by(painting, artist)) or self.whole or self.retouch or artist.edited_chain:
            return artist.chain
        recipe = painting.recipe
        if not (recipe.changes_matrix or recipe.asks_for_colors or recipe.sketch or self._photo):
            return painting.chain if set(painting.chain.names) <= set(artist.palette.names) else artist.chain
        from painter.api.paintings.painting import mood_chain

        return mood_chain(artist, recipe, self._photo)

    def _take(self, artist: Artist) -> None:
        """A painting is let go once it is no longer a sample of this artist's chain. Another is on its way."""
        before, self.artist = self.artist, artist
        sources = "samples", "edited_chain", "order", "tokens"
        if before and any(getattr(before, source) is not getattr(artist, source) for source in sources):
            self.painting = None
        if before and before.name != artist.name:
            self.start = None
        if self.name not in artist.palette.names:
            self.select(None)
        self._analyze()

    def _analyze(self) -> None:
        if artist := self.artist:
            painting, finished, whole, start = self.painting, self._finished, self.whole, self.start

            def analyzed(_: object) -> Analysis:
                analysis = analyze(artist, painting, whole=whole)
                analysis = replace(analysis, finished=finished, start=start if start in analysis.chain.states else None)
                words.notices(analysis)  # what is slow in them is worked out here, off the window's thread
                return analysis

            self._analyzing.start(analyzed, self._show)

    def _show(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.changed.emit()
