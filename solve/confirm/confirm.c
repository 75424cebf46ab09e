#include "solve/confirm/confirm.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/host.h"
#include "solve/confirm/compare.h"
#include "solve/confirm/ladder.h"
#include "solve/solve.h"
#include "solve/split/plan.h"

enum { WORK_TO_SET_UP = 200000, FIRST_TIME_TO_CERTIFY = 200000000 };

static const double ENDLESS = 1e18;

// Without a time limit, the second methods get so long, and so many times what the first took.
enum { LEAST_SECONDS = 60, TIMES_THE_FIRST = 20 };

// How many times as long the others go on, where the same engine has kept some optimisation.
// However long that is, they get at most so many times the grace beside the first search's work.
enum { WEAKNESS = 8, MOST_GRACES = 6 };

typedef struct {
  Arena *arena;
  Finding first; // as far as it is in doubt
  const SolveOptions *options;
  Usage usage; // of the first search
  Question question;
  Budget budget; // for all the second methods
  Host host;
  Ladders ladders;
  Result *result;
  Confirmation *confirmation;
  unsigned least_shared, always_shared; // by the methods that have confirmed it
  double work, last_work;               // so far; at which to end, once one has
  uint64_t grace;
  bool lacked_memory;
  Certifier *certifier;
  double time_to_certify; // nanoseconds for its next turn; 0 if it is to have none
} Inquiry;

static bool is_confirmed(const Inquiry *inquiry) {
  return inquiry->confirmation->evidence == EVIDENCE_TWO_METHODS;
}

static Method method_of(Arena *arena, const SolveOptions *options) {
  return (Method){sharing_engines(arena, options->usage), sharing_options(arena, options)};
}

// It must be able to beat the best method so far, or to do without something that all have shared.
static bool is_worth_a_turn(const Inquiry *inquiry, const Ladder *ladder) {
  unsigned least = sharing_least(&inquiry->usage, ladder->options.engine);
  return !ladder->is_over && inquiry->work + ladder->allowance / 2 <= inquiry->last_work &&
         (least < inquiry->least_shared || inquiry->always_shared & ~least);
}

static double wait_of(const Ladder *ladder) {
  return ladder->allowance / ladder->share * (ladder->is_far ? LADDER_GROWTH * LADDER_GROWTH : 1);
}

// The last one left need not be cut short.
static Ladder *next_ladder(const Inquiry *inquiry) {
  Ladder *next = NULL;
  int left = 0;
  for (int i = 0; i < inquiry->ladders.count; i++) {
    Ladder *ladder = &inquiry->ladders.items[i];
    if (is_worth_a_turn(inquiry, ladder) && (!left++ || wait_of(ladder) < wait_of(next)))
      next = ladder;
  }
  if (left == 1 && !is_confirmed(inquiry) && !next->drops_singly && inquiry->time_to_certify == 0)
    next->allowance = ENDLESS;
  return next;
}

static const char *describe_side(Arena *arena, Method method, const char *figure) {
  Text text = {.arena = arena};
  text_add(&text, "%s, with %s", figure, *method.options ? method.options : "no options");
  for (int i = 0; i < method.engines.count; i++)
    text_add(&text, "%s%s%s", i ? ", " : " (", method.engines.items[i],
             i + 1 == method.engines.count ? ")" : "");
  return text_string(&text);
}

static void take_disagreement(Inquiry *inquiry, Method second, const char *figures[2]) {
  Arena *arena = inquiry->arena;
  *inquiry->result = (Result){
      .status = STATUS_FAULT,
      .stop = STOP_FAULT,
      .reason = text_format(arena, "two methods disagree\n  first:  %s\n  second: %s",
                            describe_side(arena, inquiry->confirmation->methods[0], figures[0]),
                            describe_side(arena, second, figures[1]))};
}

