//===- Output.cpp - Files that appear whole or not at all -----------------===//

#include "Output.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Process.h"

#include <deque>

using namespace llvm;
using mlir::pare::Output;
namespace fs = llvm::sys::fs;

bool mlir::pare::isStream(StringRef path) {
  return path == "-" || (fs::exists(path) && !fs::is_regular_file(path));
}

static std::error_code writeAll(raw_fd_ostream &stream, StringRef bytes) {
  stream << bytes;
  stream.flush();
  std::error_code code = stream.error();
  stream.clear_error();
  return code;
}

/// `fs::TempFile` would put random digits in place of each % in the path.
static std::string getDraftPath(const Output &output) {
  return output.path + ".tmp" + std::to_string(sys::Process::getProcessId());
}

static std::error_code writeDraft(const Output &output,
                                  std::deque<FileRemover> &drafts) {
  std::error_code code;
  if (mlir::pare::isStream(output.path)) {
    raw_fd_ostream stream(output.path, code);
    return code ? code : writeAll(stream, output.bytes);
  }
  int descriptor = -1;
  code =
      fs::openFileForWrite(getDraftPath(output), descriptor, fs::CD_CreateNew,
                           fs::OF_None, output.isExecutable ? 0777 : 0666);
  if (code)
    return code;
  drafts.emplace_back(getDraftPath(output));
  raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  return writeAll(stream, output.bytes);
}

Error mlir::pare::writeOutputs(ArrayRef<Output> outputs) {
  auto blame = [](const Output &output, std::error_code code) {
    return createStringError("cannot write '" + output.path +
                             "': " + code.message());
  };
  std::deque<FileRemover> drafts;
  for (const Output &output : outputs)
    if (std::error_code code = writeDraft(output, drafts))
      return blame(output, code);
  for (const Output &output : outputs)
    if (std::error_code code =
            isStream(output.path)
                ? std::error_code()
                : fs::rename(getDraftPath(output), output.path))
      return blame(output, code);
  return Error::success();
}
