"""New flat patterns: a sample's stripes, motifs or tiles, in another repeat, spacing and coloring."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.model.flat_art import FlatArt
from painter.model.scene import PAPER
from painter.scenes.geometry import TAU, points, turned, under
from painter.scenes.own.flat.colors import InkSupply
from painter.scenes.own.flat.edges import level_of, slopes_of, wave
from painter.scenes.own.flat.things import FlatThing, Part, merged, stamped, unit_for, whole_canvas
from painter.scenes.request import SceneRequest

RHYTHMS = (
    (1, 1),
    (2, 0.5, 0.5, 0.5),
    (1.6, 0.4),
    (0.35, 0.7, 1.2, 1.9, 1.2, 0.7),
    (1.8, 0.35, 0.9, 0.35),
    (0.4, 0.8, 1.3, 2),
)
"""The widths of the stripes in one repeat, beside the sample's."""
LEAST_STEP = 0.075  # of the unit, between motifs or tiles
ARRANGEMENTS = ("half-drop", "alternate", "rings", "waves", "swelling", "bands")


def ground_thing(request: SceneRequest, art: FlatArt, color: Array) -> FlatThing:
    return FlatThing(
        *request.thing_seeds().next(PAPER if art.bare else "ground"), [Part([whole_canvas(request.aspect)], color)]
    )


