import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from benchmarks import driving
from painter.api.paintings import favorites
from painter.api.paintings.artwork import Artwork, open_painting
from painter.export.formats import FORMATS
from painter.gui.widgets.drawing import to_pixels

SIGNATURES = {"PNG": b"PNG", "JPEG": b"JFIF", "TIFF": b"II", "PDF": b"%PDF", "SVG": b"<svg", "JSON": b'"recipe"'}
SIGNATURES |= {"WebP": b"WEBP", "GIF": b"GIF89a", "OpenRaster": b"image/openraster"}


def exporting(user, path, *more, width=160, **picks):
    def choose(dialog):
        if not dialog.count.isVisible():
            dialog.more.click()
        dialog.across.setValue(width)
        for name, value in picks.items():
            options = {option.name: box for option, box in dialog.options.items()}
            control = options.get(name) or getattr(dialog, name)
            if isinstance(value, str):
                user.pick(
                    control,
                    next(filter(lambda words: words.startswith(value), map(control.itemText, range(control.count())))),
                )
            else:
                assert control.isVisible()
                control.setChecked(value) if isinstance(value, bool) else control.setValue(value)
        dialog.accept_button.click()

    user.will(choose, path, *more)
    user.window.commands["export"].trigger() if hasattr(user, "studio") else user.window.exporter.export()


def export(user, path, *more, **picks):
    exporting(user, path, *more, **picks)
    user.settle()


def test_the_export_is_the_picture_in_the_window(user, tmp_path):
    shown = user.canvas.image
    export(user, tmp_path / "a", width=shown.width())
    with Image.open(tmp_path / "a.png") as saved:
        assert saved.size == shown.size().toTuple()
        assert np.abs(np.asarray(saved, int) - to_pixels(shown)).mean() < 4
    assert user.window.notice.text() == "Exported a.png"


def test_every_format_is_written(bare, tmp_path):
    for known in FORMATS:
        export(
            bare,
            tmp_path / "a",
            format=known.name,
            width=40,
            page="Pixels",
        )
        assert SIGNATURES[known.name] in (tmp_path / f"a{known.suffixes[0]}").read_bytes()[:100]


@pytest.mark.parametrize("fit", ["Add a border", "Crop", "Compose again"])
def test_paper_of_another_shape_is_never_stretched_onto(bare, tmp_path, fit):
    bare.adjust(layout="weave")
    bare.adjust(aspect=1.0)
    export(bare, tmp_path / "a.png", page="A6", turn="Portrait", dpi=50, fit=fit)
    with Image.open(tmp_path / "a.png") as saved:
        assert (saved.size, round(saved.info["dpi"][0])) == ((207, 291), 50)
        assert (len(saved.crop((0, 0, 207, 35)).getcolors(99999)) == 1) == (fit == "Add a border")
    assert open_painting(tmp_path / "a.png").aspect == pytest.approx(0.707 if fit == "Compose again" else 1, abs=0.01)


def test_a_page_past_the_limit_is_refused_in_the_dialog(bare):
    def ask_too_much(dialog):
        bare.pick(dialog.page, "A0 paper")
        dialog.dpi.setValue(1200)
        assert "20,000" in dialog.problem.text()
        assert not dialog.accept_button.isEnabled()
        dialog.reject()

    bare.will(ask_too_much)
    bare.command("export")


def test_nothing_is_overwritten_unasked(bare, tmp_path):
    target = tmp_path / "a.png"
    target.write_text("precious")

    def decline(question):
        bare.button("No", question).click()
        question.parent().reject()

    export(bare, target, decline)
    assert target.read_text() == "precious"
    bare.adjust(layout="strip")
    export(bare, target, "Yes", transparent=True)
    with Image.open(target) as saved:
        assert saved.getextrema()[3] == (0, 255)


def test_a_batch_asks_before_it_replaces_a_file(bare, tmp_path):
    bare.adjust(seed=10)
    (tmp_path / "b-11.png").write_text("precious")
    export(bare, tmp_path / "b.png", "Cancel", count=3)
    assert [path.name for path in tmp_path.iterdir()] == ["b-11.png"]
    export(bare, tmp_path / "b.png", "Replace", count=3, sheet=True)
    assert sorted(path.stem for path in tmp_path.iterdir()) == ["b-10", "b-11", "b-12", "b-sheet"]
    assert open_painting(tmp_path / "b-11.png").recipe.seed == 11


