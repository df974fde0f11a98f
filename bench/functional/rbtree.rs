//! The algorithm of rbtree.mlir.

mod support;

include!("tree.rs");

fn main() {
    let keys = (0..support::size::<u32>()).rev();
    let tree = keys.fold(None, |t, key| insert(&t, key, key % 10 == 0));
    println!("{}", fold(&mix, &tree, 0) as i64);
}
