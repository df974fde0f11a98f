# Smaller sizes for the traps of loops, which keep every access in bounds.
s/\b300000\b/2100/g
s/\b200064\b/1464/g
s/\b100000\b/700/g
s/\b70001\b/301/g
s/\b1021\b/45/g
s/\b640\b/110/g
s/\b600\b/60/g
s/\b300\b/40/g
s/<300x300x/<40x40x/g
s/\b257\b/17/g
s/\b150\b/20/g
s/\b19, 7\b/3, 2/g
