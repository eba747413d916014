# /// script
# requires-python = ">=3.11"
# dependencies = ["huggingface-hub", "numpy", "opencv-python-headless", "safetensors", "torch"]
# ///
"""Trains the restyling network to see as VGG-16 does, and writes painter/restyle/network.npz.

    uv run scripts/train_network.py [STEPS]

It learns from the bundled samples and from pictures that it draws. See docs/restyling.md.
"""

import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

ROOT = Path(__file__).parents[1]
WIDTHS = (32, 48, 64, 96, 128, 128)
TAUGHT_BY = ((0, 2), (5, 7), (10,), (12, 14), (17,), (19,))  # for each layer, its teachers' places in VGG-16
CELLS = (4, 4, 4, 4, 8, 8)  # the side, in pixels, of the cells that each layer describes
CROP, BATCH, REMEMBERED = 64, 12, 3000
NEW_CROPS = 2  # a step; the teacher costs far more than the student, so each of its answers is used several times
# These keep every sum of products below 2**24. They must suit the limits in painter/restyle/network.py.
BRIGHT_ACTIVATION, FEATURE_SPREAD, WEIGHT_SUM = 700, 100, 2**15 - 1
rng = np.random.default_rng(0)


def cloud(side: int, grain: int, channels: int = 1) -> np.ndarray:
    coarse = rng.standard_normal((grain, grain, channels), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC).reshape(side, side, channels)


def drawn(side: int = 384) -> np.ndarray:
    """Shaded and outlined shapes on a gradient, worked over with dots, strokes or hatching."""
    palette = rng.uniform(30, 225, (7, 1)) + rng.normal(0, rng.uniform(5, 55), (7, 3)) + rng.normal(0, 15, 3)
    picture = np.uint8(np.clip(palette[0] + 25 * cloud(side, 2, 3), 0, 255))
    outline = rng.choice([0, 0, 1, 2, 4])
    for radius in np.sort(rng.uniform(6, 20) / rng.uniform(0.003, 1, rng.integers(10, 400)) ** 0.6)[::-1]:
        corners = rng.choice([3, 4, 5, 24, 24])
        turns = np.linspace(0, 2 * np.pi, corners, endpoint=False) + rng.uniform(0, 7)
        points = np.c_[np.cos(turns), np.sin(turns)] @ rng.normal(0, radius * 0.6, (2, 2)) + rng.uniform(0, side, 2)
        color = palette[rng.integers(7)] + rng.normal(0, 18)
        cv2.fillPoly(picture, [np.int32(points)], color.tolist(), cv2.LINE_AA)
        if outline:
            cv2.polylines(picture, [np.int32(points)], True, (color * 0.25).tolist(), outline, cv2.LINE_AA)
    under = picture + rng.uniform(0, 25) * cloud(side, 9)
    picture = np.uint8(under.clip(0, 255))
    flow = rng.uniform(0, 7) + rng.uniform(0, 1.5) * cloud(side, rng.integers(3, 20))[..., 0]
    width, length, darkness = [(0, 0, 1), (5, 0, 1), (3, 4, 1), (8, 6, 1), (2, 2, 1), (1, 7, 0.5)][rng.integers(6)]
    scatter = rng.uniform(3, 32)
    for _ in range(width and int(rng.uniform(0.3, 1.2) * side**2 / (width * (width + 3 * length)))):
        path, slant = [rng.uniform(0, side, 2)], rng.normal(0, 0.15)
        x, y = np.int32(path[0])
        color = under[y, x] * darkness + rng.normal(0, scatter) + rng.normal(0, scatter * 0.6, 3)
        for _ in range(length + 1):
            x, y = np.int32(path[-1]) % side
            path.append(path[-1] + 2.5 * np.array([np.cos(flow[y, x] + slant), np.sin(flow[y, x] + slant)]))
        cv2.polylines(picture, [np.int32(path)], False, color.tolist(), width, cv2.LINE_AA)
    mottle = sum(cloud(side, grain) for grain in (24, 48, 96, 192)) * rng.uniform(0, 5)
    return np.uint8(cv2.GaussianBlur(picture + mottle, (0, 0), rng.uniform(0.3, 1.1)).clip(0, 255))


