"""One reader a file format. `read` chooses among them."""

from typing import TYPE_CHECKING

from edgewise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from edgewise.formats.reading import read as read
    from edgewise.formats.reading import read_records as read_records
    from edgewise.formats.reading import read_text as read_text
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__, {"reading": ["read", "read_records", "read_text"]}
    )
