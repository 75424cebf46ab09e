#include "engines/frontier/key.h"

KeyField key_add_field(KeyField *next, uint64_t greatest) {
  int bits = greatest ? 64 - __builtin_clzll(greatest) : 0;
  if (bits == 0)
    return (KeyField){0};
  if (next->shift + bits > 64)
    *next = (KeyField){.word = next->word + 1};
  KeyField field = {next->word, next->shift, ((uint64_t)1 << bits) - 1};
  next->shift += bits;
  return field;
}

bool key_lay_out(KeyLayout *layout, const Demands *demands, int width, bool has_headings,
                 bool has_stops) {
  const RouteGraph *graph = demands->graph;
  if (width > WIDEST_FRONTIER || demands->region_count > MOST_FRONTIER_REGIONS)
    return false;
  int widest = 0;
  for (int cell = 0; has_headings && cell < graph->cell_count; cell++)
    widest = graph_degree(graph, cell) > widest ? graph_degree(graph, cell) : widest;
  KeyField next = {0};
  layout->first_slot = demands->closed ? MATE_START : MATE_END + 1;
  for (int slot = 0; slot < width; slot++) {
    layout->mates[slot] = key_add_field(&next, layout->first_slot + (uint64_t)width - 1);
    layout->headings[slot] = key_add_field(&next, (uint64_t)widest);
  }
  layout->ends = key_add_field(&next, demands->closed ? 0 : 3);
  layout->stops = key_add_field(&next, has_stops ? (uint64_t)demands->moves.high : 0);
  for (int i = 0; i < demands->region_count; i++)
    layout->gates[i] = key_add_field(&next, 2 * (uint64_t)demands->regions[i].stays.high);
  layout->words = next.word + 1;
  return layout->words <= MOST_KEY_WORDS;
}
