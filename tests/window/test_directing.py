"""Fixing a painting by working on it, asking for things, and copying its recipe."""

from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QCursor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QSlider

import painter
from benchmarks import driving
from painter.model.edit import Edit
from painter.render.replay import render

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def user(user):
    user.workspace.adjust(layout="water", with_things=("boat", "tree"), strokes=600, seed=3, style=0)
    user.settle()
    return user


def largest(user, kind):
    return max((thing for thing in painter.things(user.painting) if thing.kind == kind), key=lambda thing: thing.area)


def spot(user, kind):
    """A point on the screen in the middle of the largest thing of this kind."""
    mapped, place = user.studio.selection.map, user.canvas.place
    shown = mapped.named(largest(user, kind).id)
    across, down = np.meshgrid(*[np.linspace(0.05, 0.95, 15)] * 2)
    box = shown.box
    points = (
        box.topLeft() + QPointF(x * box.width(), y * box.height()) for x, y in zip(across.flat, down.flat, strict=True)
    )
    shares = [point for point in points if mapped.at(point) is shown]
    share = shares[len(shares) // 2]
    return (place.topLeft() + QPointF(share.x() * place.width(), share.y() * place.height())).toPoint()


def select(user, kind):
    QTest.mouseClick(user.studio.canvas, LEFT, pos=spot(user, kind))
    user.settle()


def drag(user, start, by):
    QTest.mousePress(user.studio.canvas, LEFT, pos=start)
    for part in (0.5, 1):
        QTest.mouseMove(user.studio.canvas, start + by * part)
    QTest.mouseRelease(user.studio.canvas, LEFT, pos=start + by)
    user.settle()


def test_a_dragged_thing_moves_its_matrix_shows_and_undo_brings_back_the_very_painting(user):
    before, boat, summary = user.painting, largest(user, "boat"), user.window.focus
    assert not user.studio.canvas.bar.isVisible()
    drag(user, spot(user, "boat"), QPoint(40, 0))
    moved = next(thing for thing in painter.things(user.painting) if thing.id == boat.id)
    assert moved.box[0] - boat.box[0] == pytest.approx(40 / user.canvas.place.width(), abs=0.002)
    assert summary.analysis.chain is user.painting.retouches[0].chain and user.studio.canvas.bar.isVisible()
    shown, whole = user.canvas.image.convertToFormat(QImage.Format.Format_RGBX8888), user.canvas.image.size().toTuple()
    on_screen = np.asarray(shown.constBits()).reshape(whole[1], whole[0], 4)[..., :3]
    assert np.abs(on_screen - render(user.painting, whole).astype(int)).mean() < 0.05
    user.press("Esc")
    assert np.array_equal(summary.analysis.chain.matrix, before.chain.matrix)
    select(user, "boat")
    assert summary.analysis.chain is user.painting.retouches[0].chain
    user.command("undo")
    assert user.painting is before


def test_a_corner_resizes(user):
    select(user, "boat")
    drag(user, user.studio.canvas.handles()[1].toPoint(), QPoint(15, -25))
    assert user.painting.recipe.edits[0].scale > 1.1


def test_the_buttons_beside_a_thing_and_their_edits_outlast_a_restart(user):
    boat = largest(user, "boat")
    select(user, "sky")
    user.click("Color")
    QApplication.activePopupWidget().findChild(QSlider).setValue(40)
    user.click(user.button("orange", QApplication.activePopupWidget()))
    select(user, "tree")
    user.click("Another")
    select(user, "boat")
    user.press("Del")
    edited = user.painting
    assert [edit.action for edit in edited.recipe.edits] == ["recolor", "reroll", "remove"]
    assert edited.recipe.edits[0].strength == 0.4
    user.relaunch()
    assert np.array_equal(user.painting.strokes.color, edited.strokes.color)
    user.command("undo")
    assert len(user.painting.recipe.edits) == 2 and largest(user, "boat").id == boat.id


def test_brushing_over_and_a_new_painting_has_no_edits(user):
    user.click("Brush over")
    drag(user, user.studio.canvas.rect().center(), QPoint(80, 10))
    (retouch,) = user.painting.retouches
    assert retouch.covers(0.55, 0.5) and not retouch.covers(0.2, 0.5)
    user.command("paint")
    assert not user.painting.retouches


def test_asking_adds_to_the_painting_in_view_and_no_button_moves(user):
    user.workspace.edit(Edit.remove(largest(user, "boat").id))
    user.settle()
    before, popover = user.painting, user.studio.ask_for
    user.click("Ask for")

    def places():
        buttons = popover.findChildren(QAbstractButton)
        return {each.accessibleName(): each.mapToGlobal(QPoint()) for each in buttons if each.isVisible()}

    at_first = places()
    user.click(user.button("Add sun", popover))
    (sun,) = {thing.id for thing in painter.things(user.painting)} - {thing.id for thing in painter.things(before)}
    assert user.studio.selection.shown.thing.id == sun and len(user.painting.recipe.edits) == 2
    assert user.painting.chain is before.chain
    for words in ("Leave out tree", "More teal"):
        user.click(user.button(words, popover))
    assert places() == at_first
    popover.close()
    assert "tree" not in {thing.kind for thing in painter.things(user.painting)}
    assert "without tree" in user.studio.footer.words.text()


def test_a_boat_is_offered_only_where_there_is_water(user):
    user.adjust(with_things=(), without_things=("water", "wave"))
    user.click("Ask for")
    boat, sun = (user.button(f"Add {kind}", user.studio.ask_for) for kind in ("boat", "sun"))
    assert sun.isEnabled() and not boat.isEnabled() and "no water" in boat.toolTip()


def test_a_button_loses_its_highlight_once_its_popover_opens(user, request):
    request.addfinalizer(partial(QCursor.setPos, QCursor.pos()))
    button, screen = user.button("Ask for"), user.window.screen()

    def shown():
        driving.pause(0.05)
        return screen.grabWindow(user.window.winId()).toImage().pixel(button.mapTo(user.window, QPoint(5, 10)))

    plain = shown()
    QCursor.setPos(button.mapToGlobal(button.rect().center()))
    QTest.mouseMove(user.window.windowHandle(), button.mapTo(user.window, button.rect().center()))
    assert shown() != plain
    user.studio.ask_for.open(button)
    assert shown() == plain
    user.studio.ask_for.close()


def test_an_edit_that_cannot_be_made_says_why_and_leaves_no_trace(user):
    before = user.painting
    user.workspace.edit(Edit.add("vase"))
    user.settle()
    assert "no table" in user.message()
    assert user.workspace.spec.recipe == before.recipe and user.painting is before


def test_copying_flipping_and_erasing_undo_and_outlast_a_restart(user):
    boat, shown = largest(user, "boat").id, [user.painting]

    def behind():
        user.workspace.edit(Edit.copy(boat, 0.01, 0.01))
        user.settle()
        shown.append(user.painting)
        select(user, "boat")
        user.click("Behind")
        (menu := QApplication.activePopupWidget()).actions()[0].trigger()
        menu.close()

    def erase():
        user.command("erase")
        drag(user, spot(user, "tree"), QPoint(20, 0))
        user.press("Esc")

    select(user, "boat")
    for step in (partial(user.click, "Copy"), partial(user.click, "Flip"), behind, erase, partial(user.press, "H")):
        step()
        user.settle()
        shown.append(user.painting)
    edits = user.painting.recipe.edits
    assert [edit.action for edit in edits] == ["copy", "flip", "copy", "behind", "erase", "flip"]
    assert edits[1].thing not in (boat, "all") and not user.window.commands["erase"].isChecked()
    user.relaunch()
    for earlier in reversed(shown):
        assert np.array_equal(user.painting.strokes.points, earlier.strokes.points)
        user.command("undo") if earlier.recipe.edits else None


def test_a_favorites_recipe_brings_it_back(user):
    user.command("lock_color")
    user.command("paint")
    drag(user, spot(user, "boat"), QPoint(30, 0))
    kept = user.painting
    user.command("favorite")
    user.workspace.adjust(layout="weave", with_things=())
    user.command("gallery")
    user.window.gallery.wall.selectAll()
    user.click("Copy Recipe")
    user.relaunch()  # so that it is not among the paintings at hand
    user.command("paste_recipe")
    assert user.painting is not kept and np.array_equal(user.painting.strokes.points, kept.strokes.points)
    QApplication.clipboard().setText("a shopping list")
    user.command("paste_recipe")
    assert "name=value" in user.message()


def test_a_reopened_painting_keeps_its_palette_at_the_first_nudge(user, tmp_path):
    name = user.painting.palette.names[0]
    path = painter.paint(painter.with_color(user.workspace.artist, name, "#123456"), seed=1, style=0).save(
        tmp_path / "a.png", size=(40, 30)
    )
    user.drop(path)
    user.enter("strokes", "200")
    assert user.painting.recipe.strokes == 200 and user.painting.palette.hex[name] == "#123456"
    user.command("undo")
    user.command("undo")
