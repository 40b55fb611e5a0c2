import pytest

import edgewise
from edgewise.parsing import Constraints, Forbidden
from edgewise.parsing.induction import induce_constraints
from edgewise.parsing.inventory import Inventory
from tests.parsing.toys import tree, treebank

RULES = """
presets = ["one-subject"]
at_most_once = ["det", ["obj", "obl"]]
projective = "amod"
[[forbid]]
head = "VERB"
dependent = ["DET", "ADJ"]
"""


def test_toml_is_read_and_written_back():
    rules = Constraints.from_toml(RULES)
    assert rules.at_most_once == (("det",), ("obj", "obl"))
    assert rules.forbid == (Forbidden(head=("VERB",), dependent=("DET", "ADJ")),)
    assert Constraints.from_toml(rules.to_toml()) == rules


def test_the_bundled_rules_survive_being_printed():
    rules = edgewise.load_parser().constraints
    assert "one-subject" in rules.presets
    assert "no-noun-verb-coordination" not in rules.presets
    assert Constraints.from_toml(rules.to_toml()) == rules


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_are_read(tmp_path, encoding):
    (tmp_path / "rules.toml").write_text(RULES, encoding=encoding, newline="\r\n")
    assert Constraints.from_file(tmp_path / "rules.toml") == Constraints.from_toml(RULES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("at_most_once = [", "not valid TOML"),
        ("at_most_one = []", "did you mean 'at_most_once'"),
        ("presets = ['one subject']", "did you mean 'one-subject'"),
        ("projective = [1]", "names in quotes"),
        ("projective = ['nsbj']", "unknown label 'nsbj'; did you mean 'nsubj'"),
        ("[[forbid]]\nhead = 'verb'", "unknown UPOS 'verb'; did you mean 'VERB'"),
        ("[[forbid]]\nlabel = 'obj'", "did you mean 'labels'"),
        ("[[forbid]]", "needs a head"),
        ("[forbid]\nhead = 'VERB'", r"\[\[forbid\]\] table"),
        ("presets = ['no-noun-verb-coordination']", "this model lacks"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(toy_parser, tmp_path, text, message):
    (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(edgewise.InputError, match=f"rules.toml: .*{message}"):
        toy_parser.parse("The fox.", constraints=tmp_path / "rules.toml")


def test_rules_that_no_tree_meets_name_the_sentence(toy_parser):
    with pytest.raises(edgewise.InputError, match="sentence 1: no tree meets"):
        toy_parser.parse("The fox.", constraints=Constraints(forbid=[Forbidden(dependent="DET")]))


@pytest.mark.parametrize(("offenders", "is_kept"), [(2, True), (3, False)])
def test_a_rule_is_induced_if_at_most_one_tree_in_1000_breaks_it(offenders, is_kept):
    odd = tree("a/NOUN/2/nsubj b/VERB/0/root c/NOUN/2/obj d/NOUN/2/obj")
    trees = treebank(2000 - offenders) + [odd] * offenders
    rules = induce_constraints(trees, Inventory.of(trees))
    assert (("obj",) in rules.at_most_once) == is_kept
    assert rules.presets == ("one-subject",)
    assert "det" in rules.projective
    assert any(rule.labels == ("det",) and "VERB" in rule.head for rule in rules.forbid)


def test_a_few_trees_prove_no_rule():
    assert induce_constraints(treebank(5), Inventory.of(treebank(5))) == Constraints()
