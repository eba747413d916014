"""The Chain tab: a list of topics, the open view's words, controls and figure, and the tools around every view."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QColor, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox, QListWidget, QMenu, QTabBar, QWidget

from painter.api.analysis import words
from painter.api.analysis.report import Section
from painter.api.artists import editing
from painter.export.tables import csv_text, latex_text
from painter.gui.chain.chart import Chart
from painter.gui.chain.figures import FigureFile
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.view import ChainView, ChoiceBox, StateBox
from painter.gui.chain.views import TOPICS, VIEWS
from painter.gui.session.jobs import Job
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import (
    Line,
    action_button,
    column,
    frame,
    label,
    named,
    push_button,
    row,
    sentence,
    toggle_full_screen,
)
from painter.markov.chain import TOKENS
from painter.store.folders import file_stem

SIDEBAR = 193
LARGE_WORDS = 1.35
CSV = "CSV files (*.csv)"
SAVED_AS = {"png": "Save as PNG…", "svg": "Save as SVG…", "pdf": "Save as PDF…", "csv": "Save numbers as CSV…"}


class ChainExplorer(QWidget):
    """A view is built when it is first opened. Only the open one does any work, and only while the tab is showing."""

    view: ChainView
    offered = tuple(VIEWS)  # the titles of the views that apply to the chain at hand
    _event = ""  # what the last edit had to say

    def __init__(self, focus: ChainFocus, undo: QAction) -> None:
        super().__init__()
        self.focus, self.job, self.chart = focus, Job(self), Chart(focus)
        self.topics = named(QListWidget(), "Topics", role="quiet")
        self.topics.setObjectName("views")
        self.topics.addItems(list(TOPICS))
        self.tabs = named(QTabBar(expanding=False, usesScrollButtons=False), "Views", tabbed=True)
        for title in VIEWS:
            self.tabs.addTab(title)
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
        focus.selected.connect(lambda: self._refresh() if self.view.of_one_chain else None)
        focus.noticed.connect(self._tell)
        QShortcut("Esc", self, lambda: toggle_full_screen(self.window()) if self.window().isFullScreen() else None)
        self._views = cache(self._build)
        self.view = self._views("Matrix")
        self.open("Matrix")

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
        self._show(Section("", "Working it out…"))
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
            for place, title in enumerate(VIEWS):
                self.tabs.setTabVisible(place, title in titles)
            self.tabs.setCurrentIndex([*VIEWS].index(self.view.title))
            self.tabs.updateGeometry()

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

    def _refresh(self) -> None:
        analysis, view = self.focus.analysis, self.view
        if not (analysis and self.isVisible()):
            return
        if view.analysis is not analysis:
            self.job.cancel()
            with QSignalBlocker(view):
                view.fit(analysis)
            view.analysis = analysis
        plan, whose = view.plan(analysis), ": ".join(words.whose(analysis)) * view.of_one_chain

        def show(section: Section) -> None:
            self.whose.say(whose)
            title = f"{view.title} · {whose}".strip(" ·")
            self._show(section._replace(title=title, colors=section.colors or analysis.colors))

        self.job.follow(lambda _: plan(), show, lambda why: show(Section("", sentence(why))))

    def _show(self, section: Section) -> None:
        self.words.setText(section.words)
        self.chart.marked = self.view.marked
        self.chart.show_section(section)
        self.save.setEnabled(bool(section.blocks))
        self._tell(self._event)

    def _tell(self, event: str) -> None:
        self._event, notices = event, words.notices(self.focus.analysis) if self.focus.analysis else []
        self.notice.setText(" ".join([event, *notices]).strip())
        self.notice.setVisible(bool(self.notice.text()))


class ChainTools(QWidget):
    def __init__(self, focus: ChainFocus, undo: QAction) -> None:
        super().__init__()
        self.focus, self.selection = focus, StateBox("Selected color", "", TOKENS)
        self.recolor = push_button("Recolor…", self._recolor, help="Paint the selected state in another color")
        self.reset = push_button("Reset", focus.reset, "narrow", "Go back to the matrix and the colors as learned")
        edits = row(action_button(undo, "Undo", "narrow"), self.reset, gap=4)
        files = row(
            push_button("Import…", self._import, "narrow"), push_button("Export…", self._export, "narrow"), gap=4
        )
        self.setLayout(column(self.selection, self.recolor, "Edits", edits, "Matrix file", files, gap=6))
        self.selection.currentIndexChanged.connect(lambda: focus.select(self.selection.value()))
        focus.changed.connect(self._follow)
        focus.selected.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        artist, name = self.focus.artist, self.focus.name
        if analysis := self.focus.analysis:
            self.selection.blank = f"Select a {analysis.noun.state}"
            self.selection.fit(analysis)
        self.selection.show_value(name)
        self.recolor.setEnabled(bool(artist and name in artist.palette.names))
        self.reset.setEnabled(bool(artist and editing.is_edited(artist)))

    def _recolor(self) -> None:
        name, artist = self.focus.name, self.focus.artist
        if name and artist and (code := asking.color(self, f"Paint {name} in", QColor(artist.palette.hex[name]))):
            self.focus.set_color(name, code)

    def _import(self) -> None:
        if path := asking.open_path(self, "Import a matrix", f"{CSV};;All files (*)"):
            self.focus.import_matrix(path)

    def _export(self) -> None:
        if analysis := self.focus.analysis:
            name = f"{file_stem(analysis.artist.name)}-matrix.csv"
            if path := asking.save_path(self, "Export the matrix", name, f"{CSV};;LaTeX (*.tex)"):
                self.focus.save(partial(editing.save_matrix, analysis.chain), path)


class FigureMenu(QMenu):
    def __init__(self, chart: Chart) -> None:
        super().__init__(chart)
        self.chart, self.focus = chart, chart.focus
        self.caption = QAction("With title and caption", self, checkable=True, checked=True)
        self.addAction("Copy picture", lambda: QApplication.clipboard().setImage(self._file().image()))
        self.addAction("Copy numbers", partial(self._copy_numbers, partial(csv_text, delimiter="\t")))
        self.addAction("Copy numbers as LaTeX", partial(self._copy_numbers, latex_text))
        self.addSeparator()
        for kind, text in SAVED_AS.items():
            self.addAction(text, partial(self._save_as, kind))
        self.addSeparator()
        self.addAction(self.caption)

    def _file(self) -> FigureFile:
        return FigureFile(
            self.chart.section, self.chart.room, self.focus.name, theme.is_dark(), self.caption.isChecked()
        )

    def _copy_numbers(self, written: Callable[..., str]) -> None:
        section = self.chart.section
        self.focus.saving.queue(lambda: written(section.table()), QApplication.clipboard().setText)

    def _save_as(self, kind: str) -> None:
        """The name that the user gives decides the format."""
        name = f"{file_stem(self.chart.accessibleName().lower())}.{kind}"
        if path := asking.save_path(self.chart, "Save the view", name, f"{kind.upper()} files (*.{kind})"):
            self.focus.save(self._file().writer(path.suffix), path)