def crops() -> Iterator[Tensor]:
    """Endless varied crops, with values from -1 to 1."""
    files = sorted((ROOT / "assets" / "sample_paintings").glob("*/*.jpg"))
    pictures = [cv2.imread(str(file), cv2.IMREAD_COLOR_RGB) for file in files] + [drawn() for _ in range(120)]
    while True:
        picture = pictures[rng.integers(len(pictures))]
        side = int(CROP * (min(picture.shape[:2]) / CROP) ** rng.random() ** 1.5)
        y, x = (rng.integers(extent - side + 1) for extent in picture.shape[:2])
        crop = cv2.resize(picture[y : y + side, x : x + side], (CROP, CROP), interpolation=cv2.INTER_AREA) / 127.5 - 1
        crop = np.rot90(crop[:, :: rng.choice([-1, 1])], rng.integers(4))
        if rng.random() < 0.4:
            crop = crop[..., rng.permutation(3)] * rng.choice([-1, 1])
        crop = crop + (crop - crop.mean((0, 1))) * rng.uniform(-0.5, 0.5) + rng.normal(0, 0.1) + rng.normal(0, 0.04, 3)
        # The descent will exploit any pattern that the student has never seen, so show it noise of every grain.
        crop = crop + cloud(CROP, rng.choice([16, 32, 64, 64]), rng.choice([1, 3])) * 0.1 * rng.random() ** 2
        yield torch.from_numpy(np.float32(crop.clip(-1, 1))).permute(2, 0, 1)


