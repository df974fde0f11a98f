// Each of these balances, and the pass changes nothing.

// RUN: pare-opt %s --rc-verify -o %t
// RUN: pare-opt %s | diff %t -

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

func.func private @take(!List {rc.owned})

func.func @has_no_counts_yet(%xs: !List {rc.owned}) attributes {rc.implicit} {
  return
}

func.func @field_is_lent(%xs: !List {rc.owned}) -> !List {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %tag = rc.tag %rest : !List
    rc.retain %rest : !List
    rc.release %xs : !List
    rc.yield %rest : !List
  }
  return %r : !List
}

func.func @constant_needs_no_counts() -> !List {
  %nil = rc.new @List::@Nil
  call @take(%nil) : (!List) -> ()
  return %nil : !List
}

func.func @negated_condition(%xs: !List {rc.owned}, %takes: i1) {
  %true = arith.constant true
  %keeps = arith.xori %takes, %true : i1
  scf.if %takes { func.call @take(%xs) : (!List) -> () }
  scf.if %keeps { rc.release %xs : !List }
  return
}

func.func @opposite_comparison(%xs: !List {rc.owned}, %a: i64, %b: i64) {
  %less = arith.cmpi slt, %a, %b : i64
  %rest = arith.cmpi sge, %a, %b : i64
  scf.if %less { rc.release %xs : !List }
  scf.if %rest { rc.release %xs : !List }
  return
}

func.func @conjunction(%xs: !List, %a: i1, %b: i1) {
  %both = arith.andi %a, %b : i1
  scf.if %both { rc.retain %xs : !List }
  scf.if %both {
    scf.if %b { rc.release %xs : !List }
  }
  return
}

func.func @opposite_selects(%first: i1, %a: !List {rc.owned}, %b: !List {rc.owned}) -> !List {
  %kept = arith.select %first, %a, %b : !List
  %dropped = arith.select %first, %b, %a : !List
  rc.release %dropped : !List
  return %kept : !List
}

func.func @flag_says_who_owns(%xs: !List, %copies: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.cond_br %copies, ^copy, ^join(%xs, %false : !List, i1)
^copy:
  rc.retain %xs : !List
  cf.br ^join(%xs, %true : !List, i1)
^join(%ys: !List, %owns: i1):
  scf.if %owns { rc.release %ys : !List }
  return
}

func.func @swapped_in_a_loop(%m: index, %n: index, %a: !List {rc.owned}, %b: !List {rc.owned}) -> !List {
  %r:2 = scf.for %i = %m to %n step %n iter_args(%x = %a, %y = %b) -> (!List, !List) {
    scf.yield %y, %x : !List, !List
  }
  rc.release %r#0 : !List
  return %r#1 : !List
}

func.func @path_never_returns(%xs: !List {rc.owned}, %fails: i1) -> !List {
  cf.cond_br %fails, ^fail, ^exit
^fail:
  ub.unreachable
^exit:
  return %xs : !List
}

func.func @token_and_context(%xs: !List {rc.owned}, %x: i64) -> !List {
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  %token = rc.unpack %xs as @Cons keeping [1](%rest : !List) : !List -> !rc.token<24>
  %hole = ub.poison : !List
  %cell = rc.new @List::@Cons(%x, %hole : i64, !List) in %token : !rc.token<24>
  %empty = rc.context.empty : !rc.context<!List>
  %one = rc.context.extend %empty, %cell as @Cons[1] : !rc.context<!List>, !List
  %whole = rc.context.fill %one, %rest : !rc.context<!List>
  return %whole : !List
}
