"""The export dialog: the choices, beside a preview of the pages that they give."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QWidget

from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.base.words import counted
from painter.export.measures import PER_INCH
from painter.gui.canvas.preview import side_for
from painter.gui.export.choices import Choices, Order
from painter.gui.export.proof import Print, Proof
from painter.gui.export.subjects import Subject
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import STRETCH, column, dialog_buttons, frame, row
from painter.gui.widgets.images import pixel_size, to_image
from painter.gui.widgets.text import label, sentence
from painter.model.page import Page

WIDTH = 372
LONGEST_PREVIEW = 4096  # pixels
Picture = tuple[QImage, float]  # a whole painting, and its exact shape


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, subject: Subject) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._subject = subject
        self._pictures: list[Picture] = []
        self._asked: object = None  # what decides those pictures
        self.job = Job(self)
        self.choices = Choices(subject.first.aspect, subject.can_paint, subject.several)
        self.preview = Proof(640, 540)
        self.summary, self.problem = label(role="note", wrap=True), label(role="problem", wrap=True)
        buttons, self.deed = dialog_buttons(self, "Export…")
        parts = (label(subject.title, "title"), 4, self.choices, STRETCH, self.summary, self.problem, buttons)
        side = frame(column(*parts, margins=(18, 16, 18, 16)), "right")
        side.setFixedWidth(WIDTH)
        self.setLayout(row(self.preview, side, gap=0))
        self.choices.changed.connect(self._follow)
        self.preview.crop_moved.connect(self.choices.move_crop)
        self.accepted.connect(self.choices.remember)
        self.finished.connect(self.job.close)
        self.choices.format.setFocus()
        self._follow()

    def _follow(self) -> None:
        try:
            order = self.choices.order()
            self._render(order)
            self._show(order)
        except PainterError as error:
            self._refuse(str(error))

    def _render(self, order: Order) -> None:
        export, aspect = order.export, self._subject.first.aspect
        count = min(self._subject.count(order), self._subject.most_previewed)
        enlarged = export.crops and not order.compose and export.pixels(aspect) is not None
        asked = count, enlarged, order.compose and export.area(aspect), order.format.medium, export.transparent
        if asked != self._asked:
            self._asked = asked
            cell = self.preview.room.size() / side_for(count)
            self.job.start(partial(_pictures, self._subject, order, count, cell, enlarged), self._take, self._fail)

    def _take(self, pictures: list[Picture]) -> None:
        self._pictures = pictures
        self._follow()

    def _show(self, order: Order) -> None:
        export, subject = order.export, self._subject
        prints = [
            Print(image, aspect, order.export_of(place).pages(aspect, order.format), export.grid)
            for place, (image, aspect) in enumerate(self._pictures)
        ]
        movable = export.crops and not order.compose and not all(export.suits(each.aspect) for each in prints)
        lines = _sizes(export.pages(subject.first.aspect, order.format)[0], order, subject.count(order))
        if subject.count(order) > subject.most_previewed:
            lines.append(f"The first {subject.most_previewed} paintings are shown.")
        hint = (
            ["Drag a painting to move its crop." if len(prints) > 1 else "Drag the painting to move the crop."]
            if movable
            else []
        )
        self.preview.show_prints(prints, movable)
        self.summary.setText("\n".join([*hint, *lines, *subject.notes(order)]))
        self.problem.hide()
        self.deed.setEnabled(True)

    def _fail(self, message: str) -> None:
        self._asked = None
        self._refuse(message)

    def _refuse(self, message: str) -> None:
        self.summary.clear()
        self.problem.setText(sentence(message))
        self.problem.show()
        self.deed.setEnabled(False)


def _sizes(page: Page, order: Order, paintings: int) -> list[str]:
    across, down = (side - 2 * (page.bleed + page.slug) for side in page.inches)
    centimeters = PER_INCH["cm"]
    pixels = f"{page.size[0]:,} × {page.size[1]:,} pixels"
    paper = f"{across * centimeters:.1f} × {down * centimeters:.1f} cm ({across:.1f} × {down:.1f} in)"
    if page.panels > 1 and order.format.multipage:
        pixels = f"{counted(page.panels, 'page')} of {pixels}"
    elif page.panels > 1:
        pixels = f"{counted(page.panels * paintings, 'file')} of {pixels}"
    extras = " and ".join(["bleed"] * bool(page.bleed) + ["crop marks"] * bool(page.slug))
    return [f"{paper}, plus {extras}" if extras else paper, f"{pixels} at {page.recorded_dpi:g} DPI"]


def _pictures(
    subject: Subject, order: Order, count: int, cell: QSizeF, enlarged: bool, progress: Progress
) -> list[Picture]:
    """A painting that will be `enlarged` by a crop covers its cell, and any other fits inside it."""
    from painter.api.paintings.artwork import Artwork

    modes = Qt.AspectRatioMode
    mode = modes.KeepAspectRatioByExpanding if enlarged else modes.KeepAspectRatio

    def picture(place: int) -> Picture:
        painting = subject.painting(order, place, progress)
        artwork = Artwork.of(replace(painting, medium=order.format.medium or painting.medium))
        side = min(max(pixel_size(QSizeF(painting.aspect, 1).scaled(cell, mode), 1)), LONGEST_PREVIEW)
        return to_image(artwork.image(side, transparent=order.export.transparent)), painting.aspect

    return [picture(place) for place in range(count)]
