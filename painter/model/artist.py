"""An artist: a palette, the samples that use it, and the chain that they give."""

import hashlib
from collections import defaultdict
from functools import cached_property
from typing import Annotated, Any

import numpy as np

from painter.base import limits
from painter.base.display import Displayed
from painter.base.errors import require
from painter.markov.chain import Chain
from painter.model.checks import Checked, within
from painter.model.palette import Palette
from painter.model.sample import PEOPLE, VIEW, Forms, Sample

# With this share of an artist's samples showing people, or looking printed, the rest may do so unnoticed.
OFTEN_PEOPLE, OFTEN_PRINTED = 0.4, 0.5


class Skipped(Checked, eq=True):
    file: str
    reason: str


class Artist(Checked, Displayed):
    name: str
    learned_palette: Palette
    samples: tuple[Sample, ...]
    order: Annotated[int, within(1, limits.ORDER, int)] = 1
    tokens: bool = True
    colors: Annotated[int, within(1, limits.COLORS, int)] = 32  # the most in a palette learned from pictures
    skipped: tuple[Skipped, ...] = ()  # no longer saved, since a profile may be shared
    edited_palette: Palette | None = None  # the same names, in other colors
    edited_chain: Chain | None = None  # replaces every mood's chain; it may leave out some colors
    accounts: tuple[str, ...] = ()  # what was just read from each text file, and what was passed over; never saved

    def _check(self) -> None:
        chain, names = self.edited_chain, self.learned_palette.names
        states = np.concatenate([[0], *(sample.states for sample in self.samples)], dtype=np.int16)
        require(self.samples or chain, "an artist needs at least one sample")
        require(states.max() < len(names), "a sample uses a color that is not in the palette")
        require(self.palette.names == names, "an edited palette must keep the names of the colors")
        require(not chain or set(chain.names) <= set(names), "the edited matrix names a color that the palette lacks")

    def __repr__(self) -> str:
        return f"<Artist {self.name!r}: colors {len(self.palette)}, samples {len(self.samples)}, order {self.order}>"

    @property
    def palette(self) -> Palette:
        return self.edited_palette or self.learned_palette

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the colors, the samples' steps and the edits. No name of a file or picture enters it."""
        chain = self.edited_chain
        digest = hashlib.sha256(ascii((self.palette.hex, self.order, self.tokens, chain and chain.states)).encode())
        for sample in self.samples:
            digest.update(f"{len(sample.states)} {sample.weight:.9g}".encode() + sample.states.astype("<i2").tobytes())
        if chain:
            digest.update(chain.matrix.astype("<f8").tobytes())
        return digest.hexdigest()[:16]

    @property
    def inferred(self) -> bool:
        """Whether any stroke order was traced from a picture rather than recorded."""
        return any(sample.features and sample.features.trace is not None for sample in self.samples)

    @cached_property
    def lenders(self) -> tuple[int, ...]:
        """The places of the samples that lend their forms to the layout `own`."""
        return tuple(place for place, reason in enumerate(self.reasons_not_to_lend) if not reason)

    @cached_property
    def reasons_not_to_lend(self) -> tuple[str, ...]:
        """For each sample, why it gives only its colors and marks; empty if it lends its forms too."""
        traits = defaultdict(list)
        for sample in self.samples:
            if sample.forms:
                traits[sample.source].append((sample.forms.objection == PEOPLE, sample.forms.printed))
        shares = {source: np.mean(traits[source], 0) for source in traits}
        reasons = [
            _reason_not_to_lend(sample.forms, *shares[sample.source]) if sample.forms else "it has no picture"
            for sample in self.samples
        ]
        lent = {place: each.forms for place, each in enumerate(self.samples) if each.forms and not reasons[place]}
        views = [place for place in lent if lent[place].kind == VIEW]
        if len(views) == 1 and not lent[views[0]].chosen:
            reasons[views[0]] = "there is no other view to mix it with"
        return tuple(reasons)

    @cached_property
    def learned_chain(self) -> Chain:
        return self.chain_of([sample.weight for sample in self.samples])

    @property
    def chain(self) -> Chain:
        return self.learned_chain if self.edited_chain is None else self.edited_chain

    def sample_at(self, place: int) -> Sample:
        """The sample at a place that a user gave, counted from 0."""
        count = len(self.samples)
        require(place in range(count), f"{self.name} has no sample {place}; they are 0 to {count - 1}")
        return self.samples[place]

    def chain_of(self, weights: Any) -> Chain:
        """The chain of the samples by these weights. Those of weight 0 give it no colors."""
        sequences = [sample.states for sample in self.samples]
        return Chain.fit(sequences, self.palette.names, weights=weights, order=self.order, tokens=self.tokens)


def _reason_not_to_lend(forms: Forms, people: float, prints: float) -> str:
    if forms.chosen is not None:
        return "" if forms.chosen else "you chose so"
    if prints >= OFTEN_PRINTED and forms.kind == VIEW:
        return "a collage would break the lines of a print or a drawing"
    return forms.objection or f"{PEOPLE}, as other samples do" * bool(people >= OFTEN_PEOPLE and not forms.plain)
