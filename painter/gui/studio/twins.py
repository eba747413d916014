"""The painting beside its twin with no memory, each above its matrix."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from painter.api.analysis.report import HeatMap, Section
from painter.api.analysis.sections import heat_map_of
from painter.api.paintings.twins import NO_MEMORY, difference, twin_of
from painter.gui.chain.blocks import Drawing, draw_heat_map, draw_key
from painter.gui.chain.canvas import LINE, Box, FigureCanvas
from painter.gui.chain.chart import Chart
from painter.gui.chain.focus import ChainFocus
from painter.gui.session.jobs import Call, Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.basic import Line, column, frame, label, push_button, row
from painter.gui.widgets.drawing import PaintingPreview
from painter.model.painting import Painting

MATRIX_HEIGHT, MATRIX_WIDTH, SCALE_WIDTH = 190, 260, 120
# By the side on which the workspace's own painting stands.
TITLES = ("This painting", "With no memory"), ("The artist's own memory", "This painting, with no memory")


class Twins(QWidget):
    """The painting with memory is always on the left."""

    def __init__(self, workspace: Workspace, focus: ChainFocus, close: Call) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus)
        self._workspace, self._close, self.job = workspace, close, Job(self)
        self.titles = [Line("heading", Qt.AlignmentFlag.AlignHCenter) for _ in range(2)]
        self.pictures, self.charts = [PaintingPreview(), PaintingPreview()], [Chart(focus), Chart(focus)]
        self.words = label(wrap=True)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        for chart in self.charts:
            chart.setFixedHeight(MATRIX_HEIGHT)
        above = column(10, row(*self.titles, growing=[0, 1]), row(*self.pictures, gap=0), gap=0)
        foot = row(self.words, push_button("Close", close), gap=16, growing=[0])
        below = column(row(*self.charts), foot, margins=(22, 6, 14, 8))
        self.setLayout(column(frame(above, "surround"), frame(below, "bottom"), gap=0, growing=[0]))
        workspace.painted.connect(self._refresh)

    def showEvent(self, event: QEvent) -> None:
        for picture in self.pictures:
            picture.show_painting(None)
        self._refresh()

    def _refresh(self) -> None:
        if not ((painted := self._workspace.shown) and self.isVisible()):
            return
        if painted.spec.view_only:  # without its artist, no twin can be painted
            self._close()
            return
        own = int(painted.spec.recipe.stickiness == NO_MEMORY)
        for title, words in zip(self.titles, TITLES[own], strict=True):
            title.say(words)
        self.pictures[own].show_painting(painted.painting)
        self.job.start(twin_of(painted.spec).painting, partial(self._show, own, painted.painting))

    def _show(self, own: int, painting: Painting, twin: Painting) -> None:
        self.pictures[1 - own].show_painting(twin)
        paintings = (twin, painting) if own else (painting, twin)
        self.words.setText(difference(*paintings))
        top = max(heat_map_of(painting.chain).strongest for painting in paintings)
        for side, painting in enumerate(paintings):
            heat, title = replace(heat_map_of(painting.chain), top=top), self.titles[side].text()
            self.charts[side].setAccessibleName(f"Matrix: {title}")
            blocks = [[Drawing(partial(_draw, heat))]]
            self.charts[side].show_section(Section("", title, blocks, colors=painting.palette.hex))


def _draw(heat: HeatMap, canvas: FigureCanvas, box: Box) -> Box:
    matrix = box.inset(max(box.width - MATRIX_WIDTH - SCALE_WIDTH, 0) / 2, 0)
    key = matrix.cut_right(SCALE_WIDTH).cut_bottom(LINE)
    draw_heat_map(heat, canvas, matrix)
    draw_key(heat, canvas, key)
    return box
