import os
import signal
import subprocess
import sys
import threading
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QScrollBar

from benchmarks import driving, monkey
from painter.api.history.session import recall
from painter.compose.compose import compose
from painter.gui.shell import messages
from painter.gui.shell.window import Window
from painter.gui.widgets import theme
from painter.gui.widgets.drawing import to_pixels

linux = pytest.mark.skipif(sys.platform != "linux", reason="about X11 and signals")


def test_everything_comes_back_after_a_restart(user, sequences):
    user.drop(sequences)
    user.window.focus.set_color("red", "#123456")
    user.pick("medium", "Pastel")
    user.command("lock_brush")
    recipe, pixels = user.painting.recipe, to_pixels(user.canvas.image)
    user.relaunch()
    assert (user.workspace.spec.recipe, user.workspace.locks) == (recipe, ("brush",))
    assert user.workspace.artist.palette.hex["red"] == "#123456"
    assert user.studio.artist.save.isVisible()
    assert user.studio.settings.of["medium"].currentText() == "Pastel"
    assert np.array_equal(to_pixels(user.canvas.image), pixels)


def test_the_session_is_on_disk_without_closing_in_case_of_a_crash(user):
    user.enter("seed", "42")
    driving.wait_until(lambda: recall().artwork.recipe.seed == 42)
    assert np.array_equal(recall().artwork.state, user.painting.state)


def test_a_labeled_sample_and_progress_stand_in_while_the_first_launch_compiles(qapp, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(
        "painter.gui.session.restoring.load_artist", lambda _, progress: compiled.wait(30) and progress(0, "")
    )
    window = Window()
    window.show()
    window.begin()
    try:
        driving.wait_until(window.activities[0].isVisible)
        assert not window.studio.canvas.image.isNull()
        assert window.studio.footer.words.text().startswith("A sample by Mira Solen")
        assert not window.commands["export"].isEnabled()
    finally:
        window.shut_down()
        compiled.set()
        driving.close_window(window)


def test_an_unexpected_error_goes_to_a_dialog_and_a_log(user, home, monkeypatch):
    shown = user.painting
    monkeypatch.setattr(sys, "excepthook", partial(messages.report, user.window))

    def faulty(artist, recipe, *rest):
        return 1 / 0 if recipe.seed in (1, 2) else compose(artist, recipe, *rest)

    monkeypatch.setattr("painter.api.paintings.painting.compose", faulty)
    user.enter("seed", "1")
    user.enter("seed", "2")
    driving.pause(0.01)
    assert "still here" in user.message()
    assert (home / "logs" / "painter.log").read_text().count("ZeroDivisionError") == 2
    assert user.canvas.painting is shown


@pytest.mark.parametrize("changed", ["artist", "painting"])
def test_it_paints_with_no_writable_home_and_asks_before_work_is_lost(user, tmp_path, monkeypatch, changed):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PAINTER_HOME", str(tmp_path / "file" / "home"))
    user.relaunch()
    assert user.canvas.finished
    user.click("Favorite")
    assert "Cannot write" in user.message()
    if changed == "artist":
        user.window.focus.set_color(user.painting.palette.names[0], "#123456")
    else:
        user.command("flip")
    driving.wait_until(lambda: not user.window.restorer.writable)
    user.will("Cancel")
    assert not user.window.close()


def test_the_theme_changes_and_is_remembered(user):
    user.command("dark")
    user.relaunch()
    assert user.canvas.grab().toImage().pixelColor(1, 1) == theme.DARK.surround
    user.command("light")
    assert user.canvas.grab().toImage().pixelColor(1, 1) == theme.LIGHT.surround


def test_freed_memory_is_given_back_once_the_window_rests(user, monkeypatch):
    given = threading.Event()
    monkeypatch.setattr("painter.gui.shell.window.REST_MS", 20)
    monkeypatch.setattr("painter.base.process.give_back", given.set)
    user.relaunch()
    driving.wait_until(given.is_set)
    given.clear()
    user.click("Paint")
    driving.wait_until(given.is_set)


def test_it_fits_a_small_screen_and_every_control_has_a_name(user):
    for kind in (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit):
        for control in user.window.findChildren(kind):
            assert control.accessibleName() or not control.isVisible() or isinstance(control, QScrollBar)
    user.press("Ctrl+2")
    least = user.window.minimumSizeHint()
    assert least.width() <= 1280
    assert least.height() <= 660  # under a title bar and above a task bar
    keys = [keys.toString() for action in user.window.commands.values() for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_tab_reaches_every_control(user, pictures):
    user.drop(pictures)
    user.adjust(layout="blocks", detail=0.25)
    assert user.canvas.hasFocus()
    reached = set()
    for _ in range(50):
        QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Tab)
        reached.add(user.window.focusWidget())
    studio = user.studio
    shown = [control for name, control in studio.settings.of.items() if name != "photo_colors"]
    assert reached >= {*shown, studio.bar.lock, studio.artist.samples}


def test_space_presses_a_button_that_was_tabbed_to(user):
    shown = user.painting
    user.button("Variations").setFocus()
    user.press("Space")
    assert user.studio.variations.isVisible()
    assert user.painting is shown


def test_space_paints_only_in_the_studio(user):
    shown = user.painting
    user.press("Ctrl+2")
    user.press("Space")
    assert user.painting is shown
    user.press("Ctrl+Return")
    assert user.painting is not shown


@pytest.mark.long
def test_a_short_run_of_random_actions(user, tmp_path):
    user.watch.stop()
    assert monkey.run(user.window, tmp_path, actions=40, seed=1).crashes == []


def python(code, **environment):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run(
        [sys.executable, "-c", code], env=kept | environment, capture_output=True, text=True, timeout=120
    )


RUN = "import sys; from painter.gui.shell.app import run; sys.exit(run())"


@linux
def test_no_display_is_a_plain_message():
    result = python(RUN)
    assert result.returncode == 2
    assert result.stderr.startswith("Painter cannot open its window: there is no display")


@linux
@pytest.mark.parametrize("library", ["libxcb-icccm.so.4", "libEGL.so.1"])
@pytest.mark.long
def test_a_missing_library_is_named_with_its_cure(tmp_path, library):
    (tmp_path / library).touch()
    result = python(RUN, LD_LIBRARY_PATH=str(tmp_path), DISPLAY=str(tmp_path / "display"))
    assert result.returncode == 2
    assert "sudo apt install" in result.stderr
    assert "Traceback" not in result.stderr


@linux
@pytest.mark.long
def test_ctrl_c_ends_a_job_cleanly_and_the_picture_is_sharp_at_scale_two(home):
    code = """
import os, signal, sys
from painter.gui.shell import app
from painter.gui.shell import window
def begin(self, path):
    def interrupt():
        canvas = self.studio.canvas
        print(canvas.image.width() / canvas.place.width())
        self.window().artist_actions.job.start(lambda progress: [progress(0, "") for _ in iter(int, 1)], print)
        os.kill(os.getpid(), signal.SIGINT)
    self.studio.canvas.whole.arrived.connect(interrupt)
    self.restorer.begin("ada-strip")
window.Window.begin = begin
sys.exit(app.run())
"""
    result = python(code, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="2")
    assert result.returncode == 128 + signal.SIGINT
    assert "Traceback" not in result.stderr
    assert result.stdout.split()[0] == "2.0"
    assert recall().artist.name == "ada-strip"
    assert not list(home.rglob("*.part"))
