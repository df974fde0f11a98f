//===- Isl.cpp - isl under a budget ---------------------------------------===//

#include "Analysis/Polyhedral/Isl.h"

#include "Analysis/Polyhedral/Watchdog.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

#include "isl/options.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// More than the operations take on small numbers, so that there the count
/// decides, and not the speed of the machine.
static std::chrono::nanoseconds getTimeLimit(unsigned long maxOperations) {
  return std::chrono::seconds(2) +
         std::chrono::microseconds(std::min(maxOperations, 1UL << 40));
}

IslContext::IslContext(unsigned long maxOperations)
    : context(isl_ctx_alloc(), isl_ctx_free),
      watchdog(std::make_unique<Watchdog>(context.get(),
                                          getTimeLimit(maxOperations))) {
  isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);
  // To isl, zero would mean no limit.
  isl_ctx_set_max_operations(context.get(), std::max(maxOperations, 1UL));
}

IslContext::~IslContext() = default;

bool IslContext::failed() const {
  return isl_ctx_last_error(context.get()) != isl_error_none;
}

isl::id IslContext::createId(StringRef prefix) {
  std::string name = (prefix + Twine(numIds++)).str();
  return isl::manage(isl_id_alloc(context.get(), name.c_str(), nullptr));
}

isl::val IslContext::getValue(int64_t value) const {
  return isl::manage(isl_val_int_from_si(context.get(), value));
}

isl::val IslContext::getValue(const APInt &value) const {
  return isl::val(get(), llvm::toString(value, /*Radix=*/10, /*Signed=*/true));
}

isl::val IslContext::getPowerOfTwo(unsigned exponent) const {
  return getValue(exponent).pow2();
}

isl::set IslContext::getUniverse() const {
  return isl::set::universe(isl::space::unit(get()));
}

isl::set IslContext::getEmptySet() const {
  return isl::set::empty(isl::space::unit(get()));
}

isl::pw_aff IslContext::getConstant(const isl::val &value) const {
  return isl::manage(
      isl_pw_aff_val_on_domain(getUniverse().release(), value.copy()));
}

isl::pw_aff IslContext::getConstant(int64_t value) const {
  return getConstant(getValue(value));
}

isl::pw_aff IslContext::getParameter(const isl::id &id) const {
  return isl::pw_aff::param_on_domain(getUniverse(), id);
}

isl::multi_id poly::makeTuple(const isl::id &name, ArrayRef<isl::id> ids) {
  if (name.is_null())
    return {};
  isl::id_list list(name.ctx(), static_cast<int>(ids.size()));
  for (const isl::id &id : ids)
    list = list.add(id);
  return isl::space::unit(name.ctx())
      .add_named_tuple(name, ids.size())
      .multi_id(list);
}

isl::set poly::projectOut(isl::set set, ArrayRef<isl::id> ids) {
  for (const isl::id &id : ids)
    set = set.project_out_param(id);
  return set;
}

bool poly::involves(const isl::set &set, const isl::id &id) {
  int position = set.find_dim_by_id(isl::dim::param, id);
  return position >= 0 &&
         !set.involves_dims(isl::dim::param, position, 1).is_false();
}

bool poly::involves(const isl::pw_aff &function, const isl::id &id) {
  return isl_pw_aff_involves_param_id(function.get(), id.get()) !=
         isl_bool_false;
}

bool poly::areEqual(const isl::pw_aff &lhs, const isl::pw_aff &rhs) {
  return lhs.domain().is_equal(rhs.domain()).is_true() &&
         lhs.ne_set(rhs).is_empty().is_true();
}

bool poly::haveNearBounds(const isl::set &lhs, const isl::set &rhs) {
  constexpr int kNear = 8;
  auto isNear = [](const isl::pw_aff &gap) {
    return isl::manage(isl_pw_aff_max_val(gap.copy())).le(kNear).is_true() &&
           isl::manage(isl_pw_aff_min_val(gap.copy())).ge(-kNear).is_true();
  };
  auto rank = static_cast<int>(toUnsigned(lhs.tuple_dim()));
  return llvm::all_of(llvm::seq(rank), [&](int dim) {
    return isNear(lhs.dim_min(dim).sub(rhs.dim_min(dim))) &&
           isNear(lhs.dim_max(dim).sub(rhs.dim_max(dim)));
  });
}

std::optional<int64_t> poly::getFixedValue(const isl::set &set,
                                           unsigned position) {
  isl::val lowest = set.dim_min_val(static_cast<int>(position));
  isl::val highest = set.dim_max_val(static_cast<int>(position));
  if (!lowest.is_int().is_true() || !lowest.eq(highest).is_true() ||
      isl_val_n_abs_num_chunks(lowest.get(), sizeof(int32_t)) > 1)
    return std::nullopt;
  return lowest.num_si();
}
