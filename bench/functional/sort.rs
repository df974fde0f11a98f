//! The algorithm of sort.mlir.

mod support;

use std::rc::Rc;

type Array = Rc<[f64]>;

fn set(mut a: Array, i: usize, x: f64) -> Array {
    Rc::make_mut(&mut a)[i] = x;
    a
}

fn fill(a: Array, n: usize) -> Array {
    let (full, _) = (0..n).fold((a, 0u64), |(a, seed), i| {
        let state = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (set(a, i, (state >> 33) as f64), state)
    });
    full
}

fn swap(a: Array, i: usize, j: usize) -> Array {
    let (x, y) = (a[i], a[j]);
    set(set(a, i, y), j, x)
}

fn partition(a: Array, pivot: f64, begin: usize, end: usize) -> (Array, usize) {
    (begin..end).fold((a, begin), |(a, split), i| {
        if a[i] < pivot {
            (swap(a, split, i), split + 1)
        } else {
            (a, split)
        }
    })
}

fn sort(a: Array, begin: usize, end: usize) -> Array {
    if begin + 1 >= end {
        return a;
    }
    let last = end - 1;
    let pivot = a[last];
    let (b, split) = partition(a, pivot, begin, last);
    sort(sort(swap(b, split, last), begin, split), split + 1, end)
}

fn main() {
    let n = support::size();
    let sorted = sort(fill(std::iter::repeat_n(0.0, n).collect(), n), 0, n);
    let sum = sorted.iter().fold(0u64, |sum, &x| sum.wrapping_mul(31).wrapping_add(x as u64));
    println!("{}", sum as i64);
}
