//===- Compilation.h - A source, its options and its code -------*- C++ -*-===//

#ifndef PARE_PYTHON_NATIVE_COMPILER_COMPILATION_H
#define PARE_PYTHON_NATIVE_COMPILER_COMPILATION_H

#include "Parameter.h"
#include "pare/Objects.h"

#include <functional>
#include <memory>
#include <mutex>

namespace pare::python {

struct Signature {
  PareFunction function;
  std::string name;
  std::vector<Parameter> parameters, results;
};

/// Functions and objects share it. Its methods need the GIL, which the long
/// ones release. Each of those has a context of its own, so none keeps memory.
class Compilation {
public:
  Compilation(std::string name, std::string source, bool isAtomic);
  ~Compilation();

  /// Adds the compiler's warnings to `diagnostics`.
  std::vector<Signature> load(nb::list &diagnostics);
  Signature loadStrided(const std::string &function,
                        const std::vector<unsigned> &positions);

  /// Returns the text of the optimized module.
  std::string optimize(PassReports &reports) const;
  std::string emit(PareCode code) const;
  /// Returns the text, and adds a tuple for each note to `notes`.
  std::string explain(nb::list &notes) const;

  /// Releases `object` as soon as no call may be using its count.
  void release(PareObject *object);
  void releaseDeferred();

  PareCompileOptions options = pareCompileOptionsCreate();
  const bool isAtomic;
  bool hasGlobalObjects = false, mayWriteCells = false, mayPrint = false;
  /// Held, without the GIL, by a call that may share objects with another.
  std::recursive_mutex counts;

private:
  nb::list withContext(const std::function<bool(MlirContext)> &work) const;
  nb::list withModule(const std::function<bool(MlirModule)> &work) const;
  std::vector<Signature>
  load(const std::function<PareProgram(MlirModule)> &create,
       nb::list &diagnostics);
  std::vector<Signature> describe(PareProgram program) const;

  const std::string name, source;
  std::vector<PareProgram> programs;
  std::vector<PareObject *> deferred;
};

} // namespace pare::python

#endif // PARE_PYTHON_NATIVE_COMPILER_COMPILATION_H