def test_a_batch_keeps_what_is_locked_and_is_what_its_preview_shows(user, tmp_path):
    user.pick("layout", "Weave")
    user.enter("seed", "10")
    user.command("lock_color")
    previewed = []

    def choose(dialog):
        dialog.count.setValue(3)
        driving.wait_until(lambda: len(dialog.preview.prints) == 3)
        assert "They share their colors." in dialog.summary.text()
        previewed.extend(each.image for each in dialog.preview.prints)
        dialog.across.setValue(previewed[0].width())
        dialog.accept_button.click()

    user.will(choose, tmp_path / "set.png")
    user.command("export")
    prints = [open_painting(tmp_path / f"set-{seed}.png") for seed in (10, 11, 12)]
    assert prints[0].recipe == user.painting.recipe
    for each, image in zip(prints, previewed, strict=True):
        assert np.array_equal(each.state, user.painting.state)
        assert np.array_equal(each.image(image.size().toTuple()), to_pixels(image))
    assert previewed[0] != previewed[1]


def test_a_reopened_painting_is_exported_as_it_is_though_its_recipe_now_paints_another(bare, tmp_path):
    bare.adjust(layout="weave")
    bare.adjust(seed=10)
    older = replace(bare.painting, recipe=replace(bare.painting.recipe, seed=20))
    bare.drop(older.save(tmp_path / "older.png", size=(80, 60)))
    export(bare, tmp_path / "b.png", count=2)
    assert np.array_equal(open_painting(tmp_path / "b-20.png").state, older.state)


@pytest.mark.parametrize("stop", ["cancel", "close"])
def test_the_window_answers_during_an_export_and_a_stopped_one_leaves_nothing(user, tmp_path, monkeypatch, stop):
    gate, real = threading.Event(), Artwork.export

    def held(artwork, path, asked, progress):
        return real(artwork, path, asked, lambda *news: (any(tmp_path.iterdir()) and gate.wait(30), progress(*news)))

    monkeypatch.setattr(Artwork, "export", held)
    exporting(user, tmp_path / "a.png")
    before = user.painting
    user.studio.bar.paint.click()
    driving.wait_until(lambda: user.painting is not before and any(tmp_path.iterdir()))
    if stop == "cancel":
        driving.wait_until(user.window.activities[-1].isVisible)
        user.click("Cancel exporting")
    else:
        user.will("Quit Anyway")
        user.window.close()
    gate.set()
    user.window.exporter.job.wait()
    assert not list(tmp_path.iterdir())


def test_an_exported_png_reopens_without_its_artist(user, sequences, tmp_path):
    from painter.api.artists.learning import learn
    from painter.api.paintings.painting import paint

    stranger = paint(learn(sequences), seed=3, medium="oil", style=0)
    user.drop(stranger.save(tmp_path / "gift.png", size=(80, 60)), on=user.canvas)
    assert np.array_equal(user.painting.strokes.points, stranger.strokes.points)
    assert "not here" in user.studio.footer.words.text()
    assert not user.studio.settings.of["detail"].isEnabled()
    user.pick("medium", "Ink")
    export(user, tmp_path / "larger.png")
    larger = open_painting(tmp_path / "larger.png")
    assert (larger.artist, larger.medium, len(larger.strokes)) == ("flags", "ink", len(stranger.strokes))
    user.click("Paint")
    assert user.painting.artist == "ada-strip"


def test_copy_puts_the_painting_on_the_clipboard(user):
    user.press("Ctrl+C")
    assert np.array_equal(to_pixels(QGuiApplication.clipboard().image()), Artwork.of(user.painting).image())
    QGuiApplication.clipboard().clear()


def test_a_poster_is_previewed_as_a_grid_and_written_with_marks(user, tmp_path):
    def choose(dialog):
        user.pick(dialog.page, "A4 paper")
        dialog.dpi.setValue(12)
        user.pick(dialog.panels, "Poster, 2 across by 2 down")
        user.button("Crop marks", dialog).click()
        first, second, third, _ = dialog.preview.sheets(0)
        assert first.top() == second.top() < first.bottom() < third.top() and "crop marks" in dialog.summary.text()
        dialog.accept_button.click()

    user.will(choose, tmp_path / "a.png")
    user.press("Ctrl+E")
    assert (np.asarray(Image.open(tmp_path / "a-4-of-4.png"))[0] == 0).all(1).sum() == 2


