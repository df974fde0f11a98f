"""Writes a program that passes a value of each type through each kind of container.

It asserts that the values come back, and needs no other check.
"""

DECLARATIONS = f"""
  rc.type @Enum {{ {", ".join(f"C{tag}" for tag in range(300))} }}
  rc.type @Unit {{ Unit }}
  rc.type @Wrapper {{ Of(!rc.cell<i64>) }}
  rc.type @Odd {{ Of(i8, i16) }}
  rc.type @Sum {{ Small(i8), Large(i32, !rc.value<@Wrapper>, !rc.cell<i64>) }}
  !Cell = !rc.cell<i64>
"""
CELL = "%n = arith.constant 7 : i64\n%cell = rc.cell.new %n : !Cell\n"


def describe_scalars():
    """Yields a type, the ops that make %x of it, and those that test %y as %same."""
    # An immediate holds the first two, and not the others.
    integers = [("i64", n) for n in (2**62 - 1, -(2**62), 2**62, -(2**62) - 1)]
    integers += [("index", -(2**63)), ("i8", -2), ("i63", -(2**62)), ("i128", 2**100 + 1)]
    for type, number in integers:
        yield (
            type,
            f"%x = arith.constant {number} : {type}",
            f"%same = arith.cmpi eq, %x, %y : {type}",
        )
    yield "i1", "%x = arith.constant true", "%same = arith.cmpi eq, %x, %y : i1"
    for type in ("f16", "f32", "f64"):
        yield (
            type,
            f"%x = arith.constant -1.25 : {type}",
            f"%same = arith.cmpf oeq, %x, %y : {type}",
        )
    for address in (8, 2**62 + 8):
        yield (
            "!llvm.ptr",
            f"%n = arith.constant {address} : i64\n%x = llvm.inttoptr %n : i64 to !llvm.ptr",
            '%same = llvm.icmp "eq" %x, %y : !llvm.ptr',
        )


def describe_objects():
    """The same, for references and values."""
    seven = "%got = rc.cell.get %held : !Cell\n" + expect(7, "i64")
    yield "!Cell", CELL + "%x = rc.cell.new %n : !Cell", seven.replace("%held", "%y")
    for word, type in (("", "!rc.ref<@Enum>"), ("value", "!rc.value<@Enum>")):
        test = f"%got = rc.tag %y : {type}\n" + expect(299, "index")
        yield type, f"%x = rc.new {word} @Enum::@C299", test
    yield (
        "!rc.value<@Unit>",
        "%x = rc.new value @Unit::@Unit",
        "%got = rc.tag %y : !rc.value<@Unit>\n" + expect(0, "index"),
    )
    yield (
        "!rc.value<@Wrapper>",
        CELL + "%x = rc.new value @Wrapper::@Of(%cell : !Cell)",
        "%held = rc.field %y as @Of[0] : !rc.value<@Wrapper> -> !Cell\n" + seven,
    )
    byte = "%byte = arith.constant -5 : i8\n"
    yield (
        "!rc.value<@Odd>",
        f"""{byte}%short = arith.constant 300 : i16
            %x = rc.new value @Odd::@Of(%byte, %short : i8, i16)""",
        "%got = rc.field %y as @Of[0] : !rc.value<@Odd> -> i8\n" + expect(-5, "i8"),
    )
    yield (
        "!rc.value<@Sum>",
        byte + "%x = rc.new value @Sum::@Small(%byte : i8)",
        "%got = rc.field %y as @Small[0] : !rc.value<@Sum> -> i8\n" + expect(-5, "i8"),
    )
    yield (
        "!rc.value<@Sum>",
        f"""{CELL}%other = rc.cell.new %n : !Cell
            %word = arith.constant 1 : i32
            %wrapper = rc.new value @Wrapper::@Of(%cell : !Cell)
            %x = rc.new value @Sum::@Large(%word, %wrapper, %other
                : i32, !rc.value<@Wrapper>, !Cell)""",
        f"""%wrapper = rc.field %y as @Large[1] : !rc.value<@Sum> -> !rc.value<@Wrapper>
            %held = rc.field %wrapper as @Of[0] : !rc.value<@Wrapper> -> !Cell
            {seven}""",
    )
    yield (
        "!rc.any",
        CELL + "%x = rc.box %cell : !Cell",
        "%held = rc.unbox %y : !Cell\n" + seven,
    )


