// Checks a proof in DRAT, as text, of which each lemma must follow by unit propagation (RUP).
//
// Every clause that is kept follows from the first ones. So a deletion can do no harm, and is
// matched by its hash alone.
#include <stdlib.h>

#include "proof/clauses/encoder.h"

typedef struct {
  int start;   // in the store, where a clause has its size, or 0 once deleted, and its literals
  int blocker; // another of its literals
} Watcher;

typedef LIST(Watcher) Watchers;

typedef struct {
  uint64_t hash;
  int start, next;
} Filed;

typedef struct {
  Arena *arena;
  signed char *values; // by literal, from minus the last variable
  Watchers *watchers;  // likewise
  LIST(int) store, trail, line;
  int propagated;
  LIST(Filed) filed; // from 1
  int *buckets;
  size_t bucket_count;
  bool is_refuted;
} Checker;

static void assign(Checker *checker, int literal) {
  checker->values[literal] = 1;
  checker->values[-literal] = -1;
  PUSH(checker->arena, checker->trail, literal);
}

// Visits the clauses that watch a literal which has become false. Returns false at a conflict.
static bool visit(Checker *checker, int literal) {
  const signed char *values = checker->values;
  Watchers *list = &checker->watchers[literal];
  for (int i = 0; i < list->count; i++) {
    Watcher *watcher = &list->items[i];
    if (values[watcher->blocker] > 0)
      continue;
    int *clause = checker->store.items + watcher->start + 1, size = clause[-1], next = 2;
    int other = watcher->blocker = clause[0] ^ clause[1] ^ literal;
    if (size && values[other] > 0)
      continue;
    while (next < size && values[clause[next]] < 0)
      next++;
    if (next < size) {
      clause[0] = other;
      clause[1] = clause[next];
      clause[next] = literal;
      PUSH(checker->arena, checker->watchers[clause[1]], *watcher);
    }
    if (next != size)
      list->items[i--] = list->items[--list->count];
    else if (values[other] < 0)
      return false;
    else
      assign(checker, other);
  }
  return true;
}

static bool propagate(Checker *checker) {
  while (checker->propagated < checker->trail.count)
    if (!visit(checker, -checker->trail.items[checker->propagated++]))
      return false;
  return true;
}

static uint64_t hash_of_line(const Checker *checker) {
  uint64_t sum = 0;
  for (int i = 0; i < checker->line.count; i++) {
    uint64_t hash = (uint64_t)(int64_t)checker->line.items[i] * 0x9e3779b97f4a7c15;
    sum += (hash ^ hash >> 29) * (hash >> 32 | 1);
  }
  return sum;
}

static void keep(Checker *checker, int start) {
  const int *clause = checker->store.items + start + 1;
  if (clause[-1] == 1)
    assign(checker, clause[0]);
  if (clause[-1] < 2) {
    checker->is_refuted = clause[-1] == 0 || !propagate(checker);
    return;
  }
  PUSH(checker->arena, checker->watchers[clause[0]], (Watcher){start, clause[1]});
  PUSH(checker->arena, checker->watchers[clause[1]], (Watcher){start, clause[0]});
  uint64_t hash = hash_of_line(checker);
  int *bucket = &checker->buckets[hash % checker->bucket_count];
  PUSH(checker->arena, checker->filed, (Filed){hash, start, *bucket});
  *bucket = checker->filed.count - 1;
}

// Assumes that the line is false. It is kept, less what is false anyway, if it is given or that
// leads to a conflict. Returns false if it is a lemma that does not follow.
static bool add_line(Checker *checker, bool is_given) {
  int fixed = checker->trail.count, start = checker->store.count;
  bool is_true = checker->is_refuted;
  PUSH(checker->arena, checker->store, 0);
  for (int i = 0; i < checker->line.count && !is_true; i++) {
    int literal = checker->line.items[i];
    is_true = checker->values[literal] > 0;
    if (checker->values[literal] == 0) {
      assign(checker, -literal);
      PUSH(checker->arena, checker->store, literal);
      checker->store.items[start]++;
    }
  }
  bool follows = is_true || is_given || !propagate(checker);
  while (checker->trail.count > fixed) {
    int literal = checker->trail.items[--checker->trail.count];
    checker->values[literal] = checker->values[-literal] = 0;
  }
  checker->propagated = fixed;
  if (follows && !is_true)
    keep(checker, start);
  return follows;
}

static void delete_line(Checker *checker) {
  uint64_t hash = hash_of_line(checker);
  int *link = &checker->buckets[hash % checker->bucket_count];
  while (*link && checker->filed.items[*link].hash != hash)
    link = &checker->filed.items[*link].next;
  if (*link) {
    checker->store.items[checker->filed.items[*link].start] = 0;
    *link = checker->filed.items[*link].next;
  }
}

// Returns false unless it is literals and then a 0.
static bool read_line(Checker *checker, const char *at, const char *end, int variables) {
  checker->line.count = 0;
  for (char *next; at < end; at = next) {
    long literal = strtol(at, &next, 10);
    if (next == at || literal > variables || literal < -variables)
      return false;
    if (literal == 0)
      return next == end;
    PUSH(checker->arena, checker->line, (int)literal);
  }
  return false;
}

bool drat_refutes(const Gates *gates, Reader *proof) {
  enum { BYTES_FOR_A_BUCKET = 256, LINES_BETWEEN_POLLS = 64 };
  Arena *arena = gates->arena;
  int variables = gates->variables;
  Checker checker = {arena, NEW_ARRAY(arena, signed char, 2 * variables + 1) + variables,
                     NEW_ARRAY(arena, Watchers, 2 * variables + 1) + variables,
                     .bucket_count =
                         (size_t)(gates->clauses + proof->source->length / BYTES_FOR_A_BUCKET) + 1};
  checker.buckets = NEW_ARRAY(arena, int, checker.bucket_count);
  PUSH(arena, checker.filed, (Filed){0});
  for (int i = 0; i < gates->literals.count; i++)
    if (gates->literals.items[i]) {
      PUSH(arena, checker.line, gates->literals.items[i]);
    } else {
      add_line(&checker, true);
      checker.line.count = 0;
    }
  bool has_ended = false;
  for (Bytes line; (line = reader_next(proof)).data;) {
    if (proof->line % LINES_BETWEEN_POLLS == 0 && budget_spent(arena->budget))
      return false;
    if (line.size == 0 || line.data[0] == 'c')
      continue;
    bool deletes = line.data[0] == 'd';
    if (!read_line(&checker, line.data + deletes, line.data + line.size, variables))
      return reader_refuse(proof, "this is no clause of the %d variables", variables);
    if (deletes)
      delete_line(&checker);
    else if (!add_line(&checker, false))
      return reader_refuse(proof, "this does not follow by unit propagation");
    has_ended |= !deletes && checker.line.count == 0;
  }
  return has_ended || reader_refuse(proof, "the proof stops before the empty clause");
}
