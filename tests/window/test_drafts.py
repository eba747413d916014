import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QTimer

from benchmarks.driving import wait_until
from painter.api.artists.library import load_artist
from painter.api.paintings.painting import paint
from painter.api.paintings.spec import PaintingSpec
from painter.compose.compose import drafted, laid_in
from painter.gui.canvas import view
from painter.render.replay import render

SIZE = (120, 90)


@pytest.fixture
def hills(user):
    user.workspace.adjust(layout="hills", strokes=400)
    user.settle()
    return user.painting


@pytest.mark.parametrize("medium", ["oil", "flat"])
def test_the_lay_in_is_the_paintings_first_stroke(medium, small_scenes):
    artist = load_artist("mira-solen")
    painting = paint(artist, seed=3, layout="hills", medium=medium, strokes=300, style=0)
    assert np.array_equal(render(laid_in(artist, painting.recipe), SIZE), render(painting, SIZE, upto=1))


def test_a_draft_has_the_chain_of_the_real_painting_and_looks_like_it(small_scenes):
    artist = load_artist("mira-solen")
    real = paint(artist, seed=3, layout="hills", stickiness=0.7, strokes=2000, style=0)
    rough, other = (drafted(artist, replace(real.recipe, composition_seed=seed)) for seed in (None, 4))
    assert np.array_equal(rough.chain.matrix, real.chain.matrix)
    wanted = render(real, SIZE).astype(int)
    assert np.abs(render(rough, SIZE) - wanted).mean() < 0.65 * np.abs(render(other, SIZE) - wanted).mean()


def test_a_draft_comes_first_only_while_a_scene_is_restyled(bare):
    events = []
    bare.workspace.drafted.connect(lambda _: events.append("draft"))
    bare.workspace.painted.connect(lambda _: events.append("painting"))
    bare.adjust(layout="blocks", style=0.5, strokes=100, aspect=4.0)
    bare.adjust(medium="ink")
    assert events == ["draft", "painting", "painting"]


def test_a_moving_slider_shows_drafts_which_are_never_kept(user, hills):
    user.workspace.findChild(QTimer).setInterval(60_000)  # the slider never rests
    user.workspace.drag(brush=2.0)
    user.settle()
    assert user.canvas.draft and user.painting is hills
    user.workspace.let_go()
    user.settle()
    assert not user.canvas.draft and user.canvas.finished
    assert np.array_equal(
        user.painting.strokes.points, paint(user.workspace.artist, user.painting.recipe).strokes.points
    )


def test_a_slider_held_still_gets_the_real_painting(user, hills):
    user.workspace.drag(brush=2.0)
    wait_until(lambda: user.painting.recipe.brush == 2 and user.canvas.finished)
    user.settle()
    assert not user.canvas.draft


def test_drafts_do_not_wait_for_the_painting_of_a_value_that_the_slider_has_left(user, hills, monkeypatch):
    begun, gate, painting = threading.Event(), threading.Event(), PaintingSpec.painting
    monkeypatch.setattr(PaintingSpec, "painting", lambda *given: (begun.set(), gate.wait(30), painting(*given))[-1])
    drafts = []
    user.workspace.drafted.connect(lambda draft: drafts.append(draft.recipe.brush))
    user.workspace.drag(brush=2.0)
    wait_until(begun.is_set)
    user.workspace.drag(brush=1.5)
    user.workspace.findChild(QTimer).stop()
    wait_until(lambda: 1.5 in drafts)
    assert user.painting is hills
    gate.set()


def test_a_canceled_painting_leaves_no_draft_behind(user, hills, monkeypatch):
    monkeypatch.setattr(view, "HURRY_SECONDS", 0)
    user.canvas.reveals = True
    gate = threading.Event()
    monkeypatch.setattr(PaintingSpec, "painting", lambda *_: gate.wait(30))
    user.workspace.paint(5)
    wait_until(lambda: user.canvas.draft)
    user.workspace.job.cancel()
    gate.set()
    user.settle()
    assert not user.canvas.draft and user.canvas.painting is hills
