import pytest

import edgewise
from edgewise.core import extras, progress
from tests.parsing import toys


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """An untrained BERT that holds 16 pieces, so that long sentences need windows."""
    transformers = pytest.importorskip("transformers")
    words = [*toys.NOUNS, *toys.VERBS, *toys.ADJECTIVES, "the", "at", ".", "##s"]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    folder = tmp_path_factory.mktemp("encoder")
    (folder / "vocab.txt").write_text("\n".join(pieces))
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    transformers.set_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=20,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def parser(encoder):
    return edgewise.train_parser(toys.treebank(400), encoder=encoder, epochs=12)


def test_a_tiny_run_learns(parser):
    assert edgewise.evaluate_parser(toys.treebank(30, seed=1), model=parser, raw=True).las > 90


def test_the_saved_model_needs_neither_folder_nor_network(parser, encoder, tmp_path):
    parser.save(tmp_path / "model")
    text = "The fox sees the owl."
    assert edgewise.parse(text, model=tmp_path / "model") == parser.parse(text)
    assert str(encoder).encode() not in (tmp_path / "model").read_bytes()


def test_long_sentences_are_windowed(parser):
    forms = ["the", "fox", "sees", "the", "red", "owl", "lifts"] * 8
    pieces = parser.scorer.pieces
    batch = pieces.batch([forms])
    read = batch.pieces.flatten()[batch.ends[0]].tolist()
    spelt = (pieces.tokenizer.encode(form, add_special_tokens=False).ids for form in forms)
    assert batch.pieces.shape[1] <= 20
    assert read == [[ids[0], ids[-1]] for ids in spelt]
    (sentence,) = parser.parse(" ".join(forms))
    assert [word.head for word in sentence.words].count(0) == 1


def test_kept_arcs_and_events_use_the_same_code(parser):
    (kept,) = parser.parse(toys.tree("The fox/_/5/new sees the owl ."), keep=True)
    assert toys.arcs(kept)[1] == (5, "new")
    (event,) = edgewise.extract_events("The fox sees the owl.", parser=parser).events
    assert str(event) == "see(fox, owl)"


def test_stopped_training_resumes_to_the_same_model(encoder, tmp_path):
    class StopAtThirdEpoch:
        def track(self, items, description, total):
            if description.startswith("Epoch 3"):
                raise KeyboardInterrupt
            return iter(items)

        def note(self, message):
            pass

    def train(**options):
        return edgewise.train_parser(toys.treebank(60), encoder=encoder, epochs=3, **options)

    with pytest.raises(KeyboardInterrupt), progress.listening(StopAtThirdEpoch()):
        train(checkpoint=tmp_path / "checkpoint")
    assert (tmp_path / "checkpoint").exists()
    assert train(checkpoint=tmp_path / "checkpoint").checksum == train().checksum


def test_a_folder_without_a_model_is_named(encoder, tmp_path):
    with pytest.raises(edgewise.ModelError, match=f"{tmp_path.name}: cannot load"):
        edgewise.train_parser(toys.treebank(5), encoder=tmp_path)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(edgewise.MissingExtraError, match=r"\[neural\]"):
        edgewise.train_parser(toys.treebank(5), encoder="any")