def convolved(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return functional.conv2d(functional.pad(x, (1, 1, 1, 1), "replicate"), weight, bias)


def in_cells(x: Tensor, rows: int) -> Tensor:
    return functional.avg_pool2d(x, x.shape[2] // rows).permute(0, 2, 3, 1)


class Teacher:
    """VGG-16's activations, cut down to as many principal components as each layer of the student has channels."""

    def __init__(self, examples: Tensor, number: torch.dtype = torch.bfloat16) -> None:
        stored = load_file(hf_hub_download("timm/vgg16.tv_in1k", "model.safetensors"))
        self.vgg = {name: value.to(number) for name, value in stored.items() if name.startswith("features")}
        self.number, self.components = number, []
        for parts, width in zip(zip(*map(self.seen, examples.split(16)), strict=True), WIDTHS, strict=True):
            cells = torch.cat(parts).flatten(0, 2)
            variances, axes = torch.linalg.eigh(cells.T.cov())
            self.components.append((cells.mean(0), axes.flip(1)[:, :width] / variances[-width:].sum().sqrt()))

    def seen(self, pictures: Tensor) -> list[Tensor]:
        mean, spread = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
        x, found = (((pictures + 1) / 2 - mean) / spread).to(self.number, memory_format=torch.channels_last), []
        for places, cell in zip(TAUGHT_BY, CELLS, strict=True):
            parts = []
            for place in places:
                x = functional.max_pool2d(x, 2) if place in (5, 10, 17) else x
                x = convolved(x, self.vgg[f"features.{place}.weight"], self.vgg[f"features.{place}.bias"]).relu_()
                parts.append(in_cells(x, pictures.shape[2] // cell))
            found.append(torch.cat(parts, 3).float())
        return found

    def answers(self, pictures: Tensor) -> list[Tensor]:
        return [(x - mean) @ axes for x, (mean, axes) in zip(self.seen(pictures), self.components, strict=True)]


class Student(nn.Module):
    """Its first layer takes blocks of 2x2 pixels as channels, so that no layer works at the picture's full size."""

    def __init__(self) -> None:
        super().__init__()
        inputs = (12, *WIDTHS[:-1])
        self.kernels = nn.ModuleList(nn.Conv2d(a, b, 3, bias=False) for a, b in zip(inputs, WIDTHS, strict=True))
        self.norms = nn.ModuleList(nn.BatchNorm2d(width) for width in WIDTHS)
        self.heads = nn.ModuleList(nn.Linear(width, width) for width in WIDTHS)

    def activations(self, pictures: Tensor) -> Iterator[Tensor]:
        x = functional.pixel_unshuffle(pictures, 2).contiguous(memory_format=torch.channels_last)
        for depth, (kernel, norm) in enumerate(zip(self.kernels, self.norms, strict=True)):
            x = norm(convolved(functional.avg_pool2d(x, 2) if depth in (2, 4) else x, kernel.weight)).relu()
            yield x

    def forward(self, pictures: Tensor) -> list[Tensor]:
        layers = zip(self.heads, self.activations(pictures), CELLS, strict=True)
        return [head(in_cells(x, pictures.shape[2] // cell)) / head.out_features**0.5 for head, x, cell in layers]


def trained(source: Iterator[Tensor], steps: int) -> Student:
    teacher, student = Teacher(torch.stack([next(source) for _ in range(256)])), Student()
    optimizer = torch.optim.AdamW(student.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.012, total_steps=steps, pct_start=0.05)
    lessons, errors = deque(maxlen=REMEMBERED), torch.zeros(len(WIDTHS))
    for step in range(steps):
        if step % 8 == 0:
            fresh = torch.stack([next(source) for _ in range(8 * NEW_CROPS)])
            lessons.extend(zip(fresh, *(answer.bfloat16() for answer in teacher.answers(fresh)), strict=True))
        chosen = [lessons[index] for index in rng.integers(len(lessons), size=BATCH)]
        pictures, *answers = map(torch.stack, zip(*chosen, strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            pairs = zip(student(pictures), answers, strict=True)
        squares = [(ours - theirs).float().square().sum(3) for ours, theirs in pairs]
        optimizer.zero_grad()
        # Distances rather than their squares, or calm passages would count for nothing beside edges.
        sum((square + 0.01).sqrt().mean() for square in squares).backward()
        optimizer.step()
        schedule.step()
        errors += torch.stack([square.detach().mean() for square in squares])
        if step % 250 == 249:
            print(step + 1, "unexplained variance:", (errors / 250).numpy().round(3), flush=True)
            errors.zero_()
    return student.eval()


def quantized(weight: Tensor) -> np.ndarray:
    """Whole multiples of one power of two, as fine as exact sums allow. `weight` is [outputs, inputs, ...]."""
    taps = weight.reshape(*weight.shape[:2], -1)
    forward = torch.maximum(taps.relu().sum((1, 2)), (-taps).relu().sum((1, 2))).max()
    step = 2 ** (1.05 * max(2 * forward, taps.abs().sum((0, 2)).max()) / WEIGHT_SUM).log2().ceil()
    step = max(step, 2 ** (weight.abs().max() / 2047).log2().ceil(), 2**-10)  # as a float16 and WEIGHT_UNIT allow
    return ((weight / step).round() * step).half().numpy()


@torch.no_grad()
def exported(student: Student, examples: Tensor) -> dict[str, np.ndarray]:
    """The network for whole-number inputs from -255 to 255."""
    arrays, before = {}, torch.full((12,), 255.0)
    for depth, activations in enumerate(student.activations(examples)):
        fused, head = nn.utils.fuse_conv_bn_eval(student.kernels[depth], student.norms[depth]), student.heads[depth]
        brightest = activations.transpose(0, 1).flatten(1).quantile(0.9995, dim=1)
        scale = BRIGHT_ACTIVATION / brightest.clamp(brightest.median() / 2)
        unit = FEATURE_SPREAD / head.out_features**0.5
        arrays |= {
            f"kernel{depth}": quantized(fused.weight * (scale[:, None] / before)[..., None, None]),
            f"bias{depth}": (fused.bias * scale).round().numpy(),
            f"head{depth}": quantized(head.weight * unit / scale),
            f"offset{depth}": (head.bias * unit).round().numpy(),
        }
        before = scale
    return arrays


if __name__ == "__main__":
    torch.manual_seed(0)
    source = crops()
    student = trained(source, int(sys.argv[1]) if sys.argv[1:] else 30_000)
    examples = torch.stack([next(source) for _ in range(128)])
    np.savez_compressed(ROOT / "painter" / "restyle" / "network.npz", **exported(student, examples))
