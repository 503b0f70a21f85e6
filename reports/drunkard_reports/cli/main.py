"""The entry point: finds the command, and turns every failure into a message and a status."""

import gc
import os
import pkgutil
import sys
import threading
import warnings
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from drunkard import InputError, LimitError
from drunkard.base.errors import NoAnswerError, quoted, suggest
from drunkard.base.version import VERSION
from drunkard.jobs.pool import WORKER_NAME
from drunkard_reports.cli import commands
from drunkard_reports.cli.dashed_deals import deals_shielded
from drunkard_reports.cli.error_messages import fault_in_game_file, message_of
from drunkard_reports.cli.help_layout import list_by_purpose
from drunkard_reports.cli.output import Status, tell
from drunkard_reports.cli.postponed_failures import postponed
from drunkard_reports.cli.streams import OutputError, guard_streams


class _Commands(click.Group):
    """Loads a command's module only when that command is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name not in names:
            if ctx.resilient_parsing:  # a shell asks what to complete
                return None
            raise InputError(f"{quoted(cmd_name)} is not a command; {suggest(cmd_name, names)}")
        command = self._load(cmd_name)
        if ctx.resilient_parsing:
            from drunkard_reports.cli.shell_completion import offer_words

            offer_words(command)
        return command

    @staticmethod
    def _load(name: str) -> click.Command:
        command: click.Command = import_module(f"{commands.__name__}.{name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        list_by_purpose({name: self._load(name) for name in self.list_commands(ctx)}, formatter)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        return name, command, deals_shielded(command, words) if command else words

    def invoke(self, ctx: click.Context) -> object:
        try:
            status = super().invoke(ctx)
        finally:
            statuses = [_told(failure, answered=True) for failure in postponed(ctx)]
        return statuses[0] if statuses else status


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="drunkard")
def _drunkard() -> None:
    """An exact model checker for the card game Drunkard (War).

    Start with `drunkard report`. Exit status: 0 answered, 1 rejected or not as expected,
    2 bad input, 3 a limit was reached.
    """


def run(arguments: list[str]) -> int:
    """Run one command line and give its exit status."""
    sys.set_int_max_str_digits(0)  # exact answers can have any number of digits
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _warn(message)
            status = _drunkard.main(arguments or ["--help"], "drunkard", standalone_mode=False)
        sys.stdout.flush()
    except OutputError as error:
        if error.reader_left:
            return Status.READER_LEFT
        return _fail(str(error), Status.BAD_INPUT)
    except click.ClickException as error:
        return _fail(error.format_message(), Status.BAD_INPUT)
    except (NoAnswerError, MemoryError, click.Abort, KeyboardInterrupt) as failure:
        return _told(failure, answered=False)
    except Exception as error:
        if fault := fault_in_game_file(error):
            return _fail(fault, Status.BAD_INPUT)
        raise
    return int(status or Status.ANSWERED)


def _warn(message: object) -> None:
    tell(f"warning: {message_of(message) if isinstance(message, NoAnswerError) else message}")


def _told(failure: BaseException, answered: bool) -> int:
    """Say what failed, and give the status for it."""
    unknown = "" if answered else "unknown: "
    when = "the end" if answered else "an answer"
    match failure:
        case LimitError():
            return _fail(unknown + message_of(failure), Status.LIMIT)
        case NoAnswerError():
            return _fail(message_of(failure), Status.BAD_INPUT)
        case MemoryError():
            return _fail(f"{unknown}the memory ran out before {when}", Status.LIMIT)
    return _fail(f"stopped before {when}", Status.INTERRUPTED)


def _fail(message: str, status: Status) -> int:
    tell(message)
    return status


def _chunks_still_run() -> bool:
    return any(thread.name.startswith(WORKER_NAME) for thread in threading.enumerate())


def main() -> NoReturn:
    guard_streams()
    # The engine has threads of its own, and idle BLAS threads would spin on its cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = run(sys.argv[1:])
    with suppress(OutputError):  # the status already tells of a failure
        sys.stdout.flush()
    if status in (Status.INTERRUPTED, Status.READER_LEFT) or _chunks_still_run():
        # A normal exit would wait for the chunks that are still in compiled code.
        os._exit(status)
    gc.freeze()  # or the exit would walk through every object of sympy and numba
    sys.exit(status)
