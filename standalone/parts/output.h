// Values as text, in the notation of pz's answers.
//
// A format has a letter for each level of a value's type: Int, Bool, Text, Cell, Vector, Kind, and
// `[` or `{` for a list or set of what follows. After `(` come the formats of several keys.
#ifndef PZ_PARTS_OUTPUT_H
#define PZ_PARTS_OUTPUT_H

#include "runtime/looped/texts.h"
#include "standalone/parts/solver.h"

static inline void put_point(Env *env, Chars *chars, Point p, bool is_vector) {
  bool is_solid = env->board.is_solid || z_of(p);
  bool has_name = !is_solid && !is_vector && x_of(p) >= 0 && x_of(p) < 26 && y_of(p) >= 0;
  put_text(env, chars, (char[]){has_name ? (char)('a' + x_of(p)) : '(', 0});
  for (int i = has_name; i < 2 + is_solid; i++) {
    put_number(env, chars, (Word[]){x_of(p), y_of(p) + has_name, z_of(p)}[i]);
    put_text(env, chars, has_name ? "" : i < 1 + is_solid ? "," : ")");
  }
}

static inline void put_string(Env *env, Chars *chars, String string, bool is_quoted) {
  put_text(env, chars, is_quoted ? "\"" : "");
  for (Word i = 0; i < size(string); i++) {
    char c = (char)item(string, i);
    put_text(env, chars, (char[]){'\\', c, 0} + !(is_quoted && (c == '"' || c == '\\')));
  }
  put_text(env, chars, is_quoted ? "\"" : "");
}

static inline void put_kind(Env *env, Chars *chars, Kind kind, bool as_source) {
  const KindInfo *info = kind && kind <= env->kinds.count ? &env->kinds.item[kind - 1] : NULL;
  if (info)
    put_string(env, chars, as_source ? info->name : info->symbol, false);
  else
    put_text(env, chars, as_source ? (kind ? "wall" : "empty") : kind ? "#" : ".");
}

// `as_source` quotes a text, and gives a kind its name.
static inline void put_value(Env *env, Chars *chars, Word value, const char *format,
                             bool as_source) {
  if (*format == '[' || *format == '{') {
    value = listed(env, value);
    put_text(env, chars, *format == '[' ? "[" : "{");
    for (Word i = 0; i < size(value); i++) {
      put_text(env, chars, i ? ", " : "");
      put_value(env, chars, item(value, i), format + 1, true);
    }
    put_text(env, chars, *format == '[' ? "]" : "}");
  } else if (*format == '(') {
    for (Word i = 0; i < size(value); i++, format += strspn(format + 1, "[{") + 1) {
      put_text(env, chars, i ? ", " : "");
      put_value(env, chars, item(item(value, i), 0), format + 1, as_source);
    }
  } else if (*format == 'c' || *format == 'v') {
    put_point(env, chars, value, *format == 'v');
  } else if (*format == 't') {
    put_string(env, chars, value, as_source);
  } else if (*format == 'k') {
    put_kind(env, chars, value, as_source);
  } else if (*format == 'b') {
    put_text(env, chars, value ? "true" : "false");
  } else {
    put_number(env, chars, value);
  }
}

static inline void put_cell(Env *env, Chars *chars, Word cell) {
  if (!env->board.lines)
    put_point(env, chars, cell, false);
  else if (!cells_are_texts(env))
    put_number(env, chars, cell);
  else
    for (Word i = 0, is_quoted = !size(cell); i <= size(cell); i++)
      if (i < size(cell))
        is_quoted |= strchr(" ,;:()[]{}\"", (int)item(cell, i)) != NULL;
      else
        put_string(env, chars, cell, is_quoted);
}

// "car" and "A" make `car["A"]`.
static inline String name_with_key(Env *env, const char *name, Word key, const char *format,
                                   bool as_source) {
  Chars chars = {0};
  put_text(env, &chars, name);
  put_text(env, &chars, *name ? "[" : "");
  put_value(env, &chars, key, format, as_source);
  put_text(env, &chars, *name ? "]" : "");
  return text(env, chars.item);
}

// The answer is made of entries.
static inline Chars *begin_entry(Env *env) {
  Chars *chars = &solver_of(env)->result.answer;
  put_text(env, chars, chars->count && chars->item[chars->count - 1] != '\n' ? "; " : "");
  return chars;
}

