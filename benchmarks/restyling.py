"""Restyling alone. Its peer is the same method with VGG-16, in PyTorch, in the place of Painter's network."""

import tracemalloc
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from PIL import Image

from benchmarks.timing import Row, Time, beside, timed, within
from painter.base.arrays import Array
from painter.restyle import network
from painter.restyle.matching import Sample
from painter.restyle.restyling import misfit, restyled

SAMPLES = Path(__file__).parents[1] / "assets" / "sample_paintings" / "odile-brume"


def measure() -> Iterator[Row]:
    paths = sorted(SAMPLES.glob("*.jpg"))[:4]
    picture, *samples = (np.asarray(Image.open(path).convert("RGB").resize((640, 480))) for path in paths)
    manner, strength = dict.fromkeys(map(Sample, samples), 1), np.full((480, 640), 0.7, np.float32)
    tenth = np.zeros(strength.shape, bool)
    tenth[160:312, 200:402] = True

    def afresh(**options: Any) -> Array:
        return restyled(picture, dict.fromkeys(map(Sample, samples), 1), strength, **options)

    yield within("A draft, from three new samples", timed(lambda: afresh(draft=True)), 0.12)
    yield within("A picture, from three new samples", ours := timed(afresh), 0.9)
    yield within("A picture, from samples seen before", timed(lambda: restyled(picture, manner, strength)), 0.9)
    yield within("A tenth of a picture", timed(lambda: restyled(picture, manner, strength, tenth)), 0.25)
    yield Row("The misfit of a thumbnail", str(timed(lambda: misfit(picture[::5, ::5], [*manner]))))
    tracemalloc.start()
    afresh()
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Row("The most memory in arrays", f"{megabytes:.0f} MB", "250 MB", megabytes <= 250)
    if find_spec("torch"):
        for number in ("float32", "bfloat16"):
            yield beside("A picture", ours, f"VGG-16 in {number}", _on_vgg(afresh, number), 10)


def _on_vgg(work: Callable[[], Array], number: str) -> Time:
    import torch

    from scripts import train_network

    crops = train_network.crops()
    teacher = train_network.Teacher(torch.stack([next(crops) for _ in range(64)]), getattr(torch, number))

    def activations(picture: Array) -> list[Any]:
        pixels = torch.tensor(picture, dtype=torch.float32, requires_grad=True)
        answers = teacher.answers(pixels.permute(2, 0, 1)[None] / 127.5 - 1)
        return [pixels, *(answer[0] * train_network.FEATURE_SPREAD for answer in answers)]

    def features(seen: list[Any]) -> list[Array]:
        return [layer.detach().round().numpy() for layer in seen[1:]]

    def gradient(seen: list[Any], slopes: list[Array]) -> Array:
        by_area = [torch.tensor(slope * cell**2) for slope, cell in zip(slopes, train_network.CELLS, strict=True)]
        return torch.autograd.grad(seen[1:], seen[0], by_area)[0].numpy()

    with patch.multiple(network, activations=activations, features=features, gradient=gradient):
        return timed(work, runs=1, warm=False)
