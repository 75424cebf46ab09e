#include "compiler/forms/symmetry/breakers.h"

#include "compiler/forms/symmetry/exchanges.h"

// The first places of a comparison do most of the good.
enum { MOST_PLACES = 64, MOST_GENERATORS = 512, WORK_FOR_A_LITERAL = 1000 };
enum { LONGEST_ROW = 32 };

// What is compared, place by place: the thresholds of some lines' counts, and then the inputs.
typedef struct {
  Formula *formula;
  Arena *arena;
  Lits lits;
  int line_length; // 0 if there are no thresholds; else as many of them as inputs
  Permutations generators;
  GroupExchanges exchanges;
} Places;

static void find_exchanges(Places *places) {
  places->exchanges = group_exchanges_find(places->arena, places->lits.count, places->generators,
                                           WORK_FOR_A_LITERAL * places->formula->size);
}

static Places place_inputs(Arena *arena, Formula *formula, const int *order,
                           Permutations generators) {
  Places places = {.formula = formula, .arena = arena};
  int *place_of = NEW_ARRAY(arena, int, formula->inputs + 1);
  for (int place = 0; place < formula->inputs; place++) {
    place_of[order[place]] = place;
    PUSH(arena, places.lits, lit_of(order[place]));
  }
  for (int g = 0; g < generators.count && g < MOST_GENERATORS; g++) {
    int *images = NEW_ARRAY(arena, int, formula->inputs);
    for (int place = 0; place < formula->inputs; place++)
      images[place] = place_of[generators.items[g][order[place]]];
    PUSH(arena, places.generators, images);
  }
  find_exchanges(&places);
  return places;
}

static bool counts_all_inputs(const Formula *formula) {
  for (const Sum *sum = formula->sums.items; sum < formula->sums.items + formula->sums.count;
       sum++) {
    int inputs = 0;
    for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++)
      inputs += sum->weights[i] && formula_is_input(formula, sum->choices.items[i]);
    if (inputs == formula->inputs)
      return true;
  }
  return false;
}

static void place_thresholds(Places *counted, const Places *plain, Ints line) {
  static const int64_t VALUES[] = {0, 1};
  Arena *arena = counted->arena;
  Linear count = {0};
  for (int i = 0; i < line.count; i++) {
    Lit lit = plain->lits.items[line.items[i]];
    PUSH(arena, count.choices,
         (Choice){2, arena_copy(arena, (Lit[]){lit_not(lit), lit}, 2 * sizeof lit), VALUES});
  }
  Total total = formula_total(counted->formula, count);
  for (int least = 1; least <= line.count; least++)
    PUSH(arena, counted->lits, formula_total_at_least(counted->formula, total, least));
}

// The same map with the thresholds of these lines before the inputs. NULL unless it permutes them.
static Permutation extend(Arena *arena, const Keys *lines, Permutation map, int inputs) {
  int length = lines->keys.items[0].count, thresholds = length * lines->keys.count,
      *images = NEW_ARRAY(arena, int, thresholds + inputs);
  for (int i = 0; i < lines->keys.count; i++) {
    Ints line = lines->keys.items[i];
    int image = keys_find(lines, ints_sorted_image(arena, line.items, line.count, map));
    if (image < 0)
      return NULL;
    for (int j = 0; j < length; j++)
      images[i * length + j] = image * length + j;
  }
  for (int place = 0; place < inputs; place++)
    images[thresholds + place] = thresholds + map[place];
  return images;
}

// Where the total count of a matrix is what matters, rows in the order of their own counts bound
// it: none has more than the one before.
static Places place_counts_first(const Places *plain) {
  Arena *arena = plain->arena;
  int inputs = plain->lits.count;
  Keys lines = group_exchanges_lines(&plain->exchanges, inputs, plain->generators);
  int length = lines.keys.count ? lines.keys.items[0].count : 0;
  bool suits = length && length <= LONGEST_ROW && length * lines.keys.count == inputs;
  for (int i = 0; i < lines.keys.count; i++)
    suits &= lines.keys.items[i].count == length;
  if (!suits)
    return *plain;
  Places counted = {.formula = plain->formula, .arena = arena, .line_length = length};
  for (int i = 0; i < lines.keys.count; i++)
    place_thresholds(&counted, plain, lines.keys.items[i]);
  for (int place = 0; place < inputs; place++)
    PUSH(arena, counted.lits, plain->lits.items[place]);
  for (int g = 0; g < plain->generators.count; g++) {
    Permutation extended = extend(arena, &lines, plain->generators.items[g], inputs);
    if (extended)
      PUSH(arena, counted.generators, extended);
  }
  find_exchanges(&counted);
  return counted;
}

// Where a map takes a place back, the two have been compared already. The thresholds of the first
// line that it moves are in order whether or not the lower ones tie.
static void add_breakers(const Places *places, Ints moves, int *images, Lits *breakers) {
  Formula *formula = places->formula;
  Lit tied = LIT_TRUE;
  int end = 0, first = moves.items[0],
      line_end = first < formula->inputs ? first + places->line_length : 0;
  for (int compared = 0; end < moves.count && compared < MOST_PLACES; end += 2) {
    int place = moves.items[end], to = images[place] = moves.items[end + 1];
    if (images[to] == place)
      continue;
    Lit own = places->lits.items[place], image = places->lits.items[to],
        breaker = formula_any(
            formula, LITS(place < line_end ? LIT_FALSE : lit_not(tied), own, lit_not(image)));
    PUSH(formula->arena, *breakers, breaker);
    tied = formula_and(formula, tied, formula_or(formula, lit_not(own), image));
    compared += place >= line_end;
  }
  for (int i = 0; i < end; i += 2)
    images[moves.items[i]] = moves.items[i];
}

// Of the exchanges that begin at one place, those that take it least far imply most of the rest.
static bool is_near(const Keys *moves, ExchangeClass class, int number) {
  enum { NEAREST = 3 };
  const int *own = moves->keys.items[number].items;
  int nearer = 0;
  for (int i = class.first; i < class.end; i++)
    nearer += moves->keys.items[i].items[0] == own[0] && moves->keys.items[i].items[1] < own[1];
  return nearer < NEAREST;
}

Lits breakers_make(Formula *formula, const int *order, Permutations generators, bool is_thorough) {
  Lits breakers = {0};
  if (!generators.count || formula->inputs < 2)
    return breakers;
  Arena scratch = {.budget = formula->arena->budget};
  Places places = place_inputs(&scratch, formula, order, generators);
  if (!is_thorough && counts_all_inputs(formula))
    places = place_counts_first(&places);
  const Keys *moves = &places.exchanges.moves;
  int *images = permutation_identity(&scratch, places.lits.count);
  for (int c = 0; c < places.exchanges.classes.count; c++) {
    ExchangeClass class = places.exchanges.classes.items[c];
    for (int i = class.first; i < class.end; i++)
      if (is_thorough || is_near(moves, class, i))
        add_breakers(&places, moves->keys.items[i], images, &breakers);
  }
  arena_free(&scratch);
  return breakers;
}