static inline void write_value(Env *env, Word value, const char *format) {
  put_value(env, &solver_of(env)->result.answer, value, format, false);
}

// Whether a picture can show the array, which is over most of a flat board. `is_spaced` is set if
// some value takes several characters.
static inline bool fits_picture(Env *env, Map array, const char *format, bool *is_spaced) {
  const Board *board = &env->board;
  bool fits = strchr("bit", *format) && board->area && !board->lines && !board->is_solid &&
              !board->is_hex && board->width > 1 && 2 * size(array) >= board->area;
  for (Word i = 0; fits && i < size(array); i++) {
    Word value = item(array, i), letter = *format == 't' && size(value) == 1 ? item(value, 0) : 0;
    fits = cell_number(env, item(items_in(array)->keys, i)) >= 0 &&
           (*format != 't' || (letter >= '0' && letter <= '9') ||
            ((letter | 32) >= 'a' && (letter | 32) <= 'z'));
    *is_spaced |= *format == 'i' && (value < 0 || value > 9);
  }
  return fits;
}

// `name` is empty for the only unknown. Returns false if the array is not fit for a picture.
static inline bool write_picture(Env *env, const char *name, Map array, const char *format) {
  bool is_spaced = false;
  if (!fits_picture(env, array, format, &is_spaced))
    return false;
  Chars *chars = begin_entry(env);
  put_text(env, chars, name);
  put_text(env, chars, *name ? ": " : "");
  for (Word i = 0; i < env->board.area; i++) {
    bool begins_row = i % env->board.width == 0 && (is_spaced || *name);
    Word place = place_of_key(env, items_in(array)->keys, numbered_cell(env, i));
    if (i && (begins_row || is_spaced))
      put_text(env, chars, begins_row ? "; " : " ");
    if (place < 0 || *format == 'b')
      put_text(env, chars, place < 0 ? "#" : item(array, place) ? "x" : ".");
    else if (!is_spaced)
      put_text(
          env, chars,
          (char[]){(char)(*format == 'i' ? '0' + item(array, place) : item(item(array, place), 0)),
                   0});
    else
      put_number(env, chars, item(array, place));
  }
  return true;
}

// `keys` is the format of an array's keys, and empty for a lone name.
static inline void write_unknown(Env *env, const char *name, Map array, const char *keys,
                                 const char *format, bool is_alone) {
  if (*keys == 'c' && write_picture(env, is_alone ? "" : name, array, format))
    return;
  for (Word i = 0; i < size(array); i++) {
    Chars *chars = begin_entry(env);
    put_text(env, chars, name);
    if (*keys) {
      put_text(env, chars, "[");
      put_value(env, chars, item(items_in(array)->keys, i), keys, true);
      put_text(env, chars, "]");
    }
    put_text(env, chars, " = ");
    put_value(env, chars, item(array, i), format, true);
  }
}

static inline void write_pieces(Env *env) {
  for (Word i = 0; i < env->pieces.count; i++) {
    Chars *chars = begin_entry(env);
    put_kind(env, chars, env->pieces.item[i]->kind, true);
    put_text(env, chars, " on");
    for (Word j = 0; j < env->pieces.item[i]->size; j++) {
      put_text(env, chars, " ");
      put_cell(env, chars, item(env->pieces.item[i]->cells, j));
    }
  }
}

// The rules spell each move as they make it, but only once the play has been found.
static inline bool is_spelling(Env *env) { return solver_of(env)->is_spelling; }

static inline Solver *speller(Env *env) {
  Solver *solver = solver_of(env);
  if (solver->spelt != env->change.number) {
    solver->spelt = env->change.number;
    solver->own.count = solver->full.count = solver->is_written = 0;
  }
  return solver;
}

static inline void spell_part(Env *env, Word value, const char *format) {
  if (is_spelling(env) && !env->is_undefined) {
    put_value(env, &speller(env)->own, value, format, false);
    speller(env)->is_written = true;
  }
}

static inline void spell_rule(Env *env, const char *name) {
  put_text(env, &speller(env)->full, name);
  put_text(env, &speller(env)->full, "()");
}

static inline void spell_argument(Env *env, Word value, const char *format) {
  Chars *full = &speller(env)->full;
  full->count--;
  put_text(env, full, full->item[full->count - 1] == '(' ? "" : ",");
  put_value(env, full, value, format, false);
  put_text(env, full, ")");
}

#endif
