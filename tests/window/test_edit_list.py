"""Undo and the history, with no window."""

import gc
import subprocess
import sys
import weakref
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from painter.api.artists.library import load_artist
from painter.api.history.edit_list import LARGE_DATA_LIMIT, UNDO_LIMIT, EditList
from painter.api.paintings.spec import PaintingSpec
from painter.model.recipe import Recipe


@pytest.fixture(scope="module")
def first():
    return PaintingSpec(load_artist("ada-strip"), Recipe(seed=1))


def starting_at(spec):
    edits = EditList()
    edits.change(spec)
    return edits


def test_it_needs_no_qt():
    check = "import sys, painter.api.history.edit_list; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_first_spec_cannot_be_undone(first):
    edits = starting_at(first)
    edits.undo()
    edits.redo()
    edits.step(-1)
    assert edits.current == first
    assert not (edits.can_undo or edits.can_redo)


@given(st.lists(st.sampled_from(["undo", "redo"]) | st.integers(1, 99), max_size=30))
def test_undo_and_redo_move_along_a_plain_list(first, moves):
    edits, line, place = starting_at(first), [None], 0
    for move in moves:
        if move == "undo":
            edits.undo()
            place = max(place - 1, 0)
        elif move == "redo":
            edits.redo()
            place = min(place + 1, len(line) - 1)
        else:
            edits.change(edits.current.adjusted(strokes=move))
            line, place = [*line[: place + 1], move], place + 1
        assert edits.current.recipe.strokes == line[place]
        assert (edits.can_undo, edits.can_redo) == (place > 0, place < len(line) - 1)


def test_a_drag_is_one_step(first):
    edits = starting_at(first)
    for brush in (1.2, 1.4, 1.6):
        edits.drag(first.adjusted(brush=brush))
    edits.go_to(edits.current)
    edits.drag(first.adjusted(brush=2.0))
    edits.undo()
    assert edits.current.recipe.brush == 1.6
    edits.undo()
    assert edits.current == first


def test_undo_keeps_the_seed_unless_it_changes_the_artist(first):
    edits = starting_at(first)
    edits.change(first.adjusted(brush=2.0))
    edits.go_to(edits.current.rerolled(7))
    edits.undo()
    assert edits.current.recipe == Recipe(seed=7)
    edits.open(PaintingSpec(replace(first.artist, name="Other"), Recipe(seed=9)))
    edits.undo()
    assert edits.current == first.rerolled(7)


def test_a_withdrawn_change_leaves_no_trace(first):
    edits = starting_at(first)
    edits.change(first.adjusted(strokes=1))
    edits.withdraw(first)
    assert edits.current == first
    assert not (edits.can_undo or edits.can_redo)


def test_painting_from_the_middle_of_the_history_loses_none_of_it(first):
    edits = starting_at(first)
    for seed in (1, 2, 3):
        edits.record(first.rerolled(seed))
    edits.step(-2)
    edits.record(first.rerolled(4))
    seeds = []
    while edits.can_step(-1):
        edits.step(-1)
        seeds.append(edits.current.recipe.seed)
    assert seeds == [3, 2, 1]


def test_old_steps_and_large_data_are_let_go(first):
    edits, artists = starting_at(first), weakref.WeakSet()
    for _ in range(2 * LARGE_DATA_LIMIT):
        artist = replace(first.artist, samples=first.artist.samples[:-1])
        artists.add(artist)
        edits.change(PaintingSpec(artist, first.recipe))
        edits.record(edits.current)
    gc.collect()
    assert len(artists) == LARGE_DATA_LIMIT + 1
    for strokes in range(1, UNDO_LIMIT + 11):
        edits.change(first.adjusted(strokes=strokes))
    while edits.can_undo:
        edits.undo()
    assert edits.current.recipe.strokes == 10
