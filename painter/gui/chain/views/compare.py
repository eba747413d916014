"""Two artists side by side, and the artists ranked by how likely their chains make a picture or a sequence."""

import os
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLineEdit

from painter.api.analysis import Analysis
from painter.api.analysis.comparison import SHARED_COLORS, compare, identify
from painter.api.analysis.report import Section
from painter.api.artists.editing import is_matrix_file, with_matrix
from painter.api.artists.library import list_artists, load_artist
from painter.api.artists.matrices import TEXTBOOK
from painter.gui.artists.names import title_of
from painter.gui.chain.view import ChainView, ChoiceBox, Controls, Plan, SideList, number
from painter.gui.widgets.asking import open_path
from painter.gui.widgets.basic import named, push_button
from painter.model.artist import Artist
from painter.readers.typed import names_of

INVITATION = "Choose a picture or a sequence, and the checked artists are ranked by how likely their chains make it."


def _artist(source: str) -> Artist:
    """By its path, or by the key of a textbook chain. A file is read again only if it has changed."""
    return _read(source, os.path.exists(source) and os.path.getmtime(source))  # noqa: PTH110, PTH204


@lru_cache(maxsize=32)
def _read(source: str, changed: float) -> Artist:
    return with_matrix(None, source) if is_matrix_file(Path(source)) else load_artist(source)


def _listed() -> dict[str, str]:
    return {title_of(each.name): str(each.path) for each in list_artists()}


class CompareView(ChainView):
    title, of_one_chain = "Two artists", False

    def make_controls(self) -> Controls:
        self.other, self.colors = ChoiceBox("Compare with", {}), number("Shared colors", 2, 64, SHARED_COLORS)
        self._files: dict[str, str] = {}
        from_file = push_button("From a File…", self._ask_for_file)
        return ["Compare with", self.other, from_file, 12, "Shared colors, for pictures", self.colors]

    def fit(self, analysis: Analysis | None) -> None:
        textbook = {known.title: key for key, known in TEXTBOOK.items()}
        self.other.offer({"Choose an artist": None} | _listed() | textbook | self._files)

    def _ask_for_file(self) -> None:
        if path := open_path(self, "Compare with", "Artists and matrices (*.artist *.csv);;All files (*)"):
            self.load(str(path))

    def load(self, source: str) -> None:
        self._files[Path(source).name] = source
        self.fit(None)
        self.other.show_value(source)
        self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        if not (other := self.other.value()):
            return partial(Section, "", "Choose another artist or chain, to see the two on one shared palette.")
        colors = self.colors.value()
        return lambda: compare(analysis.artist, _artist(other), colors=colors).section()


class IdentifyView(ChainView):
    title, of_one_chain = "Who painted this?", False
    _work: Any = None

    def make_controls(self) -> Controls:
        self.candidates = SideList(self, "The artists to choose from")
        self.candidates.itemChanged.connect(self.changed)
        self._sources: dict[str, str] = {}
        typed = named(QLineEdit(placeholderText="red blue blue gold"), "A sequence", "Press Enter to rank")
        typed.returnPressed.connect(lambda: self.ask_about(names_of(typed.text())))
        typed.setMinimumWidth(280)
        file = push_button("Choose a File…", lambda: self.ask_about(open_path(self, self.title, "All files (*)")))
        painting = push_button("This Painting", lambda: self.ask_about(self.focus.painting))
        return [file, painting, 8, "or type a sequence", typed]

    def fit(self, analysis: Analysis) -> None:
        """The artist at hand comes first, as it is now, in place of a listed one of the same name."""
        checked, at_hand = self.candidates.checked(), {title_of(analysis.artist.name): ""}
        unchecked = {title for row, title in enumerate(self._sources) if row not in checked}
        titles = list(sources := at_hand | _listed() | at_hand)
        self._sources = sources
        self.candidates.clear()
        self.candidates.addItems(titles)
        self.candidates.check(lambda row: titles[row] not in unchecked)

    def ask_about(self, work: Any) -> None:
        if work:
            self._work = work
            self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        work, sources = self._work, [list(self._sources.values())[row] for row in self.candidates.checked()]
        if work is None:
            return partial(Section, "", INVITATION)
        return lambda: identify(work, [_artist(each) if each else analysis.artist for each in sources]).section()
