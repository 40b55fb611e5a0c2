"""Words as the encoder's pieces, in windows that it can hold."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import torch
from tokenizers import Tokenizer

from edgewise.learning.hashing import hash_text
from edgewise.parsing.lexicon import shape

SHAPES = 256
_PIECES_A_WORD = 8  # Of an address or a number, the opening says enough.


class Batch(NamedTuple):
    """Padded tensors. `ends` indexes the pieces of all windows laid end to end."""

    pieces: torch.Tensor  # [window, piece]
    attended: torch.Tensor  # [window, piece]
    ends: torch.Tensor  # [sentence, word, first or last piece]
    shapes: torch.Tensor  # [sentence, word]: capitals, which an uncased encoder never sees.
    is_word: torch.Tensor  # [sentence, word]

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


class Pieces:
    """`window` is the most pieces that the encoder reads at once, special ones aside."""

    def __init__(self, tokenizer: Tokenizer, window: int, unknown: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.window = window
        self.unknown = unknown
        framed = tokenizer.encode("a")
        specials = framed.special_tokens_mask
        self._opening = framed.ids[: specials.index(0)]
        self._closing = framed.ids[len(specials) - specials[::-1].index(0) :]
        self._word = lru_cache(maxsize=100_000)(self._encode)

    def count(self, forms: Sequence[str]) -> int:
        return sum(len(self._word(form)[0]) for form in forms) + 2

    def groups(self, sentences: Sequence[Sequence[str]], size: int) -> list[list[int]]:
        """The indexes of sentences of like length, some `size` padded pieces to a group."""
        lengths = list(map(self.count, sentences))
        groups: list[list[int]] = []
        for index in sorted(range(len(sentences)), key=lengths.__getitem__):
            if not groups or (len(groups[-1]) + 1) * lengths[index] > size:
                groups.append([])
            groups[-1].append(index)
        return groups

    def batch(self, sentences: Sequence[Sequence[str]]) -> Batch:
        windows: list[list[int]] = []
        places = []  # Each word's window, and its first and last piece there.
        for forms in sentences:
            words = [self._word(form)[0] for form in forms]
            pieces = [piece for word in words for piece in word]
            starts = list(accumulate(map(len, words), initial=0))
            found: list[tuple[int, int, int]] = []
            for start, stop in self._windows(len(pieces)):
                windows.append(
                    [*self._opening, *pieces[start : start + self.window], *self._closing]
                )
                while len(found) < len(words) and starts[len(found)] < stop:
                    first = starts[len(found)] - start + len(self._opening)
                    found.append((len(windows) - 1, first, first + len(words[len(found)]) - 1))
            places.append(found)
        width = max(map(len, windows))
        ends = [[(w * width + a, w * width + b) for w, a, b in found] for found in places]
        return Batch(
            _padded(windows, self.unknown),
            _padded([[True] * len(window) for window in windows], False),
            _padded(ends, (0, 0)),
            _padded([[self._word(form)[1] for form in forms] for forms in sentences], 0),
            _padded([[True] * len(forms) for forms in sentences], False),
        )

    def _windows(self, length: int) -> Iterator[tuple[int, int]]:
        """Each window's start, and the piece before which words are read from it.

        Windows overlap by half, so that every word has context on both sides.
        """
        start = 0
        while start + self.window < length:
            yield start, start + self.window * 3 // 4
            start += self.window // 2
        yield start, length

    def _encode(self, form: str) -> tuple[list[int], int]:
        encoded = self.tokenizer.encode(f" {form}", add_special_tokens=False)
        # A space that joins no piece is one that the language does not write.
        pieces = encoded.ids[1:] if encoded.tokens[:1] in (["▁"], ["Ġ"]) else encoded.ids
        longest = min(_PIECES_A_WORD, self.window // 4)
        return pieces[:longest] or [self.unknown], hash_text(shape(form)) % SHAPES


def _padded(rows: Sequence[Sequence[object]], filler: object) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows])
