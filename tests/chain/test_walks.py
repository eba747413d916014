from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from painter.base import limits
from painter.base.errors import PainterError
from painter.markov import walks as sampling
from painter.markov.chain import Chain
from painter.markov.edits import with_cell
from painter.markov.walks import walk, walks


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def spelled(chain, states):
    return "".join(chain.names[state] for state in states)


def assert_follows(seen, chances):
    assert set(seen) <= set(chances)
    if len(chances) > 1:
        expected = np.array(list(chances.values()), float)
        assert chisquare([seen[key] for key in chances], expected / expected.sum() * seen.total()).pvalue > 0.001


def chances_of(samples, order, length):
    """Every painting of this length with its probability, by counting in the text itself."""
    texts = ["^" * order + sample + "$" for sample in samples]
    grams = Counter(text[at : at + order + 1] for text in texts for at in range(len(text) - order))
    paths = {"^" * order: Fraction(1)}
    for _ in range(length + 1):
        paths = {
            path + gram[-1]: chance * count / sum(n for other, n in grams.items() if other[:-1] == gram[:-1])
            for path, chance in paths.items()
            for gram, count in grams.items()
            if path.endswith(gram[:-1])
        }
    return {path[order:-1]: chance for path, chance in paths.items() if path.endswith("$")}


def test_exact_lengths_match_the_answers(answers, rng):
    for case in answers["samples"]:
        names, wanted = case["states"][1:-1], case["exact_length"]
        chain = Chain.fit([np.array([names.index(name) for name in sample]) for sample in case["samples"]], names)
        if not wanted["probabilities"]:
            with pytest.raises(PainterError, match="nearest possible length is 2"):
                walk(chain, rng, wanted["length"])
            continue
        runs = 1500 if len(wanted["probabilities"]) > 1 else 20
        seen = Counter(" ".join(names[state] for state in walk(chain, rng, wanted["length"])) for _ in range(runs))
        assert_follows(seen, {text: Fraction(chance) for text, chance in wanted["probabilities"].items()})


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_a_bridge_is_exact_at_any_order(fit, rng, order):
    samples = "aabab", "abbaab", "baaabaa", "ababbb", "bbaababa", "aaaabab"
    chain = fit(*samples, order=order)
    seen = Counter(spelled(chain, walk(chain, rng, 6)) for _ in range(1200))
    assert_follows(seen, chances_of(samples, order, 6))


@pytest.mark.parametrize("total", [5, 45])
def test_whole_walks_are_conditioned_exactly_even_where_the_chain_mixes_slowly(rng, total):
    """A walk keeps to a or to b, and b ends far sooner, so conditioning on an end tilts even the first step."""
    matrix = np.array([[0, 0.7, 0.3, 0], [0, 0.99, 0, 0.01], [0, 0, 0.9, 0.1], [1, 0, 0, 0]])
    chain = Chain.from_matrix(matrix, ["START", "a", "b", "END"])
    opening, closing = matrix[0, 1:3], matrix[1:3, 3]
    step = matrix[1:3, 1:3] + np.outer(closing, opening)
    joint = opening[:, None] * np.linalg.matrix_power(step, total - 1) * closing
    seen = Counter(tuple(walks(chain, rng, total).states[[0, -1]]) for _ in range(2000))
    assert_follows(seen, dict(np.ndenumerate(joint)))


@given(st.lists(st.text("abc", min_size=4, max_size=9), min_size=1, max_size=3), st.integers(1, 4), st.integers(1, 70))
def test_walks_use_only_what_was_seen_and_fill_the_nearest_total(fit, samples, order, total):
    chain = fit(*samples, order=order)
    result = walks(chain, np.random.default_rng(total), total)
    texts = ["^" * order + sample + "$" for sample in samples]
    grams = {text[at : at + order + 1] for text in texts for at in range(len(text) - order)}
    for number in range(result.walk[-1] + 1):
        text = "^" * order + spelled(chain, result.states[result.walk == number]) + "$"
        assert all(text[at : at + order + 1] in grams for at in range(len(text) - order))
    contexts, possible = {"^" * order}, []
    for length in range(1, total + 12):
        contexts = {gram[1:] for gram in grams if gram[:-1] in contexts and gram[-1] != "$"}
        if any(context + "$" in grams for context in contexts):
            possible.append(length)
            contexts.add("^" * order)
    assert len(result.states) == min(possible, key=lambda length: abs(length - total))


