"""Copies a painting's recipe, and paints one that is pasted."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from painter.api.paintings.attribution import find_artist
from painter.api.paintings.spec import Painted, PaintingSpec
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.gui.artists.actions import ArtistActions
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace


class RecipeClipboard(QObject):
    announced = Signal(str)
    pasted = Signal()

    def __init__(self, parent: QObject, workspace: Workspace, artist_actions: ArtistActions) -> None:
        super().__init__(parent)
        self._workspace, self._artist_actions = workspace, artist_actions
        self.job = Job(self)

    def copy(self, painted: Painted | None) -> None:
        from painter.api.paintings.recipes import recipe_text

        if painted:
            self.put(recipe_text(painted.painting))

    def put(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.announced.emit("Recipe copied. Paste it in the studio to get this painting back")

    def paste(self) -> None:
        if spec := self._workspace.spec:
            self.job.start(partial(_spec_of, QGuiApplication.clipboard().text(), spec), self._paint)

    def _paint(self, spec: PaintingSpec) -> None:
        if spec.artist is self._workspace.artist or self._artist_actions.may_leave():
            self._workspace.change(spec)
            self.pasted.emit()


def _spec_of(text: str, current: PaintingSpec, progress: Progress) -> PaintingSpec:
    from painter.api.paintings.recipes import read_recipe

    pasted = read_recipe(text)
    artist = find_artist(pasted, current.artist, progress)
    if artist is None:
        raise PainterError(
            f"the {pasted.artist} that painted this recipe is not here; open that artist, and paste it again"
        )
    if pasted.photo and current.photo is None:
        raise PainterError("this recipe repaints a photo; choose File, Repaint a Photo, and paste it again")
    return PaintingSpec(artist, pasted.recipe, current.photo if pasted.photo else None)
