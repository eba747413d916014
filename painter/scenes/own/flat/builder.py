"""What new flat art is drawn with: inks, and things with exact outlines, made of bands and motifs. Colors are OKLab."""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.color.oklab import nearest, squared_distances, to_lab, to_rgb
from painter.model.flat_art import FlatArt, Motif
from painter.model.scene import PAPER, Outline, Thing, new_shapes
from painter.scenes.geometry import canvas_box, points, turned
from painter.scenes.request import SceneRequest

UNCUT = -1  # for `edged`: the shape only shades the one beneath it
APART, CLEARLY_APART = 0.09, 0.22  # the least gap between colors that lie side by side, and a good one


class Part(NamedTuple):
    polygons: list[Array]
    color: Array
    fade: tuple[Array, float, float] | None = None  # for a slice of a gradient: its last color, its top and its height


class InkSupply:
    """The colors that the chain drew, in its amounts."""

    def __init__(self, request: SceneRequest) -> None:
        self.rng, self.colors = np.random.default_rng(request.color_seed), request.supply.palette
        counts = np.bincount(nearest(request.supply.canvas_colors, self.colors), minlength=len(self.colors)) + 0.05
        self.shares = counts / counts.sum()

    def drawn(self, beside: Any, unlike: Any = ()) -> Array:
        """A random ink, weighted by its share, that shows against `beside` and if possible differs from `unlike`."""
        shows = np.interp(self._gaps(beside), (0, APART, CLEARLY_APART), (1e-9, 1e-7, 1))
        odds = self.shares * shows * np.where(self._gaps(unlike) > APART, 1, 1e-3)
        return self.rng.choice(self.colors, p=odds / odds.sum())

    def _gaps(self, others: Any) -> Array:
        return np.sqrt(squared_distances(self.colors, np.reshape(others, (-1, 3))).min(1, initial=1))

    def several(self, count: int, beside: Any) -> list[Array]:
        colors: list[Array] = []
        for _ in range(count):
            colors.append(self.drawn(beside, colors))
        return colors

    def for_motif(self, motif: Motif, ground: Array, main: Array | None = None) -> list[Array]:
        """Its parts' colors, with `main` for the first. The others stay, unless they would not show."""
        inks, beneath = [*map(bytes, motif.colors)], ground
        chosen, least = ({}, APART / 2) if main is None else ({inks[0]: main}, CLEARLY_APART)
        for ink, color in zip(inks, to_lab(motif.colors), strict=True):
            if ink not in chosen:
                hidden = np.linalg.norm(color - beneath) < least
                chosen[ink] = self.drawn(beneath, [*chosen.values()]) if hidden else color
            beneath = chosen[ink]
        return [chosen[ink] for ink in inks]


class FlatBuilder:
    """Collects things from back to front. `art` is the leading sample, and `arts` are all that lend."""

    def __init__(self, arts: list[FlatArt], request: SceneRequest) -> None:
        self.arts, self.art, self.aspect = arts, arts[0], request.aspect
        self.seeds, self.rng, self.inks = request.thing_seeds(), np.random.default_rng(request.seed), InkSupply(request)
        self.canvas, self.middle = canvas_box(self.aspect), points(self.aspect / 2, 0.5)
        # What stands for a sample's side: that of a square of the canvas's area, unless the canvas is a strip.
        self.unit = min(self.aspect**0.5, 2.2 * min(self.aspect, 1))
        self.scale = self.unit / self.art.aspect**0.5  # from the leading sample's lengths to the canvas's
        self.ground = to_lab(self.art.bands[0].colors).mean(0)
        self.things: list[Thing] = []

    def begin(self, kind: str) -> Generator:
        """Names the next thing, and gives its own random numbers."""
        self.kind, (self.id, self.seed) = kind, self.seeds.next(kind)
        return np.random.default_rng(self.seed)

    def add(self, parts: list[Part], angle: float = 0.0) -> None:
        """The thing that was begun, if it has any polygons. `angle` is that of the brush."""
        merged: list[Part] = []  # parts of one color that follow each other become one, which one stroke can fill
        for part in parts:
            if merged and not (part.fade or merged[-1].fade) and (part.color == merged[-1].color).all():
                merged[-1].polygons.extend(part.polygons)
            elif part.polygons:
                merged.append(part)
        if not merged:
            return
        polygons, colors, fades = zip(*merged, strict=True)
        end, y, dy = zip(*(part.fade or (part.color, 0, 1) for part in merged), strict=True)
        edged, sizes = [UNCUT if fade or self.kind == PAPER else 1 for fade in fades], [*map(len, polygons)]
        shapes = new_shapes(len(merged), polygons=sizes, start=colors, end=end, y=y, dy=dy, edged=edged, angle=angle)
        outline, color = Outline.of([each for some in polygons for each in some]), tuple(to_rgb(colors[0]).tolist())
        self.things.append(Thing(self.id, self.kind, -len(self.things), color, self.seed, outline, shapes))

    def add_ground(self, color: Array) -> None:
        self.begin(PAPER if self.art.bare else "ground")
        self.add([Part([self.canvas], color)])

    def stamped(self, motif: Motif, places: Array, scale: Any, angle: Any = 0.0, colors: Any = None) -> list[Part]:
        """Those copies of a motif that reach onto the canvas. A negative scale mirrors it. Like parts share a shape."""
        scale, angle = np.reshape(scale, (-1, 1)), np.reshape(angle, (-1, 1))
        corners = places[:, None] + turned(motif.outline.corners * points(scale, abs(scale)), angle)
        shown = (abs(places - self.middle) < self.middle + abs(scale) * motif.radius).all(1)
        polygons = np.split(corners[shown], motif.outline.sizes.cumsum()[:-1], axis=1)
        return [*map(Part, map(list, polygons), to_lab(motif.colors) if colors is None else colors)]
