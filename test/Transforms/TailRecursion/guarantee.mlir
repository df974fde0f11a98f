// An error names each call that keeps a marked function from running in constant stack.

// RUN: pare-opt %s --split-input-file --verify-diagnostics --eliminate-tail-recursion -o /dev/null
// RUN: pare-opt %s --split-input-file --verify-diagnostics --eliminate-tail-recursion=only-marked -o /dev/null
// RUN: pare-opt %s --split-input-file --verify-diagnostics --eliminate-tail-recursion=check-only -o /dev/null

// Only the first call is at fault.
// expected-note @below {{@fibonacci is marked 'pare.tailrec'}}
func.func @fibonacci(%a: i64, %b: i64) -> i64 attributes {pare.tailrec} {
  // expected-error @below {{this recursive call keeps @fibonacci from running in constant stack: 'func.call' follows it}}
  %first = call @fibonacci(%b, %a) : (i64, i64) -> i64
  %second = call @fibonacci(%b, %b) : (i64, i64) -> i64
  %sum = arith.addi %first, %second : i64
  return %sum : i64
}

// -----

// expected-note @below {{is marked}}
func.func @two_faults(%which: i1, %n: index) attributes {pare.tailrec} {
  scf.if %which {
    // expected-error @below {{'vector.print' follows it}}
    func.call @two_faults(%which, %n) : (i1, index) -> ()
    vector.print %n : index
  } else {
    %slot = memref.alloca(%n) : memref<?xi8>
    // expected-error @below {{a stack slot of dynamic size precedes it}}
    func.call @two_faults(%which, %n) : (i1, index) -> ()
  }
  return
}

// -----

// The promise covers callees. The tail call in @jumps is not at fault.
// expected-note @below {{@outer is marked}}
func.func @outer(%x: i8) attributes {pare.tailrec} {
  call @jumps(%x) : (i8) -> ()
  return
}

func.func @jumps(%x: i8) {
  call @prints(%x) : (i8) -> ()
  return
}

func.func @prints(%x: i8) {
  // expected-error @below {{keeps @outer from running in constant stack: 'vector.print' follows it}}
  call @jumps(%x) : (i8) -> ()
  vector.print %x : i8
  return
}

// -----

// expected-note @below {{is marked}}
func.func @through_pointer(%x: i8) attributes {pare.tailrec} {
  %self = constant @through_pointer : (i8) -> ()
  // expected-error @below {{it goes through a pointer that may lead back here}}
  call_indirect %self(%x) : (i8) -> ()
  return
}

// -----

// expected-note @below {{is marked}}
llvm.func @through_llvm_pointer(%f: !llvm.ptr) attributes {pare.tailrec} {
  %self = llvm.mlir.addressof @through_llvm_pointer : !llvm.ptr
  // expected-error @below {{it goes through a pointer that may lead back here}}
  llvm.call %f(%self) : !llvm.ptr, (!llvm.ptr) -> ()
  llvm.return
}

// -----

// No error: the pointer cannot lead back, a declaration is trusted, the function's
// own stack is its affair, and the promise does not cover callers.
func.func private @declared(memref<?xi8>)

func.func @fine(%f: (index) -> (), %n: index) attributes {pare.tailrec} {
  %slot = memref.alloca(%n) : memref<?xi8>
  call @declared(%slot) : (memref<?xi8>) -> ()
  call_indirect %f(%n) : (index) -> ()
  return
}

func.func @leaf(%n: index) {
  return
}

func.func @caller(%n: index) {
  call @caller(%n) : (index) -> ()
  %leaf = constant @leaf : (index) -> ()
  call @fine(%leaf, %n) : ((index) -> (), index) -> ()
  vector.print %n : index
  return
}

// -----

// expected-note @below {{is marked}}
llvm.func @to_variadic(%n: i64) attributes {pare.tailrec} {
  %target = llvm.mlir.addressof @variadic : !llvm.ptr
  // expected-error @below {{it goes through a pointer that may lead back here}}
  llvm.call %target(%n, %n) vararg(!llvm.func<void (i64, ...)>) : !llvm.ptr, (i64, i64) -> ()
  llvm.return
}

llvm.func @variadic(%n: i64, ...) {
  llvm.call @to_variadic(%n) : (i64) -> ()
  llvm.return
}
