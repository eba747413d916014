"""What the user has selected on the painting, and the edits that they make to it."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QPainterPath, QPolygonF

from painter.base.arrays import Array
from painter.base.progress import Progress
from painter.gui.canvas.view import Canvas
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.model.edit import REPAINT, Edit
from painter.model.kinds import FLOATING, STANDING, kind_of
from painter.model.painting import Painting
from painter.model.retouch import Retouch

if TYPE_CHECKING:
    from painter.model.scene import Thing

MAP_PIXELS = 640 * 480
NEAR = 4  # pixels of the map by which a click may miss a small object
GAPS = 5  # pixels of the map; narrower gaps, as between leaves, are left out of a thing's outline


@dataclass(frozen=True, eq=False)
class VisibleThing:
    """One thing as it shows. Places are shares of the canvas."""

    thing: "Thing"
    outline: QPainterPath
    box: QRectF
    foot: QPointF  # an edit resizes it about this point
    movable: bool  # not if it is the backmost thing

    @property
    def is_object(self) -> bool:
        """Whether a thing is an object rather than scenery. Scenery can be moved only once it has been selected."""
        return kind_of(self.thing.kind) in STANDING | FLOATING


class ThingMap:
    """Which thing shows where."""

    def __init__(self, painting: Painting) -> None:
        from painter.scenes.things import thing_map

        scene = painting.scene if painting.has_things else None
        self.painting, self._things = painting, scene.things if scene else ()
        self._places = thing_map(scene, MAP_PIXELS) if scene else np.full((1, 1), -1)
        self._objects = np.array([*(kind_of(each.kind) in STANDING | FLOATING for each in self._things), False])
        self._shown = lru_cache(maxsize=32)(partial(_shown, self._things, self._places, painting.aspect))

    def at(self, point: QPointF) -> VisibleThing | None:
        if not (0 <= point.x() < 1 and 0 <= point.y() < 1):
            return None
        row, column = int(point.y() * len(self._places)), int(point.x() * self._places.shape[1])
        place = self._places[row, column]
        around = self._places[max(row - NEAR, 0) : row + NEAR + 1, max(column - NEAR, 0) : column + NEAR + 1]
        if not self._objects[place] and (near := around[self._objects[around]]).size:
            place = np.bincount(near).argmax()
        return self._shown(int(place)) if place >= 0 else None

    def named(self, name: str) -> VisibleThing | None:
        return next((self._shown(place) for place, thing in enumerate(self._things) if thing.id == name), None)


def outline_of(area: Array) -> QPainterPath:
    """Of a mask over the canvas, in shares of the canvas."""
    import cv2

    path = QPainterPath()
    for ring in cv2.findContours(area.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        corners = (cv2.approxPolyDP(ring, 0.9, True)[:, 0] + 0.5) / area.shape[::-1]
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners.tolist()]))
        path.closeSubpath()
    return path


def _shown(things: tuple["Thing", ...], places: Array, aspect: float, place: int) -> VisibleThing | None:
    import cv2

    from painter.scenes.things import foot

    closed = cv2.morphologyEx((places == place).view(np.uint8), cv2.MORPH_CLOSE, np.ones((GAPS, GAPS), np.uint8))
    outline = outline_of(cv2.dilate(closed, np.ones((3, 3), np.uint8)))
    if outline.isEmpty():
        return None
    return VisibleThing(
        things[place], outline, outline.boundingRect(), QPointF(*foot(things[place]) / (aspect, 1)), place > 0
    )


class Selection(QObject):
    changed = Signal()
    retouch_changed = Signal()
    refused = Signal()  # an edit could not be made

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._workspace, self._canvas = workspace, canvas
        self.map: ThingMap | None = None  # of the painting on the canvas, once it is ready
        self.shown: VisibleThing | None = None
        self.retouch: Retouch | None = None
        self.point = QPointF()  # where it was clicked
        self._name = ""
        self._edit: Edit | None = None  # the last one asked for, until it is painted
        self._unmapped: Painting | None = None
        self._mapping, self._preparing = Job(self), Job(self)
        workspace.painted.connect(self._follow)
        canvas.whole.arrived.connect(self._map_when_seen)
        workspace.job.failed.connect(self.refused)

    @property
    def editable(self) -> bool:
        """Whether the painting can be edited now: not while another painting, or the last edit, is on its way."""
        workspace = self._workspace
        return bool(workspace.shown and workspace.shown.spec == workspace.spec)

    @property
    def can_reroll(self) -> bool:
        return bool(self._workspace.spec and not self._workspace.spec.view_only)

    def select_at(self, point: QPointF) -> None:
        """The thing there, and the last retouch that was made to it or brushed over that place."""
        if self.map is None:
            return
        self.point = point
        shown, painting = self.map.at(point), self.map.painting
        name = shown.thing.id if shown else ""
        own = (
            each
            for each in reversed(painting.retouches)
            if (each.covers(point.x(), point.y()) if each.edit.action == REPAINT else each.edit.thing == name)
        )
        self._select(name, next(own, None))
        if shown:
            self._preparing.start(partial(_prepare, painting), lambda _: None, lambda _: None)

    def clear(self) -> None:
        self._select("", None)

    def edit(self, edit: Edit) -> None:
        self._edit = edit
        self._workspace.edit(edit)

    def _select(self, name: str, retouch: Retouch | None) -> None:
        self._name, self.shown = name, self.map.named(name) if self.map else None
        if retouch is not self.retouch:
            self.retouch = retouch
            self.retouch_changed.emit()
        self.changed.emit()

    def _follow(self, painting: Painting) -> None:
        """The selection outlasts an edit of the user's, and nothing else."""
        edit, self._edit, self.map = self._edit, None, None
        last = painting.retouches[-1] if painting.retouches else None
        if last and last.edit is edit:
            self._select(edit.thing, last)
        else:
            self.clear()
        self._mapping.cancel()
        self._unmapped = painting
        self._map_when_seen()

    def _map_when_seen(self) -> None:
        """Not sooner, so that it does not hold up the painting."""
        if (painting := self._unmapped) and painting is self._canvas.seen:
            self._unmapped = None
            self._mapping.start(lambda _: ThingMap(painting), self._take)

    def _take(self, mapped: ThingMap) -> None:
        self.map = mapped
        self._select(self._name, self.retouch)


def _prepare(painting: Painting, progress: Progress) -> None:
    from painter.compose.retouch import scene_of_painting

    scene_of_painting(painting)
