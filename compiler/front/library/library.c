#include "compiler/front/library/library.h"

#include "base/text.h"

extern const char library_angles[];

__asm__(".pushsection .rodata\n"
        "library_angles:\n"
        ".incbin \"compiler/front/library/angles.pz\"\n"
        ".byte 0\n"
        ".popsection\n");

const char *library_find(const char *name) {
  return text_equal(name, "angles.pz") ? library_angles : NULL;
}