static void take_agreement(Inquiry *inquiry, const SolveOptions *options) {
  Confirmation *confirmation = inquiry->confirmation;
  unsigned shared = sharing_between(&inquiry->usage, options->usage);
  bool is_weak = shared & SHARES_ENGINE && shared & (SHARES_REDUCTIONS | SHARES_SYMMETRY);
  double more = 2 * inquiry->work + (double)(usage_work(&inquiry->usage) + inquiry->grace);
  more = fmin((is_weak ? WEAKNESS : 1) * more,
              (double)(usage_work(&inquiry->usage) + MOST_GRACES * inquiry->grace));
  inquiry->last_work = fmin(inquiry->last_work, inquiry->work + more);
  inquiry->always_shared &= shared;
  Strings names = sharing_names(inquiry->arena, &inquiry->usage, options->usage);
  if (shared > inquiry->least_shared ||
      (shared == inquiry->least_shared && names.count >= confirmation->shared.count))
    return;
  inquiry->least_shared = shared;
  confirmation->evidence = EVIDENCE_TWO_METHODS;
  confirmation->methods[1] = method_of(inquiry->arena, options);
  confirmation->shared = names;
}

// Where it has met some of the first's answers, those tell best how far it has come. They only
// steer the turns. It is 0 if nothing tells.
static double share_done(const Inquiry *inquiry, const Usage *usage) {
  const char *answers = inquiry->first.result.answers;
  double count = answers ? strtod(answers, NULL) : 0;
  return usage->found > 0 && usage->found < count ? usage->found / count : usage->done;
}

static void take_failure(Inquiry *inquiry, Ladder *ladder, const Usage *usage, Stop stop) {
  static const double FAR = 1e-4, HOPELESS = 1e4;
  double work = (double)usage_work(usage), done = share_done(inquiry, usage);
  inquiry->lacked_memory |= stop == STOP_MEMORY;
  ladder_take_failure(ladder, &inquiry->usage, usage, stop);
  if (ladder->drops_singly || done <= 0)
    return;
  ladder->is_over |= work / done > HOPELESS * inquiry->last_work;
  ladder->is_far = done < FAR;
}

// What one engine has met in setting up, the others of its form will meet too. Only propagators may
// help where there was no formula to be had.
static void heed_setup(Inquiry *inquiry, const SolveOptions *tried, Stop stop) {
  const Usage *usage = tried->usage;
  Form form = engine_type(tried->engine)->form;
  bool lacks_formula = form == FORM_FORMULA && !usage->has_formula;
  double least = stop == STOP_TIME && !usage->entrants ? LADDER_GROWTH * (double)usage_work(usage)
                                                       : 2 * (double)usage->setup;
  for (int i = 0; i < inquiry->ladders.count; i++) {
    Ladder *ladder = &inquiry->ladders.items[i];
    const EngineType *type = engine_type(ladder->options.engine);
    if (type->form != form || ladder->options.skipped != tried->skipped)
      continue;
    ladder->allowance = fmax(ladder->allowance, least);
    ladder->is_over |= lacks_formula && !stop && !type->has_propagators;
  }
}

static void on_progress(void *context, const Progress *progress) {
  const SolveOptions *options = ((const Inquiry *)context)->options;
  options->on_progress(options->context,
                       &(Progress){"confirming", progress->detail, progress->work, 0});
}

// The clock ends only what is not counted, such as the work of other processes.
static Budget budget_of_turn(const Inquiry *inquiry, double allowance, int workers) {
  enum { SLOWNESS = 8, SLOWNESS_OF_WORKERS = 2 };
  Budget budget = inquiry->budget;
  double seconds = 1 + 1e-9 * allowance * (workers > 1 ? SLOWNESS_OF_WORKERS : SLOWNESS);
  budget.deadline = fmin(budget.deadline, budget_now() + seconds);
  return budget;
}

static void explain_turn(Inquiry *inquiry, const SolveOptions *options, const char *outcome) {
  Arena *arena = inquiry->first.puzzle->arena;
  PUSH(arena, inquiry->result->explanation,
       text_format(arena, "%s %s after %" PRIu64 " units of work", sharing_options(arena, options),
                   outcome, usage_work(options->usage)));
}

