"""The strokes, in the order in which they are painted, are a true sample of the matrix shown."""

import json
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import painter
from painter.color.oklab import nearest, to_lab
from painter.render.replay import topmost

SUBJECTS = [*painter.LAYOUTS, "photo"]


def transitions(painting, order=slice(None)):
    """Counted from the colors on the canvas alone, with START and END around each walk."""
    states = nearest(to_lab(painting.strokes.color[order]), painting.palette.lab) + 1
    size = len(painting.chain.states)
    counts = np.zeros((size, size))
    for walk in np.split(states, np.flatnonzero(np.diff(painting.walk)) + 1):
        np.add.at(counts, (np.r_[0, walk], np.r_[walk, size - 1]), 1)
    return counts


def follows(counts, matrix):
    if counts[matrix == 0].any():
        return False
    expected = counts.sum(1, keepdims=True) * matrix
    # Pearson's test, with each row's thin cells pooled.
    thick = expected >= 5
    observed = np.column_stack([counts * thick, (counts * ~thick).sum(1)])
    expected = np.column_stack([expected * thick, (expected * ~thick).sum(1)])
    used = expected >= 1
    statistic = ((observed - expected)[used] ** 2 / expected[used]).sum()
    return stats.chi2.sf(statistic, used.sum() - used.any(1).sum()) > 1e-4


@pytest.mark.parametrize(
    ("artist", "subject"),
    [("views", "own"), *((each, name) for each in ("landscapes", "strips") for name in SUBJECTS if name != "own")],
)
def test_strokes_follow_the_matrix_and_shuffled_ones_do_not(artist, subject, photo, request):
    artist = request.getfixturevalue(artist)
    asked = {"photo": photo, "strokes": 6000} if subject == "photo" else {"layout": subject}
    paintings = []
    while sum(len(each.strokes) for each in paintings) < (6000 if artist.inferred else 1500):
        paintings.append(painter.paint(artist, seed=len(paintings), mood=3, style=0, **asked))
    matrix, rng = paintings[0].chain.matrix, np.random.default_rng(0)
    assert follows(sum(map(transitions, paintings)), matrix)
    assert not follows(sum(transitions(each, rng.permutation(len(each.strokes))) for each in paintings), matrix)


@pytest.mark.parametrize("stickiness", [-1, -0.5, 0.3, 1])
@pytest.mark.parametrize(("artist", "order"), [("landscapes", 1), ("landscapes", 2), ("prints", 1), ("strips", 1)])
def test_strokes_follow_the_matrix_at_every_stickiness(artist, order, stickiness, request):
    artist = painter.with_order(request.getfixturevalue(artist), order)
    painting = painter.paint(artist, seed=1, layout="hills", stickiness=stickiness, strokes=8000, style=0)
    assert follows(transitions(painting), painting.chain.matrix)
    assert not follows(transitions(painting), painter.chain_for(artist, painting.recipe.for_scene()).matrix)


def test_exact_length_strips_have_the_exact_probabilities(shared, tmp_path):
    for case in json.loads((shared / "chains" / "answers.json").read_text())["samples"]:
        file = tmp_path / "strips.txt"
        file.write_text("\n".join(map(" ".join, case["samples"])))
        artist, (length, exact) = painter.learn(file), case["exact_length"].values()
        if not exact:
            with pytest.raises(painter.PainterError, match=str(length)):
                painter.paint(artist, layout="strip", strokes=length)
            continue
        strips = [painter.paint(artist, seed=seed, layout="strip", strokes=length) for seed in range(30 * len(exact))]
        seen = Counter(" ".join(strip.palette.names[state] for state in strip.state) for strip in strips)
        assert strips[0].conditioned
        assert set(seen) == set(exact)
        expected = [float(Fraction(exact[strip])) * len(strips) for strip in seen]
        assert len(exact) == 1 or stats.chisquare(list(seen.values()), expected).pvalue > 1e-3


