//===- Layout.cpp - Sizes and offsets of llvm types -----------------------===//

#include "Layout.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "pare/Support/LLVMAttributes.h"

using namespace mlir;
using namespace mlir::pare::constraints;

static Integer toInteger(uint64_t value) { return Integer(APInt(65, value)); }

static Integer roundUp(const Integer &size, uint64_t alignment) {
  Integer unit = toInteger(std::max<uint64_t>(alignment, 1));
  return ceilDiv(size, unit) * unit;
}

static DataLayoutSpecInterface getSpec(Operation *op) {
  if (auto module = dyn_cast<ModuleOp>(op))
    return module.getDataLayoutSpec();
  auto scope = dyn_cast<DataLayoutOpInterface>(op);
  return scope ? scope.getDataLayoutSpec() : nullptr;
}

/// MLIR and LLVM fill the gaps among the aligned integers differently.
static bool isComplete(DataLayoutSpecInterface spec) {
  return llvm::all_of(ArrayRef{8, 16, 32, 64}, [&](unsigned width) {
    return succeeded(spec.query(IntegerType::get(spec.getContext(), width)));
  });
}

Layout::Layout(Operation *root) : layout(DataLayout::closest(root)) {
  auto hasString = [](Operation *op) {
    return op->hasAttr(LLVM::LLVMDialect::getDataLayoutAttrName());
  };
  bool hasSpec = false;
  for (Operation *op = root; op; op = op->getParentOp()) {
    if (DataLayoutSpecInterface spec = getSpec(op)) {
      hasSpec = true;
      isStated |= isComplete(spec);
    }
    isAmbiguous |= !hasSpec && hasString(op);
  }
  root->walk([&](Operation *op) {
    if (op != root && op->getNumRegions() > 0)
      isAmbiguous |= getSpec(op) || hasString(op);
  });
}

unsigned Layout::getWidth(LLVM::LLVMPointerType type) const {
  uint64_t width = layout.getTypeSizeInBits(type);
  bool isPlain = width <= 128 && layout.getTypeIndexBitwidth(type) == width;
  return isPlain && !isAmbiguous ? width : 0;
}

Integer Layout::getAccessSize(Type type) const {
  bool isScalar = isa<IntegerType, FloatType, LLVM::LLVMPointerType>(type);
  return toInteger(isScalar ? layout.getTypeSizeInBits(type) / 8 : 0);
}

ArrayRef<Integer> Layout::getOffsets(LLVM::LLVMStructType type) {
  if (auto known = offsets.find(type); known != offsets.end())
    return known->second;
  // A struct that contains itself finds this entry.
  offsets[type] = {};
  if (type.isOpaque() || !isStated)
    return {};
  SmallVector<Integer, 0> found;
  Integer end(0);
  for (Type member : type.getBody()) {
    std::optional<Integer> size = getStride(member);
    // MLIR does not read the alignment of vectors.
    Type element = member;
    while (auto array = dyn_cast<LLVM::LLVMArrayType>(element))
      element = array.getElementType();
    if (!size || isa<VectorType>(element))
      return {};
    if (!type.isPacked())
      end = roundUp(end, layout.getTypeABIAlignment(member));
    found.push_back(end);
    end += *size;
  }
  found.push_back(roundUp(end, layout.getTypeABIAlignment(type)));
  return offsets[type] = std::move(found);
}

std::optional<Integer> Layout::getOffset(LLVM::LLVMStructType type,
                                         unsigned member) {
  if (member == 0)
    return Integer(0);
  ArrayRef<Integer> known = getOffsets(type);
  return member < known.size() ? std::optional(known[member]) : std::nullopt;
}

std::optional<Integer> Layout::computeStride(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    std::optional<Integer> stride = getStride(array.getElementType());
    if (stride)
      *stride *= toInteger(array.getNumElements());
    return stride;
  }
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    return getOffset(record, record.isOpaque() ? 1 : record.getBody().size());
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (vector.isScalable() || !vector.getElementType().isIntOrFloat())
      return std::nullopt;
    uint64_t width = vector.getNumElements() * vector.getElementTypeBitWidth();
    if (width < 8 || !llvm::isPowerOf2_64(width))
      return std::nullopt;
    return toInteger(width / 8);
  }
  if (!isa<IntegerType, FloatType, LLVM::LLVMPointerType>(type))
    return std::nullopt;
  uint64_t size = layout.getTypeSize(type);
  uint64_t alignment = layout.getTypeABIAlignment(type);
  if (!isStated && (!llvm::isPowerOf2_64(size) || alignment > size))
    return std::nullopt;
  return roundUp(toInteger(size), alignment);
}

std::optional<Integer> Layout::getStride(Type type) {
  if (auto known = strides.find(type); known != strides.end())
    return known->second;
  std::optional<Integer> stride = computeStride(type);
  strides[type] = stride;
  return stride;
}

static std::optional<Integer> getCount(Value value) {
  APInt count;
  if (!matchPattern(value, m_ConstantInt(&count)))
    return std::nullopt;
  return Integer(count.zext(count.getBitWidth() + 1));
}

std::optional<Integer> Layout::getAllocatedSize(LLVM::CallOp call) {
  auto getPositions = [](Operation *op) -> IntegerAttr {
    auto carried =
        op ? op->getAttrOfType<DictionaryAttr>(pare::carried::attrs) : nullptr;
    return carried ? carried.getAs<IntegerAttr>("allocsize") : nullptr;
  };
  IntegerAttr packed = getPositions(call);
  if (!packed && call.getCalleeAttr())
    packed = getPositions(
        symbols.lookupNearestSymbolFrom(call, call.getCalleeAttr()));
  if (!packed)
    return std::nullopt;

  // LLVM packs the positions of two factors, the second of which may be absent.
  auto getFactor = [&](uint32_t position) -> std::optional<Integer> {
    OperandRange arguments = call.getArgOperands();
    return position < arguments.size() ? getCount(arguments[position])
                                       : std::nullopt;
  };
  uint64_t positions = packed.getValue().getLimitedValue();
  std::optional<Integer> size = getFactor(llvm::Hi_32(positions));
  if (!size || llvm::Lo_32(positions) == UINT32_MAX)
    return size;
  std::optional<Integer> count = getFactor(llvm::Lo_32(positions));
  return count ? std::optional(*size * *count) : std::nullopt;
}

std::optional<Integer> Layout::getObjectSize(Operation *op) {
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return getAllocatedSize(call);
  if (auto alloca = dyn_cast<LLVM::AllocaOp>(op)) {
    std::optional<Integer> stride = getStride(alloca.getElemType());
    std::optional<Integer> count = getCount(alloca.getArraySize());
    return stride && count ? std::optional(*stride * *count) : std::nullopt;
  }
  auto address = dyn_cast<LLVM::AddressOfOp>(op);
  LLVM::GlobalOp global = address ? address.getGlobal(symbols) : nullptr;
  if (!global || (!global.getValueOrNull() && !global.getInitializerBlock()))
    return std::nullopt;
  // The linker may replace any other definition with a larger one.
  using enum LLVM::Linkage;
  if (!llvm::is_contained({Private, Internal, External}, global.getLinkage()))
    return std::nullopt;
  return getStride(global.getGlobalType());
}
