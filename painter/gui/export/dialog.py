"""The export dialog: the choices, beside a preview of the page that they give."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QWidget

from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.files.page import Page
from painter.gui.canvas.preview import Preview
from painter.gui.easel import Work
from painter.gui.export.choices import Choices, Order
from painter.gui.images import size_within, to_image
from painter.gui.jobs import Job
from painter.gui.text import label, sentence
from painter.gui.widgets import STRETCH, column, dialog_buttons, frame, row
from painter.model.painting import Painting
from painter.studio.export import PER_INCH, same_shape

WIDTH = 372


def painting_for(work: Work, order: Order, progress: Progress) -> Painting:
    """The one that is shown, or the same recipe composed again at the shape of the page."""
    if not order.compose:
        return work.painting
    from painter.studio.batch import composed_for

    setup = work.setup
    recipe = composed_for(order.export, setup.artist, setup.recipe, setup.photo)
    return replace(setup, recipe=recipe, opened=None).painting(progress)


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, work: Work) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._work = work
        self.job = Job(self)
        self.choices = Choices(work.painting.aspect, can_paint=not work.setup.foreign)
        self.preview = Preview(500, 500)
        self.summary, self.problem = label(role="note", wrap=True), label(role="problem", wrap=True)
        buttons, self.deed = dialog_buttons(self, "Export…")
        parts = (label("Export", "title"), 4, self.choices, STRETCH, self.summary, self.problem, buttons)
        side = frame(column(*parts, margins=(18, 16, 18, 16)), "right")
        side.setFixedWidth(WIDTH)
        self.setLayout(row(self.preview, side, gap=0))
        self.choices.changed.connect(self._follow)
        self.accepted.connect(self.choices.remember)
        self.finished.connect(self.job.close)
        self._follow()

    def _follow(self) -> None:
        try:
            order = self.choices.order()
        except PainterError as error:
            self._refuse(str(error))
            return
        self.problem.hide()
        self.deed.setEnabled(True)
        page = order.export.page(self._work.painting.aspect)
        self.summary.setText(_summary(order, page, self._work.painting))
        shown = partial(_previewed, self._work, order, page, self.preview.room)
        self.job.start(shown, self.preview.show_image, self._refuse)

    def _refuse(self, message: str) -> None:
        self.summary.clear()
        self.problem.setText(sentence(message))
        self.problem.show()
        self.deed.setEnabled(False)


def _summary(order: Order, page: Page, painting: Painting) -> str:
    width, height = page.size
    across, down = (side / page.recorded_dpi for side in page.size)
    centimeters = PER_INCH["cm"]
    lines = [
        f"{width:,} × {height:,} pixels",
        f"{across * centimeters:.1f} × {down * centimeters:.1f} cm ({across:.1f} × {down:.1f} in)"
        f" at {page.recorded_dpi:g} DPI",
    ]
    if not same_shape(page.size, painting.aspect):
        lines.append("The page's shape differs from the painting's, which is never stretched.")
    if order.count > 1:
        lines.append(f"Seeds {painting.recipe.seed} to {painting.recipe.seed + order.count - 1}, one file each.")
    return "\n".join(lines)


def _previewed(work: Work, order: Order, page: Page, room: QRectF, progress: Progress) -> QImage:
    from painter.studio.artwork import Artwork

    painting = painting_for(work, order, progress)
    if order.format.name == "SVG":
        painting = replace(painting, medium="flat")
    size = size_within(page.size[0] / page.size[1], room)
    return to_image(Artwork.of(painting).image(size, fit=order.export.fit, transparent=order.export.transparent))
