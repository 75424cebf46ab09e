// The files that a run writes, none of which may take the place of another file of the run.
#include <string.h>

#include "api/run/run.h"
#include "base/file.h"

static Strings inputs_of(const Run *run) {
  const Options *options = run->options;
  Strings paths = {0};
  PUSH(run->arena, paths, OWN_PROGRAM);
  PUSH(run->arena, paths, "/proc/self/fd/0");
  for (int i = 0; i < run->program->sources.count; i++)
    PUSH(run->arena, paths, run->program->sources.items[i]->name);
  if (run->context->data_path)
    PUSH(run->arena, paths, run->context->data_path);
  for (int i = 0; i < options->settings.count; i++) {
    const char *value = strchr(options->settings.items[i], '=') + 1;
    if (*value == '@')
      PUSH(run->arena, paths, value + 1);
  }
  if (options->input)
    PUSH(run->arena, paths, options->input);
  return paths;
}

typedef struct {
  const char *option, *path;
} OutputFile;

// NULL if it may be written. A descriptor is only added to, so it may be shared.
static const char *why_not(const Run *run, const OutputFile *output, const OutputFile *end) {
  Strings inputs = inputs_of(run);
  for (int i = 0; i < inputs.count; i++)
    if (file_is_same(run->arena, inputs.items[i], output->path))
      return "it is one of the run's own inputs";
  for (const OutputFile *other = output + 1; other < end; other++)
    if (other->path && file_is_same(run->arena, other->path, output->path) &&
        !(file_is_descriptor(run->arena, other->path) &&
          file_is_descriptor(run->arena, output->path)))
      return text_format(run->arena, "both %s and %s go there", output->option, other->option);
  return file_why_unwritable(run->arena, output->path);
}

static bool is_play(const Run *run) {
  return run->questions.count && run->questions.items[0].is_play;
}

bool run_check_outputs(const Run *run) {
  enum { STREAMS = 2 };
  const Options *options = run->options;
  const OutputFile outputs[] = {
      {"--svg", options->svg},
      {"--html", options->html},
      {"--checkpoint", options->checkpoint},
      {"--proof", options->proof},
      {"--proof",
       options->proof && !is_play(run) ? text_format(run->arena, "%s.drat", options->proof) : NULL},
      {"-o", options->output},
      {"--answers", options->answers},
      {"standard output", "/proc/self/fd/1"},
      {"standard error", "/proc/self/fd/2"},
  };
  int errors = run->diags->errors;
  for (int i = 0; i < COUNT_OF(outputs) - STREAMS; i++) {
    const char *problem =
        outputs[i].path ? why_not(run, &outputs[i], outputs + COUNT_OF(outputs)) : NULL;
    if (problem)
      diag_error(run->diags, (Span){0}, "cannot write '%s': %s", outputs[i].path, problem);
  }
  const char *proof = options->proof;
  if (run->diags->errors == errors && proof && !is_play(run) &&
      (file_is_descriptor(run->arena, proof) || !file_is_same(run->arena, proof, proof)))
    diag_error(run->diags, (Span){0},
               "cannot write '%s': its proof goes beside it, so it must be a plain file", proof);
  return run->diags->errors == errors;
}

pz_status pz_write(pz_context *context, const char *path, const char *text) {
  GUARD(context, PZ_NO_MEMORY);
  Replacement replacement = file_begin(&context->arena, path, 0666);
  file_add(&replacement, (Bytes){text, strlen(text)});
  const char *problem = file_finish(&replacement, true);
  if (problem)
    diag_error(&context->diags, (Span){0}, "cannot write '%s': %s", path, problem);
  return problem ? PZ_BAD_INPUT : PZ_OK;
}

pz_status pz_write_pictures(pz_context *context) {
  GUARD(context, PZ_NO_MEMORY);
  const Album *album = context->is_resolved ? context->run.album : NULL;
  if (!album)
    return PZ_OK;
  if (album->left_out)
    diag_warning(&context->diags, (Span){0}, "only the first %d answers are drawn", album->count);
  if (album->count == 0) {
    diag_warning(&context->diags, (Span){0}, "there is nothing to draw, so no picture is written");
    return PZ_OK;
  }
  const Options *options = &context->options;
  pz_status status = options->svg ? pz_write(context, options->svg, album_svg(album)) : PZ_OK;
  return status_worse(status,
                      options->html ? pz_write(context, options->html, album_html(album)) : PZ_OK);
}
