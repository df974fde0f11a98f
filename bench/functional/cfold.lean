/-! The algorithm of cfold.mlir. -/

inductive Expr where
  | val (n : Int64)
  | var (name : Int64)
  | add (a b : Expr)
  | mul (a b : Expr)
  deriving Inhabited

open Expr

partial def generate (depth v : Int64) : Expr :=
  if depth == 0 then
    if v == 0 then var 1 else val v
  else
    let a := generate (depth - 1) (v + 1)
    let b := generate (depth - 1) (max (v - 1) 0)
    if depth == 1 then mul a b else add a b

def appendAdd : Expr → Expr → Expr
  | add a b, last => add a (appendAdd b last)
  | e, last => add e last

def appendMul : Expr → Expr → Expr
  | mul a b, last => mul a (appendMul b last)
  | e, last => mul e last

def reassociate : Expr → Expr
  | add a b => appendAdd (reassociate a) (reassociate b)
  | mul a b => appendMul (reassociate a) (reassociate b)
  | e => e

@[inline] def foldAdd : Expr → Expr → Expr
  | val x, val y => val (x + y)
  | val x, add c (val y) => add (val (x + y)) c
  | val x, add (val y) d => add (val (x + y)) d
  | a, b => add a b

@[inline] def foldMul : Expr → Expr → Expr
  | val x, val y => val (x * y)
  | val x, mul c (val y) => mul (val (x * y)) c
  | val x, mul (val y) d => mul (val (x * y)) d
  | a, b => mul a b

def fold : Expr → Expr
  | add a b => foldAdd (fold a) (fold b)
  | mul a b => foldMul (fold a) (fold b)
  | e => e

def digest (e : @& Expr) (sum : Int64) : Int64 :=
  match e with
  | val n => sum * 31 + n
  | var name => sum ^^^ name
  | add a b => digest b (digest a (sum * 31 + 1))
  | mul a b => digest b (digest a (sum * 31 + 2))

def main (arguments : List String) : IO Unit :=
  IO.println (digest (fold (reassociate (generate arguments.head!.toNat!.toInt64 1))) 0)
