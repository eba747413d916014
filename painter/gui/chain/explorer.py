"""The Chain tab: a list of topics, each with a view or a few, and the open view's words, controls and figure."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QTabBar, QWidget

from painter.api.analysis import Analysis, words
from painter.gui.chain.blocks import as_figure
from painter.gui.chain.chart import Chart, Figure, nothing
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.tools import ColorTools, EditTools, FigureTools
from painter.gui.chain.view import ChainView, named, quiet_list
from painter.gui.chain.views import TOPICS, VIEWS
from painter.gui.chain.views.matrix import MatrixView
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import STRETCH, Line, column, frame, push_button, row, toggle_full_screen
from painter.gui.widgets.text import label, sentence

TITLES = [kind.title for kind in VIEWS]
SIDEBAR = 176
LARGE_WORDS = 1.35


class ChainExplorer(QWidget):
    """A view is built when it is first opened. Only the open one does any work, and only while the tab is showing."""

    def __init__(self, focus: ChainFocus, undo: QAction) -> None:
        super().__init__()
        self.focus, self.job = focus, Job(self)
        self.chart = Chart(focus)
        self.topics = quiet_list(QListWidget(), "Topics")
        self.topics.addItems(list(TOPICS))
        self.tabs = named(QTabBar(expanding=False, usesScrollButtons=False), "Views")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scope = named(QComboBox(), "Whose matrix", "Whose matrix to show, when the painting has its own")
        self.scope.addItems(["This painting", "The whole artist"])
        self.whose, self.words, self.notice = Line(), label(wrap=True), label("", "problem", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.large_type = named(QCheckBox("Large type"), "Large type", "For a projector")
        self.color_tools, self.edit_tools = ColorTools(focus), EditTools(focus, undo)
        self.figure_tools = FigureTools(self.chart, lambda: (self.view.title, self.whose.text()))
        self.offered = list(VIEWS)  # the views that apply to the chain at hand
        self._kind: type[ChainView] = MatrixView
        self._views: dict[type[ChainView], ChainView] = {}
        self._view_widgets: list[tuple[ChainView, QWidget]] = []  # each view's own controls and side panel
        self._controls, self._side_panels = column(), row()
        self._fitted: set[ChainView] = set()  # those whose controls are fitted to the present analysis
        self._event = ""  # what the last edit had to say
        self._notices: list[str] = []
        self._assemble()
        self._connect()
        self._turn_to(MatrixView)

    def _assemble(self) -> None:
        new = push_button("New Chain…", self.focus.new_chain_wanted.emit)
        new.setToolTip("Type a matrix or sequences, or start from a textbook chain")
        tools = new, self.scope, self.topics, self.color_tools, self.edit_tools
        sidebar = frame(column(*tools, margins=(12, 12, 12, 12)), "left")
        sidebar.setFixedWidth(SIDEBAR)
        full_screen = push_button("Full screen", lambda: toggle_full_screen(self.window()))
        full_screen.setToolTip("Esc leaves it")
        heading = row(self.tabs, 6, self.whose, self.large_type, full_screen, self.figure_tools)
        heading.setStretchFactor(self.whose, 1)
        body = row(self._side_panels, self.chart)
        body.setStretchFactor(self.chart, 1)
        main = column(heading, self.words, self.notice, self._controls, body, margins=(20, 6, 20, 12))
        main.setStretchFactor(body, 1)
        self.setLayout(row(sidebar, main, gap=0))

    def _connect(self) -> None:
        self.topics.currentTextChanged.connect(lambda topic: self._turn_to(self._offered_in(topic)[0]))
        self.tabs.currentChanged.connect(lambda place: self.open(self.tabs.tabText(place)))
        self.scope.activated.connect(lambda place: self.focus.show_whole(bool(place)))
        self.large_type.toggled.connect(self._set_large_type)
        self.focus.changed.connect(self._renew)
        self.focus.selected.connect(self._refresh)
        self.focus.noticed.connect(self._tell)
        self.chart.cell_clicked.connect(lambda *cell: self.view.choose_cell(*cell))
        QShortcut(QKeySequence.StandardKey.Cancel, self).activated.connect(self._leave_full_screen)

    def _leave_full_screen(self) -> None:
        if self.window().isFullScreen():
            toggle_full_screen(self.window())

    @property
    def view(self) -> ChainView:
        return self._views[self._kind]

    @property
    def busy(self) -> bool:
        return self.job.busy or self.focus.busy or self.view.job.busy

    def open(self, title: str) -> ChainView:
        self._turn_to(VIEWS[TITLES.index(title)])
        return self.view

    def showEvent(self, event: QShowEvent) -> None:
        self._renew()

    def _set_large_type(self, large: bool) -> None:
        self.chart.set_large_type(large)
        for text in (self.words, self.notice):
            text.setStyleSheet(f"font-size: {self.font().pointSizeF() * LARGE_WORDS:.1f}pt" if large else "")

    def _offered_in(self, topic: str) -> list[type[ChainView]]:
        return [kind for kind in TOPICS[topic] if kind in self.offered or kind is self._kind]

    def _build(self, kind: type[ChainView]) -> ChainView:
        view = kind(self.focus, self)
        view.changed.connect(self._refresh)
        view.job.busy_changed.connect(self._refresh)
        view.job.failed.connect(lambda why: self._tell(sentence(why)))
        controls = [label(item) if isinstance(item, str) else item for item in view.make_controls()]
        for box, items in (
            (self._controls, controls + [STRETCH] * (STRETCH not in controls)),
            (self._side_panels, [view.side_panel]),
        ):
            if any(items):
                holder = frame(row(*items, gap=6))
                box.addWidget(holder)
                self._view_widgets.append((view, holder))
        return view

    def _turn_to(self, kind: type[ChainView]) -> None:
        self._kind = kind
        if kind not in self._views:
            self._views[kind] = self._build(kind)
        for view, holder in self._view_widgets:
            holder.setVisible(view is self.view)
        self._show_choices()
        self.chart.setAccessibleName(kind.title)
        self.chart.scroll_to_start()
        self._show_waiting()
        self._tell("")
        self.job.cancel()
        self._refresh()

    def _show_choices(self) -> None:
        """The topics and the tabs that lead somewhere, with the open view's marked."""
        with QSignalBlocker(self.topics), QSignalBlocker(self.tabs):
            for place, topic in enumerate(TOPICS):
                self.topics.setRowHidden(place, not self._offered_in(topic))
                if self._kind in TOPICS[topic]:
                    self.topics.setCurrentRow(place)
            kinds = self._offered_in(self.topics.currentItem().text())
            if [kind.title for kind in kinds] != [self.tabs.tabText(place) for place in range(self.tabs.count())]:
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for kind in kinds:
                    self.tabs.addTab(kind.title)
            self.tabs.setCurrentIndex(kinds.index(self._kind))

    def _show_waiting(self) -> None:
        self.chart.show_figure(Figure(""), {})
        self.words.setText("Working it out…")
        self.figure_tools.setEnabled(False)

    def _renew(self) -> None:
        self._fitted.clear()
        if (analysis := self.focus.analysis) is None or not self.isVisible():
            return
        self.offered = [kind for kind in VIEWS if kind.applies(analysis)]
        self.scope.setCurrentIndex(not analysis.of_painting)
        self.scope.setVisible(analysis.of_painting or self.focus.whole)
        if self._kind in self.offered:
            self._show_choices()
            self._refresh()
        else:
            beside = [kind for kind in TOPICS[self.topics.currentItem().text()] if kind in self.offered]
            self._turn_to(beside[0] if beside else MatrixView)

    def _refresh(self) -> None:
        analysis, view = self.focus.analysis, self.view
        if analysis is None or not self.isVisible():
            return
        if view not in self._fitted:
            self._fitted.add(view)
            self.job.cancel()
            with QSignalBlocker(view):
                view.fit_controls(analysis)
            if view.fractions:
                view.fractions.setEnabled(analysis.exact is not None)
        if view.job.busy:
            self.job.cancel()
            self._show_waiting()
            self._tell("")
            return
        plan = view.plan(analysis)
        self.job.follow(
            lambda _: (as_figure(plan()), words.whose(analysis), words.notices(analysis)),
            partial(self._show, analysis),
            lambda why: self._show(analysis, (Figure(sentence(why)), words.whose(analysis), [])),
        )

    def _show(self, analysis: Analysis, prepared: tuple[Figure, tuple[str, str], list[str]]) -> None:
        figure, whose, self._notices = prepared
        self.whose.say(": ".join(whose) if self.view.of_one_chain else "")
        self.words.setText(figure.words)
        self.chart.show_figure(figure, analysis.colors)
        self.figure_tools.setEnabled(figure.draw is not nothing)
        self._tell(self._event)

    def _tell(self, event: str) -> None:
        self._event = event
        self.notice.setText(" ".join([event, *self._notices]).strip())
        self.notice.setVisible(bool(self.notice.text()))
