"""Each part of the page, as HTML. `respond` is all that the browser calls."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl

from drunkard import InputError, LimitError, Rules, play
from drunkard.base import limits
from drunkard.base.errors import quoted
from drunkard_proofs.command_line import command_line
from drunkard_proofs.lessons import TOPICS, build_lesson
from drunkard_proofs.prose import Code, Items, Paragraph, Strong
from drunkard_reports.document import Block
from drunkard_reports.explorer import answers
from drunkard_reports.explorer.ending import ending
from drunkard_reports.explorer.evidence import too_many_ranks
from drunkard_reports.explorer.form import rules_from, wrap_words
from drunkard_reports.explorer.graph_walk import FIELDS as MAP_FIELDS, walk
from drunkard_reports.explorer.hand import good_hand
from drunkard_reports.explorer.length import length, shorter
from drunkard_reports.explorer.problems import field_problem, message_of, rules_problem
from drunkard_reports.explorer.reply import Fields, Reply, Report, Request, too_large
from drunkard_reports.views.lesson import lesson_document, worksheet_documents
from drunkard_reports.views.page import Page
from drunkard_reports.views.play import game_sentence
from drunkard_reports.views.rules import meaning, pile_order, rules_in_words
from drunkard_reports.views.rules_file import rules_toml
from drunkard_reports.views.trace import game_command, replay

_RULES_FILE, _ANSWERS_FILE = "house.toml", Path("answers.html")


def _shuffle_number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 20):
        raise InputError(f"the number of the shuffle is {quoted(text)}; shuffle again")
    return int(text)


def _watch(request: Request) -> Reply:
    rules, fields = request.rules, request.fields
    deal, seed = fields["deal"].strip(), _shuffle_number(fields["seed"])
    blocks: list[Block] = []
    buttons: dict[str, Fields] = {}
    if rules.has_choices and fields["order"]:
        rules = rules.replace(pickup=fields["order"])
        kept = f"In this game the players choose to keep to one order. {meaning(rules, 'pickup')}"
        blocks.append(Paragraph(kept))
        buttons["Let them choose at random"] = {"order": ""}
    game = play(rules, deal or None, seed=seed, max_tricks=limits.BROWSER_TRICKS)
    if not deal:
        blocks.append(Paragraph("No cards are typed, so the whole deck was shuffled and dealt."))
        buttons["Change this deal"] = {"deal": game.deal}
    if game.outcome == "unknown":
        reason = f"this game has neither ended nor come round after {game.tricks:,} tricks"
        seeded = [] if game.seed is None else ["--seed", str(seed)]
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
    page = Page(rules, ["players"], names_switches=False)
    blocks += [
        outcome,
        replay(game, rows=40),
        page.paragraph((f"The deal, {pile_order(game.rules)}: ", Code(game.deal)), game),
    ]
    return Reply(blocks=blocks, buttons=buttons, command=game_command(game))


def _lesson(request: Request) -> Reply:
    rules, topic, worksheet = request.rules, request.fields["topic"], request.fields["worksheet"]
    command = f"explain {topic} --worksheet" if worksheet else f"explain {topic}"
    if topic in TOPICS and (refusal := too_many_ranks(rules, command)):
        return refusal
    lesson = build_lesson(topic, rules, seed=_shuffle_number(request.fields["sheet"]))
    if worksheet:
        sheet, key = worksheet_documents(topic, lesson, rules, None, _ANSWERS_FILE)
        document = key if worksheet == "answers" else sheet
    else:
        document = lesson_document(topic, lesson, rules, None)
    return Reply(headline=document.title, blocks=document.blocks, command=document.command)


def _rules(request: Request) -> Reply:
    rules = request.rules
    words = {"wrap": wrap_words(rules.deck)} if len(rules.deck.ranks) > 2 else {}
    return Reply(blocks=[Items(rules_in_words(rules))], words=words)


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
    typed: str = ""
    """The one of them that a visitor types, beside which an error is shown."""


# The page asks for those on show in this order, so the first screen comes first.
PARTS = {
    "rules": Part(_rules, "Reading the rules"),
    "files": Part(_files, "Writing the rules file"),
    "ending": Part(ending, "Looking for an endless game"),
    "length": Part(length, "Playing games"),
    "shorter": Part(shorter, "Trying other rules"),
    "worth": Part(answers.worth, "Working out what each card is worth"),
    "hand": Part(good_hand, "Weighing the hand", {"hand": ""}, typed="hand"),
    "wrap": Part(answers.wrap, "Trying the game with the rule and without it"),
    "watch": Part(_watch, "Playing the deal", {"deal": "", "seed": "0", "order": ""}, typed="deal"),
    "map": Part(walk, "Drawing the map", MAP_FIELDS),
    "lesson": Part(
        _lesson, "Writing the lesson", {"topic": "six-beats-ace", "worksheet": "", "sheet": "0"}
    ),
}


def reply_to(name: str, query: str, report: Report) -> Reply:
    """One part, for the fields in a query string. Those that are left out have their defaults."""
    part, given = PARTS[name], dict(parse_qsl(query, keep_blank_values=True))
    fields = {key: given.pop(key, default) for key, default in part.reads.items()}
    report(part.doing, 0, 0)
    try:
        rules = rules_from(given)
    except InputError as error:
        # The part "rules" is always asked for, so the page says this once, in place of the rest.
        return rules_problem(error, given) if name == "rules" else Reply()
    try:
        return part.reply(Request(rules, fields, report))
    except InputError as error:
        return field_problem(error, part.typed)
    except LimitError as error:
        return too_large(message_of(error), command_line("report", rules))


def respond(name: str, query: str, report: Report) -> str:
    return reply_to(name, query, report).html()
