// Reassociates an expression of depth SIZE to the right, and folds its constants.

rc.type @Expr {
  Val(i64), Var(i64), Add(!rc.ref<@Expr>, !rc.ref<@Expr>), Mul(!rc.ref<@Expr>, !rc.ref<@Expr>)
}
!Expr = !rc.ref<@Expr>

// A sum of products of two leaves.
func.func private @generate(%depth: i64, %v: i64) -> !Expr attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %bottom = arith.cmpi eq, %depth, %c0 : i64
  %result = scf.if %bottom -> !Expr {
    %unknown = arith.cmpi eq, %v, %c0 : i64
    %leaf = scf.if %unknown -> !Expr {
      %variable = rc.new @Expr::@Var(%c1 : i64)
      scf.yield %variable : !Expr
    } else {
      %value = rc.new @Expr::@Val(%v : i64)
      scf.yield %value : !Expr
    }
    scf.yield %leaf : !Expr
  } else {
    %below = arith.subi %depth, %c1 : i64
    %more = arith.addi %v, %c1 : i64
    %less = arith.subi %v, %c1 : i64
    %clamped = arith.maxsi %less, %c0 : i64
    %a = func.call @generate(%below, %more) : (i64, i64) -> !Expr
    %b = func.call @generate(%below, %clamped) : (i64, i64) -> !Expr
    %lowest = arith.cmpi eq, %below, %c0 : i64
    %node = scf.if %lowest -> !Expr {
      %product = rc.new @Expr::@Mul(%a, %b : !Expr, !Expr)
      scf.yield %product : !Expr
    } else {
      %sum = rc.new @Expr::@Add(%a, %b : !Expr, !Expr)
      scf.yield %sum : !Expr
    }
    scf.yield %node : !Expr
  }
  return %result : !Expr
}

func.func private @append_add(%e: !Expr, %last: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %e : !Expr -> !Expr
  case @Add(%a: !Expr, %b: !Expr) {
    %tail = func.call @append_add(%b, %last) : (!Expr, !Expr) -> !Expr
    %node = rc.new @Expr::@Add(%a, %tail : !Expr, !Expr)
    rc.yield %node : !Expr
  }
  default {
    %node = rc.new @Expr::@Add(%e, %last : !Expr, !Expr)
    rc.yield %node : !Expr
  }
  return %result : !Expr
}

func.func private @append_mul(%e: !Expr, %last: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %e : !Expr -> !Expr
  case @Mul(%a: !Expr, %b: !Expr) {
    %tail = func.call @append_mul(%b, %last) : (!Expr, !Expr) -> !Expr
    %node = rc.new @Expr::@Mul(%a, %tail : !Expr, !Expr)
    rc.yield %node : !Expr
  }
  default {
    %node = rc.new @Expr::@Mul(%e, %last : !Expr, !Expr)
    rc.yield %node : !Expr
  }
  return %result : !Expr
}

func.func private @reassociate(%e: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %e : !Expr -> !Expr
  case @Add(%a: !Expr, %b: !Expr) {
    %left = func.call @reassociate(%a) : (!Expr) -> !Expr
    %right = func.call @reassociate(%b) : (!Expr) -> !Expr
    %node = func.call @append_add(%left, %right) : (!Expr, !Expr) -> !Expr
    rc.yield %node : !Expr
  }
  case @Mul(%a: !Expr, %b: !Expr) {
    %left = func.call @reassociate(%a) : (!Expr) -> !Expr
    %right = func.call @reassociate(%b) : (!Expr) -> !Expr
    %node = func.call @append_mul(%left, %right) : (!Expr, !Expr) -> !Expr
    rc.yield %node : !Expr
  }
  default { rc.yield %e : !Expr }
  return %result : !Expr
}

func.func private @fold_add(%a: !Expr, %b: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %a : !Expr -> !Expr
  case @Val(%x: i64) {
    %by_b = rc.match %b : !Expr -> !Expr
    case @Val(%y: i64) {
      %z = arith.addi %x, %y : i64
      %value = rc.new @Expr::@Val(%z : i64)
      rc.yield %value : !Expr
    }
    case @Add(%c: !Expr, %d: !Expr) {
      %by_d = rc.match %d : !Expr -> !Expr
      case @Val(%y: i64) {
        %z = arith.addi %x, %y : i64
        %value = rc.new @Expr::@Val(%z : i64)
        %node = rc.new @Expr::@Add(%value, %c : !Expr, !Expr)
        rc.yield %node : !Expr
      }
      default {
        %by_c = rc.match %c : !Expr -> !Expr
        case @Val(%y: i64) {
          %z = arith.addi %x, %y : i64
          %value = rc.new @Expr::@Val(%z : i64)
          %node = rc.new @Expr::@Add(%value, %d : !Expr, !Expr)
          rc.yield %node : !Expr
        }
        default {
          %node = rc.new @Expr::@Add(%a, %b : !Expr, !Expr)
          rc.yield %node : !Expr
        }
        rc.yield %by_c : !Expr
      }
      rc.yield %by_d : !Expr
    }
    default {
      %node = rc.new @Expr::@Add(%a, %b : !Expr, !Expr)
      rc.yield %node : !Expr
    }
    rc.yield %by_b : !Expr
  }
  default {
    %node = rc.new @Expr::@Add(%a, %b : !Expr, !Expr)
    rc.yield %node : !Expr
  }
  return %result : !Expr
}

