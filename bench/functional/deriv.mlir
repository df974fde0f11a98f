// Differentiates x^x SIZE times. The constructors move constants to the left and merge them,
// and nest sums and products to the right.

rc.type @Expr {
  Val(i64), Var(i64), Add(!rc.ref<@Expr>, !rc.ref<@Expr>), Mul(!rc.ref<@Expr>, !rc.ref<@Expr>),
  Pow(!rc.ref<@Expr>, !rc.ref<@Expr>), Ln(!rc.ref<@Expr>)
}
!Expr = !rc.ref<@Expr>

func.func private @add(%f: !Expr, %g: !Expr) -> !Expr attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %result = rc.match %f : !Expr -> !Expr
  case @Val(%n: i64) {
    %constant = rc.match %g : !Expr -> !Expr
    case @Val(%m: i64) {
      %k = arith.addi %n, %m : i64
      %value = rc.new @Expr::@Val(%k : i64)
      rc.yield %value : !Expr
    }
    default {
      %zero = arith.cmpi eq, %n, %c0 : i64
      %simple = scf.if %zero -> !Expr {
        scf.yield %g : !Expr
      } else {
        %by_g = rc.match %g : !Expr -> !Expr
        case @Add(%a: !Expr, %b: !Expr) {
          %by_a = rc.match %a : !Expr -> !Expr
          case @Val(%m: i64) {
            %k = arith.addi %n, %m : i64
            %value = rc.new @Expr::@Val(%k : i64)
            %node = func.call @add(%value, %b) : (!Expr, !Expr) -> !Expr
            rc.yield %node : !Expr
          }
          default {
            %node = rc.new @Expr::@Add(%f, %g : !Expr, !Expr)
            rc.yield %node : !Expr
          }
          rc.yield %by_a : !Expr
        }
        default {
          %node = rc.new @Expr::@Add(%f, %g : !Expr, !Expr)
          rc.yield %node : !Expr
        }
        scf.yield %by_g : !Expr
      }
      rc.yield %simple : !Expr
    }
    rc.yield %constant : !Expr
  }
  default {
    %by_g = rc.match %g : !Expr -> !Expr
    case @Val(%m: i64) {
      %zero = arith.cmpi eq, %m, %c0 : i64
      %simple = scf.if %zero -> !Expr {
        scf.yield %f : !Expr
      } else {
        %node = func.call @add(%g, %f) : (!Expr, !Expr) -> !Expr
        scf.yield %node : !Expr
      }
      rc.yield %simple : !Expr
    }
    case @Add(%a: !Expr, %b: !Expr) {
      %by_a = rc.match %a : !Expr -> !Expr
      case @Val(%m: i64) {
        %tail = func.call @add(%f, %b) : (!Expr, !Expr) -> !Expr
        %node = func.call @add(%a, %tail) : (!Expr, !Expr) -> !Expr
        rc.yield %node : !Expr
      }
      default {
        %node = func.call @add_terms(%f, %g) : (!Expr, !Expr) -> !Expr
        rc.yield %node : !Expr
      }
      rc.yield %by_a : !Expr
    }
    default {
      %node = func.call @add_terms(%f, %g) : (!Expr, !Expr) -> !Expr
      rc.yield %node : !Expr
    }
    rc.yield %by_g : !Expr
  }
  return %result : !Expr
}

// What is left of @add once no constant leads either side.
func.func private @add_terms(%f: !Expr, %g: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %f : !Expr -> !Expr
  case @Add(%a: !Expr, %b: !Expr) {
    %tail = func.call @add(%b, %g) : (!Expr, !Expr) -> !Expr
    %node = func.call @add(%a, %tail) : (!Expr, !Expr) -> !Expr
    rc.yield %node : !Expr
  }
  default {
    %node = rc.new @Expr::@Add(%f, %g : !Expr, !Expr)
    rc.yield %node : !Expr
  }
  return %result : !Expr
}

