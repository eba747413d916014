"""The label under the painting: whose it is, and whatever is unusual about it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from painter.api.artists.lending import about_forms
from painter.api.paintings.attribution import is_by
from painter.api.paintings.spec import STAGES, Painted
from painter.base.words import counted
from painter.gui.artists.names import title_of
from painter.gui.canvas.ask_for import AskFor
from painter.gui.canvas.cover import CanvasCover
from painter.gui.canvas.selection import Selection
from painter.gui.canvas.view import Canvas
from painter.gui.chain.focus import ChainFocus
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets.basic import STRETCH, Line, action_button, push_button, row
from painter.scenes.registry import OWN

PHOTO_LINKS = {"crop_photo": "Crop", "before": "Before and after", "drop_photo": "Stop repainting"}


class Caption(QWidget):
    def __init__(
        self,
        workspace: Workspace,
        canvas: Canvas,
        focus: ChainFocus,
        selection: Selection,
        ask_for: AskFor,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._workspace, self._canvas, self._focus = workspace, canvas, focus
        self._selection, self._ask_for, self._brush = selection, ask_for, actions["brush"]
        self.words = Line(alignment=Qt.AlignmentFlag.AlignHCenter)
        self._for_photo = [action_button(actions[name], words, "link") for name, words in PHOTO_LINKS.items()]
        self._drop_sketch = push_button("Drop the sketch", lambda: workspace.adjust(sketch=None), "link")
        self._covers = canvas.findChildren(CanvasCover)
        self.show_all = push_button("Show all", lambda: focus.select(None), "link")
        links = self.show_all, *self._for_photo, self._drop_sketch
        self.setLayout(row(STRETCH, self.words, *links, STRETCH, gap=12, margins=(22, 4, 22, 0)))
        self.setFixedHeight(self.fontMetrics().height() + 8)
        for link in links:
            link.hide()
        canvas.whole.arrived.connect(self._follow)
        for signal in (
            focus.selected,
            selection.changed,
            self._brush.toggled,
            *(each.switch.toggled for each in self._covers),
        ):
            signal.connect(self._follow)

    def _follow(self) -> None:
        """It speaks of what is on the canvas, which may be a sample or an earlier painting for a moment."""
        painted, frame = self._workspace.shown, self._canvas.whole.latest
        if painted and frame and frame.shot.painting is painted.painting:
            color = self._focus.name
            self.words.say(_picked_out(painted, color) if color else self._hint() or self._about(painted))
            self.show_all.setVisible(bool(color))
            covered = any(cover.switch.isChecked() for cover in self._covers)
            for link in self._for_photo:
                link.setVisible(painted.spec.photo is not None and not color and (link.isChecked() or not covered))
            self._drop_sketch.setVisible(
                bool(painted.spec.recipe.sketch) and not (color or covered or painted.spec.view_only)
            )

    def _hint(self) -> str:
        if cover := next((cover for cover in self._covers if cover.switch.isChecked()), None):
            return cover.hint
        if self._brush.isChecked():
            return "Brush over whatever should be painted again. Esc puts the brush down."
        if (shown := self._selection.shown) and shown.movable:
            return "Drag it to move it" + (", or a corner to resize it." if shown.is_object else ".")
        return ""

    def _about(self, painted: Painted) -> str:
        painting, (title, *facts) = painted.painting, _facts(painted)
        facts += [asked.capitalize()] if (asked := ", ".join(self._ask_for.asked(painting.recipe))) else []
        if painting.retouches:
            facts.append(counted(len(painting.retouches), "edit"))
        elif painting.has_things and len(facts) < 2:
            facts.append("Click a thing to change it")
        return " · ".join([title, *facts])


def _picked_out(painted: Painted, color: str) -> str:
    names, state = painted.painting.colors.names, painted.painting.state
    count = int((state == names.index(color)).sum()) if color in names else 0
    return f"{counted(count, 'stroke')} of {color}"


def _facts(painted: Painted) -> list[str]:
    painting, spec = painted.painting, painted.spec
    subject = spec.photo.name if spec.photo else "Own forms" if painting.layout == OWN else painting.layout.capitalize()
    facts = [f"{subject} in {painting.medium}, after {title_of(painting.artist)}"]
    if not spec.view_only and (forms := about_forms(painting, spec.artist)):
        facts.append(forms)
    if painting.conditioned:
        facts.append("Conditioned on its length, which tilts the transitions")
    if painting.recipe.strokes not in (None, painting.first_strokes):
        facts.append(f"Whole walks add up to {painting.first_strokes:,} strokes, not {painting.recipe.strokes:,}")
    if spec.view_only and not is_by(painting, spec.artist):
        facts.append(f"Its own artist is not here, so Paint uses the {title_of(spec.artist.name)} at the left")
    kept = [(stage, painting.recipe.seed_of(stage)) for stage in STAGES]
    if words := ", ".join(f"{stage} of seed {seed}" for stage, seed in kept if seed != painting.recipe.seed):
        facts.append(words.capitalize())
    return facts
