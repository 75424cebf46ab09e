// A position packed into words: its variables, the piece that moved last, the measures that a rule
// reads, and its pieces in ascending order.
#ifndef PZ_PARTS_POSITIONS_H
#define PZ_PARTS_POSITIONS_H

#include "runtime/looped/moves.h"
#include "runtime/tables/state.h"
#include "standalone/parts/rules.h"

enum { MEASURES = 3, PLANE_BITS = 20 };

typedef struct {
  BitField *variables, *pieces; // a piece is its kind, and below that the number of its anchor
  BitField last, measures[MEASURES];
  Word piece_room;
  SpotVector spots; // by rank, where those are all known; a piece is then its rank less a base
  uint64_t *bases;
  int cell_bits;
  Word words, used_bits; // of the last word
  uint64_t *sorted;
} Packing;

static inline int bits_for(Word greatest) {
  return greatest > 0 ? 64 - __builtin_clzll((uint64_t)greatest) : 0;
}

static inline BitField add_field(Packing *packing, int bits) {
  bool overflows = packing->used_bits + greater(bits, 1) > 64;
  packing->words += overflows;
  packing->used_bits = (overflows ? 0 : packing->used_bits) + bits;
  return (BitField){(uint32_t)packing->words - 1, (uint32_t)(packing->used_bits - bits),
                    ((uint64_t)1 << bits) - 1};
}

#if USES(SLIDES)
static inline void rank_spot(Env *env, Packing *packing, Spot *spot) {
  if (spot->rank)
    return;
  spot->rank = packing->spots.count;
  for (Word i = 0; env->board.area <= 64 && i < spot->size; i++)
    spot->mask |= (uint64_t)1 << spot->numbers[i];
  APPEND(env, packing->spots, spot);
}

// The pieces of the start stay, so each needs only the bits that tell the spots its kind can get
// to.
static inline void add_sliding_pieces(Env *env, Packing *packing) {
  APPEND(env, packing->spots, NULL);
#if USES(SELDOM_READS_CELLS)
  env->owners = env->board.area <= 64 ? NULL : env->owners;
#endif
  for (Word kind = 1, slot = 0; kind <= env->kinds.count; kind++) {
    Word first = packing->spots.count;
    for (Word i = 0; i < env->pieces.count; i++)
      if (env->pieces.item[i]->kind == kind)
        rank_spot(env, packing, env->pieces.item[i]);
    Word copies = packing->spots.count - first;
    for (Word i = first; i < packing->spots.count; i++)
      for (const Slide *slide = slides_of(env, packing->spots.item[i]); slide->spot; slide++)
        rank_spot(env, packing, (Spot *)slide->spot);
    for (; copies > 0; copies--, slot++) {
      packing->bases[slot] = (uint64_t)first;
      packing->pieces[slot] = add_field(packing, bits_for(packing->spots.count - first - 1));
    }
  }
}
#endif

static inline Packing new_packing(Env *env, Word piece_room) {
  Packing packing = {.piece_room = piece_room, .words = 1};
  packing.cell_bits = env->board.is_plane ? 2 * PLANE_BITS : bits_for(env->board.area - 1);
  packing.variables = take_zeros(env, env->variables.count, sizeof(BitField));
  packing.pieces = take_zeros(env, piece_room, sizeof(BitField));
  packing.bases = take_zeros(env, piece_room, sizeof(uint64_t));
  packing.sorted = take_zeros(env, piece_room + 1, sizeof(uint64_t));
  if (bits_for(env->kinds.count) + packing.cell_bits > 62)
    give_up(env, "the board is too large");
  for (Word i = 0; i < env->variables.count; i++)
    packing.variables[i] = add_field(&packing, bits_for(size(env->variables.item[i].domain) - 1));
#if USES(PLAYS)
  packing.last = add_field(&packing, bits_for(env->kinds.count) + packing.cell_bits);
#endif
  for (int i = 0; i < MEASURES; i++)
    packing.measures[i] = add_field(&packing, COUNTED >> i & 1 ? 32 : 0);
#if USES(SLIDES)
  if (env->board.cell_at && piece_room)
    add_sliding_pieces(env, &packing);
#endif
  for (Word i = 0; !packing.spots.count && i < piece_room; i++)
    packing.pieces[i] = add_field(&packing, bits_for(env->kinds.count) + packing.cell_bits);
  return packing;
}