def canvas_share(paintings, name):
    shown = [(painting, topmost(painting, (160, 120))) for painting in paintings]
    return np.mean(
        [(painting.state[top[top >= 0]] == painting.palette.names.index(name)).mean() for painting, top in shown]
    )


def doubled(artist, name, file):
    chain = artist.chain
    matrix = chain.matrix.copy()
    matrix[:, chain.states.index(name)] *= 2
    rows = [
        ",".join([f'"{state}"', *map(repr, (row / row.sum()).tolist())])
        for state, row in zip(chain.states, matrix, strict=True)
    ]
    file.write_text("\n".join([",".join(["", *(f'"{state}"' for state in chain.states)]), *rows]))
    return painter.with_matrix(artist, file)


@pytest.mark.parametrize("layout", ["hills", "shapes", "blocks", "weave"])
@pytest.mark.parametrize("artist", ["landscapes", "strips"])
def test_doubling_a_colors_odds_raises_its_share_of_the_canvas(artist, layout, request, tmp_path):
    artist = request.getfixturevalue(artist)
    names = [artist.chain.names[place] for place in np.argsort(artist.chain.shares)[-4:-1]]
    # Three colors are pooled, since a layout may happen to give any one of them more than its share already.
    plain = [painter.paint(artist, seed=seed, layout=layout, mood="all", style=0, strokes=5000) for seed in range(2)]
    before = after = usual = raised = 0
    for name in names:
        edited, place = doubled(artist, name, tmp_path / "matrix.csv"), artist.chain.names.index(name)
        before += canvas_share(plain, name)
        after += canvas_share(
            [painter.paint(edited, seed=seed, layout=layout, mood="all", style=0, strokes=5000) for seed in range(2)],
            name,
        )
        usual, raised = usual + artist.chain.shares[place], raised + edited.chain.shares[place]
    # By a third at least, or in step with the chain where its own share rises little.
    assert after / before - 1 > min(0.4 * (raised / usual - 1), 1 / 3) > 0


def test_adventure_changes_the_matrix_shown(landscapes):
    usual, bold = (painter.paint(landscapes, seed=1, layout="weave", adventure=level) for level in (0, 1))
    assert np.trace(bold.chain.matrix) < np.trace(usual.chain.matrix)
    assert follows(transitions(bold), bold.chain.matrix)
    assert np.array_equal(painter.chain_for(landscapes, bold.recipe).matrix, bold.chain.matrix)


def test_an_edited_palette_color_is_the_one_painted(strips):
    painting = painter.paint(painter.with_color(strips, "teal", "#ff00ff"), seed=1, layout="currents")
    teal = painting.strokes.color[painting.state == painting.palette.names.index("teal")]
    assert np.abs(np.median(teal, axis=0) - (255, 0, 255)).max() < 40
    assert follows(transitions(painting), painting.chain.matrix)


def test_a_matrix_read_back_unchanged_paints_the_same(landscapes, tmp_path):
    painter.save_matrix(landscapes.chain, tmp_path / "matrix.csv")
    first, again = (
        painter.paint(artist, seed=2, mood="all", strokes=2000, style=0)
        for artist in (landscapes, painter.with_matrix(landscapes, tmp_path / "matrix.csv"))
    )
    assert np.array_equal(first.strokes.color, again.strokes.color)


def test_each_retouch_is_a_true_sample_of_its_own_matrix(landscapes):
    painting = painter.paint(landscapes, seed=3, layout="water", style=0)
    painting = painter.edit(painting, painter.Edit.recolor("sky-1", "orange"), painter.Edit.repaint(0, 0.6, 1, 1))
    rng = np.random.default_rng(0)
    for part in (painting.part(), *map(painting.part, painting.retouches)):
        assert np.array_equal(nearest(to_lab(part.strokes.color), part.palette.lab), part.state)
        assert follows(transitions(part), part.chain.matrix)
        assert not follows(transitions(part, rng.permutation(len(part.strokes))), part.chain.matrix)
    assert painter.analyze(landscapes, painting.part(painting.retouches[0])).chain is painting.retouches[0].chain
