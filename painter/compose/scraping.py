"""Takes strokes off a finished painting. They keep their colors and their places in the walks."""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.model.painting import Painting
from painter.model.strokes import FREE, SCRAPED

WORN = 0.25  # a retouch of which less than this share shows keeps only the walks that do


def scraped_off(painting: Painting, rows: Array) -> Painting:
    """Worn retouches shrink or go, so that many edits take no more room than few."""
    rows, old = rows | painting.scraped, painting.strokes
    names = np.array(painting.colors.names, object)[painting.state]
    strokes = replace(
        old,
        points=np.where(rows[:, None, None], SCRAPED, old.points),
        color=np.where(rows[:, None], painting.colors.rgb[painting.state], old.color),
        region=np.where(rows, FREE, old.region),
        **{name: getattr(old, name) * ~rows for name in ("width", "tip", "softness", "dryness")},
    )
    kept, retouches = np.ones(len(rows), bool), []
    for retouch in painting.retouches:
        own = slice(retouch.start, retouch.stop)
        if (~rows[own]).mean() < WORN:
            kept[own] = np.isin(painting.walk[own], painting.walk[own][~rows[own]])
        if not kept[own].any():
            continue
        if not kept[own].all():  # the walks that are left are no longer a fair sample of its chain
            states, walk = retouch.palette.indices(names[own][kept[own]]), painting.walk[own][kept[own]]
            chain = Chain.fit(np.split(states, np.flatnonzero(np.diff(walk)) + 1), retouch.palette.names)
            retouch = replace(retouch, chain=chain, palette=retouch.palette.only(chain.names))
        retouches.append(replace(retouch, start=int(kept[: own.start].sum()), stop=int(kept[: own.stop].sum())))
    left = list(dict.fromkeys(sum((each.palette.names for each in retouches), painting.palette.names)))
    places = np.array([left.index(name) if name in left else 0 for name in painting.colors.names])
    return replace(
        painting,
        strokes=strokes[kept],
        state=places[painting.state[kept]],
        walk=np.unique(painting.walk[kept], return_inverse=True)[1],
        thing=None if painting.thing is None else painting.thing[kept],
        retouches=tuple(retouches),
    )
