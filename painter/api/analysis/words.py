"""Explains a chain in plain sentences, built from its own numbers."""

import math
from dataclasses import dataclass

import numpy as np

from painter.api.analysis.core import Analysis
from painter.base.arrays import Array
from painter.markov.chain import END, START, Chain
from painter.markov.fitting.memory import LEVEL

SETTLED = 0.005  # the total variation distance at which a forecast has arrived
TINY_P = 1e-4
NAMED = 4  # the most states that a sentence lists


@dataclass(frozen=True)
class Nouns:
    state: str
    step: str
    walk: str


def nouns(analysis: Analysis) -> Nouns:
    return Nouns("color", "stroke", "painting") if analysis.colored else Nouns("state", "step", "walk")


def percent(share: float) -> str:
    """Never 0% or 100% for what is merely rare or merely likely."""
    if share <= 0 or share > 1 - 1e-14:
        return f"{abs(share):.0%}"
    if not 0.001 <= share <= 0.999:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"


def decimal(chance: float) -> str:
    """A probability to three places, or if that would hide it, in scientific form."""
    if chance in (0, 1):
        return f"{chance:.0f}"
    return f"{chance:.3f}" if chance >= 0.0005 else f"{chance:.0e}".replace("e-0", "e-")


def amount(value: float) -> str:
    if math.isinf(value):
        return "∞"
    if value >= 1e9 or 0 < value < 0.1:
        return f"{value:.2g}"
    return f"{value:,.0f}" if value >= 100 or abs(value - round(value)) < 1e-9 else f"{value:.{1 + (value < 10)}f}"


def several(count: float, noun: str) -> str:
    return f"{amount(count)} {noun}{'' if amount(count) == '1' else 's'}"


def listed(chain: Chain, places: tuple[int, ...]) -> str:
    """Some states in words: "red, blue and green"."""
    names = [chain.states[place] for place in places]
    if len(names) > NAMED:
        names[NAMED - 1 :] = [f"{len(names) - NAMED + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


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
    follower = f"{state} again" if best == place else chain.states[best]
    counted = chain.fitted and counts.any() and not chain.weighted
    how = f"{amount(counts[best])} of {several(counts.sum(), 'time')}, or " if counted else ""
    how += percent(row[best]) + ("" if counted else " of the time")
    return f"After {state}, the likeliest is {follower}: {how}."


def about_ends(analysis: Analysis) -> str:
    chain, noun = analysis.chain, nouns(analysis)
    if not chain.tokens:
        return ""
    opener, closing = int(chain.matrix[0].argmax()), closings(analysis)
    said = f"A {noun.walk} most often opens on {chain.states[opener]} ({percent(chain.matrix[0, opener])})"
    if closing is None:
        return f"{said}."
    return f"{said} and closes on {chain.names[closing.argmax()]} ({percent(closing.max())})."


def closings(analysis: Analysis) -> Array | None:
    """The share of walks that close on each name, if all of them end."""
    chain = analysis.chain
    if not chain.tokens or chain.trapped:
        return None
    flow = (chain.steady_state * chain.matrix[:, -1])[chain.inner]
    return flow / flow.sum()


def structure_in_brief(analysis: Analysis) -> str:
    chain = analysis.chain
    if chain.regular:
        return f"Regular, from power {chain.first_positive_power}"
    if len(chain.closed_classes) > 1:
        return f"{len(chain.closed_classes)} steady states, blended"
    return f"Cycles every {chain.periods[0]} steps" if chain.irreducible else "Not irreducible"


def about_structure(analysis: Analysis) -> str:
    chain, classes = analysis.chain, analysis.chain.closed_classes
    if chain.regular:
        power = chain.first_positive_power
        positive = "the matrix itself has no zero" if power == 1 else f"power {power} is the first with no zero"
        return f"The chain is irreducible and regular: {positive}, so every start leads to one steady state."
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
    chain, best = analysis.chain, int(chances.argmax())
    said = f"{several(steps, 'step')} after {start}, the likeliest is {chain.states[best]} ({percent(chances[best])})."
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
    if memory.shuffles:
        said += f"from {memory.shuffles} shuffles, as the counts are too thin for chi-square)."
    else:
        said += f"by chi-square with {several(memory.freedom, 'degree')} of freedom)."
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
    ]
