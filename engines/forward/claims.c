#include "engines/forward/claims.h"

#include <math.h>
#include <stdlib.h>

enum {
  MOST_TOKENS = UINT16_MAX,
  MOST_RULES = 1 << 16,
  MOST_TRIES = 1 << 18,
  WIDEST_RANGE = 1 << 12
};

// No part of a sum is larger, so that no total can overflow.
static const double LARGEST_SUMMAND = 1e12;

typedef struct {
  Grounder *grounder;
  Arena *arena;
  Claims claims;
  Keys claimants; // numbers them by term id
  Keys differing; // the ids of two terms that must differ, ascending
  TermList wide;  // such rules, where they read more than two unknowns
  int key[2];
} Reading;

// How many cases its table has; 0 if it reads more than two unknowns.
static size_t case_count(const Reading *reading, Term *term) {
  Choice slots[2];
  return ground_is_narrow(reading->grounder, term, slots)
             ? (size_t)slots[0].count * (size_t)slots[1].count
             : 0;
}

static void add_claim(Reading *reading, Term *term, int64_t value, int token) {
  Claims *claims = &reading->claims;
  int number = keys_add(&reading->claimants, (Ints){&term->id, 1, 0});
  if (number == claims->claimants.count) {
    PUSH(reading->arena, claims->claimants, (Claimant){.term = term});
    claims->has_joint_claims |= term->first_slot != term->last_slot;
  }
  PUSH(reading->arena, claims->claimants.items[number].claims, (ValueClaim){value, token});
}

static int compare_claims(const void *first, const void *second) {
  const ValueClaim *a = first, *b = second;
  return a->value != b->value ? (a->value > b->value) - (a->value < b->value) : a->token - b->token;
}

// It needs as many tables as one value has tokens.
static void finish_claimant(Reading *reading, Claimant *claimant) {
  ValueClaim *claims = claimant->claims.items;
  qsort(claims, (size_t)claimant->claims.count, sizeof *claims, compare_claims);
  size_t run = 0, longest = 0;
  for (int i = 0; i < claimant->claims.count; i++) {
    run = i && claims[i].value == claims[i - 1].value ? run + 1 : 1;
    longest = run > longest ? run : longest;
  }
  reading->claims.entries += longest * case_count(reading, claimant->term);
}

// Returns false unless each operand is a condition on one or two unknowns.
static bool add_token(Reading *reading, const Term *rivals, bool is_needed) {
  for (int i = 0; i < rivals->count; i++)
    if (!term_is_bool(rivals->operands[i]) || !case_count(reading, rivals->operands[i]))
      return false;
  int token = reading->claims.tokens++;
  for (int i = 0; i < rivals->count; i++) {
    Term *subject;
    int64_t value;
    term_as_fact(rivals->operands[i], &subject, &value);
    add_claim(reading, subject, value, token);
  }
  if (is_needed)
    PUSH(reading->arena, reading->claims.needed, token);
  return true;
}

// Returns false unless the rule says that at most one of some conditions holds, or exactly one.
static bool read_one_of(Reading *reading, const Term *rule) {
  if (rule->count == 0)
    return false;
  const Term *first = rule->operands[0];
  if (rule->op == TERM_NOT && first->op == TERM_AND && first->count == 2)
    return add_token(reading, first, false);
  bool is_exact = rule->op == TERM_EQUAL;
  return (is_exact || rule->op == TERM_LESS) && first->op == TERM_ADD &&
         term_is_const(rule->operands[1]) && rule->operands[1]->value == (is_exact ? 1 : 2) &&
         add_token(reading, first, is_exact);
}

// Returns false unless the term is a sum of parts that each read one unknown.
static bool add_summands(Reading *reading, SumRule *sum, Term *term, int64_t scale) {
  if (fabs((double)scale) * fmax(-(double)term->low, (double)term->high) > LARGEST_SUMMAND)
    return false;
  if (term_is_const(term)) {
    sum->constant += scale * term->value;
    return true;
  }
  if (term->first_slot == term->last_slot && case_count(reading, term)) {
    PUSH(reading->arena, sum->summands, (Summand){term, scale});
    return true;
  }
  if (term->op == TERM_MULTIPLY && term_is_const(term->operands[1]))
    return add_summands(reading, sum, term->operands[0], scale * term->operands[1]->value);
  bool is_sum = term->op == TERM_ADD;
  for (int i = 0; is_sum && i < term->count; i++)
    is_sum = add_summands(reading, sum, term->operands[i], scale);
  return is_sum;
}

static bool read_sum(Reading *reading, const Term *rule) {
  const Term *test = rule->op == TERM_NOT ? rule->operands[0] : rule;
  SumRule sum = {.least = rule->op == TERM_LESS ? -TERM_LIMIT : 0,
                 .most = rule->op == TERM_NOT ? TERM_LIMIT : -(rule->op == TERM_LESS)};
  if ((rule->op != TERM_EQUAL && test->op != TERM_LESS) ||
      !add_summands(reading, &sum, test->operands[0], 1) ||
      !add_summands(reading, &sum, test->operands[1], -1))
    return false;
  PUSH(reading->arena, reading->claims.sums, sum);
  return true;
}

static bool can_claim_by_value(const Reading *reading, Term *term) {
  return case_count(reading, term) && term->high - WIDEST_RANGE < term->low;
}

// The key lasts until the next is made.
static Ints key_of_pair(Reading *reading, const Term *a, const Term *b) {
  reading->key[a->id > b->id] = a->id;
  reading->key[a->id <= b->id] = b->id;
  return (Ints){reading->key, 2, 0};
}

