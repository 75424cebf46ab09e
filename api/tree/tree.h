// Builds the trees of pz.h in an arena, and reads and writes them as JSON.
//
// Whatever has no value is PZ_NULL, and a record leaves it out.
#ifndef PZ_TREE_H
#define PZ_TREE_H

#include "base/source.h"
#include "include/pz.h"

#define TREE_NULL ((pz_value){.kind = PZ_NULL})
#define TREE_LIST ((pz_value){.kind = PZ_LIST})
#define TREE_RECORD ((pz_value){.kind = PZ_RECORD})

static inline pz_value tree_bool(bool truth) {
  return (pz_value){.kind = PZ_BOOL, .integer = truth};
}

static inline pz_value tree_int(int64_t number) {
  return (pz_value){.kind = PZ_INT, .integer = number};
}

// It keeps the array, and nothing may be added to it.
static inline pz_value tree_list(const pz_value *items, int count) {
  return (pz_value){.kind = PZ_LIST, .count = count, .items = items};
}

// Null unless it is finite.
pz_value tree_real(double real);

// The text is not copied, and may be NULL.
pz_value tree_text(const char *text);

// These give null for false, for 0 and for no texts.
pz_value tree_flag(bool truth);
pz_value tree_nonzero(int64_t number);
pz_value tree_texts(Arena *arena, Strings texts);

// `name` is NULL in a list. The second takes the place of a member of that name.
void tree_add(Arena *arena, pz_value *parent, const char *name, pz_value item);
void tree_put(Arena *arena, pz_value *record, const char *name, pz_value item);
void tree_remove(pz_value *record, const char *name);

// With all its texts and items.
pz_value tree_copy(Arena *arena, pz_value value);

// The record itself for the key NULL.
static inline const pz_value *tree_get(const pz_value *record, const char *key) {
  return key ? pz_member(record, key) : record;
}

// Null unless the text is a JSON object or array.
pz_value tree_read(Arena *arena, Bytes json);
void tree_write(Text *out, const pz_value *value);

#endif
