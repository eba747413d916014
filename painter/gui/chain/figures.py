"""The Chain tab's figures as files, and for commands and notebooks. The window's code draws them, with no display."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from painter.api.analysis import Analysis, analyze, sections, words
from painter.api.analysis.report import Section
from painter.base.errors import PainterError, require
from painter.export.tables import TABLE_SUFFIXES, write_table
from painter.gui.chain.blocks import draw_section
from painter.gui.chain.canvas import NORMAL, Box, FigureCanvas, font_family
from painter.gui.chain.views import VIEWS
from painter.gui.widgets import theme
from painter.markov.chain import Start
from painter.store.atomic import replacing

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
USUAL_SIZE, SMALLEST_SIZE = (960, 460), (480, 240)
LONGEST_SIDE = 4000  # a figure that scrolls further than this is cut off there
PNG_SCALE = 2
DPI = 96  # what a pixel of the window measures in an SVG or a PDF
MARGIN = 20
PDF_STAMPS = re.compile(rb'/(Creation|Mod)Date \(D:[^)]*\)|/ID \[[^]]*\]|xmp(MM)?:\w+(Date|ID)="[^"]*"')
ON_WHITE = replace(theme.LIGHT, panel=QColor("white"))
FIGURES = {kind.name: (title, kind.figure) for title, kind in VIEWS.items() if kind.name}
FIGURES["counts"] = "Counts", partial(sections.matrix, mode=sections.COUNTS)


@dataclass(frozen=True)
class FigureFile:
    """A figure that is ready to be saved, or shown in a notebook."""

    section: Section
    size: tuple[float, float]
    selected: str | None
    dark: bool
    caption: bool  # whether its title and its sentences stand above it

    def __repr__(self) -> str:
        return f"<Figure: {self.section.title}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.encoded(".png"), {"width": round(self.size[0]) + 2 * MARGIN}

    def save(self, path: str | Path, force: bool = False) -> Path:
        """As the extension says: .png, .svg or .pdf for the picture, and .csv or .tex for its numbers."""
        self.writer(Path(path).suffix)(Path(path), force)
        return Path(path)

    def writer(self, suffix: str) -> Callable[[Path, bool], None]:
        """Qt's fonts are drawn now, on this thread. What is returned may run on any."""
        suffix = suffix.lower()
        data = suffix in PICTURE_SUFFIXES and self.encoded(suffix)

        def write(path: Path, force: bool) -> None:
            if data:
                with replacing(path, force) as file:
                    file.write(data)
            elif suffix in TABLE_SUFFIXES:
                write_table(self.section.table(), path, force)
            else:
                raise PainterError(f"cannot write {path}: a figure's name ends in one of .png, .svg, .pdf, .csv, .tex")

        return write

    def image(self) -> QImage:
        image = QImage(self._page() * PNG_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(PNG_SCALE)
        self._draw(image)
        return image

    def encoded(self, suffix: str) -> bytes:
        buffer = QBuffer()
        buffer.open(buffer.OpenModeFlag.WriteOnly)
        if suffix == ".png":
            QImageWriter(buffer, b"png").write(self.image())
            return bytes(buffer.data().data())
        device: Any
        page = self._page()
        if suffix == ".svg":
            device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
            device.setOutputDevice(buffer)
            device.setSize(page)
            device.setViewBox(QRect(QPoint(), page))
            device.setDescription("")
        else:
            device = QPdfWriter(buffer)
            device.setPageSize(
                QPageSize(QSizeF(page) / DPI, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
            )
            device.setPageMargins(QMarginsF())
            device.setCreator("Painter")
        device.setResolution(DPI)
        device.setTitle(self.section.title)
        self._draw(device)
        data, family = bytes(buffer.data().data()), f'font-family="{font_family()}'.encode()
        if suffix == ".pdf":  # Qt cannot be told to leave these out. Spaces keep the file's offsets
            return PDF_STAMPS.sub(lambda stamp: b" " * len(stamp[0]), data)
        return data.replace(family, family + b", sans-serif")

    def _page(self) -> QSize:
        """A trial drawing tells how much room it needs."""
        return self._draw(QImage(1, 1, QImage.Format.Format_RGB32))

    def _draw(self, device: QPaintDevice) -> QSize:
        with QPainter(device) as painter:
            canvas = FigureCanvas(painter, self.section.colors, self.selected, theme.DARK if self.dark else ON_WHITE)
            canvas.largest, box = LONGEST_SIDE, Box(MARGIN, MARGIN, *self.size)
            painter.fillRect(0, 0, device.width() + 1, device.height() + 1, canvas.theme.panel)
            if self.caption:
                canvas.text(box.cut_top(28).cut_top(20), self.section.title, size=NORMAL + 3, bold=True)
                canvas.paragraph(box, self.section.words, NORMAL)
                box.cut_top(14)
            right, bottom = draw_section(self.section, canvas, box.but(height=self.size[1]))
        return QSizeF(right + MARGIN, bottom + MARGIN).toSize()


def figure(
    subject: Any,
    view: str = "matrix",
    *,
    start: Start | None = None,
    steps: int | None = None,
    select: str | None = None,
    fractions: bool = False,
    size: tuple[int, int] = USUAL_SIZE,
    caption: bool = True,
    dark: bool = False,
) -> FigureFile:
    """One of FIGURES for an artist, a matrix or an analysis; or the figure of a comparison or a ranking.

    `select` highlights a state. A smaller `size`, in pixels, gives larger type on the page.
    """
    if not all(least <= side <= LONGEST_SIDE for least, side in zip(SMALLEST_SIZE, size, strict=True)):
        raise PainterError("a figure's size is from {}x{} to {most}x{most}".format(*SMALLEST_SIZE, most=LONGEST_SIDE))
    require(view in FIGURES, f"there is no view named {view!r}; there are {', '.join(FIGURES)}")
    if steps is not None and view not in ("forecast", "convergence"):
        raise PainterError(f"the {view} figure has no steps to set; only forecast and convergence do")
    if QApplication.instance() is None:  # for its fonts. On Windows and macOS, the usual one runs with no display
        QApplication(["painter"] + ["-platform", "offscreen"] * (sys.platform not in ("win32", "darwin")))
    if callable(getattr(subject, "section", None)):
        return FigureFile(subject.section(), size, select, dark, caption)
    analysis = subject if isinstance(subject, Analysis) else analyze(subject)
    analysis = analysis if start is None else replace(analysis, start=start)
    select = select and analysis.chain.states[analysis.chain.place(select)]
    title, make = FIGURES[view]
    made = make(analysis, sections.Choices(select, fractions), **({} if steps is None else {"steps": steps}))
    require(made.blocks, f"there is no {view} figure for {analysis.artist.name}. {made.words}")
    title = f"{title} · {analysis.artist.name}: {words.whose(analysis)[1]}"
    return FigureFile(made._replace(title=title, colors=analysis.colors), size, select, dark, caption)
