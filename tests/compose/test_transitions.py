"""What follows what in the matrix lies beside what in the picture. Stickiness and the start change the matrix shown."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import painter
from painter.color.oklab import nearest, to_lab
from painter.markov.edits import with_stickiness

SIZE, APART = (400, 300), 4


def pairs(painting, box=np.s_[:, :]):
    """Pixels a stroke apart, across and down."""
    grid = painting.in_medium("flat").image(SIZE)[box][::APART, ::APART]
    return [np.vstack([grid[part].reshape(-1, 3), grid[:, part].reshape(-1, 3)]) for part in (np.s_[1:], np.s_[:-1])]


def brokenness(painting, box=np.s_[:, :]):
    here, there = pairs(painting, box)
    return (np.linalg.norm(here.astype(float) - there, axis=1) > 24).mean()


def meetings(painting):
    here, there = (nearest(to_lab(pixels), painting.palette.lab) for pixels in pairs(painting))
    counts = np.zeros((len(painting.palette),) * 2)
    np.add.at(counts, (here, there), 1)
    return counts + counts.T


def painted(artist, **settings):
    return painter.paint(artist, **{"seed": 1, "aspect": 4 / 3, "layout": "hills", "style": 0} | settings)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.integers(1, 6), st.integers(1, 3), st.booleans(), st.floats(-1, 1))
def test_stickiness_keeps_the_steady_state(seed, size, order, tokens, stickiness):
    rng = np.random.default_rng(seed)
    samples = [rng.integers(0, size, rng.integers(4, 12)) for _ in range(3)]
    chain = painter.Chain.fit(samples, "abcdef"[:size], order=order, tokens=tokens)
    changed = with_stickiness(chain, stickiness)
    assert np.allclose(chain.steady_state @ changed.matrix, chain.steady_state, rtol=0, atol=1e-12)
    assert np.allclose(changed.steady_state, chain.steady_state, rtol=0, atol=1e-9)


def test_the_ends_of_stickiness_are_no_memory_and_long_runs(landscapes):
    memoryless, sticky = (painter.chain_for(landscapes, painter.Recipe(stickiness=end)) for end in (-1, 1))
    assert np.ptp(memoryless.matrix[1:-1], axis=0).max() < 1e-15
    assert sticky.shares @ np.diag(sticky.matrix)[1:-1] > 0.9


@pytest.mark.parametrize("subject", ["own", "hills", "photo"])
def test_color_breaks_up_steadily_as_memory_fades(artist_for, photo, subject, full_size):
    asked = {"photo": photo, "layout": "auto", "style": 0.7} if subject == "photo" else {"layout": subject}
    seen = [brokenness(painted(artist_for(subject), stickiness=level, **asked)) for level in (-1, -0.3, 0, 0.3, 1)]
    assert seen == sorted(seen, reverse=True)
    assert 1 - seen[0] < 0.75 * (1 - seen[2])  # this hand is broken already, so count the calm that is left
    assert seen[-1] < 0.7 * seen[2]


def test_a_flat_hand_lays_broken_color_too(prints, full_size):
    assert brokenness(painted(prints, stickiness=-1)) > 1.5 * brokenness(painted(prints))


def test_the_learned_matrix_leaves_the_target_alone(landscapes):
    assert painted(landscapes, strokes=100).usual_flows is None


def test_two_colors_interleave_when_raised_and_part_at_zero(landscapes, full_size):
    usual = painted(landscapes, mood="all")
    met, names = meetings(usual), usual.chain.names
    areas, unlike = met.sum(1), np.linalg.norm(usual.palette.lab[:, None] - usual.palette.lab, axis=2) > 0.08
    a, b = np.unravel_index((np.minimum.outer(areas, areas) * unlike * (met < 10)).argmax(), met.shape)
    raised = painter.with_probability(landscapes, names[a], names[b], 0.4)
    assert meetings(painted(raised, mood="all"))[a, b] > 5 * (met[a, b] + 2)

    a, b = np.unravel_index((met * unlike).argmax(), met.shape)
    parted = painter.with_probability(landscapes, names[a], names[b], 0)
    assert meetings(painted(parted, mood="all"))[a, b] < 0.4 * met[a, b]


def test_typed_sequences_show_their_order(tmp_path, full_size):
    colors = ["navy", "teal", "gold", "ivory"]
    (tmp_path / "runs.txt").write_text(" ".join(color for color in colors for _ in range(30)))
    (tmp_path / "turns.txt").write_text(" ".join(colors * 30))
    runs, turns = (painted(painter.learn(tmp_path / name)) for name in ("runs.txt", "turns.txt"))
    assert brokenness(turns) > 2 * brokenness(runs)


def test_a_retouch_keeps_the_broken_color_even_from_a_file(prints, tmp_path, full_size):
    plain, broken, box = painted(prints), painted(prints, stickiness=-1), np.s_[15:90, 60:340]
    opened = painter.open_painting(broken.save(tmp_path / "broken.png", size=(40, 30)))
    again = painter.edit(opened, painter.Edit.repaint(0.1, 0, 0.9, 0.35))
    assert brokenness(again, box) > (brokenness(plain, box) + brokenness(broken, box)) / 2


def test_stickiness_and_start_leave_the_things_where_they_were(landscapes):
    usual = painted(landscapes)
    for other in (painted(landscapes, stickiness=1), painted(landscapes, start=usual.chain.names[3])):
        assert [(each.id, each.box) for each in painter.things(other)] == [
            (each.id, each.box) for each in painter.things(usual)
        ]


def test_any_of_the_artists_colors_can_open_every_walk(tmp_path):
    (tmp_path / "strips.txt").write_text("red blue blue red\ngold red teal gold\n")
    artist = painter.learn(tmp_path / "strips.txt")
    for name in ("blue", "teal"):  # the second is not in the sample that is painted from
        painting = painter.paint(artist, seed=1, layout="hills", samples=(0,), stickiness=0.5, start=name.upper())
        assert painting.chain.matrix[0, painting.chain.place(name)] == 1
        opening = painting.state[np.diff(painting.walk, prepend=-1) > 0]
        assert {painting.chain.names[state] for state in opening} == {name}


def test_a_chain_without_tokens_begins_at_the_start():
    chain = painter.Chain.from_matrix([[0.5, 0.5], [0.5, 0.5]], ["red", "blue"])
    assert all(painter.paint(chain, seed=seed, layout="strip", start="blue").state[0] == 1 for seed in range(8))


@pytest.mark.parametrize("start", ["plaid", "END", "start"])
def test_a_start_that_is_no_color_is_refused(strips, start):
    with pytest.raises(painter.PainterError, match="teal"):
        painter.paint(strips, start=start)
