#include "compiler/front/syntax/ops.h"

#include "base/text.h"

static const OpInfo INFO[] = {
#define X(id, spelling, form, fewest, most, signature)                                             \
  {spelling, FORM_##form, fewest, most, signature},
    PZ_OPS(X)
#undef X
};

const OpInfo *op_info(Op op) { return &INFO[op]; }

Op op_find(const char *spelling, OpForm form) {
  for (Op op = 0; op < OP_NONE; op++)
    if (INFO[op].form == form && text_equal(INFO[op].spelling, spelling))
      return op;
  return OP_NONE;
}

bool op_is_comparison(Op op) { return op >= OP_EQUAL && op <= OP_NOT_IN; }
