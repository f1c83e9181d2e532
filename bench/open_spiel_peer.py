"""Time OpenSpiel, driven from C++, and print the result as JSON."""

import argparse
import json
import time
from collections.abc import Callable

import pyspiel  # type: ignore[import-not-found]

SECONDS = 0.5
SIMULATIONS = 10_000
UCT_C = 2**0.5
MEMORY_MB = 1000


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
    finished: list[pyspiel.State] = []

    def one_game() -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed + len(finished))
        finished.append(state)
        return 1

    per_game = seconds_per_unit(one_game)
    moves = sum(step.player >= 0 for state in finished for step in state.full_history())
    moves_per_game = moves / len(finished)
    return {"seconds_per_move": per_game / moves_per_game, "moves_per_game": moves_per_game}


def rollouts(name: str, seed: int) -> dict[str, float]:
    """The same games as `play`, run by the rollout evaluator. It does not report their length."""
    game, batch = pyspiel.load_game(name), 20
    evaluator = pyspiel.RandomRolloutEvaluator(batch, seed)
    # Python reaches the evaluator only through a search, whose first simulation evaluates the start.
    bot = pyspiel.MCTSBot(game, evaluator, UCT_C, 1, MEMORY_MB, False, seed, False)
    start = game.new_initial_state()

    def one_batch() -> int:
        bot.mcts_search(start)
        return batch

    return {"seconds_per_game": seconds_per_unit(one_batch)}


def mcts(name: str, seed: int) -> dict[str, float]:
    """One search of SIMULATIONS from the start, with one random rollout each."""
    game = pyspiel.load_game(name)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, evaluator, UCT_C, SIMULATIONS, MEMORY_MB, False, seed, False)
    return {"seconds_per_simulation": seconds_per_unit(lambda: bot.mcts_search(game.new_initial_state()).explore_count)}


def tree(name: str, _seed: int) -> dict[str, list[int]]:
    """How many move sequences there are of length 1, 2 and so on, while that is quick to count."""
    states, counts = [pyspiel.load_game(name).new_initial_state()], []
    while True:
        counts.append(sum(len(state.legal_actions()) for state in states))
        if counts[-1] > 1000:
            return {"counts": counts}
        states = [state.child(action) for state in states for action in state.legal_actions()]


def main() -> None:
    tasks = {"play": play, "rollouts": rollouts, "mcts": mcts, "tree": tree}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("game")
    parser.add_argument("seed", type=int)
    options = parser.parse_args()
    print(json.dumps(tasks[options.task](options.game, options.seed % 2**30)))


if __name__ == "__main__":
    main()
