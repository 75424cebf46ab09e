#include "proof/clauses/gates.h"

#include <stdlib.h>
#include <string.h>

#include "base/diag.h"

enum { MOST_GATES = 6 << 20, MOST_LITERALS = 24 << 20, MOST_BYTES = 3 << 29 };

void gates_open(Gates *gates, Arena *arena) {
  *gates = (Gates){arena, .bytes_before = arena->budget->used_bytes};
  for (int i = 0; i <= YES; i++)
    PUSH(arena, gates->gates, (AndGate){0});
}

void gates_give_up(Gates *gates, Stop stop, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *reason = text_vformat(gates->arena, format, arguments);
  va_end(arguments);
  if (gates->place.source)
    reason = text_format(gates->arena, "%s: %s", diag_place(gates->arena, gates->place), reason);
  budget_stop(gates->arena->budget, stop, reason);
  longjmp(*gates->escape, 1);
}

void gates_step(Gates *gates) {
  enum { STEPS_BETWEEN_POLLS = 1024 };
  Budget *budget = gates->arena->budget;
  if (++gates->steps % STEPS_BETWEEN_POLLS == 0 &&
      (budget_spent(budget) || gates->gates.count > MOST_GATES ||
       gates->literals.count > MOST_LITERALS ||
       budget->used_bytes > gates->bytes_before + MOST_BYTES))
    gates_give_up(gates, STOP_TOO_LARGE, "the clauses would be too many");
}

static uint64_t mix(uint64_t hash) {
  hash = (hash ^ hash >> 31) * 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
  return hash ^ hash >> 32;
}

Bit gates_input(Gates *gates) {
  gates_step(gates);
  int variable = ++gates->variables;
  PUSH(gates->arena, gates->gates, (AndGate){(uint64_t)variable, .variable = variable});
  return gates->gates.count - 1;
}

// A bit and its negation are next to each other.
static uint64_t rank_of(const Gates *gates, Bit bit) {
  return gates->gates.items[abs(bit)].hash << 1 | (bit < 0);
}

static int *find_bucket(const Gates *gates, uint64_t hash, const Bit *bits, int count) {
  size_t mask = gates->bucket_count - 1, i = (size_t)hash & mask;
  for (; gates->buckets[i]; i = (i + 1) & mask) {
    const AndGate *gate = &gates->gates.items[gates->buckets[i]];
    if (gate->hash == hash && gate->count == count &&
        memcmp(gates->operands.items + gate->first, bits, sizeof *bits * (size_t)count) == 0)
      break;
  }
  return &gates->buckets[i];
}

static void make_room(Gates *gates) {
  gates->bucket_count = gates->bucket_count ? gates->bucket_count : 1;
  while (gates->bucket_count < 4 * (size_t)gates->gates.count)
    gates->bucket_count *= 2;
  gates->buckets = NEW_ARRAY(gates->arena, int, gates->bucket_count);
  for (int i = 0; i < gates->gates.count; i++) {
    const AndGate *gate = &gates->gates.items[i];
    if (gate->count)
      *find_bucket(gates, gate->hash, gates->operands.items + gate->first, gate->count) = i;
  }
}

// The bits are two or more, by rank.
static Bit find_gate(Gates *gates, const Bit *bits, int count) {
  gates_step(gates);
  if (gates->bucket_count < 2 * (size_t)gates->gates.count)
    make_room(gates);
  uint64_t hash = 1;
  for (int i = 0; i < count; i++)
    hash = mix(mix(hash) + rank_of(gates, bits[i]));
  int *bucket = find_bucket(gates, hash, bits, count);
  if (*bucket)
    return *bucket;
  PUSH(gates->arena, gates->gates, (AndGate){hash, gates->operands.count, .count = count});
  for (int i = 0; i < count; i++)
    PUSH(gates->arena, gates->operands, bits[i]);
  return *bucket = gates->gates.count - 1;
}

Bit gates_and(Gates *gates, Bit a, Bit b) {
  if (a == NO || b == NO || a == -b)
    return NO;
  if (a == YES || b == YES || a == b)
    return a == YES ? b : a;
  return find_gate(gates, rank_of(gates, a) < rank_of(gates, b) ? (Bit[]){a, b} : (Bit[]){b, a}, 2);
}

typedef struct {
  uint64_t rank;
  Bit bit;
} Ranked;

