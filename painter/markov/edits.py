"""Chains made from another: by hand, by stickiness or adventure, or over other states that inherit its habits."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.base.sinkhorn import sinkhorn
from painter.markov.chain import END, ROUNDING, START, Chain, laid_over
from painter.markov.contexts import FAINTEST
from painter.markov.solving import rescaled

LONGEST_RUNS = 10.0  # at a stickiness of 1, a change of state is this many times rarer
ROUNDS = 8  # of scaling the odds of END
LENGTH_TOLERANCE = 0.02
UNUSED = 1e-9  # the weight of a row that walks leave for good
WALK_LENGTH = 6  # of a tilted chain: short, so that a few hundred steps already come in about the wanted amounts


def with_cell(chain: Chain, row: int, column: int, probability: float, kept: Collection[int] = ()) -> Chain:
    """Set one probability, and leave the `kept` columns as they are.

    The rest of the row keeps its proportions, or if it was all 0, shares alike.
    """
    if chain.tokens and (chain.states[row] == END or column == 0):
        raise PainterError(f"a walk is over at {END}, and nothing else leads to {START}")
    require(0 <= probability <= 1, f"a probability lies between 0 and 1, not {probability:g}")
    cells, free = chain.matrix[row].copy(), np.full(chain.size, True)
    if chain.tokens:
        free[0], free[-1] = False, row > 0  # nothing leads to START, and START does not lead to END
    cells[column], free[[column, *kept]] = probability, False
    total = cells[~free].sum()
    if total > 1 + ROUNDING or (total < 1 - ROUNDING and not free.any()):
        raise PainterError(f"the row of {chain.states[row]} would sum to {total:.6g}, not 1")
    cells[free] = rescaled(cells[free] + (not cells[free].any())) * (0 if kept and total > 1 - ROUNDING else 1 - total)
    return with_row(chain, row, cells)


def with_row(chain: Chain, row: int, probabilities: Sequence[float] | Array) -> Chain:
    """Set a whole row, which must sum to 1. Nothing leads to START, so its column may be left out."""
    columns = chain.states[chain.tokens :]
    if len(probabilities) not in (len(columns), chain.size):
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
    require(name in whole.names, f"a walk cannot open with {name}; choose from {', '.join(whole.names)}")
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
    matrix[last] = np.insert(rescaled(row), last, 0)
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


def with_stickiness(chain: Chain, stickiness: float) -> Chain:
    """At -1 every state has the same row, and at 1 nine steps in ten repeat their state. START keeps its row.

    The matrix is mixed with another that has the same steady state, which so stays exactly as it was. A higher order
    is first summarized in pairs.
    """
    if not stickiness:
        return chain
    matrix, inner = chain.matrix.copy(), chain.inner
    if stickiness < 0:
        other, share = (chain.shares[:, None] * matrix[inner]).sum(0), -stickiness
    else:
        other, share = _repeating(chain), 1 - LONGEST_RUNS**-stickiness
    matrix[inner] = ((1 - share) * matrix[inner] + share * other).clip(0, 1)
    return replace(chain, matrix=matrix, fitted=False, contexts=None)


def _repeating(chain: Chain) -> Array:
    """Rows that repeat as often as they can. Walks still end as before, and must get from first states to last ones."""
    inner, rows = chain.inner, chain.matrix[chain.inner].copy()
    going_on, shares = rows[:, inner].sum(1), chain.shares
    arriving = (shares[:, None] * rows[:, inner]).sum(0)
    staying = np.minimum(going_on, np.divide(arriving, shares, out=np.ones(len(shares)), where=shares > 0))
    lacking = (arriving - shares * staying).clip(0)
    if chain.tokens and lacking.any():
        rows[:, inner] = np.diag(staying) + np.outer(going_on - staying, rescaled(lacking))
    else:
        rows[:, inner] = np.diag(going_on)
    return rows


def tempered(chain: Chain, adventure: float) -> Chain:
    """Raise each probability to the power 2 ** -adventure, and rescale its row. Zeros stay zero.

    An adventure of -1 favors the habitual transitions, and 1 favors the rare ones. The odds of END are scaled to
    keep walks about as long as they were.
    """
    if not adventure:
        return chain
    rows, size = chain.rows, chain.size
    ending = (rows.follower == size - 1) & chain.tokens
    raised = np.where(ending, 0, np.maximum(rows.probability ** (2.0**-adventure), FAINTEST))
    going_on = rows.row_sums(np.where(ending, 0, rows.probability))
    weights = raised * (going_on / np.maximum(rows.row_sums(raised), FAINTEST))[rows.row]
    wanted, odds, use = chain.expected_length, 1.0, chain.row_use
    cells = rows.current[rows.row].astype(int) * size + rows.follower
    for _ in range(ROUNDS):
        scaled = np.where(ending, rows.probability * odds, weights)
        probability = scaled / rows.row_sums(scaled)[rows.row]
        if contexts := chain.contexts and replace(rows, probability=probability):
            use = rows.settled(use, probability)
        flows = np.bincount(cells, use[rows.row] * probability, size**2).reshape(size, size)
        if chain.tokens:
            flows[-1] = chain.matrix[-1]
        result = replace(chain, matrix=rescaled(flows), contexts=contexts, fitted=False)
        if wanted is None or chain.trapped:
            break
        excess = (result.expected_length or wanted) / wanted
        if abs(excess - 1) < LENGTH_TOLERANCE:
            break
        odds *= excess
    return result


def regrouped(chain: Chain, names: Sequence[str], parts: Array) -> Chain:
    """A chain of order 1 over `names`. Row i of `parts` sums to 1, and says how the chain's name i is shared out.

    The long-run flow between each two states is shared out at both ends, so the steady state is shared out in the same
    way, and walks are as long as they were.
    """
    return Chain.from_matrix(rescaled(shared_flows(chain, parts)), (START, *names, END) if chain.tokens else names)


def shared_flows(chain: Chain, parts: Array) -> Array:
    sharing = np.pad(parts, int(chain.tokens))
    if chain.tokens:
        sharing[0, 0] = sharing[-1, -1] = 1
    flows = np.einsum("ia,ij->aj", sharing, (chain.restarting.steady_state + UNUSED)[:, None] * chain.matrix)
    return np.einsum("aj,jb->ab", flows, sharing)


def tilted(chain: Chain, names: Sequence[str], like: Array, shares: Array) -> Chain:
    """A chain over `names` whose walks hold them in these `shares`, none of which may be 0.

    Each name takes its habits from the state of `chain` at the same place in `like`. Rows and columns are only
    rescaled, so a transition that was impossible stays so. Any state may start or end a walk.
    """
    flows = np.pad(chain.matrix[chain.inner, chain.inner][np.ix_(like, like)], (0, 1), constant_values=1)
    flows[-1, -1] = 0  # the last row is START, and the last column END
    amounts = np.append(rescaled(shares), 1 / WALK_LENGTH)
    matrix = np.pad(np.roll(rescaled(sinkhorn(flows, amounts, amounts)), 1, 0), [(0, 1), (1, 0)])
    return Chain.from_matrix(matrix, (START, *names, END))
