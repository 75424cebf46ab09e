// Answers a question about plays on the whole graph of positions.
//
// A label is a position with the measures that the question reads. Plays are the ways through the
// graph of labels, which is finite because a label is dropped when it passes a bound on the moves,
// or when another at the same position is better whatever follows.
#include <inttypes.h>
#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/moves.h"
#include "tests/differential/brute.h"

enum { WORK_OF_A_POSITION = 8, LABELS_IN_A_STEP = 16, LONGEST_PLAY = 2000 };

typedef LIST(int) Ints;

typedef struct {
  int to;
  int64_t gains[MEASURES];
} Arc;

typedef struct Label Label;
typedef LIST(Label *) Labels;

typedef struct {
  World world;
  bool is_goal, is_expanded;
  LIST(Arc) arcs;
  Labels labels;
  int distance; // one more than from the start
} Position;

struct Label {
  Position *position;
  int64_t measures[MEASURES];
  Labels parents; // one for each move that leads here
  bool is_start, is_beaten, is_open, is_counted;
  Value score;
  mpz_t plays;
};

typedef struct {
  Brute *brute;
  Interner names;
  LIST(Position *) positions;
  Ints starts;
  Labels labels;
  unsigned reads; // of the question
  bool may_beat;  // only the objective reads measures, and it grows with them
  int most_moves;
} Player;

static bool reads_measure(const Player *player, int measure) {
  return player->reads & (unsigned)READS_MOVES << measure;
}

static int position_number(Player *player, const World *world) {
  Brute *brute = player->brute;
  Arena *arena = brute->eval->arena;
  Text name = {.arena = arena};
  for (int i = 0; i < world->pieces.count; i++)
    text_add(&name, "%d %s,", world->pieces.items[i].kind->id,
             print_key(arena, world->pieces.items[i].cells));
  for (int i = 0; i < brute->puzzle->unknowns.count; i++)
    text_add(&name, "%s,", print_key(arena, world->values[i]));
  if (reads_measure(player, MEASURE_PLAYS) && value_defined(world->last))
    text_add(&name, "last %d %s", world->last_layer, print_key(arena, world->last));
  int number = interner_add(&player->names, text_string(&name));
  if (number == player->positions.count) {
    Position *position = NEW(brute->arena, Position);
    position->world = world_copy(brute->arena, world, brute->puzzle->unknowns.count);
    memset(position->world.measures, 0, sizeof world->measures);
    position->is_goal = conditions_hold(brute->puzzle, STMT_GOAL, &position->world, NULL);
    PUSH(brute->arena, player->positions, position);
  }
  return number;
}

static void expand(Player *player, Position *position) {
  Brute *brute = player->brute;
  if (position->is_expanded)
    return;
  position->is_expanded = true;
  brute->work_left -= WORK_OF_A_POSITION;
  EvalMark mark = eval_mark(brute->eval);
  Moves moves = moves_legal(brute->puzzle, &position->world);
  for (int i = 0; i < moves.count; i++) {
    Arc arc = {.to = position_number(player, &moves.items[i].after)};
    memcpy(arc.gains, moves.items[i].after.measures, sizeof arc.gains);
    PUSH(brute->arena, position->arcs, arc);
  }
  eval_release(brute->eval, mark);
}

static void add_start(Brute *brute, World *finds, void *context) {
  Player *player = context;
  World world = world_copy(brute->arena, finds, brute->puzzle->unknowns.count);
  if (brute_may_work(brute) && puzzle_start(brute->puzzle, &world) &&
      conditions_hold(brute->puzzle, STMT_ALWAYS, &world, NULL))
    PUSH(brute->arena, player->starts, position_number(player, &world));
}

// Positions are numbered as they are met, so their order is that of a breadth-first search.
static void reach_all(Player *player) {
  for (int i = 0; i < player->starts.count; i++)
    player->positions.items[player->starts.items[i]]->distance = 1;
  for (int i = 0; i < player->positions.count && brute_may_work(player->brute); i++) {
    Position *position = player->positions.items[i];
    expand(player, position);
    for (int j = 0; j < position->arcs.count; j++) {
      Position *next = player->positions.items[position->arcs.items[j].to];
      next->distance = next->distance ? next->distance : position->distance + 1;
    }
  }
}

