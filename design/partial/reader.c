// Reads a partial answer line by line. Each line names what it is about, or is a row of one that
// does, or is about the puzzle's only unknown.
#include <string.h>

#include "compiler/front/value/picture.h"
#include "compiler/meaning/check/figures.h"
#include "compiler/meaning/check/pictures.h"
#include "compiler/meaning/check/spelling.h"
#include "design/partial/reader.h"

typedef enum { SAYS_NOTHING, SAYS_VALUE, SAYS_AMONG, SAYS_ROWS, SAYS_MEMBERS, SAYS_PIECES } Saying;

typedef struct {
  Saying says;
  const Holder *holder;   // NULL for the rows of all pieces
  const char *key, *body; // the key is NULL if there is none
  bool is_negated;
} Line;

bool reader_fail(Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!reader->problem)
    reader->problem = text_vformat(reader->arena, format, arguments);
  va_end(arguments);
  return false;
}

static const char *before(Reader *reader, const char *text, const char *end) {
  return text_trim(reader->arena, arena_string(reader->arena, text, (size_t)(end - text)));
}

static const Holder *find_holder(const Reader *reader, const char *name) {
  for (int i = 0; i < reader->blanks->holders.count; i++) {
    const Holder *holder = &reader->blanks->holders.items[i];
    if (holder->kind != BLANK_VARIABLE &&
        (text_equal_but_for(holder->name, name, " \"") ||
         (holder->piece && text_equal(holder->piece->symbol, name))))
      return holder;
  }
  return NULL;
}

static const Holder *only_holder(const Reader *reader) {
  return reader->blanks->holders.count == 1 && !reader->puzzle->question->is_play
             ? reader->blanks->holders.items
             : NULL;
}

// From `name`, `name[key]`, or the key alone of the only unknown.
static Line with_subject(Reader *reader, const char *subject, Line line) {
  line.holder = find_holder(reader, subject);
  size_t length = strlen(subject);
  for (const char *open = strchr(subject, '['); !line.holder && open && subject[length - 1] == ']';
       open = strchr(open + 1, '[')) {
    line.holder = find_holder(reader, before(reader, subject, open));
    line.key = before(reader, open + 1, subject + length - 1);
  }
  const Holder *only = only_holder(reader);
  if (!line.holder && only && only->symbol && value_defined(only->pool) &&
      value_defined(spelling_member(reader->puzzle, subject, only->pool)))
    return (Line){line.says, only, subject, line.body, line.is_negated};
  return line.holder && line.holder->symbol ? line : (Line){0};
}

static const char *without_query(Reader *reader, const char *text) {
  size_t length = strlen(text);
  return length && text[length - 1] == '?' ? before(reader, text, text + length - 1) : text;
}

static Line understand(Reader *reader, const char *left, const char *sign, const char *right) {
  bool is_negated = text_equal(sign, "!=") || text_equal(sign, "≠") || strstr(sign, "not");
  if (text_equal(sign, ":")) {
    const Holder *holder = find_holder(reader, left);
    bool has_pieces = text_equal(left, "pieces") && reader->puzzle->question->of[STMT_PLACE].count;
    return (Line){holder || has_pieces ? SAYS_ROWS : SAYS_NOTHING, holder, .body = right};
  }
  if (text_equal(sign, " on ")) {
    is_negated = text_starts(left, "no ");
    const Holder *holder = find_holder(reader, left + (is_negated ? strlen("no ") : 0));
    return (Line){holder && holder->piece ? SAYS_PIECES : SAYS_NOTHING, holder, NULL, right,
                  is_negated};
  }
  bool is_in = strstr(sign, " in ");
  const Holder *whole = is_in ? find_holder(reader, without_query(reader, right)) : NULL;
  if (whole && whole->kind != BLANK_VALUE && !whole->piece)
    return (Line){SAYS_MEMBERS, whole, NULL, left, is_negated};
  return with_subject(reader, left,
                      (Line){is_in ? SAYS_AMONG : SAYS_VALUE, NULL, NULL, right, is_negated});
}

