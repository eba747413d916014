"""Nine paintings at once, filling in as they finish."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from painter.api.paintings.spec import Painted, PaintingSpec
from painter.base.cores import spread
from painter.base.progress import Progress
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.basic import Line, push_button
from painter.gui.widgets.controls import Grid, Option
from painter.gui.widgets.drawing import rendered
from painter.model.recipe import Stage, new_seed

SIDE = 3
PLACES = range(SIDE * SIDE)
KINSHIP: tuple[tuple[Stage, ...], ...] = (("composition",), ("color",), ("color",))  # a row each
KINSHIP_WORDS = "The top row has its composition, and the others have its colors."
ANY_WORDS = "Click one to open it. Paint gives nine more."


class Variations(Grid):
    margin, caption_height, shadows = 8, 0, True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Variations")
        self._workspace, self.job = workspace, Job(self)
        self._specs: list[PaintingSpec] = []
        self.painted: dict[int, Painted] = {}
        self.hint = Line(alignment=Qt.AlignmentFlag.AlignHCenter)
        self.more = push_button("More like it", lambda: self.relatives(self.pointed_at))
        self.more.setParent(self)
        self.more.hide()
        self.take([Option(f"Variation {place + 1}", place) for place in PLACES])
        self.choose_on_hover()
        self.itemSelectionChanged.connect(self._offer_more)

    @property
    def pointed_at(self) -> Painted | None:
        return next(map(self.painted.get, self.selected), None)

    def cell_size(self) -> QSize:
        return (self.viewport().size() - QSize(SIDE, SIDE)) / SIDE

    def roll(self) -> None:
        """Nine new seeds, under the workspace's settings and locks."""
        if spec := self._workspace.spec:
            self._fill([spec.rerolled(new_seed(), self._workspace.locks) for _ in PLACES], ANY_WORDS)

    def resume(self) -> None:
        """Shows the same nine again, so that a user who opened one of them can come back to the other eight."""
        self.follow_settings() if self._workspace.spec in self._specs else self.roll()

    def relatives(self, painted: Painted | None) -> None:
        if painted:
            self._fill(
                [painted.spec.rerolled(new_seed(), kept) for kept in KINSHIP for _ in range(SIDE)], KINSHIP_WORDS
            )

    def follow_settings(self) -> None:
        """The same nine, as the workspace now would paint them."""
        spec = self._workspace.spec
        if spec and (specs := list(map(spec.with_seeds_of, self._specs))) != self._specs:
            self._fill(specs)

    def _fill(self, specs: list[PaintingSpec], hint: str = "") -> None:
        """With a hint, they are nine others, so the last ones are taken down."""
        self._specs, room = specs, self.picture_size
        if hint:
            self.hint.say(hint)
            self.images, self.painted = {}, {}
            self.clearSelection()
            self.viewport().update()

        def paint(progress: Progress, place: int) -> tuple[int, Painted, QImage]:
            painting = specs[place].painting(progress)
            return place, Painted(specs[place], painting), rendered(painting, room, threads=1)

        self.job.stream(lambda progress: spread(partial(paint, progress), PLACES), self._place)

    def _place(self, finished: tuple[int, Painted, QImage]) -> None:
        place, self.painted[place], image = finished
        self.take((place, image))
        self._offer_more()

    def _offer_more(self) -> None:
        cell = self.visualRect(self.currentIndex())
        self.more.adjustSize()
        self.more.move(cell.center().x() - self.more.width() // 2, cell.bottom() - self.more.height() - 2 * self.margin)
        self.more.setVisible(self.pointed_at is not None)