static void explore(Player *player) {
  Brute *brute = player->brute;
  reach_all(player);
  Interner classes = {.arena = brute->arena};
  for (int i = 0; i < player->positions.count && brute_may_work(brute); i++) {
    const Position *position = player->positions.items[i];
    EvalMark mark = eval_mark(brute->eval);
    const char *name = brute_class_name(brute, (const World *[]){&position->world}, 1);
    int known = classes.strings.count;
    if (name && interner_add(&classes, name) == known) {
      while (brute->layers.count < position->distance)
        PUSH(brute->arena, brute->layers, 0);
      brute->layers.items[position->distance - 1]++;
    }
    eval_release(brute->eval, mark);
  }
}

static bool is_at_most(const int64_t *a, const int64_t *b) {
  return a[0] <= b[0] && a[1] <= b[1] && a[2] <= b[2];
}

// NULL if a label that is there already beats it.
static Label *label_of(Player *player, Position *position, const int64_t *measures) {
  player->brute->work_left -= position->labels.count / LABELS_IN_A_STEP;
  for (int i = 0; i < position->labels.count; i++) {
    Label *other = position->labels.items[i];
    if (memcmp(other->measures, measures, sizeof other->measures) == 0)
      return other;
    if (player->may_beat && is_at_most(other->measures, measures))
      return NULL;
    other->is_beaten |= player->may_beat && is_at_most(measures, other->measures);
  }
  Label *label = NEW(player->brute->arena, Label);
  label->position = position;
  memcpy(label->measures, measures, sizeof label->measures);
  PUSH(player->brute->arena, position->labels, label);
  PUSH(player->brute->arena, player->labels, label);
  return label;
}

static World world_of(const Label *label) {
  World world = label->position->world;
  memcpy(world.measures, label->measures, sizeof world.measures);
  return world;
}

// Beating is sound only if the objective is the worse for more of each measure.
static void judge_ending(Player *player, Label *label) {
  Brute *brute = player->brute;
  EvalMark mark = eval_mark(brute->eval);
  World world = world_of(label);
  label->score = value_copy(brute->arena, conditions_accept(brute->puzzle, &world, NULL));
  for (int i = 0; player->may_beat && value_defined(label->score) && i < MEASURES; i++) {
    world = world_of(label);
    world.measures[i]++;
    Value more = conditions_accept(brute->puzzle, &world, NULL);
    if (reads_measure(player, i) &&
        (!value_defined(more) || conditions_compare_scores(brute->puzzle, label->score, more) >= 0))
      brute->work_left = 0;
  }
  eval_release(brute->eval, mark);
}

static void extend_label(Player *player, Label *label) {
  expand(player, label->position);
  for (int i = 0; i < label->position->arcs.count; i++) {
    const Arc *arc = &label->position->arcs.items[i];
    int64_t measures[MEASURES] = {0};
    for (int j = 0; j < MEASURES; j++)
      if (reads_measure(player, j) &&
          __builtin_add_overflow(label->measures[j], arc->gains[j], &measures[j]))
        player->brute->work_left = 0;
    Label *next = label_of(player, player->positions.items[arc->to], measures);
    if (next)
      PUSH(player->brute->arena, next->parents, label);
  }
}

// Returns the best score of a play from any of the starts.
static Value label_all(Player *player, Ints starts) {
  Brute *brute = player->brute;
  for (int i = 0; i < player->labels.count; i++)
    player->labels.items[i]->position->labels.count = 0;
  player->labels.count = 0;
  for (int i = 0; i < starts.count; i++)
    label_of(player, player->positions.items[starts.items[i]], (int64_t[MEASURES]){0})->is_start =
        true;
  Value best = UNDEFINED;
  int64_t most_moves = player->most_moves < 0 ? INT64_MAX : player->most_moves;
  bool seeks_fewest = brute_minimizes(brute, "moves");
  for (int i = 0; i < player->labels.count && brute_may_work(brute); i++) {
    Label *label = player->labels.items[i];
    if (label->position->is_goal)
      judge_ending(player, label);
    else if (!label->is_beaten && label->measures[MEASURE_MOVES] < most_moves)
      extend_label(player, label);
    if (value_defined(label->score) &&
        (!value_defined(best) ||
         conditions_compare_scores(brute->puzzle, label->score, best) < 0)) {
      best = label->score;
      most_moves = seeks_fewest ? label->measures[MEASURE_MOVES] : most_moves;
    }
  }
  return best;
}

