// Grounds `runs` as an automaton that reads the line from one end.
//
// A state is how much of the pattern has been read, where the pattern is the runs with one gap
// after each. A gate says that the automaton is in a state after some cells. Where the runs are
// required, the clauses that tie each state and cell to a transition let unit propagation find all
// that the line implies (Quimper and Walsh, "Decomposing global grammar constraints", 2007).
// A search that has a propagator gets such a line whole.
#include "compiler/forms/ground/grounder.h"

typedef struct {
  int states;
  bool *filled; // by state: what the pattern has next; the last state has nothing more
} Pattern;

static Pattern pattern_of(Arena *arena, const Term *runs) {
  Pattern pattern = {1, NEW_ARRAY(arena, bool, runs->count + 2)};
  for (int64_t run = 0; run < runs->value; run++, pattern.states++)
    for (int64_t i = 0; i < runs->table->values[run]; i++)
      pattern.filled[pattern.states++ - 1] = true;
  return pattern;
}

// -1 if the cell breaks the pattern. A gap may go on for any number of cells.
static int next_state(const Pattern *pattern, int state, bool filled) {
  if (state + 1 < pattern->states && pattern->filled[state] == filled)
    return state + 1;
  return !filled && (state == 0 || !pattern->filled[state - 1]) ? state : -1;
}

// Takes the automaton over one cell, with `left` more to come.
static Lit *read_cell(Grounder *grounder, const Pattern *pattern, const Lit *now, Lit cell,
                      int left, bool required) {
  Formula *formula = grounder->formula;
  Lit *next = NEW_ARRAY(grounder->arena, Lit, pattern->states);
  Lits by_value[2] = {0};
  for (int state = 0; state < pattern->states; state++)
    next[state] = LIT_FALSE;
  for (int state = 0; state < pattern->states; state++) {
    Lit moves[] = {LIT_FALSE, LIT_FALSE};
    for (int filled = 0; filled < 2 && now[state] != LIT_FALSE; filled++) {
      int to = next_state(pattern, state, filled);
      if (to < 0 || pattern->states - 1 - to > left)
        continue;
      moves[filled] = formula_and(formula, now[state], filled ? cell : lit_not(cell));
      next[to] = formula_or(formula, next[to], moves[filled]);
      PUSH(grounder->arena, by_value[filled], moves[filled]);
    }
    if (required)
      formula_support(formula, LITS(lit_not(now[state]), moves[0], moves[1]));
  }
  for (int filled = 0; filled < 2 && required; filled++) {
    PUSH(grounder->arena, by_value[filled], filled ? lit_not(cell) : cell);
    formula_support(formula, by_value[filled]);
  }
  return next;
}

// An empty cell after the line closes its last run.
static const Lit *cells_of(Grounder *grounder, const Term *runs) {
  Lit *cells = NEW_ARRAY(grounder->arena, Lit, runs->count + 1);
  for (int i = 0; i <= runs->count; i++)
    cells[i] = i < runs->count ? ground_truth(grounder, runs->operands[i]) : LIT_FALSE;
  return cells;
}

static Lit read_line(Grounder *grounder, const Term *runs, bool required) {
  Pattern pattern = pattern_of(grounder->arena, runs);
  const Lit *cells = cells_of(grounder, runs);
  Lit *states = NEW_ARRAY(grounder->arena, Lit, pattern.states);
  for (int state = 1; state < pattern.states; state++)
    states[state] = LIT_FALSE;
  for (int i = 0; i <= runs->count && grounder_spend(grounder, pattern.states); i++)
    states = read_cell(grounder, &pattern, states, cells[i], runs->count - i, required);
  return states[pattern.states - 1];
}

Lit ground_runs(Grounder *grounder, Term *runs) { return read_line(grounder, runs, false); }

void ground_require_runs(Grounder *grounder, Term *runs) {
  if (grounder->keeps_structures && runs->count <= LONGEST_LINE) {
    RunsLine line = {runs->count, (int)runs->value, cells_of(grounder, runs), runs->table->values};
    if (!grounder->stuck)
      PUSH(grounder->arena, grounder->formula->lines, line);
    return;
  }
  Lit fits = read_line(grounder, runs, !grounder->omits_implied);
  if (!grounder->stuck)
    formula_require(grounder->formula, LITS(fits));
}
