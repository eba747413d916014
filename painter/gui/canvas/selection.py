"""What the user has selected on the painting."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QPainterPath, QPolygonF

from painter.base.arrays import Array
from painter.base.progress import Progress
from painter.gui.canvas.view import Canvas
from painter.gui.session.jobs import Job, ignore
from painter.model.edit import ADD, COPY, ERASE, REPAINT, Edit
from painter.model.kinds import FLOATING, STANDING, kind_of
from painter.model.painting import Painting
from painter.model.retouch import Retouch

if TYPE_CHECKING:
    from painter.model.scene import Thing

BY_PLACE = (REPAINT, ERASE, ADD, COPY)  # edits that do not name the thing which they paint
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
    is_object: bool  # rather than scenery, which can be moved only once it has been selected


class ThingMap:
    """Which thing shows where."""

    def __init__(self, painting: Painting) -> None:
        from painter.scenes.things import thing_map

        scene = painting.scene if painting.has_things else None
        self.painting, self._things = painting, scene.things if scene else ()
        self._places = thing_map(scene, MAP_PIXELS) if scene else np.full((1, 1), -1)
        self._objects = np.array([*(kind_of(each.kind) in STANDING | FLOATING for each in self._things), False])
        self._shown = lru_cache(maxsize=32)(self._outlined)

    def at(self, point: QPointF) -> VisibleThing | None:
        if not (0 <= point.x() < 1 and 0 <= point.y() < 1):
            return None
        row, column = int(point.y() * len(self._places)), int(point.x() * self._places.shape[1])
        place = self._places[row, column]
        around = self._places[max(row - NEAR, 0) : row + NEAR + 1, max(column - NEAR, 0) : column + NEAR + 1]
        if not self._objects[place] and (near := around[self._objects[around]]).size:
            place = np.bincount(near).argmax()
        return self._shown(int(place)) if place >= 0 else None

    def behind(self, thing: "Thing") -> dict[str, str]:
        """The id of the nearest thing of each kind that it touches and lies in front of, but for the backmost."""
        import cv2

        own = self._things.index(thing)
        touched = np.unique(self._places[cv2.dilate((self._places == own).view(np.uint8), np.ones((GAPS, GAPS))) > 0])
        return dict(reversed({self._things[at].kind: self._things[at].id for at in touched if 0 < at < own}.items()))

    def named(self, name: str) -> VisibleThing | None:
        return next((self._shown(place) for place, thing in enumerate(self._things) if thing.id == name), None)

    def _outlined(self, place: int) -> VisibleThing | None:
        import cv2

        from painter.scenes.things import foot

        closed = cv2.morphologyEx((self._places == place).view(np.uint8), cv2.MORPH_CLOSE, np.ones((GAPS, GAPS)))
        outline, thing = outline_of(cv2.dilate(closed, np.ones((3, 3)))), self._things[place]
        if outline.isEmpty():
            return None
        at = QPointF(*foot(thing) / (self.painting.aspect, 1))
        return VisibleThing(thing, outline, outline.boundingRect(), at, place > 0, bool(self._objects[place]))


def outline_of(area: Array) -> QPainterPath:
    """Of a mask over the canvas, in shares of the canvas."""
    import cv2

    path = QPainterPath()
    for ring in cv2.findContours(area.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        corners = (cv2.approxPolyDP(ring, 0.9, True)[:, 0] + 0.5) / area.shape[::-1]
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners.tolist()]))
        path.closeSubpath()
    return path


class Selection(QObject):
    changed = Signal()
    retouch_changed = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._workspace, self._canvas = canvas.workspace, canvas
        self.map: ThingMap | None = None  # of the painting on the canvas, once it is ready
        self.shown: VisibleThing | None = None
        self.retouch: Retouch | None = None
        self.point = QPointF()  # where it was clicked
        self._name, self._ids = "", set[str]()
        self._edit: Edit | None = None  # the last one asked for, until it is painted
        self._mapping, self._preparing = Job(self), Job(self)
        canvas.workspace.painted.connect(self._follow)
        canvas.whole.arrived.connect(self._map_when_seen)

    @property
    def editable(self) -> bool:
        """Whether the painting can be edited now: not while another painting, or the last edit, is on its way."""
        workspace = self._workspace
        return bool(workspace.shown and workspace.shown.spec == workspace.spec)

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
            if (each.covers(point.x(), point.y()) if each.edit.action in BY_PLACE else each.edit.thing == name)
        )
        self._select(name, next(own, None))
        if shown:
            self._preparing.start(partial(_prepare, painting), failed=ignore)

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
        ids, self._ids = self._ids, {thing.id for thing in painting.scene.things} if painting.scene else set()
        last = painting.retouches[-1] if painting.retouches else None
        if last and last.edit is edit:
            self._select(min(self._ids - ids, default="") if edit.action in (ADD, COPY) else edit.thing, last)
        else:
            self.clear()
        self._mapping.cancel()
        self._map_when_seen()

    def _map_when_seen(self) -> None:
        """Not sooner, so that it does not hold up the painting."""
        shown = self._workspace.shown
        if shown and self._canvas.seen is shown.painting and not (self.map or self._mapping.busy):
            self._mapping.start(lambda _: ThingMap(shown.painting), self._take)

    def _take(self, mapped: ThingMap) -> None:
        self.map = mapped
        self._select(self._name, self.retouch)


def _prepare(painting: Painting, progress: Progress) -> None:
    from painter.compose.recovery import scene_of_painting

    scene_of_painting(painting)
