"""Under the painting: whose it is and whatever is unusual about it, then the replay and the tools that direct it."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from painter.api.paintings.attribution import is_by
from painter.api.paintings.spec import STAGES, Painted
from painter.base.words import counted
from painter.gui.artists.names import title_of
from painter.gui.canvas.editing import EditingCanvas
from painter.gui.shell.commands import Actions
from painter.gui.studio.settings import OWN_WORDS
from painter.gui.widgets import theme
from painter.gui.widgets.basic import STRETCH, Line, action_button, column, label, named, push_button, row
from painter.gui.widgets.controls import Slider
from painter.scenes.registry import OWN

PHOTO_LINKS = {"crop_photo": "Crop", "before": "Before and after", "drop_photo": "Stop repainting"}
TOOLS = {"ask": "Ask for", "sketch": "Sketch", "photo": "Photo…", "brush": "Brush over"}
HINTS = {  # what the caption says while a tool is in use
    "brush": "Brush over an area to change it. Esc puts the brush down.",
    "sketch": "Pick a thing, a color or the pen, and draw. Click a name to correct it. Ctrl+Z takes a blob back.",
    "crop_photo": "Drag the box to move it, or its edges to give the canvas another shape.",
    "before": "The photo is on the left of the line, and the painting on the right. Drag the line.",
}
ASKED = {"with_things": "with", "without_things": "without", "more": "more", "less": "less"}


class Footer(QWidget):
    def __init__(self, canvas: EditingCanvas, actions: Actions) -> None:
        super().__init__()
        self._canvas, self._actions = canvas, actions
        self.words = Line(alignment=Qt.AlignmentFlag.AlignHCenter)
        self.words.setFixedHeight(self.fontMetrics().height() + 6)  # so that no link beside it moves the painting
        self._for_photo = [action_button(actions[name], words, "link") for name, words in PHOTO_LINKS.items()]
        self._drop_sketch = push_button("Drop the sketch", lambda: canvas.workspace.adjust(sketch=None), "link")
        self.show_all = push_button("Show all", lambda: canvas.focus.select(None), "link")
        self.scrubber = Slider(
            "Strokes shown", "Drag to go through the strokes in the order in which they were painted", "filled"
        )
        self.scrubber.valueChanged.connect(canvas.playhead.seek)
        self._count = label(role="note")
        self._count.setMinimumWidth(self.fontMetrics().horizontalAdvance("88,888 strokes"))
        self.tools = {name: action_button(actions[name], words, "tool") for name, words in TOOLS.items()}
        self._erase = named(QCheckBox("Erase what is there"), "Erase", tabbed=True)
        self._erase.clicked.connect(actions["erase"].trigger)
        actions["erase"].toggled.connect(self._erase.setChecked)
        links = self.show_all, self._erase, *self._for_photo, self._drop_sketch
        playing = row(action_button(actions["play"]), self.scrubber, self._count, row(*self.tools.values(), gap=0))
        self.setLayout(
            column(row(STRETCH, self.words, *links, STRETCH, gap=12), playing, gap=0, margins=(16, 4, 16, 6))
        )
        for link in links:
            link.hide()
        canvas.playhead.moved.connect(self._follow_playhead)
        for signal in (canvas.whole.arrived, canvas.selection.changed, *(actions[name].toggled for name in HINTS)):
            signal.connect(self._follow)

    def _follow_playhead(self) -> None:
        playhead = self._canvas.playhead
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(0, playhead.endFrame())
            self.scrubber.setPageStep(playhead.endFrame() // 20 + 1)
            self.scrubber.setValue(playhead.count)
        self._count.setText(counted(playhead.count, "stroke"))
        theme.set_icon(self._actions["play"], "pause" if playhead.playing else "play")

    def _follow(self) -> None:
        """It speaks of what is on the canvas, which may be a sample or an earlier painting for a moment."""
        shown, frame, color = self._canvas.workspace.shown, self._canvas.whole.latest, self._canvas.focus.name
        if not (shown and frame and frame.request.painting is shown.painting):
            return
        spec, thing = shown.spec, self._canvas.selection.shown
        tool = next((name for name in HINTS if self._actions[name].isChecked()), "")
        if words := frame.words or HINTS.get(tool):
            self.words.say(words)
        elif thing and thing.movable:
            self.words.say("Drag it to move it" + (", or a corner to resize it." if thing.is_object else "."))
        else:
            words = " · ".join(_facts(shown))
            self.words.say(words, "" if spec.view_only else f"{words}\n{shown.about_forms}".strip())
        self.show_all.setVisible(bool(color))
        self._erase.setVisible(tool == "brush")
        for link in self._for_photo:
            link.setVisible(spec.photo is not None and not color and (link.isChecked() or not tool))
        self._drop_sketch.setVisible(bool(spec.recipe.sketch) and not (color or tool or spec.view_only))


def _facts(shown: Painted) -> list[str]:
    painting, spec, recipe = shown.painting, shown.spec, shown.painting.recipe
    subject = spec.photo.name if spec.photo else OWN_WORDS if painting.layout == OWN else painting.layout.capitalize()
    kept = [f"{stage} of seed {seed}" for stage in STAGES if (seed := recipe.seed_of(stage)) != recipe.seed]
    asked = [f"{word} {each}" for name, word in ASKED.items() for each in getattr(recipe, name)]
    stranger = f"Its own artist is not here, so Paint uses the {title_of(spec.artist.name)} at the left"
    facts = [
        painting.conditioned and "Conditioned on its length, which tilts the transitions",
        recipe.strokes not in (None, painting.first_strokes)
        and f"Whole walks add up to {painting.first_strokes:,} strokes, not {recipe.strokes:,}",
        spec.view_only
        and ("Its photo is not here, so only its medium can change" if is_by(painting, spec.artist) else stranger),
        ", ".join(kept + asked + ["in your palette"] * bool(recipe.palette)).capitalize(),
        recipe.edits and counted(len(recipe.edits), "edit"),
    ]
    unusual = [fact for fact in facts if isinstance(fact, str) and fact]
    title = f"{subject} in {painting.medium}, after {title_of(painting.artist)}"
    return [title, f"Seed {recipe.seed}", *(unusual or ["Click a thing to change it"] * painting.has_things)]