func.func private @mul(%f: !Expr, %g: !Expr) -> !Expr attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %result = rc.match %f : !Expr -> !Expr
  case @Val(%n: i64) {
    %constant = rc.match %g : !Expr -> !Expr
    case @Val(%m: i64) {
      %k = arith.muli %n, %m : i64
      %value = rc.new @Expr::@Val(%k : i64)
      rc.yield %value : !Expr
    }
    default {
      %zero = arith.cmpi eq, %n, %c0 : i64
      %simple = scf.if %zero -> !Expr {
        scf.yield %f : !Expr
      } else {
        %one = arith.cmpi eq, %n, %c1 : i64
        %nonzero = scf.if %one -> !Expr {
          scf.yield %g : !Expr
        } else {
          %by_g = rc.match %g : !Expr -> !Expr
          case @Mul(%a: !Expr, %b: !Expr) {
            %by_a = rc.match %a : !Expr -> !Expr
            case @Val(%m: i64) {
              %k = arith.muli %n, %m : i64
              %value = rc.new @Expr::@Val(%k : i64)
              %node = func.call @mul(%value, %b) : (!Expr, !Expr) -> !Expr
              rc.yield %node : !Expr
            }
            default {
              %node = rc.new @Expr::@Mul(%f, %g : !Expr, !Expr)
              rc.yield %node : !Expr
            }
            rc.yield %by_a : !Expr
          }
          default {
            %node = rc.new @Expr::@Mul(%f, %g : !Expr, !Expr)
            rc.yield %node : !Expr
          }
          scf.yield %by_g : !Expr
        }
        scf.yield %nonzero : !Expr
      }
      rc.yield %simple : !Expr
    }
    rc.yield %constant : !Expr
  }
  default {
    %by_g = rc.match %g : !Expr -> !Expr
    case @Val(%m: i64) {
      %zero = arith.cmpi eq, %m, %c0 : i64
      %simple = scf.if %zero -> !Expr {
        scf.yield %g : !Expr
      } else {
        %one = arith.cmpi eq, %m, %c1 : i64
        %nonzero = scf.if %one -> !Expr {
          scf.yield %f : !Expr
        } else {
          %node = func.call @mul(%g, %f) : (!Expr, !Expr) -> !Expr
          scf.yield %node : !Expr
        }
        scf.yield %nonzero : !Expr
      }
      rc.yield %simple : !Expr
    }
    case @Mul(%a: !Expr, %b: !Expr) {
      %by_a = rc.match %a : !Expr -> !Expr
      case @Val(%m: i64) {
        %tail = func.call @mul(%f, %b) : (!Expr, !Expr) -> !Expr
        %node = func.call @mul(%a, %tail) : (!Expr, !Expr) -> !Expr
        rc.yield %node : !Expr
      }
      default {
        %node = func.call @mul_terms(%f, %g) : (!Expr, !Expr) -> !Expr
        rc.yield %node : !Expr
      }
      rc.yield %by_a : !Expr
    }
    default {
      %node = func.call @mul_terms(%f, %g) : (!Expr, !Expr) -> !Expr
      rc.yield %node : !Expr
    }
    rc.yield %by_g : !Expr
  }
  return %result : !Expr
}

// What is left of @mul once no constant leads either side.
func.func private @mul_terms(%f: !Expr, %g: !Expr) -> !Expr attributes {rc.implicit} {
  %result = rc.match %f : !Expr -> !Expr
  case @Mul(%a: !Expr, %b: !Expr) {
    %tail = func.call @mul(%b, %g) : (!Expr, !Expr) -> !Expr
    %node = func.call @mul(%a, %tail) : (!Expr, !Expr) -> !Expr
    rc.yield %node : !Expr
  }
  default {
    %node = rc.new @Expr::@Mul(%f, %g : !Expr, !Expr)
    rc.yield %node : !Expr
  }
  return %result : !Expr
}

func.func private @is_value(%e: !Expr, %n: i64) -> i1 attributes {rc.implicit} {
  %false = arith.constant false
  %result = rc.match %e : !Expr -> i1
  case @Val(%m: i64) {
    %same = arith.cmpi eq, %m, %n : i64
    rc.yield %same : i1
  }
  default { rc.yield %false : i1 }
  return %result : i1
}

func.func private @power(%f: !Expr, %g: !Expr) -> !Expr attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %zeroth = call @is_value(%g, %c0) : (!Expr, i64) -> i1
  %result = scf.if %zeroth -> !Expr {
    %one = rc.new @Expr::@Val(%c1 : i64)
    scf.yield %one : !Expr
  } else {
    %first = func.call @is_value(%g, %c1) : (!Expr, i64) -> i1
    %other = scf.if %first -> !Expr {
      scf.yield %f : !Expr
    } else {
      %node = rc.new @Expr::@Pow(%f, %g : !Expr, !Expr)
      scf.yield %node : !Expr
    }
    scf.yield %other : !Expr
  }
  return %result : !Expr
}

func.func private @ln(%f: !Expr) -> !Expr attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %one = call @is_value(%f, %c1) : (!Expr, i64) -> i1
  %result = scf.if %one -> !Expr {
    %zero = rc.new @Expr::@Val(%c0 : i64)
    scf.yield %zero : !Expr
  } else {
    %node = rc.new @Expr::@Ln(%f : !Expr)
    scf.yield %node : !Expr
  }
  return %result : !Expr
}

func.func private @inverse(%f: !Expr) -> !Expr attributes {rc.implicit} {
  %minus_one = arith.constant -1 : i64
  %exponent = rc.new @Expr::@Val(%minus_one : i64)
  %result = call @power(%f, %exponent) : (!Expr, !Expr) -> !Expr
  return %result : !Expr
}

