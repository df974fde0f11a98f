//===- Mirror.cpp - What moves, and when ----------------------------------===//

#include "Mirror.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;

/// A window grows to a hull of at most this many times what its mirror has sent
/// and is to send. Parts that take turns thus end up in one window.
static constexpr double kMaxHull = 1.25;
/// A dense buffer of at most this many times a window moves whole, which needs
/// no staging.
static constexpr double kMaxWhole = 8.0 / 7;
/// A window comes back whole, which needs no kernel, if it has at most this
/// many times the elements that are wanted, or is this small.
static constexpr double kMaxFetch = 4.0 / 3, kSmallWindow = 32;
/// From then on a window doubles, lest a row at a time take quadratic time.
static constexpr int64_t kMaxExactGrowths = 4;

static Value generalize(BoxBuilder &b, Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  if (type.getRank() == 0) {
    auto layout = memref::ExtractStridedMetadataOp::create(b, buffer);
    OpFoldResult one = b.getIndexAttr(1);
    buffer = memref::ReinterpretCastOp::create(
        b, layout.getBaseBuffer(), OpFoldResult(layout.getOffset()), one, one);
  }
  SmallVector<int64_t> unknown(std::max<int64_t>(type.getRank(), 1),
                               ShapedType::kDynamic);
  return b.createOrFold<memref::CastOp>(
      MemRefType::get(
          unknown, type.getElementType(),
          b.getAttr<StridedLayoutAttr>(ShapedType::kDynamic, unknown)),
      buffer);
}

Mirror::Mirror(BoxBuilder &b, HostModule &module, Value buffer,
               MirrorSlots slots)
    : b(b), module(module), host(generalize(b, buffer)), slots(slots) {}

void Mirror::call(StringRef name, ArrayRef<Box> boxes, ValueRange others,
                  HelperBuilder buildBody) {
  SmallVector<Value> arguments = {host, slots.fields, slots.copy};
  for (const Box &box : boxes)
    llvm::append_range(arguments,
                       llvm::concat<const Value>(box.begin, box.end));
  llvm::append_range(arguments, others);
  size_t rank = getRank();
  std::string symbol =
      llvm::formatv("offload.{0}.{1}d.{2}", name, rank,
                    cast<MemRefType>(host.getType()).getElementType());
  module.callHelper(b, symbol, arguments, [&](ValueRange rest) {
    Mirror self(b, module, rest[0], {rest[1], rest[2]});
    rest = rest.drop_front(3);
    SmallVector<Box> given(boxes.size());
    for (Box &box : given) {
      box = {rest.take_front(rank), rest.slice(rank, rank)};
      rest = rest.drop_front(2 * rank);
    }
    buildBody(self, given, rest);
  });
}

//===----------------------------------------------------------------------===//
// The slots
//===----------------------------------------------------------------------===//

MirrorSlots Mirror::allocateSlots(BoxBuilder &b, MemRefType type) {
  MemRefType copyType = getCopyType(type);
  int64_t size = NumFields + copyType.getRank() * 2 * kNumBoxes;
  return {memref::AllocaOp::create(b, MemRefType::get(size, b.getIndexType())),
          memref::AllocaOp::create(b, MemRefType::get({}, copyType))};
}

Value Mirror::load(unsigned field) {
  return memref::LoadOp::create(b, slots.fields, b.index(field));
}

void Mirror::store(unsigned field, Value value) {
  memref::StoreOp::create(b, value, slots.fields, b.index(field));
}

Box Mirror::loadBox(unsigned which) {
  Box box;
  unsigned field = NumFields + getRank() * 2 * which;
  while (box.getRank() < getRank()) {
    box.begin.push_back(load(field++));
    box.end.push_back(load(field++));
  }
  return box;
}

void Mirror::storeBox(unsigned which, const Box &box) {
  unsigned field = NumFields + getRank() * 2 * which;
  for (auto [begin, end] : llvm::zip_equal(box.begin, box.end)) {
    store(field++, begin);
    store(field++, end);
  }
}

