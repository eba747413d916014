"""The form that most dialogs share."""

from PySide6.QtWidgets import QDialog, QWidget

from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import Item, column, dialog_buttons, frame, row
from painter.gui.widgets.text import label, sentence


class PreviewDialog(QDialog):
    """A picture, and beside it the choices that it follows."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.job, self.problem = Job(self), label(role="problem", wrap=True)
        self._buttons, self.accept_button = dialog_buttons(self, verb)
        self.finished.connect(self.job.close)

    def lay_out(self, preview: QWidget, *choices: Item, width: int = 300) -> None:
        side = column(label(self.windowTitle(), "title"), *choices, self.problem, self._buttons, margins=(18, 16))
        preview.setMinimumSize(640, 540)
        self.setLayout(row(preview, frame(side, "right", width), gap=0))
        self.problem.hide()

    def show_problem(self, message: str = "") -> None:
        """With none, the dialog can be accepted."""
        self.problem.setText(message and sentence(message))
        self.problem.setVisible(bool(message))
        self.accept_button.setEnabled(not message)
