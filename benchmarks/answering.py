"""How soon the window answers Paint, a slider and an edit."""

import time
from collections.abc import Iterable, Iterator

import numpy as np
from PySide6.QtCore import QPointF, QSize

from benchmarks.driving import fresh_window, pause, settle, wait_until
from benchmarks.timing import Row, Time, middle, timed, within
from painter.api.paintings.directing import things
from painter.gui.artists.names import bundled
from painter.gui.canvas.view import HURRY_SECONDS
from painter.gui.shell.window import Window
from painter.model.edit import Edit
from painter.model.painting import Painting

CANVAS = QSize(1280, 960)
ROUNDS, FRAMES = 5, 60
CASES = (("ines-duna", "own"), ("mira-solen", "hills"))
SLIDERS = (("brush", 1.01, 2.0), ("stickiness", 0.01, 0.8), ("style", 0.3, 1.0))
STAGES = {"first strokes": 0.1, "a draft": 0.3, "finished": 1.5}  # and the seconds allowed for each


def painted(window: Window, seed: int | None) -> list[Time]:
    """Presses Paint, and gives the time until each of the `STAGES` is on screen."""
    canvas, before, drafts = window.studio.canvas, window.studio.canvas.painting, list[object]()
    noting = window.workspace.drafted.connect(lambda draft: isinstance(draft, Painting) and drafts.append(canvas.draft))
    wall, cpu, times = time.perf_counter(), time.process_time(), []
    window.workspace.paint(seed)
    for shown in (
        lambda: canvas.draft or canvas.seen is not before,
        lambda: (drafts and canvas.draft is not drafts[0]) or canvas.seen is not before,
        lambda: canvas.painting is not before and canvas.finished,
    ):
        wait_until(shown)
        canvas.repaint()
        times.append(Time(time.perf_counter() - wall, time.process_time() - cpu))
    window.workspace.disconnect(noting)
    settle(window)
    return times


def edited(window: Window, edit: Edit) -> Time:
    """The time until the edit is on screen. It is then undone."""
    canvas, before = window.studio.canvas, window.studio.canvas.painting
    window.studio.selection.select_at(QPointF(0.5, 0.1))
    settle(window)

    def make() -> None:
        window.studio.selection.edit(edit)
        wait_until(lambda: canvas.painting is not before and canvas.finished)
        canvas.repaint()

    took = timed(make, runs=1, warm=False)
    window.workspace.undo()
    settle(window)
    return took


def take_up(window: Window, artist: str) -> None:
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

    for pictures in (canvas.draft_changed, canvas.whole.arrived):
        pictures.connect(note)
    began = time.perf_counter()
    for value in values:
        window.workspace.drag(**{setting: value})
        pause(1 / FRAMES)
    ended = time.perf_counter()
    wait_until(lambda: times)
    for pictures in (canvas.draft_changed, canvas.whole.arrived):
        pictures.disconnect(note)
    window.workspace.let_go()
    window.workspace.undo()
    settle(window)
    return times[0] - began, (len(times) - 1) / max(ended - times[0], 1 / FRAMES)


def _painting(window: Window, artist: str, layout: str) -> Iterator[Row]:
    take_up(window, artist)
    window.workspace.adjust(layout=layout)
    window.studio.canvas.reveals = True

    def after_a_pause(seed: int | None) -> list[Time]:
        settle(window)
        pause(HURRY_SECONDS)
        return painted(window, seed)

    for (stage, seconds), *times in zip(STAGES.items(), *map(after_a_pause, range(ROUNDS)), strict=True):
        yield within(f"A typed seed, {layout}: {stage}", middle(times), seconds)
    yield within(
        f"Paint after a pause, {layout}: first strokes", middle([after_a_pause(None)[0] for _ in range(3)]), 0.1
    )
    for setting, low, high in SLIDERS:
        _drag(window, setting, [high])  # not counted, since it may compile a kernel
        wait, rate = _drag(window, setting, np.linspace(low, high, 2 * FRAMES).tolist())
        result = f"{rate:.1f} drafts a second, the first in {wait * 1000:.0f} ms"
        yield Row(f"{setting.capitalize()} dragged, {layout}", result, "10 a second", rate >= 10)


def _editing(window: Window) -> Iterator[Row]:
    window.workspace.adjust(layout="water", with_things=("boat", "tree"), seed=1)
    settle(window)
    by_area = sorted(things(window.studio.canvas.painting), key=lambda thing: thing.area)
    tree, boat = ({thing.kind: thing.id for thing in by_area}[kind] for kind in ("tree", "boat"))
    edits = [Edit.flip(boat), Edit.move(tree, -0.1), Edit.remove(boat), Edit.reroll(tree), Edit.add("boat")]
    edits += [Edit.copy(boat, 0.1, 0), Edit.recolor("sky-1", "orange"), Edit.repaint(0.3, 0.3, 0.6, 0.6), Edit.flip()]
    edited(window, Edit.flip(tree))  # not counted either
    for edit in edits:
        yield within(f"An edit: {edit}", edited(window, edit), 0.5)


def measure() -> Iterator[Row]:
    with fresh_window() as window:
        for case in CASES:
            yield from _painting(window, *case)
        yield from _editing(window)
