"""Trains the picture reader's network on the output of `samples.py`. It needs PyTorch.

The samples are drawn in random styles, and by our own window and printer, so train again when their
look changes. The fonts are those of Debian 12:

    pip install -e ".[picture]" torch
    apt-get download fonts-{bebas-neue,cabin,cantarell,cmu,comic-neue,crosextra-carlito}
    apt-get download fonts-{dejavu-core,font-awesome,humor-sans,inconsolata,inter,jetbrains-mono}
    apt-get download fonts-{klee,lato,league-spartan,liberation2,materialdesignicons-webfont,mplus}
    apt-get download fonts-{noto-color-emoji,open-sans,oxygen,play,quicksand,roboto-unhinted}
    apt-get download fonts-{sil-andika,sil-charis,symbola,terminus,vollkorn}
    for package in fonts-*.deb; do dpkg -x "$package" build/fonts; done
    python -m benchmarks.training.samples build/fonts build/samples
    python -m benchmarks.training.train build/samples puzzles/picture/data/network.npz

The last two steps take about 90 minutes on one core, and 9 GB of disk. Both are seeded, but the
weights can differ with the processor and the libraries, so run `benchmarks.pictures` afterwards.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn

from lamplighter.puzzles.picture.network import CLASSES, CONTEXT_LAYERS, PIXEL_LAYERS

SEED, BATCH, STEPS, RATE = 1, 16, 28_000, 3e-3
CONTEXT, COMPARED, HIDDEN = 96, 32, 128  # channels
HEAD_WEIGHTS = (1.5, 1.5, 1.5, 1, 1)
TOTAL_WEIGHT = 2.5  # since few cells hold a total
SHARES = {"styled": 74, "window": 11, "courtyards": 10, "paper": 5}
"""Each kind of lot's percentage of the samples that are shown."""


def _layer(inputs, outputs, kernel, stride, padding):
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs))


class Network(nn.Module):
    """The twin of `network.look`."""

    def __init__(self):
        super().__init__()
        widths = [4, *(layer[0] for layer in PIXEL_LAYERS)]
        self.pixels = nn.ModuleList(_layer(widths[n], *x) for n, x in enumerate(PIXEL_LAYERS))
        inputs = [widths[-1], *[CONTEXT] * (CONTEXT_LAYERS - 1)]
        self.near = nn.ModuleList(_layer(width, CONTEXT, 3, 1, 1) for width in inputs)
        self.whole = nn.ModuleList(nn.Linear(2 * width, CONTEXT, bias=False) for width in inputs)
        self.compare = nn.ModuleList(_layer(width, 3 * COMPARED, 1, 1, 0) for width in inputs)
        self.alike = nn.ModuleList(_layer(COMPARED, CONTEXT, 1, 1, 0) for _ in inputs)
        self.hidden = _layer(widths[-1] + CONTEXT, HIDDEN, 1, 1, 0)
        self.scores = nn.Conv2d(HIDDEN, sum(CLASSES), 1)

    def forward(self, local):
        for layer in self.pixels:
            local = layer(local).relu_()
        context = local
        for index in range(CONTEXT_LAYERS):
            summary = torch.cat([context.mean((2, 3)), context.amax((2, 3))], 1) / 4
            whole = self.whole[index](summary)[..., None, None]
            cells = self.compare[index](context).flatten(2).mT
            gathered = nn.functional.scaled_dot_product_attention(*cells.chunk(3, 2))
            alike = self.alike[index](gathered.mT.unflatten(2, context.shape[2:]))
            context = (self.near[index](context) + alike + whole).relu_()
        return self.scores(self.hidden(torch.cat([local, context], 1)).relu_())

    def arrays(self):
        """The weights as `network.py` reads them, with the batch norms folded in."""
        self.eval()
        layers = {"hidden": self.hidden} | {
            f"{name}{index}": layer
            for name in ("pixels", "near", "compare", "alike")
            for index, layer in enumerate(getattr(self, name))
        }
        fused = {name: nn.utils.fuse_conv_bn_eval(*layer) for name, layer in layers.items()}
        weights = {f"whole{n}": layer.weight / 4 for n, layer in enumerate(self.whole)}
        for name, layer in (fused | {"scores": self.scores}).items():
            weights |= {name: layer.weight.permute(2, 3, 1, 0), f"{name}_bias": layer.bias}
        return {name: value.detach().contiguous().half().numpy() for name, value in weights.items()}


