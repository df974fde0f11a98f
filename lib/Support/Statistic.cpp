//===- Statistic.cpp - Pass statistics on any build of MLIR ---------------===//

#include "pare/Support/Statistic.h"

#include "llvm/Support/SaveAndRestore.h"

#include <mutex>

using namespace mlir;
using pare::Statistic;

namespace {
struct Table {
  std::mutex mutex;
  std::map<Statistic::Label, std::atomic<uint64_t>> totals;

  std::atomic<uint64_t> &operator[](const Statistic::Label &label) {
    std::scoped_lock lock(mutex);
    return totals[label];
  }
};
} // namespace

static Table &getTable() {
  static Table table;
  return table;
}

static thread_local Statistic::Counts *collected;

Statistic::Statistic(Pass *owner, const char *name, const char *description)
    : label{owner->getArgument(), name, description},
#if PARE_MLIR_HAS_STATISTICS
      total(owner, name, description)
#else
      total(getTable()[label])
#endif
{
}

void Statistic::operator+=(uint64_t amount) {
  total += amount;
  if (collected && amount != 0)
    (*collected)[label] += amount;
}

Statistic::Counts Statistic::collect(function_ref<void()> work) {
  Counts counts;
  llvm::SaveAndRestore collecting(collected, &counts);
  work();
  return counts;
}

void pare::printStatistics(raw_ostream &os) {
  Table &table = getTable();
  std::scoped_lock lock(table.mutex);
  for (auto first = table.totals.begin(); first != table.totals.end();) {
    StringRef pass = first->first.pass;
    auto last = std::find_if(first, table.totals.end(),
                             [&](auto &it) { return it.first.pass != pass; });
    auto totals = llvm::make_range(std::exchange(first, last), last);
    if (llvm::all_of(totals, [](auto &it) { return it.second == 0; }))
      continue;
    os << pass << '\n';
    for (const auto &[label, total] : totals)
      os << "  (S) " << total << ' ' << label.name << " - " << label.description
         << '\n';
  }
}
