#include "tests/differential/effort.h"

#include "base/arena.h"
#include "runtime/machine/machine.h"
#include "runtime/route/job.h"
#include "solve/search/engine.h"
#include "tests/differential/wrap.h"

// In nanoseconds, fitted to the CPU time of random puzzles.
enum {
  PER_ALLOCATION = 120,
  PER_BYTE = 1,
  PER_LOOK_AT_BUDGET = 2000,
  PER_INSTRUCTION = 3,
  PER_POLL_OF_ROUTES = 150000,
  PER_WORK_OF_ARRANGEMENTS = 1
};

static struct {
  uint64_t now, deadline;
  uint64_t kernel_inputs, native_inputs;
} effort;

double effort_seconds(void) { return (double)effort.now * 1e-9; }

void effort_set(double seconds) { effort.now = (uint64_t)(seconds * 1e9); }

void effort_limit(double seconds) {
  effort.deadline = seconds > 0 ? effort.now + (uint64_t)(seconds * 1e9) : 0;
}

uint64_t effort_kernel_inputs(void) { return effort.kernel_inputs; }

uint64_t effort_native_inputs(void) { return effort.native_inputs; }

WRAP(arena_alloc);
WRAP(budget_alloc);
WRAP(budget_spent);
WRAP(engine_run);
WRAP(job_poll);
WRAP(machine_run);
WRAP(machine_run_into);

void *wrapped_arena_alloc(Arena *arena, size_t bytes) {
  effort.now += PER_ALLOCATION + PER_BYTE * bytes;
  return real_arena_alloc(arena, bytes);
}

void *wrapped_budget_alloc(Budget *budget, size_t bytes) {
  effort.now += PER_ALLOCATION + PER_BYTE * bytes;
  return real_budget_alloc(budget, bytes);
}

bool wrapped_budget_spent(Budget *budget) {
  effort.now += PER_LOOK_AT_BUDGET;
  if (effort.deadline && effort.now > effort.deadline && budget->deadline > 0)
    budget_stop(budget, STOP_TIME, NULL);
  return real_budget_spent(budget);
}

Outcome wrapped_engine_run(Engine *engine, uint64_t turn) {
  uint64_t before = engine->is_open ? engine->standing.work : 0;
  Outcome outcome = real_engine_run(engine, turn);
  if (engine->type->form == FORM_FORMULA)
    effort.now += PER_WORK_OF_ARRANGEMENTS * (engine->standing.work - before);
  return outcome;
}

void wrapped_job_poll(RouteJob *job) {
  effort.now += PER_POLL_OF_ROUTES;
  real_job_poll(job);
}

static void charge_for_kernel(const Machine *machine, FunctionId id, uint64_t work_before,
                              size_t inputs) {
  effort.now += PER_INSTRUCTION * (machine->work - work_before);
  effort.kernel_inputs += inputs;
  effort.native_inputs += machine->native[id] ? inputs : 0;
}

size_t wrapped_machine_run(Machine *machine, FunctionId id, const uint64_t *in, size_t count,
                           uint64_t *out) {
  uint64_t work = machine->work;
  size_t made = real_machine_run(machine, id, in, count, out);
  charge_for_kernel(machine, id, work, count);
  return made;
}

size_t wrapped_machine_run_into(Machine *machine, FunctionId id, const uint64_t *in, size_t count,
                                Growable *out) {
  uint64_t work = machine->work;
  size_t made = real_machine_run_into(machine, id, in, count, out);
  charge_for_kernel(machine, id, work, count);
  return made;
}
