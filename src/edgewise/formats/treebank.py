"""The sentences of CoNLL-U and CoNLL-X files, folders and archives."""

from collections.abc import Iterable, Iterator

from edgewise.core.errors import InputError
from edgewise.core.sentence import Sentence
from edgewise.formats import conllu
from edgewise.formats.document import Document
from edgewise.formats.files import StrPath, as_paths, open_documents, require_paths


def read_treebank(
    inputs: StrPath | Iterable[StrPath], *, encoding: str | None = None
) -> Iterator[Sentence]:
    """Each sentence in turn. One that cannot be read raises an `InputError`."""
    paths = as_paths(inputs)
    require_paths(paths)
    for sentence in sentences_of(open_documents(paths, encoding)):
        if isinstance(sentence, InputError):
            raise sentence
        yield sentence


def sentences_of(documents: Iterable[Document | InputError]) -> Iterator[Sentence | InputError]:
    """Each sentence, or in its place the reason why it cannot be read."""
    for document in documents:
        if isinstance(document, InputError):
            yield document
            continue
        found = False
        try:
            for sentence in conllu.read_sentences(document.lines(), document.path):
                found = True
                yield sentence
        except InputError as error:
            yield error
        else:
            if not found:
                yield InputError("the file holds no sentence", document.at())
