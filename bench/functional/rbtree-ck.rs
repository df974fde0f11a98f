//! The algorithm of rbtree-ck.mlir.

mod support;

include!("tree.rs");

type Trees = Option<Rc<Version>>;

struct Version {
    tree: Tree,
    rest: Trees,
}

// Frees a long list without recursion.
impl Drop for Version {
    fn drop(&mut self) {
        let mut rest = self.rest.take();
        while let Some(mut cell) = rest.and_then(Rc::into_inner) {
            rest = cell.rest.take();
        }
    }
}

fn build(n: u32) -> Trees {
    let (_, kept) = (0..n).rev().fold((None, None), |(t, rest), key| {
        let next = insert(&t, key, key % 10 == 0);
        if key % 5 == 0 {
            (next.clone(), Some(Rc::new(Version { tree: next, rest })))
        } else {
            (next, rest)
        }
    });
    kept
}

fn main() {
    let trees = build(support::size());
    let last = trees.as_ref().map_or(0, |version| fold(&mix, &version.tree, 0));
    let versions = std::iter::successors(trees.as_ref(), |version| version.rest.as_ref());
    let roots = versions.filter_map(|version| version.tree.as_ref());
    println!("{}", roots.fold(last, |sum, root| mix(sum, root.key, true)) as i64);
}
