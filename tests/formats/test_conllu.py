import pytest

import edgewise


def row(id, form, head):
    return f"{id}\t{form}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n"


def read(tmp_path, text):
    (tmp_path / "a.conllu").write_bytes(text.encode())
    return list(edgewise.read_treebank(tmp_path / "a.conllu"))


def test_conll_x_from_windows_is_read(tmp_path):
    (sentence,) = read(
        tmp_path, "\ufeff1\tGa\tgaan\tV\tV\t_\t0\tROOT\r\n2\t!\t!\tP\tP\t_\t1\tpunct"
    )
    assert [(word.form, word.head) for word in sentence.words] == [("Ga", 0), ("!", 1)]


def test_each_document_is_a_procedure(tmp_path):
    read(
        tmp_path,
        f"# newdoc id = a\n{row(1, 'Mix', 0)}\n{row(1, 'Bake', 0)}\n# newdoc\n{row(1, 'Eat', 0)}",
    )
    found = [(one.id, one.steps) for one in edgewise.read(tmp_path / "a.conllu")]
    assert found == [("a", ("Mix", "Bake")), (None, ("Eat",))]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("2 b _ X", "expected 10 columns"),
        (row(1, "b", 0), "is a blank line missing"),
        (row(2, "b", 3), "refers to word 3"),
        (row(2, "b", "x"), "HEAD should be"),
        (row("2-2", "b", "_"), "span two words"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, line, message):
    with pytest.raises(edgewise.InputError, match=f"a.conllu:2: .*{message}"):
        read(tmp_path, row(1, "a", 0) + line)
