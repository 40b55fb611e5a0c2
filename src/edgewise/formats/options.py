"""What a user can tell the readers."""

from dataclasses import dataclass

from edgewise.core.errors import ArgumentError

FORMATS = (
    "text",
    "markdown",
    "mealmaster",
    "html",
    "cooklang",
    "json",
    "jsonl",
    "csv",
    "tsv",
    "conllu",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    """None leaves a choice to the content of each file."""

    input_format: str | None = None
    encoding: str | None = None
    steps_field: str | None = None
    id_field: str | None = None

    def __post_init__(self) -> None:
        if self.input_format not in (None, *FORMATS):
            known = ", ".join(FORMATS)
            raise ArgumentError(f"unknown input format {self.input_format!r}; use one of {known}")
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise ArgumentError(
                    f"unknown encoding {self.encoding!r}; use a name such as utf-8, cp1252 or cp437"
                ) from None
