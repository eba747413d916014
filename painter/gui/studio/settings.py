"""The recipe on screen, with a control for each setting. A layout, a medium or a mood shows as its painting."""

import math
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from painter.api.paintings.spec import SEED_FIELDS, PaintingSpec
from painter.base.cores import spread
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.gui.session.preferences import remember_switch
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets.basic import STRETCH, action_button, column, fold_button, form, frame, row
from painter.gui.widgets.controls import CenteredSlider, Choice, Chooser, Number, Option, Thumbnails
from painter.gui.widgets.drawing import rendered
from painter.model.checks import settings_of
from painter.model.page import Size
from painter.model.painting import Painting
from painter.model.recipe import ALL, AUTO, USUAL_PHOTO_COLORS, Recipe
from painter.render.media import MEDIA
from painter.scenes.registry import LAYOUTS, OWN, PATHS

SETTINGS = settings_of(Recipe)
OWN_WORDS = "From samples"


def _registered(registry: dict[str, str]) -> list[Option]:
    named = [
        Option(OWN_WORDS if name == OWN else name.capitalize(), name, description)
        for name, description in registry.items()
    ]
    return [Option("Auto", AUTO, "Whatever suits the artist"), *named]


OPTIONS = {
    "layout": _registered(LAYOUTS),
    "medium": _registered(MEDIA),
    "mood": [
        Option("A few samples", AUTO, "Each painting gets another mood"),
        Option("All samples", ALL, "No mood: every painting mixes the colors of all the samples"),
    ],
    "start": [Option("Any color", None, "As the row of START in the matrix has it")],
    "aspect": [
        Option("Artist's usual", None),
        Option("Square", 1.0),
        Option("Landscape 4:3", 4 / 3),
        Option("Landscape 3:2", 3 / 2),
        Option("Landscape paper", math.sqrt(2), "The shape of A4, A3 and A2 paper"),
        Option("Wide 16:9", 16 / 9),
        Option("Panorama 5:2", 5 / 2),
        Option("Portrait 3:4", 3 / 4),
        Option("Portrait 2:3", 2 / 3),
        Option("Portrait paper", 1 / math.sqrt(2), "The shape of A4, A3 and A2 paper"),
        Option("Tall 9:16", 9 / 16),
    ],
}
EXPLANATIONS = {
    "layout": "What the picture shows. Paint gives another picture of the same kind.",
    "medium": "What it is painted with. Each is shown as a close-up of your painting.",
    "mood": "A mood is a few of the artist's samples that are alike in color, such as the night scenes. "
    "The painting takes its colors, and its matrix, from those samples alone.",
}
CLOSE_UP = 0.13  # the share of the painting's height that a medium's thumbnail shows


def _options(name: str, spec: PaintingSpec) -> list[Option]:
    colors = dict.fromkeys((*spec.artist.chain.names, *spec.recipe.more, *spec.recipe.palette) * (name == "start"))
    listed = [option for option in OPTIONS[name] if option.value != OWN or spec.artist.lenders]
    return listed + [Option(color, color) for color in colors]


class ThumbnailChoice(Choice):
    """A drop-down box whose list is a `Chooser`."""

    def __init__(self, name: str, workspace: Workspace, panel: QWidget) -> None:
        super().__init__(SETTINGS[name].label, OPTIONS[name], EXPLANATIONS[name].replace(". ", ".\n"))
        self._name, self._workspace = name, workspace
        self._subject: object = None  # what the chooser's thumbnails are of
        # Qt applies no style sheet to a frame whose parent is a drop-down box.
        self.chooser = Chooser(panel, SETTINGS[name].label, EXPLANATIONS[name])
        self.chooser.chosen.connect(self.chosen)

    def showPopup(self) -> None:
        if (spec := self._workspace.spec) is None:
            return
        name, grid, size = self._name, self.chooser.grid, self.chooser.grid.picture_size
        if (subject := (spec.adjusted((), **{name: AUTO}), size)) != self._subject:
            self._subject, grid.images = subject, {}
            grid.take(_options(name, spec))
        current = getattr(spec.recipe, name)
        self.chooser.offer(self, grid.options, current, partial(_thumbnails, spec, name, set(grid.images), size))


def _thumbnails(spec: PaintingSpec, name: str, made: Container[str], size: Size, progress: Progress) -> Thumbnails:
    options = _options(name, spec) + (_moods(spec) if name == "mood" else [])
    yield options
    wanted = [option.value for option in options if option.value not in made]
    if name == "medium" and wanted:
        painting = spec.adjusted(medium=AUTO).painting(progress)
        images = spread(partial(_close_up, painting, size), wanted)
    else:
        specs = [spec.adjusted(**{name: value}) for value in wanted]
        images = spread(partial(_whole, size, progress), specs)
    yield from ((value, image) for value, image in zip(wanted, images, strict=True) if image)


def _moods(spec: PaintingSpec) -> list[Option]:
    from painter.api.paintings.painting import list_moods

    options: list[Option] = []
    for mood, samples in list_moods(spec.artist, spec.photo).items():
        taken = {option.words for option in options}
        words = next((name for name in samples if name not in taken), samples[0])
        options.append(Option(words, mood, f"Every painting takes its colors from {', '.join(samples)}"))
    return options


