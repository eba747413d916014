"""What a caller of `restyled` and `misfit` may count on."""

import os
import subprocess
import sys
from itertools import repeat
from pathlib import Path

import cv2
import numpy as np
import pytest

from painter.restyle import convolution, network, restyling
from painter.restyle.matching import Sample
from painter.restyle.restyling import misfit, restyled

SHAPE = (120, 160)


@pytest.fixture(autouse=True)
def small_levels(full_size):
    """A ninth of the pixels, for the same steps."""
    levels = [each._replace(width=each.width // 3) for each in restyling.LEVELS]
    with pytest.MonkeyPatch.context() as patch:  # undone before `full_size` is
        patch.setattr(restyling, "LEVELS", levels)
        yield


def scene(shape=SHAPE):
    picture = np.full((*SHAPE, 3), (150, 180, 215), np.uint8)
    picture[60:] = 90, 130, 70
    return cv2.resize(cv2.circle(picture, (110, 60), 22, (210, 60, 50), -1), shape[::-1])


def hatched(upright, picture=None):
    """Short light and dark marks that all run one way."""
    picture = scene() if picture is None else picture
    noise = cv2.blur(np.random.default_rng(1).integers(0, 256, SHAPE, np.uint8), (2, 12) if upright else (12, 2))
    return np.uint8(np.clip(picture + 2 * (noise[..., None].astype(int) - 128), 0, 255))


def redrawn(samples, strength=0.7, picture=None, usable=None, weights=None, **options):
    picture = scene() if picture is None else picture
    weighted = dict(zip(map(Sample, samples, usable or repeat(None)), weights or repeat(1), strict=False))
    return restyled(picture, weighted, np.broadcast_to(np.float32(strength), picture.shape[:2]), **options)


def uprightness(picture):
    sky = picture[4:34, :, 1].astype(float)
    return np.diff(sky, axis=1).std() / np.diff(sky, axis=0).std()


def change(picture):
    return np.abs(picture.astype(int) - scene()).mean(2)


def test_the_picture_takes_the_samples_marks_and_keeps_its_subject():
    mirrored = scene()[:, ::-1]
    upright, level = (redrawn([hatched(way, mirrored)]) for way in (True, False))
    assert uprightness(upright) > 1.5 > 1 / 1.5 > uprightness(level)
    assert np.abs(upright[50:70, 100:120].mean((0, 1)) - (210, 60, 50)).max() < 25
    assert np.abs(upright[66:76, 40:60].mean((0, 1)) - (90, 130, 70)).max() < 25


def test_a_smooth_sample_leaves_a_calm_sky_calm():
    assert redrawn([cv2.blur(scene(), (5, 5))])[4:30].std((0, 1)).max() < 4.5


def test_each_place_changes_by_its_own_strength():
    changes = change(redrawn([hatched(True)], np.repeat([0, 0.3, 0.9, 0.9], 40)))
    assert changes[:, :40].max() == 0
    assert 0.5 < changes[:30, 45:70].mean() < changes[:30, 90:].mean() / 1.5


def test_an_edit_changes_only_its_area_and_fades_in():
    within = np.zeros(SHAPE, bool)
    within[10:50, 20:70] = True
    changes = change(redrawn([hatched(True)], within=within))
    assert changes[~within].max() == 0
    assert changes[10, 20:70].mean() < changes[20:40, 30:60].mean() / 2


@pytest.mark.parametrize(
    "options", [{"strength": 0}, {"within": np.zeros(SHAPE, bool)}, {"usable": [np.zeros((2, 2))]}]
)
def test_with_nothing_to_do_or_to_draw_from_the_picture_comes_back(options):
    assert change(redrawn([hatched(True)], **options)).max() == 0


@pytest.mark.parametrize("shift", range(4))
def test_what_is_unusable_has_no_effect_at_all(shift):
    usable, marked = np.ones(SHAPE, bool), hatched(True)
    usable[20 + shift : 50 + shift, 30 + shift : 70 + shift] = False
    marked[~usable] = 255, 0, 255
    assert (redrawn([marked], usable=[usable]) == redrawn([hatched(True)], usable=[usable])).all()
    for width in range(40, 200, 8):
        assert all(map(np.array_equal, *(Sample(each, usable).cells(width) for each in (marked, hatched(True)))))
    assert (redrawn([marked]) != redrawn([hatched(True)])).any()


def test_a_word_that_the_mask_missed_does_not_come_through():
    word = cv2.putText(np.zeros(SHAPE, np.uint8), "HO", (20, 40), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 255, 2)
    signed, smudged = (
        np.uint8(each * (1 - mark[..., None] / 255))
        for each, mark in ((hatched(True), word), (scene(), cv2.blur(word, (9, 9))))
    )

    def legibility(picture):
        detail = [cv2.subtract(each, cv2.blur(each, (7, 7)), dtype=cv2.CV_32F) for each in (picture[..., 1], ~word)]
        return cv2.matchTemplate(detail[0], detail[1][18:46, 16:60], cv2.TM_CCOEFF_NORMED).max()

    assert legibility(redrawn([signed], 1, smudged)) < 0.38 < legibility(smudged)


def test_few_cells_of_a_samples_one_odd_thing_are_drawn_on():
    sample = cv2.resize(hatched(True, np.full_like(scene(), 128)), (320, 240))
    cv2.putText(sample, "HO", (120, 130), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (255, 0, 0), 4)
    centers = Sample(sample).cells(320).patches[:, 4, 4].astype(int)
    assert (centers[:, 0] - centers[:, 1] > 100).mean() < 0.3 * (sample[..., 1] == 0).mean()


def test_a_heavier_sample_leads():
    samples = [hatched(True), hatched(False)]
    assert uprightness(redrawn(samples, weights=[1, 0.001])) > 1 > uprightness(redrawn(samples, weights=[0.001, 1]))


def test_kept_colors_survive_samples_that_lack_them_and_gray_stays_gray():
    picture = scene()
    picture[:60, :80] = 128
    sample = hatched(True, np.full_like(picture, (230, 190, 40)))
    kept, free = (redrawn([sample], picture=picture, keep_colors=keep) for keep in (1, 0))
    assert np.ptp(kept[:50, :70], axis=2).max() <= 2 < np.ptp(free[:50, :70], axis=2).mean()
    assert kept[:50, :70].std() > 4
    assert np.abs(kept[80:].mean((0, 1)) - picture[80:].mean((0, 1))).max() < 4


def test_a_seed_gives_one_picture_whether_or_not_the_sample_was_used_before():
    samples, strength = {Sample(hatched(True)): 1}, np.full(SHAPE, 0.7, np.float32)
    other, again = (restyled(scene(), samples, strength, seed=seed) for seed in (2, 1))
    assert (other != again).any() and (redrawn([hatched(True)], seed=1) == again).all()


@pytest.mark.parametrize("shape", [(31, 620), (620, 31), (1, 1), (7, 5)])
@pytest.mark.parametrize("draft", [False, True])
def test_any_shape_of_picture_and_sample(shape, draft):
    result = redrawn([scene(shape[::-1])], picture=scene(shape), draft=draft, keep_colors=0.5)
    assert result.shape == (*shape, 3)
    assert np.abs(result.mean((0, 1)) - scene(shape).mean((0, 1))).max() < 15


def test_a_picture_fits_the_sample_of_its_own_subject_better_than_a_blank_does():
    posts = np.full_like(scene(), (150, 180, 215))
    posts[:, np.arange(160) % 40 < 12] = 90, 130, 70
    samples = [Sample(hatched(True)), Sample(hatched(True, posts)), Sample(scene(), np.zeros((1, 1), bool))]
    costs = np.array([misfit(each, samples) for each in (scene(), posts, np.full_like(posts, (120, 155, 140)))])
    assert costs[:2].argmin(1).tolist() == costs[:, :2].argmin(0).tolist() == [0, 1]
    assert np.isinf(costs[:, 2]).all()


def test_the_gradient_is_the_slope_of_the_features():
    picture = hatched(True).astype(np.float32)
    activations = network.activations(picture)
    rng = np.random.default_rng(0)
    slopes = [np.float32(rng.integers(-40, 41, layer.shape[2]) + 0 * layer) for layer in network.features(activations)]
    gradient = network.gradient(activations, slopes)

    def loss(pixels):  # each cell counts by its area
        pairs = zip(network.features(network.activations(pixels)), slopes, strict=True)
        return sum((layer * slope).sum(2).mean(dtype=float) for layer, slope in pairs)

    steps = [np.sign(gradient) * (rng.random(gradient.shape) < share) for share in (0.1, 0.4, 1)]
    ratios = [(loss(picture + step) - loss(picture - step)) / (gradient * step).mean() for step in np.float32(steps)]
    assert ratios == pytest.approx([2 * 12 / network.HEAD_GAIN * 2] * 3, rel=0.2)


@pytest.mark.parametrize("shape", [(1, 1), (5, 7), (40, 64)])
def test_each_stored_kernel_convolves_exactly_as_its_definition_says(shape):
    with np.load(Path(network.__file__).with_name("network.npz")) as stored:
        kernels = [stored[name].astype(float) for name in stored if name.startswith("kernel")]
    for kernel in [*kernels, kernels[0].swapaxes(0, 1)]:
        values = np.random.default_rng(0).integers(-511, 512, (*shape, kernel.shape[1]))
        windows = np.lib.stride_tricks.sliding_window_view(
            np.pad(values, [(1, 1), (1, 1), (0, 0)], "edge"), (3, 3), (0, 1)
        )
        found = convolution.convolved(values, convolution.tiled(kernel))[..., : len(kernel)]
        assert np.array_equal(found, np.tensordot(windows, kernel, ([2, 3, 4], [1, 2, 3])))


def test_no_sum_in_a_head_can_outgrow_a_float32():
    for layer in network.layers():
        for matrix, signed in (layer.head, False), (layer.head.T, True):
            step = next(2.0**-bits for bits in range(24) if not (matrix * 2**bits % 1).any())
            up, down = matrix.clip(0).sum(0), (-matrix).clip(0).sum(0)
            largest = (
                (up + down) * network.MAX_GRADIENT if signed else np.maximum(up, down) * convolution.MAX_ACTIVATION
            )
            assert largest.max() / step < 2**24


def full_size_results():
    samples = sorted((Path(__file__).parents[2] / "assets" / "sample_paintings" / "odile-brume").glob("*.jpg"))
    first, second, picture = (cv2.imread(str(path), cv2.IMREAD_COLOR_RGB) for path in samples[:3])
    usable, rows = np.ones((9, 9), bool), np.linspace(0, 1, len(picture), dtype=np.float32)[:, None]
    usable[3:5, 2:6] = False
    within = np.zeros(picture.shape[:2], bool)
    within[100:250, 90:300] = True
    options = {"picture": picture, "usable": [usable, None], "weights": [2, 1]}
    return {
        "whole": redrawn([first, second], rows, **options),
        "edit": redrawn([first, second], within=within, keep_colors=0.6, **options),
        "misfit": misfit(picture, [Sample(first, usable), Sample(second)]),
    }


@pytest.mark.long
def test_every_processor_gives_the_very_same_pixels(tmp_path):
    found = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    plain = {
        "NPY_DISABLE_CPU_FEATURES": found,
        "OPENCV_CPU_DISABLE": "AVX512-SKX,AVX2,AVX,FP16",
        "OPENCV_IPP": "disabled",
    }
    processors = [
        {"OPENBLAS_NUM_THREADS": "1"},
        plain | {"OPENBLAS_CORETYPE": "Nehalem", "NUMBA_CPU_NAME": "generic", "OPENBLAS_NUM_THREADS": "1"},
    ]
    if "X86_V3" in found or "AVX2" in found:
        processors.append({"OPENBLAS_CORETYPE": "Haswell", "OPENBLAS_NUM_THREADS": "2"})
    results = []
    for threads, settings in enumerate(processors, 1):
        path = tmp_path / f"{threads}.npz"
        subprocess.run([sys.executable, __file__, path, str(threads)], env=os.environ | settings, check=True)
        with np.load(path) as stored:
            results.append({name: values.tobytes() for name, values in stored.items()})
    assert [[name for name in each if each[name] != results[0][name]] for each in results] == [[]] * len(results)


if __name__ == "__main__":
    convolution.cores.count = lambda: int(sys.argv[2])
    np.savez(sys.argv[1], **full_size_results())
