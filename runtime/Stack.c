//===- Stack.c - How a program runs out of stack --------------------------===//

#include "Failure.h"

#include "pare/Runtime.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  HandlerStackSize = 1 << 16,
  /// A frame of code without stack probes may reach this far past the end.
  Overshoot = 1 << 20,
  /// For the frames that do not check, and for unwinding.
  Reserve = 1 << 18
};

/// A fault in this range is one that growing the thread's stack has caused.
static _Thread_local uintptr_t stackEnd;
static _Thread_local size_t stackSize;
static _Thread_local stack_t handlerStack;
static struct sigaction previousAction;

static void handleFault(int signal, siginfo_t *fault, void *context) {
  (void)context;
  uintptr_t offset = (uintptr_t)fault->si_addr - (stackEnd - Overshoot);
  if (stackSize == 0 || fault->si_code <= 0 ||
      offset >= stackSize + Overshoot) {
    sigaction(signal, &previousAction, NULL);
    // A fault happens again by itself, but a signal that was sent does not.
    if (fault->si_code <= 0)
      raise(signal);
    return;
  }
  // Not strictly safe here, but the program's output is worth the attempt.
  fflush(stdout);
  dprintf(STDERR_FILENO,
          "error: stack overflow: the program needs more than %zu KB of stack\n"
          "note: 'pare explain' shows which recursive calls are left, and "
          "'ulimit -s' sets the limit\n",
          stackSize / 1024);
  _exit(FailureStatus);
}

static void installHandler(void) {
  struct sigaction action = {.sa_sigaction = handleFault,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK};
  sigaction(SIGSEGV, &action, &previousAction);
}

static void findStack(void) {
  pthread_attr_t attributes;
  if (stackSize != 0 || pthread_getattr_np(pthread_self(), &attributes) != 0)
    return;
  void *end = NULL;
  pthread_attr_getstack(&attributes, &end, &stackSize);
  pthread_attr_destroy(&attributes);
  stackEnd = (uintptr_t)end;
}

void pare_limit_stack(void) {
#ifdef __x86_64__
  findStack();
  uintptr_t limit =
      stackEnd + (stackSize / 4 < Reserve ? stackSize / 4 : Reserve);
  // A coroutine may run on a stack of its own.
  if ((uintptr_t)__builtin_frame_address(0) - stackEnd > stackSize)
    limit = 0;
  __asm__("movq %0, %%fs:0x70" : : "r"(limit));
#endif
}

void pare_report_stack_overflow(void) {
  findStack();

  sigaltstack(NULL, &handlerStack);
  if (handlerStack.ss_flags & SS_DISABLE) {
    handlerStack = (stack_t){.ss_sp = malloc(HandlerStackSize),
                             .ss_size = HandlerStackSize};
    sigaltstack(&handlerStack, NULL);
  }
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, installHandler);
}
