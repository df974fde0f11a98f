//===- RCOps.td - The rc dialect ---------------------------*- tablegen -*-===//

#ifndef PARE_DIALECT_RC_IR_RCOPS_TD
#define PARE_DIALECT_RC_IR_RCOPS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def RC_Dialect : Dialect {
  let name = "rc";
  let cppNamespace = "::mlir::pare::rc";
  let summary = "Reference-counted objects";
  let useDefaultTypePrinterParser = 1;
}

def RC_ArrayType : TypeDef<RC_Dialect, "Array"> {
  let mnemonic = "array";
  let summary = "a reference to a counted array of scalars";
  let parameters = (ins "::mlir::Type":$elementType);
  let assemblyFormat = "`<` $elementType `>`";
}

def ImmutableRead : NativeOpTrait<"ImmutableRead"> {
  let cppNamespace = "::mlir::pare";
}

class RC_Op<string mnemonic, list<Trait> traits = []>
    : Op<RC_Dialect, mnemonic, traits>;

def RC_RetainOp : RC_Op<"retain", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "adds one to the count of an object";
  let arguments = (ins RC_ArrayType:$object);
  let assemblyFormat = "$object attr-dict `:` qualified(type($object))";
}

def RC_ReleaseOp : RC_Op<"release", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "takes one from the count of an object, and destroys it at zero";
  let arguments = (ins RC_ArrayType:$object, UnitAttr:$precise);
  let assemblyFormat = [{
    (`precise` $precise^)? $object attr-dict `:` qualified(type($object))
  }];
}

def RC_ArrayNewOp : RC_Op<"array.new", [MemoryEffects<[MemWrite]>,
    TypesMatchWith<"the filler is an element", "array", "filler",
                   "::llvm::cast<ArrayType>($_self).getElementType()">]> {
  let summary = "makes an array with a count of one";
  let arguments = (ins Index:$length, AnyType:$filler);
  let results = (outs RC_ArrayType:$array);
  let assemblyFormat = [{
    $length `,` $filler attr-dict `:` qualified(type($array))
  }];
}

def RC_ArrayLengthOp : RC_Op<"array.length",
    [ImmutableRead, MemoryEffects<[MemRead]>]> {
  let summary = "the number of elements of an array";
  let arguments = (ins RC_ArrayType:$array);
  let results = (outs Index:$length);
  let assemblyFormat = "$array attr-dict `:` qualified(type($array))";
}

def ViewMatchesArray : TypesMatchWith<"the view has the array's elements",
    "array", "view", [{::mlir::MemRefType::get({::mlir::ShapedType::kDynamic},
        ::llvm::cast<ArrayType>($_self).getElementType())}]>;

def RC_ArrayViewOp : RC_Op<"array.view",
    [ImmutableRead, MemoryEffects<[MemRead]>, ViewMatchesArray]> {
  let summary = "lends the elements of an array for reading";
  let arguments = (ins RC_ArrayType:$array);
  let results = (outs AnyMemRef:$view);
  let assemblyFormat = "$array attr-dict `:` qualified(type($array))";
}

def RC_ArrayMutableViewOp : RC_Op<"array.mutable_view",
    [MemoryEffects<[MemRead, MemWrite]>, AllTypesMatch<["array", "unique"]>,
     ViewMatchesArray]> {
  let summary = "makes an array unique and lends its elements for writing";
  let arguments = (ins RC_ArrayType:$array);
  let results = (outs RC_ArrayType:$unique, AnyMemRef:$view);
  let assemblyFormat = "$array attr-dict `:` qualified(type($array))";
}

#endif // PARE_DIALECT_RC_IR_RCOPS_TD
