#include "compiler/forms/bounds/cast.h"

#include <stdlib.h>

#include "runtime/bounds/crowd.h"

enum { FAR_APART = 1000 };

static bool shifts_only(const Clause *clause, int value) {
  return clause->to != clause->slot && domain_only(&clause->allowed) == value;
}

static bool is_in_every_shift(const Outline *outline, int value) {
  for (int i = 0; i < outline->operators.count; i++) {
    const Operator *op = &outline->operators.items[i];
    bool shifts = false, has_it = false;
    for (int j = 0; j < op->clauses.count; j++) {
      shifts |= op->clauses.items[j].to != op->clauses.items[j].slot;
      has_it |= shifts_only(&op->clauses.items[j], value);
    }
    if (shifts && !has_it)
      return false;
  }
  return true;
}

int cast_filler(const Outline *outline) {
  for (int value = 0; outline->orbits.count && value < WIDEST_DOMAIN; value++)
    if (is_in_every_shift(outline, value))
      return value;
  return -1;
}

static int changing_operators(const Outline *outline, int slot, int *demands) {
  int count = 0;
  for (int i = 0; i < outline->operators.count; i++) {
    const Operator *op = &outline->operators.items[i];
    for (int j = 0; j < op->clauses.count; j++)
      if (op->clauses.items[j].slot == slot && clause_changes(&op->clauses.items[j])) {
        count++;
        *demands = op->clauses.count > *demands ? op->clauses.count : *demands;
      }
  }
  return count;
}

static void find_helper(Arena *arena, Cast *cast, int filler) {
  const Outline *outline = cast->outline;
  int gaps = 0, demands = 0;
  for (int slot = 0; slot < outline->model->slots.count && !cast->helper.count; slot++)
    if (outline->roles[slot] == ROLE_VARIABLE &&
        changing_operators(outline, slot, &demands) == outline->operators.count)
      PUSH(arena, cast->helper, (Subject){.slot = slot});
  for (int i = 0; filler >= 0 && i < outline->orbits.count; i++)
    gaps += outline->orbits.items[i].slots.count > 1 ? outline->orbits.items[i].counts[filler] : 0;
  for (int i = 0; gaps == 1 && i < outline->orbits.count && !cast->helper.count; i++)
    if (outline->orbits.items[i].slots.count > 1 && outline->orbits.items[i].counts[filler])
      PUSH(arena, cast->helper, (Subject){-1, i, filler});
}

static int helper_slot(const Cast *cast) {
  return cast->helper.count ? cast->helper.items[0].slot : -1;
}

static void find_payers(Arena *arena, Cast *cast, int filler) {
  const Outline *outline = cast->outline;
  cast->payers = NEW_ARRAY(arena, int, outline->operators.count);
  cast->moves_singly = true;
  for (int i = 0; i < outline->operators.count; i++) {
    cast->payers[i] = -1;
    for (int j = outline->operators.items[i].clauses.count - 1; j >= 0; j--) {
      const Clause *clause = &outline->operators.items[i].clauses.items[j];
      if (outline->roles[clause->slot] == ROLE_NONE || !clause_changes(clause) ||
          clause->slot == helper_slot(cast) || (filler >= 0 && shifts_only(clause, filler)))
        continue;
      cast->moves_singly &= cast->payers[i] < 0;
      cast->payers[i] = clause->slot;
    }
  }
}

static void add_content(Arena *arena, Cast *cast, Subject subject) {
  const Orbit *orbit = &cast->outline->orbits.items[subject.orbit];
  int homes = 0, anchor = orbit->slots.items[0], count = orbit->counts[subject.value];
  for (int i = 0; i < orbit->slots.count; i++)
    if (domain_has(&cast->target[orbit->slots.items[i]], subject.value) && homes++ == 0)
      anchor = orbit->slots.items[i];
  if (count == 1)
    PUSH(arena, cast->members, (Member){subject, anchor, homes < orbit->slots.count, 0});
  else if (count <= LARGEST_CROWD && homes < orbit->slots.count)
    PUSH(arena, cast->crowds, subject);
}

static void add_members(Arena *arena, Cast *cast, int filler) {
  const Outline *outline = cast->outline;
  for (int slot = 0; slot < outline->model->slots.count; slot++) {
    Member member = {.subject.slot = slot, .anchor = slot};
    if (outline->roles[slot] != ROLE_VARIABLE || slot == helper_slot(cast))
      continue;
    member.has_goal = domain_size(&cast->target[slot]) < domain_size(&outline->legal[slot]);
    changing_operators(outline, slot, &member.demands);
    PUSH(arena, cast->members, member);
  }
  for (int i = 0; i < outline->orbits.count; i++)
    for (int value = 0; outline->orbits.items[i].slots.count > 1 && value < WIDEST_DOMAIN; value++)
      if (outline->orbits.items[i].counts[value] && value != filler)
        add_content(arena, cast, (Subject){-1, i, value});
}

