// Fakes counts, since two billion real references take too long.

#include "pare/Objects.h"

/// Lets `object` gain `room` more references, and no more.
void leaveRoom(PareObject *object, int32_t room) {
  object->count = INT32_MAX - room;
}

void retainFromC(PareObject *object) { pare_rc_retain(object); }