static void take_turn(Inquiry *inquiry, Ladder *ladder, const SolveOptions *options,
                      const Finding *second) {
  const Usage *usage = options->usage;
  Stop stop = second->puzzle->budget->stop;
  const char *figures[2];
  Comparison comparison = compare_findings(second->puzzle->arena, &inquiry->first, second, figures);
  inquiry->work += WORK_TO_SET_UP + (double)usage_work(usage);
  if (stop || comparison == COMPARED_SAME)
    explain_turn(inquiry, options, comparison == COMPARED_SAME ? "agreed" : "was given up");
  if (comparison == COMPARED_DIFFERENT) {
    take_disagreement(inquiry, method_of(inquiry->arena, options), figures);
  } else if (comparison == COMPARED_SAME) {
    if (ladder_take_agreement(ladder, &inquiry->usage, usage, !stop))
      take_agreement(inquiry, options);
  } else {
    take_failure(inquiry, ladder, usage, stop);
    heed_setup(inquiry, options, stop);
  }
}

// Its errors, such as that the engine does not suit, are not the user's.
static void give_turn(Inquiry *inquiry, Ladder *ladder) {
  double began = budget_now(),
         allowance = fmin(fmin(ladder->allowance, inquiry->last_work - inquiry->work), ENDLESS);
  SplitPlan threads = {.workers = inquiry->options->split ? inquiry->options->split->workers : 1};
  Budget budget = budget_of_turn(inquiry, allowance, threads.workers);
  Arena arena = {.budget = &budget};
  Diagnostics diags = {.arena = &arena};
  Usage usage = {.most_work = (uint64_t)allowance};
  SolveOptions options = ladder->options;
  options.on_progress = inquiry->options->on_progress ? on_progress : NULL;
  options.context = inquiry;
  options.split = &threads;
  options.usage = &usage;
  Puzzle *puzzle = solve_copy_puzzle(inquiry->first.puzzle, &arena, &diags, &inquiry->question);
  Finding second = {puzzle, {.status = STATUS_REFUSED}};
  if (puzzle_elaborate(puzzle))
    second.result = solve(puzzle, &options);
  if (budget.stop == STOP_TIME && usage_work(&usage) <= usage.most_work)
    usage.work += (uint64_t)(1e9 * (budget_now() - began));
  if (second.result.status == STATUS_UNKNOWN) {
    usage.engines |= usage.entrants;    // any may have proved its bound,
    usage.nodes = inquiry->usage.nodes; // and by the very search of the first
  }
  take_turn(inquiry, ladder, &options, &second);
  puzzle_free(puzzle);
  arena_free(&arena);
}

static bool is_time_to_certify(const Inquiry *inquiry, const Ladder *next) {
  double time = inquiry->time_to_certify;
  return time > 0 && inquiry->least_shared >= SHARES_ENGINE &&
         inquiry->work + time / 2 <= inquiry->last_work && (!next || time <= wait_of(next));
}

// A certificate's work is not counted, so its turn goes by the clock.
static void try_to_certify(Inquiry *inquiry, bool is_last) {
  double began = budget_now();
  Budget budget = inquiry->budget;
  if (!is_last || is_confirmed(inquiry))
    budget.deadline = fmin(budget.deadline, began + 1e-9 * inquiry->time_to_certify);
  Arena arena = {.budget = &budget};
  Diagnostics diags = {.arena = &arena};
  Puzzle *puzzle = solve_copy_puzzle(inquiry->first.puzzle, &arena, &diags, &inquiry->question);
  Result doubted = inquiry->first.result;
  doubted.other.text = NULL;
  if (puzzle_elaborate(puzzle))
    inquiry->certifier(puzzle, &doubted);
  else
    budget_stop(&budget, STOP_UNDECIDED, NULL);
  Method method = {.options = "--proof FILE"};
  PUSH(inquiry->arena, method.engines, "certificate");
  if (budget.stop == STOP_FAULT) {
    take_disagreement(
        inquiry, method,
        (const char *[]){compare_describe(&arena, &inquiry->first), budget.stop_reason});
  } else if (!budget.stop) {
    *inquiry->confirmation = (Confirmation){EVIDENCE_TWO_METHODS,
                                            .methods = {inquiry->confirmation->methods[0], method}};
    inquiry->least_shared = inquiry->always_shared = 0;
  }
  inquiry->work += 1e9 * (budget_now() - began);
  inquiry->time_to_certify *= budget.stop == STOP_TIME ? LADDER_GROWTH : 0;
  puzzle_free(puzzle);
  arena_free(&arena);
}

