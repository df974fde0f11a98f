module {
  func.func private @lend(memref<?xf64>)
  func.func @syntax(%arg0: !rc.array<f64> {rc.owned}, %arg1: f64) {
    rc.retain %arg0 : !rc.array<f64>
    %0 = rc.array.length %arg0 : !rc.array<f64>
    %1 = rc.array.new %0, %arg1 : !rc.array<f64>
    %2 = rc.array.view %arg0 : !rc.array<f64>
    %unique, %view = rc.array.mutable_view %1 {unshared} : !rc.array<f64>
    %3:2 = memref.distinct_objects %2, %view : memref<?xf64>, memref<?xf64>
    memref.copy %3#0, %3#1 : memref<?xf64> to memref<?xf64>
    call @lend(%2) : (memref<?xf64>) -> ()
    rc.release precise %unique : !rc.array<f64>
    rc.release %arg0 : !rc.array<f64>
    rc.release %arg0 : !rc.array<f64>
    return
  }
}

