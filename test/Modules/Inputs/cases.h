// What the C programs that call a library have in common. They include its
// header first.

#ifndef PARE_TEST_CASES_H
#define PARE_TEST_CASES_H

#include <assert.h>
#include <sanitizer/allocator_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Calls a function of the header, which must fail and say `text`.
#define FAILS(text, function, ...)                                             \
  do {                                                                         \
    PareError error;                                                           \
    assert(!function(__VA_ARGS__, &error));                                    \
    assert(strstr(error.message, text));                                       \
  } while (0)

#define PASSES(function, ...) assert(function(__VA_ARGS__, NULL))

#define RUN(test) run(#test, test)

/// Runs `test`, which must give back all that it allocates. Counting bytes also
/// finds a leak that a stale pointer hides from the sanitizer. The first round
/// lets the C library set itself up.
static inline void run(const char *name, void (*test)(void)) {
  test();
#if __has_feature(address_sanitizer)
  size_t before = __sanitizer_get_current_allocated_bytes();
  test();
  size_t leaked = __sanitizer_get_current_allocated_bytes() - before;
  if (leaked) {
    fprintf(stderr, "%s leaks %zu bytes\n", name, leaked);
    exit(1);
  }
#endif
  pare_rc_check_leaks();
  printf("%s passed\n", name);
}

#endif // PARE_TEST_CASES_H
