from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from benchmarks import driving
from benchmarks.driving import wait_until
from painter.api.paintings.favorites import favorites
from painter.api.paintings.painting import paint
from painter.compose.compose import compose
from painter.gui.shell import messages
from painter.gui.widgets.drawing import to_pixels
from painter.model.checks import settings_of
from painter.model.recipe import Recipe
from painter.render.replay import render

LEFT = Qt.MouseButton.LeftButton


def on_screen(user):
    return to_pixels(user.canvas.image)


def rendered(user, painting, **options):
    return render(painting, user.canvas.image.size().toTuple(), **options)


def test_the_first_launch_shows_samples_a_chain_and_a_painting(user, new_home, monkeypatch):
    driving.close_window(user.window)
    monkeypatch.setenv("PAINTER_HOME", str(new_home()))
    user.launch()
    assert user.studio.artist.samples.model().rowCount() == len(user.workspace.artist.samples) > 0
    assert user.window.focus.analysis.chain.names == user.painting.chain.names
    assert np.array_equal(on_screen(user), rendered(user, user.painting))


def test_a_typed_seed_brings_its_painting_back(user, monkeypatch):
    monkeypatch.setattr("sys.excepthook", partial(messages.report, user.window))
    user.enter("seed", "7")
    first = on_screen(user)
    user.press("Space")
    assert user.painting.recipe.seed != 7
    assert user.studio.settings.of["seed"].text() == str(user.painting.recipe.seed)
    user.enter("seed", "7")
    assert np.array_equal(on_screen(user), first)
    assert np.array_equal(
        first, rendered(user, paint(user.workspace.artist, seed=7, layout="strip", medium="flat", style=0))
    )
    user.enter("seed", "99999999999")
    assert "Seed must be" in user.message()
    assert user.painting.recipe.seed == 7


def test_of_fifty_fast_paints_only_the_last_appears(user):
    seen = []
    user.workspace.painted.connect(lambda painting: seen.append(painting.recipe.seed))
    for _ in range(50):
        user.studio.bar.paint.click()
    last = user.workspace.spec.recipe.seed
    user.settle()
    assert seen == [last]
    assert np.array_equal(on_screen(user), rendered(user, user.painting))


def test_back_and_forward_go_through_everything_painted(user):
    for seed in "123":
        user.enter("seed", seed)
    user.click("Back")
    user.click("Back")
    assert user.painting.recipe.seed == 1
    user.enter("seed", "4")
    user.click("Back")
    assert user.painting.recipe.seed == 3
    user.click("Forward")
    assert user.painting.recipe.seed == 4
    assert not user.button("Forward").isEnabled()


def test_the_history_lets_go_of_old_artists_but_not_of_paintings(bare, monkeypatch):
    monkeypatch.setattr("painter.api.history.edit_list.LARGE_DATA_LIMIT", 2)
    first = bare.workspace.artist
    for count in (3, 4, 5):
        bare.workspace.set_artist(replace(first, samples=first.samples[:count]))
        bare.settle()
        bare.command("paint")
    seen = []
    while bare.workspace.history.can_step(-1):
        bare.command("back")
        seen.append(len(bare.workspace.artist.samples))
    assert seen == [5, 4, 4]


def test_every_setting_has_a_control_or_a_lock(user):
    locks = {f"{name[5:]}_seed" for name in user.window.commands if name.startswith("lock_")}
    assert set(user.studio.settings.of) | locks == set(settings_of(Recipe))
    hidden = {name for name, control in user.studio.settings.of.items() if not control.isVisible()}
    assert hidden == {"photo_colors"}  # until there is a photo


