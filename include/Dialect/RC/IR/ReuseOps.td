//===- ReuseOps.td - Objects that are built in place -------*- tablegen -*-===//
//
// A part of RCOps.td: the ops that passes write. Tokens and contexts are used up
// exactly once on each path, and cannot be retained.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_DIALECT_RC_IR_REUSEOPS_TD
#define PARE_DIALECT_RC_IR_REUSEOPS_TD

def RC_UnpackOp : RC_Op<"unpack", !listconcat(RC_Releasing, RC_NamesSymbol)> {
  let summary = "releases a variant whose constructor is known";
  let description = [{
    Does what retains of the `kept` fields, which are at `positions`, and then a
    release of the object would. If that was its last reference, the fields take
    over its own, and no count changes. Its memory then goes into the `token`,
    or is freed if there is none. Otherwise the token is empty. A value has no
    token, and only releases its other fields.

    ```mlir
    %token = rc.unpack %xs as @Cons keeping [1](%rest : !rc.ref<@List>)
        : !rc.ref<@List> -> !rc.token<24>
    ```
  }];
  let arguments = (ins RC_Variant:$object, StrAttr:$constructor,
                       DefaultValuedAttr<DenseI32ArrayAttr, "{}">:$positions,
                       Variadic<RC_Native>:$kept);
  let results = (outs Optional<RC_TokenType>:$token);
  let assemblyFormat = [{
    $object `as` custom<Constructor>($constructor)
    (`keeping` $positions `` `(` $kept^ `:` type($kept) `)`)? attr-dict
    `:` qualified(type($object)) (`->` qualified(type($token))^)?
  }];
}

def RC_FreeOp : RC_Op<"free", RC_Counting> {
  let summary = "frees the memory of a token, if it has any";
  let description = [{
    ```mlir
    rc.free %token : !rc.token<24>
    ```
  }];
  let arguments = (ins RC_TokenType:$token);
  let assemblyFormat = "$token attr-dict `:` qualified(type($token))";
}

def RC_ForgetOp : RC_Op<"forget", RC_Counting> {
  let summary = "gives up an owned reference that is poison on this path";
  let description = [{
    It does nothing. Functions that were merged into one use it on the
    parameters that only another entry fills.

    ```mlir
    rc.forget %unused : !rc.ref<@List>
    ```
  }];
  let arguments = (ins RC_Native:$object);
  let assemblyFormat = "$object attr-dict `:` type($object)";
}

def RC_PlaceholderOp : RC_Op<"placeholder", [Pure]> {
  let summary = "poison that may be abandoned";
  let description = [{
    ```mlir
    %none = rc.placeholder : !rc.ref<@List>
    ```
  }];
  let results = (outs RC_Native:$object);
  let assemblyFormat = "attr-dict `:` type($object)";
}

def RC_AbandonOp : RC_Op<"abandon", RC_Releasing> {
  let summary = "gives up a reference, a token or a context as a check fails";
  let description = [{
    The cleanups of a library are made of it. They are not part of the paths
    whose counts balance.

    ```mlir
    rc.abandon %context : !rc.context<!rc.ref<@List>>
    ```
  }];
  let arguments = (ins AnyTypeOf<[RC_Native, RC_TokenType, RC_ContextType]>:$object);
  let assemblyFormat = "$object attr-dict `:` type($object)";
}

def RC_ContextEmptyOp : RC_Op<"context.empty", RC_Counting> {
  let summary = "a context that is nothing but its hole";
  let description = [{
    It must be filled before the op runs again in the same call of its function,
    and before that returns.

    ```mlir
    %context = rc.context.empty : !rc.context<!rc.ref<@List>>
    ```
  }];
  let results = (outs RC_ContextType:$empty);
  let assemblyFormat = "attr-dict `:` qualified(type($empty))";
}

def RC_ContextExtendOp : RC_Op<"context.extend",
    !listconcat(RC_Counting, RC_NamesSymbol, [AllTypesMatch<["start", "extended"]>])> {
  let summary = "puts a new variant into the hole of a context";
  let description = [{
    Consumes both. The object has no other reference, and its field at
    `position` is poison. That field is the new hole.

    ```mlir
    %longer = rc.context.extend %context, %cell as @Cons[1]
        : !rc.context<!rc.ref<@List>>, !rc.ref<@List>
    ```
  }];
  let arguments = (ins RC_ContextType:$start, RC_RefType:$object,
                       StrAttr:$constructor, I32Attr:$position);
  let results = (outs RC_ContextType:$extended);
  let assemblyFormat = [{
    $start `,` $object `as` custom<Constructor>($constructor) `` `[` $position `]`
    attr-dict `:` qualified(type($start)) `,` qualified(type($object))
  }];
}

def RC_ContextFillOp : RC_Op<"context.fill",
    !listconcat(RC_Counting, [RC_HoldsElement<"start", "object", "ContextType">,
                              RC_HoldsElement<"start", "whole", "ContextType">])> {
  let summary = "fills the hole of a context, and gives the whole object";
  let description = [{
    ```mlir
    %list = rc.context.fill %context, %nil : !rc.context<!rc.ref<@List>>
    ```
  }];
  let arguments = (ins RC_ContextType:$start, RC_RefType:$object);
  let results = (outs RC_RefType:$whole);
  let assemblyFormat = "$start `,` $object attr-dict `:` qualified(type($start))";
}

#endif // PARE_DIALECT_RC_IR_REUSEOPS_TD
