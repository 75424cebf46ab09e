// The names of the engines for routes.
#include "solve/search/engine.h"

const EngineType steps_engine = {
    .name = "steps", .purpose = "depth-first search, a step at a time", .form = FORM_ROUTE};
const EngineType edges_engine = {.name = "edges",
                                 .purpose =
                                     "deciding the edges of a tour, and following forced moves",
                                 .form = FORM_ROUTE};
const EngineType rotation_engine = {
    .name = "rotation",
    .purpose = "Warnsdorff's order, turning the path round where it is stuck",
    .form = FORM_ROUTE};
const EngineType frontier_engine = {.name = "frontier",
                                    .purpose =
                                        "dynamic programming over a frontier that sweeps the board",
                                    .form = FORM_ROUTE};
const EngineType walks_engine = {.name = "walks",
                                 .purpose = "counting the walks to each cell, a move at a time",
                                 .form = FORM_ROUTE};
const EngineType lines_engine = {.name = "lines",
                                 .purpose =
                                     "choosing the lines that cover the cells, then linking them",
                                 .form = FORM_ROUTE};
