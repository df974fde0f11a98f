//===- CheckSites.cpp - Where the checks of a module are ------------------===//

#include "CheckSites.h"

#include "pare/Support/Checks.h"
#include "pare/Support/Loops.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"

using namespace mlir;
using namespace mlir::pare;

static Block *getFailingSide(Operation *branch, Check check) {
  return branch->getSuccessor(check.passesIf ? 1 : 0);
}

/// Follows the failing side of a branch to its end.
static void describeFailure(Block *block, CheckSite &site) {
  site.message = "a branch to a trap";
  for (;; block = block->getSuccessor(0)) {
    for (auto call : block->getOps<CallOpInterface>())
      if (auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
        site.message = "a branch to @" +
                       llvm::demangle(name.getLeafReference().getValue());
    auto check = dyn_cast_if_present<cf::AssertOp>(block->back().getPrevNode());
    if (check && matchPattern(check.getArg(), m_Zero())) {
      site.message = check.getMsg();
      site.failure = check;
      return;
    }
    site.failure = &block->back();
    if (block->hasNoSuccessors())
      return;
  }
}

/// Passes give a guard the location of the loop whose versions it chooses from.
/// Canonicalization may swap its arms.
static bool isFallback(Operation *loop) {
  auto guard = dyn_cast<scf::IfOp>(loop->getParentOp());
  return guard && guard.getLoc() == loop->getLoc() &&
         loop->hasAttr(kFinalAttrName);
}

static void collect(Region &region, const CheckSite &outer,
                    std::vector<CheckSite> &sites);

/// `site` says whether `op` is in a loop or in a fallback.
static void collect(Operation *op, CheckSite site,
                    std::vector<CheckSite> &sites) {
  if (std::optional<Check> check = Check::match(op)) {
    site.op = op;
    site.condition = check->condition->get();
    site.expected = check->passesIf;
    APInt value;
    site.isFolded = matchPattern(site.condition, m_ConstantInt(&value)) &&
                    value.isOne() == site.expected;
    if (auto assertion = dyn_cast<cf::AssertOp>(op))
      site.message = assertion.getMsg();
    else
      describeFailure(getFailingSide(op, *check), site);
    return sites.push_back(std::move(site));
  }
  if (isa<LoopLikeOpInterface>(op)) {
    site.isInLoop = true;
    site.isInFallback |= isFallback(op);
  }
  for (Region &region : op->getRegions())
    if (!region.empty())
      collect(region, site, sites);
}

static void collect(Region &region, const CheckSite &outer,
                    std::vector<CheckSite> &sites) {
  for (auto scc = llvm::scc_begin(&region.front()); !scc.isAtEnd(); ++scc) {
    CheckSite site = outer;
    site.isInLoop |= scc.hasCycle();
    for (Block *block : *scc)
      for (Operation &op : *block)
        collect(&op, site, sites);
  }
}

std::vector<CheckSite> pare::findCheckSites(Operation *root) {
  std::vector<CheckSite> sites;
  collect(root, {}, sites);
  DenseSet<Operation *> failures;
  for (const CheckSite &site : sites)
    failures.insert(site.failure);
  llvm::erase_if(
      sites, [&](const CheckSite &site) { return failures.contains(site.op); });
  return sites;
}

DenseSet<Location>
pare::findUnguardedCode(Operation *root,
                        function_ref<bool(Operation *)> isKnown) {
  DenseSet<Location> code;
  root->walk([&](Region *region) {
    llvm::SmallSetVector<Block *, 8> reached;
    if (!region->empty())
      reached.insert(&region->front());
    for (size_t i = 0; i < reached.size(); ++i) {
      for (Operation &op : *reached[i]) {
        code.insert(op.getLoc());
        std::optional<Check> check = Check::match(&op);
        for (Block *next : op.getSuccessors())
          if (!check || !isKnown(&op) || next != getFailingSide(&op, *check))
            reached.insert(next);
      }
    }
  });
  return code;
}
