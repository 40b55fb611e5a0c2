"""Order the steps of a procedure, find misplaced ones, and parse under hard constraints.

Names are imported on first use, so `import edgewise` loads neither numba nor a model.
"""

from typing import TYPE_CHECKING

from edgewise.core.lazy import lazy_exports

__version__ = "0.1.0"

if TYPE_CHECKING:
    from edgewise.api.models import load as load
    from edgewise.api.models import load_orderer as load_orderer
    from edgewise.api.models import load_parser as load_parser
    from edgewise.api.orderer_training import train_orderer as train_orderer
    from edgewise.api.ordering import ask as ask
    from edgewise.api.ordering import check as check
    from edgewise.api.ordering import evaluate_orderer as evaluate_orderer
    from edgewise.api.ordering import order as order
    from edgewise.api.parsing import evaluate_parser as evaluate_parser
    from edgewise.api.parsing import extract_events as extract_events
    from edgewise.api.parsing import parse as parse
    from edgewise.api.parsing import train_parser as train_parser
    from edgewise.core.errors import ArgumentError as ArgumentError
    from edgewise.core.errors import EdgewiseError as EdgewiseError
    from edgewise.core.errors import EdgewiseWarning as EdgewiseWarning
    from edgewise.core.errors import InfeasibleError as InfeasibleError
    from edgewise.core.errors import InputError as InputError
    from edgewise.core.errors import LimitError as LimitError
    from edgewise.core.errors import MissingExtraError as MissingExtraError
    from edgewise.core.errors import ModelError as ModelError
    from edgewise.core.errors import OutputError as OutputError
    from edgewise.core.errors import Source as Source
    from edgewise.core.events import Argument as Argument
    from edgewise.core.events import Event as Event
    from edgewise.core.events import Extraction as Extraction
    from edgewise.core.events import Linkage as Linkage
    from edgewise.core.executor import Workers as Workers
    from edgewise.core.procedure import Procedure as Procedure
    from edgewise.core.procedure import Section as Section
    from edgewise.core.sentence import Sentence as Sentence
    from edgewise.core.sentence import Word as Word
    from edgewise.extraction.extractor import Extractor as Extractor
    from edgewise.formats.reading import read as read
    from edgewise.formats.reading import read_records as read_records
    from edgewise.formats.reading import read_text as read_text
    from edgewise.formats.treebank import read_treebank as read_treebank
    from edgewise.ordering.orderer import Orderer as Orderer
    from edgewise.ordering.results import Answer as Answer
    from edgewise.ordering.results import Finding as Finding
    from edgewise.ordering.results import Ordering as Ordering
    from edgewise.ordering.results import Review as Review
    from edgewise.parsing.constraints import Constraints as Constraints
    from edgewise.parsing.constraints import Forbidden as Forbidden
    from edgewise.parsing.evaluation import ParserScores as ParserScores
    from edgewise.parsing.parser import Parser as Parser
    from edgewise.parsing.results import Parse as Parse
    from edgewise.parsing.results import ParsedSentence as ParsedSentence
    from edgewise.reports.html import html_page as html_page
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "api.models": ["load", "load_orderer", "load_parser"],
            "api.orderer_training": ["train_orderer"],
            "api.ordering": ["ask", "check", "evaluate_orderer", "order"],
            "api.parsing": ["evaluate_parser", "extract_events", "parse", "train_parser"],
            "core.errors": [
                "ArgumentError",
                "EdgewiseError",
                "EdgewiseWarning",
                "InfeasibleError",
                "InputError",
                "LimitError",
                "MissingExtraError",
                "ModelError",
                "OutputError",
                "Source",
            ],
            "core.events": ["Argument", "Event", "Extraction", "Linkage"],
            "core.executor": ["Workers"],
            "core.procedure": ["Procedure", "Section"],
            "core.sentence": ["Sentence", "Word"],
            "extraction.extractor": ["Extractor"],
            "formats.reading": ["read", "read_records", "read_text"],
            "formats.treebank": ["read_treebank"],
            "ordering.orderer": ["Orderer"],
            "ordering.results": ["Answer", "Finding", "Ordering", "Review"],
            "parsing.constraints": ["Constraints", "Forbidden"],
            "parsing.evaluation": ["ParserScores"],
            "parsing.parser": ["Parser"],
            "parsing.results": ["Parse", "ParsedSentence"],
            "reports.html": ["html_page"],
        },
    )
