// A map is shown to be a symmetry by rewriting the rules with it. Terms are hash-consed, so the
// rules are the same if the results are the same pointers.
#include "compiler/middle/analyse/domain.h"
#include "compiler/middle/analyse/valuation.h"
#include "compiler/middle/symmetry/symmetries.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_OPTIONS = 4096, MOST_ACTIONS_TO_MAP = 200000 };

typedef struct {
  Model *model;
  Permutation map;
  Valuation *valuation;
  bool looks_inside;
} Imaging;

// The map of one slot's values, as it acts on those values plus an offset; or of none.
typedef struct {
  int slot;
  int64_t offset;
} Renaming;

static const Renaming NO_RENAMING = {-1, 0};

static int64_t renamed(const Imaging *imaging, Renaming renaming, int64_t value) {
  return renaming.slot < 0 || value < renaming.offset ||
                 value >= renaming.offset + imaging->model->slots.items[renaming.slot].size
             ? value
             : renaming.offset + symmetry_value(imaging->model, imaging->map, renaming.slot,
                                                value - renaming.offset);
}

// The one slot that it reads, if that is narrow; else -1.
static int narrow_slot(const Model *model, const Term *term) {
  int slot = term_only_slot(term);
  return slot >= 0 && model->slots.items[slot].size <= WIDEST_DOMAIN ? slot : -1;
}

int symmetries_named_slot(const Model *model, const Term *term) {
  bool has_offset = term->op == TERM_ADD && term->count == 2 && term_is_const(term->operands[1]);
  return (has_offset ? term->operands[0] : term)->op == TERM_SLOT && term_is_exact(term)
             ? narrow_slot(model, term)
             : -1;
}

// Takes the options of nested choices from `left`. Returns false if there are more, or with `named`
// if one is not a table; the first that names a slot is then left there.
static bool survey_options(const Model *model, const Term *term, int *left, const Term **named) {
  if (term->op != TERM_PICK || narrow_slot(model, term) >= 0) {
    if (named && !*named && symmetries_named_slot(model, term) >= 0)
      *named = term;
    return --*left >= 0 && (!named || term_is_const(term) || narrow_slot(model, term) >= 0);
  }
  for (int i = 1; i < term->count; i++)
    if (!survey_options(model, term->operands[i], left, named))
      return false;
  return true;
}

// Renaming both sides alike keeps an equality.
static Renaming renaming_of_equality(const Model *model, const Term *term) {
  const Term *named = NULL;
  int left = MOST_OPTIONS;
  return term->op == TERM_EQUAL && survey_options(model, term->operands[0], &left, &named) &&
                 survey_options(model, term->operands[1], &left, &named) && named
             ? (Renaming){named->last_slot, named->op == TERM_ADD ? named->operands[1]->value : 0}
             : NO_RENAMING;
}

int symmetries_compared_slot(const Model *model, const Term *term) {
  return renaming_of_equality(model, term).slot;
}

bool symmetries_is_matching(const Model *model, const Term *term) {
  if (term->op != TERM_EQUAL || narrow_slot(model, term->operands[0]) < 0 ||
      narrow_slot(model, term->operands[1]) < 0)
    return false;
  const Term *a = term->operands[0], *b = term->operands[1];
  return symmetries_named_slot(model, a) < 0 || symmetries_named_slot(model, b) < 0 ||
         a->low != b->low;
}

// Returns how many values the slot has.
static int tabulate(const Imaging *imaging, const Term *term, Renaming renaming, int64_t *values) {
  int slot = term->last_slot, size = (int)imaging->model->slots.items[slot].size;
  for (int64_t i = 0; i < size; i++)
    values[symmetry_value(imaging->model, imaging->map, slot, i)] =
        renamed(imaging, renaming, valuation_with(imaging->valuation, term, slot, i));
  return size;
}

// What reads one slot becomes a table of it, so that all its spellings come out alike.
static Term *image_of_table(const Imaging *imaging, const Term *term, Renaming renaming) {
  int64_t values[WIDEST_DOMAIN];
  int size = tabulate(imaging, term, renaming, values);
  return term_table(imaging->model->terms,
                    model_slot(imaging->model, imaging->map[term->last_slot]), values, size);
}

static int place_of(const int64_t *values, int count, int64_t value, int otherwise) {
  for (int i = 0; i < count; i++)
    if (values[i] == value)
      return i;
  return otherwise;
}

