"""The painting beside its twin with no memory, each above its matrix."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from painter.api.analysis.report import HeatMap
from painter.api.analysis.sections import heat_map_of
from painter.api.paintings.spec import Painted
from painter.api.paintings.twins import NO_MEMORY, difference, twin_of
from painter.base.progress import Progress
from painter.gui.canvas.preview import Preview
from painter.gui.chain.canvas import FigureCanvas
from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import color_top, draw_heat_map, draw_scale
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.basic import column, frame, push_button, row
from painter.gui.widgets.images import (
    rendered,
    size_within,
)
from painter.gui.widgets.text import label
from painter.model.painting import Painting

MATRIX_HEIGHT, MATRIX_WIDTH, SCALE_WIDTH = 190, 260, 112
SETTLE_MS = 60


class Twins(QWidget):
    """The painting with memory is always on the left."""

    closed = Signal()

    def __init__(self, workspace: Workspace, focus: ChainFocus) -> None:
        super().__init__()
        self._workspace, self.job = workspace, Job(self)
        self._made: tuple[Painted, Painting] | None = None  # the last twin, so that a resizing only renders it again
        self.paintings: list[Painting | None] = [None, None]
        self.titles = [label("", "heading") for _ in range(2)]
        self.pictures, self.charts = [Preview(160, 120), Preview(160, 120)], [Chart(focus), Chart(focus)]
        self.words = label("", wrap=True)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        for title, chart in zip(self.titles, self.charts, strict=True):
            title.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # so the sides are equal
            chart.setFixedHeight(MATRIX_HEIGHT)
        sides = [column(title, picture, gap=0) for title, picture in zip(self.titles, self.pictures, strict=True)]
        above = frame(row(*sides, gap=0, margins=(0, 10, 0, 0)), "surround")
        foot = row(self.words, push_button("Close", self.closed.emit), gap=16)
        whole = column(above, frame(column(row(*self.charts), foot, margins=(22, 6, 14, 8)), "bottom"), gap=0)
        foot.setStretch(0, 1)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settling.timeout.connect(self._refresh)
        workspace.painted.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        if not (self._made and self._made[0] is self._workspace.shown):
            for picture in self.pictures:
                picture.show_images([])
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settling.start()

    def _refresh(self) -> None:
        painted = self._workspace.shown
        if not (painted and self.isVisible()):
            return
        if painted.spec.view_only:  # without its artist, no twin can be painted
            self.closed.emit()
            return
        own = int(painted.spec.recipe.stickiness == NO_MEMORY)
        titles = (
            ("The artist's own memory", "This painting, with no memory") if own else ("This painting", "With no memory")
        )
        for title, words in zip(self.titles, titles, strict=True):
            title.setText(words)
        size = size_within(painted.painting.aspect, self.pictures[0].room)
        twin = self._made[1] if self._made and self._made[0] is painted else None

        def both(progress: Progress) -> Iterator[tuple[int, Painting, QImage]]:
            yield own, painted.painting, rendered(painted.painting, size)
            other = twin or twin_of(painted.spec).painting(progress)
            yield 1 - own, other, rendered(other, size)

        self.job.stream(both, lambda finished: self._show(painted, *finished))

    def _show(self, painted: Painted, side: int, shown: Painting, image: QImage) -> None:
        self.paintings[side] = shown
        self.pictures[side].show_images([image])
        remembering, memoryless = self.paintings
        if shown is painted.painting or not (remembering and memoryless):
            return
        self._made = painted, shown
        self.words.setText(difference(remembering, memoryless))
        top = max(color_top(heat_map_of(painting.chain)) for painting in (remembering, memoryless))
        for chart, title, painting in zip(self.charts, self.titles, (remembering, memoryless), strict=True):
            heat = replace(heat_map_of(painting.chain), top=top)
            chart.setAccessibleName(f"Matrix: {title.text()}")
            chart.show_figure(Figure(title.text(), partial(_draw, heat), heat.numbers), painting.palette.hex)


def _draw(heat: HeatMap, canvas: FigureCanvas) -> None:
    width, height = min(MATRIX_WIDTH, canvas.bounds.width() - SCALE_WIDTH - 12), canvas.bounds.height()
    left = max(min((canvas.bounds.width() - width) / 2 - 20, canvas.bounds.width() - width - SCALE_WIDTH - 12), 0)
    columns, rows = draw_heat_map(canvas, QRectF(left, 0, width, height - 2), heat, compact=True)
    draw_scale(canvas, QRectF(columns.end + 12, rows.end - 14, SCALE_WIDTH, 14), heat)
