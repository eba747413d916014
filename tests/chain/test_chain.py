import itertools
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components
from scipy.stats import binomtest, entropy

from painter.api.analysis import analyze
from painter.base.errors import PainterError
from painter.markov.chain import Chain
from painter.markov.edits import tempered

lines = st.lists(st.text("abcd", min_size=1, max_size=12), min_size=1, max_size=5)


def bare(matrix):
    return Chain.from_matrix(matrix, [f"s{place}" for place in range(len(matrix))])


@st.composite
def matrices(draw):
    size = draw(st.integers(1, 7))
    row = st.lists(st.sampled_from([0, 0, 0, 1, 2, 7]), min_size=size, max_size=size).filter(any)
    weights = np.array(draw(st.lists(row, min_size=size, max_size=size)))
    return weights / weights.sum(1, keepdims=True)


def test_nothing_is_counted_across_samples_or_gaps(fit):
    chain = fit("ab-c", "cd")
    counted = {(chain.states[row], chain.states[column]) for row, column in np.argwhere(chain.counts)}
    assert counted == {("START", "a"), ("a", "b"), ("c", "END"), ("START", "c"), ("c", "d"), ("d", "END")}


def test_a_context_that_a_gap_cuts_short_is_counted_once(fit):
    chain = fit("abc-ab", "cabb", tokens=False, order=3)
    counts = {"".join(chain.context(row)): chain.row(row, chain.rows.count).tolist() for row in range(len(chain.rows))}
    assert (counts["ab"], counts["ca"], counts["cab"]) == ([0, 1, 1], [0, 1, 0], [0, 1, 0])
    assert "bc" not in counts


def test_a_weight_counts_like_copies_but_is_no_more_evidence(fit):
    weighted, copied = fit("abb", "ba", "c", weights=[2, 1, 0], order=2), fit("abb", "abb", "ba", order=2)
    assert weighted.names == ("a", "b")
    assert np.array_equal(weighted.counts, copied.counts)
    assert np.array_equal(weighted.rows.probability, copied.rows.probability)
    assert (weighted.evidence[:-1] < copied.evidence[:-1]).all()


def test_a_state_that_is_never_left_restarts_from_the_observed_shares(fit):
    chain = fit("aabc", tokens=False)
    assert chain.assumed == (2,)
    assert chain.matrix[2].tolist() == [0.5, 0.25, 0.25]


@pytest.mark.parametrize(("samples", "order", "cause"), [(("--",), 1, "no steps"), (("ab", "a"), 3, "at least 3")])
def test_too_little_to_learn_from_is_refused(fit, samples, order, cause):
    with pytest.raises(PainterError, match=cause):
        fit(*samples, order=order)


def test_a_chain_checks_itself(fit):
    with pytest.raises(PainterError, match=r"s1 sums to 0\.9"):
        bare([[1, 0], [0.4, 0.5]])
    with pytest.raises(PainterError, match="at least one stroke"):
        Chain.from_matrix([[0, 0.5, 0.5], [0, 0, 1], [0, 0, 0]], ["START", "a", "END"])
    with pytest.raises(PainterError, match="contexts do not match"):
        replace(fit("abab", order=2), contexts=fit("abcabc", order=2).contexts)


@given(lines, st.integers(1, 4))
def test_a_fitted_chain_has_the_observed_shares_and_length(fit, samples, order):
    chain = fit(*samples, order=min(order, max(map(len, samples))))
    text = "".join(samples)
    assert chain.shares == pytest.approx([text.count(name) / len(text) for name in chain.names])
    assert chain.expected_length == pytest.approx(len(text) / len(samples))
    assert chain.forecast(chain.steady_state, 3) == pytest.approx(chain.steady_state)


@given(matrices())
def test_structure_agrees_with_the_definitions(matrix):
    chain, size = bare(matrix), len(matrix)
    count, part = connected_components(matrix, connection="strong")
    parts = [tuple(np.flatnonzero(part == number)) for number in range(count)]
    assert list(chain.classes) == sorted(parts)
    assert list(chain.closed_classes) == sorted(p for p in parts if np.allclose(matrix[np.ix_(p, p)].sum(1), 1))
    powers = {n: np.linalg.matrix_power(matrix, n) for n in range(1, size**2 + 2)}
    assert chain.first_positive_power == next((n for n, power in powers.items() if power.all()), None)
    for closed, period in zip(chain.closed_classes, chain.periods, strict=True):
        assert period == np.gcd.reduce([n for n, power in powers.items() if power[closed[0], closed[0]]])


@given(matrices())
def test_the_steady_state_is_where_walks_average_out(matrix):
    chain = bare(matrix)
    lazy = bare((matrix + np.eye(len(matrix))) / 2).power(2**20)
    assert chain.steady_state == pytest.approx(chain.opening @ lazy, abs=1e-9)
    for row, floats in zip(analyze(chain).exact.steady_states, chain.steady_states, strict=True):
        assert (row @ analyze(chain).fractions == row).all()
        assert sum(row) == 1
        np.testing.assert_allclose(floats, row.astype(float), rtol=1e-13)


