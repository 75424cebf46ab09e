#include "compiler/prelude/prelude.h"

__asm__(".pushsection .rodata\n"
        ".global prelude_text\n"
        "prelude_text:\n"
        ".incbin \"compiler/prelude/prelude.pz\"\n"
        ".byte 0\n"
        ".popsection\n");
