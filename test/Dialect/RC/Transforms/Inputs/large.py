"""Prints a large function. usage: large.py diamonds|crowd|exits SIZE"""

import sys

A = "!rc.array<f32>"
shape, size = sys.argv[1], int(sys.argv[2])
print(f"func.func @drop(%a: {A} {{rc.owned}}) {{\nrc.release %a : {A}\nreturn\n}}")
print(f"func.func @{shape}(%a: {A} {{rc.owned}}, %c: i1, %n: index, %x: f32) {{")

if shape == "diamonds":
    print(f"rc.retain %a : {A}")
    for i in range(size):
        print(f"cf.cond_br %c, ^left{i}, ^join{i}\n^left{i}:")
        print(f"%view{i} = rc.array.view %a : {A}\ncf.br ^join{i}\n^join{i}:")
    print(f"rc.release %a : {A}")
elif shape == "crowd":
    for i in range(size):
        print(f"%a{i} = rc.array.new %n, %x : {A}\nrc.retain %a{i} : {A}")
    for i in range(size):
        print(f"rc.release %a{i} : {A}\n" * 2)
else:
    for i in range(size):
        print(f"cf.cond_br %c, ^exit, ^next{i}\n^next{i}:")
    print(f"rc.retain %a : {A}\ncall @drop(%a) : ({A}) -> ()\ncf.br ^exit\n^exit:")

print(f"rc.release %a : {A}\nreturn\n}}")
