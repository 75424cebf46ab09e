// Computes like operands of a sum or a conjunction all at once, each at its own bit of a word.
//
// `s[i] != s[i + k]` is bit i of `w ^ (w >> k)` for every i. So an operand that reads only a few
// bits is restated on whole words, shifted so that its lowest slot stays in place. Operands that
// then have the same words differ only in their place: a sum of them is a popcount under a mask,
// and a conjunction one masked comparison.
#include <stdlib.h>

#include "base/arithmetic.h"
#include "compiler/back/kernel/tree.h"
#include "runtime/machine/words.h"

enum { MOST_BITS = 6, MOST_PLANES = 3, MOST_NODES = 24, LARGEST_VALUE = 1 << 30 };

// A truth value at each place of a word. With no word it is `inverted` everywhere.
typedef struct {
  Term *word;
  bool inverted;
} Plane;

// An operand: `offset`, plus each weight whose word has the bits of `mask`.
typedef struct {
  Term *operand;
  int planes;
  Term *words[MOST_PLANES];
  int64_t weights[MOST_PLANES], offset;
  uint64_t mask;
  int cost_alone, cost_together; // in instructions
} Lane;

// What one operand reads, and the planes of those bits.
typedef struct {
  Terms *terms;
  Packer *packer;
  const Term *slots[MOST_BITS];
  int slot_count, bit_count, nodes, cost;
  Term *bits[MOST_BITS];
} Reading;

static const Slot *slot_of(const Reading *reading, const Term *term) {
  return &reading->packer->model->slots.items[term->value];
}

// Returns false if the term is large, or reads anything but a few bits of slots.
static bool read_slots(Reading *reading, const Term *term) {
  if (term->op == TERM_SLOT) {
    for (int i = 0; i < reading->slot_count; i++)
      if (reading->slots[i]->value == term->value)
        return reading->slots[i] == term;
    int bits = slot_of(reading, term)->bits;
    if (!bits || (reading->bit_count += bits) > MOST_BITS)
      return false;
    reading->slots[reading->slot_count++] = term;
    return true;
  }
  bool fits = term_is_const(term) || (term->op != TERM_WORD && ++reading->nodes <= MOST_NODES);
  for (int i = 0; fits && i < term->count; i++)
    fits = read_slots(reading, term->operands[i]);
  return fits;
}

static Term *lowered(Reading *reading, Term *word, int shift) {
  reading->cost += shift > 0;
  return shift ? term_field(reading->terms, word, term_const(reading->terms, shift), -1, INT64_MAX)
               : word;
}

static Term *combined(Reading *reading, TermOp op, Term *a, Term *b) {
  reading->cost++;
  return a->id < b->id ? term_bits(reading->terms, op, a, b) : term_bits(reading->terms, op, b, a);
}

static Plane both(Reading *reading, Plane a, Plane b) {
  if (!b.word)
    return b.inverted ? a : b;
  if (a.inverted && b.inverted)
    return (Plane){combined(reading, TERM_BIT_OR, a.word, b.word), true};
  Term *shared = combined(reading, TERM_BIT_AND, a.word, b.word);
  if (a.inverted || b.inverted)
    shared = combined(reading, TERM_BIT_XOR, shared, a.inverted ? b.word : a.word);
  return (Plane){shared, false};
}

// From a truth table over the first `count` bits, by Davio's expansion in the last of them.
static Plane plane_of(Reading *reading, uint64_t truth, int count) {
  if (count == 0)
    return (Plane){NULL, truth};
  int half = 1 << (count - 1);
  uint64_t clear = truth & low_bits(half), set = truth >> half;
  Plane otherwise = plane_of(reading, clear, count - 1);
  if (clear == set)
    return otherwise;
  if (!set)
    return both(reading, (Plane){reading->bits[count - 1], true}, otherwise);
  Plane change = both(reading, (Plane){reading->bits[count - 1], false},
                      plane_of(reading, clear ^ set, count - 1));
  return (Plane){otherwise.word ? combined(reading, TERM_BIT_XOR, otherwise.word, change.word)
                                : change.word,
                 otherwise.inverted != change.inverted};
}

static void add_plane(Lane *lane, Plane plane, int64_t weight) {
  lane->offset += plane.inverted ? weight : 0;
  lane->words[lane->planes] = plane.word;
  lane->weights[lane->planes] = plane.inverted ? -weight : weight;
  lane->planes += plane.word != NULL;
}

static int64_t in_range(int64_t value, const Term *term) {
  return value < term->low ? term->low : value > term->high ? term->high : value;
}

// Bits that spell no value of their slot never occur, and count as the nearest that does.
static int64_t value_at(Reading *reading, const Term *term, unsigned row) {
  for (int i = 0; i < reading->slot_count; i++) {
    const Term *slot = reading->slots[i];
    int bits = slot_of(reading, slot)->bits;
    reading->packer->valuation.slots[slot->value] = in_range((int64_t)(row & low_bits(bits)), slot);
    row >>= bits;
  }
  return in_range(valuation_of(&reading->packer->valuation, term), term);
}

