"""Two artists side by side, and the artists ranked by how likely their chains make a picture or a sequence."""

from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from painter.api.analysis import Analysis
from painter.api.analysis.comparison import SHARED_COLORS, compare, has_pictures
from painter.api.analysis.identification import identify
from painter.api.artists.editing import is_matrix_file, with_matrix
from painter.api.artists.library import list_artists, load_artist
from painter.api.artists.matrices import TEXTBOOK, textbook_chain
from painter.base.progress import Progress
from painter.gui.artists.names import title_of
from painter.gui.chain.chart import Figure
from painter.gui.chain.view import ChainView, Controls, Plan, named, quiet_list
from painter.gui.widgets.asking import open_path
from painter.gui.widgets.basic import push_button
from painter.gui.widgets.text import label
from painter.model.artist import Artist
from painter.readers.paths import naming
from painter.readers.typed import names_of

SOURCE, CHECKED = Qt.ItemDataRole.UserRole, Qt.CheckState.Checked
INVITATION = "Choose a picture or a sequence, and the checked artists are ranked by how likely their chains make it."


class ComparingView(ChainView):
    """It shows what its own job gave."""

    of_one_chain = False
    found: Any = None

    def _take(self, found: Any) -> None:
        self.found = found
        self.changed.emit()


class CompareView(ComparingView):
    title = "Two artists"

    def make_controls(self) -> Controls:
        self.others = self.choice("Compare with")
        self.others.setPlaceholderText("Choose an artist")
        self.others.activated.connect(lambda: self.load(self.others.currentData()))
        self.colors, self.colors_label = self.number("Shared colors", 2, 64, SHARED_COLORS), label("Shared colors")
        self._files: list[tuple[str, str]] = []
        from_file = push_button("From a File…", self._ask_for_file)
        return ["Compare with", self.others, from_file, 12, self.colors_label, self.colors]

    def fit_controls(self, analysis: Analysis) -> None:
        self._offer(self.others.currentData())

    def _offer(self, chosen: str | None) -> None:
        listed = [(title_of(each.name), str(each.path)) for each in list_artists()]
        with QSignalBlocker(self.others):
            self.others.clear()
            for item in (*listed, *((known.title, key) for key, known in TEXTBOOK.items()), *self._files):
                self.others.addItem(*item)
            self.others.setCurrentIndex(self.others.findData(chosen))

    def _ask_for_file(self) -> None:
        if path := open_path(self.others, "Compare with", "Artists and matrices (*.artist *.csv);;All files (*)"):
            self._files.append((path.name, str(path)))
            self.load(str(path))

    def load(self, source: str) -> None:
        """`source` is a path, or the key of a textbook chain."""

        def loaded(progress: Progress) -> Artist:
            if source in TEXTBOOK:
                return textbook_chain(source)
            return with_matrix(None, path) if is_matrix_file(path := Path(source)) else load_artist(path, progress)

        self._offer(source)
        self._take(None)
        self.job.start(loaded, self._take)

    def plan(self, analysis: Analysis) -> Plan:
        artist, other, colors = analysis.artist, self.found, self.colors.value()
        for control in (self.colors_label, self.colors):
            control.setVisible(other is not None and (has_pictures(artist) or has_pictures(other)))
        if other is None:
            return partial(Figure, "Choose another artist or chain, to see the two on one shared palette.")
        return lambda: compare(artist, other, colors=colors).section()


class IdentifyView(ComparingView):
    title = "Who painted this?"

    def make_controls(self) -> Controls:
        self.side_panel = self.candidates = quiet_list(QListWidget(), "The artists to choose from", 190)
        self.candidates.itemChanged.connect(self._rank)
        self.typed = named(QLineEdit(placeholderText="red blue blue gold"), "A sequence", "Press Enter to rank")
        self.typed.setMinimumWidth(280)
        self.typed.returnPressed.connect(lambda: self.ask_about(names_of(self.typed.text()) or None))
        self._work: Any = None
        self._artist: Artist | None = None
        self._loaded = lru_cache(None)(lambda path, changed: load_artist(path))
        painting = push_button("This Painting", lambda: self.ask_about(self.focus.painting))
        return [push_button("Choose a File…", self._ask_for_file), painting, 8, "or type a sequence", self.typed]

    def _items(self) -> list[QListWidgetItem]:
        return [self.candidates.item(row) for row in range(self.candidates.count())]

    def fit_controls(self, analysis: Analysis) -> None:
        """The artist at hand comes first, as it is now, in place of a listed one of the same name."""
        artist, checks = analysis.artist, {item.text(): item.checkState() for item in self._items()}
        listed = [(each.name, each.path) for each in list_artists() if each.name != artist.name]
        with QSignalBlocker(self.candidates):
            self.candidates.clear()
            for name, source in [(artist.name, None), *listed]:
                item = QListWidgetItem(title_of(name), self.candidates)
                item.setData(SOURCE, source)
                item.setCheckState(checks.get(item.text(), CHECKED))
        if artist is not self._artist:
            self._artist = artist
            self._rank()

    def _ask_for_file(self) -> None:
        if path := open_path(self.candidates, "Who painted this?", "All files (*)"):
            self.ask_about(path)

    def ask_about(self, work: Any) -> None:
        self._work = work
        self._rank()

    def _rank(self) -> None:
        work, at_hand = self._work, self._artist
        sources = [item.data(SOURCE) for item in self._items() if item.checkState() == CHECKED]

        def load(path: Path) -> Artist:
            with naming(path):
                return self._loaded(path, path.stat().st_mtime_ns)

        self.job.cancel()
        if work is not None:
            self.job.start(lambda told: identify(work, [load(s) if s else at_hand for s in sources], told), self._take)
        self._take(None)

    def plan(self, analysis: Analysis) -> Plan:
        return partial(Figure, INVITATION) if self.found is None else self.found.section
