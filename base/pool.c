#include "base/pool.h"

typedef struct PoolBlock {
  struct PoolBlock *next;
  size_t bytes;
  max_align_t data[];
} PoolBlock;

void *pool_alloc(Pool *pool, size_t bytes) {
  PoolBlock *block = budget_alloc(pool->budget, sizeof *block + bytes);
  if (!block)
    return NULL;
  *block = (PoolBlock){pool->blocks, sizeof *block + bytes};
  pool->blocks = block;
  return block->data;
}

void pool_free(Pool *pool) {
  while (pool->blocks) {
    PoolBlock *block = pool->blocks;
    pool->blocks = block->next;
    budget_free(pool->budget, block, block->bytes);
  }
}
