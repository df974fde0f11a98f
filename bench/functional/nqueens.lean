/-! The algorithm of nqueens.mlir. -/

inductive Board where
  | empty
  | queen (column : UInt32) (rest : Board)

def isSafe (column distance : UInt32) (board : @& Board) : Bool :=
  match board with
  | .empty => true
  | .queen other rest =>
    column != other && column != other + distance && column != other - distance
      && isSafe column (distance + 1) rest

partial def place (column : UInt32) (board : Board) (found : List Board) : List Board :=
  if column == 0 then found
  else
    let more := if isSafe column 1 board then .queen column board :: found else found
    place (column - 1) board more

def extend (n : UInt32) (boards found : List Board) : List Board :=
  match boards with
  | [] => found
  | board :: rest => extend n rest (place n board found)

partial def solve (n rows : UInt32) : List Board :=
  if rows == 0 then [.empty] else extend n (solve n (rows - 1)) []

def main (arguments : List String) : IO Unit :=
  let n := arguments.head!.toNat!.toUInt32
  IO.println (solve n n).length
