//===- PlanEmitter.h - Generating the code of a plan ------------*- C++ -*-===//
//
// isl generates one loop at a time. Inside it, the loop's value is a parameter,
// and what is left to scan are the instances that belong to that iteration.
// Each statement is thus emitted once, in the loops that the plan names.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_PLANEMITTER_H
#define PARE_LIB_TRANSFORMS_LOOPS_PLANEMITTER_H

#include "IslEmitter.h"

#include "Analysis/Polyhedral/Plan.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::pare {

/// A place in the generated code.
struct Site {
  /// The instances that run in the current iteration of all enclosing loops.
  isl::union_set instances;
  /// What holds for the parameters here.
  isl::set known;

  /// The values that `dimension` takes here, or a superset.
  isl::set getValues(const poly::Dimension &dimension) const;
  /// The site inside a loop over `dimension`, which stays within `values`.
  Site enter(const poly::Dimension &dimension, const isl::set &values) const;
};

class PlanEmitter {
public:
  PlanEmitter(IslEmitter &emitter, const poly::LoopModel &model)
      : emitter(emitter), model(model) {}
  virtual ~PlanEmitter() = default;

  /// Emits the whole nest into `version`, where the builder inserts.
  void emitNest(const poly::Plans &plans, Operation *version);

  /// Gives the threaded loops of the nest to threads. Returns if there are any.
  bool emitThreads(uint64_t minThreadWork);
  /// Allocates each packing buffer once per nest, or per task of a thread.
  void hoistPacks(Operation *version);
  bool hasVectorized() const { return isVectorized; }
  bool hasJammed() const { return isJammed; }

protected:
  Site getRootSite() const;
  void emit(ArrayRef<poly::Plan> plans, const Site &outer);
  /// Lowers the `affine` ops in `version`, and erases what is unused.
  static void cleanUp(Operation *version);
  /// Only an emitter for a device knows how.
  virtual void emitLaunch(const poly::Plan &plan, const Site &site);
  virtual void finishLoop(scf::ForOp loop, const poly::Plan &plan);

  IslEmitter &emitter;
  const poly::LoopModel &model;

private:
  void emitLoop(const poly::Plan &plan, const Site &site);
  void emitAccumulate(const poly::Plan &plan, const Site &site);
  void emitBranch(const poly::Plan &plan, const Site &site);
  void emitPack(const poly::Plan &plan, const Site &site);
  void emitCopy(const poly::CopyStep &step, const Site &site);
  using ElementsEmitter = function_ref<void(ArrayRef<SmallVector<Value>>)>;
  void scanElements(ArrayRef<const poly::Access *> accesses, const Site &site,
                    ElementsEmitter emitElements,
                    ArrayRef<isl::id> coordinates = {},
                    SmallVector<SmallVector<Value>> found = {});
  void emitInstance(const poly::Statement &statement,
                    ArrayRef<Bounded> counters);
  void bindInnerCounters(const poly::Statement &statement,
                         const poly::Access &access, const IRMapping &copies);
  SmallVector<Value> emitSubscripts(ArrayRef<isl::pw_aff> subscripts,
                                    const isl::set &known);

  struct Pack {
    Value buffer;
    ArrayRef<isl::pw_aff> subscripts;
  };
  DenseMap<Value, Pack> packs;
  SmallVector<std::pair<Operation *, Operation *>> packLifetimes;
  /// The loads and stores of the statement that accumulates.
  DenseMap<const poly::Access *, SmallVector<Operation *, 1>> emittedAccesses;
  DenseMap<const poly::Access *, Value> preloaded;
  llvm::MapVector<Operation *, const poly::Plan *> threadedLoops;
  bool isVectorized = false;
  bool isJammed = false;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_PLANEMITTER_H
