llvm.func @objc_retain(!llvm.ptr) -> !llvm.ptr
llvm.func @objc_release(!llvm.ptr)

llvm.func @pair(%object: !llvm.ptr) {
  %same = llvm.call @objc_retain(%object) : (!llvm.ptr) -> !llvm.ptr
  llvm.call @objc_release(%same) : (!llvm.ptr) -> ()
  llvm.return
}
