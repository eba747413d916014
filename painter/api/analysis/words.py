"""Explains a chain in plain sentences, built from its own numbers."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from painter.api.analysis.core import Analysis
from painter.api.analysis.numbers import amount, eigenvalue, percent, raised, several
from painter.base.arrays import Array
from painter.markov.chain import END, START, Chain
from painter.markov.fitting.memory import CHI_SQUARE, LEVEL, RANK

SETTLED = 0.005  # the total variation distance at which a forecast has arrived
TINY_P = 1e-4
TIED = 1e-9  # chances this near each other, relatively, are equal
NAMED = 4  # the most states that a sentence lists


@dataclass(frozen=True)
class Nouns:
    state: str
    step: str
    walk: str


def nouns(analysis: Analysis) -> Nouns:
    return Nouns("color", "stroke", "painting") if analysis.colored else Nouns("state", "step", "walk")


def listed(chain: Chain, places: tuple[int, ...], joint: str = "and") -> str:
    """Some states in words: "red, blue and green"."""
    names = [chain.states[place] for place in places]
    if len(names) > NAMED:
        names[NAMED - 1 :] = [f"{len(names) - NAMED + 1} others"]
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def likeliest(chances: Array, first: int = 0) -> tuple[int, ...]:
    """The places of the largest chance, counted from `first`: several, if they tie."""
    return tuple((np.flatnonzero(chances >= chances.max() * (1 - TIED)) + first).tolist())


def _winner(chain: Chain, chances: Array, how: str, after: int | None = None) -> str:
    best = likeliest(chances)
    if len(best) > 1:
        return f"{listed(chain, best)} tie as the likeliest, each {how}"
    return f"the likeliest is {listed(chain, best)}{' again' * (best == (after,))}: {how}"


def notices(analysis: Analysis) -> list[str]:
    """What anyone who paints from this chain should be told."""
    chain, said = analysis.chain, []
    if chain.trapped:
        stuck = tuple(place for closed in chain.closed_classes for place in closed)
        certain = "every walk is" if 0 in chain.trapped else "a walk can be"
        said.append(
            f"{END} cannot be reached from {listed(chain, stuck)}, so {certain} trapped there and never ends. "
            f"Such a walk is cut short instead. To mend it, give a trapped state some chance of {END}."
        )
    if chain.assumed:
        said.append(
            f"The samples never leave {listed(chain, chain.assumed)}, so a walk restarts from the observed shares "
            "there. That is assumed, not counted."
        )
    if chain.order > 1 and (copying := analysis.copying).mostly:
        exactly = f", and {copying.replayed:.0%} of its walks are a sample exactly" if copying.replayed >= 0.01 else ""
        said.append(
            f"At order {chain.order} the chain is mostly copying: {copying.forced:.0%} of its steps can only go on as "
            f"a sample did{exactly}. A lower order invents more."
        )
    return said


def whose(analysis: Analysis) -> tuple[str, str]:
    """A heading that says whose matrix this is, and a line on where it came from."""
    chain, artist, painting = analysis.chain, analysis.artist, analysis.painting
    facts = [several(len(chain.names), nouns(analysis).state)]
    if analysis.of_painting and painting and painting.part_of is not None:
        return "This retouch's matrix", " · ".join(
            [str(painting.part_of).capitalize(), several(len(painting.strokes), "stroke"), *facts]
        )
    edited = artist.edited_chain is not None and bool(analysis.places)
    if edited and not np.isclose(chain.visits.sum(), artist.learned_chain.visits.sum()):
        facts.append("from a mood")
    elif len(analysis.places) == len(artist.samples) > 0:
        facts.append(several(len(artist.samples), "sample"))
    elif analysis.places:
        facts.append(f"a mood: {len(analysis.places)} of {len(artist.samples):,} samples")
    if edited and analysis.of_painting:
        facts.append("edited")
    if analysis.of_painting and painting and painting.recipe.adventure:
        facts.append(f"adventure {painting.recipe.adventure:+.2g}")
    if analysis.of_painting and painting and painting.recipe.stickiness:
        facts.append(f"stickiness {painting.recipe.stickiness:+.2g}")
    if analysis.of_painting and painting and painting.recipe.start:
        facts.append(f"opens with {painting.recipe.start}")
    if chain.order > 1:
        facts.append(f"order {chain.order}, summarized in pairs")
    own = "The edited matrix" if edited else "The whole artist's matrix" if artist.samples else "The given matrix"
    return "This painting's matrix" if analysis.of_painting else own, " · ".join(facts)


def about_samples(analysis: Analysis) -> str:
    noun, samples = nouns(analysis), analysis.samples
    if not samples:
        return "There are no samples at hand behind this matrix."
    steps = sum(len(sample.states) for sample in samples)
    frame = f", from {START} to {END}" if analysis.chain.tokens else ""
    said = (
        f"The chain is counted from {several(len(samples), 'sample')}, with {several(steps, noun.step)} in all. "
        f"A sample is a list of {noun.state}s in order{frame}, and each neighboring pair is one count."
    )
    if analysis.artist.inferred:
        said += " A picture does not record its order, so this one is inferred by tracing it, from broad to fine."
    return said


def about_row(analysis: Analysis, state: str) -> str:
    chain = analysis.chain
    place = chain.place(state)
    row, counts = chain.matrix[place], chain.counts[place]
    best = int(row.argmax())
    counted = chain.fitted and counts.any() and not chain.weighted
    how = f"{amount(counts[best])} of {several(counts.sum(), 'time')}, or " if counted else ""
    how += percent(row[best]) + ("" if counted else " of the time")
    return f"After {state}, {_winner(chain, row, how, place)}."


def about_ends(analysis: Analysis) -> str:
    chain, noun = analysis.chain, nouns(analysis)
    if not chain.tokens:
        return ""

    def most(chances: Array) -> str:
        best = likeliest(chances, 1)
        return f"{listed(chain, best, 'or')} ({percent(chances.max())}{' each' * (len(best) > 1)})"

    said, closing = f"A {noun.walk} most often opens on {most(chain.matrix[0, chain.inner])}", closings(analysis)
    return f"{said}." if closing is None else f"{said} and closes on {most(closing)}."


def closings(analysis: Analysis) -> Array | None:
    """The share of walks that close on each name, if all of them end."""
    chain = analysis.chain
    if not chain.tokens or chain.trapped:
        return None
    flow = (chain.steady_state * chain.matrix[:, -1])[chain.inner]
    return flow / flow.sum()


def structure_in_brief(analysis: Analysis) -> str:
    """A few plain words on the steady state. `about_structure` says more."""
    chain = analysis.chain
    if len(chain.closed_classes) > 1:
        return "Depends on the start"
    return f"Averaged over a cycle of {chain.periods[0]}" if chain.periods[0] > 1 else "The same from any start"


def starting(analysis: Analysis) -> str:
    """Where the long run is reckoned from, as the end of a sentence."""
    chain, opening = analysis.chain, analysis.opening
    if np.count_nonzero(opening) == 1:
        return f"from a start at {chain.states[opening.argmax()]}"
    if analysis.start is not None:
        return f"from a start at a mix of {listed(chain, tuple(np.flatnonzero(opening)))}"
    return "if every start is equally likely" if chain.observed is None else "from a start in the observed shares"


def about_start(analysis: Analysis) -> str:
    if len(analysis.chain.closed_classes) == 1:
        return ""
    return f"The long-run shares depend on the start. These hold {starting(analysis)}."


def about_structure(analysis: Analysis) -> str:
    chain, classes, noun = analysis.chain, analysis.chain.closed_classes, nouns(analysis)
    if chain.regular:
        power = chain.first_positive_power or 1
        return (
            f"Any {noun.state} can lead to any other in exactly {several(power, 'step')}, since "
            f"{raised(power) if power > 1 else 'T'} has no zero. Such a chain is called irreducible and regular, and "
            "every start leads to one steady state."
        )
    if chain.irreducible:
        return (
            f"The chain is irreducible but not regular: it returns to a state only in multiples of {chain.periods[0]} "
            "steps, so forecasts cycle, and the steady state is their average."
        )
    said = f"The chain is neither irreducible nor regular: a walk at {listed(chain, classes[0])} never gets elsewhere"
    if len(classes) > 1:
        said += f". It has {len(classes)} such closed classes, each with a steady state of its own."
    else:
        said += ", so the rest have no share in the long run."
    if max(chain.periods) > 1:
        said += f" A closed class cycles with period {max(chain.periods)}."
    return said


def about_agreement(analysis: Analysis) -> str:
    chain = analysis.chain
    if chain.observed is None:
        return ""
    gap = np.abs(chain.shares - chain.observed).max()
    if not chain.fitted and gap < 0.0005:
        return "This matrix was edited or imported, and still matches the observed shares."
    if not chain.fitted:
        return f"This matrix is no longer the counts' own: it is up to {100 * gap:.1f} points from the observed shares."
    nearly = "" if gap < 1e-9 else ", apart from where the records break off"
    return (
        f"A fitted chain matches the observed shares by construction{nearly}, so their agreement proves little. "
        "The memory test is the real check."
    )


def about_forecast(analysis: Analysis, start: str, steps: int, chances: Array) -> str:
    chain = analysis.chain
    said = f"{several(steps, 'step')} after {start}, {_winner(chain, chances, percent(chances.max()))}."
    gap = np.abs(chances - chain.steady_state).sum() / 2
    if len(chain.closed_classes) > 1:
        said += " This chain has several steady states, so where the forecast settles depends on the start."
    elif chain.periods[0] > 1:
        said += f" This chain cycles every {chain.periods[0]} steps, around the steady state and not toward it."
    elif gap < SETTLED:
        said += " That is the steady state, to within half a point: the start has been forgotten."
    else:
        said += f" Of all the probability, {percent(gap)} has yet to move before it is the steady state."
    if chain.order > 1:
        said += f" It follows the contexts of order {chain.order}, while Tⁿ is of their pairwise summary."
    return said


def memory_verdict(analysis: Analysis) -> str:
    memory = analysis.memory
    if memory.p_value is None:
        return "The samples cannot tell"
    return "The samples remember more than one step" if memory.remembers else "No clear sign of longer memory"


def about_memory(analysis: Analysis) -> str:
    memory, noun = analysis.memory, nouns(analysis)
    runs = f"{several(memory.triples, 'run')} of three"
    if memory.p_value is None:
        return f"With {runs}, there is too little variety to test whether the previous {noun.state} matters."
    p_value = f"p {'≤' if memory.bound else '='} {memory.p_value:.2g}" if memory.p_value >= TINY_P else "p < 0.0001"
    said = f"Over {runs}, the likelihood ratio is G = {amount(memory.statistic)}, where chance alone gives about "
    said += f"{amount(memory.expected)} ({p_value}, "
    if memory.method == CHI_SQUARE:
        said += f"by chi-square with {several(memory.freedom, 'degree')} of freedom)."
    elif memory.method == RANK:
        said += f"by its rank among {memory.shuffles} shuffles, as the counts are too thin for chi-square)."
    else:
        said += f"read off a chi-square curve fitted to the mean and variance of G in {memory.shuffles} shuffles)."
    if memory.remembers:
        said += f" Knowing the previous {noun.state} is worth {memory.bits:.2g} bits a {noun.step}."
    else:
        said += f" That passes at the {LEVEL:.0%} level, though a weak memory could go unseen."
    if analysis.artist.inferred:
        said += " The order was inferred from pictures, so this partly measures the tracer."
    return said


def about_orders(analysis: Analysis) -> str:
    choice, noun = analysis.orders, nouns(analysis)
    if not choice.scores:
        return f"The samples have no two {noun.step}s in a row, so no order can be compared."
    bits = choice.scores[choice.best - 1].bits
    return (
        f"Each {noun.step} of all the samples is held out and predicted from the rest; less surprise is better. "
        f"Auto takes order {choice.best}, at {bits:.3f} bits: the lowest that no other order clearly beats."
    )


def class_names(chain: Chain) -> list[str]:
    """An absorbing state goes by its own name, and a larger closed class by its members'."""
    return [listed(chain, closed, "or") for closed in chain.closed_classes]


