from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from painter.api.artists.editing import save_matrix, with_probability
from painter.api.paintings.painting import chain_for
from painter.gui.chain.explorer import ChainExplorer
from painter.gui.shell.opening import Purpose


def test_a_clicked_cell_takes_typing_and_there_is_one_undo(user, sequences):
    user.drop(sequences)
    learned = user.workspace.artist
    user.press("Ctrl+2")
    chart = user.window.findChild(ChainExplorer).chart
    for undo in (lambda: user.press("Ctrl+Z"), lambda: user.click("Undo")):
        chart.cell_clicked.emit("red", "gold")
        user.settle()
        QTest.keyClicks(QApplication.focusWidget(), "9/10")
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        user.settle()
        chain = user.painting.chain
        assert chain.matrix[chain.place("red"), chain.place("gold")] == 0.9
        undo()
        assert user.workspace.artist is learned
        assert user.workspace.history.can_redo


def test_an_exported_matrix_is_dropped_back_on_its_artist(user, sequences, tmp_path):
    user.drop(sequences)
    user.window.focus.edit_matrix("That cell", with_probability, "red", "gold", 0.9)
    user.press("Ctrl+2")
    edited = user.workspace.artist.chain.matrix
    user.will(tmp_path / "edited.csv")
    user.click("Export…")
    assert user.window.notice.text() == "Saved edited.csv"
    user.click("Reset")
    user.will("Replace Its Matrix")
    user.drop(tmp_path / "edited.csv", on=user.window.tabs)
    assert len(user.workspace.artist.samples) == 3
    assert np.array_equal(user.painting.chain.matrix, edited)


def test_no_tool_of_the_chain_tab_is_cut_off(user):
    user.press("Ctrl+2")
    tools = user.window.findChild(ChainExplorer).tools
    assert tools.rect().contains(tools.childrenRect())


def test_a_matrix_of_other_states_becomes_an_artist(bare, tmp_path):
    (tmp_path / "sky.csv").write_text(",Sun,Rain\nSun,0.9,0.1\nRain,0.5,0.5\n")
    bare.drop(tmp_path / "sky.csv")
    bare.relaunch()
    assert bare.workspace.artist.name == "sky"
    assert bare.painting.chain.shares == pytest.approx([5 / 6, 1 / 6])


def test_the_matrix_of_a_palette_that_was_asked_for_opens_as_a_chain(bare, tmp_path):
    bare.adjust(layout="weave", strokes=60, palette=("black", "white"))
    save_matrix(chain := bare.painting.chain, tmp_path / "asked.csv")
    bare.drop(tmp_path / "asked.csv")
    assert bare.workspace.artist.chain.states == chain.states


def test_a_bad_matrix_is_refused_with_its_cause(user, tmp_path):
    (tmp_path / "sky.csv").write_text(",Sun,Rain\nSun,0.9,0.4\nRain,0.5,0.5\n")
    user.drop(tmp_path / "sky.csv")
    assert "sums to 1.3" in user.message()
    user.press("Ctrl+2")
    user.will(tmp_path / "sky.csv")
    user.click("Import…")
    assert "sums to 1.3" in user.message()
    assert user.workspace.artist.name == "ada-strip"


def test_an_edit_of_an_adventurous_photo_starts_from_the_photos_mood(bare, pictures):
    bare.drop(pictures)
    bare.drop(pictures / "0.png", purpose=Purpose.REPAINT)
    bare.workspace.adjust(adventure=0.5)
    bare.settle()
    spec = bare.workspace.spec
    calm = replace(spec.recipe, adventure=0, photo_colors=0)
    wanted = chain_for(spec.artist, calm, spec.photo)
    assert not np.array_equal(wanted.counts, chain_for(spec.artist, replace(calm, photo_colors=None)).counts)
    bare.window.focus.edit_matrix("That cell", with_probability, "START", wanted.names[0], 0.5)
    assert np.allclose(bare.workspace.artist.edited_chain.matrix[1:], wanted.matrix[1:])


def test_recoloring_a_color_that_has_gone_changes_nothing(bare):
    artist, notices = bare.workspace.artist, []
    bare.window.focus.noticed.connect(notices.append)
    bare.window.focus.set_color("no such color", "#123456")
    assert bare.workspace.artist is artist
    assert "no such color" in notices[0]


def test_mood_is_offered_only_where_it_picks_samples(user, pictures):
    mood = user.studio.settings.of["mood"]
    assert (mood.currentText(), mood.isEnabled()) == ("All samples", False)
    user.drop(pictures)
    assert (mood.currentText(), mood.isEnabled()) == ("A few samples", True)


def test_a_matrix_of_the_same_states_replaces_nothing_unasked(bare, tmp_path):
    for name, stay in (("sky", 0.9), ("other", 0.5)):
        (tmp_path / f"{name}.csv").write_text(f",Sun,Rain\nSun,{stay},{1 - stay:.1f}\nRain,0.5,0.5\n")
    bare.drop(tmp_path / "sky.csv")
    for answer, name, stay in (("Cancel", "sky", 0.9), ("Open as a New Chain", "other", 0.5)):
        bare.will(answer)
        bare.drop(tmp_path / "other.csv")
        assert (bare.workspace.artist.name, bare.workspace.artist.chain.matrix[0, 0]) == (name, stay)


def test_a_new_chain_opens_in_the_chain_tab_and_is_edited_there(user):
    user.will(lambda dialog: (dialog.take("oz"), dialog.accept()))
    user.press("Ctrl+N")
    assert user.painting.chain.states == ("Rain", "Nice", "Snow")
    assert user.window.artist_actions.unsaved
    user.will(lambda dialog: (dialog.grid.put(1, 0, "1/3 1/3 1/3"), dialog.accept()))
    user.click("Edit All…")
    assert user.painting.chain.matrix[:2].tolist() == [[0.5, 0.25, 0.25], [1 / 3] * 3]
    user.click("Full screen")
    assert user.window.isFullScreen()
    user.press("Esc")
    assert not user.window.isFullScreen()
