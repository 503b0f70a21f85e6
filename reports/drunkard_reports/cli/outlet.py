"""Where a command's answer goes: to a person or a program, and to a file as a table or a chart."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from drunkard import InputError, Model
from drunkard_proofs.prose import Table, marked, plain
from drunkard_reports.cli import options
from drunkard_reports.cli.answer_first import failing_later, save, wrote
from drunkard_reports.cli.options import Decorator, Handler, combined
from drunkard_reports.cli.output import json_line, json_object, print_blocks, print_json, tell
from drunkard_reports.document import Block, Figure
from drunkard_reports.records import Answer, records, table_names
from drunkard_reports.views import view
from drunkard_reports.views.rules import rules_line

TABLES = {".csv": "csv", ".json": "json", ".md": "markdown", ".tex": "latex"}
PICTURES = {".svg": "svg", ".png": "png", ".pdf": "pdf"}

Writers: TypeAlias = Mapping[str, Callable[[], str | bytes]]
"""How a command makes some kinds of file in a way of its own."""


@dataclass(frozen=True, slots=True)
class Outlet:
    as_json: bool
    output: Path | None = None
    kind: str | None = None
    """The format of the file, or of standard output if there is no file."""
    table: str | None = None

    @property
    def wants_picture(self) -> bool:
        return self.kind in PICTURES.values()

    @property
    def prints_table(self) -> bool:
        """Whether the table goes to standard output, in place of the usual answer."""
        return bool(self.kind and not self.output)

    def show(self, result: Any, **more: Any) -> None:
        """A result as its views have it."""
        answer, blocks = view(result, "json"), view(result, "blocks")
        rules, chart = getattr(result, "rules", None), partial(view, result, "chart")
        self.give(rules, answer, blocks, chart=chart, **more)

    def give(
        self,
        rules: Model | None,
        answer: Answer,
        blocks: Sequence[Block],
        *,
        chart: Callable[[], Figure] | None = None,
        writers: Writers | None = None,
        varied: Container[str] = (),
    ) -> None:
        """Write what was asked for and print the answer, even if the writing fails."""
        about = [plain(rules_line(rules, varied).text)] if rules else []
        deal = answer.get("deal")

        def content() -> str | bytes:
            if writers and self.kind and self.kind in writers and not self.table:
                return writers[self.kind]()
            if chart and self.wants_picture:
                notes = [f"Deal: {deal}"] * bool(deal) + about
                return _picture(chart(), notes, str(self.kind))
            if self.kind == "json":
                return json_line(rules, answer) + "\n"
            return self._tables(json_object(rules, answer), blocks, " ".join(about))

        if self.prints_table:
            with failing_later():
                click.echo(content(), nl=False)
                return
        files = save(self.output, content) if self.output else []
        if not self.as_json:
            print_blocks(rules, [*blocks, *wrote(files)], varied)
            return
        print_json(rules, answer)
        for file in files:
            tell(f"wrote {file}")

    def export(self, rules: Model, rows: Sequence[Answer]) -> None:
        """Only the table, for a command that has printed its rows one by one."""
        about = plain(rules_line(rules).text)
        if self.kind == "json":
            text = json_line(rules, {"rows": rows}) + "\n"
        else:
            text = self._tables({"rows": rows}, [], about)
        if not self.output:
            click.echo(text, nl=False)
        elif save(self.output, lambda: text):
            tell(f"wrote {self.output}")

    def _tables(self, answer: Answer, blocks: Sequence[Block], about: str) -> str:
        """CSV holds the numbers in full. Markdown and LaTeX hold the tables as they are shown."""
        from drunkard_reports.formats.table_files import as_csv, as_markup, as_table

        if self.kind == "csv":
            main, *others = table_names(answer)
            if not self.table and set(others) - {"summary"}:
                tell(f"the CSV holds the table {main}; --table picks another: {', '.join(others)}")
            return as_csv(records(answer, self.table))
        tables = [block for block in blocks if isinstance(block, Table)]
        if self.table or not tables:
            tables = [as_table(records(answer, self.table))]
        return as_markup(tables, about, str(self.kind), answer.get("deal"))


def _picture(chart: Figure, about: list[str], kind: str) -> bytes:
    from drunkard_reports.formats.images import image

    return image(chart.draw().with_notes([plain(marked(chart.caption, chart.basis)), *about]), kind)


def outlet_options(
    chart: str = "", endings: Mapping[str, str] = TABLES, more: str = ""
) -> Decorator:
    """Add `--json`, `-o`, `--format` and `--table`. The handler gets them as `outlet`.

    `chart` says what the command's chart shows, if it has one. `more` tells of other `endings`.
    """
    known = {**endings, **(PICTURES if chart else {})}
    about = f"Write the table as {', '.join(end for end in TABLES if endings[end] == TABLES[end])}"
    about += f"; or {chart} as {', '.join(PICTURES)}" * bool(chart) + f"; or {more}" * bool(more)

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def with_outlet(
            as_json: bool, output: Path | None, kind: str | None, table: str | None, **given: object
        ) -> Any:
            return handler(outlet=_checked(Outlet(as_json, output, kind, table), known), **given)

        return combined(
            options.output(f"{about}."),
            click.option(
                "--format",
                "kind",
                type=click.Choice(sorted({*TABLES.values(), *endings.values()} - {"document"})),
                help="The table's format; without -o it goes to standard output.",
            ),
            click.option(
                "--table", metavar="KEY", help="Write another table, named by its key in --json."
            ),
            options.json,
        )(with_outlet)

    return decorate


def _checked(outlet: Outlet, endings: Mapping[str, str]) -> Outlet:
    output = outlet.output
    kind = outlet.kind or (endings.get(output.suffix.lower()) if output else None)
    if output and not kind:
        raise InputError(
            f"cannot tell the format of {output}; end its name in {', '.join(endings)}"
        )
    if kind and outlet.as_json and not output:
        raise InputError("--format and --json both write to standard output; add -o FILE")
    if outlet.table and kind not in ("csv", "markdown", "latex"):
        raise InputError(
            "--table goes with CSV, Markdown or LaTeX; add -o FILE.csv or --format csv"
        )
    return replace(outlet, kind=kind)
