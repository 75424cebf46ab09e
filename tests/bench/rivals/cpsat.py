"""The benchmark's questions for CP-SAT, on one thread. Prints the count or the optimum."""

import argparse
import itertools
import sys
from collections.abc import Callable

from ortools.sat.python import cp_model

Cell = tuple[int, int]
KNIGHT, WAZIR = 5, 1  # the square of a move's length


class Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def new_solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver


def count(model: cp_model.CpModel) -> int:
    solver, counter = new_solver(), Counter()
    solver.parameters.enumerate_all_solutions = True
    if solver.Solve(model, counter) != cp_model.OPTIMAL:
        sys.exit("cpsat.py: the count is not complete")
    return counter.count


def optimum(model: cp_model.CpModel) -> int:
    """At the default level of linearization, clauses are left out of the relaxation."""
    solver = new_solver()
    solver.parameters.linearization_level = 2
    if solver.Solve(model) != cp_model.OPTIMAL:
        sys.exit("cpsat.py: no optimum is proved")
    return round(float(solver.ObjectiveValue()))


def cells_of(n: int) -> list[Cell]:
    return [(x, y) for x in range(n) for y in range(n)]


def squared_distance(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def add_tour(
    model: cp_model.CpModel, n: int, move: int
) -> dict[tuple[Cell, Cell], cp_model.IntVar]:
    steps = {
        (a, b): model.NewBoolVar("")
        for a, b in itertools.permutations(cells_of(n), 2)
        if squared_distance(a, b) == move
    }
    model.AddCircuit([(a[0] * n + a[1], b[0] * n + b[1], step) for (a, b), step in steps.items()])
    return steps


def queens(n: int) -> int:
    model = cp_model.CpModel()
    columns = [model.NewIntVar(1, n, "") for _ in range(n)]
    for slope in (-1, 0, 1):
        model.AddAllDifferent([column + slope * row for row, column in enumerate(columns)])
    return count(model)


def turns(n: int) -> int:
    model = cp_model.CpModel()
    steps = add_tour(model, n, WAZIR)
    turns_at = {cell: model.NewBoolVar("") for cell in cells_of(n)}
    for (a, b), (c, d) in itertools.product(steps, repeat=2):
        if b == c and a[0] != d[0] and a[1] != d[1]:
            model.AddBoolOr([steps[a, b].Not(), steps[c, d].Not(), turns_at[b]])
    model.Minimize(sum(turns_at.values()))
    return optimum(model)


def domination(n: int) -> int:
    model = cp_model.CpModel()
    knights = {cell: model.NewBoolVar("") for cell in cells_of(n)}
    for a in knights:
        model.AddBoolOr([knights[b] for b in knights if squared_distance(a, b) in (0, KNIGHT)])
    model.Minimize(sum(knights.values()))
    return optimum(model)


def progressions(n: int) -> int:
    model = cp_model.CpModel()
    taken = [model.NewBoolVar("") for _ in range(n)]
    for first, last in itertools.combinations(range(n), 2):
        if (first + last) % 2 == 0:
            model.AddBoolOr([taken[i].Not() for i in (first, (first + last) // 2, last)])
    model.Maximize(sum(taken))
    return optimum(model)


QUESTIONS: dict[str, Callable[[int], int]] = {
    question.__name__: question for question in (queens, turns, domination, progressions)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("question", choices=QUESTIONS)
    parser.add_argument("size", type=int)
    arguments = parser.parse_args()
    print(QUESTIONS[arguments.question](arguments.size))


if __name__ == "__main__":
    main()
