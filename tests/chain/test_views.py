import csv
import os

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QApplication

from benchmarks.driving import working
from painter.api.artists.editing import with_matrix, with_probability
from painter.api.artists.learning import learn, with_order
from painter.api.artists.library import load_artist
from painter.api.paintings.painting import paint
from painter.gui.chain.canvas import LEFT, SMALL, FigureCanvas
from painter.gui.chain.explorer import ChainExplorer
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.importing import ReadingDialog
from painter.gui.chain.summary import ChainSummary
from painter.gui.chain.views import VIEWS
from painter.gui.widgets import asking
from painter.gui.widgets.drawing import to_pixels
from painter.readers.source import Picture


@pytest.fixture
def focus(qapp, ada):
    focus = ChainFocus()
    focus.set_artist(ada)
    return focus


@pytest.fixture
def explorer(qtbot, focus):
    explorer = ChainExplorer(focus, QAction(focus))
    qtbot.addWidget(explorer)
    explorer.resize(1280, 620)
    explorer.show()
    settle(explorer)
    yield explorer
    settle(explorer)


@pytest.fixture
def summary(qtbot, focus):
    """The bot holds widgets weakly, so a test's own could be collected while it is being painted."""
    qtbot.addWidget(summary := ChainSummary(focus))
    return summary


@pytest.fixture
def cut_short(monkeypatch):
    """The texts that did not fit their boxes."""
    found, draw = [], FigureCanvas.text

    def text(canvas, box, words, align=LEFT, size=SMALL, color=None, bold=False):
        if words and canvas.width(words, size=size, bold=bold) > box.width + 2:
            found.append(words)
        draw(canvas, box, words, align, size, color, bold)

    monkeypatch.setattr(FigureCanvas, "text", text)
    return found


def settle(widget):
    while working(widget, widget.focus):
        widget.job.wait(0.002)
        QApplication.processEvents()
    widget.chart.grab()  # which draws it even if it has not been exposed yet


def spot_with(chart, words):
    points = (QPointF(x, y) for y in range(8, chart.height(), 16) for x in range(8, chart.width(), 16))
    return next(spot for spot in map(chart.spot_at, points) if words in spot.tip)


def click(qtbot, chart, words):
    qtbot.mouseClick(
        chart.viewport(), Qt.MouseButton.LeftButton, pos=spot_with(chart, words).box.rect.center().toPoint()
    )


