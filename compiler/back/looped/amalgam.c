#include "compiler/back/looped/amalgam.h"

#include <string.h>

#include "compiler/back/looped/carried.h"
#include "compiler/back/looped/units.h"

typedef struct {
  const char *path, *text; // one is NULL
} Part;

struct Amalgam {
  Arena *arena;
  LIST(Part) parts;
  Units units;
  Interner roots, needed, members;
  Interner sought; // functions that are defined, or whose file has been looked for
  Interner taken;  // by what is kept
};

Amalgam *amalgam_new(Arena *arena, const char *uses) {
  Amalgam *amalgam = NEW(arena, Amalgam);
  Interner none = {.arena = arena};
  amalgam->arena = arena;
  amalgam->units =
      (Units){.arena = arena, .uses_all = !uses, .uses = none, .paths = none, .headers = none};
  amalgam->roots = amalgam->needed = amalgam->members = amalgam->sought = amalgam->taken = none;
  names_add(&amalgam->units.uses, text_fields(arena, uses ? uses : "", " "));
  return amalgam;
}

void amalgam_add_file(Amalgam *amalgam, const char *path) {
  PUSH(amalgam->arena, amalgam->parts, (Part){.path = path});
}

void amalgam_add_text(Amalgam *amalgam, const char *text) {
  PUSH(amalgam->arena, amalgam->parts, (Part){.text = text});
  names_add(&amalgam->units.uses, definitions_calls(amalgam->arena, text));
}

void amalgam_add_library(Amalgam *amalgam) { amalgam_add_file(amalgam, "runtime/looped/all.h"); }

#define FOR_EACH_DEFINITION(definition, unit)                                                      \
  for (Definition *definition = (unit)->definitions.items;                                         \
       definition < (unit)->definitions.items + (unit)->definitions.count; definition++)

static bool is_private(const Unit *unit, const char *name) {
  return interner_find(&unit->privates, name) >= 0;
}

// The structs of an engine may be filled in by position.
static bool is_wanted(const Amalgam *amalgam, const Unit *unit, const SourceLine *line) {
  return !line->declares.count || amalgam->units.uses_all ||
         !(text_starts(unit->path, "runtime/looped/") || text_starts(unit->path, "standalone/")) ||
         names_have_any(&amalgam->members, line->declares);
}

static void keep_if_needed(Amalgam *amalgam, Unit *unit, Definition *definition) {
  bool is_own = definition->names.count && is_private(unit, definition->names.items[0]);
  definition->is_kept =
      names_have_any(is_own ? &unit->needed : &amalgam->needed, definition->names);
  for (int i = 0; definition->is_kept && i < definition->lines.count; i++) {
    const SourceLine *line = &definition->lines.items[i];
    if (!is_wanted(amalgam, unit, line))
      continue;
    for (int j = 0; j < line->mentions.needs.count; j++) {
      const char *name = line->mentions.needs.items[j];
      interner_add(is_private(unit, name) ? &unit->needed : &amalgam->needed, name);
    }
    names_add(&amalgam->members, line->mentions.members);
  }
}

static int names_known(const Amalgam *amalgam) {
  int known = amalgam->needed.strings.count + amalgam->members.strings.count;
  for (int i = 0; i < amalgam->units.all.count; i++)
    known += 1 + amalgam->units.all.items[i]->needed.strings.count;
  return known;
}

// Adds the files of the functions that are needed and have only been declared.
static void add_homes(Amalgam *amalgam) {
  int count = amalgam->units.all.count;
  for (int i = 0; i < count; i++)
    FOR_EACH_DEFINITION (definition, amalgam->units.all.items[i])
      if (definition->role == DEFINES && definition->is_external)
        names_add(&amalgam->sought, definition->names);
  for (int i = 0; i < count; i++)
    FOR_EACH_DEFINITION (definition, amalgam->units.all.items[i])
      if (definition->is_kept && definition->is_external &&
          !names_have_any(&amalgam->sought, definition->names)) {
        names_add(&amalgam->sought, definition->names);
        const char *home = carried_home_of(amalgam->arena, definition->names.items[0]);
        if (home)
          units_add_file(&amalgam->units, home);
      }
}

// Most names are needed by what comes later, so a few passes backwards find them all.
static void find_needed(Amalgam *amalgam) {
  for (int known = -1; known < names_known(amalgam); add_homes(amalgam)) {
    known = names_known(amalgam);
    for (int i = amalgam->units.all.count - 1; i >= 0; i--) {
      Unit *unit = amalgam->units.all.items[i];
      for (int j = unit->definitions.count - 1; j >= 0; j--)
        keep_if_needed(amalgam, unit, &unit->definitions.items[j]);
    }
  }
}

// The first definition of a function stands for any later one, and needs no later prototype.
static void drop_repeats(Amalgam *amalgam) {
  for (int i = 0; i < amalgam->units.all.count; i++) {
    const Unit *unit = amalgam->units.all.items[i];
    FOR_EACH_DEFINITION (definition, unit) {
      if (!definition->is_kept || is_private(unit, definition->names.items[0]))
        continue;
      definition->is_kept = !(definition->is_external || definition->role == DECLARES) ||
                            !names_have_any(&amalgam->taken, definition->names);
      if (definition->role == DEFINES)
        names_add(&amalgam->taken, definition->names);
    }
  }
}

