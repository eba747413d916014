"""Trains Painter's U-Net, and stores it in whole numbers. Needs PyTorch."""

from collections.abc import Callable
from itertools import count

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from painter.base.arrays import Array
from painter.base.u_net import MOST, UNIT, u_net

RATE, DECAY, MOMENTUM = 0.02, 0.02, 0.9
PIXEL_UNIT = 64


class UNet(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.layers, self.outputs = nn.ModuleList(), outputs
        self(torch.zeros(2, inputs, 64, 64))

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        depths = count()

        def layer(maps: torch.Tensor, channels: int, stride: int) -> torch.Tensor:
            if (depth := next(depths)) == len(self.layers):
                convolution = nn.Conv2d(maps.shape[1], channels, 3, stride, 1, bias=False)
                self.layers.append(nn.Sequential(convolution, nn.BatchNorm2d(channels)))
            maps = self.layers[depth](maps)
            return maps if channels == self.outputs else functional.relu6(maps)

        def joined(coarse: torch.Tensor, fine: torch.Tensor) -> torch.Tensor:
            return torch.cat([functional.interpolate(coarse, scale_factor=2), fine], 1)

        return u_net((pixels - 128) / PIXEL_UNIT, self.outputs, layer, joined)


def orthogonal(step: torch.Tensor) -> torch.Tensor:
    """Muon (Jordan and others, 2024): a step of the same size in every direction learns in fewer steps."""
    rows = step.flatten(1) / (step.norm() + 1e-7)
    for _ in range(5):
        gram = rows @ rows.T
        rows = 3.4445 * rows + (2.0315 * gram @ gram - 4.775 * gram) @ rows
    return rows.view(step.shape)


def train(network: UNet, loss_at: Callable[[int], torch.Tensor], steps: int) -> None:
    network.to(memory_format=torch.channels_last)
    velocities = {layer[0].weight: torch.zeros_like(layer[0].weight) for layer in network.layers}
    norms = torch.optim.Adam([each for layer in network.layers for each in layer[1].parameters()])
    for step in range(steps):
        loss = loss_at(step)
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


def in_whole_numbers(network: UNet) -> dict[str, Array]:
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
