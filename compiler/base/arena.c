#include "compiler/base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 64 << 10, ALIGNMENT = 8, EXIT_LIMIT = 3 };

struct ArenaBlock {
  ArenaBlock *previous;
  size_t bytes;
  char data[];
};

static ArenaBlock *obtain_block(Arena *arena, size_t bytes) {
  ArenaBlock *block = arena->spare;
  if (block && block->bytes >= bytes) {
    arena->spare = NULL;
    return block;
  }
  bytes = bytes < BLOCK_BYTES ? BLOCK_BYTES : bytes;
  block = malloc(sizeof *block + bytes);
  if (!block) {
    // The system refused before the budget did, and no caller can go on without the memory.
    fputs("pz: out of memory\n", stderr);
    exit(EXIT_LIMIT);
  }
  if (arena->budget)
    budget_charge(arena->budget, bytes);
  block->bytes = bytes;
  return block;
}

static void discard_block(Arena *arena, ArenaBlock *block) {
  if (block && arena->budget)
    budget_refund(arena->budget, block->bytes);
  free(block);
}

void *arena_alloc(Arena *arena, size_t bytes) {
  bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (!arena->block || arena->block->bytes - arena->used < bytes) {
    ArenaBlock *block = obtain_block(arena, bytes);
    block->previous = arena->block;
    arena->block = block;
    arena->used = 0;
  }
  void *memory = arena->block->data + arena->used;
  arena->used += bytes;
  return memset(memory, 0, bytes);
}

void *arena_copy(Arena *arena, const void *data, size_t bytes) {
  void *copy = arena_alloc(arena, bytes);
  return bytes ? memcpy(copy, data, bytes) : copy;
}

char *arena_string(Arena *arena, const char *chars, size_t length) {
  char *copy = arena_alloc(arena, length + 1);
  return length ? memcpy(copy, chars, length) : copy;
}

ArenaMark arena_mark(const Arena *arena) { return (ArenaMark){arena->block, arena->used}; }

void arena_release(Arena *arena, ArenaMark mark) {
  while (arena->block != mark.block) {
    ArenaBlock *block = arena->block;
    arena->block = block->previous;
    discard_block(arena, arena->spare);
    arena->spare = block;
  }
  arena->used = mark.used;
}

void arena_free(Arena *arena) {
  arena_release(arena, (ArenaMark){0});
  discard_block(arena, arena->spare);
  arena->spare = NULL;
}

void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_bytes) {
  if (items && count < *capacity)
    return items;
  *capacity = count < 4 ? 4 : 2 * count;
  void *larger = arena_alloc(arena, (size_t)*capacity * item_bytes);
  return items ? memcpy(larger, items, (size_t)count * item_bytes) : larger;
}
