// pz merge
//
// A shard's line holds one of: `listed`, an answer; `share`, its part of a result; `whole`, all of
// a result; `elsewhere`, where another shard has that.
#include <gmp.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/spread.h"

typedef struct {
  json_t *closing; // the line
  LIST(json_t *) listed;
} Part;

// One question with one value for each param.
typedef struct {
  json_t *head; // the keys that say which it is
  const char *name;
  Part *parts; // by shard
} Group;

typedef struct {
  Run *run;
  json_t *kept; // owns every line
  const json_t *first_shard;
  int shards;
  json_int_t results; // that the run should have; 0 if no shard says, as in release 0.1.0
  Interner names;
  LIST(Group) groups;
} Merger;

static json_t *member(const json_t *line, const char *outer, const char *inner) {
  return json_object_get(json_object_get(line, outer), inner);
}

static json_t *result_of(const Part *part) {
  json_t *share = json_object_get(part->closing, "share");
  return share ? share : json_object_get(part->closing, "whole");
}

static bool has_text(const json_t *object, const char *key, const char *text) {
  const char *found = json_string_value(json_object_get(object, key));
  return found && text_equal(found, text);
}

static Group *group_of(Merger *merger, const json_t *line) {
  static const char *const keys[] = {"ask", "instance", "params"};
  json_t *head = json_object();
  for (int i = 0; i < COUNT_OF(keys); i++)
    if (json_object_get(line, keys[i]))
      json_object_set(head, keys[i], json_object_get(line, keys[i]));
  char *name = json_dumps(head, 0);
  int number = interner_add(&merger->names, name ? name : "");
  free(name);
  if (number == merger->groups.count) {
    json_array_append(merger->kept, head);
    PUSH(merger->run->arena, merger->groups,
         (Group){head, merger->names.strings.items[number],
                 NEW_ARRAY(merger->run->arena, Part, merger->shards)});
  }
  json_decref(head);
  return &merger->groups.items[number];
}

// Returns NULL, or why the line cannot be used.
static const char *take_line(Merger *merger, json_t *line) {
  const json_t *shard = json_object_get(line, "shard");
  json_int_t index = json_integer_value(json_object_get(shard, "index")),
             of = json_integer_value(json_object_get(shard, "of"));
  if (shard && json_integer_value(json_object_get(shard, "format")) != SHARD_FORMAT)
    return "this shard is in another version's format";
  if (index < 1 || index > of || of > MOST_SHARDS)
    return "this is not a line from 'pz solve --shard'";
  if (!merger->first_shard) {
    merger->first_shard = shard;
    merger->shards = (int)of;
  }
  if (of != merger->shards ||
      !json_equal(json_object_get(shard, "run"), json_object_get(merger->first_shard, "run")))
    return "this shard is of another puzzle, question or number of shards than the first";
  json_int_t results = json_integer_value(json_object_get(shard, "results"));
  merger->results = results > merger->results ? results : merger->results;
  Part *part = &group_of(merger, line)->parts[index - 1];
  if (part->closing)
    return text_format(merger->run->arena, "shard %d is given twice", (int)index);
  if (json_object_get(line, "listed"))
    PUSH(merger->run->arena, part->listed, json_object_get(line, "listed"));
  else
    part->closing = line;
  return NULL;
}

static void read_file(Merger *merger, const char *path) {
  const Source *source = run_read_file(merger->run, path);
  for (int start = 0, end; source && start < source->length; start = end + 1) {
    end = start + (int)strcspn(source->text + start, "\n");
    if (start + (int)strspn(source->text + start, " \t") == end)
      continue;
    json_t *line = json_loadb(source->text + start, (size_t)(end - start), 0, NULL);
    const char *problem = line ? take_line(merger, line) : "this line is not whole JSON";
    json_array_append_new(merger->kept, line);
    if (problem) {
      diag_error(merger->run->diags, (Span){source, start, start + 1}, "%s", problem);
      return;
    }
  }
}

// Negative if the first is the better. Any score is better than none.
static int compare_scores(const Part *part, const json_t *a, const json_t *b) {
  if (!a || !b)
    return !a - !b;
  int order = 0;
  for (size_t i = 0; json_is_array(a) && !order && i < json_array_size(a); i++)
    order = compare_scores(part, json_array_get(a, i), json_array_get(b, i));
  if (json_is_array(a))
    return order;
  if (json_is_integer(a) && json_is_integer(b))
    order = (json_integer_value(a) > json_integer_value(b)) -
            (json_integer_value(a) < json_integer_value(b));
  else if (fabs(json_number_value(a) - json_number_value(b)) > 1e-9)
    order = json_number_value(a) > json_number_value(b) ? 1 : -1;
  return member(part->closing, "shard", "maximizes") ? -order : order;
}

