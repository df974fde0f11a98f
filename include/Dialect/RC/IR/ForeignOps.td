//===- ForeignOps.td - Pools and weak references -----------*- tablegen -*-===//
//
// A part of RCOps.td: the ops that only foreign objects have. Each stands for a
// call of the runtime, and does nothing to a null object.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_DIALECT_RC_IR_FOREIGNOPS_TD
#define PARE_DIALECT_RC_IR_FOREIGNOPS_TD

class RC_ForeignOp<string mnemonic, dag ownArguments>
    : RC_Op<mnemonic, [MemoryEffects<[MemRead<RC_Counts>, MemWrite<RC_Counts>,
                                      MemRead, MemWrite]>]> {
  let arguments = !con(ownArguments, RC_CallArguments);
}

// Yields its operand, if anything.
class RC_ForwardingOp<string mnemonic, dag flags = (ins), string keywords = "">
    : RC_ForeignOp<mnemonic, !con((ins RC_Pointer:$object), flags)> {
  let results = (outs Optional<RC_Pointer>:$forwarded);
  let assemblyFormat = keywords # [{
    $object attr-dict `:` qualified(type($object))
    (`->` qualified(type($forwarded))^)?
  }];
  let hasVerifier = 1;
}

def RC_AutoreleaseOp : RC_ForwardingOp<"autorelease",
    (ins UnitAttr:$retaining, UnitAttr:$returned),
    "(`retaining` $retaining^)? (`returned` $returned^)?"> {
  let summary = "hands a reference to the innermost pool";
  let description = [{
    The pool releases the object when it is popped. A `retaining` autorelease
    gives it a new reference instead of one of the function's. A `returned` one
    comes just before a return, and may skip the pool if the caller goes on with
    `rc.retain returned` or `rc.claim`.

    ```mlir
    %q = rc.autorelease returned %p : !llvm.ptr -> !llvm.ptr
    ```
  }];
}

def RC_ClaimOp : RC_ForwardingOp<"claim"> {
  let summary = "drops the reference that a callee was about to autorelease";
  let description = [{
    Follows the call that returned the object. It does nothing if the callee did
    not end in `rc.autorelease returned`.

    ```mlir
    rc.claim %p : !llvm.ptr
    ```
  }];
}

def RC_RetainBlockOp : RC_ForeignOp<"retain_block", (ins RC_Pointer:$object)> {
  let summary = "retains a closure, or copies it if it is on the stack";
  let description = [{
    The result is owned, and may be another object than the operand.

    ```mlir
    %copy = rc.retain_block %p : !llvm.ptr -> !llvm.ptr
    ```
  }];
  let results = (outs RC_Pointer:$copy);
  let assemblyFormat = [{
    $object attr-dict `:` qualified(type($object)) `->` qualified(type($copy))
  }];
}

def RC_PoolPushOp : RC_ForeignOp<"pool.push", (ins)> {
  let summary = "opens an autorelease pool";
  let description = [{
    ```mlir
    %pool = rc.pool.push : !llvm.ptr
    ```
  }];
  let results = (outs RC_Pointer:$pool);
  let assemblyFormat = "attr-dict `:` qualified(type($pool))";
}

def RC_PoolPopOp : RC_ForeignOp<"pool.pop", (ins RC_Pointer:$pool)> {
  let summary = "closes a pool, and releases what it holds";
  let description = [{
    Pools that were opened after it close too. The last object to be
    autoreleased is released first.

    ```mlir
    rc.pool.pop %pool : !llvm.ptr
    ```
  }];
  let assemblyFormat = "$pool attr-dict `:` qualified(type($pool))";
}

def RC_WeakStoreOp : RC_ForeignOp<"weak.store",
    (ins RC_Pointer:$slot, RC_Pointer:$object, UnitAttr:$first)> {
  let summary = "points a weak slot at an object";
  let description = [{
    The slot holds no reference, and becomes null when the object is destroyed.
    The `first` store initializes it. The result is the slot's new value.

    ```mlir
    rc.weak.store first %slot, %p : (!llvm.ptr, !llvm.ptr) -> ()
    ```
  }];
  let results = (outs Optional<RC_Pointer>:$stored);
  let assemblyFormat = [{
    (`first` $first^)? $slot `,` $object attr-dict `:`
    functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def RC_WeakLoadOp : RC_ForeignOp<"weak.load",
    (ins RC_Pointer:$slot, UnitAttr:$retained)> {
  let summary = "the object of a weak slot, or null";
  let description = [{
    The result is owned if it is `retained`, and otherwise held by the pool.

    ```mlir
    %p = rc.weak.load retained %slot : !llvm.ptr -> !llvm.ptr
    ```
  }];
  let results = (outs RC_Pointer:$object);
  let assemblyFormat = [{
    (`retained` $retained^)? $slot attr-dict `:` qualified(type($slot))
    `->` qualified(type($object))
  }];
}

def RC_WeakDestroyOp : RC_ForeignOp<"weak.destroy", (ins RC_Pointer:$slot)> {
  let summary = "ends the life of a weak slot";
  let description = [{
    ```mlir
    rc.weak.destroy %slot : !llvm.ptr
    ```
  }];
  let assemblyFormat = "$slot attr-dict `:` qualified(type($slot))";
}

#endif // PARE_DIALECT_RC_IR_FOREIGNOPS_TD
