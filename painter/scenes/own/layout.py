"""Chooses the samples that lend their forms to a painting, and makes its scene from them."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from painter.base.arrays import Array
from painter.base.cores import spread
from painter.base.fields import blur, canvas_size, length
from painter.model.artist import Artist
from painter.model.forms import ALL_OVER, LENDERS, PATTERN, SURFACE, VIEW, Forms
from painter.model.hand import Hand
from painter.model.scene import Scene
from painter.scenes.own.flat.scene import flat_scene
from painter.scenes.own.quilted.all_over import abstract_layers, pattern_layers, surface_layers
from painter.scenes.own.quilted.layers import thing_of
from painter.scenes.own.quilted.view import view_layers
from painter.scenes.request import SceneRequest

LAYERS_OF = {VIEW: view_layers, SURFACE: surface_layers, PATTERN: pattern_layers, ALL_OVER: abstract_layers}
LIGHTING = {VIEW: 0.13, SURFACE: 0.1, ALL_OVER: 0.06}  # a pool of light at the focus, and shade at the foot
USUAL_MOVE = 0.35  # of the way toward the amounts that the chain drew, when the colors are those of the lenders


@dataclass(frozen=True)
class OwnLayout:
    strokes: ClassVar[int] = 0  # the hand decides
    sequences: float = 0.0

    def suits(self, hand: Hand) -> float:
        """`auto` chooses it by the samples themselves, not by their hand."""
        return 0.0

    def scene(self, request: SceneRequest) -> Scene:
        places = lenders_for(request.artist, request.weights, request.seed)
        lenders = [_forms(request.artist, place) for place in places]
        if arts := [forms.art for forms in lenders if forms.art]:
            scene = flat_scene(lenders[0].kind, arts, request, _move(request, places[0]))
            return replace(scene, samples=tuple(places))
        layers = LAYERS_OF[lenders[0].kind](lenders, *canvas_size(request.aspect), request.thing_seeds())
        things = spread(lambda place: thing_of(layers[place], 1 - place / len(layers)), range(len(layers)))
        return Scene(
            request.aspect,
            request.seed,
            tuple(filter(None, things)),
            focus=_focus(layers[-1].picture),
            lighting=LIGHTING.get(lenders[0].kind, 0.0),
            samples=tuple(places),
        )


def lenders_for(artist: Artist, weights: Array, seed: int) -> list[int]:
    """The places of the samples to draw on, the leading one first. Those of the mood come before the others."""
    order = np.random.default_rng(seed).permutation(artist.lenders).tolist()
    order.sort(key=lambda place: -weights[place] / artist.samples[place].weight)
    kind = _forms(artist, order[0]).kind
    kin = [place for place in order if _forms(artist, place).kind == kind]
    return ([place for place in kin if weights[place]] or kin)[: LENDERS[kind]]


def _focus(picture: Array) -> tuple[float, float]:
    """The place that differs most from its row, away from the edges."""
    small = picture[4::8, 4::8].astype(np.float32)
    bold = blur(length(small - np.median(small, 1, keepdims=True)), 3.0)
    row, column = np.unravel_index((bold * np.outer(*map(np.hanning, bold.shape))).argmax(), bold.shape)
    return float(column + 0.5) / len(bold), float(row + 0.5) / len(bold)


def _move(request: SceneRequest, lead: int) -> float:
    """How far the scene's colors move toward those that the chain drew: all the way, unless they are the lenders'."""
    return USUAL_MOVE


def _forms(artist: Artist, place: int) -> Forms:
    forms = artist.samples[place].forms
    assert forms is not None
    return forms


LAYOUT = OwnLayout()
