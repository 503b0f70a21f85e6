"""All that a state does not decide. One step function then gives a seeded game, or every branch."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from math import ceil, isclose
from typing import Any, Generic, NamedTuple, TypeVar

from drunkard.base import limits
from drunkard.base.errors import InputError, LimitError, quoted
from drunkard.base.numbers import read_fraction
from drunkard.core.orders import count_orders, nth_order

Item = TypeVar("Item", bound=Hashable)
Result = TypeVar("Result")

SEVERAL = -1
RANDOM_BITS = 53
GOLDEN = 0x9E3779B97F4A7C15
_WORD = 2**64 - 1


class Chance(ABC):
    """What a model asks for all luck and all decisions, in place of `random` and `input`."""

    chooser: int | None = None
    """The seat that was last asked to decide."""

    @abstractmethod
    def shuffle(self, items: Iterable[Item]) -> tuple[Item, ...]:
        """Shuffle, with every order equally likely.

        Args:
            items: What to shuffle.

        Returns:
            A tuple of the items in a random order.
        """

    @abstractmethod
    def pick(self, options: Iterable[Item]) -> Item:
        """Draw one of some options evenly.

        Args:
            options: What to draw from. One that is listed twice is twice as likely.

        Returns:
            The option that was drawn.
        """

    @abstractmethod
    def flip(self, probability: Fraction | float | str) -> bool:
        """Toss a coin.

        Args:
            probability: A number from 0 to 1, such as `Fraction(1, 3)`, `"1/3"` or `0.25`.

        Returns:
            True with that probability, and otherwise False.
        """

    def choose(self, seat: int, options: Iterable[Item]) -> Item:
        """Let a player decide among some options.

        Args:
            seat: The player who decides, from 0.
            options: What the player may choose from.

        Returns:
            The option that this player wants.
        """
        self.chooser = seat
        return self.pick(dict.fromkeys(_listed(options)))

    def arrange(self, seat: int, items: Iterable[Item]) -> tuple[Item, ...]:
        """Let a player decide an order.

        Args:
            seat: The player who decides, from 0.
            items: What the player puts in order.

        Returns:
            A tuple of the items in the order that this player wants.
        """
        self.chooser = seat
        return self.shuffle(items)


def _in_order(items: Iterable[Item]) -> list[Item]:
    """A set's own order changes from run to run, and a seed must not depend on it."""
    return sorted(items, key=repr) if isinstance(items, set | frozenset) else list(items)


def _listed(options: Iterable[Item]) -> list[Item]:
    if listed := _in_order(options):
        return listed
    raise InputError("the game asks for one of no options")


def _exact(probability: Fraction | float | str) -> Fraction:
    exact = probability if isinstance(probability, Fraction) else read_fraction(probability)
    if exact is None or not 0 <= exact <= 1:
        raise InputError(f"the game flips a coin with chance {quoted(probability)}, not 0 to 1")
    if isinstance(probability, float):  # whoever writes 1/3 means a third
        simple = exact.limit_denominator(10**6)
        return simple if isclose(simple, exact, rel_tol=1e-15) else exact
    return exact


def flip_threshold(probability: Fraction) -> int:
    """A random number of `RANDOM_BITS` bits is below this with the given probability."""
    return ceil(probability * (1 << RANDOM_BITS))


def check_seed(seed: int) -> int:
    """The seed as Python's own integer: numpy's would overflow in the generator."""
    if not (0 <= seed <= _WORD and seed == int(seed)):
        raise InputError(f"seed is {quoted(seed)}; choose from 0 to {_WORD}")
    return int(seed)


def _mixed(word: int) -> int:
    word &= _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


def game_seed(seed: int, number: int) -> int:
    """The seed of one game of a sample. It depends on the game's number, not on who plays it."""
    return _mixed(_mixed(seed + GOLDEN) + number * GOLDEN)