// Two slots are one apart if a move has to do with both. The helper is next to everything, so it
// does not count. Each pass over the operators goes one further.
static int *distances_from(Arena *arena, const Cast *cast, int anchor) {
  const Outline *outline = cast->outline;
  int *distances = NEW_ARRAY(arena, int, outline->model->slots.count);
  for (int slot = 0; slot < outline->model->slots.count; slot++)
    distances[slot] = slot == anchor ? 0 : FAR_APART;
  for (int reached = 0, grew = 1; grew && !budget_spent(outline->model->puzzle->budget);
       reached++) {
    grew = 0;
    for (int i = 0; i < outline->operators.count; i++) {
      const Operator *op = &outline->operators.items[i];
      bool is_near = false;
      for (int j = 0; j < op->clauses.count; j++)
        is_near |= distances[op->clauses.items[j].slot] == reached;
      for (int j = 0; is_near && j < op->clauses.count; j++) {
        int slot = op->clauses.items[j].slot;
        if (distances[slot] == FAR_APART && slot != helper_slot(cast))
          distances[slot] = grew = reached + 1;
      }
    }
  }
  return distances;
}

static bool anyone_has_goal(const Cast *cast) {
  for (int i = 0; i < cast->members.count; i++)
    if (cast->members.items[i].has_goal)
      return true;
  return cast->crowds.count > 0;
}

// By their homes, so that targets which fill the same cells get the same groups, and the same
// tables.
static int compare_members(const void *left, const void *right) {
  const Member *a = left, *b = right;
  return a->anchor != b->anchor ? a->anchor - b->anchor : a->subject.value - b->subject.value;
}

static int find_gap_home(const Cast *cast) {
  if (!cast->helper.count || helper_slot(cast) >= 0)
    return -1;
  Subject gap = cast->helper.items[0];
  const Orbit *orbit = &cast->outline->orbits.items[gap.orbit];
  int home = -1, homes = 0;
  for (int i = 0; i < orbit->slots.count; i++)
    if (domain_has(&cast->target[orbit->slots.items[i]], gap.value) && homes++ == 0)
      home = orbit->slots.items[i];
  return homes == 1 ? home : -1;
}

// Where only the helper has a goal, it is a member like the rest.
Cast cast_choose(Arena *arena, const Outline *outline, Target target) {
  Cast cast = {.outline = outline, .target = target};
  int filler = cast_filler(outline);
  find_helper(arena, &cast, filler);
  add_members(arena, &cast, filler);
  if (!anyone_has_goal(&cast)) {
    cast.helper.count = cast.members.count = 0;
    add_members(arena, &cast, filler = -1);
  }
  find_payers(arena, &cast, filler);
  cast.gap_home = find_gap_home(&cast);
  if (cast.members.count)
    qsort(cast.members.items, (size_t)cast.members.count, sizeof(Member), compare_members);
  cast.distances = NEW_ARRAY(arena, int *, cast.members.count);
  for (int i = 0; i < cast.members.count; i++)
    cast.distances[i] = distances_from(arena, &cast, cast.members.items[i].anchor);
  return cast;
}

static bool subject_equal(Subject a, Subject b) {
  return a.slot == b.slot && (a.slot >= 0 || (a.orbit == b.orbit && a.value == b.value));
}

bool subjects_have(Subjects subjects, Subject subject) {
  for (int i = 0; i < subjects.count; i++)
    if (subject_equal(subjects.items[i], subject))
      return true;
  return false;
}

int cast_anchor(const Cast *cast, Subject subject) {
  for (int i = 0; i < cast->members.count; i++)
    if (subject_equal(cast->members.items[i].subject, subject))
      return cast->members.items[i].anchor;
  return 0;
}

Subject cast_mirror(const Cast *cast, Permutation map, Subject subject) {
  const Member *members = cast->members.items;
  int image = -1;
  for (int i = 0; i < cast->members.count; i++)
    image = members[i].has_goal && subject_equal(members[i].subject, subject) ? members[i].anchor
                                                                              : image;
  for (int i = 0; i < cast->members.count; i++)
    if (members[i].has_goal && map[members[i].anchor] == image)
      return members[i].subject;
  return subject;
}
