"""War in which a tie is settled by three more cards each: the higher sum takes the table.

Give it to any command: drunkard check --rules examples/sum_war.py --deck 52
"""

import drunkard


class SumWar(drunkard.TableGame):
    @staticmethod
    def trick(table):
        first, second = table.lay(0), table.lay(1)
        while first == second and min(table.held(0), table.held(1)) >= 3:
            first = table.lay(0) + table.lay(0) + table.lay(0)
            second = table.lay(1) + table.lay(1) + table.lay(1)
        if first == second:  # too few cards for a war, so the longer pile takes the table
            first, second = table.held(0), table.held(1)
        if first == second:
            table.discard()
        else:
            table.give(0 if first > second else 1)
