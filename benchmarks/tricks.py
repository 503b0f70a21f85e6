"""War with one face-down card, written as users would: as a trick, and as a whole step.

These are the rules of baseline.c with no wrap, so that the answers can be compared.
"""

import drunkard


class Trick(drunkard.TableGame):
    @staticmethod
    def trick(table: drunkard.TrickTable) -> None:
        first, second = table.lay(0), table.lay(1)
        while first == second and table.held(0) >= 2 and table.held(1) >= 2:
            for _ in range(2):
                first, second = table.lay(0), table.lay(1)
        if first != second:
            table.shuffle()
            table.give(0 if first > second else 1)
        elif table.held(0) == table.held(1):
            table.declare_draw()
        else:
            table.declare_winner(0 if table.held(0) > table.held(1) else 1)


class TrickWithLists(drunkard.TableGame):
    @staticmethod
    def trick(table: drunkard.TrickTable) -> None:
        seats = range(table.players)
        cards = [table.lay(seat) for seat in seats]
        while cards.count(max(cards)) > 1 and all(table.held(seat) >= 2 for seat in seats):
            for _ in range(2):
                cards = [table.lay(seat) for seat in seats]
        if cards.count(max(cards)) == 1:
            table.shuffle()
            table.give(cards.index(max(cards)))
        elif table.held(0) == table.held(1):
            table.declare_draw()
        else:
            table.declare_winner(0 if table.held(0) > table.held(1) else 1)


class Step(drunkard.CardGame):
    def step(
        self, state: drunkard.Position, chance: drunkard.Chance
    ) -> drunkard.Position | drunkard.End:
        (first, second), laid = state.piles, 1
        while first[laid - 1] == second[laid - 1]:
            laid += 2
            if laid > min(len(first), len(second)):
                longer = 0 if len(first) > len(second) else 1
                return drunkard.End(None if len(first) == len(second) else longer)
        taker = 0 if first[laid - 1] > second[laid - 1] else 1
        piles = [first[laid:], second[laid:]]
        piles[taker] += chance.shuffle(first[:laid] + second[:laid])
        return drunkard.Position(tuple(piles)) if all(piles) else drunkard.End(taker)
