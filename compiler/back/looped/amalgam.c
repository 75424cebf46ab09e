#include "compiler/back/looped/amalgam.h"

#include <assert.h>
#include <string.h>

#include "base/interner.h"
#include "compiler/back/looped/definitions.h"

#ifndef CARRIED_SOURCES
#define CARRIED_SOURCES "build/carried_sources.txt"
#endif

// Each file follows a line `==> path <==`.
__asm__(".pushsection .rodata\n"
        ".global carried_sources\n"
        "carried_sources:\n"
        ".incbin \"" CARRIED_SOURCES "\"\n"
        ".byte 0\n"
        ".popsection\n");
extern const char carried_sources[];

typedef struct {
  const char *path, *text; // one is NULL
} Part;

struct Amalgam {
  Arena *arena;
  bool uses_all;
  LIST(Part) parts;
  Interner uses, files, headers;
  Definitions definitions;
  Interner needed, members;
};

static void add_all(Interner *set, Strings words) {
  for (int i = 0; i < words.count; i++)
    interner_add(set, words.items[i]);
}

static bool has_any(const Interner *set, Strings words) {
  for (int i = 0; i < words.count; i++)
    if (interner_find(set, words.items[i]) >= 0)
      return true;
  return false;
}

Amalgam *amalgam_new(Arena *arena, const char *uses) {
  Amalgam *amalgam = NEW(arena, Amalgam);
  Interner none = {.arena = arena};
  *amalgam = (Amalgam){.arena = arena, .uses_all = !uses};
  amalgam->uses = amalgam->files = amalgam->headers = amalgam->needed = amalgam->members = none;
  add_all(&amalgam->uses, text_fields(arena, uses ? uses : "", " "));
  return amalgam;
}

void amalgam_add_file(Amalgam *amalgam, const char *path) {
  PUSH(amalgam->arena, amalgam->parts, (Part){.path = path});
}

void amalgam_add_text(Amalgam *amalgam, const char *text) {
  PUSH(amalgam->arena, amalgam->parts, (Part){.text = text});
  add_all(&amalgam->uses, definitions_calls(amalgam->arena, text));
}

static Strings lines_of_file(Arena *arena, const char *path) {
  const char *start = strstr(carried_sources, text_format(arena, "==> %s <==\n", path));
  assert(start && "the Makefile lists the file");
  start = strchr(start, '\n') + 1;
  const char *end = strstr(start, "\n==> ");
  return text_lines(arena, arena_string(arena, start, end ? (size_t)(end - start) : strlen(start)));
}

static void include(Amalgam *amalgam, const char *path);

// The conditionals that are open in a file, a bit for each, with the innermost lowest.
typedef struct {
  uint64_t resolved, skipped;
  int foreign; // how many are left to the C compiler
} Conditionals;

// Returns whether the line stays.
static bool follow_directive(Amalgam *amalgam, Conditionals *open, const char *line) {
  Strings words = text_fields(amalgam->arena, line, " ()|\"<>");
  const char *name = words.count > 1 ? words.items[1] : "";
  bool is_guard = text_starts(name, "PZ_") && text_equal(name + strlen(name) - 2, "_H");
  bool is_resolved = open->resolved & 1, is_skipped = open->skipped;
  if (text_starts(line, "#if")) {
    bool tests_use = text_equal(name, "USES");
    is_resolved = is_guard || tests_use;
    open->resolved = open->resolved << 1 | is_resolved;
    open->skipped =
        open->skipped << 1 | (tests_use && !amalgam->uses_all && !has_any(&amalgam->uses, words));
    open->foreign += !is_resolved;
  } else if (text_starts(line, "#else")) {
    open->skipped ^= is_resolved;
  } else if (text_starts(line, "#endif")) {
    open->resolved >>= 1;
    open->skipped >>= 1;
    open->foreign -= !is_resolved;
  } else if (text_starts(line, "#include") && !is_skipped && !open->foreign) {
    if (strchr(line, '"'))
      include(amalgam, name);
    else
      interner_add(&amalgam->headers, line);
    return false;
  } else {
    return !is_skipped && !is_guard;
  }
  return !is_resolved && !is_skipped;
}

