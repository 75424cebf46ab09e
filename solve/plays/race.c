#include "solve/plays/race.h"

#include "base/activity.h"
#include "solve/split/split.h"

// Designing a level costs about this much work, so a quest does at least as much between two.
enum { WORK_TO_DESIGN = 500000, SPARE_BYTES = 8 << 20, MOST_TO_SETTLE = 8 };

// A race that has taken this much work lends the scout a share of it.
enum { WORK_BEFORE_SCOUT = 1000000000, SCOUTS_SHARE = 16 };

// IDA* calls in other workers once it has done this much.
enum { WORK_BEFORE_SHARING = 100000000 };

static const Estimator NO_ESTIMATOR = {0};

static bool takes_part(const Runner *runner) { return runner->engine != ENGINE_ANY; }

static void enter_quest(const Race *race, Quest *quest) {
  const Course *course = race->course;
  EngineId forced = choice_forced_runner(course->search);
  quest->wide.engine = forced == ENGINE_BOUNDED ? forced : ENGINE_ASTAR;
  quest->wide.is_greedy = course->takes_any;
  quest->wide.only_refutes = forced == ENGINE_IDA;
  quest->awaits_deep = forced == ENGINE_ANY
                           ? course->may_deepen && quest->target && !course->takes_any
                           : forced == ENGINE_IDA;
}

// A table that doubles needs twice its size beside itself.
static bool has_room(const Race *race, const Runner *runner) {
  return budget_affords(race->course->search->budget, 2 * runner->bytes + SPARE_BYTES);
}

// IDA* joins in once the race has done as much work as preparing for it takes, unless it was asked
// for, it won the last instance, or memory is short.
static void consider_deepening(Race *race, Quest *quest) {
  Course *course = race->course;
  if (!quest->awaits_deep ||
      (course->search->options->engine == ENGINE_ANY && course->lore->winner != ENGINE_IDA &&
       has_room(race, &quest->wide) &&
       race->guided.work + race->plain.track.work < course_price_of_pairs(course)))
    return;
  course_find_pairs(course);
  quest->awaits_deep = false;
  quest->deep.engine = ENGINE_IDA;
}

static void raise_guide(Race *race, Quest *quest, int level, uint64_t price) {
  Course *course = race->course;
  if (price)
    plays_progress(course->search, "building tables", "level %d", level);
  Activity before = activity_begin(course->search->budget, "building tables", (Span){0});
  guide_raise(quest->guide, level);
  course->search->budget->activity = before;
  course->credit -= price < course->credit ? price : course->credit;
  if (!course->finest || quest->guide->level >= course->finest->level)
    course->finest = quest->guide;
  if (quest->wide.has_begun && quest->wide.engine == ENGINE_ASTAR)
    quest->wide.best_first.rechecks = true;
  if (level > course->lore->level) {
    course->lore->level = level;
    course->lore->adds = quest->guide->adds;
    course->lore->work = 0;
    course->lore->instances = 0;
  }
}

// Tables that an earlier instance or quest has made are taken up at once.
static void begin_guide(Race *race, Quest *quest) {
  Course *course = race->course;
  Lore *lore = course->lore;
  quest->guide = guide_new(quest->outline, quest->target, course->mirrors, course->store,
                           quest->starts.data.data);
  quest->guide->adds = quest->guide->cast.moves_singly || lore->adds;
  if (lore->level > 0 && guide_price(quest->guide, lore->level) == 0) {
    raise_guide(race, quest, lore->level, 0);
    return;
  }
  if (!course->finest)
    *lore = (Lore){0};
  raise_guide(race, quest, 0, 0);
}

// A search is expected to need as much again as it has had, and each instance still to come as much
// as those before it. Better tables save about half of that.
static uint64_t worth_of_tables(const Course *course) {
  const Lore *lore = course->lore;
  const Batch *batch = course->search->options->batch;
  uint64_t to_come = batch && lore->instances > 1
                         ? lore->work / (uint64_t)(lore->instances + 1) * (uint64_t)batch->remaining
                         : 0;
  return course->credit + to_come / 2;
}

// An engine that was asked for begins with tables of some size, as whoever asks would expect.
// `foreseen` is work that will be done before the next chance to make any. Tables that another
// thread has found worth making are better helped with than waited for.
static void consider_tables(Race *race, Quest *quest, uint64_t foreseen) {
  Course *course = race->course;
  Guide *guide = quest->guide;
  int level = guide->level + 1;
  uint64_t allowance = course->search->options->engine == ENGINE_ANY ? 0 : WORK_TO_DESIGN;
  if (level == GUIDE_LEVELS || quest->work + allowance < WORK_TO_DESIGN * (uint64_t)level)
    return;
  if (course->lore->level > level && guide_price(guide, course->lore->level) == 0)
    level = course->lore->level;
  uint64_t price = guide_price(guide, level);
  if (price <= worth_of_tables(course) + allowance + foreseen / 2 ||
      (price != TOO_DEAR && guide_is_under_way(guide, level)))
    raise_guide(race, quest, level, price);
}

