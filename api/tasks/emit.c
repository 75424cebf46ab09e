// Emitting code, and building solvers. A built solver is the running program, with the source
// attached.
#include "api/results/result.h"
#include "compiler/back/kernel/lower.h"
#include "compiler/back/llvm/emit_llvm.h"
#include "compiler/back/native/archive.h"
#include "compiler/back/native/emit_c.h"
#include "proof/write/dimacs.h"
#include "standalone/standalone.h"

static pz_status add_dimacs(const Job *job, Text *out) {
  Puzzle *puzzle = job->puzzle;
  if (puzzle->question->is_play) {
    diag_error(job->run->diags, (Span){0}, "a play cannot be written as clauses");
    return PZ_BAD_INPUT;
  }
  if (job->is_elaborated && dimacs_write(puzzle, out))
    return PZ_OK;
  if (puzzle->budget->stop == STOP_UNDECIDED)
    diag_error(job->run->diags, (Span){0}, "%s has no clauses: %s", job_name(job),
               job_stop_reason(job));
  else
    diag_warning(job->run->diags, (Span){0}, "%s has no clauses: %s", job_name(job),
                 job_stop_reason(job));
  return puzzle->budget->stop == STOP_UNDECIDED ? PZ_BAD_INPUT : PZ_UNSETTLED;
}

static pz_status add_kernel(const Job *job, pz_emission form, Text *out) {
  const Model *model;
  const Kernel *kernel;
  if (job->puzzle->budget->stop ||
      !solve_compile(job->puzzle, &job->run->options->solving, &model, &kernel)) {
    const char *limit = job_stop_reason(job);
    if (limit)
      diag_warning(job->run->diags, (Span){0}, "%s has no kernel: %s", job_name(job), limit);
    return !limit ? PZ_BAD_INPUT : form == PZ_EMIT_KERNEL ? PZ_OK : PZ_UNSETTLED;
  }
  if (form == PZ_EMIT_C || form == PZ_EMIT_LLVM) {
    text_add_string(out, (form == PZ_EMIT_C ? emit_c : emit_llvm)(job->puzzle->arena, kernel));
  } else if (form == PZ_EMIT_IR) {
    text_add(out, "# model of %s\n", job_name(job));
    model_print(out, model);
    text_add(out, "\n# kernel\n");
    kernel_print(out, kernel);
  }
  return PZ_OK;
}

static pz_status add_solver(const Job *job, Text *out) {
  const Run *run = job->run;
  const Question *question = job->puzzle->question;
  SolverOrder order = {.title = run_title(run),
                       .key = run->options->print,
                       .none = run->options->none,
                       .params = run_describe_params(run, question, question->params),
                       .format = run->options->format};
  const char *text = job->is_elaborated ? standalone_write(job->puzzle, order) : NULL;
  const char *limit = text ? NULL : job_stop_reason(job);
  if (limit)
    diag_warning(run->diags, (Span){0}, "%s has no solver: %s", job_name(job), limit);
  text_add_string(out, text ? text : "");
  return limit ? PZ_UNSETTLED : text ? PZ_OK : PZ_BAD_INPUT;
}

static pz_status emit_job(Job *job, const void *wanted, pz_result **result) {
  pz_emission form = *(const pz_emission *)wanted;
  Text out = {.arena = &job->owner->results};
  pz_status status = form == PZ_EMIT_DIMACS   ? add_dimacs(job, &out)
                     : form == PZ_EMIT_SOLVER ? add_solver(job, &out)
                                              : add_kernel(job, form, &out);
  *result = result_for_task(NULL, job, 0);
  (*result)->printed = text_string(&out);
  return status;
}

pz_status pz_emit(Job *job, pz_emission form, const char **text) {
  pz_result *result;
  pz_status status = result_of_task(emit_job, job, &form, &result);
  *text = status == PZ_OK ? result->printed : NULL;
  return status;
}

static const char *write_solver(const Run *run, const char *path, Strings words) {
  Archive carried = {0};
  for (int i = 0; i < run->program->sources.count; i++) {
    const Source *source = run->program->sources.items[i];
    PUSH(run->arena, carried,
         (ArchiveEntry){ENTRY_SOURCE, source->name, {source->text, (size_t)source->length}});
  }
  Strings lists[] = {run->settings, words};
  for (int list = 0; list < COUNT_OF(lists); list++)
    for (int i = 0; i < lists[list].count; i++)
      PUSH(run->arena, carried, (ArchiveEntry){ENTRY_SETTING, lists[list].items[i], {"", 0}});
  Bytes program;
  const char *problem;
  return source_read_bytes(run->arena, OWN_PROGRAM, &program, &problem)
             ? archive_write(run->arena, path, program, carried, 0777)
             : problem;
}

pz_status pz_write_solver(pz_context *context, const char *path, const char *const *words,
                          int count) {
  GUARD(context, PZ_NO_MEMORY);
  if (!run_find_ask(context, NULL))
    return PZ_BAD_INPUT;
  const char *problem =
      write_solver(&context->run, path, (Strings){(const char **)words, count, count});
  if (problem)
    diag_error(&context->diags, (Span){0}, "cannot write '%s': %s", path, problem);
  return problem ? PZ_BAD_INPUT : PZ_OK;
}

// The sources come before the words, and the puzzle's own first.
const char *const *pz_open_solver(pz_context *context) {
  GUARD(context, NULL);
  Archive carried = archive_read(&context->arena, OWN_PROGRAM);
  Strings words = {0};
  for (const ArchiveEntry *entry = carried.items; entry < carried.items + carried.count; entry++) {
    if (entry->kind == ENTRY_SOURCE && pz_add_file(context, entry->name, entry->data.data) != PZ_OK)
      return NULL;
    if (entry->kind == (words.count ? ENTRY_SETTING : ENTRY_SOURCE))
      PUSH(&context->arena, words, entry->name);
  }
  if (words.count)
    PUSH(&context->arena, words, NULL);
  return words.items;
}
