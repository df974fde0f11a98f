// An entry gets the program's name and arguments as strings.

// DEFINE: %{check} = FileCheck %s --match-full-lines --strict-whitespace --implicit-check-not={{.}}
// DEFINE: %{words} = '' 'two words' 'größe ∞' -O0
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s echo
// RUN: %exits 1 %limited pare run echo -O0 --check-rc | %{check} -DNAME='4 <echo>'
// RUN: %exits 1 %limited pare run echo --check-rc -- | %{check} -DNAME='4 <echo>'
// RUN: %exits 5 %limited pare run echo -O0 --check-rc -- %{words} \
// RUN:   | %{check} -DNAME='4 <echo>' --check-prefixes=CHECK,WORDS
// RUN: %exits 5 %limited pare run echo --atomic-rc -- %{words} \
// RUN:   | %{check} -DNAME='4 <echo>' --check-prefixes=CHECK,WORDS

// RUN: pare build echo -O0 --check-rc -o slow && pare build echo -o fast
// RUN: %exits 1 %limited ./fast | %{check} -DNAME='6 <./fast>'
// RUN: %exits 5 %limited ./fast %{words} | %{check} -DNAME='6 <./fast>' --check-prefixes=CHECK,WORDS
// RUN: %exits 5 %limited ./slow %{words} | %{check} -DNAME='6 <./slow>' --check-prefixes=CHECK,WORDS

//      CHECK:[[NAME]]
// WORDS-NEXT:0 <>
// WORDS-NEXT:9 <two words>
// WORDS-NEXT:11 <größe ∞>
// WORDS-NEXT:3 <-O0>

!String = !rc.array<i8>
!Strings = !rc.array<!String>

func.func private @putchar(i32) -> i32

func.func @main(%arguments: !Strings) -> index attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = rc.array.length %arguments : !Strings
  affine.for %i = 0 to %count {
    %word = rc.array.get %arguments[%i] : !Strings
    %length = rc.array.length %word : !String
    vector.print %length : index punctuation <no_punctuation>
    vector.print str " <"
    scf.for %j = %c0 to %length step %c1 {
      %byte = rc.array.get %word[%j] : !String
      %code = arith.extui %byte : i8 to i32
      %written = func.call @putchar(%code) : (i32) -> i32
    }
    vector.print str ">\n"
  }
  return %count : index
}

// Bytes need not be UTF-8.
// RUN: %exits 2 %limited ./fast "$(printf '\377')" | od -An -tx1 | FileCheck %s --check-prefix=BYTES
// BYTES: 3c ff 3e

// An entry may own its arguments, and update them.
// RUN: %exits 3 %limited pare run echo --entry=grow --check-rc -O0 -- a 2>&1 | count 0
// RUN: %exits 3 %limited pare run echo --entry=grow --check-rc -- a 2>&1 | count 0
func.func @grow(%arguments: !Strings {rc.owned}) -> index attributes {rc.implicit} {
  %word = rc.constant "more" : !String
  %longer = rc.array.append %arguments, %word : !Strings
  %count = rc.array.length %longer : !Strings
  return %count : index
}
