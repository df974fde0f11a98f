//===- Call.c - A call from C that survives a failed check ----------------===//
//
// A forced unwind runs the landing pad of each frame. That of the function that
// entered the call does not resume, which ends it.
//
//===----------------------------------------------------------------------===//

#include "Call.h"

#include "Allocator.h"

_Static_assert(sizeof(PareCall) <= PareCallSize, "compiled code makes room");

static _Unwind_Reason_Code goOn(int version, _Unwind_Action actions,
                                _Unwind_Exception_Class kind,
                                struct _Unwind_Exception *exception,
                                struct _Unwind_Context *context, void *call) {
  (void)version, (void)actions, (void)kind;
  (void)exception, (void)context, (void)call;
  return _URC_NO_REASON;
}

static void unwind(PareCall *call) {
  call->exception = (struct _Unwind_Exception){0};
  _Unwind_ForcedUnwind(&call->exception, goOn, call);
}

void pare_enter_call(PareCall *call, PareError *error) {
  call->unwind = unwind;
  call->error = error;
  call->outer = pare_current_call;
  call->buffers = NULL;
  call->numBuffers = call->capacity = 0;
  pare_current_call = call;
}

void pare_leave_call(PareCall *call, bool hasFailed) {
  pare_current_call = call->outer;
  if (!call->buffers)
    return;
  for (size_t i = 0; hasFailed && i < call->numBuffers; ++i)
    releaseMemory(call->buffers[i]);
  free((void *)call->buffers);
}

PareCall *pare_swap_call(PareCall *call) {
  PareCall *before = pare_current_call;
  pare_current_call = call;
  return before;
}

void *pare_claim_buffer(const PareCall *call, void *memory) {
  for (size_t i = call->numBuffers; i-- > 0;)
    if (call->buffers[i] == memory)
      return memory;
  return NULL;
}

void pare_free_buffer(void *memory) { releaseMemory(memory); }

void pare_keep_buffers(void) {
  for (PareCall *call = pare_current_call; call; call = call->outer)
    call->numBuffers = 0;
}
