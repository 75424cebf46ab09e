// Joining the results of shards.
//
// A shard's line holds one of: `listed`, an answer; `share`, its part of a result; `whole`, all of
// a result; `elsewhere`, where another shard has that.
#include <gmp.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/results/result.h"
#include "api/run/spread.h"

typedef struct {
  const pz_value *closing; // the line
  LIST(Bytes) listed;      // lines, which take far less memory than their values
} Part;

// One question with one value for each param.
typedef struct {
  pz_value head; // the keys that say which it is
  const char *name;
  Part *parts; // by shard
} Group;

typedef struct {
  const Run *run;
  Arena *scratch;          // for one line
  const char *fingerprint; // in the first line
  int shards;
  int64_t results; // that the run should have; 0 if no shard says, as in release 0.1.0
  Interner names;
  LIST(Group) groups;
  const char *const *paths;
  int path_count;
  pz_status status;
} Merger;

static const char *text_of(const pz_value *value) {
  return value && value->kind == PZ_TEXT ? value->text : NULL;
}

static int64_t int_of(const pz_value *value) {
  return value && value->kind == PZ_INT ? value->integer : 0;
}

static double number_of(const pz_value *value) {
  return value && value->kind == PZ_REAL ? value->real : (double)int_of(value);
}

static bool has_text(const pz_value *record, const char *key, const char *text) {
  const char *found = text_of(pz_member(record, key));
  return found && text && text_equal(found, text);
}

static const pz_value *of_shard(const pz_value *line, const char *key) {
  return pz_member(pz_member(line, "shard"), key);
}

static const pz_value *result_of(const Part *part) {
  const pz_value *share = pz_member(part->closing, "share");
  return share ? share : pz_member(part->closing, "whole");
}

static void add_members(Arena *arena, pz_value *record, const pz_value *from) {
  for (int i = 0; from && from->kind == PZ_RECORD && i < from->count; i++)
    tree_put(arena, record, from->items[i].name, from->items[i]);
}

static Group *group_of(Merger *merger, const pz_value *line) {
  static const char *const keys[] = {"ask", "instance", "params"};
  Arena *arena = merger->run->arena;
  pz_value head = TREE_RECORD;
  for (int i = 0; i < COUNT_OF(keys); i++)
    if (pz_member(line, keys[i]))
      tree_add(merger->scratch, &head, keys[i], *pz_member(line, keys[i]));
  Text name = {.arena = merger->scratch};
  tree_write(&name, &head);
  int number = interner_add(&merger->names, name.chars);
  if (number == merger->groups.count)
    PUSH(arena, merger->groups,
         (Group){tree_copy(arena, head), merger->names.strings.items[number],
                 NEW_ARRAY(arena, Part, merger->shards)});
  return &merger->groups.items[number];
}

// Returns NULL, or why the line cannot be used.
static const char *take_line(Merger *merger, Bytes text) {
  Arena *arena = merger->run->arena;
  pz_value line = tree_read(merger->scratch, text);
  int64_t index = int_of(of_shard(&line, "index")), of = int_of(of_shard(&line, "of"));
  if (line.kind == PZ_NULL)
    return "this line is not whole JSON";
  if (pz_member(&line, "shard") && int_of(of_shard(&line, "format")) != SHARD_FORMAT)
    return "this shard is in another version's format";
  if (index < 1 || index > of || of > MOST_SHARDS)
    return "this is not a line from 'pz solve --shard'";
  if (!merger->shards && text_of(of_shard(&line, "run"))) {
    merger->fingerprint = text_format(arena, "%s", text_of(of_shard(&line, "run")));
    merger->shards = (int)of;
  }
  if (of != merger->shards || !has_text(pz_member(&line, "shard"), "run", merger->fingerprint))
    return "this shard is of another puzzle, question or number of shards than the first";
  int64_t results = int_of(of_shard(&line, "results"));
  merger->results = results > merger->results ? results : merger->results;
  Part *part = &group_of(merger, &line)->parts[index - 1];
  if (part->closing)
    return text_format(arena, "shard %d is given twice", (int)index);
  if (pz_member(&line, "listed")) {
    PUSH(arena, part->listed, text);
    return NULL;
  }
  line = tree_copy(arena, line);
  part->closing = arena_copy(arena, &line, sizeof line);
  return NULL;
}

