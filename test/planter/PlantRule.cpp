//===- PlantRule.cpp - The analysis with one wrong rule -------------------===//
//
// Writes the proofs of the checks that the analysis would remove if it had a
// wrong rule. No switch in the product can make it unsound, so the rule is
// planted by showing it IR that is altered as the rule would misread it. The
// queries are about the IR as it was given.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Parser/Parser.h"
#include "pare/Analysis/Constraints/ConstraintAnalysis.h"
#include "pare/Analysis/Proofs/Proofs.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::pare;
namespace cl = llvm::cl;

namespace {
enum class Rule : uint8_t {
  None,
  SumsNeverWrap,
  StepsGoUp,
  AllIsPrivate,
  AllHolds
};
} // namespace

/// Returns how to put `op` right again, or null if the rule reads it rightly.
static std::function<void()> misread(Operation *op, Rule rule) {
  if (auto sum = dyn_cast<arith::AddIOp>(op);
      sum && rule == Rule::SumsNeverWrap) {
    arith::IntegerOverflowFlags flags = sum.getOverflowFlags();
    sum.setOverflowFlags(arith::IntegerOverflowFlags::nsw);
    return [=]() mutable { sum.setOverflowFlags(flags); };
  }
  if (auto yield = dyn_cast<scf::YieldOp>(op);
      yield && rule == Rule::StepsGoUp) {
    Value next = yield.getOperand(0);
    OpBuilder builder(op);
    auto rising = arith::MaxSIOp::create(builder, op->getLoc(), next,
                                         op->getBlock()->getArguments().back());
    op->setOperand(0, rising);
    return [=] { op->setOperand(0, next); };
  }
  if (auto function = dyn_cast<func::FuncOp>(op);
      function && function.isPublic() && rule == Rule::AllIsPrivate) {
    function.setPrivate();
    return [=]() mutable { function.setPublic(); };
  }
  return nullptr;
}

int main(int argc, char **argv) {
  cl::opt<std::string> directory(cl::Positional, cl::desc("<directory>"),
                                 cl::Required);
  cl::opt<Rule> rule(
      cl::desc("The wrong rule:"),
      cl::values(clEnumValN(Rule::SumsNeverWrap, "sums-never-wrap",
                            "arith.addi has no signed overflow"),
                 clEnumValN(Rule::StepsGoUp, "steps-go-up",
                            "what a loop carries never falls"),
                 clEnumValN(Rule::AllIsPrivate, "all-is-private",
                            "a function has no callers outside its module"),
                 clEnumValN(Rule::AllHolds, "all-holds", "no check can fail")));
  cl::ParseCommandLineOptions(argc, argv,
                              "Writes unsound proofs for the IR on stdin\n");
  MLIRContext context;
  context
      .loadDialect<arith::ArithDialect, cf::ControlFlowDialect,
                   func::FuncDialect, affine::AffineDialect, LLVM::LLVMDialect,
                   memref::MemRefDialect, scf::SCFDialect>();
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  auto module = parseSourceFile<ModuleOp>("-", sources, &context);
  if (!module)
    return 1;

  SmallVector<std::function<void()>> repairs;
  module->walk([&](Operation *op) {
    if (std::function<void()> repair = misread(op, rule))
      repairs.push_back(repair);
  });
  ConstraintAnalysis analysis(*module);
  SmallVector<Claim> claims;
  module->walk([&](cf::AssertOp check) {
    Claim claim{check, Claim::Condition{check.getArg(), true}};
    if (rule == Rule::AllHolds ||
        analysis.prove(claim) == ConstraintAnalysis::Verdict::Proved)
      claims.push_back(claim);
  });
  for (const std::function<void()> &repair : repairs)
    repair();
  return failed(
      writeProofs(*module, claims, analysis.takeUsedInvariants(), directory));
}
