//===- RCOps.td - The rc dialect ---------------------------*- tablegen -*-===//

#ifndef PARE_DIALECT_RC_IR_RCOPS_TD
#define PARE_DIALECT_RC_IR_RCOPS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "pare/Support/Speculation.td"

def RC_Dialect : Dialect {
  let name = "rc";
  let cppNamespace = "::mlir::pare::rc";
  let summary = "Reference-counted objects";
  let description = [{
    Objects that are destroyed when their last reference is given up, and the
    ops that count those references. *Foreign* objects are pointers that some
    runtime counts; `#rc.runtime` says what is known of them. Pare lays out
    *native* objects itself, and for those a program keeps this contract:

    - A parameter is *borrowed*: the caller keeps the object alive for the whole
      call. A parameter marked `rc.owned` takes over one reference instead.
      Results are owned.
    - A function gives up each reference that it owns exactly once on every path
      that returns: by a release, an owned argument, a mutable view or a return.
      It does so through the value that it got the reference by, or through one
      that selects, block arguments or region results connect with that value.
    - An object is used only while the function borrows it or owns a reference
      to it. A use of any memref derived from a view is a use of the array.
    - Liveness is judged on the control-flow graph, without looking at
      conditions. So a reference that is defined outside a loop and used inside
      is alive at the loop's entry, even if the loop never runs.

    A field or an element is also alive while the object that lends it is. A
    function marked `rc.implicit` has no counts until `--rc-insert` places them.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect",
                           "::mlir::arith::ArithDialect",
                           "::mlir::func::FuncDialect",
                           "::mlir::memref::MemRefDialect",
                           "::mlir::scf::SCFDialect", "::mlir::ub::UBDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let extraClassDeclaration = [{
    /// Marks a parameter that takes over a reference from the caller.
    static constexpr ::llvm::StringLiteral kOwnedAttrName = "rc.owned";
    /// Marks a parameter that C gets as the address of its first element.
    static constexpr ::llvm::StringLiteral kDataAttrName = "rc.data";
    /// Marks a function that has no counts yet.
    static constexpr ::llvm::StringLiteral kImplicitAttrName = "rc.implicit";
    /// Says what a call or a function does with foreign objects.
    static constexpr ::llvm::StringLiteral kRoleAttrName = "rc.role";
    /// Marks a global that is a foreign object on which counting does nothing.
    static constexpr ::llvm::StringLiteral kInertAttrName = "rc.inert";
  }];
}

def RC_ArrayType : TypeDef<RC_Dialect, "Array"> {
  let mnemonic = "array";
  let summary = "a reference to a counted array";
  let description = [{
    `!rc.array<f64>` is never null. Its elements are signless integers, indices,
    floats, references or values. A matrix is a `memref.expand_shape` of the
    view of an array of scalars.
  }];
  let parameters = (ins "::mlir::Type":$elementType);
  let assemblyFormat = "`<` $elementType `>`";
  let genVerifyDecl = 1;
}

def RC_RefType : TypeDef<RC_Dialect, "Ref"> {
  let mnemonic = "ref";
  let summary = "a reference to a variant that an rc.type declares";
  let parameters = (ins "::mlir::FlatSymbolRefAttr":$declaration);
  let assemblyFormat = "`<` $declaration `>`";
}

def RC_ValueType : TypeDef<RC_Dialect, "Value"> {
  let mnemonic = "value";
  let summary = "a variant that an rc.type declares, and that is not on the heap";
  let description = [{
    To own, retain or release a value is to do so to each reference in it.
  }];
  let parameters = (ins "::mlir::FlatSymbolRefAttr":$declaration);
  let assemblyFormat = "`<` $declaration `>`";
}

def RC_AnyType : TypeDef<RC_Dialect, "Any"> {
  let mnemonic = "any";
  let summary = "a reference to a boxed value of any type";
}

def RC_ClosureType : TypeDef<RC_Dialect, "Closure"> {
  let mnemonic = "closure";
  let summary = "a reference to a function with captured values";
  let parameters = (ins "::mlir::FunctionType":$signature);
  let assemblyFormat = "`<` $signature `>`";
}

def RC_CellType : TypeDef<RC_Dialect, "Cell"> {
  let mnemonic = "cell";
  let summary = "a reference to a mutable cell";
  let parameters = (ins "::mlir::Type":$elementType);
  let assemblyFormat = "`<` $elementType `>`";
  let genVerifyDecl = 1;
}

def RC_TokenType : TypeDef<RC_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "the memory of a dead object of so many bytes, or nothing";
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "`<` $size `>`";
}

