"""The games that the sample certificates of users' games are about."""

import drunkard


class Ring(drunkard.Model):
    """Its starts are far too many to list."""

    def start(self, chance):
        return chance.shuffle(range(1, 31))

    def step(self, ring, chance):
        leap = ring[0] % len(ring)
        return drunkard.End(0) if ring[leap] == 1 else ring[leap:] + ring[:leap]


class Lamps(drunkard.Model):
    """A set of strings has another order in each run of Python."""

    def start(self, chance):
        return frozenset(["red", "green", "blue"])

    def step(self, lit, chance):
        return lit ^ {chance.pick(["red", "green", "blue"])} or drunkard.End(0)


class Pit(drunkard.Model):
    def start(self, chance):
        return chance.pick([0, 1])

    def step(self, place, chance):
        if place >= 2:
            return chance.pick([2, 3, 4])
        return 2 if chance.flip(1 / 3) else drunkard.End(1)


class Passing(drunkard.Model):
    def start(self, chance):
        return 3, 0

    def step(self, state, chance):
        left, seat = state
        left -= chance.choose(seat, [0, 1])
        return (left, 1 - seat) if left else drunkard.End(seat)


class HighCard(drunkard.TableGame):
    @staticmethod
    def trick(table):
        first, second = table.lay(0), table.lay(1)
        table.give(0 if first >= second else 1)
