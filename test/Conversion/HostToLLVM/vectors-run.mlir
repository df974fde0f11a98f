// RUN: %limited pare run -O0 %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines

memref.global "private" @data : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>

func.func @vectors(%data: memref<?x?xf32>, %two: index, %huge: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1.0 : f32
  %pads = vector.broadcast %pad : f32 to vector<4xf32>

  // CHECK: ( 5, 6, -1, -1 )
  %mask = vector.create_mask %two : vector<4xi1>
  %tail = vector.maskedload %data[%c1, %c1], %mask, %pads
      : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %tail : vector<4xf32>
  vector.maskedstore %data[%c0, %c0], %mask, %tail : memref<?x?xf32>, vector<4xi1>, vector<4xf32>

  // CHECK-NEXT: ( 1, 1, 1, 1 )
  %all = vector.create_mask %huge : vector<4xi1>
  vector.print %all : vector<4xi1>
  // CHECK-NEXT: ( 0, 1, 2 )
  %steps = vector.step : vector<3xindex>
  vector.print %steps : vector<3xindex>
  // CHECK-NEXT: ( ( 2, 0 ), ( 1, 2 ) )
  %built = vector.from_elements %two, %c0, %c1, %two : vector<2x2xindex>
  vector.print %built : vector<2x2xindex>

  // CHECK-NEXT: ( ( 6, 5 ), ( 3, 6 ), ( -1, -1 ) )
  %flipped = vector.transfer_read %data[%c0, %c1], %pad
      {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xf32>, vector<3x2xf32>
  vector.print %flipped : vector<3x2xf32>
  // CHECK-NEXT: ( 7, 9 )
  %start = arith.constant dense<-1.0> : vector<2xf32>
  %sums = vector.multi_reduction <add>, %flipped, %start [0] : vector<3x2xf32> to vector<2xf32>
  vector.print %sums : vector<2xf32>
  // CHECK-NEXT: 11
  %sum = vector.mask %mask { vector.reduction <add>, %tail : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  vector.print %sum : f32

  // CHECK-NEXT: ( 7, 9, 7 )
  vector.store %sums, %data[%c1, %c0] : memref<?x?xf32>, vector<2xf32>
  vector.transfer_write %sums, %data[%c1, %two] : vector<2xf32>, memref<?x?xf32>
  %row = vector.load %data[%c1, %c0] : memref<?x?xf32>, vector<3xf32>
  vector.print %row : vector<3xf32>
  // CHECK-NEXT: ( ( 5, 6 ), ( 7, 9 ) )
  %block = vector.load %data[%c0, %c0] : memref<?x?xf32>, vector<2x2xf32>
  vector.print %block : vector<2x2xf32>
  // CHECK-NEXT: ( 7, 7, 9 )
  vector.store %block, %data[%c0, %c1] : memref<?x?xf32>, vector<2x2xf32>
  %shifted = vector.load %data[%c1, %c0] : memref<?x?xf32>, vector<3xf32>
  vector.print %shifted : vector<3xf32>
  return
}

func.func @main() {
  %two = arith.constant 2 : index
  %huge = arith.constant 0x100000001 : index
  %global = memref.get_global @data : memref<2x3xf32>
  %data = memref.cast %global : memref<2x3xf32> to memref<?x?xf32>
  call @vectors(%data, %two, %huge) : (memref<?x?xf32>, index, index) -> ()
  return
}
