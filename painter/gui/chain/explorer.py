"""The Chain tab: a list of views, and the one that is open, with its words, its controls and its figure."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QWidget

from painter.api.analysis import Analysis, words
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
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import Line, column, frame, row
from painter.gui.widgets.text import label, sentence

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
TITLES = [kind.title for kind in VIEWS]
SIDEBAR = 176


class ChainExplorer(QWidget):
    """A view is built when it is first opened. Only the open one does any work, and only while the tab is showing."""

    def __init__(self, focus: ChainFocus, undo: QAction) -> None:
        super().__init__()
        self.focus, self.job = focus, Job(self)
        self.chart = Chart(focus)
        self.list = named(QListWidget(), "Views")
        self.list.setObjectName("views")
        self.list.setProperty("role", "quiet")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems(TITLES)
        self.scope = named(QComboBox(), "Whose matrix", "Whose matrix to show, when the painting has its own")
        self.scope.addItems(["This painting", "The whole artist"])
        self.title, self.whose = label("", "title"), Line()
        self.words, self.notice = label(wrap=True), label("", "problem", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.color_tools, self.edit_tools = ColorTools(focus), EditTools(focus, undo)
        self.figure_tools = FigureTools(self.chart, lambda: (self.view.title, self.whose.text()))
        self._views: dict[int, View] = {}
        self._view_widgets: list[tuple[View, QWidget]] = []  # each view's own controls and side_panel
        self._controls, self._side_panels = column(), row()
        self._fitted: set[View] = set()  # those that are fitted to the present analysis
        self._event = ""  # what the last edit had to say
        self._notices: list[str] = []
        self._assemble()
        self._connect()
        self.open(MatrixView.title)

    def _assemble(self) -> None:
        sidebar = frame(column(self.scope, self.list, self.edit_tools, margins=(12, 12, 12, 12)), "left")
        sidebar.setFixedWidth(SIDEBAR)
        heading = row(self.title, 6, self.whose, self.color_tools, 8, self.figure_tools)
        heading.setStretchFactor(self.whose, 1)
        stage = row(self._side_panels, self.chart)
        stage.setStretchFactor(self.chart, 1)
        main = column(heading, self.words, self.notice, self._controls, stage, margins=(20, 10, 20, 12))
        main.setStretchFactor(stage, 1)
        self.setLayout(row(sidebar, main, gap=0))

    def _connect(self) -> None:
        self.list.currentRowChanged.connect(self._turn_to)
        self.scope.activated.connect(lambda place: self.focus.show_whole(bool(place)))
        self.focus.changed.connect(self._renew)
        self.focus.selected.connect(self._refresh)
        self.focus.noticed.connect(self._tell)
        self.chart.cell_clicked.connect(lambda *cell: self.view.choose_cell(*cell))

    @property
    def view(self) -> View:
        return self._views[self.list.currentRow()]

    @property
    def busy(self) -> bool:
        return self.job.busy or self.focus.busy

    def open(self, title: str) -> View:
        self.list.setCurrentRow(TITLES.index(title))
        return self.view

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _build(self, kind: type[View]) -> View:
        view = kind(self.focus, self)
        view.changed.connect(self._refresh)
        for box, items in (
            (self._controls, view.controls),
            (self._side_panels, [view.side_panel] if view.side_panel else []),
        ):
            if items:
                holder = frame(row(*items, gap=6))
                box.addWidget(holder)
                self._view_widgets.append((view, holder))
        return view

    def _turn_to(self, place: int) -> None:
        if place not in self._views:
            self._views[place] = self._build(VIEWS[place])
        for view, holder in self._view_widgets:
            holder.setVisible(view is self.view)
        self.title.setText(self.view.title)
        self.chart.setAccessibleName(self.view.title)
        self.chart.scroll_to_start()
        self.chart.show_figure(only_words(""), {})
        self.words.setText("Working it out…")
        self._event = ""
        self.job.cancel()
        self._refresh()

    def _renew(self) -> None:
        self._fitted.clear()
        self._refresh()

    def _refresh(self) -> None:
        analysis, view = self.focus.analysis, self.view
        if analysis is None or not self.isVisible():
            return
        if view not in self._fitted:
            self._fitted.add(view)
            self.job.cancel()
            self.scope.setCurrentIndex(not analysis.of_painting)
            self.scope.setEnabled(analysis.of_painting or self.focus.whole)
            with QSignalBlocker(view):
                view.fit_controls(analysis)
        plan = view.plan(analysis)
        self.job.follow(
            lambda _: (plan(), words.whose(analysis), words.notices(analysis)),
            partial(self._show, analysis),
            lambda why: self._show(analysis, (only_words(sentence(why)), words.whose(analysis), [])),
        )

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
