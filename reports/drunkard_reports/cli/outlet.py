"""Where a command's answer goes: to a person or a program, and to a file as a table or a chart."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import click

from drunkard import InputError, Model
from drunkard.base.display import Record
from drunkard_proofs.prose import Table, marked, plain
from drunkard_reports.cli import options
from drunkard_reports.cli.options import Decorator, Handler, combined
from drunkard_reports.cli.output import (
    caveats_in,
    json_line,
    json_object,
    print_blocks,
    print_json,
    tell,
    with_caveats,
)
from drunkard_reports.cli.postponed_failures import failing_later, save, wrote
from drunkard_reports.document import Block, Figure
from drunkard_reports.records import Answer, records, table_names
from drunkard_reports.views.registry import blocks_of, chart_of, json_of
from drunkard_reports.views.rules import rules_line

TABLES = {".csv": "csv", ".xlsx": "xlsx", ".json": "json", ".md": "markdown", ".tex": "latex"}
PICTURES = {".svg": "svg", ".png": "png", ".pdf": "pdf"}
_SPREADSHEETS = {"csv": "the CSV", "xlsx": "the workbook"}
_ONE_GAME_EACH = "Each row is one possible game: under these rules a deal can go in many ways."

Writers: TypeAlias = Mapping[str, Callable[[], str | bytes]]
"""How a command makes some kinds of file in a way of its own."""


class OwnTables(NamedTuple):
    """The tables of a file, where they are not those of the JSON object and of the blocks."""

    records: Callable[[], list[Record]]
    """For CSV and a workbook."""
    shown: Callable[[], list[Table]]
    """For Markdown and LaTeX."""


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

    def show(self, result: object, **more: Any) -> None:
        """A result as its views have it."""
        answer, blocks = json_of(result), blocks_of(result)
        rules, chart = getattr(result, "rules", None), partial(chart_of, result)
        self.give(rules, answer, blocks, chart=chart, **more)

    def give(
        self,
        rules: Model | None,
        answer: Answer,
        blocks: Sequence[Block],
        *,
        chart: Callable[[], Figure] | None = None,
        tables: OwnTables | None = None,
        writers: Writers | None = None,
        varied: Container[str] = (),
    ) -> None:
        """Write what was asked for and print the answer, even if the writing fails."""
        caveats = caveats_in(blocks)
        notes = [*caveats, plain(rules_line(rules, varied).text)] if rules else caveats

        def content() -> str | bytes:
            if writers and self.kind and self.kind in writers:
                return writers[self.kind]()
            if chart and self.wants_picture:
                return _picture(chart(), _deal_of(answer), notes, str(self.kind))
            if self.kind == "json":
                return json_line(rules, with_caveats(answer, blocks)) + "\n"
            if self.kind in _SPREADSHEETS:
                return self._spreadsheet(json_object(rules, answer), caveats, tables)
            shown = tables.shown() if tables else [one for one in blocks if isinstance(one, Table)]
            return self._markup(json_object(rules, answer), shown, notes)

        if self.prints_table:
            with failing_later():
                _print_file(content())
                return
        files = save(self.output, content) if self.output else []
        if not self.as_json:
            print_blocks(rules, [*blocks, *wrote(files)], varied)
            return
        print_json(rules, with_caveats(answer, blocks))
        for file in files:
            tell(f"wrote {file}")

    def export(self, rules: Model, rows: Sequence[Answer]) -> None:
        """Only the table, for a command that has printed its rows one by one."""
        caveats = [] if rules.deterministic else [_ONE_GAME_EACH]

        def content() -> str | bytes:
            if self.kind == "json":
                return json_line(rules, {"rows": rows}) + "\n"
            if self.kind in _SPREADSHEETS:
                return self._spreadsheet({"rows": rows}, caveats)
            return self._markup({"rows": rows}, [], [*caveats, plain(rules_line(rules).text)])

        if not self.output:
            _print_file(content())
        elif save(self.output, content):
            tell(f"wrote {self.output}")

    def _spreadsheet(
        self, answer: Answer, caveats: Sequence[str], own: OwnTables | None = None
    ) -> str | bytes:
        """One table, with its numbers in full."""
        if own and not self.table:
            rows = own.records()
        else:
            rows = records(answer, self.table)
            main, *others = table_names(answer)
            if not self.table and set(others) - {"summary"}:
                file = _SPREADSHEETS[str(self.kind)]
                tell(f"{file} holds the table {main}; --table picks another: {', '.join(others)}")
        if self.kind == "xlsx":
            from drunkard_reports.formats.workbook import as_workbook

            return as_workbook(rows, caveats)
        from drunkard_reports.formats.table_files import as_csv

        if self.prints_table:  # CSV has no place for them, and no answer is printed beside it
            for caveat in caveats:
                tell(caveat)
        return as_csv(rows)

    def _markup(self, answer: Answer, shown: Sequence[Table], notes: Sequence[str]) -> str:
        """The tables as they are shown, in Markdown or LaTeX."""
        from drunkard_reports.formats.table_files import as_markup, as_table

        if self.table or not shown:
            shown = [as_table(records(answer, self.table))]
        return as_markup(shown, notes, str(self.kind), _deal_of(answer))


def _print_file(content: str | bytes) -> None:
    """The bytes that the file would hold, which are UTF-8 whatever the locale."""
    click.echo(content.encode() if isinstance(content, str) else content, nl=False)


def _deal_of(answer: Answer) -> str | None:
    """The deal that the whole answer is about, if there is one."""
    if deal := answer.get("deal") or answer.get("hands"):
        return str(deal)
    deals = {row.get("deal") for row in answer.get("rows", ())}
    return deals.pop() if len(deals) == 1 else None


def _picture(chart: Figure, deal: str | None, notes: Sequence[str], kind: str) -> bytes:
    from drunkard_reports.formats.images import image

    if deal and not any(deal in note for note in notes):
        notes = [f"Deal: {deal}", *notes]
    return image(chart.draw().with_notes([plain(marked(chart.caption, chart.basis)), *notes]), kind)


def outlet_options(
    chart: str = "", endings: Mapping[str, str] = TABLES, more: str = ""
) -> Decorator:
    """Add `--json`, `-o`, `--format` and `--table`. The handler gets them as `outlet`.

    `chart` says what the command's chart shows, if it has one. `more` tells of other `endings`.
    """
    known = {**endings, **(PICTURES if chart else {})}
    about = f"Write the table as {', '.join(end for end in TABLES if endings[end] == TABLES[end])}"
    if chart:
        about += f"; or {chart} as {', '.join(PICTURES)}"
    if more:
        about += f"; or {more}"
    printable = {*TABLES.values(), *endings.values()} - {"document", "xlsx"}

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
                type=click.Choice(sorted(printable)),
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
    if outlet.table and kind not in (*_SPREADSHEETS, "markdown", "latex"):
        raise InputError(
            "--table goes with CSV, Excel, Markdown or LaTeX; add -o FILE.csv or --format csv"
        )
    return replace(outlet, kind=kind)
