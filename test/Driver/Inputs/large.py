"""Prints a program that prints 7, and is large in one way."""

import sys

way, count = sys.argv[1], int(sys.argv[2])
body = "vector.print %seven : i32\n"
if way == "regions":
    body = "scf.execute_region {\n" * count + body + "scf.yield }\n" * count
elif way == "ops":
    body += 'cf.assert %true, ""\n' * count
elif way == "text":
    # Brackets in strings, in comments and as comparisons do not nest.
    body += f'cf.assert %true, "\\"{"(" * count}" // {"{" * count}\n'
    body += "affine.if affine_set<() : (0 <= 1)>() {}\n" * 2000
elif way == "terms":
    body += f"%sum = affine.apply affine_map<() -> (0{'+1-1' * count})>()\n"
elif way == "groups":
    groups = "(" * 100 + "d" + f"{'-d' * count})" * 100
    body += f"%sum = affine.apply affine_map<(d) -> ({groups})>(%none)\n"
elif way == "remainders":
    body += "%none = arith.constant 0 : index\n"
    body += f"%sum = affine.apply affine_map<(d) -> (d{' mod 7 floordiv 2' * count})>(%none)\n"
elif way == "signs":
    body += f"%sum = affine.apply affine_map<() -> ({'- ' * count} 1)>()\n"
elif way == "elements":
    print(f"memref.global @zeros : memref<{count}xi8> = dense<0>")
    print(f"memref.global @ones : memref<{count}xi8> = dense<1>")
elif way == "calls":
    for i in range(1, count + 1):
        call = f"call @step{i - 1}(%x) : (i32) -> ()\n" * (i > 1)
        print(f"func.func private @step{i}(%x: i32) {{\n{call}vector.print %x : i32\nreturn }}")
    body += f"call @step{count}(%seven) : (i32) -> ()\n"
elif way == "locations":
    print('#l0 = loc("origin")')
    print(*(f"#l{i + 1} = loc(callsite(#l0 at #l{i}))" for i in range(count)), sep="\n")
    body += f'cf.assert %true, "" loc(#l{count})\n'
else:
    print("!t0 = i32")
    print(*(f"!t{i + 1} = tuple<!t{i}>" for i in range(count)), sep="\n")
print(
    "func.func @main() {\n%seven = arith.constant 7 : i32\n%true = arith.constant true\n"
    f"{body}return\n}}"
)
