//===- Remarks.cpp - How passes explain themselves ------------------------===//

#include "pare/Support/Remarks.h"

#include "mlir/IR/Remarks.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

static remark::RemarkOpts describe(Operation *op, StringRef category,
                                   StringRef name) {
  auto options = remark::RemarkOpts::name(name).category(category);
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function)
    function = op->getParentOfType<FunctionOpInterface>();
  return function ? options.function(function.getName()) : options;
}

void pare::Remarks::passed(Operation *op, StringRef name,
                           const Twine &message) const {
  remark::passed(op->getLoc(), describe(op, category, name))
      << remark::add("{0}", message.str());
}

void pare::Remarks::missed(Operation *op, StringRef name,
                           const Twine &reason) const {
  remark::missed(op->getLoc(), describe(op, category, name))
      << remark::reason("{0}", reason.str());
}
