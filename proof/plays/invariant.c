#include "proof/plays/invariant.h"

#include <string.h>

#include "proof/plays/body.h"
#include "proof/plays/position_text.h"

enum { MOST_MODULUS = 1 << 15 };

typedef struct {
  Reader *body;
  Box box;
  BoxWords words;
  int modulus;
  LIST(FactSum) sums;
  Ints lines; // by sum
} Invariant;

static const char *slot_name(const Box *box, int slot) {
  const Puzzle *puzzle = box->puzzle;
  int place = slot - puzzle->unknowns.count;
  if (place < 0)
    return puzzle_unknown_name(puzzle, slot);
  int64_t count = items_count(puzzle->board->cells), layer = place / count;
  const char *cell =
      position_show_value(box->arena, items_get(puzzle->board->cells, place % count));
  return layer ? text_format(box->arena, "%s/%s", cell, puzzle->question->layers.items[layer - 1])
               : cell;
}

BoxWords invariant_words(const Box *box) {
  BoxWords words = {.slots.arena = box->arena, .facts.arena = box->arena};
  for (int slot = 0; slot < box->slots.count; slot++)
    position_add_word(&words.slots, slot_name(box, slot));
  position_add_word(&words.facts, "odd");
  for (int fact = 1; fact < box->slot_of.count; fact++)
    position_add_word(&words.facts,
                      text_format(box->arena, "%s=%s",
                                  words.slots.strings.items[box->slot_of.items[fact]],
                                  position_show_value(box->arena, box_value(box, fact))));
  return words;
}

int invariant_weigh(const int *weights, Addends addends, int modulus) {
  int64_t sum = 0;
  for (int i = 0; i < addends.count; i++)
    sum += (int64_t)addends.items[i].times * weights[addends.items[i].fact];
  return (int)((sum % modulus + modulus) % modulus);
}

bool invariant_is_level(const int *weights, const PlayCase *one, int modulus) {
  for (int i = 0; i < one->spreads.count; i++)
    if (invariant_weigh(weights, one->spreads.items[i], modulus))
      return false;
  return true;
}

static bool read_order(Invariant *invariant) {
  Strings words = body_line(invariant->body, "order");
  for (int i = 0; i < words.count; i++) {
    int slot = interner_find(&invariant->words.slots, words.items[i]);
    if (slot < 0 || !box_order(&invariant->box, slot))
      return reader_refuse(invariant->body, "'%.40s' cannot be in the order", words.items[i]);
  }
  return invariant->modulus == 2 || reader_refuse(invariant->body, "an order needs the modulus 2");
}

static bool read_tie(Invariant *invariant) {
  Box *box = &invariant->box;
  Strings words = body_line(invariant->body, "tie");
  Tie tie = {0};
  if (words.count == 2)
    tie = (Tie){interner_find(&invariant->words.facts, words.items[0]),
                interner_find(&invariant->words.facts, words.items[1])};
  if (tie.from <= 0 || tie.to <= 0 || box->ties.count == box->slot_of.count)
    return reader_refuse(invariant->body, "a tie needs two facts");
  PUSH(box->arena, box->ties, tie);
  return true;
}

static bool read_residue(const Invariant *invariant, const char *word, int *residue) {
  int64_t number;
  bool is_right = position_read_number(word, &number) && number >= 0 && number < invariant->modulus;
  *residue = is_right ? (int)number : 0;
  return is_right;
}

static bool read_sum(Invariant *invariant) {
  Reader *body = invariant->body;
  Strings words = body_line(body, "sum");
  FactSum sum = {NEW_ARRAY(body->arena, int, invariant->box.slot_of.count), 0};
  if (body->refusal)
    return false;
  if (!words.count || !read_residue(invariant, words.items[0], &sum.remainder))
    return reader_refuse(body, "'sum' and a remainder must come first");
  for (int i = 1; i < words.count; i++) {
    Strings parts = text_fields(body->arena, words.items[i], "*");
    int fact = parts.count == 1 || parts.count == 2
                   ? interner_find(&invariant->words.facts, parts.items[parts.count - 1])
                   : -1;
    if (fact < 0 || sum.weights[fact] ||
        !read_residue(invariant, parts.count == 2 ? parts.items[0] : "1", &sum.weights[fact]))
      return reader_refuse(body, "'%.40s' is not a new fact with its weight", words.items[i]);
  }
  PUSH(body->arena, invariant->sums, sum);
  PUSH(body->arena, invariant->lines, body->line);
  return true;
}

static bool read_invariant(Invariant *invariant) {
  Reader *body = invariant->body;
  int64_t modulus, count;
  if (!body_number(body, "modulus", 2, &modulus))
    return false;
  invariant->modulus = modulus <= MOST_MODULUS ? (int)modulus : 0;
  bool is_right = invariant->modulus || reader_refuse(body, "the modulus is too large");
  if (is_right && body_sees(body, "order"))
    is_right = read_order(invariant);
  while (is_right && body_sees(body, "tie"))
    is_right = read_tie(invariant);
  is_right = is_right && body_number(body, "sums", 0, &count) &&
             (count <= INVARIANT_MOST_SUMS ||
              reader_refuse(body, "there may be %d sums at most", INVARIANT_MOST_SUMS));
  while (is_right && invariant->sums.count < count)
    is_right = read_sum(invariant);
  return is_right && (!body_next(body).data || reader_refuse(body, "this follows the last sum"));
}

static bool judge(void *context, const PlayCase *one) {
  Invariant *invariant = context;
  Reader *body = invariant->body;
  for (int i = 0; i < invariant->sums.count; i++) {
    FactSum sum = invariant->sums.items[i];
    bool is_level = invariant_is_level(sum.weights, one, invariant->modulus);
    bool is_kept = invariant_weigh(sum.weights, one->base, invariant->modulus) ==
                   (one->kind == CASE_MOVE ? 0 : sum.remainder);
    if (one->kind == CASE_GOAL && is_level && !is_kept)
      return true;
    if (one->kind == CASE_GOAL || (is_level && is_kept))
      continue;
    body->line = invariant->lines.items[i];
    return one->kind == CASE_START ? reader_refuse(body, "a start gives this sum another remainder")
                                   : reader_refuse(body, "the rule '%s' may change this sum",
                                                   stmt_name(one->rule)->text);
  }
  return one->kind != CASE_GOAL || reader_refuse(body, "a goal may have all these remainders");
}

bool invariant_check(Puzzle *puzzle, Reader *body) {
  Invariant invariant = {.body = body};
  int line = body->line;
  if (!box_begin(&invariant.box, puzzle, body->arena))
    return reader_refuse(body, "this puzzle's positions cannot be told by a few facts");
  invariant.words = invariant_words(&invariant.box);
  if (!read_invariant(&invariant))
    return false;
  body->line = line;
  const char *problem;
  return cases_each(&invariant.box, INVARIANT_MOST_WORK, judge, &invariant, &problem) ||
         (problem && !puzzle->budget->stop && reader_refuse(body, "%s", problem));
}
