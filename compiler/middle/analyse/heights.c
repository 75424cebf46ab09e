#include "compiler/middle/analyse/heights.h"

#include "base/bits.h"
#include "compiler/middle/analyse/enclosure.h"
#include "compiler/middle/model/sums.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_HEIGHTS = 4, MOST_LEVELS = 1 << 12, LEAST_WORK = 1 << 20, WORK_FOR_A_TERM = 32 };

// A slot's share of a height: `sign` times its value plus `offset`, or for a bool `offset` if it
// holds.
typedef struct {
  int slot;
  int64_t sign, offset;
  bool is_bool;
} Part;

typedef LIST(Part) Parts;

typedef struct {
  Model *model;
  const uint64_t *start;
  Encloser encloser;
  uint64_t most_work;
  Actions actions;         // the moves, and then the `auto` moves
  int64_t *weights;        // the least of each
  Parts parts;             // of the height in hand
  Enclosure *here, *above; // by slot: the values within one level, and within the one before
  int last_exit;
  LIST(Height) heights;
  uint32_t best; // of their bounds for the start
} Climber;

static int64_t size_of(const Climber *climber, int slot) {
  return climber->model->slots.items[slot].size;
}

static int64_t value_of(Part part, int64_t value) {
  return part.is_bool ? part.offset - !value : part.sign * value + part.offset;
}

// Returns false if no state is so low.
static bool fill_box(const Climber *climber, Enclosure *box, int64_t height) {
  Parts parts = climber->parts;
  bool has_room = true;
  for (int i = 0; i < parts.count; i++)
    box[parts.items[i].slot] = (Enclosure){0, size_of(climber, parts.items[i].slot) - 1};
  for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
    Enclosure *range = &box[part->slot];
    int64_t room = part->is_bool ? height >= part->offset : height - part->offset;
    if (part->sign > 0 && room < range->high)
      range->high = room;
    if (part->sign < 0 && -room > range->low)
      range->low = -room;
    has_room &= range->low <= range->high;
  }
  return has_room;
}

static bool assume_level(Climber *climber, int64_t height) {
  bool has_room = fill_box(climber, climber->here, height);
  encloser_reset(&climber->encloser);
  climber->encloser.work += (uint64_t)climber->parts.count;
  for (int i = 0; has_room && i < climber->parts.count; i++) {
    int slot = climber->parts.items[i].slot;
    encloser_assume(&climber->encloser, model_slot(climber->model, slot), climber->here[slot].low,
                    climber->here[slot].high);
  }
  return has_room;
}

// A move that would take a slot out of its own range is illegal.
static bool may_leave(Climber *climber, const Action *action) {
  for (int i = 0; i < action->updates.count; i++) {
    Update update = action->updates.items[i];
    Enclosure allowed = climber->above[update.slot];
    bool has_floor = allowed.low > 0,
         has_ceiling = allowed.high < size_of(climber, update.slot) - 1;
    Enclosure value =
        has_floor || has_ceiling ? encloser_range(&climber->encloser, update.value) : allowed;
    if ((has_floor && value.low < allowed.low) || (has_ceiling && value.high > allowed.high))
      return encloser_allows(&climber->encloser, action->guard, true);
  }
  climber->encloser.work++;
  return false;
}

static bool has_no_goal(Climber *climber) {
  return !encloser_allows(&climber->encloser, climber->model->goal, true);
}

static bool stays_below(Climber *climber) {
  for (int i = 0; i < climber->actions.count; i++) {
    int action = (climber->last_exit + i) % climber->actions.count;
    if (may_leave(climber, &climber->actions.items[action])) {
      climber->last_exit = action;
      return false;
    }
  }
  return true;
}

// The greatest height in the range that passes the test, with that level assumed. It tries near
// `guess` below the top first. Returns false if it finds none that has a state.
static bool find_level(Climber *climber, bool (*test)(Climber *), Enclosure range, int64_t guess,
                       int64_t *height) {
  int64_t passes = range.low - 1, fails = range.high + 1;
  for (int64_t step = guess; passes + 1 < fails; step = step < TERM_LIMIT / 4 ? 2 * step : step) {
    int64_t tried =
        fails - step > passes + (fails - passes) / 2 ? fails - step : passes + (fails - passes) / 2;
    if (!assume_level(climber, tried) || test(climber))
      passes = tried;
    else
      fails = tried;
  }
  *height = passes;
  return passes >= range.low && assume_level(climber, passes);
}

