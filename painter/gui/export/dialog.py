"""The export dialog: the choices, beside a preview of the pages that they give."""

from dataclasses import replace

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from painter.api.paintings.artwork import Artwork
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.base.words import counted
from painter.export.measures import PER_INCH
from painter.gui.export.choices import Choices
from painter.gui.export.proof import Print, Proof, side_for
from painter.gui.export.subjects import Order, Subject
from painter.gui.widgets.basic import STRETCH
from painter.gui.widgets.dialog import PreviewDialog
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import label
from painter.model.page import Page

WIDTH = 372
LONGEST_PREVIEW = 4096  # pixels
Picture = tuple[QImage, float]  # a whole painting, and its exact shape


class ExportDialog(PreviewDialog):
    def __init__(self, parent: QWidget, subject: Subject) -> None:
        super().__init__(parent, subject.title, "Export…")
        self._subject = subject
        self._pictures: list[Picture] = []
        self._asked: object = None  # what decides those pictures
        self.choices, self.preview, self.summary = Choices(subject), Proof(), label(role="note", wrap=True)
        self.lay_out(self.preview, 4, self.choices, STRETCH, self.summary, width=WIDTH)
        self.choices.changed.connect(self._follow)
        self.preview.crop_moved.connect(self.choices.move_crop)
        self.accepted.connect(self.choices.remember)
        self.choices.format.setFocus()
        self._follow()

    def _follow(self) -> None:
        try:
            order = self.choices.order()
            self._render(order)
            self._show(order)
        except PainterError as error:
            self.summary.clear()
            self.show_problem(str(error))

    def _render(self, order: Order) -> None:
        export, subject = order.export, self._subject
        count = min(order.count, subject.most_previewed)
        width, height = (side / side_for(count) for side in self.preview.room)
        enlarged = export.crops and not order.compose and export.pixels(subject.first.aspect) is not None

        def picture(place: int, progress: Progress) -> Picture:
            """A painting that a crop will enlarge covers its cell, and any other fits inside it."""
            painting = subject.painting(order, place, progress)
            artwork = Artwork.of(replace(painting, medium=order.format.medium or painting.medium))
            tall = (max if enlarged else min)(height, width / painting.aspect)
            side = min(round(tall * max(painting.aspect, 1)), LONGEST_PREVIEW)
            return to_image(artwork.image(side, transparent=export.transparent)), painting.aspect

        shape = order.compose and export.area(subject.first.aspect)
        if self._asked != (asked := (count, enlarged, shape, order.format.medium, export.transparent)):
            self._asked = asked
            self.job.start(
                lambda progress: [picture(place, progress) for place in range(count)], self._take, self._fail
            )

    def _take(self, pictures: list[Picture]) -> None:
        self._pictures = pictures
        self._follow()

    def _fail(self, message: str) -> None:
        self._asked = None
        self.show_problem(message)

    def _show(self, order: Order) -> None:
        export, subject = order.export, self._subject
        prints = [
            Print(image, aspect, order.export_of(place).pages(aspect, order.format), export.grid)
            for place, (image, aspect) in enumerate(self._pictures)
        ]
        movable = export.crops and not order.compose and not all(export.suits(each.aspect) for each in prints)
        lines = [
            movable and "Drag a painting to move its crop.",
            *_sizes(export.pages(subject.first.aspect, order.format)[0], order),
            order.count > subject.most_previewed and f"The first {subject.most_previewed} paintings are shown.",
            order.count > 1 and subject.about_set(order),
        ]
        self.preview.show_prints(prints, movable)
        self.summary.setText("\n".join(line for line in lines if isinstance(line, str)))
        self.show_problem()


def _sizes(page: Page, order: Order) -> list[str]:
    across, down = (side - 2 * (page.bleed + page.slug) for side in page.inches)
    centimeters = PER_INCH["cm"]
    pixels = f"{page.size[0]:,} × {page.size[1]:,} pixels"
    paper = f"{across * centimeters:.1f} × {down * centimeters:.1f} cm ({across:.1f} × {down:.1f} in)"
    if page.panels > 1 and order.format.multipage:
        pixels = f"{counted(page.panels, 'page')} of {pixels}"
    elif page.panels > 1:
        pixels = f"{counted(page.panels * order.count, 'file')} of {pixels}"
    extras = " and ".join(["bleed"] * bool(page.bleed) + ["crop marks"] * bool(page.slug))
    return [f"{paper}, plus {extras}" if extras else paper, f"{pixels} at {page.recorded_dpi:g} DPI"]
