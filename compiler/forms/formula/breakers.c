#include "compiler/forms/formula/breakers.h"

// The first places of a comparison do most of the good.
enum { MOST_PLACES = 64, MOST_GENERATORS = 512, MOST_CONJUGATES = 1024, WORK_FOR_A_LITERAL = 1000 };

// A symmetry is kept here as the places that it moves, ascending, each followed by its image.
typedef struct {
  Arena *arena;
  int degree;
  Permutations generators; // of the places
  Keys met;
  Ints moves;
  int *images; // by place; the identity between uses
  int64_t work;
} Exchanges;

static Ints moves_of(Exchanges *exchanges, Permutation images) {
  exchanges->moves.count = 0;
  for (int place = 0; place < exchanges->degree; place++)
    if (images[place] != place) {
      PUSH(exchanges->arena, exchanges->moves, place);
      PUSH(exchanges->arena, exchanges->moves, images[place]);
    }
  exchanges->work -= exchanges->degree;
  return exchanges->moves;
}

static void add_conjugate(Exchanges *exchanges, Ints moves, Permutation by) {
  bool is_same = true;
  for (int i = 0; is_same && i < moves.count; i += 2)
    is_same = by[moves.items[i]] == moves.items[i];
  if (is_same)
    return;
  for (int i = 0; i < moves.count; i += 2)
    exchanges->images[by[moves.items[i]]] = by[moves.items[i + 1]];
  keys_add(&exchanges->met, moves_of(exchanges, exchanges->images));
  for (int i = 0; i < moves.count; i += 2)
    exchanges->images[by[moves.items[i]]] = by[moves.items[i]];
}

static bool is_involution(Permutation images, int degree) {
  for (int place = 0; place < degree; place++)
    if (images[images[place]] != place)
      return false;
  return true;
}

// Adds a generator to those met. If it is its own inverse its conjugates follow, as the exchange of
// any two rows is a conjugate of that of the last two. Returns whether they are all there.
static bool add_class(Exchanges *exchanges, Permutation generator) {
  Keys *met = &exchanges->met;
  int first = met->keys.count, next = first;
  keys_add(met, moves_of(exchanges, generator));
  if (!is_involution(generator, exchanges->degree))
    return false;
  for (; next < met->keys.count && next - first < MOST_CONJUGATES && exchanges->work > 0; next++)
    for (int g = 0; g < exchanges->generators.count; g++)
      add_conjugate(exchanges, met->keys.items[next], exchanges->generators.items[g]);
  return next == met->keys.count;
}

static int count_moved(Permutation images, int degree) {
  int moved = 0;
  for (int place = 0; place < degree; place++)
    moved += images[place] != place;
  return moved;
}

// Those that move the fewest places come first.
static Permutations by_places(Arena *arena, const int *order, int degree, Permutations generators) {
  int *place_of = NEW_ARRAY(arena, int, degree + 1);
  for (int place = 0; place < degree; place++)
    place_of[order[place]] = place;
  Permutation *sorted = NEW_ARRAY(arena, Permutation, generators.count);
  int *moved = NEW_ARRAY(arena, int, generators.count);
  for (int g = 0; g < generators.count; g++) {
    int *images = NEW_ARRAY(arena, int, degree), i = g;
    for (int place = 0; place < degree; place++)
      images[place] = place_of[generators.items[g][order[place]]];
    int count = count_moved(images, degree);
    for (; i > 0 && moved[i - 1] > count; i--) {
      sorted[i] = sorted[i - 1];
      moved[i] = moved[i - 1];
    }
    sorted[i] = images;
    moved[i] = count;
  }
  return (Permutations){sorted, generators.count, generators.count};
}

// Where an involution takes a place back, the two have been compared already.
static void add_breakers(Formula *formula, const int *order, Ints moves, int *images,
                         Lits *breakers) {
  Lit tied = LIT_TRUE;
  int end = 0;
  for (int compared = 0; end < moves.count && compared < MOST_PLACES; end += 2) {
    int place = moves.items[end], to = images[place] = moves.items[end + 1];
    if (images[to] == place)
      continue;
    Lit own = lit_of(order[place]), image = lit_of(order[to]),
        breaker = formula_any(formula, LITS(lit_not(tied), own, lit_not(image)));
    PUSH(formula->arena, *breakers, breaker);
    tied = formula_and(formula, tied, formula_or(formula, lit_not(own), image));
    compared++;
  }
  for (int i = 0; i < end; i += 2)
    images[moves.items[i]] = moves.items[i];
}

// Of the exchanges that begin at one place, those that take it least far imply most of the rest.
static bool is_near(const Keys *met, int first, int number) {
  enum { NEAREST = 3 };
  const int *own = met->keys.items[number].items;
  int nearer = 0;
  for (const Ints *other = met->keys.items + first; other < met->keys.items + met->keys.count;
       other++)
    nearer += other->items[0] == own[0] && other->items[1] < own[1];
  return nearer < NEAREST;
}

Lits breakers_make(Formula *formula, const int *order, Permutations generators, bool is_thorough) {
  Lits breakers = {0};
  if (!generators.count)
    return breakers;
  generators.count = generators.count < MOST_GENERATORS ? generators.count : MOST_GENERATORS;
  Arena scratch = {.budget = formula->arena->budget};
  Exchanges exchanges = {.arena = &scratch,
                         .degree = formula->inputs,
                         .generators = by_places(&scratch, order, formula->inputs, generators),
                         .met.arena = &scratch,
                         .images = permutation_identity(&scratch, formula->inputs),
                         .work = WORK_FOR_A_LITERAL * formula->size};
  const Keys *met = &exchanges.met;
  for (int g = 0; g < generators.count; g++) {
    int first = met->keys.count;
    bool is_whole = add_class(&exchanges, exchanges.generators.items[g]);
    for (int i = first; i < met->keys.count && met->keys.items[i].count; i++)
      if (i == first || (is_whole && (is_thorough || is_near(met, first, i))))
        add_breakers(formula, order, met->keys.items[i], exchanges.images, &breakers);
  }
  arena_free(&scratch);
  return breakers;
}
