"""Explains one step of a finished walk: the row that it used, and a draw that picks it from that row."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.fitting.contexts import BLANK


@dataclass(frozen=True, eq=False)
class Draw:
    """Walks do not keep their random numbers, so `value` is drawn afresh among those that give the same step."""

    context: tuple[str, ...]  # empty at the opening of a walk without tokens
    row: Array  # over the chain's states
    chosen: int  # a place in the chain's states
    value: float

    @property
    def span(self) -> tuple[float, float]:
        """The draws that pick the chosen state."""
        low = float(self.row[: self.chosen].sum())
        return low, low + float(self.row[self.chosen])


def draw_behind(chain: Chain, states: Array, walk: Array, step: int) -> Draw:
    """For one step of walks laid end to end. `states` holds places in the chain's names."""
    recent = slice(max(step - chain.order, 0), step)
    earlier = (states[recent][walk[recent] == walk[step]] + chain.tokens).tolist()
    history = ([BLANK] * chain.order + [0] * chain.tokens + earlier)[-chain.order :]
    found = int(chain.rows.find(np.array([history]))[0])
    context: tuple[str, ...] = ()
    row = chain.opening
    if found != BLANK:
        context, row = chain.context(found), chain.row(found)
    chosen = int(states[step]) + chain.tokens
    value = row[:chosen].sum() + row[chosen] * np.random.default_rng(step).random()
    return Draw(context, row, chosen, float(value))
