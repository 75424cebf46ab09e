// The files that a run writes, none of which may take the place of another file of the run.
#include <string.h>

#include "app/run.h"
#include "base/file.h"

static Strings inputs_of(const Run *run) {
  const Arguments *arguments = run->arguments;
  Strings paths = {0};
  PUSH(run->arena, paths, OWN_PROGRAM);
  PUSH(run->arena, paths, "/proc/self/fd/0");
  for (int i = 0; i < run->program->sources.count; i++)
    PUSH(run->arena, paths, run->program->sources.items[i]->name);
  for (int i = 0; i < arguments->files.count; i++)
    PUSH(run->arena, paths, arguments->files.items[i]);
  for (int i = 0; i < arguments->settings.count; i++) {
    const char *value = strchr(arguments->settings.items[i], '=') + 1;
    if (*value == '@')
      PUSH(run->arena, paths, value + 1);
  }
  if (arguments->answer && *arguments->answer == '@')
    PUSH(run->arena, paths, arguments->answer + 1);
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

bool run_check_outputs(const Run *run) {
  enum { STREAMS = 2 };
  const Arguments *arguments = run->arguments;
  const OutputFile outputs[] = {
      {"--svg", arguments->svg},
      {"--html", arguments->html},
      {"--checkpoint", arguments->checkpoint},
      {"-o", arguments->output},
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
  return run->diags->errors == errors;
}

// The file may be standard output under another name.
bool run_write_file(const Run *run, const char *path, const char *text) {
  fflush(run->out);
  const char *problem = file_replace(run->arena, path, (Bytes){text, strlen(text)}, 0666);
  if (problem)
    diag_error(run->diags, (Span){0}, "cannot write '%s': %s", path, problem);
  return !problem;
}

ExitStatus run_write_album(const Run *run) {
  const Album *album = run->album;
  if (!album)
    return EXIT_SETTLED;
  if (album->left_out)
    diag_warning(run->diags, (Span){0}, "only the first %d answers are drawn", album->count);
  if (album->count == 0) {
    diag_warning(run->diags, (Span){0}, "there is nothing to draw, so no picture is written");
    return EXIT_SETTLED;
  }
  bool written = !album->wants_svg || run_write_file(run, run->arguments->svg, album_svg(album));
  written &= !album->wants_html || run_write_file(run, run->arguments->html, album_html(album));
  return written ? EXIT_SETTLED : EXIT_BAD_INPUT;
}
