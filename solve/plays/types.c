// The names of the engines for plays.
#include "solve/search/engine.h"

const EngineType breadth_engine = {
    .name = "breadth", .purpose = "breadth-first search", .form = FORM_SPACE};
const EngineType two_way_engine = {.name = "two-way",
                                   .purpose =
                                       "breadth-first search from the start and from the goal",
                                   .form = FORM_SPACE};
const EngineType depth_engine = {.name = "depth",
                                 .purpose = "depth-first search that remembers its positions",
                                 .form = FORM_SPACE};
const EngineType layers_engine = {
    .name = "layers", .purpose = "counting a layer of positions at a time", .form = FORM_SPACE};
const EngineType graph_engine = {
    .name = "graph",
    .purpose = "Dijkstra's algorithm over a graph of all the positions that it meets",
    .form = FORM_SPACE};
const EngineType cosets_engine = {
    .name = "cosets",
    .purpose = "breadth-first search by tables of how the moves permute the pieces",
    .form = FORM_SPACE};
const EngineType linear_engine = {.name = "linear",
                                  .purpose = "linear equations for how often each move is made",
                                  .form = FORM_SPACE};
const EngineType race_engine = {
    .name = "race",
    .purpose = "breadth-first search, A* and IDA* in turns, by how far each has got",
    .form = FORM_SPACE};
const EngineType astar_engine = {.name = "astar",
                                 .purpose = "A* over lower bounds that are derived from the rules",
                                 .form = FORM_SPACE};
const EngineType ida_engine = {.name = "ida",
                               .purpose = "IDA* over lower bounds that are derived from the rules",
                               .form = FORM_SPACE};
const EngineType bounded_engine = {
    .name = "bounded",
    .purpose = "breadth-first search of the positions that a derived lower bound lets pass",
    .form = FORM_SPACE};