// Only which entries match is of account, so each becomes the first place in the first table that
// has it.
static Term *image_of_matching(const Imaging *imaging, const Term *equality) {
  int slots[2], sizes[2],
      is_swapped = imaging->map[equality->operands[0]->last_slot] >
                   imaging->map[equality->operands[1]->last_slot];
  int64_t values[2][WIDEST_DOMAIN] = {0}, places[WIDEST_DOMAIN];
  for (int side = 0; side < 2; side++) {
    const Term *table = equality->operands[side ^ is_swapped];
    slots[side] = imaging->map[table->last_slot];
    sizes[side] = tabulate(imaging, table, NO_RENAMING, values[side]);
  }
  Term *tables[2];
  for (int side = 0; side < 2; side++) {
    for (int i = 0; i < sizes[side]; i++)
      places[i] = place_of(values[1], sizes[1], values[side][i], -1) < 0
                      ? -1
                      : place_of(values[0], sizes[0], values[side][i], -2);
    tables[side] = term_table(imaging->model->terms, model_slot(imaging->model, slots[side]),
                              places, sizes[side]);
  }
  return term_equal(imaging->model->terms, tables[0], tables[1]);
}

// For a value that the renaming's slot can hold.
static Term *image_of_value(const Imaging *imaging, Renaming renaming, Term *value) {
  int64_t images[WIDEST_DOMAIN],
      size = renaming.slot < 0 ? 0 : imaging->model->slots.items[renaming.slot].size;
  bool changes = false;
  for (int64_t i = 0; size <= WIDEST_DOMAIN && i < size; i++) {
    images[i] = renamed(imaging, renaming, i);
    changes |= images[i] != i;
  }
  return changes ? term_table(imaging->model->terms, value, images, (int)size) : value;
}

static Term *image_of_choice(Rewrite *rewrite, Term *pick, Renaming renaming);

static Term *image_of_option(Rewrite *rewrite, Term *term, Renaming renaming) {
  const Imaging *imaging = rewrite->context;
  return renaming.slot < 0     ? rewrite_term(rewrite, term)
         : term_is_const(term) ? term_const(rewrite->terms, renamed(imaging, renaming, term->value))
         : narrow_slot(imaging->model, term) >= 0 ? image_of_table(imaging, term, renaming)
         : term->op == TERM_PICK                  ? image_of_choice(rewrite, term, renaming)
                                 : image_of_value(imaging, renaming, rewrite_term(rewrite, term));
}

// Where one slot chooses, the options go with its values.
static Term *image_of_choice(Rewrite *rewrite, Term *pick, Renaming renaming) {
  const Imaging *imaging = rewrite->context;
  const Model *model = imaging->model;
  Term *index = pick->operands[0];
  int count = pick->count - 1, slot = narrow_slot(model, index);
  Term **options = NEW_ARRAY(model->arena, Term *, count);
  for (int i = 0; i < count; i++)
    options[i] = image_of_option(rewrite, pick->operands[i + 1], renaming);
  if (slot < 0 || model->slots.items[slot].size > 2 * count)
    return term_pick(rewrite->terms, rewrite_term(rewrite, index), (TermList){options, count, 0});
  int size = (int)model->slots.items[slot].size;
  Term **cases = NEW_ARRAY(model->arena, Term *, size);
  for (int value = 0; value < size; value++) {
    int64_t chosen = valuation_with(imaging->valuation, index, slot, value);
    cases[symmetry_value(model, imaging->map, slot, value)] = options[chosen < 0       ? 0
                                                                      : chosen < count ? chosen
                                                                                       : count - 1];
  }
  return term_pick(rewrite->terms, model_slot(model, imaging->map[slot]),
                   (TermList){cases, size, 0});
}

// A bit of a union is set if it is in either part, which says nothing of where the bit lies.
static Term *image_of_bit(Rewrite *rewrite, const Term *bit) {
  Term *parts[2];
  for (int i = 0; i < 2; i++)
    parts[i] = rewrite_term(
        rewrite, term_field(rewrite->terms, bit->operands[0]->operands[i], bit->operands[1], 1, 1));
  return term_or(rewrite->terms, parts[0], parts[1]);
}

