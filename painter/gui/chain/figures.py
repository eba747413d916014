"""The Chain tab's figures as files, and for commands and notebooks. The window's code draws them, with no display."""

import math
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QFontInfo, QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from painter.api.analysis import Analysis, analyze, sections, words
from painter.api.analysis.comparison import Comparison
from painter.api.analysis.core import Start
from painter.api.analysis.identification import Ranking
from painter.api.artists.matrices import ArtistOrMatrix
from painter.base.errors import PainterError
from painter.export.latex import write_latex
from painter.export.matrix_csv import write_csv
from painter.gui.chain.blocks import as_figure
from painter.gui.chain.canvas import NORMAL, FigureCanvas
from painter.gui.chain.chart import Figure, nothing
from painter.gui.chain.views import VIEWS
from painter.gui.widgets import theme
from painter.store.atomic import replacing

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
NUMBER_WRITERS = {".csv": write_csv, ".tex": write_latex}
USUAL_SIZE = (960, 460)
PNG_SCALE = 2
DPI = 96  # what a pixel of the window measures in an SVG or a PDF
MARGIN = 20
TITLE_HEIGHT, CAPTION_GAP = 28, 14
LONGEST_SIDE = 4000  # a figure that scrolls further than this is cut off there
PDF_STAMPS = re.compile(rb'/(Creation|Mod)Date \(D:[^)]*\)|/ID \[[^]]*\]|xmp(MM)?:\w+(Date|ID)="[^"]*"')
ON_WHITE = replace(theme.LIGHT, panel=QColor("white"))
SMALLEST_SIZE = (480, 240)
FIGURES = {kind.name: (kind.title, kind.figure) for kind in VIEWS if kind.name}
FIGURES["counts"] = "Counts", lambda *given: sections.matrix(*given, mode=sections.COUNTS)  # type: ignore[misc]


