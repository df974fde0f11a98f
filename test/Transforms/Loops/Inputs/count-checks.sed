s/cf.assert \(%[a-z0-9_]*\), .*/func.call @count(\1) : (i1) -> ()/
