#include "engines/transfer/exchanges.h"

#include <stdlib.h>
#include <string.h>

#include "engines/transfer/guesses.h"

enum { MOST_VALUES_TRIED = 64, UNHELD = -3 };

typedef struct {
  Steps *steps;
  Diagrams *diagrams;
  Arena *arena;
  const Automaton *automaton;
  Exchanges *exchanges;
  int nodes;             // that there were at first
  Rows left_at;          // by step: the remainders before it
  int *bit_of;           // by node, at the step in hand
  double *shape;         // by node: it is the same for nodes that differ only in their steps
  const int *step_image; // of the guess in hand
  int value;             // which it exchanges with the next; -1 for none
  int64_t size;          // of the slots whose values are exchanged
  int *images;           // by node; 0 if it is not yet known
} Prover;

// How likely the node is to hold, if later ways are likelier. A node's edges lead to older nodes.
static double *shapes_of(const Diagrams *diagrams) {
  double *shape = NEW_ARRAY(diagrams->arena, double, diagrams->nodes.count);
  for (int i = 1; i < diagrams->nodes.count; i++) {
    DiagramNode node = diagrams->nodes.items[i];
    int ways = diagrams->ways[node.step];
    for (int way = 0; way < ways && node.most == 1; way++)
      shape[i] += (shape[node.edges[way].node] + node.edges[way].offset) * (way + 1);
    shape[i] /= ways * (ways + 1.0) / 2;
  }
  return shape;
}

static int way_image(const Prover *prover, int step, int way) {
  Stage stage = prover->steps->stages.items[step];
  if (prover->value < 0 || stage.slot < 0 ||
      prover->steps->survey->problem->model->slots.items[stage.slot].size != prover->size)
    return way;
  int value = stage.ways.items[way], by = value == prover->value ? 1 : -1;
  bool moves = (value == prover->value || value == prover->value + 1) && way + by >= 0 &&
               way + by < stage.ways.count && stage.ways.items[way + by] == value + by;
  return moves ? way + by : way;
}

static Function image_of(Prover *prover, Function function) {
  Diagrams *diagrams = prover->diagrams;
  if (!function.node || prover->images[function.node] || diagrams->is_interrupted)
    return (Function){prover->images[function.node], function.offset};
  DiagramNode node = diagrams->nodes.items[function.node];
  int step = prover->step_image[node.step], ways = diagrams->ways[step];
  bool is_in_order = true;
  for (int way = 0; way < ways; way++)
    is_in_order &= diagram_step(diagrams, image_of(prover, node.edges[way])) > step;
  Function image = diagram_constant(0);
  for (int way = 0; way < ways; way++) {
    Function edge = image_of(prover, node.edges[way_image(prover, node.step, way)]);
    if (is_in_order) {
      diagram_push(diagrams, edge);
      continue;
    }
    Function taken = diagram_branch(diagrams, step, way, diagram_constant(1), diagram_constant(0));
    image = diagram_apply(diagrams, TERM_ADD, image,
                          diagram_apply(diagrams, TERM_MULTIPLY, taken, edge));
  }
  image = is_in_order ? diagram_finish(diagrams, step) : image;
  return (Function){prover->images[function.node] = image.node, function.offset};
}

typedef struct {
  double shape;
  int step, node;
  Carry bits;
} Pair;

static int compare_pairs(const void *first, const void *second) {
  const Pair *a = first, *b = second;
  return a->shape != b->shape ? (a->shape > b->shape) - (a->shape < b->shape)
         : a->step != b->step ? a->step - b->step
                              : a->node - b->node;
}

static Pair pair_of(const Prover *prover, int node, int image) {
  return (Pair){prover->shape[node],
                prover->diagrams->nodes.items[node].step,
                node,
                {prover->bit_of[node], prover->bit_of[image]}};
}

static void note_bits(Prover *prover, int step, bool are_held) {
  for (const int *i = row_begin(prover->left_at, step); i < row_end(prover->left_at, step); i++) {
    Remainder remainder = prover->automaton->remainders.items[*i];
    if (remainder.bit != IS_IN_FIELD)
      prover->bit_of[remainder.node] = are_held ? remainder.bit : UNHELD;
  }
}

static void add_exchange(Arena *arena, Exchanges *exchanges, Exchanged exchanged) {
  for (int i = 0; i < exchanges->count; i++)
    if (exchanges->items[i].count == exchanged.count &&
        !memcmp(exchanges->items[i].items, exchanged.items,
                sizeof(Carry) * (size_t)exchanged.count))
      return;
  PUSH(arena, *exchanges, exchanged);
}

// Whole rules must go to whole rules, bits to bits, and the nodes of fields to themselves.
static bool prove_at(Prover *prover, int step) {
  LIST(Pair) pairs = {0};
  bool holds = true;
  note_bits(prover, step, true);
  for (const int *i = row_begin(prover->left_at, step); holds && i < row_end(prover->left_at, step);
       i++) {
    Remainder remainder = prover->automaton->remainders.items[*i];
    int node = remainder.node, image = image_of(prover, (Function){node, 0}).node;
    holds = !prover->diagrams->is_interrupted && image < prover->nodes &&
            (remainder.bit == IS_IN_FIELD     ? image == node
             : remainder.bit == IS_WHOLE_RULE ? prover->bit_of[image] == IS_WHOLE_RULE
                                              : prover->bit_of[image] >= 0);
    if (!holds || remainder.bit < 0)
      continue;
    Pair pair = pair_of(prover, node, image), back = pair_of(prover, image, node);
    if (compare_pairs(&pair, &back) < 0)
      PUSH(prover->arena, pairs, pair);
  }
  note_bits(prover, step, false);
  prover->diagrams->work += 10 * (uint64_t)row_length(prover->left_at, step);
  if (!holds || !pairs.items)
    return holds;
  qsort(pairs.items, (size_t)pairs.count, sizeof(Pair), compare_pairs);
  Exchanged exchanged = {NEW_ARRAY(prover->arena, Carry, pairs.count), pairs.count, 0};
  for (int i = 0; i < pairs.count; i++)
    exchanged.items[i] = pairs.items[i].bits;
  add_exchange(prover->arena, &prover->exchanges[step], exchanged);
  return true;
}

