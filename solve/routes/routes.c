// Sets the route engines against clause learning over the edges, where the rules allow both.
//
// Search knows how a route grows, and clause learning what many small clues imply together.
// Which wins cannot be told from the rules, so they take turns with ever more work.
#include "solve/routes/routes.h"

#include "compiler/middle/stage/routes/edges.h"
#include "solve/arrangements/arrangements.h"
#include "solve/routes/plan.h"
#include "solve/search/engine.h"

// Search is sure to be quick on so few cells.
enum { FEW_CELLS = 20 };

// Clause learning would take seconds over so many answers, even if it found each at once.
enum { MANY_ANSWERS = 1 << 17 };

// A unit of the route engines' work is about this many of clause learning's.
static const uint64_t FIRST_TURN = 1 << 22, WORK_RATIO = 16, FAVOUR = 32;

// `summary` is NULL if the budget ran out while it was made.
static bool plan_start(RoutePlan *plan, Search *search, const Summary *summary) {
  Puzzle *puzzle = search->puzzle;
  int count = puzzle->routes.count;
  *plan = (RoutePlan){.search = search, .most_work = NO_CAP, .census.budget = search->budget};
  if (!summary)
    return false;
  Lattice *lattices = NEW_ARRAY(search->arena, Lattice, count);
  plan->summary = summary;
  plan->route_count = count;
  plan->has_arrangement = puzzle->unknowns.count || search->question->of[STMT_PLACE].count;
  plan->courses = NEW_ARRAY(search->arena, Course, count);
  plan->fewest_moves = NEW_ARRAY(search->arena, int64_t, count);
  plan->filter.terrains_made = -1;
  plan->extents = (Extents){summary,
                            lattices,
                            NEW_ARRAY(search->arena, Extent, summary->view->features.count),
                            NEW_ARRAY(search->arena, int64_t, summary->view->features.count),
                            NEW_ARRAY(search->arena, Interval, summary->gauges.count),
                            NULL};
  plan->seek = search->question->objective          ? SEEK_BEST
               : search->question->want == WANT_ONE ? SEEK_ONE
                                                    : SEEK_ALL;
  for (int i = 0; i < count; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    plan->courses[spec->id] = (Course){.summary = &summary->routes[spec->id], .spec = spec};
    lattices[spec->id] = lattice_new(search->arena, spec->board, spec->movement);
  }
  return true;
}

static void plan_free(RoutePlan *plan) {
  for (int i = 0; i < plan->route_count; i++)
    arena_free(&plan->courses[i].terrain_arena);
  arena_free(&plan->round);
  tallies_free(&plan->census);
}

typedef struct {
  Search *search;
  const Summary *summary; // made when it is first needed, since clauses can do without
  bool has_many_answers;  // that search met, with no rule left to refuse them
} Turns;

static const Summary *summary_of(Turns *turns) {
  if (!turns->summary)
    turns->summary = summary_new(turns->search->puzzle);
  return turns->summary;
}

// Returns false, with the result as it was, if that much work did not settle the question.
static bool solve_by_search(Turns *turns, uint64_t most_work) {
  Search *search = turns->search;
  RoutePlan plan;
  int explained = search->explanation.count;
  if (plan_start(&plan, search, summary_of(turns))) {
    plan.most_work = most_work;
    rounds_solve(&plan);
    explain_routes(&plan);
    turns->has_many_answers = plan.routes_met > MANY_ANSWERS && plan.filter.is_exact &&
                              !search->question->answer && !search->question->objective;
  }
  plan_free(&plan);
  if (plan.has_given_up && !search->budget->stop) {
    search->explanation.count = explained;
    collector_restart(search);
    collector_set_optimum(search, UNDEFINED);
    backend_stop(search);
    return false;
  }
  return true;
}

// Whether there are rules that search could use only late, on a board where that matters.
static bool may_need_clauses(Turns *turns) {
  const Search *search = turns->search;
  const Puzzle *puzzle = search->puzzle;
  int64_t cells = 0;
  for (int i = 0; i < puzzle->routes.count; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    if (spec->repeats_cells || !board_is_finite(spec->board))
      return false;
    cells = items_count(spec->board->cells) > cells ? items_count(spec->board->cells) : cells;
  }
  if (cells <= FEW_CELLS || puzzle->routes.count > 1 || puzzle->unknowns.count ||
      search->question->of[STMT_PLACE].count)
    return cells > FEW_CELLS;
  const Summary *summary = summary_of(turns);
  return summary &&
         (summary->rest.count || summary->rivalries.count || summary_aims_at_sum(summary) ||
          (search->question->objective && !summary->aim && !summary->aim_gauge.gauge));
}

// Clause learning takes answers one by one, so for a count search goes first and gets most, and all
// if they prove many. It also leads where there is only a sum to make best, which it can bound. A
// list cannot be taken back, and so gets one turn.
static void take_turns(Turns *turns, RouteView *view) {
  Search *search = turns->search;
  bool lists = search->question->want == WANT_LIST;
  bool favours_search = search->question->want == WANT_COUNT ||
                        (!lists && turns->summary && summary_aims_at_sum(turns->summary) &&
                         turns->summary->rest.count == 0);
  if (favours_search && (solve_by_search(turns, FIRST_TURN / 2) ||
                         solve_by_search(turns, turns->has_many_answers ? NO_CAP : 8 * FIRST_TURN)))
    return;
  for (uint64_t work = FIRST_TURN; work < NO_CAP / (4 * FAVOUR * WORK_RATIO); work *= 4) {
    bool search_leads = favours_search && turns->has_many_answers;
    if ((!search_leads && arrangements_solve_with(
                              search, view, work * WORK_RATIO * (favours_search ? 8 : FAVOUR))) ||
        solve_by_search(turns,
                        lists || search_leads ? NO_CAP : work * (favours_search ? FAVOUR : 4)))
      return;
  }
}

void routes_solve(Search *search) {
  Turns turns = {.search = search};
  EngineId forced = search->options->engine;
  bool wants_view =
      forced == ENGINE_ANY ? may_need_clauses(&turns) : engine_type(forced)->form == FORM_FORMULA;
  RouteView *view = wants_view ? edge_view_new(search->puzzle) : NULL;
  if (view && forced == ENGINE_ANY)
    take_turns(&turns, view);
  else if (!view || !arrangements_solve_with(search, view, 0))
    solve_by_search(&turns, NO_CAP);
}

bool routes_compile(Search *search) {
  RoutePlan plan;
  bool is_planned = plan_start(&plan, search, summary_new(search->puzzle)) && rounds_compile(&plan);
  plan_free(&plan);
  return is_planned;
}
