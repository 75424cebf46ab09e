#include "compiler/back/looped/units.h"

#include <string.h>

#include "compiler/back/looped/carried.h"

// The conditionals that are open in a file, a bit for each, with the innermost lowest.
typedef struct {
  uint64_t resolved, skipped;
  int foreign; // how many are left to the C compiler
} Conditionals;

static bool is_of_iso_c(Arena *arena, const char *header) {
  return strstr("<assert.h> <ctype.h> <errno.h> <float.h> <inttypes.h> <limits.h> <math.h> "
                "<setjmp.h> <stdalign.h> <stdarg.h> <stdatomic.h> <stdbool.h> <stddef.h> "
                "<stdint.h> <stdio.h> <stdlib.h> <string.h>",
                text_format(arena, "<%s>", header));
}

// Returns whether the line stays.
static bool follow_directive(Units *units, Conditionals *open, const char *line) {
  Strings words = text_fields(units->arena, line, " ()|\"<>");
  const char *name = words.count > 1 ? words.items[1] : "";
  bool is_guard = text_starts(name, "PZ_") && text_equal(name + strlen(name) - 2, "_H");
  bool is_resolved = open->resolved & 1, is_skipped = open->skipped;
  if (text_starts(line, "#if")) {
    bool tests_use = text_equal(name, "USES");
    is_resolved = is_guard || tests_use;
    open->resolved = open->resolved << 1 | is_resolved;
    open->skipped = open->skipped << 1 |
                    (tests_use && !units->uses_all && !names_have_any(&units->uses, words));
    open->foreign += !is_resolved;
  } else if (text_starts(line, "#else")) {
    open->skipped ^= is_resolved;
  } else if (text_starts(line, "#endif")) {
    open->resolved >>= 1;
    open->skipped >>= 1;
    open->foreign -= !is_resolved;
  } else if (text_starts(line, "#include") && !is_skipped && !open->foreign) {
    if (strchr(line, '"'))
      units_add_file(units, name);
    else if (is_of_iso_c(units->arena, name))
      interner_add(&units->headers, line);
    return false;
  } else {
    return !is_skipped && !is_guard;
  }
  return !is_resolved && !is_skipped;
}

static void add_unit(Units *units, const char *path, Strings lines) {
  Unit *unit = NEW(units->arena, Unit);
  *unit = (Unit){.path = path, .needed.arena = units->arena, .privates.arena = units->arena};
  unit->definitions = definitions_split(units->arena, lines);
  for (int i = 0; *path && path[strlen(path) - 1] == 'c' && i < unit->definitions.count; i++)
    if (!unit->definitions.items[i].is_shared)
      names_add(&unit->privates, unit->definitions.items[i].names);
  PUSH(units->arena, units->all, unit);
}

void units_add_file(Units *units, const char *path) {
  if (interner_find(&units->paths, path) >= 0)
    return;
  interner_add(&units->paths, path);
  const char *text = carried_text(units->arena, path);
  Strings lines = text_lines(units->arena, text ? text : ""), kept = {0};
  Conditionals open = {0};
  if (text && !text_starts(text, "//")) {
    PUSH(units->arena, kept, text_format(units->arena, "// From pz's %s.", path));
    PUSH(units->arena, kept, "");
  }
  for (int i = 0; i < lines.count; i++)
    if (*lines.items[i] == '#' ? follow_directive(units, &open, lines.items[i]) : !open.skipped)
      PUSH(units->arena, kept, lines.items[i]);
  add_unit(units, path, kept);
}

void units_add_text(Units *units, const char *text) {
  add_unit(units, "", text_lines(units->arena, text));
}
