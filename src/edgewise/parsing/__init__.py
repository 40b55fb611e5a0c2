"""Tokens, tags, trees, linguistic constraints and attachment scores."""

from typing import TYPE_CHECKING

from edgewise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from edgewise.parsing.constraints import Constraints as Constraints
    from edgewise.parsing.constraints import Forbidden as Forbidden
    from edgewise.parsing.evaluation import ParserScores as ParserScores
    from edgewise.parsing.evaluation import score_trees as score_trees
    from edgewise.parsing.parser import Parser as Parser
    from edgewise.parsing.results import Parse as Parse
    from edgewise.parsing.results import ParsedSentence as ParsedSentence
    from edgewise.parsing.rulebook import tree_constraints as tree_constraints
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "constraints": ["Constraints", "Forbidden"],
            "evaluation": ["ParserScores", "score_trees"],
            "parser": ["Parser"],
            "results": ["Parse", "ParsedSentence"],
            "rulebook": ["tree_constraints"],
        },
    )
