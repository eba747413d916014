"""The export dialog: the choices, beside a preview of the page that they give."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QWidget

from painter.api.export import PER_INCH, same_shape
from painter.api.setup import Work
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.gui.canvas.preview import Preview, side_for
from painter.gui.export.choices import Choices, Order
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import STRETCH, column, dialog_buttons, frame, row
from painter.gui.widgets.controls import SETTINGS
from painter.gui.widgets.images import size_within, to_image
from painter.gui.widgets.text import label, sentence
from painter.model.page import Page
from painter.model.painting import Painting
from painter.model.recipe import Stage

WIDTH = 372
PREVIEWED = 4  # paintings of a batch


def painting_for(work: Work, order: Order, progress: Progress, step: int = 0) -> Painting:
    """The one that is shown or a later one of its batch, composed at the shape of the page if that is asked for."""
    from painter.api.batch import composed_for, recipe_in_batch

    setup = work.setup
    recipe = recipe_in_batch(setup.recipe, step, order.keep)
    if order.compose:
        recipe = composed_for(order.export, setup.artist, recipe, setup.photo)
    return work.painting if recipe == setup.recipe else replace(setup, recipe=recipe, opened=None).painting(progress)


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, work: Work, locks: tuple[Stage, ...]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._work = work
        self.job = Job(self)
        self.choices = Choices(work.painting.aspect, can_paint=not work.setup.foreign, locks=locks)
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
        shown = partial(_previewed, self._work, order, self.preview.room)
        self.job.start(shown, self.preview.show_images, self._refuse)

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
        lines.append(_shared(order, painting))
    if order.count > PREVIEWED:
        lines.append(f"The first {PREVIEWED} are shown.")
    return "\n".join(lines)


def _shared(order: Order, painting: Painting) -> str:
    from painter.api.batch import held_stages

    held = [SETTINGS[f"{stage}_seed"].label.lower() for stage in held_stages(painting.recipe, order.keep)]
    return f"They share their {' and '.join(held)}." if held else "For a matched set, lock the colors first."


def _previewed(work: Work, order: Order, room: QRectF, progress: Progress) -> list[QImage]:
    from painter.api.artwork import Artwork

    count, asked = min(order.count, PREVIEWED), order.export
    cell = QRectF(room.topLeft(), room.size() / side_for(count))

    def page(step: int) -> QImage:
        painting = painting_for(work, order, progress, step)
        if order.format.name == "SVG":
            painting = replace(painting, medium="flat")
        width, height = asked.page(painting.aspect).size
        size = size_within(width / height, cell)
        return to_image(Artwork.of(painting).image(size, fit=asked.fit, transparent=asked.transparent))

    return [page(step) for step in range(count)]
