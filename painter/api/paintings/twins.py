"""A painting's twin, from a matrix with the same steady state and no memory, and a sentence on how the two differ."""

import numpy as np

from painter.api.analysis.numbers import percent
from painter.api.paintings.spec import PaintingSpec
from painter.markov.chain import Chain

NO_MEMORY = -1.0
ALIKE = 0.02  # the share of the steps that must differ for a memory to be worth a word


def twin_of(spec: PaintingSpec) -> PaintingSpec:
    """The painting to show beside this one: with no memory, or if it has none already, with the artist's own."""
    return spec.adjusted(stickiness=0.0 if spec.recipe.stickiness == NO_MEMORY else NO_MEMORY)


def difference(remembering: Chain, memoryless: Chain) -> str:
    opening = "Both matrices have the same steady state, so they use the colors in the same amounts."
    flows, chance = (
        chain.shares[:, None] * chain.matrix[chain.inner, chain.inner] for chain in (remembering, memoryless)
    )
    if np.abs(flows - chance).sum() / 2 < ALIKE:
        return f"{opening} This one has hardly any memory to lose: its rows are nearly alike already."
    repeats, lucky = np.trace(flows), np.trace(chance)
    source, target = np.unravel_index((flows - chance - np.eye(len(flows))).argmax(), flows.shape)
    if repeats - lucky >= max((flows - chance)[source, target], ALIKE):
        return (
            f"{opening} With memory, {percent(repeats)} of the strokes repeat the last color, so colors gather. "
            f"With none, every color's row is alike and {percent(lucky)} repeat, so they scatter."
        )
    first, second, share = remembering.names[source], remembering.names[target], remembering.shares[source]
    return (
        f"{opening} With memory, {second} follows {first} {percent(flows[source, target] / share)} of the time, so the "
        f"two lie side by side. With none, it follows every color alike, {percent(chance[source, target] / share)} "
        "of the time."
    )
