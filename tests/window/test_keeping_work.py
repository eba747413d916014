"""Unsaved work is never lost, and no key or command acts on what cannot be seen."""

import re
import sys
import threading
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

import painter
from benchmarks import driving
from painter.api.artists.editing import with_probability
from painter.api.artists.learning import learn
from painter.api.artists.library import load_artist, save_artist
from painter.api.history import session
from painter.api.paintings import favorites
from painter.gui.artists.panel import known_artists
from painter.gui.shell.commands import MENUS
from painter.gui.shell.opening import Purpose
from painter.gui.shell.window import BareWindow
from painter.model.edit import Edit

DARK, LIGHT = "#123456", "#abcdef"


@pytest.fixture
def profile(bare, sequences):
    """A library artist, open in the window."""
    path = save_artist(learn(sequences))
    bare.drop(path)
    return path


def recolor(window, code):
    window.focus.set_color("red", code)
    driving.settle(window)


def kept_reds(user):
    """The red of each recent artist that the user can choose, once the session is written."""
    user.window.restorer.write()
    user.settle()
    return sorted(reds_on_offer())


def reds_on_offer():
    paths = {recent.path for recent in session.recent_artists()} & {option.value for option in known_artists()}
    return [load_artist(path).palette.hex["red"] for path in paths]


def test_opening_the_file_at_launch_asks_about_its_edits_however_slowly_they_come_back(bare, profile, monkeypatch):
    recolor(bare.window, DARK)
    driving.close_window(bare.window)
    gate, recall = threading.Event(), session.recall
    monkeypatch.setattr(session, "recall", lambda: gate.wait(30) and recall())
    bare.window = window = BareWindow()
    window.begin(profile)
    driving.wait_until(lambda: not (window.opener.job.busy or window.artist_actions.job.busy))
    bare.will("Cancel")
    gate.set()
    bare.settle()
    assert window.workspace.artist.palette.hex["red"] == DARK
    assert window.artist_actions.unsaved


@pytest.mark.parametrize("other_edit", [None, LIGHT])
def test_a_second_window_on_the_same_artist_overwrites_no_edit(bare, profile, other_edit):
    other = bare.another_window()
    try:
        other.opener.open([profile])
        driving.settle(other)
        recolor(bare.window, DARK)
        bare.window.restorer.write()
        bare.settle()
        recolor(other, other_edit) if other_edit else other.workspace.paint()
        driving.settle(other)
    finally:
        driving.close_window(other)
    assert sorted(reds_on_offer()) == [DARK, *filter(None, [other_edit])]


def test_a_second_window_that_discards_the_edits_leaves_them_to_the_first(bare, profile):
    recolor(bare.window, DARK)
    assert kept_reds(bare) == [DARK]
    other = bare.another_window()
    try:
        bare.will("Discard")
        other.opener.open([profile])
        driving.settle(other)
    finally:
        driving.close_window(other)
    assert kept_reds(bare) == [DARK]


def test_declining_to_replace_the_library_copy_stays_on_the_edits(bare, profile, pictures):
    recolor(bare.window, DARK)
    bare.will("Save to Library", "Cancel")
    bare.drop(pictures)
    assert bare.workspace.artist.palette.hex["red"] == DARK
    assert bare.window.artist_actions.unsaved


def test_edits_left_by_going_back_outlast_many_artists_and_a_restart(bare, profile):
    plain = bare.workspace.artist
    recolor(bare.window, DARK)
    bare.command("back")
    for number in range(session.RECENT_ARTISTS + 1):
        session.remember(replace(plain, name=f"other {number}"))
    bare.relaunch()
    bare.drop(next(each.value for each in known_artists() if each.words == "flags (unsaved)"))
    assert bare.workspace.artist.palette.hex["red"] == DARK
    assert bare.window.artist_actions.unsaved


def test_one_unsaved_copy_follows_the_edits_until_they_are_undone_discarded_or_saved(bare, profile):
    recolor(bare.window, DARK)
    recolor(bare.window, LIGHT)
    assert kept_reds(bare) == [LIGHT]
    for command, reds in (("undo", [DARK]), ("undo", []), ("redo", [DARK])):
        bare.command(command)
        assert kept_reds(bare) == reds
    bare.will("Discard")
    bare.drop(profile)
    assert kept_reds(bare) == []
    bare.command("undo")
    assert kept_reds(bare) == [DARK]
    bare.will("Replace")
    bare.command("save")
    assert kept_reds(bare) == []
    bare.relaunch()
    assert (bare.workspace.artist.palette.hex["red"], bare.window.artist_actions.unsaved) == (DARK, False)


