"""A tile's first and last steps: priming its layers, and merging them into pixels."""

from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.render.grain import mix
from painter.render.simd.stages import BLOCK, COLUMNS, GROUND, LEFT, LOOK_ROWS, ROWS, STEP_X, STEP_Y, TOP, run
from painter.render.simd.vectors import COUNT, Rows, Vector, lanewise, where
from painter.render.stencil import Stencil


@kernel(_nrt=False, fastmath=True)
def prime(stage: int, films: Array, stencil: Stencil, numbers: Array) -> None:
    run(stage, len(films), stencil.place, numbers, films, films)


@lanewise
def _merge(total: Rows, look: Rows, share: Rows, carried: Vector) -> None:
    for row in range(LOOK_ROWS):
        total[row] = where(carried > 0, total[row], 0) + look[row] * (share[0] * (1 / COUNT))


@lanewise
def _quantize(
    levels: Rows, total: Rows, left: Vector, top: Vector, right: Vector, bottom: Vector, clear: Vector, *ground: Vector
) -> None:
    """Cut the paint off at the canvas's edges, given in pixels from the block's corner, and lift it off its ground."""
    x, y = left.each(COLUMNS), top.each(ROWS)
    within = ((x + 0.5).at_most(right) - (x - 0.5).at_least(left)).clip()
    within *= ((y + 0.5).at_most(bottom) - (y - 0.5).at_least(top)).clip()
    within = (within * 1.04 - 0.02).clip()  # an edge on a pixel boundary stays there, despite rounding
    cover = total[3].clip() * within
    lift = where(clear > 0, where(cover > 1 / 510, within / cover.at_least(1 / 510), 0), within)
    for row in range(3):
        levels[row] = mix(ground[row], total[row], lift).clip() * 255 + 0.5
    levels[3] = cover * 255 + 0.5


@kernel(_nrt=False, fastmath=True)
def develop(
    stage: int,
    films: Array,
    stencil: Stencil,
    numbers: Array,
    aspect: float,
    looks: Array,
    levels: Array,
    band: Array,
    offset: int,
    width: int,
) -> None:
    """Dry the paint and write it into its band, which has an alpha channel if the ground is to be transparent."""
    height, _, channels = band.shape
    columns = -(-width // BLOCK)
    left, right = -numbers[LEFT] / numbers[STEP_X], (aspect - numbers[LEFT]) / numbers[STEP_X]
    top, bottom = -numbers[TOP] / numbers[STEP_Y], (1 - numbers[TOP]) / numbers[STEP_Y]
    red, green, blue = numbers[GROUND], numbers[GROUND + 1], numbers[GROUND + 2]
    for y in range(0, height, BLOCK):
        firsts = stencil.first[y // BLOCK * columns :]
        start = firsts[0]
        run(stage, firsts[columns] - start, stencil.place[start:], numbers, looks, films[start:])
        for column in range(columns):
            x, total = column * BLOCK, looks[firsts[column] - start]
            for layer in range(firsts[column], firsts[column + 1]):
                _merge(total, looks[layer - start], stencil.share[layer], layer > firsts[column])
            _quantize(levels[column], total, left - x, top - y, right - x, bottom - y, channels > 3, red, green, blue)
        for down in range(min(BLOCK, height - y)):
            line = band[y + down, offset:]
            for x in range(width):
                block, lane = levels[x // BLOCK], down * BLOCK + x % BLOCK
                line[x, 0], line[x, 1], line[x, 2] = block[0, lane], block[1, lane], block[2, lane]
                if channels > 3:
                    line[x, 3] = block[3, lane]
