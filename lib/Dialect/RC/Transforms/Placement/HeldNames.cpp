//===- HeldNames.cpp - Names for what several paths hold ------------------===//

#include "HeldNames.h"

#include "mlir/Analysis/Presburger/IntegerRelation.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static constexpr size_t kMaxUnknowns = 32;

/// Takes each name as often as every path allows, and says whether that gives
/// up all that they hold.
static bool choose(const Paths &paths, ArrayRef<Value> names,
                   SmallVectorImpl<Value> &chosen) {
  auto left = llvm::map_to_vector(
      paths, [](const Holding *path) { return path->held; });
  auto take = [&](Value name) {
    SmallVector<unsigned *> counts;
    for (auto [path, held] : llvm::zip_equal(paths, left)) {
      const auto *found = path->objects.find(name);
      if (found == path->objects.end())
        return false;
      if (found->second != Holding::kInert)
        counts.push_back(&held[found->second]);
    }
    if (counts.empty() ||
        llvm::any_of(counts, [](const unsigned *count) { return *count == 0; }))
      return false;
    for (unsigned *count : counts)
      --*count;
    return true;
  };
  chosen.clear();
  for (Value name : names)
    while (take(name))
      chosen.push_back(name);
  return llvm::all_of(left, [](ArrayRef<unsigned> held) {
    return llvm::all_of(held, [](unsigned count) { return count == 0; });
  });
}

/// The same where no greedy choice works. How often to take each name is a
/// system of equations, one for each object of each path.
static bool solve(const Paths &paths, SmallVector<Value> names,
                  SmallVectorImpl<Value> &chosen) {
  llvm::erase_if(names, [&](Value name) {
    return llvm::any_of(paths, [&](const Holding *path) {
      return !path->objects.contains(name);
    });
  });
  if (names.empty() || names.size() > kMaxUnknowns)
    return false;
  presburger::IntegerPolyhedron system(
      presburger::PresburgerSpace::getSetSpace(names.size()));
  unsigned most = 0;
  for (const Holding *path : paths) {
    for (auto [object, count] : llvm::enumerate(path->held)) {
      auto row = llvm::map_to_vector(names, [&](Value name) -> int64_t {
        return std::cmp_equal(path->objects.lookup(name), object);
      });
      row.push_back(-static_cast<int64_t>(count));
      system.addEquality(row);
      most = std::max(most, count);
    }
  }
  for (unsigned unknown : llvm::seq(names.size())) {
    system.addBound(presburger::BoundType::LB, unknown, 0);
    system.addBound(presburger::BoundType::UB, unknown, most);
  }
  auto counts = system.findIntegerSample();
  if (!counts)
    return false;
  chosen.clear();
  for (auto [name, count] : llvm::zip_equal(names, *counts))
    chosen.append(static_cast<int64_t>(count), name);
  return true;
}

bool rc::chooseNames(const Paths &paths, ArrayRef<Value> names,
                     SmallVectorImpl<Value> &chosen) {
  return choose(paths, llvm::to_vector(llvm::reverse(names)), chosen) ||
         choose(paths, names, chosen) ||
         solve(paths, llvm::to_vector(names), chosen);
}
