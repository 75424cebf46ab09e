// The search for a play: breadth first, or by Dijkstra's algorithm where moves differ in cost.
#ifndef PZ_PARTS_PLAYS_H
#define PZ_PARTS_PLAYS_H

#include "runtime/tables/queue.h"
#include "standalone/parts/answers.h"
#include "standalone/parts/notation.h"
#include "standalone/parts/play_counts.h"

// Puts the measures in the order by which positions are taken.
static inline void rank_of(const Word *measures, Word *rank) {
  for (int i = 0; i < ORDER_SIZE; i++)
    rank[i] = measures[ORDER[i]];
}

// Returns the position's number. Breadth first, the numbers themselves are the queue.
static inline StateId arrive(Env *env, Search *search, Queue *queue, StateId parent,
                             const uint64_t *state, const Word *measures) {
  size_t known = search->positions.count;
  StateId id = state_index_add(&search->positions, state);
  if (id >= known &&
      !budget_grow(&solver_of(env)->budget, &search->nodes, sizeof(Node) * (known + 1)))
    heed_budget(env);
  if (id == NO_STATE)
    heed_budget(env);
  bool is_better = id == known;
#if USES(WEIGHTS)
  Word rank[MEASURES], old[MEASURES];
  rank_of(measures, rank);
  rank_of(node_at(search, id)->measures, old);
  is_better |= queue_compare_keys(rank, old, (size_t)ORDER_SIZE) < 0;
  if (is_better && !queue_push(queue, rank, id))
    heed_budget(env);
#endif
  (void)queue;
  if (is_better)
#if USES(MEASURES)
    *node_at(search, id) =
        (Node){.parent = parent, .measures = {measures[0], measures[1], measures[2]}};
#else
    *node_at(search, id) = (Node){.parent = parent, .moves = (uint32_t)measures[0]};
#endif
  return id;
}

static inline void expand(Env *env, Search *search, Queue *queue, StateId id) {
  Word words = search->packing.words;
  find_moves(env, search, id);
  for (Word at = 0; at < search->found.count; at += words + MEASURES) {
    uint64_t *state = search->found.item + at;
    if (!settle(env, search, state))
      continue;
    const Word *measures = (const Word *)state + words;
#if USES(PRINTS_ANSWERS)
    Step step = {.from = id, .to = arrive(env, search, queue, id, state, measures)};
    for (int i = 0; i < MEASURES; i++)
      step.gains[i] = measures[i] - env->measures[i];
    if (!budget_grow(&solver_of(env)->budget, &search->steps, sizeof step * ++search->step_count))
      heed_budget(env);
    ((Step *)search->steps.data)[search->step_count - 1] = step;
#else
    arrive(env, search, queue, id, state, measures);
#endif
  }
}

// Goes on to the next choice of the `find` values, which are the first variables. Returns false
// after the last.
static inline bool next_choice(Env *env, Word finds) {
  for (Word i = finds - 1; i >= 0; i--) {
    const Variable *variable = &env->variables.item[i];
    choose(env, i, (variable->choice + 1) % size(variable->domain));
    if (variable->choice)
      return true;
  }
  return false;
}

// Each start is as for a snapshot, after its length.
static inline Words list_starts(Env *env) {
  Words starts = {0};
  for (Word i = 0; i < env->variables.count; i++)
    if (size(env->variables.item[i].domain))
      choose(env, i, 0);
    else
      return starts;
  do {
    clear_position(env);
    env->starts.count = 0;
    env->last = NOWHERE;
    start(env);
    bool is_legal = holds(env, true);
#if USES(is_allowed)
    is_legal = is_legal && holds(env, is_allowed(env));
#endif
    if (!is_legal)
      continue;
    APPEND(env, starts, 1 + env->variables.count + 2 * env->pieces.count);
    stay(env);
    take_snapshot(env, &starts);
  } while (next_choice(env, env->finds));
  return starts;
}

static inline void add_starts(Env *env, Search *search, Queue *queue) {
  Words starts = list_starts(env);
  Word room = 0, none[MEASURES] = {0};
  for (Word at = 0; at < starts.count; at += 1 + starts.item[at])
    room = greater(room, (starts.item[at] - 1 - env->variables.count) / 2);
#if USES(put_piece)
  room = env->board.area && env->board.area <= 256 ? greater(room, env->board.area) : room + 256;
#endif
  env->memory = &env->lasting;
  search->packing = new_packing(env, room);
  search->positions = (StateIndex){.budget = &solver_of(env)->budget};
  search->positions.words = (size_t)search->packing.words;
  uint64_t *state = take_zeros(env, search->packing.words, sizeof(uint64_t));
  for (Word at = 0; at < starts.count; at += 1 + starts.item[at]) {
    load_snapshot(env, starts.item + at + 1, starts.item[at]);
    stay(env);
    pack(env, &search->packing, none, state);
    arrive(env, search, queue, NO_STATE, state, none);
  }
  search->starts = (Word)search->positions.count;
}

// The position in hand meets the goal, so a play ends there.
static inline void judge_end(Env *env, Search *search, StateId id) {
  List score = score_of(env, true);
  int order = score ? against_best(env, score) : 1;
  if (order < 0) {
    keep_best(env, score);
    search->ends.count = 0;
  }
  if (order <= 0)
    APPEND(env, search->ends, id);
}

// Whether no play through the position in hand, or any later one, is wanted.
static inline bool is_over(Env *env, const Search *search) {
  if (!search->ends.count || (HAS_OBJECTIVE && !ORDER_IS_OBJECTIVE))
    return false;
  Word rank[MEASURES];
  rank_of(env->measures, rank);
  return MOST_ANSWERS == 1 ||
         (HAS_OBJECTIVE && against_best(env, list_of(env, ORDER_SIZE, rank)) > 0);
}

// NO_STATE after the last.
static inline StateId next_position(Search *search, Queue *queue, size_t taken) {
#if USES(WEIGHTS)
  const int64_t *rank;
  StateId id;
  while ((id = queue_pop(queue, &rank)) != NO_STATE && node_at(search, id)->is_taken)
    continue;
  if (id != NO_STATE)
    node_at(search, id)->is_taken = true;
  return (void)taken, id;
#else
  return (void)queue, taken < search->positions.count ? (StateId)taken : NO_STATE;
#endif
}

void search(Env *env) {
  Result *result = &solver_of(env)->result;
  Search search = {0};
  Queue queue = {.budget = &solver_of(env)->budget, .key_words = (size_t)ORDER_SIZE};
  env->search = &search;
  add_starts(env, &search, &queue);
  for (StateId id; (id = next_position(&search, &queue, (size_t)result->positions)) != NO_STATE;) {
    load(env, &search, id);
    result->positions++;
    result->greatest_depth = env->measures[0];
    if (is_over(env, &search))
      break;
#if USES(is_within_bounds)
    if (!holds(env, is_within_bounds(env)))
      continue;
#endif
#if USES(is_goal)
    if (holds(env, is_goal(env))) {
      judge_end(env, &search, id);
      continue;
    }
#else
    result->is_solved = true;
#endif
    expand(env, &search, &queue, id);
  }
  heed_budget(env);
#if USES(PRINTS_ANSWERS)
  count_plays(env, &search);
#endif
#if USES(PRINTS_ANSWER)
  if (result->is_solved)
    write_play(env, &search, search.ends.item[0]);
#endif
#if USES(PRINTS_SHOWN)
  if (result->is_solved) {
    load(env, &search, search.ends.item[0]);
    write_shown(env);
  }
#endif
  env->search = NULL;
}

#endif
