"""What is being painted: the artist, the recipe and the painting, with their history and undo."""

import random
from collections import deque
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import QObject, Signal

from painter.base.progress import Progress
from painter.gui.session.jobs import Job
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.recipe import AUTO, Recipe, Stage
from painter.readers.source import Picture
from painter.scenes.registry import LAYOUTS

SEEDS = 1_000_000  # few enough digits to read out and type
HISTORY = 2_000
UNDO = 200
HEAVY = 24  # the most sets of samples, photos and opened paintings that the history or the undo holds on to
STAGES: tuple[Stage, ...] = get_args(Stage)
ROLLS = ("seed", *(f"{stage}_seed" for stage in STAGES))


def new_seed() -> int:
    return random.randrange(SEEDS)


@dataclass(frozen=True)
class Setup:
    """All that decides a painting. The history keeps these, which are small, and paints them again."""

    artist: Artist
    recipe: Recipe
    photo: Picture | None = None
    opened: Painting | None = None  # a painting from a file, which is shown as it is

    @property
    def foreign(self) -> bool:
        """Whether the painting's artist or photo is not at hand, so that only its medium can change."""
        if self.opened is None:
            return False
        return self.opened.artist != self.artist.name or (self.opened.layout not in LAYOUTS and self.photo is None)

    def painting(self, progress: Progress) -> Painting:
        if self.opened is not None:
            return self.opened
        from painter.api.painting import paint

        return paint(self.artist, self.recipe, photo=self.photo, progress=progress)

    def adjusted(self, **settings: Any) -> "Setup":
        recipe = replace(self.recipe, **settings)
        if self.opened is not None and list(settings) == ["medium"] and (self.foreign or recipe.medium != AUTO):
            medium = self.opened.medium if recipe.medium == AUTO else recipe.medium
            return replace(self, recipe=recipe, opened=replace(self.opened, recipe=recipe, medium=medium))
        return Setup(self.artist, recipe, None if "layout" in settings else self.photo)

    def rerolled(self, seed: int, keep: tuple[Stage, ...] = ()) -> "Setup":
        recipe = replace(self.recipe, samples=()) if self.foreign else self.recipe
        return Setup(self.artist, recipe.reroll(seed, keep), self.photo)

    def with_seeds_of(self, other: "Setup") -> "Setup":
        seeds = {name: getattr(other.recipe, name) for name in ROLLS}
        return Setup(self.artist, replace(self.rerolled(0).recipe, **seeds), self.photo)


@dataclass(frozen=True)
class Work:
    setup: Setup
    painting: Painting


def _add(trail: deque[Setup], setup: Setup) -> None:
    trail.append(setup)
    while len({(id(each.artist.samples), id(each.photo), id(each.opened)) for each in trail}) > HEAVY:
        trail.popleft()


