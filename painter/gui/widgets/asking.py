"""Questions and messages. File dialogs remember a folder for each title, and ask before they overwrite."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QDialog, QFileDialog, QMessageBox, QWidget

from painter.gui.session.preferences import prefer, preference

Mode = QFileDialog.FileMode


def answered(dialog: QDialog) -> bool:
    """Whether a dialog was accepted. It is deleted once the caller has read it and returned to the event loop."""
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def color(parent: QWidget, title: str, first: QColor | str) -> str | None:
    chosen = QColorDialog.getColor(first, parent.window(), title)
    return chosen.name() if chosen.isValid() else None


def kinds(name: str, suffixes: Iterable[str]) -> str:
    """A file dialog's filter."""
    return f"{name} (*{' *'.join(suffixes)})"


def open_paths(parent: QWidget, title: str, kinds: str, mode: Mode, saving_as: str = "") -> list[Path]:
    pictures = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
    folder = preference(f"folders/{title}", pictures)
    dialog = QFileDialog(parent, title, folder if Path(folder).is_dir() else str(Path.home()), kinds)
    dialog.setFileMode(mode)
    if saving_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(saving_as).suffix)
        dialog.selectFile(saving_as)
    paths = [Path(name) for name in dialog.selectedFiles()] if answered(dialog) else []
    if paths:
        prefer(f"folders/{title}", str(paths[0].parent))
    return paths


def open_path(parent: QWidget, title: str, kinds: str) -> Path | None:
    return next(iter(open_paths(parent, title, kinds, Mode.ExistingFile)), None)


def save_path(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """A path that may be written, even if it exists. `name` is the suggestion, and gives the default extension."""
    return next(iter(open_paths(parent, title, kinds, Mode.AnyFile, name)), None)


def complain(parent: QWidget, message: str, details: str = "") -> None:
    """Returns at once, so a message never holds up other results. One that is showing is not shown twice."""
    if any(box.isVisible() and box.text() == message for box in parent.findChildren(QMessageBox)):
        return
    box = _box(parent, QMessageBox.Icon.Warning, message)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def choose(parent: QWidget, question: str, *answers: str) -> str | None:
    """The answer that was clicked, or None for Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    buttons = {answer: box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers}
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    answered(box)
    return next((answer for answer, button in buttons.items() if button is box.clickedButton()), None)


def confirm(parent: QWidget, question: str, verb: str) -> bool:
    return choose(parent, question, verb) == verb


def _box(parent: QWidget, icon: QMessageBox.Icon, words: str) -> QMessageBox:
    box = QMessageBox(icon, "Painter", words, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
