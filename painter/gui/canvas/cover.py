"""A tool that lies over the whole canvas while its command is switched on."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from painter.gui.canvas.view import Canvas
from painter.gui.session.workspace import Workspace


class CanvasCover(QWidget):
    hint = ""  # what the caption says meanwhile

    def __init__(self, canvas: Canvas, workspace: Workspace, switch: QAction) -> None:
        super().__init__(canvas)
        self._canvas, self._workspace, self.switch = canvas, workspace, switch
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.hide()
        canvas.installEventFilter(self)
        switch.toggled.connect(self._turn)
        switch.enabledChanged.connect(self.put_away)
        workspace.changed.connect(self._follow_if_on)

    def put_away(self) -> None:
        self.switch.setChecked(False)

    def follow(self) -> None:
        """Shows the workspace's spec."""

    def _follow_if_on(self) -> None:
        if self.switch.isChecked():
            self.follow()
            self.update()

    def _turn(self, on: bool) -> None:
        if on:
            self._canvas.zoom_to_fit()
            self._canvas.playhead.skip_reveal()
            self._canvas.escaped.emit()
            self.setGeometry(self._canvas.rect())
            self.raise_()
        self.setVisible(on)
        self._follow_if_on()
        (self if on else self._canvas).setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._canvas.rect())
        return False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.put_away()
