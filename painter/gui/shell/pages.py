"""The header, with the artist, the tabs and the work in progress, above the tab in front."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QTabBar, QWidget

from painter.gui.chain.focus import ChainFocus
from painter.gui.session.jobs import Job, delayed
from painter.gui.shell.commands import CHAIN, Actions
from painter.gui.widgets.basic import STRETCH, Line, column, frame, glyph_action, icon_button, named, row

PATIENCE_MS = 350  # work that ends sooner is never mentioned
NOTICE_MS = 5_000
STEPS = 1000


class Activity(QWidget):
    """The progress of one job, with a way to cancel it. The bar only runs to and fro while the share is unknown."""

    def __init__(self, job: Job, doing: str, cancelable: bool = True) -> None:
        super().__init__()
        self._doing = doing
        self.words = Line(alignment=Qt.AlignmentFlag.AlignRight)
        self.bar = named(QProgressBar(textVisible=False), doing)
        self.bar.setFixedWidth(120)
        self.cancel = icon_button(glyph_action(self, "close", f"Cancel {doing.lower()}", job.cancel))
        self.setLayout(row(self.words, self.bar, self.cancel))
        self.cancel.setVisible(cancelable)
        self._patience = delayed(self, PATIENCE_MS, self.show)
        job.busy_changed.connect(self._follow)
        job.progressed.connect(self._advance)
        self.hide()

    def _follow(self, busy: bool) -> None:
        if busy:
            self._advance(0, self._doing)
            self._patience.start()
        else:
            self._patience.stop()
            self.hide()

    def _advance(self, fraction: float, doing: str) -> None:
        self.words.say(doing)
        self.bar.setRange(0, STEPS if fraction > 0 else 0)
        self.bar.setValue(round(fraction * STEPS))


class Pages(QWidget):
    def __init__(
        self,
        picker: QWidget,
        studio: QWidget,
        gallery: QWidget,
        focus: ChainFocus,
        actions: Actions,
        activities: list[Activity],
    ) -> None:
        super().__init__()
        self._focus, self._undo = focus, actions["undo"]
        self.notice, self.activities = Line("", Qt.AlignmentFlag.AlignRight), activities
        self._fading = delayed(self, NOTICE_MS, self.notice.clear)
        self.tabs = named(QTabBar(expanding=False, usesScrollButtons=False), "Pages")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._chain = column()
        self._stack = QStackedWidget()
        for title, page in (("Studio", studio), ("Chain", frame(self._chain)), ("Gallery", gallery)):
            self.tabs.addTab(title)
            self._stack.addWidget(page)
        header = row(picker, 14, self.tabs, STRETCH, self.notice, *activities, margins=(13, 0, 14, 0))
        header.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        top = frame(header, "top")
        top.setFixedHeight(self.fontMetrics().height() + 26)
        self.setLayout(column(top, self._stack, gap=0))
        self.tabs.currentChanged.connect(self._turn)

    def announce(self, words: str) -> None:
        self.notice.say(words)
        self._fading.start()

    def _turn(self, page: int) -> None:
        if page == CHAIN and self._chain.isEmpty():  # built only when wanted, so that launch is quick
            from painter.gui.chain.explorer import ChainExplorer

            self._chain.addWidget(ChainExplorer(self._focus, self._undo))
        self._stack.setCurrentIndex(page)
        if not self.tabs.hasFocus() and (front := self._stack.currentWidget()):
            front.setFocus()
