// Frontier counting by several workers, each of which takes its own states as if it were alone.
#include "engines/frontier/deal.h"
#include "solve/split/split.h"

// The first slice of a checkpoint. The records and the census follow it.
enum { SAVED_RANK, SAVED_COUNT_WORDS, SAVED_SIZES };

// Every worker begins with the whole layer.
static void keep_a_part(Frontier *frontier, const Team *team) {
  size_t words = record_words(frontier->shape), kept = 0;
  uint64_t *records = frontier->now.records.data;
  for (size_t i = (size_t)team->rank; i < frontier->now.count; i += (size_t)team->size)
    state_copy(records + kept++ * words, records + i * words, words);
  frontier->now.count = kept;
}

static void save(const Frontier *frontier, Exchange *exchange) {
  uint64_t sizes[] = {
      [SAVED_RANK] = (uint64_t)frontier->rank, [SAVED_COUNT_WORDS] = frontier->shape.count_words};
  exchange_keep(exchange, sizes, SAVED_SIZES);
  exchange_keep(exchange, frontier->now.records.data,
                frontier->now.count * record_words(frontier->shape));
  tallies_save(frontier->job->census, exchange);
  exchange_save(exchange, (uint64_t)frontier->rank);
}

// Any worker may have any record, since the next deal brings together those that belong together.
static void load_part(Frontier *frontier, const Team *team, int number) {
  SavedPart *part = &team->parts[number];
  Budget *budget = frontier->job->budget;
  const uint64_t *sizes = part_take_exactly(part, SAVED_SIZES, budget),
                 cells = (uint64_t)frontier->demands->graph->cell_count;
  Slice records = part_take(part);
  Tallies census = tallies_view_saved(part, budget);
  if (!sizes || sizes[SAVED_RANK] > cells || sizes[SAVED_COUNT_WORDS] < 1 ||
      sizes[SAVED_COUNT_WORDS] > cells) {
    budget_stop(budget, STOP_CHECKPOINT, CHECKPOINT_MISFIT);
    return;
  }
  frontier->rank = (int)sizes[SAVED_RANK];
  frontier->shape.count_words = sizes[SAVED_COUNT_WORDS];
  size_t words = record_words(frontier->shape), count = records.count / words,
         takers = team->part_count == team->size ? 1 : (size_t)team->size,
         taker = (size_t)team->rank % takers, first = count * taker / takers,
         end = count * (taker + 1) / takers;
  layer_append(&frontier->now, frontier->shape, records.words + first * words,
               (end - first) * words);
  if (team_inherits(team, number))
    tallies_add_all(frontier->job->census, &census);
}

static void resume(Frontier *frontier, Team *team) {
  frontier->now.count = 0;
  for (int i = 0; i < team->part_count; i++)
    if (team->parts[i].count)
      load_part(frontier, team, i);
  for (int rank = 0; rank < frontier->rank; rank++)
    choices_list(&frontier->choices, rank);
  team->release_parts(team);
}

// All the workers decide alike whether to give up, and how wide the counts are. One whose budget is
// spent goes on to the next exchange, where the others learn of it.
static bool take_layer(Dealer *dealer) {
  Frontier *frontier = dealer->frontier;
  Exchange *exchange = &dealer->exchange;
  Team *team = exchange->team;
  if (exchange_deliver(exchange,
                       !frontier_is_within_means(frontier, team->size) || frontier->job->is_over) ||
      exchange->budget->stop)
    return false;
  bool widens = exchange_deliver(exchange, layer_may_overflow(&frontier->now, frontier->shape));
  if (team->size > 1)
    dealer_deal(dealer);
  choices_list(&frontier->choices, frontier->rank);
  if (!widens || layer_widen(&frontier->now, &frontier->shape))
    frontier_take_layer(frontier);
  if (team->is_save_due(team))
    save(frontier, exchange);
  return true;
}

// A count in the row past every number of moves says that the team gave up.
static void work(void *context, Team *team, Tallies *rows) {
  Frontier *frontier = context;
  RouteJob *job = frontier->job;
  Tallies *census = job->census;
  Dealer dealer = dealer_new(frontier, team->size);
  if (!pool_is_whole(&frontier->pool) || !exchange_open(&dealer.exchange, team, job->budget))
    return;
  job->census = rows;
  if (team->part_count)
    resume(frontier, team);
  else
    keep_a_part(frontier, team);
  while (frontier->rank < frontier->demands->graph->cell_count && take_layer(&dealer))
    ;
  if (frontier->rank < frontier->demands->graph->cell_count)
    tallies_add_one(rows, (size_t)frontier->demands->moves.high + 1);
  exchange_close(&dealer.exchange);
  job->census = census;
}

void frontier_spread(Frontier *frontier, const Engine *engine) {
  Search *search = engine->task->search;
  SplitName name = {engine, FRONTIER_SETTINGS,
                    .details = text_format(search->arena, ", from cell %d", frontier->rank)};
  RouteJob *job = frontier->job;
  if (split_layers(search, (LayerSearch){name, frontier, work}, job->census))
    search_explain(search, "the frontier's states were shared out among the workers");
  job->is_over |=
      job->budget->stop || job->census->count > (size_t)frontier->demands->moves.high + 1;
}
