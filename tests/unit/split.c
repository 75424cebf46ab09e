// The two forms of pending work, on searches whose totals are known.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/hosts.h"
#include "solve/split/parts.h"
#include "solve/split/plan.h"
#include "solve/split/split.h"
#include "tests/unit/unit.h"

enum { PREFIXES = 3000, PREFIX_SUM = PREFIXES * (PREFIXES - 1) / 2, RING = 4000 };

typedef enum { MISHAP_NONE, MISHAP_TIME, MISHAP_DEATH, MISHAP_MEMORY } Mishap;

typedef struct {
  Search search;
  SolveOptions options;
  SplitPlan plan;
  Budget budget;
  Task task;
  Engine engine;
  Mishap mishap; // at prefix or layer number `at`
  uint64_t at;
  uint64_t sum, visits;
  uint64_t totals[2];
} Rig;

static Rig *rig_new(Arena *arena, SplitPlan plan, Mishap mishap, uint64_t at) {
  Rig *rig = NEW(arena, Rig);
  *rig = (Rig){.plan = plan, .budget = budget_start(0, 1 << 30), .mishap = mishap, .at = at};
  rig->budget.host = &POSIX_HOST;
  rig->options.split = &rig->plan;
  rig->search = (Search){.question = NEW(arena, Question),
                         .arena = arena,
                         .budget = &rig->budget,
                         .options = &rig->options};
  rig->task = (Task){&rig->search, .name = "test"};
  rig->engine = (Engine){1, engine_type(1), .task = &rig->task};
  return rig;
}

static void suffer(Rig *rig, uint64_t at) {
  if (at == rig->at && rig->mishap == MISHAP_TIME)
    budget_stop(&rig->budget, STOP_TIME, NULL);
  if (at == rig->at && rig->mishap == MISHAP_MEMORY && !budget_affords(&rig->budget, 3 << 28))
    budget_stop(&rig->budget, STOP_MEMORY, NULL);
  if (at == rig->at && rig->mishap == MISHAP_DEATH)
    raise(SIGKILL);
}

static void add_number(Tallies *rows, size_t row, uint64_t number) {
  mpz_t view;
  tallies_add(rows, row, mpz_roinit_n(view, &(mp_limb_t){number}, 1));
}

static void keep_totals(Rig *rig, Tallies *rows) {
  mpz_t view;
  for (size_t row = 0; row < 2; row++)
    rig->totals[row] = mpz_get_ui(tallies_view(rows, row, view));
  tallies_free(rows);
}

static void sum_prefixes(void *context, Prefixes *prefixes) {
  Rig *rig = context;
  for (uint64_t prefix = 0; prefix < PREFIXES && !rig->budget.stop; prefix++)
    if (prefixes_claim(prefixes)) {
      rig->sum += prefix;
      rig->visits++;
      suffer(rig, prefix);
    }
}

static void collect(void *context, Tallies *rows) {
  Rig *rig = context;
  add_number(rows, 0, rig->sum);
  add_number(rows, 1, rig->visits);
  rig->sum = rig->visits = 0;
}

static bool run_prefixes(Rig *rig) {
  Tallies rows = {.budget = &rig->budget};
  bool is_done = split_prefixes(
      &rig->search, (PrefixSearch){{&rig->engine, .settings = "sum"}, rig, sum_prefixes, collect},
      &rows);
  keep_totals(rig, &rows);
  return is_done;
}

// One token goes round the workers, a layer at a time, and its holder counts the layer.
static void pass_token(void *context, Team *team, Tallies *rows) {
  Rig *rig = context;
  uint64_t state[3] = {0, 0, 0}, token = 0; // the layer, and this worker's two counts
  for (int i = 0; i < team->part_count; i++) {
    const uint64_t *saved = part_take(&team->parts[i]).words;
    state[0] = saved ? saved[0] : state[0];
    for (int j = 1; saved && team_inherits(team, i) && j < 3; j++)
      state[j] += saved[j];
  }
  for (bool has_more = true; has_more; state[0]++) {
    Slice out[8] = {{0}}, in[8];
    int holder = (int)(state[0] % (uint64_t)team->size);
    if (rig->plan.checkpoint && state[0] % 1000 == 500 &&
        !team->save(team, state[0], &(Slice){state, 3}, 1))
      return;
    if (team->rank == team->size - 1)
      suffer(rig, state[0]);
    token = state[0];
    out[(holder + 1) % team->size] = (Slice){&token, team->rank == holder};
    has_more = team->rank == holder && state[0] + 1 < RING;
    if (!team->all_to_all(team, out, in, &has_more))
      return;
    state[1] += in[holder].count ? in[holder].words[0] : 0;
    state[2] += in[holder].count;
  }
  add_number(rows, 0, state[1]);
  add_number(rows, 1, state[2]);
}

static bool run_layers(Rig *rig) {
  Tallies rows = {.budget = &rig->budget};
  bool is_done = split_layers(
      &rig->search, (LayerSearch){{&rig->engine, .settings = "ring"}, rig, pass_token}, &rows);
  keep_totals(rig, &rows);
  return is_done;
}

