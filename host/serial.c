#include "host/hosts.h"

const Host SERIAL_HOST = {0};
