"""A tagger and a biaffine parser (Dozat and Manning 2017) on top of an encoder."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from edgewise.parsing.encoder.pieces import SHAPES, Batch

_ARC_WIDTH = 256
_LABEL_WIDTH = 96
_REACH = 24  # Longer arcs share one bias for their distance.
_DROPOUT = 0.15


class Reading(NamedTuple):
    tags: Tensor  # [sentence, word, tag]
    arcs: Tensor  # [sentence, word, head], where head 0 is the root
    as_head: Tensor  # [sentence, node, width], for `Network.labels`
    as_dependent: Tensor  # [sentence, word, width]


class Network(nn.Module):
    def __init__(self, encoder: Any, tags: int, labels: int) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.shapes = nn.Parameter(torch.zeros(SHAPES, width))
        self.root = nn.Parameter(torch.zeros(1, 1, width))
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(_DROPOUT)
        self.tagger = nn.Linear(width, tags)
        self.head, self.dependent = (
            nn.Sequential(nn.Linear(width, _ARC_WIDTH + _LABEL_WIDTH), nn.GELU()) for _ in range(2)
        )
        self.arc = nn.Linear(_ARC_WIDTH, _ARC_WIDTH)
        self.distance = nn.Linear(_ARC_WIDTH, 2 * _REACH + 2)
        self.label = nn.Linear(_LABEL_WIDTH, labels * _LABEL_WIDTH)
        self.label_alone = nn.Linear(_LABEL_WIDTH, labels)

    def forward(self, batch: Batch) -> Reading:
        pieces = self.encoder(input_ids=batch.pieces, attention_mask=batch.attended)[0]
        words = pieces.flatten(0, 1)[batch.ends].mean(2)
        words = self.dropout(self.norm(words) + self.shapes[batch.shapes])
        nodes = torch.cat([self.root.expand(len(words), 1, -1), words], 1)
        widths = [_ARC_WIDTH, _LABEL_WIDTH]
        heads, as_head = self.head(nodes).split(widths, -1)
        dependents, as_dependent = self.dependent(words).split(widths, -1)

        arcs = (self.arc(dependents) @ heads.mT).float() * _ARC_WIDTH**-0.5
        positions = torch.arange(nodes.shape[1], device=nodes.device)
        offsets = positions - positions[1:, None]
        bins = torch.where(positions == 0, 2 * _REACH + 1, offsets.clamp(-_REACH, _REACH) + _REACH)
        arcs = arcs + self.distance(dependents).float().gather(2, bins.expand_as(arcs))
        is_node = nn.functional.pad(batch.is_word, (1, 0), value=True)
        arcs = arcs.masked_fill(~is_node[:, None] | (offsets == 0), -torch.inf)
        return Reading(self.tagger(words).float(), arcs, as_head, as_dependent)

    def labels(self, heads: Tensor, dependents: Tensor) -> Tensor:
        """The score of each [arc, label], from rows of `as_head` and `as_dependent`."""
        by_label = self.label(dependents).unflatten(-1, (-1, _LABEL_WIDTH))
        together = (by_label * heads[:, None]).sum(-1).float() * _LABEL_WIDTH**-0.5
        scores: Tensor = together + self.label_alone(dependents)
        return scores
