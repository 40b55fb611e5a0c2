"""Fine-tuning an encoder on a treebank."""

import os
import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from edgewise.core import progress
from edgewise.core.arrays import Array
from edgewise.core.errors import ModelError, Source
from edgewise.core.sentence import Sentence
from edgewise.learning.checkpoint import Checkpoint, fingerprint_of
from edgewise.learning.devices import best_device, mixed_precision
from edgewise.parsing.encoder.network import Network
from edgewise.parsing.encoder.pieces import Batch, Pieces
from edgewise.parsing.encoder.scorer import EncoderScorer
from edgewise.parsing.inventory import UNKNOWN, Inventory

_PIECES_A_STEP = 640
_LONGEST_WINDOW = 254
_HEAD_RATE = 2e-3
_ENCODER_RATE = 2.5e-4  # At a width of 384; wider encoders need less.
_WARMUP = 0.06
# Hiding pieces regularises as dropout inside the encoder would, at none of its cost on a CPU.
_HIDDEN_PIECES = 0.08
_STAGE = "the encoder"


def train_encoder(
    treebank: Sequence[Sentence],
    inventory: Inventory,
    name: str,
    *,
    epochs: int,
    seed: int,
    checkpoint: str | os.PathLike[str] | None,
    after_epoch: Callable[[int, EncoderScorer], None],
) -> EncoderScorer:
    """`name` is a model on Hugging Face, or a folder. Training carries on from `checkpoint`."""
    torch.manual_seed(seed)
    encoder, pieces = _pretrained(name)
    device = best_device()
    network = Network(encoder, len(inventory.tags), len(inventory.labels)).float().to(device)
    if device.type == "cpu":
        encoder.set_attn_implementation("eager")  # The fused kernel's backward pass is slow there.
    # Most rows belong to words that the treebank lacks, and must stay in step with the others.
    encoder.get_input_embeddings().requires_grad_(False)
    scorer = EncoderScorer(inventory, pieces, network)

    texts = [[word.form for word in sentence.words] for sentence in treebank]
    targets = [_targets(sentence, inventory) for sentence in treebank]
    optimizer = _optimizer(network)
    rates = [group["lr"] for group in optimizer.param_groups]
    saved = Checkpoint(checkpoint)
    fingerprint = fingerprint_of([name, epochs, seed, *(sentence.words for sentence in treebank)])
    epochs_done, state = saved.load(_STAGE, fingerprint)
    _restore(optimizer, state)

    for epoch in range(epochs_done, epochs):
        rng = random.Random(f"{seed}/{epoch}")
        torch.manual_seed(rng.getrandbits(32))
        order = rng.sample(range(len(texts)), len(texts))
        groups = pieces.groups([texts[index] for index in order], _PIECES_A_STEP)
        rng.shuffle(groups)
        network.train().encoder.eval()
        for step, group in enumerate(progress.track(groups, f"Epoch {epoch + 1} of {epochs}")):
            done = (epoch + (step + 0.5) / len(groups)) / epochs
            for settings, rate in zip(optimizer.param_groups, rates, strict=True):
                settings["lr"] = rate * min(done / _WARMUP, (1 - done) / (1 - _WARMUP))
            batch = _with_hidden_pieces(pieces.batch([texts[order[i]] for i in group]), pieces)
            wanted = pad_sequence([targets[order[i]] for i in group], True, UNKNOWN)
            with mixed_precision(device):
                loss = _loss(network, batch.to(device), wanted.to(device))
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
        saved.save(_STAGE, fingerprint, epoch + 1, _state(optimizer))
        after_epoch(epoch + 1, scorer)
    # Round as saving will, so that the model parses alike before and after.
    return EncoderScorer.unpack(inventory, scorer.pack())


def _pretrained(name: str) -> tuple[Any, Pieces]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        encoder = transformers.AutoModel.from_pretrained(name, use_safetensors=True)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = "cannot load it as a Hugging Face model or a folder with one"
        raise ModelError(f"{cause}: {str(error).splitlines()[0]}", Source(name)) from error
    if encoder.config.is_encoder_decoder or not tokenizer.is_fast:
        raise ModelError("expected an encoder such as BERT, with a fast tokenizer", Source(name))
    room = getattr(encoder.config, "max_position_embeddings", 512) - 4
    unknown = tokenizer.mask_token_id or tokenizer.unk_token_id or 0
    return encoder, Pieces(tokenizer.backend_tokenizer, min(room, _LONGEST_WINDOW), unknown)


def _optimizer(network: Network) -> torch.optim.Optimizer:
    learning = [(name, p) for name, p in network.named_parameters() if p.requires_grad]
    inside = [parameter for name, parameter in learning if name.startswith("encoder.")]
    on_top = [parameter for name, parameter in learning if not name.startswith("encoder.")]
    rate = _ENCODER_RATE * min(384 / network.encoder.config.hidden_size, 2) ** 2
    groups = [{"params": inside, "lr": rate}, {"params": on_top, "lr": _HEAD_RATE}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _state(optimizer: torch.optim.Optimizer) -> dict[str, Array]:
    """Every parameter that learns, with the optimizer's averages for it."""
    return {
        f"{index}.{name}": tensor.detach().cpu().numpy()
        for index, parameter in enumerate(_parameters(optimizer))
        for name, tensor in {"value": parameter, **optimizer.state[parameter]}.items()
    }


def _restore(optimizer: torch.optim.Optimizer, state: Mapping[str, Array]) -> None:
    parameters = _parameters(optimizer)
    for key, array in state.items():
        index, name = key.split(".")
        parameter = parameters[int(index)]
        tensor = torch.tensor(array, device=parameter.device)
        if name == "value":
            parameter.data = tensor
        else:
            optimizer.state[parameter][name] = tensor


def _parameters(optimizer: torch.optim.Optimizer) -> list[Tensor]:
    return [parameter for group in optimizer.param_groups for parameter in group["params"]]


def _targets(sentence: Sentence, inventory: Inventory) -> Tensor:
    """Each word's tag, head and label, UNKNOWN where it is not annotated."""
    return torch.tensor(
        [
            (inventory.tag_of(word), UNKNOWN, UNKNOWN)
            if word.head is None
            else (
                inventory.tag_of(word),
                word.head,
                inventory.label_index.get(word.deprel, UNKNOWN),
            )
            for word in sentence.words
        ]
    )


def _with_hidden_pieces(batch: Batch, pieces: Pieces) -> Batch:
    is_hidden = torch.rand(batch.pieces.shape) < _HIDDEN_PIECES
    is_hidden[:, 0] = False
    return batch._replace(pieces=batch.pieces.masked_fill(is_hidden, pieces.unknown))


def _loss(network: Network, batch: Batch, wanted: Tensor) -> Tensor:
    reading = network(batch)
    tags, heads, labels = wanted.unbind(-1)
    sentences, words = torch.nonzero(heads != UNKNOWN, as_tuple=True)
    right_heads = heads[sentences, words]
    label_scores = network.labels(
        reading.as_head[sentences, right_heads], reading.as_dependent[sentences, words]
    )
    parts = (
        (reading.tags.flatten(0, 1), tags.flatten()),
        (reading.arcs[sentences, words], right_heads),
        (label_scores, labels[sentences, words]),
    )
    losses = [
        cross_entropy(scores, right, ignore_index=UNKNOWN, reduction="sum")
        for scores, right in parts
    ]
    return torch.stack(losses).sum() / _PIECES_A_STEP
