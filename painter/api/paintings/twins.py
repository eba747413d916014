"""A painting's twin, from a matrix with the same steady state and no memory, and a sentence on how the two differ."""

import numpy as np

from painter.api.analysis.report import called, percent
from painter.api.paintings.spec import PaintingSpec
from painter.compose.mood import flows_of
from painter.model.painting import Painting

NO_MEMORY = -1.0
ALIKE = 0.02  # the share of the steps that must differ for a memory to be worth a word
SAME_AMOUNTS = 0.05  # the share of the strokes by which two paintings may differ and still be called alike


def twin_of(spec: PaintingSpec) -> PaintingSpec:
    """The painting to show beside this one: with no memory, or if it has none already, with the artist's own."""
    return spec.adjusted(stickiness=0.0 if spec.recipe.stickiness == NO_MEMORY else NO_MEMORY)


def difference(with_memory: Painting, without: Painting) -> str:
    remembering, memoryless = with_memory.chain, without.chain
    if remembering.names != memoryless.names:
        return "The two paintings use different colors."
    first, second = (
        np.bincount(part.state, minlength=len(part.palette)) / len(part.state)
        for part in (with_memory.part(), without.part())
    )
    apart = np.abs(first - second).sum() / 2
    if len(remembering.restarting.closed_classes) > 1:
        return (
            "With memory, a walk is caught in one closed class and keeps to its colors. With none, it roams over the "
            f"long-run average of them all. Here the amounts differ in {percent(apart)} of the strokes."
        )
    opening = "Both matrices have the same steady state, "
    if apart < SAME_AMOUNTS:
        opening += "so they use the colors in about the same amounts."
    else:
        opening += f"though in walks this short the amounts differ in {percent(apart)} of the strokes."
    flows, chance = flows_of(remembering), flows_of(memoryless)
    if np.abs(flows - chance).sum() / 2 < ALIKE:
        return f"{opening} This one has hardly any memory to lose: its rows are nearly alike already."
    repeats, lucky = np.trace(flows), np.trace(chance)
    source, target = np.unravel_index((flows - chance - np.eye(len(flows))).argmax(), flows.shape)
    if repeats - lucky >= max((flows - chance)[source, target], ALIKE):
        return (
            f"{opening} With memory, {percent(repeats)} of the strokes repeat the last color, so colors gather. "
            f"With none, every color's row is alike and {percent(lucky)} repeat, so they scatter."
        )
    before, after = called(remembering.names[source]), called(remembering.names[target])
    usual, by_luck = (float(each[source, target] / remembering.shares[source]) for each in (flows, chance))
    return (
        f"{opening} With memory, the chance that {after} comes after {before} is {percent(usual)}. With none, it is "
        f"{percent(by_luck)}, as after any other color."
    )
