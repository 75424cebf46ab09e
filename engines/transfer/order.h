// An order of the slots that keeps few scopes half decided at any time, whatever the order of the
// declarations. Slots that no rule ties together are taken one component after another.
#ifndef PZ_TRANSFER_ORDER_H
#define PZ_TRANSFER_ORDER_H

#include "engines/transfer/survey.h"

// It has no slots unless it is clearly narrower than the problem's own order.
Ints order_by_scopes(Survey *survey);

#endif
