// The tree that rbtree.rs and rbtree-ck.rs include.

use std::rc::Rc;

const RED: bool = true;
const BLACK: bool = false;

type Tree = Option<Rc<Node>>;

struct Node {
    red: bool,
    left: Tree,
    key: u32,
    value: bool,
    right: Tree,
}

fn node(red: bool, left: Tree, key: u32, value: bool, right: Tree) -> Tree {
    Some(Rc::new(Node { red, left, key, value, right }))
}

fn as_red(t: &Tree) -> Option<&Node> {
    t.as_deref().filter(|n| n.red)
}

fn balance_left(l: Tree, k: u32, v: bool, r: Tree) -> Tree {
    let y = l?;
    if let Some(x) = as_red(&y.left) {
        let a = node(BLACK, x.left.clone(), x.key, x.value, x.right.clone());
        node(RED, a, y.key, y.value, node(BLACK, y.right.clone(), k, v, r))
    } else if let Some(x) = as_red(&y.right) {
        let a = node(BLACK, y.left.clone(), y.key, y.value, x.left.clone());
        node(RED, a, x.key, x.value, node(BLACK, x.right.clone(), k, v, r))
    } else {
        node(BLACK, node(RED, y.left.clone(), y.key, y.value, y.right.clone()), k, v, r)
    }
}

fn balance_right(l: Tree, k: u32, v: bool, r: Tree) -> Tree {
    let y = r?;
    if let Some(x) = as_red(&y.left) {
        let b = node(BLACK, x.right.clone(), y.key, y.value, y.right.clone());
        node(RED, node(BLACK, l, k, v, x.left.clone()), x.key, x.value, b)
    } else if let Some(x) = as_red(&y.right) {
        let b = node(BLACK, x.left.clone(), x.key, x.value, x.right.clone());
        node(RED, node(BLACK, l, k, v, y.left.clone()), y.key, y.value, b)
    } else {
        node(BLACK, l, k, v, node(RED, y.left.clone(), y.key, y.value, y.right.clone()))
    }
}

fn descend(t: &Tree, key: u32, value: bool) -> Tree {
    let Some(n) = t else {
        return node(RED, None, key, value, None);
    };
    if key < n.key {
        if !n.red && as_red(&n.left).is_some() {
            balance_left(descend(&n.left, key, value), n.key, n.value, n.right.clone())
        } else {
            node(n.red, descend(&n.left, key, value), n.key, n.value, n.right.clone())
        }
    } else if key > n.key {
        if !n.red && as_red(&n.right).is_some() {
            balance_right(n.left.clone(), n.key, n.value, descend(&n.right, key, value))
        } else {
            node(n.red, n.left.clone(), n.key, n.value, descend(&n.right, key, value))
        }
    } else {
        node(n.red, n.left.clone(), key, value, n.right.clone())
    }
}

fn insert(t: &Tree, key: u32, value: bool) -> Tree {
    let n = descend(t, key, value)?;
    node(BLACK, n.left.clone(), n.key, n.value, n.right.clone())
}

fn fold(f: &impl Fn(u64, u32, bool) -> u64, t: &Tree, sum: u64) -> u64 {
    match t {
        None => sum,
        Some(n) => fold(f, &n.right, f(fold(f, &n.left, sum), n.key, n.value)),
    }
}

fn mix(sum: u64, key: u32, value: bool) -> u64 {
    if value {
        sum.wrapping_mul(31).wrapping_add(key.into())
    } else {
        sum
    }
}
