// The names of the engines for arrangements.
#include "solve/search/engine.h"

const EngineType enumerate_engine = {
    .name = "enumerate",
    .purpose = "filling in the unknowns in order, backing up at a broken rule",
    .form = FORM_SLOTS};
const EngineType cover_engine = {
    .name = "cover",
    .purpose = "exact cover over bit sets, by the item with the fewest options",
    .form = FORM_FORMULA};
const EngineType sweep_engine = {.name = "sweep",
                                 .purpose = "exact cover over bit sets, from one end of the board",
                                 .form = FORM_FORMULA};
const EngineType backtrack_engine = {
    .name = "backtrack", .purpose = "backtracking with propagation", .form = FORM_FORMULA};
const EngineType forward_engine = {
    .name = "forward",
    .purpose = "forward checking, with tables of what each pair of values claims",
    .form = FORM_FORMULA};
const EngineType loops_engine = {
    .name = "loops",
    .purpose = "nested loops over the unknowns, with the rules compiled as they stand",
    .form = FORM_FORMULA};
const EngineType memo_engine = {
    .name = "memo",
    .purpose = "deciding along the board, remembering each remainder's count or best",
    .form = FORM_FORMULA};
const EngineType sat_engine = {
    .name = "sat", .purpose = "clause learning by CaDiCaL", .form = FORM_FORMULA};
