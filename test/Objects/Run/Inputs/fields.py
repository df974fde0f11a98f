"""Writes a program that keeps a value of each type in each kind of object.

It asserts that the values come back, and needs no other check.
"""

INTEGERS = ["i1", "i7", "i8", "i16", "i24", "i32", "i33", "i64", "i128", "i200", "index"]
FLOATS = {"f8E5M2": 8, "f16": 16, "bf16": 16, "f32": 32, "f64": 64, "f80": 80, "f128": 128}
# The second needs two bytes for its tag.
ENUMS = {"Few": 3, "Many": 300}
PATTERN = int.from_bytes(bytes(range(0x81, 0xC1)), "little")


def get_bits(width):
    return f"arith.constant {PATTERN % (1 << width)} : i{width}"


def describe_types():
    """Yields each type, the ops that make %x, and those that compare %y with it as %same."""
    for type in INTEGERS:
        make = "arith.constant -3 : index" if type == "index" else get_bits(int(type[1:]))
        make = "arith.constant true" if type == "i1" else make
        yield type, f"%x = {make}", f"%same = arith.cmpi eq, %x, %y : {type}"
    for type, width in FLOATS.items():
        yield (
            type,
            f"%x = arith.constant -1.25 : {type}",
            f"""%a = arith.bitcast %x : {type} to i{width}
                %b = arith.bitcast %y : {type} to i{width}
                %same = arith.cmpi eq, %a, %b : i{width}""",
        )
    # No count may be read at this address.
    yield (
        "!llvm.ptr",
        "%a = arith.constant 8 : i64\n%x = llvm.inttoptr %a : i64 to !llvm.ptr",
        '%same = llvm.icmp "eq" %x, %y : !llvm.ptr',
    )
    for name, size in ENUMS.items():
        type = f"!rc.ref<@{name}>"
        yield type, f"%x = rc.new @{name}::@C{size - 1}", compare("rc.tag {} : " + type)
    seven = "%seven = arith.constant 7 : index\n"
    box, array, cell = "!rc.ref<@Box>", "!rc.array<index>", "!rc.cell<index>"
    closure = "!rc.closure<() -> index>"
    for type, make, read in [
        (box, "rc.new @Box::@Box(%seven : index)", f"rc.field {{}} as @Box[0] : {box} -> index"),
        (array, f"rc.array.new %seven, %seven : {array}", f"rc.array.length {{}} : {array}"),
        (cell, f"rc.cell.new %seven : {cell}", f"rc.cell.get {{}} : {cell}"),
        (closure, f"rc.closure @id(%seven : index) : {closure}", f"rc.apply {{}}() : {closure}"),
    ]:
        yield type, f"{seven}%x = {make}", compare(read)


def compare(read):
    return f"""%a = {read.format("%x")}
               %b = {read.format("%y")}
               %same = arith.cmpi eq, %a, %b : index"""


def define(name, signature, body):
    print(f"func.func @{name}{signature} attributes {{rc.implicit, no_inline}} {{\n{body}\n}}")


def test_alone(i, type):
    """Cells and arrays hold one type at a time."""
    cell, array = f"!rc.cell<{type}>", f"!rc.array<{type}>"
    define(
        f"read_cell{i}",
        f"(%cell: {cell})",
        f"%y = rc.cell.get %cell : {cell}\ncall @check{i}(%y) : ({type}) -> ()\nreturn",
    )
    steps = f"""%x = call @make{i}() : () -> {type}
                %cell = rc.cell.new %x : {cell}
                call @read_cell{i}(%cell) : ({cell}) -> ()
                rc.cell.set %cell, %x : {cell}
                call @read_cell{i}(%cell) : ({cell}) -> ()"""
    if type != "!llvm.ptr":
        define(
            f"read_array{i}",
            f"(%array: {array})",
            f"""affine.for %i = 0 to 3 {{
                  %y = rc.array.get %array[%i] : {array}
                  func.call @check{i}(%y) : ({type}) -> ()
                }}
                return""",
        )
        steps += f"""
            %c1 = arith.constant 1 : index
            %c3 = arith.constant 3 : index
            %array = rc.array.new %c3, %x : {array}
            %copy = rc.array.set %array[%c1], %x : {array}
            call @read_array{i}(%array) : ({array}) -> ()
            call @read_array{i}(%copy) : ({array}) -> ()"""
    define(f"alone{i}", "()", steps + "\nreturn")


def test_together(types):
    """One variant and one closure hold all the types, so that their fields are sorted."""
    listed = ", ".join(types)
    values = ", ".join(f"%x{i}" for i in range(len(types)))
    parameters = ", ".join(f"%x{i}: {type}" for i, type in enumerate(types))
    checks = "\n".join(f"call @check{i}(%x{i}) : ({t}) -> ()" for i, t in enumerate(types))
    makes = "\n".join(f"%x{i} = call @make{i}() : () -> {t}" for i, t in enumerate(types))
    thunk, record = "!rc.closure<() -> ()>", "!rc.ref<@All>"
    print(f"rc.type @All {{ First({listed}), Second({listed}) }}")
    define("check_all", f"({parameters})", checks + "\nreturn")
    # The memory is reused unless it is shared.
    define(
        "turn",
        f"(%all: {record} {{rc.owned}}) -> {record}",
        f"""%turned = rc.match %all : {record} -> {record}
            case @First({parameters}) {{
              %second = rc.new @All::@Second({values} : {listed})
              rc.yield %second : {record}
            }}
            case @Second({parameters}) {{
              func.call @check_all({values}) : ({listed}) -> ()
              %first = rc.new @All::@First({values} : {listed})
              rc.yield %first : {record}
            }}
            return %turned : {record}""",
    )
    define("force", f"(%thunk: {thunk})", f"rc.apply %thunk() : {thunk}\nreturn")
    define(
        "together",
        "()",
        f"""{makes}
            %thunk = rc.closure @check_all({values} : {listed}) : {thunk}
            call @force(%thunk) : ({thunk}) -> ()
            %first = rc.new @All::@First({values} : {listed})
            %second = call @turn(%first) : ({record}) -> {record}
            %copy = call @turn(%second) : ({record}) -> {record}
            %third = call @turn(%second) : ({record}) -> {record}
            return""",
    )


def main():
    for name, size in ENUMS.items():
        print(f"rc.type @{name} {{ {', '.join(f'C{tag}' for tag in range(size))} }}")
    print("rc.type @Box { Box(index) }")
    define("id", "(%x: index) -> index", "return %x : index")
    types = []
    for i, (type, make, same) in enumerate(describe_types()):
        define(f"make{i}", f"() -> {type}", f"{make}\nreturn %x : {type}")
        define(
            f"check{i}",
            f"(%y: {type})",
            f"""%x = call @make{i}() : () -> {type}
                {same}
                cf.assert %same, "wrong {type}"
                return""",
        )
        test_alone(i, type)
        types.append(type)
    test_together(types)
    calls = "\n".join(f"call @alone{i}() : () -> ()" for i in range(len(types)))
    define("main", "()", f"{calls}\ncall @together() : () -> ()\nreturn")


main()
