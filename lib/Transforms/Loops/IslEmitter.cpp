//===- IslEmitter.cpp - isl's expressions and loops as arith and scf ------===//

#include "IslEmitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pare;

/// Leaves a bit to spare, for rounding in the bounds and for tails of loops.
static constexpr double kMaxIndexMagnitude = 0x1p62;

static isl_ast_expr_op_type getKind(const isl::ast_expr &expr) {
  return isl_ast_expr_get_type(expr.get()) == isl_ast_expr_op
             ? isl_ast_expr_op_get_type(expr.get())
             : isl_ast_expr_op_error;
}

static SmallVector<isl::ast_expr> getArguments(const isl::ast_expr &expr) {
  SmallVector<isl::ast_expr> arguments;
  if (getKind(expr) != isl_ast_expr_op_error)
    for (int i = 0, e = isl_ast_expr_op_get_n_arg(expr.get()); i < e; ++i)
      arguments.push_back(isl::manage(isl_ast_expr_op_get_arg(expr.get(), i)));
  return arguments;
}

static bool isAtom(const isl::ast_expr &expr, isl_ast_expr_type type) {
  return isl_ast_expr_get_type(expr.get()) == type;
}

static isl::val getConstant(const isl::ast_expr &expr) {
  return isl::manage(isl_ast_expr_int_get_val(expr.get()));
}

/// isl's own conversion to `double` is wrong beyond 32 bits.
static std::string getDigits(const isl::ast_expr &expr) {
  std::unique_ptr<char, decltype(&free)> digits(
      isl_val_to_str(getConstant(expr).get()), free);
  return digits ? digits.get() : "";
}

static isl::id getId(const isl::ast_expr &expr) {
  return isl::manage(isl_ast_expr_id_get_id(expr.get()));
}

/// A builder for code about `object`. isl confuses the parameters inside a
/// division unless the two list them in one order, so this reorders `object`.
template <typename Object>
static isl::ast_build prepareBuild(Object &object, const isl::set &known) {
  isl::set context = known.align_params(object.space());
  if constexpr (std::is_same_v<Object, isl::set>)
    object = object.align_params(context.space());
  else
    object = isl::manage(
        isl_pw_aff_align_params(object.release(), context.space().release()));
  return isl::ast_build::from_context(context);
}

/// Whether an op may have made `value` poison. Outside LLVM IR, what comes from
/// memory, a call or a block argument is taken to be defined.
static bool mayBePoison(Value value, unsigned depth = 6) {
  Operation *op = value.getDefiningOp();
  if (!op || !isMemoryEffectFree(op) || isa<memref::DimOp>(op) ||
      getConstantIntValue(value))
    return false;
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  bool onlyPassesPoisonOn =
      isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::CmpIOp,
          arith::AndIOp, arith::OrIOp, arith::XOrIOp, arith::MinSIOp,
          arith::MaxSIOp, arith::MinUIOp, arith::MaxUIOp, arith::SelectOp,
          arith::IndexCastOp, arith::IndexCastUIOp, arith::ExtSIOp,
          arith::ExtUIOp, arith::TruncIOp>(op) &&
      !(flags && (flags.hasNoSignedWrap() || flags.hasNoUnsignedWrap()));
  return !onlyPassesPoisonOn || depth == 0 ||
         llvm::any_of(op->getOperands(), [&](Value operand) {
           return mayBePoison(operand, depth - 1);
         });
}

IslEmitter::IslEmitter(OpBuilder &builder, const poly::AffineNest &nest,
                       const poly::Assumptions &assumptions)
    : builder(builder), loc(nest.getRoot().getAnchor()->getLoc()),
      context(nest.getContext()) {
  bool isLLVM =
      nest.getRoot().getAnchor()->getParentOfType<LLVM::LLVMFuncOp>() !=
      nullptr;
  for (auto [value, id] : nest.getParameters()) {
    unsigned bits =
        assumptions.isModest(value)
            ? poly::Assumptions::kModestBits
            : poly::getModelledWidth(value.getType()).value_or(1) - 1;
    // A guard branches on values that a loop of no iterations would not use.
    if (isLLVM || mayBePoison(value)) {
      Type type =
          value.getType().isIndex() ? builder.getI64Type() : value.getType();
      Value defined =
          LLVM::FreezeOp::create(builder, loc, convert(value, type));
      if (type == value.getType())
        frozen[value] = defined;
      value = defined;
    }
    bind(id, {convert(value, builder.getIndexType()),
              std::ldexp(1.0, static_cast<int>(bits))});
  }
}