def _whole(size: Size, progress: Progress, spec: PaintingSpec) -> QImage | None:
    with suppress(PainterError):  # choosing it says why it cannot be painted
        painting = spec.draft(None) or spec.painting(progress)
        return rendered(painting, (2 * size[0], 2 * size[1]), threads=1)  # strokes finer than a pixel look rough
    return None


def _close_up(painting: Painting, size: Size, medium: str) -> QImage | None:
    down = CLOSE_UP * min(1, painting.aspect) / 2
    across, middle = down * size[0] / size[1], painting.aspect / 2
    view = middle - across, 0.5 - down, middle + across, 0.5 + down
    return rendered(painting if medium == AUTO else replace(painting, medium=medium), size, view=view, threads=1)


FOLDED = ("mood", "brush", "detail", "looseness", "adventure", "start", "strokes", "seed")
IN_VIEW = ("photo_colors", *(name for name in SETTINGS if name not in (*FOLDED, *SEED_FIELDS, "photo_colors")))
PLAIN_WORDS = {  # a slider's label, and what its two ends give
    "style": ("Style", "Plain", "Like the samples"),
    "stickiness": ("Color areas", "Speckled", "Solid"),
}
UNUSED = dict.fromkeys(PATHS, ("style", "looseness")) | {"strip": ("style", "looseness", "brush", "detail")}
MIDDLES = {"photo_colors": USUAL_PHOTO_COLORS}  # where a slider stands when its setting is left to Painter
LABEL_WIDTH = 84
Control = Choice | CenteredSlider | Number


class Settings(QWidget):
    """Keeps one control for each setting in step with the workspace."""

    entered = Signal()  # the keyboard is free again

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self.of = {name: self._control(name) for name in (*IN_VIEW, *FOLDED)}
        self._in_view, folded = (form(map(self._row, names), 4, LABEL_WIDTH) for names in (IN_VIEW, FOLDED))
        folded.addRow(action_button(actions["reset"], "Reset all settings", "link"))
        self.folded, self.fold = frame(folded), fold_button("More settings", "up")
        self.folded.hide()
        self.fold.toggled.connect(self.folded.setVisible)
        # The panel grows upward, so the fold's button stays where it is.
        self.setLayout(column(self._in_view, self.folded, self.fold, gap=4, margins=(14, 10, 11, 6)))
        remember_switch(self.fold, "fine_tuning", "no")
        workspace.changed.connect(self._follow)
        self._follow()

    def reset(self) -> None:
        """All but the seeds, the edits and what is painted from."""
        names = {*self.of, "samples", "more", "less", "palette", "with_things", "without_things"} - {"seed"}
        if (spec := self._workspace.spec) and (spec.photo or spec.has_handwork):
            names -= {"layout", "with_things"}
        self._workspace.adjust(**{name: getattr(Recipe, name) for name in names})

    def _row(self, name: str) -> tuple[str, QLayout]:
        words, *ends = PLAIN_WORDS.get(name, [SETTINGS[name].label])
        return words, column(self.of[name], row(ends[0], STRETCH, ends[1], gap=0) if ends else 0, gap=0)

    def _control(self, name: str) -> Control:
        workspace, declared = self._workspace, SETTINGS[name]
        if name in EXPLANATIONS:
            control: Control = ThumbnailChoice(name, workspace, self)
        elif name in OPTIONS:
            control = Choice(declared.label, OPTIONS[name], declared.help)
        elif declared.kind is float:
            control = CenteredSlider(replace(declared, default=MIDDLES.get(name, declared.default)))
            control.dragged.connect(lambda value: workspace.drag(**{name: value}))
            control.sliderReleased.connect(workspace.let_go)
        else:
            control = Number(declared)
            control.returnPressed.connect(self.entered)
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        control.chosen.connect(workspace.paint if name == "seed" else lambda value: workspace.adjust(**{name: value}))
        return control

    def _follow(self) -> None:
        spec, recipe = self._workspace.spec, self._workspace.recipe
        self._in_view.setRowVisible(0, bool(spec and spec.photo))
        changed = sum(getattr(recipe, name) != SETTINGS[name].default for name in FOLDED if name != "seed")
        self.fold.setText("More settings" + f" ({changed} changed)" * bool(changed))
        unused = UNUSED.get(recipe.layout, ()) + ("detail",) * bool(recipe.strokes)
        for name, control in self.of.items():
            applies = name in ("medium", "seed") or not (spec and spec.view_only)
            control.setEnabled(bool(spec) and applies and name not in unused)
            if spec and isinstance(control, Choice):
                self._show_choice(name, control, spec)
            else:
                control.show_value(getattr(recipe, name))

    def _show_choice(self, name: str, control: Choice, spec: PaintingSpec) -> None:
        recipe, words = spec.recipe, ""
        value = getattr(recipe, name)
        control.offer(_options(name, spec))
        if name == "layout":
            words = "Photo" if spec.photo else "Sketch" if recipe.sketch else ""
        elif name == "mood" and (recipe.samples or spec.artist.inferred):
            words = f"{len(recipe.samples)} chosen" if recipe.samples else "A chosen mood" * value.isdecimal()
        elif name == "mood":
            value = ALL
            control.setEnabled(False)
        control.show_value(value, words)
