"""The Chain tab: a list of topics, each with a view or a few, and the open view's words, controls and figure."""

from functools import cache, partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QShortcut
from PySide6.QtWidgets import QCheckBox, QListWidget, QTabBar, QWidget

from painter.api.analysis import Analysis, words
from painter.api.analysis.report import Section
from painter.gui.chain.chart import Chart
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.tools import ChainTools, FigureMenu
from painter.gui.chain.view import ChainView, ChoiceBox
from painter.gui.chain.views import TOPICS, VIEWS
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import Line, column, frame, label, named, push_button, row, sentence, toggle_full_screen

SIDEBAR = 192
LARGE_WORDS = 1.35


class ChainExplorer(QWidget):
    """A view is built when it is first opened. Only the open one does any work, and only while the tab is showing."""

    view: ChainView
    offered = tuple(VIEWS)  # the titles of the views that apply to the chain at hand
    _event = _notices = ""  # what the last edit had to say, and what is to be said of the chain

    def __init__(self, focus: ChainFocus, undo: QAction) -> None:
        super().__init__()
        self.focus, self.job, self.chart = focus, Job(self), Chart(focus)
        self.topics = named(QListWidget(), "Topics")
        self.topics.setObjectName("views")
        self.topics.setProperty("role", "quiet")
        self.topics.addItems(list(TOPICS))
        self.tabs = named(QTabBar(expanding=False, usesScrollButtons=False), "Views")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scope = ChoiceBox("Whose matrix", {"This painting": False, "The whole artist": True})
        self.whose, self.words, self.notice = Line(), label(wrap=True), label("", "problem", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.large_type = named(QCheckBox("Large type"), "Large type", "For a projector")
        self.tools, self.save = ChainTools(focus, undo), push_button("Copy or save", lambda: None)
        self.save.setMenu(FigureMenu(self.chart))

        new = push_button("New Chain…", focus.new_chain_wanted.emit, help="From a matrix, sequences or a textbook")
        sidebar = frame(column(new, self.scope, self.topics, self.tools, margins=(12, 12)), "left", SIDEBAR)
        full_screen = push_button("Full screen", lambda: toggle_full_screen(self.window()), help="Esc leaves it")
        heading = row(self.tabs, 6, self.whose, self.large_type, full_screen, self.save, 2, growing=[2])
        self._controls, self._body = column(), row(self.chart, gap=0, growing=[0])
        main = column(
            heading, self.words, self.notice, self._controls, self._body, margins=(20, 6, 10, 12), growing=[4]
        )
        self.setLayout(row(sidebar, main, gap=0))

        self.topics.currentTextChanged.connect(lambda topic: self.open(self._offered_in(topic)[0]))
        self.tabs.currentChanged.connect(lambda place: self.open(self.tabs.tabText(place)))
        self.scope.activated.connect(lambda: focus.show_whole(self.scope.value()))
        self.large_type.toggled.connect(self._set_large_type)
        self.chart.cell_clicked.connect(lambda *cell: self.view.choose_cell(*cell))
        focus.changed.connect(self._renew)
        focus.selected.connect(self._follow_selection)
        focus.noticed.connect(self._tell)
        QShortcut("Esc", self, self._leave_full_screen)
        self._views = cache(self._build)
        self.view = self._views("Matrix")
        self.open("Matrix")

    def _leave_full_screen(self) -> None:
        if self.window().isFullScreen():
            toggle_full_screen(self.window())

    def showEvent(self, event: QEvent) -> None:
        self._renew()

    def _set_large_type(self, large: bool) -> None:
        self.chart.large_type = large
        self.chart.redraw()
        for text in (self.words, self.notice):
            text.setStyleSheet(f"font-size: {self.font().pointSizeF() * LARGE_WORDS:.1f}pt" * large)

    def _offered_in(self, topic: str) -> list[str]:
        return [kind.title for kind in TOPICS[topic] if kind.title in self.offered]

    def _build(self, title: str) -> ChainView:
        view = VIEWS[title](self.focus)
        view.changed.connect(self._refresh if view.of_one_chain else self._start_over)
        self._controls.addWidget(view)
        self._body.insertWidget(0, view.side)
        return view

    def open(self, title: str) -> ChainView:
        before, self.view = self.view, self._views(title)
        for part in (before, before.side, self.view, self.view.side):
            part.setVisible(part in (self.view, self.view.side) and bool(part.findChild(QWidget)))
        self.chart.setAccessibleName(title)
        self._show_choices()
        self._start_over()
        return self.view

    def _start_over(self) -> None:
        self.job.cancel()
        self._event = ""
        self._show_section(Section("", "Working it out…"), {})
        for bar in self.chart.bars:
            bar.setValue(0)
        self._refresh()

    def _show_choices(self) -> None:
        """The topics and the tabs that lead somewhere, with the open view's marked."""
        with QSignalBlocker(self.topics), QSignalBlocker(self.tabs):
            for place, topic in enumerate(TOPICS):
                self.topics.setRowHidden(place, not self._offered_in(topic))
                if type(self.view) in TOPICS[topic]:
                    self.topics.setCurrentRow(place)
            titles = self._offered_in(self.topics.currentItem().text())
            for _ in range(self.tabs.count() - len(titles)):
                self.tabs.removeTab(0)
            while self.tabs.count() < len(titles):
                self.tabs.addTab("")
            for place, title in enumerate(titles):
                self.tabs.setTabText(place, title)
                if title == self.view.title:
                    self.tabs.setCurrentIndex(place)

    def _renew(self) -> None:
        if (analysis := self.focus.analysis) and self.isVisible():
            self.offered = tuple(title for title, kind in VIEWS.items() if kind.applies(analysis))
            self.scope.show_value(not analysis.of_painting)
            self.scope.setVisible(analysis.of_painting or self.focus.whole)
            if self.view.title in self.offered:
                self._show_choices()
                self._refresh()
            else:
                self.open([*self._offered_in(self.topics.currentItem().text()), "Matrix"][0])

    def _follow_selection(self) -> None:
        if self.view.of_one_chain:
            self._refresh()

    def _refresh(self) -> None:
        analysis, view = self.focus.analysis, self.view
        if not (analysis and self.isVisible()):
            return
        if view.analysis is not analysis:
            self.job.cancel()
            with QSignalBlocker(view):
                view.fit(analysis)
            view.analysis = analysis
        plan, show = view.plan(analysis), partial(self._show, analysis)
        self.job.follow(
            lambda _: (plan(), words.notices(analysis)),
            lambda made: show(*made),
            lambda why: show(Section("", sentence(why)), []),
        )

    def _show(self, analysis: Analysis, section: Section, notices: list[str]) -> None:
        whose, self._notices = ": ".join(words.whose(analysis)) * self.view.of_one_chain, " ".join(notices)
        self.whose.say(whose)
        self._show_section(section._replace(title=f"{self.view.title} · {whose}".strip(" ·")), analysis.colors)

    def _show_section(self, section: Section, colors: dict[str, str]) -> None:
        self.words.setText(section.words)
        self.chart.marked = self.view.marked
        self.chart.show_section(section, colors)
        self.save.setEnabled(bool(section.blocks))
        self._tell(self._event)

    def _tell(self, event: str) -> None:
        self._event = event
        self.notice.setText(f"{event} {self._notices}".strip())
        self.notice.setVisible(bool(self.notice.text()))
