// The givens of a job.
#include "api/run/jobs.h"
#include "compiler/meaning/check/spelling.h"
#include "compiler/meaning/check/wholes.h"

JobGivens *job_givens_new(Puzzle *puzzle) {
  JobGivens givens = {prepared_new(puzzle), .arena.heap = puzzle->budget->heap,
                      .results.budget = puzzle->budget};
  return arena_copy(puzzle->arena, &givens, sizeof givens);
}

void job_givens_free(JobGivens *givens) {
  if (!givens)
    return;
  prepared_free(givens->prepared);
  arena_free(&givens->arena);
  arena_free(&givens->results);
}

static const Symbol *find_unknown(const Puzzle *puzzle, const char *name) {
  Stmts finds = puzzle->question->of[STMT_FIND];
  for (int i = 0; i < finds.count; i++)
    if (text_equal(stmt_name(finds.items[i])->symbol->name, name))
      return stmt_name(finds.items[i])->symbol;
  return NULL;
}

static Value read_member(Puzzle *puzzle, const char *text, Value set) {
  return spelling_member(puzzle, spelling_normalise(puzzle->eval->arena, text), set);
}

// -1 after an error.
static int read_unknown(Puzzle *puzzle, const char *name, const char *key) {
  const Symbol *symbol = find_unknown(puzzle, name);
  if (!symbol) {
    diag_error(puzzle->diags, (Span){0}, "no 'find' declares '%s', so it cannot be given", name);
    return -1;
  }
  const Binding *array = &puzzle->eval->bindings[symbol->id];
  bool has_keys = value_defined(array->value);
  Value member = has_keys && key ? read_member(puzzle, key, array->value) : UNDEFINED;
  if (has_keys != (key != NULL))
    diag_error(puzzle->diags, symbol->span, "a given for '%s' %s", name,
               key ? "takes no key" : "needs a key");
  else if (key && !value_defined(member))
    diag_error(puzzle->diags, symbol->span, "'%s' has no key %s", name, key);
  else
    return array->first + (key ? (int)items_find(array->value, member) : 0);
  return -1;
}

static void keep_given(Job *job, int unknown, Value value, bool holds) {
  JobGivens *givens = job->givens = job->givens ? job->givens : job_givens_new(job->puzzle);
  PUSH(&givens->arena, givens->list, (Given){unknown, value_copy(&givens->arena, value), holds});
}

// A value of a composite unknown is a given for each of its places.
static pz_status give_whole(Job *job, const Symbol *array, Value key, const char *text,
                            bool holds) {
  Puzzle *puzzle = job->puzzle;
  Arena *arena = puzzle->eval->arena;
  World world = {.values = NEW_ARRAY(arena, Value, puzzle->unknowns.count)};
  Verdict verdict =
      holds ? wholes_read(puzzle, array->stmt->composite, key, spelling_normalise(arena, text),
                          &world)
            : check_refuse(
                  puzzle, array->span,
                  "a whole value of '%s' cannot be ruled out; give one of its places as the key",
                  array->name);
  if (!verdict.valid) {
    diag_error(puzzle->diags, array->span, "%s", verdict.breach.reason);
    return PZ_BAD_INPUT;
  }
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (value_defined(world.values[i]))
      keep_given(job, i, world.values[i], true);
  return PZ_OK;
}

static pz_status add_given(Job *job, const char *name, const char *key, const char *value,
                           bool holds) {
  Puzzle *puzzle = job->puzzle;
  const Symbol *symbol = find_unknown(puzzle, name);
  if (symbol && symbol->stmt->composite) {
    Value keys = encoding_keys(puzzle, symbol->stmt->composite);
    Value own = value_defined(keys) && key ? read_member(puzzle, key, keys) : UNDEFINED;
    if (value_defined(keys) ? value_defined(own) : !key)
      return give_whole(job, symbol, own, value, holds);
  }
  int unknown = read_unknown(puzzle, name, key);
  if (unknown < 0)
    return PZ_BAD_INPUT;
  const Unknown *entry = &puzzle->unknowns.items[unknown];
  Value member = read_member(puzzle, value, entry->domain);
  if (!value_defined(member)) {
    diag_error(puzzle->diags, entry->symbol->span, "%s cannot be %s: it is one of %s",
               puzzle_unknown_name(puzzle, unknown), value, eval_show(puzzle->eval, entry->domain));
    return PZ_BAD_INPUT;
  }
  keep_given(job, unknown, member, holds);
  return PZ_OK;
}

pz_status pz_give(Job *job, const char *name, const char *key, const char *value, bool holds) {
  GUARD(job->run->context, PZ_NO_MEMORY);
  if (job->status != PZ_OK || !job->is_elaborated)
    return job->status != PZ_OK ? job->status : PZ_UNSETTLED;
  if (job->run->spread) {
    diag_error(job->run->diags, (Span){0}, "givens cannot go with a checkpoint, shards or ranks");
    return PZ_BAD_INPUT;
  }
  job_begin_task(job);
  int errors = job->run->diags->errors;
  pz_status status = add_given(job, name, key, value, holds);
  job->errors += job->run->diags->errors - errors; // these are the caller's, and not the instance's
  return status;
}

void pz_clear_givens(Job *job) {
  if (job->run->context->is_spoiled || !job->puzzle || !job->givens)
    return;
  job->givens->list = (Givens){0};
  arena_release(&job->givens->arena, (ArenaMark){0});
}
