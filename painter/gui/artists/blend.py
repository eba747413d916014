"""Blends two or more artists, with a slider for each and a painting that follows."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from painter.api.artists.library import load_artist
from painter.api.paintings.spec import Painted, PaintingSpec
from painter.base.progress import Progress
from painter.gui.artists.names import title_of
from painter.gui.artists.panel import known_artists
from painter.gui.widgets.basic import STRETCH, column, label, push_button, row
from painter.gui.widgets.controls import Activity, Choice, Option, Slider
from painter.gui.widgets.drawing import PaintingPreview, PreviewDialog

MOST_ARTISTS = 5
ABOUT = "One palette, one chain and one hand, made from each artist in the share shown."


class BlendRow(QWidget):
    def __init__(self, options: list[Option], place: int) -> None:
        super().__init__()
        self.artist = Choice(f"Artist {place + 1}", options)
        self.artist.setMinimumWidth(1)  # a long name may not widen it
        self.artist.setCurrentIndex(place % len(options))
        self.weight = Slider(f"Share of artist {place + 1}", role="filled", maximum=100, value=50)
        self.share = label("100%", "note")
        self.share.setFixedWidth(self.share.sizeHint().width())
        self.setLayout(column(self.artist, row(self.weight, self.share), gap=4, margins=(0, 4, 0, 0)))


class BlendDialog(PreviewDialog):
    def __init__(self, parent: QWidget, spec: PaintingSpec) -> None:
        super().__init__(parent, "Blend Artists", "Blend")
        self.painted: Painted | None = None
        self.parts: list[BlendRow] = []
        self._spec, own = spec, title_of(spec.artist.name)
        self._loaded = {None: spec.artist}
        self._options = [Option(own, None), *(each for each in known_artists() if each.words != own)]
        self.preview, self._rows = PaintingPreview(), column()
        self.another = push_button("Add another artist", self._add_part, "link")
        activity = Activity(self.job, "Blending", cancelable=False)
        self.lay_out(self.preview, label(ABOUT, "note", wrap=True), self._rows, self.another, STRETCH, activity)
        self.job.busy_changed.connect(lambda busy: self.accept_button.setEnabled(not (busy or self.problem.text())))
        self._add_part()
        self._add_part()

    def _add_part(self) -> None:
        part = BlendRow(self._options, len(self.parts))
        part.artist.currentIndexChanged.connect(self._follow)
        part.weight.valueChanged.connect(self._follow)
        self.parts.append(part)
        self._rows.addWidget(part)
        self.another.setEnabled(len(self.parts) < MOST_ARTISTS)
        if len(self.parts) > 1:
            self._follow()

    def _follow(self) -> None:
        paths, weights = [part.artist.value for part in self.parts], [part.weight.value() for part in self.parts]
        for part, weight in zip(self.parts, weights, strict=True):
            part.share.setText(f"{weight / max(sum(weights), 1):.0%}")

        def blended(progress: Progress) -> Painted:
            from painter.api.artists.blending import blend

            for path in set(paths) - set(self._loaded):
                self._loaded[path] = load_artist(path, progress)
            artist = blend([self._loaded[path] for path in paths], weights)
            artist = replace(artist, name=" + ".join(map(title_of, artist.name.split(" + "))))
            spec = PaintingSpec(artist, self._spec.recipe.without("samples"), self._spec.photo)
            return Painted(spec, spec.painting(progress))

        self.job.follow(blended, self._show, self.show_problem)

    def _show(self, painted: Painted) -> None:
        self.painted = painted
        self.show_problem()
        self.preview.show_painting(painted.painting)