func.func private @fold_mul(%a: !Expr, %b: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %a : !Expr -> !Expr
  case @Val(%x: i64) {
    %by_b = rc.match %b : !Expr -> !Expr
    case @Val(%y: i64) {
      %z = arith.muli %x, %y : i64
      %value = rc.new @Expr::@Val(%z : i64)
      rc.yield %value : !Expr
    }
    case @Mul(%c: !Expr, %d: !Expr) {
      %by_d = rc.match %d : !Expr -> !Expr
      case @Val(%y: i64) {
        %z = arith.muli %x, %y : i64
        %value = rc.new @Expr::@Val(%z : i64)
        %node = rc.new @Expr::@Mul(%value, %c : !Expr, !Expr)
        rc.yield %node : !Expr
      }
      default {
        %by_c = rc.match %c : !Expr -> !Expr
        case @Val(%y: i64) {
          %z = arith.muli %x, %y : i64
          %value = rc.new @Expr::@Val(%z : i64)
          %node = rc.new @Expr::@Mul(%value, %d : !Expr, !Expr)
          rc.yield %node : !Expr
        }
        default {
          %node = rc.new @Expr::@Mul(%a, %b : !Expr, !Expr)
          rc.yield %node : !Expr
        }
        rc.yield %by_c : !Expr
      }
      rc.yield %by_d : !Expr
    }
    default {
      %node = rc.new @Expr::@Mul(%a, %b : !Expr, !Expr)
      rc.yield %node : !Expr
    }
    rc.yield %by_b : !Expr
  }
  default {
    %node = rc.new @Expr::@Mul(%a, %b : !Expr, !Expr)
    rc.yield %node : !Expr
  }
  return %result : !Expr
}

func.func private @fold(%e: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %e : !Expr -> !Expr
  case @Add(%a: !Expr, %b: !Expr) {
    %left = func.call @fold(%a) : (!Expr) -> !Expr
    %right = func.call @fold(%b) : (!Expr) -> !Expr
    %node = func.call @fold_add(%left, %right) : (!Expr, !Expr) -> !Expr
    rc.yield %node : !Expr
  }
  case @Mul(%a: !Expr, %b: !Expr) {
    %left = func.call @fold(%a) : (!Expr) -> !Expr
    %right = func.call @fold(%b) : (!Expr) -> !Expr
    %node = func.call @fold_mul(%left, %right) : (!Expr, !Expr) -> !Expr
    rc.yield %node : !Expr
  }
  default { rc.yield %e : !Expr }
  return %result : !Expr
}

func.func private @mix(%sum: i64, %x: i64) -> i64 attributes {rc.implicit} {
  %c31 = arith.constant 31 : i64
  %scaled = arith.muli %sum, %c31 : i64
  %result = arith.addi %scaled, %x : i64
  return %result : i64
}

// Mixes the expression into %sum in prefix order.
func.func private @digest(%e: !Expr, %sum: i64) -> i64 attributes {rc.implicit} {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %result = rc.match %e : !Expr -> i64
  case @Val(%n: i64) {
    %mixed = func.call @mix(%sum, %n) : (i64, i64) -> i64
    rc.yield %mixed : i64
  }
  case @Var(%name: i64) {
    %mixed = arith.xori %sum, %name : i64
    rc.yield %mixed : i64
  }
  case @Add(%a: !Expr, %b: !Expr) {
    %mixed = func.call @mix(%sum, %c1) : (i64, i64) -> i64
    %left = func.call @digest(%a, %mixed) : (!Expr, i64) -> i64
    %right = func.call @digest(%b, %left) : (!Expr, i64) -> i64
    rc.yield %right : i64
  }
  case @Mul(%a: !Expr, %b: !Expr) {
    %mixed = func.call @mix(%sum, %c2) : (i64, i64) -> i64
    %left = func.call @digest(%a, %mixed) : (!Expr, i64) -> i64
    %right = func.call @digest(%b, %left) : (!Expr, i64) -> i64
    rc.yield %right : i64
  }
  return %result : i64
}

func.func private @atol(!llvm.ptr) -> i64

func.func @main(%argc: i32, %argv: !llvm.ptr) attributes {rc.implicit} {
  %slot = llvm.getelementptr %argv[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %size = call @atol(%text) : (!llvm.ptr) -> i64
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %tree = call @generate(%size, %c1) : (i64, i64) -> !Expr
  %chain = call @reassociate(%tree) : (!Expr) -> !Expr
  %folded = call @fold(%chain) : (!Expr) -> !Expr
  %sum = call @digest(%folded, %c0) : (!Expr, i64) -> i64
  vector.print %sum : i64
  return
}