Value Mirror::loadCopy() {
  return memref::LoadOp::create(b, slots.copy, ValueRange());
}

void Mirror::storeWindow(const Box &window, Value copy, StorageKind kind) {
  storeBox(kWindow, window);
  memref::StoreOp::create(b, copy, slots.copy, ValueRange());
  store(Storage, b.index(kind));
}

Value Mirror::hasStorage(StorageKind kind) {
  Value storage = load(Storage);
  return b.equal(storage, b.index(kind));
}

void Mirror::reset() {
  call("reset", {}, {}, [&](Mirror &self, ArrayRef<Box>, ValueRange) {
    Value zero = b.index(0);
    for (unsigned field : llvm::seq<unsigned>(
             cast<MemRefType>(slots.fields.getType()).getNumElements()))
      self.store(field, zero);
  });
}

void Mirror::markDirty(const Box &box) {
  call("mark_dirty", box, {}, [&](Mirror &self, ArrayRef<Box> in, ValueRange) {
    b.ifThen(self.hasStorage(Copied), [&] {
      self.storeBox(kDirty, b.getHull(self.loadBox(kDirty), in[0]));
    });
  });
}

//===----------------------------------------------------------------------===//
// To the host
//===----------------------------------------------------------------------===//

void Mirror::toHost(const Box &box) {
  call("to_host", box, {}, [&](Mirror &self, ArrayRef<Box> in, ValueRange) {
    Box dirty = self.loadBox(kDirty), wanted = b.intersect(dirty, in[0]);
    b.ifThen(b.negate(b.isEmpty(wanted)), [&] {
      Box window = self.loadWindow();
      Value copy = self.loadCopy(), volume = b.getVolume(window);
      Value isSmall = b.isAtMost(volume, 1, b.real(kSmallWindow));
      Value fetchesAll =
          b.either(b.isAtMost(volume, kMaxFetch, b.getVolume(wanted)), isSmall);
      b.ifThen(
          fetchesAll, [&] { self.fetch(window, copy, dirty); },
          [&] {
            Value piece = self.allocateCopy(wanted);
            self.move(wanted, copy, window, piece, wanted);
            self.fetch(wanted, piece, wanted);
            b.freeOnDevice(piece);
          });
      b.ifThen(b.either(fetchesAll, b.contains(wanted, dirty)),
               [&] { self.storeBox(kDirty, b.getEmptyBox(getRank())); });
    });
  });
}

void Mirror::freeCopy() {
  b.ifThen(hasStorage(Copied), [&] { b.freeOnDevice(loadCopy()); });
}

void Mirror::evict(bool writeBack) {
  call(writeBack ? "evict" : "discard", {}, {},
       [&](Mirror &self, ArrayRef<Box>, ValueRange) {
         b.ifThen(b.negate(self.hasStorage(None)), [&] {
           if (writeBack)
             self.toHost(self.loadWindow());
           self.freeCopy();
           self.reset();
         });
       });
}

//===----------------------------------------------------------------------===//
// To the device
//===----------------------------------------------------------------------===//

void Mirror::update(const Box &box) {
  call("update", box, {}, [&](Mirror &self, ArrayRef<Box> in, ValueRange) {
    Box window = self.loadWindow(), held = b.intersect(window, in[0]);
    Value isHeld = b.negate(b.isEmpty(held));
    b.ifThen(b.both(isHeld, self.hasStorage(Copied)), [&] {
      Value copy = self.loadCopy();
      b.ifThen(
          b.contains(held, window), [&] { self.send(window, copy); },
          [&] {
            Value piece = self.allocateCopy(held);
            self.send(held, piece);
            self.move(held, piece, held, copy, window);
            b.freeOnDevice(piece);
          });
    });
  });
}

