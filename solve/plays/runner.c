// The searches of a race behind one face.
#include "runtime/space/unfold.h"
#include "solve/plays/race.h"

// Where any play will do, the bound counts this many times.
enum { GREED = 5, FIRST_SLICE = 20000, SLICES_TO_DOUBLE = 8 };

const Standing *runner_standing(const Runner *runner) {
  return runner->engine == ENGINE_ASTAR ? &runner->best_first.standing
         : runner->engine == ENGINE_IDA ? &runner->deepening.standing
                                        : &runner->breadth.standing;
}

// A symmetry would hide from IDA* which move came before. Regions it cannot do without.
static void enter_quotient(const Course *course, const Runner *runner) {
  const Quotient *quotient = course->quotient;
  Space *space = &course->search->space;
  bool walks = quotient && quotient->walker.field.mask;
  space->quotient =
      runner->engine == ENGINE_ASTAR || (runner->engine == ENGINE_IDA && walks) ? quotient : NULL;
  space->effort_to_reduce = !space->quotient ? 0
                            : walks ? quotient->walker.field.mask * (quotient->neighbours ? 1 : 4)
                                    : 10;
}

static void begin(Course *course, Runner *runner, Errand errand) {
  Space *space = &course->search->space;
  if (runner->engine == ENGINE_ASTAR)
    runner->best_first =
        best_first_begin(space, errand.estimator, errand.starts, runner->is_greedy ? GREED : 1);
  else if (runner->engine == ENGINE_IDA)
    runner->deepening = deepening_begin(space, errand.estimator, errand.starts,
                                        space->quotient ? (Pairs){0} : course->pairs);
  else
    runner->breadth = (Breadth){.space = space,
                                .starts = errand.starts,
                                .goals = errand.goals,
                                .estimator = errand.estimator};
  runner->has_begun = true;
}

uint64_t runner_run(Course *course, Runner *runner, Errand errand) {
  Search *search = course->search;
  size_t bytes = search->budget->used_bytes;
  enter_quotient(course, runner);
  if (!runner->has_begun)
    begin(course, runner, errand);
  const Standing *standing = runner_standing(runner);
  uint64_t before = runner->track.work, slice = FIRST_SLICE + before / SLICES_TO_DOUBLE,
           until = before + (slice < SLICE_OF_WORK ? slice : SLICE_OF_WORK);
  if (runner->engine == ENGINE_ASTAR)
    best_first_run(&runner->best_first, until);
  else if (errand.is_shared)
    share_round(search, &runner->deepening, errand.quest);
  else if (runner->engine == ENGINE_IDA)
    deepening_run(&runner->deepening, until);
  else
    breadth_run(&runner->breadth, until);
  search->space.quotient = NULL;
  runner->bytes += search->budget->used_bytes - bytes;
  track_note(search->arena, &runner->track, standing->bound, standing->work);
  return standing->work - before;
}

States runner_trail(Course *course, const Runner *runner, const States *starts) {
  Space *space = &course->search->space;
  enter_quotient(course, runner);
  States trail = unfold_trail(space, starts, &runner_standing(runner)->trail);
  space->quotient = NULL;
  return trail;
}

void runner_retire(Runner *runner) {
  if (runner->has_begun && runner->engine == ENGINE_ASTAR)
    best_first_free(&runner->best_first);
  else if (runner->has_begun && runner->engine == ENGINE_IDA)
    deepening_free(&runner->deepening);
  else if (runner->has_begun)
    breadth_free(&runner->breadth);
  *runner = (Runner){0};
}
