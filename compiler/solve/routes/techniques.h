// The engines for routes, and the optimisations that can be skipped: id, name and what it does.
#ifndef PZ_ROUTE_TECHNIQUES_H
#define PZ_ROUTE_TECHNIQUES_H

#define PZ_ROUTE_ENGINES(X)

#define PZ_ROUTE_OPTIMISATIONS(X)

#endif