static inline uint64_t number_of_code(Env *env, Word code) {
  const Word half = 1 << (PLANE_BITS - 1);
  if (!env->board.is_plane)
    return (uint64_t)(env->board.lines ? code : cell_number(env, code));
  if (greater(greater(x_of(code), -x_of(code)), greater(y_of(code), -y_of(code))) >= half)
    too_far(env);
  return (uint64_t)((y_of(code) + half) << PLANE_BITS | (x_of(code) + half));
}

static inline Word code_of_number(Env *env, Word number) {
  const Word half = 1 << (PLANE_BITS - 1);
  if (env->board.is_plane)
    return point(env, number % (2 * half) - half, number / (2 * half) - half, 0);
  return env->board.lines ? number : numbered_cell(env, number);
}

static inline uint64_t packed_piece(Env *env, const Packing *packing, const Spot *spot) {
  if (packing->spots.count)
    return (uint64_t)spot->rank;
  return (uint64_t)spot->kind << packing->cell_bits |
         (env->board.is_plane ? number_of_code(env, spot->code) : (uint64_t)spot->numbers[0]);
}

// 0 past the last.
static inline uint64_t piece_in_slot(const Packing *packing, const uint64_t *state, Word slot) {
  return packing->bases[slot] + field_get(packing->pieces[slot], state);
}

static inline void set_slot(const Packing *packing, uint64_t *state, Word slot, uint64_t piece) {
  field_set(packing->pieces[slot], state, piece - packing->bases[slot]);
}

static inline void sort_piece_in(Env *env, const Packing *packing, uint64_t *state, Word count,
                                 const Spot *spot) {
  uint64_t piece = packed_piece(env, packing, spot);
  if (spot->mark == env->change.last)
    field_set(packing->last, state, piece & packing->last.mask);
  if (count == packing->piece_room)
    give_up(env, "a position has too many pieces");
  for (; count > 0 && packing->sorted[count - 1] > piece; count--)
    packing->sorted[count] = packing->sorted[count - 1];
  packing->sorted[count] = piece;
}

// Packs the position after the move in hand.
static inline void pack(Env *env, const Packing *packing, const Word *measures, uint64_t *state) {
  const Change *change = &env->change;
  memset(state, 0, sizeof(uint64_t) * (size_t)packing->words);
  for (Word i = 0; i < env->variables.count; i++) {
    const Variable *variable = &env->variables.item[i];
    field_set(packing->variables[i], state,
              (uint64_t)(variable->set_by == change->number ? variable->next : variable->choice));
  }
  for (int i = 0; i < MEASURES; i++) {
    if (COUNTED >> i & 1 && measures[i] > UINT32_MAX)
      give_up(env, "the plays are too long to measure");
    field_set(packing->measures[i], state, (uint64_t)measures[i] & packing->measures[i].mask);
  }
  Word count = 0;
  for (Word i = 0; i < env->pieces.count; i++)
    if (!is_lifted(env, i))
      sort_piece_in(env, packing, state, count++, env->pieces.item[i]);
  for (Word i = 0; i < change->landed.count; i++)
    sort_piece_in(env, packing, state, count++, change->landed.item[i]);
  for (Word i = 0; i < count; i++)
    set_slot(packing, state, i, packing->sorted[i]);
}

static inline void unpack(Env *env, const Packing *packing, const uint64_t *state) {
  clear_position(env);
  for (Word i = 0; i < env->variables.count; i++)
    choose(env, i, (Word)field_get(packing->variables[i], state));
  env->last = NOWHERE;
#if USES(SELDOM_READS_CELLS)
  if (packing->spots.count && !env->owners) {
    env->pieces.count = packing->piece_room;
    for (Word i = 0; i < packing->piece_room; i++)
      env->pieces.item[i] = packing->spots.item[piece_in_slot(packing, state, i)];
    return;
  }
#endif
  for (Word i = 0, piece;
       i < packing->piece_room && (piece = (Word)piece_in_slot(packing, state, i)); i++) {
    Kind kind = piece >> packing->cell_bits;
    Word number = piece - (kind << packing->cell_bits);
    if (packing->spots.count)
      add_spot(env, packing->spots.item[piece]);
    else if (env->board.cell_at)
      add_spot(env, numbered_spot(env, kind, 0, number));
    else
      add_piece(env, kind, 0, code_of_number(env, number));
    if ((uint64_t)piece == field_get(packing->last, state))
      env->last = env->pieces.item[i]->mark;
  }
}

#endif
