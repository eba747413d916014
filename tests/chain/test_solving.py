"""Absorption, passage times, eigenvalues and reversibility, against answers that are known in closed form."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import painter


def solved(name, **options):
    return painter.analyze(painter.load_artist(name), **options)


def exactly(text):
    return [[Fraction(cell) for cell in row.split()] for row in text.split(";")]


def agree(exact, rough, text):
    wanted = np.array(exactly(text)).reshape(exact.shape)
    assert exact.tolist() == wanted.tolist()
    assert {type(value) for value in exact.flat} == {Fraction}
    assert rough == pytest.approx(wanted.astype(float), rel=1e-13, abs=1e-15)


def line(size, up):
    """A walk between two absorbing ends, or with `up` an array, between two that reflect."""
    ups = np.broadcast_to(up, size)
    matrix = np.diag(ups[:-1], 1) + np.diag(1 - ups[1:], -1)
    if np.isscalar(up):
        matrix[[0, -1]] = np.eye(size)[[0, -1]]
    return matrix


def test_the_land_of_oz():
    oz = solved("oz")
    agree(oz.exact.steady_states, oz.chain.steady_states, "2/5 1/5 2/5")
    agree(oz.exact.passage_times, oz.passage_times, "0 4 10/3; 8/3 0 8/3; 10/3 4 0")
    agree(oz.exact.power(2), oz.power(2), "7/16 3/16 3/8; 3/8 1/4 3/8; 3/8 3/16 7/16")
    assert oz.spectrum == exactly("1 1/4 -1/4")[0]
    assert (oz.reversible, oz.absorption) == (True, None)


def test_the_ehrenfest_urn():
    urn = solved("ehrenfest")
    agree(urn.exact.steady_states, urn.chain.steady_states, "1/16 1/4 3/8 1/4 1/16")
    times = "0 1 8/3 19/3 64/3; 15 0 5/3 16/3 61/3; 56/3 11/3 0 11/3 56/3; 61/3 16/3 5/3 0 15; 64/3 19/3 8/3 1 0"
    agree(urn.exact.passage_times, urn.passage_times, times)
    assert urn.spectrum == exactly("1 -1 1/2 -1/2 0")[0]
    assert urn.reversible


def test_the_drunkards_walk():
    walk = solved("drunkards-walk", start="1")
    exact, rough = walk.exact.absorption, walk.absorption
    agree(exact.fundamental, rough.fundamental, "3/2 1 1/2; 1 2 1; 1/2 1 3/2")
    agree(exact.steps, rough.steps, "3 4 3")
    agree(exact.probabilities, rough.probabilities, "3/4 1/4; 1/2 1/2; 1/4 3/4")
    agree(walk.exact.long_run(walk.opening), walk.shares, "3/4 0 0 0 1/4")
    assert walk.eigenvalues == pytest.approx([1, 1, 0.5**0.5, -(0.5**0.5), 0])
    assert walk.reversible is None
    assert walk.running_shares("0", walks=400, steps=200)[:, -1].mean() == pytest.approx(0.75, abs=0.06)


def test_the_gamblers_ruin():
    exact, odds = solved("gamblers-ruin").exact.absorption, Fraction(3, 2)
    wins = [(odds**stake - 1) / (odds**5 - 1) for stake in range(1, 5)]
    assert exact.probabilities[:, 1].tolist() == wins
    assert exact.steps.tolist() == [5 * (stake - 5 * win) for stake, win in enumerate(wins, 1)]


def test_256_states_keep_their_digits_over_70_orders_of_magnitude():
    urn = painter.analyze(line(256, 1 - np.arange(256) / 255))
    onward = [Fraction(sum(math.comb(255, j) for j in range(k + 1)), math.comb(254, k)) for k in range(255)]
    assert urn.passage_times.diagonal(1) == pytest.approx(np.array(onward, float), rel=1e-11)
    assert np.sort(urn.eigenvalues.real) == pytest.approx(np.linspace(-1, 1, 256))
    assert urn.reversible
    ruin = painter.analyze(line(256, 0.4))
    wins = (1.5 ** np.arange(1, 255) - 1) / (1.5**255 - 1)
    assert ruin.absorption.probabilities[:, 1] == pytest.approx(wins, rel=1e-11, abs=0)
    assert ruin.eigenvalues[2] == pytest.approx(2 * 0.24**0.5 * math.cos(math.pi / 255))


def test_a_steady_state_that_spans_more_than_a_float_does(show):
    assert solved("ehrenfest:255:0.999").shares[-2:] == pytest.approx([0.255 * 0.999**254, 0.999**255], rel=1e-12)
    shown = " ".join(show("ehrenfest:255:0.999").split())
    assert ("77.5%" in shown, "may never get there" in shown) == (True, False)


def test_a_time_past_the_largest_float_is_infinite_and_no_crash():
    matrix = line(256, 0.001)
    matrix[0] = np.eye(256)[1]
    analysis = painter.analyze(matrix)
    assert (analysis.absorption.steps[0], analysis.absorption.probabilities.min()) == (np.inf, 1)
    assert "takes ∞ steps" in analysis._repr_html_()


def test_where_a_walk_ends_is_known_even_if_it_takes_longer_than_any_float(show, two_far_ends):
    shown = show("--matrix", two_far_ends, "--json")["absorption"]
    assert set(shown["steps"]) == {None}
    assert np.array(shown["probabilities"]) == pytest.approx(np.full((29, 2), [0.75, 0.25]))
    assert "takes ∞ steps" in " ".join(show("--matrix", two_far_ends).split())


@st.composite
def matrices(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    size = draw(st.sampled_from([1, 2, 3, 5, 6, 9, 47]))
    counts = rng.integers(1, 5, (size, size)) * (rng.random((size, size)) < draw(st.sampled_from([1, 2, 4])) / size)
    counts = np.triu(counts) if draw(st.booleans()) else counts
    counts += np.diag(~counts.any(1))
    return counts / counts.sum(1, keepdims=True)


@given(matrices())
def test_any_chain_agrees_with_solving_for_one_target_at_a_time(matrix):
    analysis, size = painter.analyze(matrix), len(matrix)
    for target in range(size):
        stopped = matrix.copy()
        stopped[target] = np.eye(size)[target]
        reaches = np.linalg.matrix_power((stopped > 0) | np.eye(size, dtype=bool), size)
        sure = np.flatnonzero(~reaches[:, ~reaches[:, target]].any(1) & (np.arange(size) != target))
        wanted = np.where(np.arange(size) == target, 0, np.inf)
        wanted[sure] = np.linalg.solve(np.eye(len(sure)) - matrix[np.ix_(sure, sure)], np.ones(len(sure)))
        assert analysis.passage_times[:, target] == pytest.approx(wanted, rel=1e-7)
    if absorbed := analysis.absorption:
        moves = matrix[np.ix_(absorbed.transient, absorbed.transient)]
        assert absorbed.fundamental == pytest.approx(np.linalg.inv(np.eye(len(moves)) - moves), abs=1e-8)
    assert (analysis.eigenvalues**2).sum() == pytest.approx(np.trace(matrix @ matrix), abs=1e-6)
    assert (np.diff(np.abs(analysis.eigenvalues)) < 1e-11).all()
    if analysis.chain.irreducible:
        flows = analysis.shares[:, None] * matrix
        assert analysis.reversible == np.allclose(flows, flows.T)
    if analysis.exact:
        assert analysis.exact.passage_times.astype(float) == pytest.approx(analysis.passage_times)


def test_show_prints_the_solved_chain_as_json(show):
    shown = show("drunkards-walk", "--json", "--from", 1, "--steps", 2)
    assert shown["absorption"]["transient"] == ["1", "2", "3"]
    assert shown["absorption"]["steps"] == pytest.approx([3, 4, 3])
    assert shown["exact_absorption"]["probabilities"][0] == ["3/4", "1/4"]
    assert shown["passage_times"][1] == [None, 0, None, None, None]
    assert (shown["eigenvalues"][:2], shown["reversible"]) == ([[1, 0], [1, 0]], None)
    assert shown["exact_forecast"] == shown["exact_power"][1] == ["1/2", "1/4", "0", "1/4", "0"]
    assert shown["long_run"] == pytest.approx([0.75, 0, 0, 0, 0.25])


def test_the_words_do_not_mislead(show):
    def said(*arguments):
        return " ".join(show(*arguments).split())

    assert "These hold if every start is equally likely" in said("gamblers-ruin")
    assert "These hold from a start at state 2" in said("gamblers-ruin", "--from", 2)
    assert "Rainy and Windy tie as the likeliest" in said("weather", "--from", "Cloudy", "--steps", 1)
    assert "x₀ = 1/4 x₁ 1/16" in said("ehrenfest")


def test_a_forecast_from_cream(ada):
    wanted = dict.fromkeys(ada.chain.states, 0) | {"cream": 1 / 8, "gold": 1 / 2, "teal": 3 / 8}
    assert painter.analyze(ada).forecast("cream") == wanted


def test_a_tiny_p_value_is_not_credited_to_a_dozen_shuffles():
    from painter.api.analysis.words import about_memory

    steps = np.append(np.random.default_rng(0).integers(0, 4, 60_000).repeat(2), [5, 0])
    said = about_memory(painter.analyze(painter.learn(steps, tokens=False)))
    assert "p < 0.0001, read off a chi-square curve fitted to" in said


def test_a_chance_near_the_smallest_float_is_still_shown():
    analysis = painter.analyze([[1, 1e-310], [0.5, 0.5]])
    assert 0 < analysis.entropy_rate < 1e-300
    assert "Entropy rate" in analysis._repr_html_()
