"""Explains a chain in plain sentences, built from its own numbers."""

from typing import Any

import numpy as np

from painter.api.analysis.core import Analysis
from painter.api.analysis.report import amount, called, is_numeral, percent, raised, several
from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.memory import CHI_SQUARE, LEVEL, RANK

SETTLED = 0.005  # the total variation distance at which a forecast has arrived
TINY_P = 1e-4
TIED = 1e-9  # chances this near each other, relatively, are equal
NAMED = 4  # the most states that a sentence lists


def joined(names: list[str], joint: str = "and", most: int = NAMED) -> str:
    """Such as "red, blue and green"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return f" {joint} ".replace(" ,", ",").join(filter(None, (", ".join(names[:-1]), names[-1])))


def listed(chain: Chain, places: Any, joint: str = "and") -> str:
    names = chain.named(places)
    return f"state{'s' * (len(names) > 1 and joint == 'and')} " * is_numeral(names[0]) + joined(names, joint)


def likeliest(chances: Array) -> Array:
    """The places of the largest chance: several, if they tie."""
    return np.flatnonzero(chances >= chances.max() * (1 - TIED))


def state_to_explain(analysis: Analysis, selected: str | None) -> str:
    """The selected color, or with none, the commonest."""
    names = analysis.chain.names
    return selected if selected in names else names[likeliest(analysis.shares)[0]]


def winner(chain: Chain, chances: Array, how: str, after: int | None = None) -> str:
    best = likeliest(chances)
    if len(best) > 1:
        return f"{listed(chain, best)} tie as the likeliest ({how} each)"
    return f"the likeliest is {listed(chain, best)}{' again' * (after in best)} ({how})"


def notices(analysis: Analysis) -> list[str]:
    """What anyone who paints from this chain should be told."""
    chain, said = analysis.chain, []
    if chain.trapped:
        stuck = [place for closed in chain.closed_classes for place in closed if place in chain.trapped]
        certain = "every walk is" if 0 in chain.trapped else "a walk can be"
        said.append(
            f"END cannot be reached from {listed(chain, stuck)}, so {certain} trapped there and never ends. "
            f"Such a walk is cut short instead. To mend it, give a trapped state some chance of END."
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
    chain, artist, painting = analysis.chain, analysis.artist, analysis.of_painting and analysis.painting
    facts = [several(len(chain.names), analysis.noun.state)]
    if painting and painting.part_of is not None:
        facts[:0] = str(painting.part_of).capitalize(), several(len(painting.strokes), "stroke")
        return "This retouch's matrix", " · ".join(facts)
    edited = artist.edited_chain is not None and bool(analysis.places)
    if edited and not np.isclose(chain.visits.sum(), artist.learned_chain.visits.sum()):
        facts.append("from a mood")
    elif len(analysis.places) == len(artist.samples) > 0:
        facts.append(several(len(artist.samples), "sample"))
    elif analysis.places:
        facts.append(f"a mood: {len(analysis.places)} of {len(artist.samples):,} samples")
    if painting:
        recipe = painting.recipe
        facts += ["edited"] * edited
        facts += [f"{name} {value:+.2g}" for name in ("adventure", "stickiness") if (value := getattr(recipe, name))]
        facts += [f"opens with {recipe.start}"] * bool(recipe.start)
    if chain.order > 1:
        facts.append(f"order {chain.order}, summarized in pairs")
    own = "The edited matrix" if edited else "The whole artist's matrix" if artist.samples else "The given matrix"
    return "This painting's matrix" if painting else own, " · ".join(facts)


def about_row(analysis: Analysis, state: str) -> str:
    chain = analysis.chain
    place = chain.place(state)
    row, counts = chain.matrix[place], chain.counts[place]
    best = int(row.argmax())
    counted = chain.fitted and bool(counts.any()) and not chain.weighted
    how = f"{amount(counts[best])} of {several(counts.sum(), 'time')}, or " * counted + percent(row[best])
    return f"After {called(state)}, {winner(chain, row, how, place)}."


def about_ends(analysis: Analysis) -> str:
    chain, noun = analysis.chain, analysis.noun
    if not chain.tokens:
        return ""

    def most(chances: Array) -> str:
        best = likeliest(chances)
        return f"{listed(chain, best, 'or')} ({percent(chances.max() / chances.sum())}{' each' * (len(best) > 1)})"

    said = f"A {noun.walk} most often opens on {most(chain.matrix[0])}"
    if not chain.trapped:
        said += f" and closes on {most((chain.restarting.steady_state * chain.matrix[:, -1])[:-1])}"
    return f"{said}."


def origin(analysis: Analysis) -> str:
    places = np.flatnonzero(analysis.opening)
    if len(places) == 1:
        return listed(analysis.chain, places)
    return "a mix of " + joined([f"{listed(analysis.chain, [at])} ({percent(analysis.opening[at])})" for at in places])


def starting(analysis: Analysis) -> str:
    """Where the long run is reckoned from, as the end of a sentence."""
    if analysis.start is not None or analysis.opening.max() == 1:
        return f"from a start at {origin(analysis)}"
    return "from a start in the observed shares" if analysis.chain.visits.any() else "if every start is equally likely"


def about_start(analysis: Analysis) -> str:
    return f"The long-run shares depend on the start. These hold {starting(analysis)}." if analysis.chain.splits else ""


def about_long_run(analysis: Analysis) -> str:
    chain = analysis.chain
    if power := chain.first_positive_power:
        said = (
            f"Any {analysis.noun.state} can lead to any other in exactly {several(power, 'step')}, since "
            f"{raised(power) if power > 1 else 'T'} has no zero. Such a chain is called irreducible and regular, and "
            "every start leads to one steady state."
        )
    elif chain.irreducible:
        said = (
            f"The chain is irreducible but not regular: it returns to a state only in multiples of {chain.periods[0]} "
            "steps, so a forecast from one state cycles, and the steady state is its average."
        )
    else:
        classes = [f"{{{joined(chain.named(each), ',', 2 * NAMED)}}}" for each in chain.classes]
        shut = joined([classes[chain.classes.index(each)] for each in chain.closed_classes], "or")
        said = f"The chain is reducible: its communicating classes are {joined(classes, most=2 * NAMED)}. "
        if chain.splits:
            said += f"No walk leaves {shut}, and each of these closed classes has a steady state of its own."
        else:
            said += f"No walk leaves {shut}, so the rest have no share in the steady state."
        cycles = [*map(str, sorted(set(chain.periods) - {1}))]
        said += f" A closed class cycles with period {joined(cycles, 'or')}." if cycles else ""
    return " ".join(filter(None, (said + of_pairs(chain), about_start(analysis), about_agreement(analysis))))


def about_agreement(analysis: Analysis) -> str:
    chain = analysis.chain
    if chain.observed is None:
        return ""
    gap = abs(analysis.shares - chain.observed).max()
    if not chain.fitted:
        how = "still matches" if gap < 0.0005 else f"is up to {100 * gap:.1f} points from"
        return f"This matrix is not the counts' own, and it {how} the observed shares."
    if gap > SETTLED:
        return f"The records break off too soon to show the long run: they are up to {100 * gap:.1f} points from it."
    return (
        f"A fitted chain {'nearly ' * bool(gap > TIED)}matches the observed shares by construction, so their agreement "
        "proves little. The memory test is the real check."
    )


def about_memory(analysis: Analysis) -> str:
    memory, noun = analysis.memory, analysis.noun
    triples = sum(table.counts.sum() for table in memory.tables.values())
    runs = f"{several(triples, 'run')} of three"
    if memory.p_value is None:
        said = f"With {runs}, there is too little variety to test whether the previous {noun.state} matters."
        return f"The samples cannot tell. {said}"
    p_value = f"p {'≤' if memory.bound else '='} {memory.p_value:.2g}" if memory.p_value >= TINY_P else "p < 0.0001"
    said = "The samples remember more than one step. " if memory.remembers else "No clear sign of longer memory. "
    said += f"Over {runs}, the likelihood ratio is G = {amount(memory.statistic)}, where chance alone gives about "
    said += f"{amount(memory.expected)} ({p_value}, "
    if memory.method == CHI_SQUARE:
        said += f"by chi-square with {several(memory.freedom, 'degree')} of freedom)."
    elif memory.method == RANK:
        said += f"by its rank among {memory.shuffles} shuffles, as the counts are too thin for chi-square)."
    else:
        said += f"read off a chi-square curve fitted to the mean and variance of G in {memory.shuffles} shuffles)."
    if memory.remembers:
        bits = max(memory.statistic - memory.expected, 0) / (2 * np.log(2) * triples)
        said += f" Knowing the previous {noun.state} is worth {bits:.2g} bits a {noun.step}."
    else:
        said += f" That passes at the {LEVEL:.0%} level, though a weak memory could go unseen."
    if analysis.artist.inferred:
        said += " The order was inferred from pictures, so this partly measures the tracer."
    return said


def of_pairs(chain: Chain) -> str:
    return f" This is of the pairwise summary of order {chain.order}." if chain.order > 1 else ""


def facts(analysis: Analysis) -> list[tuple[str, str, str]]:
    """A name, a figure and its meaning."""
    chain, noun, found = analysis.chain, analysis.noun, []
    entropy, mixing = analysis.entropy_rate, chain.mixing_time
    if chain.trapped:
        found.append(("Expected length", "endless", "A walk can be trapped where END is out of reach."))
    elif length := chain.expected_length:
        found.append(("Expected length", several(length, noun.step), "Between START and END. END takes one step more."))
    when = "before END" if chain.stops else "in the long run"
    surprise = f"The surprise in each {noun.step} {when}: like a choice among {2**entropy:.1f}."
    found.append(("Entropy rate", f"{entropy:.2f} bits", surprise))
    if mixing is not None:
        summary = ", by the pairwise summary" * (chain.order > 1)
        mixed = several(mixing, "step"), f"By then, any forecast is within 25% of the steady state{summary}."
    elif chain.periods == (1,):
        mixed = "over 1e18 steps", "The chain very nearly splits or cycles."
    else:
        mixed = "never", "The chain cycles or has several steady states, so some starts are never forgotten."
    reversible = {
        None: ("n/a", "It is asked only of a chain in which every state leads to every other."),
        True: ("yes", "In the steady state, as much flows each way between any two states."),
        False: ("no", "Some steps are commoner one way than back, so a walk shows which way it ran."),
    }
    return [*found, ("Mixing time", *mixed), ("Reversible", *reversible[analysis.reversible])]
