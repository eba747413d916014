"""Trains the network that reads sketches, on those of `draw_sketches`. Needs PyTorch."""

import numpy as np
import torch
from torch.nn import functional

from painter.model.sketch import SCENERY
from painter.scenes.sketch.parts import OBJECTS, WEIGHTS
from scripts.draw_sketches import example
from scripts.training import UNet, in_whole_numbers, train

SIZES = (192, 160), (224, 128), (192, 160), (192, 128), (192, 160), (128, 192)
BATCHES, STEPS, BATCH = 1600, 5600, 16
KINDS = len(SCENERY), 1 + len(OBJECTS)
RARITY = torch.tensor([1, 1.5, 1, 1, 1.2, 2]), torch.tensor([1.5] + [2.5] * len(OBJECTS))  # how much each miss counts


def main() -> None:
    torch.manual_seed(0)
    network, batches = UNet(5, 4 * sum(KINDS)), list[list[torch.Tensor]]()

    def loss_at(step: int) -> torch.Tensor:
        if step < BATCHES:
            drawn = [example(step * BATCH + each, SIZES[step % len(SIZES)]) for each in range(BATCH)]
            batches.append([torch.from_numpy(np.array(each)) for each in zip(*drawn, strict=True)])
        pixels, labels = (each.flip(2) if step // BATCHES % 2 else each for each in batches[step % BATCHES])
        odds = functional.pixel_shuffle(network(pixels.permute(0, 3, 1, 2).float()), 2).split(KINDS, 1)
        loss = torch.zeros(())
        for layer, (count, rarity) in enumerate(zip(KINDS, RARITY, strict=True)):
            wanted = functional.one_hot(labels[..., layer].long(), count).permute(0, 3, 1, 2).float()
            loss += functional.cross_entropy(odds[layer], functional.avg_pool2d(wanted, 2), rarity)
        return loss

    train(network, loss_at, STEPS)
    np.savez_compressed(WEIGHTS, **in_whole_numbers(network))


if __name__ == "__main__":
    main()
