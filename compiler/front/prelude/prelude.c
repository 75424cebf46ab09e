#include "compiler/front/prelude/prelude.h"

__asm__(".pushsection .rodata\n"
        ".global prelude_text\n"
        "prelude_text:\n"
        ".incbin \"compiler/front/prelude/prelude.pz\"\n"
        ".byte 0\n"
        ".popsection\n");
