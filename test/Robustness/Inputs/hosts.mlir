// Code that Pare wants to change, with holes that survive.py fills.

func.func @loop(%n: index, %m: memref<?xf32>, %c: i1 $PARAMETERS) {
  affine.for %i = 0 to %n {
$BODY
    %host_x = memref.load %m[$J] : memref<?xf32>
    %host_y = arith.addf %host_x, %host_x : f32
    memref.store %host_y, %m[%i] : memref<?xf32>
  }
  return
}

// The release and the addition follow the call.
func.func @recursion(%host_a: !rc.array<f32>, %i: index, %n: index, %m: memref<?xf32>, %c: i1 $PARAMETERS) -> index {
  %host_more = arith.cmpi slt, %i, %n : index
  %host_r = scf.if %host_more -> index {
    rc.retain %host_a : !rc.array<f32>
$BODY
    %host_x = rc.array.get %host_a[$J] : !rc.array<f32>
    memref.store %host_x, %m[%i] : memref<?xf32>
    %host_one = arith.constant 1 : index
    %host_next = arith.addi %i, %host_one : index
    %host_rest = func.call @recursion(%host_a, %host_next, %n, %m, %c $ARGUMENTS) : (!rc.array<f32>, index, index, memref<?xf32>, i1 $TYPES) -> index
    rc.release %host_a : !rc.array<f32>
    %host_sum = arith.addi %host_rest, $J : index
    scf.yield %host_sum : index
  } else {
    scf.yield %n : index
  }
  return %host_r : index
}

// One cell dies before the hole, and another is made after it.
rc.type @HostList { Nil, Cons(index, !rc.ref<@HostList>) }
!HostList = !rc.ref<@HostList>
func.func @counted(%host_xs: !HostList {rc.owned}, %n: index, %m: memref<?xf32>, %c: i1 $PARAMETERS) -> !HostList attributes {rc.implicit} {
  %host_r = rc.match %host_xs : !HostList -> !HostList
  case @Nil { rc.yield %host_xs : !HostList }
  case @Cons(%i: index, %host_rest: !HostList) {
    %host_tail = func.call @counted(%host_rest, %n, %m, %c $ARGUMENTS) : (!HostList, index, memref<?xf32>, i1 $TYPES) -> !HostList
$BODY
    %host_cell = rc.new @HostList::@Cons($J, %host_tail : index, !HostList)
    rc.yield %host_cell : !HostList
  }
  return %host_r : !HostList
}
