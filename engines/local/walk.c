#include "engines/local/walk.h"

#include "base/random.h"

enum { HEAVIEST_LITERAL = 1 << 16, HEAVIEST_ROW = 1 << 24, MOST_TO_COMPARE = 256 };

bool local_walk_suits(const Inequalities *system) {
  for (int r = 0; r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    int64_t sum = 0;
    for (int i = 0; i < row->count; i++) {
      if (row->weights[i] > HEAVIEST_LITERAL)
        return false;
      sum += row->weights[i];
    }
    if (sum < row->need)
      return false;
  }
  return true;
}

static Pool new_pool(Arena *arena, int size) {
  return (Pool){NEW_ARRAY(arena, int, size), NEW_ARRAY(arena, int, size), 0};
}

static void pool_add(Pool *pool, int item) {
  pool->items[pool->places[item] = pool->count++] = item;
}

static void pool_drop(Pool *pool, int item) {
  int last = pool->items[--pool->count];
  pool->items[pool->places[last] = pool->places[item]] = last;
}

static inline int64_t shortfall(int64_t slack) { return slack < 0 ? -slack : 0; }

// How much less a row would fall short, if its slack changed by so much.
static inline int64_t relief(int64_t slack, int change) {
  return shortfall(slack) - shortfall(slack + change);
}

static inline int change_by_flip(const LocalWalk *walk, const Inequality *row, int i) {
  return walk->held[lit_variable(row->lits[i])] == row->lits[i] ? -row->weights[i]
                                                                : row->weights[i];
}

// A row of large numbers falls short by more, so it gains weight in smaller steps.
static void add_weight(LocalWalk *walk, int number) {
  enum { STEP = 16 };
  const Inequality *row = &walk->system->rows.items[number];
  RowState *state = &walk->rows[number];
  int step = state->heaviest < STEP ? STEP / state->heaviest : 1;
  if (state->weight >= HEAVIEST_ROW)
    return;
  state->weight += step;
  for (int i = 0; i < row->count; i++)
    walk->scores[lit_variable(row->lits[i])] +=
        step * relief(state->slack, change_by_flip(walk, row, i));
  walk->work += (uint64_t)(5 + 2 * row->count);
}

LocalWalk local_walk_new(Arena *arena, const Inequalities *system, uint64_t seed) {
  int variables = system->variables;
  LocalWalk walk = {.system = system,
                    .rows = NEW_ARRAY(arena, RowState, system->rows.count),
                    .held = NEW_ARRAY(arena, Lit, variables),
                    .scores = NEW_ARRAY(arena, int64_t, variables),
                    .flipped = NEW_ARRAY(arena, uint64_t, variables),
                    .is_fresh = NEW_ARRAY(arena, bool, variables),
                    .broken = new_pool(arena, system->rows.count),
                    .paid = new_pool(arena, variables),
                    .work = 10 * (uint64_t)(system->size + variables),
                    .random = seed | 1};
  walk.columns = inequalities_columns(arena, system, &walk.weights);
  for (int v = 0; v < variables; v++) {
    walk.held[v] =
        lit_of(v) | (system->values[lit_of(v)] <= 0 && !system->costs[lit_not(lit_of(v))]);
    walk.is_fresh[v] = true;
  }
  for (int r = 0; r < system->rows.count; r++) {
    const Inequality *row = &system->rows.items[r];
    RowState *state = &walk.rows[r];
    *state = (RowState){.slack = -row->need, .heaviest = 1};
    for (int i = 0; i < row->count; i++) {
      state->slack += change_by_flip(&walk, row, i) < 0 ? row->weights[i] : 0;
      state->heaviest = row->weights[i] > state->heaviest ? row->weights[i] : state->heaviest;
    }
    if (state->slack < 0)
      pool_add(&walk.broken, r);
    add_weight(&walk, r);
  }
  return walk;
}