// The level is assumed. Its bound is the last one's and the lightest way out.
static GrowthLevel make_level(Climber *climber, int64_t height, uint32_t before) {
  uint64_t *exits = NEW_ARRAY(climber->model->arena, uint64_t, climber->actions.count / 64 + 1);
  int64_t lightest = NO_WAY;
  fill_box(climber, climber->above, height);
  for (int i = 0; i < climber->actions.count; i++)
    if (may_leave(climber, &climber->actions.items[i])) {
      bits_add(exits, i);
      lightest = climber->weights[i] < lightest ? climber->weights[i] : lightest;
    }
  return (GrowthLevel){height, lightest == NO_WAY ? NO_WAY : before + (uint32_t)lightest, exits};
}

// Bools that lie in one word, with ascending keys, make one reading.
static Height make_readings(const Climber *climber) {
  Arena *arena = climber->model->arena;
  LIST(HeightReading) readings = {0};
  int64_t *keys = NULL;
  for (int i = 0; i < climber->parts.count; i++) {
    Part part = climber->parts.items[i];
    BitField field = model_field(climber->model, part.slot);
    if (!part.is_bool || !keys || readings.items[readings.count - 1].field.word != field.word ||
        climber->parts.items[i - 1].offset > part.offset) {
      keys = part.is_bool ? NEW_ARRAY(arena, int64_t, 64) : NULL;
      PUSH(arena, readings,
           (HeightReading){keys ? (BitField){.word = field.word} : field, part.sign, part.offset,
                           keys});
    }
    if (keys) {
      keys[field.shift] = part.offset;
      readings.items[readings.count - 1].field.mask |= (uint64_t)1 << field.shift;
    }
  }
  return (Height){.readings = readings.items, .reading_count = (size_t)readings.count};
}

static Enclosure all_heights(const Climber *climber) {
  Enclosure range = {INT64_MAX, INT64_MIN};
  for (int i = 0; i < 2 * climber->parts.count; i++) {
    Part part = climber->parts.items[i / 2];
    int64_t value = value_of(part, i % 2 * (size_of(climber, part.slot) - 1));
    range =
        (Enclosure){value < range.low ? value : range.low, value > range.high ? value : range.high};
  }
  return range;
}

static Height climb(Climber *climber) {
  enum { GREATEST_BOUND = 1 << 20 };
  Height height = make_readings(climber);
  LIST(GrowthLevel) levels = {0};
  Enclosure range = all_heights(climber);
  int64_t level, drop = 1;
  uint32_t bound = 0;
  while (levels.count < MOST_LEVELS && bound < GREATEST_BOUND &&
         climber->encloser.work < climber->most_work &&
         find_level(climber, levels.count ? stays_below : has_no_goal, range, drop, &level)) {
    PUSH(climber->model->arena, levels, make_level(climber, level, bound));
    bound = levels.items[levels.count - 1].bound;
    drop = range.high + 1 - level;
    range.high = level - 1;
  }
  for (int i = 0; i < climber->parts.count; i++) {
    int slot = climber->parts.items[i].slot;
    climber->above[slot] = (Enclosure){0, size_of(climber, slot) - 1};
  }
  height.levels = levels.items;
  height.level_count = (size_t)levels.count;
  return height;
}

// One level says only that the start is no goal.
static void try_height(Climber *climber, Parts parts) {
  climber->parts = parts;
  Height height = parts.count ? climb(climber) : (Height){0};
  const GrowthLevel *level =
      height.level_count ? growth_level(&(Growth){&height, 1}, climber->start) : NULL;
  if (!level || (level == height.levels && level->bound < NO_WAY) ||
      2 * level->bound <= climber->best ||
      (climber->heights.count == MOST_HEIGHTS && level->bound <= climber->best))
    return;
  climber->heights.count -= climber->heights.count == MOST_HEIGHTS;
  PUSH(climber->model->arena, climber->heights, height);
  climber->best = level->bound > climber->best ? level->bound : climber->best;
}