def test_a_library_artist_is_saved_into_its_own_file(bare, sequences, home):
    monet = save_artist(learn(sequences, name="Monet"))
    friend, before = save_artist(learn(sequences, name="Monet"), home / "artists" / "Friend.artist"), monet.read_bytes()
    bare.drop(friend)
    recolor(bare.window, DARK)
    bare.will("Replace")
    bare.command("save")
    assert (load_artist(friend).palette.hex["red"], monet.read_bytes()) == (DARK, before)


def test_adding_and_removing_samples_keeps_an_edited_matrix(bare, profile, tmp_path):
    bare.window.focus.edit_matrix("That cell", with_probability, "red", "blue", 0.9)
    bare.settle()
    edited = bare.painting.chain.matrix
    (tmp_path / "more.txt").write_text("green red green\n")
    bare.will("Cancel")  # if it is asked whether to drop the edit
    bare.drop(tmp_path / "more.txt", purpose=Purpose.ADD)
    bare.window.artist_actions.remove([0, 1])
    bare.settle()
    assert bare.answers.pop() == "Cancel"
    assert len(bare.workspace.artist.samples) == 2
    assert np.array_equal(bare.painting.chain.matrix, edited)


def test_the_history_comes_back_after_a_restart(bare):
    for seed in ("11", "12", "13"):
        bare.workspace.paint(int(seed))
        bare.settle()
    bare.relaunch()
    bare.relaunch()
    seeds = []
    for _ in range(2):
        bare.command("back")
        seeds.append(bare.painting.recipe.seed)
    assert seeds == [12, 11]


def test_quitting_asks_while_an_export_is_being_written(user):
    gate = threading.Event()
    user.window.exporter.job.start(lambda _: gate.wait(30), lambda _: None)
    user.will("Cancel")
    closed = user.window.close()
    gate.set()
    assert not closed


def test_in_the_gallery_no_command_changes_the_hidden_painting(user, pictures):
    user.drop(pictures / "0.png", on=user.canvas)
    user.workspace.adjust(strokes=40)
    user.settle()
    user.studio.artist.samples.selectAll()
    user.press("Ctrl+3")
    enabled = {name for name, action in user.window.commands.items() if action.isEnabled()}
    hidden = {"paint", "back", "forward", "undo", "redo", "reset", "photo", "drop_photo", "remove_samples", "copy"}
    assert not enabled & hidden
    user.press("Ctrl+1")
    assert all(user.window.commands[name].isEnabled() for name in hidden - {"forward", "redo"})


def test_among_the_variations_no_command_takes_the_painting_behind_them(user):
    user.press("V")
    assert not any(user.window.commands[name].isEnabled() for name in ("copy", "play", "zoom_in"))
    user.command("favorite")
    assert not favorites.favorites()
    user.studio.variations.setCurrentRow(4)
    user.will("Cancel")
    user.command("export")
    assert user.painting is user.studio.variations.painted[4].painting


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac's Delete key is Backspace")
def test_backspace_neither_removes_a_sample_nor_goes_back(user):
    user.click("Paint")
    samples, shown = user.studio.artist.samples, user.painting
    QTest.mouseClick(samples.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(9, 9))
    for _ in range(2):
        user.press("Backspace")
        assert user.painting is shown


def test_no_key_has_two_meanings_on_any_platform(user, monkeypatch):
    def bindings():
        buttons = [button.shortcut() for button in user.window.findChildren(QAbstractButton)]
        actions = [keys for action in user.window.commands.values() for keys in action.shortcuts()]
        return Counter(keys.toString() for keys in (*buttons, *actions) if not keys.isEmpty())

    here = bindings()
    assert max(here.values()) == 1
    of_lists_and_canvas = {"Backspace", "Shift+Backspace", "Esc", "Return", "Left", "Right", "Up", "Down", "Ctrl+A"}
    of_the_systems = {"Ctrl+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+,", "Ctrl+`", "Alt+F4", "Alt+Space"}
    of_the_menu_bar = {f"Alt+{title.partition('&')[2][0]}" for title in MENUS}
    assert not set(here) & (of_lists_and_canvas | of_the_systems | of_the_menu_bar)
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda _: [QKeySequence("Backspace")])
    user.relaunch()
    assert bindings() == here  # so what holds on this platform holds on all


