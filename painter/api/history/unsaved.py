"""Tracks which versions of an artist have changes that are not in any saved file, and which can be forgotten."""

from weakref import WeakKeyDictionary, WeakSet, ref

from painter.model.artist import Artist


class UnsavedArtists:
    def __init__(self) -> None:
        self._unsaved: WeakSet[Artist] = WeakSet()
        self._made_from: WeakKeyDictionary[Artist, ref[Artist]] = WeakKeyDictionary()
        self._obsolete: set[Artist] = set()

    def __contains__(self, artist: object) -> bool:
        return artist in self._unsaved

    def add(self, artist: Artist, made_from: Artist | None = None) -> None:
        """A revision holds all the work of the version that it was made from, which becomes obsolete."""
        self._unsaved.add(artist)
        if made_from:
            self._made_from[artist] = ref(made_from)
            self.discard(made_from)

    def note_saved(self, artist: Artist) -> None:
        self._unsaved.discard(artist)
        self.discard(artist)

    def note_undo_or_redo(self, before: Artist, after: Artist) -> None:
        """Undoing or redoing an edit leaves a version behind. Undoing a change of artist leaves its work as it is."""
        if self._made_from.get(before) == ref(after) or self._made_from.get(after) == ref(before):
            self.discard(before)

    def note_in_use(self, artist: Artist) -> None:
        """Undo or the history can bring back a version that was left behind."""
        if artist in self:
            self._obsolete.discard(artist)

    def discard(self, artist: Artist) -> None:
        self._obsolete.add(artist)

    def take_obsolete(self, in_use: Artist) -> set[Artist]:
        """The versions whose copies can be deleted now. Each is given once."""
        waiting = self._obsolete & {in_use} if in_use in self else set()
        taken, self._obsolete = self._obsolete - waiting, waiting
        return taken
