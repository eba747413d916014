"""Chooses the samples behind a painting, and the chain that they give."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.oklab import nearest, to_lab
from painter.markov.chain import Chain
from painter.markov.edits import starting_with
from painter.markov.stickiness import with_stickiness
from painter.markov.tempering import tempered
from painter.model.artist import Artist
from painter.model.forms import LENDERS
from painter.model.recipe import ALL, AUTO, Recipe
from painter.model.sample import Sample

LEAD_WEIGHT = 3  # whole numbers, so that a mood's counts stay whole
COMPANIONS = 2
LEADS, FEWEST_LEADS = 0.7, 5  # the murkiest samples of a large set are only companions
KINSHIP = 0.7  # how alike in color (Bhattacharyya) a companion must be
CHANCE = 0.7  # how much kinship a lending companion may gain by luck
FEW_LENDERS = 3  # with this many, they lead most paintings
PHOTO_SAMPLES = 3
ENOUGH_LENDERS, ENOUGH_SHARE = 4, 0.33  # with this many samples that lend their forms, or this share, only they lead


@dataclass(frozen=True, eq=False)
class Mood:
    places: tuple[int, ...]  # empty for the whole artist
    weights: Array  # of every sample; 0 for those left out
    chain: Chain


def choose_mood(artist: Artist, recipe: Recipe, photo: Array | None = None) -> Mood:
    """The samples behind a painting, and their chain. A photo favors the samples that have its colors."""
    weights = _weights(artist, recipe, None if photo is None else _shares(photo, artist))
    whole = np.array([sample.weight for sample in artist.samples], float)
    if weights is None:
        return Mood((), whole, as_asked(artist.chain, artist.chain, recipe))
    places = tuple(np.flatnonzero(weights).tolist())
    chain = artist.chain_of([artist.samples[place] for place in places], weights[list(places)].tolist())
    if artist.edited_chain is not None:
        # An edit of this mood's matrix keeps its color areas; any other matrix is the whole artist's.
        if set(artist.edited_chain.names) != set(chain.names):
            places, weights = (), whole
        chain = artist.edited_chain
    return Mood(places, weights, as_asked(chain, artist.chain, recipe))


def as_asked(chain: Chain, whole: Chain, recipe: Recipe) -> Chain:
    """The chain with the recipe's adventure, start and stickiness. The start may be any state of the `whole` chain."""
    chain = tempered(chain, recipe.adventure)
    if recipe.start is not None:
        chain = starting_with(chain, recipe.start, whole)
    return with_stickiness(chain, recipe.stickiness)


def led_by_lender(artist: Artist, mood: Mood) -> bool:
    """Whether the mood's leading sample lends its forms; or, if the mood is the whole artist, enough samples do."""
    if not mood.places:
        return _enough(len(artist.lenders), len(artist.samples))
    votes = mood.weights / [sample.weight for sample in artist.samples]
    sources = np.array([sample.source for sample in artist.samples])
    leads = (place for place in mood.places if votes[place] >= votes[sources == sources[place]].max())
    return any(place in artist.lenders for place in leads)


def _enough(lenders: int, samples: int) -> bool:
    return lenders > 0 and lenders >= min(ENOUGH_LENDERS, ENOUGH_SHARE * samples)


def _shares(photo: Array, artist: Artist) -> Array:
    pixels = photo.reshape(-1, photo.shape[2])[:, :3]
    states = nearest(to_lab(pixels[:: len(pixels) // 3000 + 1]), artist.learned_palette.lab)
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
    counts = np.array([np.bincount(sample.states, minlength=len(artist.palette)) for sample in samples])
    roots = np.sqrt(counts / counts.sum(1, keepdims=True))  # the product of two rows is how alike their colors are
    richness = roots**2 @ np.hypot(*artist.learned_palette.lab[:, 1:].T) + np.array(
        [3 * hand.motley + 0.07 * hand.light + 0.4 * hand.texture for hand in hands]
    )
    if wanted is not None:
        return _weights_for_photo(roots @ np.sqrt(wanted), richness, seed)
    lends = np.isin(places, artist.lenders)
    leads = _possible_leads(samples, richness, lends)
    # Over consecutive seeds, each of these samples leads once before any leads again.
    cycle, turn = divmod(seed, len(leads))
    rng = np.random.default_rng(cycle)
    lead = rng.permutation(leads)[turn]
    kinship = roots @ roots[lead]
    weights = np.zeros(len(samples))
    weights[_lending_companions(samples, lead, lends, kinship, rng) if lends[lead] else _closest(kinship)] = 1
    weights[lead] = LEAD_WEIGHT if weights.sum() > (0 if lends[lead] else 1) else 1
    return weights


def _weights_for_photo(likeness: Array, richness: Array, seed: int) -> Array:
    """A seeded few of the samples whose colors are most like the photo's."""
    fit = likeness + 0.12 * (richness - richness.mean()) / (richness.std() + 1e-6)
    fitting = np.argsort(-fit, kind="stable")[: 2 * PHOTO_SAMPLES]
    weights = np.zeros(len(fit))
    weights[np.random.default_rng(seed).permutation(fitting)[:PHOTO_SAMPLES]] = 1
    return weights


def _possible_leads(samples: list[Sample], richness: Array, lends: Array) -> Array:
    """The samples that may lead a mood: first those that lend their forms, and then the richest in color."""
    leads = np.argsort(-richness, kind="stable")
    leads = leads[np.argsort(~lends[leads], kind="stable")]
    pool = lends.sum() if lends.sum() >= FEW_LENDERS else len(samples)
    count = max(round(LEADS * pool), FEWEST_LEADS)
    count = min(count, lends.sum()) if _enough(lends.sum(), len(samples)) else count
    shaped = lends & [bool(sample.forms and sample.forms.art) for sample in samples]  # clean shapes are never murky
    return leads[(np.arange(len(leads)) < count) | shaped[leads]]


def _lending_companions(samples: list[Sample], lead: int, lends: Array, kinship: Array, rng: Generator) -> Array:
    """Other samples that lend forms of the lead's kind. Like colors and open ground count in their favor."""
    kinds = np.array([sample.forms.kind if sample.forms else "" for sample in samples])
    kin = np.flatnonzero(lends & (kinds == kinds[lead]) & (np.arange(len(samples)) != lead))
    grounds = np.array([sample.forms.ground if sample.forms else 0 for sample in samples])
    order = np.argsort(-kinship[kin] - np.minimum(grounds[kin], 0.3) - rng.uniform(0, CHANCE, len(kin)), kind="stable")
    return kin[order][: LENDERS[kinds[lead]] - 1]


def _closest(kinship: Array) -> Array:
    """The samples nearest the lead in color, itself among them."""
    closest = np.argsort(-kinship, kind="stable")[: COMPANIONS + 1]
    fewest = 1 + (len(kinship) >= FEWEST_LEADS)  # one sample alone can be nearly one color
    return closest[(kinship[closest] > KINSHIP) | (np.arange(len(closest)) < fewest)]
