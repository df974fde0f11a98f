//===- Tiny.td - A language of integers and arrays ---------*- tablegen -*-===//

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "pare/Interfaces/Interfaces.td"
include "pare/Support/Speculation.td"

def Tiny_Dialect : Dialect {
  let name = "tiny";
  let cppNamespace = "::mlir::tiny";
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

class Tiny_Op<string mnemonic, list<Trait> traits = []>
    : Op<Tiny_Dialect, mnemonic, traits>;

//===----------------------------------------------------------------------===//
// Control flow, which upstream's interfaces describe
//===----------------------------------------------------------------------===//

def Tiny_FuncOp : Tiny_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    Region *getCallableRegion() { return isExternal() ? nullptr : &getBody(); }
    ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }
    bool isDeclaration() { return isExternal(); }
  }];
}

def Tiny_CallOp : Tiny_Op<"call",
    [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$arg_operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = [{
    $callee `(` $arg_operands `)` attr-dict `:` functional-type($arg_operands, results)
  }];
  let extraClassDeclaration = [{
    CallInterfaceCallable getCallableForCallee() { return getCalleeAttr(); }
    void setCalleeFromCallable(CallInterfaceCallable callee) {
      setCalleeAttr(cast<FlatSymbolRefAttr>(cast<SymbolRefAttr>(callee)));
    }
  }];
}

class Tiny_ExitOp<string mnemonic, string parent>
    : Tiny_Op<mnemonic, [HasParent<parent>, Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Tiny_ReturnOp : Tiny_ExitOp<"return", "FuncOp"> { let hasVerifier = 1; }
def Tiny_YieldOp : Tiny_ExitOp<"yield", "IfOp">;

def Tiny_IfOp : Tiny_Op<"if", [NoRegionArguments, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<RegionBranchOpInterface, ["getEntrySuccessorRegions"]>]> {
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<AnyType>:$values);
  let regions = (region SizedRegion<1>:$then_region, SizedRegion<1>:$else_region);
  let assemblyFormat = [{
    $condition (`->` type($values)^)? $then_region `else` $else_region attr-dict
  }];
}

//===----------------------------------------------------------------------===//
// Integers and checks
//===----------------------------------------------------------------------===//

def Tiny_ConstantOp : Tiny_Op<"constant", [ConstantLike, Pure]> {
  let arguments = (ins I64Attr:$value);
  let results = (outs I64);
  let assemblyFormat = "$value attr-dict";
  let hasFolder = 1;
}

class Tiny_ArithmeticOp<string mnemonic, string kind>
    : Tiny_Op<mnemonic, [Pare_IntegerArithmeticOpInterface, Pure]> {
  let arguments = (ins I64:$lhs, I64:$rhs);
  let results = (outs I64);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  let extraClassDeclaration = [{
    std::optional<pare::ArithmeticKind> getArithmeticKind() {
      return pare::ArithmeticKind::}] # kind # [{;
    }
  }];
}

def Tiny_SubOp : Tiny_ArithmeticOp<"sub", "Sub">;
def Tiny_MulOp : Tiny_ArithmeticOp<"mul", "Mul">;

def Tiny_AddOp : Tiny_Op<"add",
    [DeclareOpInterfaceMethods<Pare_IntegerArithmeticOpInterface>, Pure]> {
  let summary = "a sum that wraps, or else stops at a signed limit";
  let arguments = (ins I64:$lhs, I64:$rhs, UnitAttr:$saturating);
  let results = (outs I64);
  let assemblyFormat = "(`saturating` $saturating^)? $lhs `,` $rhs attr-dict";
}

def Tiny_CompareOp : Tiny_Op<"compare", [Pare_IntegerComparisonOpInterface, Pure]> {
  let arguments = (ins Arith_CmpIPredicateAttr:$predicate, I64:$lhs, I64:$rhs);
  let results = (outs I1);
  let assemblyFormat = "$predicate $lhs `,` $rhs attr-dict";
  let extraClassDeclaration = [{
    std::optional<arith::CmpIPredicate> getComparisonPredicate() {
      return getPredicate();
    }
  }];
}

def Tiny_AssertOp : Tiny_Op<"assert", [Pare_AssertOpInterface]> {
  let arguments = (ins I1:$condition, StrAttr:$message);
  let assemblyFormat = "$condition `,` $message attr-dict";
  let extraClassDeclaration = [{
    OpOperand &getAssertedCondition() { return getConditionMutable(); }
    StringRef getAssertionMessage() { return getMessage(); }
  }];
}

def Tiny_PrintOp : Tiny_Op<"print"> {
  let arguments = (ins AnyTypeOf<[I1, I64]>:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

//===----------------------------------------------------------------------===//
// Arrays
//===----------------------------------------------------------------------===//

def Tiny_ArrayType : TypeDef<Tiny_Dialect, "Array", [Pare_CountedTypeInterface]> {
  let summary = "a reference to integers, whose destruction prints a line";
  let mnemonic = "array";
}

class Tiny_CountOp<string mnemonic, string action, list<Trait> traits = []>
    : Tiny_Op<mnemonic, traits # [Pare_CountOpInterface]> {
  let arguments = (ins Tiny_ArrayType:$array);
  let assemblyFormat = "operands attr-dict";
  let extraClassDeclaration = [{
    pare::CountAction getCountAction() {
      return pare::CountAction::}] # action # [{;
    }
  }];
}

def Tiny_RetainOp : Tiny_CountOp<"retain", "Retain">;
def Tiny_ReleaseOp : Tiny_CountOp<"release", "Release">;

def Tiny_NewOp : Tiny_CountOp<"new", "Create"> {
  let summary = "an array of so many zeros";
  let arguments = (ins I64:$length);
  let results = (outs Tiny_ArrayType);
}

def Tiny_LengthOp : Tiny_CountOp<"length", "Borrow",
    [MemoryEffects<[MemRead]>, Pare_ImmutableRead]> {
  let results = (outs I64);
}

def Tiny_GetOp : Tiny_CountOp<"get", "Borrow", [MemoryEffects<[MemRead]>]> {
  let arguments = (ins Tiny_ArrayType:$array, I64:$index);
  let results = (outs I64);
}

def Tiny_SetOp : Tiny_CountOp<"set", "Borrow", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins Tiny_ArrayType:$array, I64:$index, I64:$value);
}

def Tiny_IsUniqueOp : Tiny_CountOp<"is_unique", "Test", [MemoryEffects<[MemRead]>]> {
  let results = (outs I1);
}

def Tiny_DropOp : Tiny_Op<"drop", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "a release that tells Pare nothing, and so is a barrier";
  let arguments = (ins Tiny_ArrayType:$array);
  let assemblyFormat = "$array attr-dict";
}
