"""The model's errors name arguments and functions. Here they become flags and commands."""

from drunkard.base.errors import NoAnswerError
from drunkard.notation.game_file import MODULE
from drunkard_reports.views.rules import spelled


def message_of(error: NoAnswerError) -> str:
    return error.told(spelled)


def fault_in_game_file(error: Exception) -> str | None:
    """Where and how the user's own Python file failed, if that is where the error arose."""
    import traceback

    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.msg}"
    places = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == MODULE
    ]
    return f"{places[-1]}: {type(error).__name__}: {error}" if places else None
