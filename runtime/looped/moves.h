// The effects of a move: gathered from the position before it, and then applied all at once.
#ifndef PZ_LOOPED_MOVES_H
#define PZ_LOOPED_MOVES_H

#include "runtime/looped/pieces.h"
#include "runtime/looped/variables.h"

// The `last` of a position in which no piece has just moved.
static const Word NOWHERE = INT64_MIN;

// Rules that hand each legal move to on_move(), and return whether that has had enough.
typedef bool Rules(Env *env);

static inline void begin_move(Env *env) {
  Change *change = &env->change;
  change->number++;
  change->lifted.count = change->landed.count = change->assigned.count = change->carries = 0;
  change->cost = 1;
  change->last = change->is_auto ? env->last : NOWHERE;
  change->continues = false;
}

static inline bool is_lifted(const Env *env, Word piece) {
  for (Word i = 0; i < env->change.lifted.count; i++)
    if (env->change.lifted.item[i] == piece)
      return true;
  return false;
}

// An illegal effect counts as an undefined one. NULL if there is nothing to lift.
static inline const Spot *lift(Env *env, Word layer, Word cell) {
  Word piece = piece_in(env, layer, cell);
  if (piece < 0 || is_lifted(env, piece)) {
    undefined(env);
    return NULL;
  }
  APPEND(env, env->change.lifted, piece);
  if (env->change.is_auto && env->pieces.item[piece]->mark == env->last)
    env->change.last = NOWHERE;
  return env->pieces.item[piece];
}

static inline void remove_piece(Env *env, Word cell) { lift(env, 0, cell); }
static inline void remove_in(Env *env, Word cell, Word layer) { lift(env, layer, cell); }

// NULL if it does not fit.
static inline const Spot *land(Env *env, Kind kind, Word anchor) {
  Spot *spot = kind != EMPTY && kind != WALL ? spot_at(env, kind, 0, anchor) : NULL;
  if (spot)
    APPEND(env, env->change.landed, spot);
  else
    undefined(env);
  return spot;
}

static inline void put_piece(Env *env, Kind kind, Word cell) { land(env, kind, cell); }

static inline void carry_in(Env *env, Word from, Word to, Word layer) {
  Change *change = &env->change;
  const Spot *piece = lift(env, layer, from), *landed = NULL;
  if (piece && (piece->size == 1 || piece->anchor == from))
    landed = land(env, piece->kind, to);
  else if (piece && on_board(env, to))
    landed = land(env, piece->kind, wrapped(env, plus(env, to, minus(env, piece->anchor, from))));
  if (!landed) {
    undefined(env);
    return;
  }
  if (change->is_auto ? piece->mark == env->last : !change->carries)
    change->last = landed->mark;
  if (change->carries++ == 0) {
    change->continues = piece->mark == env->last;
    change->from = from;
    change->to = to;
  }
}

static inline void carry(Env *env, Word from, Word to) { carry_in(env, from, to, 0); }

static inline void assign_at(Env *env, Map array, Word place, Word value) {
  Variable *variable = array && place >= 0 ? variable_in(env, array, place) : NULL;
  Word choice = variable ? place_of_key(env, variable->domain, value) : -1;
  if (choice < 0 || (variable->set_by == env->change.number && variable->next != choice)) {
    undefined(env);
    return;
  }
  variable->set_by = env->change.number;
  variable->next = choice;
  APPEND(env, env->change.assigned, variable - env->variables.item);
}

static inline void assign(Env *env, Map array, Word value) { assign_at(env, array, 0, value); }

static inline void assign_item(Env *env, Map array, Word key, Word value) {
  assign_at(env, array, place_of_key(env, keys_of(array), key), value);
}

static inline void set_cost(Env *env, Word cost) {
  env->change.cost = cost < 0 ? undefined(env) : cost;
}

