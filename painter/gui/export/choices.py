"""The form of the export dialog, and what it adds up to."""

from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from painter.api.export import (
    DEFAULT_PIXELS,
    FORMATS,
    HIGHEST_DPI,
    LOWEST_DPI,
    PAPERS,
    REPLAY_PIXELS,
    Export,
    Format,
    checked_size,
    default_size,
    same_shape,
)
from painter.base import limits
from painter.base.errors import PainterError
from painter.gui.session.preferences import prefer, preference
from painter.gui.widgets.basic import row
from painter.gui.widgets.controls import Choice, Option
from painter.gui.widgets.text import label
from painter.model.page import PRINT_DPI
from painter.model.recipe import Stage

PIXELS, CUSTOM, COMPOSE = "pixels", "custom", "compose"
MOST_PAINTINGS = 1000
FORMAT_NOTES = {"SVG": "SVG, flat paths", "JSON": "JSON, the strokes", "WebP": "WebP replay", "GIF": "GIF replay"}
SIZES = [Option("Pixels", PIXELS), *(Option(f"{name} paper", name) for name in PAPERS), Option("Custom paper", CUSTOM)]
TURNS = [Option("Like the painting", ""), Option("Portrait", "-portrait"), Option("Landscape", "-landscape")]
FITS = [
    Option("Add a border", "border", "The whole painting, with a border on two sides"),
    Option("Crop", "crop", "Fill the page, and lose two edges of the painting"),
    Option("Compose again", COMPOSE, "Paint the same recipe at the shape of the page"),
]
REMEMBERED = ("format", "page", "turn", "unit", "fit")
REMEMBERED_NUMBERS = ("dpi", "paper_across", "paper_down")


@dataclass(frozen=True)
class Order:
    format: Format
    export: Export
    compose: bool  # again, at the shape of the page
    count: int
    sheet: bool
    keep: tuple[Stage, ...]  # the locks, which hold through a batch


def _spin(name: str, low: int, high: int, value: int) -> QSpinBox:
    spin = QSpinBox(minimum=low, maximum=high, value=value)
    spin.setAccessibleName(name)
    return spin


def _paper_side(name: str, value: float) -> QDoubleSpinBox:
    spin = QDoubleSpinBox(decimals=1, minimum=0.5, maximum=999, value=value)
    spin.setAccessibleName(name)
    return spin


def _check(words: str, checked: bool = False) -> QCheckBox:
    box = QCheckBox(words)
    box.setAccessibleName(words)
    box.setChecked(checked)
    return box


