//! The algorithm of deriv.mlir.

mod support;

use std::rc::Rc;
use Node::{Add, Ln, Mul, Pow, Val, Var};

type Expr = Rc<Node>;

enum Node {
    Val(i64),
    Var(i64),
    Add(Expr, Expr),
    Mul(Expr, Expr),
    Pow(Expr, Expr),
    Ln(Expr),
}

fn value(n: i64) -> Expr {
    Rc::new(Val(n))
}

fn constant(e: &Node) -> Option<i64> {
    match e {
        Val(n) => Some(*n),
        _ => None,
    }
}

fn add(f: Expr, g: Expr) -> Expr {
    match (&*f, &*g) {
        (Val(n), Val(m)) => value(n.wrapping_add(*m)),
        (Val(0), _) => g,
        (_, Val(0)) => f,
        (_, Val(_)) => add(g, f),
        (Val(n), Add(a, b)) if constant(a).is_some() => {
            add(value(n.wrapping_add(constant(a).unwrap())), b.clone())
        }
        (_, Add(a, b)) if constant(a).is_some() => add(a.clone(), add(f, b.clone())),
        (Add(a, b), _) => add(a.clone(), add(b.clone(), g)),
        _ => Rc::new(Add(f, g)),
    }
}

fn mul(f: Expr, g: Expr) -> Expr {
    match (&*f, &*g) {
        (Val(n), Val(m)) => value(n.wrapping_mul(*m)),
        (Val(0), _) | (_, Val(1)) => f,
        (_, Val(0)) | (Val(1), _) => g,
        (_, Val(_)) => mul(g, f),
        (Val(n), Mul(a, b)) if constant(a).is_some() => {
            mul(value(n.wrapping_mul(constant(a).unwrap())), b.clone())
        }
        (_, Mul(a, b)) if constant(a).is_some() => mul(a.clone(), mul(f, b.clone())),
        (Mul(a, b), _) => mul(a.clone(), mul(b.clone(), g)),
        _ => Rc::new(Mul(f, g)),
    }
}

fn power(f: Expr, g: Expr) -> Expr {
    match *g {
        Val(0) => value(1),
        Val(1) => f,
        _ => Rc::new(Pow(f, g)),
    }
}

fn ln(f: Expr) -> Expr {
    match *f {
        Val(1) => value(0),
        _ => Rc::new(Ln(f)),
    }
}

fn inverse(f: Expr) -> Expr {
    power(f, value(-1))
}

fn derive(x: i64, e: &Expr) -> Expr {
    match &**e {
        Val(_) => value(0),
        Var(y) => value((x == *y).into()),
        Add(f, g) => add(derive(x, f), derive(x, g)),
        Mul(f, g) => add(mul(f.clone(), derive(x, g)), mul(g.clone(), derive(x, f))),
        Pow(f, g) => {
            let left = mul(mul(g.clone(), derive(x, f)), inverse(f.clone()));
            mul(e.clone(), add(left, mul(ln(f.clone()), derive(x, g))))
        }
        Ln(f) => mul(derive(x, f), inverse(f.clone())),
    }
}

fn mix(sum: i64, x: i64) -> i64 {
    sum.wrapping_mul(31).wrapping_add(x)
}

fn digest(e: &Node, sum: i64) -> i64 {
    match e {
        Val(n) => mix(sum, *n),
        Var(name) => sum ^ name,
        Add(a, b) => digest(b, digest(a, mix(sum, 1))),
        Mul(a, b) => digest(b, digest(a, mix(sum, 2))),
        Pow(a, b) => digest(b, digest(a, mix(sum, 3))),
        Ln(a) => digest(a, mix(sum, 4)),
    }
}

fn main() {
    let x = Rc::new(Var(1));
    let derivative = (0..support::size::<u32>()).fold(power(x.clone(), x), |e, _| derive(1, &e));
    println!("{}", digest(&derivative, 0));
}
