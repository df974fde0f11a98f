//===- Interfaces.td - What a dialect may tell Pare --------*- tablegen -*-===//
//
// Functions, calls, branches and constants need none of these: upstream's
// interfaces describe them. An op whose operands and results are not as its
// interface asks counts as unknown.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_INTERFACES_INTERFACES_TD
#define PARE_INTERFACES_INTERFACES_TD

include "mlir/IR/Interfaces.td"

def Pare_CountedTypeInterface : TypeInterface<"CountedTypeInterface"> {
  let cppNamespace = "::mlir::pare";
  let description = [{
    A value of the type refers to an object with a reference count, which
    `--rc-pair` treats as a foreign object. An op that needs the object to be
    alive must not be free of memory effects.
  }];
}

def Pare_CountOpInterface : OpInterface<"CountOpInterface"> {
  let cppNamespace = "::mlir::pare";
  let description = [{
    Says what an op without regions or successors does to the counts of objects.
    The retains and releases of one dialect all update the same count. They may
    be erased, moved, and cloned onto another value of the same type.

    An op that has memory effects and a counted operand, and that is neither a
    call nor implements this, may release any object and read any count. Any
    other op that may read a count must say so here.
  }];
  let methods = [
    InterfaceMethod<"What the op does to counts.",
      "::mlir::pare::CountAction", "getCountAction">
  ];
}

def Pare_AssertOpInterface : OpInterface<"AssertOpInterface"> {
  let cppNamespace = "::mlir::pare";
  let description = [{
    A check, with no results, regions or successors. If its `i1` condition is
    true, the op does nothing, and so it is erased once that is proved. If it is
    false, control never reaches the next op: a check that a build may turn off,
    or that only logs, is no assertion. A poison condition is undefined.
  }];
  let methods = [
    InterfaceMethod<"The operand that must be true.",
      "::mlir::OpOperand &", "getAssertedCondition">,
    InterfaceMethod<"What remarks call the check.",
      "::llvm::StringRef", "getAssertionMessage", (ins), "",
      "return $_op->getName().getStringRef();">
  ];
}

def Pare_IntegerArithmeticOpInterface
    : OpInterface<"IntegerArithmeticOpInterface"> {
  let cppNamespace = "::mlir::pare";
  let description = [{
    A pure op with two operands and a result of one signless integer or index
    type. It computes what the `arith` op of its kind does without flags, so it
    wraps, and that op may take its place.
  }];
  let methods = [
    InterfaceMethod<"The operation, or none if this op computes something else.",
      "::std::optional<::mlir::pare::ArithmeticKind>", "getArithmeticKind">
  ];
}

def Pare_IntegerComparisonOpInterface
    : OpInterface<"IntegerComparisonOpInterface"> {
  let cppNamespace = "::mlir::pare";
  let description = [{
    A pure op with two operands of one signless integer or index type, and an
    `i1` result. It computes what `arith.cmpi` does, which may take its place.
  }];
  let methods = [
    InterfaceMethod<"The predicate, or none if this op computes something else.",
      "::std::optional<::mlir::arith::CmpIPredicate>", "getComparisonPredicate">
  ];
}

#endif // PARE_INTERFACES_INTERFACES_TD
