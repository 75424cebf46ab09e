// Stages a play: tries layouts from the tightest to the most general until the rules fit one.
#include "base/activity.h"
#include "compiler/middle/model/layout.h"
#include "compiler/middle/stage/conditions.h"
#include "compiler/middle/stage/measures.h"
#include "compiler/middle/stage/opening.h"
#include "compiler/middle/stage/rules.h"
#include "compiler/middle/stage/stage.h"

typedef enum { TRY_COORDINATES, TRY_BY_MOVEMENT, TRY_ANYWHERE, TRY_SHARED, TRY_BOXED } Attempt;

// A play passes through stored states, so it has fewer moves than this.
static const int64_t MOST_MOVES = (int64_t)1 << 32;

// An unrolling that is well under way may go on for longer.
enum { BRIEF_WORK = 1500000, MORE_FOR_PROGRESS = 3000000 };

static bool reads_plays(const Question *question) {
  for (int i = 0; i < question->all.count; i++)
    if (question->all.items[i]->reads & READS_PLAYS)
      return true;
  return false;
}

// Such rules move whatever lies on fixed cells, which is a plain copy only between the cells'
// slots.
static bool rules_read_nothing(const Question *question) {
  unsigned reads = 0;
  for (int i = 0; i < question->of[STMT_MOVE].count; i++)
    reads |= question->of[STMT_MOVE].items[i]->reads;
  return !reads && !question->of[STMT_AUTO].count;
}

static bool lay_out(Model *model, Attempt attempt, bool tracks_last) {
  const Board *board = model->puzzle->board;
  layout_unknowns(model);
  if (attempt == TRY_COORDINATES && tracks_last && board && !board_is_finite(board))
    return false;
  if (!(attempt == TRY_COORDINATES ? layout_coordinates(model)
        : attempt == TRY_BOXED     ? layout_boxed(model)
                                   : layout_cells(model, (Reach)(attempt - TRY_BY_MOVEMENT))))
    return false;
  int64_t places = attempt == TRY_BOXED ? INT32_MAX
                   : attempt == TRY_COORDINATES && board
                       ? (int64_t)board->size[0] * board->size[1] * board->size[2] *
                             question_layer_count(model->puzzle->question)
                       : model->layout.cell_count;
  if (tracks_last)
    model->last_slot = model_add_slot(model, "last", places + 1, 0);
  return true;
}

static void stage_rules(Stager *stager) {
  Model *model = stager->model;
  Stmts all = stager->puzzle->question->all;
  for (int i = 0; i < all.count && !stager->stuck && !stager->strays; i++) {
    const Stmt *rule = all.items[i];
    Activity before = activity_begin(stager->puzzle->budget, UNROLLING, rule->span);
    if (rule->kind == STMT_MOVE || rule->kind == STMT_AUTO)
      stage_rule(stager, rule, rule->kind == STMT_MOVE ? &model->moves : &model->reactions);
    stager->puzzle->budget->activity = before;
    if (stager->stuck)
      stager->stuck = text_format(model->arena, "rule '%s' is not unrolled: %s",
                                  stmt_name(rule)->text, stager->stuck);
  }
}

// A rule that is stuck in one layout by cells is stuck in all of them.
static Stager *stage_moves(Puzzle *puzzle, StageOptions options, bool tracks_last) {
  const char *why_boxed = options.unrolling == UNROLL_NOT
                              ? "that was asked for"
                              : "the board is too large for a slot for each cell";
  int rules = puzzle->question->of[STMT_MOVE].count + puzzle->question->of[STMT_AUTO].count;
  bool is_cut_short = false;
  for (Attempt attempt = options.unrolling == UNROLL_NOT ? TRY_BOXED : TRY_COORDINATES;;
       attempt++) {
    if (attempt == TRY_BY_MOVEMENT && options.favours_cells && rules_read_nothing(puzzle->question))
      attempt = TRY_SHARED;
    Model *model = model_new(puzzle);
    if (!lay_out(model, attempt, tracks_last))
      continue;
    Stager *stager = stager_new(model);
    stager->splits_cases = options.splits_cases;
    stager->work_allowed = options.unrolling == UNROLL_BRIEFLY ? BRIEF_WORK : 0;
    stager->work_for_a_rule = MORE_FOR_PROGRESS / (rules ? rules : 1);
    if (attempt == TRY_BOXED)
      model->why_boxed = why_boxed;
    else
      stage_rules(stager);
    model->is_cut_short = is_cut_short;
    is_cut_short = stager->stuck && stager_is_past_work(stager);
    stager->work_allowed = 0;
    if (!stager->stuck && !stager->strays)
      return stager;
    why_boxed = stager->stuck ? stager->stuck : why_boxed;
    attempt = stager->stuck && attempt != TRY_COORDINATES ? TRY_SHARED : attempt;
  }
}

static void stage_measures(Stager *stager) {
  const Model *model = stager->model;
  int64_t dearest = 1;
  for (int i = 0; i < model->moves.count; i++) {
    int64_t cost = model->moves.items[i].gains[MEASURE_COST]->high;
    dearest = cost > dearest ? cost : dearest;
  }
  int64_t most_cost =
      dearest < TERM_LIMIT / MOST_MOVES && !model->why_boxed ? dearest * MOST_MOVES : TERM_LIMIT;
  for (Measure measure = 0; measure < MEASURES; measure++)
    stager->measures[measure] = term_slot(stager->terms, FIRST_LENGTH_SLOT + (int)measure, 0,
                                          measure == MEASURE_COST ? most_cost : MOST_MOVES);
}

Model *stage_play(Puzzle *puzzle, StageOptions options) {
  const Question *question = puzzle->question;
  bool explores = question->want == WANT_EXPLORE, measures = !explores && !options.ignores_measures;
  Activity before = activity_begin(puzzle->budget, UNROLLING, (Span){0});
  Stager *stager = stage_moves(puzzle, options, measures && reads_plays(question));
  Model *model = stager->model;
  stager->leaves_conditions = options.unrolling == UNROLL_NOT;
  stage_measures(stager);
  model->always = stage_conditions(stager, STMT_ALWAYS, 0);
  model->goal = explores ? model->terms->zero : stage_conditions(stager, STMT_GOAL, 0);
  model->accept = explores ? model->terms->one
                           : stage_conditions(stager, STMT_REQUIRE, measures ? 0 : READS_MEASURES);
  if (options.too_many_moves)
    model->accept = term_and(model->terms, model->accept,
                             term_less(model->terms, stager->measures[MEASURE_MOVES],
                                       term_const(model->terms, options.too_many_moves)));
  if (measures) {
    stage_aims(stager);
    measures_plan(model, stager->measures, options.horizon,
                  options.is_for_runs && question->objective ? question->objective->reads : 0);
  }
  if (options.is_for_runs && !model->why_boxed)
    model->opening = stage_opening(stager);
  bool is_spent = budget_spent(puzzle->budget);
  puzzle->budget->activity = before;
  return is_spent ? NULL : model;
}
