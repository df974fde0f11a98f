//===- Steps.cpp - What is done to the result of a call -------------------===//

#include "Steps.h"

#include "Offset.h"

#include "pare/Dialect/RC/IR/Layout.h"
#include "pare/Interfaces/Interfaces.h"
#include "pare/Support/Combiners.h"
#include "pare/Support/Comparisons.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;
using Form = Step::Form;
using Kind = arith::AtomicRMWKind;

namespace {
/// The ops of a combiner, and an update that has the same identity.
struct Spelling {
  Combiner combiner;
  Kind identity;
  StringRef arith, llvm, index = {};
};
} // namespace

static constexpr Spelling spellings[] = {
    {Combiner::Add, Kind::addi, "arith.addi", "llvm.add", "index.add"},
    {Combiner::Mul, Kind::muli, "arith.muli", "llvm.mul", "index.mul"},
    {Combiner::And, Kind::andi, "arith.andi", "llvm.and", "index.and"},
    {Combiner::Or, Kind::ori, "arith.ori", "llvm.or", "index.or"},
    {Combiner::Xor, Kind::xori, "arith.xori", "llvm.xor", "index.xor"},
    {Combiner::MinS, Kind::mins, "arith.minsi", "llvm.intr.smin", "index.mins"},
    {Combiner::MaxS, Kind::maxs, "arith.maxsi", "llvm.intr.smax", "index.maxs"},
    {Combiner::MinU, Kind::minu, "arith.minui", "llvm.intr.umin", "index.minu"},
    {Combiner::MaxU, Kind::maxu, "arith.maxui", "llvm.intr.umax", "index.maxu"},
    {Combiner::ShrS, Kind::addi, "arith.shrsi", "llvm.ashr", "index.shrs"},
    {Combiner::ShrU, Kind::addi, "arith.shrui", "llvm.lshr", "index.shru"},
    {Combiner::AddF, Kind::addf, "arith.addf", "llvm.fadd"},
    {Combiner::MulF, Kind::mulf, "arith.mulf", "llvm.fmul"},
    {Combiner::MinimumF, Kind::minimumf, "arith.minimumf", "llvm.intr.minimum"},
    {Combiner::MaximumF, Kind::maximumf, "arith.maximumf", "llvm.intr.maximum"},
    {Combiner::MinNumF, Kind::minnumf, "arith.minnumf", "llvm.intr.minnum"},
    {Combiner::MaxNumF, Kind::maxnumf, "arith.maxnumf", "llvm.intr.maxnum"}};

static const Spelling &getSpelling(Combiner combiner) {
  return *llvm::find_if(spellings, [&](const Spelling &spelling) {
    return spelling.combiner == combiner;
  });
}

static Type getLaneType(Type type) {
  return isa<VectorType>(type) ? getElementTypeOrSelf(type) : type;
}

/// Narrower floats may lack the infinities that are identities.
static bool isFloat(Type type) {
  auto lane = dyn_cast<FloatType>(getLaneType(type));
  return lane && lane.getWidth() >= 16;
}

//===----------------------------------------------------------------------===//
// Matching
//===----------------------------------------------------------------------===//

static bool hasFlag(Operation *op, arith::FastMathFlags arithFlag,
                    LLVM::FastmathFlags llvmFlag) {
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op))
    return bitEnumContainsAll(flagged.getFastMathFlagsAttr().getValue(),
                              arithFlag);
  auto flagged = dyn_cast<LLVM::FastmathFlagsInterface>(op);
  return flagged &&
         bitEnumContainsAll(flagged.getFastmathAttr().getValue(), llvmFlag);
}

static bool mayReassociate(Operation *op) {
  return hasFlag(op, arith::FastMathFlags::reassoc,
                 LLVM::FastmathFlags::reassoc);
}