// A variable of ints that have no gaps, or a bool with an int for its key. Else its slot is -1.
static Part part_of(const Model *model, int index) {
  const Unknown *unknown = &model->puzzle->unknowns.items[index];
  int slot = model->unknown_slots[index];
  int64_t size = model->slots.items[slot].size;
  Value first = items_get(unknown->domain, 0), last = items_get(unknown->domain, size - 1);
  bool is_bool = first.kind == VALUE_BOOL && unknown->key.kind == VALUE_INT;
  int64_t offset = is_bool ? unknown->key.number : first.number;
  bool fits = unknown->symbol->kind == SYMBOL_VAR && model->slots.items[slot].bits &&
              size < TERM_LIMIT / 8 && offset > -TERM_LIMIT / 8 && offset < TERM_LIMIT / 8 &&
              (is_bool || (first.kind == VALUE_INT && last.kind == VALUE_INT &&
                           last.number == offset + size - 1));
  return (Part){fits ? slot : -1, 1, offset, is_bool};
}

enum { RISING = 1, FALLING = 2, WITH_BOOLS = 4 };

// Of the unknowns from `first` to before `end`.
static Parts gather(const Model *model, int first, int end, unsigned kinds) {
  Parts parts = {0};
  for (int i = first; i < end; i++) {
    Part part = part_of(model, i);
    if (part.slot >= 0 && kinds & (part.is_bool ? WITH_BOOLS : RISING))
      PUSH(model->arena, parts, part);
    if (part.slot >= 0 && !part.is_bool && kinds & FALLING)
      PUSH(model->arena, parts, (Part){part.slot, -1, -part.offset, false});
  }
  return parts;
}

static void try_single_variables(Climber *climber) {
  Model *model = climber->model;
  TermList read = rewrite_slots_of(model->terms, model->goal);
  for (int i = 0, next = 0; i < model->puzzle->unknowns.count; i++) {
    while (next < read.count && read.items[next]->value < model->unknown_slots[i])
      next++;
    for (unsigned way = RISING;
         way <= FALLING && next < read.count && read.items[next]->value == model->unknown_slots[i];
         way++)
      try_height(climber, gather(model, i, i + 1, way));
  }
}

// Numbers that feed each other, as in a sum of two, grow slowly only together.
static void try_together(Climber *climber, int first, int end) {
  static const unsigned WAYS[] = {RISING, FALLING, RISING | FALLING, RISING | WITH_BOOLS};
  for (int i = 0; i < COUNT_OF(WAYS) && end - first > 1 && !climber->heights.count; i++)
    try_height(climber, gather(climber->model, first, end, WAYS[i]));
}

static Climber climber_new(Model *model, const Aim *weights, const uint64_t *start,
                           Arena *scratch) {
  Climber climber = {.model = model,
                     .start = start,
                     .encloser = encloser_new(scratch),
                     .most_work = LEAST_WORK + WORK_FOR_A_TERM * (uint64_t)model->terms->size,
                     .weights =
                         NEW_ARRAY(scratch, int64_t, model->moves.count + model->reactions.count),
                     .here = NEW_ARRAY(scratch, Enclosure, model->slots.count),
                     .above = NEW_ARRAY(scratch, Enclosure, model->slots.count)};
  for (int i = 0; i < model->moves.count; i++) {
    int64_t least = model_weight(model, weights, &model->moves.items[i])->low;
    climber.weights[i] = least < 0 ? 0 : least < MOST_LEVELS ? least : MOST_LEVELS;
    PUSH(scratch, climber.actions, model->moves.items[i]);
  }
  for (int i = 0; i < model->reactions.count; i++)
    PUSH(scratch, climber.actions, model->reactions.items[i]);
  for (int slot = 0; slot < model->slots.count; slot++)
    climber.above[slot] = (Enclosure){0, model->slots.items[slot].size - 1};
  return climber;
}

Growth analyse_growth(Model *model, const Aim *weights, const uint64_t *start) {
  const Unknown *unknowns = model->puzzle->unknowns.items;
  int count = model->puzzle->unknowns.count;
  if (!count || model->why_boxed)
    return (Growth){0};
  Arena scratch = {.budget = model->puzzle->budget};
  Climber climber = climber_new(model, weights, start, &scratch);
  try_single_variables(&climber);
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && unknowns[end].symbol == unknowns[first].symbol)
      end++;
    try_together(&climber, first, end);
  }
  if (unknowns[0].symbol != unknowns[count - 1].symbol)
    try_together(&climber, 0, count);
  arena_free(&scratch);
  return (Growth){climber.heights.items, (size_t)climber.heights.count};
}
