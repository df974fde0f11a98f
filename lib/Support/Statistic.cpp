//===- Statistic.cpp - Pass statistics on any build of MLIR ---------------===//

#include "pare/Support/Statistic.h"

#include <map>
#include <mutex>

using namespace mlir;

namespace {
struct Total {
  std::atomic<uint64_t> value = 0;
  StringRef description;
};

struct Table {
  std::mutex mutex;
  std::map<StringRef, std::map<StringRef, Total>> totalsByPass;
};
} // namespace

static Table &getTable() {
  static Table table;
  return table;
}

#if !PARE_MLIR_HAS_STATISTICS
pare::Statistic::Statistic(Pass *owner, const char *name,
                           const char *description) {
  Table &table = getTable();
  std::scoped_lock lock(table.mutex);
  Total &entry = table.totalsByPass[owner->getArgument()][name];
  entry.description = description;
  total = &entry.value;
}
#endif

void pare::printStatistics(raw_ostream &os) {
  Table &table = getTable();
  std::scoped_lock lock(table.mutex);
  for (const auto &[pass, totals] : table.totalsByPass) {
    if (llvm::all_of(totals, [](auto &it) { return it.second.value == 0; }))
      continue;
    os << pass << '\n';
    for (const auto &[name, total] : totals)
      os << "  (S) " << total.value << ' ' << name << " - " << total.description
         << '\n';
  }
}