Value IslEmitter::createIndex(int64_t value) {
  return arith::ConstantIndexOp::create(builder, loc, value);
}

Value IslEmitter::convert(Value value, Type type) {
  if (value.getType() == type)
    return value;
  // Canonicalization would fold a cast down and one back up to nothing.
  auto narrowing = value.getDefiningOp<arith::IndexCastOp>();
  if (narrowing && type.isIndex() &&
      value.getType().getIntOrFloatBitWidth() < 64) {
    Value bits =
        createIndex(64 - int64_t(value.getType().getIntOrFloatBitWidth()));
    return arith::ShRSIOp::create(
        builder, loc,
        arith::ShLIOp::create(builder, loc, narrowing.getIn(), bits), bits);
  }
  if (type.isIndex() || value.getType().isIndex())
    return builder.createOrFold<arith::IndexCastOp>(loc, type, value);
  return builder.createOrFold<arith::ExtSIOp>(loc, type, value);
}

Value IslEmitter::fail(Type type) {
  hasFailed = true;
  return arith::ConstantOp::create(builder, loc, builder.getZeroAttr(type));
}

/// Bounds `expr`, and raises `peak` to a bound on every integer along the way.
double IslEmitter::getMagnitude(const isl::ast_expr &expr, double &peak) {
  isl_ast_expr_op_type kind = getKind(expr);
  // The condition of a choice is compared in a type of its own.
  bool isChoice =
      kind == isl_ast_expr_op_select || kind == isl_ast_expr_op_cond;
  SmallVector<isl::ast_expr> arguments = getArguments(expr);
  SmallVector<double> operands = llvm::map_to_vector(
      llvm::drop_begin(arguments, isChoice),
      [&](const isl::ast_expr &it) { return getMagnitude(it, peak); });

  double bound = 0;
  if (isAtom(expr, isl_ast_expr_int))
    bound = std::abs(std::strtod(getDigits(expr).c_str(), nullptr));
  else if (isAtom(expr, isl_ast_expr_id))
    bound = values.lookup(getId(expr).get()).magnitude;
  else if (kind == isl_ast_expr_op_add || kind == isl_ast_expr_op_sub)
    bound = operands[0] + operands[1];
  else if (kind == isl_ast_expr_op_mul)
    bound = operands[0] * operands[1];
  else if (kind == isl_ast_expr_op_div || kind == isl_ast_expr_op_fdiv_q ||
           kind == isl_ast_expr_op_pdiv_q)
    bound = operands[0] / operands[1] + 1;
  else if (!operands.empty())
    bound = *llvm::max_element(operands);
  peak = std::max(peak, bound);
  return bound;
}

