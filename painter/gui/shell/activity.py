"""What is going on and what just happened, said quietly in the window's header."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import Line, glyph_action, icon_button, row

PATIENCE_MS = 350  # work that ends sooner is never mentioned
NOTICE_MS = 5_000
STEPS = 1000


class Activity(QWidget):
    """The progress of one job, with a way to cancel it. The bar only runs to and fro while the share is unknown."""

    def __init__(self, job: Job, doing: str, cancelable: bool = True) -> None:
        super().__init__()
        self._doing = doing
        self.words = Line(alignment=Qt.AlignmentFlag.AlignRight)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(120)
        self.bar.setAccessibleName(doing)
        self.cancel = icon_button(glyph_action(self, "close", f"Cancel {doing.lower()}", job.cancel))
        self.setLayout(row(self.words, self.bar, self.cancel))
        self.cancel.setVisible(cancelable)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self.show)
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


class Notice(Line):
    def __init__(self) -> None:
        super().__init__("", Qt.AlignmentFlag.AlignRight)
        self.setAccessibleName("Notice")
        self._fading = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._fading.timeout.connect(self.clear)

    def announce(self, words: str) -> None:
        self.say(words)
        self._fading.start()
