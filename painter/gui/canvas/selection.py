"""What the user has selected on the painting, and the buttons beside it, which edit it."""

import math
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QObject, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainterPath, QPolygonF
from PySide6.QtWidgets import QLayout, QWidget

from painter.base.arrays import Array
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.gui.widgets.basic import (
    PLAIN_COLORS,
    Floating,
    Popover,
    column,
    grid,
    label,
    pop_up_menu,
    push_button,
    row,
    swatch_button,
)
from painter.gui.widgets.controls import Slider
from painter.model.checks import Checked
from painter.model.edit import ADD, COPY, ERASE, REPAINT, Edit
from painter.model.painting import Painting, Retouch
from painter.model.scene import Thing

BY_PLACE = (REPAINT, ERASE, ADD, COPY)  # edits that do not name the thing which they paint
MAP_PIXELS = 640 * 480
NEAR = 4  # pixels of the map by which a click may miss a small object
GAPS = 5  # pixels of the map; narrower gaps, as between leaves, are left out of a thing's outline


class VisibleThing(Checked):
    """One thing as it shows. Places are shares of the canvas."""

    thing: Thing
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
        self._objects = np.array([*(not each.is_scenery for each in self._things), False])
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

    def behind(self, thing: Thing) -> dict[str, str]:
        """The id of the nearest thing of each kind that it touches and lies in front of, but for the backmost."""
        from painter.base.fields import dilated

        own = self._things.index(thing)
        touched = np.unique(self._places[dilated(self._places == own, GAPS)])
        return dict(reversed({self._things[at].kind: self._things[at].id for at in touched if 0 < at < own}.items()))

    def named(self, name: str) -> VisibleThing | None:
        return next((self._shown(place) for place, thing in enumerate(self._things) if thing.id == name), None)

    def _outlined(self, place: int) -> VisibleThing | None:
        from painter.base.fields import dilated, eroded

        outline, thing = outline_of(dilated(eroded(dilated(self._places == place, GAPS), GAPS))), self._things[place]
        if outline.isEmpty():
            return None
        at = QPointF(*thing.foot / (self.painting.aspect, 1))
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
    map: ThingMap | None = None  # of the painting on the canvas, once it is ready
    shown: VisibleThing | None = None
    retouch: Retouch | None = None
    point = QPointF()  # where it was clicked
    _name, _ids = "", set[str]()
    _edit: Edit | None = None  # the last one asked for, until it is painted

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self._job = Job(self)
        workspace.painted.connect(self._follow)

    @property
    def editable(self) -> bool:
        """Whether the painting can be edited now: not while another painting, or the last edit, is on its way."""
        workspace = self.workspace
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

    def clear(self) -> None:
        self._select("", None)

    def edit(self, edit: Edit) -> None:
        self._edit = edit
        self.workspace.edit(edit)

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
        self._job.start(lambda _: ThingMap(painting), self._take)

    def _take(self, mapped: ThingMap) -> None:
        self.map = mapped
        self._select(self._name, self.retouch)


GAP = 12
TIPS = {
    "Another": "Draw another one in its place",
    "Color": "Give it another color",
    "Copy": "Put a copy beside it",
    "Flip": "Mirror it, left to right",
    "Behind": "Send it behind something that it touches",
    "Remove": "Take it out of the painting (Delete)",
}
COPY_SHIFT = 0.25  # the most of the canvas's width by which a copy is set aside
ACROSS, MOST_OWN = 8, 32


class ThingBar(Floating):
    def __init__(self, canvas: QWidget, selection: Selection) -> None:
        self.name = label(role="heading")
        self.buttons = {
            words: push_button(words, partial(self._press, words), "quiet", help) for words, help in TIPS.items()
        }
        super().__init__(row(9, self.name, 6, *self.buttons.values(), gap=0))
        self._canvas, self._selection = canvas, selection
        self.setParent(canvas)
        self.hide()

    def place(self, shown: VisibleThing, box: QRectF) -> None:
        """Under the selected thing's box, or else over it, or else just inside it."""
        self.name.setText(shown.thing.kind.capitalize())
        self.buttons["Another"].setVisible(self._selection.workspace.paintable)
        for words in ("Copy", "Behind"):
            self.buttons[words].setVisible(shown.movable)
        self.adjustSize()
        room, box = self._canvas.size() - self.size(), box & QRectF(self._canvas.rect())
        tops = box.bottom() + GAP, box.top() - GAP - self.height()
        top = next((top for top in tops if 0 <= top <= room.height()), room.height() - GAP)
        self.move(min(max(round(box.center().x() - self.width() / 2), 0), room.width()), round(top))
        self.show()

    def _press(self, words: str) -> None:
        mapped, shown, edit = self._selection.map, self._selection.shown, self._selection.edit
        if mapped is None or shown is None:
            return
        name, box = shown.thing.id, shown.box
        if words == "Color":
            self._offer_colors(shown, mapped.painting.palette.hex)
        elif words == "Behind":
            others = mapped.behind(shown.thing).items()
            items = {f"Behind the {kind}": partial(edit, Edit.behind(name, other)) for kind, other in others}
            pop_up_menu(self.buttons[words], QPoint(0, self.height()), items, "It is in front of nothing")
        elif words == "Copy":  # toward the middle, where there is room
            edit(Edit.copy(name, math.copysign(min(box.width(), COPY_SHIFT), 0.5 - box.center().x()), 0))
        else:
            edit({"Another": Edit.reroll, "Flip": Edit.flip, "Remove": Edit.remove}[words](name))

    def _offer_colors(self, shown: VisibleThing, own: dict[str, str]) -> None:
        popover = Popover(self)
        popover.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        strength = Slider(
            "Strength", "How far it goes toward the color that you click", "filled", minimum=10, maximum=100, value=100
        )

        def choose(code: str | None = None) -> None:
            share = strength.value() / 100
            popover.close()
            if code := code or asking.color(self, f"Paint the {shown.thing.kind} in", QColor(*shown.thing.color)):
                self._selection.edit(Edit.recolor(shown.thing.id, code, share))

        def swatches(colors: dict[str, str]) -> QLayout:
            items = list(colors.items())[:MOST_OWN]
            return grid((swatch_button(name, code, partial(choose, code)) for name, code in items), ACROSS)

        other = push_button("Any color…", choose, "link")
        parts = row("Strength", strength), "This painting's", swatches(own), "Others", swatches(PLAIN_COLORS), other
        popover.setLayout(column(*parts, gap=4, margins=(10, 8)))
        popover.open(self.buttons["Color"])