def test_a_long_bridge_on_a_periodic_chain(fit, rng):
    chain = fit("abc", "abcabc", "adcabc")
    assert len(walk(chain, rng, 90_000)) == 90_000
    assert len(walks(chain, rng, 90_001).states) == 90_000
    with pytest.raises(PainterError, match="90,000"):
        walk(chain, rng, 90_001)


def test_a_state_out_of_reach_does_not_hide_a_long_bridge(rng):
    matrix = [[0, 1, 0, 0], [0, 0.5, 0, 0.5], [0, 0.001, 0.999, 0], [1, 0, 0, 0]]
    assert len(walk(Chain.from_matrix(matrix, ["START", "a", "b", "END"]), rng, 2000)) == 2000


def test_the_nearest_total_is_never_past_the_limit_on_strokes(fit, rng):
    assert len(walks(fit("abc"), rng, limits.STROKES).states) == limits.STROKES // 3 * 3


def test_a_backward_pass_too_large_to_keep_gives_the_same_walk(fit, monkeypatch):
    chain = fit("".join(np.random.default_rng(0).choice(list("abcdef"), 400)), order=4)
    kept = walk(chain, np.random.default_rng(2), 700)
    monkeypatch.setattr(sampling, "KEPT_NUMBERS", 20_000)
    assert np.array_equal(walk(chain, np.random.default_rng(2), 700), kept)


def test_free_walks_have_the_expected_length(fit, rng):
    chain = fit("abab", "aabbaabbab", "b")
    assert np.mean([len(walk(chain, rng)) for _ in range(3000)]) == pytest.approx(5, rel=0.06)


def test_an_unseen_context_backs_off(fit, rng):
    chain = fit("abcabd", "ba", tokens=False, order=3)
    text = spelled(chain, walk(chain, rng, 3000))
    after_ab = {text[at + 3] for at in range(len(text) - 3) if text[at : at + 3] == "cab"}
    assert after_ab == {"d"}  # the longest context wins, though ab alone also leads to c
    assert {"da", "db", "dc", "dd"} <= {text[at : at + 2] for at in range(len(text))}


def test_a_trap_never_hangs(fit, rng):
    chain = fit("ab")
    trapped = with_cell(chain, chain.place("b"), chain.place("END"), 0)
    assert trapped.expected_length == np.inf
    assert len(walks(trapped, rng, 1000).states) == 1000
    assert len(walk(trapped, rng)) < 1000
    with pytest.raises(PainterError, match="END cannot be reached"):
        walk(trapped, rng, 10)


def test_the_largest_draw_gives_the_last_state():
    class Highest:
        def random(self, size):
            return np.full(size, 1 - 2**-53)

    chain = Chain.from_matrix(np.full((10, 10), 0.1), list("abcdefghij"))
    assert spelled(chain, walk(chain, Highest(), 3)) == "jjj"


@pytest.mark.parametrize(("order", "tokens"), [(1, True), (3, True), (2, False)])
def test_each_step_is_explained_by_its_own_row(fit, rng, order, tokens):
    chain = fit("abcab", "bbcac", "cabba", order=order, tokens=tokens)
    result = walks(chain, rng, 60)
    for step, state in enumerate(result.states):
        walked = result.states[:step][result.walk[:step] == result.walk[step]]
        context, row = chain.row_after(walked)
        assert row[state + tokens] > 0
        before = ["START"] * tokens + list(spelled(chain, walked))
        assert list(context) == before[len(before) - len(context) :]
        assert len(context) == min(order, len(before)) or not tokens