// From the end, where a wrong guess fails cheaply.
static void prove_guess(void *context, const int *step_image) {
  Prover *prover = context;
  prover->step_image = step_image;
  Diagrams *diagrams = prover->diagrams;
  if (diagrams->work >= diagrams->work_limit)
    return;
  memset(prover->images, 0, sizeof(int) * (size_t)prover->nodes);
  diagrams->work += (uint64_t)prover->nodes;
  int earliest = diagrams->steps;
  for (int step = diagrams->steps - 1; step > 0 && diagrams->work < diagrams->work_limit; step--) {
    earliest = prover->step_image[step] < earliest ? prover->step_image[step] : earliest;
    if (earliest == step && !prove_at(prover, step))
      break;
  }
}

static void try_values(Prover *prover) {
  const Survey *survey = prover->steps->survey;
  for (int i = 0; i < survey->open.count; i++) {
    int64_t size = survey->problem->model->slots.items[survey->open.items[i]].size;
    prover->size = size > prover->size ? size : prover->size;
  }
  int *identity = NEW_ARRAY(prover->arena, int, prover->diagrams->steps);
  for (int step = 0; step < prover->diagrams->steps; step++)
    identity[step] = step;
  for (int value = 0; value + 1 < prover->size && prover->size <= MOST_VALUES_TRIED; value++) {
    prover->value = value;
    prove_guess(prover, identity);
  }
}

// Returns false if they are too many for the work that is allowed.
static bool list_remainders(Prover *prover) {
  enum { WORK_OF_AN_ENTRY = 20 };
  const Automaton *automaton = prover->automaton;
  const Remainder *remainders = automaton->remainders.items;
  int64_t total = 0;
  for (int i = 0; i < automaton->remainders.count; i++)
    total += prover->diagrams->nodes.items[remainders[i].node].step - remainders[i].since + 1;
  prover->diagrams->work += WORK_OF_AN_ENTRY * (uint64_t)total;
  if (prover->diagrams->work >= prover->diagrams->work_limit) {
    prover->diagrams->work = prover->diagrams->work_limit;
    return false;
  }
  RowBuilder left = {.arena = prover->arena};
  for (int i = 0; i < automaton->remainders.count; i++)
    for (int step = remainders[i].since;
         step <= prover->diagrams->nodes.items[remainders[i].node].step; step++)
      rows_add(&left, step, i);
  prover->left_at = rows_finish(prover->arena, &left, automaton->steps);
  return true;
}

Exchanges *exchanges_find(Steps *steps, const Automaton *automaton) {
  Diagrams *diagrams = &steps->diagrams;
  Arena *arena = diagrams->arena;
  Prover prover = {steps,
                   diagrams,
                   arena,
                   automaton,
                   NEW_ARRAY(arena, Exchanges, diagrams->steps + 1),
                   diagrams->nodes.count,
                   .value = -1};
  if (automaton->partitions.count || steps->first_by_value || !list_remainders(&prover))
    return prover.exchanges;
  prover.shape = shapes_of(diagrams);
  prover.images = NEW_ARRAY(arena, int, prover.nodes);
  prover.bit_of = NEW_ARRAY(arena, int, prover.nodes);
  for (int node = 0; node < prover.nodes; node++)
    prover.bit_of[node] = UNHELD;
  guess_exchanges(steps, prove_guess, &prover);
  try_values(&prover);
  return prover.exchanges;
}

// Returns whether it changed the state.
static bool lessen_by(Exchanged exchanged, uint64_t *state) {
  const Carry *pair = exchanged.items, *end = pair + exchanged.count;
  while (pair < end && state_bit(state, pair->from) == state_bit(state, pair->to))
    pair++;
  if (pair == end || !state_bit(state, pair->from))
    return false;
  for (; pair < end; pair++) {
    uint64_t differs = state_bit(state, pair->from) ^ state_bit(state, pair->to);
    state[pair->from >> 6] ^= differs << (pair->from & 63);
    state[pair->to >> 6] ^= differs << (pair->to & 63);
  }
  return true;
}

// After a change it first goes back, as an insertion sort does.
uint64_t exchanges_lessen(Exchanges exchanges, uint64_t *state) {
  uint64_t work = 0;
  for (int i = 0, idle = 0; idle < exchanges.count; i = i + 1 < exchanges.count ? i + 1 : 0) {
    int back = i;
    while (back >= 0 && lessen_by(exchanges.items[back], state))
      back--;
    idle = back < i ? 0 : idle + 1;
    work += (uint64_t)(i - back + 1) * (4 + (uint64_t)exchanges.items[i].count);
  }
  return work;
}
