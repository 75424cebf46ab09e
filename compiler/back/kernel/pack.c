// From slots to the words that hold them. Work on many slots of one word becomes one operation
// on the word: a conjunction is a mask and a comparison, and a permutation a few shifts.
#include "compiler/back/kernel/tree.h"
#include "runtime/machine/words.h"

// Some bits of a word, and what is to become of them.
typedef struct {
  Term *word;
  int shift;
  uint64_t mask, bits;
} Part;

typedef LIST(Part) Parts;

static Term *word_const(Terms *terms, uint64_t bits) { return term_const(terms, (int64_t)bits); }

static Term *masked(Terms *terms, Term *word, uint64_t mask) {
  return term_bits(terms, TERM_BIT_AND, word, word_const(terms, mask));
}

static Part *part_for(Arena *arena, Parts *parts, Term *word, int shift) {
  for (int i = 0; i < parts->count; i++)
    if (parts->items[i].word == word && parts->items[i].shift == shift)
      return &parts->items[i];
  PUSH(arena, *parts, (Part){.word = word, .shift = shift});
  return &parts->items[parts->count - 1];
}

static bool is_fixed_field(const Term *term) {
  return term->op == TERM_FIELD && term_is_const(term->operands[1]);
}

// Whether the condition says that some bits of a word are so.
static bool as_match(Term *condition, Part *match) {
  Term *subject;
  int64_t value;
  term_as_fact(condition, &subject, &value);
  if (is_fixed_field(subject))
    *match = (Part){subject->operands[0], 0,
                    (uint64_t)subject->operands[2]->value << subject->operands[1]->value,
                    (uint64_t)value << subject->operands[1]->value};
  else if (subject->op == TERM_BIT_AND && term_is_const(subject->operands[1]))
    *match =
        (Part){subject->operands[0], 0, (uint64_t)subject->operands[1]->value, (uint64_t)value};
  else
    return false;
  return true;
}

static Term *merge_matches(Terms *terms, Term *condition) {
  TermList conjuncts = term_conjuncts(terms, condition), merged = {0};
  Parts words = {0};
  for (int i = 0; i < conjuncts.count; i++) {
    Part match;
    if (!as_match(conjuncts.items[i], &match)) {
      PUSH(terms->arena, merged, conjuncts.items[i]);
      continue;
    }
    Part *word = part_for(terms->arena, &words, match.word, 0);
    if ((word->bits ^ match.bits) & word->mask & match.mask)
      return terms->zero;
    word->mask |= match.mask;
    word->bits |= match.bits;
  }
  for (int i = 0; i < words.count; i++)
    PUSH(terms->arena, merged,
         term_is(terms, masked(terms, words.items[i].word, words.items[i].mask),
                 (int64_t)words.items[i].bits));
  return term_all(terms, merged);
}

// A pick among evenly spaced fields of one word is a shift by the index.
static Term *pick_by_shift(Terms *terms, Term *pick) {
  if (pick->op != TERM_PICK || pick->count < 4 || !is_fixed_field(pick->operands[1]) ||
      !is_fixed_field(pick->operands[2]))
    return pick;
  Term *const *first = pick->operands[1]->operands;
  int64_t step = pick->operands[2]->operands[1]->value - first[1]->value;
  for (int i = 1; i < pick->count; i++) {
    const Term *option = pick->operands[i];
    if (!is_fixed_field(option) || option->operands[0] != first[0] ||
        option->operands[2] != first[2] ||
        option->operands[1]->value != first[1]->value + step * (i - 1))
      return pick;
  }
  return term_field(terms, first[0],
                    term_plus(terms, term_times(terms, pick->operands[0], step), first[1]->value),
                    first[2]->value, pick->high);
}

static const Model *model_of(const Rewrite *pack) { return ((const Packer *)pack->context)->model; }

