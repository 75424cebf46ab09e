#include "engines/graph/hardest.h"

#include "runtime/tables/queue.h"

enum { STATES_BETWEEN_POLLS = 256 };

// What is known of a state. Its distance follows it.
typedef struct {
  uint64_t last_move_in; // a place in `moves` plus one
  StateId next;          // on its best play
  bool has_play, settled;
} Place;

// A move is a record of the move before it into the same state, its source, and its weights.
enum { MOVE_PREVIOUS, MOVE_SOURCE, MOVE_WEIGHTS };

typedef struct {
  Space *space;
  const Hardest *job;
  StateIndex states;
  Growable places, work;
  States moves;
  Queue queue;
} Search;

static size_t place_bytes(const Search *search) {
  return sizeof(Place) + search->space->weights * sizeof(int64_t);
}
static Place *place_of(const Search *search, size_t id) {
  return (Place *)((char *)search->places.data + id * place_bytes(search));
}
static int64_t *distance_of(const Search *search, size_t id) {
  return (int64_t *)(place_of(search, id) + 1);
}

static StateId reach(Search *search, const uint64_t *state) {
  StateId id = state_index_add(&search->states, state);
  return id != NO_STATE && budget_grow(search->space->budget, &search->places,
                                       search->states.count * place_bytes(search))
             ? id
             : NO_STATE;
}

static void offer(Search *search, StateId id, const int64_t *distance, StateId next) {
  size_t weights = search->space->weights;
  Place *place = place_of(search, id);
  if (place->has_play && queue_compare_keys(distance, distance_of(search, id), weights) >= 0)
    return;
  place->has_play = true;
  place->next = next;
  state_copy((uint64_t *)distance_of(search, id), (const uint64_t *)distance, weights);
  queue_push(&search->queue, distance, id);
}

// Leaves the state with no play under way in search->work.
static bool is_position(Search *search, StateId id) {
  const uint64_t *state = state_index_get(&search->states, id);
  uint64_t *position = search->work.data;
  for (size_t i = 0; i < search->space->words; i++)
    position[i] = state[i] & search->job->position_mask[i];
  return state_equal(position, state, search->space->words);
}

// A play ends at a goal, but the positions past one can still be reached.
static void expand(Search *search, StateId id) {
  Space *space = search->space;
  uint64_t *work = search->work.data;
  bool begins_play = is_position(search, id);
  reach(search, work);
  Judgement judgement = space_judge(space, state_index_get(&search->states, id));
  if (judgement == JUDGED_SOLVED &&
      search->job->goal_distance(search->job->context, state_index_get(&search->states, id),
                                 (int64_t *)work))
    offer(search, id, (int64_t *)work, NO_STATE);
  size_t count = begins_play || judgement == JUDGED_OPEN
                     ? space_expand(space, state_index_get(&search->states, id), 1)
                     : 0;
  for (size_t i = 0; i < count; i++) {
    const uint64_t *record = states_at(&space->successors, i, space->words + space->weights);
    StateId target = reach(search, record);
    if (target == NO_STATE || judgement != JUDGED_OPEN)
      continue;
    work[MOVE_PREVIOUS] = place_of(search, target)->last_move_in;
    work[MOVE_SOURCE] = id;
    state_copy(work + MOVE_WEIGHTS, record + space->words, space->weights);
    if (states_add(space->budget, &search->moves, work, 1, MOVE_WEIGHTS + space->weights))
      place_of(search, target)->last_move_in = search->moves.count;
  }
}

// States are settled from best to worst, so the last position to be settled is the hardest.
static StateId settle_all(Search *search) {
  Space *space = search->space;
  StateId hardest = NO_STATE, id;
  const int64_t *distance;
  for (size_t taken = 1;
       !space->budget->stop && (id = queue_pop(&search->queue, &distance)) != NO_STATE; taken++) {
    if (place_of(search, id)->settled)
      continue;
    place_of(search, id)->settled = true;
    hardest = is_position(search, id) ? id : hardest;
    for (uint64_t number = place_of(search, id)->last_move_in; number;) {
      const uint64_t *move = states_at(&search->moves, number - 1, MOVE_WEIGHTS + space->weights);
      space_add_weights(space, distance, move + MOVE_WEIGHTS, search->work.data);
      offer(search, (StateId)move[MOVE_SOURCE], search->work.data, id);
      number = move[MOVE_PREVIOUS];
    }
    if (taken % STATES_BETWEEN_POLLS == 0)
      search->job->on_poll(search->job->context, STATES_BETWEEN_POLLS);
  }
  return space->budget->stop ? NO_STATE : hardest;
}

States hardest_search(Space *space, const Hardest *job) {
  Budget *budget = space->budget;
  Search search = {.space = space,
                   .job = job,
                   .states = {.budget = budget, .words = space->words},
                   .queue = {.budget = budget, .key_words = space->weights}};
  budget_grow(budget, &search.work,
              (space->words + MOVE_WEIGHTS + space->weights) * sizeof(uint64_t));
  for (size_t i = 0; i < space->starts.count; i++)
    reach(&search, states_at(&space->starts, i, space->words));
  for (StateId id = 0; id < search.states.count && !budget->stop; id++) {
    expand(&search, id);
    if (id % STATES_BETWEEN_POLLS == 0)
      job->on_poll(job->context, STATES_BETWEEN_POLLS);
  }
  StateId id = settle_all(&search);
  if (id != NO_STATE)
    state_copy((uint64_t *)job->distance, (const uint64_t *)distance_of(&search, id),
               space->weights);
  States trail = {0};
  for (; id != NO_STATE; id = place_of(&search, id)->next)
    states_add(budget, &trail, state_index_get(&search.states, id), 1, space->words);
  state_index_free(&search.states);
  queue_free(&search.queue);
  budget_release(budget, &search.places);
  budget_release(budget, &search.work);
  budget_release(budget, &search.moves.data);
  return trail;
}
