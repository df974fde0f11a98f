//! The algorithm of pipeline.mlir. `map` and `filter` accumulate and then reverse, which is
//! faster here than recursion.

mod support;

use std::rc::Rc;

type List = Option<Rc<Cons>>;

struct Cons {
    first: u64,
    rest: List,
}

// Frees a long list without recursion.
impl Drop for Cons {
    fn drop(&mut self) {
        let mut rest = self.rest.take();
        while let Some(mut cell) = rest.and_then(Rc::into_inner) {
            rest = cell.rest.take();
        }
    }
}

fn cons(first: u64, rest: List) -> List {
    Some(Rc::new(Cons { first, rest }))
}

fn range(n: u64) -> List {
    (1..n + 1).rev().fold(None, |rest, x| cons(x, rest))
}

// Takes the list, so that each cell is freed as soon as it has been read.
fn split(xs: List) -> Option<(u64, List)> {
    xs.map(|cell| (cell.first, cell.rest.clone()))
}

fn fold<T>(f: impl Fn(T, u64) -> T, mut xs: List, mut sum: T) -> T {
    while let Some((x, rest)) = split(xs) {
        (xs, sum) = (rest, f(sum, x));
    }
    sum
}

fn reverse(xs: List) -> List {
    fold(|done, x| cons(x, done), xs, None)
}

fn map(f: impl Fn(u64) -> u64, xs: List) -> List {
    reverse(fold(|done, x| cons(f(x), done), xs, None))
}

fn filter(f: impl Fn(u64) -> bool, xs: List) -> List {
    reverse(fold(|done, x| if f(x) { cons(x, done) } else { done }, xs, None))
}

fn main() {
    let n = support::size();
    let sum = (1..=20).rev().fold(0, |sum, round| {
        let scaled = map(|x| x * 7 + round, range(n));
        let kept = filter(|x| x % 3 != round % 3, scaled);
        let flipped = map(|x| x ^ sum, kept);
        fold(|sum: u64, x| sum.wrapping_mul(31).wrapping_add(x), flipped, sum)
    });
    println!("{}", sum as i64);
}
