//===- OffloadOps.cpp - The ops of the offload dialect --------------------===//

#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "pare/Support/Speculation.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

static int64_t getRank(Value buffer) {
  return cast<MemRefType>(buffer.getType()).getRank();
}

Value offload::skipCasts(Value buffer) {
  // Unreachable code may hold a cycle of casts.
  SmallPtrSet<Value, 4> seen;
  while (auto cast = buffer.getDefiningOp<memref::CastOp>()) {
    if (!isa<MemRefType>(cast.getSource().getType()) ||
        !seen.insert(buffer).second)
      break;
    buffer = cast.getSource();
  }
  return buffer;
}

//===----------------------------------------------------------------------===//
// Building and reading
//===----------------------------------------------------------------------===//

void LaunchOp::build(OpBuilder &builder, OperationState &state,
                     ValueRange extents, ArrayRef<BufferPart> reads,
                     ArrayRef<BufferPart> writes, BodyBuilder bodyBuilder) {
  int32_t *segmentSize =
      state.getOrAddProperties<Properties>().operandSegmentSizes.data();
  auto addSegment = [&](ValueRange values) {
    state.addOperands(values);
    *segmentSize++ = static_cast<int32_t>(values.size());
  };
  addSegment(extents);
  for (ArrayRef<BufferPart> parts : {reads, writes}) {
    SmallVector<Value> buffers, offsets, sizes;
    for (const BufferPart &part : parts) {
      buffers.push_back(part.buffer);
      offsets.append(part.offsets);
      sizes.append(part.sizes);
    }
    addSegment(buffers);
    addSegment(offsets);
    addSegment(sizes);
  }

  OpBuilder::InsertionGuard guard(builder);
  Region *region = state.addRegion();
  Block *body = builder.createBlock(
      region, {}, SmallVector<Type>(extents.size(), builder.getIndexType()),
      SmallVector<Location>(extents.size(), state.location));
  if (bodyBuilder)
    bodyBuilder(builder, state.location, body->getArguments());
  ensureTerminator(*region, builder, state.location);
}

static SmallVector<BufferPart>
splitIntoParts(ValueRange buffers, ValueRange offsets, ValueRange sizes) {
  SmallVector<BufferPart> parts;
  size_t start = 0;
  for (Value buffer : buffers) {
    size_t rank = getRank(buffer);
    parts.push_back(
        {buffer, offsets.slice(start, rank), sizes.slice(start, rank)});
    start += rank;
  }
  return parts;
}

uint64_t LaunchOp::getParameterBytes() {
  constexpr uint64_t kWord = 8, kDescriptorWords = 5;
  SetVector<Value> captured(llvm::from_range, getExtents());
  getBody()->walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (!isPrivate(operand))
        captured.insert(operand);
  });
  uint64_t words = 0;
  for (Value value : captured) {
    if (isa<MemRefType>(value.getType()))
      words += kDescriptorWords + 2 * getRank(value);
    else if (!matchPattern(value, m_Constant()))
      words += llvm::divideCeil(
          DataLayout().getTypeSize(value.getType()).getKnownMinValue(), kWord);
  }
  // The blocks' results of a combination have a buffer of their own.
  walk([&](memref::AtomicRMWOp) { words += kDescriptorWords; });
  return words * kWord;
}

SmallVector<BufferPart> LaunchOp::getReads() {
  return splitIntoParts(getReadBuffers(), getReadOffsets(), getReadSizes());
}

SmallVector<BufferPart> LaunchOp::getWrites() {
  return splitIntoParts(getWriteBuffers(), getWriteOffsets(), getWriteSizes());
}

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

/// Parses `(operand, ...)` or `[operand, ...]` and appends them to `values`.
static ParseResult parseIndices(OpAsmParser &parser,
                                AsmParser::Delimiter delimiter,
                                SmallVectorImpl<Value> &values) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  return failure(parser.parseOperandList(operands, delimiter) ||
                 parser.resolveOperands(
                     operands, parser.getBuilder().getIndexType(), values));
}

