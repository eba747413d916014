"""Guards the look of each medium with images of one fixed list of strokes."""

import numpy as np
import pytest

from painter.model.strokes import FREE, Tip
from painter.render.replay import render

SKY, SUN, LEAF, ROSE, DARK = (90, 140, 200), (240, 205, 60), (60, 120, 70), (200, 70, 80), (35, 30, 45)
POLYGONS = [(0, [[0, 0], [1, 0], [1, 0.45], [0, 0.45]]), (1, [[0.55, 0.45], [0.8, 0.12], [1, 0.45]])]
STROKES = [  # points, width, color, tip, region, softness, dryness
    ([[0, 0.2], [0.5, 0.2], [1, 0.2]], 0.6, SKY, Tip.SQUARE, 0, 0, 0),
    ([[0, 0.3], [0.5, 0.3], [1, 0.3]], 0.6, LEAF, Tip.SQUARE, 1, 0, 0),
    ([[0.05, 0.3], [0.5, 0.2], [0.95, 0.3]], 0.09, SUN, Tip.ROUND, 0, 0.8, 0),
    ([[0.1, 0.08], [0.3, 0.12], [0.6, 0.06]], 0.05, (245, 240, 230), Tip.ROUND, FREE, 0, 0.6),
    ([[0.1, 0.55], [0.4, 0.62], [0.9, 0.53]], 0.08, ROSE, Tip.ROUND, FREE, 0, 0),
    ([[0.1, 0.7], [0.4, 0.75], [0.9, 0.68]], 0.08, SUN, Tip.SQUARE, FREE, 0.1, 0.3),
    ([[0.1, 0.85], [0.4, 0.92], [0.7, 0.83]], 0.08, LEAF, Tip.POINTED, FREE, 0, 0.1),
    ([[0.3, 0.38], [0.36, 0.65], [0.28, 0.95]], 0.05, SKY, Tip.ROUND, FREE, 0.3, 0.2),
    *(([[x, 0.5], [x + 0.03, 0.65], [x + 0.04, 0.8]], 0.003, DARK, Tip.POINTED, FREE, 0, 0) for x in (0.6, 0.62, 0.64)),
    *(([[x, 0.9]] * 3, 0.03, ROSE, Tip.ROUND, FREE, 0, 0) for x in (0.8, 0.86, 0.92)),
]


@pytest.mark.parametrize(("name", "view"), [("whole", None), ("detail", (0.28, 0.54, 0.36, 0.62))])
def test_each_medium_looks_as_it_did(maker, assert_looks_like, name, view):
    points, width, color, tip, region, softness, dryness = map(np.array, zip(*STROKES, strict=True))
    surface = maker.surface(points, width, color, POLYGONS, tip=tip, region=region, softness=softness, dryness=dryness)
    assert_looks_like(render(surface, (192, 192), view=view), f"media/{maker.medium}-{name}")
