import threading

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import driving
from painter.api.artists.editing import with_probability
from painter.api.artists.library import list_artists, load_artist
from painter.api.artists.matrices import textbook_chain
from painter.learning import features

LEFT = Qt.MouseButton.LeftButton


def choose_artist(user, words):
    user.click("Artist")
    user.choose(user.window.picker.chooser, words)


def rename(name):
    def answer(dialog):
        dialog.setTextValue(name)
        dialog.accept()

    return answer


def test_a_folder_is_learned_changed_and_its_faults_listed(user, pictures, monkeypatch):
    (pictures / "cut.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    panel = user.studio.artist
    user.will(pictures)
    user.command("open_folder")
    assert user.painting.artist == "Tom & <b>Jo"
    assert user.window.picker.name.text() == "Tom & <b>Jo"
    assert panel.inferred.isVisible()
    user.click(panel.skipped)
    assert "cut.jpg: " in user.message()

    traced, observe = [], features.observe
    monkeypatch.setattr(features, "observe", lambda picture: traced.append(picture.name) or observe(picture))
    QTest.mouseClick(panel.samples.viewport(), LEFT, pos=QPoint(20, 20))
    QTest.keyClick(panel.samples, Qt.Key.Key_Delete)
    user.settle()
    assert [sample.name for sample in user.workspace.artist.samples] == ["1", "2"]
    user.drop(pictures / "0.png", on=panel)
    assert [sample.name for sample in user.workspace.artist.samples] == ["1", "2", "0"]
    assert traced == ["0"]
    user.command("undo")
    assert panel.count.text() == "2 samples"


def test_learning_shows_progress_and_can_be_canceled(user, pictures, monkeypatch):
    gate, observe, before = threading.Event(), features.observe, user.workspace.artist
    monkeypatch.setattr(features, "observe", lambda picture: gate.wait(30) and observe(picture))
    driving.drop(user.window, user.studio.bar, [pictures])
    driving.wait_until(lambda: any(activity.cancel.isVisible() for activity in user.window.activities))
    user.click("Cancel learning")
    gate.set()
    user.window.artist_actions.job.wait()
    user.settle()
    assert user.workspace.artist is before


def test_the_last_artist_asked_for_wins(bare, pictures, sequences):
    bare.window.opener.open([pictures])
    driving.wait_until(lambda: bare.window.artist_actions.job.busy)
    bare.drop(sequences)
    assert bare.painting.artist == bare.workspace.artist.name == "flags"


def test_bad_input_is_explained_and_the_painting_stays(bare, tmp_path):
    shown = bare.painting
    (tmp_path / "typo.txt").write_text("red blue gren red\n")
    (tmp_path / "cut.artist").write_bytes(b"cut")
    (tmp_path / "empty").mkdir()
    for name, cause in (("typo.txt", "green"), ("cut.artist", ""), ("empty", "no pictures"), ("gone.png", "no such")):
        bare.drop(tmp_path / name)
        message = bare.message()
        assert name in message
        assert cause in message
    assert bare.painting is shown


def test_an_artist_is_named_saved_and_found_again(user, sequences, tmp_path):
    user.drop(sequences)
    choose_artist(user, "Weather")
    choose_artist(user, "Ada Strip")
    user.drop(sequences)
    user.will(rename("Mine & <i>all"))
    user.press("F2")
    user.will("Cancel")
    choose_artist(user, "Weather")
    assert user.workspace.artist.name == "Mine & <i>all"
    user.press("Ctrl+S")
    (saved,) = (listing for listing in list_artists() if not listing.bundled)
    user.will("Replace")
    user.press("Ctrl+S")
    user.will(tmp_path / "copy")
    user.command("save_as")
    choose_artist(user, "Weather")
    choose_artist(user, saved.name)
    assert user.workspace.artist.name == load_artist(tmp_path / "copy.artist").name == "Mine & <i>all"


def test_an_artist_that_was_never_saved_is_among_the_recent(user, sequences):
    user.drop(sequences)
    user.relaunch()
    choose_artist(user, "Weather")
    sequences.unlink()
    choose_artist(user, "flags")
    assert set(user.painting.palette.names) == {"red", "blue", "gold"}


def test_a_table_goes_through_the_import_dialog(bare, tmp_path):
    table = tmp_path / "days.csv"
    table.write_text("day,sky\n" + "".join(f"{day},{'Sun' if day % 3 else 'Rain'}\n" for day in range(20)))

    def choose_column(dialog):
        bare.settle()
        bare.pick(dialog.fields["column"], "sky")
        dialog.accept()

    bare.will(choose_column)
    bare.drop(table)
    assert set(bare.workspace.artist.palette.names) == {"Sun", "Rain"}


def test_an_svg_is_learned_in_document_order(user, tmp_path):
    squares = "".join(
        f'<rect x="{9 * x}" width="9" height="9" fill="{c}"/>' for x, c in enumerate(["red", "blue", "red"])
    )
    (tmp_path / "a.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 27 9">{squares}</svg>')
    user.drop(tmp_path / "a.svg")
    artist = user.workspace.artist
    assert artist.palette.rgb[artist.samples[0].states].argmax(axis=1).tolist() == [0, 2, 0]
    assert not user.studio.artist.inferred.isVisible()


def test_a_photo_dropped_on_the_canvas_is_repainted(user, pictures):
    artist = user.workspace.artist
    user.drop(pictures / "1.png", on=user.canvas)
    assert (user.painting.layout, user.workspace.artist) == ("photo", artist)
    saved = user.painting.save(pictures / "painted.png", size=(400, 300))
    user.click("Stop repainting")
    assert user.painting.layout != "photo"
    user.drop(saved)
    assert "photo is not here" in user.studio.footer.words.text()


def test_a_matrix_edit_repaints_and_can_be_undone(user):
    user.press("Ctrl+2")
    first, second = user.painting.chain.names[:2]
    seed = user.painting.recipe.seed
    user.window.focus.edit_matrix("That cell", with_probability, first, second, 0.9)
    user.settle()
    chain = user.painting.chain
    assert np.isclose(chain.matrix[chain.states.index(first), chain.states.index(second)], 0.9)
    assert (user.painting.recipe.seed, user.window.artist_actions.unsaved) == (seed, True)
    user.command("undo")
    assert user.window.focus.artist.edited_chain is None
    assert not user.window.artist_actions.unsaved


def test_a_blend_follows_its_sliders(user):
    def blend(dialog):
        user.pick(dialog.parts[1].artist, "Weather")
        dialog.parts[0].weight.setValue(25)
        dialog.parts[1].weight.setValue(75)
        user.settle()
        assert not dialog.preview.image.isNull()
        dialog.accept_button.click()

    user.adjust(layout="weave", strokes=60)
    user.will(blend)
    user.press("Ctrl+B")
    artist = user.workspace.artist
    strokes = [sum(s.weight * len(s.states) for s in artist.samples if s.source == source) for source in (0, 1)]
    assert artist.name == user.painting.artist == "Ada Strip + Weather"
    assert np.isclose(strokes[1] / sum(strokes), 0.75)


def stroke(pad, swatch, y):
    pad.swatches[swatch].click()
    QTest.mousePress(pad.sheet, LEFT, pos=QPoint(50, y))
    QTest.mouseMove(pad.sheet, QPoint(400, y))
    QTest.mouseRelease(pad.sheet, LEFT, pos=QPoint(400, y))


def test_drawn_samples_keep_their_order_and_the_matrix_follows(user):
    live = []

    def draw(pad):
        for y, swatch in enumerate([0, 4, 0, 6, 2]):
            stroke(pad, swatch, 50 + 60 * y)
        pad.undo.click()
        pad.another.click()
        stroke(pad, 6, 100)
        user.settle()
        live.append(pad.focus.analysis.chain)
        pad.accept_button.click()

    user.will(draw)
    user.press("Ctrl+D")
    artist = user.workspace.artist
    drawn = [[artist.palette.hex[artist.palette.names[state]] for state in s.states] for s in artist.samples]
    assert drawn == [["#27497f", "#ecc74e", "#27497f", "#2f8c8c"], ["#2f8c8c"]]
    order = [live[0].states.index(state) for state in artist.chain.states]
    assert np.array_equal(live[0].counts[np.ix_(order, order)], artist.chain.counts)
    assert not artist.inferred


def test_pen_pressure_sets_the_width_and_a_drawing_is_not_lost_unasked(user):
    def press_lightly_then_hard(pad):
        pen, none = QPointingDevice.primaryPointingDevice(), Qt.KeyboardModifier.NoModifier
        kinds = QEvent.Type.TabletPress, QEvent.Type.TabletMove, QEvent.Type.TabletRelease
        for kind, x, pressure in zip(kinds, (50, 300, 300), (0.1, 1.0, 0.0), strict=True):
            at = QPointF(x, 100)
            event = QTabletEvent(kind, pen, at, at, pressure, 0, 0, 0, 0, 0, none, LEFT, LEFT)
            QApplication.sendEvent(pad.sheet, event)
            assert not event.isAccepted()  # so the platform repeats it as the mouse's
            if kind == kinds[1]:
                QTest.mouseMove(pad.sheet, at.toPoint())
            else:
                (QTest.mousePress if pressure else QTest.mouseRelease)(pad.sheet, LEFT, pos=at.toPoint())
        (light, hard) = (width for _, width in pad.sheet.marks[0].path)
        assert hard > 3 * light
        pad.reject()
        assert pad.isVisible()
        pad.reject()

    user.will(press_lightly_then_hard, "Cancel", "Discard")
    user.command("draw")
    assert user.workspace.artist.name == "ada-strip"


def test_a_drawing_can_be_added_to_the_artist_at_hand(user):
    def draw(pad):
        stroke(pad, 0, 100)
        pad.add.click()

    before = user.workspace.artist
    user.will(draw)
    user.command("draw")
    assert (user.workspace.artist.name, len(user.workspace.artist.samples)) == (before.name, len(before.samples) + 1)


def test_a_typed_chain_is_painted_as_typed_whatever_was_asked_before(user):
    user.adjust(more=("red",), stickiness=0.6)
    oz = textbook_chain("oz")
    user.window.artist_actions.take(oz)
    user.settle()
    assert user.painting.chain.states == oz.chain.states and np.allclose(user.painting.chain.matrix, oz.chain.matrix)
