//===- ObjectBuilder.h - Code that works on native objects ------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H
#define PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Conversion/RCToLLVM/Passes.h"
#include "pare/Dialect/RC/IR/Layout.h"

namespace mlir::pare::rc {

/// A lowered reference, with the type that it had.
struct Reference {
  Value pointer;
  Type type;
};

/// Emits the `llvm` ops for one `rc` op. This is the compiler's half of the ABI
/// in the runtime's Objects.h. Code that branches goes into small functions
/// that are always inlined, since the op may lie in a region of one block.
class ObjectBuilder {
public:
  ObjectBuilder(OpBuilder &builder, Operation *op,
                const LLVMTypeConverter &converter, Layouts &layouts,
                RCLoweringOptions options);

  /// Fails, after an error, if the program uses a name that this code needs.
  LogicalResult getStatus() const { return status; }

  // Counts.cpp
  void retain(Reference object);
  void release(Reference object);
  /// Has `--check-rc` look at `object`.
  void check(Reference object, bool releases = false);

  // Arrays.cpp
  Value createArray(Value length, Reference filler);
  /// Consumes `array` and returns an equal one with a count of one.
  Value makeUnique(Value array, Type elementType);
  Value getLength(Value array);
  Value getElements(Value array);
  Value getElement(Value array, Value index, Type elementType);

  // Records.cpp
  Value createImmediate(unsigned tag);
  /// Makes an object with these `fields`. A closure has `code`.
  Value createRecord(const Layout &layout, unsigned tag, ValueRange fields,
                     bool isOnStack, Value code = nullptr);
  /// Makes a variant in `token` if that has memory. If `unchanged` is present,
  /// the memory has the header and those fields already.
  Value reuseRecord(Value token, const Layout &layout, unsigned tag,
                    ValueRange fields,
                    std::optional<ArrayRef<int32_t>> unchanged);
  /// Returns the token if `keepsMemory`.
  Value unpack(Reference object, const Layout &layout, ArrayRef<int32_t> kept,
               bool keepsMemory);
  void freeToken(Value token);
  Value getTag(Reference object);
  Value getCode(Value closure);
  Value load(Value object, const Layout::Field &field);
  void store(Value object, const Layout::Field &field, Value value);

  Value getAddress(Value object, int32_t offset);
  /// Memory of `size` bytes in the frame of the function.
  Value createSlot(unsigned size);

private:
  enum class Event : uint8_t { Allocation, Retain, Release };
  /// As `PareKind` has them.
  enum Kind : uint8_t {
    ScalarArray = 0,
    ReferenceArray = 1,
    Record = 2,
    Closure = 3,
    OnStack = 1 << 2,
    Atomic = 1 << 3,
    Tracked = 1 << 4
  };
  /// Emits the body of a function from its parameters, and returns its result.
  using BodyBuilder = function_ref<Value(ObjectBuilder &, ValueRange)>;
  using ArmBuilder = function_ref<Value()>;

  /// Calls `name`, which is defined by `buildBody` or else by the runtime.
  Value call(const Twine &name, Type resultType, ValueRange arguments,
             BodyBuilder buildBody = nullptr);
  void define(LLVM::LLVMFuncOp function, BodyBuilder buildBody);
  /// Only in the body of such a function. Returns the value of the arm that
  /// ran, if they have any.
  Value choose(Value condition, ArmBuilder ifTrue, ArmBuilder ifFalse = nullptr,
               std::optional<bool> expected = std::nullopt);
  Block *addBlock();

  void count(Event event);
  bool mayBeImmediate(Type type);
  Value isImmediate(Value object);
  Value isUnique(Value object);
  /// Whether such an array has a kind of 0, so that it needs no mimalloc.
  bool isPlainArray(Type elementType) const;
  uint8_t getFlags() const;
  /// Calls a function that runs `update` on the object, unless that is an
  /// immediate.
  void updateCount(StringRef name, Reference object,
                   function_ref<void(ObjectBuilder &, Value)> update);
  /// Without a `destructor`, the object is known to have other references.
  void decrement(Value object, StringRef destructor);

  void fill(Value elements, Value length, Value filler);
  Value getSize(Type elementType);

  Value allocate(unsigned size, ValueRange position);
  void freeRecord(Value object);
  void storeHeader(Value object, const Layout &layout, unsigned tag,
                   uint8_t kind);

  /// The file, line and column of the op.
  SmallVector<Value> getSourcePosition();
  Value compare(LLVM::ICmpPredicate predicate, Value lhs, int64_t rhs);
  Value getInteger(unsigned width, int64_t value);
  Value getIndex(int64_t value);
  Value getNull();
  Value isNull(Value pointer);

  OpBuilder &builder;
  Operation *op;
  Operation *module;
  Location loc;
  const LLVMTypeConverter &converter;
  Layouts &layouts;
  RCLoweringOptions options;
  Type indexType;
  Type pointerType;
  LogicalResult status = success();
};

/// What a type of the dialect is lowered to.
std::optional<Type> convertType(Type type);

/// Gives each closure a function of its own that takes it and its arguments.
void outlineClosures(ModuleOp module, const LLVMTypeConverter &converter);

/// The attribute by which `outlineClosures` names that function.
inline constexpr StringLiteral kCodeAttrName = "code";

/// The type of that function.
FunctionType getCodeType(ClosureType closure);

} // namespace mlir::pare::rc

#endif // PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H
