//===- Reports.h - Diagnostics, remarks and statistics for Python -*- C++
//-*-===//
//
// They are gathered without the GIL, and become the classes of `pare.reports`.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_PYTHON_NATIVE_REPORTS_H
#define PARE_PYTHON_NATIVE_REPORTS_H

#include "mlir-c/Diagnostics.h"
#include "pare-c/Passes.h"

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>
#include <vector>

namespace pare::python {

namespace nb = nanobind;

inline MlirStringRef toStringRef(std::string_view text) {
  return mlirStringRefCreate(text.data(), text.size());
}

inline std::string toString(MlirStringRef text) {
  return {text.data, text.length};
}

/// An `MlirStringCallback` for a `std::string`.
void appendTo(MlirStringRef part, void *text);

/// Bytes that are no UTF-8 become U+FFFD.
nb::str decode(std::string_view bytes);

/// The class `name` of `pare.reports`.
nb::object getReportClass(const char *name);

[[noreturn]] void raise(nb::handle exception);

struct Position {
  /// The first place in a file that `location` names.
  static Position of(MlirLocation location);
  nb::object toPython() const;

  std::string file;
  int line = 0, column = 0;
};

/// Takes the diagnostics of a context while it lives.
class Diagnostics {
public:
  explicit Diagnostics(MlirContext context);
  Diagnostics(const Diagnostics &) = delete;
  ~Diagnostics();

  nb::list toPython() const;
  /// `kind` names `MLIRError`, or a subclass.
  [[noreturn]] void raise(const char *kind, std::string_view message) const;

  struct Entry {
    MlirDiagnosticSeverity severity;
    Position position;
    std::string message;
    std::vector<Entry> notes;
  };
  std::vector<Entry> entries;

private:
  MlirContext context;
  MlirDiagnosticHandlerID handler;
};

/// What the passes of one run report.
class PassReports {
public:
  PareListener getListener();
  nb::list getRemarks() const;
  /// The values by pass, and then by name.
  nb::dict getStatistics() const;

private:
  struct Remark {
    bool isMissed;
    std::string pass, name, function;
    Position position;
    std::string message;
  };
  struct Statistic {
    std::string pass, name;
    uint64_t value;
  };
  std::vector<Remark> remarks;
  std::vector<Statistic> statistics;
};

} // namespace pare::python

#endif // PARE_PYTHON_NATIVE_REPORTS_H
