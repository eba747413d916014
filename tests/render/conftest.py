import numpy as np
import pytest

from painter.model.painting import Surface
from painter.model.strokes import Regions, Strokes, Tip
from painter.render.media import MEDIA, load_medium


class SurfaceMaker:
    """Builds small surfaces in one medium, on a square canvas."""

    ground = (236, 228, 210)

    def __init__(self, medium):
        self.medium = medium

    def surface(self, points, width, color, polygons=(), roughness=0.6, **style):
        """`polygons` holds (region, corners) pairs, back to front."""
        regions = Regions.none()
        if polygons:
            names, corners = zip(*polygons, strict=True)
            regions = Regions(np.concatenate(corners), np.cumsum([0, *map(len, corners)]), np.array(names))
        strokes = Strokes.of(np.array(points, float), width, color, **style)
        return Surface(1.0, np.array(self.ground), strokes, regions, self.medium, roughness)

    def washes(self, colors, regions, polygons=(), roughness=0.6):
        across = [[[0, 0.5], [1, 0.5]]] * len(colors)
        return self.surface(across, 1, colors, polygons, roughness, tip=Tip.SQUARE, region=regions)

    def scatter(self, count, colors=None, **style):
        """Curved strokes of every kind, some clipped to a disc or to what is around it."""
        rng = np.random.default_rng(5)
        steps = rng.normal(0, 0.012, (count, 1, 2)) + rng.normal(0, 0.002, (count, 5, 2))
        angle = np.linspace(0, 2 * np.pi, 40, endpoint=False)
        polygons = [(0, [[0, 0], [1, 0], [1, 1], [0, 1]]), (1, 0.5 + 0.3 * np.c_[np.cos(angle), np.sin(angle)])]
        varied = {
            "tip": rng.integers(0, 3, count),
            "region": rng.integers(-1, 2, count),
            "softness": rng.random(count) ** 3,
            "dryness": rng.random(count) * 0.5,
        }
        points, widths = rng.random((count, 1, 2)) + steps.cumsum(axis=1), rng.uniform(0.005, 0.05, count)
        colors = rng.integers(0, 256, (count, 3)) if colors is None else colors
        return self.surface(points, widths, colors, polygons, **varied | style)


@pytest.fixture(params=MEDIA, scope="session")
def maker(request):
    return SurfaceMaker(request.param)


@pytest.fixture(params=[name for name in MEDIA if any(load_medium(name).MEDIUM.wobble)], scope="session")
def textured(request):
    return SurfaceMaker(request.param)


@pytest.fixture(scope="session")
def flat():
    return SurfaceMaker("flat")
