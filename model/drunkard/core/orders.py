"""Counting, listing and numbering the different orders of some items."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import comb, factorial, prod
from typing import TypeVar

_Item = TypeVar("_Item", bound=Hashable)


def count_orders(copies: Iterable[int]) -> int:
    """In how many orders items with these numbers of copies can lie."""
    counts = list(copies)
    return factorial(sum(counts)) // prod(map(factorial, counts))


def orders(items: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """Each different order of the items once, in lexicographic order."""
    return orders_from(sorted(items))


def orders_from(first: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """This order of the items, and each that comes after it in lexicographic order."""
    order = list(first)
    while True:
        yield tuple(order)
        rise = next((i for i in reversed(range(len(order) - 1)) if order[i] < order[i + 1]), None)
        if rise is None:
            return
        larger = max(i for i in range(rise + 1, len(order)) if order[i] > order[rise])
        order[rise], order[larger] = order[larger], order[rise]
        order[rise + 1 :] = reversed(order[rise + 1 :])


def selections(items: Counter[int], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each different choice of so many of the items, sorted, with the number of ways to make it."""
    kinds = sorted(items.items())
    waiting: list[tuple[int, int, tuple[int, ...], int]] = [(0, items.total(), (), 1)]
    while waiting:
        kind, left, chosen, ways = waiting.pop()
        if not (missing := size - len(chosen)):
            yield chosen, ways
            continue
        item, copies = kinds[kind]
        for taken in range(max(0, missing - left + copies), min(copies, missing) + 1):
            more = chosen + (item,) * taken
            waiting.append((kind + 1, left - copies, more, ways * comb(copies, taken)))


def sharings(
    items: Counter[int], sizes: Sequence[int]
) -> Iterator[tuple[tuple[tuple[int, ...], ...], int]]:
    """Each different way to fill groups of these sizes, as in `selections`. The rest stay out."""
    for first, ways in selections(items, sizes[0]):
        others = sharings(items - Counter(first), sizes[1:]) if sizes[1:] else [((), 1)]
        for groups, more in others:
            yield (first, *groups), ways * more


def nth_order(items: Iterable[_Item], index: int) -> tuple[_Item, ...]:
    """The order at this index, where items rank as they first appear. Sorted ones give `orders`."""
    left = Counter(items)
    size, remaining = left.total(), count_orders(left.values())
    order = []
    for places in range(size, 0, -1):
        for item, copies in left.items():
            starting_with_item = remaining * copies // places
            if index < starting_with_item:
                order.append(item)
                left[item] -= 1
                remaining = starting_with_item
                break
            index -= starting_with_item
    return tuple(order)
