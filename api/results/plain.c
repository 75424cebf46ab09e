#include "api/results/plain.h"

#include <inttypes.h>

#include "api/draw/terminal.h"
#include "api/results/evidence.h"
#include "api/results/level.h"

enum { MOST_DIFFERENCES = 40 };

void plain_write_heading(Text *out, const Job *job) {
  bool is_bold = job->run->options->in_colour;
  text_add(out, "%s%s: %s%s\n", is_bold ? "\033[1m" : "", run_title(job->run), job_name(job),
           is_bold ? "\033[0m" : "");
}

void plain_write_name(Text *out, const Job *job) {
  if (job->instance || job->puzzle->question->sweeps.count || job->run->questions.count > 1)
    text_add(out, "%s: ", job_name(job));
}

const char *plain_verdict(const Job *job, bool is_good, const char *words) {
  return job->run->options->in_colour
             ? text_format(job->puzzle->arena, "\033[1;%dm%s\033[0m", is_good ? 32 : 31, words)
             : words;
}

// Returns whether that says all that the answer's text would.
static bool draw(Text *out, const Job *job, const World *world, Value marked) {
  Scene scene = scene_new(job->puzzle, world, 1);
  text_add_string(
      out, terminal_draw(&scene, world, (TerminalOptions){job->run->options->in_colour, marked}));
  return terminal_shows_all(&scene, world);
}

void plain_write_world(Text *out, const Job *job, const World *world, Value marked) {
  draw(out, job, world, marked);
}

void plain_write_data(Text *out, const char *heading, const char *data) {
  Strings lines = text_fields(out->arena, data ? data : "", "\n");
  for (int i = 0; i < lines.count; i++)
    text_add(out, "%s%s  %s\n", i ? "" : heading, i ? "" : "\n", lines.items[i]);
}

// A play has been drawn by its start.
void plain_write_answer(Text *out, const Job *job, const char *heading, const char *text,
                        Value marked) {
  Puzzle *puzzle = job->puzzle;
  bool is_play = puzzle->question->is_play;
  text_add(out, "%s%s\n", heading,
           *text     ? ""
           : is_play ? " no moves are needed"
                     : " nothing is placed");
  Film film = is_play && !puzzle->start_varies ? (Film){0}
                                               : film_of_answer(puzzle->arena, puzzle, NULL, text);
  if (!film.positions.count || !draw(out, job, film.positions.items, marked))
    text_add_string(out, terminal_wrap(puzzle->arena, text));
}

Value plain_worth_marking(const Job *job, Value cells) {
  const Board *board = job->puzzle->board;
  return value_defined(cells) &&
                 (!board_is_finite(board) || 2 * items_count(cells) <= items_count(board->cells))
             ? cells
             : UNDEFINED;
}

Value plain_differences(const Job *job, const Result *result) {
  Puzzle *puzzle = job->puzzle;
  if (!result->answer.text || !result->other.text || puzzle->question->is_play || !puzzle->board)
    return UNDEFINED;
  Verdict first = check_answer(puzzle, result->answer.text),
          second = check_answer(puzzle, result->other.text);
  if (!first.valid || !second.valid)
    return UNDEFINED;
  Scene scene = scene_guessed(puzzle, &first.world);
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

static void write_differences(Text *out, const Job *job, const Result *result, Value cells) {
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
    text_add(out, "%s.\n", text.chars);
}

static void write_answers(Text *out, const Job *job, const Result *result) {
  const Answer *answers[] = {&result->answer, &result->other};
  const char *headings[] = {
      result->status == STATUS_UNKNOWN ? "The best answer so far:" : "Answer:", "Another:"};
  Value cells = plain_differences(job, result);
  for (int i = 0; i < COUNT_OF(answers) && answers[i]->text; i++) {
    plain_write_answer(out, job, headings[i], answers[i]->text, plain_worth_marking(job, cells));
    if (value_defined(answers[i]->shown))
      text_add(out, "It shows: %s\n", report_shown(job, answers[i]->shown));
  }
  if (result->answer.text && result->other.text)
    write_differences(out, job, result, cells);
}

void plain_write_result(Text *out, const Job *job, const Result *result) {
  if (job_reprieve(job) && result->start) {
    text_add_string(out, "The hardest position:\n");
    draw(out, job, result->start, UNDEFINED);
    plain_write_data(out, "As a level:", level_of_result(out->arena, job, result));
  }
  write_answers(out, job, result);
  for (int i = 0; result->has_layers && i < result->layers.count; i++)
    text_add(out, "%6d  %" PRId64 "\n", i, result->layers.items[i]);
  for (int i = 0; result->has_table && i < result->table.count; i++)
    text_add(out, "%6s  %s\n", report_row(job, result->table.items[i].value),
             result->table.items[i].count);
  text_add(out, "%s\n", report_summary(job, result, false));
  evidence_write(out, "", result);
  for (int i = 0; i < result->clash.count; i++)
    text_add(out, "%s  %s\n",
             i                         ? ""
             : result->clash.count > 1 ? "These rules cannot all hold:\n"
                                       : "This rule cannot hold:\n",
             result->clash.items[i]);
}