static void read_file(Merger *merger, const char *path) {
  const Source *source = run_read_file(merger->run, path);
  for (int start = 0, end; source && start < source->length; start = end + 1) {
    end = start + (int)strcspn(source->text + start, "\n");
    if (start + (int)strspn(source->text + start, " \t") == end)
      continue;
    const char *problem = take_line(merger, (Bytes){source->text + start, (size_t)(end - start)});
    arena_release(merger->scratch, (ArenaMark){0});
    if (problem) {
      diag_error(merger->run->diags, (Span){source, start, start + 1}, "%s", problem);
      return;
    }
  }
}

// Negative if the first is the better. Any score is better than none.
static int compare_scores(const Part *part, const pz_value *a, const pz_value *b) {
  if (!a || !b)
    return !a - !b;
  int order = 0;
  for (int i = 0; a->kind == PZ_LIST && !order && i < a->count; i++)
    order = compare_scores(part, &a->items[i], i < b->count ? &b->items[i] : NULL);
  if (a->kind == PZ_LIST)
    return order;
  if (a->kind == PZ_INT && b->kind == PZ_INT)
    order = (a->integer > b->integer) - (a->integer < b->integer);
  else if (fabs(number_of(a) - number_of(b)) > 1e-9)
    order = number_of(a) > number_of(b) ? 1 : -1;
  return of_shard(part->closing, "maximizes") ? -order : order;
}

static const pz_value *score_of(const Part *part) {
  const pz_value *optimum = pz_member(result_of(part), "optimum");
  return optimum ? optimum : pz_member(result_of(part), "best");
}

// The part that speaks for the rest: one that settles it all, else one with the best answer.
static const Part *find_leader(const Merger *merger, const Group *group) {
  const Part *leader = NULL;
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++) {
    const pz_value *result = result_of(part);
    if (pz_member(part->closing, "whole") && !has_text(result, "status", "unknown"))
      return part;
    int order = !leader ? -1 : compare_scores(part, score_of(part), score_of(leader));
    if (result && (order < 0 || (order == 0 && has_text(result, "status", "solved") &&
                                 !has_text(result_of(leader), "status", "solved"))))
      leader = part;
  }
  return leader;
}

// The sum of some counts, divided. Null if that leaves no whole number.
static pz_value add_up(Arena *arena, const pz_value *counts, int count, int64_t divisor) {
  for (int i = 0; i < count; i++)
    if (text_of(&counts[i]) && text_equal(counts[i].text, "infinite"))
      return tree_text("infinite");
  mpz_t sum, term;
  mpz_inits(sum, term, NULL);
  bool is_right = divisor > 0;
  for (int i = 0; i < count && is_right; i++) {
    // GMP would also take a sign, and spaces.
    const char *digits = text_of(&counts[i]);
    is_right =
        digits && !digits[strspn(digits, "0123456789")] && mpz_set_str(term, digits, 10) == 0;
    mpz_add(sum, sum, term);
  }
  const char *total = is_right && mpz_fdiv_q_ui(sum, sum, (uint64_t)divisor) == 0
                          ? mpz_get_str(arena_alloc(arena, mpz_sizeinbase(sum, 10) + 2), 10, sum)
                          : NULL;
  mpz_clears(sum, term, NULL);
  return tree_text(total);
}

static int compare_rows(const void *a, const void *b) {
  const char *first = ((const pz_value *)a)->name, *second = ((const pz_value *)b)->name;
  double x = strtod(first, NULL), y = strtod(second, NULL);
  return x != y ? (x > y) - (x < y) : strverscmp(first, second);
}

