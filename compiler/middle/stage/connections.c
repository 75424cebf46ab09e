// Stages `connected`, `component` and `components` as networks.
#include <stdlib.h>

#include "compiler/middle/stage/staged.h"
#include "compiler/middle/term/structure.h"

// A rule often asks for the component of each cell of one set.
typedef struct LastNetwork {
  const Staged *set;
  const Movement *movement;
  Entries cells;
  Links links;
  Term *network;
  struct Likeness *likeness; // lasts as long as the links do
} LastNetwork;

// The network in which neighbours are linked if their keys are equal.
typedef struct Likeness {
  TermList keys;
  Term *network;
} Likeness;

// -1 if the cell is not among them. They are ascending constants.
static int place_among(Entries cells, Value cell) {
  for (int low = 0, high = cells.count; low < high;) {
    int middle = (low + high) / 2, order = value_compare(cells.items[middle].item->value, cell);
    if (order == 0)
      return middle;
    low = order < 0 ? middle + 1 : low;
    high = order < 0 ? high : middle;
  }
  return -1;
}

static void add_moves(Stager *stager, Entries cells, Value movement, Links *arcs) {
  for (int from = 0; from < cells.count && stager_spend(stager, 1); from++) {
    EvalMark mark = eval_mark(stager->eval);
    Value next =
        eval_apply(stager->eval, OP_TARGETS, (Value[]){movement, cells.items[from].item->value}, 2);
    if (!value_defined(next))
      stager_stuck(stager, "a ride in it is too long");
    for (int64_t i = 0; value_defined(next) && i < items_count(next); i++) {
      int to = place_among(cells, items_get(next, i));
      if (to >= 0 && to != from)
        PUSH(stager->arena, *arcs, (Link){from, to, stager->terms->one});
    }
    eval_release(stager->eval, mark);
  }
}

// The links may come and go, but each is between two known cells of the board.
static void add_links(Stager *stager, Entries cells, Entries links, Links *arcs) {
  const Board *board = eval_board(stager->eval);
  for (int i = 0; i < links.count; i++) {
    const Staged *pair = links.items[i].item;
    if (!staged_is_const(pair) || items_count(pair->value) != 2 ||
        !board_has(board, items_get(pair->value, 0)) ||
        !board_has(board, items_get(pair->value, 1))) {
      stager_stuck(stager, "it follows links whose ends are not known cells");
      return;
    }
    Link arc = {place_among(cells, items_get(pair->value, 0)),
                place_among(cells, items_get(pair->value, 1)), links.items[i].guard};
    if (arc.a >= 0 && arc.b >= 0 && arc.a != arc.b)
      PUSH(stager->arena, *arcs, arc);
  }
}

static int64_t pair_of(const Link *arc) {
  return arc->a < arc->b ? (int64_t)arc->a << 32 | arc->b : (int64_t)arc->b << 32 | arc->a;
}

static int compare_arcs(const void *a, const void *b) {
  return (pair_of(a) > pair_of(b)) - (pair_of(a) < pair_of(b));
}

// Is stuck unless every arc is open just when the one back is.
static Links join_arcs(Stager *stager, Links arcs) {
  if (arcs.count)
    qsort(arcs.items, (size_t)arcs.count, sizeof(Link), compare_arcs);
  Links links = {0};
  for (int first = 0, end = 0; first < arcs.count; first = end) {
    Term *ways[] = {stager->terms->zero, stager->terms->zero};
    for (; end < arcs.count && compare_arcs(&arcs.items[first], &arcs.items[end]) == 0; end++) {
      Term **way = &ways[arcs.items[end].a < arcs.items[end].b];
      *way = term_or(stager->terms, *way, arcs.items[end].open);
    }
    if (ways[0] != ways[1])
      stager_stuck(stager, "it follows connections that go only one way");
    PUSH(stager->arena, links, (Link){arcs.items[first].a, arcs.items[first].b, ways[0]});
  }
  return links;
}

static bool have_same_items(Entries a, Entries b) {
  bool are_same = a.count == b.count;
  for (int i = 0; are_same && i < a.count; i++)
    are_same = value_equal(a.items[i].item->value, b.items[i].item->value);
  return are_same;
}

// `ways` is a movement or a list of links.
static const LastNetwork *network_of(Stager *stager, const Staged *set, const Staged *ways) {
  const Movement *movement = staged_type(ways) == VALUE_MOVEMENT ? ways->value.movement : NULL;
  if (staged_type(ways) == VALUE_MOVEMENT && !staged_is_const(ways))
    stager_stuck(stager, "it chooses between movements");
  const LastNetwork *last = stager->last_network;
  if (last && movement && last->set == set && last->movement == movement)
    return last;
  Entries cells = staged_as_set(stager, set, true)->entries;
  TermList members = {0};
  for (int i = 0; i < cells.count; i++) {
    if (!staged_is_const(cells.items[i].item))
      stager_stuck(stager, "it follows connections among cells that are not known");
    PUSH(stager->arena, members, cells.items[i].guard);
  }
  Links arcs = {0};
  bool has_last_links = !stager->stuck && last && movement && last->movement == movement &&
                        have_same_items(last->cells, cells);
  if (!stager->stuck && movement && !has_last_links)
    add_moves(stager, cells, ways->value, &arcs);
  else if (!stager->stuck && !movement)
    add_links(stager, cells, staged_open(stager, ways)->entries, &arcs);
  Links links = has_last_links ? last->links : join_arcs(stager, arcs);
  LastNetwork made = {set,
                      movement,
                      cells,
                      links,
                      term_network(stager->terms, members, links),
                      has_last_links ? last->likeness : NEW(stager->arena, Likeness)};
  return stager->stuck ? NULL
                       : (stager->last_network = arena_copy(stager->arena, &made, sizeof made));
}

