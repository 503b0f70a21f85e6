"""War in which a tie lasts as many cards as the tied card is worth, and the last ones decide.

Give it to any command: drunkard check --rules examples/value_war.py --deck 52
"""

import drunkard

LOWEST_VALUE = 2  # of rank 0; with 52 cards a jack is then worth 11, and an ace 14


class ValueWar(drunkard.TableGame):
    @staticmethod
    def trick(table):
        first, second = table.lay(0), table.lay(1)
        while first == second and table.held(0) and table.held(1):
            for _ in range(min(first + LOWEST_VALUE, table.held(0), table.held(1))):
                first, second = table.lay(0), table.lay(1)
        if first == second:  # a pile ran out, so whoever has cards left takes the table
            first, second = table.held(0), table.held(1)
        if first == second:
            table.discard()
        else:
            table.give(0 if first > second else 1)
