/-! The algorithm of sort.mlir. Indices are machine words, each checked by one comparison. -/

@[inline] unsafe def read (a : FloatArray) (i : USize) : Float :=
  if i < a.usize then a.uget i lcProof else panic! "index out of bounds"

@[inline] unsafe def write (a : FloatArray) (i : USize) (x : Float) : FloatArray :=
  if i < a.usize then a.uset i x lcProof else panic! "index out of bounds"

unsafe def fill (a : FloatArray) (i n : USize) (seed : UInt64) : FloatArray :=
  if i < n then
    let state := seed * 6364136223846793005 + 1442695040888963407
    fill (a.push (state >>> 33).toFloat) (i + 1) n state
  else a

@[inline] unsafe def swap (a : FloatArray) (i j : USize) : FloatArray :=
  let x := read a i
  let y := read a j
  write (write a i y) j x

/-- A pair would box the index. -/
structure Parts where
  array : FloatArray
  split : USize

unsafe def partition (a : FloatArray) (pivot : Float) (split i stop : USize) : Parts :=
  if i < stop then
    if read a i < pivot then partition (swap a split i) pivot (split + 1) (i + 1) stop
    else partition a pivot split (i + 1) stop
  else ⟨a, split⟩

unsafe def sort (a : FloatArray) (start stop : USize) : FloatArray :=
  if start + 1 < stop then
    let last := stop - 1
    let ⟨b, split⟩ := partition a (read a last) start start last
    sort (sort (swap b split last) start split) (split + 1) stop
  else a

unsafe def digest (a : @& FloatArray) (i n : USize) (sum : UInt64) : UInt64 :=
  if i < n then digest a (i + 1) n (sum * 31 + (read a i).toUInt64) else sum

unsafe def main (arguments : List String) : IO Unit :=
  let size := arguments.head!.toNat!
  let n := size.toUSize
  IO.println (digest (sort (fill (.emptyWithCapacity size) 0 n 0) 0 n) 0 n 0).toInt64
