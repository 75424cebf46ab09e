#include "api/tree/tree.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

pz_value tree_real(double real) {
  return isfinite(real) ? (pz_value){.kind = PZ_REAL, .real = real} : TREE_NULL;
}

static bool is_utf8(const char *text) {
  utf8proc_int32_t code;
  for (long bytes; *text; text += bytes) {
    bytes = *text & 0x80 ? utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code) : 1;
    if (bytes < 0)
      return false;
  }
  return true;
}

// A message may quote bytes that are not UTF-8, as of a file's name, which JSON cannot hold.
pz_value tree_text(const char *text) {
  return text ? (pz_value){.kind = PZ_TEXT, .text = is_utf8(text) ? text : "(not valid UTF-8)"}
              : TREE_NULL;
}

pz_value tree_flag(bool truth) { return truth ? tree_bool(true) : TREE_NULL; }

pz_value tree_nonzero(int64_t number) { return number ? tree_int(number) : TREE_NULL; }

pz_value tree_texts(Arena *arena, Strings texts) {
  pz_value list = texts.count ? TREE_LIST : TREE_NULL;
  for (int i = 0; i < texts.count; i++)
    tree_add(arena, &list, NULL, tree_text(texts.items[i]));
  return list;
}

// There is room for 3 items, then 7, 15 and so on: most records are small.
void tree_add(Arena *arena, pz_value *parent, const char *name, pz_value item) {
  if (name && item.kind == PZ_NULL)
    return;
  int count = parent->count;
  pz_value *items = (pz_value *)parent->items;
  if (count != 1 && (count & (count + 1)) == 0) {
    items = NEW_ARRAY(arena, pz_value, count ? 2 * count + 1 : 3);
    parent->items = count ? memcpy(items, parent->items, sizeof *items * (size_t)count) : items;
  }
  item.name = name;
  items[parent->count++] = item;
}

void tree_put(Arena *arena, pz_value *record, const char *name, pz_value item) {
  pz_value *old = (pz_value *)pz_member(record, name);
  item.name = name;
  if (!old)
    tree_add(arena, record, name, item);
  else if (item.kind != PZ_NULL)
    *old = item;
}

void tree_remove(pz_value *record, const char *name) {
  pz_value *old = (pz_value *)pz_member(record, name);
  if (old)
    memmove(old, old + 1, sizeof *old * (size_t)(record->items + --record->count - old));
}

pz_value tree_copy(Arena *arena, pz_value value) {
  if (value.kind == PZ_TEXT)
    return tree_text(arena_string(arena, value.text, strlen(value.text)));
  pz_value copy = value;
  copy.count = 0;
  for (const pz_value *item = value.items; value.count && item < value.items + value.count; item++)
    tree_add(arena, &copy, item->name ? arena_string(arena, item->name, strlen(item->name)) : NULL,
             tree_copy(arena, *item));
  return copy;
}

const pz_value *pz_member(const pz_value *record, const char *name) {
  for (int i = 0; record && record->kind == PZ_RECORD && i < record->count; i++)
    if (text_equal(record->items[i].name, name))
      return &record->items[i];
  return NULL;
}
