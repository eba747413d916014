"""Quilting chooses pieces that agree with what is laid, and joins them where they agree most."""

import numpy as np
import pytest

from painter.base.fields import noise
from painter.quilt.quilt import Box, Quilt, Rules, Source
from painter.quilt.seams import seam_mask


@pytest.mark.parametrize("seed", range(3))
def test_a_hole_is_filled_with_the_piece_that_fits_its_rim(seed):
    rng = np.random.default_rng(seed)
    picture = np.dstack([128 + 45 * noise(rng, 128, 128, 24, 24) for _ in range(3)]).clip(0, 255).astype(np.uint8)
    known = np.ones((128, 128), bool)
    known[52:76, 52:76] = False
    quilt = Quilt(picture * known[..., None], known, [Source(picture)], Rules(), rng)
    quilt.lay(Box(32, 32, 96, 96))
    assert np.abs(quilt.pixels.astype(int) - picture)[52:76, 52:76].mean() < 2


@pytest.mark.parametrize("column", [24, 96])
def test_a_seam_runs_where_the_two_pictures_agree(column):
    old, new = np.full((40, 128, 3), 60, np.uint8), np.full((40, 128, 3), 160, np.uint8)
    new[:, column : column + 12] = 60
    x = np.tile(np.arange(128), (40, 1))
    mask = seam_mask(old, new, keep=x < 4, take=x >= 124)
    assert not mask[:, :column].any() and mask[:, column + 12 :].all()
