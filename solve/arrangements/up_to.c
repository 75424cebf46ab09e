// The maps of a question's `up to`, as permutations of its formula's inputs.
#include "base/group/group.h"
#include "compiler/forms/symmetry/automorphism.h"
#include "compiler/forms/symmetry/breakers.h"
#include "compiler/meaning/puzzle/relabelling.h"
#include "solve/arrangements/finder.h"

enum { MOST_WORK = 200 << 20 };

Permutations symmetries_of_classes(const Search *search, const Problem *problem) {
  const Classes *classes = &search->classes;
  if (!finder_may_look(search, problem) || classes->group.count < 2)
    return (Permutations){0};
  Finder finder = finder_new(problem->model->arena, problem);
  int64_t work = MOST_WORK;
  Group *proved = group_new(finder.arena, problem->formula->inputs + 1, finder.found, -1, &work);
  for (int i = 0; i < classes->group.count && finder.work < MOST_WORK; i++) {
    if (!finder_map_board(&finder, classes, &classes->group.items[i]))
      continue;
    if (!group_has(proved, finder.images)) {
      if (!finder_proves(&finder))
        continue;
      group_add(proved, finder.images, &work);
    }
    finder_keep(&finder);
  }
  return finder.found;
}

// By variable, the literal that a map makes of it; NULL if some input has no image.
static const Lit *map_literals(Finder *finder, const Classes *classes, const Symmetry *map) {
  int inputs = finder->problem->formula->inputs;
  finder->flips = NEW_ARRAY(finder->arena, bool, inputs + 1);
  if (!finder_map_board(finder, classes, map))
    return NULL;
  Lit *lits = NEW_ARRAY(finder->arena, Lit, inputs + 1);
  for (int input = 0; input <= inputs; input++)
    lits[input] = lit_of(finder->images[input]) | finder->flips[input];
  return lits;
}

bool symmetries_keep_classes(const Search *search, const Problem *problem) {
  Symmetries generators = search->classes.permuted->generators;
  Arena scratch = {.budget = search->budget};
  Finder finder = finder_new(&scratch, problem);
  bool keeps = finder_may_look(search, problem);
  for (int i = 1; keeps && i < generators.count; i++) {
    const Lit *images = map_literals(&finder, &search->classes, &generators.items[i]);
    keeps = images && formula_is_kept_by(problem->formula, images) && !budget_spent(search->budget);
  }
  arena_free(&scratch);
  return keeps;
}

static bool try_exchange(Finder *finder, const Classes *classes, Value labels, int a, int b) {
  Value *images = NEW_ARRAY(finder->arena, Value, classes->puzzle->question->label_sets.count);
  Values list = items_array(finder->arena, labels);
  list.items[a] = items_get(labels, b);
  list.items[b] = items_get(labels, a);
  images[list.items[a].piece->family] = list_from(finder->arena, list);
  Symmetry map = classes->group.items[0];
  map.labels = images;
  bool keeps =
      finder->work < MOST_WORK && finder_map_board(finder, classes, &map) && finder_proves(finder);
  if (keeps)
    finder_keep(finder);
  return keeps;
}

// The rules may tell some labels apart. Each is exchanged with the last one that is like it.
static void find_exchanges(Finder *finder, const Classes *classes, Value labels) {
  Ints lasts = {0};
  for (int b = 0; b < items_count(labels) && finder->work < MOST_WORK; b++) {
    int i = 0;
    while (i < lasts.count && !try_exchange(finder, classes, labels, lasts.items[i], b))
      i++;
    if (i == lasts.count)
      PUSH(finder->arena, lasts, b);
    lasts.items[i] = b;
  }
}

bool symmetries_break_classes(const Search *search, Problem *problem) {
  const Classes *classes = &search->classes;
  if (!finder_may_look(search, problem) || !classes->group.count)
    return false;
  Symmetries maps = classes->permuted ? classes->permuted->board_generators : classes->group;
  Finder finder = finder_new(problem->model->arena, problem);
  Values sets = relabelling_sets(search->puzzle);
  for (int i = 0; i < sets.count; i++)
    find_exchanges(&finder, classes, sets.items[i]);
  for (int i = 1; i < maps.count && finder.work < MOST_WORK; i++)
    if (finder_map_board(&finder, classes, &maps.items[i]) && finder_proves(&finder))
      finder_keep(&finder);
  Lits breakers = breakers_make(problem->formula, problem->order, finder.found, true);
  for (int i = 0; i < breakers.count; i++)
    formula_require(problem->formula, LITS(breakers.items[i]));
  return breakers.count > 0;
}

// That the slot to which a map takes this one has the image of its value.
static Term *slot_is_fixed(const Problem *grounded, const Lit *images, int slot, Model *model) {
  const Linear *form = &grounded->grounder->slots[slot];
  const Choice *choice = form->choices.items;
  Term *image = model_slot(model, slot);
  if (form->choices.count == 1) {
    int64_t *values = NEW_ARRAY(model->arena, int64_t, choice->count);
    for (int i = 0; i < choice->count; i++) {
      Lit lit = images[lit_variable(choice->lits[i])] ^ lit_is_negative(choice->lits[i]);
      values[i] = lit_is_negative(lit) ? 0 : grounded->meanings[lit_variable(lit)].weight;
    }
    image = term_table(model->terms, image, values, choice->count);
  }
  int target = grounded->meanings[lit_variable(images[lit_variable(choice->lits[1])])].slot;
  return term_equal(model->terms, model_slot(model, target), image);
}

bool symmetries_require_fixed(const Search *search, const Problem *grounded, const Symmetry *map,
                              Problem *staged) {
  Finder finder = finder_new(staged->model->arena, grounded);
  const Lit *images = map_literals(&finder, &search->classes, map);
  for (int slot = 0; images && slot < grounded->model->slots.count; slot++)
    if (grounded->grounder->slots[slot].choices.count)
      rulebook_add(&staged->book, slot_is_fixed(grounded, images, slot, staged->model));
  return images;
}