Value IslEmitter::emitInteger(const isl::ast_expr &expr, Type type) {
  if (isAtom(expr, isl_ast_expr_int)) {
    std::string digits = getDigits(expr);
    if (digits.empty())
      return fail(type);
    APInt value(ConstantIntRanges::getStorageBitwidth(type), digits,
                /*radix=*/10);
    return arith::ConstantOp::create(builder, loc,
                                     builder.getIntegerAttr(type, value));
  }
  if (isAtom(expr, isl_ast_expr_id)) {
    Value value = values.lookup(getId(expr).get()).value;
    return value ? convert(value, type) : fail(type);
  }

  SmallVector<isl::ast_expr> arguments = getArguments(expr);
  auto reduce = [&]<typename Op>(std::type_identity<Op>) {
    Value result = emitInteger(arguments.front(), type);
    for (const isl::ast_expr &argument : llvm::drop_begin(arguments))
      result =
          builder.createOrFold<Op>(loc, result, emitInteger(argument, type));
    return result;
  };
  // Divisors are positive constants.
  switch (getKind(expr)) {
  case isl_ast_expr_op_add:
    return reduce(std::type_identity<arith::AddIOp>());
  case isl_ast_expr_op_sub:
    return reduce(std::type_identity<arith::SubIOp>());
  case isl_ast_expr_op_mul:
    return reduce(std::type_identity<arith::MulIOp>());
  case isl_ast_expr_op_min:
    return reduce(std::type_identity<arith::MinSIOp>());
  case isl_ast_expr_op_max:
    return reduce(std::type_identity<arith::MaxSIOp>());
  case isl_ast_expr_op_div:
    return reduce(std::type_identity<arith::DivSIOp>());
  case isl_ast_expr_op_fdiv_q: {
    if (type.isIndex())
      return reduce(std::type_identity<arith::FloorDivSIOp>());
    // Upstream lowers that op wrongly beyond 64 bits.
    Value dividend = emitInteger(arguments[0], type);
    Value divisor = emitInteger(arguments[1], type);
    Value zero =
        arith::ConstantOp::create(builder, loc, builder.getZeroAttr(type));
    Value wasRoundedUp = arith::CmpIOp::create(
        builder, loc, arith::CmpIPredicate::slt,
        arith::RemSIOp::create(builder, loc, dividend, divisor), zero);
    Value quotient = arith::DivSIOp::create(builder, loc, dividend, divisor);
    return arith::SubIOp::create(
        builder, loc, quotient,
        arith::ExtUIOp::create(builder, loc, type, wasRoundedUp));
  }
  case isl_ast_expr_op_pdiv_q:
    return reduce(std::type_identity<arith::DivUIOp>());
  case isl_ast_expr_op_pdiv_r:
    return reduce(std::type_identity<arith::RemUIOp>());
  case isl_ast_expr_op_zdiv_r:
    return reduce(std::type_identity<arith::RemSIOp>());
  case isl_ast_expr_op_minus: {
    Value zero =
        arith::ConstantOp::create(builder, loc, builder.getZeroAttr(type));
    return builder.createOrFold<arith::SubIOp>(loc, zero,
                                               emitInteger(arguments[0], type));
  }
  case isl_ast_expr_op_select:
  case isl_ast_expr_op_cond: {
    Value condition = emitCondition(arguments[0]);
    Value ifTrue = emitInteger(arguments[1], type);
    return builder.createOrFold<arith::SelectOp>(
        loc, condition, ifTrue, emitInteger(arguments[2], type));
  }
  default:
    return fail(type);
  }
}

Value IslEmitter::emitCondition(const isl::ast_expr &expr) {
  if (isAtom(expr, isl_ast_expr_int))
    return arith::ConstantIntOp::create(
        builder, loc, getConstant(expr).is_zero().is_false(), /*width=*/1);

  SmallVector<isl::ast_expr> arguments = getArguments(expr);
  auto compare = [&](arith::CmpIPredicate predicate) {
    double peak = 0;
    for (const isl::ast_expr &argument : arguments)
      if (!isAtom(argument, isl_ast_expr_id))
        getMagnitude(argument, peak);
    Type type = builder.getIndexType();
    if (peak > kMaxIndexMagnitude)
      type = builder.getIntegerType(
          llvm::PowerOf2Ceil(std::max(std::ilogb(peak) + 3, 128)));
    Value lhs = emitInteger(arguments[0], type);
    return builder.createOrFold<arith::CmpIOp>(loc, predicate, lhs,
                                               emitInteger(arguments[1], type));
  };
  switch (getKind(expr)) {
  case isl_ast_expr_op_and:
  case isl_ast_expr_op_and_then: {
    Value lhs = emitCondition(arguments[0]);
    return builder.createOrFold<arith::AndIOp>(loc, lhs,
                                               emitCondition(arguments[1]));
  }
  case isl_ast_expr_op_or:
  case isl_ast_expr_op_or_else: {
    Value lhs = emitCondition(arguments[0]);
    return builder.createOrFold<arith::OrIOp>(loc, lhs,
                                              emitCondition(arguments[1]));
  }
  case isl_ast_expr_op_eq:
    return compare(arith::CmpIPredicate::eq);
  case isl_ast_expr_op_le:
    return compare(arith::CmpIPredicate::sle);
  case isl_ast_expr_op_lt:
    return compare(arith::CmpIPredicate::slt);
  case isl_ast_expr_op_ge:
    return compare(arith::CmpIPredicate::sge);
  case isl_ast_expr_op_gt:
    return compare(arith::CmpIPredicate::sgt);
  default:
    return fail(builder.getI1Type());
  }
}

Bounded IslEmitter::emitIndex(const isl::ast_expr &expr) {
  Type type = builder.getIndexType();
  double peak = 0;
  double magnitude = getMagnitude(expr, peak);
  return {peak <= kMaxIndexMagnitude ? emitInteger(expr, type) : fail(type),
          magnitude};
}

