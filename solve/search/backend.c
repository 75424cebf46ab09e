// Chooses among the interpreter, the jit, and the compilers of C and LLVM.
//
// `auto` starts at once with the jit, or where that cannot run, in the interpreter. After a little
// work it looks in the cache, and when compiled code would have saved about what compiling costs,
// it compiles. So it never takes much more than twice as long as the best of them.
#include "base/activity.h"
#include "compiler/back/llvm/llvm.h"
#include "compiler/back/native/emit_c.h"
#include "solve/search/looped.h"
#include "solve/search/usage.h"

// In instructions interpreted.
enum {
  WORK_BEFORE_CACHE = 4000000,
  WORK_TO_START_COMPILER = 30000000,
  WORK_TO_COMPILE_ONE = 80000
};

// Compiling saves as much on one interpreted instruction as on this many of the jit's.
enum { JIT_PATIENCE = 80 };

static void use_jit(Search *search) {
  const char *problem = jit_compile(search->budget, search->kernel, &search->jitted);
  if (problem && search->options->backend == BACKEND_JIT)
    diag_warning(search->puzzle->diags, (Span){0}, "%s, so the puzzle is interpreted", problem);
  if (problem)
    return;
  search->backend = "jit";
  usage_note_backend(search, BACKEND_JIT);
  for (FunctionId id = 0; id < FUNCTIONS; id++) {
    search->machine.native[id] = search->jitted.functions[id];
    search->machine.mean_runs[id] = search->jitted.mean_runs[id];
  }
}

static void use_compiled(Search *search, const Native *native, const char *how) {
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    if (native->functions[id])
      search->machine.native[id] = native->functions[id];
  search->backend = native->is_from_llvm ? "llvm" : "c";
  usage_note_backend(search, native->is_from_llvm ? BACKEND_LLVM : BACKEND_C);
  search_explain(search, "native code %s", how);
}

static bool try_cache(Search *search, Native *native, const char *c_text) {
  if (native_load_cached(search->puzzle->arena, search->budget->host, native, c_text))
    use_compiled(search, native, "came from the cache");
  return native->functions;
}

// `auto` turns to LLVM only where the C compiler fails, since C's code is cached and can be
// stopped. With the jit's code at hand, it need not say that both have failed.
static void compile(Search *search, Native *native, const Kernel *kernel) {
  Arena *arena = search->puzzle->arena;
  Backend backend = search->options->backend;
  const char *c_text = backend == BACKEND_LLVM ? NULL : emit_c(arena, kernel);
  if (c_text && try_cache(search, native, c_text))
    return;
  Activity before = activity_begin(search->budget, "compiling", (Span){0});
  const char *problem = c_text ? native_compile(arena, search->budget, native, c_text)
                               : llvm_compile(arena, search->budget, native, kernel);
  if (problem && backend == BACKEND_AUTO && !budget_spent(search->budget) &&
      !llvm_compile(arena, search->budget, native, kernel))
    problem = NULL;
  search->budget->activity = before;
  if (!problem)
    use_compiled(search, native, native->is_from_llvm ? "was compiled by LLVM" : "was compiled");
  else if (!search->budget->stop && !search->jitted.code)
    diag_warning(search->puzzle->diags, (Span){0}, "%s, so the puzzle is interpreted", problem);
}

static uint64_t work_to_compile(const Kernel *kernel) {
  uint64_t work = WORK_TO_START_COMPILER;
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    work += (uint64_t)WORK_TO_COMPILE_ONE * (uint64_t)kernel->functions[id].length;
  return work;
}

static uint64_t patience(const Search *search) { return search->jitted.code ? JIT_PATIENCE : 1; }

static void move_up(void *host, FunctionId id) {
  Search *search = host;
  Machine *machine = &search->machine;
  machine->on_warm = NULL;
  if (machine->warm_at > patience(search) * WORK_BEFORE_CACHE) {
    compile(search, &search->compiled[id], search->kernel);
  } else if (!try_cache(search, &search->compiled[id],
                        emit_c(search->puzzle->arena, search->kernel))) {
    machine->on_warm = move_up;
    machine->warm_at = patience(search) * work_to_compile(search->kernel);
  }
}

// A batch has each function compiled alone when it is first called. Most are then never compiled,
// or are the same as an earlier instance's, which the cache has.
static void compile_function(void *host, FunctionId id) {
  Search *search = host;
  if (search->machine.native[id])
    return;
  Kernel part = *search->kernel;
  for (FunctionId other = 0; other < FUNCTIONS; other++)
    part.functions[other] = other == id ? part.functions[id] : (KernelFunction){0};
  compile(search, &search->compiled[id], &part);
  if (!search->machine.native[id]) {
    search->machine.on_warm = NULL;
    search->backend = "interp";
  }
}

static void compile_when_called(Search *search) {
  search->machine.on_warm = compile_function;
  search->backend = search->options->backend == BACKEND_LLVM ? "llvm" : "c";
}

void backend_compile_text(Search *search, Native *native, const char *c_text, const char *module) {
  Arena *arena = search->puzzle->arena;
  if (c_text && native_load_cached(arena, search->budget->host, native, c_text))
    return;
  Activity before = activity_begin(search->budget, "compiling", (Span){0});
  const char *problem = c_text ? native_compile(arena, search->budget, native, c_text)
                               : llvm_compile_module(arena, search->budget, native, module, 2);
  search->budget->activity = before;
  if (!problem)
    search_explain(search, "the looped form was compiled");
  else if (!search->budget->stop && search->options->backend != BACKEND_AUTO)
    diag_warning(search->puzzle->diags, (Span){0}, "%s, so the puzzle is interpreted", problem);
}

// What the kernel leaves to the looped form.
static uint64_t call_site(void *host, int site, const uint64_t *state) {
  Search *search = host;
  const Site *called = &search->model->sites.items[site];
  search->machine.calls++;
  if (called->stops)
    budget_stop(search->budget, STOP_TOO_LARGE, called->why);
  return !search->budget->stop && looped_test_site(search, site, state);
}

bool backend_start(Search *search) {
  Backend backend = search->options->backend;
  const Batch *batch = search->options->batch;
  Machine *machine = &search->machine;
  *machine = (Machine){
      .kernel = search->kernel, .budget = search->budget, .call = call_site, .host = search};
  search->backend = "interp";
  if (!machine_start(machine))
    return false;
  if (backend == BACKEND_AUTO || backend == BACKEND_JIT)
    use_jit(search);
  else if (backend != BACKEND_INTERP && batch && batch->remaining && search->question->is_play)
    compile_when_called(search);
  else if (backend != BACKEND_INTERP)
    compile(search, &search->compiled[0], search->kernel);
  if (text_equal(search->backend, "interp"))
    usage_note_backend(search, BACKEND_INTERP);
  if (backend == BACKEND_AUTO && search->budget->host->load_code) {
    machine->on_warm = move_up;
    machine->warm_at = patience(search) * WORK_BEFORE_CACHE;
  }
  return !search->budget->stop;
}

void backend_stop(Search *search) {
  if (search->space.budget)
    space_free(&search->space);
  search->space = (Space){0};
  machine_stop(&search->machine);
  looped_stop(search);
  heap_free(search->jitted.code);
  search->jitted = (Jitted){0};
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    native_unload(&search->compiled[id]);
}

void backend_note_no_kernel(Search *search) { search->backend = NULL; }