// Gives the merged result the totals of all shares' counts and rows. Returns false if one is wrong.
static bool put_totals(Arena *arena, pz_value *merged, pz_value counts, pz_value rows,
                       int64_t divisor) {
  pz_value table = rows.count ? TREE_RECORD : TREE_NULL;
  pz_value answers = counts.count ? add_up(arena, counts.items, counts.count, divisor) : TREE_NULL;
  if (rows.count)
    qsort((pz_value *)rows.items, (size_t)rows.count, sizeof *rows.items, compare_rows);
  for (int first = 0, end = 0; first < rows.count; first = end) {
    while (end < rows.count && text_equal(rows.items[end].name, rows.items[first].name))
      end++;
    pz_value total = add_up(arena, rows.items + first, end - first, divisor);
    if (total.kind == PZ_NULL)
      return false;
    tree_add(arena, &table, rows.items[first].name, total);
  }
  tree_put(arena, merged, "answers", answers);
  tree_put(arena, merged, "table", table);
  return !counts.count || answers.kind != PZ_NULL;
}

static bool counts_for(const Part *part, const Part *leader) {
  if (pz_member(leader->closing, "whole"))
    return part == leader;
  return compare_scores(part, score_of(part), score_of(leader)) == 0;
}

// A shard whose best is worse than the leader's may have gone on to further rounds.
static bool is_split_alike(const Part *part, const Part *leader) {
  const char *own = text_of(of_shard(part->closing, "split")),
             *leaders = text_of(of_shard(leader->closing, "split"));
  return own && leaders && text_starts(own, leaders) &&
         (!counts_for(part, leader) || text_equal(own, leaders));
}

// Returns NULL, or why the shares do not add up.
static const char *add_shares(const Merger *merger, const Group *group, const Part *leader,
                              pz_value *merged) {
  Arena *arena = merger->scratch;
  int64_t divisor = int_of(of_shard(leader->closing, "divisor"));
  pz_value counts = TREE_LIST, rows = TREE_RECORD;
  double seconds = 0;
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++) {
    const pz_value *share = pz_member(part->closing, "share"), *table = pz_member(share, "table");
    seconds += number_of(pz_member(share, "seconds"));
    tree_put(arena, merged, "resumed", tree_flag(pz_member(share, "resumed")));
    if (!share || !is_split_alike(part, leader))
      return "were split in different ways; run them with the same options and version of pz";
    if (part != leader && (!counts_for(part, leader) || has_text(share, "status", "unsolvable")))
      continue;
    if (int_of(of_shard(part->closing, "divisor")) != divisor)
      return "have counts that do not add up";
    if (pz_member(share, "answers"))
      tree_add(arena, &counts, NULL, *pz_member(share, "answers"));
    for (int i = 0; table && table->kind == PZ_RECORD && i < table->count; i++)
      tree_add(arena, &rows, table->items[i].name, table->items[i]);
  }
  tree_put(arena, merged, "seconds", tree_real(round(seconds * 1e4) / 1e4));
  return put_totals(arena, merged, counts, rows, divisor) ? NULL : "have counts that do not add up";
}

// A shard's bound holds only for its own part.
static bool withdraw_if_unknown(const Merger *merger, const Group *group, const Part *leader,
                                pz_value *merged) {
  static const char *const figures[] = {"optimum", "bound", "answers", "table"};
  const pz_value *unsettled = NULL;
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++)
    unsettled = has_text(result_of(part), "status", "unknown") ? result_of(part) : unsettled;
  if (!unsettled || (pz_member(leader->closing, "whole") && !has_text(merged, "status", "unknown")))
    return false;
  if (score_of(leader))
    tree_put(merger->scratch, merged, "best", *score_of(leader));
  for (int i = 0; pz_member(leader->closing, "share") && i < COUNT_OF(figures); i++)
    tree_remove(merged, figures[i]);
  tree_put(merger->scratch, merged, "status", tree_text("unknown"));
  tree_put(merger->scratch, merged, "reason", tree_text(text_of(pz_member(unsettled, "reason"))));
  return true;
}

static void deliver_line(const Merger *merger, const Group *group, const pz_value *content) {
  static const ResultType type = {0};
  pz_context *context = merger->run->context;
  pz_result line = {&type, merger->run, .arena = merger->scratch, .record = TREE_RECORD};
  add_members(line.arena, &line.record, &group->head);
  add_members(line.arena, &line.record, content);
  if (context->callbacks.on_listed)
    context->callbacks.on_listed(context->callbacks.user, &line);
  guard_pass_on(context);
}