/// The minimum or maximum that `select` is, if it is `a < b ? a : b`.
static std::optional<Combiner> matchExtremum(SelectLikeOpInterface select) {
  Operation *compare = select.getCondition().getDefiningOp();
  std::optional<arith::CmpIPredicate> picksLhs = getPredicate(compare);
  if (!picksLhs ||
      !getIntegerWidth(getLaneType(select.getTrueValue().getType())))
    return std::nullopt;
  Value lhs = compare->getOperand(0);
  Value rhs = compare->getOperand(1);
  std::pair<Value, Value> arms(select.getTrueValue(), select.getFalseValue());
  if (arms == std::pair(rhs, lhs))
    picksLhs = arith::invertPredicate(*picksLhs);
  else if (arms != std::pair(lhs, rhs))
    return std::nullopt;

  using enum arith::CmpIPredicate;
  switch (*picksLhs) {
  case slt:
  case sle:
    return Combiner::MinS;
  case sgt:
  case sge:
    return Combiner::MaxS;
  case ult:
  case ule:
    return Combiner::MinU;
  case ugt:
  case uge:
    return Combiner::MaxU;
  default:
    return std::nullopt;
  }
}

static std::optional<Steps> matchSelect(SelectLikeOpInterface select,
                                        function_ref<bool(Value)> varies) {
  Value start = select.getTrueValue();
  Value term = select.getFalseValue();
  bool isSwapped = varies(term);
  if (varies(start) == isSwapped)
    return std::nullopt;
  if (isSwapped)
    std::swap(start, term);
  Value condition = select.getCondition();
  if (std::optional<Combiner> extremum = matchExtremum(select))
    return Steps{start, {{select.getLoc(), extremum, term}}};
  if (varies(condition) || !condition.getType().isInteger(1))
    return std::nullopt;
  return Steps{start,
               {{select.getLoc(), std::nullopt, term, Form::Plain, condition,
                 /*replacesIf=*/isSwapped}}};
}

static std::optional<Combiner> getCombiner(ArithmeticKind kind) {
  switch (kind) {
  case ArithmeticKind::Add:
    return Combiner::Add;
  case ArithmeticKind::Sub:
    return std::nullopt;
  case ArithmeticKind::Mul:
    return Combiner::Mul;
  case ArithmeticKind::And:
    return Combiner::And;
  case ArithmeticKind::Or:
    return Combiner::Or;
  case ArithmeticKind::Xor:
    return Combiner::Xor;
  }
  llvm_unreachable("unknown kind");
}

static std::optional<Combiner> getCombiner(Operation *op) {
  if (std::optional<ArithmeticKind> kind = getDeclaredArithmetic(op))
    return getCombiner(*kind);
  for (const Spelling &spelling : spellings)
    if (llvm::is_contained({spelling.arith, spelling.llvm, spelling.index},
                           op->getName().getStringRef()))
      return spelling.combiner;
  return std::nullopt;
}

static std::optional<Steps> matchArithmetic(Operation *op,
                                            function_ref<bool(Value)> varies) {
  bool isOnFloats = isFloat(op->getResult(0).getType());
  Combiner add = isOnFloats ? Combiner::AddF : Combiner::Add;
  Combiner multiply = isOnFloats ? Combiner::MulF : Combiner::Mul;
  auto step = [&](Combiner combiner, Value term, Form form = Form::Plain) {
    Step made{op->getLoc(), combiner, term, form};
    made.mayContract = hasFlag(op, arith::FastMathFlags::contract,
                               LLVM::FastmathFlags::contract);
    return made;
  };

  OperandRange operands = op->getOperands();
  std::optional<Combiner> combiner = getCombiner(op);
  if (combiner == add && operands[0] == operands[1])
    return Steps{operands[0], {step(multiply, nullptr, Form::Two)}};
  if (llvm::count_if(operands, varies) != 1)
    return std::nullopt;
  size_t position = llvm::find_if(operands, varies) - operands.begin();
  Value start = operands[position];

  if (isa<arith::NegFOp, LLVM::FNegOp>(op))
    return Steps{start, {step(multiply, nullptr, Form::MinusOne)}};
  if (isa<math::FmaOp, LLVM::FMAOp, LLVM::FMulAddOp>(op) && position != 2)
    return Steps{
        start,
        {step(multiply, operands[1 - position]), step(add, operands[2])}};
  if (operands.size() != 2)
    return std::nullopt;

  Value term = operands[1 - position];
  if (isa<arith::SubIOp, index::SubOp, LLVM::SubOp, arith::SubFOp,
          LLVM::FSubOp>(op) ||
      getDeclaredArithmetic(op) == ArithmeticKind::Sub) {
    if (position == 0)
      return Steps{start, {step(add, term, Form::Negated)}};
    return Steps{start,
                 {step(multiply, nullptr, Form::MinusOne), step(add, term)}};
  }
  if (isa<arith::ShLIOp, index::ShlOp, LLVM::ShlOp>(op) && position == 0)
    return Steps{start, {step(multiply, term, Form::PowerOfTwo)}};
  bool isShift = combiner == Combiner::ShrS || combiner == Combiner::ShrU;
  if (!combiner || (isShift && position != 0))
    return std::nullopt;
  return Steps{start, {step(*combiner, term)}};
}

