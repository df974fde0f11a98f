//===- TransferOps.cpp - The ops that move data ---------------------------===//

#include "pare/Dialect/Offload/IR/Mirrors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::pare::offload;

static LogicalResult refuse(MapOp map, Operation *op, const Twine &reason) {
  InFlightDiagnostic error = op->emitOpError(reason);
  error.attachNote(map.getLoc()) << "the mirror is made here";
  return error;
}

static LogicalResult verifyUser(MapOp map, Operation *user) {
  if (isa<arith::SelectOp, memref::CastOp>(user)) {
    auto isMirror = [](Value result) {
      return isa<MemRefType>(result.getType()) && !getMaps(result).empty();
    };
    if (!llvm::all_of(user->getResults(), isMirror))
      return refuse(map, user, "takes a mirror, and must give a ranked one");
  } else if (!isTransfer(user) &&
             !isa<LaunchOp, PrefetchOp, memref::DimOp>(user) &&
             !user->getParentOfType<LaunchOp>()) {
    return refuse(map, user, "uses a mirror on the host");
  }
  for (Operation *op = user->getParentOp(); op && op != map->getParentOp();
       op = op->getParentOp())
    if (!runsRegionsInOrder(op) && !user->getParentOfType<LaunchOp>() &&
        !isa<memref::DimOp>(user))
      return refuse(map, user,
                    "uses a mirror in a region that may run in parallel");
  return success();
}

LogicalResult MapOp::verify() {
  Region *region = (*this)->getParentRegion();
  if (!region)
    return success();
  SetVector<Operation *> users = getMirrorUsers(*this);
  for (Operation *user : users) {
    if (failed(verifyUser(*this, user)))
      return failure();
    if (isa<UnmapOp>(user) && user->getParentRegion() != region)
      return refuse(*this, user, "must be in the region of its map");
  }

  SetVector<Block *> afterUnmap;
  DenseSet<Operation *> alive;
  for (Operation *op : getLifetime(*this)) {
    if (op == *this || (!op->getNextNode() && op->getNumSuccessors() == 0))
      return emitOpError("needs an 'offload.unmap' on every path");
    alive.insert(op);
  }
  // An op that both a living and a dead mirror reach is found from the unmap.
  Block *home = (*this)->getBlock();
  for (Operation *user : users)
    if (isa<UnmapOp>(user))
      afterUnmap.insert_range(user->getBlock()->getSuccessors());
  for (size_t next = 0; next < afterUnmap.size(); ++next)
    if (afterUnmap[next] != home)
      afterUnmap.insert_range(afterUnmap[next]->getSuccessors());

  for (Operation *user : users) {
    Operation *op = region->findAncestorOpInRegion(*user);
    if (!op || isa<arith::SelectOp, memref::CastOp, memref::DimOp>(user))
      continue;
    Block *block = op->getBlock();
    bool isDead = block != home && afterUnmap.contains(block);
    if (Operation *previous = op->getPrevNode();
        previous && isa<UnmapOp>(op) && previous != *this)
      isDead |= !alive.contains(previous);
    else if (!isa<UnmapOp>(op))
      isDead |= !alive.contains(op);
    if (isDead)
      return refuse(*this, user, "uses a mirror that may have been unmapped");
  }
  return success();
}

static LogicalResult verifyMirror(Operation *transfer) {
  if (getMaps(transfer->getOperand(0)).empty())
    return transfer->emitOpError("needs a mirror, which 'offload.map' gives");
  return success();
}

LogicalResult UnmapOp::verify() {
  if (!getMirror().getDefiningOp<MapOp>())
    return emitOpError("needs the result of an 'offload.map'");
  return success();
}

LogicalResult EvictOp::verify() { return verifyMirror(*this); }

LogicalResult ToHostOp::verify() {
  return failure(failed(verifyMirror(*this)) ||
                 (hasPart() && failed(verifyPart(*this, getPart()))));
}

LogicalResult UpdateOp::verify() {
  return failure(failed(verifyMirror(*this)) ||
                 failed(verifyPart(*this, getPart())));
}

//===----------------------------------------------------------------------===//
// ToDeviceOp
//===----------------------------------------------------------------------===//

void ToDeviceOp::build(OpBuilder &builder, OperationState &state,
                       ArrayRef<BufferPart> parts, bool discard) {
  SmallVector<Value> offsets, sizes;
  for (const BufferPart &part : parts) {
    offsets.append(part.offsets);
    sizes.append(part.sizes);
  }
  build(builder, state, parts.front().buffer, offsets, sizes, discard);
}

SmallVector<BufferPart> ToDeviceOp::getParts() {
  size_t rank = getMirror().getType().getRank();
  SmallVector<BufferPart> parts;
  size_t start = 0;
  do {
    parts.push_back({getMirror(), getOffsets().slice(start, rank),
                     getSizes().slice(start, rank)});
    start += rank;
  } while (start < getOffsets().size());
  return parts;
}

LogicalResult ToDeviceOp::verify() {
  size_t rank = getMirror().getType().getRank(), count = getOffsets().size();
  if (count != getSizes().size() ||
      (count != rank && (count < rank || rank == 0 || count % rank != 0)))
    return emitOpError("needs an offset and a size for each dimension");
  if (getDiscard() && count != rank)
    return emitOpError("can discard only one part");
  return verifyMirror(*this);
}

ParseResult ToDeviceOp::parse(OpAsmParser &parser, OperationState &state) {
  using Names = SmallVector<OpAsmParser::UnresolvedOperand, 2>;
  struct NamedPart {
    OpAsmParser::UnresolvedOperand mirror;
    Names offsets, sizes;
  };
  bool discard = succeeded(parser.parseOptionalKeyword("discard"));
  SmallVector<NamedPart, 1> names;
  auto parsePart = [&] {
    NamedPart &part = names.emplace_back();
    return failure(
        parser.parseOperand(part.mirror) ||
        parser.parseOperandList(part.offsets, AsmParser::Delimiter::Square) ||
        parser.parseOperandList(part.sizes, AsmParser::Delimiter::Square));
  };
  MemRefType type;
  if (parser.parseCommaSeparatedList(parsePart) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type))
    return failure();

  OpBuilder builder(parser.getContext());
  size_t rank = type.getRank();
  SmallVector<Value> mirrors, offsets, sizes;
  for (const NamedPart &part : names) {
    if (parser.resolveOperand(part.mirror, type, mirrors) ||
        parser.resolveOperands(part.offsets, builder.getIndexType(), offsets) ||
        parser.resolveOperands(part.sizes, builder.getIndexType(), sizes))
      return failure();
    if (mirrors.back() != mirrors.front())
      return parser.emitError(part.mirror.location,
                              "expected parts of one mirror");
    if (part.offsets.size() != rank || part.sizes.size() != rank)
      return parser.emitError(part.mirror.location)
             << "expected an offset and a size for each dimension of " << type;
  }
  build(builder, state, mirrors.front(), offsets, sizes, discard);
  return success();
}

void ToDeviceOp::print(OpAsmPrinter &printer) {
  printer << (getDiscard() ? " discard " : " ");
  llvm::interleaveComma(getParts(), printer, [&](const BufferPart &part) {
    printer << part.buffer << '[' << ValueRange(part.offsets) << "]["
            << ValueRange(part.sizes) << ']';
  });
  printer.printOptionalAttrDict(
      (*this)->getAttrs(), {getOperandSegmentSizeAttr(), getDiscardAttrName()});
  printer << " : " << getMirror().getType();
}