static Term *pack_term(Rewrite *pack, Term *term) {
  Terms *terms = pack->terms;
  if (term->op == TERM_SLOT) {
    const Slot *slot = &model_of(pack)->slots.items[term->value];
    return term_field(terms, term_word(terms, slot->word), term_const(terms, slot->shift),
                      (int64_t)low_bits(slot->bits), term->high);
  }
  if (term->op != TERM_AND && term->op != TERM_EQUAL && term->op != TERM_ADD &&
      term->op != TERM_PICK)
    return NULL;
  TermList operands = lanes_pack_operands(pack, term);
  if (term->op == TERM_ADD)
    return term_sum(terms, operands);
  Term *plain = term->op == TERM_AND ? term_all(terms, operands)
                                     : rewrite_rebuild(terms, term, operands.items);
  return term->op == TERM_PICK ? pick_by_shift(terms, plain) : merge_matches(terms, plain);
}

Rewrite pack_begin(const Model *model) {
  Rewrite pack = rewrite_begin(model->terms);
  pack.hook = pack_term;
  pack.context = arena_copy(model->arena, &(Packer){model, valuation_new(model)}, sizeof(Packer));
  return pack;
}

// How one word of the state changes.
typedef struct {
  uint64_t cleared, flipped, added;
  Parts copies; // from any word, grouped by how far they shift
  TermList computed;
} Patch;

static void add_update(Rewrite *pack, const Action *action, Update update, Patch *patch) {
  Terms *terms = pack->terms;
  const Model *model = model_of(pack);
  const Slot *slot = &model->slots.items[update.slot];
  Term *value = update.value;
  if (value->op == TERM_ADD && value->count == 2 && value->operands[0] == slot->term &&
      term_is_const(value->operands[1])) {
    patch->added += (uint64_t)value->operands[1]->value << slot->shift;
    return;
  }
  if (value->op == TERM_NOT && value->operands[0] == slot->term) {
    patch->flipped ^= (uint64_t)1 << slot->shift;
    return;
  }
  int64_t before = model_value_before(model, action, update.slot);
  if (before < 0)
    patch->cleared |= low_bits(slot->bits) << slot->shift;
  else
    patch->flipped ^= (uint64_t)before << slot->shift;
  if (term_is_const(value)) {
    patch->flipped ^= (uint64_t)value->value << slot->shift;
  } else if (value->op == TERM_SLOT) {
    const Slot *source = &model->slots.items[value->value];
    part_for(terms->arena, &patch->copies, term_word(terms, source->word),
             slot->shift - source->shift)
        ->mask |= low_bits(source->bits < slot->bits ? source->bits : slot->bits) << source->shift;
  } else {
    PUSH(terms->arena, patch->computed,
         term_bits(terms, TERM_SHIFT_LEFT, rewrite_term(pack, value),
                   term_const(terms, slot->shift)));
  }
}

static Term *apply_patch(Terms *terms, Term *word, const Patch *patch) {
  word = term_bits(terms, TERM_BIT_XOR, masked(terms, word, ~patch->cleared),
                   word_const(terms, patch->flipped));
  for (int i = 0; i < patch->copies.count; i++) {
    Part copy = patch->copies.items[i];
    int64_t lowered = copy.shift < 0 ? (int64_t)(copy.mask >> -copy.shift) : 0;
    Term *moved =
        copy.shift < 0
            ? term_field(terms, copy.word, term_const(terms, -copy.shift), lowered, lowered)
            : term_bits(terms, TERM_SHIFT_LEFT, masked(terms, copy.word, copy.mask),
                        term_const(terms, copy.shift));
    word = term_bits(terms, TERM_BIT_XOR, word, moved);
  }
  for (int i = 0; i < patch->computed.count; i++)
    word = term_bits(terms, TERM_BIT_XOR, word, patch->computed.items[i]);
  return term_plus(terms, word, (int64_t)patch->added);
}

TermList pack_result(Rewrite *pack, const Action *action) {
  const Model *model = model_of(pack);
  TermList words = {0};
  for (int w = 0; w < model->words; w++) {
    Patch patch = {0};
    for (int i = 0; i < action->updates.count; i++)
      if (model->slots.items[action->updates.items[i].slot].word == w)
        add_update(pack, action, action->updates.items[i], &patch);
    PUSH(model->arena, words, apply_patch(pack->terms, term_word(pack->terms, w), &patch));
  }
  return words;
}