// Returns false if no method is worth one.
static bool give_next_turn(Inquiry *inquiry) {
  Ladder *ladder = next_ladder(inquiry);
  if (is_time_to_certify(inquiry, ladder))
    try_to_certify(inquiry, !ladder);
  else if (ladder)
    give_turn(inquiry, ladder);
  else
    return false;
  return true;
}

// A list is counted. Two best answers are facts, which leave only their value in doubt.
static void pose_question(Inquiry *inquiry) {
  Question *question = &inquiry->question;
  *question = *inquiry->first.puzzle->question;
  if (question->want == WANT_LIST)
    question->want = WANT_COUNT;
  if (inquiry->first.result.other.text) {
    question->want = WANT_ONE;
    inquiry->first.result.answers = NULL;
  }
}

// The cache may hold the first search's tables of bounds.
static void set_budget(Inquiry *inquiry, double default_seconds) {
  const Budget *first = inquiry->first.puzzle->budget;
  inquiry->budget = *first;
  inquiry->budget.deadline = first->deadline > 0 ? first->deadline : budget_now() + default_seconds;
  inquiry->budget.host = &inquiry->host;
  inquiry->host = *first->host;
  if (inquiry->usage.optimisations >> OPTIMISE_PATTERNS & 1) {
    inquiry->host.cache_path = NULL;
    inquiry->host.cache_note_use = NULL;
    inquiry->host.cache_write = NULL;
  }
}

static void give_up(Inquiry *inquiry, double default_seconds) {
  Stop stop = budget_spent(&inquiry->budget) ? inquiry->budget.stop
              : inquiry->lacked_memory       ? STOP_MEMORY
                                             : STOP_UNDECIDED;
  const char *reason = "pz has no second method for this question";
  if (stop == STOP_TIME && inquiry->first.puzzle->budget->deadline == 0)
    reason = text_format(inquiry->arena,
                         "no second method finished in %.0f s, and --time can allow more",
                         default_seconds);
  else if (stop != STOP_UNDECIDED)
    reason = text_format(inquiry->arena, "%s before a second method finished", stop_words(stop));
  inquiry->result->stop = stop;
  inquiry->confirmation->reason = reason;
}

static void inquire(Inquiry *inquiry, double seconds_of_first) {
  double default_seconds = floor(LEAST_SECONDS + TIMES_THE_FIRST * seconds_of_first);
  pose_question(inquiry);
  set_budget(inquiry, default_seconds);
  inquiry->ladders = ladders_new(inquiry->first.puzzle, inquiry->options);
  for (bool goes_on = true; goes_on && inquiry->result->status != STATUS_FAULT;)
    goes_on = !budget_spent(&inquiry->budget) && give_next_turn(inquiry);
  if (inquiry->result->status != STATUS_FAULT && !is_confirmed(inquiry))
    give_up(inquiry, default_seconds);
}

static bool is_shown_by_answers(const Question *question, const Result *result) {
  return !question->objective &&
         (result->other.text || (question->want == WANT_ONE && result->answer.text));
}

// The first search has no batch, since what that holds would not be in its usage.
Result confirm_solve(Puzzle *puzzle, const SolveOptions *options, uint64_t grace,
                     Certifier *certifier, Arena *arena) {
  Result result;
  SolveOptions first = *options;
  Inquiry inquiry = {arena,
                     .options = &first,
                     .result = &result,
                     .confirmation = NEW(arena, Confirmation),
                     .least_shared = SHARES_ALL + 1,
                     .always_shared = SHARES_ALL,
                     .last_work = INFINITY,
                     .grace = grace,
                     .certifier = certifier,
                     .time_to_certify = FIRST_TIME_TO_CERTIFY};
  first.usage = &inquiry.usage;
  first.batch = NULL;
  double began = budget_now();
  result = solve(puzzle, &first);
  if (result.status >= STATUS_REFUSED)
    return result;
  result.confirmation = inquiry.confirmation;
  inquiry.first = (Finding){puzzle, result};
  inquiry.confirmation->methods[0] = method_of(arena, &first);
  if (result.status == STATUS_UNKNOWN)
    inquiry.confirmation->reason = "the first method did not finish";
  else if (is_shown_by_answers(puzzle->question, &result))
    inquiry.confirmation->evidence = EVIDENCE_ANSWER;
  else
    inquire(&inquiry, budget_now() - began);
  return result;
}
