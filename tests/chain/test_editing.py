import numpy as np
import pytest

from painter.api.analysis import analyze
from painter.api.artists import editing
from painter.api.artists.learning import with_order
from painter.api.paintings.painting import paint
from painter.base.errors import PainterError
from painter.markov.edits import starting_with, with_cell


def test_the_rest_of_an_edited_row_keeps_its_proportions(ada):
    chain = editing.with_probability(ada, "cream", "navy", 0.5).chain
    row = dict(zip(chain.states, chain.matrix[chain.place("cream")], strict=True))
    assert (row["navy"], row["gold"], row["teal"], row["cream"]) == (0.5, 0.25, 0.1875, 0.0625)
    assert np.array_equal(chain.observed, ada.chain.observed)


@pytest.mark.parametrize(
    "cell", [("END", "gold", 0.5), ("gold", "START", 0.5), ("START", "END", 1), ("gold", "teal", 2)]
)
def test_impossible_edits_are_refused(ada, cell):
    with pytest.raises(PainterError):
        editing.with_probability(ada, *cell)


def test_the_painting_follows_an_edit(ada):
    edited = editing.with_color(editing.with_probability(ada, "gold", "navy", 1), "navy", "#00ff00")
    painting = paint(edited, seed=1, layout="weave", strokes=500)
    gold, navy = painting.palette.indices(["gold", "navy"])
    assert set(painting.state[1:][painting.state[:-1] == gold]) == {navy}
    assert painting.palette.hex["navy"] == "#00ff00"
    assert np.array_equal(editing.without_edits(edited).chain.matrix, ada.chain.matrix)


@pytest.mark.parametrize("layout", ["strip", "weave"])
def test_a_trapped_chain_still_paints(ada, layout):
    painting = paint(editing.with_probability(ada, "gold", "gold", 1), seed=2, layout=layout)
    assert 0 < len(painting.state) < 100_000


def test_an_edit_returns_to_order_1_with_a_notice(ada):
    before = with_order(ada, 3)
    after = editing.with_probability(before, "gold", "gold", 0.5)
    assert after.chain.order == 1
    assert "order 3 to order 1" in editing.order_notice(before, after)


def test_a_mood_has_its_own_analysis_and_can_be_edited(ada):
    painting = paint(ada, seed=1, layout="weave", samples=(0, 3))
    mood, whole = analyze(ada, painting), analyze(ada, painting, whole=True)
    assert (mood.of_painting, mood.places, whole.of_painting, len(whole.places)) == (True, (0, 3), False, 12)
    assert mood.painted == pytest.approx(mood.chain.shares, abs=0.05)
    assert whole.painted_area.sum() == pytest.approx(1)
    one = paint(ada, seed=1, layout="strip", samples=(1,)).chain
    assert editing.with_probability(ada, "gold", "gold", 0.1, chain=one).chain.names == one.names != ada.chain.names


def test_what_an_emptied_start_row_shares_out_never_goes_to_end(fit):
    assert with_cell(fit("abc"), 0, 1, 0.5).matrix[0].tolist() == [0, 0.5, 0.25, 0.25, 0]


def test_an_opening_color_that_a_mood_lacks_goes_on_as_in_the_whole(fit):
    chain = starting_with(fit("ab"), "C", fit("ab", "cb", "cb", "cb", "c"))
    assert chain.states == ("START", "a", "b", "c", "END")
    assert chain.matrix[[0, 3]].tolist() == [[0, 0, 0, 1, 0], [0, 0, 0.75, 0, 0.25]]
    assert (chain.counts[2].tolist(), chain.visits.tolist()) == ([0, 0, 0, 0, 1], [1, 1, 0])
