#include "app/plain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/draw/terminal.h"
#include "app/json.h"

enum { MOST_EXAMPLES = 24, MOST_DIFFERENCES = 40 };

void plain_print_heading(const Job *job, bool is_first) {
  bool is_bold = job->run->arguments->in_colour;
  fprintf(job->run->out, "%s%s%s: %s%s\n", is_first ? "" : "\n", is_bold ? "\033[1m" : "",
          run_title(job->run), job_name(job), is_bold ? "\033[0m" : "");
}

const char *plain_verdict(const Job *job, bool is_good, const char *words) {
  return job->run->arguments->in_colour
             ? text_format(job->puzzle->arena, "\033[1;%dm%s\033[0m", is_good ? 32 : 31, words)
             : words;
}

// Returns whether that says all that the answer's text would.
static bool draw(const Job *job, const World *world, Value marked) {
  Scene scene = scene_new(job->puzzle, world, 1);
  fputs(terminal_draw(&scene, world, (TerminalOptions){job->run->arguments->in_colour, marked}),
        job->run->out);
  return terminal_shows_all(&scene, world);
}

void plain_print_world(const Job *job, const World *world, Value marked) {
  draw(job, world, marked);
}

// A play has been drawn by its start.
void plain_print_answer(const Job *job, const char *heading, const char *text, Value marked) {
  Puzzle *puzzle = job->puzzle;
  bool is_play = puzzle->question->is_play;
  fprintf(job->run->out, "%s%s\n", heading,
          *text     ? ""
          : is_play ? " no moves are needed"
                    : " nothing is placed");
  Film film = is_play && !puzzle->start_varies ? (Film){0}
                                               : film_of_answer(puzzle->arena, puzzle, NULL, text);
  if (!film.positions.count || !draw(job, film.positions.items, marked))
    fputs(terminal_wrap(puzzle->arena, text), job->run->out);
}

// Where most of the board differs, picking that out shows nothing.
static Value worth_marking(const Job *job, Value cells) {
  const Board *board = job->puzzle->board;
  return value_defined(cells) &&
                 (!board_is_finite(board) || 2 * items_count(cells) <= items_count(board->cells))
             ? cells
             : UNDEFINED;
}

// Undefined where there are not two answers on a board.
static Value differences(const Job *job, const Result *result) {
  Puzzle *puzzle = job->puzzle;
  if (!result->answer.text || !result->other.text || puzzle->question->is_play || !puzzle->board)
    return UNDEFINED;
  Verdict first = check_answer(puzzle, result->answer.text),
          second = check_answer(puzzle, result->other.text);
  if (!first.valid || !second.valid)
    return UNDEFINED;
  Scene scene = scene_new(puzzle, &first.world, 1);
  return scene_differences(&scene, &first.world, &second.world);
}

static void add_differing_values(const Job *job, const Result *result, Text *text) {
  Puzzle *puzzle = job->puzzle;
  Verdict first = check_answer(puzzle, result->answer.text),
          second = check_answer(puzzle, result->other.text);
  for (int i = 0, shown = 0; first.valid && second.valid && i < puzzle->unknowns.count; i++)
    if (puzzle->unknowns.items[i].symbol->kind == SYMBOL_FIND &&
        !value_equal(first.world.values[i], second.world.values[i]) && shown++ < MOST_DIFFERENCES)
      text_add(text, "%s %s", text->length ? "" : "They differ in", puzzle_unknown_name(puzzle, i));
}

static void add_parting_move(const Job *job, const Result *result, Text *text) {
  Puzzle *puzzle = job->puzzle;
  Film first = film_of_answer(puzzle->arena, puzzle, NULL, result->answer.text);
  Film second = film_of_answer(puzzle->arena, puzzle, NULL, result->other.text);
  for (int i = 0; !text->length && i < first.moves.count && i < second.moves.count; i++)
    if (!text_equal(first.moves.items[i].written, second.moves.items[i].written))
      text_add(text, "They part at move %d: %s or %s", i + 1, first.moves.items[i].written,
               second.moves.items[i].written);
}

static void print_differences(const Job *job, const Result *result, Value cells) {
  Text text = {.arena = job->puzzle->arena};
  int64_t count = value_defined(cells) ? items_count(cells) : 0;
  for (int64_t i = 0; i < count && i < MOST_DIFFERENCES; i++)
    text_add(&text, "%s %s", i ? "" : "They differ at", report_value(job, items_get(cells, i)));
  if (count > MOST_DIFFERENCES)
    text_add(&text, " and %" PRId64 " more", count - MOST_DIFFERENCES);
  if (!text.length)
    add_differing_values(job, result, &text);
  if (!text.length && job->puzzle->question->is_play)
    add_parting_move(job, result, &text);
  if (text.length)
    fprintf(job->run->out, "%s.\n", text.chars);
}

