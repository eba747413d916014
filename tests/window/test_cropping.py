import numpy as np
from PIL import Image, ImageOps
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest


def test_a_crop_is_shown_and_can_be_moved_and_undone(user, pictures):
    ImageOps.expand(Image.open(pictures / "1.png"), 20, "white").save(pictures / "1.png")
    user.drop(pictures)
    found = user.workspace.artist.samples[1].crop.corners

    def move(dialog):
        view = dialog.view
        assert dialog.names.currentItem().text() == "1 (cropped)" and not dialog.accept_button.isEnabled()
        right = view.place_of([1, 2]).toPoint()
        QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=right)
        QTest.mouseMove(view, right - QPoint(150, 40))
        QTest.mouseMove(view, right - QPoint(5000, 0))  # which would turn it inside out
        QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=right)
        for key in (Qt.Key.Key_Space, Qt.Key.Key_Space, Qt.Key.Key_Up):
            QTest.keyClick(view, key)
        dialog.accept_button.click()

    user.will(move)
    user.click("Cropped 1 picture. Adjust")
    moved = user.workspace.artist.samples[1].crop.corners - found
    assert moved[1, 0] == moved[2, 0] < -0.1 and not moved[0].any() and np.allclose(moved[2:, 1], -0.005)
    user.command("undo")
    assert np.array_equal(user.workspace.artist.samples[1].crop.corners, found)
