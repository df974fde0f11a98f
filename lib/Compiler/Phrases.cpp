//===- Phrases.cpp - Values and conditions in the source's words ----------===//

#include "Phrases.h"

#include "pare/Support/Checks.h"
#include "pare/Support/Comparisons.h"

#include "Origins.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"

using namespace mlir;
using namespace mlir::pare;
using Comparison = Claim::Comparison;
using Condition = Claim::Condition;
using Predicate = arith::CmpIPredicate;

/// How deep an expression is spelled out, and how many values a search visits.
static constexpr unsigned kMaxDepth = 8;
static constexpr unsigned kMaxVisits = 64;

std::optional<Comparison> pare::getComparison(Condition claim) {
  Operation *op = claim.value.getDefiningOp();
  std::optional<Predicate> predicate = getPredicate(op);
  if (!predicate)
    return std::nullopt;
  if (!claim.expected)
    predicate = arith::invertPredicate(*predicate);
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  switch (*predicate) {
  case Predicate::sgt:
    return Comparison{Predicate::slt, rhs, lhs};
  case Predicate::sge:
    return Comparison{Predicate::sle, rhs, lhs};
  case Predicate::ugt:
    return Comparison{Predicate::ult, rhs, lhs};
  case Predicate::uge:
    return Comparison{Predicate::ule, rhs, lhs};
  default:
    return Comparison{*predicate, lhs, rhs};
  }
}

/// The claims whose conjunction the op behind `claim` makes it, if it does.
static SmallVector<Condition, 2> split(Condition claim) {
  Operation *op = claim.value.getDefiningOp();
  if (!op || !getElementTypeOrSelf(claim.value).isInteger(1))
    return {};
  if (isa<LLVM::FreezeOp, LLVM::ExpectOp>(op))
    return {{op->getOperand(0), claim.expected}};
  return llvm::map_to_vector<2>(
      Check::split(op, claim.expected), [](Check part) {
        return Condition{part.condition->get(), part.passesIf};
      });
}

SmallVector<Condition> pare::getConjuncts(Condition claim) {
  SmallVector<Condition> conjuncts, pending = {claim};
  for (unsigned visits = 0; !pending.empty(); ++visits) {
    Condition next = pending.pop_back_val();
    SmallVector<Condition, 2> parts = split(next);
    if (parts.empty() || visits >= kMaxVisits)
      conjuncts.push_back(next);
    else
      pending.append(parts.rbegin(), parts.rend());
  }
  return conjuncts;
}

static std::string spellPosition(Location loc, StringRef file) {
  SourcePosition position = getPosition(loc);
  if (position.file.empty())
    return "";
  return (position.file == file ? " at line " : " at " + position.file + ":") +
         std::to_string(position.line);
}

/// Stands for a value of `op` that has neither a name nor a formula.
static std::string point(StringRef what, Operation *op) {
  Location loc = op->getLoc();
  return "<" + what.str() + spellPosition(loc, getPosition(loc).file) + ">";
}

static StringRef getInfix(Operation *op) {
  return llvm::StringSwitch<StringRef>(op->getName().stripDialect())
      .Cases({"addi", "add"}, "+")
      .Cases({"subi", "sub"}, "-")
      .Cases({"muli", "mul"}, "*")
      .Cases({"divsi", "divui", "divs", "divu", "sdiv", "udiv"}, "/")
      .Cases({"remsi", "remui", "rems", "remu", "srem", "urem"}, "mod")
      .Cases({"andi", "and"}, "&")
      .Cases({"ori", "or"}, "|")
      .Default("");
}

/// A size's name may be from any line, and nobody reads imported LLVM IR.
static bool isClearerAsFormula(Value value, StringRef name) {
  Operation *op = value.getDefiningOp();
  if (!op || !isa_and_present<LLVM::LLVMDialect>(op->getDialect()))
    return isa_and_present<memref::DimOp>(op);
  return isNumber(name) &&
         (isa<LLVM::SExtOp, LLVM::ZExtOp, LLVM::FreezeOp>(op) ||
          !getInfix(op).empty());
}

