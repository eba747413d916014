"""The inks of a flat picture: the colors that the chain drew, in its amounts. Colors are OKLab."""

from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import nearest, squared_distances, to_lab
from painter.model.flat_art import FlatArt, Motif
from painter.scenes.request import SceneRequest

APART, CLEARLY_APART = 0.09, 0.22  # the least gap between colors that lie side by side, and a good one
NEW_GROUND = 0.3  # how often a pattern takes another of its inks for a ground


class InkSupply:
    def __init__(self, request: SceneRequest) -> None:
        self.rng, self.colors = request.color_rng(), request.supply.palette
        counts = np.bincount(nearest(request.supply.canvas_colors, self.colors), minlength=len(self.colors)) + 0.05
        self.shares = counts / counts.sum()

    def ground(self, art: FlatArt, free: bool = False) -> Array:
        """The color of the sample's ground. A `free` one is sometimes another."""
        if free and not art.bare and self.rng.random() < NEW_GROUND:
            common = self.colors[self.shares > min(0.04, self.shares.max() / 2)]
            return common[self.rng.choice(common[:, 0].argsort(kind="stable")[[0, -1]])]  # these set off the rest
        return to_lab(art.bands[0].colors).mean(0)

    def drawn(self, beside: Any, unlike: Any = ()) -> Array:
        """A random ink, weighted by its share, that shows against `beside` and if possible differs from `unlike`."""
        shows = np.interp(self._gaps(beside), (0, APART, CLEARLY_APART), (1e-9, 1e-7, 1))
        odds = self.shares * shows * np.where(self._gaps(unlike) > APART, 1, 1e-3)
        return self.rng.choice(self.colors, p=odds / odds.sum())

    def _gaps(self, others: Any) -> Array:
        return np.sqrt(squared_distances(self.colors, np.reshape(others, (-1, 3))).min(1, initial=1))

    def several(self, count: int, beside: Any = ()) -> list[Array]:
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
                chosen[ink] = (
                    self.drawn(beneath, [*chosen.values()]) if np.linalg.norm(color - beneath) < least else color
                )
            beneath = chosen[ink]
        return [chosen[ink] for ink in inks]
