/-! The algorithm of deriv.mlir. -/

inductive Expr where
  | Val (n : Int64)
  | Var (name : Int64)
  | Add (a b : Expr)
  | Mul (a b : Expr)
  | Pow (a b : Expr)
  | Ln (a : Expr)
  deriving Inhabited

namespace Expr

partial def add (f g : Expr) : Expr :=
  match f, g with
  | Val n, Val m => Val (n + m)
  | Val n, Add (Val m) b => if n == 0 then g else add (Val (n + m)) b
  | Val n, _ => if n == 0 then g else Add f g
  | _, Val m => if m == 0 then f else add g f
  | _, Add a@(Val _) b => add a (add f b)
  | Add a b, _ => add a (add b g)
  | _, _ => Add f g

partial def mul (f g : Expr) : Expr :=
  match f, g with
  | Val n, Val m => Val (n * m)
  | Val n, Mul (Val m) b => if n == 0 then f else if n == 1 then g else mul (Val (n * m)) b
  | Val n, _ => if n == 0 then f else if n == 1 then g else Mul f g
  | _, Val m => if m == 0 then g else if m == 1 then f else mul g f
  | _, Mul a@(Val _) b => mul a (mul f b)
  | Mul a b, _ => mul a (mul b g)
  | _, _ => Mul f g

@[inline] def isValue (e : Expr) (n : Int64) : Bool :=
  match e with
  | Val m => m == n
  | _ => false

def power (f g : Expr) : Expr :=
  if isValue g 0 then Val 1 else if isValue g 1 then f else Pow f g

def ln (f : Expr) : Expr :=
  if isValue f 1 then Val 0 else Ln f

def inverse (f : Expr) : Expr :=
  power f (Val (-1))

def derive (x : Int64) (e : Expr) : Expr :=
  match e with
  | Val _ => Val 0
  | Var y => if x == y then Val 1 else Val 0
  | Add f g => add (derive x f) (derive x g)
  | Mul f g => add (mul f (derive x g)) (mul g (derive x f))
  | Pow f g => mul e (add (mul (mul g (derive x f)) (inverse f)) (mul (ln f) (derive x g)))
  | Ln f => mul (derive x f) (inverse f)

def digest (e : @& Expr) (sum : Int64) : Int64 :=
  match e with
  | Val n => sum * 31 + n
  | Var name => sum ^^^ name
  | Add a b => digest b (digest a (sum * 31 + 1))
  | Mul a b => digest b (digest a (sum * 31 + 2))
  | Pow a b => digest b (digest a (sum * 31 + 3))
  | Ln a => digest a (sum * 31 + 4)

end Expr

def main (arguments : List String) : IO Unit :=
  let derivative := arguments.head!.toNat!.repeat (Expr.derive 1) (.power (.Var 1) (.Var 1))
  IO.println (derivative.digest 0)