def _of_pairs(chain: Chain) -> str:
    return f" This is of the pairwise summary of order {chain.order}." if chain.order > 1 else ""


def about_absorption(analysis: Analysis, state: str | None = None) -> str:
    """Of a walk from this state, if it is transient; or else from the middle one of those that are."""
    chain, absorbed = analysis.chain, analysis.absorption
    if absorbed is None:
        return "No state is transient: wherever a walk has been, it comes back, so nothing is absorbed."
    names = [chain.states[place] for place in absorbed.transient]
    row = names.index(state) if state in names else len(names) // 2
    chances, classes = absorbed.probabilities[row], class_names(chain)
    ends = [f"{classes[n]} ({percent(chances[n])})" for n in sorted(np.argsort(-chances)[:NAMED]) if chances[n] > 0]
    rest = " or elsewhere" * (int(np.count_nonzero(chances)) > NAMED)
    return (
        f"A transient state is one that a walk leaves for good, sooner or later. From {names[row]}, it takes "
        f"{several(absorbed.steps[row], 'step')} on average to be absorbed, at {' or at '.join(ends)}{rest}."
        + _of_pairs(chain)
    )


def about_passage(analysis: Analysis) -> str:
    chain = analysis.chain
    said = "Each cell is the mean number of steps from its row's state until a walk first reaches its column's."
    if np.isinf(analysis.passage_times).any():
        said += " It is ∞ where the walk may never get there."
    if chain.tokens:
        said += f" {END} and {START} count as a step each."
    return said + _of_pairs(chain)


