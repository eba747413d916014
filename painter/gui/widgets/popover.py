"""A small panel that opens from a button, and closes at a click anywhere else."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QWidget

GAP = 6


class Popover(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("role", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or a click on its button would open it again

    def open(self, button: QWidget) -> None:
        """Under the button if the window has room there, and else over it."""
        self.adjustSize()
        corner, room = button.mapToGlobal(QPoint()), button.window().geometry()
        top = corner.y() + button.height() + GAP
        if top + self.height() > room.bottom():
            top = corner.y() - GAP - self.height()
        self.move(max(min(corner.x(), room.right() - self.width()), room.left()), max(top, room.top()))
        self.show()
