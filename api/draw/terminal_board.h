// The part of terminal.h that paints a table of squares.
#ifndef PZ_TERMINAL_BOARD_H
#define PZ_TERMINAL_BOARD_H

#include "api/draw/marks.h"
#include "api/draw/terminal.h"

bool terminal_board_fits(const Scene *scene);

// Draws the pieces, routes and marks, and `field` if it is not NULL.
void terminal_board(const Scene *scene, const World *world, const Field *field, Marks marks,
                    TerminalOptions options, Text *text);

#endif
