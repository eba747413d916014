"""Seeing the matrix in the painting: stickiness, the opening color, the twin, and pointing."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import driving
from painter.gui.chain.summary import PaintingChart
from painter.gui.widgets.drawing import to_pixels
from painter.model.edit import Edit


def point(widget, at):
    """QTest moves the real pointer, which cannot leave a small screen."""
    nothing = Qt.MouseButton.NoButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(widget, QMouseEvent(QEvent.Type.MouseMove, QPointF(at), QPointF(at), *nothing))


def middle_of(chart, *cell):
    points = (QPointF(x, y) for y in range(0, chart.height(), 5) for x in range(0, chart.width(), 5))
    return next(spot for spot in map(chart.spot_at, points) if spot.cell == cell).box.rect.center().toPoint()


@pytest.fixture
def chart(user):
    user.workspace.adjust(layout="weave", seed=3)
    user.settle()
    chart = user.studio.findChild(PaintingChart)
    chart.grab()
    return chart


def test_the_slider_changes_the_matrix_shown_and_edits_leave_it_out(user, chart):
    usual = chart.focus.analysis.chain
    user.studio.settings.of["stickiness"].setValue(20)
    user.settle()
    sticky = chart.focus.analysis.chain
    assert np.trace(sticky.matrix) > np.trace(usual.matrix)
    assert np.allclose(sticky.steady_state, usual.steady_state)
    assert np.array_equal(chart.focus.chain_to_edit().matrix, usual.matrix)


def test_a_click_on_the_start_row_chooses_the_opening_color_and_another_undoes_it(user, chart):
    color = user.painting.chain.names[-1]
    for start in (color, None):
        QTest.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=middle_of(chart, "START", color))
        user.settle()
        chart.grab()
        assert user.painting.recipe.start == user.studio.settings.of["start"].value == start
        assert (user.painting.chain.matrix[0, -2] == 1) == bool(start)


@pytest.mark.parametrize("asked", [{"more": ("magenta",)}, {"palette": ("navy", "magenta")}])
def test_a_color_that_was_asked_for_can_be_the_opening_color(user, chart, asked):
    user.workspace.adjust(**asked)
    user.settle()
    chart.grab()
    QTest.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=middle_of(chart, "START", "magenta"))
    user.settle()
    assert user.painting.palette.names[user.painting.state[0]] == user.painting.recipe.start == "magenta"
    user.pick("start", "Any color")
    user.pick("start", "magenta")
    assert user.painting.recipe.start == "magenta"


def test_one_click_shows_the_twin_and_escape_returns(user, chart):
    user.click("Compare with no memory")
    twins = user.studio.twins
    driving.wait_until(lambda: twins.words.text())
    own, twin = (picture.painting for picture in twins.pictures)
    assert own is user.painting
    assert np.ptp(twin.chain.matrix[1:-1], axis=0).max() < 1e-12
    assert "same steady state" in twins.words.text()
    assert user.window.minimumSizeHint().width() <= 1280
    user.press("Esc")
    assert user.canvas.isVisible()
    assert not user.window.commands["twins"].isChecked()


def test_a_stroke_lights_its_cell_and_the_cell_shows_its_strokes(user, chart):
    words, painting, plain = user.studio.footer.words, user.painting, user.canvas.image
    for step in range(8):  # some points are on the ground between the strokes
        point(user.studio.canvas, user.canvas.rect().center() + QPoint(step, step))
        user.settle()
        if chart.marked:
            break
    source, target = chart.marked
    point(chart.viewport(), middle_of(chart, source, target))
    driving.wait_until(lambda: "→" in words.text())
    assert user.canvas.image != plain
    names = np.array(painting.colors.names)[painting.state]
    before = np.where(np.diff(painting.walk, prepend=-1) > 0, "START", np.roll(names, 1))
    assert words.text().startswith(f"{source} → {target}: {((before == source) & (names == target)).sum():,} stroke")
    point(chart.viewport(), QPoint(5, chart.height() - 5))
    driving.wait_until(lambda: user.canvas.image == plain)


def pointed_at(user, *cell):
    """The caption, once that cell's strokes show."""
    user.window.focus.cell_pointed.emit(cell)
    user.settle()
    return user.studio.footer.words.text()


def test_a_cell_of_end_has_the_strokes_that_end_a_walk_and_a_few_strokes_are_ringed(user):
    user.adjust(layout="weave", seed=3, strokes=60)
    last = user.painting.state[np.diff(user.painting.walk, append=-1) != 0]
    assert f": {(last == last[0]).sum()} stroke" in pointed_at(user, user.painting.colors.names[last[0]], "END")
    assert (to_pixels(user.canvas.image) == 255).all(axis=2).sum() > 50


def test_a_cell_counts_no_stroke_of_a_retouch(user):
    user.adjust(layout="blocks", seed=3, strokes=300)
    user.workspace.edit(Edit.repaint(0, 0, 0.5, 1))
    user.settle()
    painting = user.painting
    names = np.array(painting.colors.names)[painting.state]
    before = np.where(np.diff(painting.walk, prepend=-1) != 0, "START", np.roll(names, 1))
    same = (before == before[-1]) & (names == names[-1])  # as the retouch's last step
    assert f": {same[: painting.first_strokes].sum()} stroke" in pointed_at(user, before.item(-1), names.item(-1))
