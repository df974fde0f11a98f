"""Writes a program that compares ranges of each type of element as Python does lists.

It asserts on each answer, and needs no other check.
"""

WIDTHS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64}


def test(type, width):
    # The top bit tells unsigned from signed, and `high` tells elements from bytes.
    top, high = 1 << (width - 1), 1 << (width - 2)
    elements = [1, 2, 1, 2, top, 1, high, 0, 1, 2]
    ranges = [(i, n) for i in range(len(elements) + 1) for n in range(4) if i + n <= len(elements)]
    slices = [elements[i : i + n] for i, n in ranges]
    answers = [(a > b) - (a < b) for a in slices for b in slices]
    signed = [-top if x == top else x for x in elements]
    array = f"!rc.array<{type}>"
    print(f"""
      func.func @test_{type}() attributes {{rc.implicit}} {{
        %elements = rc.constant {spell(f"i{width}", signed)} : {array}
        %starts = rc.constant {spell("i64", [i for i, _ in ranges])} : !rc.array<index>
        %lengths = rc.constant {spell("i64", [n for _, n in ranges])} : !rc.array<index>
        %answers = rc.constant {spell("i32", answers)} : !rc.array<i32>
        %many = arith.constant 100 : index
        %other = rc.array.reserve %elements, %many : {array}
        affine.for %a = 0 to {len(ranges)} {{
          affine.for %b = 0 to {len(ranges)} {{
            %i = rc.array.get %starts[%a] : !rc.array<index>
            %n = rc.array.get %lengths[%a] : !rc.array<index>
            %j = rc.array.get %starts[%b] : !rc.array<index>
            %m = rc.array.get %lengths[%b] : !rc.array<index>
            %order = rc.array.compare %elements[%i, %n], %other[%j, %m] : {array}
            %at = affine.apply affine_map<(a, b) -> (a * {len(ranges)} + b)>(%a, %b)
            %answer = rc.array.get %answers[%at] : !rc.array<i32>
            %same = arith.cmpi eq, %order, %answer : i32
            cf.assert %same, "wrong order of {type}"
          }}
        }}
        return
      }}""")


def spell(type, numbers):
    return f"array<{type}: {', '.join(map(str, numbers))}>"


def main():
    for type, width in WIDTHS.items():
        test(type, width)
    calls = "\n".join(f"call @test_{type}() : () -> ()" for type in WIDTHS)
    print(f"func.func @main() {{\n{calls}\nreturn\n}}")


main()
