//===- Explain.cpp - What the optimizer made of a module ------------------===//
//
// A remark is true of its moment, and later passes may overturn it. So the fate
// of a check is read from the optimized code, with the remarks to tell hoisting
// from proof. A copy of a check is known by its location, which holds its
// origin and the calls that it was inlined through.
//
//===----------------------------------------------------------------------===//

#include "pare/Compiler/Explain.h"

#include "CheckSites.h"
#include "MissingFacts.h"
#include "Optimize.h"
#include "Origins.h"
#include "Pipelines/PrivatePasses.h"
#include "Support/RemarkListener.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/ADT/MapVector.h"

#include <set>

using namespace mlir;
using namespace mlir::pare;
using Kind = Note::Kind;

namespace {
struct Event {
  Location loc;
  std::string pass;
  std::string name;
  std::string message;
  bool isMissed;
  /// How many passes had started.
  unsigned time;
};

/// What is known of one inlined copy of a check.
struct CheckCopy {
  StringAttr function;
  std::optional<Location> failure;
  /// Whether it went with its function, which was inlined or never called.
  bool isSuperseded = false;
  bool isHoisted = false;
  /// Why hoisting gave up, the last time that it did.
  std::string obstacle;
  /// Where it is in the optimized code. Of several places, the costliest.
  std::optional<CheckSite> site;
  std::vector<std::string> missingFacts;
};

class Explainer {
public:
  explicit Explainer(ModuleOp module) : module(module) {}

  void addCheck(const CheckSite &site) {
    messages[getOrigin(site.op->getLoc())] = site.message;
  }
  void startPass(StringRef pass) { lastRuns[pass] = ++time; }
  void record(const Remark &remark);
  /// Notes which copies of checks there are now.
  void takeStock();
  std::vector<Note> conclude();

private:
  void inspectResult();
  void addCheckNotes(std::vector<Note> &notes);
  void addPassNotes(std::vector<Note> &notes);

  ModuleOp module;
  unsigned time = 0;
  llvm::StringMap<unsigned> lastRuns;
  std::vector<Event> events;
  llvm::MapVector<const Origin *, std::string> messages;
  llvm::MapVector<Location, CheckCopy> copies;
  DenseSet<Location> present;
};

struct Watcher : PassInstrumentation {
  explicit Watcher(Explainer &explainer) : explainer(explainer) {}
  void runBeforePass(Pass *pass, Operation *op) override {
    if (!op->getParentOp())
      explainer.startPass(pass->getArgument());
  }
  void runAfterPass(Pass *, Operation *op) override {
    if (!op->getParentOp())
      explainer.takeStock();
  }
  Explainer &explainer;
};
} // namespace

static bool isCheck(Location loc) {
  const Origin *origin = getOrigin(loc);
  return origin && origin->isCheck;
}

static Note makeNote(Location loc, Kind kind, StringRef message) {
  Note note;
  note.position = getPosition(loc);
  note.callSites = getCallSites(loc);
  note.kind = kind;
  note.message = message;
  return note;
}

void Explainer::record(const Remark &remark) {
  Location loc = remark.loc;
  // That a check keeps a nest off the device is news. On the host it is not.
  if (!isCheck(loc) || remark.pass == "convert-loops-to-offload") {
    // The `cf.assert` in which a failing branch ends is part of that check.
    if (remark.name == "CheckKept" || remark.name == "CheckRemoved")
      return;
    events.push_back({loc, remark.pass.str(), remark.name.str(), remark.message,
                      remark.isMissed, time});
  } else if (remark.pass == "hoist-checks") {
    CheckCopy &copy = copies[loc];
    copy.isHoisted |= !remark.isMissed;
    if (remark.isMissed)
      copy.obstacle = remark.message;
  }
}

void Explainer::takeStock() {
  DenseSet<Location> before = std::exchange(present, {});
  for (const CheckSite &site : findCheckSites(module)) {
    Location loc = site.op->getLoc();
    if (!isCheck(loc))
      continue;
    present.insert(loc);
    CheckCopy &copy = copies[loc];
    if (auto function = site.op->getParentOfType<FunctionOpInterface>())
      copy.function = function.getNameAttr();
    if (site.failure)
      copy.failure = site.failure->getLoc();
  }

  DenseSet<StringAttr> functions = {nullptr};
  module.walk([&](FunctionOpInterface function) {
    functions.insert(function.getNameAttr());
  });
  for (Location loc : before)
    if (CheckCopy &copy = copies[loc]; !present.contains(loc))
      copy.isSuperseded = !functions.contains(copy.function);
}