def about_eigenvalues(analysis: Analysis) -> str:
    chain, values = analysis.chain, analysis.eigenvalues
    lasting = sum(chain.periods)
    said = "The eigenvalue 1 belongs to the steady state." if lasting == 1 else ""
    if len(chain.closed_classes) > 1:
        said = f"The eigenvalue 1 comes once for each of the {len(chain.closed_classes)} closed classes."
    if max(chain.periods) > 1:
        said += f" A cycle of {max(chain.periods)} puts as many eigenvalues on the unit circle, and those never fade."
    if lasting < len(values):
        value = analysis.exact.eigenvalues[lasting] if analysis.exact else values[lasting]
        size = abs(value) if isinstance(value, Fraction) else float(abs(value))
        said += f" The largest inside the circle has modulus {eigenvalue(size)}"
        said += ", so in the end what is left of the start shrinks by that factor each step." if size else "."
    return said.strip() + _of_pairs(chain)


def reversibility(analysis: Analysis) -> tuple[str, str]:
    """The answer, and what it means."""
    if analysis.reversible is None:
        return "n/a", "It is asked only of a chain in which every state leads to every other."
    if analysis.reversible:
        return "yes", "In the steady state, as much flows each way between any two states."
    return "no", "Some steps are commoner one way than back, so a walk shows which way it ran."


