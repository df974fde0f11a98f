// A public name of the C library is not exported, and the module says so.

// RUN: pare build %s --emit=obj -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:

// CHECK: :[[@LINE+1]]:1: warning: other modules cannot use "log"
rc.global @log : i64 = 5

// CHECK: :[[@LINE+1]]:1: warning: other modules cannot use "remove"
func.func @remove() { return }

func.func @round() attributes {llvm.emit_c_interface} { return }
func.func private @rename() { return }

// CHECK: :[[@LINE+1]]:1: warning: other modules cannot use "a@b": the linker reads '@' as a version
func.func @"a@b"() { return }
