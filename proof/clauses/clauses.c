// The clauses as a whole: the declarations, the rules, and the denial of a claim.
#include <string.h>

#include "compiler/front/value/print.h"
#include "proof/clauses/encoder.h"

typedef void Work(Encoder *encoder, const void *input);

// The evaluator has no world meanwhile, so no rule can read one by mistake.
static bool attempt(Encoder *encoder, Work *work, const void *input) {
  Eval *eval = encoder->eval;
  Budget *budget = encoder->puzzle->budget;
  jmp_buf escape;
  encoder->gates->escape = &escape;
  eval_set_world(eval, NULL);
  if (setjmp(escape) == 0)
    work(encoder, input);
  encoder->gates->escape = NULL;
  eval_set_world(eval, &encoder->puzzle->sample);
  if (budget->stop)
    budget->stop_reason = text_format(encoder->puzzle->arena, "%s", budget->stop_reason);
  return !budget->stop;
}

// What has been encoded since the last call must also have had a value.
static void require(Encoder *encoder, const char *remark, Bit bit) {
  PUSH(encoder->arena, encoder->remarks, (Remark){encoder->gates->literals.count, remark});
  gates_require(encoder->gates, bit);
  gates_require(encoder->gates, -gates_any(encoder->gates, encoder->failures));
  encoder->failures.count = 0;
}

static Sym *encode_reading(Encoder *encoder, const Stmt *stmt) {
  if (!stmt)
    return NULL;
  SymMembers parts = {0};
  bool has_parts = stmt == encoder->puzzle->question->objective;
  for (int i = 0; i < (has_parts ? node_count(stmt->value) : 1); i++) {
    Sym *part = encode_node(encoder, has_parts ? node_kid(stmt->value, i) : stmt->value);
    PUSH(encoder->arena, parts, (SymMember){YES, part});
  }
  require(encoder,
          text_format(encoder->arena, "'%s' has a value", span_text(encoder->arena, stmt->span)),
          YES);
  return sym_list(encoder, parts, TELLS_ORDER);
}

static void encode_question(Encoder *encoder, const void *reads_question) {
  const Question *question = encoder->puzzle->question;
  Bits finds = {0}, pieces = {0}, routes = {0};
  encode_finds(encoder, &finds);
  encoder->gates->place =
      question->of[STMT_PLACE].count ? question->of[STMT_PLACE].items[0]->span : (Span){0};
  encode_pieces(encoder, &pieces);
  encode_routes(encoder, &routes);
  require(encoder, "each unknown has one value", gates_all(encoder->gates, finds));
  require(encoder, "the pieces do not overlap, and are as many as 'place' says",
          gates_all(encoder->gates, pieces));
  require(encoder, "the steps of each route join up as it is declared",
          gates_all(encoder->gates, routes));
  for (int i = 0; i < question->of[STMT_REQUIRE].count; i++) {
    const Stmt *rule = question->of[STMT_REQUIRE].items[i];
    encoder->gates->place = rule->span;
    require(encoder, span_text(encoder->arena, rule->span), encode_rule(encoder, rule));
  }
  if (*(const bool *)reads_question) {
    encoder->score = encode_reading(encoder, question->objective);
    encoder->shown = encode_reading(encoder, question->answer);
    encode_reading(encoder, question->count_by);
  }
  encoder->gates->place = (Span){0};
  for (int i = 0; !*(const bool *)reads_question && encoder->detail == IN_ORDER &&
                  i < encoder->puzzle->routes.count;
       i++)
    if (encoder->puzzle->routes.items[i]->is_cycle)
      gates_give_up(encoder->gates, STOP_UNDECIDED,
                    "a cycle whose order a rule reads would have a model for each first stop");
}

Encoder *clauses_of_rules(Puzzle *puzzle, Arena *arena, bool reads_question) {
  const Question *question = puzzle->question;
  for (RouteDetail detail = BY_EDGES;;) {
    Encoder *encoder = NEW(arena, Encoder);
    *encoder = (Encoder){NEW(arena, Gates),
                         arena,
                         puzzle,
                         puzzle->eval,
                         .bindings = NEW_ARRAY(arena, SymBinding, question->symbol_count),
                         .constants = NEW_ARRAY(arena, Sym *, question->constant_count + 1),
                         .detail = detail,
                         .is_better = NO};
    gates_open(encoder->gates, arena);
    if (attempt(encoder, encode_question, &reads_question))
      return encoder;
    if (puzzle->budget->stop != STOP_NEEDLESS)
      return NULL;
    detail = encoder->needed_detail;
    budget_clear_stop(puzzle->budget);
  }
}