@dataclass(frozen=True)
class Fact:
    name: str
    value: float | None
    figure: str
    meaning: str


def facts(analysis: Analysis) -> list[Fact]:
    chain, noun = analysis.chain, nouns(analysis)
    length, entropy, mixing = chain.expected_length, analysis.entropy_rate, analysis.mixing_time
    if length is None:
        lengths = "none", f"Without {START} and {END}, a walk goes on for as long as it is asked to."
    elif math.isinf(length):
        lengths = "endless", f"A walk can be trapped where {END} is out of reach."
    else:
        lengths = several(length, noun.step), f"The mean length of a {noun.walk}, from {START} to {END}."
    if mixing is None:
        mixings = "never", "The chain cycles or has several steady states, so it never forgets its start."
    else:
        summary = ", going by the pairwise summary" if chain.order > 1 else ""
        mixings = several(mixing, "step"), f"By then, any forecast is within 25% of the steady state{summary}."
    surprise = f"The surprise in each {noun.step}: like a choice among {2**entropy:.1f}."
    return [
        Fact("Expected length", length, *lengths),
        Fact("Entropy rate", entropy, f"{entropy:.2f} bits", surprise),
        Fact("Mixing time", mixing, *mixings),
        Fact("Reversible", analysis.reversible, *reversibility(analysis)),
    ]
