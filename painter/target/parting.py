"""Separates the colors of a target picture that the matrix no longer lets follow each other. Lengths are in pixels."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur
from painter.color.oklab import squared_distances
from painter.model.target import TargetImage
from painter.target.slabs import states_of

PARTED = 0.5  # the share of their usual meetings at which two colors begin to part
GAP = 9  # between colors that never follow each other; less if many pairs part, or all would be outlines
SPARED = 0.7  # pixels that are spared this much are left alone
MINGLED, SORTING = 0.13, 14.0  # colors this near in OKLab are first sorted into areas about this large
MOST_PAIRS, LEAST_MEETINGS = 8, 40  # only the pairs that meet most are parted, and none that hardly meets
SCARCE = 1e-3  # a color with less than this share of the strokes is too scarce to go between


def parted(target: TargetImage, palette: Array, shares: Array, kept: Array, spared: Array) -> TargetImage:
    """The target with such colors moved apart. `kept` is the share of its usual contact that each pair may keep."""
    states = states_of(target.color, palette)
    size, before, gaps = len(palette), states, squared_distances(palette, palette)
    some, urge = states[::3, ::3].astype(int), (1 - kept / PARTED).clip(0)
    meetings = sum(
        np.bincount((one * size + other).ravel(), minlength=size**2).reshape(size, size)
        for one, other in ((some[1:], some[:-1]), (some[:, 1:], some[:, :-1]))
    )
    urgency = np.triu(urge * (meetings + np.transpose(meetings)), 1).ravel()
    pairs = np.argsort(-urgency, kind="stable")[: min(MOST_PAIRS, np.count_nonzero(urgency >= LEAST_MEETINGS))]
    for pair in pairs:
        rarer, commoner = sorted(divmod(int(pair), size), key=lambda state: shares[state])
        strength = urge[rarer, commoner]
        if gaps[rarer, commoner] < MINGLED**2:
            states = _sorted(states, rarer, commoner, SORTING * strength + 0.5)
        fit = (urge[rarer] == 0) & (urge[commoner] == 0) & (shares > SCARCE)
        fit[[rarer, commoner]] = False
        if fit.any():
            for one, other in ((commoner, rarer), (rarer, commoner)):
                away = cv2.distanceTransform((states != other).view(np.uint8), cv2.DIST_L2, 3)
                between = np.where(fit, gaps[one] + 0.3 * gaps[other], np.inf).argmin()
                reach = GAP * strength * (0.6 if one == commoner else 1) / np.sqrt(len(pairs))
                states = np.where((states == one) & (away < reach), np.int16(between), states)
    moved, colors = ((states != before) & (spared < SPARED)).view(np.uint8), palette.take(states, 0)
    color, form = (cv2.copyTo(colors, moved, each.copy()) for each in (target.color, target.form))
    return replace(target, color=color, form=form)


def _sorted(states: Array, one: int, other: int, reach: float) -> Array:
    """Each place goes to the color that is commoner around it, and both keep about their areas."""
    sides = (states == one).astype(np.float32) - (states == other)
    either, lead = sides != 0, blur(sides, reach)
    if not either.any():
        return states
    even = np.quantile(lead[either], np.mean(sides[either] < 0), method="lower")
    return np.where(either, np.where(lead > even, np.int16(one), np.int16(other)), states)
