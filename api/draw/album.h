// The pictures of one run, for one SVG file or one page of HTML.
//
// Several answers make a gallery. A play on its own is shown move by move.
#ifndef PZ_ALBUM_H
#define PZ_ALBUM_H

#include "api/draw/film.h"
#include "api/draw/svg.h"

enum { ALBUM_MOST_ANSWERS = 500 };

typedef struct {
  Backdrop frame; // all of the picture is in `under`
  const char *caption;
} Panel;

typedef LIST(Panel) Panels;

// Start it as zeros but for the first four members.
typedef struct {
  Arena *arena;
  const char *title; // NULL if there is none
  bool wants_svg, wants_html;
  int count, left_out;
  Panels panels;
  Panels strip;    // the first answer's positions, if it is a play
  Strings players; // the markup of each answer's replay
  Strings captions;
} Album;

bool album_is_full(const Album *album);
void album_add(Album *album, Puzzle *puzzle, const Film *film, const char *caption);

const char *album_svg(const Album *album);
const char *album_html(const Album *album);

// For album_add(): a part of the page that steps through one answer.
const char *album_player(const Scene *scene, const Film *film, Backdrop backdrop);

// The attributes that the root of every picture has.
#define SVG_ROOT_STYLE                                                                             \
  "font-family=\"Helvetica, Arial, 'DejaVu Sans', sans-serif\" text-anchor=\"middle\""

#endif