def written(folder, text, name="samples.txt"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def noise():
    patches = np.random.default_rng(0).integers(0, 255, (12, 12, 3), np.uint8)
    return Picture("patches", patches.repeat(8, 0).repeat(8, 1))


ARTISTS = {
    "order 3": lambda ada, _: with_order(ada, 3),
    "trapped": lambda ada, _: with_probability(ada, "gold", "gold", 1),
    "one state": lambda _, folder: learn(written(folder, "<b>&x"), tokens=False),
    "assumed": lambda _, folder: learn(written(folder, "red blue red green"), tokens=False, order=2),
    "two traps": lambda _, folder: with_matrix(None, written(folder, ",a,b,c\na,1,0,0\nb,.5,0,.5\nc,0,0,1", "m.csv")),
    "line": lambda *_: load_artist("ehrenfest"),
    "plain": lambda ada, _: ada,
    "picture": lambda *_: learn(noise(), colors=64),
}


@pytest.mark.parametrize("kind", ARTISTS)
def test_every_view_has_words_and_a_figure_with_numbers(explorer, focus, ada, tmp_path, cut_short, kind):
    artist = ARTISTS[kind](ada, tmp_path)
    focus.set_artist(artist)
    focus.set_painting(paint(artist, seed=1, layout="weave", medium="flat", strokes=200))
    focus.select(artist.chain.names[-1])
    settle(explorer)
    for view in map(explorer.open, explorer.offered):
        settle(explorer)
        if view.title == "Two artists":
            view.load("oz")
        elif view.title == "Who painted this?":
            for row in range(1, view.candidates.count()):
                view.candidates.item(row).setCheckState(Qt.CheckState.Unchecked)
            view.ask_about(focus.painting)
        settle(explorer)
        assert explorer.words.text().endswith("."), view.title
        assert explorer.minimumSizeHint().width() <= 1280
        if kind == "one state" and view.title in ("Memory test", "Order"):
            assert {"Order": "no two steps", "Memory test": "no such run"}[view.title] in explorer.words.text()
            continue
        assert explorer.chart.section.table(), view.title
        assert to_pixels(explorer.chart.viewport().grab().toImage()).std() > 1, view.title
        assert cut_short == [], view.title


@pytest.mark.parametrize("kind", ARTISTS)
def test_no_label_is_cut_short_beside_the_painting(summary, focus, ada, tmp_path, cut_short, kind):
    focus.set_artist(ARTISTS[kind](ada, tmp_path))
    summary.resize(290, 560)
    summary.show()
    settle(summary)
    assert cut_short == []


def test_only_views_that_apply_are_offered(explorer, focus):
    explorer.open("Passage times")
    assert VIEWS.keys() - explorer.offered == {"Absorption"}
    focus.set_artist(load_artist("gamblers-ruin"))
    settle(explorer)
    assert VIEWS.keys() - explorer.offered == {"Samples", "Memory test", "Order", "Moods", "Passage times"}
    assert explorer.view.title == "Absorption"
    explorer.open("Flow")
    tabs = explorer.tabs
    shown = [tabs.tabText(place) for place in range(tabs.count()) if tabs.tabRect(place).width()]
    assert (shown, tabs.tabText(tabs.currentIndex())) == (["Matrix", "State diagram", "Flow"], "Flow")


def test_a_chain_that_is_absorbed_only_after_1e308_steps_has_its_views(explorer, focus, two_far_ends):
    focus.set_artist(with_matrix(None, two_far_ends))
    settle(explorer)
    for title in ("Forecast", "Steady state", "Facts", "Passage times", "Absorption"):
        if title in explorer.offered:
            explorer.open(title)
            settle(explorer)
            assert explorer.chart.section.table(), title
    assert "absorbed at state 1 (75.0%) or at state 31 (25.0%)" in explorer.words.text()


def test_the_chance_of_reaching_one_state_before_another(explorer, focus):
    focus.set_artist(load_artist("drunkards-walk"))
    view = explorer.open("Absorption")
    settle(explorer)
    view.reach.setCurrentText("3")
    view.before.setCurrentText("0")
    settle(explorer)
    assert [str(row[1]) for row in explorer.chart.section.table()[1:]] == ["0", "1/3", "2/3", "1", "0"]


def test_the_start_is_chosen_once_for_every_view(explorer, focus):
    focus.set_artist(load_artist("drunkards-walk"))
    start = explorer.open("Steady state").start
    settle(explorer)
    assert "if every start is equally likely" in explorer.words.text()
    start.setCurrentText("1")
    start.activated.emit(start.currentIndex())
    settle(explorer)
    assert spot_with(explorer.chart, "x₁\n=").tip.splitlines()[1] == "= xT 1/2 x₂"
    assert explorer.chart.section.table()[1][-1] == pytest.approx(0.75)
    explorer.open("Convergence")
    settle(explorer)
    assert "long-run share of 75.0%" in explorer.words.text()


def test_a_row_typed_cell_by_cell_or_at_once_stays_as_typed(qtbot, explorer, focus):
    focus.set_artist(load_artist("oz"))
    settle(explorer)

    def enter(source, target, typed):
        explorer.chart.cell_clicked.emit(source, target)
        settle(explorer)
        explorer.view.value.setText(typed)
        qtbot.keyClick(explorer.view.value, Qt.Key.Key_Return)
        settle(explorer)
        return explorer.notice.text()

    assert "Nice and Snow had to be rescaled" in enter("Rain", "Rain", "0.2")
    enter("Rain", "Nice", "0.3")
    assert "would sum to 1.1" in enter("Rain", "Snow", "0.6")
    assert enter("Rain", "Snow", "0.5") == enter("Nice", "Rain", "0.2, 0.3, 1/2") == ""
    assert "sums to 0.9" in enter("Nice", "Rain", "0.2 0.3 0.4")
    assert focus.artist.chain.matrix[:2] == pytest.approx(np.array([[0.2, 0.3, 0.5]] * 2))


def test_large_type_keeps_clicks_on_target(qtbot, explorer):
    small = spot_with(explorer.chart, "gold → coral").box
    explorer.large_type.setChecked(True)
    settle(explorer)
    large = spot_with(explorer.chart, "gold → coral").box
    qtbot.mouseClick(
        explorer.chart.viewport(), Qt.MouseButton.LeftButton, pos=(large.rect.center() * explorer.chart.zoom).toPoint()
    )
    assert large.width < small.width / 1.25
    assert (explorer.view.source.value(), explorer.view.target.value()) == ("gold", "coral")


def test_the_matrix_tells_count_and_probability_and_its_numbers_follow_the_mode(explorer):
    assert "Probability 0.647\nCounted 11 of 17" in spot_with(explorer.chart, "gold → coral").tip
    for mode, wanted in (("Counts", "11"), ("Fractions", "11/17")):
        explorer.view.mode.setCurrentText(mode)
        settle(explorer)
        assert [str(cell) for cell in explorer.chart.section.table()[4][:3]] == ["gold", "0", wanted]


def test_a_cell_is_edited_and_undone_and_reset(qtbot, explorer, focus, ada):
    edits = []
    focus.artist_edited.connect(edits.append)
    click(qtbot, explorer.chart, "teal → teal")
    settle(explorer)
    for typed in ("3/4", "100%", "many"):
        explorer.view.value.setText(typed)
        qtbot.keyClick(explorer.view.value, Qt.Key.Key_Return)
        settle(explorer)
    assert [artist.chain.matrix[6, 6] for artist in edits] == [0.75, 1]
    assert "not a probability" in explorer.notice.text()
    assert "END cannot be reached from teal" in explorer.notice.text()
    focus.set_artist(edits[0])  # as the window's Undo does
    settle(explorer)
    assert (explorer.view.value.text(), explorer.notice.isVisible()) == ("0.75", False)
    explorer.tools.reset.click()
    assert np.array_equal(edits[-1].chain.matrix, ada.chain.matrix)


def test_a_color_selected_in_the_summary_is_selected_everywhere(qtbot, explorer, summary, focus):
    summary.resize(300, 620)
    summary.show()
    settle(summary)
    click(qtbot, summary.chart, "plum\nShare 12.8%")
    explorer.open("Convergence")
    settle(explorer)
    assert focus.name == explorer.tools.selection.value() == "plum"
    assert "share of plum" in explorer.words.text()
    assert len(explorer.chart.section.table()) == 151


def test_the_views_say_whose_matrix_they_show(explorer, focus, ada):
    chosen = []
    focus.samples_chosen.connect(chosen.append)
    samples = explorer.open("Moods").list
    settle(explorer)
    for row in (4, 1):
        samples.item(row).setCheckState(Qt.CheckState.Checked)
    focus.set_painting(paint(ada, seed=1, layout="strip", samples=chosen[-1]))
    settle(explorer)
    assert chosen[-1] == (1, 4)
    assert explorer.whose.text() == "This painting's matrix: 6 colors · a mood: 2 of 12 samples"
    explorer.scope.setCurrentIndex(1)
    explorer.scope.activated.emit(1)
    settle(explorer)
    assert explorer.whose.text().startswith("The whole artist's matrix")


def test_the_walk_through_follows_the_painting(qtbot, explorer, focus, ada):
    painting = paint(ada, seed=1, layout="strip", strokes=9)
    focus.set_painting(painting)
    view = explorer.open("Walk-through")
    settle(explorer)
    with qtbot.waitSignal(focus.stroke_shown, check_params_cb=lambda stroke: stroke == 4):
        view.stroke.setValue(5)
    settle(explorer)
    previous, current = (painting.chain.names[state] for state in painting.state[3:5])
    assert f"row of {previous}." in explorer.words.text()
    row = painting.chain.matrix[painting.chain.place(previous)].cumsum()
    low, high = row[painting.chain.place(current) - 1 :][:2]
    assert f"Any number from {low:.3f} to {high:.3f} gives {current}" in explorer.words.text()
    assert "tilted" in explorer.words.text()


def test_a_view_is_saved_and_a_matrix_exchanged(qtbot, explorer, focus, monkeypatch, tmp_path, ada):
    monkeypatch.setattr(asking, "save_path", lambda _parent, _title, name, _kinds: tmp_path / name)
    copied = []
    for action in explorer.save.menu().actions():
        action.trigger()
        qtbot.waitUntil(lambda: not working(focus))
        copied.append(QApplication.clipboard().text())
    assert [(tmp_path / f"matrix.{kind}").read_bytes()[:4] for kind in ("svg", "pdf")] == [b"<?xm", b"%PDF"]
    assert copied[2].startswith(r"\begin{array}")
    assert QImage(str(tmp_path / "matrix.png")).width() > 2000
    assert "gold\t0.0\t0.647" in copied[1]
    with (tmp_path / "matrix.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.reader(file))[1:] == list(ada.chain.states)
    focus.set_order(2)
    settle(explorer)
    focus.import_matrix(tmp_path / "matrix.csv")
    settle(explorer)
    assert np.array_equal(focus.artist.edited_chain.matrix, ada.chain.matrix)
    assert "order 2 to order 1" in explorer.notice.text()


def test_the_import_dialog_gives_reading_options_only_once_they_work(qtbot, tmp_path):
    rows = [f"2024-01-{day:02},{day * 7 % 20 / 3:.2f}" for day in range(1, 31)]
    dialog = ReadingDialog(None, written(tmp_path, "\n".join(["date,rain", *rows]), "rain.csv"))
    qtbot.addWidget(dialog)
    qtbot.waitUntil(lambda: dialog.fields["column"].count() == 3)
    dialog.fields["column"].setCurrentText("rain")
    qtbot.waitUntil(lambda: "fill in Bins" in dialog.outcome.text())
    assert not dialog.accept_button.isEnabled()
    dialog.fields["bins"].setCurrentText("Dry,2,Wet")
    dialog.fields["tokens"].setChecked(False)
    qtbot.waitUntil(dialog.accept_button.isEnabled)
    assert "30 rows, 2 states" in dialog.outcome.text()
    assert dialog.reading() == {"column": "rain", "bins": "Dry,2,Wet", "order": 1, "tokens": False}


def test_the_summary_comes_to_rest_where_its_table_barely_fits(summary):
    """A scroll bar narrows the figure, which must not make the bar needless."""
    summary.setFixedWidth(200)
    summary.show()
    for height in range(400, 480, 4):
        summary.setFixedHeight(height)
        settle(summary)
        drawn = []
        for _ in range(8):
            QApplication.processEvents()
            drawn.append(summary.chart.canvas)
        assert drawn[-1] is drawn[-3], height


def test_a_matrix_scrolls_under_its_names_and_clicks_follow(qtbot, explorer, focus):
    focus.set_artist(load_artist("ehrenfest:60"))
    settle(explorer)
    across, down = explorer.chart.bars
    assert across.maximum() == down.maximum() == 0
    explorer.view.fitted.setChecked(False)
    settle(explorer)
    for bar in (across, down):
        bar.setValue(bar.maximum())
    settle(explorer)
    with pytest.raises(StopIteration):
        spot_with(explorer.chart, "10 → 11")
    click(qtbot, explorer.chart, "60 → 59")
    settle(explorer)
    assert (explorer.view.source.value(), explorer.view.target.value(), explorer.view.value.text()) == ("60", "59", "1")


def test_a_strip_shows_each_step_in_its_color_and_a_click_selects_it(qtbot, explorer, focus, ada):
    explorer.open("Samples")
    settle(explorer)
    square = spot_with(explorer.chart, "3 of 5: coral").box
    pixels = to_pixels(explorer.chart.viewport().grab().toImage())
    assert "#" + pixels[int(square.top) + 2, int(square.left) + 2].tobytes().hex() == ada.palette.hex["coral"]
    for selected in ("coral", None):
        click(qtbot, explorer.chart, "3 of 5: coral")
        settle(explorer)
        assert focus.name == selected
    qtbot.keyClick(explorer.chart, Qt.Key.Key_Left)
    assert focus.name == "teal"


def test_a_forecast_starts_from_the_mix_that_the_controls_give(explorer):
    view = explorer.open("Forecast")
    settle(explorer)
    view.start.setCurrentText("cream")
    view.other.setCurrentText("navy")
    view.part.setValue(25)
    view.steps.setValue(1)
    view.fractions.setChecked(False)
    settle(explorer)
    table = explorer.chart.section.table()
    assert dict(zip(table[0], table[-2], strict=True))["teal"] == pytest.approx(0.75 * 6 / 16 + 0.25 * 3 / 15)


def test_a_file_to_compare_with_is_read_again_once_it_has_changed(explorer, tmp_path):
    view = explorer.open("Two artists")
    for number, (rows, said) in enumerate(
        [("a,0,1\nb,1,0", "a → b"), ("a,1,0\nb,0,1", "a → a"), ("a,0,1\nb,.2,.3", "0.5")]
    ):
        os.utime(path := written(tmp_path, f",a,b\n{rows}", "other.csv"), (0, number + 1))
        view.load(str(path))
        settle(explorer)
        assert said in explorer.words.text()


def test_the_diagram_hides_arrows_below_the_threshold(explorer):
    view = explorer.open("State diagram")
    settle(explorer)
    view.threshold.setValue(65)
    settle(explorer)
    shown = [row[:2] for row in explorer.chart.section.table()[1:]]
    assert shown == [["START", "cream"], ["navy", "END"], ["END", "START"]]
    assert "The 3 shown, of 23" in explorer.words.text()


def test_the_flow_follows_a_thousand_strokes_of_each_color(explorer):
    explorer.open("Flow")
    settle(explorer)
    assert "647 to coral, 176 to cream and 176 to gold." in explorer.words.text()
    assert spot_with(explorer.chart, "gold → coral").tip.endswith("647 of 1,000")
