"""How far through its strokes the painting is shown."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

FRAME_MS = 16
REVEAL_SECONDS = 0.6
REPLAY_SECONDS = 8.0
SLOWEST_STROKE_SECONDS = 0.25
PACE = 2.0  # strokes shown go as time to this power: the first are broad and few, the last fine and many


class Playhead(QObject):
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.total = 0
        self.count = 0
        self.revealing = False
        self._clock = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self._began = self._seconds = 0.0

    @property
    def playing(self) -> bool:
        return self._clock.isActive() and not self.revealing

    def load(self, total: int, reveal: bool) -> None:
        self.total = total
        if reveal:
            self.count, self.revealing = 1, True
            self._run(REVEAL_SECONDS)
        else:
            self.seek(total)

    def seek(self, count: int) -> None:
        self._clock.stop()
        self.count, self.revealing = min(max(count, 0), self.total), False
        self.moved.emit()

    def skip_reveal(self) -> None:
        if self.revealing:
            self.seek(self.total)

    def play_or_pause(self) -> None:
        if self.playing:
            self.seek(self.count)
        elif self.total:
            self.count = 0 if self.revealing else self.count % self.total
            self.revealing = False
            self._run(min(REPLAY_SECONDS, self.total * SLOWEST_STROKE_SECONDS))

    def _run(self, seconds: float) -> None:
        self._seconds = seconds
        self._began = time.monotonic() - seconds * (self.count / max(self.total, 1)) ** (1 / PACE)
        self._clock.start()
        self.moved.emit()

    def _tick(self) -> None:
        share = (time.monotonic() - self._began) / self._seconds
        if share >= 1:
            self.seek(self.total)
        elif (count := round(self.total * share**PACE)) > self.count:
            self.count = count
            self.moved.emit()
