//===- ObjectBuilder.h - Code that works on counted arrays ------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H
#define PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::pare::rc {

/// Emits the `llvm` ops for one `rc` op. This is the compiler's half of the ABI
/// in the runtime's Objects.h.
class ObjectBuilder {
public:
  ObjectBuilder(OpBuilder &builder, Operation *op, Type indexType,
                bool countEvents);

  Value createArray(Value length, Value filler);
  void retain(Value object);
  void release(Value object);
  /// Consumes `array` and returns an equal one with a count of one.
  Value makeUnique(Value array, Type elementType);
  Value getLength(Value array);
  Value getElements(Value array);
  Value getIndex(int64_t value);

  /// Fails, after an error, if the program uses a name that this code needs.
  LogicalResult getStatus() const { return status; }

private:
  enum class Event : uint8_t { Allocation, Retain, Release };
  using BodyBuilder = function_ref<void(ObjectBuilder &, ValueRange)>;

  /// Calls `name`, which is defined by `buildBody` or else by the runtime.
  Value call(StringRef name, Type resultType, ValueRange arguments,
             BodyBuilder buildBody = nullptr);
  void define(LLVM::LLVMFuncOp function, BodyBuilder buildBody);
  Block *addBlock();
  void count(Event event);
  void fill(Value elements, Value length, Value filler);
  Value getField(Value object, int32_t index);
  Value getSize(Type elementType);
  /// The file, line and column that a failed allocation reports.
  SmallVector<Value> getSourcePosition();
  Value compare(LLVM::ICmpPredicate predicate, Value lhs, int64_t rhs);
  Value getInt32(uint32_t value);

  OpBuilder &builder;
  Operation *op;
  Operation *module;
  Location loc;
  Type indexType;
  Type pointerType;
  bool countEvents;
  LogicalResult status = success();
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_CONVERSION_RCTOLLVM_OBJECTBUILDER_H
