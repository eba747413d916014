"""The choosers with thumbnails, and how much of the window shows."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QScrollArea, QSlider

from benchmarks import driving
from painter.api.artists.library import load_artist
from painter.api.history import session
from painter.api.paintings.spec import PaintingSpec
from painter.gui.artists.panel import known_artists
from painter.gui.shell.window import Window
from painter.gui.widgets.drawing import to_pixels
from painter.render.media import MEDIA


def opened(user, setting):
    control = user.studio.settings.of[setting]
    QTest.mouseClick(control, Qt.MouseButton.LeftButton)
    user.settle()
    assert control.chooser.isVisible()
    return control.chooser


def distinct(images):
    return len({to_pixels(image).tobytes() for image in images})


def test_thumbnails_are_painted_off_the_window_thread_when_asked_for_and_once(user, monkeypatch):
    painted, painting = [], PaintingSpec.painting

    def noted(spec, *rest):
        if spec.recipe.layout != "strip":
            painted.append(threading.current_thread())
        return painting(spec, *rest)

    monkeypatch.setattr(PaintingSpec, "painting", noted)
    user.enter("strokes", "40")
    assert not painted
    chooser = opened(user, "layout")
    assert set(chooser.grid.images) == {option.value for option in chooser.grid.options}
    assert "own" not in chooser.grid.images  # strips have no forms to lend
    assert threading.main_thread() not in painted
    user.choose(chooser, "Strip")
    count, before = len(painted), chooser.grid.images["weave"]
    assert opened(user, "layout").grid.images["weave"] is before
    assert len(painted) == count
    user.choose(chooser, "Weave")
    assert user.painting.layout == "weave"
    user.click("Paint")
    assert opened(user, "layout").grid.images["weave"] != before


def test_a_medium_is_chosen_by_keyboard_from_close_ups_that_differ(user):
    chooser = opened(user, "medium")
    assert distinct(chooser.grid.images[medium] for medium in MEDIA) == len(MEDIA)
    QTest.keyClick(chooser.grid, Qt.Key.Key_Escape)
    assert not chooser.isVisible()
    opened(user, "medium")
    QTest.keyClick(chooser.grid, Qt.Key.Key_Left)
    assert chooser.about.text() == MEDIA["oil"]
    QTest.keyClick(chooser.grid, Qt.Key.Key_Return)
    user.settle()
    assert user.painting.medium == "oil"


def test_a_mood_is_explained_chosen_and_kept_until_the_artist_changes(user, pictures):
    user.drop(pictures)
    user.adjust(samples=(0,))
    chooser = opened(user, "mood")
    assert "alike in color" in chooser.explanation.text()
    assert sorted(option.words for option in chooser.grid.options[2:]) == ["0", "1", "2"]
    user.choose(chooser, "2")
    mood = user.painting.mood
    assert 2 in mood
    for _ in range(3):
        user.click("Paint")
        assert user.painting.mood == mood
    user.drop(pictures / "0.png", pictures / "1.png")
    assert user.painting.recipe.mood == "auto"


def test_every_artist_has_a_cover_and_a_damaged_one_spoils_no_other(user, home):
    (home / "artists" / "cut.artist").write_bytes(b"cut")
    user.click("Artist")
    chooser = user.window.picker.chooser
    assert distinct(chooser.grid.images.values()) == len(chooser.grid.options) - 1
    user.choose(chooser, "cut")
    assert "cut.artist" in user.message()


def test_the_first_window_is_calm_and_its_fold_stays_under_the_pointer(user):
    fold = user.studio.settings.fold
    user.settle()
    place = fold.mapTo(user.window, QPoint())
    user.click(fold)
    assert fold.mapTo(user.window, QPoint()) == place
    kinds = QAbstractButton, QComboBox, QSlider, QLineEdit
    controls = [each for kind in kinds for each in user.window.findChildren(kind) if each.isVisible()]
    assert len(controls) + user.window.tabs.count() <= 25
    assert user.button("Photo…").isEnabled()


def test_the_artists_keep_their_order_whichever_was_used_last():
    others = [replace(load_artist("weather"), name=name) for name in "bca"]
    for artist in others:
        session.remember(artist)
    before = known_artists()
    session.remember(others[0])
    assert known_artists() == before and [each.words for each in before[-3:]] == ["a", "b", "c"]


def test_the_matrix_and_fine_tuning_can_be_put_away_and_stay_so(user):
    width = user.canvas.width()
    user.workspace.adjust(adventure=0.5)
    user.command("matrix")
    assert user.studio.settings.fold.text() == "More settings (1 changed)"
    user.click("More settings")
    user.relaunch()
    assert not user.studio.matrix.isVisible()
    assert not user.studio.settings.of["brush"].isVisible()
    assert user.canvas.width() > width
    user.press("Ctrl+Shift+M")
    assert user.studio.matrix.isVisible()


@pytest.mark.parametrize("screen", [(1280, 720), (1366, 728), (1920, 1040)])
def test_the_first_window_leaves_room_for_its_title_bar(qapp, monkeypatch, screen):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*screen))
    window = Window()
    size = window.size()
    driving.close_window(window)
    assert size.width() <= screen[0] and size.height() <= screen[1] - 40


def test_on_a_small_screen_paint_is_in_view_and_no_label_is_cut(user):
    user.studio.settings.fold.setChecked(False)
    user.window.resize(1280, 660)
    user.settle()
    assert not any(area.verticalScrollBar().isVisible() for area in user.studio.findChildren(QScrollArea))
    for kind in (QLabel, QAbstractButton, QComboBox):
        for widget in filter(kind.isVisible, user.window.findChildren(kind)):
            words = widget.currentText() if kind is QComboBox else widget.text()
            assert user.window.rect().contains(QRect(widget.mapTo(user.window, QPoint()), widget.size())), words
            if kind is QComboBox:
                assert widget.fontMetrics().horizontalAdvance(words) + 30 <= widget.width(), words
            elif not (kind is QLabel and widget.wordWrap()) and words:
                assert widget.sizeHint().width() <= widget.width(), words
