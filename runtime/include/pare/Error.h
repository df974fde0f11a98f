//===- Error.h - A check that failed in a library -----------------*- C -*-===//

#ifndef PARE_ERROR_H
#define PARE_ERROR_H

#include <stddef.h>
#include <stdint.h>

/// Its texts end with a zero, and last until the thread's next failure.
typedef struct {
  /// Empty if the check has no source location.
  const char *file;
  uint32_t line, column;
  const char *message;
  size_t length;
} PareError;

#endif // PARE_ERROR_H
