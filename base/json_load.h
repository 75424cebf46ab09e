// Parses JSON so that a failed allocation is not taken for bad input, and leaks nothing.
#ifndef PZ_JSON_LOAD_H
#define PZ_JSON_LOAD_H

#include <errno.h>
#include <jansson.h>

#include "base/arena.h"

static inline void json_release_held(void *held) { json_decref(*(json_t **)held); }

// As json_loads(), but the value is in a block that the caller gives to heap_free().
static inline json_t **json_load_held(Arena *arena, const char *text, size_t flags,
                                      json_error_t *error) {
  json_t **held = heap_hold(arena_heap(arena), sizeof(json_t *), json_release_held);
  errno = 0;
  *held = json_loads(text, flags, error);
  if (!*held && errno == ENOMEM)
    heap_fail(arena_heap(arena));
  return held;
}

#endif