static json_t *score_of(const Part *part) {
  json_t *optimum = json_object_get(result_of(part), "optimum");
  return optimum ? optimum : json_object_get(result_of(part), "best");
}

// The part that speaks for the rest: one that settles it all, else one with the best answer.
static const Part *find_leader(const Merger *merger, const Group *group) {
  const Part *leader = NULL;
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++) {
    const json_t *result = result_of(part);
    if (json_object_get(part->closing, "whole") && !has_text(result, "status", "unknown"))
      return part;
    int order = !leader ? -1 : compare_scores(part, score_of(part), score_of(leader));
    if (result && (order < 0 || (order == 0 && has_text(result, "status", "solved") &&
                                 !has_text(result_of(leader), "status", "solved"))))
      leader = part;
  }
  return leader;
}

// GMP would also take a sign, and spaces.
static bool read_count(mpz_t count, const char *digits) {
  return !digits || (!digits[strspn(digits, "0123456789")] && mpz_set_str(count, digits, 10) == 0);
}

// Adds to the count under `key`, and then divides it. Returns false if that leaves no whole number.
static bool update_count(json_t *object, const char *key, const json_t *addend, uint64_t divisor) {
  const char *before = json_string_value(json_object_get(object, key)),
             *more = json_string_value(addend);
  if ((before && text_equal(before, "infinite")) || (more && text_equal(more, "infinite")))
    return json_object_set_new(object, key, json_string("infinite")) == 0;
  mpz_t sum, term;
  mpz_inits(sum, term, NULL);
  bool is_right = read_count(sum, before) && read_count(term, more) && (more || !addend);
  mpz_add(sum, sum, term);
  is_right &= divisor > 0 && divisor <= INT64_MAX && mpz_fdiv_q_ui(sum, sum, divisor) == 0;
  Arena arena = {0};
  json_object_set_new(
      object, key,
      json_string(mpz_get_str(arena_alloc(&arena, mpz_sizeinbase(sum, 10) + 2), 10, sum)));
  arena_free(&arena);
  mpz_clears(sum, term, NULL);
  return is_right;
}

static bool add_counts(json_t *merged, json_t *share) {
  json_t *table = json_object_get(share, "table");
  bool is_right = !json_object_get(share, "answers") ||
                  update_count(merged, "answers", json_object_get(share, "answers"), 1);
  for (void *row = json_object_iter(table); row; row = json_object_iter_next(table, row))
    is_right &= update_count(json_object_get(merged, "table"), json_object_iter_key(row),
                             json_object_iter_value(row), 1);
  return is_right;
}

static int compare_keys(const void *a, const void *b) {
  const char *first = *(const char *const *)a, *second = *(const char *const *)b;
  double x = strtod(first, NULL), y = strtod(second, NULL);
  return x != y ? (x > y) - (x < y) : strverscmp(first, second);
}

// Also puts the table's rows in order.
static bool divide_counts(Arena *arena, json_t *merged, uint64_t divisor) {
  json_t *table = json_object_get(merged, "table");
  bool is_right =
      !json_object_get(merged, "answers") || update_count(merged, "answers", NULL, divisor);
  Strings keys = {0};
  for (void *row = json_object_iter(table); row; row = json_object_iter_next(table, row))
    PUSH(arena, keys, json_object_iter_key(row));
  if (keys.count == 0)
    return is_right;
  qsort(keys.items, (size_t)keys.count, sizeof *keys.items, compare_keys);
  json_t *sorted = json_object();
  for (int i = 0; i < keys.count; i++)
    is_right &= update_count(sorted, keys.items[i], json_object_get(table, keys.items[i]), divisor);
  json_object_set_new(merged, "table", sorted);
  return is_right;
}

static bool counts_for(const Part *part, const Part *leader) {
  if (json_object_get(leader->closing, "whole"))
    return part == leader;
  return compare_scores(part, score_of(part), score_of(leader)) == 0;
}

// A shard whose best is worse than the leader's may have gone on to further rounds.
static bool is_split_alike(const Part *part, const Part *leader) {
  const char *own = json_string_value(member(part->closing, "shard", "split")),
             *leaders = json_string_value(member(leader->closing, "shard", "split"));
  return own && leaders && strncmp(own, leaders, strlen(leaders)) == 0 &&
         (!counts_for(part, leader) || text_equal(own, leaders));
}

