#include "compiler/base/diag.h"

#include <string.h>

enum { MOST_ERRORS = 20, CONTEXT_BYTES = 100 };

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
  for (int i = 0; i < diags->shown.count; i++)
    if (text_equal(diags->shown.items[i], line))
      return false;
  PUSH(diags->arena, diags->shown, line);
  return true;
}

static void report(Diagnostics *diags, Span span, const char *severity, const char *message) {
  diags->last_was_shown = false;
  if (diags->errors_shown > MOST_ERRORS)
    return;
  const char *place = span.source ? diag_place(diags->arena, span) : "pz";
  const char *line = text_format(diags->arena, "%s: %s: %s", place, severity, message);
  if (!is_new(diags, line))
    return;
  if (diags->out == stderr)
    fflush(stdout);
  if (text_equal(severity, "error") && ++diags->errors_shown > MOST_ERRORS) {
    fputs("pz: further errors are not shown\n", diags->out);
    return;
  }
  if (diags->in_colour)
    fprintf(diags->out, "\033[1m%s: \033[%dm%s:\033[0m %s\n", place,
            text_equal(severity, "error") ? 31 : 35, severity, message);
  else
    fprintf(diags->out, "%s\n", line);
  if (span.source)
    underline(diags->out, span);
  diags->last_was_shown = true;
}

void diag_error(Diagnostics *diags, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(diags, span, "error", text_vformat(diags->arena, format, arguments));
  va_end(arguments);
  diags->errors++;
}

void diag_warning(Diagnostics *diags, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(diags, span, "warning", text_vformat(diags->arena, format, arguments));
  va_end(arguments);
}

void diag_note(Diagnostics *diags, Span span, const char *format, ...) {
  if (!diags->last_was_shown)
    return;
  va_list arguments;
  va_start(arguments, format);
  const char *message = text_vformat(diags->arena, format, arguments);
  va_end(arguments);
  if (span.source && !span.source->is_prelude)
    fprintf(diags->out, "%s: note: %s\n", diag_place(diags->arena, span), message);
  else
    fprintf(diags->out, "      note: %s\n", message);
}

void diag_suggest(Diagnostics *diags, const Suggestion *suggestion) {
  if (suggestion->best)
    diag_note(diags, (Span){0}, "did you mean '%s'?", suggestion->best);
}
