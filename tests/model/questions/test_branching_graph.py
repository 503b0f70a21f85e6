"""Graphs of games with luck or choices."""

from collections import Counter
from fractions import Fraction

import networkx as nx
import pytest

import drunkard
from drunkard import End, LimitError, Model, Rules
from drunkard_reports.figures.drawing import Label
from drunkard_reports.figures.position_box import ShortNames, arrow_label
from drunkard_reports.figures.state_graph import draw_state_graph
from drunkard_reports.formats.graph_files import dot, graphml


class Maze(Model):
    """Rooms that all lead to one another, with a pit and a door."""

    has_chance = has_choices = True

    def start(self, chance):
        return chance.pick(["hall", "pit"])

    def step(self, state, chance):
        if state == "pit":
            return state
        if state == "hall":
            return chance.choose(1, [0, "pit"])
        return chance.pick([*range(30), End(0), End(0)])


class Ladder(Model):
    def start(self, chance):
        return 0

    def step(self, state, chance):
        return state + chance.pick([1, 2])


LUCK = [
    {"deck": "4x1", "pickup": "random"},
    {"deck": "4x1", "bias": "1/3", "lead": "rotate"},
    {"deck": "2x2", "wrap": False, "tie": "coin"},
    {"deck": "3x2", "winnings": "mixed"},
    {"deck": "4x1", "winnings": "side-shuffled"},
    {"deck": "4x1", "players": 3, "after_out": "redeal"},
    {"deck": "4x1", "pickup": "random", "count_after": 3},
]


def labels(drawing):
    return [shape.text for shape in drawing.shapes if isinstance(shape, Label)]


@pytest.mark.parametrize("switches", LUCK)
def test_the_arrows_give_the_odds(switches):
    rules = Rules().replace(**switches)
    deal = drunkard.play(rules, seed=3).deal
    states = drunkard.graph(rules, deal)
    now = Counter({name: Fraction(1) for name, deals in states.nodes(data="deals") if deals})
    for _ in range(6):
        onward = Counter()
        for name, share in now.items():
            arrows = {to: edge["probability"] for to, edge in states[name].items()} or {name: 1}
            assert sum(arrows.values()) == 1
            onward.update({to: share * chance for to, chance in arrows.items()})
        now = onward
    over = sum(share for name, share in now.items() if not states[name])
    assert over == drunkard.odds(rules, deal, within=6).over_within


@pytest.mark.parametrize("switches", [*LUCK, {"deck": "5x1", "pickup": "free"}])
def test_a_cycle_stands_for_each_group_of_positions(switches):
    states = drunkard.graph(Rules().replace(**switches))
    groups = [
        group
        for group in nx.strongly_connected_components(states)
        if states.subgraph(group).number_of_edges()
    ]
    assert len(states.graph["cycles"]) == len(groups)
    for cycle in states.graph["cycles"]:
        [group] = [group for group in groups if cycle.positions[0] in group]
        assert nx.is_path(states, [*cycle.positions, cycle.positions[0]])
        reaching = group | nx.ancestors(states, cycle.positions[0])
        assert cycle.deals == sum(states.nodes[name]["deals"] for name in reaching)
        assert (cycle.size, cycle.closed) == (len(group), not nx.node_boundary(states, group))


def test_a_model_with_a_choice_a_trap_and_countless_loops():
    states = drunkard.graph(Maze())
    assert dict(states["hall"]) == {"0": {"chooser": 2}, "pit": {"chooser": 2}}
    assert states.edges["0", "seat 1 has won"] == {"probability": Fraction(1, 16)}
    assert [states.nodes[name]["outcome"] for name in ("hall", "pit")] == ["open", "endless"]
    found = [(c.positions, c.size, c.closed, c.deals, c.example) for c in states.graph["cycles"]]
    assert found == [(("pit",), 1, True, 2, "pit"), (("0",), 30, False, 1, "hall")]
    assert "too many to draw" in " ".join(labels(draw_state_graph(states)))


def test_every_format_has_every_label():
    states = drunkard.graph(Rules().replace(deck="4x1", pickup="free+random"))
    expected = Counter(arrow_label(edge) for *_, edge in states.edges(data=True))
    assert set(expected) == {"seat 1 chooses", "1/2", "1"}
    drawn, text = Counter(labels(draw_state_graph(states))), dot(states)
    edges = [edge for *_, edge in nx.parse_graphml(graphml(states)).edges(data=True)]
    assert Counter(edge["label"] for edge in edges) == expected
    assert {edge.get("probability") for edge in edges} == {None, 0.5, 1}
    for label, count in expected.items():
        assert drawn[label] == text.count(f'label="{label}"') == count


def test_the_command_follows_one_deal(cli, tmp_path):
    answer = cli("graph --bias 1/3 --json", "7 / K 8 9", "-o", tmp_path / "a.dot").json
    assert (answer["positions"], answer["cycles"], answer["endless"]) == (2, [], 0)
    assert answer["arrows"] == [{"from": "7 / K 8 9", "to": "seat 2 has won", "probability": "1"}]


@pytest.mark.parametrize(
    "game", [Ladder(), drunkard.rules("home"), drunkard.rules(winnings="mixed")]
)
def test_a_large_game_is_refused_with_advice(game):
    with pytest.raises(LimitError, match="simulate"):
        drunkard.graph(game)


def test_long_ranks_stay_apart_and_leave_room_for_every_pile():
    ranks = [f"Grand duke of the / {side} province" for side in ("north", "south", "east")]
    rules = Rules().replace(deck=dict.fromkeys(ranks, 40))
    short = ShortNames(rules)
    assert short(f'"{ranks[0]}" "{ranks[1]}" / "{ranks[2]}"') == "Gra#1 Gra#2 / Gra#3"
    assert f'Gra#2 is "{ranks[1]}"' in short.key
    first, second = short(drunkard.play(rules, seed=1, max_tricks=1).deal).split(" / ")
    assert len(first) + len(second) <= 140
    assert min(first.count("#"), second.count("#")) >= 10
