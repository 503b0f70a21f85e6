"""A state graph as GraphML or DOT, for other tools."""

import json

import networkx as nx

from drunkard.core.machine import machine
from drunkard.questions.graph import StateGraph
from drunkard_reports.figures.position_box import arrow_label, is_on_loop


def _rules_text(states: StateGraph) -> str:
    return json.dumps(machine(states.graph["rules"]).to_json(), ensure_ascii=False)


def graphml(states: StateGraph) -> str:
    # The schema allows no space or slash in an id, so a position's name is its label.
    ids = {name: f"n{number}" for number, name in enumerate(states)}
    portable = nx.relabel_nodes(states, ids)
    nx.set_node_attributes(portable, {node: name for name, node in ids.items()}, "label")
    for *_, edge in portable.edges(data=True):
        if label := arrow_label(edge):
            edge["label"] = label
        if "probability" in edge:  # GraphML has no fractions
            exact = edge["probability"]
            edge.update(probability=float(exact), probability_exact=str(exact))
    portable.graph = {"rules": _rules_text(states)}
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(portable), ""])


def _dot_string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'


def dot(states: StateGraph) -> str:
    numbers = {name: number for number, name in enumerate(states)}
    lines = [
        "digraph drunkard {",
        f"  graph [rankdir=LR, comment={_dot_string(_rules_text(states))}];",
        "  node [shape=box, style=rounded];",
    ]
    for name, node in states.nodes(data=True):
        looks = ""
        if node["on_cycle"]:
            looks += ", color=red, fontcolor=red"
        if node["deals"]:
            looks += ", penwidth=2"
        if not states.out_degree(name):
            looks += ", peripheries=2"
        lines.append(f"  {numbers[name]} [label={_dot_string(name)}{looks}];")
    for before, after, edge in states.edges(data=True):
        marks = ["color=red"] if is_on_loop(states, before, after) else []
        if label := arrow_label(edge):
            marks.append(f"label={_dot_string(label)}")
        if "chooser" in edge:
            marks.append("style=dashed")
        looks = f" [{', '.join(marks)}]" if marks else ""
        lines.append(f"  {numbers[before]} -> {numbers[after]}{looks};")
    return "\n".join([*lines, "}", ""])