def RC_ContextType : TypeDef<RC_Dialect, "Context"> {
  let mnemonic = "context";
  let summary = "a variant that is still being built, and has one hole";
  let parameters = (ins "::mlir::Type":$elementType);
  let assemblyFormat = "`<` $elementType `>`";
}

def RC_RuntimeAttr : AttrDef<RC_Dialect, "Runtime"> {
  let mnemonic = "runtime";
  let summary = "the functions and conventions of a foreign runtime";
  let description = [{
    `functions` maps the names of `getRuntimeFunctions()` to symbols. Only ops
    of one runtime pair with each other. The flags add to what is assumed:

    - `arc`: Objective-C's conventions. A release that is not precise protects
      only uses of that pointer and of what is derived from it. A callee that
      may release anything retains its arguments first. Stack objects, globals
      and what constant globals point to are never destroyed.
    - `borrowed_parameters`: callers keep their arguments alive, no call takes
      or gives a reference through an argument, and results are owned.
    - `tests_counts`: a callee may test what it owns for uniqueness.

    With `keeps_size`, a pair leaves a loop only if that takes no more ops.

    ```mlir
    #rc.runtime<{retain = @incref, release = @decref}, borrowed_parameters = true>
    ```
  }];
  let parameters = (ins "::mlir::DictionaryAttr":$functions,
                        DefaultValuedParameter<"bool", "false">:$arc,
                        DefaultValuedParameter<"bool", "false">:$borrowed_parameters,
                        DefaultValuedParameter<"bool", "false">:$tests_counts,
                        DefaultValuedParameter<"bool", "false">:$keeps_size);
  let assemblyFormat = [{
    `<` $functions
    (`,` struct($arc, $borrowed_parameters, $tests_counts, $keeps_size)^)? `>`
  }];
  let genVerifyDecl = 1;
}

def RC_ForeignType : TypeDef<RC_Dialect, "Foreign"> {
  let mnemonic = "foreign";
  let summary = "a field that holds a reference of a foreign runtime";
  let description = [{
    It occurs only in an `rc.type`. Ops see the field as an `!llvm.ptr`.
  }];
  let parameters = (ins "RuntimeAttr":$runtime);
  let assemblyFormat = "`<` qualified($runtime) `>`";
}

def RC_Pointer : Type<CPred<"::llvm::isa<::mlir::LLVM::LLVMPointerType>($_self)">,
                      "an LLVM pointer", "::mlir::LLVM::LLVMPointerType">;
def RC_Variant : AnyTypeOf<[RC_RefType, RC_ValueType], "a variant">;
def RC_Native : AnyTypeOf<[RC_ArrayType, RC_Variant, RC_ClosureType, RC_CellType,
                           RC_AnyType], "a native reference">;
def RC_Reference : AnyTypeOf<[RC_Native, RC_Pointer]>;

// The call that an op on a foreign object stands for. `callee` takes the place
// of the runtime's usual function.
defvar RC_CallArguments = (ins OptionalAttr<RC_RuntimeAttr>:$runtime,
                               OptionalAttr<FlatSymbolRefAttr>:$callee);

// An effect on the counts alone touches no buffer.
def RC_Counts : Resource<"::mlir::pare::rc::CountResource">;

class RC_Op<string mnemonic, list<Trait> traits = []>
    : Op<RC_Dialect, mnemonic, traits>;

def RC_RetainOp : RC_Op<"retain",
    [MemoryEffects<[MemRead<RC_Counts>, MemWrite<RC_Counts>]>]> {
  let summary = "adds one to the count of an object";
  let description = [{
    Gives the function one more reference to an object that is alive. A foreign
    object may be null, which does nothing, and may be `forwarded` as a result.
    A `returned` retain follows the call that returned the object, and may take
    over the reference that the callee was about to autorelease.

    ```mlir
    rc.retain %a : !rc.array<f64>
    %q = rc.retain returned %p : !llvm.ptr -> !llvm.ptr
    ```
  }];
  let arguments = !con((ins RC_Reference:$object, UnitAttr:$returned),
                       RC_CallArguments);
  let results = (outs Optional<RC_Pointer>:$forwarded);
  let assemblyFormat = [{
    (`returned` $returned^)? $object attr-dict `:` qualified(type($object))
    (`->` qualified(type($forwarded))^)?
  }];
  let builders = [
    OpBuilder<(ins "::mlir::Value":$object), [{ $_state.addOperands(object); }]>
  ];
  let hasCanonicalizeMethod = 1;
  let hasVerifier = 1;
}