func.func private @derive(%x: i64, %e: !Expr) -> !Expr attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %result = rc.match %e : !Expr -> !Expr
  case @Val(%n: i64) {
    %zero = rc.new @Expr::@Val(%c0 : i64)
    rc.yield %zero : !Expr
  }
  case @Var(%y: i64) {
    %same = arith.cmpi eq, %x, %y : i64
    %slope = scf.if %same -> !Expr {
      %one = rc.new @Expr::@Val(%c1 : i64)
      scf.yield %one : !Expr
    } else {
      %zero = rc.new @Expr::@Val(%c0 : i64)
      scf.yield %zero : !Expr
    }
    rc.yield %slope : !Expr
  }
  case @Add(%f: !Expr, %g: !Expr) {
    %df = func.call @derive(%x, %f) : (i64, !Expr) -> !Expr
    %dg = func.call @derive(%x, %g) : (i64, !Expr) -> !Expr
    %sum = func.call @add(%df, %dg) : (!Expr, !Expr) -> !Expr
    rc.yield %sum : !Expr
  }
  case @Mul(%f: !Expr, %g: !Expr) {
    %dg = func.call @derive(%x, %g) : (i64, !Expr) -> !Expr
    %left = func.call @mul(%f, %dg) : (!Expr, !Expr) -> !Expr
    %df = func.call @derive(%x, %f) : (i64, !Expr) -> !Expr
    %right = func.call @mul(%g, %df) : (!Expr, !Expr) -> !Expr
    %sum = func.call @add(%left, %right) : (!Expr, !Expr) -> !Expr
    rc.yield %sum : !Expr
  }
  case @Pow(%f: !Expr, %g: !Expr) {
    %df = func.call @derive(%x, %f) : (i64, !Expr) -> !Expr
    %scaled = func.call @mul(%g, %df) : (!Expr, !Expr) -> !Expr
    %inverse = func.call @inverse(%f) : (!Expr) -> !Expr
    %left = func.call @mul(%scaled, %inverse) : (!Expr, !Expr) -> !Expr
    %ln = func.call @ln(%f) : (!Expr) -> !Expr
    %dg = func.call @derive(%x, %g) : (i64, !Expr) -> !Expr
    %right = func.call @mul(%ln, %dg) : (!Expr, !Expr) -> !Expr
    %sum = func.call @add(%left, %right) : (!Expr, !Expr) -> !Expr
    %product = func.call @mul(%e, %sum) : (!Expr, !Expr) -> !Expr
    rc.yield %product : !Expr
  }
  case @Ln(%f: !Expr) {
    %df = func.call @derive(%x, %f) : (i64, !Expr) -> !Expr
    %inverse = func.call @inverse(%f) : (!Expr) -> !Expr
    %product = func.call @mul(%df, %inverse) : (!Expr, !Expr) -> !Expr
    rc.yield %product : !Expr
  }
  return %result : !Expr
}

func.func private @repeat(%times: i64, %x: i64, %e: !Expr) -> !Expr attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %times, %c0 : i64
  %result = scf.if %done -> !Expr {
    scf.yield %e : !Expr
  } else {
    %next = func.call @derive(%x, %e) : (i64, !Expr) -> !Expr
    %fewer = arith.subi %times, %c1 : i64
    %last = func.call @repeat(%fewer, %x, %next) : (i64, i64, !Expr) -> !Expr
    scf.yield %last : !Expr
  }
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
  %c3 = arith.constant 3 : i64
  %c4 = arith.constant 4 : i64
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
  case @Pow(%a: !Expr, %b: !Expr) {
    %mixed = func.call @mix(%sum, %c3) : (i64, i64) -> i64
    %left = func.call @digest(%a, %mixed) : (!Expr, i64) -> i64
    %right = func.call @digest(%b, %left) : (!Expr, i64) -> i64
    rc.yield %right : i64
  }
  case @Ln(%a: !Expr) {
    %mixed = func.call @mix(%sum, %c4) : (i64, i64) -> i64
    %inner = func.call @digest(%a, %mixed) : (!Expr, i64) -> i64
    rc.yield %inner : i64
  }
  return %result : i64
}

func.func private @atol(!llvm.ptr) -> i64

func.func @main(%argc: i32, %argv: !llvm.ptr) attributes {rc.implicit} {
  %slot = llvm.getelementptr %argv[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %size = call @atol(%text) : (!llvm.ptr) -> i64
  %c0 = arith.constant 0 : i64
  %name = arith.constant 1 : i64
  %x = rc.new @Expr::@Var(%name : i64)
  %f = call @power(%x, %x) : (!Expr, !Expr) -> !Expr
  %derivative = call @repeat(%size, %name, %f) : (i64, i64, !Expr) -> !Expr
  %sum = call @digest(%derivative, %c0) : (!Expr, i64) -> i64
  vector.print %sum : i64
  return
}
