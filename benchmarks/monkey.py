"""Random actions on the window: `python -m benchmarks.monkey [ACTIONS [SEED]]`."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from random import seed as seed_paintings
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QWidget,
)

from benchmarks.driving import drop, fresh_window, own_threads, pause, settle
from benchmarks.timing import Row
from painter.base import process
from painter.base.errors import PainterError
from painter.gui.artists.cropping import CropView
from painter.gui.artists.names import bundled
from painter.gui.canvas.covers import CanvasCover
from painter.gui.export.exporter import ExportDialog
from painter.gui.shell.window import Window
from painter.gui.studio.settings import ThumbnailChoice
from painter.gui.widgets.basic import Popover
from painter.gui.widgets.controls import Chooser
from painter.model.edit import ACTIONS as EDITS

ACTIONS = 2000
LEVEL = 1.2  # the most that memory may grow from the second quarter of a run to the last
DIALOG_ACTIONS = 6
LEFT = Qt.MouseButton.LeftButton
NEVER = ("quit", "Show the folder")  # the one ends the run, and the other starts another program


@dataclass
class Report:
    crashes: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    edits: set[str] = field(default_factory=set)  # the kinds that were painted

    def note(self, kind: type, error: BaseException, trace: object) -> None:
        if isinstance(error, PainterError):  # which the window shows as a plain message
            return
        self.crashes.append("".join(traceback.format_exception(error)))
        print(self.crashes[-1], file=sys.stderr, flush=True)


class Monkey:
    def __init__(self, window: Window, folder: Path, seed: int) -> None:
        self.window, self.folder, self.random = window, folder, Random(seed)
        (folder / "colors <b>&.txt").write_text("red blue gold\nblue blue red\n")
        (folder / "typo.txt").write_text("red gren\n")
        (folder / "table.csv").write_text("day,sky\n1,Sun\n2,Rain\n3,Sun\n4,Sun\n")
        (folder / "matrix.csv").write_text(",Sun,Rain\nSun,0.9,0.1\nRain,0.5,0.5\n")
        (folder / "three.gpl").write_text("GIMP Palette\n0 0 128\n255 127 80\n250 240 220\n")
        (folder / "cut.png").write_bytes(b"\x89PNG")
        self._pictures = [path for each in bundled().values() for path in sorted(each.path.glob("*.jpg"))[:1]]

    def act(self) -> None:
        handlers: dict[Callable[[], object], int] = {
            self.window.commands["paint"].trigger: 2,
            self._command: 8,
            lambda: self._use(self.window.centralWidget()): 8,
            self._edit: 6,
            self._add: 2,
            self._use_cover: 2,
            self._ask_for_colors: 1,
            self._drop: 1,
            self._change_artist: 1,
            lambda: self.window.resize(self.random.randint(1100, 1500), self.random.randint(660, 900)): 1,
            lambda: self.window.studio.canvas.zoom_by(self.random.uniform(0.3, 3), QPointF(200, 200)): 1,
        }
        self.random.choices(list(handlers), list(handlers.values()))[0]()

    def answer(self) -> None:
        """Does a few things in whatever dialog or menu is open, and leaves it."""
        if popup := QApplication.activePopupWidget():
            if isinstance(popup, Chooser | Popover):
                self._use(popup)
            elif isinstance(popup, QMenu):
                self.random.choice(popup.actions()).trigger()
            if popup is QApplication.activePopupWidget():  # or it has closed itself, and may be deleted
                popup.close()
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QDialog) or dialog.property("answering"):
            return
        dialog.setProperty("answering", True)
        if isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            path = self.folder / f"saved-{self.random.randrange(4)}" if saving else self._file()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
        elif isinstance(dialog, QMessageBox):
            self.random.choice(dialog.buttons()).click()
        elif isinstance(dialog, QInputDialog):
            dialog.setTextValue(self.random.choice(["", "<h1>a&b", "../..", "画家 🎨", "x" * 300]))
            dialog.accept()
        else:
            for _ in range(DIALOG_ACTIONS):
                self._use(dialog)
            if isinstance(dialog, ExportDialog):  # small, so that a run takes minutes
                dialog.dpi.setValue(20)
                dialog.across.setValue(200)
                dialog.preview.move_crop((self.random.random(), self.random.random()))
                dialog.count.setValue(self.random.choice([1, 1, 3]))
            pause(self.random.choice([0, 0.4]))
            for button in dialog.findChildren(QPushButton):
                if button.isDefault() and self.random.random() < 0.7:
                    button.click()
        if dialog.isVisible():
            dialog.done(0)
        dialog.setProperty("answering", False)  # the pad opens again if its drawings were not taken

    def _command(self) -> None:
        self.window.commands[self.random.choice([name for name in self.window.commands if name not in NEVER])].trigger()

    def _edit(self) -> None:
        """Returns to the painting, and drags on it, brushes over it, or uses the buttons beside a thing."""
        window, canvas = self.window, self.window.studio.canvas
        window.commands["studio"].trigger()
        window.studio.show_canvas()
        for cover in window.findChildren(CanvasCover):
            cover.put_away()
        window.commands["brush"].setChecked(False)
        if (shown := window.workspace.shown) and not shown.painting.has_things and not shown.spec.view_only:
            window.workspace.adjust(layout="water")
        settle(window)  # nothing can be selected until the painting has come
        start, way = self._point_in(canvas), self.random.choice([*canvas.bar.buttons, "drag", "brush", "erase"])
        QTest.mouseClick(canvas, LEFT, pos=start)
        if way in canvas.bar.buttons:
            canvas.bar.buttons[way].click()
            pause(0.05)  # in which its menu is answered
        else:
            if way != "drag":
                window.commands[way].trigger()
            QTest.mousePress(canvas, LEFT, pos=self.random.choice([start, *map(QPointF.toPoint, canvas.handles())]))
            for _ in range(3):
                QTest.mouseMove(canvas, end := self._point_in(canvas))
            QTest.mouseRelease(canvas, LEFT, pos=end)
        if self.random.random() < 0.7:
            settle(window)

    def _add(self) -> None:
        if self.window.commands["ask"].isEnabled():
            buttons = self.window.studio.ask_for.findChildren(QPushButton)
            self.random.choice([each for each in buttons if each.accessibleName().startswith("Add ")]).click()
            settle(self.window)

    def _use_cover(self) -> None:
        """Sketches, moves a photo's crop, or compares a photo with its painting."""
        studio = self.window.studio
        covers = {"sketch": studio.paper, "crop_photo": studio.cropper, "before": studio.before}
        name, cover = self.random.choice(list(covers.items()))
        if not cover.isVisible():
            self.window.commands[name].trigger()
        if cover.isVisible():
            target = cover.findChild(CropView) or cover
            QTest.mousePress(target, LEFT, pos=self._point_in(target))
            for _ in range(4):
                QTest.mouseMove(target, end := self._point_in(target))
            QTest.mouseRelease(target, LEFT, pos=end)
            self._use(cover)
        if self.random.random() < 0.7:
            cover.put_away()

    def _ask_for_colors(self) -> None:
        if self.window.commands["ask"].isEnabled():
            field = self.random.choice(list(self.window.studio.ask_for.fields.values()))
            field.selectAll()
            QTest.keyClicks(field, self.random.choice([" ", "teal", "black, white", "#123, gold", "tael"]))
            field.editingFinished.emit()

    def _file(self) -> Path:
        return self.random.choice([*self._pictures, *sorted(self.folder.glob("[!.]*"))])

    def _drop(self) -> None:
        studio = self.window.studio
        drop(self.window, self.random.choice([studio.canvas, studio.artist, studio.bar]), [self._file()])

    def _change_artist(self) -> None:
        self.window.artist_actions.load(self.random.choice(list(bundled().values())).path)

    def _use(self, within: QWidget) -> None:
        usable = [
            widget
            for widget in within.findChildren(QWidget)
            if widget.isVisible() and widget.isEnabled() and widget.accessibleName() not in ("", *NEVER)
        ]
        if not usable:
            return
        widget = self.random.choice(usable)
        if isinstance(widget, ThumbnailChoice) and self.random.random() < 0.5:
            widget.showPopup()
        elif isinstance(widget, QComboBox):
            widget.setCurrentIndex(self.random.randrange(max(widget.count(), 1)))
            widget.activated.emit(widget.currentIndex())
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            QTest.keyClicks(widget, self.random.choice(["0", "1", "12", "900", "999999999999"]))
            widget.editingFinished.emit()
        elif isinstance(widget, QAbstractButton):
            widget.click()
        else:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            QTest.mousePress(target, LEFT, pos=self._point_in(target))
            end = self._point_in(target)
            QTest.mouseMove(target, end)
            QTest.mouseRelease(target, LEFT, pos=end)

    def _point_in(self, widget: QWidget) -> QPoint:
        return QPoint(self.random.randrange(widget.width() + 1), self.random.randrange(widget.height() + 1))