class SeededChance(Chance):
    """Draws each outcome from a seed. Players make the given `choices`, and then random ones.

    The generator is SplitMix64, which the compiled kernels have too: one seed, one game.
    """

    def __init__(self, seed: int, choices: Iterable[tuple[Any, ...]] = ()) -> None:
        self._choices = iter(choices)
        self._state = check_seed(seed)
        self.draws = 0
        """How often more than one outcome was possible."""

    def _bits(self) -> int:
        self._state += GOLDEN
        return _mixed(self._state) >> (64 - RANDOM_BITS)

    def shuffle(self, items: Iterable[Item]) -> tuple[Item, ...]:
        order = _in_order(items)
        self.draws += len(set(order)) > 1
        for last in range(1, len(order)):
            other = self._bits() * (last + 1) >> RANDOM_BITS
            order[last], order[other] = order[other], order[last]
        return tuple(order)

    def pick(self, options: Iterable[Item]) -> Item:
        listed = _listed(options)
        self.draws += len(set(listed)) > 1
        return listed[self._bits() * len(listed) >> RANDOM_BITS]

    def flip(self, probability: Fraction | float | str) -> bool:
        exact = _exact(probability)
        self.draws += 0 < exact < 1
        return self._bits() < flip_threshold(exact)

    def arrange(self, seat: int, items: Iterable[Item]) -> tuple[Item, ...]:
        return next(self._choices, None) or super().arrange(seat, items)


class Dealer(SeededChance):
    """The luck of a deal. Its stream runs backwards from the seed, and the game's forwards."""

    def _word(self) -> int:
        self._state -= GOLDEN
        return _mixed(self._state)

    def _bits(self) -> int:
        return self._word() >> (64 - RANDOM_BITS)

    def shuffle(self, items: Iterable[Item]) -> tuple[Item, ...]:
        order, bits = _in_order(items), 0
        for last in range(len(order)):
            # 54 bits serve two draws: the product's high part is one, its low part feeds the next.
            other, bits = divmod((bits if last % 2 else self._word() >> 10) * (last + 1), 1 << 54)
            order[last], order[other] = order[other], order[last]
        return tuple(order)


class Branch(NamedTuple, Generic[Result]):
    """One way in which things can go."""

    probability: Fraction
    """Where a player decides: the probability if they do so at random."""
    result: Result
    chooser: int | None
    """The seat that decided, None for luck, or SEVERAL."""


def branches(run: Callable[[Chance], Result]) -> Iterator[Branch[Result]]:
    """What `run` gives for each way in which its questions can be answered."""
    script: list[int] = []
    while True:
        chance = _ScriptedChance(script)
        result = run(chance)
        if chance.probability:
            yield Branch(chance.probability, result, chance.decider)
        # Count on like an odometer: the last answer that has another option takes the next one.
        while script and script[-1] + 1 == chance.options[len(script) - 1]:
            script.pop()
        if not script:
            return
        script[-1] += 1


class _ScriptedChance(Chance):
    """Takes the options that a script lists, and extends the script with first options."""

    def __init__(self, script: list[int]) -> None:
        self._script = script
        self._deciders: set[int | None] = set()
        self.options: list[int] = []
        self.probability = Fraction(1)

    @property
    def decider(self) -> int | None:
        return SEVERAL if len(self._deciders) > 1 else next(iter(self._deciders), None)

    def _answer(self, options: int) -> int:
        if options > 1:
            self._deciders.add(self.chooser)
        self.chooser = None
        if len(self.options) == len(self._script):
            if len(self._script) == limits.DRAWS_IN_A_STEP:
                raise LimitError(
                    f"the game asks `chance` over {limits.DRAWS_IN_A_STEP} times in one step, so "
                    "its outcomes cannot be listed; if it draws again and again, give each draw "
                    "a step of its own"
                )
            self._script.append(0)
        self.options.append(options)
        return self._script[len(self.options) - 1]

    def shuffle(self, items: Iterable[Item]) -> tuple[Item, ...]:
        listed: list[Any] = _in_order(items)
        if all(type(item) is int for item in listed):
            listed.sort()  # so that equal heaps branch alike, and stored proofs keep their order
        options = count_orders(Counter(listed).values())
        self.probability /= options
        return nth_order(listed, self._answer(options))

    def pick(self, options: Iterable[Item]) -> Item:
        copies = Counter(_listed(options))
        picked = list(copies)[self._answer(len(copies))]
        self.probability *= Fraction(copies[picked], copies.total())
        return picked

    def flip(self, probability: Fraction | float | str) -> bool:
        exact = _exact(probability)
        heads = self._answer(2) == 0 if 0 < exact < 1 else exact == 1
        self.probability *= exact if heads else 1 - exact
        return heads
