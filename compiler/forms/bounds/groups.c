#include "compiler/forms/bounds/groups.h"

#include "runtime/tables/queue.h"

// With more members than this, only the most remote is tried as the first of a group.
enum { MOST_SEEDS = 64 };

typedef struct {
  int members[MOST_TOKENS], count;
  int64_t spread; // the sum of the distances between them
} Group;

typedef struct {
  const Cast *cast;
  bool adds;
  int64_t room; // for the members of one group, in states
  bool *placed;
  int64_t *remoteness; // by member: the sum of its distances from those not yet placed
} Grouper;

static int distance(const Cast *cast, int a, int b) {
  return cast->distances[a][cast->members.items[b].anchor];
}

static int64_t places_of(const Cast *cast, int member) {
  return subject_places(cast->outline, cast->members.items[member].subject);
}

static bool is_due(const Grouper *grouper, int member) {
  return grouper->cast->members.items[member].has_goal && !grouper->placed[member];
}

// -1 if the member is in the group.
static int64_t distance_from_group(const Cast *cast, const Group *group, int member) {
  int64_t sum = 0;
  for (int i = 0; i < group->count; i++) {
    if (group->members[i] == member)
      return -1;
    sum += distance(cast, group->members[i], member);
  }
  return sum;
}

// Those that still need a group come first, then the nearest to this one. Next come the most
// remote from the rest, so that what is left stays in one piece. Returns -1 if none fits.
static int choose_member(const Grouper *grouper, const Group *group, int64_t room) {
  enum { CRITERIA = 4 };
  const Cast *cast = grouper->cast;
  int64_t least[CRITERIA] = {0};
  int best = -1;
  for (int i = 0; i < cast->members.count; i++) {
    int64_t key[CRITERIA] = {!is_due(grouper, i), distance_from_group(cast, group, i),
                             -grouper->remoteness[i], -cast->members.items[i].demands};
    if (key[1] < 0 || (grouper->adds && grouper->placed[i]) || places_of(cast, i) > room ||
        (best >= 0 && queue_compare_keys(key, least, CRITERIA) >= 0))
      continue;
    best = i;
    for (int k = 0; k < CRITERIA; k++)
      least[k] = key[k];
  }
  return best;
}

static Group grow_group(const Grouper *grouper, int seed) {
  Group group = {0};
  int64_t room = grouper->room;
  for (int next = seed; next >= 0 && group.count + 1 < MOST_TOKENS;
       next = choose_member(grouper, &group, room)) {
    group.spread += distance_from_group(grouper->cast, &group, next);
    group.members[group.count++] = next;
    room /= places_of(grouper->cast, next);
  }
  return group;
}

// Of the groups that are most compact, the most remote; none if no member is due.
static Group best_group(const Grouper *grouper) {
  enum { CRITERIA = 4 };
  const Cast *cast = grouper->cast;
  int first = choose_member(grouper, &(Group){0}, INT64_MAX);
  int64_t least[CRITERIA] = {0};
  Group best = {0};
  for (int seed = 0; seed < cast->members.count; seed++) {
    if (!is_due(grouper, seed) || (seed != first && cast->members.count > MOST_SEEDS))
      continue;
    Group group = grow_group(grouper, seed);
    int64_t key[CRITERIA] = {-group.count, group.spread, 0, 0};
    for (int i = 0; i < group.count; i++) {
      key[2] -= grouper->remoteness[group.members[i]];
      key[3] -= cast->members.items[group.members[i]].demands;
    }
    if (best.count && queue_compare_keys(key, least, CRITERIA) >= 0)
      continue;
    best = group;
    for (int k = 0; k < CRITERIA; k++)
      least[k] = key[k];
  }
  return best;
}

static int64_t spread_of(const Cast *cast, const Group *group) {
  int64_t spread = 0;
  for (int i = 0; i < group->count; i++)
    for (int j = 0; j < i; j++)
      spread += distance(cast, group->members[i], group->members[j]);
  return spread;
}

// The last groups get what is left, so two may do better by an exchange. Returns whether they did.
static bool exchange(const Cast *cast, Group *a, Group *b) {
  for (int i = 0; i < a->count; i++)
    for (int j = 0; j < b->count; j++) {
      Group new_a = *a, new_b = *b;
      new_a.members[i] = b->members[j];
      new_b.members[j] = a->members[i];
      new_a.spread = spread_of(cast, &new_a);
      new_b.spread = spread_of(cast, &new_b);
      if (places_of(cast, a->members[i]) == places_of(cast, b->members[j]) &&
          new_a.spread + new_b.spread < a->spread + b->spread) {
        *a = new_a;
        *b = new_b;
        return true;
      }
    }
  return false;
}

static void place(Grouper *grouper, int member) {
  for (int i = 0; !grouper->placed[member] && i < grouper->cast->members.count; i++)
    grouper->remoteness[i] -= distance(grouper->cast, member, i);
  grouper->placed[member] = true;
}

static Subjects subjects_of(Arena *arena, const Cast *cast, const Group *group) {
  Subjects subjects = {0};
  if (cast->helper.count)
    PUSH(arena, subjects, cast->helper.items[0]);
  for (int i = 0; i < group->count; i++)
    PUSH(arena, subjects, cast->members.items[group->members[i]].subject);
  return subjects;
}

Groups groups_choose(Arena *arena, const Cast *cast, int64_t most_states, bool adds) {
  int count = cast->members.count;
  Grouper grouper = {
      cast, adds,
      most_states / (cast->helper.count ? subject_places(cast->outline, cast->helper.items[0]) : 1),
      NEW_ARRAY(arena, bool, count), NEW_ARRAY(arena, int64_t, count)};
  for (int i = 0; i < count * count; i++)
    grouper.remoteness[i % count] += distance(cast, i / count, i % count);
  LIST(Group) made = {0};
  for (Group group; (group = best_group(&grouper)).count;) {
    PUSH(arena, made, group);
    for (int i = 0; i < group.count; i++)
      place(&grouper, group.members[i]);
  }
  for (bool changed = adds && count <= MOST_SEEDS; changed;) {
    changed = false;
    for (int i = 0; i < made.count; i++)
      for (int j = 0; j < i; j++)
        changed |= exchange(cast, &made.items[i], &made.items[j]);
  }
  Groups groups = {0};
  for (int i = 0; i < made.count; i++)
    PUSH(arena, groups, subjects_of(arena, cast, &made.items[i]));
  return groups;
}
