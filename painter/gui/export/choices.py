"""The form of the export dialog, and what it adds up to. A control shows only when it applies."""

from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLayout, QSpinBox, QWidget

from painter.api.exporting.export import HIGHEST_DPI, LOWEST_DPI, MOST_PANELS, Export
from painter.base import limits
from painter.base.errors import PainterError
from painter.export.formats import FORMAT_OPTIONS, FORMATS, MARKS
from painter.export.measures import DEFAULT_PIXELS, PAPERS, REPLAY_PIXELS, default_size
from painter.gui.export.subjects import Order, Subject
from painter.gui.session.preferences import prefer, preference
from painter.gui.widgets import icons
from painter.gui.widgets.basic import Item, form, named, push_button, row
from painter.gui.widgets.controls import Choice, Option
from painter.model.page import PRINT_DPI, Point

PIXELS, CUSTOM, COMPOSE = "pixels", "custom", "compose"
USUAL_PAPER = "A4"
MOST_PAINTINGS = 1000
SIZES = [Option("Pixels", PIXELS), *(Option(f"{name} paper", name) for name in PAPERS), Option("Custom paper", CUSTOM)]
TURNS = [
    Option("Best fit", "", "Turned to suit the painting"),
    Option("Portrait", "-portrait"),
    Option("Landscape", "-landscape"),
]
FITS = [
    Option("Add a border", "border", "The whole painting, with a border on two sides"),
    Option("Crop", "crop", "Fill the page, and drag the painting to choose what shows"),
    Option("Compose again", COMPOSE, "Paint the same recipe at the shape of the page"),
]
PANEL_NAMES = {1: "One", 2: "Two, a diptych", 3: "Three, a triptych"}
PANELS = [Option(PANEL_NAMES.get(count, f"{count} panels"), count) for count in range(1, MOST_PANELS + 1)]
PANELS += [Option(f"Poster, {x} across by {y} down", f"{x}x{y}") for y in range(2, 5) for x in range(2, 5)]
REMEMBERED = ("format", "page", "turn", "unit", "fit", "dpi", "paper_across", "paper_down", "margin", "bleed")
BATCH_HELP = "More than one paints a batch, with the seeds from this one up. Locks hold throughout."
LABEL_WIDTH = 60


def _whole_number(name: str, most: int, help: str = "") -> QSpinBox:
    return named(QSpinBox(minimum=1, maximum=most), name, help)


def _paper_side(name: str, value: float) -> QDoubleSpinBox:
    return named(QDoubleSpinBox(decimals=1, minimum=0.5, maximum=999, value=value), name)


def _millimeters(name: str, most: int, step: int, help: str) -> QDoubleSpinBox:
    return named(QDoubleSpinBox(decimals=1, maximum=most, singleStep=step, suffix=" mm"), name, help)


def _check(words: str, help: str = "") -> QCheckBox:
    return named(QCheckBox(words), words, help)


def _pair(*items: Item) -> QLayout:
    return row(*items, gap=5, growing=[0, 2])