// Returns the place of the lane.
static int align_bits(Reading *reading) {
  int place = 63;
  for (int i = 0; i < reading->slot_count; i++)
    if (slot_of(reading, reading->slots[i])->shift < place)
      place = slot_of(reading, reading->slots[i])->shift;
  for (int i = 0, count = 0; i < reading->slot_count; i++) {
    const Slot *slot = slot_of(reading, reading->slots[i]);
    for (int bit = 0; bit < slot->bits; bit++)
      reading->bits[count++] =
          lowered(reading, term_word(reading->terms, slot->word), slot->shift + bit - place);
  }
  return place;
}

// A plane for each binary digit of the operand, counted in steps from its least value.
static bool lane_by_table(Reading *reading, Lane *lane) {
  Term *term = lane->operand;
  if (term->low < -LARGEST_VALUE || term->high > LARGEST_VALUE || term->calls ||
      !read_slots(reading, term) || !reading->slot_count)
    return false;
  int64_t values[1 << MOST_BITS], step = 0;
  unsigned rows = 1U << reading->bit_count;
  for (unsigned row = 0; row < rows; row++) {
    values[row] = value_at(reading, term, row) - term->low;
    step = int_gcd(step, values[row]);
  }
  if (!step || (term->high - term->low) / step >> MOST_PLANES)
    return false;
  lane->mask = (uint64_t)1 << align_bits(reading);
  lane->offset = term->low;
  for (int digit = 0; digit < MOST_PLANES; digit++) {
    uint64_t truth = 0;
    for (unsigned row = 0; row < rows; row++)
      truth |= (uint64_t)(values[row] / step >> digit & 1) << row;
    add_plane(lane, plane_of(reading, truth, reading->bit_count), step << digit);
  }
  lane->cost_alone = 2 + reading->nodes;
  return lane->planes;
}

// Two unknowns of one domain have the same offset from their slots.
static const Term *without_offset(const Term *side, const Term *other) {
  bool is_shared = side->op == TERM_ADD && other->op == TERM_ADD && side->count == 2 &&
                   other->count == 2 && side->operands[1] == other->operands[1];
  return is_shared ? side->operands[0] : side;
}

// Slots of any width are equal where their difference has no bit. A conjunction can test all those
// bits at once; else they are first gathered in the lowest.
static bool lane_by_equality(Reading *reading, Lane *lane, bool is_conjunct) {
  bool is_negated = lane->operand->op == TERM_NOT;
  const Term *test = is_negated ? lane->operand->operands[0] : lane->operand;
  if (test->op != TERM_EQUAL)
    return false;
  const Term *left = without_offset(test->operands[0], test->operands[1]),
             *right = without_offset(test->operands[1], test->operands[0]);
  if (left->op != TERM_SLOT || right->op != TERM_SLOT)
    return false;
  const Slot *a = slot_of(reading, left), *b = slot_of(reading, right);
  if (a->bits != b->bits || !a->bits)
    return false;
  int place = a->shift < b->shift ? a->shift : b->shift,
      width = is_conjunct && !is_negated ? a->bits : 1;
  Term *differences = combined(
      reading, TERM_BIT_XOR, lowered(reading, term_word(reading->terms, a->word), a->shift - place),
      lowered(reading, term_word(reading->terms, b->word), b->shift - place));
  for (int span = width, step; span < a->bits; span += step) {
    step = span < a->bits - span ? span : a->bits - span;
    differences = combined(reading, TERM_BIT_OR, differences, lowered(reading, differences, step));
  }
  lane->mask = low_bits(width) << place;
  lane->cost_alone = 3;
  add_plane(lane, (Plane){differences, !is_negated}, 1);
  return true;
}

// A member of a set that is kept as a word.
static bool lane_by_field(Rewrite *pack, Lane *lane) {
  const Term *term = lane->operand;
  if (term->op != TERM_FIELD || !term_is_const(term->operands[1]) || term->operands[2]->value != 1)
    return false;
  lane->mask = (uint64_t)1 << term->operands[1]->value;
  lane->cost_alone = 2;
  add_plane(lane, (Plane){rewrite_term(pack, term->operands[0]), false}, 1);
  return true;
}

// It has no planes if the operand is unfit. A conjunct about one slot is better left to the masks
// of pack.c.
static Lane lane_of(Rewrite *pack, Term *operand, bool is_conjunct) {
  Reading reading = {.terms = pack->terms, .packer = (Packer *)pack->context};
  Lane lane = {.operand = operand};
  if (is_conjunct && operand->first_slot >= operand->last_slot)
    return lane;
  if (!lane_by_field(pack, &lane) && !lane_by_equality(&reading, &lane, is_conjunct) &&
      !lane_by_table(&reading, &lane))
    return (Lane){.operand = operand};
  lane.cost_together = reading.cost + 3 * lane.planes;
  return lane;
}

