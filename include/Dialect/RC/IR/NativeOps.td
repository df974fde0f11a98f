//===- NativeOps.td - Variants, boxes, closures and cells --*- tablegen -*-===//
//
// A part of RCOps.td: the ops that front ends write, other than on arrays.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_DIALECT_RC_IR_NATIVEOPS_TD
#define PARE_DIALECT_RC_IR_NATIVEOPS_TD

defvar RC_Reads = [MemoryEffects<[MemRead<RC_Counts>]>];
defvar RC_Counting = [MemoryEffects<[MemRead<RC_Counts>, MemWrite<RC_Counts>]>];
defvar RC_Releasing = [MemoryEffects<[MemRead<RC_Counts>, MemWrite<RC_Counts>,
                                      MemRead, MemWrite]>];
defvar RC_NamesSymbol = [DeclareOpInterfaceMethods<SymbolUserOpInterface>];
// An object without fields is a constant.
defvar RC_Constructing = [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
                          DeclareOpInterfaceMethods<ConditionallySpeculatable>];

class RC_HoldsElement<string holder, string element, string type>
    : TypesMatchWith<element # " is of the element type of " # holder, holder,
                     element, "::llvm::cast<" # type # ">($_self).getElementType()">;

//===----------------------------------------------------------------------===//
// Variants
//===----------------------------------------------------------------------===//

