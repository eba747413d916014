"""The current spec and the two ways back from it: undo through changes, and the history of paintings shown.

It paints nothing and knows no window. Whoever owns an `EditList` paints its `current` spec after each call.
"""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from painter.api.history.session import edited_path
from painter.api.paintings.spec import PaintingSpec
from painter.model.recipe import Recipe

HISTORY_LIMIT = 2_000
UNDO_LIMIT = 200
LARGE_DATA_LIMIT = 24  # the most sets of samples, photos and opened paintings that each of the two lists keeps alive


class Step(NamedTuple):
    before: PaintingSpec
    after: PaintingSpec

    def undone(self, current: PaintingSpec) -> PaintingSpec:
        """Undo is for settings, so it keeps the current seeds, unless the step brought another painting."""
        before, after = self
        only_settings = before.seeds == after.seeds != current.seeds and after.artist is current.artist
        return (
            before.with_seeds_of(current) if only_settings and not (before.view_only or current.view_only) else before
        )


class EditList:
    def __init__(self) -> None:
        self.current: PaintingSpec | None = None
        self.dragging = False
        self._undo: deque[Step] = deque(maxlen=UNDO_LIMIT)
        self._redo: list[Step] = []
        self._history: list[PaintingSpec | Path] = []  # a path is an edited painting, which is read when it is wanted
        self._place = -1

    def change(self, spec: PaintingSpec) -> None:
        """Go to this spec as one step of undo."""
        self._note_for_undo(spec)
        self.go_to(spec)

    def drag(self, spec: PaintingSpec) -> None:
        """One of a run of changes that undo takes back together. Any other move ends the run."""
        if not self.dragging:
            self._note_for_undo(spec)
        self.current, self.dragging = spec, True

    def go_to(self, spec: PaintingSpec) -> None:
        """Go to this spec with no step of undo, as for a new seed."""
        self.current, self.dragging = spec, False

    def withdraw(self, last_good: PaintingSpec) -> None:
        """Take back a change that could not be painted, leaving nothing of it to undo or redo."""
        if self._undo and self._undo[-1].before == last_good:
            self._undo.pop()
        self.go_to(last_good)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo) or self._can_take_back_edit

    @property
    def _can_take_back_edit(self) -> bool:
        """Edits are part of a painting's recipe, so they can be undone even after a restart."""
        spec = self.current
        if spec is None or spec.view_only or (spec.opened and not spec.opened.artist_fingerprint):
            return False  # its recipe would give another painting: the artist is missing, or an earlier release made it
        return bool(spec.recipe.edits)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if (current := self.current) and self.can_undo:
            self.go_to(earlier := self._earlier(current))
            self._redo.append(Step(current, earlier))

    def _earlier(self, current: PaintingSpec) -> PaintingSpec:
        while self._undo:  # the edits of a painting that has been left behind are passed over
            step = self._undo.pop()
            if (earlier := step.undone(current)) is step.before or earlier != current:
                return earlier
        return current.with_edits(current.recipe.edits[:-1]) if self._can_take_back_edit else current

    def redo(self) -> None:
        if (current := self.current) and self._redo:
            self.go_to(later := self._redo.pop().undone(current))
            self._undo.append(Step(current, later))

    def record(self, spec: PaintingSpec) -> None:
        """Add a painting that was shown to the end of the history."""
        history = [*self._history[1 - HISTORY_LIMIT :], spec]
        held = {_large_data(each): None for each in reversed(history) if not isinstance(each, Path)}
        kept = list(held)[:LARGE_DATA_LIMIT]
        self._history = []
        for each in history:
            if isinstance(each, Path) or _large_data(each) in kept:
                self._history.append(each)
            elif each.has_handwork and (path := edited_path(each)).exists():
                self._history.append(path)
        self._place = len(self._history) - 1

    def prepend(self, earlier: Iterable[PaintingSpec | Path]) -> None:
        """The history of earlier launches."""
        self._history[:0] = entries = list(earlier)
        self._place += len(entries)

    def other_recipes(self, spec: PaintingSpec) -> list[Recipe]:
        """Of the rest of the history's paintings by this artist, and from this photo. The oldest comes first."""
        specs = (each for each in self._history if not isinstance(each, Path))
        alike = (each for each in specs if each.artist is spec.artist and each.photo is spec.photo)
        return [each.recipe for each in alike if not each.view_only and each.recipe != spec.recipe]

    def can_step(self, by: int) -> bool:
        return 0 <= self._place + by < len(self._history)

    def step(self, by: int) -> Path | None:
        """Go back or forward through the history. If the painting there is in a file, the caller must read it."""
        while self.can_step(by):
            self._place += by
            if not isinstance(entry := self._history[self._place], Path):
                self.go_to(entry)
                break
            if entry.exists():  # or a further edit has taken its place
                return entry
        return None

    def open(self, spec: PaintingSpec) -> None:
        """Go to a painting made earlier. That is a step of undo only if it brings another artist."""
        if self.current and spec.artist is self.current.artist:
            self.go_to(spec)
        else:
            self.change(spec)

    def _note_for_undo(self, spec: PaintingSpec) -> None:
        if self.current:
            self._undo.append(Step(self.current, spec))
            while len({_large_data(step.before) for step in self._undo}) > LARGE_DATA_LIMIT:
                self._undo.popleft()
            self._redo.clear()


def _large_data(spec: PaintingSpec) -> tuple[int, ...]:
    return id(spec.artist.samples), id(spec.photo), id(spec.opened)
