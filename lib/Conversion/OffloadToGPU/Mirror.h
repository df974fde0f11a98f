//===- Mirror.h - A mirror at run time --------------------------*- C++ -*-===//
//
// A mirror has a window: a box of its buffer, of which the device has a dense
// and current copy. Within that lies the dirty box, around what launches have
// written since the last write-back. Both live in a stack slot, so a transfer
// decides at run time whether anything has to move.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_MIRROR_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_MIRROR_H

#include "HostModule.h"

namespace mlir::pare {

struct MirrorSlots {
  /// Holds the boxes and the other fields.
  Value fields;
  /// Holds the memref of the window's copy.
  Value copy;
};

/// Builds the transfers of one mirror. Most are calls of functions that all
/// mirrors of its element type and rank share.
class Mirror {
public:
  Mirror(BoxBuilder &b, HostModule &module, Value buffer, MirrorSlots slots);

  static MirrorSlots allocateSlots(BoxBuilder &b, MemRefType type);
  /// Makes it hold nothing, whatever its slots say.
  void reset();

  struct Request {
    /// The values in the box are not needed.
    Value discard;
    /// Nothing may leave the window.
    Value keep;
    /// Whether to ask if the device can use the buffer in place.
    bool managed;
  };
  /// Afterwards there is a copy, even if `box` is empty.
  void toDevice(const Box &box, const Request &request);
  void toHost(const Box &box);
  void update(const Box &box);
  void evict(bool writeBack);
  void markDirty(const Box &box);

  size_t getRank() const { return cast<MemRefType>(host.getType()).getRank(); }
  Box loadWindow() { return loadBox(kWindow); }
  Value loadCopy();

private:
  /// The boxes follow the fields.
  enum Field { Storage, Sent, Growths, NumFields };
  enum StorageKind { None, Copied, InPlace };
  static constexpr unsigned kWindow = 0, kDirty = 1, kNumBoxes = 2;

  using HelperBuilder = function_ref<void(Mirror &, ArrayRef<Box>, ValueRange)>;
  void call(StringRef name, ArrayRef<Box> boxes, ValueRange others,
            HelperBuilder buildBody);

  Value load(unsigned field);
  void store(unsigned field, Value value);
  Box loadBox(unsigned which);
  void storeBox(unsigned which, const Box &box);
  void storeWindow(const Box &window, Value copy, StorageKind kind);
  Value hasStorage(StorageKind kind);

  void useInPlaceIfManaged();
  void moveWindow(const Box &box, const Request &request);
  Box padIfCreeping(const Box &window, const Box &hull);
  void grow(const Box &window, const Box &larger);
  void freeCopy();

  // In Copies.cpp. A `copy` is a device buffer that holds the box beside it.
  static MemRefType getCopyType(MemRefType type);
  Value isDirect(const Box &box);
  Value viewDirectly(const Box &box);
  Value allocateCopy(const Box &box);
  void send(const Box &box, Value copy);
  void fetch(const Box &box, Value copy, const Box &wanted);
  void move(const Box &box, Value from, const Box &fromBox, Value to,
            const Box &toBox);

  BoxBuilder &b;
  HostModule &module;
  /// Of rank 1 or more, with a dynamic shape and layout.
  Value host;
  MirrorSlots slots;
};

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_MIRROR_H