static void include(Amalgam *amalgam, const char *path) {
  if (interner_find(&amalgam->files, path) >= 0)
    return;
  interner_add(&amalgam->files, path);
  Strings lines = lines_of_file(amalgam->arena, path), kept = {0};
  Conditionals open = {0};
  for (int i = 0; i < lines.count; i++)
    if (*lines.items[i] == '#' ? follow_directive(amalgam, &open, lines.items[i]) : !open.skipped)
      PUSH(amalgam->arena, kept, lines.items[i]);
  definitions_split(amalgam->arena, kept, &amalgam->definitions);
}

static bool is_wanted(const Amalgam *amalgam, const SourceLine *line) {
  return amalgam->uses_all || !line->declares.count || has_any(&amalgam->members, line->declares);
}

static int names_known(const Amalgam *amalgam) {
  return amalgam->needed.strings.count + amalgam->members.strings.count;
}

// Most names are needed by what comes later, so a few passes backwards find them all.
static void find_needed(Amalgam *amalgam) {
  for (int known = -1; known < names_known(amalgam);) {
    known = names_known(amalgam);
    for (int i = amalgam->definitions.count - 1; i >= 0; i--) {
      Definition *definition = &amalgam->definitions.items[i];
      definition->is_kept = has_any(&amalgam->needed, definition->names);
      for (int j = 0; definition->is_kept && j < definition->lines.count; j++) {
        const SourceLine *line = &definition->lines.items[j];
        if (!is_wanted(amalgam, line))
          continue;
        add_all(&amalgam->needed, line->mentions.needs);
        add_all(&amalgam->members, line->mentions.members);
      }
    }
  }
}

// A function that has been defined needs no prototype.
static void drop_late_prototypes(Amalgam *amalgam) {
  Interner defined = {.arena = amalgam->arena};
  for (int i = 0; i < amalgam->definitions.count; i++) {
    Definition *definition = &amalgam->definitions.items[i];
    if (definition->role == DEFINES)
      add_all(&defined, definition->names);
    definition->is_kept &= definition->role == DEFINES || !has_any(&defined, definition->names);
  }
}

// A heading stays if any of its file does, and so does each line of a conditional there.
static void keep_frames(Amalgam *amalgam) {
  Definitions all = amalgam->definitions;
  for (int first = 0, end; first < all.count; first = end) {
    bool has_any_kept = false;
    for (end = first; end < all.count && (end == first || all.items[end].role != HEADS); end++)
      has_any_kept |= all.items[end].is_kept;
    for (int i = first; i < end; i++)
      all.items[i].is_kept |= has_any_kept && all.items[i].role >= HEADS;
  }
}

static void print_definition(const Amalgam *amalgam, Text *text, const Definition *definition) {
  for (int i = 0; i < definition->lines.count; i++) {
    const SourceLine *line = &definition->lines.items[i];
    const char *hint = strstr(line->text, " // NOLINT");
    if (definition->role == HEADS && text_equal(line->text, "//"))
      return;
    if (is_wanted(amalgam, line))
      text_add(text, "%s%.*s\n", definition->role == HEADS && i == 0 ? "// ---- " : "",
               (int)(hint ? (size_t)(hint - line->text) : strlen(line->text)),
               line->text + (definition->role == HEADS && i == 0 ? strlen("// ") : 0));
  }
}

const char *amalgam_finish(Amalgam *amalgam, const char *roots) {
  Arena *arena = amalgam->arena;
  for (const Part *part = amalgam->parts.items; part < amalgam->parts.items + amalgam->parts.count;
       part++)
    if (part->path)
      include(amalgam, part->path);
    else
      definitions_split(arena, text_lines(arena, part->text), &amalgam->definitions);
  add_all(&amalgam->needed, text_fields(arena, roots, " "));
  find_needed(amalgam);
  drop_late_prototypes(amalgam);
  keep_frames(amalgam);
  Text text = {.arena = arena};
  for (int i = 0; i < amalgam->headers.strings.count; i++)
    text_add(&text, "%s\n", amalgam->headers.strings.items[i]);
  bool owes_blank = false, was_heading = false;
  for (int i = 0; i < amalgam->definitions.count; i++) {
    const Definition *definition = &amalgam->definitions.items[i];
    owes_blank |= definition->follows_blank;
    if (!definition->is_kept)
      continue;
    text_add_string(&text, owes_blank || was_heading ? "\n" : "");
    print_definition(amalgam, &text, definition);
    was_heading = definition->role == HEADS;
    owes_blank = false;
  }
  return text_string(&text);
}
