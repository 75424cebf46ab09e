// The checker of a closed set. It searches nothing: each line is tested by itself, against the
// rest.
#include <inttypes.h>
#include <string.h>

#include "proof/plays/body.h"
#include "proof/plays/closed_set.h"

typedef enum { UNMET, MET_FURTHER, MET_EXACTLY } Meeting;

typedef struct {
  ClosedSet set;
  Reader *body;
  Ints lines;         // by entry
  Meeting *meetings;  // likewise
  const char *source; // of the position in hand, for a message
} Audit;

static bool read_measures(Reader *body, unsigned *kept) {
  Strings words = body_line(body, "measures");
  for (int i = 0, measure = 0; i < words.count; i++, measure++) {
    while (measure < MEASURES && !text_equal(words.items[i], MEASURE_WORDS[measure]))
      measure++;
    if (measure == MEASURES)
      return reader_refuse(body, "the measures are some of 'moves cost plays', in that order");
    *kept |= (unsigned)READS_MOVES << measure;
  }
  return !body->refusal;
}

static bool read_entry(Audit *audit, Bytes line) {
  Arena *arena = audit->set.puzzle->eval->arena;
  const char *bar = memchr(line.data, '|', line.size);
  size_t before = bar ? (size_t)(bar - line.data) : 0;
  Strings words = text_fields(arena, arena_string(arena, line.data, before), " \t");
  int64_t distances[MEASURES] = {0};
  int read = 0;
  bool is_right = bar;
  for (int i = 0; is_right && i < MEASURES; i++)
    is_right = !closed_set_keeps(&audit->set, i) ||
               (read < words.count && position_read_number(words.items[read++], &distances[i]) &&
                distances[i] >= 0 && distances[i] < INT64_MAX);
  if (!is_right || read < words.count)
    return reader_refuse(audit->body, "a distance for each measure, and then '|', must come first");
  closed_set_take_line(&audit->set, (Bytes){bar + 1, line.size - before - 1}, distances);
  closed_set_add(&audit->set, distances);
  PUSH(audit->body->arena, audit->lines, audit->body->line);
  return true;
}

static bool read_entries(Audit *audit, int64_t count) {
  Eval *eval = audit->set.puzzle->eval;
  bool is_right = true;
  for (Bytes line; is_right && (line = body_next(audit->body)).data;) {
    EvalMark mark = eval_mark(eval);
    is_right = !eval->budget->stop && eval_may_step(eval) && read_entry(audit, line);
    eval_release(eval, mark);
  }
  return is_right && (audit->lines.count == count ||
                      reader_refuse(audit->body, "it has %d positions, and should have %" PRId64,
                                    audit->lines.count, count));
}

static bool meet(void *context, const World *world) {
  Audit *audit = context;
  ClosedSet *set = &audit->set;
  int entry = closed_set_find(set, world);
  if (entry >= 0) {
    if (!memcmp(set->entries.items[entry].distances, world->measures, sizeof world->measures))
      audit->meetings[entry] = MET_EXACTLY;
    else if (audit->meetings[entry] == UNMET)
      audit->meetings[entry] = MET_FURTHER;
    return true;
  }
  if (!prospects_under_way(&set->prospects, world))
    return true;
  Text missing = {.arena = set->arena};
  for (int i = 0; i < MEASURES; i++)
    if (closed_set_keeps(set, i))
      text_add(&missing, "%" PRId64 " ", world->measures[i]);
  text_add(&missing, "|%.*s", (int)strcspn(set->key.chars, "\n"), set->key.chars);
  return reader_refuse(audit->body, "%s '%s', which is missing", audit->source, missing.chars);
}

static bool check_entry(Audit *audit, int entry) {
  World world;
  audit->body->line = audit->lines.items[entry];
  if (!closed_set_world(&audit->set, entry, &world))
    return reader_refuse(audit->body, "this is no position of the puzzle");
  Followed followed = closed_set_follow(&audit->set, &world, meet, audit);
  return followed == FOLLOWED_TO_GOAL
             ? reader_refuse(audit->body, "this is a goal, and a play to it may refute the claim")
             : followed == FOLLOWED;
}

// A distance that is too small would do no harm to the proof, but its reader should be able to
// believe it.
static bool check_entries(Audit *audit) {
  Eval *eval = audit->set.puzzle->eval;
  bool is_right = true;
  audit->source = "a move leads to";
  for (int i = 0; is_right && i < audit->lines.count; i++) {
    EvalMark mark = eval_mark(eval);
    is_right = check_entry(audit, i) && !eval->budget->stop;
    eval_release(eval, mark);
  }
  for (int i = 0; is_right && i < audit->lines.count; i++) {
    audit->body->line = audit->lines.items[i];
    is_right = audit->meetings[i] != MET_FURTHER ||
               reader_refuse(audit->body, "no move leads here at so small a distance");
  }
  return is_right;
}

bool closed_set_check(Puzzle *puzzle, const Claim *claim, Reader *body) {
  unsigned kept = 0;
  int64_t step, count;
  if (!read_measures(body, &kept) || !body_number(body, "step", 0, &step) ||
      !body_number(body, "positions", 0, &count))
    return false;
  int line = body->line;
  Audit audit = {closed_set_new(puzzle, body->arena, claim->optimum, kept, step), body,
                 .source = "a start is"};
  if (puzzle->budget->stop || !read_entries(&audit, count))
    return false;
  audit.meetings = NEW_ARRAY(body->arena, Meeting, count);
  body->line = line;
  return prospects_each_start(&audit.set.prospects, meet, &audit) && check_entries(&audit);
}