// A private name that is taken gets a number.
static void rename_privates(Amalgam *amalgam, Unit *unit) {
  for (int i = 0; i < unit->privates.strings.count; i++) {
    const char *name = unit->privates.strings.items[i], *unused = name;
    bool is_kept = false;
    FOR_EACH_DEFINITION (definition, unit)
      for (int j = 0; definition->is_kept && j < definition->names.count; j++)
        is_kept |= text_equal(definition->names.items[j], name);
    for (int copy = 2; is_kept && interner_find(&amalgam->taken, unused) >= 0; copy++)
      unused = text_format(amalgam->arena, "%s_%d", name, copy);
    if (is_kept)
      interner_add(&amalgam->taken, unused);
    if (unused != name)
      definitions_rename(amalgam->arena, unit->definitions, name, unused);
  }
}

// A heading stays if any of its file does, and so does each line of a conditional there.
static void keep_frames(const Unit *unit) {
  bool has_any_kept = false;
  FOR_EACH_DEFINITION (definition, unit)
    has_any_kept |= definition->is_kept;
  FOR_EACH_DEFINITION (definition, unit)
    definition->is_kept |= has_any_kept && definition->role >= HEADS;
}

static void print_definition(const Amalgam *amalgam, Text *text, const Unit *unit,
                             const Definition *definition) {
  bool lacks_static =
      definition->is_external && !names_have_any(&amalgam->roots, definition->names);
  for (int i = 0; i < definition->lines.count; i++) {
    const SourceLine *line = &definition->lines.items[i];
    bool is_comment = text_starts(line->text, "//"), heads = definition->role == HEADS && i == 0;
    if (definition->role == HEADS && text_equal(line->text, "//"))
      return;
    if (!is_wanted(amalgam, unit, line) || strstr(line->text, "// NOLINTNEXTLINE"))
      continue;
    text_add(text, "%s%s\n",
             heads                         ? "// ---- "
             : lacks_static && !is_comment ? "static "
                                           : "",
             line->text + (heads ? strlen("// ") : 0));
    lacks_static &= is_comment;
  }
}

static void print_unit(const Amalgam *amalgam, Text *text, const Unit *unit) {
  bool owes_blank = true, follows_heading = false;
  FOR_EACH_DEFINITION (definition, unit) {
    owes_blank |= definition->follows_blank;
    if (!definition->is_kept)
      continue;
    bool has_comment = text_starts(definition->lines.items[0].text, "//");
    text_add_string(text, (follows_heading ? has_comment : owes_blank) ? "\n" : "");
    print_definition(amalgam, text, unit, definition);
    follows_heading = definition->role == HEADS;
    owes_blank = false;
  }
}

static bool is_whole_function(const char *line) {
  return text_starts(line, "static ") && line[strlen(line) - 1] == '}';
}

// A function that is left with one short statement goes on one line, and such lines go together.
static const char *fold_functions(Arena *arena, const char *source) {
  enum { COLUMNS = 100 };
  Strings lines = text_lines(arena, source), kept = {0};
  for (int i = 0; i < lines.count; i++) {
    const char *line = lines.items[i];
    if (text_starts(line, "static ") && i + 2 < lines.count &&
        text_equal(lines.items[i + 2], "}") && !strstr(lines.items[i + 1], "//") &&
        strlen(line) + strlen(lines.items[i + 1]) < COLUMNS) {
      line = text_format(arena, "%s%s }", line, lines.items[i + 1] + 1);
      i += 2;
    }
    kept.count -= kept.count > 1 && is_whole_function(line) && !*kept.items[kept.count - 1] &&
                  is_whole_function(kept.items[kept.count - 2]);
    PUSH(arena, kept, line);
  }
  Text text = {.arena = arena};
  for (int i = 0; i < kept.count; i++)
    text_add(&text, "%s\n", kept.items[i]);
  return text_string(&text);
}

const char *amalgam_finish(Amalgam *amalgam, const char *roots) {
  Units *units = &amalgam->units;
  for (int i = 0; i < amalgam->parts.count; i++)
    if (amalgam->parts.items[i].path)
      units_add_file(units, amalgam->parts.items[i].path);
    else
      units_add_text(units, amalgam->parts.items[i].text);
  names_add(&amalgam->roots, text_fields(amalgam->arena, roots, " "));
  names_add(&amalgam->needed, text_fields(amalgam->arena, roots, " "));
  find_needed(amalgam);
  drop_repeats(amalgam);
  Text text = {.arena = amalgam->arena};
  for (int i = 0; i < units->headers.strings.count; i++)
    text_add(&text, "%s\n", units->headers.strings.items[i]);
  for (int i = 0; i < units->all.count; i++) {
    rename_privates(amalgam, units->all.items[i]);
    keep_frames(units->all.items[i]);
    print_unit(amalgam, &text, units->all.items[i]);
  }
  return fold_functions(amalgam->arena, text_string(&text));
}