static void keep_play(Race *race, const Runner *runner, const States *starts) {
  int64_t cost = runner_standing(runner)->cost;
  if ((race->trail.count && cost >= race->cost) ||
      (cost > race->ceiling && !race->course->takes_any))
    return;
  budget_release(race->course->search->budget, &race->trail.data);
  race->trail = runner_trail(race->course, runner, starts);
  race->cost = cost;
  race->winner = runner->engine;
}

static void end_quest(Quest *quest) {
  quest->is_over = true;
  runner_retire(&quest->wide);
  runner_retire(&quest->deep);
}

// Where memory is short, the plain search goes first, then A* gives way to a search that keeps only
// states, and that to IDA*. The last one left runs on, and may meet the limit.
static void make_room(Race *race, Quest *quest) {
  const Course *course = race->course;
  Runner *wide = &quest->wide;
  if (!wide->has_begun || choice_forced_runner(course->search) != ENGINE_ANY ||
      has_room(race, wide))
    return;
  if (takes_part(&race->plain) && race->plain.bytes > wide->bytes / 2) {
    runner_retire(&race->plain);
  } else if (wide->engine == ENGINE_ASTAR && course->are_moves_alike && !course->takes_any) {
    runner_retire(wide);
    wide->engine = ENGINE_BOUNDED;
  } else if (takes_part(&quest->deep)) {
    runner_retire(wide);
  }
}

static Runner *next_runner(Quest *quest) {
  if (!takes_part(&quest->wide) || !takes_part(&quest->deep))
    return takes_part(&quest->wide) ? &quest->wide : &quest->deep;
  if (quest->wide.only_refutes)
    return quest->wide.track.work * 8 < quest->deep.track.work ? &quest->wide : &quest->deep;
  return track_prefers_second(&quest->deep.track, &quest->wide.track) ? &quest->wide : &quest->deep;
}

// Only IDA* can use more workers, or go on from a checkpoint, which counts as three more.
static void favour_deepening(Race *race, Quest *quest) {
  const Search *search = race->course->search;
  if (!takes_part(&quest->deep) || quest->work < WORK_BEFORE_SHARING)
    return;
  quest->deep.track.helpers = split_planned_workers(search) - 1 + 3 * split_has_checkpoint(search);
  race->guided.helpers = next_runner(quest) == &quest->deep ? quest->deep.track.helpers : 0;
}

static bool is_behind(const Runner *runner, const Track *leader) {
  return !takes_part(runner) || runner->only_refutes || track_leads(leader, &runner->track);
}

// A round that is shared out cannot be broken off, so IDA* must have shown that it is the best.
static bool shares_round(const Race *race, Quest *quest) {
  const Search *search = race->course->search;
  const Track *deep = &quest->deep.track;
  if (!split_is_wanted(search) || split_is_shard(search) || next_runner(quest) != &quest->deep)
    return false;
  return split_is_eager(search) ||
         (deep->work > WORK_BEFORE_SHARING && is_behind(&quest->wide, deep) &&
          is_behind(&race->plain, &race->guided));
}

static void run_quest(Race *race, Quest *quest) {
  Course *course = race->course;
  consider_deepening(race, quest);
  if (quest->target && !quest->guide)
    begin_guide(race, quest);
  favour_deepening(race, quest);
  if (quest->guide && !course->search->budget->stop)
    consider_tables(race, quest,
                    shares_round(race, quest) ? track_forecast(&quest->deep.track) : 0);
  make_room(race, quest);
  Runner *runner = next_runner(quest);
  uint64_t work =
      runner_run(course, runner,
                 (Errand){.starts = &quest->starts,
                          .estimator = quest->guide ? &quest->guide->estimator : &NO_ESTIMATOR,
                          .is_shared = shares_round(race, quest),
                          .quest = (int)(quest - race->quests.items)});
  quest->work += work;
  course->credit += work;
  race->guided.work += work;
  const Standing *standing = runner_standing(runner);
  if (course->search->budget->stop)
    return;
  if (runner->only_refutes && standing->bound != NO_PLAY) {
    if (standing->trail.count)
      runner_retire(runner);
    return;
  }
  if (standing->bound > quest->bound) {
    quest->bound = standing->bound;
    quest->work_to_bound = quest->work;
  }
  if (standing->trail.count)
    keep_play(race, runner, &quest->starts);
  if (standing_is_final(standing))
    end_quest(quest);
}

// Returns false, with the budget as it was, if even the workers together have too little memory.
static bool share_plain(Race *race) {
  Budget *budget = race->course->search->budget;
  int64_t most = race->trail.count && race->cost <= race->ceiling ? race->cost - 1 : race->ceiling;
  share_breadth(race->course->search, &race->plain.breadth, most);
  int64_t bound = race->plain.breadth.standing.bound;
  race->bound = bound > race->bound ? bound : race->bound;
  return !budget_recover_from_lack_of_memory(budget);
}

