"""One table over every registered medium."""

import os
import pickle
import subprocess
import sys
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from painter.model.strokes import FREE, REACH, Regions, Strokes, Tip
from painter.render.media import MEDIA
from painter.render.replay import Renderer, Replay, render

SIZE = (301, 299)
BLUE, YELLOW, DARK, GRAY = (30, 70, 190), (245, 215, 40), (30, 30, 40), (128, 128, 128)
WHOLE = [[-1, -1], [2, -1], [2, 2], [-1, 2]]


def shrunk(image, times):
    height, width, channels = image.shape
    return image.reshape(height // times, times, width // times, times, channels).mean(axis=(1, 3))


def test_threads_bands_and_replay_give_the_same_pixels(maker):
    surface = maker.scatter(1500)
    whole = render(surface, SIZE, threads=1)
    assert whole.shape == (299, 301, 3) and whole.std() > 20
    assert np.array_equal(render(surface, SIZE, threads=5), whole)
    assert np.array_equal(np.concatenate(list(Renderer(surface, SIZE, threads=3).bands())), whole)
    replay = Replay(surface, SIZE)
    frames = {count: replay.seek(count) for count in (0, 1, 700, 30, 701, 1500)}
    for count, frame in frames.items():
        assert np.array_equal(frame, render(surface, SIZE, upto=count))
    assert np.array_equal(frames[1500], whole)


def test_a_print_scaled_down_is_the_preview(maker):
    surface, corner = maker.scatter(3000), (0, 0, 2 / 3, 2 / 3)
    printed = render(surface, (1200, 1200), view=corner)
    for side in (80, 400):
        large, small = shrunk(printed, 1200 // side), render(surface, (side, side), view=corner)
        assert np.corrcoef(large.ravel(), small.ravel())[0, 1] > 0.96
        assert np.abs((large - small).mean(axis=(0, 1))).max() < 2


def test_a_view_is_a_crop_with_ground_past_the_canvas(maker):
    surface = maker.scatter(1500)
    whole, shifted = render(surface, (400, 400)), render(surface, (400, 400), view=(0.2525, -0.5, 1.2525, 0.5))
    assert np.abs(shifted[200:, :299] - whole[:200, 101:].astype(int)).mean() < 0.05
    assert (shifted[:200] == maker.ground).all() and (shifted[:, 299:] == maker.ground).all()


@pytest.mark.parametrize("color", [DARK, GRAY, BLUE, YELLOW, (240, 240, 235)])
def test_many_layers_keep_their_color(maker, color):
    image = render(maker.scatter(20_000, color, region=FREE), (150, 150), view=(0.3, 0.3, 0.675, 0.675))
    assert np.abs(image.mean(axis=(0, 1)) - color).max() < 7


def test_the_top_stroke_dominates(maker):
    surface = maker.surface([[[0, 0.5], [1, 0.5]], [[0.3, 0.5], [0.7, 0.5]]], [1, 0.04], [(230,) * 3, DARK], tip=[1, 0])
    assert render(surface, (500, 500))[245:255, 150:350].mean() < 33 + 0.33 * (230 - 33)


def test_a_region_edge_wavers_a_little_but_not_at_the_canvas_edge(textured):
    left = [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]
    alpha = render(textured.washes([BLUE], 0, [(0, left)], roughness=1), (1000, 1000), transparent=True)[..., 3]
    edge = alpha[1:-1].sum(axis=1) / 255
    assert 0.2 < edge.std() < 1.5 and abs(edge.mean() - 500) < 1
    assert (alpha[:, :490] > 200).all()


def test_a_wash_covers_all_of_its_region_and_no_more(maker):
    left = [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]
    alpha = render(maker.washes([BLUE], 0, [(0, left)], roughness=1), (400, 400), transparent=True)[..., 3]
    assert (alpha[1:-1, 1:197] == 255).all() and (alpha[:, 203:] == 0).all()


def test_neighbors_leave_no_seam(maker):
    halves = [(0, [[-1, -1], [2, 1.7], [2, 2], [-1, 2]]), (1, [[-1, -1], [2, -1], [2, 1.7]])]
    alpha = render(maker.washes([DARK, BLUE], [0, 1], halves), SIZE, transparent=True)[..., 3]
    assert (alpha[1:-1, 1:-1] == 255).all()


@pytest.mark.parametrize("side", [240, 700])
@pytest.mark.parametrize("rise", [0, 0.03, 0.6])
def test_a_hairline_is_never_broken(maker, side, rise):
    line = [[0, 0.2003], [1, 0.2003 + rise], [1, 0.2013 + rise], [0, 0.2013]]
    alpha = render(maker.washes([DARK], 1, [(0, WHOLE), (1, line)]), (side, side), transparent=True)[..., 3]
    width = alpha[:, 2:-2].sum(axis=0) / 255 / side
    assert width.min() > 0.0004 and width.mean() == pytest.approx(0.001, rel=0.2)


def test_straight_alpha_over_the_ground_is_the_opaque_picture(maker):
    surface = maker.scatter(300)
    clear = render(surface, SIZE, transparent=True)
    alpha = clear[..., 3:] / 255
    assert 0.3 < (alpha == 0).mean() < 0.9
    over = clear[..., :3] * alpha + (1 - alpha) * maker.ground
    assert np.abs(over - render(surface, SIZE))[alpha[..., 0] > 0.2].mean() < 1


def test_blue_over_yellow_leans_green(textured):
    points, style = [[[0, 0.5], [1, 0.5]], [[0.2, 0.5], [0.8, 0.5]]], {"tip": [1, 0], "softness": [0, 0.5]}
    pixels = render(textured.surface(points, [1, 0.04], [YELLOW, BLUE], **style), (500, 500))[246:254, 150:350]
    red, green, blue = pixels.mean(axis=(0, 1))
    as_light = np.array(BLUE) + (green - BLUE[1]) / (YELLOW[1] - BLUE[1]) * np.subtract(YELLOW, BLUE)
    assert red + blue < as_light[0] + as_light[2] - 10


def test_soft_strokes_blend_without_steps(textured):
    y = np.linspace(-0.05, 1.05, 56)
    points = np.stack([np.c_[y * 0 - 0.2, y], np.c_[y * 0 + 1.2, y]], axis=1)
    colors = np.repeat((60 + 140 * y).astype(int)[:, None], 3, axis=1)
    rows = render(textured.surface(points, 0.1, colors, roughness=0.1, softness=1), (600, 600)).mean(axis=(1, 2))
    assert rows[-1] - rows[0] > 110 and np.abs(np.diff(rows)).max() < 2.5


def test_roughness_and_zoom_bring_out_grain(textured):
    def grain(roughness, side):
        image = render(textured.washes([GRAY], FREE, roughness=roughness), (300, 300), view=(0.3, 0.3, side, side))
        return np.abs(np.diff(image.astype(float), axis=0)).mean()

    assert grain(1, 0.6) > 1.3 * grain(0, 0.6)
    assert grain(1, 0.35) > 0.4 * grain(1, 0.6)  # mere enlargement would leave a sixth


@pytest.mark.parametrize("side", [480, 1900])
@pytest.mark.parametrize("width", [0.5 / 480, 1 / 480])
def test_hatching_in_ink_is_even_and_unbroken(flat, side, width):
    lines = [[[0.1, y], [0.5, y + 0.02], [0.9, y + 0.07]] for y in (0.2, 0.21, 0.22)]
    surface = replace(flat.surface(lines, width, DARK), medium="ink")
    weight = render(surface, (side, side), transparent=True)[:, side // 8 : -side // 8, 3].sum(axis=0) / 255 / side
    assert weight == pytest.approx(3 * width, rel=0.2)


@pytest.mark.parametrize("side", [480, 1900])
def test_dots_of_oil_are_round_and_keep_their_color_over_wet_paint(flat, side):
    centers, radius = np.mgrid[0.1:1:0.2, 0.1:1:0.2].reshape(2, -1).T, 0.01
    points = [[[0, 0.5], [1, 0.5]], *np.stack([centers, centers], axis=1)]
    surface = flat.surface(points, [1] + [2 * radius] * 25, [YELLOW] + [BLUE] * 25, tip=[Tip.SQUARE] + [Tip.ROUND] * 25)
    cells = render(replace(surface, medium="oil"), (side, side)).reshape(5, side // 5, 5, side // 5, 3).swapaxes(1, 2)
    distance = np.hypot(*(np.mgrid[: side // 5, : side // 5] + 0.5) / side - 0.1) / radius
    assert np.abs(cells[:, :, distance < 0.6].mean(axis=(0, 1, 2)) - BLUE).max() < 12
    assert (cells[:, :, distance > 1.2, 0] > 150).all()


def test_what_is_added_in_one_area_changes_no_pixel_outside_it(maker):
    before, rng = maker.scatter(1500), np.random.default_rng(1)
    square = [[0.7, 0.4], [0.85, 0.4], [0.85, 0.55], [0.7, 0.55]]
    points = rng.uniform((0.72, 0.42), (0.83, 0.53), (40, 5, 2))
    added = maker.surface(points, 0.02, DARK, [(2, square)], region=rng.choice([FREE, 2], 40))
    columns = (np.concatenate([getattr(s.strokes, f.name) for s in (before, added)]) for f in fields(Strokes))
    old = before.regions
    regions = Regions(np.vstack([old.points, square]), np.append(old.starts, len(old.points) + 4), [*old.region, 2])
    after = replace(before, strokes=Strokes(*columns), regions=regions)
    changed = (render(before, (600, 600)) != render(after, (600, 600))).any(axis=2)
    assert changed[240:330, 420:510].mean() > 0.5
    changed[228:342, 408:522] = False
    assert not changed.any()


RENDER_PICKLES = """
import pickle, sys
from painter.render.replay import render
pickle.dump([render(*job[:2], view=job[2]) for job in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
"""


@pytest.mark.long
def test_the_plainest_processor_gives_the_very_same_pixels(flat):
    surface, views = flat.scatter(1500), (None, (0.7, 0.6, 0.75, 0.65))
    jobs = [(replace(surface, medium=medium), SIZE, view) for medium in MEDIA for view in views]
    features = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NPY_DISABLE_CPU_FEATURES": features}
    command = [sys.executable, "-c", RENDER_PICKLES]
    done = subprocess.run(command, input=pickle.dumps(jobs), env=environment, stdout=subprocess.PIPE, check=True)
    for (surface, size, view), image in zip(jobs, pickle.loads(done.stdout), strict=True):
        assert np.array_equal(image, render(surface, size, view=view)), surface.medium


def test_no_strokes_leave_the_ground(maker):
    surface = maker.scatter(0)
    assert np.abs(render(surface, (64, 64)).mean(axis=(0, 1)) - maker.ground).max() < 3
    assert not render(surface, (64, 64), transparent=True)[..., 3].any()


places = st.sampled_from([0, 0.5, 1, 1e-30, 0.5 + 1e-7, REACH, -REACH]) | st.floats(-0.5, 1.5)
shares = st.sampled_from([0, 1]) | st.floats(0, 1)
sizes = st.sampled_from([(1, 1), (20_000, 1), (1, 3000), (3, 5), (257, 129), (90, 70)])
views = st.sampled_from([None, (-REACH, -REACH, REACH, REACH), (0.5, 0.5, 0.50001, 0.50001), (9, -9, 9.5, 30)])


@settings(max_examples=25)
@given(data=st.data())
def test_any_surface_is_safe_and_repeatable(maker, data):
    count, points = data.draw(st.integers(0, 6)), data.draw(st.sampled_from([2, 3, 7, 32]))

    def column(elements, kind=float):
        return data.draw(arrays(kind, count, elements=elements))

    corners = arrays(float, st.tuples(st.integers(3, 12), st.just(2)), elements=places)
    polygons = data.draw(st.lists(st.tuples(st.sampled_from([0, 1, 32767]), corners), max_size=4))
    surface = maker.surface(
        data.draw(arrays(float, (count, points, 2), elements=places)),
        column(st.sampled_from([1e-30, REACH]) | shares),
        BLUE,
        polygons,
        data.draw(shares),
        tip=column(st.sampled_from(Tip), int),
        region=column(st.sampled_from([FREE, *(name for name, _ in polygons)]), int),
        softness=column(shares),
        dryness=column(shares),
    )
    surface = replace(surface, aspect=data.draw(st.sampled_from([0.05, 1, 20])))
    size, view = data.draw(sizes), data.draw(views)
    image = render(surface, size, view=view, threads=1)
    assert np.array_equal(image, Replay(surface, size, view=view).seek(count))
    assert image[..., 2].min() > 60  # both the paint and the ground hold much blue; a NaN would be black