static void find_hardest(Player *player) {
  Brute *brute = player->brute;
  reach_all(player);
  for (int i = player->positions.count - 1; i >= 0 && brute_may_work(brute); i--) {
    World world = player->positions.items[i]->world;
    world.last = UNDEFINED;
    Value best = label_all(player, (Ints){(int[]){position_number(player, &world)}, 1, 1});
    if (value_defined(best) && (!value_defined(brute->best) ||
                                conditions_compare_scores(brute->puzzle, best, brute->best) > 0))
      brute->best = best;
  }
}

static void count_plays(Brute *brute, Label *label) {
  brute->is_infinite |= label->is_open;
  if (label->is_counted)
    return;
  label->is_counted = label->is_open = true;
  mpz_init_set_ui(label->plays, label->is_start);
  for (int i = 0; i < label->parents.count && !brute->is_infinite; i++) {
    count_plays(brute, label->parents.items[i]);
    mpz_add(label->plays, label->plays, label->parents.items[i]->plays);
  }
  label->is_open = false;
}

// `trail` is filled from its end.
static void count_classes(Brute *brute, const Label *label, const World **trail, int length) {
  brute->work_left = length == LONGEST_PLAY ? 0 : brute->work_left;
  if (label->is_start) {
    EvalMark mark = eval_mark(brute->eval);
    brute_count(brute, trail[length - 1], brute_class_name(brute, trail, length), NULL);
    eval_release(brute->eval, mark);
  }
  for (int i = 0; i < label->parents.count && brute_may_work(brute); i++) {
    trail[-1] = &label->parents.items[i]->position->world;
    count_classes(brute, label->parents.items[i], trail - 1, length + 1);
  }
}

static void count_ending(Brute *brute, Label *label) {
  World world = world_of(label);
  const World *trail[LONGEST_PLAY + 1];
  trail[LONGEST_PLAY] = &world;
  if (brute->question->answer) {
    brute_count(brute, &world, brute_class_name(brute, &trail[LONGEST_PLAY], 1), NULL);
    return;
  }
  count_plays(brute, label);
  if (brute->is_infinite)
    return;
  if (brute->question->up_to & ~(unsigned)UP_TO_REVERSAL)
    count_classes(brute, label, &trail[LONGEST_PLAY], 1);
  else
    brute_count(brute, &world, NULL, label->plays);
}

static void count_best(Player *player) {
  Brute *brute = player->brute;
  brute_admits(brute, label_all(player, player->starts));
  for (int i = 0; brute->question->want != WANT_ONE && i < player->labels.count; i++)
    if (brute->work_left > 0 && brute_admits(brute, player->labels.items[i]->score))
      count_ending(brute, player->labels.items[i]);
  for (int i = 0; i < player->labels.count; i++)
    if (player->labels.items[i]->is_counted)
      mpz_clear(player->labels.items[i]->plays);
}

static unsigned reads_of(const Stmt *stmt) { return stmt ? stmt->reads & READS_MEASURES : 0; }

void brute_play(Brute *brute) {
  const Question *question = brute->question;
  unsigned reads = reads_of(question->answer) | reads_of(question->count_by);
  for (int i = 0; i < question->of[STMT_REQUIRE].count; i++)
    reads |= reads_of(question->of[STMT_REQUIRE].items[i]);
  Player player = {
      .brute = brute,
      .names.arena = brute->arena,
      .reads = question->want == WANT_EXPLORE ? 0 : reads | reads_of(question->objective),
      .may_beat = !reads && question->objective && question->objective->kind == STMT_MINIMIZE,
      .most_moves = brute_bound(brute, "moves")};
  World finds = {.values = NEW_ARRAY(brute->arena, Value, brute->puzzle->unknowns.count)};
  brute_each_find(brute, &finds, 0, add_start, &player);
  if (question->want == WANT_EXPLORE)
    explore(&player);
  else if (question->want == WANT_HARDEST)
    find_hardest(&player);
  else
    count_best(&player);
}
