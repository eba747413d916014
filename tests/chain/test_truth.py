"""What is said of a chain, against exact arithmetic."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import painter
from painter.api.analysis import sections, words
from painter.api.analysis.report import chance
from painter.api.paintings.twins import difference
from painter.cli.page import page_text

CHOICES = sections.Choices()
ABSORBING_END = "START a END\n0 1 0\n0 1/2 1/2\n0 0 1"


def said(show, *arguments):
    return " ".join(show(*arguments).split())


def streak(size, lose=0.5):
    matrix = np.diag(np.full(size - 1, 1 - lose), 1)
    matrix[:, 0], matrix[-1, -1] = lose, 1 - lose
    return matrix


@st.composite
def counts(draw):
    size = draw(st.integers(1, 6))
    row = st.lists(st.sampled_from([0, 0, 0, 1, 2]), min_size=size, max_size=size).filter(any)
    return np.array(draw(st.lists(row, min_size=size, max_size=size)))


def test_area_is_that_of_the_finished_picture(ada):
    first = painter.paint(ada, seed=1, layout="hills", medium="flat", style=0, strokes=600)
    sky = next(thing.id for thing in painter.things(first) if thing.kind == "sky")
    finished = painter.edit(first, painter.Edit("recolor", sky, color="lime"), artist=ada)
    analysis = painter.analyze(ada, finished)
    untinted = replace(finished, strokes=replace(finished.strokes, color=finished.colors.rgb[finished.state]))
    pixels = untinted.image(700).reshape(-1, 3)
    shown = [(pixels == rgb).all(1).mean() for rgb in finished.palette.rgb]
    assert analysis.painted_area == pytest.approx(shown, abs=0.02)
    assert analysis.painted_area.sum() < painter.analyze(ada, first).painted_area.sum() - 0.1
    assert "Area is that of the retouched picture" in sections.steady_state(analysis, CHOICES).foot


@pytest.mark.parametrize(
    ("rows", "claim"),
    [
        ("1 0 0; 1/2 0 1/2; 0 0 1", "caught in one closed class"),
        (
            "1/4 3/4; 3/4 1/4",
            "about the same amounts. With memory, the chance that state . comes after state . is 75.0%",
        ),
    ],
)
def test_the_twin_with_no_memory_is_told_truly(rows, claim):
    chain = painter.new_chain(rows)
    both = (painter.paint(chain, seed=1, layout="weave", strokes=3000, stickiness=memory) for memory in (0, -1))
    assert re.search(claim, difference(*both))


@pytest.mark.parametrize(("size", "stay"), [(6, 0), (21, 0), (21, Fraction(1, 3))])
def test_a_repeated_eigenvalue_is_found_exactly(size, stay):
    lazy = np.array(streak(size) * 2, int) * (1 - stay) / 2 + np.eye(size, dtype=int) * stay
    assert painter.analyze(lazy.astype(float)).spectrum == [1] + [stay] * (size - 1)


@pytest.mark.parametrize("matrix", [streak(80), streak(21, 1 / math.pi)], ids=["large", "irrational"])
def test_eigenvalues_that_rounding_scatters_are_withheld(matrix, show, tmp_path):
    painter.save_artist(painter.new_chain(matrix), tmp_path / "streak.artist")
    assert show(tmp_path / "streak.artist", "--json")["eigenvalues"] is None
    assert "Rounding scatters" in sections.eigenvalues(painter.analyze(matrix), sections.Choices()).words


def test_what_is_nearly_1_is_not_written_as_1():
    leak = 1e-6 * math.pi / 3.14159
    section = sections.eigenvalues(painter.analyze([[1 - leak, leak], [leak, 1 - leak]]), CHOICES)
    assert "modulus 0.9999980," in section.words
    assert section.blocks[0][0].columns[1].texts == ["1.0000", "0.9999980"]
    assert [chance(value) for value in (0.9999, 1.0, 1e-5)] == [">0.999", "1", "1e-5"]


@given(counts(), st.integers(0, 5), st.integers(0, 5))
def test_a_forecast_is_said_to_cycle_only_if_it_does(weights, first, second):
    start = {str(first % len(weights) + 1): 1, str(second % len(weights) + 1): 1}
    analysis = painter.analyze(weights / weights.sum(1, keepdims=True), start=start)
    late = [analysis.opening @ np.linalg.matrix_power(analysis.chain.matrix, 60_000 + step) for step in (0, 1)]
    assert ("never settle" in sections.forecast(analysis, CHOICES).words) == (not np.allclose(*late))


def test_a_balanced_start_settles_in_a_periodic_chain(show):
    assert "forecasts settle all the same" in said(show, "ehrenfest", "--from", "0=1,1=1", "--steps", 50)
    assert "cycle around it and never settle" in said(show, "ehrenfest", "--from", "0", "--steps", 50)


def test_the_memory_test_gives_both_counts(show, tmp_path):
    (tmp_path / "a.txt").write_text("a b a b b a b a")
    rows = show(tmp_path / "a.txt", "--no-tokens", "--memory", "--json")["memory"]
    assert [(row["times"], row["count"]) for row in rows if (row["previous"], row["current"]) == ("a", "b")] == [
        (2, 3),
        (1, 3),
    ]
    assert "a b b 1 of 3 0.250 0.333" in said(show, tmp_path / "a.txt", "--no-tokens", "--memory")


def test_records_that_break_off_are_not_said_to_match():
    analysis = painter.analyze(painter.learn(list("aaaabbbb"), tokens=False))
    assert "up to 50.0 points from it" in words.about_agreement(analysis)


def test_an_end_that_absorbs_stays_as_typed(show, tmp_path):
    artist = painter.new_chain(ABSORBING_END)
    painter.save_matrix(artist.chain, tmp_path / "m.csv")
    shown = show("--matrix", tmp_path / "m.csv", "--json", "--from", "START", "--steps", 3)
    assert (shown["matrix"][-1], shown["exact_steady_states"]) == ([0, 0, 1], [["0", "0", "1"]])
    assert (shown["expected_length"], shown["exact_absorption"]["steps"]) == (2, ["3", "2"])
    assert shown["exact_forecast"] == ["0", "1/4", "3/4"]
    assert "Between START and END. END takes one step more." in said(show, "--matrix", tmp_path / "m.csv")
    painting = painter.paint(artist, seed=1, layout="weave", strokes=2000, adventure=0.5)
    assert (painting.chain.stops, len(painting.state) / (painting.walk[-1] + 1)) == (True, pytest.approx(2, rel=0.1))


@pytest.mark.parametrize("reading", [{"order": 2}, {"tokens": False}])
def test_a_reading_that_would_discard_an_edit_is_refused(ada, tmp_path, reading):
    saved = painter.save_artist(painter.with_probability(ada, "gold", "navy", 1), tmp_path / "a.artist")
    with pytest.raises(painter.PainterError, match="was typed or edited"):
        painter.load_artist(saved, **reading)


def test_an_edit_is_carried_onto_other_colors(ada):
    edited = painter.with_probability(ada, "gold", "navy", 0.9)
    assert painter.with_colors(edited, 6).chain is edited.chain
    fewer = painter.with_colors(edited, 3)
    became = {
        ada.palette.names[old]: fewer.palette.names[new]
        for before, after in zip(ada.samples, fewer.samples, strict=True)
        for old, new in zip(before.states, after.states, strict=True)
    }
    parts = np.array([[became.get(old, old) == new for new in fewer.chain.states] for old in edited.chain.states])
    flows = parts.T @ (edited.chain.steady_state[:, None] * edited.chain.matrix) @ parts
    assert fewer.chain.matrix == pytest.approx(flows / flows.sum(1, keepdims=True))


@pytest.mark.parametrize("tokens", [False, True])
def test_a_blend_takes_the_edited_matrices(tokens):
    keeps = painter.with_matrix(painter.learn(list("abab"), tokens=False), [[0.9, 0.1], [0.1, 0.9]])
    other = painter.learn(list("ccd"), tokens=True) if tokens else painter.learn(list("ababa"), tokens=False)
    chain = painter.blend([keeps, other], [3, 1]).chain
    if tokens:
        assert chain.shares == pytest.approx([3 / 8, 3 / 8, 1 / 6, 1 / 12])
    else:
        assert chain.matrix == pytest.approx(np.array([[0.675, 0.325], [0.325, 0.675]]))


@pytest.mark.parametrize("rows", ["l 0; 0 1", "l,0\n0,1", "O 1; 1 0", "l 0 0; 0 1 0; 0 0 1", "l,0\n0,x"])
def test_a_typo_in_the_first_cell_is_refused(rows, tmp_path):
    (tmp_path / "m.csv").write_text(rows.replace("; ", "\n").replace(" ", ","))
    for read in (lambda: painter.new_chain(rows), lambda: painter.with_matrix(None, tmp_path / "m.csv")):
        with pytest.raises(painter.PainterError):
            read()


def test_identify_is_no_surer_than_the_odds():
    fair, sticky = (
        painter.new_chain(rows, "ab", name) for name, rows in (("fair", ".5 .5; .5 .5"), ("sticky", ".75 .25; .25 .75"))
    )
    flips = painter.new_chain("0 1; 1 0", "ab", "flips")
    # Each repeat is 3/2 as likely under the sticky chain, and (3/2)⁷ < 19 < (3/2)⁸.
    assert [painter.identify(["a"] * n, [fair, sticky]).verdict for n in (8, 9)] == ["too close to call", "likeliest"]
    ranking = painter.identify(list("ab" * 500 + "b"), [flips, fair])
    assert ([each.bits for each in ranking], ranking.verdict) == ([1, math.inf], "likeliest")
    assert painter.identify(list("abb"), [flips]).summary == "None of these could have made this sequence."
    learned = painter.identify(list("ababb"), [painter.learn(list("ab" * 20))])
    assert (learned.verdict, learned.unseen) == ("none of these", 1)


def test_compare_says_how_far_each_artist_lies_from_itself():
    # The halves are a a a and a b a. They share no step, and the whole has half of its steps in common with the other.
    mixed = painter.learn([list("aaa"), list("aba")], name="mixed", tokens=False)
    even = painter.learn([list("aba"), list("aba")], name="even", tokens=False)
    compared = painter.compare(mixed, even)
    assert compared.report()["baselines"] == pytest.approx([1, 0])
    assert "1.000 bits for mixed and 0.000 bits for even, so the two differ no more" in compared.summary
    assert painter.compare(mixed, np.eye(2)).baselines[1] is None


def test_the_usual_exercises_on_a_gamblers_ruin_of_any_size_and_odds(show):
    shown = show("gamblers-ruin:10:18/38", "--json", "--reach", 7, "--before", 2)
    odds = Fraction(20, 18)
    wins = [(odds ** min(max(stake - 2, 0), 5) - 1) / (odds**5 - 1) for stake in range(11)]
    # From above 7, a gambler may win outright, and never come down to it.
    wins[8:] = [(odds**3 - odds**above) / (odds**3 - 1) for above in (1, 2, 3)]
    assert shown["reach"] == pytest.approx(wins, rel=1e-13)
    assert painter.analyze(painter.load_artist("gamblers-ruin:10:18/38")).reach("7", "2", True).tolist() == wins
    assert shown["classes"] == [["0"], list("123456789"), ["10"]]
    fair = show("gamblers-ruin:8:1/2", "--json")
    variances = [Fraction(k * (8 - k) * (k**2 + (8 - k) ** 2 - 2), 3) for k in range(1, 8)]
    assert fair["exact_absorption"]["variance"] == list(map(str, variances))
    assert fair["absorption"]["variance"] == pytest.approx(variances)


@pytest.mark.parametrize(("name", "share"), [("ehrenfest:7", Fraction(1, 2)), ("ehrenfest:7:1/3", Fraction(1, 3))])
def test_an_urn_of_any_size_and_odds_is_binomial(show, name, share):
    binomial = [math.comb(7, k) * share**k * (1 - share) ** (7 - k) for k in range(8)]
    assert show(name, "--json")["exact_steady_states"] == [list(map(str, binomial))]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("oz:3",), "no size"),
        (("ehrenfest:0",), "from 1 to 255"),
        (("gamblers-ruin:5:2",), "not a probability"),
        (("oz", "--before", "Rain"), "needs --reach"),
        (("oz", "--reach", "Rain", "--before", "rain"), "before itself"),
    ],
)
def test_a_wrong_exercise_names_its_cause(show, arguments, cause):
    assert cause in show(*arguments, status=2)


@settings(max_examples=15)
@given(counts(), st.booleans())
def test_the_terminal_and_a_notebook_say_the_same_of_any_chain(weights, counted):
    artist = painter.new_chain(weights / weights.sum(1, keepdims=True))
    if counted:
        artist = painter.learn(weights.tolist(), tokens=bool(weights[0, 0]), order=1 + (len(weights) > 3))
    analysis = painter.analyze(artist)
    report, html = sections.chain_report(analysis, rows=16), analysis._repr_html_().replace("&#x27;", "'")
    text = "".join(page_text(report, {}).split())
    for section in report:
        assert "".join(section.words.split()) in text
        assert section.words.replace("<", "&lt;").replace(">", "&gt;") in html
        assert not re.search(r"\bnan\b|(After|From|after|at) \d+[ ,](?!step|stroke|point)", section.words)
