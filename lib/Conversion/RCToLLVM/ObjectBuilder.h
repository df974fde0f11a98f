//===- ObjectBuilder.h - Code that works on native objects ------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H
#define PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Conversion/RCToLLVM/Passes.h"
#include "pare/Dialect/RC/IR/Layout.h"

namespace mlir::pare::rc {

/// A lowered reference, value or scalar, with the type that it had.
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
  /// Releases out of line, and takes a placeholder too.
  void abandon(Reference object);
  /// Has `--check-rc` look at `object`.
  void check(Reference object, bool releases = false);

  // Arrays.cpp
  Value createArray(Value length, Reference filler);
  /// Consumes `array` and returns an equal one with a count of one.
  Value makeUnique(Value array, Type elementType);
  Value append(Value array, Reference element);
  Value reserve(Value array, Value capacity, Type elementType);
  Value truncate(Value array, Value length, Type elementType);
  /// `source` is the address of an element, as are those of `compareRanges`.
  Value copy(Value array, Value at, Value source, Value count,
             Type elementType);
  Value compareRanges(Value lhs, Value lhsCount, Value rhs, Value rhsCount,
                      Type elementType);
  Value getLength(Value array);
  Value getElements(Value array);
  Value getElement(Value array, Value index, Type elementType);
  Value loadElement(Value address, Type type);
  void storeElement(Value address, Reference element);

  // Values.cpp
  Value createValue(Type type, unsigned tag, ValueRange fields);
  Value createPlaceholder(Type type);
  /// The field of a value, as `Layouts::get` places it.
  Value extract(Value value, const Layout::Field &field);
  Value box(Reference content);
  Value unbox(Value box, Type type);

  // Statics.cpp
  Value getConstant(Attribute elements, Type elementType);
  void defineGlobal(GlobalOp global);
  Value getGlobal(FlatSymbolRefAttr name);
  /// A closure without captures that has a tail entry.
  Value getStaticClosure(FlatSymbolRefAttr code, FlatSymbolRefAttr tailCode,
                         ClosureType type);

  // Records.cpp
  Value createImmediate(unsigned tag);
  /// The address of `function`, plus `offset`.
  Value getFunction(FlatSymbolRefAttr function, FunctionType type,
                    int64_t offset = 0);
  /// Makes an object with these `fields`. A closure has `code`.
  Value createRecord(const Layout &layout, unsigned tag, ValueRange fields,
                     bool isOnStack, Value code = nullptr);
  Value createResource(Type type, unsigned tag, ValueRange fields,
                       FlatSymbolRefAttr finalizer);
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
  /// Null if the closure has no tail entry.
  Value getTailCode(Value closure);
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
    Tracked = 1 << 4,
    Static = 1 << 6,
    Finalized = 1 << 7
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
  uint8_t getFlags() const;
  /// Calls a function that runs `update` on the object, unless that is an
  /// immediate.
  void updateCount(StringRef name, Reference object,
                   function_ref<void(ObjectBuilder &, Value)> update);
  Value loadCount(Value object, LLVM::AtomicOrdering ordering);
  void increment(Value object, bool mayBeStatic);
  /// Without a `destructor`, the object is known to have other references.
  void decrement(Value object, StringRef destructor, bool mayBeStatic = false);
  /// The references that counting `object` is about.
  SmallVector<Reference> getReferences(Reference object);

  /// The content of each slot of `whole`, and back.
  SmallVector<Value> split(Reference whole);
  Value join(Type type, ValueRange parts);
  /// The same bits as another scalar type, cut or extended with zeros.
  Value convertBits(Value bits, Type type);
  Value boxWord(Value bits);
  Value unboxWord(Value box);

  /// Defines a private constant called `name` with `define`, unless it exists.
  Value getStatic(const Twine &name,
                  function_ref<LLVM::GlobalOp(OpBuilder &, StringRef)> define);
  /// Gives `global` the `parts` that are built by an `ObjectBuilder` in it.
  void initialize(LLVM::GlobalOp global,
                  function_ref<SmallVector<Value>(ObjectBuilder &)> buildParts);
  static uint64_t packHeader(unsigned count, unsigned tag,
                             unsigned numReferences, uint8_t kind);

  void fill(Value elements, Value length, Reference filler);
  Value getCapacity(Value array);
  Value offsetByElements(Value address, Value count, Type elementType);
  /// Calls a function of the runtime that consumes the first of `arguments`,
  /// and returns it or a new array.
  Value update(StringRef name, ValueRange arguments);
  /// `arguments`, and then the size and the position that each of those takes.
  SmallVector<Value> describeUpdate(ValueRange arguments, Type elementType);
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

/// What a type of the dialect, other than a value, is lowered to.
std::optional<Type> convertType(Type type);

} // namespace mlir::pare::rc

#endif // PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H
