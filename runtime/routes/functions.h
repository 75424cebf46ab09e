// The kernel functions that the engines for routes call: id, name and purpose.
#ifndef PZ_ROUTE_FUNCTIONS_H
#define PZ_ROUTE_FUNCTIONS_H

#define PZ_ROUTE_FUNCTIONS(X)

#endif
