"""Chooses the samples that lend their forms to a painting, and makes its scene from them."""

import numpy as np

from painter.model.artist import PAINTED, PATTERN, VIEW
from painter.model.flat_art import FLAT_LENDERS, LAYERED, REPEAT, SHAPES, STRIPES, TILING
from painter.model.scene import Scene
from painter.scenes.own.collage import collage_scene
from painter.scenes.own.flat.bands import draw_layers, draw_stripes
from painter.scenes.own.flat.builder import FlatBuilder
from painter.scenes.own.flat.motifs import draw_repeat, draw_shapes, draw_tiling
from painter.scenes.own.pattern import pattern_scene
from painter.scenes.own.pieces import source_of
from painter.scenes.request import SceneRequest

MOST_LENDERS = {VIEW: 4, PAINTED: 3, PATTERN: 1} | FLAT_LENDERS
DRAW_FLAT = {LAYERED: draw_layers, STRIPES: draw_stripes, REPEAT: draw_repeat, TILING: draw_tiling, SHAPES: draw_shapes}


class OwnLayout:
    strokes = 0  # the hand decides

    def scene(self, request: SceneRequest) -> Scene:
        kind, places = _lenders(request)
        samples = request.artist.samples
        if kind in DRAW_FLAT:
            arts = [forms.art for place in places if (forms := samples[place].forms) and forms.art]
            flat = FlatBuilder(arts, request)
            DRAW_FLAT[kind](flat)
            return Scene(request.aspect, request.seed, tuple(flat.things), crisp=1.0, samples=tuple(places), flat=True)
        sources = [source_of(samples[place].features, place) for place in places]
        return pattern_scene(sources[0], request) if kind == PATTERN else collage_scene(sources, request)


def _lenders(request: SceneRequest) -> tuple[str, list[int]]:
    """The kind of the leading sample, and the places of those to draw on: itself first, and then others of that kind.

    Flat art keeps to its mood. So does a mood whose samples count alike, since the user chose it.
    """
    samples = request.artist.samples
    votes = request.weights / [sample.weight for sample in samples]
    order = np.random.default_rng(request.seed).permutation(request.artist.lenders).tolist()
    kinds = {place: forms.kind for place in order if (forms := samples[place].forms)}
    lead = max(kinds, key=votes.take)
    kind = kinds.pop(lead)
    confined = votes[lead] and (kind != VIEW or np.allclose(votes[votes > 0], votes[lead]))
    kin = [place for place in kinds if kinds[place] == kind and (votes[place] or not confined)]
    kin.sort(key=lambda place: samples[place].source == samples[lead].source)  # a blend's other artists come first
    return kind, [lead, *kin][: MOST_LENDERS[kind]]


LAYOUT = OwnLayout()