static int compare_ranks(const void *a, const void *b) {
  uint64_t x = ((const Ranked *)a)->rank, y = ((const Ranked *)b)->rank;
  return (x > y) - (x < y);
}

static Bit conjoin(Gates *gates, Bits bits, int sign) {
  if (bits.count <= 2)
    return gates_and(gates, bits.count > 0 ? sign * bits.items[0] : YES,
                     bits.count > 1 ? sign * bits.items[1] : YES);
  Ranked *sorted = NEW_ARRAY(gates->arena, Ranked, bits.count);
  for (int i = 0; i < bits.count; i++)
    sorted[i] = (Ranked){rank_of(gates, sign * bits.items[i]), sign * bits.items[i]};
  qsort(sorted, (size_t)bits.count, sizeof *sorted, compare_ranks);
  Bit *kept = NEW_ARRAY(gates->arena, Bit, bits.count), last = YES;
  int count = 0;
  for (int i = 0; i < bits.count; i++) {
    Bit bit = sorted[i].bit;
    if (bit == NO || bit == -last)
      return NO;
    if (bit != YES && bit != last)
      last = kept[count++] = bit;
  }
  return count > 1 ? find_gate(gates, kept, count) : last;
}

Bit gates_all(Gates *gates, Bits bits) { return conjoin(gates, bits, 1); }
Bit gates_any(Gates *gates, Bits bits) { return -conjoin(gates, bits, -1); }

Bit gates_at_most_one(Gates *gates, Bits bits) {
  enum { MOST_IN_PAIRS = 12 };
  Bits clashes = {0};
  Bit earlier = NO;
  for (int i = 0; i < bits.count; i++) {
    for (int j = 0; bits.count <= MOST_IN_PAIRS && j < i; j++)
      PUSH(gates->arena, clashes, gates_and(gates, bits.items[i], bits.items[j]));
    if (bits.count > MOST_IN_PAIRS) {
      PUSH(gates->arena, clashes, gates_and(gates, bits.items[i], earlier));
      earlier = gates_or(gates, earlier, bits.items[i]);
    }
  }
  return -gates_any(gates, clashes);
}

static void add_literal(Gates *gates, Bit bit) {
  int variable = gates->gates.items[abs(bit)].variable;
  PUSH(gates->arena, gates->literals, bit < 0 ? -variable : variable);
  gates->clauses += bit == 0;
}

// Ends a clause with "not all of the gate's operands".
static void end_with_operands(Gates *gates, const AndGate *gate) {
  for (int i = 0; i < gate->count; i++)
    add_literal(gates, -gates->operands.items[gate->first + i]);
  add_literal(gates, 0);
}

// Gives a variable and its clauses to all that the gate reads.
static void define_operands(Gates *gates, int root) {
  gates->stack.count = 0;
  for (int at = root;; at = gates->stack.items[--gates->stack.count]) {
    AndGate *gate = &gates->gates.items[at];
    int waiting = gates->stack.count;
    gates_step(gates);
    PUSH(gates->arena, gates->stack, at);
    for (int i = 0; !gate->variable && i < gate->count; i++) {
      int operand = abs(gates->operands.items[gate->first + i]);
      if (!gates->gates.items[operand].variable)
        PUSH(gates->arena, gates->stack, operand);
    }
    if (gates->stack.count > waiting + 1)
      continue;
    if (--gates->stack.count == 0)
      return;
    if (gate->variable)
      continue;
    gate->variable = ++gates->variables;
    for (int i = 0; i < gate->count; i++) {
      add_literal(gates, -at);
      add_literal(gates, gates->operands.items[gate->first + i]);
      add_literal(gates, 0);
    }
    add_literal(gates, at);
    end_with_operands(gates, gate);
  }
}

void gates_require(Gates *gates, Bit bit) {
  Bits due = {0};
  PUSH(gates->arena, due, bit);
  for (int next = 0; next < due.count; next++) {
    bit = due.items[next];
    AndGate *gate = &gates->gates.items[abs(bit)];
    if (bit == YES || gate->is_required[bit < 0])
      continue;
    gate->is_required[bit < 0] = true;
    if (bit != NO && gate->count == 0) {
      add_literal(gates, bit);
      add_literal(gates, 0);
    } else if (bit < 0) {
      define_operands(gates, -bit);
      end_with_operands(gates, gate);
    } else {
      for (int i = 0; i < gate->count; i++)
        PUSH(gates->arena, due, gates->operands.items[gate->first + i]);
    }
  }
}
