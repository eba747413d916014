"""The Studio tab: the artist on the left, the painting in the middle, its chain on the right, and Paint below."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QScrollArea, QStackedWidget, QWidget

from painter.api.paintings.spec import STAGES, Painted
from painter.gui.artists.actions import ArtistActions
from painter.gui.artists.panel import ArtistPanel
from painter.gui.canvas.ask_for import AskFor
from painter.gui.canvas.covers import BeforeAndAfter, PhotoCropper, SketchPaper
from painter.gui.canvas.editing import EditingCanvas
from painter.gui.canvas.footer import Footer
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.summary import ChainSummary
from painter.gui.session.jobs import delayed
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.studio.settings import Settings
from painter.gui.studio.twins import Twins
from painter.gui.studio.variations import Variations
from painter.gui.widgets import theme
from painter.gui.widgets.basic import STRETCH, action_button, column, frame, push_button, row
from painter.model.painting import Painting

LEFT_WIDTH = 256
RIGHT_WIDTH = 296
CANVAS, GRID, TWINS = range(3)  # the pages in the middle
RESULTS = {"variations": "Variations", "favorite": "Favorite", "export": "Export…"}
IDLE_MS = 200  # with no new frame, after which the next painting is composed


class PaintBar(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._locks = workspace, {stage: actions[f"lock_{stage}"] for stage in STAGES}
        self.lock = push_button("Lock", lambda: None, "menu", "Lock what you like: Paint changes only the rest")
        self.lock.setMenu(QMenu(self))
        self.lock.menu().addActions(list(self._locks.values()))
        self.paint = action_button(actions["paint"], "Paint", "primary")
        self.paint.setObjectName("paint")
        painting = row(action_button(actions["back"]), self.paint, action_button(actions["forward"]), gap=6)
        keeping = row(STRETCH, *(action_button(actions[name], words) for name, words in RESULTS.items()))
        self.setLayout(row(row(self.lock, STRETCH), painting, keeping, margins=(14, 9), growing=[0, 2]))
        workspace.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        for stage, action in self._locks.items():
            action.setChecked(stage in self._workspace.locks)
        locked = ", ".join(
            action.iconText().split()[-1].lower() for action in self._locks.values() if action.isChecked()
        )
        self.lock.setText(f" Locked: {locked}" if locked else " Lock")
        theme.set_icon(self.lock, "lock" if locked else "unlock")


class Studio(QWidget):
    def __init__(
        self, workspace: Workspace, artist_actions: ArtistActions, focus: ChainFocus, actions: Actions
    ) -> None:
        super().__init__()
        self._workspace, self._focus, self._actions = workspace, focus, actions
        self.canvas = canvas = EditingCanvas(workspace, focus, actions["brush"], actions["erase"])
        self.variations, self.twins = Variations(workspace), Twins(workspace, focus, self.show_canvas)
        self.selection = canvas.selection
        self.ask_for = AskFor(self, self.selection, actions)
        self.paper = SketchPaper(canvas, actions)
        self.cropper = PhotoCropper(canvas, actions["crop_photo"])
        self.before = BeforeAndAfter(canvas, actions["before"])
        tools = QActionGroup(self)
        tools.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)  # the constructor ignores this
        for name in ("brush", "sketch", "crop_photo", "before"):
            tools.addAction(actions[name])
        self.footer = Footer(canvas, actions)
        self.artist, self.settings = ArtistPanel(workspace, artist_actions, actions), Settings(workspace, actions)
        self.bar = PaintBar(workspace, actions)
        self.middle = QStackedWidget()
        self.middle.addWidget(frame(column(canvas, self.footer, gap=0, growing=[0]), "surround"))
        self.middle.addWidget(frame(column(self.variations, self.variations.hint, margins=(14, 12, 4, 10)), "surround"))
        self.middle.addWidget(self.twins)
        controls = column(column(self.artist, margins=(11, 10, 2, 8)), frame(column(self.settings), "bottom"), gap=0)
        scrolling = QScrollArea(widgetResizable=True)  # for a window that is too low
        scrolling.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scrolling.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolling.setWidget(frame(controls))
        self.matrix = frame(column(ChainSummary(focus, actions["twins"])), "right", RIGHT_WIDTH)
        panels = row(frame(column(scrolling), "left", LEFT_WIDTH), self.middle, self.matrix, gap=0)
        self.setLayout(column(panels, frame(column(self.bar), "bottom"), gap=0))

        self._idle = delayed(self, IDLE_MS, self._look_ahead)
        for signal in (workspace.changed, canvas.whole.arrived):
            signal.connect(self._idle.start)
        workspace.drafted.connect(self._tell_chain_of_draft)
        workspace.painted.connect(lambda: self.variations.follow_settings() if self._gridded else None)
        workspace.painted.connect(self._tell_chain)
        workspace.job.failed.connect(self._tell_chain)  # which may have been told of a draft
        self.selection.retouch_changed.connect(self._tell_chain)
        focus.stroke_shown.connect(self._walk_to)
        self.settings.entered.connect(self.setFocus)
        focus.opening_chosen.connect(self._open_with)
        self.variations.clicked.connect(self.bring_forward)
        self.variations.activated.connect(self.bring_forward)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A focus proxy would do this too, but Tab would then skip the left panel."""
        (self.canvas, self.variations, self.twins)[self.middle.currentIndex()].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.show_canvas() if event.key() == Qt.Key.Key_Escape else super().keyPressEvent(event)

    @property
    def _gridded(self) -> bool:
        return self.middle.currentIndex() == GRID

    @property
    def in_view(self) -> Painted | None:
        """The painting on the canvas, or among the variations, the one that the user is pointing at."""
        return self.variations.pointed_at if self._gridded else self._workspace.shown

    def paint(self) -> None:
        if self._gridded:
            self.variations.roll()
        elif self.paper.isVisible() or self.cropper.isVisible():  # what they hide has been painted already
            self.paper.put_away()
            self.cropper.put_away()
        else:
            self._workspace.paint()

    def step(self, by: int) -> None:
        self.show_canvas()
        self._workspace.step(by)

    def bring_forward(self) -> None:
        """Leave the variations, for the one pointed at if there is one, so that a command acts on what is seen."""
        painted = self._gridded and self.in_view
        self.show_canvas()
        if painted:
            self._workspace.open(painted)

    def toggle(self, page: int) -> None:
        self._turn_to(CANVAS if self.middle.currentIndex() == page else page)
        if self._gridded:
            self.variations.resume()

    def more_like_this(self) -> None:
        painted = self.in_view or self._workspace.shown
        self._turn_to(GRID)
        self.variations.relatives(painted)

    def show_canvas(self) -> None:
        self._turn_to(CANVAS)

    def _turn_to(self, page: int) -> None:
        self._actions["variations"].setChecked(page == GRID)
        self._actions["twins"].setChecked(page == TWINS)
        if self.middle.currentIndex() != page:
            self.matrix.setFixedWidth(0 if page == TWINS else RIGHT_WIDTH)  # the twins have their own matrices
            self.middle.setCurrentIndex(page)
            self.setFocus()
            self._tell_chain()

    def _open_with(self, color: str) -> None:
        """A second click on the same color lets any color open again."""
        if self._workspace.paintable:
            self._workspace.adjust(start=None if self._workspace.recipe.start == color else color)

    def _look_ahead(self) -> None:
        if self.canvas.isVisible() and not self.canvas.whole.busy and not self.selection.shown:
            self._workspace.look_ahead()

    def _tell_chain(self) -> None:
        """Beside nine paintings, the matrix is the whole artist's."""
        if self._gridded or (shown := self._workspace.shown) is None:
            self._focus.set_painting(None)
        else:
            self._focus.set_painting(shown.painting, shown.spec.photo, self.selection.retouch)

    def _tell_chain_of_draft(self, draft: object) -> None:
        """Only if the slider changes the matrix, since drawing that again would hold up the next draft."""
        before = self._focus.painting  # None beside the variations
        if isinstance(draft, Painting) and before and before.recipe.of_matrix != draft.recipe.of_matrix:
            self._focus.set_painting(draft)

    def _walk_to(self, stroke: int) -> None:
        """Only the user's steps on the Chain tab count, not that view's adjusting to a new painting."""
        if not self.isVisible():
            self.canvas.playhead.seek(stroke + 1 + (self._focus.retouch.start if self._focus.retouch else 0))
