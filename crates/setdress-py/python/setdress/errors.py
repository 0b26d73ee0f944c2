"""What went wrong, where, and what to try."""

import inspect
import warnings
from collections.abc import Iterable
from typing import Literal, NamedTuple


class Problem(NamedTuple):
    """An error or a warning. What is not known is `None`. `line` and `column` count from 1."""

    severity: Literal["error", "warning"]
    message: str
    hint: str | None
    file: str | None
    line: int | None
    column: int | None
    text: str
    """All of the above, with the line of source, as the command line shows it."""

    def __str__(self) -> str:
        return self.text


class _Report(Exception):
    """Has the fields of its first problem. The problems are its `args`, so it pickles as any exception does."""

    def __init__(self, first: Problem | str, *others: Problem) -> None:
        first = error(first) if isinstance(first, str) else first
        self.args = self.problems = (first, *others)
        _, self.message, self.hint, self.file, self.line, self.column, _ = first

    def __str__(self) -> str:
        return "\n\n".join(problem.text for problem in self.problems).removeprefix(f"{self.problems[0].severity}: ")


class Error(_Report):
    """Input that setdress refuses. `problems` lists all that was found, and the other fields are the first one's."""


class ModError(Error):
    """The mods cannot be loaded."""


class ModelError(Error):
    """A model cannot be read or measured."""


class SceneError(Error):
    """A scene cannot be read or dressed, or has nothing with the id that was asked for."""


class SaveError(Error):
    """A save cannot be used."""


class EditError(Error):
    """An edit is refused. Nothing has changed."""


class ExportError(Error):
    """A file or a picture cannot be made. An older file of that name is left as it was."""


class MissingFileError(Error, FileNotFoundError):
    """A scene, a model or a mod's folder does not exist."""


class SetdressWarning(_Report, UserWarning):
    """Something looks like a mistake, and the rest of the input is used."""


def warn(problems: Iterable[Problem]) -> None:
    """Blames the first caller outside this package."""
    for problem in problems:
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(SetdressWarning(problem), stacklevel=level)


def error(message: str, *, file: str | None = None, hint: str | None = None) -> Problem:
    """A problem that this package found, and not the engine."""
    text = f"error: {message}" + (f"\n --> {file}" if file else "") + (f"\n  = hint: {hint}" if hint else "")
    return Problem("error", message, hint, file, None, None, text)
