//===- CommandLine.cpp - The arguments of pare ----------------------------===//
//
// `llvm::cl` would also accept the thousands of options that libLLVM registers.
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Regex.h"

#include <getopt.h>

using namespace mlir;
using namespace mlir::pare;
using llvm::createStringError;
using llvm::Error;

static constexpr unsigned maxThreads = 1024;

void pare::printHelp(raw_ostream &os) {
  os << R"(Usage: pare run FILE [OPTION...] [OBJECT...] [-- ARGUMENT...]
       pare build FILE -o OUTPUT [OPTION...] [OBJECT...]
       pare explain FILE [OPTION...]

'run' compiles FILE in memory and calls its entry. 'build' writes an executable.
'explain' shows for each line what became of its checks, and what else was done.
FILE is MLIR text or bytecode, or - for standard input.

Compiling:
  -O0                    lower only: the reference for what a program means
  --unchecked            insert no checks
  --target=TARGET        where loops run: cpu (default), cuda, opencl or auto
  --cpu=NAME             the processor to compile for (default: the host)
  --threads=N            threads per loop (default: all cores)
  --offload-threshold=N  least work worth a launch; 0 offloads all that is legal
  --managed-memory       keep large buffers in CUDA's managed memory
  --atomic-rc            make counts atomic, so that threads may share objects
  --check-rc             report leaks, double frees and uses after free
  -g                     write line tables from the IR's locations
  --entry=NAME           the function that starts the program (default: main)

Linking:
  -l NAME                link a library (libc and libm always are)
  -L DIRECTORY           look for libraries there
  OBJECT                 link an object file, an archive or a shared library

Output:
  -o OUTPUT              where 'build' writes, or - for standard output
  --shared               write a shared library, and its C header beside it
  --emit=STAGE           write mlir, llvm, asm, obj, ptx or opencl instead
  --remarks[=REGEX]      say what the matching passes did and missed
  --stats                print counts of run-time events after the run
  -h, --help             print this text
  --version              print the version

Exit status: 0 or what the entry returns, 1 for bad input, 3 for a failed check.
)";
}

void pare::printVersion(raw_ostream &os) {
  os << "pare " PARE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
}

namespace {
/// What `getopt_long` returns, besides the letter of a short option.
enum Flag : uint16_t {
  Positional = 1,
  CPU = 256,
  Emit,
  Entry,
  ManagedMemory,
  OffloadThreshold,
  Remarks,
  Shared,
  Stats,
  TargetName,
  Threads,
  Unchecked,
  AtomicRC,
  CheckRC,
  Version,
};
} // namespace

static constexpr option longOptions[] = {
    {"cpu", required_argument, nullptr, CPU},
    {"emit", required_argument, nullptr, Emit},
    {"entry", required_argument, nullptr, Entry},
    {"help", no_argument, nullptr, 'h'},
    {"managed-memory", no_argument, nullptr, ManagedMemory},
    {"offload-threshold", required_argument, nullptr, OffloadThreshold},
    {"remarks", optional_argument, nullptr, Remarks},
    {"shared", no_argument, nullptr, Shared},
    {"stats", no_argument, nullptr, Stats},
    {"target", required_argument, nullptr, TargetName},
    {"threads", required_argument, nullptr, Threads},
    {"atomic-rc", no_argument, nullptr, AtomicRC},
    {"check-rc", no_argument, nullptr, CheckRC},
    {"unchecked", no_argument, nullptr, Unchecked},
    {"version", no_argument, nullptr, Version},
    {},
};

static Error reject(StringRef flag, StringRef value, const Twine &expected) {
  return createStringError(flag + " takes " + expected + ", not '" + value +
                           "'");
}

static Error parseStage(StringRef value, Stage &stage) {
  stage = llvm::StringSwitch<Stage>(value)
              .Case("mlir", Stage::MLIR)
              .Case("llvm", Stage::LLVM)
              .Case("asm", Stage::Assembly)
              .Case("obj", Stage::Object)
              .Case("ptx", Stage::PTX)
              .Case("opencl", Stage::OpenCL)
              .Default(Stage::Executable);
  if (stage == Stage::Executable)
    return reject("--emit", value, "mlir, llvm, asm, obj, ptx or opencl");
  return Error::success();
}

static Error parseTarget(StringRef value, Target &target) {
  auto parsed = llvm::StringSwitch<std::optional<Target>>(value)
                    .Case("cpu", Target::CPU)
                    .Case("cuda", Target::CUDA)
                    .Case("opencl", Target::OpenCL)
                    .Case("auto", Target::Auto)
                    .Default(std::nullopt);
  if (!parsed)
    return reject("--target", value, "cpu, cuda, opencl or auto");
  target = *parsed;
  return Error::success();
}

