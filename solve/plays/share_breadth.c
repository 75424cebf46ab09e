// Shares a breadth-first search for one play out among workers, by its layers.
#include <inttypes.h>

#include "engines/breadth/team.h"
#include "solve/plays/plays.h"
#include "solve/split/split.h"

enum { WORK_BEFORE_SHARING = 200000000 };

// The first worker gives the outcome: the bound, and the words of the play's states.
enum { ROW_BOUND, ROW_STATES, ROW_WORDS };

typedef struct {
  Search *search;
  Standing *standing;
  Seeking job;
} Share;

bool plays_may_share_layers(const Search *search) {
  return split_is_wanted(search) && !split_is_shard(search) && !search->model->why_boxed &&
         !search->model->horizons.count;
}

bool plays_layers_are_wide(const Search *search, uint64_t states, uint64_t layers) {
  enum { NARROWEST = 5000 };
  return split_has_checkpoint(search) || states > NARROWEST * layers;
}

bool share_breadth_suits(const Search *search, const Breadth *breadth) {
  return plays_may_share_layers(search) && !standing_is_final(&breadth->standing) &&
         (split_is_eager(search) ||
          (breadth->standing.work > WORK_BEFORE_SHARING &&
           plays_layers_are_wide(search, breadth->forward.log.count + breadth->backward.log.count,
                                 (uint64_t)breadth->standing.bound)));
}

static void note_bound(void *context, int64_t bound) {
  Share *share = context;
  share->standing->bound = bound > share->standing->bound ? bound : share->standing->bound;
  plays_progress(share->search, "searching", "at least %" PRId64 " moves", share->standing->bound);
}

static void run_worker(void *context, Team *team, Tallies *rows) {
  Share *share = context;
  Space *space = &share->search->space;
  Standing standing = breadth_team_seek(space, team, share->job);
  if (team->rank == 0) {
    tallies_add_word(rows, ROW_BOUND, (uint64_t)standing.bound);
    tallies_add_word(rows, ROW_STATES, standing.trail.count);
    for (size_t i = 0; i < standing.trail.count * space->words; i++)
      tallies_add_word(rows, ROW_WORDS + i, *states_at(&standing.trail, i, 1));
  }
  budget_release(space->budget, &standing.trail.data);
}

static void read_outcome(Space *space, const Tallies *rows, Standing *standing) {
  size_t states = tallies_word(rows, ROW_STATES);
  standing->bound = standing->cost = (int64_t)tallies_word(rows, ROW_BOUND);
  if (!budget_grow(space->budget, &standing->trail.data, states * space->words * sizeof(uint64_t)))
    return;
  standing->trail.count = states;
  for (size_t i = 0; i < states * space->words; i++)
    *states_at(&standing->trail, i, 1) = tallies_word(rows, ROW_WORDS + i);
}

static uint64_t hash_of(const Space *space, const States *states) {
  return states ? state_hash(states->data.data, states->count * space->words) : 0;
}

void share_breadth(Search *search, Breadth *breadth, int64_t most_moves) {
  Space *space = &search->space;
  Share share = {search,
                 &breadth->standing,
                 {breadth->starts, breadth->goals, most_moves, note_bound, &share}};
  const char *name =
      text_format(search->arena,
                  "breadth from %" PRIx64 " to %" PRIx64 " within %" PRId64 ", %" PRIu64 " ranks",
                  hash_of(space, breadth->starts), hash_of(space, breadth->goals), most_moves,
                  space->rank_count);
  Tallies rows = {.budget = search->budget};
  breadth_free(breadth);
  if (split_layers(search, (LayerSearch){name, &share, run_worker}, &rows))
    read_outcome(space, &rows, &breadth->standing);
  tallies_free(&rows);
}
