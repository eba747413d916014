"""The brush can paint a part of a finished canvas, which retouches rely on."""

from dataclasses import replace

import numpy as np

from painter.brush.brushwork import brush
from painter.compose.compose import plan_of, scene_of
from painter.model.recipe import Recipe
from painter.model.strokes import Regions
from painter.target.drawing import target_of


def test_strokes_stay_near_the_part_to_paint(landscapes):
    plan = plan_of(landscapes, Recipe(seed=1, layout="hills", aspect=1.5))
    target = replace(target_of(scene_of(plan), plan.style), regions=Regions.none())
    height = len(target.label)
    within = np.zeros(target.label.shape, bool)
    within[height // 4 : height // 2, height // 2 : height] = True
    placed = brush(
        target, plan.walks.states[:600], plan.request.supply.palette, plan.style, np.random.default_rng(0), within
    )
    middles = placed.points.mean(1)
    assert len(middles) == 600 and placed.width.max() < 0.1
    assert (np.abs(middles - (0.75, 0.375)) < (0.3, 0.175)).all()