def stripe_things(arts: list[FlatArt], request: SceneRequest, inks: InkSupply) -> list[FlatThing]:
    art, aspect, seeds, rng = arts[0], request.aspect, request.thing_seeds(), np.random.default_rng(request.seed)
    scale = unit_for(aspect) / art.aspect**0.5
    band = art.bands[len(art.bands) // 2]
    usual = np.ptp([level_of(each) for each in art.bands[1:]]) / max(len(art.bands) - 2, 1)
    slopes = slopes_of(band)
    straight = not slopes
    angle = art.angle + rng.choice([0, 0, np.pi / 2, np.pi / 4 * straight])
    stretch = scale * rng.choice([1.5, 2.1, 3.0]) * rng.uniform(0.9, 1.1)
    shape = stretch, stretch * rng.uniform(0.8, 1.35)
    widths = (
        np.array(RHYTHMS[rng.integers(straight, len(RHYTHMS))])
        * np.clip(usual, 0.04, 0.12)
        * scale
        * rng.uniform(0.9, 1.3)
    )
    drift = rng.choice([0, 0, 0.035, -0.035])  # of each stripe's phase
    reach = np.abs(turned(whole_canvas(aspect) - (aspect / 2, 0.5), -angle)).max(0)
    relief = np.ptp(band.edge[:, 1]) * shape[1]
    colors: list[Array] = []
    for _ in range(len(widths) * (3 if len(widths) < 3 else 2)):
        colors.append(inks.drawn(colors[-1:] + colors[:1] * (len(colors) >= 5) or np.full(3, 9.0), colors[-3:]))
    things, level, phase = (
        [ground_thing(request, art, colors[-1])],
        -reach[1] - relief - rng.random() * widths.sum(),
        rng.random(),
    )
    while level < reach[1] + relief:
        place = len(things) - 1
        name, seed = seeds.next("stripe")
        color, width = colors[place % len(colors)], widths[place % len(widths)]
        if name in request.rerolled:
            color = inks.another(seed, [color, colors[place % len(colors) - 1], colors[(place + 1) % len(colors)]])
        edge = wave(slopes, -reach[0], reach[0], shape, phase + drift * level / widths.mean()) + (0, level)
        polygon = under(edge, level + width + 1.5 * relief + 0.01)
        things.append(FlatThing(name, seed, [Part([turned(polygon, angle) + (aspect / 2, 0.5)], color)], float(angle)))
        level += width
    return things


def repeat_things(arts: list[FlatArt], request: SceneRequest, inks: InkSupply) -> list[FlatThing]:
    art, aspect, seeds, rng = arts[0], request.aspect, request.thing_seeds(), np.random.default_rng(request.seed)
    unit = unit_for(aspect)
    motifs = [sorted(each.motifs, key=lambda motif: -motif.radius * len(motif.places) ** 0.5)[:4] for each in arts]
    main, other = (some[rng.integers(len(some))] for some in (motifs[0], motifs[-1]))
    arrangement = ARRANGEMENTS[rng.integers(len(ARRANGEMENTS))]
    radius = float(np.clip(main.radius / art.aspect**0.5 * rng.uniform(1.45, 2.2), 0.045, 0.115)) * unit
    step = 2 * radius * rng.uniform(1.12, 1.3)
    ground = inks.ground(art, free=True)
    mains = inks.several(int(inks.rng.integers(2, 4)) + 1, ground)
    colorings = {
        (id(motif), place): inks.for_motif(motif, ground, color)
        for motif in (main, other)
        for place, color in enumerate(mains)
    }
    slant = int(inks.rng.integers(3))
    things = [ground_thing(request, art, ground)]
    for number, (places, sizes, angles, minor) in enumerate(_rows(arrangement, aspect, step, rng)):
        shown = (np.abs(places - (aspect / 2, 0.5)) < np.array([aspect / 2, 0.5]) + radius * sizes[:, None]).all(1)
        if not shown.any():
            continue
        name, seed = seeds.next("row")
        motif = other if minor else main
        along = np.arange(len(places)) * (slant > 0 and arrangement != "rings")
        which = np.full(len(places), len(mains) - 1) if minor else (number // 2 + along) % (len(mains) - 1)
        parts = []
        for place in np.unique(which[shown]):
            own, colors = shown & (which == place), colorings[id(motif), place]
            if name in request.rerolled:
                colors = inks.for_motif(motif, ground, inks.another(seed + place, [ground, colors[0]]))
            parts += stamped(motif, places[own], sizes[own] * radius / motif.radius, angles[own], colors)
        things.append(FlatThing(name, seed, parts))
    return things


def _rows(arrangement: str, aspect: float, step: float, rng: Generator) -> list[tuple[Array, Array, Array, bool]]:
    """Each row's places, sizes and angles, and whether it is of the lesser motif. The two take turns."""
    rows = []
    if arrangement == "rings":
        center = np.array([aspect, 1]) * (0.5 if rng.random() < 0.5 else rng.choice([0.3, 0.7], 2))
        rows.append((center[None], np.array([1.45]), np.zeros(1), False))
        for ring in range(1, int(2 * np.hypot(aspect, 1) / step / 1.25) + 1):
            minor, reach = ring % 2 == 1, step * (0.25 + 0.63 * ring)
            count = round(TAU * reach / step * (2.2 if minor else 1.2) / 2) * 2
            around = TAU * np.arange(count) / count
            places = center + reach * points(np.sin(around), -np.cos(around))
            rows.append((places, np.full(count, 0.33 if minor else 0.85), around, minor))
        return rows
    rise = {"half-drop": 0.62, "alternate": 0.56, "waves": 0.72, "swelling": 0.55, "bands": 0.75}[arrangement] * step
    step *= {"half-drop": 1.0, "alternate": 1.1, "swelling": 1.05}.get(arrangement, 0.95)
    columns, count = int(aspect / step / 2) + 2, int(0.5 / rise) + 3
    phase, toward = rng.uniform(0, TAU), rng.uniform(0, TAU)
    for row in range(-count - count % 2, count + 1):
        minor = row % 2 == 1
        across, size = np.arange(-columns, columns + 1) + 0.5 * minor, 0.42 if minor else 1.0
        down = np.full(len(across), row * rise)
        if arrangement == "half-drop":
            across, down = 2 * across * 0.98, down * 1.0
            rows.append((points(across * step * 0.9 + aspect / 2, down + 0.5), np.ones(len(across)), 0 * across, False))
            rows.append(
                (
                    points((across + 0.98) * step * 0.9 + aspect / 2, down + 0.5),
                    np.full(len(across), 0.26),
                    0 * across,
                    True,
                )
            )
            continue
        if arrangement in ("waves", "bands") and minor:
            across, size = np.arange(-2 * columns, 2 * columns + 1) / 2, 0.36
            down = np.full(len(across), row * rise)
        sizes = np.full(len(across), size)
        if arrangement == "waves":
            down = down + 0.42 * step * np.sin(across * TAU / 7 + phase)
        if arrangement == "swelling":
            swell = np.cos((across * step * np.cos(toward) + down * np.sin(toward)) * TAU / (7 * step) + phase)
            sizes = 0.46 - 0.16 * swell if minor else 0.8 + 0.27 * swell
        rows.append((points(across * step + aspect / 2, down + 0.5), sizes, 0 * across, minor))
    return rows


def tiling_things(arts: list[FlatArt], request: SceneRequest, inks: InkSupply) -> list[FlatThing]:
    """The tiles keep their places in the cell. Their colors run in bands about a center, with some strays."""
    art, aspect, seeds, rng = arts[0], request.aspect, request.thing_seeds(), np.random.default_rng(request.seed)
    steps = art.steps.astype(float) if len(art.steps) and abs(np.linalg.det(art.steps)) > 1e-6 else np.eye(2) / 8
    side = abs(np.linalg.det(steps)) ** 0.5
    scale = max(side * rng.uniform(0.8, 1.5) / art.aspect**0.5, LEAST_STEP) * unit_for(aspect) / side
    angle = rng.choice([0, np.pi / 2, np.pi / 4])
    steps, center = turned(steps * scale, angle), np.array([aspect, 1]) * rng.choice([0.3, 0.5, 0.7], 2)
    reach = np.ceil(np.abs((whole_canvas(aspect) - center) @ np.linalg.inv(steps)).max(0)).clip(0, 200).astype(int) + 1
    colors = inks.several(int(np.clip((inks.shares > 0.03).sum(), 2, 6)), np.full(3, 9.0))
    colors.sort(key=lambda color: color[0])
    width, power = side * scale * inks.rng.uniform(0.7, 1.3), inks.rng.choice([1, 2])
    covered = sum(motif.area for motif in art.motifs) > 0.93 * side**2
    ground = colors[0] if covered else inks.ground(art)
    colors = [color for color in colors if covered or np.linalg.norm(color - ground) > 0.05] or colors
    things = [ground_thing(request, art, ground)]
    for row in range(-reach[1], reach[1] + 1):
        cells = points(np.arange(-reach[0], reach[0] + 1), row) @ steps
        tiles = [(motif, cells + turned(motif.places[0] * scale, angle)) for motif in art.motifs]
        tiles = [
            (m, at[(np.abs(at + center - (aspect / 2, 0.5)) < np.array([aspect / 2, 0.5]) + m.radius * scale).all(1)])
            for m, at in tiles
        ]
        if not any(len(at) for _, at in tiles):
            continue
        name, seed = seeds.next("row")
        own, parts = np.random.default_rng([seed, request.color_seed]), []
        for number, (motif, at) in enumerate(tiles):
            ring = (
                np.linalg.norm(at, power, axis=1) / width + number * (len(colors) // 2) + (own.random(len(at)) < 0.15)
            )
            which = ring.astype(int) % len(colors)
            for place in np.unique(which):
                grown = scale * (
                    1 + 0.0012 * covered / (scale * motif.radius)
                )  # so that no hairline shows between them
                parts += stamped(
                    motif, at[which == place] + center, grown, angle, np.tile(colors[place], (len(motif.colors), 1))
                )
        things.append(FlatThing(name, seed, merged(sorted(parts, key=lambda part: part.start.tobytes()))))
    return things
