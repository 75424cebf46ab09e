#include "runtime/route/images.h"

#include <string.h>

// A route is spelt by its cells or, where it floats, by the kinds of its steps. A cycle's word is
// written twice over, so that it can be read from any place.
static int spell(const Images *images, const Trace *trace) {
  bool is_cycle = trace->demands->is_cycle;
  int length = trace->steps + (!images->opposites && !is_cycle);
  for (int i = 0; i < length; i++)
    images->word[i] = images->word[length + i] =
        images->opposites ? trace->graph->arcs[trace->marks[i + 1].arc].kind : trace->marks[i].cell;
  return length;
}

static bool reads_before(const int *a, const int *b, int length) {
  int i = 0;
  while (i < length && a[i] == b[i])
    i++;
  return i < length && a[i] < b[i];
}

// Whether some reading of an image is before `own`. The letters are the points of `map` from
// `first` on, and NULL is the identity. Most readings differ at once, so none is spelt out.
static bool has_earlier_reading(const Images *images, Permutation map, int first, bool backwards,
                                const int *own, int length, int readings) {
  for (int start = 0; start < readings; start++)
    for (int i = 0; i < length; i++) {
      int letter = images->word[backwards ? 2 * length - 1 - start - i : start + i];
      letter = backwards && images->opposites ? images->opposites[letter] : letter;
      letter = map ? map[first + letter] - first : letter;
      if (letter < own[i])
        return true;
      if (letter > own[i])
        break;
    }
  return false;
}

bool images_are_later(const Images *images, const Trace *trace) {
  int length = spell(images, trace), readings = trace->demands->is_cycle ? length : 1;
  const int *own = images->word;
  for (int start = 1; start < readings; start++)
    own = reads_before(images->word + start, own, length) ? images->word + start : own;
  int first = images->opposites ? first_kind_point(trace->graph) : 0;
  for (int i = -1; i < images->symmetries.count; i++) {
    Permutation map = i < 0 ? NULL : images->symmetries.items[i];
    for (int backwards = !map; backwards <= images->reverses; backwards++)
      if (has_earlier_reading(images, map, first, backwards, own, length, readings))
        return false;
  }
  return true;
}
