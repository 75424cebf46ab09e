// Parses JSON so that a failed allocation is not taken for bad input.
#ifndef PZ_JSON_LOAD_H
#define PZ_JSON_LOAD_H

#include <jansson.h>

#include "base/arena.h"
#include "base/exceptions.h"

static inline void json_release_held(void *held) { json_decref(*(json_t **)held); }

typedef struct {
  const char *text;
  size_t flags;
  json_error_t *error;
  json_t **held;
} JsonLoad;

static inline void json_load_now(void *context) {
  const JsonLoad *load = context;
  *load->held = json_loads(load->text, load->flags, load->error);
}

// As json_loads(), but the value is in a block that the caller gives to heap_free().
static inline json_t **json_load_held(Arena *arena, const char *text, size_t flags,
                                      json_error_t *error) {
  json_t **held = heap_hold(arena_heap(arena), sizeof(json_t *), json_release_held);
  if (!exceptions_catch(json_load_now, &(JsonLoad){text, flags, error, held}))
    heap_fail(arena_heap(arena));
  return held;
}

#endif