static bool is_true_of(const Puzzle *puzzle, const Statement *input, const World *world) {
  if (input->says == SAYS_VALUE)
    return value_equal(world->values[input->subject], input->value);
  if (input->says == SAYS_DIGIT)
    return items_find(puzzle->unknowns.items[input->subject].domain,
                      world->values[input->subject]) &
           input->value.number;
  if (input->says == SAYS_PIECE) {
    const Kind *kind = puzzle->kinds.items[input->subject];
    const Piece *piece = world_piece_in(world, kind->layer, input->value);
    return piece && piece->kind == kind && value_equal(piece->cells, input->more);
  }
  Values track = world->routes[input->subject].track;
  if (input->says == SAYS_START || input->says == SAYS_TURN)
    return input->says == SAYS_TURN ? track_turns_back(track)
                                    : value_equal(track.items[0], input->value);
  for (int i = 0; i < track.count; i++)
    if (value_equal(track.items[i], input->value) &&
        ((i + 1 < track.count && value_equal(track.items[i + 1], input->more)) ||
         (i > 0 && input->says == SAYS_EDGE && value_equal(track.items[i - 1], input->more))))
      return true;
  return false;
}

// Whether equal values of it are surely one answer, and can be told to be equal.
static bool is_comparable(const Sym *value) {
  bool is = value->tells == TELLS_ORDER || value->kind == VALUE_SET;
  for (int i = 0; is && i < value->members.count; i++)
    is = is_comparable(value->members.items[i].item);
  return is;
}

static bool is_exact(Value value) {
  for (int64_t i = 0;
       value_has_items(value) && value.items->form == ITEMS_STORED && i < items_count(value); i++)
    if (!is_exact(items_get(value, i)))
      return false;
  return value.kind != VALUE_REAL;
}

// A cycle is one answer wherever it starts. An unknown's other values follow from the one it has.
static void exclude(Encoder *encoder, const void *answer) {
  Puzzle *puzzle = encoder->puzzle;
  EvalMark mark = eval_mark(encoder->eval);
  Verdict verdict = check_answer(puzzle, answer);
  if (!verdict.valid)
    gates_give_up(encoder->gates, STOP_FAULT, "the clauses allow '%.200s', but %s",
                  (const char *)answer, verdict.breach.reason);
  Bits facts = {0};
  for (const Statement *input = encoder->inputs.items;
       input < encoder->inputs.items + encoder->inputs.count; input++) {
    bool holds = is_true_of(puzzle, input, &verdict.world);
    if (input->says == SAYS_START ? !verdict.world.routes[input->subject].spec->is_cycle
        : input->says == SAYS_VALUE
            ? holds || items_count(puzzle->unknowns.items[input->subject].domain) == 2
            : true)
      PUSH(encoder->arena, facts, holds ? input->bit : -input->bit);
  }
  Value shown = encoder->shown && is_comparable(encoder->shown)
                    ? value_copy(encoder->arena,
                                 conditions_value(puzzle, puzzle->question->answer, &verdict.world))
                    : UNDEFINED;
  eval_release(encoder->eval, mark);
  eval_set_world(encoder->eval, NULL);
  require(encoder, "it is not the next of the answers above", -gates_all(encoder->gates, facts));
  if (!value_defined(shown) || !is_exact(shown))
    return;
  Sym *same = sym_list(encoder, (SymMembers){&(SymMember){YES, sym_known(encoder, shown)}, 1, 1},
                       TELLS_ORDER);
  require(encoder, "nor does it show the same, unless it is better",
          gates_or(encoder->gates, encoder->is_better, -sym_same(encoder, encoder->shown, same)));
}

static void deny(Encoder *encoder, const void *input) {
  const Claim *claim = input;
  if (value_defined(claim->optimum)) {
    bool maximizes = encoder->puzzle->question->objective->kind == STMT_MAXIMIZE;
    Sym *optimum = sym_known(encoder, claim->optimum);
    encoder->is_better =
        sym_compare(encoder, maximizes ? OP_GREATER : OP_LESS, encoder->score, optimum);
    if (claim->is_complete)
      require(encoder, "it is at least as good as the optimum",
              sym_compare(encoder, maximizes ? OP_AT_LEAST : OP_AT_MOST, encoder->score, optimum));
    else
      require(encoder, "it is better than the optimum", encoder->is_better);
  }
  for (int i = 0; claim->is_complete && i < claim->answers.count; i++)
    exclude(encoder, claim->answers.items[i]);
}

static void fix_origin(Encoder *encoder, const void *origin) {
  Bits pieces = {0}, covering = {0};
  for (int i = 0; i < encoder->inputs.count; i++) {
    const Statement *input = &encoder->inputs.items[i];
    if (input->says == SAYS_PIECE)
      PUSH(encoder->arena, pieces, input->bit);
    if (input->says == SAYS_PIECE && items_have(input->more, *(const Value *)origin))
      PUSH(encoder->arena, covering, input->bit);
  }
  require(encoder, "if there are pieces, one covers the origin",
          gates_or(encoder->gates, -gates_any(encoder->gates, pieces),
                   gates_any(encoder->gates, covering)));
}

