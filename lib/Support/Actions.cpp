//===- Actions.cpp - Rewrites that can be bisected ------------------------===//

#include "pare/Support/Actions.h"

#include "mlir/IR/Action.h"

using namespace mlir;

namespace {
struct RewriteAction : tracing::ActionImpl<RewriteAction> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RewriteAction)
  static constexpr StringLiteral tag = "pare-rewrite";

  RewriteAction(ArrayRef<IRUnit> units, Location loc, StringRef what)
      : ActionImpl(units), loc(loc), what(what) {}

  void print(raw_ostream &os) const override {
    os << '`' << tag << "` " << what << " at " << loc;
  }

  Location loc;
  StringRef what;
};
} // namespace

bool pare::mayRewrite(Operation *op, StringRef what) {
  bool isAllowed = false;
  op->getContext()->executeAction<RewriteAction>([&] { isAllowed = true; },
                                                 {op}, op->getLoc(), what);
  return isAllowed;
}
