//===- Failure.h - How a program fails ----------------------------*- C -*-===//

#ifndef PARE_RUNTIME_FAILURE_H
#define PARE_RUNTIME_FAILURE_H

/// The exit status after a failed check, or a lack of memory or of stack.
enum { FailureStatus = 3 };

#endif // PARE_RUNTIME_FAILURE_H