// Returns NULL, or why the shares do not add up.
static const char *add_shares(const Merger *merger, const Group *group, const Part *leader,
                              json_t *merged) {
  const json_t *divisor = member(leader->closing, "shard", "divisor");
  double seconds = 0;
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++) {
    json_t *share = json_object_get(part->closing, "share");
    seconds += json_number_value(json_object_get(share, "seconds"));
    if (json_object_get(share, "resumed"))
      json_object_set_new(merged, "resumed", json_true());
    if (!share || !is_split_alike(part, leader))
      return "were split in different ways; run them with the same options and version of pz";
    if (part == leader || !counts_for(part, leader) || has_text(share, "status", "unsolvable"))
      continue;
    if (!json_equal(member(part->closing, "shard", "divisor"), divisor) ||
        !add_counts(merged, share))
      return "have counts that do not add up";
  }
  json_object_set_new(merged, "seconds", json_real(round(seconds * 1e4) / 1e4));
  return divide_counts(merger->run->arena, merged, (uint64_t)json_integer_value(divisor))
             ? NULL
             : "have counts that do not add up";
}

// A shard's bound holds only for its own part.
static bool withdraw_if_unknown(const Merger *merger, const Group *group, const Part *leader,
                                json_t *merged) {
  static const char *const figures[] = {"optimum", "bound", "answers", "table"};
  const json_t *unsettled = NULL;
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++)
    unsettled = has_text(result_of(part), "status", "unknown") ? result_of(part) : unsettled;
  if (json_object_get(leader->closing, "whole") && !has_text(merged, "status", "unknown"))
    return false;
  if (!unsettled)
    return false;
  if (score_of(leader))
    json_object_set(merged, "best", score_of(leader));
  for (int i = 0; json_object_get(leader->closing, "share") && i < COUNT_OF(figures); i++)
    json_object_del(merged, figures[i]);
  json_put_text(merged, "status", "unknown");
  json_object_set(merged, "reason", json_object_get(unsettled, "reason"));
  return true;
}

static void print_line(const Merger *merger, const Group *group, json_t *content) {
  json_t *line = json_copy(group->head);
  json_object_update(line, content);
  json_finish(line, merger->run);
}

static const char *print_listed(const Merger *merger, const Group *group, const Part *leader,
                                const json_t *merged) {
  long count = 0;
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++)
    count += counts_for(part, leader) ? part->listed.count : 0;
  const char *answers = json_string_value(json_object_get(merged, "answers"));
  if ((count || member(leader->closing, "shard", "lists")) && answers && text_is_integer(answers) &&
      strtol(answers, NULL, 10) != count)
    return "list another number of answers than they count";
  for (const Part *part = group->parts; part < group->parts + merger->shards; part++)
    for (int i = 0; counts_for(part, leader) && i < part->listed.count; i++)
      print_line(merger, group, part->listed.items[i]);
  return NULL;
}

static ExitStatus merge_group(const Merger *merger, const Group *group) {
  const Part *leader = find_leader(merger, group);
  json_t *merged = leader ? json_deep_copy(result_of(leader)) : NULL;
  bool is_unknown = leader && withdraw_if_unknown(merger, group, leader, merged);
  const char *problem = leader ? NULL : "have no result";
  if (leader && !is_unknown && json_object_get(leader->closing, "share"))
    problem = add_shares(merger, group, leader, merged);
  problem = problem ? problem : print_listed(merger, group, leader, merged);
  if (problem)
    diag_error(merger->run->diags, (Span){0}, "the shards of %s %s", group->name, problem);
  else
    print_line(merger, group, merged);
  json_decref(merged);
  return problem ? EXIT_BAD_INPUT : is_unknown ? EXIT_UNSETTLED : EXIT_SETTLED;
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
  diag_error(diags, (Span){0},
             "the shards have only %d of the run's %" JSON_INTEGER_FORMAT " results",
             merger->groups.count, merger->results);
  diag_note(diags, (Span){0},
            "they were stopped early or met bad input; the last result is that of %s",
            merger->groups.items[merger->groups.count - 1].name);
}

ExitStatus command_merge(Run *run) {
  Merger merger = {run, json_array(), .names.arena = run->arena};
  Strings files = run->arguments->files;
  int errors = run->diags->errors;
  for (int i = 0; i == 0 || i < files.count; i++)
    read_file(&merger, files.count ? files.items[i] : "-");
  for (int i = 0; run->diags->errors == errors && i < merger.groups.count; i++)
    report_missing(&merger, &merger.groups.items[i]);
  if (run->diags->errors == errors && merger.groups.count == 0)
    diag_error(run->diags, (Span){0}, "there are no shards to merge");
  if (run->diags->errors == errors && merger.groups.count < merger.results)
    report_lacking(&merger);
  bool is_complete = run->diags->errors == errors;
  ExitStatus status = is_complete ? EXIT_SETTLED : EXIT_BAD_INPUT;
  for (int i = 0; is_complete && i < merger.groups.count; i++)
    status = exit_worse(status, merge_group(&merger, &merger.groups.items[i]));
  json_decref(merger.kept);
  return status;
}
