// Chooses the symmetries of a play by which a search is to merge its positions.
#include <math.h>

#include "compiler/middle/symmetry/quotient.h"
#include "solve/plays/plays.h"

// Bringing each position to its form takes about as long as visiting a few more.
enum { LEAST_ORDER_TO_SORT = 6, LEAST_ORDER_FOR_A_PLAY = 4 };

Permutations plays_symmetries(Search *search) {
  Model *model = search->model;
  bool looks_further = search_uses(search, OPTIMISE_AUTOMORPHISMS);
  Permutations maps = symmetries_of_board(model, looks_further);
  maps.count = search_uses(search, OPTIMISE_SYMMETRY) ? maps.count : 1;
  return symmetries_as_group(model, symmetries_of_rules(model, maps, looks_further), looks_further);
}

// The positions of a class are equally far from the start only if the maps leave that as it is.
Interchanges plays_interchanges(Search *search) {
  static const uint64_t EITHER = 1ULL << OPTIMISE_SYMMETRY | 1ULL << OPTIMISE_INTERCHANGES;
  Model *model = search->model;
  if (search->options->skipped & EITHER || !search->space.starts.count)
    return (Interchanges){0};
  if (!model->interchanges) {
    Interchanges found = interchanges_find(model, search->space.starts.data.data,
                                           search->question->want == WANT_EXPLORE);
    model->interchanges = arena_copy(model->arena, &found, sizeof found);
  }
  return *model->interchanges;
}

// Several engines of one question may each take up the symmetries.
static void explain_once(Search *search, const char *line) {
  if (!text_is_among(search->explanation.items, search->explanation.count, line))
    search_explain(search, "%s", line);
}

static void explain_parts(Search *search, Interchanges parts) {
  for (int i = 0; i < parts.count && search_uses(search, OPTIMISE_INTERCHANGES); i++)
    explain_once(search, interchange_describe(search->model, &parts.items[i]));
}

// A small group is listed, since its images are read from a table all at once.
bool plays_add_symmetries(Search *search, Permutations maps, Interchanges parts,
                          Quotient *quotient) {
  Model *model = search->model;
  parts = quotient_admit_interchanges(model, parts, quotient);
  Permutations all = {0};
  for (int i = 0; i < maps.count; i++)
    PUSH(search->arena, all, maps.items[i]);
  for (int i = 0; i < parts.count; i++)
    for (int j = 0; j < parts.items[i].generators.count; j++)
      PUSH(search->arena, all, parts.items[i].generators.items[j]);
  double order = interchanges_order(parts);
  all = parts.count && order <= MOST_MAPS ? symmetries_list_group(model, all) : (Permutations){0};
  if (all.count > maps.count && quotient_add_symmetries(model, all, quotient)) {
    explain_parts(search, parts);
  } else if (order >= fmax(maps.count + 1, LEAST_ORDER_TO_SORT)) {
    quotient_add_sorters(model, parts, quotient);
    explain_parts(search, parts);
    explain_once(search,
                 text_format(search->arena,
                             "they are sorted, so one position stands for up to %.3g", order));
    return true;
  } else if (!quotient_add_symmetries(model, maps, quotient)) {
    return false;
  }
  explain_once(
      search,
      text_format(search->arena,
                  "the rules have %zu symmetries, so one position stands for all its images",
                  quotient->symmetries));
  return true;
}

const Quotient *plays_quotient_by_parts(Search *search) {
  Quotient *quotient = NEW(search->arena, Quotient);
  Interchanges parts = plays_interchanges(search);
  quotient->words = search->space.words;
  return interchanges_order(parts) >= LEAST_ORDER_FOR_A_PLAY &&
                 plays_add_symmetries(search, (Permutations){0}, parts, quotient)
             ? quotient
             : NULL;
}
