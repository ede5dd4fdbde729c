"""The one exception that a caller can act on."""

from typing import Any


class InputError(ValueError):
    """A mistake in a theory, in data, in a saved file or in a call. `str(error)` is the text to show.

    Attributes:
        message: What is wrong, without the place.
        file: A path, `<theory>` for a theory given as text, or the name of a table in memory.
        line: The line, or a table's row, from 1.
        column: From 1.
    """

    __module__ = "ceptor"

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        text: str | None = None,
    ) -> None:
        place = f"{file}:{line}" if line else file
        super().__init__(text or (f"{place}: {message}" if place else message))
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __reduce__(self) -> tuple[Any, ...]:
        return InputError, (self.message, self.file, self.line, self.column, str(self))