class Workspace(QObject):
    changed = Signal()  # the setup, the locks or the history
    artist_changed = Signal(object)
    painted = Signal(object, bool)  # the painting, and whether it is a new one that is worth watching appear

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job = Job(self)
        self.setup: Setup | None = None  # the last one asked for
        self.shown: Work | None = None  # the last one finished
        self.locks: tuple[Stage, ...] = ()
        self._history: deque[Setup] = deque(maxlen=HISTORY)
        self._place = -1
        self._undo: deque[Setup] = deque(maxlen=UNDO)
        self._redo: list[Setup] = []
        self._dragging = False
        self._next_seed = new_seed()
        self._looking = Job(self)
        self._ahead: Work | None = None  # what Paint would give next

    @property
    def artist(self) -> Artist | None:
        return self.setup.artist if self.setup else None

    def paint(self, seed: int | None = None) -> None:
        if seed is None:
            seed, self._next_seed = self._next_seed, new_seed()
        if self.setup:
            self._request(self.setup.rerolled(seed, self.locks), fresh=True)

    def look_ahead(self) -> None:
        """Compose what Paint would give next, so that it appears at once if nothing changes meanwhile."""
        if self.setup and not self.job.busy and not self._dragging:
            setup = self.setup.rerolled(self._next_seed, self.locks)
            if not (self._ahead and self._ahead.setup == setup):
                self._looking.start(
                    setup.painting, partial(self._hold, setup), failed=lambda _: None
                )  # Paint will tell

    def _hold(self, setup: Setup, painting: Painting) -> None:
        self._ahead = Work(setup, painting)

    def lock(self, stage: Stage, locked: bool) -> None:
        others = tuple(other for other in self.locks if other != stage)
        self.locks = (*others, stage) if locked else others
        self.changed.emit()

    def adjust(self, **settings: Any) -> None:
        if self.setup and (adjusted := self.setup.adjusted(**settings)) != self.setup:
            self._change(adjusted)

    def drag(self, **settings: Any) -> None:
        """One of a run of adjustments that ends with `let_go`. The run is one step of undo, and one painting."""
        if not self.setup:
            return
        if not self._dragging:
            self._note_for_undo()
        self._dragging = True
        setup = self.setup.adjusted(**settings)
        self._set(setup)
        self.job.follow(setup.painting, partial(self._show, setup, fresh=False, record=False), self._refuse)

    def let_go(self) -> None:
        if self._dragging and self.setup:
            self._request(self.setup)

    def set_artist(self, artist: Artist) -> None:
        """Another artist, with a new painting."""
        recipe = replace(self.setup.recipe, samples=(), strokes=None) if self.setup else Recipe()
        self._change(Setup(artist, recipe.reroll(new_seed()), self.setup.photo if self.setup else None), fresh=True)

    def revise_artist(self, artist: Artist) -> None:
        """The same artist, changed: the painting follows with the same recipe."""
        if self.setup:
            same_samples = len(artist.samples) == len(self.setup.artist.samples) and not self.setup.foreign
            recipe = self.setup.recipe if same_samples else replace(self.setup.recipe, samples=())
            self._change(Setup(artist, recipe, self.setup.photo))

    def set_photo(self, photo: Picture | None) -> None:
        if self.setup:
            recipe = replace(self.setup.recipe, aspect=None, layout=AUTO)
            self._change(Setup(self.setup.artist, recipe, photo), fresh=True)

    def put_up(self, work: Work) -> None:
        """Show a painting that is already made."""
        self._dragging = False
        self.job.cancel()
        if work.setup.artist is not self.artist:
            self._note_for_undo()
        self._set(work.setup)
        self._show(work.setup, work.painting, fresh=False, record=True)

    def can_step(self, by: int) -> bool:
        return 0 <= self._place + by < len(self._history)

    def step(self, by: int) -> None:
        """Back or forward through everything painted."""
        if self.can_step(by):
            self._place += by
            self._request(self._history[self._place], record=False)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if self.setup and self._undo:
            self._redo.append(self.setup)
            self._request(self._with_these_seeds(self._undo.pop()))

    def redo(self) -> None:
        if self.setup and self._redo:
            self._undo.append(self.setup)
            self._request(self._with_these_seeds(self._redo.pop()))

    def _with_these_seeds(self, earlier: Setup) -> Setup:
        """Undo is for settings, so it stays on this painting, unless it goes back to another artist."""
        if not self.setup or earlier.foreign or earlier.artist.name != self.setup.artist.name:
            return earlier
        reseeded = earlier.with_seeds_of(self.setup)
        return earlier if reseeded.recipe == earlier.recipe else reseeded

    def _note_for_undo(self) -> None:
        if self.setup:
            _add(self._undo, self.setup)
            self._redo.clear()

    def _change(self, setup: Setup, fresh: bool = False) -> None:
        self._note_for_undo()
        self._request(setup, fresh=fresh)

    def _request(self, setup: Setup, fresh: bool = False, record: bool = True) -> None:
        self._dragging, ahead = False, self._ahead
        self._set(setup)
        work = (lambda _: ahead.painting) if ahead and ahead.setup == setup else setup.painting
        self.job.start(work, partial(self._show, setup, fresh=fresh, record=record), self._refuse)

    def _set(self, setup: Setup) -> None:
        self._looking.cancel()
        before, self.setup, self._ahead = self.artist, setup, None
        if setup.artist is not before:
            self.artist_changed.emit(setup.artist)
        self.changed.emit()

    def _show(self, setup: Setup, painting: Painting, fresh: bool, record: bool) -> None:
        self.shown = Work(setup, painting)
        if record:
            _add(self._history, setup)
            self._place = len(self._history) - 1
        self.painted.emit(painting, fresh)
        self.changed.emit()

    def _refuse(self, message: str) -> None:
        """Settings that cannot be painted go back to those of the painting shown. An artist's edits are kept."""
        if self.shown and self.setup and self.setup.artist is self.shown.setup.artist:
            if self._undo and self._undo[-1] == self.shown.setup:
                self._undo.pop()
            self._set(self.shown.setup)
        self.job.failed.emit(message)
