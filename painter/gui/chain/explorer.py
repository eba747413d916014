"""The Chain tab: a list of views, and the one that is open, with its words, its controls and its figure."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QWidget

from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.tools import ColorTools, EditTools, FigureTools
from painter.gui.chain.view import View, named, only_words
from painter.gui.chain.views.convergence import ConvergenceView
from painter.gui.chain.views.diagram import DiagramView
from painter.gui.chain.views.facts import FactsView
from painter.gui.chain.views.flow import FlowView
from painter.gui.chain.views.forecast import ForecastView
from painter.gui.chain.views.matrix import MatrixView
from painter.gui.chain.views.memory import MemoryView
from painter.gui.chain.views.moods import MoodsView
from painter.gui.chain.views.order import OrderView
from painter.gui.chain.views.samples import SamplesView
from painter.gui.chain.views.steady import SteadyView
from painter.gui.chain.views.walkthrough import WalkthroughView
from painter.gui.jobs import Job
from painter.gui.text import label
from painter.gui.widgets import Line, column, frame, row
from painter.studio import analysis_words as words
from painter.studio.analysis import Analysis

VIEWS = (
    SamplesView,
    MatrixView,
    DiagramView,
    FlowView,
    ForecastView,
    SteadyView,
    ConvergenceView,
    MemoryView,
    FactsView,
    WalkthroughView,
    OrderView,
    MoodsView,
)
SIDEBAR = 176
LIST_STYLE = """
    QListWidget::item { padding: 5px 8px; border-radius: 6px; border: 1px solid transparent; }
    QListWidget::item:selected { background: palette(base); color: palette(highlight); border-color: palette(mid); }
    QListWidget::item:selected:focus { border-color: palette(highlight); }
"""


class ChainExplorer(QWidget):
    """Only the open view does any work, and only while the tab is showing."""

    def __init__(self, focus: ChainFocus) -> None:
        super().__init__()
        self.focus, self.job = focus, Job(self)
        self.views = [kind(focus, self) for kind in VIEWS]
        self.chart = Chart(focus)
        self.list = named(QListWidget(), "Views")
        self.list.setStyleSheet(LIST_STYLE)
        self.list.setProperty("role", "quiet")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([view.title for view in self.views])
        self.scope = named(QComboBox(), "Whose matrix", "Whose matrix to show, when the painting has its own")
        self.scope.addItems(["This painting", "The whole artist"])
        self.title, self.whose = label("", "title"), Line()
        self.words, self.notice = label(wrap=True), label("", "problem", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.color_tools, self.edit_tools = ColorTools(focus), EditTools(focus)
        self.figure_tools = FigureTools(self.chart, lambda: (self.view.title, self.whose.text()))
        self._controls = [frame(row(*view.controls, gap=6)) for view in self.views]
        self._asides = [frame(row(*filter(None, [view.aside]))) for view in self.views]
        self._adopted: dict[View, Analysis] = {}
        self._event = ""  # what the last edit had to say
        self._notices: list[str] = []
        self._behind = False
        self._assemble()
        self._connect()
        self.open(MatrixView.title)

    def _assemble(self) -> None:
        sidebar = frame(column(self.scope, self.list, self.edit_tools, margins=(12, 12, 12, 12)), "left")
        sidebar.setFixedWidth(SIDEBAR)
        heading = row(self.title, 6, self.whose, self.color_tools, 8, self.figure_tools)
        heading.setStretchFactor(self.whose, 1)
        stage = row(*self._asides, self.chart)
        stage.setStretchFactor(self.chart, 1)
        main = column(heading, self.words, self.notice, *self._controls, stage, margins=(20, 10, 20, 12))
        main.setStretchFactor(stage, 1)
        self.setLayout(row(sidebar, main, gap=0))

    def _connect(self) -> None:
        self.list.currentRowChanged.connect(self._turn_to)
        self.scope.activated.connect(lambda place: self.focus.show_whole(bool(place)))
        self.focus.changed.connect(self._refresh)
        self.focus.selected.connect(self._refresh)
        self.focus.noticed.connect(self._tell)
        self.chart.cell_clicked.connect(lambda *cell: self.view.choose_cell(*cell))
        self.job.busy_changed.connect(self._catch_up)
        for view in self.views:
            view.changed.connect(self._refresh)

    @property
    def view(self) -> View:
        return self.views[self.list.currentRow()]

    @property
    def busy(self) -> bool:
        return self.job.busy or self.focus.busy

    def open(self, title: str) -> View:
        self.list.setCurrentRow([view.title for view in self.views].index(title))
        return self.view

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _turn_to(self, place: int) -> None:
        for view, controls, aside in zip(self.views, self._controls, self._asides, strict=True):
            controls.setVisible(view is self.views[place] and bool(view.controls))
            aside.setVisible(view is self.views[place] and view.aside is not None)
        self.title.setText(self.view.title)
        self.chart.setAccessibleName(self.view.title)
        self.chart.rewind()
        self.chart.show_figure(only_words(""), {})
        self.words.setText("Working it out…")
        self._event, self._behind = "", False
        self.job.cancel()
        self._refresh()

    def _refresh(self) -> None:
        """While a slider is dragged, each figure is let finish, or none would be seen until the hand stopped."""
        analysis, view = self.focus.analysis, self.view
        if analysis is None or not self.isVisible():
            return
        if self._adopted.get(view) is not analysis:
            self._adopted[view] = analysis
            self.scope.setCurrentIndex(not analysis.of_painting)
            self.scope.setEnabled(analysis.of_painting or self.focus.whole)
            with QSignalBlocker(view):
                view.adopt(analysis)
        elif self.job.busy:
            self._behind = True
            return
        self._behind, plan = False, view.plan(analysis)
        self.job.start(
            lambda _: (plan(), words.whose(analysis), words.notices(analysis)),
            partial(self._show, analysis),
            lambda why: self._show(analysis, (only_words(f"{why[:1].upper()}{why[1:]}."), words.whose(analysis), [])),
        )

    def _catch_up(self, busy: bool) -> None:
        if self._behind and not busy:
            self._refresh()

    def _show(self, analysis: Analysis, prepared: tuple[Figure, tuple[str, str], list[str]]) -> None:
        figure, whose, self._notices = prepared
        self.whose.say(": ".join(whose))
        self.words.setText(figure.words)
        self.chart.show_figure(figure, analysis.colors)
        self._tell(self._event)

    def _tell(self, event: str) -> None:
        self._event = event
        self.notice.setText(" ".join([event, *self._notices]).strip())
        self.notice.setVisible(bool(self.notice.text()))
