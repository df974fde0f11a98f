//! The algorithm of nqueens.mlir.

mod support;

use std::rc::Rc;

type List<T> = Option<Rc<Cons<T>>>;
type Board = List<u32>;

struct Cons<T> {
    first: T,
    rest: List<T>,
}

// Frees a long list without recursion.
impl<T> Drop for Cons<T> {
    fn drop(&mut self) {
        let mut rest = self.rest.take();
        while let Some(mut cell) = rest.and_then(Rc::into_inner) {
            rest = cell.rest.take();
        }
    }
}

fn cons<T>(first: T, rest: List<T>) -> List<T> {
    Some(Rc::new(Cons { first, rest }))
}

fn items<T>(list: &List<T>) -> impl Iterator<Item = &T> {
    std::iter::successors(list.as_deref(), |cell| cell.rest.as_deref()).map(|cell| &cell.first)
}

fn is_safe(column: u32, distance: u32, board: &Board) -> bool {
    match board.as_deref() {
        None => true,
        Some(Cons { first: other, rest }) => {
            column != *other
                && column != other.wrapping_add(distance)
                && column != other.wrapping_sub(distance)
                && is_safe(column, distance + 1, rest)
        }
    }
}

fn place(n: u32, board: &Board, found: List<Board>) -> List<Board> {
    let safe = (1..n + 1).rev().filter(|&column| is_safe(column, 1, board));
    safe.fold(found, |found, column| cons(cons(column, board.clone()), found))
}

// Lets go of each board as it passes.
fn extend(n: u32, mut boards: List<Board>) -> List<Board> {
    let mut found = None;
    while let Some(cell) = boards {
        found = place(n, &cell.first, found);
        boards = cell.rest.clone();
    }
    found
}

fn solve(n: u32, rows: u32) -> List<Board> {
    if rows == 0 {
        cons(None, None)
    } else {
        extend(n, solve(n, rows - 1))
    }
}

fn main() {
    let n = support::size();
    println!("{}", items(&solve(n, n)).count());
}
