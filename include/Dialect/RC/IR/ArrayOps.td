//===- ArrayOps.td - Reading and updating arrays -----------*- tablegen -*-===//
//
// A part of RCOps.td. An update consumes its array, and yields an owned one,
// which is a copy only if the array had other references. If it is `precise`, so
// are its releases of the elements that it drops.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_DIALECT_RC_IR_ARRAYOPS_TD
#define PARE_DIALECT_RC_IR_ARRAYOPS_TD

class RC_UpdateOp<string mnemonic, list<Trait> traits = []>
    : RC_Op<mnemonic, !listconcat(RC_Releasing, traits,
                                  [AllTypesMatch<["array", "updated"]>])> {
  let results = (outs RC_ArrayType:$updated);
}

def RC_ArrayGetOp : RC_Op<"array.get",
    [MemoryEffects<[MemRead<RC_Counts>, MemRead]>,
     RC_HoldsElement<"array", "element", "ArrayType">]> {
  let summary = "an element of an array";
  let description = [{
    A reference is lent, as a field is. The index must be in bounds.

    ```mlir
    %x = rc.array.get %a[%i] : !rc.array<f64>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array, Index:$index);
  let results = (outs AnyType:$element);
  let assemblyFormat = "$array `[` $index `]` attr-dict `:` qualified(type($array))";
  let hasCanonicalizeMethod = 1;
}

def RC_ArraySetOp : RC_UpdateOp<"array.set",
    [RC_HoldsElement<"array", "element", "ArrayType">]> {
  let summary = "an array with one element replaced";
  let description = [{
    Consumes the element. The index must be in bounds.

    ```mlir
    %b = rc.array.set %a[%i], %x : !rc.array<f64>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array, Index:$index, AnyType:$element,
                       UnitAttr:$precise);
  let assemblyFormat = [{
    $array `[` $index `]` `,` $element attr-dict `:` qualified(type($array))
  }];
  let hasCanonicalizeMethod = 1;
}

def RC_ArrayAppendOp : RC_UpdateOp<"array.append",
    [RC_HoldsElement<"array", "element", "ArrayType">]> {
  let summary = "an array with one more element at its end";
  let description = [{
    Consumes the element. While the array is unique, it takes amortized constant
    time.

    ```mlir
    %b = rc.array.append %a, %x : !rc.array<f64>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array, AnyType:$element);
  let assemblyFormat = "$array `,` $element attr-dict `:` qualified(type($array))";
}

def RC_ArrayReserveOp : RC_UpdateOp<"array.reserve"> {
  let summary = "the same array, with room for so many elements in all";
  let description = [{
    It fails where `rc.array.new` would with that length.

    ```mlir
    %b = rc.array.reserve %a, %n : !rc.array<f64>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array, Index:$capacity);
  let assemblyFormat = "$array `,` $capacity attr-dict `:` qualified(type($array))";
}

def RC_ArrayTruncateOp : RC_UpdateOp<"array.truncate"> {
  let summary = "the first elements of an array";
  let description = [{
    The array must have that many.

    ```mlir
    %b = rc.array.truncate %a, %n : !rc.array<f64>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array, Index:$length, UnitAttr:$precise);
  let assemblyFormat = "$array `,` $length attr-dict `:` qualified(type($array))";
}

def RC_ArrayCopyOp : RC_UpdateOp<"array.copy", [AllTypesMatch<["array", "source"]>]> {
  let summary = "an array with a range of another one written into it";
  let description = [{
    Borrows `source`, in which the range must lie. `at` must be at most the
    length of the array, which grows if the range passes its end.

    ```mlir
    %b = rc.array.copy %a[%at], %source[%from], %count : !rc.array<i8>
    ```
  }];
  let arguments = (ins RC_ArrayType:$array, Index:$at, RC_ArrayType:$source,
                       Index:$from, Index:$count, UnitAttr:$precise);
  let assemblyFormat = [{
    $array `[` $at `]` `,` $source `[` $from `]` `,` $count attr-dict
    `:` qualified(type($array))
  }];
}

def RC_ArrayCompareOp : RC_Op<"array.compare",
    [MemoryEffects<[MemRead<RC_Counts>, MemRead]>, AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "the lexicographic order of two ranges of unsigned integers";
  let description = [{
    The result is -1, 0 or 1. Each range must lie in its array.

    ```mlir
    %order = rc.array.compare %a[%i, %n], %b[%j, %m] : !rc.array<i8>
    ```
  }];
  let arguments = (ins RC_ArrayType:$lhs, Index:$lhs_from, Index:$lhs_count,
                       RC_ArrayType:$rhs, Index:$rhs_from, Index:$rhs_count);
  let results = (outs I32:$order);
  let assemblyFormat = [{
    $lhs `[` $lhs_from `,` $lhs_count `]` `,` $rhs `[` $rhs_from `,` $rhs_count `]`
    attr-dict `:` qualified(type($lhs))
  }];
  let hasVerifier = 1;
}

#endif // PARE_DIALECT_RC_IR_ARRAYOPS_TD