class Choices(QWidget):
    changed = Signal()

    def __init__(self, aspect: float, can_paint: bool, locks: tuple[Stage, ...]) -> None:
        super().__init__()
        self._aspect, self._can_paint, self._locks = aspect, can_paint, locks
        self.format = Choice("Format", [Option(FORMAT_NOTES.get(each.name, each.name), each) for each in FORMATS])
        self.page, self.turn = Choice("Size", SIZES), Choice("Orientation", TURNS)
        self.fit = Choice("Shape", [fit for fit in FITS if can_paint or fit.value != COMPOSE])
        self.unit = Choice("Unit", [Option(unit, unit) for unit in ("cm", "in")])
        self.across = _spin("Width in pixels", 1, limits.SIDE_PIXELS, 1)
        self.down = _spin("Height in pixels", 1, limits.SIDE_PIXELS, 1)
        self.linked = _check("Keep the painting's shape", checked=True)
        self.paper_across, self.paper_down = _paper_side("Paper width", 40), _paper_side("Paper height", 30)
        self.dpi = _spin("Dots per inch", LOWEST_DPI, HIGHEST_DPI, PRINT_DPI)
        self.dpi.setSuffix(" DPI")
        self.transparent = _check("Transparent ground")
        self.whole = _check("Can be reopened in Painter", checked=True)
        self.whole.setToolTip("Store the recipe and the strokes in the file, so that it can be printed larger later")
        self.count = _spin("Paintings", 1, MOST_PAINTINGS, 1)
        self.count.setToolTip("More than one paints a batch, with the seeds from this one up. Locks hold throughout.")
        self.sheet = _check("Add a contact sheet")
        self._pixels = row(self.across, label("×"), self.down, gap=5)
        self._paper = row(self.paper_across, label("×"), self.paper_down, self.unit, gap=5)
        for sides in (self._pixels, self._paper):
            sides.setStretch(0, 1)
            sides.setStretch(2, 1)
        self._form = self._lay_out()
        self._recall()
        self._suggest_size()
        self.format.currentIndexChanged.connect(self._suggest_size)
        self.across.valueChanged.connect(self._match_height)
        self.linked.toggled.connect(self._match_height)
        self.down.valueChanged.connect(self._match_width)
        for choice in self.findChildren(QComboBox):
            choice.currentIndexChanged.connect(self._follow)
        for box in self.findChildren(QCheckBox):
            box.toggled.connect(self._follow)
        for spin in self.findChildren(QSpinBox):
            spin.valueChanged.connect(self._follow)
        for side in (self.paper_across, self.paper_down):
            side.valueChanged.connect(self._follow)
        self._follow()

    def order(self) -> Order:
        """Raises the PainterError that says why these choices cannot be exported."""
        wanted: Format = self.format.value
        asked = Export(
            size=(self.across.value(), self.down.value()) if self.page.value == PIXELS else None,
            paper=self._paper_words(),
            dpi=None if self.page.value == PIXELS else self.dpi.value(),
            fit="border" if self.fit.value == "border" else "crop",
            transparent=wanted.transparent and self.transparent.isChecked(),
            plain=not self.whole.isChecked(),
            force=True,  # the file dialog asks
        )
        size = asked.pixels(self._aspect)
        assert size
        if wanted.animated:
            checked_size(size, limits.REPLAY_SIDE_PIXELS, "an animation")
        count = self.count.value()
        compose = self.fit.value == COMPOSE and (count > 1 or not same_shape(size, self._aspect))
        return Order(wanted, asked, compose, count, count > 1 and self.sheet.isChecked(), self._locks)

    def remember(self) -> None:
        for name in REMEMBERED:
            prefer(f"export/{name}", getattr(self, name).currentText())
        for name in REMEMBERED_NUMBERS:
            prefer(f"export/{name}", getattr(self, name).cleanText())

    def _recall(self) -> None:
        for name in REMEMBERED:
            getattr(self, name).setCurrentText(preference(f"export/{name}"))
        for name in REMEMBERED_NUMBERS:
            if words := preference(f"export/{name}"):
                spin = getattr(self, name)
                spin.setValue(spin.valueFromText(words))

    def _lay_out(self) -> QFormLayout:
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setHorizontalSpacing(12)
        form.setVerticalSpacing(8)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for words, field in (
            ("Format", self.format),
            ("Size", self.page),
            ("", self._pixels),
            ("", self.linked),
            ("", self._paper),
            ("Orientation", self.turn),
            ("Resolution", self.dpi),
            ("Shape", self.fit),
            ("", self.transparent),
            ("", self.whole),
            ("Paintings", self.count),
            ("", self.sheet),
        ):
            heading = label(words, "note")
            heading.setMinimumWidth(self.fontMetrics().horizontalAdvance("Orientation"))
            form.addRow(heading, field)
        return form

    def _paper_words(self) -> str | None:
        if self.page.value == CUSTOM:
            return f"{self.paper_across.value():g}x{self.paper_down.value():g}{self.unit.value}"
        return None if self.page.value == PIXELS else self.page.value + self.turn.value

    def _suggest_size(self) -> None:
        """A size that the user has not touched follows the format, since an animation is smaller."""
        usual = [default_size(self._aspect, pixels) for pixels in (DEFAULT_PIXELS, REPLAY_PIXELS)]
        if (self.across.value(), self.down.value()) in [(1, 1), *usual]:
            self._set_size(*usual[self.format.value.animated])

    def _match_height(self) -> None:
        if self.linked.isChecked():
            self._set_size(self.across.value(), round(self.across.value() / self._aspect))

    def _match_width(self) -> None:
        if self.linked.isChecked():
            self._set_size(round(self.down.value() * self._aspect), self.down.value())

    def _set_size(self, width: int, height: int) -> None:
        for spin, value in ((self.across, width), (self.down, height)):
            if spin.value() != value:  # setting it again would move the cursor of someone typing
                with QSignalBlocker(spin):
                    spin.setValue(value)

    def _follow(self) -> None:
        page, wanted, batch = self.page.value, self.format.value, self.count.value() > 1
        differs = False
        with suppress(PainterError):
            differs = not same_shape(self.order().export.page(self._aspect).size, self._aspect)
        for field, visible in (
            (self._pixels, page == PIXELS),
            (self.linked, page == PIXELS),
            (self._paper, page == CUSTOM),
            (self.turn, page in PAPERS),
            (self.dpi, page != PIXELS),
            (self.fit, differs or batch),
            (self.transparent, wanted.transparent),
            (self.whole, wanted.name == "PNG"),
            (self.count, self._can_paint),
            (self.sheet, batch),
        ):
            self._form.setRowVisible(field, visible)
        self.changed.emit()