Bounded IslEmitter::emitIndex(const isl::pw_aff &function,
                              const isl::set &known) {
  if (function.domain().is_disjoint(known).is_true())
    return {createIndex(0), 0};
  isl::pw_aff aligned = function;
  isl::ast_build build = prepareBuild(aligned, known);
  return emitIndex(build.expr_from(aligned));
}

Value IslEmitter::emitCondition(const isl::set &set, const isl::set &known) {
  isl::set aligned = set;
  isl::ast_build build = prepareBuild(aligned, known);
  return emitCondition(build.expr_from(aligned));
}

void IslEmitter::emitNode(const isl::ast_node &node, PointEmitter emitPoint,
                          SmallVectorImpl<scf::ForOp> &loops) {
  auto emitInto = [&](Block *block, isl_ast_node *inner) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPoint(block->getTerminator());
    emitNode(isl::manage(inner), emitPoint, loops);
  };

  switch (isl_ast_node_get_type(node.get())) {
  case isl_ast_node_block: {
    isl::ast_node_list children =
        isl::manage(isl_ast_node_block_get_children(node.get()));
    for (unsigned i : llvm::seq(poly::toUnsigned(children.size())))
      emitNode(children.at(static_cast<int>(i)), emitPoint, loops);
    return;
  }
  case isl_ast_node_if: {
    bool hasElse = isl_ast_node_if_has_else_node(node.get()) == isl_bool_true;
    auto ifOp = scf::IfOp::create(
        builder, loc,
        emitCondition(isl::manage(isl_ast_node_if_get_cond(node.get()))),
        hasElse);
    emitInto(ifOp.thenBlock(), isl_ast_node_if_get_then_node(node.get()));
    if (hasElse)
      emitInto(ifOp.elseBlock(), isl_ast_node_if_get_else_node(node.get()));
    return;
  }
  case isl_ast_node_for: {
    isl::ast_expr test = isl::manage(isl_ast_node_for_get_cond(node.get()));
    isl_ast_expr_op_type kind = getKind(test);
    if (kind != isl_ast_expr_op_le && kind != isl_ast_expr_op_lt)
      break;
    Bounded lower =
        emitIndex(isl::manage(isl_ast_node_for_get_init(node.get())));
    Bounded upper = emitIndex(getArguments(test)[1]);
    Bounded step = emitIndex(isl::manage(isl_ast_node_for_get_inc(node.get())));
    if (kind == isl_ast_expr_op_le)
      upper.value =
          builder.createOrFold<arith::AddIOp>(loc, upper.value, createIndex(1));
    auto loop =
        scf::ForOp::create(builder, loc, lower.value, upper.value, step.value);
    loops.push_back(loop);
    isl::id iterator =
        getId(isl::manage(isl_ast_node_for_get_iterator(node.get())));
    // A scan inside this one names its iterators alike.
    Bounded shadowed = values.lookup(iterator.get());
    bind(iterator,
         {loop.getInductionVar(), std::max(lower.magnitude, upper.magnitude)});
    emitInto(loop.getBody(), isl_ast_node_for_get_body(node.get()));
    bind(iterator, shadowed);
    return;
  }
  case isl_ast_node_user: {
    SmallVector<isl::ast_expr> call =
        getArguments(isl::manage(isl_ast_node_user_get_expr(node.get())));
    if (call.empty() || failed())
      break;
    emitPoint(llvm::map_to_vector(
        llvm::drop_begin(call),
        [&](const isl::ast_expr &argument) { return emitIndex(argument); }));
    return;
  }
  default:
    break;
  }
  hasFailed = true;
}

SmallVector<scf::ForOp> IslEmitter::scan(const isl::set &set,
                                         const isl::set &known,
                                         PointEmitter emitPoint) {
  SmallVector<scf::ForOp> loops;
  isl::set points = set.set_tuple_id(context.createId("Point"));
  isl::ast_build build = prepareBuild(points, known);
  isl::map order = isl::manage(
      isl_map_reset_tuple_id(points.identity().release(), isl_dim_out));
  isl::map atomic =
      isl::map::from_domain_and_range(isl::set::universe(order.space().range()),
                                      isl::set(context.get(), "{ atomic[x] }"));
  build = isl::manage(isl_ast_build_set_options(
      build.release(), isl::union_map(atomic).release()));
  emitNode(build.node_from_schedule_map(order), emitPoint, loops);
  return loops;
}
