/-! The algorithm of rbtree.mlir. -/

inductive Tree where
  | leaf
  | node (red : Bool) (left : Tree) (key : UInt32) (value : Bool) (right : Tree)

open Tree

@[inline] def isRed : Tree → Bool
  | node red .. => red
  | leaf => false

@[inline] def balanceLeft (l : Tree) (k : UInt32) (v : Bool) (r : Tree) : Tree :=
  match l with
  | node _ (node true lx kx vx rx) ky vy ry =>
    node true (node false lx kx vx rx) ky vy (node false ry k v r)
  | node _ ly ky vy (node true lx kx vx rx) =>
    node true (node false ly ky vy lx) kx vx (node false rx k v r)
  | node _ ly ky vy ry => node false (node true ly ky vy ry) k v r
  | leaf => leaf

@[inline] def balanceRight (l : Tree) (k : UInt32) (v : Bool) (r : Tree) : Tree :=
  match r with
  | node _ (node true lx kx vx rx) ky vy ry =>
    node true (node false l k v lx) kx vx (node false rx ky vy ry)
  | node _ ly ky vy (node true lx kx vx rx) =>
    node true (node false l k v ly) ky vy (node false lx kx vx rx)
  | node _ ly ky vy ry => node false l k v (node true ly ky vy ry)
  | leaf => leaf

def descend (t : Tree) (key : UInt32) (value : Bool) : Tree :=
  match t with
  | leaf => node true leaf key value leaf
  | node red l k v r =>
    if key < k then
      if !red && isRed l then balanceLeft (descend l key value) k v r
      else node red (descend l key value) k v r
    else if key > k then
      if !red && isRed r then balanceRight l k v (descend r key value)
      else node red l k v (descend r key value)
    else node red l key value r

def Tree.insert (t : Tree) (key : UInt32) (value : Bool) : Tree :=
  match descend t key value with
  | node _ l k v r => node false l k v r
  | leaf => leaf

@[specialize]
def fold (f : UInt64 → UInt32 → Bool → UInt64) (t : @& Tree) (sum : UInt64) : UInt64 :=
  match t with
  | leaf => sum
  | node _ l k v r => fold f r (f (fold f l sum) k v)

@[inline] def mix (sum : UInt64) (key : UInt32) (value : Bool) : UInt64 :=
  if value then sum * 31 + key.toUInt64 else sum

partial def build (n : UInt32) (t : Tree) : Tree :=
  if n == 0 then t
  else
    let key := n - 1
    build key (t.insert key (key % 10 == 0))

def main (arguments : List String) : IO Unit :=
  IO.println (fold mix (build arguments.head!.toNat!.toUInt32 leaf) 0).toInt64
