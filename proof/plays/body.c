#include "proof/plays/body.h"

#include <string.h>

#include "proof/plays/closed_set.h"
#include "proof/plays/invariant.h"

static bool holds_real(const Type *type) {
  return type && (type->kind == TYPE_REAL || holds_real(type->item));
}

// Reals that are equal to within 1e-9 may still behave differently, so a line would not tell all.
bool body_suits(Puzzle *puzzle) {
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Symbol *symbol = puzzle->unknowns.items[i].symbol;
    if (symbol->kind == SYMBOL_VAR && holds_real(symbol->type)) {
      budget_stop(puzzle->budget, STOP_UNDECIDED,
                  text_format(puzzle->arena, "the variable '%s' holds reals, which are not exact",
                              symbol->name));
      return false;
    }
  }
  return true;
}

Bytes body_next(Reader *body) {
  Bytes line = reader_next(body);
  while (line.data && (line.size == 0 || text_starts(line.data, "c ")))
    line = reader_next(body);
  return line;
}

bool body_sees(const Reader *body, const char *key) {
  Reader ahead = *body;
  Bytes line = body_next(&ahead);
  return line.data && text_starts(line.data, key) && strchr(" \t\n", line.data[strlen(key)]);
}

Strings body_line(Reader *body, const char *key) {
  bool is_there = body_sees(body, key);
  Bytes line = body_next(body);
  if (is_there)
    return text_fields(body->arena,
                       arena_string(body->arena, line.data + strlen(key), line.size - strlen(key)),
                       " \t");
  reader_refuse(body, "a line that begins with '%s' is missing", key);
  return (Strings){0};
}

bool body_number(Reader *body, const char *key, int64_t least, int64_t *number) {
  Strings words = body_line(body, key);
  return !body->refusal &&
         ((words.count == 1 && position_read_number(words.items[0], number) && *number >= least) ||
          reader_refuse(body, "'%s' needs a number of at least %d", key, (int)least));
}

static bool check(Puzzle *puzzle, const Claim *claim, Reader *body, Reader *second) {
  (void)second;
  if (!body_suits(puzzle))
    return false;
  bool is_invariant = body_sees(body, "invariant");
  body_line(body, is_invariant ? "invariant" : "closed set");
  if (body->refusal)
    return false;
  if (is_invariant && claim->answers.count)
    return reader_refuse(body, "an invariant can only show that there is no play");
  EvalMark mark = eval_mark(puzzle->eval);
  bool is_right =
      is_invariant ? invariant_check(puzzle, body) : closed_set_check(puzzle, claim, body);
  eval_release(puzzle->eval, mark);
  return is_right && !puzzle->budget->stop;
}

const BodyKind PLAY_BODY = {"plays", NULL, check};
