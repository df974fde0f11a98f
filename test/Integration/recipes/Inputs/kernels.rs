//! Indexing kernels. `kernels NAME BOUND` runs one on slices of 4096 elements. A
//! larger bound panics part of the way through.

use std::env;
use std::hint::black_box;

#[inline(never)]
fn stencil(out: &mut [u64], input: &[u64], count: usize) {
    for i in 1..count - 1 {
        out[i] = input[i - 1] ^ input[i] ^ input[i + 1];
    }
}

#[inline(never)]
fn strided(out: &mut [u64], input: &[u64], count: usize) {
    for i in 0..count / 2 {
        out[i] = input[2 * i].wrapping_add(input[2 * i + 1]);
    }
}

#[inline(never)]
fn reverse(out: &mut [u64], input: &[u64], count: usize) {
    let (mut low, mut high) = (0, count - 1);
    while low < high {
        out[low] = input[high];
        out[high] = input[low];
        low += 1;
        high -= 1;
    }
}

#[inline(never)]
fn transpose(out: &mut [u64], input: &[u64], count: usize) {
    let side = count.isqrt();
    for i in 0..side {
        for j in 0..side {
            out[i * side + j] = input[j * side + i];
        }
    }
}

#[inline(never)]
fn search(out: &mut [u64], input: &[u64], count: usize) {
    for key in 0..count {
        let (mut low, mut high) = (0, input.len());
        while low < high {
            let middle = low + (high - low) / 2;
            if input[middle] < 3 * key as u64 {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        out[key] = low as u64;
    }
}

#[inline(never)]
fn compact(out: &mut [u64], input: &[u64], count: usize) {
    out.copy_from_slice(input);
    let mut kept = 0;
    for i in 0..count {
        if out[i] % 3 != 0 {
            out[kept] = out[i];
            kept += 1;
        }
    }
}

/// Only the data ends its loop.
#[inline(never)]
fn prefix(out: &mut [u64], input: &[u64], count: usize) {
    let mut i = 0;
    while input[i] / 5 + 1 < count as u64 {
        out[i + 1] = input[i] ^ input[input.len() - 1 - i];
        i += 1;
    }
}

/// Prints what was stored, also while a panic unwinds.
struct Output(Vec<u64>);

impl Drop for Output {
    fn drop(&mut self) {
        let hash = self.0.iter().fold(0u64, |h, &x| h.wrapping_mul(31).wrapping_add(x));
        println!("stored: {hash}");
    }
}

fn main() {
    let words: Vec<String> = env::args().collect();
    let count: usize = words[2].parse().unwrap();
    let size: usize = black_box(4096);
    let input: Vec<u64> = (0..size as u64).map(|i| 5 * i + i % 4).collect();
    let mut output = Output(vec![0; black_box(size)]);
    let out = &mut output.0;
    match words[1].as_str() {
        "stencil" => stencil(out, &input, count),
        "strided" => strided(out, &input, count),
        "reverse" => reverse(out, &input, count),
        "transpose" => transpose(out, &input, count),
        "search" => search(out, &input, count),
        "compact" => compact(out, &input, count),
        "prefix" => prefix(out, &input, count),
        name => panic!("no kernel {name}"),
    }
}