static Error applyFlag(int flag, StringRef value, Invocation &invocation) {
  CompileOptions &compile = invocation.compile;
  switch (flag) {
  case 'O':
    if (!llvm::is_contained({"0", "1", "2", "3"}, value))
      return reject("-O", value, "a level from 0 to 3");
    compile.optimize = value != "0";
    break;
  case 'g':
    compile.lineTables = true;
    break;
  case Shared:
    invocation.isShared = true;
    break;
  case 'o':
    invocation.output = value;
    break;
  case 'l':
    if (value.empty())
      return reject("-l", value, "the name of a library");
    invocation.link.libraries.emplace_back(value);
    break;
  case 'L':
    invocation.link.searchPaths.emplace_back(value);
    break;
  case CPU:
    compile.cpu = value == "native" ? "" : value;
    break;
  case Emit:
    return parseStage(value, invocation.stage);
  case Entry:
    compile.entry = value;
    break;
  case ManagedMemory:
    compile.managedMemory = true;
    break;
  case OffloadThreshold:
    if (value.getAsInteger(10, compile.offloadThreshold.emplace()))
      return reject("--offload-threshold", value, "a number from 0 up");
    break;
  case Remarks:
    invocation.remarks = value.empty() ? ".*" : value;
    if (!llvm::Regex(*invocation.remarks).isValid())
      return reject("--remarks", value, "a regular expression");
    break;
  case AtomicRC:
    compile.atomicRC = true;
    break;
  case CheckRC:
    compile.checkRC = true;
    break;
  case Stats:
    compile.stats = true;
    break;
  case TargetName:
    return parseTarget(value, compile.target);
  case Threads:
    if (value.getAsInteger(10, compile.threads) || compile.threads == 0 ||
        compile.threads > maxThreads)
      return reject("--threads", value,
                    "a number from 1 to " + Twine(maxThreads));
    break;
  case Unchecked:
    compile.insertChecks = false;
    break;
  default:
    llvm_unreachable("every option has a case");
  }
  return Error::success();
}

static Error applyPositionals(ArrayRef<std::string> words,
                              Invocation &invocation) {
  if (words.empty())
    return createStringError("no command; see 'pare --help'");
  invocation.command = llvm::StringSwitch<Command>(words[0])
                           .Case("run", Command::Run)
                           .Case("build", Command::Build)
                           .Case("explain", Command::Explain)
                           .Default(Command::Help);
  if (invocation.command == Command::Help)
    return createStringError("unknown command '" + words[0] +
                             "'; see 'pare --help'");
  if (words.size() < 2)
    return createStringError("no input file");
  invocation.input = words[1];
  invocation.link.files = words.drop_front(2);
  return Error::success();
}

static Error checkExplainOptions(const Invocation &invocation) {
  const LinkOptions &link = invocation.link;
  if (!invocation.output.empty() || invocation.stage != Stage::Executable)
    return createStringError("-o and --emit belong to 'pare build'");
  if (!link.files.empty())
    return createStringError("'pare explain' takes one file, so not '" +
                             link.files.front() + "'");
  if (!link.libraries.empty() || !link.searchPaths.empty() ||
      !invocation.programArguments.empty() || invocation.compile.stats ||
      invocation.remarks)
    return createStringError("-l, -L, --stats, --remarks and arguments after "
                             "-- do not belong to 'pare explain'");
  return Error::success();
}

static Error checkCombination(const Invocation &invocation) {
  if (invocation.isShared && invocation.command != Command::Build)
    return createStringError("--shared belongs to 'pare build'");
  if (invocation.isShared &&
      (invocation.compile.entry || invocation.compile.stats))
    return createStringError("a library has no entry, so --shared goes with "
                             "neither --entry nor --stats");
  if (invocation.command == Command::Explain)
    return checkExplainOptions(invocation);
  bool isExecutable = invocation.stage == Stage::Executable;
  if (invocation.command == Command::Run) {
    if (!invocation.output.empty() || !isExecutable)
      return createStringError("-o and --emit belong to 'pare build'");
  } else if (invocation.output.empty()) {
    return createStringError("no output file; name one with -o");
  } else if (!invocation.programArguments.empty()) {
    return createStringError("arguments after -- belong to 'pare run'");
  }
  if (!isExecutable && !invocation.link.files.empty())
    return createStringError("--emit links nothing, so it cannot use '" +
                             invocation.link.files.front() + "'");

  Target target = invocation.compile.target;
  if (invocation.stage == Stage::PTX && target != Target::CUDA)
    return createStringError("--emit=ptx needs --target=cuda");
  if (invocation.stage == Stage::OpenCL && target != Target::OpenCL)
    return createStringError("--emit=opencl needs --target=opencl");
  return Error::success();
}

llvm::Expected<Invocation> pare::parseCommandLine(int argc, char **argv) {
  Invocation invocation;
  std::vector<std::string> positionals;
  // "-" yields positional arguments in order, and ":" leaves errors to us.
  for (int word = optind, flag = 0;
       (flag = getopt_long(argc, argv, "-:ghO:o:l:L:", longOptions, nullptr)) !=
       -1;
       word = optind) {
    if (flag == 'h' || flag == Version) {
      invocation.command = flag == 'h' ? Command::Help : Command::Version;
      return invocation;
    }
    if (flag == '?')
      return createStringError("unknown option '" + Twine(argv[word]) +
                               "'; see 'pare --help'");
    if (flag == ':')
      return createStringError(Twine(argv[word]) + " needs a value");
    if (flag == Positional)
      positionals.emplace_back(optarg);
    else if (Error error = applyFlag(flag, optarg, invocation))
      return error;
  }
  invocation.programArguments.assign(argv + optind, argv + argc);
  if (Error error = applyPositionals(positionals, invocation))
    return error;
  if (Error error = checkCombination(invocation))
    return error;
  return invocation;
}