static std::optional<Steps> matchConstructor(rc::NewOp op,
                                             function_ref<bool(Value)> varies) {
  OperandRange fields = op.getFields();
  auto hole = llvm::find_if(fields, varies);
  if (op.getOnStack() || !isa<rc::RefType>(op.getType()) ||
      rc::Layouts().isResource(op.getType(), op) || hole == fields.end() ||
      llvm::count_if(op->getOperands(), varies) != 1 ||
      !isa<rc::RefType>((*hole).getType()) ||
      !rc::Layouts().isCounted((*hole).getType(), op))
    return std::nullopt;
  Step step{op.getLoc(), Combiner::Construct, op};
  step.hole = hole - fields.begin();
  return Steps{*hole, {step}};
}

std::optional<Steps> recursion::matchSteps(Operation *op,
                                           function_ref<bool(Value)> varies) {
  if (op->getNumResults() != 1)
    return std::nullopt;
  if (auto made = dyn_cast<rc::NewOp>(op))
    return matchConstructor(made, varies);
  if (auto select = dyn_cast<SelectLikeOpInterface>(op))
    return matchSelect(select, varies);
  Type type = op->getResult(0).getType();
  if (isFloat(type) ? !mayReassociate(op) : !getIntegerWidth(getLaneType(type)))
    return std::nullopt;
  return matchArithmetic(op, varies);
}

bool recursion::lacksReassociation(Operation *op) {
  return op->getNumResults() == 1 && op->getNumOperands() != 0 &&
         isFloat(op->getResult(0).getType()) && !mayReassociate(op) &&
         matchArithmetic(
             op, [&](Value value) { return value == op->getOperand(0); });
}

//===----------------------------------------------------------------------===//
// Writing
//===----------------------------------------------------------------------===//

Value Combining::create(StringRef arithName, StringRef llvmName, Value lhs,
                        Value rhs) {
  Type type = lhs.getType();
  bool usesLLVM = speller.usesLLVM(type);
  Operation *op = speller.OpBuilder::create(
      speller.getLoc(), speller.getStringAttr(usesLLVM ? llvmName : arithName),
      {lhs, rhs}, type);
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op)) {
    using enum arith::FastMathFlags;
    op->setAttr(flagged.getFastMathAttrName(),
                speller.getAttr<arith::FastMathFlagsAttr>(
                    mayContract ? reassoc | contract : reassoc));
  } else if (auto flagged = dyn_cast<LLVM::FastmathFlagsInterface>(op)) {
    using enum LLVM::FastmathFlags;
    op->setAttr(flagged.getFastmathAttrName(),
                speller.getAttr<LLVM::FastmathFlagsAttr>(
                    mayContract ? reassoc | contract : reassoc));
  }
  SmallVector<Value, 1> folded;
  if (usesLLVM || failed(speller.tryFold(op, folded)) || folded.empty())
    return op->getResult(0);
  op->erase();
  return folded.front();
}

Value Combining::identity(Combiner combiner, Type type) {
  return speller.constant(getIdentity(getSpelling(combiner).identity, type));
}

Value Combining::combine(Combiner combiner, Value lhs, Value rhs) {
  const Spelling &spelling = getSpelling(combiner);
  return create(spelling.arith, spelling.llvm, lhs, rhs);
}

Value Combining::subtract(Value lhs, Value rhs) {
  return isFloat(lhs.getType()) ? create("arith.subf", "llvm.fsub", lhs, rhs)
                                : create("arith.subi", "llvm.sub", lhs, rhs);
}

Value Combining::operand(const Step &step, Type type) {
  switch (step.form) {
  case Form::Plain:
  case Form::Negated:
    return step.term;
  case Form::PowerOfTwo:
    return create("arith.shli", "llvm.shl", speller.number(type, 1), step.term);
  case Form::MinusOne:
    return speller.number(type, -1);
  case Form::Two:
    return speller.number(type, 2);
  }
  llvm_unreachable("unknown form");
}
