"""Changes to a matrix. Each gives a chain of order 1 that keeps the counts, so the observed shares stay in view."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.markov.chain import END, ROUNDING, START, Chain, laid_over


def with_cell(chain: Chain, row: int, column: int, probability: float, kept: Collection[int] = ()) -> Chain:
    """Set one probability, and leave the `kept` columns as they are.

    The rest of the row keeps its proportions, or if it was all 0, shares alike.
    """
    if chain.tokens and (chain.states[row] == END or column == 0):
        raise PainterError(f"a walk is over at {END}, and nothing else leads to {START}")
    require(0 <= probability <= 1, f"a probability lies between 0 and 1, not {probability:g}")
    cells, free = chain.matrix[row].copy(), np.full(len(chain.states), True)
    if chain.tokens:
        free[0], free[-1] = False, row > 0  # nothing leads to START, and START does not lead to END
    cells[column], free[[column, *kept]] = probability, False
    total = cells[~free].sum()
    if total > 1 + ROUNDING or (total < 1 - ROUNDING and not free.any()):
        raise PainterError(f"the row of {chain.states[row]} would sum to {total:.6g}, not 1")
    rest = cells[free] + (not cells[free].any())
    cells[free] = rest / rest.sum() * (0 if kept and total > 1 - ROUNDING else 1 - total)
    return with_row(chain, row, cells)


def with_row(chain: Chain, row: int, probabilities: Sequence[float] | Array) -> Chain:
    """Set a whole row, which must sum to 1. Nothing leads to START, so its column may be left out."""
    columns = chain.states[chain.tokens :]
    if len(probabilities) not in (len(columns), len(chain.states)):
        raise PainterError(
            f"a row has {len(columns)} probabilities, for {', '.join(columns)}, not {len(probabilities)}"
        )
    matrix = chain.matrix.copy()
    matrix[row, -len(probabilities) :] = probabilities
    assumed = tuple(place for place in chain.assumed if place != row)
    return replace(chain, matrix=matrix, fitted=False, assumed=assumed, contexts=None)


def starting_with(chain: Chain, state: str, whole: Chain) -> Chain:
    """START leads to this state alone. If `chain` lacks it, it comes from `whole`, of which `chain` is a part.

    A chain without tokens has no row to change; its walks are simply begun there.
    """
    name = whole.states[whole.place(state)]
    if name not in whole.names:
        raise PainterError(f"a walk cannot open with {name}; choose from {', '.join(whole.names)}")
    if name not in chain.names:
        chain = _with_state(chain, name, whole)
    return with_cell(chain, 0, chain.place(name), 1) if chain.tokens else chain


def _with_state(chain: Chain, name: str, whole: Chain) -> Chain:
    """Nothing leads to the new state. It goes on as it does in `whole`, or failing that, to the usual shares."""
    states, last = list(chain.states), chain.inner.stop
    row = laid_over(states, whole.states, whole.matrix[whole.place(name)])
    if not row[chain.inner].any():
        row[chain.inner] = chain.shares
    states.insert(last, name)
    matrix = laid_over(states, chain.states, chain.matrix)
    matrix[last] = np.insert(row / row.sum(), last, 0)
    return replace(_with_counts(Chain.from_matrix(matrix, states), chain), assumed=chain.assumed)


def _with_counts(given: Chain, counted: Chain) -> Chain:
    return replace(
        given,
        counts=laid_over(given.states, counted.states, counted.counts),
        visits=laid_over(given.names, counted.names, counted.visits),
        evidence=laid_over(given.states, counted.states, counted.evidence),
        mean_length=counted.mean_length,
    )


def with_rows(chain: Chain, other: Chain) -> Chain:
    """The probabilities of `other`, and its order of states. It must name the same ones, in any letter case."""
    folded = {name.casefold(): name for name in chain.names}
    given = [state if state in chain.states else folded.get(state.casefold(), state) for state in other.states]
    missing = [state for state in chain.states if state not in given]
    unknown = [state for state in given if state not in chain.states]
    if missing or unknown:
        faults = [f"{what} {', '.join(states)}" for what, states in (("lacks", missing), ("adds", unknown)) if states]
        raise PainterError(f"the matrix {' and '.join(faults)}; the artist's states are {', '.join(chain.states)}")
    return _with_counts(replace(other, names=tuple(given[other.inner])), chain)
