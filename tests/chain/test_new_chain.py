"""The New Chain dialog."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from painter.gui.chain.new_chain import SEQUENCES, NewChainDialog


@pytest.fixture
def dialog(qtbot):
    dialog = NewChainDialog(None)
    qtbot.addWidget(dialog)
    with qtbot.waitActive(dialog):
        dialog.show()
    return dialog


@pytest.fixture
def type_in(qtbot):
    def type_in(text):
        for letter in text:
            qtbot.keyClick(
                QApplication.focusWidget(), {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}.get(letter, letter)
            )
            QApplication.processEvents()

    return type_in


def paste(qtbot, dialog, text):
    QApplication.clipboard().setText(text)
    qtbot.keyClick(dialog.grid, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def test_cells_and_whole_rows_stay_as_typed(dialog, type_in):
    type_in("Rain, Nice day, Snow\t0.2\n0.3\t0.5\n1/2 0 1/2\n25%, 25%, 50%\n\n")
    assert dialog.artist.chain.states == ("Rain", "Nice day", "Snow")
    assert dialog.artist.chain.matrix.tolist() == [[0.2, 0.3, 0.5], [0.5, 0, 0.5], [0.25, 0.25, 0.5]]


def test_a_wrong_row_is_pointed_out_and_rescaled_only_on_request(dialog, type_in):
    type_in("a b\t0.33 0.66\n")
    assert dialog.problem.text() == "The row of a sums to 0.99, not 1."
    dialog.accept()
    assert dialog.artist is None
    dialog.rescale.click()
    assert dialog.matrix.cells[0] == ["1/3", "2/3"]
    dialog.accept()
    assert dialog.problem.text() == "The row of b sums to 0, not 1."
    type_in("one\n")
    assert "“one” is not a probability" in dialog.problem.text()


def test_a_pasted_matrix_brings_its_size_and_names(qtbot, dialog):
    paste(qtbot, dialog, "\tSun\tRain\nSun\t0,9\t0,1\nRain\t0,5\t0,5\n")
    assert dialog.states.text() == "Sun, Rain"
    paste(qtbot, dialog, "1 0 0")
    assert "do not fit" in dialog.problem.text()
    dialog.accept()
    assert dialog.artist.chain.matrix.tolist() == [[0.9, 0.1], [0.5, 0.5]]


def test_retyping_the_names_loses_no_cell(dialog, type_in):
    dialog.grid.put(0, 0, "0 1 0; 0 0 1; 1 0 0")
    dialog.states.selectAll()
    type_in("x y z\n")
    assert (dialog.artist.chain.states, dialog.artist.chain.periods) == (("x", "y", "z"), (3,))


def test_a_textbook_chain_takes_a_size_and_odds(qtbot, dialog):
    dialog.take("gamblers-ruin")
    qtbot.keyClicks(dialog.size_field, "2")
    qtbot.keyClicks(dialog.chance_field, "1/3")
    assert dialog.matrix.cells == [["1", "", ""], ["2/3", "", "1/3"], ["", "", "1"]]


def test_sequences_are_counted(dialog):
    dialog.kinds.setCurrentIndex(SEQUENCES)
    dialog.sequences.setPlainText("Sun sun rain\n\nrain, Sun\n")
    dialog.accept()
    assert (dialog.artist.chain.states, dialog.artist.chain.counts.tolist()) == (("rain", "Sun"), [[0, 1], [1, 1]])
