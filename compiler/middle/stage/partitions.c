// Stages partitions: `components`, and the values of `partitions` and `regions`.
//
// Each item has a set of its own, the part that it is in. The partition holds that set if the item
// is the first there, so no two parts need be compared or sorted.
#include "compiler/middle/stage/staged.h"

// That the member is there, and its part has none before it (`side` is -1) or after it (1).
static Term *is_outermost(Stager *stager, Entry member, const Staged *part, int side) {
  Entries entries = staged_as_set(stager, part, true)->entries;
  TermList each = {0};
  PUSH(stager->arena, each, member.guard);
  for (int i = 0; i < entries.count; i++)
    if (side * value_compare(entries.items[i].item->value, member.item->value) > 0)
      PUSH(stager->arena, each, term_not(stager->terms, entries.items[i].guard));
  return term_all(stager->terms, each);
}

// A search that goes through the members in order knows a part's last long before its first.
Term *stage_count_parts(Stager *stager, const StagedPartition *partition) {
  Term *count = partition->network ? network_count_parts(stager, partition->network) : NULL;
  if (count)
    return count;
  TermList lasts = {0};
  for (int i = 0; i < partition->members.count; i++)
    PUSH(stager->arena, lasts,
         is_outermost(stager, partition->members.items[i], partition->parts[i], 1));
  return term_sum(stager->terms, lasts);
}

const Staged *staged_partition(Stager *stager, StagedPartition given) {
  const StagedPartition *partition = arena_copy(stager->arena, &given, sizeof given);
  Entries members = given.members;
  const Staged **parts = given.parts;
  Staged whole = {.kind = STAGED_SET, .distinct = true, .ascending = true, .partition = partition};
  for (int i = 0; i < members.count && stager_spend(stager, 1); i++) {
    if (!parts[i])
      return NULL;
    if (parts[i]->kind == STAGED_SET) {
      Staged *part = arena_copy(stager->arena, staged_as_set(stager, parts[i], true), sizeof *part);
      part->partition = partition;
      part->seed = members.items[i].item;
      parts[i] = part;
    }
    PUSH(stager->arena, whole.entries,
         (Entry){is_outermost(stager, members.items[i], parts[i], -1), parts[i]});
  }
  return stager->stuck ? NULL : staged_collection(stager, whole);
}

Entries staged_parts_by_member(Stager *stager, const StagedPartition *partition) {
  Entries entries = {0};
  for (int i = 0; i < partition->members.count; i++)
    PUSH(stager->arena, entries, (Entry){partition->members.items[i].guard, partition->parts[i]});
  return entries;
}

Term *stage_same_part(Stager *stager, const Staged *a, const Staged *b) {
  return a->seed && b->seed && a->partition == b->partition ? staged_member(stager, b->seed, a)
                                                            : NULL;
}

// Of a partition, the candidates are its members, and else the sets themselves.
const Staged *stage_part_of(Stager *stager, const Staged *sets, const Staged *item) {
  const StagedPartition *partition = sets->seed ? NULL : sets->partition;
  Entries candidates = partition
                           ? partition->members
                           : (staged_type(sets) == VALUE_SET ? staged_as_set(stager, sets, false)
                                                             : staged_open(stager, sets))
                                 ->entries;
  Entries found = {0};
  for (int i = 0; i < candidates.count && stager_spend(stager, !partition); i++) {
    Entry entry = candidates.items[i];
    Term *has = partition ? staged_equal(stager, item, entry.item)
                          : staged_member(stager, item, entry.item);
    if (!term_is_false(has))
      PUSH(stager->arena, found,
           (Entry){term_and(stager->terms, entry.guard, has),
                   partition ? partition->parts[i] : entry.item});
  }
  const Staged *list = staged_collection(stager, (Staged){.kind = STAGED_LIST, .entries = found});
  return list ? stage_apply(stager, OP_ONLY, &list, 1) : NULL;
}

static int place_of(const StagedPartition *partition, Value member) {
  int place = 0;
  while (!value_equal(partition->members.items[place].item->value, member))
    place++;
  return place;
}

// The pairs are constants, and are of members.
Term *stage_apart(Stager *stager, const Staged *sets, const Staged *pairs) {
  const StagedPartition *partition = sets->partition;
  Entries entries = staged_open(stager, pairs)->entries;
  if (!partition) {
    stager_stuck(stager, "its parts have no shape");
    return stager->terms->zero;
  }
  Links gaps = {0};
  TermList each = {0};
  for (int i = 0; i < entries.count && stager_spend(stager, 1); i++) {
    Value pair = entries.items[i].item->value;
    Link gap = {place_of(partition, items_get(pair, 0)), place_of(partition, items_get(pair, 1)),
                entries.items[i].guard};
    Term *is_joined =
        staged_member(stager, partition->members.items[gap.b].item, partition->parts[gap.a]);
    PUSH(stager->arena, gaps, gap);
    PUSH(stager->arena, each,
         term_not(stager->terms, term_and(stager->terms, gap.open, is_joined)));
  }
  Term *plain = partition->network ? network_keeps_apart(stager, partition->network, gaps) : NULL;
  return plain ? plain : term_all(stager->terms, each);
}
