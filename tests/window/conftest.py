import random
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMessageBox

from benchmarks import driving
from painter.api.artists.library import load_artist
from painter.api.history.session import remember
from painter.api.paintings.painting import paint
from painter.gui.session.preferences import prefer


class User:
    """Someone at the window. Each deed waits until the window has done what it asked."""

    def __init__(self):
        self.answers, self.met = [], []
        self.watch = QTimer(interval=2)
        self.watch.timeout.connect(lambda: QTimer.singleShot(0, self._answer))
        self.watch.start()
        artist = load_artist("ada-strip")
        quick = paint(artist, seed=0, layout="strip", medium="flat")
        remember(artist, quick, quick.image((8, 6)))
        self.launch()

    def launch(self):
        self.window = driving.open_window("ada-strip")
        self.workspace, self.studio, self.canvas = self.window.workspace, self.window.studio, self.window.studio.canvas

    def relaunch(self):
        driving.close_window(self.window)
        self.launch()

    @property
    def painting(self):
        return self.workspace.shown.painting

    def settle(self):
        driving.settle(self.window)

    def will(self, *answers):
        """What to do in each of the next dialogs: a button's words, a path to choose, or a function."""
        self.answers += answers

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or not self.answers or dialog.property("answered"):
            return
        dialog.setProperty("answered", True)
        answer = self.answers.pop(0)
        try:
            if isinstance(answer, Path):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
                dialog.accept()
            elif isinstance(answer, str):
                self.button(answer, dialog).click()
            else:
                answer(dialog)
        except BaseException:
            dialog.done(0)
            raise

    def button(self, words, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        (button,) = (
            b for b in buttons if b.isVisible() and words in (b.text().replace("&", "").strip(), b.accessibleName())
        )
        return button

    def click(self, target):
        QTest.mouseClick(self.button(target) if isinstance(target, str) else target, Qt.MouseButton.LeftButton)
        self.settle()

    def press(self, keys):
        self.window.activateWindow()
        driving.wait_until(self.window.isActiveWindow)
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        self.settle()

    def command(self, name):
        assert self.window.commands[name].isEnabled()
        self.window.commands[name].trigger()
        self.settle()

    def pick(self, choice, words):
        choice = self.studio.settings.of[choice] if isinstance(choice, str) else choice
        assert choice.findText(words) >= 0
        choice.setCurrentText(words)
        choice.activated.emit(choice.currentIndex())
        self.settle()

    def choose(self, chooser, words):
        (item,) = chooser.grid.findItems(words, Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchCaseSensitive)
        chooser.grid.scrollToItem(item)
        middle = chooser.grid.visualItemRect(item).center()
        QTest.mouseClick(chooser.grid.viewport(), Qt.MouseButton.LeftButton, pos=middle)
        self.settle()

    def enter(self, setting, digits):
        box = self.studio.settings.of[setting]
        box.selectAll()
        QTest.keyClicks(box, digits)
        QTest.keyClick(box, Qt.Key.Key_Return)
        self.settle()

    def drop(self, *paths, on=None):
        driving.drop(self.window, on or self.studio.bar, paths)
        self.settle()

    def message(self):
        """Reads the one message that is showing, and closes it."""
        (box,) = (box for box in self.window.findChildren(QMessageBox) if box.isVisible())
        assert box.textFormat() == Qt.TextFormat.PlainText
        words = box.text()
        box.close()
        return words


@pytest.fixture
def user(qtbot, home):
    before = set(threading.enumerate())
    prefer("reveal", "no")
    prefer("fine_tuning", "yes")
    random.seed(0)
    user = User()
    yield user
    user.watch.stop()
    unread = [box.text() for box in user.window.findChildren(QMessageBox) if box.isVisible()]
    driving.close_window(user.window)
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
    assert set(threading.enumerate()) <= before
    assert not user.answers, "a dialog never came"
    assert not unread


@pytest.fixture
def pictures(tmp_path):
    folder = tmp_path / "Tom & <b>Jo"
    folder.mkdir()
    for number in range(3):
        rng = np.random.default_rng(number)
        image = Image.new("RGB", (120, 90), (40, 90, 160))
        for x, y in rng.integers(-10, 100, (14, 2)):
            ImageDraw.Draw(image).ellipse((x, y, x + 30, y + 22), tuple(rng.integers(0, 255, 3)))
        image.save(folder / f"{number}.png")
    return folder


@pytest.fixture
def sequences(tmp_path):
    path = tmp_path / "flags.txt"
    path.write_text("red blue red gold\nblue gold gold red\ngold red blue\n")
    return path