static bool shares_plain(const Race *race) {
  const Search *search = race->course->search;
  return race->plain.has_begun && !race->course->takes_any &&
         share_breadth_suits(search, &race->plain.breadth) &&
         (split_is_eager(search) || track_leads(&race->plain.track, &race->guided));
}

static void run_plain(Race *race) {
  Runner *plain = &race->plain;
  bool goes_on = true;
  if (shares_plain(race))
    goes_on = share_plain(race);
  else if (!plain->has_begun || has_room(race, plain))
    runner_run(race->course, plain, (Errand){.starts = race->starts, .goals = race->goals});
  else
    goes_on = false;
  const Standing *standing = runner_standing(plain);
  if (race->course->search->budget->stop)
    return;
  race->bound = standing->bound > race->bound ? standing->bound : race->bound;
  if (standing->trail.count) {
    keep_play(race, plain, race->starts);
    race->bound = standing->cost;
  }
  if (!goes_on)
    runner_retire(plain);
}

static bool is_scout_next(Race *race, Quest *quest) {
  const Course *course = race->course;
  if (!race->scouted && quest->guide && race->guided.work > WORK_BEFORE_SCOUT &&
      !course->takes_any && !race->wants_targets &&
      !value_defined(collector_result(course->search)->best)) {
    race->scouted = quest;
    race->scout = (Runner){.engine = ENGINE_ASTAR, .is_greedy = true};
  }
  return takes_part(&race->scout) && race->scout.track.work * SCOUTS_SHARE < race->guided.work;
}

static void run_scout(Race *race) {
  Search *search = race->course->search;
  const Quest *quest = race->scouted;
  Runner *scout = &race->scout;
  runner_run(race->course, scout,
             (Errand){.starts = &quest->starts, .estimator = &quest->guide->estimator});
  const Standing *standing = runner_standing(scout);
  States trail =
      standing->trail.count ? runner_trail(race->course, scout, &quest->starts) : (States){0};
  if (trail.count)
    plays_offer_interim(search, &trail);
  budget_release(search->budget, &trail.data);
  if (standing_is_final(standing) || !has_room(race, scout))
    runner_retire(scout);
}

// A bound that was hard to prove is near the optimum, so quests with the same bound share the work
// as they have so far.
static double growth_of(const Quest *quest) {
  return (double)quest->work / (double)(quest->work_to_bound + 1);
}

// The one with the least bound; NULL if all are over.
static Quest *next_quest(Race *race) {
  Quest *next = NULL;
  for (Quest *quest = race->quests.items; quest < race->quests.items + race->quests.count; quest++)
    if (!quest->is_over && (!next || quest->bound < next->bound ||
                            (quest->bound == next->bound && growth_of(quest) < growth_of(next))))
      next = quest;
  return next;
}

static bool is_decided(const Race *race) {
  return race->bound == NO_PLAY || race->bound > race->ceiling ||
         (race->trail.count && (race->course->takes_any || race->cost <= race->bound));
}

// Without bounds to compare, the two sides share the work evenly.
static bool is_plain_next(const Race *race) {
  if (!takes_part(&race->plain))
    return false;
  return race->course->takes_any ? race->plain.track.work < race->guided.work
                                 : track_prefers_second(&race->guided, &race->plain.track);
}

// Counting the best plays is slower for each target that may have one.
static void settle_targets(Race *race) {
  int open = 0;
  for (int i = 0; i < race->quests.count; i++)
    open += race->quests.items[i].bound <= race->cost;
  for (Quest *quest; open > MOST_TO_SETTLE && (quest = next_quest(race)) &&
                     quest->bound <= race->cost && !race->course->search->budget->stop;)
    run_quest(race, quest);
}

void race_run(Race *race) {
  Search *search = race->course->search;
  for (int i = 0; i < race->quests.count; i++)
    enter_quest(race, &race->quests.items[i]);
  if (race->course->are_moves_alike && choice_forced_runner(search) == ENGINE_ANY)
    race->plain.engine = race->goals ? ENGINE_TWO_WAY : ENGINE_BREADTH;
  while (!search->budget->stop) {
    Quest *quest = next_quest(race);
    int64_t bound = quest ? quest->bound : race->trail.count ? race->cost : NO_PLAY;
    track_note(search->arena, &race->guided, bound, race->guided.work);
    race->bound = bound > race->bound ? bound : race->bound;
    if (is_decided(race))
      break;
    plays_progress(search, "searching", "at least %lld", (long long)race->bound);
    if (is_scout_next(race, quest))
      run_scout(race);
    else if (is_plain_next(race))
      run_plain(race);
    else
      run_quest(race, quest);
  }
  runner_retire(&race->plain);
  runner_retire(&race->scout);
  if (race->wants_targets && race->trail.count && engine_is_guided(race->winner))
    settle_targets(race);
}

void race_free(Race *race) {
  Budget *budget = race->course->search->budget;
  for (int i = 0; i < race->quests.count; i++) {
    end_quest(&race->quests.items[i]);
    budget_release(budget, &race->quests.items[i].starts.data);
  }
  budget_release(budget, &race->trail.data);
}