/// Parses `keyword(%buffer[offsets][sizes] : type, ...)`, if it is there.
static ParseResult parseParts(OpAsmParser &parser, StringRef keyword,
                              SmallVectorImpl<BufferPart> &parts) {
  if (parser.parseOptionalKeyword(keyword))
    return success();
  return parser.parseCommaSeparatedList(
      AsmParser::Delimiter::Paren, [&]() -> ParseResult {
        BufferPart &part = parts.emplace_back();
        OpAsmParser::UnresolvedOperand name;
        MemRefType type;
        SmallVector<Value, 1> buffer;
        if (parser.parseOperand(name) ||
            parseIndices(parser, AsmParser::Delimiter::Square, part.offsets) ||
            parseIndices(parser, AsmParser::Delimiter::Square, part.sizes) ||
            parser.parseColonType(type) ||
            parser.resolveOperand(name, type, buffer))
          return failure();
        part.buffer = buffer.front();
        size_t rank = type.getRank();
        if (part.offsets.size() != rank || part.sizes.size() != rank)
          return parser.emitError(name.location)
                 << "expected an offset and a size for each dimension of "
                 << type;
        return success();
      });
}

ParseResult LaunchOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::Argument> indices;
  SmallVector<Value> extents;
  SmallVector<BufferPart> reads, writes;
  if (parser.parseArgumentList(indices, AsmParser::Delimiter::Paren) ||
      parser.parseKeyword("in") ||
      parseIndices(parser, AsmParser::Delimiter::Paren, extents) ||
      parseParts(parser, "reads", reads) ||
      parseParts(parser, "writes", writes))
    return failure();

  OpBuilder builder(parser.getContext());
  build(builder, state, extents, reads, writes);
  Region &region = *state.regions.front();
  region.getBlocks().clear();
  for (OpAsmParser::Argument &index : indices)
    index.type = builder.getIndexType();
  if (parser.parseRegion(region, indices) ||
      parser.parseOptionalAttrDict(state.attributes))
    return failure();
  ensureTerminator(region, builder, state.location);
  return success();
}

static void printParts(OpAsmPrinter &printer, StringRef keyword,
                       ArrayRef<BufferPart> parts) {
  if (parts.empty())
    return;
  printer << ' ' << keyword << '(';
  llvm::interleaveComma(parts, printer, [&](const BufferPart &part) {
    printer << part.buffer << '[' << ValueRange(part.offsets) << "]["
            << ValueRange(part.sizes) << "] : " << part.buffer.getType();
  });
  printer << ')';
}

void LaunchOp::print(OpAsmPrinter &printer) {
  printer << " (" << ValueRange(getIndices()) << ") in (" << getExtents()
          << ')';
  printParts(printer, "reads", getReads());
  printParts(printer, "writes", getWrites());
  printer << ' ';
  printer.printRegion(getRegion(), /*printEntryBlockArgs=*/false,
                      /*printBlockTerminators=*/false);
  printer.printOptionalAttrDict((*this)->getAttrs(),
                                {getOperandSegmentSizeAttr()});
}

//===----------------------------------------------------------------------===//
// Verification
//===----------------------------------------------------------------------===//

static bool fitsRanks(ValueRange buffers, ValueRange offsets,
                      ValueRange sizes) {
  size_t dimensions = llvm::sum_of(llvm::map_range(buffers, getRank));
  return offsets.size() == dimensions && sizes.size() == dimensions;
}

LogicalResult offload::verifyPart(Operation *op, const BufferPart &part) {
  if (fitsRanks(part.buffer, part.offsets, part.sizes))
    return success();
  return op->emitOpError("needs an offset and a size for each dimension");
}

LogicalResult PrefetchOp::verify() { return verifyPart(*this, getPart()); }

LogicalResult LaunchOp::verify() {
  size_t rank = getExtents().size();
  if (rank < 1 || rank > kMaxGridRank)
    return emitOpError() << "needs 1 to " << kMaxGridRank
                         << " extents, but has " << rank;
  if (!llvm::equal(getBody()->getArgumentTypes(), getExtents().getTypes()))
    return emitOpError("needs one index argument for each extent");
  if (!fitsRanks(getReadBuffers(), getReadOffsets(), getReadSizes()) ||
      !fitsRanks(getWriteBuffers(), getWriteOffsets(), getWriteSizes()))
    return emitOpError(
        "needs an offset and a size for each dimension of each buffer");
  return success();
}

