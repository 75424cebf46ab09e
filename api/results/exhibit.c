#include "api/results/exhibit.h"

#include <stdlib.h>
#include <string.h>

#include "api/results/plain.h"

enum { MOST_EXAMPLES = 24 };

// The question's name is left out where the run has only one.
static const char *full_caption(const Job *job, const char *caption) {
  const char *name = job_name(job);
  if (job->run->questions.count == 1) {
    name += strlen(job->puzzle->question->name);
    name += strspn(name, ", ");
  }
  if (!caption)
    return *name ? name : job->puzzle->question->name;
  return text_format(job->puzzle->arena, "%s%s%s", name, *name ? ": " : "", caption);
}

void exhibit_world(Album *album, const Job *job, const World *world, const char *caption) {
  Film film = film_of_position(job->puzzle->arena, *world);
  album_add(album, job->puzzle, &film, full_caption(job, caption));
}

void exhibit_answer(Album *album, const Job *job, const World *start, const char *text,
                    const char *caption, Value marked) {
  if (!job_reprieve(job))
    return;
  EvalMark mark = eval_mark(job->puzzle->eval);
  Arena arena = {.heap = &job->run->context->heap};
  Film film = album_is_full(album) ? (Film){0} : film_of_answer(&arena, job->puzzle, start, text);
  film.marked = marked;
  album_add(album, job->puzzle, &film, full_caption(job, caption));
  arena_free(&arena);
  eval_release(job->puzzle->eval, mark);
}

// Plays from one start look alike, and are told apart by their moves.
void exhibit_answers(Album *album, const Job *job, Strings texts) {
  for (int i = 0; i < texts.count; i++) {
    bool is_play = job->puzzle->question->is_play;
    const char *caption = text_format(job->puzzle->arena, "%d%s%s", i + 1, is_play ? ". " : "",
                                      is_play ? texts.items[i] : "");
    exhibit_answer(album, job, NULL, texts.items[i], texts.count > 1 ? caption : NULL, UNDEFINED);
  }
}

// A count has no answer to show, so some are looked for: all of a few, if they are the only
// picture.
static bool exhibit_examples(Album *album, const Job *job, const Result *result) {
  if (!result->answers || result->status != STATUS_SOLVED || album_is_full(album))
    return false;
  long count = strtol(result->answers, NULL, 10);
  bool is_alone =
      !job->instance && !job->puzzle->question->sweeps.count && job->run->questions.count == 1;
  Strings examples =
      report_examples(job, is_alone && count > 0 && count <= MOST_EXAMPLES ? (int)count : 1);
  exhibit_answers(album, job, examples);
  return examples.count > 0;
}

void exhibit_result(Album *album, const Job *job, const Result *result) {
  if (!job_reprieve(job))
    return;
  if (result->answer.text) {
    Value cells = plain_worth_marking(job, plain_differences(job, result));
    exhibit_answer(album, job, result->start, result->answer.text,
                   result->other.text ? "One answer" : NULL, cells);
    if (result->other.text)
      exhibit_answer(album, job, NULL, result->other.text, "Another", cells);
  } else if (!exhibit_examples(album, job, result)) {
    World world = scene_unsolved(job->puzzle);
    exhibit_world(album, job, &world, result->status == STATUS_UNSOLVABLE ? "No answer" : NULL);
  }
}
