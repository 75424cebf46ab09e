// A `find` with nothing to choose from leaves a play without a start.
#include "engines/list.h"
#include "tests/unit/unit.h"

TEST(a_play_with_no_start_has_no_answer_by_any_engine) {
  for (EngineId engine = ENGINE_ANY; engine < ENGINES; engine++) {
    Result result = unit_solve(
        arena,
        "board grid(2, 1); piece W moves wazir; start W on a1; goal W.cell == b1; find k in 1..0",
        &(SolveOptions){.backend = BACKEND_INTERP, .engine = engine});
    assert_int_equal(result.status, STATUS_UNSOLVABLE);
  }
}
