"""How far through its strokes the painting is shown."""

from PySide6.QtCore import QEasingCurve, QObject, QTimeLine, Signal

FRAME_MS, REVEAL_MS, REPLAY_MS, SLOWEST_STROKE_MS = 16, 600, 8000, 250


class Playhead(QTimeLine):
    """Strokes shown go as the square of the time: the first are broad and few, the last fine and many."""

    moved = Signal()
    count = 0
    _reveal = False

    def __init__(self, parent: QObject) -> None:
        super().__init__(REPLAY_MS, parent)
        self.setUpdateInterval(FRAME_MS)
        self.setEasingCurve(QEasingCurve.Type.InQuad)
        self.frameChanged.connect(self._move)
        self.stateChanged.connect(self.moved)

    @property
    def running(self) -> bool:
        return self.state() == self.State.Running

    @property
    def playing(self) -> bool:
        return self.running and not self._reveal

    @property
    def revealing(self) -> bool:
        return self.running and self._reveal

    def load(self, total: int, reveal: bool) -> None:
        self.setFrameRange(1, total)
        self._run(0, REVEAL_MS, reveal) if reveal else self.seek(total)

    def seek(self, count: int) -> None:
        self.count = min(count, self.endFrame())
        self.stop()
        self.moved.emit()

    def skip_reveal(self) -> None:
        if self.revealing:
            self.seek(self.endFrame())

    def play_or_pause(self) -> None:
        self.skip_reveal()
        if self.running:
            self.stop()
        elif total := self.endFrame():
            self._run(self.count % total / total, min(REPLAY_MS, total * SLOWEST_STROKE_MS))

    def _run(self, shown: float, milliseconds: int, reveal: bool = False) -> None:
        self._reveal = reveal
        self.setDuration(milliseconds)
        self.setCurrentTime(round(milliseconds * shown**0.5))
        self.count = self.currentFrame()
        self.stop()
        self.resume()

    def _move(self, count: int) -> None:
        self.count = count
        self.moved.emit()