def RC_TypeOp : RC_Op<"type", !listconcat([Symbol], RC_NamesSymbol)> {
  let summary = "declares a variant type";
  let description = [{
    `!rc.ref<@List>` then refers to one of these constructors, with its fields,
    and `!rc.value<@List>` is one. The `finalizer` borrows each object of the
    type that is about to be destroyed.

    ```mlir
    rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
    rc.type @File finalizer @close_file { File(i32) }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, StrArrayAttr:$names,
                       TypedArrayAttrBase<TypeArrayAttr, "lists of types">:$fields,
                       OptionalAttr<FlatSymbolRefAttr>:$finalizer);
  let assemblyFormat = [{
    $sym_name (`finalizer` $finalizer^)? custom<Constructors>($names, $fields)
    attr-dict-with-keyword
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// Types name it where no symbol table looks.
    bool canDiscardOnUseEmpty() { return false; }

    std::optional<unsigned> findTag(::llvm::StringRef constructor);
    /// The type must have that constructor.
    unsigned getTag(::llvm::StringRef constructor);
    /// As ops see them, so with a pointer for a foreign reference.
    ::llvm::SmallVector<::mlir::Type> getFieldTypes(unsigned tag);
    ::llvm::SmallVector<::mlir::Type> getDeclaredTypes(unsigned tag);
    /// Whether it has a finalizer or a foreign field.
    bool isResource();
  }];
}

def RC_NewOp : RC_Op<"new",
    !listconcat([AttrSizedOperandSegments], RC_Constructing, RC_NamesSymbol)> {
  let summary = "makes a variant";
  let description = [{
    Consumes its fields, and the result is owned. `--rc-reuse` adds a `token`
    whose memory is used if it has any. If that held the same constructor, the
    fields that are `unchanged` need no store. `--rc-use-stack` adds `on_stack`.

    ```mlir
    %nil = rc.new @List::@Nil
    %some = rc.new value @Option::@Some(%x : i64)
    %one = rc.new @List::@Cons(%x, %nil : i64, !rc.ref<@List>)
    ```
  }];
  let arguments = (ins StrAttr:$constructor, Variadic<AnyType>:$fields,
                       Optional<RC_TokenType>:$token,
                       OptionalAttr<DenseI32ArrayAttr>:$unchanged,
                       UnitAttr:$on_stack);
  let results = (outs RC_Variant:$object);
  let assemblyFormat = [{
    custom<QualifiedConstructor>(type($object), $constructor) ``
    (`(` $fields^ `:` type($fields) `)`)?
    (`in` $token^ `:` qualified(type($token)))? attr-dict
  }];
  let hasCanonicalizer = 1;
}

def RC_TagOp : RC_Op<"tag", !listconcat(RC_Reads, RC_NamesSymbol)> {
  let summary = "the position of a variant's constructor in its type";
  let description = [{
    ```mlir
    %tag = rc.tag %xs : !rc.ref<@List>
    ```
  }];
  let arguments = (ins RC_Variant:$object);
  let results = (outs Index:$tag);
  let assemblyFormat = "$object attr-dict `:` qualified(type($object))";
  let hasCanonicalizer = 1;
}

def RC_FieldOp : RC_Op<"field", !listconcat(RC_Reads, RC_NamesSymbol)> {
  let summary = "a field of a variant";
  let description = [{
    It is undefined if the object has another constructor. A reference is lent:
    it is alive as long as the object is, or once it is retained.

    ```mlir
    %rest = rc.field %xs as @Cons[1] : !rc.ref<@List> -> !rc.ref<@List>
    ```
  }];
  let arguments = (ins RC_Variant:$object, StrAttr:$constructor, I32Attr:$position);
  let results = (outs AnyType:$field);
  let assemblyFormat = [{
    $object `as` custom<Constructor>($constructor) `` `[` $position `]` attr-dict
    `:` qualified(type($object)) `->` type($field)
  }];
  let hasCanonicalizer = 1;
}

def RC_MatchOp : RC_Op<"match",
    !listconcat([RecursiveMemoryEffects, MemoryEffects<[MemRead<RC_Counts>]>,
                 SingleBlockImplicitTerminator<"YieldOp">],
                RC_NamesSymbol)> {
  let summary = "runs the case of a variant's constructor";
  let description = [{
    The arguments of a case are the fields, as `rc.field` lends them. A last
    region without a name is the default. `--canonicalize` and `--rc-insert`
    turn the op into `rc.tag`, `rc.field` and an `scf` branch.

    ```mlir
    %first = rc.match %xs : !rc.ref<@List> -> i64
    case @Cons(%x: i64, %rest: !rc.ref<@List>) { rc.yield %x : i64 }
    default { rc.yield %zero : i64 }
    ```
  }];
  let arguments = (ins RC_Variant:$object, StrArrayAttr:$cases);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region VariadicRegion<SizedRegion<1>>:$arms);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def RC_KeepAliveOp : RC_Op<"keep_alive", RC_Counting> {
  let summary = "uses a reference, and does nothing else";
  let description = [{
    Without counts, it keeps a resource from being finalized earlier.

    ```mlir
    rc.keep_alive %lock : !rc.ref<@Lock>
    ```
  }];
  let arguments = (ins RC_Native:$object);
  let assemblyFormat = "$object attr-dict `:` type($object)";
}

def RC_YieldOp : RC_Op<"yield", [Pure, Terminator, HasParent<"MatchOp">]> {
  let summary = "ends a case, and gives the results of the match";
  let description = [{
    Without operands, it may be left out.

    ```mlir
    rc.yield %x, %rest : i64, !rc.ref<@List>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, {}); }]>];
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

//===----------------------------------------------------------------------===//
// Boxes
//===----------------------------------------------------------------------===//

