//===- InlinePrivate.h - The inlining that --pare-optimize does -*- C++ -*-===//

#ifndef PARE_LIB_PIPELINES_INLINEPRIVATE_H
#define PARE_LIB_PIPELINES_INLINEPRIVATE_H

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// Inlines private functions that are small or called once. Unlike `--inline`,
/// it leaves a recursive function whole, for tail recursion to find.
std::unique_ptr<Pass> createInlinePrivatePass();

} // namespace mlir::pare

#endif // PARE_LIB_PIPELINES_INLINEPRIVATE_H
