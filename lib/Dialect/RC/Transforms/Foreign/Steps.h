//===- Steps.h - Pairing on foreign objects ---------------------*- C++ -*-===//
//
// Each step reads the facts of one region and plans changes. None makes any
// path update counts more often.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_STEPS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_STEPS_H

#include "Rewriter.h"

namespace mlir::pare::rc::foreign {

/// Runs the steps on each function below `root`, callees first.
void pairObjects(Operation *root, Tally &tally);

/// Removes casts, and ops on null, undefined and inert objects.
void removeInert(Facts &facts, Rewriter &rewriter);
/// Moves an op on a block argument onto the edges where that is not null.
void skipNullEdges(Facts &facts, Rewriter &rewriter);

/// Cancels or gives up the handshakes that hand a result to a caller.
void simplifyHandshakes(Facts &facts, Rewriter &rewriter);
/// Turns autoreleases into releases, and removes empty pools.
void simplifyPools(Facts &facts, Rewriter &rewriter);
/// Forwards loads of weak slots, and removes slots that are never loaded.
void simplifyWeak(Facts &facts, Rewriter &rewriter);

/// Removes the retains and releases of one object that balance on every path.
void cancelPairs(Facts &facts, Rewriter &rewriter);
/// Says why the retains that are left have to stay.
void explainRetains(Facts &facts);

/// Removes those that balance across block arguments.
void cancelWebs(Facts &facts, Rewriter &rewriter);
/// Does so as far as nothing may release, and retains where that ends.
void cutWebs(Facts &facts, Rewriter &rewriter);
/// Removes the webs of all of `releases`, or fails and removes none.
LogicalResult cancelWebsOf(ArrayRef<Operation *> releases, Facts &facts,
                           Rewriter &rewriter);
/// Whether each release only undoes a retain, if nothing else releases.
bool areAllReleasesPaired(Facts &facts);

/// Frees pairs within a block by delaying the releases inside them.
void delayReleases(Facts &facts, Rewriter &rewriter);
/// Brings the ends of a pair that stays together, within their blocks.
void tightenPairs(Facts &facts);

/// Cancels a pair on some paths by moving its ends into the other branches.
void movePairs(Facts &facts, Rewriter &rewriter);
/// Cancels a release with the retain that comes next on every path.
void mergePairs(Facts &facts, Rewriter &rewriter);
/// Does so on some paths only, which lifts pairs out of loops.
void hoistPairs(Facts &facts, Rewriter &rewriter);
/// The back edges of loops that only a test at their top keeps from that.
SmallVector<unsigned> findLoopsToRotate(Facts &facts);
/// Copies the tests of those loops to their ends. Says whether any changed.
bool rotateLoops(const FlowGraph &graph, ArrayRef<unsigned> backEdges,
                 Tally &tally);

/// What the body of a function does. With `ignoresReleases`, its own releases
/// are taken to destroy nothing.
Summary summarize(Facts &facts, bool ignoresReleases);

} // namespace mlir::pare::rc::foreign

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_STEPS_H