static inline bool lands_freely(Env *env, Word place) {
  const Spot *spot = env->change.landed.item[place];
  Word layer = layer_of(env, spot->kind);
  for (Word i = 0; i < spot->size; i++) {
    Word number = spot->base + spot->numbers[i];
    Word other = env->owners ? env->owners[number] - 1 : piece_in(env, layer, item(spot->cells, i));
    if ((other >= 0 && !is_lifted(env, other)) ||
        (env->owners && env->claims[number] == env->change.number))
      return false;
    if (env->owners)
      env->claims[number] = env->change.number;
    for (Word j = 0; !env->owners && j < place; j++)
      if (layer_of(env, env->change.landed.item[j]->kind) == layer &&
          place_of(env->change.landed.item[j]->cells, item(spot->cells, i)) >= 0)
        return false;
  }
  return true;
}

// Returns whether to look for no more moves.
static inline bool end_move(Env *env) {
  bool is_legal = holds(env, true);
  for (Word i = 0; is_legal && i < env->change.landed.count; i++)
    is_legal = lands_freely(env, i);
  return is_legal && env->on_move(env);
}

// Keeps the pairs from `first` on in the order of their marks.
static inline void add_to_snapshot(Env *env, Words *words, Word first, const Spot *spot) {
  APPEND(env, *words, 0);
  APPEND(env, *words, 0);
  Word *at = words->item + words->count - 2;
  for (; at > words->item + first && mark_of(env, at[-2], at[-1]) > spot->mark; at -= 2)
    memcpy(at, at - 2, 2 * sizeof(Word));
  at[0] = spot->code;
  at[1] = spot->kind;
}

// Appends the position after the move in hand: `last`, the choice of each variable, and the code
// and kind of each piece.
static inline void take_snapshot(Env *env, Words *words) {
  const Change *change = &env->change;
  APPEND(env, *words, change->last);
  for (Word i = 0; i < env->variables.count; i++) {
    const Variable *variable = &env->variables.item[i];
    APPEND(env, *words, variable->set_by == change->number ? variable->next : variable->choice);
  }
  Word first = words->count;
  for (Word i = 0; i < env->pieces.count; i++)
    if (!is_lifted(env, i))
      add_to_snapshot(env, words, first, env->pieces.item[i]);
  for (Word i = 0; i < change->landed.count; i++)
    add_to_snapshot(env, words, first, change->landed.item[i]);
}

// Makes the move in hand one that changes nothing.
static inline void stay(Env *env) {
  begin_move(env);
  env->change.last = env->last;
}

static inline void load_snapshot(Env *env, const Word *words, Word count) {
  clear_position(env);
  env->last = words[0];
  for (Word i = 0; i < env->variables.count; i++)
    choose(env, i, words[1 + i]);
  for (Word i = 1 + env->variables.count; i < count; i += 2)
    add_piece(env, words[i + 1], 0, words[i]);
}

static inline bool take_first_move(Env *env) {
  env->after.count = 0;
  take_snapshot(env, &env->after);
  return true;
}

// Makes `auto` moves until there is none. Brent's cycle test tells a position that never comes to
// rest, for which it returns false.
static inline bool come_to_rest(Env *env, Rules *reactions) {
  bool (*on_move)(Env *) = env->on_move;
  bool repeats = false;
  env->on_move = take_first_move;
  env->change.is_auto = true;
  env->landmark.count = 0;
  for (Word steps = 1; !repeats && reactions(env); steps++) {
    const Words *now = &env->after;
    load_snapshot(env, now->item, now->count);
    repeats = now->count == env->landmark.count && !memcmp(now->item + 1, env->landmark.item + 1,
                                                           sizeof(Word) * (size_t)(now->count - 1));
    if ((steps & (steps - 1)) == 0) {
      Words older = env->landmark;
      env->landmark = env->after;
      env->after = older;
    }
#if USES(HOST)
    tick(env);
#endif
  }
  env->on_move = on_move;
  env->change.is_auto = false;
  return !repeats;
}

#endif
