"""Paints the edit list's current spec off the window's thread, and tells the window what has changed."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from painter.api.history.edit_list import EditList
from painter.api.history.session import recall_edited
from painter.api.paintings.spec import STAGES, Painted, PaintingSpec
from painter.base.progress import Progress
from painter.gui.session.jobs import Call, Job, delayed, ignore
from painter.model.artist import Artist
from painter.model.edit import Edit
from painter.model.painting import Painting, Surface
from painter.model.recipe import Recipe, Stage, new_seed
from painter.readers.source import Picture
from painter.scenes.registry import PATHS

RECENT = 8
SUBJECT = ("aspect", "layout", "with_things", "without_things", "sketch", "photo_crop")  # which a photo replaces
REST_MS = 250  # a slider that is held still this long gets the real painting in place of a draft


class Workspace(QObject):
    changed = Signal()  # the spec, the locks or the history
    artist_changed = Signal(object)
    painted = Signal(object, bool)  # the painting, and whether it is a new one that is worth watching appear
    drafted = Signal(object)  # until the painting is ready: its first stroke as a surface, and then a rough painting
    rested = Signal()  # a painting was finished, or failed, or was canceled, so its draft is of no more use

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job = Job(self)
        self.shown: Painted | None = None  # the last painting finished
        self.locks: tuple[Stage, ...] = ()
        self.history = EditList()
        self._announced_artist: Artist | None = None
        self._next_seed = new_seed()
        self._looking, self._drafting = Job(self), Job(self)
        self._made = deque[Painted](maxlen=RECENT)  # the last few and the next, so that undo, Back and Paint are quick
        self._resting = delayed(self, REST_MS, self._follow_drag)
        self.job.busy_changed.connect(self._note_work)

    @property
    def spec(self) -> PaintingSpec | None:
        """The last one asked for, which may not be painted yet."""
        return self.history.current

    @property
    def artist(self) -> Artist | None:
        return self.spec.artist if self.spec else None

    @property
    def recipe(self) -> Recipe:
        return self.spec.recipe if self.spec else Recipe()

    @property
    def paintable(self) -> bool:
        """Whether its settings can change."""
        return bool(self.spec and not self.spec.view_only)

    def paint(self, seed: int | None = None) -> None:
        if seed is None:
            seed, self._next_seed = self._next_seed, new_seed()
        if self.spec:
            self.history.go_to(self.spec.rerolled(seed, self.locks))
            self._paint_current(fresh=True)

    def look_ahead(self) -> None:
        """Compose what Paint would give next, so that it appears at once if nothing changes meanwhile."""
        if self.spec and not self.job.busy and not self.history.dragging:
            spec = self.spec.rerolled(self._next_seed, self.locks)
            if all(each.spec != spec for each in self._made):  # a failure is reported when Paint is pressed
                self._looking.start(lambda progress: Painted(spec, spec.painting(progress)), self._made.append, ignore)

    def toggle_lock(self, stage: Stage) -> None:
        self.locks = tuple(each for each in STAGES if (each in self.locks) != (each == stage))
        self.changed.emit()

    def change(self, spec: PaintingSpec, fresh: bool = False, strict: bool = False) -> None:
        """Paint this spec, as one step of undo. If `strict`, an edit that does not apply is refused."""
        self.history.change(spec)
        self._paint_current(fresh, strict=strict)

    def adjust(self, **settings: Any) -> None:
        if self.spec and (adjusted := self.spec.adjusted(self.locks, **settings)) != self.spec:
            self.change(adjusted)

    def edit(self, edit: Edit) -> None:
        """Retouch the painting, as one step of undo."""
        if self.spec:
            self.change(self.spec.with_edits((*self.recipe.edits, edit)), strict=True)

    def drag(self, **settings: Any) -> None:
        """One of a run of adjustments that ends with `let_go`. The run is one step of undo, and one painting."""
        if self.spec:
            spec = self.spec.adjusted(self.locks, **settings)
            self.history.drag(spec)
            self._announce()
            if self.shown and self.shown.painting.layout not in PATHS:
                self.job.cancel()  # the real painting of a value at which the slider rested
                self._drafting.follow(lambda _: spec.draft(self.shown, dragging=True), self._take)
                self._resting.start()
            else:
                self._follow_drag()

    def _follow_drag(self) -> None:
        if spec := self.spec:
            self.job.follow(spec.painting, partial(self._show, spec, fresh=False, record=False), self._refuse)

    def let_go(self) -> None:
        if self.history.dragging and self.spec:
            self.history.go_to(self.spec)
            self._paint_current()

    def set_artist(self, artist: Artist) -> None:
        """Another artist, with a new painting."""
        recipe = self.recipe.without("samples", "strokes", "start")
        if not artist.inferred:  # a chain that was typed or recorded is first shown as it is
            recipe = recipe.without("more", "less", "palette", "stickiness", "adventure")
        if recipe.mood.isdecimal():  # it named samples of the artist before
            recipe = recipe.without("mood")
        self.change(PaintingSpec(artist, recipe.reroll(new_seed()), self.spec.photo if self.spec else None), fresh=True)

    def set_photo(self, photo: Picture | None) -> None:
        if self.spec:
            recipe = self.recipe.recomposed().without(*SUBJECT)
            self.change(PaintingSpec(self.spec.artist, recipe, photo), fresh=True)

    def open(self, painted: Painted, record: bool = True) -> None:
        """Show a painting that is already made."""
        self.job.cancel()
        (self.history.open if record else self.history.go_to)(painted.spec)
        self._announce()
        self._show(painted.spec, painted.painting, fresh=False, record=record)

    def step(self, by: int) -> None:
        """Back or forward through everything painted."""
        if self.artist and self.history.can_step(by):
            if path := self.history.step(by):
                self.job.start(partial(recall_edited, path, self.artist), partial(self.open, record=False))
                self.changed.emit()
            else:
                self._paint_current(record=False)

    def undo(self) -> None:
        self.history.undo()
        self._paint_current()

    def redo(self) -> None:
        self.history.redo()
        self._paint_current()

    def _paint_current(self, fresh: bool = False, record: bool = True, strict: bool = False) -> None:
        spec, shown = self.spec, self.shown
        assert spec
        made = [each.painting for each in self._made if spec.continues(each.spec)]
        nearest = max(made, key=lambda each: len(each.recipe.edits), default=None)

        def stages(progress: Progress) -> Iterator[Call]:
            if not nearest:
                yield partial(self._take, spec.lay_in() if fresh else None)
                yield partial(self._take, spec.draft(shown))
            yield partial(self._show, spec, spec.painting(progress, nearest, strict), fresh, record)

        self._announce()
        self.job.stream(stages, lambda stage: stage(), self._refuse)

    def _take(self, draft: Surface | None) -> None:
        if draft:
            self.drafted.emit(draft)

    def _announce(self) -> None:
        self._looking.cancel()
        self._resting.stop()
        if self.artist is not self._announced_artist:
            self._announced_artist = self.artist
            self.artist_changed.emit(self.artist)
        self.changed.emit()

    def _show(self, spec: PaintingSpec, painting: Painting, fresh: bool, record: bool) -> None:
        self.shown = Painted(spec, painting)
        if self.shown not in self._made:
            self._made.append(self.shown)
        if record:
            self.history.record(spec)
        self.painted.emit(painting, fresh)
        self.changed.emit()

    def _note_work(self, busy: bool) -> None:
        self._drafting.cancel()
        if not (busy or self.history.dragging):
            self.rested.emit()

    def _refuse(self, message: str) -> None:
        """Settings that cannot be painted go back to those of the painting shown. An artist's edits are kept."""
        if self.shown and self.artist is self.shown.spec.artist:
            self.history.withdraw(self.shown.spec)
            self._announce()
        self.job.failed.emit(message)
