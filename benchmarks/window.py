"""How quickly the window answers: `python -m benchmarks.window`."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QSize, Qt, QTimer
from PySide6.QtTest import QTest

from benchmarks.driving import fresh_window, pause, settle, wait_until
from benchmarks.timing import Row, Time, middle, timed, within
from painter.api.artists.library import DEFAULT_ARTIST
from painter.api.paintings.directing import things
from painter.gui.artists.names import bundled
from painter.gui.canvas.view import HURRY_SECONDS
from painter.gui.export.dialog import ExportDialog
from painter.gui.export.subjects import StudioPainting
from painter.gui.shell.window import Window
from painter.model.edit import Edit

CANVAS = QSize(1280, 960)
ROUNDS = 5
CASES = (("ines-duna", "own"), (DEFAULT_ARTIST, "hills"))
SLIDERS = (("brush", 1.01, 2.0), ("stickiness", 0.01, 0.8))
GLANCE_SECONDS = 0.05  # so that the clock ticks on both sides of a stall
FRAMES = 60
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


def _paint(window: Window, seed: int | None, shown: Callable[[], object]) -> Time:
    canvas, before = window.studio.canvas, window.studio.canvas.painting

    def press() -> None:
        window.workspace.paint(seed)
        wait_until(lambda: (canvas.drafts.latest or canvas.whole.latest.shot.painting is not before) and shown())
        canvas.repaint()

    took = timed(press, runs=1, warm=False)
    settle(window)
    return took


def _rate(work: str, frames_a_second: float) -> Row:
    return Row(work, f"{frames_a_second:.0f} frames a second", str(FRAMES), frames_a_second >= FRAMES * FRAME_SLACK)


def _take_up(window: Window, artist: str) -> None:
    """On a canvas of the usual size, with the reveal off."""
    window.studio.canvas.reveals = False
    window.artist_actions.load(bundled()[artist].path)
    settle(window)
    window.workspace.adjust(aspect=CANVAS.width() / CANVAS.height())
    settle(window)
    window.resize(window.size() + CANVAS - window.studio.canvas.image.size())
    settle(window)


def _drag(window: Window, setting: str, values: Iterable[float]) -> tuple[float, float]:
    """Moves a slider once a frame. Gives the seconds until the first new picture, and then the pictures a second."""
    canvas, times = window.studio.canvas, []

    def note() -> None:
        canvas.repaint()
        times.append(time.perf_counter())

    for pictures in (canvas.drafts.changed, canvas.whole.arrived):
        pictures.connect(note)
    began = time.perf_counter()
    for value in values:
        window.workspace.drag(**{setting: value})
        pause(1 / FRAMES)
    ended = time.perf_counter()
    wait_until(lambda: times)
    for pictures in (canvas.drafts.changed, canvas.whole.arrived):
        pictures.disconnect(note)
    window.workspace.let_go()
    window.workspace.undo()
    settle(window)
    return times[0] - began, (len(times) - 1) / max(ended - times[0], 1 / FRAMES)


def responding(window: Window) -> Iterator[Row]:
    canvas = window.studio.canvas
    for artist, layout in CASES:
        _take_up(window, artist)
        window.workspace.adjust(layout=layout)
        settle(window)
        finished = [_paint(window, seed, lambda: canvas.finished) for seed in range(ROUNDS)]
        yield within(f"A typed seed, {layout}: finished, with the reveal off", middle(finished), 0.4)
        canvas.reveals = True
        first = []
        for seed in range(ROUNDS, ROUNDS + 3):
            pause(HURRY_SECONDS)
            first.append(_paint(window, seed, lambda: True))
        yield within(f"A typed seed, {layout}: its first stroke on screen", middle(first), 0.1)
        for setting, low, high in SLIDERS:
            _drag(window, setting, [high])  # not counted, since it may compile a kernel
            wait, rate = _drag(window, setting, np.linspace(low, high, 2 * FRAMES).tolist())
            yield Row(
                f"{setting.capitalize()} moved, {layout}: first draft", f"{wait * 1000:.0f} ms", "100 ms", wait <= 0.1
            )
            yield Row(f"{setting.capitalize()} dragged, {layout}", f"{rate:.1f} drafts a second", "10", rate >= 10)
        window.workspace.adjust(layout="auto")


def painting(window: Window, gaps: list[float]) -> Iterator[Row]:
    canvas, finished, first, typed = window.studio.canvas, [], [], []
    for artist in bundled():
        _take_up(window, artist)
        with _stalls(gaps):
            finished += [_paint(window, seed, lambda: canvas.finished) for seed in range(ROUNDS)]
        canvas.reveals = True
        pause(HURRY_SECONDS)
        first.append(_paint(window, None, lambda: True))
        pause(HURRY_SECONDS)
        typed.append(_paint(window, ROUNDS, lambda: True))
    size = f"{canvas.image.width()}×{canvas.image.height()}"
    yield within("Paint after a pause: first strokes on screen, median of the bundled artists", middle(first), 0.1)
    yield within("A typed seed, which cannot be composed ahead: the same", middle(typed), 0.1)
    yield within(f"A typed seed: finished at {size} with the reveal off, median", middle(finished), 0.4)
    yield within(f"A typed seed: the same, slowest of {len(finished)}", max(finished, key=lambda each: each.wall), 0.4)


def moving(window: Window) -> Iterator[Row]:
    canvas, frames = window.studio.canvas, []
    canvas.whole.arrived.connect(lambda: frames.append(time.perf_counter()))
    canvas.playhead.play_or_pause()
    wait_until(lambda: not canvas.playhead.playing)
    yield _rate("Replay", (len(frames) - 1) / (frames[-1] - frames[0]))
    for work, move in (("Zoom", lambda: canvas.zoom_by(1.02)), ("Pan", lambda: canvas.pan(QPointF(3, 2)))):
        yield _rate(work, 1 / timed(lambda move=move: (move(), canvas.repaint()), runs=FRAMES).wall)
    canvas.zoom_to_fit()
    settle(window)


def editing(window: Window) -> Iterator[Row]:
    studio, left = window.studio, Qt.MouseButton.LeftButton
    canvas, overlay, place = studio.canvas, studio.overlay, studio.canvas.viewport.painting
    window.workspace.adjust(layout="water", with_things=("boat", "tree"))
    settle(window)
    largest = {thing.kind: thing.id for thing in sorted(things(canvas.painting), key=lambda thing: thing.area)}
    edits = Edit.move(largest["tree"], -0.2), Edit.remove(largest["boat"]), Edit.reroll(largest["tree"])
    for edit in (*edits, Edit.recolor("sky-1", "orange"), Edit.repaint(0.3, 0.3, 0.6, 0.6)):

        def make(edit: Edit) -> None:
            before = canvas.painting
            studio.selection.edit(edit)
            wait_until(lambda: canvas.painting is not before and canvas.finished)
            canvas.repaint()

        times = []
        for run in range(3):
            studio.selection.select_at(QPointF(0.5, 0.1))
            settle(window)
            # An unused field differs each time, so that the window cannot reuse the last result.
            times.append(timed(partial(make, replace(edit, radius=run / 100)), runs=1, warm=False))
            window.workspace.undo()
            settle(window)
        yield within(f"An edit on screen at {canvas.image.width()}×{canvas.image.height()}: {edit}", middle(times), 0.2)
    tree = studio.selection.map.named(largest["tree"])
    shares = (QPointF(x, y) / 50 for x in range(50) for y in range(50))
    share = next(share for share in shares if studio.selection.map.at(share) is tree)
    grip = (place.topLeft() + QPointF(share.x() * place.width(), share.y() * place.height())).toPoint()
    QTest.mousePress(overlay, left, pos=grip)
    steps = count(20)
    frame = timed(lambda: (QTest.mouseMove(overlay, grip - QPoint(next(steps), 0)), canvas.repaint()), runs=FRAMES)
    yield _rate("Drag a tree", 1 / frame.wall)
    QTest.mouseRelease(overlay, left, pos=grip)
    settle(window)
    window.workspace.adjust(layout="auto", with_things=())
    settle(window)


def cropping(window: Window) -> Iterator[Row]:
    assert window.workspace.shown
    dialog = ExportDialog(window, StudioPainting(window.workspace.shown, ()))
    dialog.show()
    dialog.choices.page.show_value("A2")
    dialog.choices.panels.show_value(3)
    settle(window)
    shares = (step / FRAMES % 1 for step in count())
    frame = timed(lambda: (dialog.choices.move_crop(0, (0.5, next(shares))), dialog.preview.repaint()), runs=FRAMES)
    yield _rate("Drag a triptych's crop", 1 / frame.wall)
    dialog.reject()


def measure() -> Iterator[Row]:
    gaps: dict[str, list[float]] = {"painting": [], "learning": [], "variations": [], "an A2 export": []}
    gaps |= {"the first opening of the Chain tab": [], "a change of theme": []}
    with fresh_window() as window, TemporaryDirectory() as folder:
        yield from painting(window, gaps["painting"])
        yield from responding(window)
        with _stalls(gaps["learning"]):
            window.artist_actions.learn([bundled()[DEFAULT_ARTIST].path])
            settle(window)
        window.workspace.paint(1)
        settle(window)
        yield from moving(window)
        yield from editing(window)
        yield from cropping(window)
        artwork, target = window.studio.canvas.painting, Path(folder, "print.png")
        with _stalls(gaps["an A2 export"]):
            window.exporter.job.start(lambda progress: artwork.save(target, paper="A2", progress=progress), str)
            settle(window)
        window.commands["variations"].trigger()
        with _stalls(gaps["variations"]):
            nine = timed(lambda: (window.studio.paint(), settle(window)), runs=3)
        yield within("Nine variations", nine, 2)
        for job, command in (("the first opening of the Chain tab", "chain"), ("a change of theme", "dark")):
            with _stalls(gaps[job]):
                pause(GLANCE_SECONDS)
                window.commands[command].trigger()
                settle(window)
                pause(GLANCE_SECONDS)
    for job, lengths in gaps.items():
        yield Row(f"Longest stall during {job}", f"{max(lengths) * 1000:.0f} ms", "50 ms", max(lengths) <= 0.05)
    yield from launches()


if __name__ == "__main__":
    for row in measure():
        print(f"{row.work}: {row.result} (target {row.target})", flush=True)
