// Russian-doll search (Verfaillie, Lemaitre and Schiex 1996) for the heaviest set of options that
// holds no forbidden set.
//
// It finds the best among the last option, the last two, and so on. Each such doll must use its
// first option to beat the one before, and the smaller dolls bound what the rest can add. Where the
// rules can be shifted along the options, it must use the last option too.
#include <math.h>
#include <string.h>

#include "base/bits.h"
#include "engines/dolls/forbidden.h"
#include "solve/arrangements/prover.h"

typedef struct {
  Prover prover;
  Forbidden forbidden;
  int64_t *weights;
  int64_t *bests;    // by option: of the doll that begins there
  uint64_t *works;   // by option: the work so far when that doll was done
  uint64_t *allowed; // by depth
  int *chosen;       // likewise
  int64_t best;      // in this doll
  int64_t enough;    // that it cannot beat
  Ints found;        // the options of the best
} Dolls;

static Offer offer(Task *task, bool is_forced) {
  enum { WORK_OF_A_SET = 200 };
  (void)is_forced;
  const Inequalities *system = prover_direct_system(task);
  int64_t sets = system ? forbidden_count(system) : -1;
  Offer made = prover_offer(sets < 0 ? ROLE_UNSUITED : ROLE_SPECIALIST, system);
  made.setup += sets < 0 ? 0 : WORK_OF_A_SET * (uint64_t)sets;
  return made;
}

#define INLINE static inline __attribute__((always_inline))

// Takes from `allowed` what the children of a node rule out, for the first `count` options chosen.
static void rule_out_below(Dolls *own, int node, int count, uint64_t *allowed);

INLINE void rule_out(Dolls *own, int node, int count, uint64_t *allowed, int words) {
  const Forbidden *forbidden = &own->forbidden;
  const int *children = forbidden->children.items + forbidden->tables.items[node];
  for (int i = 0; i < count; i++) {
    int child = children[own->chosen[i]];
    bits_subtract(allowed, allowed, forbidden->ruled_out.items + child * words, words);
    if (forbidden->tables.items[child] && i)
      rule_out_below(own, child, i, allowed);
  }
  own->prover.base.traversal.work += (uint64_t)(count * (1 + words / 2));
}

static void rule_out_below(Dolls *own, int node, int count, uint64_t *allowed) {
  if (own->forbidden.words > 2) {
    rule_out(own, node, count, allowed, own->forbidden.words);
  } else if (own->forbidden.words == 2) {
    uint64_t pair[2] = {allowed[0], allowed[1]};
    rule_out(own, node, count, pair, 2);
    memcpy(allowed, pair, sizeof pair);
  } else {
    rule_out(own, node, count, allowed, 1);
  }
}

static void choose(Dolls *own, int depth, int option) {
  const Forbidden *forbidden = &own->forbidden;
  int words = forbidden->words,
      node = forbidden->children.items[forbidden->tables.items[1] + option];
  uint64_t *allowed = own->allowed + depth * words;
  own->chosen[depth] = option;
  bits_drop(allowed, option);
  bits_subtract(allowed + words, allowed, forbidden->ruled_out.items + node * words, words);
  if (forbidden->tables.items[node])
    rule_out_below(own, node, depth, allowed + words);
}

// Returns whether to go on with this doll. If the last option is chosen already, the smaller dolls
// count it again.
static bool extend(Dolls *own, int depth, int64_t weight) {
  int words = own->forbidden.words;
  const uint64_t *allowed = own->allowed + depth * words;
  own->prover.base.traversal.nodes++;
  if (weight > own->best) {
    own->best = weight;
    memcpy(own->found.items, own->chosen, sizeof(int) * (size_t)(own->found.count = depth));
    if (weight == own->enough)
      return false;
  }
  int64_t left = own->prover.system->total == own->forbidden.options ? bits_count(allowed, words)
                                                                     : own->prover.system->total;
  for (int w = 0; w < words; w++)
    while (allowed[w]) {
      int option = bits_first(w, allowed[w]);
      if (weight + own->bests[option] - own->forbidden.shifts <= own->best ||
          weight + left <= own->best)
        return true;
      choose(own, depth, option);
      left -= own->weights[option];
      if (!prover_spend(&own->prover, 35) || !extend(own, depth + 1, weight + own->weights[option]))
        return false;
    }
  return true;
}

