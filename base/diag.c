#include "base/diag.h"

#include <string.h>

enum { MOST_ERRORS = 20, MOST_HELD = 200, CONTEXT_BYTES = 100 };

static int line_start(Span span) {
  int start = span.start;
  while (start > 0 && span.source->text[start - 1] != '\n')
    start--;
  return start;
}

const char *diag_place(Arena *arena, Span span) {
  int start = line_start(span);
  int column = text_char_count(span.source->text + start, (size_t)(span.start - start)) + 1;
  return text_format(arena, "%s:%d:%d", span.source->name, span_line(span), column);
}

// A very long line is cut to the part round the span.
static void underline(FILE *out, Span span) {
  const char *text = span.source->text;
  int start = line_start(span), end = span.start;
  while (span.start - start > CONTEXT_BYTES)
    start += text_char_bytes(text + start);
  while (text[end] && text[end] != '\n' && end - span.start < CONTEXT_BYTES)
    end += text_char_bytes(text + end);
  fprintf(out, "%5d | %.*s\n      | ", span_line(span), end - start, text + start);
  for (int i = start; i < span.start; i += text_char_bytes(text + i))
    fputc(text[i] == '\t' ? '\t' : ' ', out);
  fputc('^', out);
  int last = span.end < end ? span.end : end;
  for (int n = text_char_count(text + span.start, (size_t)(last - span.start)); n > 1; n--)
    fputc('~', out);
  fputc('\n', out);
}

static bool is_new(Diagnostics *diags, const char *line) {
  int known = diags->shown.strings.count;
  diags->shown.arena = diags->arena;
  return interner_add(&diags->shown, line) == known;
}

static const char *place_of(Diagnostics *diags, Span span) {
  return span.source ? diag_place(diags->arena, span) : "pz";
}

// Returns false if there have been too many errors.
static bool print(Diagnostics *diags, const Message *message) {
  if (diags->errors_shown > MOST_ERRORS)
    return false;
  if (diags->out == stderr)
    fflush(stdout);
  if (message->is_error && ++diags->errors_shown > MOST_ERRORS) {
    fputs("pz: further errors are not shown\n", diags->out);
    return false;
  }
  const char *place = place_of(diags, message->span),
             *severity = message->is_error ? "error" : "warning";
  if (diags->in_colour)
    fprintf(diags->out, "\033[1m%s: \033[%dm%s:\033[0m %s\n", place, message->is_error ? 31 : 35,
            severity, message->text);
  else
    fprintf(diags->out, "%s: %s: %s\n", place, severity, message->text);
  if (message->span.source)
    underline(diags->out, message->span);
  fputs(text_string(&message->notes), diags->out);
  return true;
}

// Files come in the order of their first messages.
static void print_held(Diagnostics *diags) {
  Message *held = diags->held.items;
  while (diags->held.count > 0) {
    int first = 0;
    for (int i = 1; i < diags->held.count; i++)
      if (held[i].span.source == held[first].span.source &&
          held[i].span.start < held[first].span.start)
        first = i;
    print(diags, &held[first]);
    memmove(held + first, held + first + 1, sizeof *held * (size_t)(--diags->held.count - first));
  }
  diags->last_was_new = false;
}

static void report(Diagnostics *diags, Span span, bool is_error, const char *text) {
  Message message = {span, text, is_error, {.arena = diags->arena}};
  if (diags->held.count == MOST_HELD)
    print_held(diags);
  diags->last_was_new =
      diags->errors_shown <= MOST_ERRORS &&
      is_new(diags, text_format(diags->arena, "%s %d %s", place_of(diags, span), is_error, text));
  if (diags->last_was_new && diags->holds)
    PUSH(diags->arena, diags->held, message);
  else if (diags->last_was_new)
    diags->last_was_new = print(diags, &message);
}

void diag_hold(Diagnostics *diags) { diags->holds++; }

void diag_release(Diagnostics *diags) {
  if (--diags->holds == 0)
    print_held(diags);
}

void diag_error(Diagnostics *diags, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(diags, span, true, text_vformat(diags->arena, format, arguments));
  va_end(arguments);
  diags->errors++;
}

void diag_warning(Diagnostics *diags, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(diags, span, false, text_vformat(diags->arena, format, arguments));
  va_end(arguments);
}

void diag_note(Diagnostics *diags, Span span, const char *format, ...) {
  if (!diags->last_was_new)
    return;
  va_list arguments;
  va_start(arguments, format);
  const char *message = text_vformat(diags->arena, format, arguments);
  va_end(arguments);
  const char *line =
      span.source && !span.source->is_prelude
          ? text_format(diags->arena, "%s: note: %s\n", diag_place(diags->arena, span), message)
          : text_format(diags->arena, "      note: %s\n", message);
  if (diags->held.count)
    text_add_string(&diags->held.items[diags->held.count - 1].notes, line);
  else
    fputs(line, diags->out);
}

void diag_suggest(Diagnostics *diags, const Suggestion *suggestion) {
  if (suggestion->best)
    diag_note(diags, (Span){0}, "did you mean '%s'?", suggestion->best);
}
