//===- OffloadOps.td - The offload dialect -----------------*- tablegen -*-===//

#ifndef PARE_DIALECT_OFFLOAD_IR_OFFLOADOPS_TD
#define PARE_DIALECT_OFFLOAD_IR_OFFLOADOPS_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Offload_Dialect : Dialect {
  let name = "offload";
  let cppNamespace = "::mlir::pare::offload";
  let summary = "Work for a device, with the data that it needs";
  let description = [{
    Models device work above the `gpu` dialect. Its ops take host buffers and
    say which parts of them they touch, so that transfers can be derived. They
    say nothing of blocks, threads or device memory, and mean the same when they
    run on the host.
  }];
}

class Offload_Op<string mnemonic, list<Trait> traits = []>
    : Op<Offload_Dialect, mnemonic, traits>;

def Offload_Buffer : ConfinedType<
    MemRefOf<[AnySignlessInteger, Index, AnyFloat]>,
    [HasStridesPred,
     CPred<"!::llvm::cast<::mlir::MemRefType>($_self).getMemorySpace()">],
    "strided memref of scalars in the default memory space",
    "::mlir::MemRefType">;

def Offload_LaunchOp : Offload_Op<"launch", [
    AttrSizedOperandSegments, AutomaticAllocationScope,
    SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "runs its body once for each point of a grid";
  let description = [{
    ```mlir
    offload.launch (%i, %j) in (%m, %n)
        reads(%a[%c0, %c0][%n, %m] : memref<?x?xf64>)
        writes(%b[%c0, %c0][%m, %n] : memref<?x?xf64>) {
      %x = memref.load %a[%j, %i] : memref<?x?xf64>
      memref.store %x, %b[%i, %j] : memref<?x?xf64>
    }
    ```

    The grid has one to three extents of any size, and no point if one of them
    is zero or negative. Each index counts from zero. Points run in any order or
    at once, and all are done when the op ends. Neighbouring threads of a device
    take neighbouring values of the last index.

    `reads` and `writes` list parts of buffers. A part is a box: an offset and a
    size for each dimension. A size that is zero or negative makes it empty, and
    what lies outside the buffer is ignored. A buffer may have several parts,
    which may overlap. An element of `writes` that the body does not store keeps
    its value.

    The body captures scalars, vectors and buffers. It uses buffers through
    `memref.load`, `memref.store` and `memref.dim`, may keep private data in a
    dense `memref.alloca` of static shape, and may call functions of scalars
    that have no effect themselves. It has no check.

    All points may combine values into one element, in any order, with a
    `memref.atomic_rmw` whose result is unused and whose subscripts come from
    outside the launch. Its buffer is listed in both `reads` and `writes`.

    The behaviour is undefined if
    - the body loads an element that is not in `reads`, or stores one that is
      not in `writes`;
    - one point stores an element that another loads or stores;
    - it touches a combined element in any other way, or with two kinds of
      combination;
    - a check in a function that it calls would fail;
    - a buffer in `writes` shares an element with another listed buffer, or two
      of its own elements have the same address.
  }];

  // A part takes as many offsets, and as many sizes, as its buffer has
  // dimensions.
  let arguments = (ins
    Variadic<Index>:$extents,
    Arg<Variadic<Offload_Buffer>, "", [MemRead]>:$readBuffers,
    Variadic<Index>:$readOffsets,
    Variadic<Index>:$readSizes,
    Arg<Variadic<Offload_Buffer>, "", [MemWrite]>:$writeBuffers,
    Variadic<Index>:$writeOffsets,
    Variadic<Index>:$writeSizes);
  let regions = (region SizedRegion<1>:$region);

  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "::mlir::ValueRange":$extents,
      "::llvm::ArrayRef<BufferPart>":$reads,
      "::llvm::ArrayRef<BufferPart>":$writes,
      CArg<"BodyBuilder", "nullptr">:$bodyBuilder)>
  ];

  let extraClassDeclaration = [{
    static constexpr unsigned kMaxGridRank = 3;

    /// The body's position in the grid, one index for each extent.
    ::mlir::Block::BlockArgListType getIndices() {
      return getBody()->getArguments();
    }

    /// Whether `buffer`, which the body uses, is made in the body.
    bool isPrivate(::mlir::Value buffer) {
      return getRegion().isAncestor(buffer.getParentRegion());
    }

    /// What CUDA takes as the parameters of one kernel.
    static constexpr unsigned kMaxParameterBytes = 4096;
    /// A bound on what a kernel for this launch takes.
    uint64_t getParameterBytes();

    ::llvm::SmallVector<BufferPart> getReads();
    ::llvm::SmallVector<BufferPart> getWrites();
  }];

  let hasCanonicalizeMethod = 1;
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasRegionVerifier = 1;
  let hasVerifier = 1;
}

