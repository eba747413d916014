"""The walks as flowing bands, stroke beside stroke, to and fro down the canvas."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.compose.geometry import normals, points, wander
from painter.compose.layout import PathLayout, contrasting_ground
from painter.compose.marks import Marks
from painter.model.strokes import Tip

STEPS = 400


def arrange(colors: Array, aspect: float, rng: Generator) -> tuple[Marks, Array]:
    count = len(colors)
    bands = int(np.clip(round(np.sqrt(count / aspect) * rng.uniform(0.3, 0.42)), 1, count))
    x = np.linspace(-0.02, aspect + 0.02, STEPS)
    # Each band swells and pinches a little after the one above, so that together they fold like cloth.
    lag, span = rng.uniform(0.08, 0.2) * rng.choice([-1, 1]), rng.uniform(0.8, 1.4)
    shifted = (x + lag * np.arange(bands)[:, None] * 12 / bands).ravel()
    girth = np.exp(1.25 * wander(rng, shifted, span, 2, 0.25)).reshape(bands, STEPS) * rng.uniform(0.7, 1.3, (bands, 1))
    edges = np.vstack([np.zeros(STEPS), girth.cumsum(0) / girth.sum(0)])
    edges = edges * 1.04 - 0.02 + 0.09 * np.sin(np.pi * edges) * wander(rng, x, 1.5, 1)

    shares = np.diff(np.arange(bands + 1) * count // bands)
    lines, widths, light = [], [], []
    for band, share in enumerate(shares):
        middle, depth = points(x, (edges[band] + edges[band + 1]) / 2), edges[band + 1] - edges[band]
        steps = np.linalg.norm(np.gradient(middle, axis=0), axis=1)
        density = steps * depth**-0.45
        spent = np.cumsum(density) / density.sum()
        places = np.interp((np.arange(share) + 0.5) / share, spent, np.arange(STEPS))[:: -1 if band % 2 else 1]

        def at(values: Array, places: Array = places) -> Array:
            return np.interp(places, np.arange(STEPS), values)

        side = normals(middle)
        reach = at(depth * np.abs(side[:, 1]))[:, None] * np.linspace(-0.46, 0.46, 3)
        lines.append(
            points(
                at(x)[:, None] + at(side[:, 0])[:, None] * reach,
                at(middle[:, 1])[:, None] + at(side[:, 1])[:, None] * reach,
            )
        )
        widths.append(1.06 * at(steps / density) * density.sum() / share)
        light.append(at(np.log(depth / depth.mean())))
    tints = colors + 0.035 * np.concatenate(light)[:, None] * (1, 0, 0)
    marks = Marks(np.concatenate(lines), np.concatenate(widths), tints, {"tip": Tip.SQUARE, "dryness": 0.08})
    return marks, contrasting_ground(colors, dark=bool(rng.random() < 0.5))


LAYOUT = PathLayout(arrange, strokes=1300, sequences=1.0)