@dataclass(frozen=True, repr=False)
class FigureFile:
    """A figure that is ready to be saved, or shown in a notebook."""

    figure: Figure
    title: str
    colors: Mapping[str, str]
    size: tuple[float, float] = USUAL_SIZE
    selected: str | None = None
    dark: bool = False
    caption: bool = True  # whether its title and its sentences stand above it

    def __repr__(self) -> str:
        return f"<Figure: {self.title}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.encoded(".png"), {"width": round(self.size[0]) + 2 * MARGIN}

    def save(self, path: str | Path, force: bool = False) -> Path:
        """As the extension says: .png, .svg or .pdf for the picture, and .csv or .tex for its numbers."""
        suffix = Path(path).suffix.lower()
        if suffix in NUMBER_WRITERS:
            NUMBER_WRITERS[suffix](self.figure.table(), path, force)
        elif suffix in PICTURE_SUFFIXES:
            with replacing(path, force) as file:
                file.write(self.encoded(suffix))
        else:
            known = ", ".join([*PICTURE_SUFFIXES, *NUMBER_WRITERS])
            raise PainterError(f"cannot write {path}: the name of a figure ends in one of {known}")
        return Path(path)

    def image(self) -> QImage:
        page, body = self._layout()
        image = QImage((page * PNG_SCALE).toSize(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(PNG_SCALE)
        self._draw(image, page, body)
        return image

    def encoded(self, suffix: str) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".png":
            QImageWriter(buffer, b"png").write(self.image())
            return bytes(buffer.data().data())
        page, body = self._layout()
        self._draw((_svg if suffix == ".svg" else _pdf)(buffer, page, self.title), page, body)
        data = bytes(buffer.data().data())
        if suffix == ".pdf":  # Qt cannot be told to leave these out. Spaces keep the file's offsets
            return PDF_STAMPS.sub(lambda stamp: b" " * len(stamp[0]), data)
        family = f'font-family="{_font().family()}'.encode()
        return data.replace(family, family + b", sans-serif")

    def _layout(self) -> tuple[QSizeF, QRectF]:
        """The page, and the figure's place on it. A trial drawing tells how much room each part needs."""
        size, trial = QSizeF(*self.size), QImage(1, 1, QImage.Format.Format_RGB32)
        with QPainter(trial) as painter:
            canvas = self._canvas(painter, size)
            self.figure.draw(canvas)
            size = size.expandedTo(canvas.extent).boundedTo(QSizeF(LONGEST_SIDE, LONGEST_SIDE))
            top = MARGIN + self._draw_caption(canvas, size.width())
        body = QRectF(MARGIN, top, math.ceil(size.width()), math.ceil(size.height()))
        return QSizeF(body.right() + MARGIN, top + min(body.height(), canvas.used_height) + MARGIN), body

    def _draw(self, device: QPaintDevice, page: QSizeF, body: QRectF) -> None:
        with QPainter(device) as painter:
            canvas = self._canvas(painter, body.size())
            painter.fillRect(QRectF(0, 0, page.width() + 1, page.height() + 1), canvas.theme.panel)
            painter.translate(MARGIN, MARGIN)
            self._draw_caption(canvas, body.width())
            painter.translate(0, body.top() - MARGIN)
            self.figure.draw(canvas)

    def _draw_caption(self, canvas: FigureCanvas, width: float) -> int:
        if not self.caption:
            return 0
        canvas.text(QRectF(0, 0, width, 20), self.title, size=NORMAL + 3, bold=True)
        height = canvas.paragraph(QRectF(0, TITLE_HEIGHT, width, LONGEST_SIDE), self.figure.words, NORMAL)
        return round(TITLE_HEIGHT + height + CAPTION_GAP)

    def _canvas(self, painter: QPainter, size: QSizeF) -> FigureCanvas:
        painter.setFont(_font())
        colors = self.figure.colors or self.colors
        return FigureCanvas(painter, size, colors, self.selected, theme.DARK if self.dark else ON_WHITE)


def _font() -> QFont:
    """By the name of the font that is really in use, so that an SVG asks for the one that it was laid out in."""
    return QFont(QFontInfo(QApplication.font()).family())


def _svg(buffer: QBuffer, page: QSizeF, title: str) -> QPaintDevice:
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    svg.setOutputDevice(buffer)
    svg.setResolution(DPI)
    svg.setSize(page.toSize())
    svg.setViewBox(QRectF(0, 0, page.width(), page.height()))
    svg.setTitle(title)
    svg.setDescription("")
    return svg


def _pdf(buffer: QBuffer, page: QSizeF, title: str) -> QPaintDevice:
    pdf = QPdfWriter(buffer)
    pdf.setResolution(DPI)
    pdf.setPageSize(QPageSize(page / DPI, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    pdf.setTitle(title)
    pdf.setCreator("Painter")
    return pdf


def figure(
    subject: Analysis | Comparison | Ranking | ArtistOrMatrix,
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
    if view not in FIGURES:
        raise PainterError(f"there is no view named {view!r}; there are {', '.join(FIGURES)}")
    if steps is not None and view not in ("forecast", "convergence"):
        raise PainterError(f"the {view} figure has no steps to set; only forecast and convergence do")
    if QApplication.instance() is None:  # for its fonts. On Windows and macOS, the usual one runs with no display
        QApplication(["painter"] + ["-platform", "offscreen"] * (sys.platform not in ("win32", "darwin")))
    if isinstance(subject, Comparison | Ranking):
        section = subject.section()
        return FigureFile(as_figure(section), section.title, {}, size, select, dark, caption)
    analysis = subject if isinstance(subject, Analysis) else analyze(subject)
    analysis = analysis if start is None else replace(analysis, start=start)
    selected = None if select is None else analysis.chain.states[analysis.chain.place(select)]
    title, make = FIGURES[view]
    made = as_figure(make(analysis, sections.Choices(selected, fractions, steps)))
    if made.draw is nothing:
        raise PainterError(f"there is no {view} figure for {analysis.artist.name}. {made.words}")
    title = f"{title} · {analysis.artist.name}: {words.whose(analysis)[1]}"
    return FigureFile(made, title, analysis.colors, size, selected, dark, caption)
