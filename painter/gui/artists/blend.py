"""Blends two or more artists, with a slider for each and a painting that follows."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from painter.api.artists.library import load_artist
from painter.api.paintings.spec import Painted, PaintingSpec
from painter.base.progress import Progress
from painter.gui.artists.names import title_of
from painter.gui.artists.picker import known_artists
from painter.gui.canvas.preview import Preview
from painter.gui.session.jobs import Job
from painter.gui.shell.pages import Activity
from painter.gui.widgets.basic import STRETCH, column, dialog_buttons, frame, push_button, row
from painter.gui.widgets.controls import Choice, Option, Slider
from painter.gui.widgets.images import rendered, size_within
from painter.gui.widgets.text import label, sentence
from painter.model.artist import Artist

MOST_ARTISTS = 5
FULL = 100
WIDTH = 300


class BlendRow(QWidget):
    changed = Signal()

    def __init__(self, options: list[Option], place: int) -> None:
        super().__init__()
        self.artist = Choice(f"Artist {place + 1}", options)
        self.artist.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.artist.setCurrentIndex(place % len(options))
        self.weight = Slider(f"Share of artist {place + 1}")
        self.weight.setProperty("role", "filled")
        self.weight.setRange(0, FULL)
        self.weight.setValue(FULL // 2)
        self.share = label(role="note")
        self.share.setFixedWidth(self.fontMetrics().horizontalAdvance("100%"))
        self.setLayout(column(self.artist, row(self.weight, self.share), gap=4))
        self.artist.currentIndexChanged.connect(self.changed)
        self.weight.valueChanged.connect(self.changed)


class BlendDialog(QDialog):
    def __init__(self, parent: QWidget, spec: PaintingSpec) -> None:
        super().__init__(parent)
        self.setWindowTitle("Blend Artists")
        self.painted: Painted | None = None
        self.parts: list[BlendRow] = []
        self._spec = spec
        self._loaded: dict[Path | None, Artist] = {None: spec.artist}
        own = title_of(spec.artist.name)
        self._options = [Option(own, None), *(each for each in known_artists() if each.words != own)]
        self.job = Job(self)
        self.preview, self.problem = Preview(520, 420), label(role="problem", wrap=True)
        self._rows = column(gap=12)
        self.another = push_button("Add another artist", self._add_part, "link")
        buttons, self.accept_button = dialog_buttons(self, "Blend")
        about = label("One palette, one chain and one hand, made from each artist in the share shown.", "note", True)
        side = frame(
            column(
                label("Blend artists", "title"),
                about,
                4,
                self._rows,
                self.another,
                STRETCH,
                self.problem,
                Activity(self.job, "Blending", cancelable=False),
                buttons,
                margins=(18, 16, 18, 16),
            ),
            "right",
        )
        side.setFixedWidth(WIDTH)
        self.setLayout(row(self.preview, side, gap=0))
        self.job.busy_changed.connect(lambda busy: self.accept_button.setEnabled(self.painted is not None and not busy))
        self.finished.connect(self.job.close)
        self._add_part()
        self._add_part()

    def _add_part(self) -> None:
        part = BlendRow(self._options, len(self.parts))
        part.changed.connect(self._follow)
        self.parts.append(part)
        self._rows.addWidget(part)
        self.another.setEnabled(len(self.parts) < MOST_ARTISTS)
        if len(self.parts) > 1:
            self._follow()

    def _follow(self) -> None:
        total = sum(part.weight.value() for part in self.parts)
        for part in self.parts:
            part.share.setText(f"{part.weight.value() / max(total, 1):.0%}")
        paths, weights = [part.artist.value for part in self.parts], [part.weight.value() for part in self.parts]
        self.job.follow(partial(self._blended, paths, weights, self.preview.room), self._show, self._refuse)

    def _blended(
        self, paths: list[Path], weights: list[int], room: QRectF, progress: Progress
    ) -> tuple[Painted, QImage]:
        from painter.api.artists.blending import blend

        for path in set(paths) - set(self._loaded):
            self._loaded[path] = load_artist(path, progress)
        artist = blend([self._loaded[path] for path in paths], weights)
        artist = replace(artist, name=" + ".join(map(title_of, artist.name.split(" + "))))
        spec = PaintingSpec(artist, replace(self._spec.recipe, samples=()), self._spec.photo)
        painting = spec.painting(progress)
        return Painted(spec, painting), rendered(painting, size_within(painting.aspect, room), progress=progress)

    def _show(self, finished: tuple[Painted, QImage]) -> None:
        self.painted, image = finished
        self.problem.clear()
        self.preview.show_images([image])

    def _refuse(self, message: str) -> None:
        self.painted = None
        self.problem.setText(sentence(message))
