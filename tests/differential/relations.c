// What must hold between the answers to two questions about one puzzle.
#include <stdlib.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/check/check.h"
#include "compiler/meaning/check/notation.h"
#include "compiler/meaning/puzzle/encodings.h"
#include "solve/split/plan.h"
#include "tests/differential/bench.h"

enum { MOST_LISTED = 400, LONGEST_SCRAMBLE = 12 };

static const SolveOptions PLAINLY = {.backend = BACKEND_INTERP};

static int classes_among(Bench *bench, Puzzle *puzzle, Strings answers) {
  Brute brute = {.puzzle = puzzle,
                 .question = puzzle->question,
                 .eval = puzzle->eval,
                 .arena = bench->arena,
                 .work_left = INT64_MAX};
  brute_find_maps(&brute);
  Interner classes = {.arena = bench->arena};
  for (int i = 0; i < answers.count && brute.work_left > 0; i++) {
    Verdict verdict = check_answer(puzzle, answers.items[i]);
    if (verdict.valid)
      interner_add(&classes, brute_class_name(&brute, (const World *[]){&verdict.world}, 1));
  }
  return brute_may_work(&brute) ? classes.strings.count : -1;
}

// The plain answers, sorted into classes, make as many classes as were counted.
void check_classes(const Bench *bench, Writer *dice) {
  (void)dice;
  const Question *question = bench->question;
  if (question->is_play || question->answer || !question->up_to || question->want != WANT_COUNT ||
      strtod(bench->expected.answers, NULL) > MOST_LISTED)
    return;
  Bench plain = bench_for(bench, "listed without 'up to': ", bench->source,
                          (Overrides){.want = WANT_LIST, .replaces_up_to = true});
  Bench whole = *bench;
  Puzzle *puzzle = plain.question && !question->count_by ? bench_puzzle(&whole) : NULL;
  if (!puzzle)
    return;
  if (bench_run(&plain, PLAINLY) <= STATUS_UNSOLVABLE && plain.expected.is_known) {
    int classes = classes_among(&plain, puzzle, plain.listed.strings);
    if (classes >= 0 && classes != strtol(bench->expected.answers, NULL, 10))
      bench_fail(&plain, "its %s answers fall into %d classes, and not %s", plain.expected.answers,
                 classes, bench->expected.answers);
  }
  puzzle_free(puzzle);
}

// The shards' parts add up to the count. A shard that does all the work is judged like any run.
void check_shards(const Bench *bench, Writer *dice, EngineId engine) {
  const Question *question = bench->question;
  if (question->is_play || question->want != WANT_COUNT || question->objective ||
      !bench->expected.is_known)
    return;
  int shards = roll(dice, 2, 3);
  mpz_t sum;
  mpz_init(sum);
  Bench shard = *bench;
  shard.label = text_format(bench->arena, "in %d shards: ", shards);
  shard.share = sum;
  bool is_whole = true;
  for (int i = 1; i <= shards && is_whole; i++) {
    SplitPlan split = {.workers = 1, .shard = i, .shards = shards};
    is_whole = bench_run(&shard, (SolveOptions){.backend = BACKEND_INTERP,
                                                .engine = engine,
                                                .split = &split}) <= STATUS_UNSOLVABLE;
  }
  if (is_whole && shard.divisor) {
    bool divides = mpz_fdiv_q_ui(sum, sum, shard.divisor) == 0;
    const char *digits =
        mpz_get_str(arena_alloc(bench->arena, mpz_sizeinbase(sum, 10) + 2), 10, sum);
    if (!divides || !text_equal(digits, bench->expected.answers))
      bench_fail(&shard, "the parts add up to %s%s, and not %s", digits,
                 divides ? "" : " and a bit", bench->expected.answers);
  }
  mpz_clear(sum);
}

