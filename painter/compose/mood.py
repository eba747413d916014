"""Chooses the samples behind a painting, and the chain that they give."""

from functools import cached_property

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array, row_shares, thinned
from painter.base.errors import PainterError
from painter.color.oklab import chroma_of, nearest, squared_distances, to_lab
from painter.markov.chain import Chain
from painter.model.artist import Artist, Sample
from painter.model.checks import Checked
from painter.model.recipe import ALL, AUTO, Recipe, Stage

LEAD_WEIGHT = 3  # whole numbers, so that a mood's counts stay whole
COMPANIONS = 2
LEADS, FEWEST_LEADS = 0.6, 4  # the murkiest samples of a large set are only companions
KINSHIP = 0.7  # how alike in color (Bhattacharyya) a companion must be
PHOTO_SAMPLES, PHOTO_PROBES = 3, 3000
RICHNESS = {"motley": 3.0, "light": 0.2, "texture": 0.4}  # what these measures of the hand add to mean chroma
ENOUGH_LENDERS = 0.5  # if this share of the samples lend their forms, only they lead
# The chain that tracing a picture typically gives: it repeats this often, and else slightly favors like colors.
USUAL_REPEATS, USUAL_LIKENESS, LIKE = 0.17, 1.0, 0.08
SAME = 1e-4  # flows that differ by less than this in all are one matrix, written down to a few decimals


class Mood(Checked):
    artist: Artist
    places: tuple[int, ...]  # empty for the whole artist
    weights: Array  # of every sample; 0 for those left out
    chain: Chain
    chosen: bool = False  # the user named these samples, so no others are drawn on

    @property
    def signature(self) -> int:
        """Makes one seed draw another scene for each artist. It survives edits, blends and added samples."""
        return len(self.artist.samples[0].states) if self.artist.samples else 0

    @cached_property
    def is_edited(self) -> bool:
        """Whether the artist's matrix differs from the learned one. One that was exported and read back does not."""
        edited = self.artist.edited_chain
        if edited is None or not self.artist.samples:
            return edited is not None
        learned = self.artist.learned_chain
        return edited.states != learned.states or not np.allclose(edited.matrix, learned.matrix)

    @property
    def is_led_by_lender(self) -> bool:
        """Whether its leading sample lends its forms; or, if it is the whole artist, enough samples do."""
        samples, lenders = self.artist.samples, self.artist.lenders
        if not self.places:
            return len(lenders) >= max(ENOUGH_LENDERS * len(samples), 1)
        votes, sources = self.weights / [each.weight for each in samples], np.array([each.source for each in samples])
        return any(votes[place] >= votes[sources == sources[place]].max() for place in {*self.places} & {*lenders})

    @property
    def kinship(self) -> Array:
        """How alike each sample is, in color, to the mood."""
        roots = _roots(self.artist, self.artist.samples)
        return roots @ (self.weights @ roots)

    def usual_flows(self, chain: Chain) -> Array | None:
        """The flows between the colors of `chain` that a picture in this mood shows already; None if they are its own.

        Samples are traced from near to near, so the matrix learned from pictures says which colors lie side by side in
        them, and a picture drawn after them agrees with it. Any other matrix has to move colors about.
        """
        artist, used = self.artist, self.weights > 0
        pictured = np.array([sample.features is not None for sample in artist.samples], bool)
        if chain.fitted and used.any() and pictured[used].all():
            return None
        typical = _typical_flows(chain.shares, artist.learned_palette.only(chain.names).lab)
        if not used.any():
            return (typical + _as_if_traced(flows_of(artist.chain), typical)) / 2
        steps, usual = self.weights * [len(sample.states) for sample in artist.samples], np.zeros_like(typical)
        for seen in (True, False):
            if (group := used & (pictured == seen)).any():
                learned = artist.chain_of(self.weights * group)
                order = [learned.names.index(name) if name in learned.names else -1 for name in chain.names]
                flows = np.pad(flows_of(learned), (0, 1))[np.ix_(order, order)]
                usual += steps[group].sum() / steps.sum() * (flows if seen else _as_if_traced(flows, typical))
        known = usual.any(0) | usual.any(1)
        usual = np.where(np.outer(known, known), usual, typical)
        return None if np.abs(usual - flows_of(chain)).sum() < SAME else usual


def choose_mood(artist: Artist, recipe: Recipe, picture: Array | None) -> Mood:
    """A `picture`, such as a photo, favors the samples that have its colors."""
    weights = _weights(artist, recipe, None if picture is None else _shares(picture, artist))
    whole = Mood(artist, (), np.array([sample.weight for sample in artist.samples], float), artist.chain)
    if weights is None:
        return whole
    places, chain = tuple(np.flatnonzero(weights).tolist()), artist.chain_of(weights)
    # An edit of this mood's matrix keeps its samples; any other matrix is the whole artist's.
    if artist.edited_chain is not None and set(artist.edited_chain.names) != set(chain.names):
        return whole
    return Mood(artist, places, weights, artist.edited_chain or chain, bool(recipe.samples))


def generator(recipe: Recipe, stage: Stage, use: int = 0) -> Generator:
    """Each stage has numbers of its own, so that rerolling one leaves the others as they were."""
    return np.random.default_rng([recipe.seed_of(stage), *stage.encode(), use])