namespace {
/// Spells an expression down to a depth, below which only names are left.
struct Speller {
  unsigned depth = 0;

  std::string spell(Value value, bool isOperand = false) const;
  std::string spell(Condition claim) const;
  std::string spell(AffineExpr expr, affine::AffineApplyOp apply) const;
  std::string spellUnnamed(Value value, bool isOperand) const;
};
} // namespace

std::string Speller::spell(AffineExpr expr, affine::AffineApplyOp apply) const {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return spell(apply.getDimOperands()[dim.getPosition()], true);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return spell(apply.getSymbolOperands()[symbol.getPosition()], true);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return std::to_string(cast<AffineConstantExpr>(expr).getValue());
  bool isSum = expr.getKind() == AffineExprKind::Add;
  auto side = [&](AffineExpr operand) {
    std::string text = spell(operand, apply);
    return !isSum && isa<AffineBinaryOpExpr>(operand) ? "(" + text + ")" : text;
  };
  std::string lhs = side(binary.getLHS()), rhs = side(binary.getRHS());
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return rhs.starts_with('-') ? lhs + " - " + rhs.substr(1)
                                : lhs + " + " + rhs;
  case AffineExprKind::Mul:
    return lhs + " * " + rhs;
  case AffineExprKind::Mod:
    return lhs + " mod " + rhs;
  case AffineExprKind::CeilDiv:
    return lhs + " ceildiv " + rhs;
  default:
    return lhs + " floordiv " + rhs;
  }
}

std::string Speller::spellUnnamed(Value value, bool isOperand) const {
  Operation *op = value.getDefiningOp();
  if (!op) {
    auto argument = cast<BlockArgument>(value);
    Operation *owner = argument.getOwner()->getParentOp();
    if (isa<FunctionOpInterface>(owner) && argument.getOwner()->isEntryBlock())
      return "%arg" + std::to_string(argument.getArgNumber());
    auto loop = dyn_cast<LoopLikeOpInterface>(owner);
    bool isCounter = loop && loop.getSingleInductionVar() == value;
    return point(isCounter ? "counter" : "variable", owner);
  }
  if (depth >= kMaxDepth || op->getNumRegions() > 0 || op->getNumOperands() > 3)
    return point(op->getName().getStringRef(), op);

  Speller inner{depth + 1};
  auto group = [&](const std::string &text) {
    return isOperand ? "(" + text + ")" : text;
  };
  if (isa<vector::StepOp>(op))
    return "<lane>";
  if (DenseIntElementsAttr lanes;
      matchPattern(value, m_Constant(&lanes)) && !lanes.empty())
    return "<" + toString(*lanes.begin(), 10, true) + " ... " +
           toString(lanes.getValues<APInt>()[lanes.size() - 1], 10, true) + ">";
  if (isa<CastOpInterface, LLVM::SExtOp, LLVM::ZExtOp, LLVM::FreezeOp,
          vector::BroadcastOp, vector::ShapeCastOp>(op) &&
      op->getNumOperands() == 1)
    return inner.spell(op->getOperand(0), isOperand);
  if (getPredicate(op) || !split({value, true}).empty() ||
      !split({value, false}).empty())
    return group(inner.spell(Condition{value, true}));
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return group(inner.spell(apply.getMap().getResult(0), apply));
  StringRef infix = op->getNumOperands() == 2 ? getInfix(op) : "";
  SmallVector<std::string> operands;
  for (Value operand : op->getOperands())
    operands.push_back(inner.spell(operand, !infix.empty()));
  if (infix == "+" && operands[1].starts_with('-'))
    return group(operands[0] + " - " + operands[1].substr(1));
  if (!infix.empty())
    return group(llvm::join(operands, (" " + infix + " ").str()));
  return op->getName().stripDialect().str() + "(" + llvm::join(operands, ", ") +
         ")";
}

std::string Speller::spell(Value value, bool isOperand) const {
  if (APInt number; matchPattern(value, m_ConstantInt(&number)))
    return toString(number, 10, /*Signed=*/number.getBitWidth() > 1);
  StringRef name = getSourceName(value);
  if (name.empty() || (depth < kMaxDepth && isClearerAsFormula(value, name)))
    return spellUnnamed(value, isOperand);
  return name.str();
}

