"""The walks as flowing bands, stroke beside stroke, to and fro down the canvas."""

import numpy as np
from numpy.random import Generator

from painter.scenes.geometry import points, wander
from painter.scenes.paths.layout import Laid, PathLayout

STEPS = 400


def lay(count: int, aspect: float, rng: Generator) -> Laid:
    bands = int(np.clip(round(np.sqrt(count / aspect) * rng.uniform(0.27, 0.36)), 1, count))
    x = np.linspace(-0.02, aspect + 0.02, STEPS)
    # Each band swells and pinches a little after the one above, so that together they fold like cloth.
    lag, span = rng.uniform(0.08, 0.2) * rng.choice([-1, 1]), rng.uniform(0.8, 1.4)
    shifted = (x + lag * np.arange(bands)[:, None] * 12 / bands).ravel()
    girth = np.exp(wander(rng, shifted, span, 2, 0.25)).reshape(bands, STEPS) * rng.uniform(0.7, 1.3, (bands, 1))
    edges = np.vstack([np.zeros(STEPS), girth.cumsum(0) / girth.sum(0)])
    edges = edges * 1.04 - 0.02 + 0.09 * np.sin(np.pi * edges) * wander(rng, x, 1.5, 1)

    shares, ribbons = np.diff(np.arange(bands + 1) * count // bands), []
    for band, depth in enumerate(np.diff(edges, axis=0)):
        spent = np.cumsum(depth**-0.5)
        borders = np.interp(np.linspace(spent[0], spent[-1], shares[band] + 1), spent, x)[:: -1 if band % 2 else 1]
        middles = (borders[1:] + borders[:-1]) / 2
        top, deep = np.interp(middles, x, edges[band]), np.interp(middles, x, depth)
        ribbons.append([middles, top, deep, np.abs(np.diff(borders)), np.log(deep / depth.mean())])
    middles, top, deep, widths, light = np.hstack(ribbons)[..., None]
    return points(middles, top + deep * (0.03, 0.5, 0.97)), 1.04 * widths[:, 0], 0.035 * light


LAYOUT = PathLayout(lay, strokes=1500, sequences=1.0, dark=0.5)