static SplitPlan with_checkpoint(Arena *arena, const char *folder, int workers) {
  const char *problem;
  Checkpoint *checkpoint =
      checkpoint_open(arena, text_format(arena, "%s/saved", folder), 1, "", &problem);
  assert_null(problem);
  return (SplitPlan){.workers = workers, .checkpoint = checkpoint, .job = "job"};
}

TEST(only_parts_that_are_not_done_are_granted) {
  Parts parts = {arena, 10, .rows.budget = arena->budget};
  parts_mark_done(&parts, (PartRange){6, 8});
  parts_mark_done(&parts, (PartRange){0, 2});
  parts_mark_done(&parts, (PartRange){5, 6});
  assert_int_equal(parts.done.count, 2);
  const PartRange granted[] = {{2, 4}, {4, 5}, {8, 10}, {10, 10}};
  for (int i = 0; i < COUNT_OF(granted); i++) {
    PartRange range = parts_grant(&parts, 2);
    assert_memory_equal(&range, &granted[i], sizeof range);
  }
}

TEST(every_prefix_is_searched_once_by_any_workers_and_shards) {
  for (int workers = 1; workers <= 3; workers++) {
    uint64_t sum = 0, visits = 0;
    for (int shard = 1; shard <= 7; shard++) {
      Rig *rig = rig_new(arena, (SplitPlan){.workers = workers, .shard = shard, .shards = 7},
                         MISHAP_NONE, 0);
      assert_true(run_prefixes(rig));
      assert_in_range(rig->totals[1], PREFIXES / 7, PREFIXES / 7 + 1);
      sum += rig->totals[0];
      visits += rig->totals[1];
    }
    assert_int_equal(sum, PREFIX_SUM);
    assert_int_equal(visits, PREFIXES);
  }
}

TEST(a_worker_that_is_short_of_memory_leaves_the_rest_to_one) {
  Rig *rig = rig_new(arena, (SplitPlan){.workers = 3}, MISHAP_MEMORY, 1234);
  assert_true(run_prefixes(rig));
  assert_int_equal(rig->totals[0], PREFIX_SUM);
}

// The last run would meet a mishap too, if it began again from the start.
TEST(prefixes_resume_exactly_after_a_limit_or_a_lost_worker) {
  char folder[] = "/tmp/pz-split-XXXXXX";
  assert_non_null(mkdtemp(folder));
  Rig *rig = rig_new(arena, with_checkpoint(arena, folder, 1), MISHAP_TIME, 1000);
  assert_false(run_prefixes(rig));
  assert_int_equal(rig->budget.stop, STOP_TIME);
  rig = rig_new(arena, with_checkpoint(arena, folder, 3), MISHAP_DEATH, 2000);
  assert_false(run_prefixes(rig));
  assert_string_equal(rig->budget.stop_reason, "a worker was lost");
  rig = rig_new(arena, with_checkpoint(arena, folder, 2), MISHAP_TIME, 0);
  assert_true(run_prefixes(rig));
  assert_int_equal(rig->totals[0], PREFIX_SUM);
  assert_int_equal(rig->totals[1], PREFIXES);
  checkpoint_remove(rig->plan.checkpoint);
  assert_int_equal(rmdir(folder), 0);
}

TEST(prefixes_are_saved_and_resumed_where_the_host_cannot_fork) {
  char folder[] = "/tmp/pz-split-XXXXXX";
  assert_non_null(mkdtemp(folder));
  Rig *rig = rig_new(arena, with_checkpoint(arena, folder, 3), MISHAP_TIME, 2000);
  rig->budget.host = &SERIAL_HOST;
  assert_false(run_prefixes(rig));
  rig = rig_new(arena, with_checkpoint(arena, folder, 3), MISHAP_TIME, 0);
  rig->budget.host = &SERIAL_HOST;
  assert_true(run_prefixes(rig));
  assert_int_equal(rig->totals[0], PREFIX_SUM);
  assert_int_equal(rig->totals[1], PREFIXES);
  checkpoint_remove(rig->plan.checkpoint);
  assert_int_equal(rmdir(folder), 0);
}

TEST(layers_resume_exactly_after_a_limit_or_a_lost_worker) {
  char folder[] = "/tmp/pz-split-XXXXXX";
  assert_non_null(mkdtemp(folder));
  Rig *rig = rig_new(arena, with_checkpoint(arena, folder, 3), MISHAP_TIME, 1000);
  assert_false(run_layers(rig));
  assert_int_equal(rig->budget.stop, STOP_TIME);
  rig = rig_new(arena, with_checkpoint(arena, folder, 4), MISHAP_DEATH, 3000);
  assert_false(run_layers(rig));
  assert_string_equal(rig->budget.stop_reason, "a worker was lost");
  for (int again = 0; again < 2; again++) {
    rig = rig_new(arena, with_checkpoint(arena, folder, 2), MISHAP_TIME, 2000);
    assert_true(run_layers(rig));
    assert_int_equal(rig->totals[0], RING * (RING - 1) / 2);
    assert_int_equal(rig->totals[1], RING);
  }
  checkpoint_remove(rig->plan.checkpoint);
  assert_int_equal(rmdir(folder), 0);
}
