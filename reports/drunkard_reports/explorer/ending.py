"""Whether the game ends: first in one sentence, and then why."""

from dataclasses import replace
from itertools import chain

from drunkard import Game, Simulation, Verdict, play
from drunkard.base import limits
from drunkard.base.numbers import CONFIDENCE
from drunkard.base.rounding import one_in
from drunkard.base.wording import counted
from drunkard.games.war.pickup import FIXED_PICKUPS
from drunkard.games.war.theorems import coverage
from drunkard.questions.small_games import is_endless
from drunkard.questions.study import witness_game
from drunkard_proofs.command_line import command_line
from drunkard_proofs.prose import Code, Paragraph
from drunkard_reports.chapters.endings import endless_share, fate
from drunkard_reports.explorer.evidence import (
    sample_command,
    sample_of,
    too_many_cards,
    trial,
    verdict_of,
)
from drunkard_reports.explorer.reply import Fields, Reply, Request
from drunkard_reports.views.rules import capitalised
from drunkard_reports.views.trace import game_command
from drunkard_reports.views.verdict import verdict_blocks

_RARE = 100
"""If fewer than one game in so many is endless, a game almost always ends."""
_LUCK = "Wherever the game stands, some run of luck leads to an end, and sooner or later it comes."
_WHY_IT_ENDS = {
    ("ends", "exhaustion"): "The computer followed every possible game to its end.",
    ("ends-almost-surely", "exhaustion"): f"The computer tried every position. {_LUCK}",
    ("ends-almost-surely", "theorem"): f"That is proved by a theorem. {_LUCK}",
}


def _rarer_than(sample: Simulation) -> int:
    """Fewer than one game in so many is endless, even if all the undecided ones are."""
    return one_in(sample.interval(sample.endless).high)


def ending_sentence(verdict: Verdict, sample: Simulation) -> str:
    """It has no full stop, so that it can be a headline."""
    if verdict.verdict == "ends":
        return "It always ends"
    if verdict.verdict == "ends-almost-surely":
        return "It always ends, sooner or later"
    is_rare = _rarer_than(sample) >= _RARE and not verdict.rules.has_choices
    if verdict.verdict == "unknown" and not sample.endless:
        if is_rare:
            return "It almost always ends, and perhaps always"
        return "Whether it always ends is unknown"
    if verdict.rules.has_choices:
        return "The players can keep it going for ever"
    if is_rare:
        return "It almost always ends, but it can go on for ever"
    if sample.endless == sample.games:
        return "Hardly any game ends, if any does"
    if sample.interval(sample.endless).low > 1 / 2:
        return "Most games never end"
    if sample.undecided > sample.endless // 10 or _RARE * sample.endless < sample.games:
        return "Some games never end"
    if 4 * sample.endless > sample.games:
        return f"About {round(10 * sample.endless / sample.games)} games in 10 never end"
    games = round(sample.games / sample.endless)
    return f"About 1 game in {games if games < 20 else round(games, -1)} never ends"


def _proof(verdict: Verdict) -> Reply:
    rules, buttons = verdict.rules, dict[str, Fields]()
    if rules.count_after is not None:
        told = f"The cards are counted after {counted(rules.count_after, 'trick')} at the latest."
    else:
        told = _WHY_IT_ENDS.get((verdict.verdict, verdict.method), "A theorem covers these rules.")
        topic = "always-ends" if verdict.verdict == "ends" else "random-pickup"
        buttons["Read how such a proof goes"] = {"view": "lessons", "topic": topic, "worksheet": ""}
    return Reply(
        blocks=[Paragraph(told, "exact")],
        buttons=buttons,
        folded={"How was that checked?": verdict_blocks(verdict, named=False)},
        command=command_line("check", rules),
    )


def _unknown(verdict: Verdict, sample: Simulation) -> Reply:
    seen = capitalised(endless_share(sample))
    if sample.endless:
        told = f"{seen}."
    elif verdict.rules.has_choices:
        told = f"{seen}, with every choice made at random. Other choices may keep a game going."
    elif (games := _rarer_than(sample)) >= 2:
        rare = f"fewer than 1 game in {games:,} goes on for ever"
        told = f"{seen}, so {rare}. It is unknown whether any does."
    else:
        told = f"{seen}. It is unknown whether they would ever end."
    how = (
        "A short search found neither an endless game nor a proof that there is none. What the "
        f"sample says holds with {CONFIDENCE:.0%} confidence. A longer search is too much for a "
        "browser. With drunkard installed on a computer, run: ",
        Code(command_line("check", verdict.rules)),
    )
    return Reply(
        blocks=[Paragraph(told, "sampled")],
        folded={"How was that checked?": [Paragraph(how)]},
        command=sample_command(sample),
    )


def _loop_in_one_order(verdict: Verdict) -> Game | None:
    """Exhaustion lets the players choose anew at each trick, and a replay keeps to one order."""
    rules, witness = verdict.rules, verdict.witness
    if not (witness and rules.has_choices):
        return None
    ways = [rules.replace(pickup=rules.pickup.replace("free", order)) for order in FIXED_PICKUPS]
    deals = chain(
        ((way, witness.deal) for way in ways), ((way, trial(way).endless_example) for way in ways)
    )
    games = (play(way, deal, max_tricks=limits.BROWSER_TRICKS) for way, deal in deals if deal)
    return next(filter(is_endless, games), None)


def _watching(verdict: Verdict, game: Game) -> Fields:
    """Where the players choose, the order that they keep to is no change of the rules."""
    order = "" if game.rules == verdict.rules else game.rules.pickup
    return {"view": "watch", "deal": game.deal, "seed": str(game.seed or 0), "order": order}


def _endless(verdict: Verdict, sample: Simulation) -> Reply:
    rules, game = verdict.rules, witness_game(verdict)
    why = verdict_blocks(verdict, named=False)
    # With its deal named, a command gives this game, and not another from a longer search.
    commands = [command_line("check", rules, deal=verdict.deal)]
    if rules.deterministic and verdict.witness:
        commands = [command_line("check", rules, deal=verdict.witness.deal)]
        if verdict.method == "exhaustion" and not verdict.deal:
            commands.append(command_line("census", rules))
    elif game:
        commands = [game_command(game)]
    if game:
        why.append(Paragraph("From the same piles the same tricks must follow, again and again."))
    if not rules.has_choices:
        commands.append(sample_command(sample))
    told = f"{capitalised(fate(verdict, sample))}."
    # Few families keep strictly to the order that they gave.
    if rules.deterministic and coverage(rules.replace(pickup="random")).applies:
        told += " If you pick up any old way, it always ends."
    watched = game or _loop_in_one_order(verdict)
    return Reply(
        blocks=[Paragraph(told)],
        buttons={"Watch it go round": _watching(verdict, watched)} if watched else {},
        folded={"Show me a deal that never ends": why},
        command=commands[0],
        more_commands=commands[1:],
    )


def ending(request: Request) -> Reply:
    if refusal := too_many_cards(request.rules, "check"):
        return refusal
    verdict, sample = verdict_of(request), sample_of(request)
    if verdict.verdict == "unknown":
        reply = _unknown(verdict, sample)
    elif verdict.verdict == "endless":
        reply = _endless(verdict, sample)
    else:
        reply = _proof(verdict)
    return replace(reply, headline=ending_sentence(verdict, sample))
