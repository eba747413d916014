"""Asking for colors, sketching on the canvas, and the tools for a photo."""

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

import painter
from painter.api.history import session
from painter.gui.artists.cropping import ALL

LEFT = Qt.MouseButton.LeftButton


def drag(widget, *points):
    QTest.mousePress(widget, LEFT, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, LEFT, pos=points[-1])


def draw(user, color, *shares):
    pad = user.studio.paper
    (pad.crayons | pad.brushes)[color].click()
    corner, paper = pad.place.topLeft(), pad.place
    drag(pad, *((corner + QPointF(x * paper.width(), y * paper.height())).toPoint() for x, y in shares))
    user.settle()


def test_colors_are_asked_for_by_a_click_a_word_or_a_dropped_palette(user, tmp_path):
    colors = user.studio.ask_for
    user.command("ask")
    for side in ("less", "more"):
        colors.buttons[side, "teal"].click()
    QTest.keyClicks(colors.fields["less"], "olve\r")
    assert "olive" in colors.trouble.text()
    colors.fields["less"].selectAll()
    QTest.keyClicks(colors.fields["less"], "Olive\r")
    user.settle()
    assert (user.painting.recipe.more, user.painting.recipe.less) == (("teal",), ("olive",))
    assert not colors.trouble.text()
    user.studio.ask_for.close()
    user.adjust(more=(), less=())
    (file := tmp_path / "two.gpl").write_text("GIMP Palette\n0 0 128\n255 127 80\n")
    user.drop(file)
    assert list(user.painting.palette.hex.values()) == ["#000080", "#ff7f50"]
    assert user.window.focus.analysis.chain is user.painting.chain


def test_a_sketch_is_painted_undone_and_remembered(user):
    user.window.commands["sketch"].trigger()
    draw(user, "#3570b0", (0.02, 0.6), (0.5, 0.6), (0.98, 0.6))
    draw(user, "#f2cb45", (0.7, 0.1), (0.77, 0.13), (0.79, 0.22), (0.72, 0.3), (0.64, 0.25), (0.63, 0.15))
    assert [thing.kind for thing in painter.things(user.painting)] == ["sky", "sun", "hills", "water"]
    user.window.commands["undo"].trigger()
    user.settle()
    assert [thing.kind for thing in painter.things(user.painting)] == ["sky", "hills", "water"]
    user.studio.paper.done.click()
    assert not user.studio.paper.isVisible()
    session.remember(user.workspace.artist, user.painting)
    assert session.recall().artwork.recipe.sketch == user.workspace.spec.recipe.sketch
    user.workspace.adjust(layout="auto")
    assert user.workspace.spec.recipe.sketch is None


def test_named_brushes_draw_on_paper_or_on_the_painting_and_a_guess_can_be_corrected(user):
    def kinds():
        return {thing.kind for thing in painter.things(user.painting)} - {"hills"}  # far off

    pad = user.studio.paper
    user.window.commands["sketch"].trigger()
    draw(user, "tree", (0.2, 0.8), (0.2, 0.6), (0.2, 0.4))
    draw(user, "#000000", (0.6, 0.7), (0.6, 0.9), (0.8, 0.9), (0.8, 0.7), (0.6, 0.7))
    assert kinds() == {"sky", "field", "tree", "house"}
    tag = next(pad.tag_of(label) for label in pad.labels if label.kind == "house")
    QTest.mouseClick(pad, Qt.MouseButton.LeftButton, pos=tag.center().toPoint())
    menu = pad.findChild(QMenu)
    next(action for action in menu.actions() if action.text() == "Rock").trigger()
    menu.close()
    user.settle()
    assert kinds() == {"sky", "field", "tree", "rock"}
    pad.lift.click()
    draw(user, "house", (0.45, 0.7), (0.45, 0.85))
    [house] = (thing for thing in painter.things(user.painting) if thing.kind == "house")
    assert house.box[0] < 0.45 < house.box[2] and house.box[3] == pytest.approx(0.85, abs=0.03)
    assert len(user.painting.recipe.sketch.blobs) == 2


def test_a_photo_has_a_movable_crop_a_dial_and_a_before(user, pictures):
    dial, commands = user.studio.settings.of["photo_colors"], user.window.commands
    assert not (dial.isVisible() or commands["crop_photo"].isEnabled())
    user.drop(pictures / "0.png", on=user.canvas)
    user.workspace.adjust(aspect=2.5)
    commands["crop_photo"].trigger()
    view = user.studio.cropper.view
    user.settle()
    top, middle = view.corners[0, 1], view.place_of(ALL).toPoint()
    drag(view, middle, middle + QPoint(0, 30 if top < 0.1 else -30))
    user.settle()
    assert user.painting.aspect == 2.5 and user.painting.recipe.photo_crop[1] != pytest.approx(top, abs=0.02)
    commands["before"].trigger()
    assert dial.isVisible() and user.studio.before.isVisible() and not user.studio.cropper.isVisible()
    user.settle()
    left = user.studio.before.grab(QRect(0, 0, user.canvas.width() // 2 - 20, user.canvas.height() // 2)).toImage()
    user.workspace.edit(painter.Edit.flip())
    user.settle()
    mirrored = user.studio.before.grab(left.rect()).toImage()
    assert mirrored != left  # the photo turns with its painting
    commands["drop_photo"].trigger()
    assert not user.studio.before.isVisible() and not user.workspace.spec.recipe.photo_crop


@pytest.mark.parametrize("tool", ["Sketch", "Brush over"])
def test_a_second_click_puts_a_tool_down(user, tool):
    button = user.button(tool, user.studio.footer)
    for down in (True, False):
        user.click(button)
        assert button.isChecked() == down


def test_a_picture_is_a_sketch_or_a_palette_where_one_is_asked_for(user, tmp_path):
    picture = Image.new("RGB", (120, 90), "white")
    picture.paste("#3570b0", (0, 55, 120, 90))
    picture.save(path := tmp_path / "sea.png")
    user.command("sketch")
    user.drop(path, on=user.studio.paper)
    assert user.painting.recipe.sketch and not user.workspace.spec.photo
    user.will(path)
    user.command("open_palette")
    assert "#3570b0" in user.painting.palette.hex.values()
