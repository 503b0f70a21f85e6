"""Each part of the page, as HTML. `respond` is all that the browser calls."""

from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from drunkard import InputError, LimitError, Rules, play
from drunkard.base import limits
from drunkard.base.errors import quoted
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons import TOPICS, build_lesson
from drunkard_proofs.prose import Code, Items, Paragraph, Strong
from drunkard_reports.document import Block
from drunkard_reports.explorer import answers
from drunkard_reports.explorer.form import message_of, rules_from
from drunkard_reports.explorer.graph_walk import walk
from drunkard_reports.explorer.reply import Fields, Reply, Report, Request, too_large
from drunkard_reports.views.lesson import lesson_document, worksheet_documents
from drunkard_reports.views.page import Page
from drunkard_reports.views.play import game_sentence
from drunkard_reports.views.rules import pile_order, rules_in_words
from drunkard_reports.views.rules_file import rules_toml
from drunkard_reports.views.trace import game_command, replay

_RULES_FILE = "house.toml"


def _watch(request: Request) -> Reply:
    deal, seed = request.fields["deal"].strip(), request.fields["seed"]
    if not (seed.isdecimal() and len(seed) <= 20):
        raise InputError(f"the number of the shuffle is {quoted(seed)}; shuffle again")
    game = play(request.rules, deal or None, seed=int(seed), max_tricks=limits.BROWSER_TRICKS)
    if game.outcome == "unknown":
        reason = f"this game has neither ended nor come round after {game.tricks:,} tricks"
        seeded = [] if game.seed is None else ["--seed", seed]
        return too_large(reason, command_line("play", game.rules, *seeded, deal=game.deal))
    sentence = Strong(game_sentence(game))
    if game.seed is None:
        outcome = Paragraph(sentence, "exact")
    elif game.rules.has_choices:
        luck = " The players picked up at random, so this is one way that the deal can go."
        outcome = Paragraph((sentence, luck), "sampled")
    else:
        luck = " Luck has a part in these rules, so this is one way that the deal can go."
        outcome = Paragraph((sentence, luck), "sampled")
    # A typed deal decides how many play.
    page = Page(request.rules, ["players"], names_switches=False)
    blocks: list[Block] = [
        outcome,
        replay(game, rows=40),
        page.paragraph((f"The deal, {pile_order(game.rules)}: ", Code(game.deal)), game),
    ]
    buttons = {} if deal else {"Change this deal": {"deal": game.deal}}
    return Reply(blocks=blocks, buttons=buttons, command=game_command(game))


def _lesson(request: Request) -> Reply:
    rules, topic = request.rules, request.fields["topic"]
    command = f"explain {topic} --worksheet" if request.fields["worksheet"] else f"explain {topic}"
    if topic in TOPICS and (refusal := answers.too_many_ranks(rules, command)):
        return refusal
    lesson = build_lesson(topic, rules)
    if request.fields["worksheet"]:
        [document] = worksheet_documents(topic, lesson, rules, None, None)
    else:
        document = lesson_document(topic, lesson, rules, None)
    return Reply(headline=document.title, blocks=document.blocks, command=document.command)


def _rules(request: Request) -> Reply:
    return Reply(blocks=[Items(rules_in_words(request.rules))])


def _files(request: Request) -> Reply:
    report = command_line("report", request.rules)
    from_file = command_line("report", Rules(), "--rules", _RULES_FILE)
    told = (
        "The program drunkard plays millions of games and searches much further than a browser "
        "can. With it installed on a computer, this command writes a full report on your rules:"
    )
    or_file = "Or keep the rules in a file, which every command reads: ", Code(from_file)
    return Reply(
        blocks=[Paragraph(told), Paragraph(Code(report)), Paragraph(or_file)],
        files={_RULES_FILE: rules_toml(request.rules)},
    )


@dataclass(frozen=True, slots=True)
class Part:
    reply: Callable[[Request], Reply]
    doing: str
    reads: Fields = field(default_factory=dict)
    """Its own fields, with their defaults. Any other field must be a switch."""


# The page asks for those on show in this order, so the quick ones come first.
PARTS = {
    "rules": Part(_rules, "Reading the rules"),
    "files": Part(_files, "Writing the rules file"),
    "worth": Part(answers.worth, "Working out what each card is worth"),
    "length": Part(answers.length, "Playing games"),
    "ending": Part(answers.ending, "Looking for an endless game"),
    "wrap": Part(answers.wrap, "Trying the game with the rule and without it"),
    "watch": Part(_watch, "Playing the deal", {"deal": "", "seed": "0"}),
    "map": Part(walk, "Drawing the map", {"cards": "4", "rule": "off", "at": ""}),
    "lesson": Part(_lesson, "Writing the lesson", {"topic": "six-beats-ace", "worksheet": ""}),
}


def respond(
    name: str,
    query: str,
    report: Report,
    seconds: float = limits.BROWSER_SEARCH_SECONDS,
    sample_factor: int = 1,
) -> str:
    """One part, for the fields in a query string. Those that are left out have their defaults."""
    part, given = PARTS[name], dict(parse_qsl(query, keep_blank_values=True))
    fields = {key: given.pop(key, default) for key, default in part.reads.items()}
    report(part.doing, 0, 0)
    try:
        rules = rules_from(given)
    except InputError as error:
        # The part "rules" is always asked for, so the page says this once, above the rest.
        return _problem("These rules don't work", error) if name == "rules" else ""
    try:
        return part.reply(Request(rules, fields, report, seconds, sample_factor)).html()
    except InputError as error:
        return _problem("That doesn't work", error)
    except LimitError as error:
        return too_large(message_of(error), command_line("report", rules)).html()


def _problem(opening: str, error: InputError) -> str:
    return Reply(problem=f"{opening}: {message_of(error)}.").html()