static Line parse(Reader *reader, const char *text) {
  static const char *const signs[] = {"!=", "≠", "==", "=", ":", " not in ", " in ", " on "};
  int depth = 0;
  bool is_quoted = false;
  for (const char *at = text; *at; at++) {
    for (int i = 0; depth == 0 && !is_quoted && at > text && i < COUNT_OF(signs); i++)
      if (text_starts(at, signs[i]))
        return understand(reader, before(reader, text, at), signs[i],
                          text_trim(reader->arena, at + strlen(signs[i])));
    is_quoted ^= *at == '"';
    depth += is_quoted ? 0 : (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
  }
  return (Line){0};
}

// Commas may also stand between lines, where each part says what it is about.
static Strings split_lines(Reader *reader, const char *text) {
  Strings whole = spelling_split(reader->arena, text, ";\n"), lines = {0};
  for (int i = 0; i < whole.count; i++) {
    Strings parts = spelling_split(reader->arena, whole.items[i], ",");
    for (int j = 0; j < parts.count; j++)
      if (parse(reader, parts.items[j]).says == SAYS_NOTHING)
        parts = (Strings){&whole.items[i], 1, 0};
    for (int j = 0; j < parts.count; j++)
      PUSH(reader->arena, lines, parts.items[j]);
  }
  return lines;
}

static Strings take_rows(Reader *reader, const char *first) {
  const Puzzle *puzzle = reader->puzzle;
  int most = !puzzle->question->is_play ? reader->lines.count
             : puzzle->board            ? puzzle->board->size[1]
                                        : 1;
  Strings rows = {0};
  if (*first)
    PUSH(reader->arena, rows, first);
  while (reader->next < reader->lines.count && rows.count < most &&
         !strchr(reader->lines.items[reader->next], '=') &&
         parse(reader, reader->lines.items[reader->next]).says == SAYS_NOTHING)
    PUSH(reader->arena, rows, reader->lines.items[reader->next++]);
  return rows;
}

// -1 after an error.
static int find_keyed(Reader *reader, const Line *line) {
  const Holder *holder = line->holder;
  if (!line->key != !value_defined(holder->pool)) {
    reader_fail(reader, "a value of %s is written '%s%s = value'", holder->name, holder->name,
                line->key ? "" : "[key]");
    return -1;
  }
  Value key = line->key ? spelling_member(reader->puzzle, line->key, holder->pool) : UNDEFINED;
  int blank = !line->key           ? holder->first
              : value_defined(key) ? blanks_find(reader->blanks, holder, holder->kind, key)
                                   : -1;
  if (blank < 0)
    reader_fail(reader, "%s has no key %s", holder->name, line->key);
  return blank;
}

static void read_candidates(Reader *reader, int blank, Strings words, bool are_ruled_out) {
  enum { MOST_VALUES_LISTED = 1 << 12 };
  Values listed = {0};
  for (int i = 0; i < words.count; i++) {
    Value value = reader_value(reader, blank, words.items[i]);
    if (value_defined(value))
      PUSH(reader->arena, listed, value);
  }
  Value domain = reader->blanks->list.items[blank].domain, out = set_from(reader->arena, listed);
  if (!are_ruled_out && items_count(domain) > MOST_VALUES_LISTED) {
    reader_fail(reader, "%s has too many values for a list of those that are left",
                blank_name(reader->blanks, blank));
    return;
  }
  if (!are_ruled_out) {
    attempt_add(reader->attempt, (Fact){blank, UNDEFINED, true});
    out = set_filter(reader->arena, domain, out, false);
  }
  for (int64_t i = 0; i < items_count(out); i++)
    attempt_add(reader->attempt, (Fact){blank, items_get(out, i), false});
}

static void read_value(Reader *reader, const Line *line) {
  if (!line->key && value_defined(line->holder->pool) && line->says == SAYS_VALUE &&
      !line->is_negated) {
    reader_take_whole(reader, line->holder, line->body);
    return;
  }
  int blank = find_keyed(reader, line);
  if (blank < 0)
    return;
  if (line->says == SAYS_AMONG)
    read_candidates(reader, blank, spelling_items(reader->arena, line->body), line->is_negated);
  else if (line->is_negated)
    read_candidates(reader, blank, spelling_split(reader->arena, line->body, ","), true);
  else
    attempt_add(reader->attempt, (Fact){blank, reader_value(reader, blank, line->body), true});
}

// The blank of two items, from `a with b` or `a not with b`.
static void read_join(Reader *reader, const Holder *holder, const char *body, Value value) {
  const char *with = strstr(body, " with "), *apart = strstr(body, " not with ");
  Value a = with ? reader_item(reader, holder, before(reader, body, apart ? apart : with))
                 : UNDEFINED,
        b = with ? reader_item(reader, holder, text_trim(reader->arena, with + strlen(" with ")))
                 : UNDEFINED;
  if (!with)
    reader_fail(reader, "an entry of %s is written 'a with b in %s' or 'a not with b in %s'",
                holder->name, holder->name, holder->name);
  else if (!reader->problem)
    reader_set(reader, holder, BLANK_JOIN, set_pair(reader->arena, a, b),
               apart && value_defined(value) ? value_bool(false) : value);
}

static void read_members(Reader *reader, const Line *line, Value value) {
  const Holder *holder = line->holder;
  if (holder->kind == BLANK_JOIN) {
    read_join(reader, holder, line->body, value);
    return;
  }
  Strings words = spelling_split(reader->arena, line->body, " ,");
  for (int i = 0; i < words.count && !reader->problem; i++)
    if (holder->route)
      reader_take_chain(reader, holder, words.items[i], value);
    else
      reader_set(reader, holder, BLANK_MEMBER, reader_item(reader, holder, words.items[i]), value);
}

// Where the cells are no whole pieces, `no` is said of each piece that would cover one of them.
static void read_pieces(Reader *reader, const Holder *holder, const char *body, Value value) {
  Values cells = {0};
  Pieces pieces = {0};
  const char *bad = spelling_cells(reader->puzzle, body, &cells);
  Verdict verdict = bad ? check_refuse(reader->puzzle, (Span){0}, "'%s' is not a cell", bad)
                        : figures_tile(reader->puzzle, holder->piece, cells, &pieces);
  Value covered = set_from(reader->arena, cells);
  bool bars_cells = !verdict.valid && !bad && !value.number && set_within(covered, holder->pool);
  for (int i = holder->first; bars_cells && i < holder->first + holder->count; i++)
    if (items_count(set_filter(reader->arena, reader->blanks->list.items[i].item, covered, true)))
      attempt_add(reader->attempt, (Fact){i, value, true});
  if (!verdict.valid && !bars_cells)
    reader_fail(reader, "%s", verdict.breach.reason);
  for (int i = 0; i < pieces.count; i++)
    reader_set(reader, holder, BLANK_PIECE, pieces.items[i].cells, value);
}

static void read_headless(Reader *reader, const char *text) {
  const Puzzle *puzzle = reader->puzzle;
  const Holder *only = only_holder(reader);
  if (puzzle->question->is_play)
    text_add(&reader->moves, "%s\n", text);
  else if (!strchr(text, '=') && !puzzle->unknowns.count && !puzzle->routes.count &&
           reader->blanks->holders.count)
    reader_take_rows(reader, NULL, take_rows(reader, text));
  else if (!strchr(text, '=') && only)
    reader_take_rows(reader, only, take_rows(reader, text));
  else
    reader_fail(reader, "'%s' names nothing that is to be found%s%s%s", text,
                reader->blanks->list.count ? "; an entry is written like '" : "",
                reader->blanks->list.count
                    ? fact_text(reader->blanks,
                                (Fact){0, items_get(reader->blanks->list.items[0].domain, 0), true})
                    : "",
                reader->blanks->list.count ? "'" : "");
}

static void read_line(Reader *reader, const char *text) {
  Line line = parse(reader, text);
  Value value = without_query(reader, text) != text ? UNDEFINED : value_bool(!line.is_negated);
  switch (line.says) {
  case SAYS_NOTHING: read_headless(reader, text); break;
  case SAYS_VALUE:
  case SAYS_AMONG: read_value(reader, &line); break;
  case SAYS_MEMBERS: read_members(reader, &line, value); break;
  case SAYS_PIECES:
    read_pieces(reader, line.holder, without_query(reader, line.body), value);
    break;
  case SAYS_ROWS:
    if (line.holder && line.holder->route)
      reader->attempt->stops[line.holder->route->id].count = 0;
    reader_take_rows(reader, line.holder, take_rows(reader, line.body));
  }
}

// A start that is fixed need not be written.
static void begin_routes(Attempt *attempt) {
  const Puzzle *puzzle = attempt->blanks->puzzle;
  for (int i = 0; attempt->blanks->by_stops && i < puzzle->routes.count; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    Values *stops = &attempt->stops[spec->id];
    if (!value_defined(spec->from) || (stops->count && value_equal(stops->items[0], spec->from)))
      continue;
    PUSH(attempt->arena, *stops, spec->from);
    memmove(stops->items + 1, stops->items, sizeof(Value) * (size_t)(stops->count - 1));
    stops->items[0] = spec->from;
  }
}

bool attempt_read_whole(Attempt *attempt, const char *text) {
  Puzzle *puzzle = attempt->blanks->puzzle;
  Verdict whole = puzzle->question->is_play ? (Verdict){0} : check_answer(puzzle, text);
  if (whole.valid)
    attempt_fill(attempt, &whole.world);
  return whole.valid;
}

// Under an objective, a right answer may still be the beginning of a better one.
const char *attempt_read(Attempt *attempt, const char *text) {
  Puzzle *puzzle = attempt->blanks->puzzle;
  if (!puzzle->question->objective && attempt_read_whole(attempt, text))
    return NULL;
  Reader reader = {attempt, attempt->blanks, puzzle, attempt->arena, .moves.arena = attempt->arena};
  reader.lines = split_lines(&reader, spelling_normalise(reader.arena, text));
  while (reader.next < reader.lines.count && !reader.problem && !budget_spent(puzzle->budget))
    read_line(&reader, reader.lines.items[reader.next++]);
  attempt->moves = text_trim(reader.arena, text_string(&reader.moves));
  begin_routes(attempt);
  return reader.problem && puzzle->question->objective && attempt_read_whole(attempt, text)
             ? NULL
             : reader.problem;
}
