//===- Legality.h - When one frame can serve every level --------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_LEGALITY_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_LEGALITY_H

#include "Program.h"

namespace mlir::pare::recursion {

/// Why no call in `function` may give up its frame, if that is so.
std::optional<std::string> findObstacle(FunctionOpInterface function,
                                        Calls &calls);

/// Why `call` may not become a jump to `callee`, whatever follows it.
std::optional<std::string> findObstacle(CallOpInterface call,
                                        FunctionOpInterface caller,
                                        FunctionOpInterface callee);

/// Why no op can be put ahead of each return of `function`, if that is so.
/// `jumps` are the calls that will be gone.
std::optional<std::string>
findObstacleAtReturns(FunctionOpInterface function,
                      const DenseSet<Operation *> &jumps);

/// Why the body of `function` cannot move to another function, if that is so.
std::optional<std::string> findObstacleToMerging(FunctionOpInterface function);

/// The attributes of `function` that its code depends on, and that a function
/// needs in order to take over its body.
DictionaryAttr getAttributesOfBody(FunctionOpInterface function);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_LEGALITY_H
