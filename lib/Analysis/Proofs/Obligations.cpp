//===- Obligations.cpp - From claims and invariants to queries ------------===//
//
// An invariant constrains the bits of its block's arguments even where they are
// poison, as `a <= b` and `b <= c` would otherwise say nothing of `a` and `c`.
// Those bits are never observed, so an edge may choose them, as long as it
// makes one choice for all invariants. An invariant lapses if it reads another
// value that an op has made poison.
//
//===----------------------------------------------------------------------===//

#include "Obligations.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

static APInt getMagnitude(const llvm::DynamicAPInt &number) {
  std::string digits;
  llvm::raw_string_ostream(digits) << abs(number);
  return {APInt::getSufficientBitsNeeded(digits, 10), digits, 10};
}

static bool isArgument(Value value, const Invariant &invariant) {
  return isa<BlockArgument>(value) && value.getParentBlock() == invariant.block;
}

Obligations::Obligations(Operation *root,
                         ArrayRef<const Invariant *> invariants,
                         unsigned narrowing)
    : execution(root, narrowing), terms(execution.getTerms()),
      semantics(execution.getSemantics()), narrowing(narrowing) {
  for (const Invariant *invariant : invariants) {
    llvm::SmallDenseSet<Value> arguments;
    for (const Relation &relation : invariant->alternatives)
      for (const Quantity &quantity : llvm::make_first_range(relation.summands))
        if (isArgument(quantity.value, *invariant))
          arguments.insert(quantity.value);
    if (arguments.size() > 1)
      related.insert_range(arguments);
    if (Execution::Header *header = execution.getHeader(invariant->block);
        header && survivesNarrowing(*invariant))
      header->invariants->operands.push_back(
          holds(*invariant, [&](Value value) { return semantics.get(value); }));
  }
}

/// A bound that no narrow integer reaches would make every claim hold.
bool Obligations::survivesNarrowing(const Invariant &invariant) const {
  return narrowing == 1 ||
         llvm::all_of(invariant.alternatives, [](const Relation &relation) {
           return abs(relation.constant) < 8;
         });
}

Term Obligations::holds(const Relation &relation, Lookup lookup) {
  struct Summand {
    Term bits;
    bool isSigned, isSubtracted;
    APInt factor;
  };
  SmallVector<Summand> summands;
  SmallVector<Term> excuses;
  APInt constant = getMagnitude(relation.constant);
  APInt modulus = getMagnitude(relation.modulus);
  unsigned width = std::max(constant.getActiveBits(), modulus.getActiveBits());
  for (const auto &[quantity, coefficient] : relation.summands) {
    auto [bits, isPoison] = lookup(
        quantity.value)[quantity.dimension ? *quantity.dimension + 1 : 0];
    excuses.push_back(isPoison);
    summands.push_back(
        {bits, quantity.isSigned, coefficient < 0, getMagnitude(coefficient)});
    width =
        std::max(width, bits->width + summands.back().factor.ceilLogBase2());
  }
  // Room for the carries and a sign, so that nothing wraps.
  width += llvm::Log2_64_Ceil(summands.size() + 1) + 1;

  Term zero = terms.constant(APInt::getZero(width));
  Term added = zero, subtracted = zero;
  auto include = [&](Term term, bool isSubtracted) {
    Term &sum = isSubtracted ? subtracted : added;
    if (term != zero)
      sum = sum == zero ? term : terms.apply("bvadd", sum, term);
  };
  for (const auto &[bits, isSigned, isSubtracted, factor] : summands) {
    Term wide = terms.resize(bits, width, isSigned);
    include(factor.isOne()
                ? wide
                : terms.apply("bvmul", wide,
                              terms.constant(factor.zextOrTrunc(width))),
            isSubtracted);
  }
  include(terms.constant(constant.zextOrTrunc(width)), relation.constant < 0);
  excuses.push_back(
      modulus.isZero()
          ? semantics.compare("sge", added, subtracted)
          : terms.equal(
                zero,
                terms.apply("bvsrem", terms.apply("bvsub", added, subtracted),
                            terms.constant(modulus.zextOrTrunc(width)))));
  return terms.any(excuses);
}

