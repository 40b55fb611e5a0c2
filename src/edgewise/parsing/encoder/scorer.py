"""The encoder as a source of edge scores: the log probability of a head, plus that of a label."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from edgewise.core.arrays import Array, Bools, Floats, Ints
from edgewise.decoding.arborescence import single_root_tree
from edgewise.learning.devices import best_device, mixed_precision
from edgewise.learning.modelfile import pack_json, unpack_json
from edgewise.parsing.encoder.network import Network, Reading
from edgewise.parsing.encoder.pieces import Pieces
from edgewise.parsing.inventory import UNKNOWN, Inventory
from edgewise.parsing.scores import Request, Scores

_PIECES_AT_ONCE = 1_500
_ARCS_AT_ONCE = 4_096
_MAX_HEADS = 6
_MAX_DEFICIT = 10.0
_DOUBT = 2.5
_WEIGHTS = "weights."


@dataclass(frozen=True)
class EncoderScorer:
    inventory: Inventory
    pieces: Pieces
    network: Network

    def score(self, requests: Sequence[Request]) -> list[Scores]:
        device = next(self.network.parameters()).device
        self.network.eval()
        scores = {}
        for group in self.pieces.groups([request.forms for request in requests], _PIECES_AT_ONCE):
            batch = self.pieces.batch([requests[index].forms for index in group]).to(device)
            with torch.no_grad(), mixed_precision(device):
                reading = self.network(batch)
                for row, index in enumerate(group):
                    scores[index] = self._scores(
                        requests[index], Reading(*(t[row] for t in reading))
                    )
        return [scores[index] for index in range(len(requests))]

    def _scores(self, request: Request, reading: Reading) -> Scores:
        words = len(request.forms)
        arcs = reading.arcs[:words, : words + 1].log_softmax(-1).cpu().numpy()
        if request.open_arcs is not None:
            arcs[~request.open_arcs] = -np.inf
        dependents, heads = np.nonzero(arcs > -np.inf if request.exhaustive else _likely(arcs))
        labels = [
            self.network.labels(reading.as_head[some[0]], reading.as_dependent[some[1]])
            for some in torch.split(
                torch.from_numpy(np.stack([heads, dependents])), _ARCS_AT_ONCE, 1
            )
        ]
        labelled = torch.cat(labels).log_softmax(-1).cpu().numpy()
        labelled += arcs[dependents, heads, None] + self.inventory.label_bias[np.minimum(heads, 1)]
        tags = self._tags(reading.tags[:words].cpu().numpy(), request.open_tags)
        return Scores(*tags, heads.copy(), dependents + 1, labelled)

    def _tags(self, scores: Floats, open_tags: Bools | None) -> tuple[Ints, Ints]:
        if open_tags is not None:
            scores = np.where(open_tags, scores, -np.inf)
        tags, upos = scores.argmax(axis=1), self.inventory.upos_of
        rivals = np.where(upos == upos[tags, None], -np.inf, scores)
        is_doubtful = rivals.max(axis=1) > scores.max(axis=1) - _DOUBT
        return tags, np.where(is_doubtful, rivals.argmax(axis=1), UNKNOWN)

    def pack(self) -> dict[str, Array]:
        config = self.network.encoder.config.to_dict() | {"_name_or_path": ""}
        pieces = self.pieces.tokenizer.to_str(), self.pieces.window, self.pieces.unknown
        weights = {
            _WEIGHTS + name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().numpy()
            for name, tensor in self.network.state_dict().items()
        }
        return {"encoder": pack_json([config, pieces]), **weights}

    @classmethod
    def unpack(cls, inventory: Inventory, arrays: Mapping[str, Array]) -> "EncoderScorer":
        config, (tokenizer, window, unknown) = unpack_json(arrays["encoder"])
        encoder = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(**config))
        network = Network(encoder, len(inventory.tags), len(inventory.labels)).float()
        network.load_state_dict(
            {name: torch.tensor(arrays[_WEIGHTS + name]) for name in network.state_dict()}
        )
        pieces = Pieces(Tokenizer.from_str(tokenizer), window, unknown)
        return cls(inventory, pieces, network.to(best_device()))


def _likely(arcs: Floats) -> Bools:
    """Each word's few best heads, and enough more to be sure of a tree."""
    ranked = np.sort(arcs, axis=1)
    lowest = np.maximum(ranked[:, -_MAX_HEADS:][:, 0], ranked[:, -1] - _MAX_DEFICIT)
    likely: Bools = arcs >= lowest[:, None]
    matrix = np.full((len(arcs) + 1,) * 2, -np.inf)
    matrix[:, 1:] = arcs.T
    likely[np.arange(len(arcs)), single_root_tree(matrix)] = True
    return likely