// The operand that the members share, if each but the root says that something equals it.
static Term *common_key(const Term *network, int root) {
  int size = network_size(network);
  const Term *first = network->operands[root == 0 && size > 1];
  for (int side = 0; side < 2 && first->op == TERM_EQUAL && size > 2; side++) {
    Term *key = first->operands[side];
    bool is_shared = term_is_true(network->operands[root]) && !term_is_const(key);
    for (int i = 0; i < size && is_shared; i++) {
      const Term *member = network->operands[i];
      is_shared = i == root || (member->op == TERM_EQUAL &&
                                (member->operands[0] == key || member->operands[1] == key));
    }
    if (is_shared)
      return key;
  }
  return NULL;
}

static Term *link_likes(Stager *stager, Links all, TermList keys) {
  Terms *terms = stager->terms;
  TermList members = {0};
  Links links = {0};
  for (int i = 0; i < keys.count; i++)
    PUSH(stager->arena, members, terms->one);
  for (int i = 0; i < all.count; i++) {
    Link link = all.items[i];
    link.open =
        term_and(terms, link.open, term_equal(terms, keys.items[link.a], keys.items[link.b]));
    PUSH(stager->arena, links, link);
  }
  return term_network(terms, members, links);
}

// Among the cells that have the same value as the root, its component is the one that it has where
// all are members and only like neighbours are linked. That network is the same for every root.
static Term *network_for_root(Stager *stager, const LastNetwork *graph, int root) {
  Term *common = common_key(graph->network, root);
  if (!common)
    return graph->network;
  Likeness *likeness = graph->likeness;
  TermList keys = {0};
  for (int i = 0; i < graph->cells.count; i++) {
    const Term *member = graph->network->operands[i];
    PUSH(stager->arena, keys, i == root ? common : member->operands[member->operands[0] == common]);
    if (likeness->network && likeness->keys.items[i] != keys.items[i])
      likeness->network = NULL;
  }
  if (!likeness->network)
    *likeness = (Likeness){keys, link_likes(stager, graph->links, keys)};
  return likeness->network;
}

static const Staged *component_of(Stager *stager, const LastNetwork *graph, const Staged *seed) {
  Terms *terms = stager->terms;
  Entries cells = graph->cells, found = {0};
  int known = staged_is_const(seed) ? place_among(cells, seed->value) : -1;
  Term *network = known < 0 ? graph->network : network_for_root(stager, graph, known);
  for (int root = 0; root < cells.count && stager_spend(stager, 1); root++) {
    Term *is_root = staged_is_const(seed) ? term_const(terms, root == known)
                                          : staged_equal(stager, seed, cells.items[root].item);
    for (int i = 0; i < cells.count && !term_is_false(is_root); i++)
      PUSH(stager->arena, found,
           (Entry){term_and(terms, is_root, term_joined(terms, network, root, i)),
                   cells.items[i].item});
  }
  return staged_collection(stager, (Staged){.kind = STAGED_SET,
                                            .distinct = true,
                                            .ascending = staged_is_const(seed),
                                            .entries = found});
}

static const Staged *components_of(Stager *stager, const LastNetwork *graph) {
  const Staged **parts = NEW_ARRAY(stager->arena, const Staged *, graph->cells.count);
  for (int i = 0; i < graph->cells.count && !stager->stuck; i++)
    parts[i] = component_of(stager, graph, graph->cells.items[i].item);
  return staged_partition(stager, (StagedPartition){graph->cells, parts, graph->network});
}

// Links that depend on the unknowns are no value that the stager has, so their list is taken.
static const Staged *stage_ways(Stager *stager, const Node *node) {
  const Node *meant = node;
  while (meant->kind == NODE_NAME && meant->symbol->kind == SYMBOL_LET && meant->symbol->reads)
    meant = meant->symbol->value;
  if (meant->kind != NODE_OP || meant->op != OP_LINKS)
    return stage_node(stager, node);
  const Staged *links = stage_node(stager, node_kid(meant, 0));
  return links && staged_is_const(links) ? stage_apply(stager, OP_LINKS, &links, 1) : links;
}

const Staged *stage_connections(Stager *stager, const Node *node) {
  int count = node->op == OP_COMPONENT ? 2 : 1;
  const Staged *operands[3] = {0};
  bool constant = true;
  for (int i = 0; i <= count; i++) {
    operands[i] = i < count              ? stage_node(stager, node_kid(node, i))
                  : i < node_count(node) ? stage_ways(stager, node_kid(node, i))
                                         : staged_const(stager, value_movement(&MOVEMENT_WAZIR));
    if (!operands[i])
      return NULL;
    constant &= staged_is_const(operands[i]);
  }
  if (constant)
    return stage_apply(stager, node->op, operands, count + 1);
  const LastNetwork *graph = network_of(stager, operands[0], operands[count]);
  if (!graph)
    return NULL;
  if (node->op == OP_COMPONENTS)
    return components_of(stager, graph);
  return node->op == OP_CONNECTED ? staged_bool(stager, graph->network)
                                  : component_of(stager, graph, operands[1]);
}
