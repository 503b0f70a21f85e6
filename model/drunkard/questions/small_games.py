"""Games small enough to show, as near as can be to the rules that were asked about."""

from collections.abc import Callable, Iterator
from random import Random

from drunkard.core.orders import orders
from drunkard.games.cards import Position
from drunkard.games.dealing import all_deals, count_deals, dealt
from drunkard.games.deck import Deck, Pile, read_deck
from drunkard.games.war.pickup import PICKUPS
from drunkard.games.war.rules import Rules
from drunkard.games.war.switches import pickups_of, shuffles_winnings
from drunkard.questions.play import Game, play, tricks_played

_MOST_CARDS_ON_SHOW = 5
_MOST_DEALS_TRIED, _MOST_DEALS_COUNTED = 720, 10**7
_TRICKS_OF_A_SEARCH, _TRICKS_OF_A_TRY = 40_000, 5_000


def adapted(rules: Rules, **switches: object) -> Rules:
    """As `replace`, but upsets, each seat's own pickup and a coin give way if they do not fit."""
    players = switches.get("players", rules.players)
    if players != 2 or read_deck(switches.get("deck", rules.deck)) != rules.deck:
        switches.setdefault("upsets", None)
    if players != rules.players:
        switches.setdefault("pickup", "+".join(rules.pickup.split("+")[: 2 if players == 2 else 1]))
    if rules.tie == "coin" and "free" in str(switches.get("pickup", rules.pickup)):
        switches.setdefault("tie", "dispute")
    return rules.replace(**switches)


def without_chance(rules: Rules) -> Rules:
    """The nearest rules under which the deal decides the game."""
    names = rules.pickup.split("+")
    fixed = (name if PICKUPS[name].decided_by == "rule" else "seat" for name in names)
    winnings = "under" if shuffles_winnings(rules) else rules.winnings
    tie = "dispute" if rules.tie == "coin" else rules.tie
    rules = rules.replace(pickup="+".join(fixed), winnings=winnings, tie=tie)
    return rules if rules.deterministic else rules.replace(after_out="continue")


def for_two(rules: Rules, deck: object, **switches: object) -> Rules:
    """These rules for two players, who share the whole of this deck."""
    return adapted(rules, deck=deck, players=2, extra="deal", **switches)


def all_shuffle(rules: Rules) -> bool:
    """Whether every seat picks up at random, perhaps with a bias."""
    return all(pickup.decided_by == "chance" for pickup in pickups_of(rules))


def with_nearby_pickups(rules: Rules) -> list[Rules]:
    """These rules first. Three different cards loop under one of the other two, and not both."""
    pickups = dict.fromkeys([rules.pickup, "loser", "winner"])
    return [rules.replace(pickup=pickup) for pickup in pickups]


def few_cards(deck: Deck, count: int) -> Pile:
    """One card of the lowest rank, and one of each of the highest."""
    return (0, *range(len(deck.ranks) - count + 1, len(deck.ranks)))


def few_card_deck(deck: Deck, count: int) -> Deck:
    return Deck(tuple(deck.ranks[card] for card in few_cards(deck, count)), (1,) * count)


def few_card_games(rules: Rules, wanted: Callable[[Game], bool]) -> Iterator[Game]:
    """Games of two players with a few cards of this deck: fewest cards first, then shortest."""
    rules = without_chance(adapted(rules, players=2))
    if len(rules.deck.ranks) < 3:
        rules = for_two(rules, 36)
    for nearby in with_nearby_pickups(rules):
        for count in range(3, min(_MOST_CARDS_ON_SHOW, len(rules.deck.ranks)) + 1):
            first = (count + 1) // 2
            starts = (
                Position((order[:first], order[first:]))
                for order in orders(few_cards(rules.deck, count))
            )
            games = (play(nearby, start) for start in starts)
            yield from sorted(filter(wanted, games), key=tricks_played)


def is_endless(game: Game) -> bool:
    """Whether it has a loop to show, as a deadlock has not."""
    return game.period is not None


def endless_game(rules: Rules) -> Game | None:
    """A loop of the whole deck under rules without chance, if one is soon found or is stored."""
    if count_deals(rules) <= _MOST_DEALS_TRIED:
        games = (play(rules, start) for start in all_deals(rules))
        return min(filter(is_endless, games), key=tricks_played, default=None)
    # Where loops are common, a few plain games find one sooner than a compiler starts.
    shuffler, played = Random(0), 0
    while played < _TRICKS_OF_A_SEARCH:
        order = sorted(rules.deck.cards, key=lambda _: shuffler.random())
        game = play(rules, dealt(rules, order), max_tricks=_TRICKS_OF_A_TRY)
        if is_endless(game):
            return game
        played += tricks_played(game) + rules.deck.size
    from drunkard.questions.check import quick_check
    from drunkard.questions.check.store import stored_for

    if count_deals(rules) > _MOST_DEALS_COUNTED:
        return next((entry.replayed(rules) for entry in stored_for(rules)), None)
    witness = quick_check(rules).witness
    return None if witness is None else play(rules, witness.deal)