bool clauses_fix_origin(Encoder *encoder, Value origin) {
  return attempt(encoder, fix_origin, &origin);
}
bool clauses_deny(Encoder *encoder, const Claim *claim) { return attempt(encoder, deny, claim); }
bool clauses_exclude(Encoder *encoder, const char *answer) {
  return attempt(encoder, exclude, answer);
}

static const char *meaning_of_piece(Puzzle *puzzle, Arena *arena, const Statement *piece) {
  Text text = {.arena = arena};
  text_add(&text, "%s on", puzzle->kinds.items[piece->subject]->name);
  for (int64_t i = 0; i < items_count(piece->more); i++)
    text_add(&text, " %s",
             print_string(arena, items_get(piece->more, i), board_style(puzzle->board)));
  return text_string(&text);
}

static const char *meaning_of(Puzzle *puzzle, Arena *arena, const Statement *input) {
  unsigned style = board_style(puzzle->board) | PRINT_SOURCE;
  const char *value = print_string(arena, input->value, style),
             *more = print_string(arena, input->more, style);
  switch (input->says) {
  case SAYS_VALUE:
    return text_format(
        arena, "%s = %s", puzzle_unknown_name(puzzle, input->subject),
        print_string_as(arena, input->value, puzzle_value_sense(puzzle, input->subject), style));
  case SAYS_DIGIT:
    return text_format(arena, "%s is %s further on in its domain",
                       puzzle_unknown_name(puzzle, input->subject), value);
  case SAYS_PIECE: return meaning_of_piece(puzzle, arena, input);
  default: break;
  }
  const char *route = "";
  for (int i = 0; i < puzzle->routes.count; i++)
    route = puzzle->routes.items[i]->id == input->subject ? puzzle->routes.items[i]->name : route;
  return input->says == SAYS_START ? text_format(arena, "%s starts on %s", route, value)
         : input->says == SAYS_STEP
             ? text_format(arena, "%s steps from %s to %s", route, value, more)
         : input->says == SAYS_EDGE
             ? text_format(arena, "%s uses %s-%s", route, value, more)
             : text_format(arena, "%s leaves its least cell for the greater neighbour", route);
}

void clauses_print(const Encoder *encoder, Text *out) {
  const Gates *gates = encoder->gates;
  for (int i = 0; i < encoder->inputs.count; i++)
    certificate_add_line(out, text_format(encoder->arena, "%d", i + 1),
                         meaning_of(encoder->puzzle, encoder->arena, &encoder->inputs.items[i]));
  text_add(out, "p cnf %d %d\n", gates->variables, gates->clauses);
  for (int i = 0, next = 0; i < gates->literals.count; i++) {
    const char *remark = NULL;
    while (next < encoder->remarks.count && encoder->remarks.items[next].position == i)
      remark = encoder->remarks.items[next++].text;
    if (remark)
      certificate_add_line(out, "-", remark);
    text_add_number(out, gates->literals.items[i]);
    text_add_string(out, gates->literals.items[i] ? " " : "\n");
  }
}

// The remarks quote the puzzle as it is laid out, so they may differ.
static Bytes next_of_note(Reader *reader) {
  Bytes line = reader_next(reader);
  for (bool is_remark = false; line.data; line = reader_next(reader)) {
    is_remark = text_starts(line.data, "c - ") || (is_remark && text_starts(line.data, "c + "));
    if (!is_remark && line.size)
      break;
  }
  return line;
}

static bool has_same_clauses(const Encoder *encoder, Reader *body) {
  Text text = {.arena = encoder->arena};
  clauses_print(encoder, &text);
  Reader made = {.source = &(Source){.text = text_string(&text)}};
  for (;;) {
    Bytes wanted = next_of_note(&made), found = next_of_note(body);
    if (!wanted.data || !found.data)
      return wanted.data == found.data ||
             reader_refuse(body, found.data ? "the rules give no more clauses" : "it is cut short");
    if (wanted.size != found.size || memcmp(wanted.data, found.data, found.size) != 0)
      return reader_refuse(body, "the rules and the claim give '%.*s' here",
                           wanted.size < 200 ? (int)wanted.size : 200, wanted.data);
  }
}

static bool check_body(Puzzle *puzzle, const Claim *claim, Reader *body, Reader *proof) {
  Encoder *encoder = clauses_of_rules(puzzle, body->arena, true);
  return encoder && clauses_deny(encoder, claim) && has_same_clauses(encoder, body) &&
         drat_refutes(encoder->gates, proof);
}

const BodyKind CLAUSES_BODY = {"clauses", ".drat", check_body};