static LogicalResult refuse(LaunchOp launch, Operation *op,
                            const Twine &reason) {
  InFlightDiagnostic error = op->emitOpError(reason);
  error.attachNote(launch.getLoc()) << "in this launch";
  return error;
}

static LogicalResult verifyAccess(LaunchOp launch, Operation *access,
                                  Value buffer, ValueRange listed,
                                  StringRef listName) {
  if (launch.isPrivate(buffer) ||
      llvm::is_contained(llvm::map_range(listed, skipCasts), skipCasts(buffer)))
    return success();
  return refuse(launch, access,
                "uses a buffer that is not listed in '" + listName + "'");
}

static LogicalResult verifyCombination(LaunchOp launch,
                                       memref::AtomicRMWOp combination) {
  auto isSameForAll = [&](Value value) {
    return !launch.isPrivate(value) || matchPattern(value, m_Constant());
  };
  if (!combination->use_empty() ||
      combination.getKind() == arith::AtomicRMWKind::assign ||
      !isSameForAll(combination.getMemref()) ||
      !llvm::all_of(combination.getIndices(), isSameForAll))
    return refuse(launch, combination,
                  "must combine into one element for all points, and its "
                  "result must be unused");
  return failure(
      failed(verifyAccess(launch, combination, combination.getMemref(),
                          launch.getReadBuffers(), "reads")) ||
      failed(verifyAccess(launch, combination, combination.getMemref(),
                          launch.getWriteBuffers(), "writes")));
}

static bool isPlainData(Type type) {
  return type.isIntOrIndexOrFloat() || isa<VectorType>(type);
}

/// This rules out views, through which an access would escape its list.
static bool hasPlainTypes(Operation *op) {
  return llvm::all_of(op->getOperandTypes(), isPlainData) &&
         llvm::all_of(op->getResultTypes(), isPlainData);
}

bool offload::isPlainComputation(Operation *op) {
  return !pare::hasOwnEffects(op) && hasPlainTypes(op);
}

static LogicalResult verifyOpInBody(LaunchOp launch, Operation *op) {
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return verifyAccess(launch, op, load.getMemRef(), launch.getReadBuffers(),
                        "reads");
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return verifyAccess(launch, op, store.getMemRef(), launch.getWriteBuffers(),
                        "writes");
  if (auto combination = dyn_cast<memref::AtomicRMWOp>(op))
    return verifyCombination(launch, combination);
  if (isa<memref::DimOp>(op) && isa<MemRefType>(op->getOperand(0).getType()))
    return success();
  if (auto alloca = dyn_cast<memref::AllocaOp>(op)) {
    MemRefType type = alloca.getType();
    if (!type.hasStaticShape() || !type.getLayout().isIdentity() ||
        type.getMemorySpace() || !isPlainData(type.getElementType()))
      return refuse(launch, op,
                    "needs a static shape of scalars or vectors, with the "
                    "default layout and memory space");
    return success();
  }
  if (isa<cf::AssertOp>(op))
    return refuse(launch, op, "is a check, which must come before the launch");
  if (isa<LaunchOp>(op))
    return refuse(launch, op, "cannot be nested");
  // What a callee does may change, so the lowering is the one to look at it.
  if (!isa<func::CallOp>(op) && pare::hasOwnEffects(op))
    return refuse(launch, op, "may have an effect that a launch cannot have");
  if (!hasPlainTypes(op))
    return refuse(launch, op, "may only take and give scalars and vectors");
  return success();
}

LogicalResult LaunchOp::verifyRegions() {
  WalkResult result = getBody()->walk<WalkOrder::PreOrder>(
      [&](Operation *op) -> WalkResult { return verifyOpInBody(*this, op); });
  return failure(result.wasInterrupted());
}

//===----------------------------------------------------------------------===//
// Canonicalization
//===----------------------------------------------------------------------===//

LogicalResult LaunchOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return memref::foldMemRefCast(*this);
}

LogicalResult PrefetchOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return memref::foldMemRefCast(*this);
}

LogicalResult LaunchOp::canonicalize(LaunchOp launch,
                                     PatternRewriter &rewriter) {
  auto isEmpty = [](Value extent) {
    return getConstantIntValue(extent).value_or(1) <= 0;
  };
  if (llvm::none_of(launch.getExtents(), isEmpty))
    return failure();
  rewriter.eraseOp(launch);
  return success();
}
