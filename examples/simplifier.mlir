// Differentiates x^8 three times, and simplifies each derivative. The product
// rule shares subexpressions, which must stay as they are. Pare rewrites all
// the other nodes in place.

rc.type @Expr {
  X,
  Number(i64),
  Add(!rc.ref<@Expr>, !rc.ref<@Expr>),
  Mul(!rc.ref<@Expr>, !rc.ref<@Expr>)
}
!Expr = !rc.ref<@Expr>

func.func private @derive(%e: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %e : !Expr -> !Expr
  case @X {
    %one = arith.constant 1 : i64
    %d = rc.new @Expr::@Number(%one : i64)
    rc.yield %d : !Expr
  }
  case @Number(%n: i64) {
    %zero = arith.constant 0 : i64
    %d = rc.new @Expr::@Number(%zero : i64)
    rc.yield %d : !Expr
  }
  case @Add(%a: !Expr, %b: !Expr) {
    %da = func.call @derive(%a) : (!Expr) -> !Expr
    %db = func.call @derive(%b) : (!Expr) -> !Expr
    %d = rc.new @Expr::@Add(%da, %db : !Expr, !Expr)
    rc.yield %d : !Expr
  }
  case @Mul(%a: !Expr, %b: !Expr) {
    %da = func.call @derive(%a) : (!Expr) -> !Expr
    %db = func.call @derive(%b) : (!Expr) -> !Expr
    %first = rc.new @Expr::@Mul(%da, %b : !Expr, !Expr)
    %second = rc.new @Expr::@Mul(%a, %db : !Expr, !Expr)
    %d = rc.new @Expr::@Add(%first, %second : !Expr, !Expr)
    rc.yield %d : !Expr
  }
  return %result : !Expr
}

func.func private @is_number(%e: !Expr, %wanted: i64) -> i1 attributes {rc.implicit} {
  %result = rc.match %e : !Expr -> i1
  case @Number(%n: i64) {
    %is_equal = arith.cmpi eq, %n, %wanted : i64
    rc.yield %is_equal : i1
  }
  default {
    %false = arith.constant false
    rc.yield %false : i1
  }
  return %result : i1
}

// 0 + b = b, and a + 0 = a.
func.func private @add(%a: !Expr, %b: !Expr) -> !Expr attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %a_is_zero = call @is_number(%a, %zero) : (!Expr, i64) -> i1
  %b_is_zero = call @is_number(%b, %zero) : (!Expr, i64) -> i1
  %is_trivial = arith.ori %a_is_zero, %b_is_zero : i1
  %result = scf.if %is_trivial -> !Expr {
    %other = arith.select %a_is_zero, %b, %a : !Expr
    scf.yield %other : !Expr
  } else {
    %sum = rc.new @Expr::@Add(%a, %b : !Expr, !Expr)
    scf.yield %sum : !Expr
  }
  return %result : !Expr
}

// 0 * b = 0 and a * 1 = a give the left side. 1 * b = b and a * 0 = 0 give the right.
func.func private @multiply(%a: !Expr, %b: !Expr) -> !Expr attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %a_is_zero = call @is_number(%a, %zero) : (!Expr, i64) -> i1
  %b_is_zero = call @is_number(%b, %zero) : (!Expr, i64) -> i1
  %a_is_one = call @is_number(%a, %one) : (!Expr, i64) -> i1
  %b_is_one = call @is_number(%b, %one) : (!Expr, i64) -> i1
  %is_left = arith.ori %a_is_zero, %b_is_one : i1
  %is_right = arith.ori %a_is_one, %b_is_zero : i1
  %is_trivial = arith.ori %is_left, %is_right : i1
  %result = scf.if %is_trivial -> !Expr {
    %side = arith.select %is_left, %a, %b : !Expr
    scf.yield %side : !Expr
  } else {
    %product = rc.new @Expr::@Mul(%a, %b : !Expr, !Expr)
    scf.yield %product : !Expr
  }
  return %result : !Expr
}

func.func private @simplify(%e: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %e : !Expr -> !Expr
  case @Add(%a: !Expr, %b: !Expr) {
    %left = func.call @simplify(%a) : (!Expr) -> !Expr
    %right = func.call @simplify(%b) : (!Expr) -> !Expr
    %sum = func.call @add(%left, %right) : (!Expr, !Expr) -> !Expr
    rc.yield %sum : !Expr
  }
  case @Mul(%a: !Expr, %b: !Expr) {
    %left = func.call @simplify(%a) : (!Expr) -> !Expr
    %right = func.call @simplify(%b) : (!Expr) -> !Expr
    %product = func.call @multiply(%left, %right) : (!Expr, !Expr) -> !Expr
    rc.yield %product : !Expr
  }
  default { rc.yield %e : !Expr }
  return %result : !Expr
}

func.func private @evaluate(%e: !Expr, %x: i64) -> i64 attributes {rc.implicit} {
  %result = rc.match %e : !Expr -> i64
  case @X { rc.yield %x : i64 }
  case @Number(%n: i64) { rc.yield %n : i64 }
  case @Add(%a: !Expr, %b: !Expr) {
    %left = func.call @evaluate(%a, %x) : (!Expr, i64) -> i64
    %right = func.call @evaluate(%b, %x) : (!Expr, i64) -> i64
    %sum = arith.addi %left, %right : i64
    rc.yield %sum : i64
  }
  case @Mul(%a: !Expr, %b: !Expr) {
    %left = func.call @evaluate(%a, %x) : (!Expr, i64) -> i64
    %right = func.call @evaluate(%b, %x) : (!Expr, i64) -> i64
    %product = arith.muli %left, %right : i64
    rc.yield %product : i64
  }
  return %result : i64
}

func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %two = arith.constant 2 : i64

  %x = rc.new @Expr::@X
  %power = scf.for %i = %c1 to %c8 step %c1 iter_args(%lower = %x) -> !Expr {
    %higher = rc.new @Expr::@Mul(%x, %lower : !Expr, !Expr)
    scf.yield %higher : !Expr
  }

  // Prints each derivative at x = 2.
  scf.for %i = %c0 to %c3 step %c1 iter_args(%e = %power) -> !Expr {
    %raw = func.call @derive(%e) : (!Expr) -> !Expr
    %simple = func.call @simplify(%raw) : (!Expr) -> !Expr
    %value = func.call @evaluate(%simple, %two) : (!Expr, i64) -> i64
    vector.print %value : i64
    scf.yield %simple : !Expr
  }
  return
}
