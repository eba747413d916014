"""Trains the network that finds people and lettering in samples, on the pictures of `draw_figures`. Needs PyTorch."""

import numpy as np
import torch
from torch.nn import functional

from painter.learning.forms.screening import WEIGHTS
from scripts.draw_figures import example
from scripts.training import UNet, in_whole_numbers, train

PICTURES, STEPS, BATCH = 18_000, 11_000, 16
RARITY = torch.tensor([1.5, 3, 1.5])[:, None, None]  # how much more a missed figure, head and word count


def varied(pixels: torch.Tensor) -> torch.Tensor:
    """With another contrast, saturation and cast, as under old varnish or in a gray print."""

    def between(low: float, high: float, channels: int = 1) -> torch.Tensor:
        return low + (high - low) * torch.rand(len(pixels), channels, 1, 1)

    mixing = between(-0.15, 2).clamp(0, 1.1)[..., 0] * (torch.eye(3) - 1 / 3) + 1 / 3
    mixing *= (contrast := between(0.5, 1.15))[..., 0] * between(0.9, 1.1, 3)[..., 0]
    lift = (1 - contrast) * between(0, 240)
    return (
        (pixels.flatten(1, 2).float() @ mixing.mT + lift[..., 0]).clamp(0, 255).view(pixels.shape).permute(0, 3, 1, 2)
    )


def main() -> None:
    torch.manual_seed(0)
    network, (pictures, labels) = UNet(3, 3), map(np.array, zip(*map(example, range(PICTURES)), strict=True))

    def loss_at(step: int) -> torch.Tensor:
        chosen = torch.randint(len(pictures), (BATCH,)).numpy()
        pixels, wanted = torch.from_numpy(pictures[chosen]), torch.from_numpy(labels[chosen]).permute(0, 3, 1, 2)
        if step % 2:
            pixels, wanted = pixels.flip(2), wanted.flip(3)
        with torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
            odds = network(varied(pixels))
        return functional.binary_cross_entropy_with_logits(odds.float(), wanted, pos_weight=RARITY)

    train(network, loss_at, STEPS)
    np.savez_compressed(WEIGHTS, **in_whole_numbers(network))


if __name__ == "__main__":
    main()