static void search_doll(Dolls *own, int first) {
  const Forbidden *forbidden = &own->forbidden;
  int words = forbidden->words, last = forbidden->options - 1, depth = 0;
  own->best = own->bests[first + 1];
  own->enough = own->best + own->weights[first];
  memset(own->allowed, 0, sizeof(uint64_t) * (size_t)words);
  for (int option = first; option <= last; option++)
    bits_add(own->allowed, option);
  bits_subtract(own->allowed, own->allowed, forbidden->ruled_out.items + words, words);
  if (forbidden->shifts && first < last) {
    if (!bits_have(own->allowed, last))
      return;
    choose(own, depth++, last);
  }
  if (!bits_have(own->allowed + depth * words, first))
    return;
  choose(own, depth, first);
  extend(own, depth + 1, own->weights[first] + depth);
}

// The most that all the options can give, when the dolls from `first` on are known.
static int64_t bound_on_all(const Dolls *own, int first) {
  int options = own->forbidden.options, known = options - first;
  int64_t bound = own->bests[first];
  for (int option = 0; option < first; option++)
    bound += own->weights[option];
  for (int run = 1; run <= known && own->forbidden.shifts; run++) {
    int64_t in_runs = own->bests[first] + first / run * own->bests[options - run] +
                      own->bests[options - first % run];
    bound = in_runs < bound ? in_runs : bound;
  }
  return bound;
}

// The work grows by about the same factor with each doll.
static void forecast(Dolls *own, int first) {
  int span = (own->forbidden.options - first + 3) / 4;
  double work = (double)own->works[first] + 1,
         growth = work / (double)(own->works[first + span] + 1);
  own->prover.base.engine.standing.left =
      fmin(work * (pow(growth, (double)first / span) - 1), NO_END_IN_SIGHT);
}

// An answer is dear to check, so it is handed over only when the next doll may take a while.
static void hand_over(Dolls *own, int first) {
  enum { A_WHILE = 1000000 };
  Prover *prover = &own->prover;
  if (prover->system->total - own->best <= prover->most &&
      (first == 0 || own->works[first] > A_WHILE))
    prover_answer(prover, own->found.items, own->found.count, true);
}

static void search(Prover *prover) {
  Dolls *own = (Dolls *)prover;
  uint64_t began = prover->base.traversal.work;
  own->found.count = 0;
  own->best = 0;
  for (int first = own->forbidden.options - 1; first >= 0; first--) {
    search_doll(own, first);
    if (!prover_spend(prover, 4 * (uint64_t)own->forbidden.options))
      return;
    own->bests[first] = own->best;
    own->works[first] = prover->base.traversal.work - began;
    forecast(own, first);
    hand_over(own, first);
    prover_raise(prover, prover->system->total - bound_on_all(own, first));
  }
  if (own->forbidden.options == 0)
    hand_over(own, 0);
}

static bool open_engine(Engine *engine) {
  Dolls *own = (Dolls *)engine;
  prover_open(engine, search);
  const Inequalities *system = own->prover.system;
  Arena *arena = &own->prover.arena;
  int options = system->priced.count;
  own->prover.is_direct = true;
  own->forbidden = forbidden_find(arena, system);
  own->weights = NEW_ARRAY(arena, int64_t, options);
  own->bests = NEW_ARRAY(arena, int64_t, options + 1);
  own->works = NEW_ARRAY(arena, uint64_t, options + 1);
  own->allowed = NEW_ARRAY(arena, uint64_t, (options + 1) * own->forbidden.words);
  own->chosen = NEW_ARRAY(arena, int, options);
  own->found.items = NEW_ARRAY(arena, int, options);
  for (int option = 0; option < options; option++)
    own->weights[option] = system->costs[system->priced.items[option]];
  return true;
}

const EngineType dolls_engine = {
    "dolls",
    "Russian-doll search: the best of the last options bounds that of more",
    FORM_FORMULA,
    sizeof(Dolls),
    offer,
    open_engine,
    prover_close,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &PROVER_METHODS,
};
