"""The edge-factored orderer of Abend, Cohen and Steedman (2015)."""

from typing import TYPE_CHECKING

from edgewise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from edgewise.ordering.paper.custom import FINISH as FINISH
    from edgewise.ordering.paper.custom import START as START
    from edgewise.ordering.paper.custom import Template as Template
    from edgewise.ordering.paper.edges import Edge as Edge
    from edgewise.ordering.paper.model import EdgeFactoredOrderer as EdgeFactoredOrderer
    from edgewise.ordering.paper.settings import Settings as Settings
    from edgewise.ordering.paper.training import Corpus as Corpus
    from edgewise.ordering.paper.training import train_edge_factored as train_edge_factored
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "custom": ["FINISH", "START", "Template"],
            "edges": ["Edge"],
            "model": ["EdgeFactoredOrderer"],
            "settings": ["Settings"],
            "training": ["Corpus", "train_edge_factored"],
        },
    )