def flows_of(chain: Chain) -> Array:
    """The long-run share of the steps that go from each color to each."""
    return chain.shares[:, None] * chain.matrix[chain.inner, chain.inner]


def _roots(artist: Artist, samples: tuple[Sample, ...] | list[Sample]) -> Array:
    """The roots of each sample's shares of the colors. The product of two rows is how alike their colors are."""
    counts = np.array([np.bincount(each.states.clip(0), minlength=len(artist.palette)) for each in samples])
    return np.sqrt(row_shares(counts))


def _shares(photo: Array, artist: Artist) -> Array:
    pixels = photo.reshape(-1, photo.shape[2])[:, :3]
    states = nearest(to_lab(thinned(pixels, PHOTO_PROBES)), artist.learned_palette.lab)
    return np.bincount(states, minlength=len(artist.palette)) / len(states)


def _weights(artist: Artist, recipe: Recipe, wanted: Array | None) -> Array | None:
    samples = artist.samples
    weights = np.zeros(len(samples))
    if recipe.samples:
        if recipe.samples[-1] >= len(samples):
            raise PainterError(f"{artist.name} has {len(samples)} samples, so there is none at {recipe.samples[-1]}")
        weights[list(recipe.samples)] = [samples[place].weight for place in recipe.samples]
        return weights
    if recipe.mood == ALL or not artist.inferred:
        return None
    seed = recipe.seed_of("color") if recipe.mood == AUTO else int(recipe.mood)
    sources = np.array([sample.source for sample in samples])
    sizes = np.array([len(sample.states) for sample in samples])
    strokes = sizes * [sample.weight for sample in samples]
    for source in np.unique(sources):
        own = np.flatnonzero(sources == source)
        weights[own] = _weights_among(artist, own, seed + int(source), wanted)
        if len(own) < len(samples):  # each artist of a blend keeps its share of the strokes
            weights[own] *= strokes[own].sum() / (weights[own] @ sizes[own])
    return weights


def _weights_among(artist: Artist, places: Array, seed: int, wanted: Array | None) -> Array:
    """The weights of one artist's samples. `wanted` is a photo's share of each color, if there is a photo."""
    samples = [artist.samples[place] for place in places]
    hands = [sample.features.hand for sample in samples if sample.features]
    if len(hands) < len(samples):
        return np.ones(len(samples))
    roots = _roots(artist, samples)
    richness = roots**2 @ chroma_of(artist.learned_palette.lab)
    richness += [sum(weight * getattr(hand, name) for name, weight in RICHNESS.items()) for hand in hands]
    if wanted is not None:
        return _weights_for_photo(roots @ np.sqrt(wanted), richness, seed)
    lends, leads = np.isin(places, artist.lenders), np.argsort(-richness, kind="stable")
    leads = leads[np.argsort(~lends[leads], kind="stable")]
    leads = leads[: lends.sum() if lends.mean() >= ENOUGH_LENDERS else max(round(LEADS * len(leads)), FEWEST_LEADS)]
    # Over consecutive seeds, each of these samples leads once before any leads again.
    cycle, turn = divmod(seed, len(leads))
    lead, weights = np.random.default_rng(cycle).permutation(leads)[turn], np.zeros(len(samples))
    weights[_closest(roots @ roots[lead])] = 1
    weights[lead] = LEAD_WEIGHT if weights.sum() > 1 else 1
    return weights


def _weights_for_photo(likeness: Array, richness: Array, seed: int) -> Array:
    """A seeded few of the samples whose colors are most like the photo's."""
    fit = likeness + 0.12 * (richness - richness.mean()) / (richness.std() + 1e-6)
    fitting = np.argsort(-fit, kind="stable")[: 2 * PHOTO_SAMPLES]
    weights = np.zeros(len(fit))
    weights[np.random.default_rng(seed).permutation(fitting)[:PHOTO_SAMPLES]] = 1
    return weights


def _closest(kinship: Array) -> Array:
    """The samples nearest the lead in color, itself among them."""
    closest = np.argsort(-kinship, kind="stable")[: COMPANIONS + 1]
    fewest = 1 + (len(kinship) > FEWEST_LEADS)  # one sample alone can be nearly one color
    return closest[(kinship[closest] > KINSHIP) | (np.arange(len(closest)) < fewest)]


def _typical_flows(shares: Array, palette: Array) -> Array:
    likeness = LIKE**2 / (LIKE**2 + squared_distances(palette, palette).astype(float))
    changes = np.outer(shares, shares) * (1 + USUAL_LIKENESS * likeness)
    return USUAL_REPEATS * np.diag(shares) + (1 - USUAL_REPEATS) * changes / changes.sum()


def _as_if_traced(flows: Array, typical: Array) -> Array:
    """The flows that tracing might give, if sequences with these flows were pictures.

    They repeat a color as often as a typical picture does. Their changes of color are half their own, half typical.

    So their runs and habits show, but a few short sequences, whose matrix is mostly zeros, do not tear a scene apart.
    """
    changing = 1 - np.eye(len(flows))
    own, plain = flows * changing, typical * changing * (flows > 0)
    if not plain.any():
        return typical
    changes = (own / own.sum() + plain / plain.sum()) / 2 * (typical * changing).sum()
    return changes + np.diag(np.diag(typical) * flows.any(1))