// No score depends on a row that no one flip could break.
static void shift_row(LocalWalk *walk, int number, int change) {
  const Inequality *row = &walk->system->rows.items[number];
  RowState *state = &walk->rows[number];
  int64_t before = state->slack, after = state->slack += change;
  if (before >= state->heaviest && after >= state->heaviest)
    return;
  if ((before < 0) != (after < 0))
    (after < 0 ? pool_add : pool_drop)(&walk->broken, number);
  for (int i = 0; i < row->count; i++) {
    int own = change_by_flip(walk, row, i), variable = lit_variable(row->lits[i]);
    walk->scores[variable] += state->weight * (relief(after, own) - relief(before, own));
    walk->is_fresh[variable] = true;
  }
  walk->work += (uint64_t)(15 + 6 * row->count);
}

static void flip(LocalWalk *walk, int variable) {
  Lit lost = walk->held[variable], won = walk->held[variable] = lit_not(lost);
  int64_t score = walk->scores[variable];
  const int64_t *costs = walk->system->costs;
  for (int i = walk->columns.starts[lit_of(variable)];
       i < walk->columns.starts[lit_of(variable + 1)]; i++) {
    bool is_negative = i >= walk->columns.starts[lit_not(lit_of(variable))];
    shift_row(walk, walk->columns.items[i],
              is_negative == lit_is_negative(won) ? walk->weights[i] : -walk->weights[i]);
    walk->work += 3;
  }
  walk->scores[variable] = -score;
  walk->is_fresh[variable] = false;
  walk->flipped[variable] = ++walk->steps;
  walk->cost += costs[won] - costs[lost];
  if (costs[won] || costs[lost])
    (costs[won] ? pool_add : pool_drop)(&walk->paid, variable);
}

void local_walk_begin_greedily(LocalWalk *walk) {
  Lits priced = walk->system->priced;
  for (int i = 0; i < priced.count; i++)
    flip(walk, lit_variable(priced.items[i]));
  for (int i = 0; i < priced.count; i++)
    if (walk->scores[lit_variable(priced.items[i])] >= 0)
      flip(walk, lit_variable(priced.items[i]));
}

typedef struct {
  int variable; // 0 for none
  double merit;
} Candidate;

// By score for the cost at stake, and then the one that has waited longer.
static inline void compare(const LocalWalk *walk, Candidate *best, int variable, int64_t cost) {
  double merit = (double)walk->scores[variable] / (double)(cost ? cost : 1);
  if (!best->variable || merit > best->merit ||
      (merit == best->merit && walk->flipped[variable] < walk->flipped[best->variable]))
    *best = (Candidate){variable, merit};
}

// The variable that was flipped last is spared, if there is another.
static void save_cost(LocalWalk *walk) {
  const Pool *paid = &walk->paid;
  bool samples = paid->count > MOST_TO_COMPARE;
  int count = samples ? MOST_TO_COMPARE / 4 : paid->count;
  Candidate best = {0};
  for (int i = 0; i < count; i++) {
    int variable =
        paid->items[samples ? (int)(random_next(&walk->random) % (uint64_t)paid->count) : i];
    if (walk->flipped[variable] != walk->steps)
      compare(walk, &best, variable, walk->system->costs[walk->held[variable]]);
  }
  walk->work += (uint64_t)(20 + (samples ? 8 : 3) * count);
  flip(walk, best.variable ? best.variable : paid->items[0]);
}

static void mend_row(LocalWalk *walk) {
  int number = walk->broken.items[random_next(&walk->random) % (uint64_t)walk->broken.count];
  const Inequality *row = &walk->system->rows.items[number];
  Candidate best[2] = {{0}, {0}};
  for (int i = 0; i < row->count; i++) {
    int variable = lit_variable(row->lits[i]);
    if (walk->held[variable] != row->lits[i])
      compare(walk, &best[walk->is_fresh[variable]], variable, walk->system->costs[row->lits[i]]);
  }
  walk->work += (uint64_t)(30 + 4 * row->count);
  flip(walk, best[best[1].variable != 0].variable);
}

bool local_walk_seek(LocalWalk *walk, int64_t most, uint64_t until) {
  while (walk->work < until) {
    while (walk->cost > most)
      save_cost(walk);
    if (walk->broken.count == 0)
      return true;
    for (int i = 0; i < walk->broken.count && walk->broken.count <= MOST_TO_COMPARE; i++)
      add_weight(walk, walk->broken.items[i]);
    if (walk->cost == most && walk->paid.count)
      save_cost(walk);
    if (walk->broken.count)
      mend_row(walk);
  }
  return false;
}
