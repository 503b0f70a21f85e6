"""A user's game, from a Python file: `mygame.py`, or `mygame.py:Name` where it holds several."""

import inspect
import sys
from pathlib import Path
from types import ModuleType

from drunkard.base import limits
from drunkard.base.errors import InputError, quoted, suggest
from drunkard.base.text import read_text
from drunkard.core.model import Model

MODULE = "drunkard_user_game"
_LOADED: dict[type[Model], tuple[str, Model]] = {}


def is_game_file(source: str) -> bool:
    return source.endswith(".py") or source.rpartition(":")[0].endswith(".py")


def load_game(source: str) -> Model:
    """This runs the file, as `import` would."""
    file, _, name = (source, "", "") if source.endswith(".py") else source.rpartition(":")
    text = read_text(Path(file), megabytes=limits.RULES_FILE_MEGABYTES)
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = file
    sys.path.insert(0, str(Path(file).resolve().parent))  # as for a script, which may import others
    try:
        exec(compile(text, file, "exec", dont_inherit=True), vars(module))
    finally:
        del sys.path[0]
    games = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, Model)
        or (inspect.isclass(value) and issubclass(value, Model) and value.__module__ == MODULE)
    }
    if not games:
        raise InputError(f"{file} defines no subclass of drunkard.Model or drunkard.Rules")
    if name and name not in games:
        raise InputError(f"{file} has no game {quoted(name)}; {suggest(name, games)}")
    if not name and len(classes := [key for key in games if inspect.isclass(games[key])]) == 1:
        name = classes[0]
    if not name and len(games) > 1:
        raise InputError(
            f"{file} holds the games {', '.join(games)}; name one, as in {file}:{[*games][-1]}"
        )
    game = games[name or next(iter(games))]
    loaded = game if isinstance(game, Model) else _made(game, file)
    _LOADED[type(loaded)] = source, loaded
    return loaded


def origin(game: Model) -> tuple[str, Model]:
    """The source from which a user's game was loaded, and the game as it stood there."""
    return _LOADED.get(type(game), ("YOUR_GAME.py", game))


def _made(kind: type[Model], file: str) -> Model:
    try:
        inspect.signature(kind.__init__).bind(None)
    except TypeError as error:
        raise InputError(f"{file}: {kind.__name__}() needs a default for each argument") from error
    return kind()
