// The next slot is the one that opens the fewest scopes, less those that it closes. Ties decide the
// shape of what has been taken, so each way of breaking them is tried.
#include "engines/transfer/order.h"

typedef enum { TIE_DECLARED, TIE_OLDEST, TIE_NEWEST, TIES } Tie;

typedef struct {
  Survey *survey;
  Rows scopes_of; // by slot
  Tie tie;
  int *left;       // by scope: slots not yet taken
  int *growth;     // by slot: of the number of half decided scopes, if it were taken now
  int *rank;       // by slot: the lower wins a tie
  bool *is_met;    // by slot
  Ints candidates; // slots that have been met and not taken
  int clock;
} Greedy;

static void meet(Greedy *greedy, int slot) {
  if (greedy->tie == TIE_NEWEST || (greedy->tie == TIE_OLDEST && !greedy->is_met[slot]))
    greedy->rank[slot] = greedy->tie == TIE_NEWEST ? -++greedy->clock : ++greedy->clock;
  if (!greedy->is_met[slot])
    PUSH(greedy->survey->arena, greedy->candidates, slot);
  greedy->is_met[slot] = true;
}

static void take(Greedy *greedy, int slot) {
  Rows scopes = greedy->survey->scopes;
  for (const int *scope = row_begin(greedy->scopes_of, slot);
       scope < row_end(greedy->scopes_of, slot); scope++) {
    bool opens = greedy->left[*scope]-- == row_length(scopes, *scope),
         is_last_but_one = greedy->left[*scope] == 1;
    for (const int *other = row_begin(scopes, *scope);
         (opens || is_last_but_one) && other < row_end(scopes, *scope); other++) {
      greedy->growth[*other] -= opens + is_last_but_one;
      meet(greedy, *other);
    }
  }
}

static bool is_better(const Greedy *greedy, int a, int b) {
  return greedy->growth[a] != greedy->growth[b] ? greedy->growth[a] < greedy->growth[b]
                                                : greedy->rank[a] < greedy->rank[b];
}

static void begin_component(Greedy *greedy) {
  Ints open = greedy->survey->open;
  int best = -1;
  for (int i = 0; i < open.count; i++)
    if (!greedy->is_met[open.items[i]] && (best < 0 || is_better(greedy, open.items[i], best)))
      best = open.items[i];
  greedy->survey->work += (uint64_t)open.count;
  meet(greedy, best);
}

static int choose(Greedy *greedy) {
  if (!greedy->candidates.count)
    begin_component(greedy);
  int *slots = greedy->candidates.items, best = 0;
  for (int i = 1; i < greedy->candidates.count; i++)
    best = is_better(greedy, slots[i], slots[best]) ? i : best;
  greedy->survey->work += 2 * (uint64_t)greedy->candidates.count;
  int slot = slots[best];
  slots[best] = slots[--greedy->candidates.count];
  return slot;
}

static int *sizes_of(const Survey *survey) {
  int *sizes = NEW_ARRAY(survey->arena, int, survey->scopes.count);
  for (int i = 0; i < survey->scopes.count; i++)
    sizes[i] = row_length(survey->scopes, i);
  return sizes;
}

static Ints greedy_order(Survey *survey, Rows scopes_of, Tie tie) {
  Arena *arena = survey->arena;
  Greedy greedy = {survey,
                   scopes_of,
                   tie,
                   sizes_of(survey),
                   NEW_ARRAY(arena, int, survey->slots),
                   NEW_ARRAY(arena, int, survey->slots),
                   .is_met = NEW_ARRAY(arena, bool, survey->slots),
                   .candidates = {NEW_ARRAY(arena, int, survey->slots), 0, survey->slots}};
  for (int i = 0; i < survey->open.count; i++) {
    greedy.growth[survey->open.items[i]] = row_length(scopes_of, survey->open.items[i]);
    greedy.rank[survey->open.items[i]] = i;
  }
  Ints order = {0};
  while (order.count < survey->open.count) {
    int slot = choose(&greedy);
    take(&greedy, slot);
    PUSH(arena, order, slot);
  }
  survey->work += 10 * (uint64_t)survey->scopes.starts[survey->scopes.count];
  return order;
}

// The widest places count the most.
static double cost_of(const Survey *survey, Rows scopes_of, Ints order) {
  int *left = sizes_of(survey);
  double width = 0, cost = 0;
  for (int i = 0; i < order.count; i++) {
    for (const int *scope = row_begin(scopes_of, order.items[i]);
         scope < row_end(scopes_of, order.items[i]); scope++) {
      width += left[*scope] == row_length(survey->scopes, *scope);
      width -= --left[*scope] == 0;
    }
    cost += (width * width) * (width * width);
  }
  return cost;
}

Ints order_by_scopes(Survey *survey) {
  static const double CLEARLY_LESS = 0.7;
  Rows scopes_of = rows_invert(survey->arena, survey->scopes, survey->slots);
  Ints best = {0};
  double least = CLEARLY_LESS * cost_of(survey, scopes_of, survey->open);
  for (Tie tie = 0; tie < TIES; tie++) {
    Ints order = greedy_order(survey, scopes_of, tie);
    double cost = cost_of(survey, scopes_of, order);
    best = cost < least ? order : best;
    least = cost < least ? cost : least;
  }
  return best;
}
