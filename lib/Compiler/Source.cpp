//===- Source.cpp - Reading a program -------------------------------------===//

#include "pare/Compiler/Source.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

OwningOpRef<ModuleOp>
pare::parseSource(StringRef name, std::unique_ptr<llvm::MemoryBuffer> input,
                  llvm::SourceMgr &sources, MLIRContext &context,
                  AsmParserState *names) {
  auto refuse = [&](StringRef reason) {
    emitError(UnknownLoc::get(&context))
        << "cannot read '" << name << "': " << reason;
    return nullptr;
  };
  StringRef bytes = input->getBuffer();
  if (bytes.consume_front("\xEF\xBB\xBF"))
    input = llvm::MemoryBuffer::getMemBufferCopy(bytes,
                                                 input->getBufferIdentifier());
  bytes = input->getBuffer();
  if (bytes.trim().empty())
    return refuse("it is empty");
  bool isText = !isBytecode(*input);
  if (isText && bytes.contains('\0'))
    return refuse("it is neither MLIR text nor bytecode");
  sources.AddNewSourceBuffer(std::move(input), SMLoc());
  if (!isText || !names)
    return parseSourceFile<ModuleOp>(sources, &context);

  Block ops;
  if (failed(parseAsmSourceFile(sources, &ops, &context, names)))
    return nullptr;
  return mlir::detail::constructContainerOpForParserIfNecessary<ModuleOp>(
      &ops, &context, FileLineColLoc::get(&context, name, 0, 0));
}
