//===- TransferOps.td - Data on the device -----------------*- tablegen -*-===//
//
// A part of OffloadOps.td.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_DIALECT_OFFLOAD_IR_TRANSFEROPS_TD
#define PARE_DIALECT_OFFLOAD_IR_TRANSFEROPS_TD

include "mlir/Interfaces/InferTypeOpInterface.td"

def Offload_MapOp : Offload_Op<"map", [AllTypesMatch<["buffer", "mirror"]>]> {
  let summary = "starts the life of a buffer's mirror on the device";
  let description = [{
    ```mlir
    %d = offload.map %a : memref<?xf32>
    offload.to_device %d[%c0][%n] : memref<?xf32>
    offload.launch (%i) in (%n) writes(%d[%c0][%n] : memref<?xf32>) { ... }
    offload.unmap %d : memref<?xf32>
    ```

    A mirror has the type and the indices of its buffer, and launches use it in
    the buffer's place. It holds nothing at first. Besides launches and
    transfers, only `memref.cast`, `memref.dim` and an `arith.select` between
    mirrors may use it. Each path from here passes one `offload.unmap` of it,
    in the same region.

    A program means what it would if each mirror were its buffer, and there were
    no transfers. So the behaviour is undefined if anything but this mirror
    - loads an element that a launch has stored, before it is written back;
    - stores any element of the buffer, or frees it, while the mirror holds
      something, unless an `offload.update` of that element follows at once.

    A launch on the buffer itself counts as touching all of it.

    An `implicit` mirror has no such rules and needs no transfers:
    `--place-transfers` derives them, and may lengthen the mirror's life.
  }];
  let arguments = (ins Offload_Buffer:$buffer, UnitAttr:$implicit);
  let results = (outs Res<Offload_Buffer, "", [MemAlloc]>:$mirror);
  let assemblyFormat = [{
    (`implicit` $implicit^)? $buffer attr-dict `:` type($buffer)
  }];
  let hasVerifier = 1;
}

// The buffer is no operand, so a transfer may touch any memory.
class Offload_TransferOp<string mnemonic, list<Trait> traits = []>
    : Offload_Op<mnemonic, traits # [MemoryEffects<[MemRead, MemWrite]>]> {
  let hasVerifier = 1;
}

def Offload_UnmapOp : Offload_TransferOp<"unmap"> {
  let summary = "writes a mirror back, and ends its life";
  let description = [{
    ```mlir
    offload.unmap %d : memref<?xf32>
    ```

    Acts as `offload.evict` does. The operand is the result of `offload.map`.
  }];
  let arguments = (ins Offload_Buffer:$mirror, UnitAttr:$discard);
  let assemblyFormat = [{
    (`discard` $discard^)? $mirror attr-dict `:` type($mirror)
  }];
}

def Offload_ToDeviceOp
    : Offload_TransferOp<"to_device", [AttrSizedOperandSegments]> {
  let summary = "makes a mirror hold parts of its buffer";
  let description = [{
    ```mlir
    offload.to_device %d[%c0][%n], %d[%first][%c1] : memref<?xf32>
    offload.to_device discard %e[%c0, %c0][%m, %n] : memref<?x?xf32>
    ```

    Afterwards the mirror holds the smallest box around the parts. What it held
    already does not move again. What it held outside that box may be written
    back and forgotten, unless the transfers right ahead of this one asked for
    it. A launch that lists a part which its mirror does not hold fails as a
    check does.

    `discard` takes one part, and makes the promise of `offload.prefetch`.
  }];
  let arguments = (ins
    Offload_Buffer:$mirror,
    Variadic<Index>:$offsets,
    Variadic<Index>:$sizes,
    UnitAttr:$discard);
  let builders = [
    OpBuilder<(ins "::llvm::ArrayRef<BufferPart>":$parts, "bool":$discard)>
  ];
  let extraClassDeclaration = [{
    ::llvm::SmallVector<BufferPart> getParts();
  }];
  let hasCustomAssemblyFormat = 1;
}

def Offload_ToHostOp
    : Offload_TransferOp<"to_host", [AttrSizedOperandSegments]> {
  let summary = "writes back what launches have stored";
  let description = [{
    ```mlir
    offload.to_host %d : memref<?xf32>
    offload.to_host %d[%i][%c1] : memref<?xf32>
    ```

    Afterwards the host may load the buffer, or the part that is named. The
    mirror holds what it did before.
  }];
  let arguments = (ins
    Offload_Buffer:$mirror,
    Variadic<Index>:$offsets,
    Variadic<Index>:$sizes);
  let extraClassDeclaration = [{
    bool hasPart() { return getNumOperands() > 1; }
    BufferPart getPart() { return {getMirror(), getOffsets(), getSizes()}; }
  }];
  let assemblyFormat = [{
    $mirror (`[` $offsets^ `]` `` `[` $sizes `]`)? attr-dict `:` type($mirror)
  }];
}

def Offload_UpdateOp
    : Offload_TransferOp<"update", [AttrSizedOperandSegments]> {
  let summary = "tells a mirror of a part that the host has stored";
  let description = [{
    ```mlir
    memref.store %x, %a[%i] : memref<?xf32>
    offload.update %d[%i][%c1] : memref<?xf32>
    ```

    Copies to the device those elements of the part that the mirror holds.
  }];
  let arguments = (ins
    Offload_Buffer:$mirror,
    Variadic<Index>:$offsets,
    Variadic<Index>:$sizes);
  let extraClassDeclaration = [{
    BufferPart getPart() { return {getMirror(), getOffsets(), getSizes()}; }
  }];
  let assemblyFormat = [{
    $mirror `[` $offsets `]` `` `[` $sizes `]` attr-dict `:` type($mirror)
  }];
}

def Offload_EvictOp : Offload_TransferOp<"evict"> {
  let summary = "writes a mirror back, and empties it";
  let description = [{
    ```mlir
    offload.evict %d : memref<?xf32>
    ```

    Afterwards the host may do anything to the buffer, and the mirror takes no
    device memory. With `discard`, nothing is written back, and the buffer's
    elements become undefined.
  }];
  let arguments = (ins Offload_Buffer:$mirror, UnitAttr:$discard);
  let assemblyFormat = [{
    (`discard` $discard^)? $mirror attr-dict `:` type($mirror)
  }];
}

def Offload_OverlapOp : Offload_Op<"overlap", [Pure]> {
  let summary = "whether two buffers may share memory";
  let description = [{
    ```mlir
    %may_share = offload.overlap %a, %b : memref<?xf32>, memref<4x4xi8>
    ```

    Compares the ranges from each buffer's lowest address to its highest. An
    empty buffer may give either answer.
  }];
  let arguments = (ins Offload_Buffer:$lhs, Offload_Buffer:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)";
}

def Offload_SameOp : Offload_Op<"same", [Pure, AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "whether two buffers are one";
  let description = [{
    ```mlir
    %is_a = offload.same %current, %a : memref<?xf32>
    %d = arith.select %is_a, %mirror_of_a, %mirror_of_b : memref<?xf32>
    ```

    True if their addresses, offsets, sizes and strides are equal.
  }];
  let arguments = (ins Offload_Buffer:$lhs, Offload_Buffer:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}

#endif // PARE_DIALECT_OFFLOAD_IR_TRANSFEROPS_TD