def run(window: Window, folder: Path, actions: int, seed: int) -> Report:
    seed_paintings(seed)
    report, monkey = Report(), Monkey(window, folder, seed)
    window.workspace.painted.connect(lambda made: report.edits.update(edit.action for edit in made.recipe.edits))
    watch = QTimer(interval=10)
    watch.timeout.connect(lambda: QTimer.singleShot(0, monkey.answer))
    watch.start()
    with patch("sys.excepthook", report.note):
        for step in range(1, actions + 1):
            monkey.act()
            pause(monkey.random.choice([0.001, 0.001, 0.03, 0.15]))
            if step % 50 == 0 or step == actions:
                settle(window)
                process.give_back()  # as the window does at rest, which a monkey never lets it be
                report.megabytes.append(_resident_megabytes())
        while QApplication.activeModalWidget():
            pause(0.02)
    watch.stop()
    return report


def _resident_megabytes() -> float:
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6 if status.exists() else float("nan")


def measure(actions: int = ACTIONS, seed: int = 0) -> Iterator[Row]:
    before = own_threads()
    with TemporaryDirectory() as folder, fresh_window() as window:
        report = run(window, Path(folder), actions, seed)
    for thread in own_threads() - before:
        thread.join(2)
    leaked, count = own_threads() - before, len(report.megabytes)
    quarters = [median(report.megabytes[count * part // 4 :][: max(count // 4, 1)]) for part in range(4)]
    yield Row(f"{actions:,} random actions: crashes", str(len(report.crashes)), "0", not report.crashes)
    yield Row("The same: threads left", str(len(leaked)), "0", not leaked)
    yield Row("The same: kinds of edit made", ", ".join(sorted(report.edits)), "all", report.edits == set(EDITS))
    sizes = ", ".join(f"{megabytes:,.0f}" for megabytes in quarters)
    yield Row("The same: memory in each quarter", f"{sizes} MB", "level", quarters[3] <= LEVEL * quarters[1])


if __name__ == "__main__":
    for row in measure(*map(int, sys.argv[1:])):
        print(f"{row.work}: {row.result}")
