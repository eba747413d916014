"""The Studio tab: the artist on the left, the painting in the middle, its chain on the right, and Paint below."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QActionGroup, QFocusEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from painter.api.paintings.spec import Painted
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.panel import ArtistPanel
from painter.gui.canvas.ask_for import AskFor
from painter.gui.canvas.caption import Caption
from painter.gui.canvas.overlay import EditOverlay
from painter.gui.canvas.photo_tools import BeforeAndAfter, PhotoCropper
from painter.gui.canvas.selection import Selection
from painter.gui.canvas.sketching import SketchPaper
from painter.gui.canvas.transitions import TransitionOverlay
from painter.gui.canvas.transport import Transport
from painter.gui.canvas.view import Canvas
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.summary import ChainSummary
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.studio.settings import Adjustments, Controls, PaintBar
from painter.gui.studio.twins import Twins
from painter.gui.studio.variations import Variations
from painter.gui.widgets.basic import column, frame, row, scrolling
from painter.model.painting import Painting

LEFT_WIDTH = 256
RIGHT_WIDTH = 296
CANVAS, GRID, TWINS = range(3)  # the pages in the middle
IDLE_MS = 200  # with no new frame, after which the next painting is composed


class Studio(QWidget):
    def __init__(
        self, workspace: Workspace, artist_actions: ArtistActions, focus: ChainFocus, actions: Actions
    ) -> None:
        super().__init__()
        self._workspace, self._focus, self._gridded = workspace, focus, actions["variations"]
        self.canvas, self.variations = Canvas(), Variations(workspace)
        self.selection, self.ask_for = Selection(workspace, self.canvas), AskFor(self, workspace)
        self.overlay = EditOverlay(self.canvas, self.selection, actions["brush"])
        self.transitions = TransitionOverlay(self.canvas, self.overlay, focus)
        self.twins, self._paired = Twins(workspace, focus), actions["twins"]
        self.paper = SketchPaper(self.canvas, workspace, actions["sketch"])
        self.cropper = PhotoCropper(self.canvas, workspace, actions["crop_photo"])
        self.before = BeforeAndAfter(self.canvas, workspace, actions["before"])
        self.covers = {"sketch": self.paper, "crop_photo": self.cropper, "before": self.before}
        tools = QActionGroup(self, exclusionPolicy=QActionGroup.ExclusionPolicy.ExclusiveOptional)
        for name in ("brush", *self.covers):
            tools.addAction(actions[name])
        self.caption = Caption(workspace, self.canvas, focus, self.selection, self.ask_for, actions)
        self.transport = Transport(self.canvas, actions)
        self.controls = Controls(self, workspace)
        self.artist = ArtistPanel(workspace, artist_actions, actions)
        self.adjustments = Adjustments(workspace, self.controls, actions)
        self.bar = PaintBar(self.controls, actions)
        self.middle = QStackedWidget()
        self.middle.addWidget(frame(column(self.canvas, self.caption, self.transport, gap=0), "surround"))
        self.middle.addWidget(frame(column(self.variations), "surround"))
        self.middle.addWidget(self.twins)
        below = frame(column(self.adjustments, margins=(14, 10, 11, 6)), "bottom")
        controls = frame(column(column(self.artist, margins=(11, 10, 2, 8)), below, gap=0))
        left = frame(column(scrolling(controls)), "left")
        left.setFixedWidth(LEFT_WIDTH)
        self.matrix = frame(column(ChainSummary(focus, actions["twins"])), "right")
        self.matrix.setFixedWidth(RIGHT_WIDTH)
        self.setLayout(column(row(left, self.middle, self.matrix, gap=0), self.bar, gap=0))

        self._idle = QTimer(self, singleShot=True, interval=IDLE_MS)
        self._idle.timeout.connect(self._look_ahead)
        for signal in (workspace.changed, self.canvas.whole.arrived):
            signal.connect(self._idle.start)
        workspace.begun.connect(lambda spec: self.canvas.show_lay_in(spec.lay_in))
        workspace.drafted.connect(self.canvas.show_draft)
        workspace.drafted.connect(self._tell_chain_of_draft)
        workspace.job.busy_changed.connect(self._end_drafts)
        workspace.painted.connect(self.canvas.show_painting)
        workspace.painted.connect(self._refresh_variations)
        workspace.painted.connect(self._tell_chain)
        self.selection.retouch_changed.connect(self._tell_chain)
        focus.selected.connect(self.canvas.pick_out)
        focus.stroke_shown.connect(self._walk_to)
        self.canvas.stepped.connect(workspace.step)
        self.canvas.escaped.connect(lambda: focus.select(None))
        self.controls.entered.connect(self.setFocus)
        focus.opening_chosen.connect(self._open_with)
        self.twins.closed.connect(self.show_canvas)
        self.variations.chosen.connect(self._open_variation)
        self.variations.escaped.connect(self.show_canvas)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A focus proxy would do this too, but Tab would then skip the left panel."""
        (self.canvas, self.variations, self.twins)[self.middle.currentIndex()].setFocus()

    def paint(self) -> None:
        if self._gridded.isChecked():
            self.variations.roll()
        elif self.paper.isVisible() or self.cropper.isVisible():  # what they hide has been painted already
            self.paper.put_away()
            self.cropper.put_away()
        else:
            self._workspace.paint()

    def step(self, by: int) -> None:
        self.show_canvas()
        self._workspace.step(by)

    @property
    def in_view(self) -> Painted | None:
        """The painting on the canvas, or among the variations, the one that the user is pointing at."""
        return self.variations.pointed_at if self._gridded.isChecked() else self._workspace.shown

    def bring_forward(self) -> None:
        """Leave the variations, for the one pointed at if there is one, so that a command acts on what is seen."""
        if self._gridded.isChecked() and (painted := self.in_view):
            self._open_variation(painted)
        self.show_canvas()

    def ask(self) -> None:
        self.ask_for.open(self.transport.ask)

    def toggle_variations(self) -> None:
        self._show_grid(self._gridded.isChecked())
        if self._gridded.isChecked():
            self.variations.resume()

    def more_like_this(self) -> None:
        if painted := self.in_view or self._workspace.shown:
            self._show_grid(True)
            self.variations.relatives(painted.spec)

    def show_canvas(self) -> None:
        self._show_grid(False)

    def toggle_twins(self) -> None:
        self._turn_to(TWINS if self._paired.isChecked() else CANVAS)

    def _show_grid(self, shown: bool) -> None:
        self._turn_to(GRID if shown else CANVAS)

    def _turn_to(self, page: int) -> None:
        self._gridded.setChecked(page == GRID)
        self._paired.setChecked(page == TWINS)
        if self.middle.currentIndex() != page:
            self.matrix.setFixedWidth(0 if page == TWINS else RIGHT_WIDTH)  # the twins have their own matrices
            self.middle.setCurrentIndex(page)
            self.setFocus()
            self._tell_chain()

    def _open_with(self, color: str) -> None:
        """A second click on the same color lets any color open again."""
        if (spec := self._workspace.spec) and not spec.view_only and color in spec.artist.chain.names:
            self._workspace.adjust(start=None if spec.recipe.start == color else color)

    def _look_ahead(self) -> None:
        if self.canvas.isVisible() and not self.canvas.whole.job.busy and not self.selection.shown:
            self._workspace.look_ahead()

    def _tell_chain(self) -> None:
        """Beside nine paintings, the matrix is the whole artist's."""
        shown = None if self._gridded.isChecked() else self._workspace.shown
        if shown:
            self._focus.set_painting(shown.painting, shown.spec.photo, self.selection.retouch)
        else:
            self._focus.set_painting(None)

    def _tell_chain_of_draft(self, draft: Painting) -> None:
        """Only if the slider changes the matrix, since drawing that again would hold up the next draft."""
        before = self._focus.painting
        if not self._gridded.isChecked() and before and before.recipe.of_matrix != draft.recipe.of_matrix:
            self._focus.set_painting(draft)

    def _end_drafts(self, busy: bool) -> None:
        """A painting that fails or is canceled must not leave its draft behind."""
        if (
            not busy
            and not self._workspace.history.dragging
            and (self.canvas.drafts.latest or self.canvas.drafts.job.busy)
        ):
            self.canvas.end_drafts()
            self._tell_chain()

    def _walk_to(self, stroke: int) -> None:
        """Only the user's steps on the Chain tab count, not that view's adjusting to a new painting."""
        if not self.isVisible():
            self.canvas.playhead.seek(stroke + 1 + (self._focus.retouch.start if self._focus.retouch else 0))

    def _open_variation(self, painted: Painted) -> None:
        self.show_canvas()
        self._workspace.open(painted)

    def _refresh_variations(self) -> None:
        if self._gridded.isChecked():
            self.variations.follow_settings()