/// The op whose overflow flag `value` is, if it is one.
static Operation *getOverflowing(Value value) {
  auto flag = value.getDefiningOp<LLVM::ExtractValueOp>();
  Operation *op = flag ? flag.getContainer().getDefiningOp() : nullptr;
  return op && op->getName().getStringRef().ends_with(".with.overflow")
             ? op
             : nullptr;
}

std::string Speller::spell(Condition claim) const {
  if (std::optional<Comparison> comparison = getComparison(claim)) {
    StringRef relation =
        llvm::StringSwitch<StringRef>(stringifyEnum(comparison->predicate))
            .Case("eq", " == ")
            .Case("ne", " != ")
            .Case("slt", " < ")
            .Case("sle", " <= ")
            .Case("ult", " <u ")
            .Default(" <=u ");
    return spell(comparison->lhs) + relation.str() + spell(comparison->rhs);
  }
  if (Operation *op = getOverflowing(claim.value)) {
    StringRef name = op->getName().getStringRef();
    const char *infix = name.contains("add")   ? " + "
                        : name.contains("sub") ? " - "
                                               : " * ";
    return "that " + spell(op->getOperand(0), true) + infix +
           spell(op->getOperand(1), true) +
           (claim.expected ? " overflows" : " does not overflow");
  }
  Speller inner{depth + 1};
  auto all = claim.value.getDefiningOp<vector::ReductionOp>();
  if (all && all.getKind() == vector::CombiningKind::AND && claim.expected &&
      !all.getAcc())
    return "in each lane " + inner.spell(all.getVector());

  SmallVector<Condition, 2> parts = split(claim);
  SmallVector<Condition, 2> opposites = split({claim.value, !claim.expected});
  if (depth >= kMaxDepth || (parts.empty() && opposites.empty()))
    return (claim.expected ? "" : "not ") + spell(claim.value, !claim.expected);
  if (parts.size() == 1)
    return inner.spell(parts[0]);
  if (parts.size() == 2)
    return "(" + inner.spell(parts[0]) + " and " + inner.spell(parts[1]) + ")";
  auto negate = [&](Condition opposite) {
    return inner.spell(Condition{opposite.value, !opposite.expected});
  };
  return negate(opposites[0]) + " or " + negate(opposites[1]);
}

std::string pare::spell(Value value) { return Speller().spell(value); }
std::string pare::spell(Condition claim) { return Speller().spell(claim); }

static bool isLoad(Operation *op) {
  return hasEffect<MemoryEffects::Read>(op) &&
         llvm::any_of(op->getOperandTypes(),
                      llvm::IsaPred<BaseMemRefType, LLVM::LLVMPointerType>);
}

std::string pare::describeUnknown(Condition claim, StringRef file) {
  llvm::SmallSetVector<Value, 8> values;
  values.insert(claim.value);
  auto mention = [&](Value value) {
    Operation *test = claim.value.getDefiningOp();
    bool isCompared =
        value == claim.value || llvm::is_contained(test->getOperands(), value);
    return isCompared ? spell(value)
                      : "it depends on " + spell(value) + ", which";
  };
  std::string parameter;
  for (unsigned i = 0; i < values.size() && i < kMaxVisits; ++i) {
    Value value = values[i];
    Operation *op = value.getDefiningOp();
    if (!op) {
      Block *block = value.getParentBlock();
      auto function = dyn_cast<FunctionOpInterface>(block->getParentOp());
      if (function && block->isEntryBlock() && parameter.empty() &&
          value.getType().isIntOrIndex())
        parameter = mention(value) + " comes from the callers of @" +
                    llvm::demangle(function.getName());
    } else if (isa<CallOpInterface>(op)) {
      return mention(value) + " comes from a call" +
             spellPosition(op->getLoc(), file);
    } else if (isLoad(op)) {
      return mention(value) + " is loaded from memory" +
             spellPosition(op->getLoc(), file);
    } else if (op->getNumRegions() == 0) {
      values.insert_range(op->getOperands());
    }
  }
  return parameter;
}
