"""A picture like a photograph, for the manual to repaint: a jug and fruit on a table, found by sphere tracing."""

import numpy as np

EYE, LOOK_AT, FOCAL = np.array([0.0, 2.3, -6.5]), np.array([0.0, 0.95, 0.0]), 1.75
SUN = np.array([-0.62, 0.62, -0.48])
WALL, JUG = 2.2, np.array([-0.75, 0.0, 0.55])
# Each fruit's x, z and radius; and its color in linear sRGB.
FRUIT = np.array([(0.7, 0.45, 0.46), (1.45, -0.4, 0.42), (0.2, -0.95, 0.4), (-1.45, -0.9, 0.36)])
PEEL = np.array([(0.9, 0.27, 0.02), (0.55, 0.03, 0.025), (0.36, 0.5, 0.05), (0.92, 0.68, 0.05)])
TABLE, PLASTER, GLAZE = range(3)  # the surfaces, which the fruit follow
STEPS, SHADOW_STEPS = 70, 70


def apple(at: np.ndarray, radius: float) -> np.ndarray:
    """The distance to a squat ball with a dimple, and a stalk in that."""
    aside, up = np.hypot(at[:, 0] - 0.15 * at[:, 1], at[:, 2] + 0.3 * at[:, 1]), at[:, 1]
    ball = np.hypot(aside, 1.05 * up) - radius * (1 - 0.25 * np.exp(-aside / 0.12))
    return np.minimum(0.9 * ball, np.hypot(aside, up - up.clip(0, 1.15 * radius)) - 0.018)


def distances(at: np.ndarray) -> np.ndarray:
    """From each point to each surface."""
    x, y, z = (at - JUG).T
    girth = np.interp(
        y, np.linspace(0, 2.3, 12), (0.45, 0.66, 0.78, 0.83, 0.81, 0.73, 0.6, 0.45, 0.36, 0.34, 0.38, 0.46)
    )
    body = np.maximum(0.8 * (np.hypot(x, z) - girth), y - 2.3)
    handle = np.hypot(np.hypot(x + 0.62, 0.8 * (y - 1.5)) - 0.48, z) - 0.08
    fruit = [apple(at - (across, 0.9 * radius, back), radius) for across, back, radius in FRUIT]
    return np.array([at[:, 1], WALL - at[:, 2], np.minimum(body, handle), *fruit])


def colors(at: np.ndarray, surface: np.ndarray) -> np.ndarray:
    x, y, z = (each[:, None] for each in at.T)
    grain = np.sin(22 * z + 2 * np.sin(1.3 * x + 3 * z)) * np.sin(7 * z + 0.6 * x)
    u, v = 0.94 * x + 0.34 * z - 0.5, 0.94 * z - 0.34 * x + 0.6
    stripes = (np.abs(np.abs(u) - 1.3) < 0.1) | (np.abs(np.abs(v) - 0.95) < 0.1)
    cloth = np.where(stripes, (0.5, 0.06, 0.05), (0.85, 0.82, 0.74))
    table = np.where((np.abs(u) < 1.7) & (np.abs(v) < 1.3), cloth, (1 + 0.2 * grain) * (0.36, 0.17, 0.07))
    glaze = np.where(np.abs(y - 1.05) < 0.09, (0.8, 0.78, 0.7), (0.03, 0.1, 0.42))
    peel = PEEL[(surface - GLAZE - 1).clip(0)] * (1 + 0.12 * np.sin(9 * x + 3 * np.sin(5 * y)))
    return np.select([surface[:, None] == each for each in range(3)], [table, (0.42, 0.5, 0.42), glaze], peel)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def still_life(width: int, height: int) -> np.ndarray:
    """In 8-bit sRGB."""
    ahead, right = unit(LOOK_AT - EYE), np.array([1.0, 0, 0])
    down, across = (
        np.indices((height, width)).reshape(2, -1, 1) - np.array([height, width])[:, None, None] / 2
    ) / height
    rays = unit(FOCAL * ahead + across * right - down * np.cross(ahead, right))
    at = EYE + rays
    for _ in range(STEPS):
        at += rays * distances(at).min(0)[:, None]
    surface = distances(at).argmin(0)
    normal = unit(
        np.column_stack([distances(at + step).min(0) - distances(at - step).min(0) for step in np.eye(3) / 12])
    )
    sunlit = np.min([7 * distances(at + SUN * far).min(0) / far for far in np.linspace(0.1, 4, SHADOW_STEPS)], 0)
    openness = np.mean([distances(at + normal * far).min(0) / far for far in (0.1, 0.3, 0.7)], 0).clip(0.4, 1)
    direct = (normal @ SUN).clip(0) * sunlit.clip(0, 1) * np.exp(-np.square((at[:, 0] - 0.3) / 4))
    light = direct[:, None] * (1.15, 1.05, 0.85) + openness[:, None] * (0.2, 0.22, 0.28)
    gloss = (normal * unit(SUN - rays)).sum(1).clip(0) ** 60 * direct * np.where(surface == GLAZE, 1, 0.2)
    linear = colors(at, surface) * light + 0.8 * gloss[:, None]
    return (255 * linear.clip(0, 1) ** (1 / 2.2)).round().astype(np.uint8).reshape(height, width, 3)
