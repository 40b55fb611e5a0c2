"""Best path, order and tree over plain arrays.

Every decoder maximises, reads `-inf` as a forbidden edge, and says whether its answer is proved
optimal. Names are imported on first use, so a call compiles and loads only what it needs.
"""

from typing import TYPE_CHECKING

from edgewise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from edgewise.decoding.budget import SearchLimitError as SearchLimitError
    from edgewise.decoding.order import best_order as best_order
    from edgewise.decoding.order import k_best_orders as k_best_orders
    from edgewise.decoding.path import best_path as best_path
    from edgewise.decoding.path import k_best_paths as k_best_paths
    from edgewise.decoding.requirements import Requirement as Requirement
    from edgewise.decoding.results import Order as Order
    from edgewise.decoding.results import Tree as Tree
    from edgewise.decoding.rows import Constraint as Constraint
    from edgewise.decoding.rows import Row as Row
    from edgewise.decoding.tree import best_tree as best_tree
    from edgewise.decoding.tree_constraints import AtMostOnce as AtMostOnce
    from edgewise.decoding.tree_constraints import Forbid as Forbid
    from edgewise.decoding.tree_constraints import Projective as Projective
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "budget": ["SearchLimitError"],
            "order": ["best_order", "k_best_orders"],
            "path": ["best_path", "k_best_paths"],
            "requirements": ["Requirement"],
            "results": ["Order", "Tree"],
            "rows": ["Constraint", "Row"],
            "tree": ["best_tree"],
            "tree_constraints": ["AtMostOnce", "Forbid", "Projective"],
        },
    )
