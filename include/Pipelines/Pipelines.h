//===- Pipelines.h - Pare's pass pipelines ----------------------*- C++ -*-===//

#ifndef PARE_PIPELINES_PIPELINES_H
#define PARE_PIPELINES_PIPELINES_H

#include "mlir/Pass/PassOptions.h"

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace mlir::pare {

/// Where launches run.
enum class Target : uint8_t { CPU, CUDA, OpenCL, Auto };

/// The spellings of the targets, for an option.
inline llvm::cl::ValuesClass describeTargets() {
  return llvm::cl::values(
      clEnumValN(Target::CPU, "cpu", "on the host"),
      clEnumValN(Target::CUDA, "cuda", "on an NVIDIA GPU"),
      clEnumValN(Target::OpenCL, "opencl", "on an OpenCL device"),
      clEnumValN(Target::Auto, "auto", "on a GPU, if the program finds one"));
}

struct ToLLVMOptions : PassPipelineOptions<ToLLVMOptions> {
  Option<Target> target{*this, "target", llvm::cl::desc("Where launches run"),
                        llvm::cl::init(Target::CPU), describeTargets()};
  Option<unsigned> threads{
      *this, "threads",
      llvm::cl::desc("Threads per threaded loop; 0 asks OpenMP at run time"),
      llvm::cl::init(0)};
  Option<bool> count{*this, "count",
                     llvm::cl::desc("Count retains and releases at run time"),
                     llvm::cl::init(false)};
  Option<bool> checkRC{*this, "check-rc",
                       llvm::cl::desc("Report uses of destroyed objects"),
                       llvm::cl::init(false)};
  Option<bool> atomicRC{*this, "atomic-rc",
                        llvm::cl::desc("Make counts atomic"),
                        llvm::cl::init(false)};
  Option<bool> managedMemory{
      *this, "managed-memory",
      llvm::cl::desc("Copy no buffer that is in CUDA's managed memory"),
      llvm::cl::init(false)};
};

/// Adds `--pare-to-llvm`, which lowers a module to the `llvm` dialect, with
/// `omp` for threads, and fails on an op that it cannot lower.
void buildToLLVMPipeline(OpPassManager &pm, const ToLLVMOptions &options);

struct OptimizeOptions : PassPipelineOptions<OptimizeOptions> {
  Option<Target> target{*this, "target", llvm::cl::desc("Where loop nests run"),
                        llvm::cl::init(Target::CPU), describeTargets()};
  Option<std::string> cpu{
      *this, "cpu", llvm::cl::desc("The CPU to plan for (default: the host)")};
  Option<unsigned> threads{
      *this, "threads",
      llvm::cl::desc("1 makes no threaded loops; 0 stands for all cores"),
      llvm::cl::init(0)};
  Option<uint64_t> offloadThreshold{
      *this, "offload-threshold",
      llvm::cl::desc("The fewest statement instances worth offloading")};
  Option<bool> count{*this, "count",
                     llvm::cl::desc("Count at run time where nests run"),
                     llvm::cl::init(false)};
};

/// Adds `--pare-optimize`: ownership, recursion, checks and loops, in the order
/// in which each clears the way for the next. It inserts no checks.
void buildOptimizePipeline(OpPassManager &pm, const OptimizeOptions &options);

} // namespace mlir::pare

#endif // PARE_PIPELINES_PIPELINES_H
