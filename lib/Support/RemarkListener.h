//===- RemarkListener.h - Remarks as data -----------------------*- C++ -*-===//

#ifndef PARE_LIB_SUPPORT_REMARKLISTENER_H
#define PARE_LIB_SUPPORT_REMARKLISTENER_H

#include "mlir/IR/Location.h"

namespace mlir::pare {

struct Remark {
  Location loc;
  bool isMissed;
  StringRef pass, name, function;
  std::string message;
};

/// While it lives, it takes the place of the context's remark engine. The
/// context has none afterward.
class RemarkListener {
public:
  RemarkListener(MLIRContext &context,
                 std::function<void(const Remark &)> hear);
  RemarkListener(const RemarkListener &) = delete;
  ~RemarkListener();

private:
  MLIRContext &context;
};

} // namespace mlir::pare

#endif // PARE_LIB_SUPPORT_REMARKLISTENER_H
