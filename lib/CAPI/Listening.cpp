//===- Listening.cpp - Remarks and statistics for C -----------------------===//

#include "Listening.h"

#include "Support/RemarkListener.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "pare/Support/Statistic.h"

using namespace mlir;
using namespace mlir::pare;

MlirLogicalResult pare::listen(MLIRContext &context, PareListener listener,
                               function_ref<LogicalResult()> work) {
  auto tell = [&](const Remark &heard) {
    PareRemark remark = {wrap(heard.loc),      heard.isMissed,
                         wrap(heard.pass),     wrap(heard.name),
                         wrap(heard.function), wrap(StringRef(heard.message))};
    listener.remark(&remark, listener.userData);
  };
  std::optional<RemarkListener> remarks;
  if (listener.remark)
    remarks.emplace(context, tell);
  bool isThreaded = context.isMultithreadingEnabled();
  context.disableMultithreading();
  LogicalResult result = failure();
  Statistic::Counts counts = Statistic::collect([&] { result = work(); });
  context.enableMultithreading(isThreaded);

  for (const auto &[label, value] : counts) {
    PareStatistic statistic = {wrap(label.pass), wrap(label.name),
                               wrap(label.description), value};
    if (listener.statistic)
      listener.statistic(&statistic, listener.userData);
  }
  return wrap(result);
}
