// Chooses between the interpreter and native code.
//
// `auto` starts at once in the interpreter. After a few milliseconds' work it looks in the cache,
// and when it has done about as much as compiling would cost, it compiles. So it never takes much
// more than twice as long as the better of the two.
#include "base/activity.h"
#include "compiler/back/llvm/llvm.h"
#include "compiler/back/native/emit_c.h"
#include "compiler/middle/model/codec.h"
#include "solve/search/search.h"

// In instructions interpreted.
enum {
  WORK_BEFORE_CACHE = 4000000,
  WORK_TO_START_COMPILER = 30000000,
  WORK_TO_COMPILE_ONE = 80000
};

static const char *c_text(Search *search) {
  if (!search->c_text)
    search->c_text = emit_c(search->puzzle->arena, search->kernel);
  return search->c_text;
}

static void go_native(Search *search, const char *how) {
  search->machine.native = search->native.functions;
  search->backend = search->native.is_from_llvm ? "llvm" : "c";
  search_explain(search, "native code %s", how);
}

static bool try_cache(Search *search) {
  if (native_load_cached(search->puzzle->arena, search->budget->host, &search->native,
                         c_text(search)))
    go_native(search, "came from the cache");
  return search->native.functions;
}

// `auto` turns to LLVM only where the C compiler fails, since C's code is cached and can be
// stopped.
static void compile(Search *search) {
  Backend backend = search->options->backend;
  Activity before = activity_begin(search->budget, "compiling", (Span){0});
  const char *problem =
      backend == BACKEND_LLVM
          ? llvm_compile(search->puzzle->arena, search->budget, &search->native, search->kernel)
          : native_compile(search->puzzle->arena, search->budget, &search->native, c_text(search));
  if (problem && backend == BACKEND_AUTO && !budget_spent(search->budget) &&
      !llvm_compile(search->puzzle->arena, search->budget, &search->native, search->kernel))
    problem = NULL;
  search->budget->activity = before;
  if (!problem)
    go_native(search, search->native.is_from_llvm ? "was compiled by LLVM" : "was compiled");
  else if (!search->budget->stop)
    diag_warning(search->puzzle->diags, (Span){0}, "%s, so the puzzle is interpreted", problem);
}

uint64_t backend_work_to_compile(const Kernel *kernel) {
  uint64_t work = WORK_TO_START_COMPILER;
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    work += (uint64_t)WORK_TO_COMPILE_ONE * (uint64_t)kernel->functions[id].length;
  return work;
}

static void on_warm(Machine *machine, void *context) {
  Search *search = context;
  if (machine->warm_at > WORK_BEFORE_CACHE) {
    machine->on_warm = NULL;
    compile(search);
  } else if (!try_cache(search)) {
    machine->warm_at = backend_work_to_compile(search->kernel);
  }
}

// What the kernel leaves to the evaluator.
static uint64_t call_site(void *host, int site, const uint64_t *state) {
  Search *search = host;
  const Site *called = &search->model->sites.items[site];
  search->machine.calls++;
  if (called->stops)
    budget_stop(search->budget, STOP_TOO_LARGE, called->why);
  if (search->budget->stop)
    return 0;
  EvalMark mark = eval_mark(search->eval);
  World world = codec_decode(search->model, state);
  eval_set_world(search->eval, &world);
  for (int i = 0; i < called->locals.count; i++)
    eval_bind(search->eval, called->locals.items[i].symbol, called->locals.items[i].value);
  Activity before = activity_begin(search->budget, SEARCHING, called->stmt->span);
  Flow flow = condition_test(search->puzzle, called->stmt);
  search->budget->activity = before;
  if (flow == FLOW_FAULT)
    eval_heed_fault(search->eval);
  eval_release(search->eval, mark);
  return flow == FLOW_ON;
}

static bool start(Search *search, bool should_be_built_in) {
  const SolveOptions *options = search->options;
  search->machine = (Machine){
      .kernel = search->kernel, .budget = search->budget, .call = call_site, .host = search};
  search->backend = "interp";
  if (!machine_start(&search->machine) || options->backend == BACKEND_INTERP)
    return !search->budget->stop;
  if (options->backend == BACKEND_LLVM) {
    compile(search);
  } else if (options->carried.count &&
             native_load_carried(search->puzzle->arena, search->budget->host, &search->native,
                                 c_text(search), options->carried)) {
    go_native(search, "is built in");
  } else if (options->backend == BACKEND_C) {
    if (!try_cache(search))
      compile(search);
  } else if (search->budget->host->load_code) {
    if (options->carried.count && should_be_built_in)
      diag_warning(
          search->puzzle->diags, (Span){0},
          "the built-in code is for other params or data, so this starts in the interpreter");
    search->machine.on_warm = on_warm;
    search->machine.warm_context = search;
    search->machine.warm_at = WORK_BEFORE_CACHE;
  }
  return !search->budget->stop;
}

bool backend_start(Search *search) { return start(search, true); }

bool backend_start_late(Search *search) { return start(search, false); }

void backend_stop(Search *search) {
  if (search->space.budget)
    space_free(&search->space);
  search->space = (Space){0};
  machine_stop(&search->machine);
  native_unload(&search->native);
  search->c_text = NULL;
}

void backend_note_no_kernel(Search *search) { search->backend = NULL; }
