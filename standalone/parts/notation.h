// A play as text.
#ifndef PZ_PARTS_NOTATION_H
#define PZ_PARTS_NOTATION_H

#include "standalone/parts/output.h"
#include "standalone/parts/successors.h"

static inline bool note_spelling(Env *env) {
  Solver *solver = speller(env);
  const Change *change = &env->change;
  if (!solver->is_written && change->carries == 1) {
    put_cell(env, &solver->own, change->from);
    put_text(env, &solver->own, "-");
    put_cell(env, &solver->own, change->to);
  }
  const char *own = solver->own.item;
  Word length = solver->own.count;
  while (length && (*own == ' ' || own[length - 1] == ' '))
    own += *own == ' ', length--;
  Memory *outer = use_memory(env, &env->lasting);
  Spelling spelling = {.own = text_of(env, own, length),
                       .full = text(env, solver->full.item),
                       .is_written = solver->is_written,
                       .carries = change->carries,
                       .from = change->from,
                       .to = change->to};
  env->memory = outer;
  APPEND(env, ((Search *)env->search)->spellings, spelling);
  return note_move(env);
}

// A move has its own notation unless another could be meant by that.
static inline String notation_of(Env *env, const Search *search, const Spelling *move) {
  bool are_texts = cells_are_texts(env), is_clear = size(move->own);
  for (Word i = 0; i < search->spellings.count; i++) {
    const Spelling *other = &search->spellings.item[i];
    if (other != move && other->is_written)
      is_clear &= !same(env, other->own, move->own);
    if (other != move && other->carries && move->carries && !move->is_written)
      is_clear &=
          compare(other->from, move->from, are_texts) || compare(other->to, move->to, are_texts);
  }
  return is_clear ? move->own : move->full;
}

static inline void write_move(Env *env, Search *search, Word to) {
  Word words = search->packing.words, measures[MEASURES] = {0};
  load(env, search, node_at(search, to)->parent);
  search->found.count = search->spellings.count = 0;
  env->on_move = note_spelling;
  solver_of(env)->is_spelling = true;
  make_moves(env);
  solver_of(env)->is_spelling = false;
  for (Word i = 0; i < search->spellings.count; i++) {
    uint64_t *state = search->found.item + i * (words + MEASURES);
    memcpy(measures, state + words, sizeof measures);
    get_measures(node_at(search, to), measures);
    if (settle(env, search, state) && !memcmp(state + words, measures, sizeof measures) &&
        state_equal(state, state_index_get(&search->positions, (size_t)to), (size_t)words)) {
      put_string(env, &solver_of(env)->result.answer,
                 notation_of(env, search, &search->spellings.item[i]), false);
      return;
    }
  }
}

// Any `find` values come first.
static inline void write_play(Env *env, Search *search, Word end) {
  Words path = {0};
  for (; node_at(search, end)->parent != NO_STATE; end = node_at(search, end)->parent)
    APPEND(env, path, end);
  load(env, search, end);
  write_values(env);
  for (Word i = path.count - 1; i >= 0; i--) {
    if (i == path.count - 1)
      begin_entry(env);
    write_move(env, search, path.item[i]);
    put_text(env, &solver_of(env)->result.answer, i ? " " : "");
  }
}

#endif
