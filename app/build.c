// pz build. A built solver is pz itself, with the source and native kernels attached.
#include <stdlib.h>

#include "app/jobs.h"
#include "app/out_of_memory.h"
#include "compiler/back/kernel/lower.h"
#include "compiler/back/llvm/emit_llvm.h"
#include "compiler/back/native/emit_c.h"
#include "compiler/back/native/native.h"
#include "solve/arrangements/arrangements.h"

// The rest of a long sweep is left to the solver's interpreter.
enum { MOST_KERNELS = 32, TRIAL_SECONDS = 1 };

typedef struct {
  Text text;
  Archive carried;
  int kernels; // of the question in hand
} Builder;

static void carry_kernel(const Job *job, Builder *builder, const Kernel *kernel) {
  const Run *run = job->run;
  const char *problem = native_add_carried(builder->text.arena, job->puzzle->budget,
                                           emit_c(job->puzzle->arena, kernel), &builder->carried);
  if (problem)
    diag_warning(run->diags, (Span){0}, "%s, so the solver will interpret the puzzle", problem);
}

// A search that proves long may go on to another kernel than its first, so it is tried for a
// moment.
static void carry_later_kernel(const Job *job, Builder *builder) {
  Budget *budget = job->puzzle->budget, before = *budget;
  if (budget->stop)
    return;
  SolveOptions options = job->run->arguments->solving;
  options.backend = BACKEND_INTERP;
  budget->deadline = budget_now() + TRIAL_SECONDS;
  // The trial may overrun its moment without being at fault.
  Budget lenient = run_budget(job->run);
  job_watch(job, &lenient);
  Result trial = solve(job->puzzle, &options);
  budget->deadline = before.deadline;
  budget_clear_stop(budget);
  if (trial.kernel)
    carry_kernel(job, builder, trial.kernel);
}

static ExitStatus add_dimacs(const Job *job, Builder *builder) {
  char *formula = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&formula, &size);
  if (!out)
    memory_exhausted();
  bool is_written =
      job->is_elaborated && solve_dimacs(job->puzzle, &job->run->arguments->solving, out);
  fclose(out);
  text_add_bytes(&builder->text, formula, size);
  free(formula);
  const char *limit = job_stop_reason(job);
  if (limit)
    diag_warning(job->run->diags, (Span){0}, "%s has no formula: %s", job_name(job), limit);
  return limit ? EXIT_UNSETTLED : is_written ? EXIT_SETTLED : EXIT_BAD_INPUT;
}

static ExitStatus build_job(const Job *job, void *context) {
  Builder *builder = context;
  const Arguments *arguments = job->run->arguments;
  if (builder->kernels++ >= (arguments->emit == EMIT_PROGRAM ? MOST_KERNELS : 1))
    return EXIT_SETTLED;
  if (arguments->emit == EMIT_DIMACS)
    return add_dimacs(job, builder);
  const Model *model;
  const Kernel *kernel;
  if (job->puzzle->budget->stop ||
      !solve_compile(job->puzzle, &arguments->solving, &model, &kernel)) {
    const char *limit = job_stop_reason(job);
    if (limit)
      diag_warning(job->run->diags, (Span){0}, "%s has no kernel: %s", job_name(job), limit);
    return !limit                            ? EXIT_BAD_INPUT
           : arguments->emit == EMIT_PROGRAM ? EXIT_SETTLED
                                             : EXIT_UNSETTLED;
  }
  if (arguments->emit == EMIT_PROGRAM) {
    carry_kernel(job, builder, kernel);
    if (builder->kernels == 1 && !job->puzzle->routes.count)
      carry_later_kernel(job, builder);
  } else if (arguments->emit != EMIT_IR) {
    text_add(&builder->text, "%s",
             (arguments->emit == EMIT_C ? emit_c : emit_llvm)(job->puzzle->arena, kernel));
  } else {
    text_add(&builder->text, "# model of %s\n", job_name(job));
    model_print(&builder->text, model);
    text_add(&builder->text, "\n# kernel\n");
    kernel_print(&builder->text, kernel);
  }
  return EXIT_SETTLED;
}

static ExitStatus build_question(const Run *run, const Question *question, void *builder) {
  ((Builder *)builder)->kernels = 0;
  return jobs_run(run, question, build_job, builder);
}

static const char *write_solver(const Run *run, Archive carried) {
  for (int i = 0; i < run->program->sources.count; i++) {
    const Source *source = run->program->sources.items[i];
    PUSH(run->arena, carried,
         (ArchiveEntry){ENTRY_SOURCE, source->name, {source->text, (size_t)source->length}});
  }
  Strings words[] = {run->settings, run->arguments->asking};
  for (int list = 0; list < COUNT_OF(words); list++)
    for (int i = 0; i < words[list].count; i++)
      PUSH(run->arena, carried, (ArchiveEntry){ENTRY_SETTING, words[list].items[i], {"", 0}});
  Bytes program;
  const char *problem;
  return source_read_bytes(run->arena, OWN_PROGRAM, &program, &problem)
             ? archive_write(run->arena, run->arguments->output, program, carried, 0777)
             : problem;
}

static ExitStatus write_output(const Run *run, const Builder *builder) {
  const char *path = run->arguments->output, *text = text_string(&builder->text);
  if (!path) {
    fputs(text, run->out);
    return EXIT_SETTLED;
  }
  if (run->arguments->emit != EMIT_PROGRAM)
    return run_write_file(run, path, text) ? EXIT_SETTLED : EXIT_BAD_INPUT;
  const char *problem = write_solver(run, builder->carried);
  if (problem)
    diag_error(run->diags, (Span){0}, "cannot write '%s': %s", path, problem);
  return problem ? EXIT_BAD_INPUT : EXIT_SETTLED;
}

ExitStatus command_build(Run *run) {
  const Arguments *arguments = run->arguments;
  bool is_program = arguments->emit == EMIT_PROGRAM;
  if (is_program && (arguments->files.count > 1 || !arguments->output)) {
    diag_error(run->diags, (Span){0}, "usage: pz build FILE.pz [name=value ...] -o OUT");
    return EXIT_BAD_INPUT;
  }
  if (!run_open_files(run,
                      is_program ? !arguments->ask : arguments->all && arguments->emit == EMIT_IR))
    return EXIT_BAD_INPUT;
  Builder builder = {.text.arena = run->arena};
  ExitStatus status = run_each_question(run, build_question, &builder);
  return status == EXIT_SETTLED ? write_output(run, &builder) : status;
}
