"""Time one call of drunkard, and print its processor time and answer.

    python benchmarks/one_call.py '{"preset": "war", "switches": {}, "games": 1000}'

Without games it is a census. The call is made twice, so that loading and compiling are left out.
"""

import json
import sys
import time
from typing import Any

import drunkard


def answer(rules: Any, games: int) -> dict[str, object]:
    if games:
        sample = drunkard.simulate(rules, games=games, threads=1)
        return {"mean_tricks": sample.mean_tricks}
    census = drunkard.census(rules, threads=1)
    return {key: getattr(census, key) for key in ("wins", "draws", "endless", "longest")}


if __name__ == "__main__":
    call = json.loads(sys.argv[1])
    rules = drunkard.rules(call["preset"], **call["switches"])
    answer(rules, call["games"] // 10)
    started = time.process_time()
    found = answer(rules, call["games"])
    print(json.dumps(found | {"seconds": time.process_time() - started}))
