//===- Output.cpp - Files that appear whole or not at all -----------------===//

#include "Output.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <deque>

using namespace llvm;
using mlir::pare::Output;
namespace fs = llvm::sys::fs;

bool mlir::pare::isStream(StringRef path) {
  // These may stand for a file that is open, which a rename would not reach.
  return path == "-" || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/") ||
         (fs::exists(path) && !fs::is_regular_file(path));
}

static std::error_code writeAll(raw_fd_ostream &stream, StringRef bytes) {
  stream << bytes;
  stream.flush();
  std::error_code code = stream.error();
  stream.clear_error();
  return code;
}

/// The file that a symbolic link leads to, if there is one.
static std::string getFinalPath(const Output &output) {
  SmallString<128> real;
  return fs::real_path(output.path, real) ? output.path : std::string(real);
}

/// `fs::TempFile` would put random digits in place of each % in the path.
static std::string getDraftPath(const Output &output) {
  SmallString<128> path(getFinalPath(output));
  sys::path::remove_filename(path);
  sys::path::append(path,
                    formatv(".pare-{0}-{1:x}.tmp", sys::Process::getProcessId(),
                            xxh3_64bits(output.path)));
  return std::string(path);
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
                : fs::rename(getDraftPath(output), getFinalPath(output)))
      return blame(output, code);
  return Error::success();
}
