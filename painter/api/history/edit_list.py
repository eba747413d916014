"""The current spec and the two ways back from it: undo through changes, and the history of paintings shown.

It paints nothing and knows no window. Whoever owns an `EditList` paints its `current` spec after each call.
"""

from collections import deque

from painter.api.paintings.spec import SEED_FIELDS, PaintingSpec
from painter.model.recipe import Recipe

HISTORY_LIMIT = 2_000
UNDO_LIMIT = 200
LARGE_DATA_LIMIT = 24  # the most sets of samples, photos and opened paintings that each of the two lists keeps alive


class EditList:
    def __init__(self) -> None:
        self.current: PaintingSpec | None = None
        self.dragging = False
        self._undo: deque[PaintingSpec] = deque(maxlen=UNDO_LIMIT)
        self._redo: list[PaintingSpec] = []
        self._history: deque[PaintingSpec] = deque(maxlen=HISTORY_LIMIT)
        self._place = -1

    def change(self, spec: PaintingSpec) -> None:
        """Go to this spec as one step of undo."""
        self._note_for_undo()
        self.go_to(spec)

    def drag(self, spec: PaintingSpec) -> None:
        """One of a run of changes that undo takes back together. Any other move ends the run."""
        if not self.dragging:
            self._note_for_undo()
        self.current, self.dragging = spec, True

    def go_to(self, spec: PaintingSpec) -> None:
        """Go to this spec with no step of undo, as for a new seed."""
        self.current, self.dragging = spec, False

    def withdraw(self, last_good: PaintingSpec) -> None:
        """Take back a change that could not be painted, leaving nothing of it to undo or redo."""
        if self._undo and self._undo[-1] == last_good:
            self._undo.pop()
        self.go_to(last_good)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo) or self._can_take_back_edit

    @property
    def _can_take_back_edit(self) -> bool:
        """Edits are part of a painting's recipe, so they can be undone even after a restart."""
        spec = self.current
        if spec is None or spec.view_only or (spec.opened and spec.opened.hand is None):
            return False  # its recipe would give another painting: the artist is missing, or release 0.1.0 made it
        return bool(spec.recipe.edits)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if self.current and self.can_undo:
            self._redo.append(self.current)
            self.go_to(self._earlier(self.current))

    def _earlier(self, current: PaintingSpec) -> PaintingSpec:
        while self._undo:  # the edits of a painting that has been left behind are passed over
            noted = self._undo.pop()
            if (earlier := _on_same_painting(noted, current)) is noted or earlier != current:
                return earlier
        return current.with_edits(current.recipe.edits[:-1]) if self._can_take_back_edit else current

    def redo(self) -> None:
        if self.current and self._redo:
            self._undo.append(self.current)
            self.go_to(_on_same_painting(self._redo.pop(), self.current))

    def record(self, spec: PaintingSpec) -> None:
        """Add a painting that was shown to the end of the history."""
        _append(self._history, spec)
        self._place = len(self._history) - 1

    def other_recipes(self, spec: PaintingSpec) -> list[Recipe]:
        """Of the rest of the history's paintings by this artist, and from this photo. The oldest comes first."""
        alike = (each for each in self._history if each.artist is spec.artist and each.photo is spec.photo)
        return [each.recipe for each in alike if not each.view_only and each.recipe != spec.recipe]

    def can_step(self, by: int) -> bool:
        return 0 <= self._place + by < len(self._history)

    def step(self, by: int) -> None:
        """Go back or forward through the history."""
        if self.can_step(by):
            self._place += by
            self.go_to(self._history[self._place])

    def open(self, spec: PaintingSpec) -> None:
        """Go to a painting made earlier. That is a step of undo only if it brings another artist."""
        if self.current and spec.artist is self.current.artist:
            self.go_to(spec)
        else:
            self.change(spec)

    def _note_for_undo(self) -> None:
        if self.current:
            _append(self._undo, self.current)
            self._redo.clear()


def _on_same_painting(earlier: PaintingSpec, current: PaintingSpec) -> PaintingSpec:
    """Undo is for settings, so it keeps the current seeds, unless it goes back to another artist."""
    same_seeds = all(getattr(earlier.recipe, name) == getattr(current.recipe, name) for name in SEED_FIELDS)
    if same_seeds or earlier.view_only or earlier.artist.name != current.artist.name:
        return earlier
    return earlier.with_seeds_of(current)


def _append(specs: deque[PaintingSpec], spec: PaintingSpec) -> None:
    specs.append(spec)
    while len({(id(each.artist.samples), id(each.photo), id(each.opened)) for each in specs}) > LARGE_DATA_LIMIT:
        specs.popleft()
