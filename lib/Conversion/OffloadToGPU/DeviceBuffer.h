//===- DeviceBuffer.h - The device's copy of a buffer -----------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_DEVICEBUFFER_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_DEVICEBUFFER_H

#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "mlir/IR/Builders.h"

namespace mlir::pare {

/// A dense copy of the smallest box around the listed parts of a host buffer.
/// `gpu.memcpy` moves dense buffers only, so the data passes through a staging
/// buffer of that shape on the host.
///
/// The methods build the steps of its life, in the order of their declarations.
/// Those that use the device wait for `token`, and return the next token.
class DeviceBuffer {
public:
  /// Lists one part of the host buffer, which is the same for all parts.
  void addPart(const offload::BufferPart &part, bool isWritten);

  /// Fills the staging buffer from all parts.
  void gather(ImplicitLocOpBuilder &builder);
  Value copyToDevice(ImplicitLocOpBuilder &builder, Value token);
  Value copyFromDevice(ImplicitLocOpBuilder &builder, Value token);
  Value freeOnDevice(ImplicitLocOpBuilder &builder, Value token);
  /// Stores the written parts to the host buffer, and frees the staging buffer.
  void scatter(ImplicitLocOpBuilder &builder);

  bool isWritten() const;
  Value getMemRef() const { return device; }

  /// Where the copy keeps the element that the host keeps at `indices`.
  SmallVector<Value> translate(ImplicitLocOpBuilder &builder,
                               ValueRange indices) const;

private:
  /// 0 <= begin <= end, and every element lies in the host buffer.
  struct Box {
    SmallVector<Value> begin, end;
  };

  struct Part {
    offload::BufferPart listed;
    bool isWritten;
    Box box = {};
  };

  static Box clamp(ImplicitLocOpBuilder &builder,
                   const offload::BufferPart &part, ValueRange shape);
  Box buildHull(ImplicitLocOpBuilder &builder, ValueRange shape) const;
  void forEachElement(ImplicitLocOpBuilder &builder, const Box &box,
                      function_ref<void(ValueRange)> buildBody) const;

  SmallVector<Part, 2> parts;
  SmallVector<Value> origin, sizes;
  Value host, staging, device;
};

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_DEVICEBUFFER_H