@pytest.mark.parametrize("title", MENUS)
def test_no_letter_has_two_meanings_in_a_menu(title):
    letters = [letter.lower() for command in MENUS[title] if command for letter in re.findall(r"&(\w)", command.text)]
    assert len(letters) == len(set(letters))


def brush_over(window, left=0.0):
    window.workspace.edit(Edit.repaint(left, 0, left + 0.4, 1))
    driving.settle(window)
    return window.workspace.shown.painting


def history_of(user):
    paintings = [user.painting]
    while user.workspace.history.can_step(-1):
        user.workspace.step(-1)
        user.settle()
        paintings.append(user.painting)
    return paintings


@pytest.mark.parametrize("then", ["another artist", "a recolored swatch", "a photo", "many artists", "a second window"])
def test_an_edited_painting_stays_in_the_history(bare, profile, pictures, monkeypatch, then):
    other = bare.another_window() if then == "a second window" else None
    brush_over(bare.window)
    edited = brush_over(bare.window, 0.5)
    if then == "another artist":
        bare.workspace.set_artist(load_artist("weather"))
    elif then == "a recolored swatch":
        bare.command("paint")
        recolor(bare.window, DARK)
    elif then == "a photo":
        bare.drop(pictures / "0.png", purpose=Purpose.REPAINT)
    elif then == "many artists":
        monkeypatch.setattr("painter.api.history.edit_list.LARGE_DATA_LIMIT", 1)
        monkeypatch.setattr(session, "RECENT_ARTISTS", 1)
        profile.unlink()
        bare.workspace.set_artist(load_artist("weather"))
    bare.settle()
    driving.close_window(bare.window)
    if other:
        other.workspace.paint()
        driving.settle(other)
        driving.close_window(other)
    bare.launch()
    found = history_of(bare)
    assert [each.recipe.edits for each in found if each.recipe.edits] == [edited.recipe.edits]
    while not bare.painting.recipe.edits:
        bare.command("forward")
    assert np.array_equal(bare.painting.strokes.color, edited.strokes.color)
    bare.command("undo")
    assert bare.painting.recipe.edits == edited.recipe.edits[:1]
    assert bare.painting.palette.hex == edited.palette.hex


def test_a_painting_by_a_namesake_is_never_painted_again_by_the_artist_at_hand(user, tmp_path):
    fewer = painter.remove_samples(user.workspace.artist, [0, 1, 2])
    theirs = painter.edit(painter.paint(fewer, seed=5, layout="weave", strokes=80), Edit.repaint(0, 0, 0.5, 0.5))
    user.drop(theirs.save(tmp_path / "a.png", size=40))
    for _ in range(2):
        assert user.workspace.spec.view_only and not user.window.commands["undo"].isEnabled()
        assert "not here" in user.studio.footer.words.text()
        user.relaunch()
    save_artist(fewer)
    user.drop(tmp_path / "a.png")
    assert user.workspace.artist.fingerprint == fewer.fingerprint and not user.workspace.spec.view_only


def test_a_last_painting_whose_photo_is_gone_comes_back_to_be_viewed(bare, pictures, home):
    bare.drop(pictures / "0.png", purpose=Purpose.REPAINT)
    bare.command("paint")
    last = bare.painting
    driving.close_window(bare.window)
    (copy,) = (home / "state").glob("*.photo")
    copy.unlink()
    for _ in range(2):
        bare.launch()
        assert bare.workspace.spec.view_only and np.array_equal(bare.painting.strokes.points, last.strokes.points)
        assert not bare.workspace.history.can_step(-1)  # its other recipes would now give other pictures
        driving.close_window(bare.window)
    bare.launch()
    bare.command("paint")
    assert bare.painting.layout != "photo" and not bare.workspace.spec.view_only


def test_an_older_profile_still_lists_the_files_that_it_skipped(user):
    user.drop(Path(__file__).parents[1] / "files" / "stored" / "profile-2.artist")
    assert user.button("Skipped 1 file. See why").isVisible()