def expect(number, type):
    return f"""%expected = arith.constant {number} : {type}
               %same = arith.cmpi eq, %got, %expected : {type}"""


def define(name, signature, body):
    print(f"func.func @{name}{signature} attributes {{rc.implicit, no_inline}} {{\n{body}\n}}")


def test(i, type):
    """Puts %x in a box, a cell, a closure, and a value in an object, and checks it in a callee."""
    cell, thunk = f"!rc.cell<{type}>", "!rc.closure<() -> ()>"
    inner, outer = f"!rc.value<@Inner{i}>", f"!rc.ref<@Outer{i}>"
    print(f"rc.type @Inner{i} {{ None, Some(i8, {type}) }}")
    print(f"rc.type @Outer{i} {{ Of(i16, {inner}) }}")
    define(
        f"read{i}",
        f"(%box: !rc.any, %cell: {cell}, %thunk: {thunk}, %outer: {outer})",
        f"""%unboxed = rc.unbox %box : {type}
            %content = rc.cell.get %cell : {cell}
            %inner = rc.field %outer as @Of[1] : {outer} -> {inner}
            %field = rc.field %inner as @Some[1] : {inner} -> {type}
            call @check{i}(%unboxed) : ({type}) -> ()
            call @check{i}(%content) : ({type}) -> ()
            call @check{i}(%field) : ({type}) -> ()
            rc.apply %thunk() : {thunk}
            return""",
    )
    return f"""
        %byte = arith.constant -1 : i8
        %short = arith.constant -1 : i16
        %box = rc.box %x : {type}
        %cell = rc.cell.new %x : {cell}
        rc.cell.set %cell, %x : {cell}
        %thunk = rc.closure @check{i}(%x : {type}) : {thunk}
        %inner = rc.new value @Inner{i}::@Some(%byte, %x : i8, {type})
        %outer = rc.new @Outer{i}::@Of(%short, %inner : i16, {inner})
        call @read{i}(%box, %cell, %thunk, %outer) : (!rc.any, {cell}, {thunk}, {outer}) -> ()"""


def test_array(i, type):
    """Grows an array of %x from small memory to large, and updates it while it is shared."""
    array = f"!rc.array<{type}>"
    define(
        f"read_array{i}",
        f"(%array: {array})",
        f"""%n = rc.array.length %array : {array}
            affine.for %i = 0 to %n {{
              %y = rc.array.get %array[%i] : {array}
              func.call @check{i}(%y) : ({type}) -> ()
            }}
            return""",
    )
    return f"""
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %many = arith.constant 2000 : index
        %few = rc.array.new %c3, %x : {array}
        %four = rc.array.append %few, %x : {array}
        %five = rc.array.append %four, %x : {array}
        %roomy = rc.array.reserve %five, %many : {array}
        %copied = rc.array.copy %roomy[%c3], %few[%c1], %c1 : {array}
        %changed = rc.array.set %copied[%c1], %x : {array}
        %cut = rc.array.truncate %changed, %c3 : {array}
        call @read_array{i}(%cut) : ({array}) -> ()
        call @read_array{i}(%few) : ({array}) -> ()"""


def main():
    print(DECLARATIONS)
    scalars = list(describe_scalars())
    cases = scalars + list(describe_objects())
    in_arrays = {"!llvm.ptr"}
    for i, (type, make, same) in enumerate(cases):
        define(f"make{i}", f"() -> {type}", f"{make}\nreturn %x : {type}")
        remake = make if i < len(scalars) else ""
        define(
            f"check{i}",
            f"(%y: {type})",
            f'{remake}\n{same}\ncf.assert %same, "wrong {type}"\nreturn',
        )
        steps = f"%x = call @make{i}() : () -> {type}" + test(i, type)
        if type not in in_arrays:
            in_arrays.add(type)
            steps += test_array(i, type)
        define(f"test{i}", "()", steps + "\nreturn")
    calls = "\n".join(f"call @test{i}() : () -> ()" for i in range(len(cases)))
    define("main", "()", f"{calls}\nreturn")


main()
