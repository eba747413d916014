"""The settings that are chosen from a list. A layout, a medium or a mood shows as the painting that it would make."""

import math
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from painter.api.paintings.spec import PaintingSpec
from painter.base.cores import spread
from painter.base.errors import PainterError
from painter.base.progress import Progress
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.controls import Choice, Option
from painter.gui.widgets.images import SMOOTH, rendered
from painter.gui.widgets.thumbnails import Chooser, Thumbnails
from painter.model.page import Size
from painter.model.painting import Painting
from painter.model.recipe import ALL, AUTO, Recipe
from painter.model.setting import settings_of
from painter.render.media import MEDIA
from painter.scenes.registry import LAYOUTS, OWN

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
OVERSAMPLING = 2  # strokes finer than a pixel look rough, so thumbnails are rendered larger and scaled down
CLOSE_UP = 0.13  # the share of the painting's height that a medium's thumbnail shows


def settings_for(name: str, value: Any) -> dict[str, Any]:
    """What a control changes in the recipe. Chosen samples outrank the mood, so choosing a mood lets them go."""
    return {name: value, "samples": ()} if name == "mood" else {name: value}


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
        rest = replace(spec.recipe, **settings_for(name, AUTO))
        subject = spec.artist, rest, spec.photo, spec.opened and spec.opened.strokes, size
        if subject != self._subject:
            self._subject, grid.images = subject, {}
            grid.take(OPTIONS[name])
        overridden = (name == "layout" and (spec.photo or spec.recipe.sketch)) or (
            name == "mood" and spec.recipe.samples
        )
        current = None if overridden else getattr(spec.recipe, name)
        self.chooser.offer(self, grid.options, current, partial(_thumbnails, spec, name, set(grid.images), size))

    def hidePopup(self) -> None:
        self.chooser.hide()


def _thumbnails(spec: PaintingSpec, name: str, made: Container[str], size: Size, progress: Progress) -> Thumbnails:
    options = OPTIONS[name] + (_moods(spec) if name == "mood" else [])
    yield options
    wanted = [option.value for option in options if option.value not in made]
    if name == "medium" and wanted:
        painting = spec.adjusted(medium=AUTO).painting(progress)
        images = spread(partial(_close_up, painting, size), wanted)
    else:
        specs = [spec.adjusted(**settings_for(name, value)) for value in wanted]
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
        large = rendered(painting, (OVERSAMPLING * size[0], OVERSAMPLING * size[1]), threads=1)
        return large.scaled(large.size() / OVERSAMPLING, mode=SMOOTH)
    return None


def _close_up(painting: Painting, size: Size, medium: str) -> QImage | None:
    down = CLOSE_UP * min(1, painting.aspect) / 2
    across, middle = down * size[0] / size[1], painting.aspect / 2
    view = middle - across, 0.5 - down, middle + across, 0.5 + down
    return rendered(painting if medium == AUTO else replace(painting, medium=medium), size, view=view, threads=1)
