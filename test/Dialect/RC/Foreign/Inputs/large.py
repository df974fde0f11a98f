"""Prints a large function for judge.py.

usage: large.py SHAPE SIZE
"""

import sys


def diamonds(size, extra=None):
    """Branches on bit `i % 64` of %n, `size` times. `extra` gives code for the side taken."""
    for i in range(size):
        yield f"  %bit{i} = and i64 %n, {(1 << i % 64) - (i % 64 == 63) * 2**64}"
        yield f"  %set{i} = icmp ne i64 %bit{i}, 0"
        yield f"  br i1 %set{i}, label %left{i}, label %right{i}"
        yield f"left{i}:"
        yield from extra(i) if extra else [f"  br label %join{i}"]
        yield f"right{i}:\n  br label %join{i}\njoin{i}:"


def chain(size):
    yield "  call ptr @retain(ptr %x)"
    yield from diamonds(size)
    yield "  call void @release(ptr %x)"


def unbalanced(size):
    """The paths that miss the release number 2^size, which is zero in a word."""
    yield "  call ptr @retain(ptr %x) ; naive:"
    yield "  %early = icmp eq i64 %n, 0"
    yield "  br i1 %early, label %paired, label %many"
    yield "paired:\n  call void @release(ptr %x) ; naive:\n  ret void\nmany:"
    yield from diamonds(size)
    yield "  store ptr %x, ptr @shelf"


def exits(size):
    """Only the exits need the retains, so sinking would copy them into each."""
    objects = ["%x", "%y", "%field"]

    def trap(i):
        yield from (f"  ; naive: call ptr @retain(ptr {name})" for name in objects)
        yield "  call void @drop()"
        yield from (f"  call void @use(ptr {name})" for name in objects)
        yield "  call void @finish()\n  unreachable"

    yield "  %address = getelementptr i8, ptr %x, i64 8\n  %field = load ptr, ptr %address"
    yield from (f"  call ptr @retain(ptr {name}) ; naive:" for name in objects)
    yield from diamonds(size, trap)
    yield from (f"  call void @release(ptr {name}) ; naive:" for name in objects)


def main():
    shapes = {shape.__name__: shape for shape in (chain, unbalanced, exits)}
    print(f"""@shelf = external global ptr
declare ptr @retain(ptr)
declare void @release(ptr)
declare void @use(ptr)
declare void @drop()
declare void @finish()

; inputs: 0 1 2 {2**40} {2**64 - 1}
define void @{sys.argv[1]}(ptr %x, ptr %y, i64 %n) {{""")
    print(*shapes[sys.argv[1]](int(sys.argv[2])), "  ret void\n}", sep="\n")


if __name__ == "__main__":
    main()