static Term *image_of_term(Rewrite *rewrite, Term *term) {
  const Imaging *imaging = rewrite->context;
  if (narrow_slot(imaging->model, term) >= 0)
    return image_of_table(imaging, term, NO_RENAMING);
  if (!imaging->looks_inside)
    return NULL;
  if (term->op == TERM_SLOT)
    return model_slot(imaging->model, imaging->map[term->value]);
  if (term->op == TERM_PICK)
    return image_of_choice(rewrite, term, NO_RENAMING);
  if (term->op == TERM_FIELD && term->operands[0]->op == TERM_BIT_OR &&
      term->operands[2]->value == 1)
    return image_of_bit(rewrite, term);
  if (symmetries_is_matching(imaging->model, term))
    return image_of_matching(imaging, term);
  Renaming renaming = renaming_of_equality(imaging->model, term);
  if (renaming.slot < 0)
    return NULL;
  Term *first = image_of_option(rewrite, term->operands[0], renaming);
  return term_equal(rewrite->terms, first, image_of_option(rewrite, term->operands[1], renaming));
}

static Term *bundle(Terms *terms, Bundle kind, TermList parts) {
  if (kind == BUNDLE_SET)
    term_sort(parts);
  return term_intern(terms, (TermParts){.op = TERM_WHICH,
                                        .value = kind,
                                        .low = -1,
                                        .operands = parts.items,
                                        .count = parts.count});
}

static Term *image_of_update(Rewrite *rewrite, Update update) {
  const Imaging *imaging = rewrite->context;
  const Model *model = imaging->model;
  Renaming renaming = {update.slot, 0};
  Term *pair[] = {model_slot(model, imaging->map[update.slot]),
                  imaging->looks_inside &&
                          survey_options(model, update.value, &(int){MOST_OPTIONS}, NULL)
                      ? image_of_option(rewrite, update.value, renaming)
                      : image_of_value(imaging, renaming, rewrite_term(rewrite, update.value))};
  return bundle(rewrite->terms, BUNDLE_UPDATE, (TermList){pair, 2, 2});
}

static Term *image_of_action(Rewrite *rewrite, const Action *action) {
  const Model *model = ((const Imaging *)rewrite->context)->model;
  Terms *terms = rewrite->terms;
  TermList updates = {0}, parts = {0};
  for (int i = 0; i < action->updates.count; i++)
    if (model->slots.items[action->updates.items[i].slot].bits)
      PUSH(terms->arena, updates, image_of_update(rewrite, action->updates.items[i]));
  PUSH(terms->arena, parts, bundle(terms, BUNDLE_SET, updates));
  PUSH(terms->arena, parts, rewrite_term(rewrite, action->guard));
  for (Measure measure = 0; measure < MEASURES; measure++)
    if (measure != MEASURE_PLAYS || model->last_slot >= 0)
      PUSH(terms->arena, parts, rewrite_term(rewrite, action->gains[measure]));
  return bundle(terms, BUNDLE_LIST, parts);
}

Term *symmetries_image_of_rules(Model *model, Permutation map, bool looks_inside) {
  Arena scratch = {.budget = model->arena->budget};
  Valuation valuation = {.arena = &scratch,
                         .slots = NEW_ARRAY(&scratch, int64_t, model->slots.count)};
  Rewrite rewrite = rewrite_begin(model->terms);
  rewrite.hook = image_of_term;
  rewrite.context = &(Imaging){model, map, &valuation, looks_inside};
  TermList moves = {0}, parts = {0};
  for (int i = 0; i < model->moves.count; i++)
    PUSH(&scratch, moves, image_of_action(&rewrite, &model->moves.items[i]));
  PUSH(&scratch, parts, bundle(model->terms, BUNDLE_SET, moves));
  Term *conditions[] = {model->always, model->goal, model->accept};
  for (int i = 0; i < COUNT_OF(conditions); i++)
    PUSH(&scratch, parts, rewrite_term(&rewrite, conditions[i]));
  Term *image = bundle(model->terms, BUNDLE_LIST, parts);
  arena_free(&scratch);
  return image;
}

// `auto` moves are tried in an order that no symmetry keeps.
Permutations symmetries_of_rules(Model *model, Permutations candidates, bool looks_inside) {
  Permutations kept = {0};
  PUSH(model->arena, kept, candidates.items[0]);
  if (candidates.count == 1 || model->reactions.count || model->sites.count ||
      model->moves.count > MOST_ACTIONS_TO_MAP / candidates.count)
    return kept;
  const Term *rules = symmetries_image_of_rules(model, candidates.items[0], looks_inside);
  for (int i = 1; i < candidates.count && !budget_spent(model->puzzle->budget); i++)
    if (symmetries_image_of_rules(model, candidates.items[i], looks_inside) == rules)
      PUSH(model->arena, kept, candidates.items[i]);
  return kept;
}
