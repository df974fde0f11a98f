//===- RemarkListener.cpp - Remarks as data -------------------------------===//

#include "RemarkListener.h"

#include "mlir/IR/Remarks.h"

using namespace mlir;
using namespace mlir::pare;

namespace {
struct Streamer : remark::detail::MLIRRemarkStreamerBase {
  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    std::string message;
    for (const auto &argument : remark.getArgs())
      message += argument.val;
    StringRef function = remark.getFunction();
    hear({remark.getLocation(),
          remark.getRemarkType() == llvm::remarks::Type::Missed,
          remark.getCategoryName(), remark.getRemarkName(),
          function == "<unknown function>" ? "" : function, message});
  }

  std::function<void(const Remark &)> hear;
};
} // namespace

RemarkListener::RemarkListener(MLIRContext &context,
                               std::function<void(const Remark &)> hear)
    : context(context) {
  auto streamer = std::make_unique<Streamer>();
  streamer->hear = std::move(hear);
  remark::RemarkCategories categories;
  categories.passed = categories.missed = ".*";
  // Only a bad pattern could fail.
  std::ignore = remark::enableOptimizationRemarks(
      context, std::move(streamer),
      std::make_unique<remark::RemarkEmittingPolicyAll>(), categories);
}

RemarkListener::~RemarkListener() { context.setRemarkEngine(nullptr); }
