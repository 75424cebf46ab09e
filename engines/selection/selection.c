#include "engines/selection/selection.h"

#include <string.h>

// -1 for a variable of no cost.
static int option_of(const Selection *selection, int variable) {
  int place = selection->prover.system->places[variable];
  return place < 0 ? -1 : selection->option_at[place];
}

// The row allows one of its options, or none. `members` is for its own use.
static void add_rivals(Selection *selection, const Inequality *row, uint64_t *members) {
  int words = selection->words;
  memset(members, 0, sizeof *members * (size_t)words);
  for (int i = 0; i < row->count; i++)
    bits_add(members, option_of(selection, lit_variable(row->lits[i])));
  for (int i = 0; i < row->count; i++) {
    int option = option_of(selection, lit_variable(row->lits[i]));
    for (int w = 0; w < words; w++)
      selection->rivals_of[option * words + w] |= members[w];
    if (row->need == row->count)
      bits_drop(selection->allowed, option);
  }
}

void selection_read_system(Selection *selection) {
  const Inequalities *system = selection->prover.system;
  memset(selection->rivals_of, 0,
         sizeof(uint64_t) * (size_t)(selection->options * selection->words));
  for (int option = 0; option < selection->options; option++) {
    selection->weights[option] = system->costs[system->priced.items[selection->place_of[option]]];
    bits_add(selection->allowed, option);
    bits_add(selection->rivals_of + option * selection->words, option);
  }
  RowKind excluding = selection->rule->options_save ? ROW_OF_PRICED : ROW_OF_FREE;
  for (int r = 0; r < system->rows.count; r++)
    if (inequalities_kind(system, &system->rows.items[r]) == excluding)
      add_rivals(selection, &system->rows.items[r], selection_allowed(selection, 0));
}

void selection_open(Engine *engine, ProverSearch *search, const SelectionRule *rule) {
  Selection *selection = (Selection *)engine;
  prover_open(engine, search);
  Arena *arena = &selection->prover.arena;
  int options = selection->options = selection->prover.system->priced.count,
      words = selection->words = bits_words(options);
  selection->rule = rule;
  selection->place_of = permutation_identity(arena, options);
  selection->option_at = permutation_identity(arena, options);
  selection->weights = NEW_ARRAY(arena, int64_t, options);
  selection->rivals_of = NEW_ARRAY(arena, uint64_t, options * words);
  selection->allowed = NEW_ARRAY(arena, uint64_t, (options + 2) * words);
  selection->chosen = NEW_ARRAY(arena, int, options + 1);
  selection_read_system(selection);
}

static void choose(Selection *selection, int depth, int option) {
  selection->chosen[depth] = selection->place_of[option];
  bits_subtract(selection_allowed(selection, depth + 1), selection_allowed(selection, depth),
                selection->rivals_of + option * selection->words, selection->words);
}

// An assumed literal of no cost is in no row, and may be ignored.
int selection_assume(Selection *selection, int64_t *weight) {
  const Prover *prover = &selection->prover;
  int depth = 0;
  *weight = 0;
  memcpy(selection_allowed(selection, 0), selection->allowed,
         sizeof(uint64_t) * (size_t)selection->words);
  for (int i = 0; i < prover->assumed.count; i++) {
    Lit lit = prover->assumed.items[i];
    int option = option_of(selection, lit_variable(lit));
    if (option < 0 || ints_have(selection->chosen, depth, selection->place_of[option]))
      continue;
    if ((prover->system->costs[lit] != 0) == selection->rule->options_save) {
      bits_drop(selection_allowed(selection, depth), option);
    } else if (bits_have(selection_allowed(selection, depth), option)) {
      choose(selection, depth++, option);
      *weight += selection->weights[option];
    } else {
      return -1;
    }
  }
  return depth;
}

static void visit(Selection *selection, int depth, int64_t weight, Permutations group, double part);

static void try_option(Selection *selection, int depth, int option, int64_t weight,
                       Permutations group, double part) {
  Prover *prover = &selection->prover;
  uint64_t *allowed = selection_allowed(selection, depth);
  choose(selection, depth, option);
  bits_drop(allowed, option);
  weight += selection->weights[option];
  if (!group.count) {
    visit(selection, depth + 1, weight, group, part);
    return;
  }
  ArenaMark mark = arena_mark(&prover->arena);
  int input = lit_variable(prover->system->priced.items[selection->place_of[option]]);
  Ints orbit = prover_orbit(prover, group, input);
  for (int i = 0; i < orbit.count; i++)
    bits_drop(allowed, option_of(selection, orbit.items[i]));
  const SelectionRule *rule = selection->rule;
  bool keeps = !rule->keeps_symmetries || rule->keeps_symmetries(selection, depth);
  visit(selection, depth + 1, weight,
        keeps ? prover_stabiliser(prover, group, input) : (Permutations){0}, part);
  arena_release(&prover->arena, mark);
}

// The first branches are the largest, since the later ones do without their options.
static void visit(Selection *selection, int depth, int64_t weight, Permutations group,
                  double part) {
  Prover *prover = &selection->prover;
  int first = selection->branches.count;
  prover->base.traversal.nodes++;
  selection->rule->expand(selection, depth, weight);
  double done = prover->done;
  for (int i = selection->branches.count - 1;
       i >= first && prover_spend(prover, selection->rule->work_of_a_branch); i--) {
    Branch branch = selection->branches.items[i];
    double own_part = part * 2 / (i - first + 2);
    prover->done = done;
    if (branch.cost <= prover->most &&
        bits_have(selection_allowed(selection, depth), branch.option))
      try_option(selection, depth, branch.option, weight, group, own_part);
    done += own_part;
    part -= own_part;
  }
  selection->branches.count = first;
}

void selection_search_below(Selection *selection, int depth, int64_t weight) {
  if (prover_spend(&selection->prover, 100))
    visit(selection, depth, weight, selection->prover.symmetries, 1);
}