// A run that meets its limit early, wherever that falls, is right or unknown.
void check_starved(const Bench *bench, Writer *dice, EngineId engine) {
  Bench starved = *bench;
  int amount = roll(dice, 16, 31);
  if (chance(dice, 50)) {
    starved.memory = (size_t)amount << roll(dice, 13, 16);
    starved.label = text_format(bench->arena, "with %zu bytes: ", starved.memory);
  } else {
    amount <<= roll(dice, 1, 7);
    starved.cut_after = amount * 1e-6;
    starved.label = text_format(bench->arena, "stopped after %d microseconds: ", amount);
  }
  if (bench->expected.is_known)
    bench_run(&starved, (SolveOptions){.backend = BACKEND_INTERP, .engine = engine});
}

// The longer a run may go on, the better are its best and its bound.
void check_improving(const Bench *bench, Writer *dice, EngineId engine) {
  if (!bench->question->objective || !bench->expected.is_known)
    return;
  Bench stopped = *bench;
  stopped.label = "stopped ever later: ";
  stopped.cut_after = roll(dice, 100, 200) * 1e-6;
  while (stopped.cut_after < bench->seconds &&
         bench_run(&stopped, (SolveOptions){.backend = BACKEND_INTERP, .engine = engine}) ==
             STATUS_UNKNOWN)
    stopped.cut_after *= 1.5;
}

// An expression for it, even if it is a place of a composite one.
static const char *spell_unknown(const Puzzle *puzzle, int index) {
  const Unknown *unknown = &puzzle->unknowns.items[index];
  const Composite *composite = unknown->symbol->stmt->composite;
  if (!composite)
    return puzzle_unknown_name(puzzle, index);
  Arena *arena = puzzle->eval->arena;
  const char *name = encoding_name(puzzle, composite, encoding_key_of(unknown)),
             *place = print_string(arena, encoding_place_of(unknown),
                                   PRINT_SOURCE | board_style(puzzle->board));
  return composite->op == OP_SUBSETS ? text_format(arena, "(%s in %s)", place, name)
         : composite->op == OP_PERMUTATIONS
             ? text_format(arena, "%s[%s]", name, place)
             : text_format(arena, "any(%s <= g for g in %s)", place, name);
}

// Some values of the `find` unknowns, to be had or lacked. They are also written as rules.
static Givens roll_givens(const Puzzle *puzzle, Writer *dice, Text *rules) {
  Givens givens = {0};
  for (int left = roll(dice, 0, 3); left > 0; left--) {
    int unknown = roll(dice, 0, puzzle->unknowns.count - 1);
    Value domain = puzzle->unknowns.items[unknown].domain;
    if (puzzle->unknowns.items[unknown].symbol->kind != SYMBOL_FIND || items_count(domain) == 0)
      continue;
    int last = items_count(domain) < 1000 ? (int)items_count(domain) - 1 : 999;
    Given given = {unknown, items_get(domain, roll(dice, 0, last)), chance(dice, 60)};
    PUSH(rules->arena, givens, given);
    text_add(rules, "require %s %s %s\n", spell_unknown(puzzle, unknown), given.holds ? "==" : "!=",
             print_string(rules->arena, given.value, PRINT_SOURCE | board_style(puzzle->board)));
  }
  return givens;
}

// One prepared question, under several givens in turn, agrees with the same givens as rules.
void check_givens(const Bench *bench, Writer *dice, EngineId engine) {
  Want want = bench->question->want;
  Bench whole = *bench;
  Puzzle *puzzle = want == WANT_EXPLORE || want == WANT_HARDEST ? NULL : bench_puzzle(&whole);
  if (!puzzle)
    return;
  Prepared *prepared = prepared_new(puzzle);
  for (int run = 0; puzzle->find_count && run < 3; run++) {
    Text source = {.arena = bench->arena};
    text_add(&source, "%s\n", bench->source);
    SolveOptions options = {.backend = BACKEND_INTERP, .engine = engine};
    options.givens = roll_givens(puzzle, dice, &source);
    Bench ruled = bench_for(bench, "its givens as rules: ", text_string(&source), (Overrides){0});
    if (ruled.question && bench_run(&ruled, PLAINLY) <= STATUS_UNSOLVABLE)
      bench_run_prepared(&ruled, puzzle, prepared, options);
  }
  prepared_free(prepared);
  puzzle_free(puzzle);
}

