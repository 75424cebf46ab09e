// Opening a question, and telling what it is.
#include "api/results/b_file.h"
#include "api/results/instance_text.h"
#include "api/run/variants.h"

static pz_question *open_question(pz_context *context, const Run *run) {
  Arena arena = {.heap = &context->heap};
  pz_question *question = NEW(&arena, pz_question);
  question->arena = arena;
  question->run = *run;
  question->run.context = context;
  question->run.options = arena_copy(&question->arena, run->options, sizeof *run->options);
  question->run.arena = question->batch.arena = &question->arena;
  question->run.diags = &context->diags;
  question->results.heap = &context->heap;
  question->job_arena.budget = &question->budget;
  question->shelf = EMPTY_SHELF;
  question->end = -1;
  PUSH(&context->arena, context->questions, question);
  return question;
}

// Frees what one job leaves for the next.
static void forget(pz_question *question) {
  pz_job_close(&question->job);
  guard_pass_on(question->run.context);
  batch_free(&question->batch);
  constants_free(&question->constants);
  question->batch = (Batch){.arena = &question->arena, .shelf = question->batch.shelf};
  question->constants = (SharedConstants){0};
}

void pz_question_close(pz_question *question) {
  if (!question)
    return;
  pz_context *context = question->run.context;
  GUARD(context, );
  int i = 0;
  while (context->questions.items[i] != question)
    i++;
  context->questions.items[i] = context->questions.items[--context->questions.count];
  context->cancellation = question->batch.shelf ? &context->is_cancelled : context->cancellation;
  forget(question);
  arena_free(&question->results);
  Arena arena = question->arena;
  arena_free(&arena);
}

// NULL after an error.
static const Question *for_purpose(const Run *run, const Question *question, pz_purpose purpose) {
  if (purpose == PZ_FOR_BEST && !question->objective)
    diag_error(run->diags, (Span){0},
               "--optimal needs a 'minimize' or 'maximize', and '%s' has none", question->name);
  else if (purpose == PZ_FOR_BEST)
    return variant_wanting(run->arena, question, WANT_ONE);
  else if (purpose == PZ_FOR_CLAIM && !run->options->claim)
    diag_error(run->diags, (Span){0}, "no claim is set");
  else if (purpose == PZ_FOR_CLAIM)
    return variant_for_claim(run, question);
  else if (purpose == PZ_FOR_PROOF && (run->questions.count > 1 || jobs_count(run, question) > 1))
    diag_error(run->diags, (Span){0}, "a certificate is for one %s",
               run->questions.count > 1 ? "question: choose it with --ask"
               : question->sweeps.count ? "value of each param: set those that are swept"
                                        : "instance: choose it with --only");
  else if (!run->options->b_file || b_file_suits(run, question))
    return question;
  return NULL;
}

pz_status pz_ask(pz_context *context, const char *name, pz_purpose purpose,
                 pz_question **question) {
  *question = NULL;
  GUARD(context, PZ_NO_MEMORY);
  const Stmt *ask = run_find_ask(context, name);
  if (!ask)
    return PZ_BAD_INPUT;
  pz_question *opened = open_question(context, &context->run);
  const Run *run = &opened->run;
  const Question *built =
      question_build(run->arena, run->diags, run->program, ask, &run->overrides);
  opened->question = built ? for_purpose(run, built, purpose) : NULL;
  opened->purpose = purpose;
  if (opened->question)
    *question = opened;
  else
    pz_question_close(opened);
  return *question ? PZ_OK : PZ_BAD_INPUT;
}

static bool prepare_to_share(pz_question *question) {
  pz_instances(question);
  GUARD(question->run.context, false);
  forget(question);
  return true;
}

// What has been said once is not said again by the copy.
pz_status pz_share(pz_question *question, pz_context *other, pz_question **copy) {
  const pz_context *context = question->run.context;
  *copy = NULL;
  if (!prepare_to_share(question))
    return PZ_NO_MEMORY;
  GUARD(other, PZ_NO_MEMORY);
  pz_question *shared = open_question(other, &question->run);
  shared->question = question->question;
  shared->purpose = question->purpose;
  shared->instances = question->instances;
  shared->has_instances = true;
  shared->has_begun = question->has_begun;
  shared->batch.shelf = &question->shelf;
  shared->run.album = NULL;
  shared->run.spread = NULL;
  other->cancellation = context->cancellation;
  other->options.messages_in_colour = context->options.messages_in_colour;
  other->diags.errors += context->diags.errors;
  other->diags.shown.arena = other->diags.arena;
  for (int i = 0; i < context->diags.shown.strings.count; i++)
    interner_add(&other->diags.shown, context->diags.shown.strings.items[i]);
  *copy = shared;
  return PZ_OK;
}

static pz_value describe_param(Arena *arena, const Symbol *param, bool is_varied) {
  Span span = param->value->span;
  pz_value record = TREE_RECORD;
  tree_add(arena, &record, "name", tree_text(param->name));
  tree_add(arena, &record, "type", tree_text(type_name(arena, param->type)));
  tree_add(arena, &record, "value",
           tree_text(arena_string(arena, span.source->text + span.start,
                                  (size_t)(span.end - span.start))));
  tree_add(arena, &record, "swept", tree_flag(param->swept));
  tree_add(arena, &record, "varied", tree_flag(is_varied));
  return record;
}

static pz_value describe_question(Arena *arena, const Run *run, const Question *question) {
  static const char *const wants[] = {"one", "list", "count", "unique", "explore", "hardest"};
  pz_value record = TREE_RECORD, params = TREE_LIST;
  for (int i = 0; i < question->params.count; i++)
    tree_add(arena, &params, NULL,
             describe_param(arena, question->params.items[i],
                            instance_varies(run, question, question->params.items[i])));
  tree_add(arena, &record, "name", tree_text(question->name));
  tree_add(arena, &record, "title", tree_text(run_title(run)));
  tree_add(arena, &record, "want", tree_text(wants[question->want]));
  tree_add(arena, &record, "params", params);
  tree_add(arena, &record, "swept", tree_flag(question->sweeps.count));
  tree_add(arena, &record, "expects", tree_flag(question->of[STMT_EXPECT].count));
  // A list is printed as it is found, and an album is filled in order.
  tree_add(arena, &record, "in_order",
           tree_flag(question->want == WANT_LIST || run->options->design.random || run->album ||
                     run->spread));
  return record;
}

const pz_value *pz_question_get(pz_question *question, const char *key) {
  GUARD(question->run.context, NULL);
  if (question->facts.kind == PZ_NULL)
    question->facts = describe_question(&question->arena, &question->run, question->question);
  return tree_get(&question->facts, key);
}
