//===- Reuse.cpp - Rebuild dead variants in place -------------------------===//
//
// Each `rc.unpack` offers its memory to the constructors of its size that it
// dominates, outside loops. Those that would leave most fields unchanged choose
// first, and an offer can be taken once on each path.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/RC/Transforms/Passes.h"

#include "Unpack.h"
#include "pare/Dialect/RC/IR/Resources.h"
#include "pare/Support/Actions.h"
#include "pare/Support/Forks.h"
#include "pare/Support/Remarks.h"

#include <map>

namespace mlir::pare {
#define GEN_PASS_DEF_RCREUSEPASS
#include "pare/Dialect/RC/Transforms/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static constexpr Remarks remarks("rc-reuse");
static constexpr unsigned kMaxOps = 4096;
static constexpr size_t kMaxCandidates = 64;

namespace {
/// The branches on the way to an op, each with the arm that is taken.
using Route = SmallVector<std::pair<Operation *, unsigned>, 4>;

struct Candidate {
  NewOp op;
  Route route;
  /// Present if it is the same constructor.
  std::optional<SmallVector<int32_t>> unchanged;
  bool isChosen = false;
};

class Offer {
public:
  Offer(UnpackOp unpack, Layouts &layouts);

  bool mayChoose(const Candidate &candidate) const;
  /// Passes the token to the chosen candidates, and frees it on other paths.
  void handOut();

  UnpackOp unpack;
  SmallVector<Candidate, 0> candidates;

private:
  void search(Operation *first, Route &route);
  void freeElsewhere(Value token, ArrayRef<const Candidate *> chosen,
                     size_t depth);