def RC_BoxOp : RC_Op<"box", RC_Constructing> {
  let summary = "hides the type of a value";
  let description = [{
    Consumes the content, and the result is owned. A reference is its own box,
    and a small number needs no memory.

    ```mlir
    %any = rc.box %x : i64
    ```
  }];
  let arguments = (ins AnyType:$content);
  let results = (outs RC_AnyType:$box);
  let assemblyFormat = "$content attr-dict `:` type($content)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def RC_UnboxOp : RC_Op<"unbox", RC_Reads> {
  let summary = "the content of a box";
  let description = [{
    It is undefined if the content has another type. A reference is lent, as a
    field is.

    ```mlir
    %x = rc.unbox %any : i64
    ```
  }];
  let arguments = (ins RC_AnyType:$box);
  let results = (outs AnyType:$content);
  let assemblyFormat = "$box attr-dict `:` type($content)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

//===----------------------------------------------------------------------===//
// Closures
//===----------------------------------------------------------------------===//

def RC_ClosureOp : RC_Op<"closure", !listconcat(RC_Constructing, RC_NamesSymbol)> {
  let summary = "binds the first parameters of a function";
  let description = [{
    Consumes its captures, and the result is owned. The `func.func` may own or
    borrow any of its parameters.

    ```mlir
    %increment = rc.closure @add(%one : i64) : !rc.closure<(i64) -> i64>
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$function, Variadic<AnyType>:$captures,
                       UnitAttr:$on_stack);
  let results = (outs RC_ClosureType:$closure);
  let assemblyFormat = [{
    $function `` (`(` $captures^ `:` type($captures) `)`)? attr-dict
    `:` qualified(type($closure))
  }];
  let hasCanonicalizer = 1;
}

def RC_ApplyOp : RC_Op<"apply", [CallOpInterface,
    RangedTypesMatchWith<"the arguments are the closure's", "closure", "arguments",
                   "::llvm::cast<ClosureType>($_self).getSignature().getInputs()">,
    RangedTypesMatchWith<"the results are the closure's", "closure", "results",
                   "::llvm::cast<ClosureType>($_self).getSignature().getResults()">]> {
  let summary = "calls a closure";
  let description = [{
    Borrows the closure and consumes the arguments. The results are owned.

    ```mlir
    %y = rc.apply %f(%x) : !rc.closure<(i64) -> i64>
    ```
  }];
  let arguments = (ins RC_ClosureType:$closure, Variadic<AnyType>:$arguments,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    $closure `(` $arguments `)` attr-dict `:` qualified(type($closure))
  }];
  let hasCanonicalizeMethod = 1;
  let extraClassDeclaration = [{
    ::mlir::CallInterfaceCallable getCallableForCallee() { return getClosure(); }
    void setCalleeFromCallable(::mlir::CallInterfaceCallable callee) {
      getClosureMutable().set(::llvm::cast<::mlir::Value>(callee));
    }
    operand_range getArgOperands() { return getArguments(); }
    ::mlir::MutableOperandRange getArgOperandsMutable() {
      return getArgumentsMutable();
    }
  }];
}

//===----------------------------------------------------------------------===//
// Cells
//===----------------------------------------------------------------------===//

def RC_CellNewOp : RC_Op<"cell.new",
    !listconcat(RC_Constructing, [RC_HoldsElement<"cell", "content", "CellType">])> {
  let summary = "makes a mutable cell";
  let description = [{
    Consumes the content, and the result is owned. A cycle through cells leaks.

    ```mlir
    %c = rc.cell.new %x : !rc.cell<i64>
    ```
  }];
  let arguments = (ins AnyType:$content, UnitAttr:$on_stack);
  let results = (outs RC_CellType:$cell);
  let assemblyFormat = "$content attr-dict `:` qualified(type($cell))";
  let hasCanonicalizer = 1;
}

def RC_CellGetOp : RC_Op<"cell.get",
    !listconcat(RC_Counting, [RC_HoldsElement<"cell", "content", "CellType">])> {
  let summary = "the content of a cell";
  let description = [{
    The result is owned, since the cell may change.

    ```mlir
    %x = rc.cell.get %c : !rc.cell<i64>
    ```
  }];
  let arguments = (ins RC_CellType:$cell);
  let results = (outs AnyType:$content);
  let assemblyFormat = "$cell attr-dict `:` qualified(type($cell))";
}

def RC_CellSetOp : RC_Op<"cell.set",
    !listconcat(RC_Releasing, [RC_HoldsElement<"cell", "content", "CellType">])> {
  let summary = "replaces the content of a cell";
  let description = [{
    Borrows the cell and consumes the content. The old one is the result, which
    is owned, or is released if there is no result. That release may be
    `precise`.

    ```mlir
    rc.cell.set %c, %x : !rc.cell<i64>
    %old = rc.cell.set %c, %x : !rc.cell<i64> -> i64
    ```
  }];
  let arguments = (ins RC_CellType:$cell, AnyType:$content, UnitAttr:$precise);
  let results = (outs Optional<AnyType>:$old);
  let assemblyFormat = [{
    $cell `,` $content attr-dict `:` qualified(type($cell)) (`->` type($old)^)?
  }];
  let hasVerifier = 1;
}

#endif // PARE_DIALECT_RC_IR_NATIVEOPS_TD
