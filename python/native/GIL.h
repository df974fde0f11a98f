//===- GIL.h - Working without the GIL --------------------------*- C++ -*-===//

#ifndef PARE_PYTHON_NATIVE_GIL_H
#define PARE_PYTHON_NATIVE_GIL_H

#include <nanobind/nanobind.h>

#include <atomic>
#include <optional>
#include <thread>
#include <unistd.h>

namespace pare::python {

/// Releases the GIL while it lives. Python ends a daemon thread that wants it
/// back too late by unwinding, which C++ does not survive, so that thread
/// sleeps.
class WithoutGIL {
public:
  WithoutGIL() : state(PyEval_SaveThread()) {}
  WithoutGIL(const WithoutGIL &) = delete;
  ~WithoutGIL() {
    try {
      restore(state);
    } catch (...) {
      while (true)
        pause();
    }
  }

private:
  /// The compiler must not assume that this never unwinds.
  static inline void (*volatile restore)(PyThreadState *) =
      PyEval_RestoreThread;
  PyThreadState *state;
};

/// The same for work in MLIR, for which the process waits before it destroys
/// LLVM's globals.
class InMLIR {
public:
  InMLIR() {
    [[maybe_unused]] static int once = Py_AtExit([] {
      while (count != 0)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
    ++count;
    released.emplace();
  }
  ~InMLIR() { --count; }

private:
  static inline std::atomic<int> count;
  std::optional<WithoutGIL> released;
};

} // namespace pare::python

#endif // PARE_PYTHON_NATIVE_GIL_H