class Muon(torch.optim.Optimizer):
    """Momentum whose steps are made orthogonal. PyTorch's own does not take convolutions."""

    def __init__(self, parameters):
        super().__init__(parameters, {"lr": 0})

    @torch.no_grad()
    def step(self):
        [group] = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            step = weight.grad.lerp(momentum.lerp_(weight.grad, 0.1), 0.9).flatten(1)
            step /= step.norm() + 1e-7
            for _ in range(5):  # Newton-Schulz
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            size = 0.2 * max(step.shape) ** 0.5 * group["lr"]
            weight.mul_(1 - 0.1 * group["lr"]).sub_(step.view(weight.shape), alpha=size)


class Samples:
    """Draws batches, in which a sample that was last got wrong is likelier to come again."""

    def __init__(self, folder):
        kinds = {kind: sorted(folder.glob(f"{kind}*-images.npy")) for kind in SHARES}
        shares = {
            path.name.removesuffix("-images.npy"): SHARES[kind] / len(paths)
            for kind, paths in kinds.items()
            for path in paths
        }
        self._shares = np.array(list(shares.values())) / 100
        self._rng = np.random.default_rng(SEED)
        self._images = [np.load(folder / f"{lot}-images.npy", "r") for lot in shares]
        self._labels = [np.load(folder / f"{lot}-labels.npy") for lot in shares]
        self._losses = [np.full(len(labels), np.inf) for labels in self._labels]
        self._chosen = []

    def draw(self):
        lots = self._rng.choice(len(self._shares), BATCH, p=self._shares)
        self._chosen = [(lot, self._pick(self._losses[lot])) for lot in lots]
        pixels, labels = (
            torch.from_numpy(np.stack([arrays[lot][index] for lot, index in self._chosen]))
            for arrays in (self._images, self._labels)
        )
        return pixels.permute(0, 3, 1, 2).float().div_(64).sub_(2), labels.long()

    def _pick(self, losses):
        rivals = self._rng.integers(len(losses), size=2)
        return rivals[losses[rivals].argmax()]

    def remember(self, losses):
        for (lot, index), loss in zip(self._chosen, losses.tolist(), strict=True):
            self._losses[lot][index] = loss


def losses_of(scores, labels):
    """The loss by sample and head."""
    losses = [
        nn.functional.cross_entropy(head, wanted, ignore_index=-1, reduction="none")
        for head, wanted in zip(scores.split(CLASSES, 1), labels.unbind(1), strict=True)
    ]
    losses[1] = losses[1] * torch.where(labels[:, 2] >= 0, TOTAL_WEIGHT, 1)
    return torch.stack(losses, 1).mean((2, 3)) * torch.tensor(HEAD_WEIGHTS)


def train(network, samples, steps, output):
    inner = {x for x in network.parameters() if x.ndim > 1} - {network.scores.weight}
    optimisers = (
        Muon([x for x in network.parameters() if x in inner]),
        torch.optim.Adam([x for x in network.parameters() if x not in inner], fused=True),
    )
    recent = []
    for step in range(1, steps + 1):
        pixels, labels = samples.draw()
        losses = losses_of(network(pixels), labels)
        samples.remember(losses.sum(1))
        network.zero_grad()
        losses.sum(1).mean().backward()
        for optimiser in optimisers:
            share = min(step / 30, 1, 1.3 * (1 - step / steps))
            optimiser.param_groups[0]["lr"] = RATE * share
            optimiser.step()
        recent.append(losses.detach().mean(0).numpy())
        if step % 250 == 0 or step == steps:
            print(step, f"{time.process_time():.0f} s", np.mean(recent, 0).round(4), flush=True)
            recent.clear()
            np.savez_compressed(output, **network.arrays())
            network.train()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("output", type=Path, help="written every 250 steps")
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    network = Network().to(memory_format=torch.channels_last)
    train(network, Samples(arguments.samples), arguments.steps, arguments.output)


if __name__ == "__main__":
    main()
