//===- Operands.cpp - Values worth computing once, into a buffer ----------===//

#include "Analysis/Polyhedral/Operands.h"

#include "pare/Support/Speculation.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

bool poly::isDense(Type type) {
  return type.isIndex() || (type.isIntOrFloat() &&
                            llvm::is_contained({8U, 16U, 32U, 64U},
                                               type.getIntOrFloatBitWidth()));
}

Operands poly::findOperands(const Statement &statement,
                            function_ref<bool(unsigned access)> isUsable) {
  DenseMap<Value, Operand> candidates;
  for (auto [position, access] : llvm::enumerate(statement.accesses)) {
    if (access.isWrite || access.scope != statement.scope ||
        !access.isAffine() || !isUsable(position))
      continue;
    Value value = access.op->getResult(0);
    if (!isDense(value.getType()))
      continue;
    candidates[value].value = value;
    candidates[value].reads.insert(&access);
  }

  Value outermost = statement.scope->counters.front().inductionVariable;
  Loop root(outermost.getParentBlock()->getParentOp());
  auto isKnown = [&](Value value) {
    // Between neighbouring nests, a statement has ops outside its loops.
    return candidates.contains(value) ||
           (!root.defines(value) &&
            !llvm::is_contained(statement.ops, value.getDefiningOp()));
  };
  SetVector<Value> largest;
  for (Operation *op : statement.ops) {
    if (op->getNumResults() == 1 && candidates.contains(op->getResult(0)))
      continue;
    if (op->getNumResults() != 1 || !isFunctionOfOperands(op) ||
        !isDense(op->getResult(0).getType()) ||
        !llvm::all_of(op->getOperands(), isKnown)) {
      op->walk([&](Operation *user) {
        for (Value value : user->getOperands())
          if (candidates.contains(value))
            largest.insert(value);
      });
      continue;
    }
    Operand operand{op->getResult(0), {}, {}};
    for (Value value : op->getOperands()) {
      if (auto part = candidates.find(value); part != candidates.end()) {
        operand.reads.insert_range(part->second.reads);
        operand.ops.insert_range(part->second.ops);
      }
    }
    operand.ops.insert(op);
    candidates[operand.value] = operand;
  }
  return llvm::map_to_vector<0>(
      largest, [&](Value value) { return candidates.at(value); });
}

std::optional<DeepOperand> poly::findDeepOperand(const Statement &statement,
                                                 const Access &read,
                                                 const isl::map &pairs) {
  if (!read.isExact() || llvm::any_of(statement.accesses, [&](auto &other) {
        return other.isWrite && other.buffer == read.buffer;
      }))
    return std::nullopt;
  SmallVector<unsigned> moving;
  for (auto [dim, subscript] : llvm::enumerate(read.subscripts))
    if (llvm::any_of(llvm::drop_begin(read.scope->counters,
                                      statement.scope->counters.size()),
                     [&](const Counter &counter) {
                       return !subscript.involves_param(counter.id).is_false();
                     }))
      moving.push_back(dim);
  if (moving.size() != 1)
    return std::nullopt;
  isl::map line = isl::manage(isl_map_project_out(
      read.relation.copy(), isl_dim_out, moving.front(), 1));
  if (!pairs.apply_domain(line)
           .apply_range(line)
           .is_subset(line.range().identity())
           .is_true())
    return std::nullopt;
  isl::set elements = read.relation.range();
  int dim = static_cast<int>(moving.front());
  return DeepOperand{&read, moving.front(), elements.dim_min(dim).coalesce(),
                     elements.dim_max(dim).coalesce()};
}
