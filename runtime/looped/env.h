// What the rules run on: their memory, the values that they keep, and the puzzle's state.
//
// The headers of this folder are the library of the looped form. They need only the C library,
// since their text also goes into generated code. There `#if USES(name)` holds only if the rules
// use that name.
#ifndef PZ_LOOPED_ENV_H
#define PZ_LOOPED_ENV_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define USES(name) 1

// Every value is a word: a number, or the address of something that does not change.
typedef int64_t Word;
typedef Word Point;
typedef Word List;
typedef Word Set;
typedef Word Map;
typedef Word String;
typedef Word Picture;
typedef Word Movement;
typedef Word Kind;
typedef Word Route;

typedef struct Block {
  struct Block *previous;
  Word start, end, words[];
} Block;

// A stack of blocks, released back to a number of words.
typedef struct {
  Block *block;
  Word used, end;
} Memory;

// A value that is computed once, for the instance or for a position.
typedef struct {
  Word value, stamp;
  Memory *outer_memory;
  bool is_undefined, outer_is_undefined;
} Kept;

// An array that grows in lasting memory.
#define VECTOR(Type)                                                                               \
  struct {                                                                                         \
    Type *item;                                                                                    \
    Word count, room;                                                                              \
  }

typedef VECTOR(Word) Words;

// Cells are numbered in reading order through the box that holds them.
typedef struct {
  Word width, height, depth;
  Word area;
  Point corner; // the box's first point
  bool is_solid;
  bool is_plane;
  bool is_cube;
  bool is_hex;
  Word centre_x, centre_y; // of hexagons, in sixths of a cell
  bool wraps_x, wraps_y;
  Set holes;
  Set walls;      // sets of two cells
  List lines;     // of a graph
  Set points;     // of a graph, holes too
  Set cells;      // 0 until they are listed
  Word *cell_at;  // by number; NULL on a large board
  bool *is_cell;  // likewise
  Word set_words; // in a set of cells that is kept as bits; 0 on a larger board
} Board;

// One way for a piece to lie on the board.
typedef struct Spot {
  Kind kind;
  Word shape;
  Word anchor;
  Word code; // the anchor, or on a graph its number
  Word mark; // the code, made to differ from those of other layers
  Word base; // where its layer begins in `owners` and `claims`
  Set cells;
  Word size;                  // 0 if it does not fit
  Word *numbers;              // of its cells, the anchor's first; only on a small board
  const struct Slide *slides; // from its anchor; NULL until they are listed
  Word rank;                  // among all that a written solver has listed
  uint64_t mask;              // its cells there, on a board of up to 64
} Spot;

typedef VECTOR(Spot *) SpotVector;

typedef struct {
  String name;
  String symbol;
  Word key;
  bool has_key;
  List shapes; // sets of offsets from the anchor
  Movement movement;
  Word layer;   // 0 if it has none
  Word rise;    // from a code to a mark
  Spot **spots; // by shape and cell
  bool is_placed;
  bool is_counted;
  Set counts; // that `place` allows
} KindInfo;

// One `var` or `find`, or one item of an array of them.
typedef struct {
  Word *value;
  Set domain;
  Word choice; // the value's place in the domain
  Word set_by; // the number of the last move that set it
  Word next;   // the choice that it gave
} Variable;

typedef struct {
  List track, stops;
  bool is_closed;
} Trail;

// The effects of the move in hand.
typedef struct {
  Word number;
  Words lifted; // places among the pieces
  SpotVector landed;
  Words assigned; // variables
  Word cost;
  Word carries;
  Word from, to;  // of the first `carry`
  Word last;      // what the position's will be
  bool continues; // the play of the piece that moved last
  bool is_auto;
} Change;

typedef struct Env Env;

struct Env {
  Memory lasting; // for the instance
  Memory current; // for the position
  Memory scratch; // for one expression
  Memory *memory; // where new values go
  Kept *kept;
  Word stamp;        // changes with the position
  bool is_undefined; // some value had none; a harmless one stood in for it
  jmp_buf escape;
  const char *problem; // why it escaped
  bool is_refused;     // the instance is bad; else the search has met a limit
  Board board;
  VECTOR(KindInfo) kinds; // from 1
  SpotVector pieces;
  Word layers;  // that have a name
  Word *owners; // by layer and cell, on a small board: 1 + the place of the piece there
  Word *claims; // likewise: the number of the last move that set a piece down there
  Words starts; // kinds and their cells, to be tiled
  Word last;    // the mark of the piece that moved last
  Word measures[3];
  Point lone_cell; // where the only piece is, if it is kept so
  Movement lone_movement;
  VECTOR(Variable) variables;
  Word finds;           // in a solver for plays, how many variables come before the first `var`
  VECTOR(Trail) trails; // by route
  Change change;
  bool (*on_move)(Env *env); // returns whether to look for no more
  Words after, landmark;     // snapshots of `auto` moves
  void *search;              // the engine's own
#if USES(HOST)
  void *host;
  void *(*obtain)(Env *env, size_t bytes); // NULL if memory is short
  void (*discard)(Env *env, void *block, size_t bytes);
  Word (*fetch)(Env *env, Word slot); // a constant
  void (*poll)(Env *env);             // may escape
  Word steps;
#endif
};

// Abandons the instance.
static _Noreturn inline void give_up(Env *env, const char *problem) {
  env->problem = problem;
  longjmp(env->escape, 1);
}

