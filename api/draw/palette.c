#include "api/draw/palette.h"

#include <ctype.h>
#include <strings.h>

enum { WHITE = 0xffffff, BLACK = 0x2b2b2b, IVORY = 0xf3e3c3 };

// Light enough to be written on, and in an order that keeps neighbours apart.
static const Colour FILLS[] = {0xe8796f, 0x7fb2e0, 0xf5d36b, 0x8fcb8a, 0xb99bd8, 0xf4a862,
                               0x72cbc4, 0xf0a6c6, 0xc4a484, 0xc3d96f, 0x96a0e8, 0xb8c0c8,
                               0xd98cb3, 0xa9dcef, 0xe3bf8a, 0x67b596};
static const Colour INKS[] = {0xc8372d, 0x1f6fb5, 0x2e8b47, 0xd9820b, 0x7d4bb3,
                              0x0f9b9b, 0xc2448f, 0x7a5a35, 0x7f8f14, 0x4a5568};

// Where two share a letter, the later is meant only beside other colours than white.
static const struct {
  const char *name;
  Colour colour;
} NAMED[] = {{"white", WHITE},   {"black", BLACK},     {"red", 0xdd5145},    {"green", 0x6dbb68},
             {"blue", 0x5596d8}, {"yellow", 0xf5d44f}, {"orange", 0xf4a04e}, {"purple", 0xa985d1},
             {"grey", 0xb4b9bf}, {"gray", 0xb4b9bf},   {"pink", 0xf0a6c6},   {"brown", 0xb08a62}};

static int find_named(const char *symbol, bool has_hues) {
  for (int i = 0; i < COUNT_OF(NAMED); i++) {
    bool is_initial = !symbol[1] && isupper((unsigned char)*symbol) &&
                      tolower((unsigned char)*symbol) == NAMED[i].name[0];
    if (strcasecmp(symbol, NAMED[i].name) == 0 ||
        (is_initial && !(has_hues && NAMED[i].colour == BLACK)))
      return i;
  }
  return -1;
}

bool palette_find(const char *name, Colour *colour) {
  int found = name[0] && name[1] ? find_named(name, false) : -1;
  if (found >= 0)
    *colour = NAMED[found].colour;
  return found >= 0;
}

// A letter stands for a colour only if every kind is named for one.
static int named_colour(const Puzzle *puzzle, const Kind *kind) {
  bool has_hues = false, all_named = puzzle->kinds.count > 1;
  for (int i = 0; all_named && i < puzzle->kinds.count; i++) {
    int found = find_named(puzzle->kinds.items[i]->symbol, false);
    all_named = found >= 0;
    has_hues |= found >= 2;
  }
  return all_named || (kind->symbol[0] && kind->symbol[1]) ? find_named(kind->symbol, has_hues)
                                                           : -1;
}

bool palette_names_kind(const Puzzle *puzzle, const Kind *kind) {
  return named_colour(puzzle, kind) >= 0;
}

static bool is_numbered_tile(const Puzzle *puzzle, const Kind *kind) {
  if (kind->key.kind != VALUE_INT || items_count(kind->shapes.items[0]) > 1 ||
      !puzzle->question->is_play)
    return false;
  return puzzle->sample.pieces.count <= puzzle->kinds.count;
}

Colour palette_of_kind(const Puzzle *puzzle, const Kind *kind) {
  if (kind->id < 0)
    return WHITE;
  int named = named_colour(puzzle, kind);
  if (named >= 0)
    return NAMED[named].colour;
  return is_numbered_tile(puzzle, kind) ? IVORY : palette_fill(kind->id);
}

Colour palette_of_route(int route) { return INKS[route % COUNT_OF(INKS)]; }
Colour palette_fill(int number) { return FILLS[number % COUNT_OF(FILLS)]; }

bool colour_is_dark(Colour colour) {
  return 3 * (colour >> 16) + 6 * (colour >> 8 & 0xff) + (colour & 0xff) < 1250;
}

Colour colour_darken(Colour colour) { return colour >> 1 & 0x7f7f7f; }

int colour_for_terminal(Colour colour) {
  int index = 0;
  for (int shift = 16; shift >= 0; shift -= 8) {
    int level = (int)(colour >> shift & 0xff);
    index = 6 * index + (level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
  }
  return 16 + index;
}