// Returns NULL, or what is wrong with the shards' lists.
static const char *deliver_listed(const Merger *merger, const Group *group, const Part *leader,
                                  const pz_value *merged) {
  long count = 0;
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++)
    count += counts_for(part, leader) ? part->listed.count : 0;
  const char *answers = text_of(pz_member(merged, "answers"));
  if ((count || of_shard(leader->closing, "lists")) && answers && text_is_integer(answers) &&
      strtol(answers, NULL, 10) != count)
    return "list another number of answers than they count";
  ArenaMark mark = arena_mark(merger->scratch);
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++)
    for (int i = 0; counts_for(part, leader) && i < part->listed.count; i++) {
      pz_value line = tree_read(merger->scratch, part->listed.items[i]);
      deliver_line(merger, group, pz_member(&line, "listed"));
      arena_release(merger->scratch, mark);
    }
  return NULL;
}

static pz_status merge_group(const Merger *merger, const Group *group) {
  const Part *leader = find_leader(merger, group);
  pz_value merged = TREE_RECORD;
  add_members(merger->scratch, &merged, leader ? result_of(leader) : NULL);
  bool is_unknown = leader && withdraw_if_unknown(merger, group, leader, &merged);
  const char *problem = leader ? NULL : "have no result";
  if (leader && !is_unknown && pz_member(leader->closing, "share"))
    problem = add_shares(merger, group, leader, &merged);
  problem = problem ? problem : deliver_listed(merger, group, leader, &merged);
  if (problem)
    diag_error(merger->run->diags, (Span){0}, "the shards of %s %s", group->name, problem);
  else
    deliver_line(merger, group, &merged);
  arena_release(merger->scratch, (ArenaMark){0});
  return problem ? PZ_BAD_INPUT : is_unknown ? PZ_UNSETTLED : PZ_OK;
}

static void report_missing(const Merger *merger, const Group *group) {
  enum { MOST_NAMED = 20 };
  Text missing = {.arena = merger->run->arena};
  for (int i = 0, named = 0; i < merger->shards && named <= MOST_NAMED; i++)
    if (!group->parts[i].closing)
      text_add(&missing, named++ < MOST_NAMED ? " %d" : " ...", i + 1);
  if (missing.length)
    diag_error(merger->run->diags, (Span){0}, "%s lacks these of its %d shards:%s", group->name,
               merger->shards, missing.chars);
}

static void report_lacking(const Merger *merger) {
  Diagnostics *diags = merger->run->diags;
  diag_error(diags, (Span){0}, "the shards have only %d of the run's %" PRId64 " results",
             merger->groups.count, merger->results);
  diag_note(diags, (Span){0},
            "they were stopped early or met bad input; the last result is that of %s",
            merger->groups.items[merger->groups.count - 1].name);
}

static void merge(void *context) {
  Merger *merger = context;
  Diagnostics *diags = merger->run->diags;
  int errors = diags->errors;
  for (int i = 0; i < merger->path_count; i++)
    read_file(merger, merger->paths[i]);
  for (int i = 0; diags->errors == errors && i < merger->groups.count; i++)
    report_missing(merger, &merger->groups.items[i]);
  if (diags->errors == errors && merger->groups.count == 0)
    diag_error(diags, (Span){0}, "there are no shards to merge");
  if (diags->errors == errors && merger->groups.count < merger->results)
    report_lacking(merger);
  bool is_complete = diags->errors == errors;
  merger->status = is_complete ? PZ_OK : PZ_BAD_INPUT;
  for (int i = 0; is_complete && i < merger->groups.count; i++)
    merger->status = status_worse(merger->status, merge_group(merger, &merger->groups.items[i]));
}

pz_status pz_merge(pz_context *context, const char *const *paths, int count) {
  GUARD(context, PZ_NO_MEMORY);
  Arena arena = {.heap = &context->heap}, scratch = arena;
  Run run = {context, &arena, &context->diags, .options = &context->options};
  Merger merger = {&run, &scratch, .names.arena = &arena, .paths = paths, .path_count = count};
  guard_call(context, merge, &merger);
  arena_free(&scratch);
  arena_free(&arena);
  return merger.status;
}