class Choices(QWidget):
    changed = Signal()

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject, self._aspect, self._several = subject, subject.first.aspect, subject.count > 1
        self._crops: dict[int, Point] = {}
        self.format = Choice("Format", [Option(each.label, each) for each in FORMATS])
        self.page, self.turn = Choice("Size", SIZES), Choice("Orientation", TURNS)
        self.fit = Choice("Shape", [fit for fit in FITS if subject.can_paint or fit.value != COMPOSE])
        self.unit = Choice("Unit", [Option(unit, unit) for unit in ("cm", "in")])
        self.across, self.down = (
            _whole_number(f"{side} in pixels", limits.SIDE_PIXELS) for side in ("Width", "Height")
        )
        self.linked = _check(f"Keep {'each' if self._several else 'the'} painting's shape")
        self.linked.setChecked(True)
        self.paper_across, self.paper_down = _paper_side("Paper width", 40), _paper_side("Paper height", 30)
        self.panels = Choice("Panels", PANELS, "Split the painting across this many sheets, side by side or in a grid")
        self.margin = _millimeters("Margin", 300, 5, "White on all four sides of each sheet")
        self.bleed = _millimeters("Bleed", 50, 1, "Extra on each side, which a print shop trims off. Most ask for 3 mm")
        self.dpi = named(
            QSpinBox(minimum=LOWEST_DPI, maximum=HIGHEST_DPI, value=PRINT_DPI, suffix=" DPI"), "Resolution"
        )
        self.options = {option: _check(option.label, option.help) for option in FORMAT_OPTIONS}
        self.count, self.sheet = _whole_number("Paintings", MOST_PAINTINGS, BATCH_HELP), _check("Add a contact sheet")
        self.more = push_button("More options", self._follow, "fold", checkable=True)
        self._size = row(self.page, self.turn, gap=5)
        self._pixels = _pair(self.across, "×", self.down)
        self._paper = _pair(self.paper_across, "×", self.paper_down, self.unit)
        self._edges = _pair(self.margin, " Bleed", self.bleed)
        self._recall()
        self._suggest_size()
        self._form = form([(words, field) for words, field, _ in self._rows()], 8, LABEL_WIDTH)
        self.setLayout(self._form)
        self._connect()
        self._follow()

    def _rows(self) -> list[tuple[str, QWidget | QLayout, bool]]:
        """Each with its words, and whether it shows."""
        page, wanted, batch = self.page.value, self.format.value, self.count.value() > 1
        printed = page != PIXELS and not wanted.animated
        misfit = page != PIXELS or not self.linked.isChecked()
        if not (batch or self._several):
            with suppress(PainterError):
                misfit = not self.order().export.suits(self._aspect)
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
        wanted = self.format.value
        sides = self.across.value(), self.down.value()
        crops = dict(self._crops) if self.fit.value == "crop" else {}
        on_paper = self.page.value != PIXELS
        printed = on_paper and not wanted.animated
        asked = Export(
            size=None if on_paper else max(sides) if self.linked.isChecked() else sides,
            paper=self._paper_words(),
            dpi=self.dpi.value() if on_paper else None,
            fit="border" if self.fit.value == "border" else "crop",
            force=True,  # the window asks
            panels=self.panels.value if printed else 1,
            margin=f"{self.margin.value():g}mm" if printed else None,
            bleed=f"{self.bleed.value():g}mm" if printed else None,
            crop_at=None if self._several else crops.pop(0, None),
            **{each.name: self.options[each].isChecked() and (printed or each != MARKS) for each in wanted.options},
        )
        count = self.count.value()
        compose = self.fit.value == COMPOSE and (count > 1 or not asked.suits(self._aspect))
        return Order(wanted, asked, compose, count * self._subject.count, count > 1 and self.sheet.isChecked(), crops)

    def move_crop(self, place: int, middle: Point) -> None:
        """The paintings of a batch share one crop."""
        self._crops[place if self._several else 0] = middle
        self.changed.emit()

    def remember(self) -> None:
        for name in REMEMBERED:
            control = getattr(self, name)
            prefer(f"export/{name}", str(control.metaObject().userProperty().read(control)))

    def _recall(self) -> None:
        for name in REMEMBERED:
            if words := preference(f"export/{name}"):
                control = getattr(self, name)
                control.metaObject().userProperty().write(control, words)
        self.more.setChecked(self.dpi.value() != PRINT_DPI)  # a remembered choice is never out of sight
        self._had_print_choice = self._has_print_choice

    def _connect(self) -> None:
        self.format.currentIndexChanged.connect(self._suggest_size)
        self.across.valueChanged.connect(self._match_height)
        self.linked.toggled.connect(self._match_height)
        self.down.valueChanged.connect(self._match_width)
        for choice in self.findChildren(QComboBox):
            choice.currentIndexChanged.connect(self._follow)
        for box in self.findChildren(QCheckBox):
            box.toggled.connect(self._follow)
        for spin in self.findChildren(QSpinBox) + self.findChildren(QDoubleSpinBox):
            spin.valueChanged.connect(self._follow)

    def _paper_words(self) -> str | None:
        if self.page.value == CUSTOM:
            return f"{self.paper_across.value():g}x{self.paper_down.value():g}{self.unit.value}"
        return None if self.page.value == PIXELS else self.page.value + self.turn.value

    def _suggest_size(self) -> None:
        """A size that the user has not touched follows the format: an animation is smaller, and a PDF is on paper."""
        usual = [default_size(self._aspect, pixels) for pixels in (DEFAULT_PIXELS, REPLAY_PIXELS)]
        if (self.across.value(), self.down.value()) in [(1, 1), *usual]:
            self._set_size(*usual[self.format.value.animated])
            if self.format.value.animated:
                self.page.show_value(PIXELS)
            elif self.format.value.multipage and self.page.value == PIXELS:
                self.page.show_value(USUAL_PAPER)

    @property
    def _has_print_choice(self) -> bool:
        return self.panels.value != 1 or self.margin.value() > 0 or self.bleed.value() > 0

    def _suggest_crop(self) -> None:
        """A border would spoil panels, an even margin or a bleed, so the first of them to be set turns it to a crop."""
        if self._has_print_choice and not self._had_print_choice and self.fit.value == "border":
            with QSignalBlocker(self.fit):
                self.fit.show_value("crop")
        self._had_print_choice = self._has_print_choice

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
        self._suggest_crop()
        for _, field, shows in self._rows():
            self._form.setRowVisible(field, shows)
        self.turn.setVisible(self.page.value in PAPERS)
        icons.set_icon(self.more, "down" if self.more.isChecked() else "forward")
        self.changed.emit()
