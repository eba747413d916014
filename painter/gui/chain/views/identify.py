"""Who painted this? The artists, ranked by how little a picture or a sequence surprises their chains."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QRectF, QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from painter.api.analysis import Analysis
from painter.api.analysis.identification import Ranking, identify
from painter.api.analysis.tables import Table
from painter.api.artists.library import list_artists, load_artist
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.gui.artists.names import title_of
from painter.gui.chain.canvas import NORMAL, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.table import TableColumn, draw_table, words_column
from painter.gui.chain.view import ChainView, Plan, named, only_words
from painter.gui.widgets.asking import open_path
from painter.gui.widgets.basic import STRETCH, push_button
from painter.gui.widgets.text import label
from painter.model.artist import Artist
from painter.readers.typed import names_of

SOURCE = Qt.ItemDataRole.UserRole
LIST_WIDTH = 190
FOOT = 40
INVITATION = "Choose a picture or a sequence, and the checked artists are ranked by how likely their chains make it."


class IdentifyView(ChainView):
    title = "Who painted this?"
    of_one_chain = False

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.side_panel = self.candidates = named(QListWidget(), "The artists to choose from")
        self.candidates.setObjectName("sample_list")
        self.candidates.setProperty("role", "quiet")
        self.candidates.setFixedWidth(LIST_WIDTH)
        self.candidates.itemChanged.connect(self._rank)
        self.typed = named(QLineEdit(placeholderText="red blue blue gold"), "A sequence", "Press Enter to rank")
        self.typed.setMinimumWidth(280)
        self.typed.returnPressed.connect(lambda: self.ask_about(names_of(self.typed.text()) or None))
        from_file = push_button("Choose a File…", self._ask_for_file)
        painting = push_button("This Painting", lambda: self.ask_about(focus.painting))
        self.controls = [from_file, painting, 8, label("or type a sequence"), self.typed, STRETCH]
        self._work: Any = None
        self._ranking: Ranking | None = None
        self._artist: Artist | None = None
        self._loaded: dict[tuple[str, int], Artist] = {}  # by path and time of change; only the job's thread uses it

    def _items(self) -> list[QListWidgetItem]:
        return [self.candidates.item(row) for row in range(self.candidates.count())]

    def fit_controls(self, analysis: Analysis) -> None:
        """The artist at hand comes first, as it is now, in place of a listed one of the same name."""
        artist, unchecked = (
            analysis.artist,
            {i.text() for i in self._items() if i.checkState() == Qt.CheckState.Unchecked},
        )
        listed = [(each.name, str(each.path)) for each in list_artists() if each.name != artist.name]
        with QSignalBlocker(self.candidates):
            self.candidates.clear()
            for name, source in [(artist.name, None), *listed]:
                item = QListWidgetItem(title_of(name), self.candidates)
                item.setData(SOURCE, source)
                item.setCheckState(Qt.CheckState.Unchecked if item.text() in unchecked else Qt.CheckState.Checked)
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
        sources = [item.data(SOURCE) for item in self._items() if item.checkState() == Qt.CheckState.Checked]

        def ranked(progress: Progress) -> Ranking:
            return identify(work, [at_hand if s is None else self._load(Path(s), progress) for s in sources], progress)

        self.job.cancel()
        if work is not None:
            self.job.start(ranked, self._take)
        self._take(None)

    def _load(self, path: Path, progress: Progress) -> Artist:
        if not path.exists():
            raise PainterError(f"{path.name} is no longer in your library")
        key = str(path), path.stat().st_mtime_ns
        if key not in self._loaded:
            self._loaded[key] = load_artist(path, progress)
        return self._loaded[key]

    def _take(self, ranking: Ranking | None) -> None:
        self._ranking = ranking
        self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        return partial(only_words, INVITATION) if self._ranking is None else partial(figure, self._ranking)


def figure(ranking: Ranking) -> Figure:
    table: Table = [["artist", "bits", "share_bits"], *map(list, ranking)]
    return Figure(ranking.summary, partial(_draw, ranking), lambda: table)


def _draw(ranking: Ranking, canvas: FigureCanvas) -> None:
    top, names = ranking[-1].bits or 1, [title_of(each.artist) for each in ranking]

    def name(canvas: FigureCanvas, box: QRectF, row: int) -> None:
        canvas.text(box, names[row], size=NORMAL, bold=row == 0)

    def bar(canvas: FigureCanvas, box: QRectF, row: int) -> None:
        color = canvas.theme.accent if ranking[row].bits == ranking[0].bits else canvas.theme.faint
        canvas.fill(QRectF(box.left(), box.center().y() - 6, box.width() * ranking[row].bits / top, 12), color, 2)

    columns = [
        TableColumn("", name, max(canvas.width(each, NORMAL, bold=True) for each in names)),
        words_column("Surprise", lambda row: f"{ranking[row].bits:.3f}", 70, "bits a step"),
        TableColumn("The shorter, the likelier", bar),
        words_column("By shares alone", lambda row: f"{ranking[row].share_bits:.3f}", 110, "order ignored"),
    ]
    bottom = draw_table(canvas, canvas.bounds.adjusted(0, 0, 0, -FOOT), columns, len(ranking))
    canvas.paragraph(QRectF(8, bottom + 8, canvas.bounds.width() - 16, FOOT), ranking.smoothing)
    canvas.used_height = bottom + FOOT
