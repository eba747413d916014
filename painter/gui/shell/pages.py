"""The header, with the artist, the tabs and the work in progress, above the tab in front."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QTabBar, QWidget

from painter.gui.session.jobs import Job, delayed
from painter.gui.widgets.basic import STRETCH, Line, column, frame, glyph_button, named, row

PATIENCE_MS = 350  # work that ends sooner is never mentioned
NOTICE_MS = 5_000


class Activity(QWidget):
    """The progress of one job, with a way to cancel it. The bar only runs to and fro while the share is unknown."""

    def __init__(self, job: Job, doing: str, cancelable: bool = True) -> None:
        super().__init__()
        self.words = Line(alignment=Qt.AlignmentFlag.AlignRight)
        self.bar = named(QProgressBar(textVisible=False), doing)
        self.bar.setFixedWidth(120)
        self.cancel = glyph_button("close", f"Cancel {doing.lower()}", job.cancel)
        self.setLayout(row(self.words, self.bar, self.cancel))
        self.cancel.setVisible(cancelable)
        self._patience = delayed(self, PATIENCE_MS, self.show)
        job.busy_changed.connect(self._follow)
        job.progressed.connect(self._advance)
        self.hide()

    def _follow(self, busy: bool) -> None:
        self.hide()
        self._advance(0, self.bar.accessibleName())
        self._patience.start() if busy else self._patience.stop()

    def _advance(self, fraction: float, doing: str) -> None:
        self.words.say(doing)
        self.bar.setMaximum(100 if fraction else 0)
        self.bar.setValue(round(100 * fraction))


class Pages(QWidget):
    def __init__(self, picker: QWidget, pages: dict[str, QWidget], activities: list[Activity]) -> None:
        super().__init__()
        self.notice, self.activities = Line("", Qt.AlignmentFlag.AlignRight), activities
        self._fading = delayed(self, NOTICE_MS, self.notice.clear)
        self.tabs, stack = named(QTabBar(expanding=False, usesScrollButtons=False), "Pages"), QStackedWidget()
        for title, page in pages.items():
            self.tabs.addTab(title)
            stack.addWidget(page)
        self.tabs.currentChanged.connect(stack.setCurrentIndex)
        self.tabs.currentChanged.connect(lambda at: None if self.tabs.hasFocus() else [*pages.values()][at].setFocus())
        header = row(picker, 14, self.tabs, STRETCH, self.notice, *activities, margins=(13, 0, 14, 0))
        self.setLayout(column(frame(header, "top"), stack, gap=0))

    def announce(self, words: str) -> None:
        self.notice.say(words)
        self._fading.start()