  Layouts *layouts;
  unsigned size;
  unsigned opsLeft = kMaxOps;
};

struct RCReuse : pare::impl::RCReusePassBase<RCReuse> {
  void runOnOperation() override;
};
} // namespace

/// The blocks that `op` chooses between, if nothing else leads to them. An arm
/// that is left out is null.
static SmallVector<Block *> getArms(Operation *op) {
  if (isFork(op) && llvm::all_of(op->getRegions(), [](Region &arm) {
        return arm.empty() || arm.hasOneBlock();
      }))
    return llvm::map_to_vector(op->getRegions(), [](Region &arm) {
      return arm.empty() ? nullptr : &arm.front();
    });
  if (llvm::all_of(op->getSuccessors(),
                   std::mem_fn(&Block::getSinglePredecessor)))
    return llvm::to_vector(op->getSuccessors());
  return {};
}

static std::optional<SmallVector<int32_t>> findUnchanged(UnpackOp old,
                                                         NewOp made) {
  if (old.getObject().getType() != made.getType() ||
      old.getConstructor() != made.getConstructor())
    return std::nullopt;
  SmallVector<int32_t> unchanged;
  for (auto [position, value] : llvm::enumerate(made.getFields()))
    if (auto field = value.getDefiningOp<FieldOp>();
        field && field.getObject() == old.getObject() &&
        field.getPosition() == position)
      unchanged.push_back(static_cast<int32_t>(position));
  return unchanged;
}

Offer::Offer(UnpackOp unpack, Layouts &layouts)
    : unpack(unpack), layouts(&layouts),
      size(layouts
               .get(unpack.getObject().getType(), unpack.getConstructor(),
                    unpack)
               .size) {
  Route route;
  if (size > kHeaderSize)
    search(unpack->getNextNode(), route);
}

void Offer::search(Operation *first, Route &route) {
  for (Operation *op = first;
       op && opsLeft != 0 && candidates.size() < kMaxCandidates;
       op = op->getNextNode()) {
    --opsLeft;
    if (auto made = dyn_cast<NewOp>(op);
        made && !made.getToken() && !made.getOnStack() &&
        isPlainObject(made, *layouts) &&
        layouts->get(made.getFields().getTypes(), made).size == size)
      candidates.push_back({made, route, findUnchanged(unpack, made)});
    for (auto [number, arm] : llvm::enumerate(getArms(op))) {
      route.emplace_back(op, number);
      if (arm)
        search(&arm->front(), route);
      route.pop_back();
    }
  }
}

static bool areExclusive(const Route &a, const Route &b) {
  auto [left, right] = llvm::mismatch(a, b);
  return left != a.end() && right != b.end() && left->first == right->first;
}

bool Offer::mayChoose(const Candidate &candidate) const {
  return llvm::all_of(candidates, [&](const Candidate &other) {
    return !other.isChosen || areExclusive(candidate.route, other.route);
  });
}

/// The routes of `chosen` agree up to `depth`, and so in their next branch.
void Offer::freeElsewhere(Value token, ArrayRef<const Candidate *> chosen,
                          size_t depth) {
  if (chosen.front()->route.size() == depth)
    return;
  Operation *branch = chosen.front()->route[depth].first;
  if (isFork(branch))
    fillEmptyArms(branch);
  for (auto [number, arm] : llvm::enumerate(getArms(branch))) {
    auto inside =
        llvm::filter_to_vector(chosen, [&](const Candidate *candidate) {
          return candidate->route[depth].second == number;
        });
    auto builder = OpBuilder::atBlockBegin(arm);
    if (inside.empty())
      FreeOp::create(builder, token.getLoc(), token);
    else
      freeElsewhere(token, inside, depth + 1);
  }
}

void Offer::handOut() {
  SmallVector<const Candidate *> chosen;
  for (const Candidate &candidate : candidates)
    if (candidate.isChosen)
      chosen.push_back(&candidate);
  if (chosen.empty())
    return;
  Value token =
      replaceResults(unpack, TokenType::get(unpack.getContext(), size))
          ->getResult(0);
  for (const Candidate *candidate : chosen) {
    NewOp made = candidate->op;
    made.getTokenMutable().assign(token);
    made.setUnchanged(candidate->unchanged);
  }
  freeElsewhere(token, chosen, 0);
}

void RCReuse::runOnOperation() {
  SymbolTableCollection symbols;
  Layouts layouts(&symbols);
  expandMatches(getOperation(), layouts);
  Holders(getOperation()).pinReleases(getOperation());
  SmallVector<ReleaseOp> releases;
  getOperation()->walk([&](ReleaseOp release) { releases.push_back(release); });
  Unpacker unpacker(layouts);
  for (ReleaseOp release : releases)
    if (mayRewrite(release, "specialize a release"))
      unpacker.specialize(release);
  numUnpacked += unpacker.numUnpacked;
  numCancelled += unpacker.numCancelled;

  std::vector<Offer> offers;
  // Inlining may have brought a constructor to an earlier run's release.
  getOperation()->walk([&](UnpackOp unpack) {
    if (!unpack.getToken())
      offers.emplace_back(unpack, layouts);
  });
  // A better match comes first, and otherwise the memory that died last.
  std::map<size_t, SmallVector<std::pair<Offer *, Candidate *>>, std::greater<>>
      ranked;
  for (Offer &offer : llvm::reverse(offers))
    for (Candidate &candidate : offer.candidates)
      ranked[candidate.unchanged ? 1 + candidate.unchanged->size() : 0]
          .emplace_back(&offer, &candidate);
  DenseSet<Operation *> served;
  for (auto &[rank, pairs] : ranked) {
    for (auto [offer, candidate] : pairs) {
      if (!offer->mayChoose(*candidate) ||
          !served.insert(candidate->op).second ||
          !mayRewrite(candidate->op, "reuse an object"))
        continue;
      candidate->isChosen = true;
      ++numReused;
      numUnchanged += rank == 0 ? 0 : rank - 1;
      remarks.passed(
          candidate->op, "Reused",
          "this object is built in place of a dead one, if that was unshared");
    }
  }
  for (Offer &offer : offers)
    offer.handOut();
  getOperation()->walk([&](NewOp made) {
    if (!made.getFields().empty() && !made.getToken() && !isImplicit(made) &&
        isa<RefType>(made.getType()))
      remarks.missed(
          made, "Allocates",
          "no matched object of this size is free to be reused here");
  });
}