Term Obligations::holds(const Invariant &invariant, Lookup lookup) {
  auto withExcuses = [&](Value value) {
    Symbolic parts = lookup(value);
    for (Scalar &part : parts)
      part.isPoison = isArgument(value, invariant)
                          ? terms.boolean(false)
                          : terms.withoutUnknownPoison(part.isPoison);
    return parts;
  };
  return terms.any(llvm::map_to_vector(
      invariant.alternatives,
      [&](const Relation &relation) { return holds(relation, withExcuses); }));
}

/// A value that is not older than `birth` may differ on the next entry.
Term Obligations::failsOn(const Invariant &invariant,
                          ArrayRef<Symbolic> arguments, size_t birth) {
  return terms.negate(holds(invariant, [&](Value value) {
    if (isArgument(value, invariant))
      return arguments[cast<BlockArgument>(value).getArgNumber()];
    Symbolic known = semantics.get(value);
    for (Scalar &part : known)
      if (std::max(part.bits->birth, part.isPoison->birth) >= birth)
        part = {terms.variable("changed", part.bits->width),
                terms.boolean(false)};
    return known;
  }));
}

Query Obligations::refute(const Invariant &invariant, bool isBase) {
  Execution::Header *header = execution.getHeader(invariant.block);
  if (!header)
    return makeSatisfiable();
  SmallVector<Execution::Edge> failures;
  for (auto [path, arguments] : isBase ? header->entries : header->backEdges) {
    // Poison keeps the last bits, unless they have to keep up with others.
    for (auto [argument, next] :
         llvm::zip(invariant.block->getArguments(), arguments))
      if (!isBase && !related.contains(argument))
        next.front().bits = terms.choose(
            terms.withoutUnknownPoison(next.front().isPoison),
            semantics.getScalar(Value(argument)).bits, next.front().bits);
    failures.push_back(
        {execution.extend(path, failsOn(invariant, arguments, header->birth)),
         {}});
  }
  Path path = execution.join(failures, {});
  return {path->previous, path->condition};
}

Query Obligations::refute(const Invariant &invariant, CallOpInterface call) {
  SmallVector<Symbolic> arguments;
  for (Value operand : call.getArgOperands())
    arguments.push_back(semantics.get(operand));
  return {execution.getPath(call), failsOn(invariant, arguments, /*birth=*/1)};
}

Query Obligations::refute(const Claim &claim) {
  SmallVector<Term> violation;
  auto read = [&](Value value) {
    Scalar scalar = semantics.getScalar(value);
    violation.push_back(terms.negate(scalar.isPoison));
    return scalar.bits;
  };
  if (claim.given)
    violation.push_back(semantics.is(semantics.getScalar(claim.given->value),
                                     claim.given->expected));
  if (const auto *condition = std::get_if<Claim::Condition>(&claim.statement)) {
    violation.push_back(semantics.is(semantics.getScalar(condition->value),
                                     !condition->expected));
  } else if (const auto *test =
                 std::get_if<Claim::Comparison>(&claim.statement)) {
    Term lhs = read(test->lhs), rhs = read(test->rhs);
    violation.push_back(terms.negate(
        semantics.compare(stringifyEnum(test->predicate), lhs, rhs)));
  } else {
    const auto &exact = std::get<Claim::NoWrap>(claim.statement);
    Term lhs = read(exact.lhs), rhs = read(exact.rhs);
    violation.push_back(
        semantics.wraps(getFunction(exact.kind), lhs, rhs, exact.isSigned));
  }
  return {execution.getPath(claim.point), terms.all(violation)};
}

StringRef proofs::getFunction(Claim::NoWrap::Kind kind) {
  switch (kind) {
  case Claim::NoWrap::Kind::Add:
    return "bvadd";
  case Claim::NoWrap::Kind::Sub:
    return "bvsub";
  case Claim::NoWrap::Kind::Mul:
    return "bvmul";
  case Claim::NoWrap::Kind::Shl:
    return "bvshl";
  }
  llvm_unreachable("unknown kind");
}