static _Noreturn inline void refuse(Env *env, const char *problem) {
  env->is_refused = true;
  give_up(env, problem);
}

static inline Word undefined(Env *env) {
  env->is_undefined = true;
  return 0;
}

// A condition fails alike where it is false and where it is undefined.
static inline bool holds(Env *env, bool truth) {
  truth &= !env->is_undefined;
  env->is_undefined = false;
  return truth;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): every value is a word
static inline void *address_in(Word word) { return (void *)(intptr_t)word; }

static inline Word word_for(const void *address) { return (Word)(intptr_t)address; }

static inline void add_block(Env *env, Memory *memory, Word words) {
  words = words < 4096 ? 4096 : words + 1;
#if USES(HOST)
  Block *block = env->obtain(env, sizeof(Block) + sizeof(Word) * (size_t)words);
#else
  Block *block = calloc(1, sizeof(Block) + sizeof(Word) * (size_t)words);
#endif
  if (!block)
    give_up(env, "the memory has run out");
  *block = (Block){memory->block, memory->used, memory->used + words};
  *memory = (Memory){block, block->start, block->end};
}

static inline void *take_from(Env *env, Memory *memory, size_t bytes) {
  Word words = (Word)((bytes + sizeof(Word) - 1) / sizeof(Word));
  if (memory->used + words >= memory->end)
    add_block(env, memory, words);
  memory->used += words;
  return memory->block->words + (memory->used - words - memory->block->start);
}

static inline void *take(Env *env, size_t bytes) { return take_from(env, env->memory, bytes); }

static inline void *take_zeros(Env *env, Word count, size_t each) {
  return memset(take(env, (size_t)count * each), 0, (size_t)count * each);
}

// With -1 it frees every block.
static inline void release_to(Env *env, Memory *memory, Word used) {
  while (memory->block && memory->block->start > used) {
    Block *block = memory->block;
    memory->block = block->previous;
    memory->end = memory->block ? memory->block->end : 0;
#if USES(HOST)
    env->discard(env, block, sizeof(Block) + sizeof(Word) * (size_t)(block->end - block->start));
#else
    (void)env, free(block);
#endif
  }
  memory->used = used < 0 ? 0 : used;
}

static inline Word scratch_mark(Env *env) { return env->scratch.used; }

static inline void release(Env *env, Word mark) { release_to(env, &env->scratch, mark); }

// Returns the memory that was in use.
static inline Memory *use_memory(Env *env, Memory *memory) {
  Memory *outer = env->memory;
  env->memory = memory;
  return outer;
}

static inline void *grown(Env *env, const void *old, Word count, Word *room, size_t each) {
  *room = 2 * count + 8;
  void *larger = take_from(env, &env->lasting, (size_t)*room * each);
  return count ? memcpy(larger, old, (size_t)count * each) : larger;
}

#define APPEND(env, v, ...)                                                                        \
  ((v).item = (v).count < (v).room ? (v).item                                                      \
                                   : grown(env, (v).item, (v).count, &(v).room, sizeof *(v).item), \
   (v).item[(v).count] = (__VA_ARGS__), (void)(v).count++)

static inline void open_env(Env *env, Word slots) {
  env->memory = &env->lasting;
  env->stamp = 1;
  env->kept = take_zeros(env, slots, sizeof(Kept));
}

static inline void close_env(Env *env) {
  release_to(env, &env->lasting, -1);
#if USES(SCRATCH) || USES(is_current) || USES(scratch_mark)
  release_to(env, &env->current, -1);
  release_to(env, &env->scratch, -1);
#endif
}

// Forgets all that was computed for the last position.
static inline void new_position(Env *env) {
  release_to(env, &env->current, 0);
  release_to(env, &env->scratch, 0);
  env->memory = &env->scratch;
  env->stamp++;
}

static inline bool begin_keeping(Env *env, Kept *place, Memory *memory) {
  place->outer_memory = env->memory;
  env->memory = memory;
  place->outer_is_undefined = env->is_undefined;
  return env->is_undefined = false;
}

// If not, the value is to be computed and given to keep().
static inline bool is_kept(Env *env, Word slot) {
  return env->kept[slot].stamp || begin_keeping(env, &env->kept[slot], &env->lasting);
}

// The same for a value that reads the position.
static inline bool is_current(Env *env, Word slot) {
  return env->kept[slot].stamp == env->stamp || begin_keeping(env, &env->kept[slot], &env->current);
}

static inline Word keep(Env *env, Word slot, Word value) {
  Kept *place = &env->kept[slot];
#if USES(HOST)
#else
  if (env->is_undefined && env->memory == &env->lasting)
    refuse(env, "a constant is undefined");
#endif
  env->memory = place->outer_memory;
  place->stamp = env->stamp;
  place->is_undefined = env->is_undefined;
  env->is_undefined |= place->outer_is_undefined;
  return place->value = value;
}

static inline Word kept(Env *env, Word slot) {
  env->is_undefined |= env->kept[slot].is_undefined;
  return env->kept[slot].value;
}

#if USES(HOST)
static inline Word constant(Env *env, Word slot) {
  return is_kept(env, slot) ? kept(env, slot) : keep(env, slot, env->fetch(env, slot));
}

// Counts a round of a loop.
static inline void tick(Env *env) {
  if (++env->steps % 4096 == 0)
    env->poll(env);
}
#endif

#endif