def test_a_drag_repaints_as_it_goes_changes_the_matrix_and_is_one_undo(user):
    dial, before = user.studio.settings.of["adventure"], user.painting.chain.matrix
    QTest.mousePress(dial, LEFT, pos=QPoint(dial.width() * 3 // 4, 5))
    user.settle()
    assert 0 < user.painting.recipe.adventure < 1
    QTest.mouseMove(dial, QPoint(dial.width() - 1, 5))
    QTest.mouseRelease(dial, LEFT, pos=QPoint(dial.width() - 1, 5))
    user.settle()
    assert user.painting.recipe.adventure == 1
    assert not np.allclose(user.window.focus.analysis.chain.matrix, before)
    user.enter("seed", "5")
    user.press("Ctrl+Z")
    assert (user.painting.recipe.adventure, user.painting.recipe.seed, dial.value()) == (0, 5, 0)
    user.command("redo")
    assert user.painting.recipe.adventure == 1
    user.workspace.adjust(without_things=("tree",), more=("teal",))
    user.click("Reset all settings")
    assert user.painting.recipe == Recipe(seed=5)


def test_locked_colors_stay_while_the_seed_changes(user):
    before = user.painting
    user.command("lock_color")
    user.click("Paint")
    assert user.painting.recipe.seed != before.recipe.seed
    assert np.array_equal(user.painting.state, before.state)
    assert f"seed {before.recipe.seed}" in user.studio.footer.words.text()


def test_a_conditioned_strip_says_so(user):
    user.pick("layout", "Strip")
    assert "Conditioned" not in user.studio.footer.words.text()
    user.enter("strokes", "30")
    assert len(user.painting.strokes) == 30
    assert "Conditioned" in user.studio.footer.words.text()


def test_an_impossible_length_is_explained_and_taken_back(user, sequences):
    user.drop(sequences)
    user.pick("layout", "Strip")
    sequences.write_text("red blue\n")
    user.drop(sequences)
    shown = user.painting
    user.enter("strokes", "9")
    assert "9" in user.message()
    assert user.painting is shown
    assert user.studio.settings.of["strokes"].text() == ""
    user.pick("layout", "Weave")
    user.enter("strokes", "9")
    assert "strokes, not 9" in user.studio.footer.words.text()


def test_variations_fill_in_and_one_opens_or_has_relatives(user):
    grid = user.studio.variations

    def nine():
        return [grid.painted[place].painting for place in range(9)]

    user.press("V")
    assert len({each.recipe.seed for each in nine()}) == 9
    liked = nine()[4].recipe.seed
    grid.setCurrentRow(4)
    user.click("More like it")
    assert all(liked in (each.recipe.composition_seed, each.recipe.color_seed) for each in nine())
    user.pick("medium", "Ink")
    assert {each.medium for each in nine()} == {"ink"}
    before = nine()
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualItemRect(grid.item(2)).center())
    assert user.canvas.isVisible()
    assert user.painting is before[2]
    user.press("V")
    assert nine() == before
    user.press("Esc")
    assert user.canvas.isVisible()


def test_scrubbing_and_playing_show_the_strokes_so_far(user):
    user.pick("layout", "Weave")
    scrubber = user.studio.footer.scrubber
    QTest.mouseClick(scrubber, LEFT, pos=QPoint(scrubber.width() // 2, 5))
    user.settle()
    half = scrubber.value()
    assert 0 < half < len(user.painting.strokes)
    assert np.array_equal(on_screen(user), rendered(user, user.painting, upto=half))
    user.window.commands["play"].trigger()
    wait_until(lambda: user.canvas.whole.latest.request.strokes > half)
    user.press("P")
    assert not user.canvas.playhead.playing
    assert np.array_equal(on_screen(user), rendered(user, user.painting, upto=scrubber.value()))


def test_a_new_painting_appears_stroke_by_stroke_and_a_click_skips_that(user, monkeypatch):
    monkeypatch.setattr("painter.gui.canvas.view.HURRY_SECONDS", 0)
    monkeypatch.setattr("painter.gui.canvas.frames.REVEAL_MS", 60_000)
    user.pick("layout", "Weave")
    user.command("reveal")
    before = user.painting
    user.studio.bar.paint.click()
    wait_until(lambda: user.canvas.whole.latest.request.painting is not before)
    assert user.canvas.finished is None
    assert user.button("Export…").isEnabled()
    user.click(user.canvas)
    assert np.array_equal(on_screen(user), rendered(user, user.painting))


def test_a_reveal_ends_with_the_whole_painting(user, monkeypatch):
    monkeypatch.setattr("painter.gui.canvas.view.HURRY_SECONDS", 0)
    monkeypatch.setattr("painter.gui.canvas.frames.REVEAL_MS", 50)
    user.command("reveal")
    user.click("Paint")
    assert np.array_equal(on_screen(user), rendered(user, user.painting))


def test_a_zoom_is_rendered_again_and_pans(user):
    user.pick("layout", "Weave")
    for _ in range(3):
        user.command("zoom_in")
    first = user.canvas.closeup.latest.request.view
    QTest.mousePress(user.canvas, LEFT, pos=QPoint(300, 300))
    QTest.mouseMove(user.canvas, QPoint(200, 300))
    QTest.mouseRelease(user.canvas, LEFT, pos=QPoint(200, 300))
    user.settle()
    request = user.canvas.closeup.latest.request
    assert request.view[0] > first[0]
    assert np.array_equal(
        to_pixels(user.canvas.grab().toImage()), render(user.painting, request.size, view=request.view)
    )
    user.press("Ctrl+0")
    assert user.canvas.closeup.latest is None


def test_a_selected_color_stands_out_on_the_canvas(user):
    user.pick("layout", "Weave")
    user.pick("medium", "Flat")
    plain, painting = on_screen(user), user.painting
    state = np.bincount(painting.state).argmax()
    user.window.focus.select(painting.palette.names[state])
    user.settle()
    untouched = plain[(on_screen(user) == plain).all(axis=2)]
    assert 0.05 < len(untouched) / plain[..., 0].size < 0.9
    assert np.abs(np.median(untouched, axis=0) - painting.palette.rgb[state]).max() < 30
    user.click("Show all")
    assert np.array_equal(on_screen(user), plain)


def test_a_favorite_hangs_in_the_gallery_until_it_is_deleted(user):
    kept, gallery = user.painting, user.window.gallery
    user.press("F")
    user.press("F")
    user.click("Paint")
    user.press("Ctrl+3")
    assert [each.value for each in gallery.wall.options] == favorites() == list(gallery.wall.images)
    assert len([each.value for each in gallery.wall.options]) == 1
    gallery.wall.selectAll()
    user.click(gallery.open)
    assert user.canvas.isVisible()
    assert np.array_equal(user.painting.strokes.points, kept.strokes.points)
    user.press("Ctrl+3")
    user.will("Cancel")
    user.click(gallery.remove)
    assert favorites()
    user.will("Delete")
    user.click(gallery.remove)
    assert favorites() == [each.value for each in gallery.wall.options] == []


def test_a_window_at_rest_composes_ahead(user, monkeypatch):
    asked = []
    monkeypatch.setattr(user.workspace, "look_ahead", lambda: asked.append(True))
    (idle,) = (timer for timer in user.studio.children() if isinstance(timer, QTimer))
    idle.setInterval(1)
    user.click("Paint")
    wait_until(lambda: asked)


@pytest.mark.parametrize("change", [None, "lock", "setting", "edit"])
def test_the_next_painting_is_composed_ahead_and_used_only_if_nothing_has_changed(bare, monkeypatch, change):
    composed = []

    def noted(*given):
        composed.append(compose(*given))
        return composed[-1]

    bare.adjust(layout="weave")
    monkeypatch.setattr("painter.api.paintings.painting.compose", noted)
    bare.workspace.look_ahead()
    bare.settle()
    if change == "lock":
        bare.workspace.toggle_lock("color")
    elif change == "setting":
        bare.workspace.adjust(strokes=50)
    elif change == "edit":
        bare.window.focus.set_color(bare.painting.palette.names[0], "#123456")
    bare.command("paint")
    assert bare.painting.recipe.seed == composed[0].recipe.seed
    assert (bare.painting.strokes is composed[0].strokes) == (change is None)
    assert bare.painting.recipe == bare.workspace.spec.recipe
