#include "proof/plays/closed_set.h"

#include <string.h>

const char *const MEASURE_WORDS[MEASURES] = {"moves", "cost", "plays"};

ClosedSet closed_set_new(Puzzle *puzzle, Arena *arena, Value optimum, unsigned kept, int64_t step) {
  return (ClosedSet){.puzzle = puzzle,
                     .arena = arena,
                     .prospects = prospects_new(puzzle, arena, optimum),
                     .spelling = position_text_new(puzzle, arena),
                     .kept = kept,
                     .step = step,
                     .keys.arena = arena,
                     .key.arena = arena};
}

static void end_key(ClosedSet *set, const int64_t *distances) {
  text_add_bytes(&set->key, "", 0);
  for (int i = 0; set->step != 1 && i < MEASURES; i++) {
    text_add_bytes(&set->key, "\n", 1);
    text_add_number(&set->key, set->step ? distances[i] % set->step : distances[i]);
  }
}

void closed_set_take_line(ClosedSet *set, Bytes line, const int64_t *distances) {
  set->key.length = 0;
  text_add_bytes(&set->key, line.data, line.size);
  end_key(set, distances);
}

static int find_cover(const ClosedSet *set, int key, const int64_t *distances, int except) {
  int cover = -1;
  for (int i = key < 0 ? -1 : set->firsts.items[key]; i >= 0; i = set->entries.items[i].next) {
    const int64_t *own = set->entries.items[i].distances;
    if (i == except || own[0] > distances[0] || own[1] > distances[1] || own[2] > distances[2])
      continue;
    if (cover < 0 || !memcmp(own, distances, sizeof(int64_t[MEASURES])))
      cover = i;
  }
  return cover;
}

int closed_set_find(ClosedSet *set, const World *world) {
  set->key.length = 0;
  position_write(&set->spelling, world, closed_set_keeps(set, MEASURE_PLAYS), &set->key);
  end_key(set, world->measures);
  return find_cover(set, interner_find(&set->keys, set->key.chars), world->measures, -1);
}

int closed_set_add(ClosedSet *set, const int64_t *distances) {
  SetEntry entry = {.key = interner_add(&set->keys, set->key.chars)};
  if (entry.key == set->firsts.count)
    PUSH(set->arena, set->firsts, -1);
  memcpy(entry.distances, distances, sizeof entry.distances);
  entry.next = set->firsts.items[entry.key];
  PUSH(set->arena, set->entries, entry);
  return set->firsts.items[entry.key] = set->entries.count - 1;
}

bool closed_set_is_needless(const ClosedSet *set, int entry) {
  const SetEntry *own = &set->entries.items[entry];
  return find_cover(set, own->key, own->distances, entry) >= 0;
}

Bytes closed_set_line(const ClosedSet *set, int entry) {
  const char *key = set->keys.strings.items[set->entries.items[entry].key];
  return (Bytes){key, strcspn(key, "\n")};
}

bool closed_set_world(const ClosedSet *set, int entry, World *world) {
  Bytes line = closed_set_line(set, entry);
  bool is_read = position_read(&set->spelling,
                               arena_string(set->puzzle->eval->arena, line.data, line.size), world);
  memcpy(world->measures, set->entries.items[entry].distances, sizeof world->measures);
  return is_read;
}

Followed closed_set_follow(ClosedSet *set, const World *world, PositionVisitor *visit,
                           void *context) {
  int64_t steps[MEASURES];
  for (int i = 0; i < MEASURES; i++)
    steps[i] = closed_set_keeps(set, i) ? set->step : 1;
  if (conditions_hold(set->puzzle, STMT_GOAL, world, NULL))
    return prospects_at_goal(&set->prospects, world, steps) ? FOLLOWED_TO_GOAL : FOLLOWED;
  World later = *world;
  later.measures[MEASURE_MOVES]++;
  if (!prospects_under_way(&set->prospects, &later))
    return FOLLOWED;
  Moves moves = moves_legal(set->puzzle, world);
  for (int i = 0; i < moves.count; i++) {
    later = moves.items[i].after;
    for (int j = 0; j < MEASURES; j++)
      later.measures[j] = closed_set_keeps(set, j) ? later.measures[j] : 0;
    if (!visit(context, &later))
      return FOLLOWED_IN_PART;
  }
  return FOLLOWED;
}
