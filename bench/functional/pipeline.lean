/-! The algorithm of pipeline.mlir. A `List UInt64` would box each number. As in Lean's library,
`map` and `filter` accumulate and then reverse, which is faster here than recursion. -/

inductive Numbers where
  | nil
  | cons (first : UInt64) (rest : Numbers)

open Numbers

partial def range (n : UInt64) (rest : Numbers) : Numbers :=
  if n == 0 then rest else range (n - 1) (cons n rest)

def reverse : Numbers → Numbers → Numbers
  | nil, done => done
  | cons x rest, done => reverse rest (cons x done)

@[specialize] def map (f : UInt64 → UInt64) (xs : Numbers) (done := nil) : Numbers :=
  match xs with
  | nil => reverse done nil
  | cons x rest => map f rest (cons (f x) done)

@[specialize] def filter (f : UInt64 → Bool) (xs : Numbers) (done := nil) : Numbers :=
  match xs with
  | nil => reverse done nil
  | cons x rest => if f x then filter f rest (cons x done) else filter f rest done

@[specialize] def fold (f : UInt64 → UInt64 → UInt64) (xs : Numbers) (sum : UInt64) : UInt64 :=
  match xs with
  | nil => sum
  | cons x rest => fold f rest (f sum x)

partial def rounds (n round sum : UInt64) : UInt64 :=
  if round == 0 then sum
  else
    let scaled := map (· * 7 + round) (range n nil)
    let kept := filter (· % 3 != round % 3) scaled
    let flipped := map (· ^^^ sum) kept
    rounds n (round - 1) (fold (· * 31 + ·) flipped sum)

def main (arguments : List String) : IO Unit :=
  IO.println (rounds arguments.head!.toNat!.toUInt64 20 0).toInt64
