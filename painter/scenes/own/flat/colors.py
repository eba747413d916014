"""The inks of a flat picture: the colors that the chain drew, in its amounts. Colors are OKLab."""

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import nearest, squared_distances, to_lab
from painter.model.flat_art import FlatArt, Motif
from painter.scenes.request import SceneRequest

APART, CLEARLY_APART = 0.09, 0.22  # the least gap between colors that lie side by side, and a good one
NEW_GROUND = 0.3  # how often a pattern takes another of its inks for a ground


class InkSupply:
    def __init__(self, request: SceneRequest) -> None:
        self.rng = request.color_rng()
        self.colors = request.supply.palette
        counts = np.bincount(nearest(request.supply.canvas_colors, self.colors), minlength=len(self.colors)) + 0.05
        self.shares = counts / counts.sum()

    def ground(self, art: FlatArt, free: bool = False) -> Array:
        """The color of the sample's ground. A `free` one is sometimes another."""
        if free and not art.bare and self.rng.random() < NEW_GROUND:
            common = self.colors[self.shares > min(0.04, self.shares.max() / 2)]
            return common[self.rng.choice(common[:, 0].argsort(kind="stable")[[0, -1]])]  # these set off the rest
        return to_lab(art.bands[0].colors).mean(0)

    def drawn(self, beside: Array | list[Array], unlike: list[Array] | None = None) -> Array:
        """A random ink, weighted by its share, that shows against `beside` and if possible differs from `unlike`."""
        gaps = np.sqrt(squared_distances(self.colors, np.reshape(beside, (-1, 3))).min(1))
        odds = self.shares * (np.clip((gaps - APART) / (CLEARLY_APART - APART), 0, 1) + 1e-6 * (gaps + 1e-3))
        if unlike:
            odds *= np.where(squared_distances(self.colors, np.array(unlike)).min(1) > APART**2, 1, 1e-3)
        return self.colors[self.rng.choice(len(odds), p=odds / odds.sum())]

    def another(self, seed: int, unlike: list[Array]) -> Array:
        """An ink for a rerolled thing. It has its own random numbers, so that no other thing changes color."""
        gaps = squared_distances(self.colors, np.array(unlike)).min(1)
        apart = (gaps >= min(APART**2, gaps.max())) * self.shares
        return self.colors[np.random.default_rng(seed).choice(len(apart), p=apart / apart.sum())]

    def several(self, count: int, ground: Array) -> list[Array]:
        colors: list[Array] = []
        for _ in range(count):
            colors.append(self.drawn(ground, colors))
        return colors

    def for_motif(self, motif: Motif, ground: Array, main: Array | None = None) -> Array:
        """Its parts' colors, with `main` for the first. The others stay, unless they would not show."""
        usual, chosen = to_lab(motif.colors), dict[bytes, Array]()
        beneath = ground
        for ink, color in zip(map(bytes, motif.colors), usual, strict=True):
            if ink not in chosen:
                if not chosen and main is not None:
                    color = main
                elif np.linalg.norm(color - beneath) < (APART / 2 if main is None else CLEARLY_APART):
                    color = self.drawn(beneath, list(chosen.values()))
                chosen[ink] = color
            beneath = chosen[ink]
        return np.array([chosen[bytes(ink)] for ink in motif.colors])
