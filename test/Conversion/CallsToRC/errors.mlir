// DEFINE: %{options} =
// DEFINE: %{refuse} = %exits 1 pare-opt %s --convert-calls-to-rc='%{options}' 2>&1 | FileCheck %s

// REDEFINE: %{options} = runtime=python
// RUN: %{refuse} --check-prefix=PRESET
// PRESET: error: there is no runtime 'python'; the presets are objc, swift and numba

// REDEFINE: %{options} = retain=incref
// RUN: %{refuse} --check-prefix=MISSING
// REDEFINE: %{options} = release=decref
// RUN: %{refuse} --check-prefix=MISSING
// RUN: %exits 1 pare-opt %s --convert-calls-to-rc 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: --convert-calls-to-rc needs a 'runtime', or both 'retain' and 'release'

// REDEFINE: %{options} = retain=incref release=incref
// RUN: %{refuse} --check-prefix=TWICE
// TWICE: error: 'incref' is named as both retain and release

// REDEFINE: %{options} = runtime=swift borrow=swift_release
// RUN: %{refuse} --check-prefix=TAKEN
// TAKEN: error: 'swift_release' is named as both release and borrows

// REDEFINE: %{options} = retain=by_handle release=decref
// RUN: %{refuse} --check-prefix=TYPE
// REDEFINE: %{options} = runtime=objc
// RUN: %{refuse} --check-prefix=ARITY

llvm.func @by_handle(i64)
llvm.func @objc_storeWeak(!llvm.ptr)

llvm.func @bad_signatures(%handle: i64, %slot: !llvm.ptr) {
  // TYPE: :[[@LINE+1]]:3: error: 'by_handle' is named as the runtime's retain, so it must take 1 of '!llvm.ptr'
  llvm.call @by_handle(%handle) : (i64) -> ()
  // ARITY: :[[@LINE+1]]:3: error: 'objc_storeWeak' is named as the runtime's weak_store, so it must take 2 of '!llvm.ptr'
  llvm.call @objc_storeWeak(%slot) : (!llvm.ptr) -> ()
  llvm.return
}
