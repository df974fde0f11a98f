//===- Runtime.h - What compiled programs call --------------------*- C -*-===//

#ifndef PARE_RUNTIME_H
#define PARE_RUNTIME_H

#include "pare/Error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Fails the thread's innermost call, if it is in one. Otherwise it flushes
/// stdout, reports a failed check on stderr, and exits with status 3.
/// `file` is empty if the check has no source location.
__attribute__((cold, noreturn)) void
pare_fail_check(const char *file, uint32_t line, uint32_t column,
                const char *message, size_t length);

typedef struct PareCall PareCall;
enum { PareCallSize = 128 };

/// Has a failed check on this thread fill `error`, which may be null, and
/// unwind. The caller has a landing pad, and `call` is `PareCallSize` bytes of
/// its frame, aligned to 16.
void pare_enter_call(PareCall *call, PareError *error);
void pare_leave_call(PareCall *call, bool hasFailed);

/// Makes `call`, which may be null, the thread's innermost one, and returns the
/// one that was.
PareCall *pare_swap_call(PareCall *call);

/// Returns `memory` if `call` has allocated it as a buffer, and otherwise null.
void *pare_claim_buffer(const PareCall *call, void *memory);

/// Frees what `memref.alloc` has allocated.
void pare_free_buffer(void *memory);

/// Says that the buffers allocated so far may outlive a failed call.
void pare_keep_buffers(void);

/// Flushes stdout, reports that `size` bytes are not to be had, and exits with
/// status 3.
__attribute__((cold, noreturn)) void pare_fail_allocation(size_t size);

/// Has an overflow of the calling thread's stack flush stdout, print a message
/// and exit with status 3. Other faults go to the handler that was there.
void pare_report_stack_overflow(void);

/// Tells the functions of a loaded program where the calling thread's stack
/// ends, in the word that glibc keeps for split stacks.
void pare_limit_stack(void);

/// Has the counts of run-time events printed on stderr when the process exits.
void pare_report_stats_at_exit(void);

typedef enum {
  PareTargetCUDA = 1,
  PareTargetOpenCL,
  PareTargetAuto
} PareTarget;

/// Says what the program was compiled for. Exits with status 1 if that is a
/// device that is missing.
void pare_use_target(PareTarget target);

/// Like `pare_use_target`, but it returns what is wrong, or else null.
const char *pare_try_target(PareTarget target);

/// Has large buffers and arrays allocated in CUDA's managed memory from now on.
void pare_use_managed_memory(void);

/// Whether `address` lies in such an allocation.
bool pare_is_managed(void *address);

/// `offload.available`. Under `--target=auto`, the first call chooses.
bool pare_has_device(void);

/// `offload.tally`, given the number of its outcome.
void pare_count_nest(int32_t outcome);

#ifdef __cplusplus
}
#endif

#endif // PARE_RUNTIME_H
