import random
import shutil
from functools import partial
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
from painter.gui.shell.opening import Purpose
from painter.gui.shell.window import BareWindow

SIZE = (1060, 680)


class Driver:
    """Works a window that has no panels, which is enough to test its logic. Each call waits for what it starts."""

    def __init__(self):
        self.answers = []
        self.watch = QTimer(interval=15)
        self.watch.timeout.connect(lambda: self.answers and QTimer.singleShot(0, self._answer))
        self.watch.start()
        self.launch()

    def another_window(self):
        window = BareWindow()
        window.restorer.begin("ada-strip")
        driving.settle(window)
        return window

    def launch(self):
        self.window = self.another_window()
        self.workspace = self.window.workspace

    def command(self, name):
        workspace, artists = self.workspace, self.window.artist_actions
        {
            "paint": workspace.paint,
            "back": partial(workspace.step, -1),
            "forward": partial(workspace.step, 1),
            "undo": partial(artists.retrace, workspace.undo),
            "redo": partial(artists.retrace, workspace.redo),
            "save": artists.save,
            "export": self.window.exporter.export,
        }[name]()
        self.settle()

    def adjust(self, **settings):
        self.workspace.adjust(**settings)
        self.settle()

    def drop(self, *paths, purpose=Purpose.LEARN):
        self.window.opener.open(paths, purpose)
        self.settle()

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

    def pick(self, choice, words):
        choice = self.studio.settings.of[choice] if isinstance(choice, str) else choice
        assert choice.findText(words) >= 0
        choice.setCurrentText(words)
        choice.activated.emit(choice.currentIndex())
        self.settle()

    def message(self):
        """Reads the one message that is showing, and closes it."""
        (box,) = (box for box in self.window.findChildren(QMessageBox) if box.isVisible())
        assert box.textFormat() == Qt.TextFormat.PlainText
        words = box.text()
        box.close()
        return words


class User(Driver):
    """Someone at the whole window."""

    def another_window(self):
        return driving.open_window("ada-strip", SIZE)

    def launch(self):
        super().launch()
        self.studio, self.canvas = self.window.studio, self.window.studio.canvas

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


@pytest.fixture(scope="session")
def quick_session(new_home):
    """The state folder of a last session whose painting takes no time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAINTER_HOME", str(folder := new_home()))
        artist = load_artist("ada-strip")
        quick = paint(artist, seed=0, layout="strip", medium="flat", style=0)
        remember(artist, quick, quick.image((8, 6)))
    return folder / "state"


@pytest.fixture
def bare(qtbot, small_scenes, home, quick_session, monkeypatch):
    yield from driven(Driver, home, quick_session, monkeypatch)


@pytest.fixture
def user(qtbot, small_scenes, home, quick_session, monkeypatch):
    yield from driven(User, home, quick_session, monkeypatch)


def driven(kind, home, quick_session, monkeypatch):
    """Pictures are small, and nothing is loaded or painted ahead."""
    before = driving.own_threads()
    shutil.copytree(quick_session, home / "state", dirs_exist_ok=True)
    (home / "state" / "window.ini").write_text("[General]\nreveal=no\nfine_tuning=yes\n")
    monkeypatch.setattr("painter.export.measures.DEFAULT_PIXELS", 200 * 150)
    monkeypatch.setattr("painter.export.measures.REPLAY_PIXELS", 100 * 75)
    monkeypatch.setattr("painter.api.history.session.PICTURE_SIDE", 16)
    monkeypatch.setattr("painter.gui.studio.tab.IDLE_MS", 600_000)
    monkeypatch.setattr("painter.gui.session.restoring._prepare", lambda _: None)
    monkeypatch.setattr(driving, "POLL_MS", 4)
    random.seed(0)
    user = kind()
    yield user
    user.watch.stop()
    unread = [box.text() for box in user.window.findChildren(QMessageBox) if box.isVisible()]
    driving.close_window(user.window)
    for thread in driving.own_threads() - before:
        thread.join(5)
    assert driving.own_threads() <= before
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
