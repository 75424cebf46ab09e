// A context's life, and its diagnostics.
#include <stdlib.h>

#include "api/run/run.h"
#include "host/hosts.h"

_Static_assert(PZ_ERROR == (int)SEVERITY_ERROR && PZ_REMARK == (int)SEVERITY_REMARK,
               "pz.h has the same severities");

static const pz_diagnostic OUT_OF_MEMORY = {
    .severity = PZ_FATAL, .message = "out of memory", .text = "pz: out of memory\n"};

const char *pz_version(void) { return PZ_VERSION; }

Guard guard_enter(pz_context *context, jmp_buf *catcher) {
  locale_t own = newlocale(LC_ALL_MASK, "C", NULL);
  Guard guard = {&context->heap, context->heap.catcher, own, uselocale(own)};
  context->heap.catcher = catcher;
  return guard;
}

void guard_leave(const Guard *guard) {
  guard->heap->catcher = guard->outer;
  uselocale(guard->callers);
  if (guard->own)
    freelocale(guard->own);
}

void guard_call(pz_context *context, void (*body)(void *call), void *call) {
  if (!heap_guard(&context->heap, body, call))
    heap_fail(&context->heap);
}

void guard_spoil(pz_context *context) {
  bool is_news = !context->is_spoiled;
  context->is_spoiled = true;
  if (is_news && context->callbacks.on_diagnostic)
    context->callbacks.on_diagnostic(context->callbacks.user, &OUT_OF_MEMORY);
}

void guard_pass_on(pz_context *context) {
  if (context->is_spoiled)
    heap_fail(&context->heap);
}

static void set_place(Arena *arena, pz_diagnostic *diagnostic, Span span) {
  const char *text = span.source->text;
  diagnostic->file = text_format(arena, "%s", span.source->name);
  diagnostic->line = diagnostic->end_line = span_line(span);
  diagnostic->column = diagnostic->end_column = diag_column(span);
  for (int i = span.start; i < span.end && text[i]; i += text_char_bytes(text + i)) {
    diagnostic->end_line += text[i] == '\n';
    diagnostic->end_column = text[i] == '\n' ? 1 : diagnostic->end_column + 1;
  }
}

static void keep(pz_context *context, pz_diagnostic *diagnostic) {
  bool is_note = diagnostic->severity == PZ_NOTE && context->last_kept;
  if (is_note)
    *(context->last_note ? &context->last_note->next : &context->last_kept->notes) = diagnostic;
  else if (context->last_kept)
    context->last_kept = (pz_diagnostic *)(context->last_kept->next = diagnostic);
  else
    context->first_kept = context->last_kept = diagnostic;
  context->last_note = is_note ? diagnostic : NULL;
}

static void hear(void *listener, const Message *message) {
  pz_context *context = listener;
  Arena *arena = &context->messages;
  pz_diagnostic *diagnostic = NEW(arena, pz_diagnostic);
  diagnostic->severity = (pz_severity)message->severity;
  diagnostic->message = message->text;
  diagnostic->text = diag_render(arena, message, context->options.messages_in_colour);
  if (message->span.source)
    set_place(arena, diagnostic, message->span);
  if (context->callbacks.on_diagnostic)
    context->callbacks.on_diagnostic(context->callbacks.user, diagnostic);
  else
    keep(context, diagnostic);
}

const pz_diagnostic *pz_diagnostics(const pz_context *context) {
  return context->is_spoiled ? &OUT_OF_MEMORY : context->first_kept;
}

void pz_clear_diagnostics(pz_context *context) {
  GUARD(context, );
  arena_free(&context->messages);
  context->diags =
      (Diagnostics){&context->messages, hear, context, .errors = context->diags.errors};
  context->first_kept = context->last_kept = context->last_note = NULL;
}

void pz_error(pz_context *context, const char *message) {
  GUARD(context, );
  diag_error(&context->diags, (Span){0}, "%s", message);
}

void pz_cancel(pz_context *context, bool is_cancelled) { context->is_cancelled = is_cancelled; }

pz_context *pz_open(pz_host host, const pz_callbacks *callbacks) {
  pz_context *context = calloc(1, sizeof *context);
  if (!context)
    return NULL;
  context->host = host == PZ_HOST_POSIX ? &POSIX_HOST : &SERIAL_HOST;
  context->arena = context->messages = context->loaded = context->resolved =
      (Arena){.heap = &context->heap};
  context->callbacks = callbacks ? *callbacks : (pz_callbacks){0};
  context->limits = (pz_limits){.bytes = host_default_bytes(context->host), .threads = 1};
  context->cancellation = &context->is_cancelled;
  context->run = (Run){context, &context->resolved, &context->diags, .options = &context->options};
  pz_clear_diagnostics(context);
  return context;
}

void pz_close(pz_context *context) {
  if (!context)
    return;
  while (context->questions.count && !context->is_spoiled)
    pz_question_close(context->questions.items[0]);
  heap_close(&context->heap);
  free(context);
}