/// What the device has stays there. The rest is two slabs in each dimension.
void Mirror::grow(const Box &window, const Box &larger) {
  Value old = loadCopy(), copy = allocateCopy(larger);
  move(window, old, window, copy, larger);
  b.freeOnDevice(old);
  storeWindow(larger, copy, Copied);
  Value growths = load(Growths);
  store(Growths, b.add(growths, b.index(1)));

  Box rest = larger;
  for (size_t d : llvm::seq(getRank())) {
    Box below = rest, above = rest;
    below.end[d] = rest.begin[d] = window.begin[d];
    above.begin[d] = rest.end[d] = window.end[d];
    update(below);
    update(above);
  }
}

Box Mirror::padIfCreeping(const Box &window, const Box &hull) {
  Box whole = b.getWhole(host), padded = hull;
  for (auto [d, size] : llvm::enumerate(b.getSizes(window))) {
    Value begin = window.begin[d], end = window.end[d];
    Value below = b.min(b.sub(begin, b.min(size, begin)), hull.begin[d]);
    Value above =
        b.max(b.add(end, b.min(size, b.sub(whole.end[d], end))), hull.end[d]);
    padded.begin[d] = b.select(b.less(hull.begin[d], begin), below, begin);
    padded.end[d] = b.select(b.less(end, hull.end[d]), above, end);
  }
  Value growths = load(Growths);
  return b.select(b.less(growths, b.index(kMaxExactGrowths)), hull, padded);
}

void Mirror::moveWindow(const Box &box, const Request &request) {
  Box window = loadWindow(), hull = b.getHull(window, box);
  Value sent = b.toReal(load(Sent));
  Value isWorthIt =
      b.isAtMost(b.getVolume(hull), kMaxHull,
                 arith::AddFOp::create(b, sent, b.getVolume(box)));
  Value isDropped = b.both(request.discard, b.contains(box, window));
  Value grows = b.negate(b.either(isDropped, b.isEmpty(window)));
  grows = b.both(grows, b.either(isWorthIt, request.keep));
  Value copies = b.either(grows, b.negate(request.discard));

  Box next = b.select(grows, padIfCreeping(window, hull), box);
  Box whole = b.getWhole(host);
  Value volume = b.getVolume(next);
  Value isMost = b.isAtMost(b.getVolume(whole), kMaxWhole, volume);
  isMost = b.both(isMost, copies);
  next = b.select(b.both(isMost, isDirect(whole)), whole, next);
  b.ifThen(
      grows, [&] { grow(window, next); },
      [&] {
        b.ifThen(b.negate(isDropped), [&] { toHost(window); });
        freeCopy();
        storeBox(kDirty, b.getEmptyBox(getRank()));
        storeWindow(next, allocateCopy(next), Copied);
        b.ifThen(copies, [&] { update(next); });
      });

  Value count = b.index(1), old = count;
  for (Value size : b.getSizes(next))
    count = b.mul(size, count);
  for (Value size : b.getSizes(window))
    old = b.mul(size, old);
  count = b.select(grows, b.sub(count, old), count);
  store(Sent, b.add(count, load(Sent)));
}

void Mirror::useInPlaceIfManaged() {
  Box whole = b.getWhole(host);
  Value isFresh = hasStorage(None);
  b.ifThen(b.both(isFresh, isDirect(whole)), [&] {
    Value address = memref::ExtractAlignedPointerAsIndexOp::create(b, host);
    b.ifThen(module.callRuntime(b, "pare_is_managed", address, b.getI1Type())
                 .getResult(0),
             [&] { storeWindow(whole, viewDirectly(whole), InPlace); });
  });
}

void Mirror::toDevice(const Box &box, const Request &request) {
  call("to_device", box, {request.discard, request.keep},
       [&](Mirror &self, ArrayRef<Box> in, ValueRange flags) {
         if (request.managed)
           self.useInPlaceIfManaged();
         Value isHeld = b.contains(self.loadWindow(), in[0]);
         Value isLacking = b.negate(b.either(isHeld, b.isEmpty(in[0])));
         b.ifThen(b.either(isLacking, self.hasStorage(None)), [&] {
           self.moveWindow(in[0], {flags[0], flags[1], request.managed});
         });
       });
}
