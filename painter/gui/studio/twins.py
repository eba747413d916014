"""The painting beside its twin with no memory, each above its matrix."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtWidgets import QWidget

from painter.api.analysis.report import HeatMap
from painter.api.analysis.sections import heat_map_of
from painter.api.paintings.spec import Painted
from painter.api.paintings.twins import NO_MEMORY, difference, twin_of
from painter.gui.chain.canvas import FigureCanvas
from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import color_top, draw_heat_map, draw_scale
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.basic import Line, column, frame, push_button, row
from painter.gui.widgets.drawing import PaintingPreview
from painter.gui.widgets.text import label
from painter.model.painting import Painting

MATRIX_HEIGHT, MATRIX_WIDTH, SCALE_WIDTH = 190, 260, 112
# By the side on which the workspace's own painting stands.
TITLES = ("This painting", "With no memory"), ("The artist's own memory", "This painting, with no memory")


class Twins(QWidget):
    """The painting with memory is always on the left."""

    closed = Signal()

    def __init__(self, workspace: Workspace, focus: ChainFocus) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus)
        self._workspace, self.job = workspace, Job(self)
        self._compared: Painted | None = None
        self.titles = [Line("heading", Qt.AlignmentFlag.AlignHCenter) for _ in range(2)]
        self.pictures, self.charts = [PaintingPreview(), PaintingPreview()], [Chart(focus), Chart(focus)]
        self.words = label(wrap=True)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        for chart in self.charts:
            chart.setFixedHeight(MATRIX_HEIGHT)
        above = column(10, row(*self.titles, growing=[0, 1]), row(*self.pictures, gap=0), gap=0)
        foot = row(self.words, push_button("Close", self.closed.emit), gap=16, growing=[0])
        below = column(row(*self.charts), foot, margins=(22, 6, 14, 8))
        self.setLayout(column(frame(above, "surround"), frame(below, "bottom"), gap=0, growing=[0]))
        workspace.painted.connect(self._refresh)

    def showEvent(self, event: QEvent) -> None:
        if self._compared is not self._workspace.shown:
            for picture in self.pictures:
                picture.show_painting(None)
            self._refresh()

    def _refresh(self) -> None:
        if not ((painted := self._workspace.shown) and self.isVisible()):
            return
        if painted.spec.view_only:  # without its artist, no twin can be painted
            self.closed.emit()
            return
        self._compared, own = painted, int(painted.spec.recipe.stickiness == NO_MEMORY)
        for title, words in zip(self.titles, TITLES[own], strict=True):
            title.say(words)
        self.pictures[own].show_painting(painted.painting)
        self.job.start(twin_of(painted.spec).painting, partial(self._show, own, painted.painting))

    def _show(self, own: int, painting: Painting, twin: Painting) -> None:
        self.pictures[1 - own].show_painting(twin)
        paintings = (twin, painting) if own else (painting, twin)
        self.words.setText(difference(*paintings))
        top = max(color_top(heat_map_of(painting.chain)) for painting in paintings)
        for side, painting in enumerate(paintings):
            heat, title = replace(heat_map_of(painting.chain), top=top), self.titles[side].text()
            self.charts[side].setAccessibleName(f"Matrix: {title}")
            self.charts[side].show_figure(Figure(title, partial(_draw, heat), heat.numbers), painting.palette.hex)


def _draw(heat: HeatMap, canvas: FigureCanvas) -> None:
    width, height = min(MATRIX_WIDTH, canvas.bounds.width() - SCALE_WIDTH - 12), canvas.bounds.height()
    left = max(min((canvas.bounds.width() - width) / 2 - 20, canvas.bounds.width() - width - SCALE_WIDTH - 12), 0)
    columns, rows = draw_heat_map(canvas, QRectF(left, 0, width, height - 2), heat, compact=True)
    draw_scale(canvas, QRectF(columns.end + 12, rows.end - 14, SCALE_WIDTH, 14), heat)