def RC_ReleaseOp : RC_Op<"release",
    [MemoryEffects<[MemRead<RC_Counts>, MemWrite<RC_Counts>, MemRead, MemWrite]>]> {
  let summary = "takes one from the count of an object, and destroys it at zero";
  let description = [{
    Gives up one reference. Destruction ends the life of the object's storage,
    and a foreign destructor may do anything, so the op also counts as a read
    and a write of any buffer. An object lives at least until a `precise`
    release, and is destroyed there if that was its last reference. So it is
    with whatever may hold a resource. Any other destruction may move.

    ```mlir
    rc.release %a : !rc.array<f64>
    rc.release precise %p : !llvm.ptr
    ```
  }];
  let arguments = !con((ins RC_Reference:$object, UnitAttr:$precise),
                       RC_CallArguments);
  let assemblyFormat = [{
    (`precise` $precise^)? $object attr-dict `:` qualified(type($object))
  }];
  let builders = [
    OpBuilder<(ins "::mlir::Value":$object, CArg<"bool", "false">:$precise), [{
      build($_builder, $_state, object, precise, RuntimeAttr(),
            ::mlir::FlatSymbolRefAttr());
    }]>
  ];
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def RC_ArrayNewOp : RC_Op<"array.new",
    [MemoryEffects<[MemWrite<RC_Counts>, MemWrite]>,
     TypesMatchWith<"the filler is an element", "array", "filler",
                    "::llvm::cast<ArrayType>($_self).getElementType()">]> {
  let summary = "makes an array with a count of one";
  let description = [{
    Makes `length` copies of `filler`, which it borrows. The result is owned. A
    negative length, a size that overflows and a lack of memory each fail as a
    check does.

    ```mlir
    %a = rc.array.new %n, %zero : !rc.array<f64>
    ```
  }];
  let arguments = (ins Index:$length, AnyType:$filler);
  let results = (outs RC_ArrayType:$array);
  let assemblyFormat = [{
    $length `,` $filler attr-dict `:` qualified(type($array))
  }];
  let hasCanonicalizeMethod = 1;
}

def RC_ArrayLengthOp : RC_Op<"array.length",
    [Pare_ImmutableRead, MemoryEffects<[MemRead<RC_Counts>]>,
     DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRanges"]>]> {
  let summary = "the number of elements of an array";
  let description = [{
    The result is never negative. The read effect keeps the op above whatever
    may destroy the array.

    ```mlir
    %n = rc.array.length %a : !rc.array<f64>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array);
  let results = (outs Index:$length);
  let assemblyFormat = "$array attr-dict `:` qualified(type($array))";
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def ViewMatchesArray : TypesMatchWith<"the view has the array's elements",
    "array", "view", "getViewType($_self)">;

def RC_ArrayViewOp : RC_Op<"array.view",
    [Pare_ImmutableRead, MemoryEffects<[MemRead<RC_Counts>]>, ViewMatchesArray]> {
  let summary = "lends the elements of an array for reading";
  let description = [{
    The view holds no reference: the array must be alive at each use of the
    view, or of a memref derived from it. Such a memref may be lent to a call.
    It may not be written through, returned, stored or freed.

    ```mlir
    %view = rc.array.view %a : !rc.array<f64>
    %x = memref.load %view[%i] : memref<?xf64>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array);
  let results = (outs AnyMemRef:$view);
  let assemblyFormat = "$array attr-dict `:` qualified(type($array))";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def RC_ArrayMutableViewOp : RC_Op<"array.mutable_view",
    [MemoryEffects<[MemRead<RC_Counts>, MemWrite<RC_Counts>, MemRead, MemWrite]>,
     AllTypesMatch<["array", "unique"]>, ViewMatchesArray]> {
  let summary = "makes an array unique and lends its elements for writing";
  let description = [{
    Consumes a reference to `array` and yields an owned array with the same
    elements and a count of one: `array` itself if that was its only reference,
    and otherwise a copy. `view` is a view of `unique` that may also be written
    through. `unshared` promises that the count is one, which saves the test.

    ```mlir
    %b, %view = rc.array.mutable_view %a : !rc.array<f64>
    memref.store %x, %view[%i] : memref<?xf64>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array, UnitAttr:$unshared);
  let results = (outs RC_ArrayType:$unique, AnyMemRef:$view);
  let assemblyFormat = "$array attr-dict `:` qualified(type($array))";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

include "pare/Dialect/RC/IR/ForeignOps.td"
include "pare/Dialect/RC/IR/NativeOps.td"
include "pare/Dialect/RC/IR/ArrayOps.td"
include "pare/Dialect/RC/IR/StaticOps.td"
include "pare/Dialect/RC/IR/ReuseOps.td"

#endif // PARE_DIALECT_RC_IR_RCOPS_TD
