"""The inks of a flat picture: the colors that the chain drew, in its amounts. Colors are OKLab."""

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import nearest, squared_distances, to_lab
from painter.color.recoloring import transport
from painter.model.flat_art import FlatArt, Motif
from painter.model.scene import Scene
from painter.scenes.own.flat.things import FlatThing, Part
from painter.scenes.request import SceneRequest
from painter.target.plain import plain

APART, CLEARLY_APART = 0.09, 0.22  # the least gap between colors that lie side by side, and a good one
NEW_GROUND = 0.3  # how often a pattern takes another of its inks for a ground


class InkSupply:
    def __init__(self, request: SceneRequest, own: bool) -> None:
        """`own` says that the colors are those of the samples that lend the shapes, in their usual amounts."""
        self.own, self.rng, self.canvas_colors = own, request.color_rng(), request.supply.canvas_colors
        palette = request.supply.palette
        counts = np.bincount(nearest(self.canvas_colors, palette), minlength=len(palette))
        self.colors, self.shares = palette, (counts + 0.05) / (counts + 0.05).sum()

    def ground(self, art: FlatArt, free: bool = False) -> Array:
        """The color of the sample's ground, or the commonest ink if the colors are new.

        A `free` one is sometimes another.
        """
        color = to_lab(art.bands[0].colors).mean(0)
        if art.bare:
            return color
        if not self.own:
            return self.colors[self.shares.argmax()]
        if free and self.rng.random() < NEW_GROUND:
            lightness = self.colors[:, 0]  # the darkest and the lightest set off the rest
            return self.colors[
                self.rng.choice(
                    np.flatnonzero(self.shares > 0.04)[lightness[self.shares > 0.04].argsort(kind="stable")[[0, -1]]]
                )
            ]
        return color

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
        """Its parts' colors, with `main` for the first. The others stay, unless they are lacking or would not show."""
        usual, chosen = to_lab(motif.colors), dict[bytes, Array]()
        beneath = ground
        for ink, color in zip(map(bytes, motif.colors), usual, strict=True):
            if ink not in chosen:
                lacking = not self.own or np.linalg.norm(color - beneath) < APART / 2
                if not chosen and main is not None:
                    color = main
                elif lacking or (main is not None and np.linalg.norm(color - beneath) < CLEARLY_APART):
                    color = self.drawn(beneath, list(chosen.values()))
                chosen[ink] = color
            beneath = chosen[ink]
        return np.array([chosen[bytes(ink)] for ink in motif.colors])

    def transposed(self, things: list[FlatThing], scene: Scene) -> list[FlatThing]:
        """The things of a scene in these colors, with light and dark in their places, and unlike inks kept unlike."""
        seen = to_lab(plain(scene, 80 * 60).pixels)
        change = transport(seen, self.canvas_colors, 1.0)
        parts = [part for thing in things for part in thing.parts]
        inks = np.unique([part.start for part in parts if part.end is None], axis=0)
        areas = np.bincount(nearest(seen.reshape(-1, 3), inks), minlength=len(inks))
        costs = squared_distances(change(inks), self.colors) - 0.002 * self.shares**0.5
        crowding = 0.1 * (squared_distances(self.colors, self.colors) < (APART / 2) ** 2)
        taken, chosen = np.zeros(len(self.colors)), {}
        for ink in np.argsort(-areas, kind="stable"):
            best = (costs[ink] + taken).argmin()
            chosen[inks[ink].tobytes()], taken = self.colors[best], taken + crowding[best]

        def moved(part: Part) -> Part:
            if part.end is None:
                return part._replace(start=chosen[part.start.astype(inks.dtype).tobytes()])
            start, end = change(np.array([part.start, part.end]))
            return part._replace(start=start, end=end)

        return [thing._replace(parts=[moved(part) for part in thing.parts]) for thing in things]
