"""Trains the network that finds people and lettering in samples, on the pictures of `draw_figures`. Needs PyTorch."""

from itertools import count

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from painter.base.arrays import Array
from painter.learn.forms.network import MOST, UNIT, WEIGHTS, u_net
from scripts.draw_figures import example

PICTURES, STEPS, BATCH = 18_000, 11_000, 16
RATE, DECAY, MOMENTUM = 0.02, 0.02, 0.9
RARITY = torch.tensor([1.5, 3, 1.5])[:, None, None]  # how much more a missed figure, head and word count
PIXEL_UNIT = 64


class Screen(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList()
        self(torch.zeros(2, 3, 64, 64))

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        depths = count()

        def layer(maps: torch.Tensor, channels: int, stride: int) -> torch.Tensor:
            if (depth := next(depths)) == len(self.layers):
                convolution = nn.Conv2d(maps.shape[1], channels, 3, stride, 1, bias=False)
                self.layers.append(nn.Sequential(convolution, nn.BatchNorm2d(channels)))
            maps = self.layers[depth](maps)
            return maps if channels == 3 else functional.relu6(maps)

        def joined(coarse: torch.Tensor, fine: torch.Tensor) -> torch.Tensor:
            return torch.cat([functional.interpolate(coarse, scale_factor=2), fine], 1)

        return u_net((pixels - 128) / PIXEL_UNIT, layer, joined)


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


def orthogonal(step: torch.Tensor) -> torch.Tensor:
    """Muon (Jordan and others, 2024): a step of the same size in every direction learns in fewer steps."""
    rows = step.flatten(1) / (step.norm() + 1e-7)
    for _ in range(5):
        gram = rows @ rows.T
        rows = 3.4445 * rows + (2.0315 * gram @ gram - 4.775 * gram) @ rows
    return rows.view(step.shape)


def train(pictures: Array, labels: Array, network: Screen, steps: int = STEPS) -> None:
    network.to(memory_format=torch.channels_last)
    velocities = {layer[0].weight: torch.zeros_like(layer[0].weight) for layer in network.layers}
    norms = torch.optim.Adam([each for layer in network.layers for each in layer[1].parameters()])
    for step in range(steps):
        chosen = torch.randint(len(pictures), (BATCH,)).numpy()
        pixels, wanted = torch.from_numpy(pictures[chosen]), torch.from_numpy(labels[chosen]).permute(0, 3, 1, 2)
        if step % 2:
            pixels, wanted = pixels.flip(2), wanted.flip(3)
        with torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
            odds = network(varied(pixels))
        loss = functional.binary_cross_entropy_with_logits(odds.float(), wanted, pos_weight=RARITY)
        network.zero_grad()
        loss.backward()
        norms.param_groups[0]["lr"] = rate = RATE * min(1, 1.5 * (1 - step / steps))
        norms.step()
        with torch.no_grad():
            for weight, velocity in velocities.items():
                velocity.lerp_(weight.grad, 1 - MOMENTUM)
                weight -= rate * (orthogonal(weight.grad.lerp(velocity, MOMENTUM)) + DECAY * weight)
        if step % 100 == 0:
            print(step, round(loss.item(), 3), flush=True)


def in_whole_numbers(network: Screen) -> dict[str, Array]:
    stored = {}
    for depth, (convolution, norm) in enumerate(network.eval().layers):
        folded = nn.utils.fuse_conv_bn_eval(convolution, norm)
        weights = folded.weight.detach().permute(2, 3, 1, 0).flatten(0, 2).numpy()
        unit = np.abs(weights).max(0) / 127
        whole = stored[f"weights{depth}"] = (weights / unit).round().astype(np.int8)
        assert np.abs(whole.astype(int)).sum(0).max() * MOST * UNIT < 2**24  # so float32 holds every sum exactly
        stored[f"gain{depth}"] = unit * (1 if depth else UNIT / PIXEL_UNIT)
        stored[f"bias{depth}"] = folded.bias.detach().numpy() * UNIT
    return stored


if __name__ == "__main__":
    torch.manual_seed(0)
    trained = Screen()
    train(*map(np.array, zip(*map(example, range(PICTURES)), strict=True)), trained)
    np.savez_compressed(WEIGHTS, **in_whole_numbers(trained))
