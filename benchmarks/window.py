"""How smoothly the window moves, how long it stalls, and how soon it opens."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest

from benchmarks.answering import FRAMES, painted, take_up
from benchmarks.driving import fresh_window, pause, settle, wait_until
from benchmarks.timing import Row, middle, timed, within
from painter.api.paintings.directing import things
from painter.gui.artists.names import bundled
from painter.gui.export.exporter import ExportDialog
from painter.gui.export.subjects import StudioPainting
from painter.gui.shell.window import Window

GLANCE_SECONDS = 0.05  # so that the clock ticks on both sides of a stall
FRAME_SLACK = 0.97  # timers tick in whole milliseconds

# Prints the time at which each thing is on screen, in a program that is otherwise the real one.
LAUNCH = """
import sys, time
from painter.gui.shell import app
from painter.gui.shell import window
begin = window.Window.begin
def watched(self, path):
    canvas = self.studio.canvas
    def note(what):
        canvas.repaint()
        print(what, time.time(), flush=True)
    self.restorer.standing_in.connect(lambda: note("picture"))
    canvas.whole.arrived.connect(lambda: canvas.finished and (note("painting"), self.close()))
    begin(self, path)
window.Window.begin = watched
sys.exit(app.run())
"""


def _launch(**environment: str) -> dict[str, float]:
    began = time.time()
    settings = {"QT_QPA_PLATFORM": "offscreen"} | dict(os.environ) | environment
    lines = subprocess.run([sys.executable, "-c", LAUNCH], env=settings, capture_output=True, text=True, check=True)
    return {what: float(when) - began for what, when in map(str.split, reversed(lines.stdout.splitlines()))}


def _seconds(work: str, took: float, most: float) -> Row:
    return Row(work, f"{took:.2f} s", f"{most:g} s", took <= most)


def launches() -> Iterator[Row]:
    with TemporaryDirectory() as home, TemporaryDirectory() as kernels:
        first = _launch(PAINTER_HOME=home, NUMBA_CACHE_DIR=kernels)
        later = [_launch(PAINTER_HOME=home, NUMBA_CACHE_DIR=kernels) for _ in range(3)]
    yield _seconds("First launch ever: the window, a picture and progress", first["picture"], 3)
    yield _seconds("First launch ever: its first painting", first["painting"], 20)
    yield _seconds("Launch: the last painting on screen", median(each["picture"] for each in later), 1.5)
    yield _seconds("Launch: that painting live, with its strokes", median(each["painting"] for each in later), 1.5)


@contextmanager
def _stalls(gaps: list[float]) -> Iterator[None]:
    ticks: list[float] = []
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield
    timer.stop()
    gaps += [later - earlier for earlier, later in pairwise(ticks)]


def _rate(work: str, frames_a_second: float) -> Row:
    return Row(work, f"{frames_a_second:.0f} frames a second", str(FRAMES), frames_a_second >= FRAMES * FRAME_SLACK)


def painting(window: Window, gaps: list[float]) -> Iterator[Row]:
    finished = []
    for artist in bundled():
        take_up(window, artist)
        with _stalls(gaps):
            finished += [painted(window, seed)[-1] for seed in range(3)]
    yield within("A typed seed: finished, median of the bundled artists", middle(finished), 1.5)
    yield within(f"The same, slowest of {len(finished)}", max(finished, key=lambda each: each.wall), 1.5)


def moving(window: Window) -> Iterator[Row]:
    canvas, frames = window.studio.canvas, []
    canvas.whole.arrived.connect(lambda: frames.append(time.perf_counter()))
    canvas.playhead.play_or_pause()
    wait_until(lambda: not canvas.playhead.playing)
    yield _rate("Replay", (len(frames) - 1) / (frames[-1] - frames[0]))
    for work, move in (("Zoom", lambda: canvas.zoom_by(1.02)), ("Pan", lambda: canvas.pan(QPointF(3, 2)))):
        yield _rate(work, 1 / timed(lambda move=move: (move(), canvas.repaint()), runs=FRAMES).wall)
    canvas.zoom_by(0)
    settle(window)


def dragging(window: Window) -> Iterator[Row]:
    studio, left = window.studio, Qt.MouseButton.LeftButton
    canvas, place = studio.canvas, studio.canvas.place
    window.workspace.adjust(layout="water", with_things=("boat", "tree"))
    settle(window)
    largest = {thing.kind: thing.id for thing in sorted(things(canvas.painting), key=lambda thing: thing.area)}
    tree = studio.selection.map.named(largest["tree"])
    shares = (QPointF(x, y) / 50 for x in range(50) for y in range(50))
    share = next(share for share in shares if studio.selection.map.at(share) is tree)
    grip = (place.topLeft() + QPointF(share.x() * place.width(), share.y() * place.height())).toPoint()
    QTest.mousePress(canvas, left, pos=grip)
    steps = count(20)
    frame = timed(lambda: (QTest.mouseMove(canvas, grip - QPoint(next(steps), 0)), canvas.repaint()), runs=FRAMES)
    yield _rate("Drag a tree", 1 / frame.wall)
    QTest.mouseRelease(canvas, left, pos=grip)
    settle(window)
    window.workspace.adjust(layout="auto", with_things=())
    settle(window)


def cropping(window: Window) -> Iterator[Row]:
    assert window.workspace.shown
    dialog = ExportDialog(window, StudioPainting(window.workspace.shown, ()))
    dialog.show()
    dialog.page.show_value("A2")
    dialog.panels.show_value(3)
    settle(window)
    shares = (step / FRAMES % 1 for step in count())
    frame = timed(lambda: (dialog.preview.move_crop((0.5, next(shares))), dialog.preview.repaint()), runs=FRAMES)
    yield _rate("Drag a triptych's crop", 1 / frame.wall)
    dialog.reject()


def measure() -> Iterator[Row]:
    gaps: dict[str, list[float]] = {"painting": [], "learning": [], "variations": [], "an A2 export": []}
    gaps |= {"the first opening of the Chain tab": [], "a change of theme": []}
    with fresh_window() as window, TemporaryDirectory() as folder:
        yield from painting(window, gaps["painting"])
        take_up(window, "mira-solen")
        with _stalls(gaps["learning"]):
            window.artist_actions.learn(sorted(bundled()["mira-solen"].path.glob("*.jpg")))
            settle(window)
        window.workspace.paint(1)
        settle(window)
        yield from moving(window)
        yield from dragging(window)
        yield from cropping(window)
        artwork, target = window.studio.canvas.painting, Path(folder, "print.png")
        with _stalls(gaps["an A2 export"]):
            window.exporter.job.start(lambda progress: artwork.save(target, paper="A2", progress=progress), str)
            settle(window)
        window.commands["variations"].trigger()
        with _stalls(gaps["variations"]):
            nine = timed(lambda: (window.studio.paint(), settle(window)), runs=3)
        yield Row("Nine variations", str(nine))
        for job, command in (("the first opening of the Chain tab", "chain"), ("a change of theme", "dark")):
            with _stalls(gaps[job]):
                pause(GLANCE_SECONDS)
                window.commands[command].trigger()
                settle(window)
                pause(GLANCE_SECONDS)
    for job, lengths in gaps.items():
        yield Row(f"Longest stall during {job}", f"{max(lengths) * 1000:.0f} ms", "50 ms", max(lengths) <= 0.05)
    yield from launches()
