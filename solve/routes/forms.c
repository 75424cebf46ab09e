// Chooses the form in which a question about routes is searched.
//
// Route search knows how a route grows, and the formula over the edges what many small clues imply
// together. Where the rules allow both, which wins cannot be told from them. So each is an engine
// of a portfolio, with a search of its own.
#include "solve/routes/routes.h"

#include "compiler/middle/stage/routes/edges.h"
#include "solve/arrangements/arrangements.h"
#include "solve/portfolio/portfolio.h"
#include "solve/routes/plan.h"
#include "solve/split/split.h"

// Route search is sure to be quick on so few cells.
enum { FEW_CELLS = 20 };

enum { HEAD_START = 1 << 29 };

typedef struct {
  Task task;
  const Summary *summary; // made when it is first needed, since the formula can do without
  RouteView *view;
  Search by_routes, by_formula;
} Forms;

static const Summary *summary_of(Forms *forms) {
  const Search *search = forms->task.search;
  if (!forms->summary)
    forms->summary = summary_new(search->puzzle, search_uses(search, OPTIMISE_SPACING),
                                 search_uses(search, OPTIMISE_UNROLLING));
  return forms->summary;
}

// Whether there are rules that route search could use only late, on a board where that matters.
static bool may_need_formula(Forms *forms) {
  const Puzzle *puzzle = forms->task.search->puzzle;
  int64_t cells = 0;
  for (int i = 0; i < puzzle->routes.count; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    if (spec->repeats_cells || !board_is_finite(spec->board))
      return false;
    cells = items_count(spec->board->cells) > cells ? items_count(spec->board->cells) : cells;
  }
  if (cells <= FEW_CELLS || puzzle->routes.count > 1 || puzzle->unknowns.count ||
      puzzle->question->of[STMT_PLACE].count)
    return cells > FEW_CELLS;
  const Summary *summary = summary_of(forms);
  return summary && (summary->rest.count || summary->rivalries.count ||
                     summary_aims_at_sum(summary) || (summary->has_spacings && !summary->aim) ||
                     (puzzle->question->objective && !summary->aim && !summary->aim_gauge.gauge));
}

static Outcome search_routes(Engine *engine) {
  Forms *forms = (Forms *)engine->task;
  rounds_solve(&forms->by_routes, summary_of(forms));
  return OUTCOME_DONE;
}

static Outcome search_formula(Engine *engine) {
  Forms *forms = (Forms *)engine->task;
  if (arrangements_solve_with(&forms->by_formula, forms->view))
    return OUTCOME_DONE;
  search_go_alone(&forms->by_routes);
  return OUTCOME_RETIRED;
}

static const EngineType ROUTES = {
    .name = "routes", .form = FORM_ROUTE, .bytes = sizeof(Engine), .search = search_routes};
static const EngineType FORMULA = {
    .name = "formula", .form = FORM_ROUTE, .bytes = sizeof(Engine), .search = search_formula};

// The formula's answers come one by one, so route search leads for a count. It also leads where
// there is only a sum to make best, which it can bound.
static bool routes_lead(const Forms *forms) {
  Want want = forms->task.search->question->want;
  return want == WANT_COUNT || (want != WANT_LIST && forms->summary &&
                                summary_aims_at_sum(forms->summary) && !forms->summary->rest.count);
}

static void search_both(Forms *forms) {
  Search *search = forms->task.search;
  Portfolio portfolio = {.task = &forms->task, .arena = search->arena};
  bool leads = routes_lead(forms);
  Engine *routes = portfolio_add_unlisted(&portfolio, &ROUTES,
                                          leads ? (Offer){.head_start = HEAD_START, .priority = 1}
                                                : (Offer){.share = 1.0 / 8});
  // One turn shows whether an engine of the formula can count the paths in bulk.
  bool looks_first = leads && edges_link_given_ends(search->puzzle);
  Engine *formula = portfolio_add_unlisted(&portfolio, &FORMULA,
                                           (Offer){.head_start = looks_first ? 1 : HEAD_START,
                                                   .priority = 2 * looks_first,
                                                   .share = leads ? 1.0 / 3 : 1});
  forms->by_routes = search_new_owned(routes);
  forms->by_formula = search_new_owned(formula);
  Engine *last = portfolio_run(&portfolio);
  portfolio_close(&portfolio);
  search_adopt(search, last == formula ? &forms->by_formula : &forms->by_routes);
  if (routes->standing.work && formula->standing.work)
    search_explain(search, "route search took turns with the formula over the edges");
  search_free(&forms->by_routes);
  search_free(&forms->by_formula);
}

// Beside a rival, only route search ever comes to be split.
static bool has_saved_routes(Search *search) {
  SavedLead lead = split_saved_lead(&(Task){search, .name = "routes"});
  return lead.engine || lead.is_below || split_has_unnamed_work(search);
}

void routes_solve(Search *search) {
  Forms forms = {.task = {.search = search, .form = FORM_ROUTE}};
  EngineId forced = search->options->engine;
  if (forced == ENGINE_ANY ? !has_saved_routes(search) && search_uses(search, OPTIMISE_UNROLLING) &&
                                 may_need_formula(&forms)
                           : engine_type(forced)->form == FORM_FORMULA)
    forms.view = edge_view_new(search->puzzle);
  if (forms.view && forced == ENGINE_ANY)
    search_both(&forms);
  else if (!forms.view || !arrangements_solve_with(search, forms.view))
    rounds_solve(search, summary_of(&forms));
}