void Explainer::inspectResult() {
  auto cost = [](const CheckSite &site) {
    return std::pair(!site.isInFallback, site.isInLoop);
  };
  for (const CheckSite &site : findCheckSites(module))
    if (auto *found = copies.find(site.op->getLoc());
        found != copies.end() && !site.isFolded)
      if (auto &known = found->second.site; !known || cost(*known) < cost(site))
        known = site;

  SmallVector<CheckCopy *> remaining;
  std::vector<CheckSite> sites;
  for (auto &[loc, copy] : copies) {
    if (!copy.site)
      continue;
    copy.isHoisted |= copy.site->isInFallback;
    copy.site->isInFallback = copy.isHoisted;
    remaining.push_back(&copy);
    sites.push_back(*copy.site);
  }
  for (auto [copy, facts] :
       llvm::zip(remaining, findMissingFacts(module, sites)))
    copy->missingFacts = std::move(facts);
}

void Explainer::addCheckNotes(std::vector<Note> &notes) {
  // A branch is also gone when it was folded to its failure.
  DenseSet<Location> unguarded = findUnguardedCode(
      module, [](Operation *op) { return isCheck(op->getLoc()); });

  // Each original comes before its copies.
  DenseSet<const Origin *> told;
  for (auto &[loc, copy] : llvm::reverse(copies)) {
    bool isFirst = told.insert(getOrigin(loc)).second;
    if (copy.isSuperseded && !isFirst)
      continue;
    Note note = makeNote(loc, Kind::Proved, messages.lookup(getOrigin(loc)));
    note.reasons = copy.missingFacts;
    if (copy.isHoisted) {
      note.kind = Kind::Hoisted;
    } else if (copy.site) {
      note.kind = copy.site->isInLoop ? Kind::KeptInLoop : Kind::Kept;
      if (!copy.obstacle.empty())
        note.reasons.push_back(copy.obstacle);
    } else if (copy.isSuperseded) {
      note.reasons = {"its function is never called"};
    } else if (copy.failure && unguarded.contains(*copy.failure)) {
      note.kind = Kind::Kept;
      note.reasons = {"it fails whenever it is reached"};
    }
    notes.push_back(std::move(note));
  }
}

void Explainer::addPassNotes(std::vector<Note> &notes) {
  DenseSet<const Origin *> survivors;
  module.walk(
      [&](Operation *op) { survivors.insert(getOrigin(op->getLoc())); });
  DenseMap<std::pair<StringRef, const Origin *>, unsigned> lastWords;
  for (const Event &event : events)
    lastWords[{event.pass, getOrigin(event.loc)}] = event.time;

  std::set<Note> distinct;
  for (const Event &event : events) {
    // A pass that ran again has spoken again, unless the op is gone.
    const Origin *origin = getOrigin(event.loc);
    if (event.isMissed && event.time < lastRuns.lookup(event.pass) &&
        (event.time < lastWords[{event.pass, origin}] ||
         !survivors.contains(origin)))
      continue;
    Note note = makeNote(event.loc, event.isMissed ? Kind::Missed : Kind::Done,
                         event.message);
    if (event.name == "CheckFolded") {
      note.kind = Kind::Proved;
      note.message = StringRef(event.message).split(": ").second;
    } else {
      note.pass = event.pass;
    }
    distinct.insert(std::move(note));
  }
  llvm::append_range(notes, distinct);
}

std::vector<Note> Explainer::conclude() {
  std::vector<Note> notes;
  addPassNotes(notes);
  inspectResult();
  addCheckNotes(notes);
  llvm::sort(notes);
  return notes;
}

FailureOr<std::vector<Note>> pare::explain(ModuleOp module,
                                           const CompileOptions &options,
                                           const AsmParserState *names) {
  Origins origins;
  OwningOpRef<ModuleOp> copy = origins.copyAndMark(module, names);
  Explainer explainer(*copy);

  RemarkListener listener(*module.getContext(), [&](const Remark &remark) {
    explainer.record(remark);
  });

  CompileOptions step = options;
  step.optimize = false;
  if (failed(optimize(*copy, step)))
    return failure();
  for (const CheckSite &site : findCheckSites(*copy)) {
    origins.markCheck(site.op);
    explainer.addCheck(site);
  }
  explainer.takeStock();

  step = options;
  step.insertChecks = false;
  PassManager passes(module->getName());
  passes.addInstrumentation(std::make_unique<Watcher>(explainer));
  if (failed(optimize(*copy, step, passes)))
    return failure();

  // Only the remarks count: checks are judged where optimization left them.
  if (options.target != Target::CPU) {
    OwningOpRef<ModuleOp> lowered = copy->clone();
    PassManager lowering(module->getName());
    lowering.addPass(createOutlineKernelsPass(options.managedMemory));
    if (failed(lowering.run(*lowered)))
      return failure();
  }
  return explainer.conclude();
}