static void print_answers(const Job *job, const Result *result) {
  const Answer *answers[] = {&result->answer, &result->other};
  const char *headings[] = {
      result->status == STATUS_UNKNOWN ? "The best answer so far:" : "Answer:", "Another:"};
  Value cells = differences(job, result);
  for (int i = 0; i < COUNT_OF(answers) && answers[i]->text; i++) {
    plain_print_answer(job, headings[i], answers[i]->text, worth_marking(job, cells));
    if (value_defined(answers[i]->shown))
      fprintf(job->run->out, "It shows: %s\n", report_shown(job, answers[i]->shown));
  }
  if (result->answer.text && result->other.text)
    print_differences(job, result, cells);
}

void plain_print_result(const Job *job, const Result *result) {
  FILE *out = job->run->out;
  if (job_reprieve(job) && result->start) {
    fputs("The hardest position:\n", out);
    draw(job, result->start, UNDEFINED);
  }
  print_answers(job, result);
  for (int i = 0; result->has_layers && i < result->layers.count; i++)
    fprintf(out, "%6d  %" PRId64 "\n", i, result->layers.items[i]);
  for (int i = 0; result->has_table && i < result->table.count; i++)
    fprintf(out, "%6s  %s\n", report_row(job, result->table.items[i].value),
            result->table.items[i].count);
  fprintf(out, "%s\n", report_summary(job, result, false));
  for (int i = 0; i < result->clash.count; i++)
    fprintf(out, "%s  %s\n",
            i                         ? ""
            : result->clash.count > 1 ? "These rules cannot all hold:\n"
                                      : "This rule cannot hold:\n",
            result->clash.items[i]);
}

// Where the output is for a program, the explanation goes with the messages.
void plain_print_explanation(const Job *job, const Result *result) {
  const Arguments *arguments = job->run->arguments;
  FILE *out = json_is_wanted(arguments) || arguments->b_file ? job->run->diags->out : job->run->out;
  for (int i = 0; arguments->explain && i < result->explanation.count; i++)
    fprintf(out, "explain: %s\n", result->explanation.items[i]);
}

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

void plain_exhibit_world(const Job *job, const World *world, const char *caption) {
  if (!job->run->album)
    return;
  Film film = film_of_position(job->puzzle->arena, *world);
  album_add(job->run->album, job->puzzle, &film, full_caption(job, caption));
}

void plain_exhibit_answer(const Job *job, const World *start, const char *text, const char *caption,
                          Value marked) {
  Album *album = job->run->album;
  *job->printed = PRINTED_RESULT;
  if (!album || !job_reprieve(job))
    return;
  EvalMark mark = eval_mark(job->puzzle->eval);
  Arena arena = {0};
  Film film = album_is_full(album) ? (Film){0} : film_of_answer(&arena, job->puzzle, start, text);
  film.marked = marked;
  album_add(album, job->puzzle, &film, full_caption(job, caption));
  arena_free(&arena);
  eval_release(job->puzzle->eval, mark);
}

// Plays from one start look alike, and are told apart by their moves.
void plain_exhibit_answers(const Job *job, Strings texts) {
  for (int i = 0; job->run->album && i < texts.count; i++) {
    bool is_play = job->puzzle->question->is_play;
    const char *caption = text_format(job->puzzle->arena, "%d%s%s", i + 1, is_play ? ". " : "",
                                      is_play ? texts.items[i] : "");
    plain_exhibit_answer(job, NULL, texts.items[i], texts.count > 1 ? caption : NULL, UNDEFINED);
  }
}

// A count has no answer to show, so some are looked for: all of a few, if they are the only
// picture.
static bool exhibit_examples(const Job *job, const Result *result) {
  if (!result->answers || result->status != STATUS_SOLVED || album_is_full(job->run->album))
    return false;
  long count = strtol(result->answers, NULL, 10);
  bool is_alone =
      !job->instance && !job->puzzle->question->sweeps.count && job->run->questions.count == 1;
  Strings examples =
      report_examples(job, is_alone && count > 0 && count <= MOST_EXAMPLES ? (int)count : 1);
  plain_exhibit_answers(job, examples);
  return examples.count > 0;
}

void plain_exhibit_result(const Job *job, const Result *result) {
  *job->printed = PRINTED_RESULT;
  if (!job->run->album || !job_reprieve(job))
    return;
  if (result->answer.text) {
    Value cells = worth_marking(job, differences(job, result));
    plain_exhibit_answer(job, result->start, result->answer.text,
                         result->other.text ? "One answer" : NULL, cells);
    if (result->other.text)
      plain_exhibit_answer(job, NULL, result->other.text, "Another", cells);
  } else if (!exhibit_examples(job, result)) {
    World world = scene_unsolved(job->puzzle);
    plain_exhibit_world(job, &world, result->status == STATUS_UNSOLVABLE ? "No answer" : NULL);
  }
}
