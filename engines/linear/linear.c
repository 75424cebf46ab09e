#include "engines/linear/linear.h"

#include <math.h>

enum { SOLUTIONS_BETWEEN_POLLS = 1024 };

typedef struct {
  const Equations *equations;
  Budget *budget;
  size_t width, rank, freedom;
  uint32_t *pivots, *frees;  // moves: the one that leads each row, and the others
  uint8_t *times, *circuits; // for each free move, a way to make it once and change nothing
} Solver;

static uint8_t *row_at(const Solver *solver, size_t i) {
  return solver->equations->rows + i * solver->width;
}

static void add_row(uint8_t *restrict row, const uint8_t *restrict other, size_t count,
                    uint8_t modulus) {
  for (size_t i = 0; i < count; i++) {
    uint8_t sum = row[i] + other[i], less = sum - modulus;
    row[i] = less < sum ? less : sum;
  }
}

// Makes row `rank` the only one with this move, and gives it 1 there. Returns false if none has it.
static bool take_pivot(Solver *solver, size_t move) {
  const Equations *equations = solver->equations;
  uint8_t modulus = (uint8_t)equations->modulus, *pivot = row_at(solver, solver->rank);
  size_t found = solver->rank;
  while (found < equations->equations && !row_at(solver, found)[move])
    found++;
  if (found == equations->equations)
    return false;
  if (found != solver->rank)
    add_row(pivot, row_at(solver, found), solver->width, modulus);
  unsigned inverse = 1;
  while (inverse * pivot[move] % modulus != 1)
    inverse++;
  for (size_t i = 0; i < solver->width; i++)
    pivot[i] = (uint8_t)(pivot[i] * inverse % modulus);
  for (size_t i = 0; i < equations->equations; i++)
    while (i != solver->rank && row_at(solver, i)[move])
      add_row(row_at(solver, i), pivot, solver->width, modulus);
  return true;
}

// Returns whether there is a solution.
static bool eliminate(Solver *solver) {
  const Equations *equations = solver->equations;
  for (size_t move = 0;
       move < equations->moves && equations->spend(equations->context, solver->width); move++)
    if (take_pivot(solver, move))
      solver->pivots[solver->rank++] = (uint32_t)move;
    else
      solver->frees[solver->freedom++] = (uint32_t)move;
  for (size_t i = solver->rank; i < equations->equations; i++)
    if (row_at(solver, i)[equations->moves])
      return false;
  return !solver->budget->stop;
}

static void read_off(Solver *solver) {
  size_t moves = solver->equations->moves;
  unsigned modulus = solver->equations->modulus;
  for (size_t i = 0; i < solver->rank; i++)
    solver->times[solver->pivots[i]] = row_at(solver, i)[moves];
  for (size_t j = 0; j < solver->freedom; j++) {
    uint8_t *circuit = solver->circuits + j * moves;
    circuit[solver->frees[j]] = 1;
    for (size_t i = 0; i < solver->rank; i++)
      circuit[solver->pivots[i]] =
          (uint8_t)((modulus - row_at(solver, i)[solver->frees[j]]) % modulus);
  }
}

// The free moves turn like the wheels of a counter. Returns false when all are back at 0.
static bool next_solution(const Solver *solver) {
  size_t moves = solver->equations->moves;
  for (size_t j = 0; j < solver->freedom; j++) {
    add_row(solver->times, solver->circuits + j * moves, moves,
            (uint8_t)solver->equations->modulus);
    if (solver->times[solver->frees[j]])
      return true;
  }
  return false;
}

static void visit_solutions(const Solver *solver) {
  const Equations *equations = solver->equations;
  int64_t least = INT64_MAX;
  uint64_t count = 0;
  if (equations->most_solutions > 0 &&
      pow(equations->modulus, (double)solver->freedom) > equations->most_solutions)
    return;
  do {
    int64_t cost = 0;
    for (size_t i = 0; i < equations->moves; i++)
      cost += solver->times[i] * equations->costs[i];
    if (cost <= least && !equations->visit(equations->context, solver->times, least = cost))
      return;
  } while (next_solution(solver) &&
           (++count % SOLUTIONS_BETWEEN_POLLS ||
            equations->spend(equations->context, SOLUTIONS_BETWEEN_POLLS * solver->width)));
}

int linear_solve(Budget *budget, const Equations *equations) {
  size_t moves = equations->moves;
  Growable numbers = {0}, bytes = {0};
  Solver solver = {.equations = equations, .budget = budget, .width = moves + 1};
  if (!budget_grow(budget, &numbers, 2 * moves * sizeof(uint32_t)))
    return -1;
  solver.pivots = numbers.data;
  solver.frees = solver.pivots + moves;
  bool is_solved = eliminate(&solver) && budget_grow(budget, &bytes, (solver.freedom + 1) * moves);
  if (is_solved) {
    solver.times = bytes.data;
    solver.circuits = solver.times + moves;
    read_off(&solver);
    visit_solutions(&solver);
  }
  budget_release(budget, &numbers);
  budget_release(budget, &bytes);
  return is_solved ? (int)solver.freedom : -1;
}
