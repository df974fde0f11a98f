//! The algorithm of cfold.mlir.

mod support;

use std::rc::Rc;
use Node::{Add, Mul, Val, Var};

type Expr = Rc<Node>;

enum Node {
    Val(i64),
    Var(i64),
    Add(Expr, Expr),
    Mul(Expr, Expr),
}

fn generate(depth: i64, v: i64) -> Expr {
    if depth == 0 {
        return Rc::new(if v == 0 { Var(1) } else { Val(v) });
    }
    let (a, b) = (generate(depth - 1, v + 1), generate(depth - 1, (v - 1).max(0)));
    Rc::new(if depth == 1 { Mul(a, b) } else { Add(a, b) })
}

// Takes the node, so that it is freed as soon as it has been read.
fn children(e: Expr) -> (Expr, Expr) {
    match &*e {
        Add(a, b) | Mul(a, b) => (a.clone(), b.clone()),
        _ => unreachable!(),
    }
}

fn append_add(e: Expr, last: Expr) -> Expr {
    if let Add(..) = *e {
        let (a, b) = children(e);
        Rc::new(Add(a, append_add(b, last)))
    } else {
        Rc::new(Add(e, last))
    }
}

fn append_mul(e: Expr, last: Expr) -> Expr {
    if let Mul(..) = *e {
        let (a, b) = children(e);
        Rc::new(Mul(a, append_mul(b, last)))
    } else {
        Rc::new(Mul(e, last))
    }
}

fn reassociate(e: Expr) -> Expr {
    match *e {
        Add(..) => {
            let (a, b) = children(e);
            append_add(reassociate(a), reassociate(b))
        }
        Mul(..) => {
            let (a, b) = children(e);
            append_mul(reassociate(a), reassociate(b))
        }
        _ => e,
    }
}

fn fold_add(a: Expr, b: Expr) -> Expr {
    Rc::new(match (&*a, &*b) {
        (Val(x), Val(y)) => Val(x.wrapping_add(*y)),
        (Val(x), Add(c, d)) => match (&**c, &**d) {
            (_, Val(y)) => Add(Rc::new(Val(x.wrapping_add(*y))), c.clone()),
            (Val(y), _) => Add(Rc::new(Val(x.wrapping_add(*y))), d.clone()),
            _ => Add(a, b),
        },
        _ => Add(a, b),
    })
}

fn fold_mul(a: Expr, b: Expr) -> Expr {
    Rc::new(match (&*a, &*b) {
        (Val(x), Val(y)) => Val(x.wrapping_mul(*y)),
        (Val(x), Mul(c, d)) => match (&**c, &**d) {
            (_, Val(y)) => Mul(Rc::new(Val(x.wrapping_mul(*y))), c.clone()),
            (Val(y), _) => Mul(Rc::new(Val(x.wrapping_mul(*y))), d.clone()),
            _ => Mul(a, b),
        },
        _ => Mul(a, b),
    })
}

fn fold(e: Expr) -> Expr {
    match *e {
        Add(..) => {
            let (a, b) = children(e);
            fold_add(fold(a), fold(b))
        }
        Mul(..) => {
            let (a, b) = children(e);
            fold_mul(fold(a), fold(b))
        }
        _ => e,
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
    }
}

fn main() {
    let folded = fold(reassociate(generate(support::size(), 1)));
    println!("{}", digest(&folded, 0));
}
