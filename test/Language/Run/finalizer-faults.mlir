// A finalizer that keeps its object, or fails a check, ends the program.

// DEFINE: %{entry} =
// DEFINE: %{run} = %exits 3 %limited pare run %s --entry=%{entry}
// DEFINE: %{check} = FileCheck %s --check-prefix=%{entry} --implicit-check-not=survived
// DEFINE: %{test} = %{run} -O0 --check-rc 2>&1 | %{check} && %{run} 2>&1 | %{check}

rc.type @Clinger finalizer @cling { None, Some(i64) }
rc.global @kept : !rc.ref<@Clinger> = @None

func.func private @cling(%clinger: !rc.ref<@Clinger>) attributes {rc.implicit} {
  %kept = rc.get_global @kept : !rc.cell<!rc.ref<@Clinger>>
  rc.cell.set %kept, %clinger : !rc.cell<!rc.ref<@Clinger>>
  return
}

// REDEFINE: %{entry} = keeps
// RUN: %{test}
// RUN: %{run} --atomic-rc 2>&1 | %{check}
// keeps: error: {{.*}}finalizer
func.func @keeps() attributes {rc.implicit} {
  %x = arith.constant 1 : i64
  %clinger = rc.new @Clinger::@Some(%x : i64)
  vector.print str "survived\n"
  return
}

rc.type @Strict finalizer @insist { Strict(i1) }

func.func private @insist(%strict: !rc.ref<@Strict>) attributes {rc.implicit} {
  %is_flushed = rc.field %strict as @Strict[0] : !rc.ref<@Strict> -> i1
  // fails: .mlir:[[@LINE+1]]:3: error: check failed: not flushed
  cf.assert %is_flushed, "not flushed"
  return
}

// REDEFINE: %{entry} = fails
// RUN: %{test}
func.func @fails() attributes {rc.implicit} {
  %no = arith.constant false
  %strict = rc.new @Strict::@Strict(%no : i1)
  vector.print str "survived\n"
  return
}
