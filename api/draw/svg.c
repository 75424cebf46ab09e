#include "api/draw/svg.h"

#include <math.h>
#include <string.h>

#include "api/draw/canvas.h"

// XML allows no control characters, not even as references.
const char *svg_escape(Arena *arena, const char *text) {
  Text escaped = {.arena = arena};
  for (const char *c = text; *c; c++)
    if (strchr("<>&\"'", *c))
      text_add(&escaped, "&#%d;", *c);
    else if (text_starts(c, "\xef\xbf\xbe") || text_starts(c, "\xef\xbf\xbf"))
      c += 2;
    else
      text_add_bytes(&escaped, (unsigned char)*c < ' ' ? " " : c, 1);
  return text_string(&escaped);
}

double svg_units(double cells) { return round(cells * UNIT * 10) / 10 + 0.0; }

void svg_label(Text *text, double x, double y, double size, double room, Colour colour,
               const char *words) {
  const double letter = 0.64; // its width, for a size of 1
  size = round(10 * fmin(size, room / (letter * fmax(1, canvas_width_of(words))))) / 10;
  text_add(text, "<text x=\"%g\" y=\"%g\" font-size=\"%g\" fill=\"#%06x\">%s</text>", x,
           round(10 * (y + 0.36 * size)) / 10, size, colour, svg_escape(text->arena, words));
}
