// A text is a list of bytes, and a picture a list of texts in reading order.
#ifndef PZ_LOOPED_TEXTS_H
#define PZ_LOOPED_TEXTS_H

#include "runtime/looped/hexagons.h"
#include "runtime/looped/sets.h"

static inline String text_of(Env *env, const char *bytes, Word count) {
  Items *items = new_items(env, count, false);
  for (Word i = 0; i < count; i++)
    items->item[i] = (unsigned char)bytes[i];
  return word_for(items);
}

static inline String text(Env *env, const char *bytes) {
  return text_of(env, bytes, (Word)strlen(bytes));
}

static inline String part_of_text(Env *env, String whole, Word first, Word end) {
  return slice(env, whole, range(env, first, end - 1));
}

static inline List characters(Env *env, String whole) {
  List all = new_list(env, true);
  for (Word first = 0, end = 1; first < size(whole); end++)
    if (end == size(whole) || (item(whole, end) & 0xc0) != 0x80) {
      push(env, all, list_of(env, end - first, items_in(whole)->item + first));
      first = end;
    }
  return all;
}

static inline String concatenated(Env *env, List texts) {
  String whole = new_list(env, false);
  for (Word i = 0; i < size(texts); i++)
    push_all(env, whole, item(texts, i));
  return whole;
}

static inline List split(Env *env, String whole, String separator) {
  if (!size(separator))
    return characters(env, whole);
  List parts = new_list(env, true);
  Word first = 0;
  for (Word at = 0; at + size(separator) <= size(whole); at++)
    if (at >= first && same(env, part_of_text(env, whole, at, at + size(separator)), separator)) {
      push(env, parts, part_of_text(env, whole, first, at));
      first = at + size(separator);
    }
  push(env, parts, part_of_text(env, whole, first, size(whole)));
  return parts;
}

static inline bool is_integer(String symbol) {
  Word first = size(symbol) > 1 && item(symbol, 0) == '-';
  for (Word i = first; i < size(symbol); i++)
    if (item(symbol, i) < '0' || item(symbol, i) > '9')
      return false;
  return size(symbol) > 0;
}

static inline Word integer(Env *env, String symbol) {
  if (!is_integer(symbol))
    return undefined(env);
  Word is_negative = item(symbol, 0) == '-', value = 0;
  for (Word i = is_negative; i < size(symbol); i++)
    value = add(env, multiply(env, value, 10), (is_negative ? -1 : 1) * (item(symbol, i) - '0'));
  return value;
}

// Whether it is one of those characters.
static inline bool is_one_of(String symbol, const char *letters) {
  return size(symbol) == 1 && strchr(letters, (int)item(symbol, 0));
}

// Folds a list that has just been made.
static inline Picture make_picture(List symbols, Word width) {
  ((Items *)address_in(symbols))->width = width;
  return symbols;
}

// Likewise.
static inline Picture hex_picture(Picture plan) {
  ((Items *)address_in(plan))->is_hex = true;
  return plan;
}

// Its symbols stand between spaces.
static inline Picture picture(Env *env, Word width, const char *symbols) {
  List all = new_list(env, true);
  for (size_t length; *(symbols += strspn(symbols, " ")); symbols += length) {
    length = strcspn(symbols, " ");
    push(env, all, text_of(env, symbols, (Word)length));
  }
  return make_picture(all, width);
}

static inline Word width_of(Picture plan) { return items_in(plan)->width; }

static inline Word height_of(Picture plan) { return size(plan) / greater(width_of(plan), 1); }

static inline Point picture_point(Env *env, Picture plan, Word place) {
  Word width = greater(width_of(plan), 1);
  return point(env, place % width, height_of(plan) - 1 - place / width, 0);
}

static inline String symbol_at(Env *env, Picture plan, Point p) {
  Word x = x_of(p), row = height_of(plan) - 1 - y_of(p);
  return x >= 0 && x < width_of(plan) && row >= 0 && y_of(p) >= 0 && z_of(p) == 0
             ? item(plan, row * width_of(plan) + x)
             : undefined(env);
}

static inline Set showing(Env *env, Picture plan, List symbols) {
  List found = new_list(env, false);
  for (Word i = 0; i < size(plan); i++)
    if (place_of(symbols, item(plan, i)) >= 0)
      push(env, found, picture_point(env, plan, i));
  return make_set(found);
}

static inline Set numbered(Env *env, Picture plan) {
  List found = new_list(env, false);
  for (Word i = 0; i < size(plan); i++)
    if (is_integer(item(plan, i)))
      push(env, found, picture_point(env, plan, i));
  return make_set(found);
}

static inline Set symbols_in(Env *env, Picture plan) {
  List found = new_list(env, true);
  for (Word i = 0; i < size(plan); i++)
    if (!is_one_of(item(plan, i), ".-_#"))
      push(env, found, item(plan, i));
  return make_set(found);
}

static inline Word picture_board(Env *env, Picture plan) {
  Word board = with_holes(env, grid(env, width_of(plan), height_of(plan)),
                          showing(env, plan, nested_list_of(env, 1, (Word[]){text(env, "#")})));
#if USES(hex_picture)
  List cells = new_list(env, false);
  for (Word i = 0; items_in(plan)->is_hex && i < size(plan); i++)
    if (!is_one_of(item(plan, i), "#"))
      push(env, cells, picture_point(env, plan, i));
  board = items_in(plan)->is_hex ? hexagons_round(env, board, cells) : board;
#endif
  return board;
}

#endif
