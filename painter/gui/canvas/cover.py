"""A tool that lies over the whole canvas while its command is switched on."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QKeyEvent

from painter.api.paintings.spec import PaintingSpec
from painter.gui.canvas.editing import EditingCanvas
from painter.gui.session.jobs import Job
from painter.gui.widgets.drawing import Cursor, DrawingArea, Key


class CanvasCover(DrawingArea):
    hint = ""  # what the caption says meanwhile
    pointer_shape = Cursor.ArrowCursor

    def __init__(self, canvas: EditingCanvas, switch: QAction) -> None:
        focus = Qt.FocusPolicy.ClickFocus
        super().__init__(switch.iconText(), parent=canvas, cursor=self.pointer_shape, focusPolicy=focus, visible=False)
        self._canvas, self._workspace, self.switch = canvas, canvas.workspace, switch
        self.job = Job(self)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        canvas.shifted.connect(lambda: self.resize(canvas.size()))
        switch.toggled.connect(self._turn)
        switch.enabledChanged.connect(self.put_away)
        canvas.workspace.changed.connect(self.refresh)

    @property
    def place(self) -> QRectF:
        return self._canvas.place

    def put_away(self) -> None:
        self.switch.setChecked(False)

    def follow(self, spec: PaintingSpec) -> None:
        """Called as the tool opens, and at each change while it is open."""

    def refresh(self) -> None:
        if self.switch.isChecked() and self._workspace.spec:
            self.follow(self._workspace.spec)
            self.update()

    def _turn(self, on: bool) -> None:
        if on:
            self._canvas.escape()
            self._canvas.leaveEvent()  # Qt sends none when the pointer is over a child
            self.raise_()
        self.setVisible(on)
        self.refresh()
        (self if on else self._canvas).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Escape, Key.Key_Return, Key.Key_Enter):
            self.put_away()
        super().keyPressEvent(event)
        event.accept()  # no key is meant for the canvas beneath
