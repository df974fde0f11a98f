//===- StaticOps.td - Constants and globals ----------------*- tablegen -*-===//
//
// A part of RCOps.td: objects that live for ever, and on which counting does
// nothing.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_DIALECT_RC_IR_STATICOPS_TD
#define PARE_DIALECT_RC_IR_STATICOPS_TD

def RC_ConstantOp : RC_Op<"constant", [Pure]> {
  let summary = "a static array";
  let description = [{
    A zero follows the elements in memory. An update makes a copy.

    ```mlir
    %text = rc.constant "text" : !rc.array<i8>
    %table = rc.constant array<f64: 1.0, 2.5> : !rc.array<f64>
    %empty = rc.constant [] : !rc.array<!rc.any>
    ```
  }];
  let arguments = (ins AnyAttr:$value);
  let results = (outs RC_ArrayType:$array);
  let assemblyFormat = "custom<Elements>($value) attr-dict `:` qualified(type($array))";
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    int64_t getLength() { return countElements(getValue()); }
    static int64_t countElements(::mlir::Attribute value);
  }];
}

def RC_GlobalOp : RC_Op<"global", !listconcat([Symbol], RC_NamesSymbol)> {
  let summary = "declares a static cell";
  let description = [{
    It starts with a number, a constant array or a constructor without fields.
    With none of them, another module defines it.

    ```mlir
    rc.global @count : i64 = 0
    rc.global private @names : !rc.ref<@List> = @Nil
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                       TypeAttr:$type, OptionalAttr<AnyAttr>:$initial);
  let assemblyFormat = [{
    `` custom<Visibility>($sym_visibility) $sym_name `:` $type
    `` custom<Initial>(ref($type), $initial) attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def RC_GetGlobalOp : RC_Op<"get_global", !listconcat([Pure], RC_NamesSymbol)> {
  let summary = "the cell of a global";
  let description = [{
    ```mlir
    %cell = rc.get_global @count : !rc.cell<i64>
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$global);
  let results = (outs RC_CellType:$cell);
  let assemblyFormat = "$global attr-dict `:` qualified(type($cell))";
}

#endif // PARE_DIALECT_RC_IR_STATICOPS_TD
