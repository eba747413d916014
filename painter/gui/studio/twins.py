"""The painting beside its twin with no memory, each above its matrix."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from painter.api.analysis.report import HeatMap
from painter.api.analysis.sections import heat_map_of
from painter.api.paintings.spec import Painted
from painter.api.paintings.twins import NO_MEMORY, difference, twin_of
from painter.base.progress import Progress
from painter.gui.chain.canvas import FigureCanvas
from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import color_top, draw_heat_map, draw_scale
from painter.gui.session.jobs import Job, delayed
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.basic import Line, column, frame, push_button, row
from painter.gui.widgets.drawing import Preview
from painter.gui.widgets.images import rendered
from painter.gui.widgets.text import label
from painter.model.painting import Painting

MATRIX_HEIGHT, MATRIX_WIDTH, SCALE_WIDTH = 190, 260, 112
SETTLE_MS = 60
# By the side on which the workspace's own painting stands.
TITLES = ("This painting", "With no memory"), ("The artist's own memory", "This painting, with no memory")


class Twins(QWidget):
    """The painting with memory is always on the left."""

    closed = Signal()

    def __init__(self, workspace: Workspace, focus: ChainFocus) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus)
        self._workspace, self.job = workspace, Job(self)
        self._compared: Painted | None = None
        self.paintings: dict[int, Painting] = {}  # by side, kept so that a resizing only renders them again
        self.titles = [Line("heading", Qt.AlignmentFlag.AlignHCenter) for _ in range(2)]
        self.pictures, self.charts = [Preview(), Preview()], [Chart(focus), Chart(focus)]
        self.words = label(wrap=True)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        for chart in self.charts:
            chart.setFixedHeight(MATRIX_HEIGHT)
        above = column(10, row(*self.titles, growing=[0, 1]), row(*self.pictures, gap=0), gap=0)
        foot = row(self.words, push_button("Close", self.closed.emit), gap=16, growing=[0])
        below = column(row(*self.charts), foot, margins=(22, 6, 14, 8))
        self.setLayout(column(frame(above, "surround"), frame(below, "bottom"), gap=0, growing=[0]))
        self._settling = delayed(self, SETTLE_MS, self._refresh)
        workspace.painted.connect(self._refresh)

    def showEvent(self, event: QEvent) -> None:
        if self._compared is not self._workspace.shown:
            for picture in self.pictures:
                picture.show_image(QImage())
        self._refresh()

    def resizeEvent(self, event: QEvent) -> None:
        self._settling.start()

    def _refresh(self) -> None:
        painted = self._workspace.shown
        if not (painted and self.isVisible()):
            return
        if painted.spec.view_only:  # without its artist, no twin can be painted
            self.closed.emit()
            return
        own, room = int(painted.spec.recipe.stickiness == NO_MEMORY), self.pictures[0].room
        if painted is not self._compared:
            self._compared, self.paintings = painted, {}
        for title, words in zip(self.titles, TITLES[own], strict=True):
            title.say(words)
        made = self.paintings.get(1 - own)

        def both(progress: Progress) -> Iterator[tuple[int, Painting, QImage]]:
            yield own, painted.painting, rendered(painted.painting, room)
            twin = made or twin_of(painted.spec).painting(progress)
            yield 1 - own, twin, rendered(twin, room)

        self.job.stream(both, self._show)

    def _show(self, finished: tuple[int, Painting, QImage]) -> None:
        side, self.paintings[side], image = finished
        self.pictures[side].show_image(image)
        if len(self.paintings) == 2:
            self.words.setText(difference(self.paintings[0], self.paintings[1]))
            top = max(color_top(heat_map_of(painting.chain)) for painting in self.paintings.values())
            for side, painting in self.paintings.items():
                heat, title = replace(heat_map_of(painting.chain), top=top), self.titles[side].text()
                self.charts[side].setAccessibleName(f"Matrix: {title}")
                self.charts[side].show_figure(Figure(title, partial(_draw, heat), heat.numbers), painting.palette.hex)


def _draw(heat: HeatMap, canvas: FigureCanvas) -> None:
    width, height = min(MATRIX_WIDTH, canvas.bounds.width() - SCALE_WIDTH - 12), canvas.bounds.height()
    left = max(min((canvas.bounds.width() - width) / 2 - 20, canvas.bounds.width() - width - SCALE_WIDTH - 12), 0)
    columns, rows = draw_heat_map(canvas, QRectF(left, 0, width, height - 2), heat, compact=True)
    draw_scale(canvas, QRectF(columns.end + 12, rows.end - 14, SCALE_WIDTH, 14), heat)
