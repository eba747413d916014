"""Keeps the figures in the pages on chains true."""

import doctest
import re
import shlex
from fractions import Fraction
from itertools import takewhile
from pathlib import Path

import pytest

from painter.api.analysis import analyze, sections
from painter.api.artists.learning import with_order
from painter.api.artists.matrices import TEXTBOOK, textbook_chain
from painter.cli.app import main
from painter.gui.chain.views import TOPICS

DOCS = Path(__file__).parents[2] / "docs"
TEXT = "".join((DOCS / page).read_text("utf-8") for page in ("chain.md", "analysis.md"))


def table(corner):
    lines = takewhile(bool, TEXT[TEXT.index(f"\n| {corner} |") + 1 :].splitlines())
    header, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
    return header[1:], {row[0]: row[1:] for row in rows}


@pytest.fixture
def analysis(ada):
    return analyze(ada)


def test_the_tables(analysis):
    chain = analysis.chain
    counts = {state: [f"{count:g}" for count in row[1:]] for state, row in zip(chain.states, chain.counts, strict=True)}
    del counts["END"]
    assert table("Counts") == (list(chain.states[1:]), counts)
    assert table("Steady") == (list(chain.states), {"x": analysis.exact.steady_states[0].astype(str).tolist()})
    assert table("Topic")[1] == {topic: [", ".join(view.title for view in views)] for topic, views in TOPICS.items()}
    assert [f"`{name}`" for name in TEXTBOOK] == list(table("Name")[1])
    header, *rows = sections.absorption(analyze(textbook_chain("drunkards-walk")), sections.Choices()).numbers()
    assert table("From") == (header[1:], {name: list(map(str, cells)) for name, *cells in rows})


def test_the_commands_run(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = re.findall(r"^painter ((?:new|figure|compare) .*)", TEXT, re.MULTILINE)
    for line in lines:
        with pytest.raises(SystemExit, match="0"):
            main(shlex.split(line))
    assert len(list(tmp_path.iterdir())) == sum("-o" in line.split() for line in lines) > 0


def test_the_sentences(ada, analysis):
    chain, memory = analysis.chain, analysis.memory
    coral, gold, teal = map(chain.place, ("coral", "gold", "teal"))
    claims = [
        f"{len(ada.samples)} paintings, with {chain.visits.sum():g} strokes",
        *(" ".join(["START", *(ada.palette.names[s] for s in sample.states), "END"]) for sample in ada.samples[:1]),
        f"gold with probability {analysis.fractions[gold, coral]},",
        "from {:.2f} to {:.2f}.".format(*analysis.chain.intervals[gold, coral]),
        f"under {chain.matrix[0, chain.place('cream')]} gives cream",
        f"gold has {Fraction(chain.shares[gold - 1]).limit_denominator(1000)} of",
        f"power {chain.first_positive_power} of its matrix",
        f"| {chain.expected_length:.2f} strokes |",
        f"| {analysis.chain.mean_runs[teal - 1]:.2f} for teal |",
        f"| {analysis.chain.return_times[gold - 1]:.2f} for gold |",
        f"| {analysis.entropy_rate:.2f} bits |",
        f"| {analysis.chain.mixing_time} steps |",
        f"G = {memory.statistic:.1f}, where chance alone gives about {memory.expected:.0f},",
        f"At order 4, {analyze(with_order(ada, 4)).copying.replayed:.0%} of walks",
    ]
    assert [claim for claim in claims if claim not in " ".join(TEXT.split())] == []


def test_the_python_example():
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert tried > 0 == failed


def test_every_json_key_is_listed(show):
    shown = show("ada-strip", "--json", "--memory", "--from", "gold", "--order", "auto", "--reach", "navy")
    shown |= show("ada-strip", "--json", "--order", 2)
    assert set(re.findall(r"\w+", " ".join(table("Keys")[1]))) == set(shown)
