#include "app/notices.h"

#define NOTICES(X)                                                                                 \
  X(pz, "pz", "LICENSE")                                                                           \
  X(cadical, "CaDiCaL", "notices/cadical.txt")                                                     \
  X(jansson, "Jansson", "notices/jansson.txt")                                                     \
  X(expat, "Expat", "notices/expat.txt")                                                           \
  X(utf8proc, "utf8proc", "notices/utf8proc.txt")                                                  \
  X(nauty, "nauty", "notices/nauty.txt")                                                           \
  X(apache, "The Apache License", "notices/Apache-2.0.txt")                                        \
  X(gmp, "GMP", "notices/gmp.txt")                                                                 \
  X(lgpl, "The GNU Lesser General Public License", "notices/LGPL-3.txt")                           \
  X(gpl, "The GNU General Public License", "notices/GPL-3.txt")

#define X(id, title, path)                                                                         \
  extern const char notice_##id[];                                                                 \
  __asm__(".pushsection .rodata\n"                                                                 \
          "notice_" #id ":\n"                                                                      \
          ".incbin \"" path "\"\n"                                                                 \
          ".byte 0\n"                                                                              \
          ".popsection\n");
NOTICES(X)
#undef X

void notices_print(FILE *out) {
  fputs(
      "This program is pz, linked with CaDiCaL, Jansson, Expat, utf8proc, nauty and GMP. GMP and\n"
      "its use are covered by the GNU Lesser General Public License, version 3 or later. GCC's\n"
      "runtime libraries are linked in under the GCC Runtime Library Exception.\n",
      out);
#define X(id, title, path) fprintf(out, "\n==== %s ====\n\n%s", title, notice_##id);
  NOTICES(X)
#undef X
}
