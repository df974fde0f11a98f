// RUN: pare-opt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics --rc-insert -o /dev/null

func.func @unknown_user(%cell: !rc.cell<i8>) attributes {rc.implicit} {
  // expected-error @below {{may do anything with its references, so no counts can be placed}}
  "test.unknown"(%cell) : (!rc.cell<i8>) -> ()
  return
}

// -----

func.func @unknown_source(%p: !llvm.ptr) attributes {rc.implicit} {
  // expected-error @below {{may do anything with its references}}
  %cell = builtin.unrealized_conversion_cast %p : !llvm.ptr to !rc.cell<i8>
  return
}

// -----

func.func @unknown_branch(%cell: !rc.cell<i8>) attributes {rc.implicit} {
  // expected-error @below {{may do anything with its references}}
  "test.branch"(%cell)[^next] : (!rc.cell<i8>) -> ()
^next:
  return
}

// -----

func.func @unknown_region(%cell: !rc.cell<i8>) attributes {rc.implicit} {
  // expected-error @below {{may use a reference after it has ended}}
  "test.later"() ({
    %x = rc.cell.get %cell : !rc.cell<i8>
    "test.end"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @view_leaves_its_region(%n: index, %x: i8) -> i8 attributes {rc.implicit} {
  %view = scf.execute_region -> memref<?xi8> {
    %a = rc.array.new %n, %x : !rc.array<i8>
    %own = rc.array.view %a : !rc.array<i8>
    // expected-error @below {{passes a view out of the reach of its array; pass the array too}}
    scf.yield %own : memref<?xi8>
  }
  %y = memref.load %view[%n] : memref<?xi8>
  return %y : i8
}

// -----

func.func @view_leaves_its_iteration(%start: memref<?xi8>, %n: index) attributes {rc.implicit} {
  cf.br ^loop(%start : memref<?xi8>)
^loop(%view: memref<?xi8>):
  %x = memref.load %view[%n] : memref<?xi8>
  %a = rc.array.new %n, %x : !rc.array<i8>
  %next = rc.array.view %a : !rc.array<i8>
  // expected-error @below {{passes a view out of the reach of its array}}
  cf.br ^loop(%next : memref<?xi8>)
}

// -----

func.func private @take(!rc.cell<i8> {rc.owned})

func.func @address_of_an_owner() attributes {rc.implicit} {
  // expected-error @below {{takes the address of a function that owns a parameter; make an 'rc.closure' instead}}
  %f = constant @take : (!rc.cell<i8>) -> ()
  return
}

// -----

func.func @in_a_reduction(%cell: !rc.cell<index>, %m: index, %n: index) -> index attributes {rc.implicit} {
  %r = scf.parallel (%i) = (%m) to (%n) step (%m) init (%n) -> index {
    // expected-error @below {{ends a block and uses references in its regions}}
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %x = rc.cell.get %cell : !rc.cell<index>
      scf.reduce.return %x : index
    }
  }
  return %r : index
}

// -----

func.func @poison_would_be_released(%has: i1, %cell: !rc.cell<i8> {rc.owned}) attributes {rc.implicit} {
  // expected-error @below {{stands in for a reference that has to be released}}
  %none = ub.poison : !rc.cell<i8>
  cf.cond_br %has, ^exit(%cell : !rc.cell<i8>), ^exit(%none : !rc.cell<i8>)
^exit(%either: !rc.cell<i8>):
  return
}

// -----

func.func @view_in_a_task(%n: index, %x: i8) attributes {rc.implicit} {
  %a = rc.array.new %n, %x : !rc.array<i8>
  %view = rc.array.view %a : !rc.array<i8>
  // expected-error @below {{may use a view after it has ended}}
  %token = async.execute {
    %y = memref.load %view[%n] : memref<?xi8>
    async.yield
  }
  async.await %token : !async.token
  return
}

// -----

func.func @view_reduced(%start: memref<?xi8>, %n: index, %x: i8) -> i8 attributes {rc.implicit} {
  %a = rc.array.new %n, %x : !rc.array<i8>
  %view = rc.array.view %a : !rc.array<i8>
  %last = scf.parallel (%i) = (%n) to (%n) step (%n) init(%start) -> memref<?xi8> {
    // expected-error @below {{passes a view on in an unknown way}}
    scf.reduce(%view : memref<?xi8>) {
    ^bb0(%left: memref<?xi8>, %right: memref<?xi8>):
      scf.reduce.return %right : memref<?xi8>
    }
  }
  %y = memref.load %last[%n] : memref<?xi8>
  return %y : i8
}
