"""Colors a built-in scene from the artist's color areas.

A layout draws in pigments, which have a role but no color. Each gets the color area that suits its role, while the
whole keeps to the amounts that the chain drew and neighbors stay distinct.
"""

import zlib

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import VIVID, squared_distances
from painter.model.sample import ColorAreas
from painter.scenes.built_in import roles
from painter.scenes.built_in.roles import Pigment, Role
from painter.scenes.supply import ColorSupply

BALANCE = 26.0  # the cost of areas that differ from what the chain drew
BLUR = 5.0  # the cost of neighbors that cannot be told apart
REPEAT = 0.4  # the cost of two pigments that are the same color
CHANCE = 0.25  # how much the seed sways the choice
ABSURD = 3.5  # how much worse than the best a color area may suit a role before balance stops excusing it
ALIKE, DISTINCT = 0.085, 0.13  # in OKLab, with chroma doubled
GRAY, LEAN = 0.07, 0.04  # chromas
TONES = np.linspace(-2, 2, 33)
TYPICAL_VIEW = {  # shares of the canvas, from top to bottom
    roles.CLOUD: 0.05,
    roles.SKY: 0.17,
    roles.HORIZON: 0.13,
    roles.DISTANCE: 0.08,
    roles.LEAVES: 0.14,
    roles.WATER: 0.1,
    roles.MEADOW: 0.14,
    roles.FIELD: 0.12,
    roles.EARTH: 0.07,
}
SKY_ROLES = 3  # the first of those


def assign_areas(pigments: list[Pigment], areas: Array, borders: Array, color_areas: ColorAreas, seed: int) -> Array:
    """The color area that paints each pigment. `borders` holds the share of all edges between each two pigments.

    The sky's colors are chosen for a typical view and not for this one, so that a color seed keeps its time of day.
    """
    typical = [(role, 0) for role in TYPICAL_VIEW]
    touching = np.eye(len(typical), k=1) * 0.05
    usual = _balanced(typical, np.array([*TYPICAL_VIEW.values()]), touching + touching.T, color_areas, seed, {})
    hour = dict(zip(typical[:SKY_ROLES], usual, strict=False))
    return _balanced(pigments, areas, borders, color_areas, seed, hour)


def _balanced(
    pigments: list[Pigment], areas: Array, borders: Array, color_areas: ColorAreas, seed: int, fixed: dict[Pigment, int]
) -> Array:
    gaps = squared_distances(color_areas.color * VIVID, color_areas.color * VIVID)
    alike = np.exp(-gaps / ALIKE**2, dtype=float)
    blurred = np.maximum(1 - np.sqrt(gaps) / DISTINCT, 0)
    fit = np.array(
        [_fit(role, color_areas) + _random_bias(role, variety, seed, len(gaps)) for role, variety in pigments]
    )
    stake = 0.14 + areas
    available = alike @ (color_areas.area / max(color_areas.area.sum(), 1e-9))
    chosen = np.array([fixed.get(pigment, best) for pigment, best in zip(pigments, fit.argmax(1), strict=True)])
    free = [place for place in np.argsort(-areas, kind="stable") if pigments[place] not in fixed]
    for _ in range(4):
        for pigment in free:
            others = np.arange(len(pigments)) != pigment
            theirs = chosen[others]
            surplus = alike[:, theirs] @ areas[others] - available
            cost = BALANCE * areas[pigment] * surplus + BLUR * blurred[:, theirs] @ borders[pigment, others]
            cost += REPEAT * stake[pigment] * np.minimum(alike[:, theirs].sum(1), 2)
            cost += np.maximum(fit[pigment].max() - fit[pigment] - ABSURD, 0) * stake[pigment] * 3
            chosen[pigment] = (cost - stake[pigment] * fit[pigment]).argmin()
    return chosen


def _random_bias(role: Role, variety: int, seed: int, count: int) -> Array:
    """For each color area. It depends on the pigment and the seed alone, so a new composition keeps its colors."""
    return CHANCE * np.random.default_rng([seed, zlib.crc32(f"{role} {variety}".encode())]).gumbel(size=count)


def _fit(role: Role, color_areas: ColorAreas) -> Array:
    lightness, a, b = color_areas.color.T.astype(float)
    chroma = np.hypot(a, b)
    fit = role.light * _standard(lightness, 0.03) + role.vivid * _standard(chroma, 0.01)
    fit += role.hued * np.tanh(chroma / 0.035) * np.maximum(2.6 * np.cos(np.arctan2(b, a) - role.hue) - 1.0, -1.5)
    fit += role.common * 0.35 * np.log(color_areas.area + 0.004, dtype=float)
    fit -= role.calm * _standard(color_areas.texture, 0.003)
    fit -= role.airy * np.tanh(np.maximum(b - 0.005, 0) / 0.03) * np.clip((0.85 - lightness) / 0.2 - a / 0.06, 0, 1.5)
    return fit if role.height is None else fit - np.square((color_areas.height - role.height) / 0.33)


def _standard(values: Array, floor: float) -> Array:
    return (values - values.mean()) / (values.std() + floor)


def enlivened(colors: Array, roles: list[Role], supply: ColorSupply, amount: float) -> Array:
    """Shifts a dull or black color toward the hue of its role, such as sky or leaves, if the artist uses color."""
    amount *= min(np.hypot(*supply.canvas_colors[:, 1:].T).mean() / 0.03, 1)
    hue, hued = np.array([(role.hue, min(role.hued, 1)) for role in roles]).T
    lean = amount * hued * np.maximum(1 - np.hypot(*colors[:, 1:].T) / GRAY, 0)
    lift = np.clip(np.array([role.darkest for role in roles]) - colors[:, 0], 0, 0.12) / 2
    return colors + np.column_stack([amount * lift, LEAN * lean * np.cos(hue), LEAN * lean * np.sin(hue)])


def shades(colors: Array, supply: ColorSupply, modeled: float) -> Array:
    """Each color at each of `TONES`: lighter and darker the way that this artist's colors go."""
    canvas_colors = supply.canvas_colors
    darkest, lightest = np.quantile(np.append(supply.color_areas.color[:, 0], canvas_colors[:, 0]), (0, 1))
    step = np.clip(0.85 * canvas_colors[:, 0].std(), 0.085, 0.15)
    # Light needs room above a color, so the lightest ones take their shadows deeper instead.
    crowded = np.clip((colors[:, :1] + 0.8 * step - lightest) / step, 0, 0.8) * modeled
    lightness = np.clip(colors[:, :1] + (TONES - crowded) * step, darkest - 0.02, lightest + 0.04)
    hue_gap = squared_distances(colors[:, 1:], canvas_colors[:, 1:])[:, None]
    pull = np.exp(-np.square((lightness[..., None] - canvas_colors[:, 0]) / 0.06) - hue_gap / 0.04**2, dtype=float)
    hue = (pull @ canvas_colors[:, 1:] + 0.5 * colors[:, None, 1:]) / (pull.sum(2, keepdims=True) + 0.5)
    hue = colors[:, None, 1:] + np.minimum(np.abs(TONES), 0.7)[:, None] * (hue - colors[:, None, 1:])
    return np.concatenate([lightness[..., None], hue], axis=2).astype(np.float32)
