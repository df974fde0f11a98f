// In a graph region or in unreachable code, an object may be its own field. Each pass still ends.

// RUN: %limited pare-opt %s --canonicalize -o /dev/null
// RUN: %limited pare-opt %s --rc-insert --rc-verify --rc-use-stack -o /dev/null
// RUN: %limited pare-opt %s --rc-infer-borrows -o /dev/null
// RUN: %limited pare-opt %s --eliminate-tail-recursion -o /dev/null
// RUN: %limited pare-opt %s --rc-reuse -o /dev/null

rc.type @Chain { End, Link(!rc.ref<@Chain>) }
!Chain = !rc.ref<@Chain>

%a = rc.new @Chain::@Link(%b : !Chain)
%b = rc.field %a as @Link[0] : !Chain -> !Chain
%c = rc.field %c as @Link[0] : !Chain -> !Chain
rc.release %c : !Chain
rc.release %a : !Chain

func.func @unreachable(%chain: !Chain) {
  return
^loop:
  %own = rc.field %own as @Link[0] : !Chain -> !Chain
  call @unreachable(%own) : (!Chain) -> ()
  rc.release %own : !Chain
  return
}
