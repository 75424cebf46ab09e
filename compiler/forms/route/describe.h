// Puts into words what has been derived of a puzzle's routes.
#ifndef PZ_ROUTE_DESCRIBE_H
#define PZ_ROUTE_DESCRIBE_H

#include "compiler/forms/route/filter.h"

// The lines are in the puzzle's arena. There are none unless the form is built.
Strings route_form_describe(const RouteForm *form, const Filter *filter);

#endif
