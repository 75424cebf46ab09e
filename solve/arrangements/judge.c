#include "solve/arrangements/judge.h"

#include "compiler/meaning/puzzle/routes.h"

static bool has_rides(const Puzzle *puzzle) {
  for (int i = 0; i < puzzle->routes.count; i++)
    if (movement_rides(puzzle->routes.items[i]->movement))
      return true;
  return false;
}

// The model tests a cycle from one first stop, and not how rides line up round the ends.
static Value score_of(Search *search, World *world) {
  const Question *question = search->question;
  for (int i = 0, step; i < search->puzzle->routes.count; i++)
    if (movement_rides(world->routes[i].spec->movement) &&
        routes_test(search->puzzle, &world->routes[i], &step).reason)
      return UNDEFINED;
  return question->objective || question->answer || question->count_by
             ? routes_accept(search->puzzle, world, NULL)
             : list_from(search->eval->arena, (Values){0});
}

static void improve(Judge *judge, const World *world) {
  Search *search = judge->search;
  judge->best = value_copy(search->arena, judge->score);
  collector_improve(search, judge->best, world);
}

bool judge_world(Judge *judge, World *world) {
  Search *search = judge->search;
  judge->score = score_of(search, world);
  if (!value_defined(judge->score))
    return true;
  int order = value_defined(judge->best)
                  ? conditions_compare_scores(search->puzzle, judge->score, judge->best)
                  : -1;
  if (judge->seeks_best && order < 0)
    improve(judge, world);
  if (value_defined(judge->best) && order != 0 && !judge->seeks_best)
    judge->score = UNDEFINED;
  if (judge->seeks_best || !value_defined(judge->score) || !tally_add_one(search, world, 1))
    return true;
  judge->taken++;
  return search->question->want == WANT_COUNT || collector_take_world(search, world);
}

bool judge_is_plain_count(const Search *search) {
  const Question *question = search->question;
  return question->want == WANT_COUNT && !question->objective && !question->count_by &&
         !search->classes.merges && !has_rides(search->puzzle);
}
