#include "base/diag.h"

#include <string.h>

enum { MOST_ERRORS = 20, MOST_HELD = 200, CONTEXT_BYTES = 100 };

static int line_start(Span span) {
  int start = span.start;
  while (start > 0 && span.source->text[start - 1] != '\n')
    start--;
  return start;
}

int diag_column(Span span) {
  int start = line_start(span);
  return text_char_count(span.source->text + start, (size_t)(span.start - start)) + 1;
}

const char *diag_place(Arena *arena, Span span) {
  return text_format(arena, "%s:%d:%d", span.source->name, span_line(span), diag_column(span));
}

// A very long line is cut to the part round the span.
static void underline(Text *out, Span span) {
  const char *text = span.source->text;
  int start = line_start(span), end = span.start;
  while (span.start - start > CONTEXT_BYTES)
    start += text_char_bytes(text + start);
  while (text[end] && text[end] != '\n' && end - span.start < CONTEXT_BYTES)
    end += text_char_bytes(text + end);
  text_add(out, "%5d | %.*s\n      | ", span_line(span), end - start, text + start);
  for (int i = start; i < span.start; i += text_char_bytes(text + i))
    text_add_string(out, text[i] == '\t' ? "\t" : " ");
  text_add_string(out, "^");
  int last = span.end < end ? span.end : end;
  for (int n = text_char_count(text + span.start, (size_t)(last - span.start)); n > 1; n--)
    text_add_string(out, "~");
  text_add_string(out, "\n");
}

static const char *place_of(Arena *arena, Span span) {
  return span.source ? diag_place(arena, span) : "pz";
}

const char *diag_render(Arena *arena, const Message *message, bool in_colour) {
  const char *place = place_of(arena, message->span);
  if (message->severity == SEVERITY_REMARK)
    return text_format(arena, "%s: %s\n", place, message->text);
  if (message->severity == SEVERITY_NOTE)
    return message->span.source ? text_format(arena, "%s: note: %s\n", place, message->text)
                                : text_format(arena, "      note: %s\n", message->text);
  Text out = {.arena = arena};
  bool is_error = message->severity == SEVERITY_ERROR;
  const char *severity = is_error ? "error" : "warning";
  if (in_colour)
    text_add(&out, "\033[1m%s: \033[%dm%s:\033[0m %s\n", place, is_error ? 31 : 35, severity,
             message->text);
  else
    text_add(&out, "%s: %s: %s\n", place, severity, message->text);
  if (message->span.source)
    underline(&out, message->span);
  return out.chars;
}

static bool is_new(Diagnostics *diags, const Message *message) {
  int known = diags->shown.strings.count;
  diags->shown.arena = diags->arena;
  return interner_add(&diags->shown,
                      text_format(diags->arena, "%s %d %s", place_of(diags->arena, message->span),
                                  message->severity, message->text)) == known;
}

static void tell(Diagnostics *diags, Message message) {
  if (diags->hear)
    diags->hear(diags->context, &message);
}

// Returns false if there have been too many errors.
static bool pass_on(Diagnostics *diags, Message message) {
  if (diags->errors_shown > MOST_ERRORS)
    return false;
  bool is_excess = message.severity == SEVERITY_ERROR && ++diags->errors_shown > MOST_ERRORS;
  tell(diags,
       is_excess ? (Message){SEVERITY_REMARK, {0}, "further errors are not shown"} : message);
  return !is_excess;
}

// Files come in the order of their first messages.
static void pass_on_held(Diagnostics *diags) {
  Message *held = diags->held.items;
  while (diags->held.count > 0) {
    int first = 0;
    for (int i = 1; i < diags->held.count; i++)
      if (held[i].severity != SEVERITY_NOTE && held[i].span.source == held[first].span.source &&
          held[i].span.start < held[first].span.start)
        first = i;
    int end = first + 1;
    while (end < diags->held.count && held[end].severity == SEVERITY_NOTE)
      end++;
    for (int i = first; i < end && pass_on(diags, held[i]); i++)
      continue;
    memmove(held + first, held + end, sizeof *held * (size_t)(diags->held.count - end));
    diags->held.count -= end - first;
  }
  diags->last_was_new = false;
}

static void report(Diagnostics *diags, Message message) {
  if (diags->held.count >= MOST_HELD)
    pass_on_held(diags);
  diags->last_was_new = diags->errors_shown <= MOST_ERRORS && is_new(diags, &message);
  if (diags->last_was_new && diags->holds)
    PUSH(diags->arena, diags->held, message);
  else if (diags->last_was_new)
    diags->last_was_new = pass_on(diags, message);
}

void diag_hold(Diagnostics *diags) { diags->holds++; }

void diag_release(Diagnostics *diags) {
  if (--diags->holds == 0)
    pass_on_held(diags);
}

void diag_error(Diagnostics *diags, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(diags, (Message){SEVERITY_ERROR, span, text_vformat(diags->arena, format, arguments)});
  va_end(arguments);
  diags->errors++;
}

void diag_warning(Diagnostics *diags, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(diags, (Message){SEVERITY_WARNING, span, text_vformat(diags->arena, format, arguments)});
  va_end(arguments);
}

void diag_remark(Diagnostics *diags, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tell(diags, (Message){SEVERITY_REMARK, {0}, text_vformat(diags->arena, format, arguments)});
  va_end(arguments);
}

void diag_note(Diagnostics *diags, Span span, const char *format, ...) {
  if (!diags->last_was_new)
    return;
  va_list arguments;
  va_start(arguments, format);
  Message note = {SEVERITY_NOTE, span.source && !span.source->is_prelude ? span : (Span){0},
                  text_vformat(diags->arena, format, arguments)};
  va_end(arguments);
  if (diags->held.count)
    PUSH(diags->arena, diags->held, note);
  else
    tell(diags, note);
}

void diag_suggest(Diagnostics *diags, const Suggestion *suggestion) {
  if (suggestion->best)
    diag_note(diags, (Span){0}, "did you mean '%s'?", suggestion->best);
}
