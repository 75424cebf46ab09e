// The store of terms.
#include "compiler/middle/term/term.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t more) {
  hash = (hash ^ more) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

static inline Term **bucket_of(const Terms *terms, TermParts parts) {
  uint64_t hash =
      mix(mix(parts.op, (uint64_t)parts.value), parts.table ? (uint64_t)parts.table->id : 0);
  for (int i = 0; i < parts.count; i++)
    hash = mix(hash, (uint64_t)parts.operands[i]->id);
  return &terms->buckets[hash & (uint64_t)(terms->bucket_count - 1)];
}

static void grow(Terms *terms) {
  Term **old = terms->buckets;
  int old_count = terms->bucket_count;
  terms->bucket_count = old_count ? 4 * old_count : 1024;
  terms->buckets = NEW_ARRAY(terms->arena, Term *, terms->bucket_count);
  for (int i = 0; i < old_count; i++)
    for (Term *term = old[i], *next; term; term = next) {
      next = term->next;
      Term **bucket = bucket_of(terms, (TermParts){.op = term->op,
                                                   .value = term->value,
                                                   .table = term->table,
                                                   .operands = term->operands,
                                                   .count = term->count});
      term->next = *bucket;
      *bucket = term;
    }
}

static bool is_made_of(const Term *term, TermParts parts) {
  return term->op == parts.op && term->value == parts.value && term->count == parts.count &&
         term->table == parts.table && term->low == parts.low && term->high == parts.high &&
         (parts.count == 0 ||
          memcmp(term->operands, parts.operands, sizeof(Term *) * (size_t)parts.count) == 0);
}

static void adopt(Term *term, Term *operand) {
  term->operands[term->count++] = operand;
  term->calls |= operand->calls;
  term->depth = operand->depth >= term->depth ? operand->depth + 1 : term->depth;
  term->first_slot =
      operand->first_slot < term->first_slot ? operand->first_slot : term->first_slot;
  term->last_slot = operand->last_slot > term->last_slot ? operand->last_slot : term->last_slot;
}

Term *term_intern(Terms *terms, TermParts parts) {
  if (parts.low == parts.high && parts.op != TERM_CONST)
    return term_const(terms, parts.low);
  if (terms->count >= terms->bucket_count)
    grow(terms);
  terms->work += 1 + parts.count;
  Term **bucket = bucket_of(terms, parts);
  for (Term *term = *bucket; term; term = term->next)
    if (is_made_of(term, parts))
      return term;
  Term *term = arena_alloc(terms->arena, sizeof(Term) + sizeof(Term *) * (size_t)parts.count);
  *term = (Term){.op = parts.op,
                 .id = terms->count++,
                 .first_slot = INT_MAX,
                 .last_slot = -1,
                 .value = parts.value,
                 .low = parts.low,
                 .high = parts.high,
                 .table = parts.table,
                 .next = *bucket};
  for (int i = 0; i < parts.count; i++)
    adopt(term, parts.operands[i]);
  terms->size += 1 + parts.count;
  return *bucket = term;
}

const Table *term_intern_table(Terms *terms, const int64_t *values, int count) {
  size_t bytes = sizeof *values * (size_t)count;
  uint64_t hash = 0;
  for (int i = 0; i < count; i++)
    hash = mix(hash + 1, (uint64_t)values[i]);
  Table **bucket = &terms->tables[hash % COUNT_OF(terms->tables)];
  for (Table *table = *bucket; table; table = table->next)
    if (table->hash == hash && table->count == count && memcmp(table->values, values, bytes) == 0)
      return table;
  Table *table = NEW(terms->arena, Table);
  *table = (Table){terms->table_count++,
                   count,
                   arena_copy(terms->arena, values, bytes),
                   INT64_MAX,
                   INT64_MIN,
                   hash,
                   *bucket};
  for (int i = 0; i < count; i++) {
    table->low = values[i] < table->low ? values[i] : table->low;
    table->high = values[i] > table->high ? values[i] : table->high;
  }
  terms->size += count / 8;
  return *bucket = table;
}

Terms *terms_new(Arena *arena) {
  Terms *terms = NEW(arena, Terms);
  terms->arena = arena;
  terms->zero = term_const(terms, 0);
  terms->one = term_const(terms, 1);
  return terms;
}

Term *term_const(Terms *terms, int64_t value) {
  if (terms->one && (value == 0 || value == 1))
    return value ? terms->one : terms->zero;
  return term_intern(terms,
                     (TermParts){.op = TERM_CONST, .value = value, .low = value, .high = value});
}

Term *term_slot(Terms *terms, int slot, int64_t low, int64_t high) {
  Term *term =
      term_intern(terms, (TermParts){.op = TERM_SLOT, .value = slot, .low = low, .high = high});
  if (!term_is_const(term))
    term->first_slot = term->last_slot = slot;
  return term;
}

Term *term_word(Terms *terms, int word) {
  return term_intern(
      terms, (TermParts){.op = TERM_WORD, .value = word, .low = INT64_MIN, .high = INT64_MAX});
}

Term *term_call(Terms *terms, int site, int last_slot, Term *when) {
  Term *term = term_intern(
      terms,
      (TermParts){
          .op = TERM_CALL, .value = site, .high = when->high, .operands = &when, .count = 1});
  if (term_is_const(term))
    return term;
  term->calls = true;
  term->first_slot = 0;
  term->last_slot = last_slot > term->last_slot ? last_slot : term->last_slot;
  return term;
}

static int compare_ids(const void *a, const void *b) {
  return (*(Term *const *)a)->id - (*(Term *const *)b)->id;
}

void term_sort(TermList list) {
  enum { FEW = 16 };
  if (list.count > FEW)
    qsort(list.items, (size_t)list.count, sizeof(Term *), compare_ids);
  for (int i = 1; i < list.count; i++)
    for (int j = i; j > 0 && list.items[j - 1]->id > list.items[j]->id; j--) {
      Term *later = list.items[j - 1];
      list.items[j - 1] = list.items[j];
      list.items[j] = later;
    }
}

static void print_within(Text *text, const Term *term, const char *const *slot_names,
                         size_t limit) {
  static const char *const names[] = {
#define X(id, name) name,
      PZ_TERM_OPS(X)
#undef X
  };
  if (term->op == TERM_CONST || term->op == TERM_SLOT) {
    if (term->op == TERM_SLOT)
      text_add(text, "%s", slot_names[term->value]);
    else
      text_add(text, "%" PRId64, term->value);
    return;
  }
  text_add(text, "%s", names[term->op]);
  if (term->table || term->op == TERM_CALL || term->op == TERM_WORD)
    text_add(text, "%" PRId64, term->table ? term->table->id : term->value);
  text_add(text, "(");
  int shown = 0;
  for (; shown < term->count && text->length < limit; shown++) {
    text_add(text, "%s", shown ? ", " : "");
    print_within(text, term->operands[shown], slot_names, limit);
  }
  text_add(text, "%s)", shown == term->count ? "" : shown ? ", ..." : "...");
}

void term_print(Text *text, const Term *term, const char *const *slot_names) {
  enum { LONGEST = 400 };
  print_within(text, term, slot_names, text->length + LONGEST);
}