// The rules as they are, with this very position as the goal.
static const char *aimed_at(const Bench *bench, const Puzzle *puzzle, const World *world) {
  static const char *const dropped[] = {"goal", "require", "minimize", "maximize", "count",
                                        "list", "unique",  "explore",  "hardest",  "answer",
                                        "up ",  "ask",     "expect"};
  Text text = {.arena = bench->arena};
  Strings lines = text_fields(text.arena, bench->source, "\n");
  bool is_kept = true;
  for (int i = 0; i < lines.count; i++) {
    is_kept |= lines.items[i][0] != ' ';
    for (int j = 0; j < COUNT_OF(dropped); j++)
      is_kept &= !text_starts(lines.items[i], dropped[j]);
    if (is_kept)
      text_add(&text, "%s\n", lines.items[i]);
  }
  unsigned style = PRINT_SOURCE | board_style(puzzle->board);
  eval_set_world(puzzle->eval, world);
  for (int i = 0; i < puzzle->kinds.count; i++) {
    Value kind = value_piece(puzzle->kinds.items[i]);
    text_add(&text, "goal %s.cells == %s\n", kind.piece->name,
             print_string(text.arena, eval_apply(puzzle->eval, OP_CELLS_OF, &kind, 1), style));
  }
  for (int i = 0; i < puzzle->unknowns.count; i++)
    text_add(&text, "goal %s == %s\n", spell_unknown(puzzle, i),
             print_string(text.arena, world->values[i], style));
  text_add(&text, "minimize moves\n");
  return text_string(&text);
}

// A play is right just if it meets the goal at its end and not before, and the rules accept it.
static void consult_checker(Bench *bench, Puzzle *puzzle, const char *play, const World *end,
                            bool is_past_goal) {
  bool is_right = !is_past_goal && conditions_hold(puzzle, STMT_GOAL, end, NULL) &&
                  value_defined(conditions_accept(puzzle, end, NULL));
  if (!puzzle->find_count && bench_begin(bench, "the checker") &&
      check_answer(puzzle, play).valid != is_right && !puzzle->budget->stop)
    bench_fail(bench, "the checker %s '%s'", is_right ? "refuses" : "accepts", play);
}

// Returns how many moves were made.
static int scramble(Bench *bench, Puzzle *puzzle, Writer *dice, World *world) {
  Text play = {.arena = bench->arena};
  bool is_past_goal = false;
  int made = 0;
  for (int wanted = roll(dice, 1, LONGEST_SCRAMBLE); made < wanted; made++) {
    Moves legal = moves_legal(puzzle, world);
    if (legal.count == 0)
      break;
    is_past_goal |= conditions_hold(puzzle, STMT_GOAL, world, NULL);
    const Move *move = &legal.items[roll(dice, 0, legal.count - 1)];
    text_add(&play, "%s ", notation_full(puzzle, move));
    *world = move->after;
    consult_checker(bench, puzzle, text_string(&play), world, is_past_goal);
  }
  return made;
}

// A position that k random moves lead to is at most k moves away.
void check_scramble(const Bench *bench, Writer *dice) {
  Bench whole = *bench;
  Puzzle *puzzle = bench_puzzle(&whole);
  if (!puzzle)
    return;
  World world = puzzle->sample;
  int moves = !puzzle->start_varies && conditions_hold(puzzle, STMT_ALWAYS, &world, NULL)
                  ? scramble(&whole, puzzle, dice, &world)
                  : 0;
  Bench aimed =
      moves ? bench_for(bench, "scrambled: ", aimed_at(bench, puzzle, &world), (Overrides){0})
            : (Bench){0};
  if (aimed.question && !puzzle->budget->stop) {
    schedule_sample(&aimed);
    Value optimum = aimed.expected.optimum;
    if (aimed.expected.is_known &&
        (!value_defined(optimum) || items_get(optimum, 0).number > moves))
      bench_fail(&aimed, "%d moves lead there, but it is %s", moves,
                 bench_describe(&aimed, &aimed.expected));
  }
  puzzle_free(puzzle);
}
