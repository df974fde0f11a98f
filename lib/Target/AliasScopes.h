//===- AliasScopes.h - Alias scopes in copied code --------------*- C++ -*-===//

#ifndef PARE_LIB_TARGET_ALIASSCOPES_H
#define PARE_LIB_TARGET_ALIASSCOPES_H

namespace llvm {
class Function;
} // namespace llvm

namespace mlir::pare {

/// A scope holds from one execution of its declaration to the next. If a pass
/// peels an iteration, both copies share the scope, and LLVM would take it to
/// hold between them. This removes such scopes from !noalias lists.
void forgetCopiedAliasScopes(llvm::Function &function);

} // namespace mlir::pare

#endif // PARE_LIB_TARGET_ALIASSCOPES_H
