"""Nine paintings at once, filling in as they finish."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QEnterEvent, QImage, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from painter.api.paintings.spec import Painted, PaintingSpec, new_seed
from painter.base.cores import spread
from painter.base.progress import Progress
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import theme
from painter.gui.widgets.basic import Line, column, push_button
from painter.gui.widgets.images import aspect_of, draw_with_shadow, fitted, pixel_size, snapped, to_image
from painter.model.recipe import Stage

SIDE = 3
INSET = 8
KINSHIP: tuple[tuple[Stage, ...], ...] = (("composition",), ("color",), ("color",))  # a row each
KINSHIP_WORDS = "The top row keeps its composition, and the others keep its colors."
ANY_WORDS = "Click one to open it. Paint gives nine more."


class VariationTile(QAbstractButton):
    more_wanted = Signal()

    def __init__(self, place: int) -> None:
        super().__init__()
        self.painted: Painted | None = None
        self.image = QImage()
        self.aspect = 4 / 3
        self.more = push_button("More like it", self._ask_for_more)
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more.setParent(self)
        self.more.hide()
        self.setAccessibleName(f"Variation {place + 1}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(INSET, INSET, -INSET, -INSET)

    def hold(self, painted: Painted | None, image: QImage) -> None:
        self.painted, self.image = painted, image
        self.setToolTip(f"Seed {painted.spec.recipe.seed}" if painted else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if painted else Qt.CursorShape.ArrowCursor)
        if painted:
            self.aspect = aspect_of(image)
        self._offer_more(self.underMouse())

    def _ask_for_more(self) -> None:
        self.more_wanted.emit()

    def _offer_more(self, pointed_at: bool) -> None:
        self.more.adjustSize()
        self.more.move((self.width() - self.more.width()) // 2, self.height() - self.more.height() - 2 * INSET)
        self.more.setVisible(pointed_at and self.painted is not None)
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._offer_more(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._offer_more(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        place = snapped(fitted(self.aspect, self.room), self.devicePixelRatioF())
        with QPainter(self) as painter:
            if self.painted:
                draw_with_shadow(painter, place, self.image)
            else:
                painter.fillRect(place, theme.colors().line)
            if self.hasFocus() or self.more.isVisible():
                painter.setPen(QPen(theme.colors().accent, 2, j=Qt.PenJoinStyle.MiterJoin))
                painter.drawRect(place.adjusted(-3, -3, 3, 3))


class Variations(QWidget):
    chosen = Signal(object)  # a Painted
    escaped = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._specs: list[PaintingSpec] = []
        self.job = Job(self)
        self.tiles = [VariationTile(place) for place in range(SIDE * SIDE)]
        grid = QGridLayout()
        grid.setSpacing(0)
        for place, tile in enumerate(self.tiles):
            grid.addWidget(tile, *divmod(place, SIDE))
            tile.clicked.connect(partial(self._open, tile))
            tile.more_wanted.connect(partial(self._more_like, tile))
        self._hint = Line(alignment=Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(column(grid, self._hint, gap=2, margins=(14, 12, 14, 10)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def pointed_at(self) -> Painted | None:
        tiles = [*filter(VariationTile.hasFocus, self.tiles), *filter(VariationTile.underMouse, self.tiles)]
        return tiles[0].painted if tiles else None

    def roll(self) -> None:
        """Nine new seeds, under the workspace's settings and locks."""
        if spec := self._workspace.spec:
            self._fill([spec.rerolled(new_seed(), self._workspace.locks) for _ in self.tiles])
            self._hint.say(ANY_WORDS)

    def resume(self) -> None:
        """Shows the same nine again, so that a user who opened one of them can come back to the other eight."""
        if self._workspace.spec in self._specs:
            self.follow_settings()
        else:
            self.roll()

    def relatives(self, spec: PaintingSpec) -> None:
        self._fill([spec.rerolled(new_seed(), kept) for kept in KINSHIP for _ in range(SIDE)])
        self._hint.say(KINSHIP_WORDS)

    def follow_settings(self) -> None:
        """The same nine, as the workspace now would paint them."""
        if spec := self._workspace.spec:
            specs = [spec.with_seeds_of(own) for own in self._specs]
            if specs != self._specs:
                self._fill(specs, blank=False)

    def _fill(self, specs: list[PaintingSpec], blank: bool = True) -> None:
        self._specs = specs
        if blank:
            for tile in self.tiles:
                tile.aspect = self._workspace.shown.painting.aspect if self._workspace.shown else tile.aspect
                tile.hold(None, QImage())
        self.job.stream(partial(_painted, specs, self.tiles[0].room, self.devicePixelRatioF()), self._place)

    def _place(self, finished: tuple[int, Painted, QImage]) -> None:
        place, painted, image = finished
        self.tiles[place].hold(painted, image)

    def _open(self, tile: VariationTile) -> None:
        if tile.painted:
            self.chosen.emit(tile.painted)

    def _more_like(self, tile: VariationTile) -> None:
        if tile.painted:
            self.relatives(tile.painted.spec)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)


def _painted(
    specs: Sequence[PaintingSpec], room: QRectF, scale: float, progress: Progress
) -> Iterator[tuple[int, Painted, QImage]]:
    from painter.render.replay import render

    def one(place: int) -> tuple[int, Painted, QImage]:
        painting = specs[place].painting(progress)
        size = pixel_size(fitted(painting.aspect, room).size(), scale)
        return place, Painted(specs[place], painting), to_image(render(painting, size, threads=1))

    return spread(one, range(len(specs)))