def test_a_triptych_is_cropped_where_it_was_dragged(bare, tmp_path):
    bare.adjust(layout="weave")
    bare.adjust(aspect=1.0)

    def choose(dialog):
        preview = dialog.preview
        assert not dialog.panels.isVisible() and not dialog.bleed.isVisible()
        bare.pick(dialog.page, "A2 paper")
        dialog.dpi.setValue(10)
        bare.pick(dialog.panels, "Three, a triptych")
        assert "Drag" in dialog.summary.text() and len(preview.prints[0].pages) == 3
        QTest.mousePress(preview, Qt.MouseButton.LeftButton, pos=QPoint(300, 100))
        QTest.mouseMove(preview, QPoint(300, 500))
        QTest.mouseRelease(preview, Qt.MouseButton.LeftButton)
        dialog.accept_button.click()

    (tmp_path / "a-2-of-3.png").write_text("precious")
    bare.will(choose, tmp_path / "a.png", "Replace")
    bare.command("export")
    joined = np.hstack([np.asarray(Image.open(file), int) for file in sorted(tmp_path.iterdir())])
    assert joined.shape == (234, 495, 3)
    assert np.abs(joined - Artwork.of(bare.painting).image((495, 495))[:234]).mean() < 0.1


def test_each_favorite_has_its_own_crop(user, tmp_path):
    user.pick("layout", "Weave")
    user.pick("aspect", "Wide 16:9")
    for seed in (1, 2):
        kept = replace(user.painting, recipe=replace(user.painting.recipe, seed=seed))
        favorites.keep(kept, kept.image(6))
    user.command("gallery")
    user.window.gallery.wall.selectAll()

    def choose(dialog):
        dialog.linked.setChecked(False)
        dialog.across.setValue(90)
        dialog.down.setValue(90)
        user.pick(dialog.fit, "Crop")
        right = QPoint(dialog.preview.width() * 3 // 4, dialog.preview.height() // 2)
        QTest.mouseClick(dialog.preview, Qt.MouseButton.LeftButton, pos=right)
        for _ in range(20):
            QTest.keyClick(dialog.preview, Qt.Key.Key_Right)
        dialog.accept_button.click()

    user.will(choose, tmp_path / "set.png")
    user.command("export")
    whole = Artwork.of(user.painting).image((160, 90))
    for path, left in zip([each.value for each in user.window.gallery.wall.options], (35, 0), strict=True):
        with Image.open(tmp_path / f"set-ada-strip-{open_painting(path).recipe.seed}.png") as saved:
            assert np.abs(np.asarray(saved, int) - whole[:, left : left + 90]).mean() < 0.1


def test_the_gallery_exports_its_selection_and_never_the_studios_painting(user, tmp_path):
    for seed in (1, 2, 3):
        kept = replace(user.painting, recipe=replace(user.painting.recipe, seed=seed), aspect=seed)
        favorites.keep(kept, kept.image(6))
    user.command("gallery")
    user.press("Ctrl+E")
    assert user.window.notice.text() == "Select the favorites to export"
    gallery = user.window.gallery
    for place, path in enumerate([each.value for each in gallery.wall.options]):
        if open_painting(path).recipe.seed != 2:
            selection = gallery.wall.selectionModel()
            selection.select(gallery.wall.model().index(place), selection.SelectionFlag.Select)
    export(user, tmp_path / "set.png", width=90)
    saved = {path.name: Image.open(path).size for path in tmp_path.iterdir()}
    assert saved == {"set-ada-strip-1.png": (90, 90), "set-ada-strip-3.png": (90, 30)}


def test_the_paper_is_remembered_and_a_moved_crop_does_not_outlast_a_border(bare, tmp_path):
    bare.adjust(layout="weave")
    bare.adjust(aspect=1.0)
    export(bare, tmp_path / "a.png", page="A6", dpi=50, fit="Crop")

    def choose(dialog):
        assert (dialog.page.value, dialog.dpi.value(), dialog.dpi.isVisible()) == ("A6", 50, True)
        bare.settle()
        QTest.keyClick(dialog.preview, Qt.Key.Key_Right)
        bare.pick(dialog.fit, "Add a border")
        assert not dialog.problem.text()
        dialog.reject()

    bare.will(choose)
    bare.command("export")
