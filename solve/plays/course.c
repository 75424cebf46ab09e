// Readies the kernel and the derived rules that every race of a question shares.
#include <stdlib.h>

#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/analyse/quotient.h"
#include "engines/ida/pairs.h"
#include "solve/plays/quests.h"
#include "solve/split/split.h"

// What one instance of a batch hands down to the next.
typedef struct {
  Lore lore;
  Store store;
  Shelf shelf; // unless the batch has one for all its threads
} Legacy;

static void release_legacy(void *kept) {
  store_close(&((Legacy *)kept)->store, false);
  heap_free(kept);
}

const Lore *course_lore(const Search *search) {
  const Legacy *legacy = batch_find(search->options->batch, release_legacy);
  return legacy ? &legacy->lore : NULL;
}

static Legacy *open_legacy(Search *search) {
  Batch *batch = search->options->batch;
  Legacy *legacy = batch_find(batch, release_legacy);
  if (!legacy) {
    if (batch && (legacy = heap_alloc(search->budget->heap, sizeof *legacy)))
      batch_keep(batch, release_legacy, legacy);
    legacy = legacy ? legacy : NEW(search->arena, Legacy);
    legacy->shelf = EMPTY_SHELF;
    legacy->store.shelf = batch && batch->shelf ? batch->shelf : &legacy->shelf;
  }
  legacy->store.threads = split_workers(search);
  store_open(&legacy->store, search->budget);
  return legacy;
}

// A bound is for the contents that each orbit has at the start, so an image must have the same.
static bool keeps_contents(const Outline *outline, Permutation map) {
  for (int slot = 0; slot < outline->model->slots.count; slot++) {
    int image = map[slot];
    if (outline->roles[slot] != outline->roles[image])
      return false;
    if (outline->roles[slot] != ROLE_CELL)
      continue;
    const int *here = outline->orbits.items[outline->orbit_of[slot]].counts,
              *there = outline->orbits.items[outline->orbit_of[image]].counts;
    for (int64_t value = 0; value < outline->model->slots.items[slot].size; value++)
      if (here[value] != there[symmetry_value(outline->model, map, slot, value)])
        return false;
  }
  return true;
}

// The image of a state may be on its way to another target, so there must be only one.
static Permutations symmetries_for_bounds(const Survey *survey) {
  Search *search = survey->search;
  if (survey->outline && (survey->goals.targets.count != 1 || search->space.starts.count != 1))
    return (Permutations){0};
  Permutations maps = plays_symmetries(search), kept = {0};
  for (int i = 0; i < maps.count; i++)
    if (!survey->outline || keeps_contents(survey->outline, maps.items[i]))
      PUSH(search->arena, kept, maps.items[i]);
  return symmetries_as_group(search->model, kept, false);
}

static const Quotient *derive_quotient(const Survey *survey) {
  Search *search = survey->search;
  Model *model = search->model;
  EngineId forced = choice_forced_runner(search);
  Quotient *quotient = survey->quotient;
  if ((forced == ENGINE_ANY || forced == ENGINE_ASTAR) &&
      quotient_add_symmetries(model, symmetries_for_bounds(survey), quotient))
    plays_explain_symmetry(search, quotient);
  return quotient->walker.field.mask || quotient->last.field.mask || quotient->symmetries ? quotient
                                                                                          : NULL;
}

static bool wants_pairs(const Course *course) {
  return course->may_deepen && !(course->quotient && course->quotient->walker.field.mask) &&
         search_uses(course->search, OPTIMISE_PAIRS);
}

uint64_t course_price_of_pairs(const Course *course) {
  return course->has_pairs || !wants_pairs(course) ? 0 : pairs_effort(course->search->model);
}

void course_find_pairs(Course *course) {
  Search *search = course->search;
  if (course->has_pairs || !wants_pairs(course))
    return;
  Aim weights = choice_guiding_weights(search->model);
  Redundancy found = pairs_find(search->model, &weights);
  course->has_pairs = true;
  course->pairs = found.pairs;
  if (found.undoing + found.merging + found.commuting)
    course->about_pairs = text_format(
        search->arena,
        "pairs of moves are left out: %d that undo, %d that merge into one, %d that commute",
        found.undoing, found.merging, found.commuting);
}

bool course_open(Course *course, const Survey *survey) {
  Search *search = survey->search;
  Model *model = search->model;
  Legacy *legacy = open_legacy(search);
  *course =
      (Course){.search = search,
               .lore = &legacy->lore,
               .store = &legacy->store,
               .mirrors = symmetries_of_board(model, search_uses(search, OPTIMISE_AUTOMORPHISMS)),
               .quotient = derive_quotient(survey),
               .may_deepen = true,
               .are_moves_alike = choice_step_weight(model, &survey->weights) == 1,
               .takes_any = choice_guiding_aim(model) == model->aims.count};
  course->mirrors.count = search_uses(search, OPTIMISE_SYMMETRY) ? course->mirrors.count : 1;
  for (int i = 0; i < model->advances.count; i++)
    course->may_deepen &= model->advances.items[i].weight->low > 0;
  if (course->are_moves_alike && !model->has_reverses && survey->goals.are_listed &&
      term_is_true(model->accept))
    analyse_reverse(model);
  model->has_advances = true;
  model->omits_moves = !course->are_moves_alike && model->moves.count;
  model->weighs = false;
  if (course->are_moves_alike && !model->rank_count)
    analyse_rank(model);
  return plays_lower_again(search);
}

void course_close(Course *course, EngineId winner) {
  Search *search = course->search;
  Lore *lore = course->lore;
  const char *bound = course->finest ? guide_describe(course->finest) : NULL;
  if (bound && engine_is_guided(winner))
    search_explain(search, "the lower bound is %s", bound);
  if (bound && course->store->loaded)
    search_explain(search, "%d of its tables came from the cache", course->store->loaded);
  if (course->about_pairs && winner == ENGINE_IDA)
    search_explain(search, "%s", course->about_pairs);
  lore->work += course->credit;
  lore->instances++;
  lore->winner = winner;
  store_close(course->store, lore == course_lore(search));
}