// Returns false unless the rule says that two terms differ, each of which could claim its value.
static bool note_difference(Reading *reading, const Term *rule) {
  const Term *test = rule->op == TERM_NOT ? rule->operands[0] : NULL;
  if (!test || test->op != TERM_EQUAL || !can_claim_by_value(reading, test->operands[0]) ||
      !can_claim_by_value(reading, test->operands[1]))
    return false;
  keys_add(&reading->differing, key_of_pair(reading, test->operands[0], test->operands[1]));
  return true;
}

static void read_rule(Reading *reading, Term *rule) {
  bool is_difference = note_difference(reading, rule);
  if (case_count(reading, rule)) {
    PUSH(reading->arena, reading->claims.pairs, rule);
    reading->claims.entries += case_count(reading, rule);
  } else if (is_difference) {
    PUSH(reading->arena, reading->wide, rule->operands[0]);
  } else if (!read_one_of(reading, rule) && !read_sum(reading, rule)) {
    PUSH(reading->arena, reading->claims.leftovers, rule);
  }
}

static bool differs_from_all(Reading *reading, const Term *term, TermList group) {
  for (int i = 0; i < group.count; i++)
    if (keys_find(&reading->differing, key_of_pair(reading, term, group.items[i])) < 0)
      return false;
  return true;
}

// The terms of the group all differ, so there is a token for each value.
static void claim_by_value(Reading *reading, TermList group) {
  Keys values = {.arena = reading->arena};
  for (int i = 0; i < group.count; i++)
    for (int64_t value = group.items[i]->low; value <= group.items[i]->high; value++) {
      int halves[] = {(int)(value >> 32), (int)(uint32_t)value};
      add_claim(reading, group.items[i], value,
                reading->claims.tokens + keys_add(&values, (Ints){halves, 2, 0}));
    }
  reading->claims.tokens += values.keys.count;
}

// Each pair that no group has yet starts one, which takes in every term that it can. Returns
// false if that would take too long.
static bool group_differences(Reading *reading) {
  Keys grouped = {.arena = reading->arena}, ids = {.arena = reading->arena};
  TermList terms = {0};
  for (int i = 0; i < 2 * reading->wide.count; i++) {
    Term *term = reading->wide.items[i / 2]->operands[i % 2];
    if (keys_add(&ids, (Ints){&term->id, 1, 0}) == terms.count)
      PUSH(reading->arena, terms, term);
  }
  for (int i = 0, tries = 0; i < reading->wide.count; i++) {
    Term **pair = reading->wide.items[i]->operands;
    if (keys_find(&grouped, key_of_pair(reading, pair[0], pair[1])) >= 0)
      continue;
    if ((tries += terms.count) > MOST_TRIES || reading->claims.tokens > MOST_TOKENS)
      return false;
    TermList group = {0};
    for (int j = -2; j < terms.count; j++) {
      Term *term = j < 0 ? pair[j + 2] : terms.items[j];
      if (!differs_from_all(reading, term, group))
        continue;
      for (int k = 0; k < group.count; k++)
        keys_add(&grouped, key_of_pair(reading, term, group.items[k]));
      PUSH(reading->arena, group, term);
    }
    claim_by_value(reading, group);
  }
  return true;
}

static bool has_only_small_unknowns(const Problem *problem) {
  const Model *model = problem->model;
  bool is_so = model->slots.count > 0 && model->slots.count <= FORWARD_MOST_UNKNOWNS &&
               model->layout.spots.count == 0 && !problem->arrangement->view &&
               problem->filters.count == 0 && problem->formula->networks.count == 0;
  for (int i = 0; is_so && i < model->slots.count; i++)
    is_so = model->slots.items[i].size > 0 && model->slots.items[i].size <= FORWARD_MOST_VALUES;
  return is_so;
}

const Claims *claims_read(const Problem *problem, Term *aim) {
  if (!has_only_small_unknowns(problem))
    return NULL;
  Arena *arena = problem->model->arena;
  Reading reading = {problem->grounder,
                     arena,
                     {.tokens = 1, .has_aim = aim},
                     .claimants.arena = arena,
                     .differing.arena = arena};
  Claims *claims = &reading.claims;
  grounder_make_notes(problem->grounder);
  for (int i = 0, count = 0; i < problem->book.rules.count; i++) {
    TermList rules = term_conjuncts(problem->model->terms, problem->book.rules.items[i].term);
    if ((count += rules.count) > MOST_RULES)
      return NULL;
    for (int j = 0; j < rules.count; j++)
      read_rule(&reading, rules.items[j]);
  }
  if (!group_differences(&reading))
    return NULL;
  for (int i = 0; i < claims->claimants.count; i++)
    finish_claimant(&reading, &claims->claimants.items[i]);
  SumRule cost = {.least = -TERM_LIMIT, .most = TERM_LIMIT};
  bool suits = claims->tokens <= MOST_TOKENS && (!aim || add_summands(&reading, &cost, aim, 1));
  for (int i = 0; suits && i < claims->leftovers.count; i++)
    suits = ground_is_plain(problem->grounder, claims->leftovers.items[i]);
  if (aim)
    PUSH(arena, claims->sums, cost);
  return suits ? arena_copy(arena, claims, sizeof *claims) : NULL;
}

bool claims_leftovers_hold(const Problem *problem, const Claims *claims, const int64_t *values,
                           uint64_t *work) {
  enum { WORK_OF_A_STEP = 12 };
  int64_t before = problem->grounder->steps;
  bool hold = ground_all_hold(problem->grounder, claims->leftovers, values);
  *work += WORK_OF_A_STEP * (uint64_t)(problem->grounder->steps - before);
  problem->grounder->steps = before;
  return hold;
}
