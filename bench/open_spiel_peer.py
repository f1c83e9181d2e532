"""Time OpenSpiel, driven from C++, and print the result as JSON."""

import argparse
import json
import time
from collections.abc import Callable

import pyspiel

SECONDS = 0.5


def seconds_per_unit(work: Callable[[], int]) -> float:
    """Repeat `work`, which returns how many units it did, for about SECONDS of processor time."""
    units, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < SECONDS:
        units += work()
    return elapsed / units


def play(name: str, seed: int) -> dict[str, float]:
    """Whole games of uniformly random moves. Chance outcomes do not count as moves."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(game.num_players())]
    finished = []

    def one_game() -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed + len(finished))
        finished.append(state)
        return 1

    per_game = seconds_per_unit(one_game)
    moves = sum(step.player >= 0 for state in finished for step in state.full_history())
    moves_per_game = moves / len(finished)
    return {"seconds_per_move": per_game / moves_per_game, "moves_per_game": moves_per_game}


def main() -> None:
    tasks = {"play": play}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("game")
    parser.add_argument("seed", type=int)
    options = parser.parse_args()
    print(json.dumps(tasks[options.task](options.game, options.seed % 2**30)))


if __name__ == "__main__":
    main()
