import numpy as np
import pytest
from scipy.stats import chi2, chi2_contingency

from painter.markov.chain import Chain
from painter.markov.memory import chi_square_tail, choose_order, copying, memory_test
from painter.markov.walks import walk

NAMES = [f"s{place}" for place in range(32)]


def simulated(rng, states, order, steps):
    rows = rng.dirichlet(np.ones(states), (states,) * order).cumsum(-1)
    sequence = [0] * order
    for draw in rng.random(steps):
        sequence.append(int(rows[tuple(sequence[-order:])].searchsorted(draw)))
    return np.array(sequence)


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize(("states", "steps"), [(3, 2000), (6, 6000)])
def test_auto_finds_the_order(order, states, steps):
    rng = np.random.default_rng(order)
    assert [choose_order([simulated(rng, states, order, steps)], states).best for _ in range(5)] == [order] * 5


def test_auto_sees_past_an_order_that_tells_nothing():
    assert choose_order([np.array([0, 0, 1, 1] * 50)], 2, tokens=False).best == 2


@pytest.mark.parametrize(("states", "steps", "runs"), [(2, 3000, 400), (6, 90, 300)], ids=["dense", "sparse"])
def test_false_alarms_come_at_the_stated_rate(states, steps, runs, monkeypatch):
    monkeypatch.setattr("painter.markov.memory.MOST_SHUFFLES", 199)  # the fewest that are ranked
    rng, names = np.random.default_rng(3), NAMES[:states]
    chains = (Chain.from_matrix(rng.dirichlet(np.full(states, 2), states), names) for _ in range(runs))
    alarms = [memory_test([walk(chain, rng, steps)], names, tokens=False).remembers for chain in chains]
    assert 0.02 < np.mean(alarms) < 0.085


@pytest.mark.parametrize(("states", "steps"), [(3, 1000), (32, 30_000)])
def test_real_memory_is_found(states, steps):
    sequence = simulated(np.random.default_rng(0), states, 2, steps)
    assert memory_test([sequence], NAMES[:states]).remembers


def test_the_statistic_is_the_likelihood_ratio():
    memory = memory_test([simulated(np.random.default_rng(0), 3, 2, 3000)], NAMES[:3], tokens=False)
    tests = [chi2_contingency(table.counts, lambda_="log-likelihood") for table in memory.tables.values()]
    assert memory.statistic == pytest.approx(sum(test.statistic for test in tests))
    assert memory.freedom == sum(test.dof for test in tests) == 12


@pytest.mark.parametrize("seed", range(3))
def test_full_counts_are_judged_by_chi_square(seed):
    memory = memory_test([np.random.default_rng(seed).integers(0, 3, 3000)], NAMES[:3], tokens=False)
    assert memory.p_value == pytest.approx(chi2.sf(memory.statistic, 12))


def test_chance_is_measured_over_thin_and_full_counts_together():
    """The rare state follows only the first, so that one's counts are thin and the others' are full."""
    rng, memories = np.random.default_rng(0), []
    for _ in range(40):
        sequence = rng.integers(0, 4, 2000)
        sequence[rng.choice(np.flatnonzero(sequence[:-3] == 0), 3) + np.array([[1], [2]])] = [[4], [0]]
        memories.append(memory_test([sequence], NAMES[:5], tokens=False))
    assert {table.expected.min() < 5 for table in memories[0].tables.values()} == {True, False}
    expected, found = (np.mean([getattr(memory, name) for memory in memories]) for name in ("expected", "statistic"))
    assert expected == pytest.approx(found, rel=0.12)


@pytest.mark.parametrize("sequence", [[0], [0, 1, 2], [0, 1, 2, 1, 0]])
def test_too_little_data_gives_no_verdict(sequence):
    assert memory_test([np.array(sequence)], NAMES[:3], tokens=False).p_value is None


def test_copying_is_measured():
    sequences = [np.array([0, 1, 2]), np.array([3, 1, 0, 4])]
    replayed = [copying(Chain.fit(sequences, NAMES[:5], order=order), sequences, NAMES[:5]) for order in (1, 2)]
    assert replayed[0].replayed == pytest.approx(1 / 8 + 1 / 8)
    assert not replayed[0].mostly
    assert replayed[1].replayed == pytest.approx(1)
    assert replayed[1].mostly


@pytest.mark.parametrize("freedom", [0.3, 1, 2, 7, 36.5, 1_000, 250_000, 16_000_000])
def test_the_chi_square_tail_agrees_with_scipy(freedom):
    for chance in (1 - 1e-9, 0.9, 0.5, 0.3, 0.05, 1e-4, 1e-100):
        statistic = chi2.isf(chance, freedom)
        assert chi_square_tail(statistic, freedom, 2 * freedom) == pytest.approx(chance, rel=1e-6, abs=0)
