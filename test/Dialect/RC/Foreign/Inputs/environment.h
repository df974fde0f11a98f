// What surrounds a program: its arguments, and the functions it only declares.

#ifndef PARE_TEST_ENVIRONMENT_H
#define PARE_TEST_ENVIRONMENT_H

#include "counting.h"

/// Programs `or` into this every payload that they load.
extern int64_t seen;

/// Makes the arguments of a run. Returns false if there is no such world.
bool enterWorld(const char *world, uint64_t seed, Object **x, Object **y);
/// Gives up every reference that the environment still has.
void leaveWorld(void);

#endif
