//===- PrintNotes.cpp - What `pare explain` prints ------------------------===//

#include "pare/Compiler/Explain.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::pare;
using Kind = Note::Kind;

/// The buffer that holds the text of `file`, or 0.
static unsigned openSource(llvm::SourceMgr &sources, StringRef file) {
  const llvm::MemoryBuffer *input =
      sources.getMemoryBuffer(sources.getMainFileID());
  if (file == input->getBufferIdentifier())
    return isBytecode(*input) ? 0 : sources.getMainFileID();
  // A device or a pipe might never end.
  if (!llvm::sys::fs::is_regular_file(file))
    return 0;
  auto text = llvm::MemoryBuffer::getFile(file);
  return text ? sources.AddNewSourceBuffer(std::move(*text), SMLoc()) : 0;
}

static StringRef getLine(llvm::SourceMgr &sources, unsigned buffer,
                         unsigned line) {
  if (!buffer || !line)
    return {};
  SMLoc start = sources.FindLocForLineAndColumn(buffer, line, 1);
  return start.isValid() ? StringRef(start.getPointer(),
                                     strcspn(start.getPointer(), "\r\n"))
                               .trim()
                         : StringRef();
}

static StringRef getLabel(Kind kind) {
  switch (kind) {
  case Kind::Proved:
    return "proved";
  case Kind::Hoisted:
    return "hoisted";
  case Kind::Kept:
    return "kept";
  case Kind::KeptInLoop:
    return "kept in a loop";
  case Kind::Done:
    return "done";
  case Kind::Missed:
    return "missed";
  }
  llvm_unreachable("every kind has a case");
}

static bool isSameLine(const SourcePosition &lhs, const SourcePosition &rhs) {
  return lhs.line == rhs.line && lhs.file == rhs.file;
}

/// All of `note` but its call sites.
static auto getFate(const Note &note) {
  return std::tie(note.position, note.kind, note.pass, note.message,
                  note.reasons);
}

static void printCallSites(const Note &note, raw_ostream &os) {
  os << "      inlined";
  llvm::ListSeparator separator(", and that");
  for (const SourcePosition &site : note.callSites)
    os << separator << " at "
       << (site.file == note.position.file ? "line " : site.file + ":")
       << site.line;
  os << '\n';
}

/// Copies with one fate are told once, with all their call sites.
static void printLineNotes(ArrayRef<Note> notes, raw_ostream &os) {
  SmallVector<const Note *> order(llvm::make_pointer_range(notes));
  llvm::sort(order, [](const Note *lhs, const Note *rhs) {
    return std::pair(getFate(*lhs), lhs) < std::pair(getFate(*rhs), rhs);
  });
  const Note *previous = nullptr;
  for (const Note *note : order) {
    if (previous && *previous == *note)
      continue;
    if (!previous || getFate(*previous) != getFate(*note) ||
        previous->callSites.empty()) {
      os << "    " << getLabel(note->kind);
      if (!note->pass.empty())
        os << " by " << note->pass;
      os << ": " << note->message << '\n';
      for (const std::string &reason : note->reasons)
        os << "      " << reason << '\n';
    }
    if (!note->callSites.empty())
      printCallSites(*note, os);
    previous = note;
  }
}

static void printSummary(ArrayRef<Note> notes, raw_ostream &os) {
  auto count = [&](Kind kind) {
    return llvm::count_if(notes,
                          [&](const Note &note) { return note.kind == kind; });
  };
  os << "checks: " << count(Kind::Proved) << " proved, " << count(Kind::Hoisted)
     << " hoisted, " << count(Kind::Kept) + count(Kind::KeptInLoop)
     << " kept, of which " << count(Kind::KeptInLoop) << " in loops\n"
     << "other: " << count(Kind::Done) << " done, " << count(Kind::Missed)
     << " missed\n";
}

void pare::printExplanation(ArrayRef<Note> notes, llvm::SourceMgr &sources,
                            raw_ostream &os) {
  llvm::StringMap<unsigned> buffers;
  for (ArrayRef<Note> rest = notes; !rest.empty();) {
    const SourcePosition &position = rest.front().position;
    ArrayRef<Note> line = rest.take_while(
        [&](const Note &note) { return isSameLine(note.position, position); });
    rest = rest.drop_front(line.size());

    auto [buffer, isNew] = buffers.try_emplace(position.file);
    if (isNew)
      buffer->second = openSource(sources, position.file);
    if (position.file.empty())
      os << "<unknown>:";
    else
      os << position.file << ':' << position.line << ':';
    if (StringRef text = getLine(sources, buffer->second, position.line);
        !text.empty())
      os << ' ' << text;
    os << '\n';
    printLineNotes(line, os);
  }
  if (!notes.empty())
    os << '\n';
  printSummary(notes, os);
}
