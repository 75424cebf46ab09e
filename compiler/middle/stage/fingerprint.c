#include "compiler/middle/stage/fingerprint.h"

enum { MOST_WORDS = 16 };

// The terms become the digits of mixed-radix numbers.
typedef struct {
  Terms *terms;
  TermList words, digits; // the digits are of the word in hand
  int64_t radix;
  bool has_failed;
} Printer;

static void end_word(Printer *printer) {
  PUSH(printer->terms->arena, printer->words, term_sum(printer->terms, printer->digits));
  printer->digits = (TermList){0};
  printer->radix = 1;
  printer->has_failed |= printer->words.count > MOST_WORDS;
}

static void add_term(Printer *printer, Term *term) {
  Terms *terms = printer->terms;
  printer->has_failed |= term->calls || term->low < -TERM_LIMIT / 4 || term->high > TERM_LIMIT / 4;
  if (printer->has_failed || term_is_const(term))
    return;
  int64_t values = term->high - term->low + 1;
  if (values > TERM_LIMIT / printer->radix)
    end_word(printer);
  PUSH(terms->arena, printer->digits,
       term_times(terms, term_plus(terms, term, -term->low), printer->radix));
  printer->radix *= values;
}

static void add_value(Printer *printer, const Staged *value) {
  printer->has_failed |= !value || value->runs_of;
  if (printer->has_failed || staged_is_const(value))
    return;
  for (int i = 0; i < COUNT_OF(value->terms); i++)
    if (value->terms[i])
      add_term(printer, value->terms[i]);
  for (int i = 0; i < value->entries.count; i++) {
    add_term(printer, value->entries.items[i].guard);
    add_value(printer, value->entries.items[i].item);
  }
}

static const Staged *stage_whole(Stager *stager, const Node *node, Term **defined) {
  stager_restart(stager);
  const Staged *value = stage_node(stager, node);
  *defined = stager_take_needs(stager, 0);
  return stager->stuck ? NULL : value;
}

TermList stage_fingerprint(Stager *stager, const Node *node) {
  Printer printer = {.terms = stager->terms, .radix = 1};
  Term *defined;
  add_value(&printer, stage_whole(stager, node, &defined));
  add_term(&printer, defined);
  end_word(&printer);
  return printer.has_failed ? (TermList){0} : printer.words;
}

TermList stage_int_fingerprint(Stager *stager, const Node *node) {
  TermList words = {0};
  Term *defined;
  const Staged *value = stage_whole(stager, node, &defined);
  if (value && value->kind == STAGED_INT && !node->may_be_real && !value->terms[0]->calls &&
      !defined->calls) {
    PUSH(stager->arena, words, value->terms[0]);
    PUSH(stager->arena, words, defined);
  }
  return words;
}