static int compare_shapes(const Lane *a, const Lane *b) {
  for (int i = 0; a->planes == b->planes && i < a->planes; i++) {
    if (a->words[i] != b->words[i])
      return a->words[i]->id - b->words[i]->id;
    if (a->weights[i] != b->weights[i])
      return a->weights[i] < b->weights[i] ? -1 : 1;
  }
  return a->planes - b->planes;
}

static int compare_lanes(const void *left, const void *right) {
  const Lane *a = left, *b = right;
  int order = compare_shapes(a, b);
  return order ? order : a->operand->id - b->operand->id;
}

// The lane stands for all that were merged.
static void add_merged(Terms *terms, TermList *operands, Lane lane, bool is_conjunct) {
  for (int i = 0; i < lane.planes; i++) {
    Term *bits =
        term_bits(terms, TERM_BIT_AND, lane.words[i], term_const(terms, (int64_t)lane.mask));
    PUSH(terms->arena, *operands,
         is_conjunct ? term_is(terms, bits, lane.weights[i] > 0 ? (int64_t)lane.mask : 0)
                     : term_times(terms, term_popcount(terms, bits), lane.weights[i]));
  }
  if (!is_conjunct)
    PUSH(terms->arena, *operands, term_const(terms, lane.offset));
}

static void add_lanes(Rewrite *pack, TermList *operands, const Lane *lanes, int count,
                      bool is_conjunct) {
  for (int first = 0, end; first < count; first = end) {
    Lane merged = lanes[first];
    for (end = first + 1;
         end < count && !compare_shapes(&merged, &lanes[end]) && !(merged.mask & lanes[end].mask);
         end++) {
      merged.mask |= lanes[end].mask;
      merged.offset += lanes[end].offset;
      merged.cost_alone += lanes[end].cost_alone;
    }
    bool pays = end - first > 1 && merged.cost_alone > merged.cost_together;
    if (pays)
      add_merged(pack->terms, operands, merged, is_conjunct);
    for (int i = first; !pays && i < end; i++)
      PUSH(pack->terms->arena, *operands, rewrite_term(pack, lanes[i].operand));
  }
}

// Returns false unless the term is a small function of one popcount, which it notes.
static bool find_popcount(Term *term, Term **popcount, int *nodes) {
  if (term->op == TERM_POPCOUNT) {
    *popcount = *popcount ? *popcount : term;
    return *popcount == term && term->depth > 1;
  }
  bool fits = term_is_const(term) || (term->count && !term->calls && ++*nodes <= MOST_NODES);
  for (int i = 0; fits && i < term->count; i++)
    fits = find_popcount(term->operands[i], popcount, nodes);
  return fits;
}

// Such as its square. A table is one instruction, and has an exact range.
static Term *as_table(Rewrite *pack, Term *term) {
  enum { FEWEST_NODES = 3 };
  Term *popcount = NULL;
  int nodes = 0;
  if (!find_popcount(term, &popcount, &nodes) || !popcount || nodes < FEWEST_NODES ||
      !term_is_exact(term))
    return term;
  int64_t values[64 + 1];
  for (int64_t bits = 0; bits <= popcount->high; bits++)
    values[bits] = in_range(
        valuation_given(&((Packer *)pack->context)->valuation, term, popcount, bits), term);
  return term_table(pack->terms, popcount, values, (int)popcount->high + 1);
}

TermList lanes_pack_operands(Rewrite *pack, const Term *term) {
  Arena *arena = pack->terms->arena;
  bool is_conjunct = term->op == TERM_AND,
       may_merge = !((const Packer *)pack->context)->model->omits_word_arithmetic &&
                   (is_conjunct || (term->op == TERM_ADD && term->count > 2));
  TermList operands = {NEW_ARRAY(arena, Term *, term->count), 0, term->count};
  LIST(Lane) lanes = {0};
  for (int i = 0; i < term->count; i++) {
    Lane lane = may_merge ? lane_of(pack, term->operands[i], is_conjunct) : (Lane){0};
    if (lane.planes)
      PUSH(arena, lanes, lane);
    else
      PUSH(arena, operands, rewrite_term(pack, term->operands[i]));
  }
  if (lanes.count > 1)
    qsort(lanes.items, (size_t)lanes.count, sizeof(Lane), compare_lanes);
  add_lanes(pack, &operands, lanes.items, lanes.count, is_conjunct);
  for (int i = 0; may_merge && !is_conjunct && i < operands.count; i++)
    operands.items[i] = as_table(pack, operands.items[i]);
  return operands;
}
