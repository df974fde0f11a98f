// Tests put this after themselves. Each printer writes one line.

func.func private @putchar(i32) -> i32

func.func private @put_quoted(%text: !rc.array<i8>) attributes {rc.implicit, no_inline} {
  %quote = arith.constant 39 : i32
  %n = rc.array.length %text : !rc.array<i8>
  call @putchar(%quote) : (i32) -> i32
  affine.for %i = 0 to %n {
    %byte = rc.array.get %text[%i] : !rc.array<i8>
    %character = arith.extui %byte : i8 to i32
    func.call @putchar(%character) : (i32) -> i32
  }
  call @putchar(%quote) : (i32) -> i32
  return
}

// 'text'
func.func private @print_text(%text: !rc.array<i8>) attributes {rc.implicit, no_inline} {
  call @put_quoted(%text) : (!rc.array<i8>) -> ()
  vector.print punctuation <newline>
  return
}

// ( 'one' 'two' )
func.func private @print_texts(%texts: !rc.array<!rc.array<i8>>) attributes {rc.implicit, no_inline} {
  %space = arith.constant 32 : i32
  %n = rc.array.length %texts : !rc.array<!rc.array<i8>>
  vector.print punctuation <open>
  affine.for %i = 0 to %n {
    %text = rc.array.get %texts[%i] : !rc.array<!rc.array<i8>>
    func.call @put_quoted(%text) : (!rc.array<i8>) -> ()
    func.call @putchar(%space) : (i32) -> i32
  }
  vector.print punctuation <close>
  vector.print punctuation <newline>
  return
}

// A copy on the heap, which --check-rc watches as it does no constant.
func.func private @fresh(%text: !rc.array<i8>) -> !rc.array<i8> attributes {rc.implicit, no_inline} {
  %c0 = arith.constant 0 : index
  %empty = rc.constant [] : !rc.array<i8>
  %n = rc.array.length %text : !rc.array<i8>
  %copy = rc.array.copy %empty[%c0], %text[%c0], %n : !rc.array<i8>
  return %copy : !rc.array<i8>
}