def Offload_YieldOp : Offload_Op<"yield",
    [HasParent<"LaunchOp">, Pure, Terminator]> {
  let summary = "ends the body of a launch";
  let description = [{
    It may be left out.

    ```mlir
    offload.yield
    ```
  }];
  let assemblyFormat = "attr-dict";
}

def Offload_PrefetchOp : Offload_Op<"prefetch", [AttrSizedOperandSegments]> {
  let summary = "announces the part of a buffer that the next launches use";
  let description = [{
    ```mlir
    offload.prefetch %a[%c0, %c0][%m, %n] : memref<?x?xf64>
    offload.prefetch discard %b[%c0][%n] : memref<?xf64>
    ```

    Launches that each use another piece of the part then need one transfer
    between them. The op changes no result.

    With `discard`, it promises that each element of the part is stored before
    it is next loaded, so the old values need not go to the device. Until then
    they are undefined.
  }];
  let arguments = (ins
    Arg<Offload_Buffer, "", [MemRead, MemWrite]>:$buffer,
    Variadic<Index>:$offsets,
    Variadic<Index>:$sizes,
    UnitAttr:$discard);
  let builders = [
    OpBuilder<(ins "const BufferPart &":$part, "bool":$discard), [{
      build($_builder, $_state, part.buffer, part.offsets, part.sizes, discard);
    }]>
  ];
  let extraClassDeclaration = [{
    BufferPart getPart() { return {getBuffer(), getOffsets(), getSizes()}; }
  }];
  let assemblyFormat = [{
    (`discard` $discard^)? $buffer `[` $offsets `]` `` `[` $sizes `]` attr-dict
    `:` type($buffer)
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Offload_AvailableOp : Offload_Op<"available", [Pure]> {
  let summary = "whether the program has found a device";
  let description = [{
    ```mlir
    %has_device = offload.available
    ```

    A program that may run without a device launches only where this is true.
    The answer is the same throughout a run.
  }];
  let results = (outs I1:$result);
  let assemblyFormat = "attr-dict";
}

def Offload_Outcome : I32EnumAttr<"Outcome", "where a nest ran, and why", [
    I32EnumAttrCase<"Device", 0, "device">,
    I32EnumAttrCase<"NoDevice", 1, "no_device">,
    I32EnumAttrCase<"LittleWork", 2, "little_work">,
    I32EnumAttrCase<"Overlap", 3, "overlap">,
    I32EnumAttrCase<"Range", 4, "range">,
    I32EnumAttrCase<"Check", 5, "check">]> {
  let cppNamespace = "::mlir::pare::offload";
}

def Offload_Tallies : Resource<"::mlir::pare::offload::TallyResource">;

def Offload_TallyOp : Offload_Op<"tally",
    [MemoryEffects<[MemWrite<Offload_Tallies>]>]> {
  let summary = "counts one run of a nest, for `pare --stats`";
  let description = [{
    ```mlir
    offload.tally little_work
    ```

    | Outcome | The nest ran |
    | --- | --- |
    | `device` | on the device |
    | `no_device` | on the host, for lack of a device |
    | `little_work` | on the host, since launches would not pay |
    | `overlap` | on the host, since its buffers overlap |
    | `range` | on the host, since a subscript may wrap or leave its row |
    | `check` | on the host, since one of its checks may fail |

    It touches no buffer.
  }];
  let arguments = (ins Offload_Outcome:$outcome);
  let assemblyFormat = "$outcome attr-dict";
}

include "pare/Dialect/Offload/IR/TransferOps.td"

#endif // PARE_DIALECT_OFFLOAD_IR_OFFLOADOPS_TD
