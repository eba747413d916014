"""Asks how to export, beside a proof of the pages, and then writes them while the window goes on answering."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtGui import QColorSpace, QGuiApplication, QImage
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLayout, QSpinBox, QWidget

from painter.api.exporting.export import HIGHEST_DPI, LOWEST_DPI, MOST_PANELS, Export
from painter.api.paintings.artwork import Artwork, open_painting
from painter.base import limits
from painter.base.errors import PainterError
from painter.base.words import counted
from painter.export.formats import FORMAT_OPTIONS, FORMATS, MARKS
from painter.export.measures import DEFAULT_PIXELS, PAPERS, PER_INCH, REPLAY_PIXELS, default_size
from painter.gui.export.proof import Proof
from painter.gui.export.subjects import ChosenFavorites, Order, StudioPainting, Subject
from painter.gui.session.jobs import Job
from painter.gui.session.preferences import prefer, preference
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.gui.widgets.basic import STRETCH, fold_button, form, label, named, row
from painter.gui.widgets.controls import Choice, Option
from painter.gui.widgets.drawing import PreviewDialog, to_image
from painter.model.page import PRINT_DPI
from painter.model.painting import Painting
from painter.store import folders

PIXELS, CUSTOM, COMPOSE = "pixels", "custom", "compose"
MOST_PAINTINGS = 1000
SIZES = [Option("Pixels", PIXELS), *(Option(f"{name} paper", name) for name in PAPERS), Option("Custom paper", CUSTOM)]
TURNS = [
    Option("Best fit", "", "Turned to suit the painting"),
    Option("Portrait", "-portrait"),
    Option("Landscape", "-landscape"),
]
FITS = [
    Option("Auto", None, "A border, or a crop where a border would spoil panels, a margin or a bleed"),
    Option("Add a border", "border", "The whole painting, with a border on two sides"),
    Option("Crop", "crop", "Fill the page, and drag the painting to choose what shows"),
    Option("Compose again", COMPOSE, "Paint the same recipe at the shape of the page"),
]
PANEL_NAMES = {1: "One", 2: "Two, a diptych", 3: "Three, a triptych"}
PANELS = [Option(PANEL_NAMES.get(count, f"{count} panels"), count) for count in range(1, MOST_PANELS + 1)]
PANELS += [Option(f"Poster, {x} across by {y} down", f"{x}x{y}") for y in range(2, 5) for x in range(2, 5)]
REMEMBERED = ("format", "page", "turn", "unit", "fit", "dpi", "paper_across", "paper_down", "margin", "bleed")
BATCH_HELP = "More than one paints a batch, with the seeds from this one up. Locks hold throughout."
EDGES = {
    "Margin": "White on all four sides of each sheet",
    "Bleed": "Extra on each side, which a print shop trims off. Most ask for 3 mm",
}
WIDTH, LABEL_WIDTH = 372, 60


class ExportDialog(PreviewDialog):
    """A control shows only when it applies."""

    def __init__(self, parent: QWidget, subject: Subject) -> None:
        super().__init__(parent, subject.title, "Export…")
        self._subject, self._aspect = subject, subject.first.aspect
        self.preview, self.summary = Proof(subject, self.job), label(role="note", wrap=True)
        self.format = Choice("Format", [Option(each.label, each) for each in FORMATS])
        self.page, self.turn = Choice("Size", SIZES), Choice("Orientation", TURNS)
        self.fit = Choice("Shape", FITS if subject.can_paint else FITS[:-1])
        self.unit = Choice("Unit", [Option("cm", "cm"), Option("in", "in")])
        self.across, self.down = (
            named(QSpinBox(minimum=1, maximum=limits.SIDE_PIXELS), f"{side} in pixels") for side in ("Width", "Height")
        )
        self.linked = _check(f"Keep {'each' if subject.count > 1 else 'the'} painting's shape")
        self.paper_across, self.paper_down = (
            named(QDoubleSpinBox(decimals=1, minimum=0.5, maximum=999, value=value), f"Paper {side}")
            for side, value in (("width", 40), ("height", 30))
        )
        self.panels = Choice("Panels", PANELS, "Split the painting across this many sheets, side by side or in a grid")
        self.margin, self.bleed = (
            named(QDoubleSpinBox(decimals=1, maximum=300, suffix=" mm"), *words) for words in EDGES.items()
        )
        self.dpi = named(
            QSpinBox(minimum=LOWEST_DPI, maximum=HIGHEST_DPI, value=PRINT_DPI, suffix=" DPI"), "Resolution"
        )
        self.options = {option: _check(option.label, option.help) for option in FORMAT_OPTIONS}
        self.count = named(QSpinBox(minimum=1, maximum=MOST_PAINTINGS), "Paintings", BATCH_HELP)
        self.sheet, self.more = _check("Add a contact sheet"), fold_button("More options", "forward")
        self._size = row(self.page, self.turn, gap=5)
        self._pixels, self._paper, self._edges = (
            row(*items, gap=5, growing=[0, 2])
            for items in (
                (self.across, "×", self.down),
                (self.paper_across, "×", self.paper_down, self.unit),
                (self.margin, " Bleed", self.bleed),
            )
        )
        self._recall()
        self._keep_shape()
        self._form = form([(words, field) for words, field, _ in self._rows()], 8, LABEL_WIDTH)
        self.lay_out(self.preview, 4, self._form, STRETCH, self.summary, width=WIDTH)
        for signal in (
            *(choice.currentIndexChanged for choice in self.findChildren(QComboBox)),
            *(box.toggled for box in (*self.findChildren(QCheckBox), self.more)),
            *(spin.valueChanged for spin in self.findChildren(QSpinBox) + self.findChildren(QDoubleSpinBox)),
            self.preview.changed,
        ):
            signal.connect(self._follow)
        self.job.failed.connect(self.show_problem)
        self.format.setFocus()
        self._follow()

    def _rows(self) -> list[tuple[str, QWidget | QLayout, bool]]:
        """Each with its words, and whether it shows."""
        page, wanted, batch = self.page.value, self.format.value, self.count.value() > 1
        printed = page != PIXELS and not wanted.animated
        misfit = page != PIXELS or not self.linked.isChecked()
        with suppress(PainterError):
            if (order := self.order()).count == 1:
                misfit = not order.export.suits(self._aspect)
        folded = [
            ("Resolution", self.dpi, page != PIXELS),
            ("Paintings", self.count, self._subject.can_paint),
            ("", self.sheet, batch),
            *(("", box, option in wanted.options) for option, box in self.options.items() if option != MARKS),
        ]
        return [
            ("Format", self.format, True),
            ("Size", self._size, True),
            ("", self._pixels, page == PIXELS),
            ("", self.linked, page == PIXELS),
            ("", self._paper, page == CUSTOM),
            ("Panels", self.panels, printed),
            ("Margin", self._edges, printed),
            ("", self.options[MARKS], printed and MARKS in wanted.options),
            ("Shape", self.fit, misfit),
            ("", self.more, any(applies for *_, applies in folded)),
            *((words, field, applies and self.more.isChecked()) for words, field, applies in folded),
        ]

    def order(self) -> Order:
        """Raises the PainterError that says why these choices cannot be exported."""
        wanted, page, fit, count = self.format.value, self.page.value, self.fit.value, self.count.value()
        sides = self.across.value(), self.down.value()
        custom = f"{self.paper_across.value():g}x{self.paper_down.value():g}{self.unit.value}"
        if page == PIXELS:
            asked = Export(size=max(sides) if self.linked.isChecked() else sides)
        else:
            asked = Export(paper=custom if page == CUSTOM else page + self.turn.value, dpi=self.dpi.value())
        if printed := page != PIXELS and not wanted.animated:
            margin, bleed = f"{self.margin.value():g}mm", f"{self.bleed.value():g}mm"
            asked = replace(asked, panels=self.panels.value, margin=margin, bleed=bleed)
        switches: dict[str, Any] = {
            each.name: self.options[each].isChecked() and (printed or each != MARKS) for each in wanted.options
        }
        asked = replace(asked, fit="crop" if fit == COMPOSE else fit, force=True, **switches)  # the window asks
        compose = fit == COMPOSE and (count > 1 or not asked.suits(self._aspect))
        crops = dict(self.preview.crops) if asked.crops and not compose else {}
        return Order(wanted, asked, compose, count * self._subject.count, count > 1 and self.sheet.isChecked(), crops)

    def _recall(self) -> None:
        for name in REMEMBERED:
            if words := preference(f"export/{name}"):
                control = getattr(self, name)
                control.metaObject().userProperty().write(control, words)
        self.more.setChecked(self.dpi.value() != PRINT_DPI)  # a remembered choice is never out of sight

    def accept(self) -> None:
        for name in REMEMBERED:
            control = getattr(self, name)
            prefer(f"export/{name}", str(control.metaObject().userProperty().read(control)))
        super().accept()

    def _keep_shape(self) -> None:
        def match(other: QSpinBox, side: float) -> None:
            if self.linked.isChecked():
                with QSignalBlocker(other):
                    other.setValue(round(side))

        for signal in (self.across.valueChanged, self.linked.toggled):
            signal.connect(lambda: match(self.down, self.across.value() / self._aspect))
        self.down.valueChanged.connect(lambda height: match(self.across, height * self._aspect))
        self.format.currentIndexChanged.connect(self._suggest_size)
        self.linked.setChecked(True)
        self._suggest_size()

    def _suggest_size(self) -> None:
        """A size that the user has not touched follows the format: an animation is smaller, and a PDF is on paper."""
        wanted = self.format.value
        usual = [default_size(self._aspect, each)[0] for each in (DEFAULT_PIXELS, REPLAY_PIXELS)]
        if self.linked.isChecked() and self.across.value() in (1, *usual):
            self.across.setValue(usual[wanted.animated])
            if wanted.animated or (wanted.multipage and self.page.value == PIXELS):
                self.page.show_value(PIXELS if wanted.animated else "A4")

    def _follow(self) -> None:
        for _, field, shows in self._rows():
            self._form.setRowVisible(field, shows)
        self.turn.setVisible(self.page.value in PAPERS)
        try:
            self.preview.show_order(order := self.order())
            self.summary.setText("\n".join(filter(None, self._about(order))))
            self.show_problem()
        except PainterError as error:
            self.summary.clear()
            self.show_problem(str(error))

    def _about(self, order: Order) -> list[str]:
        page, most = order.export.pages(self._aspect, order.format)[0], self._subject.most_previewed
        across, down = (side - 2 * (page.bleed + page.slug) for side in page.inches)
        paper = f"{across * PER_INCH['cm']:.1f} × {down * PER_INCH['cm']:.1f} cm ({across:.1f} × {down:.1f} in)"
        extras = " and ".join(["bleed"] * bool(page.bleed) + ["crop marks"] * bool(page.slug))
        several = counted(page.panels, "page") if order.format.multipage else counted(page.panels * order.count, "file")
        return [
            "Drag a painting to move its crop." * self.preview.movable,
            f"{paper}, plus {extras}" if extras else paper,
            f"{several} of " * (page.panels > 1)
            + f"{page.size[0]:,} × {page.size[1]:,} pixels at {page.recorded_dpi:g} DPI",
            f"The first {most} paintings are shown." * (order.count > most),
            self._subject.about_set(order) * (order.count > 1),
        ]


def _check(words: str, help: str = "") -> QCheckBox:
    return named(QCheckBox(words), words, help)


class Exporter(QObject):
    announced = Signal(str)

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.job, self._preparing, self._copying = Job(self, writes=True), Job(self), Job(self)

    def export(self) -> None:
        if painted := self._workspace.shown:
            self._ask(StudioPainting(painted, self._workspace.locks))

    def export_favorites(self, paths: list[Path]) -> None:
        if paths:
            self._preparing.start(lambda _: ChosenFavorites(paths), self._ask)
        else:
            self.announced.emit("Select the favorites to export")

    def copy(self) -> None:
        if painted := self._workspace.shown:
            self._copying.start(lambda _: to_image(Artwork.of(painted.painting).image()), self._fill_clipboard)

    def copy_recipe(self, source: Painting | Path) -> None:
        def text(_: object) -> str:
            from painter.api.paintings.recipes import recipe_text

            return recipe_text(open_painting(source) if isinstance(source, Path) else source)

        self._copying.start(text, QGuiApplication.clipboard().setText)
        self.announced.emit("Recipe copied. Paste it in the Studio to get this painting back")

    def _ask(self, subject: Subject) -> None:
        dialog = ExportDialog(self._window, subject)
        if not asking.answered(dialog):
            return
        order, stem = dialog.order(), "favorites" if subject.count > 1 else folders.file_stem(subject.first.artist)
        stem += f"-{subject.first.recipe.seed}" * (order.count == 1)
        kinds = asking.kinds(order.format.name, order.format.suffixes)
        if path := asking.save_path(self._window, "Export", stem + order.format.suffixes[0], kinds):
            self._preparing.start(lambda _: subject.paths(order, path), partial(self._write, subject, order, path))

    def _write(self, subject: Subject, order: Order, path: Path, paths: list[Path]) -> None:
        files = [file for each in paths for file in order.export.files(each)]
        files += filter(None, [order.sheet_beside(path)])
        if taken := [file for file in files if file != path and file.exists()]:  # the file dialog asked about `path`
            question = f"This export would replace {counted(len(taken), 'file')}, starting with {taken[0].name}."
            if not asking.confirm(self._window, question, "Replace"):
                return
        running = "Another export is still being written. Stop it, and write this one?"
        if self.job.busy and not asking.confirm(self._window, running, "Stop It"):
            return
        written = files[0].name if len(files) == 1 else f"{counted(len(files), 'file')} to {path.parent.name}"
        self.job.start(partial(subject.write, order, path), lambda _: self.announced.emit(f"Exported {written}"))

    def _fill_clipboard(self, image: QImage) -> None:
        image.setColorSpace(QColorSpace.NamedColorSpace.SRgb)
        QGuiApplication.clipboard().setImage(image)
        self.announced.emit(f"Copied, at {image.width():,} × {image.height():,} pixels")