@pytest.mark.parametrize("size", [3, 12, 64, 256])
@pytest.mark.parametrize("parts", [1, 2, 7])
def test_steady_states_keep_13_digits_however_nearly_the_chain_splits(size, parts):
    """Flows made of whole cycles balance at every state, so each state's total flow is its exact steady weight."""
    rng = np.random.default_rng(size + parts)
    flows = np.zeros((size, size), object)
    groups = np.array_split(np.arange(size), min(parts, size))
    cycles = [(rng.permutation(group)[: rng.integers(1, 40)], 10**14) for group in groups for _ in range(60)]
    for cycle, weight in [*cycles, (rng.permutation(size), 1)]:
        flows[cycle, np.roll(cycle, 1)] += weight * int(rng.integers(1, 1000))
    totals = flows.sum(1)
    wanted = [float(Fraction(total, totals.sum())) for total in totals]
    np.testing.assert_allclose(bare((flows / totals[:, None]).astype(float)).steady_state, wanted, rtol=1e-13)


def test_facts_of_a_two_state_chain_match_their_formulas():
    chain = bare([[0.9, 0.1], [0.05, 0.95]])
    assert chain.mean_runs == pytest.approx([10, 20])
    assert chain.return_times == pytest.approx([3, 1.5])
    assert analyze(chain).entropy_rate == pytest.approx(0.4689956 / 3 + 2 * 0.2863970 / 3)
    assert chain.mixing_time == next(n for n in itertools.count() if 2 / 3 * 0.85**n <= 1 / 4)
    assert bare([[0, 1], [1, 0]]).mixing_time is None


def test_intervals_are_wilson_s(fit):
    low, high = np.moveaxis(fit("aaabaaaab", tokens=False).intervals, -1, 0)
    assert (low[0, 1], high[0, 1]) == pytest.approx(tuple(binomtest(2, 7).proportion_ci(method="wilson")))


def test_weighing_every_sample_more_narrows_no_interval(fit):
    plain, heavy = (fit("aaab", "abab", weights=[weight] * 2).intervals for weight in (1, 50))
    np.testing.assert_allclose(heavy, plain)


@pytest.mark.parametrize("adventure", [-1, 0, 1])
def test_the_entropy_rate_and_forecasts_at_a_higher_order_are_those_of_its_walks(fit, adventure):
    chain = tempered(fit("aaaaaaaaaaaabab", "aaaaaaaabbabaab", "bbbaaaaaaaaaaa", order=3), adventure)
    following = {chain.context(row): chain.row(row) for row in range(len(chain.rows))}
    contexts = list(following)
    matrix = np.zeros((len(contexts),) * 2)
    for row, context in enumerate(contexts):
        for state, chance in zip(chain.states, following[context], strict=True):
            if chance:
                matrix[row, contexts.index(("START",) if state == "END" else (*context, state)[-3:])] += chance
    use = bare(matrix).steady_state
    bits = use @ [entropy(row, base=2) for row in following.values()] / use[1:].sum()
    assert analyze(chain).entropy_rate == pytest.approx(bits, rel=1e-4)
    assert chain.forecast(chain.steady_state, 3) == pytest.approx(chain.steady_state, abs=1e-4)


def test_a_forecast_at_a_higher_order_remembers(fit):
    start = np.array([1.0, 0])
    assert fit("aabb" * 9 + "aa", tokens=False, order=2).forecast(start, 2) == pytest.approx([0, 1], abs=1e-9)
    assert fit("aabb" * 9 + "a", tokens=False).forecast(start, 2) == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("order", [1, 3])
def test_adventure_changes_the_surprise_but_not_the_zeros_or_the_length(order):
    rng = np.random.default_rng(0)
    sequences = [
        np.repeat(rng.choice(5, 200, p=[0.5, 0.2, 0.2, 0.05, 0.05]), rng.geometric(0.5, 200)) for _ in range(6)
    ]
    chain = Chain.fit(sequences, list("abcde"), order=order)
    tame, wild = tempered(chain, -1), tempered(chain, 1)
    assert tempered(chain, 0) is chain
    assert analyze(tame).entropy_rate < analyze(chain).entropy_rate < analyze(wild).entropy_rate
    for other in (tame, wild):
        assert np.array_equal(other.matrix > 0, chain.matrix > 0)
        assert other.expected_length == pytest.approx(chain.expected_length, rel=0.1)


@pytest.mark.parametrize("tokens", [True, False])
def test_gaps_at_the_ends_of_a_sample_and_empty_samples_count_for_nothing(tokens):
    plain = Chain.fit([[0, 1, -1, 1], [1, 0]], "ab", weights=[1, 3], tokens=tokens)
    padded = Chain.fit([[], [-1, 0, 1, -1, 1], [-1], [1, 0, -1, -1]], "ab", weights=[5, 1, 7, 3], tokens=tokens)
    assert padded.counts.tolist() == plain.counts.tolist()
    assert padded.counts[padded.inner, padded.inner].tolist() == [[0, 1], [3, 0]]


def test_each_closed_class_has_its_own_period():
    assert bare(np.eye(6)[[1, 0, 3, 4, 2, 0]]).periods == (2, 3)


def test_the_end_of_a_sample_has_that_sample_s_weight_at_any_order(fit):
    chain = fit("ab", "abb", weights=[1, 3], order=2)
    context, chances = chain.row_after(np.array([0, 1]))
    assert (context, chances.tolist()) == (("a", "b"), [0, 0, 0.75, 0.25])


def test_what_the_tokens_rule_out_has_no_interval(fit):
    bounds = fit("ab", "abb").intervals
    assert not bounds[:-1, 0].any() and not bounds[0, -1].any()
    assert bounds[-1].tolist() == [[1, 1], [0, 0], [0, 0], [0, 0]]
