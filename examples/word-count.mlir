// Counts the words of a file, and prints the ten most frequent.
//
//   pare build examples/hash-map.mlir --emit=obj -o hash-map.o
//   pare run examples/word-count.mlir hash-map.o -- README.md
//
// A word is a run of ASCII letters, whose case is ignored, and of bytes outside
// ASCII. Only a word that is new costs an allocation.

!String = !rc.array<i8>

// A file is closed when its last reference goes, on whichever path.
rc.type @File finalizer @close_file { File(!llvm.ptr) }
!File = !rc.ref<@File>

// From hash-map.mlir. Here the keys are strings, and the values are i64.
!Hash = !rc.closure<(!rc.any) -> i64>
!Equal = !rc.closure<(!rc.any, !rc.any) -> i1>
!Change = !rc.closure<(!rc.any) -> !rc.any>
!Visit = !rc.closure<(!rc.any, !rc.any, !rc.any) -> !rc.any>
rc.type @Slot { Free, Entry(i32, !rc.any, !rc.any) }
rc.type @Map { Map(!rc.array<!rc.value<@Slot>>, index, !Hash, !Equal) }
!Map = !rc.value<@Map>
func.func private @map_new(!Hash, !Equal) -> !Map
func.func private @map_size(!Map) -> index
func.func private @map_update(!Map {rc.owned}, !rc.any, !rc.any, !Change) -> !Map
func.func private @map_fold(!Map, !rc.any {rc.owned}, !Visit) -> !rc.any

// Each error is an errno.
rc.type @Opened { Ok(!File), Error(i32) }
rc.type @Read { Ok(!String), Error(i32) }
rc.type @Counted { Ok(!Map, i64), Error(i32) }
!Opened = !rc.value<@Opened>
!Read = !rc.value<@Read>
!Counted = !rc.value<@Counted>

rc.type @Tally { Tally(!String, i64) }
!Tally = !rc.value<@Tally>
!Ranking = !rc.array<!Tally>

func.func @main(%arguments: !rc.array<!String>) -> i32 attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %count = rc.array.length %arguments : !rc.array<!String>
  %has_path = arith.cmpi eq, %count, %c2 : index
  cf.cond_br %has_path, ^run, ^usage

^usage:
  %usage = rc.constant "usage: word-count FILE\n" : !String
  %misused = call @fail(%usage) : (!String) -> i32
  return %misused : i32

^run:
  %path = rc.array.get %arguments[%c1] : !rc.array<!String>
  %opened = call @open_file(%path) : (!String) -> !Opened
  %counted = rc.match %opened : !Opened -> !Counted
  case @Ok(%file: !File) {
    %result = func.call @count_file(%file) : (!File) -> !Counted
    rc.yield %result : !Counted
  }
  case @Error(%errno: i32) {
    %error = rc.new value @Counted::@Error(%errno : i32)
    rc.yield %error : !Counted
  }
  %status = rc.match %counted : !Counted -> i32
  case @Ok(%counts: !Map, %total: i64) {
    %report = func.call @format_report(%counts, %total) : (!Map, i64) -> !String
    %written = func.call @finish(%report) : (!String) -> i32
    rc.yield %written : i32
  }
  case @Error(%errno: i32) {
    %verb = rc.constant "word-count: cannot read " : !String
    %failure = func.call @fail_with_errno(%verb, %path, %errno) : (!String, !String, i32) -> i32
    rc.yield %failure : i32
  }
  return %status : i32
}

//===----------------------------------------------------------------------===//
// Counting
//===----------------------------------------------------------------------===//

// The count of each word, and their total. A word may span chunks.
func.func private @count_file(%file: !File) -> !Counted attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %chunk_size = arith.constant 65536 : index
  %ok_tag = arith.constant 0 : index
  %nul = arith.constant 0 : i8
  %zero = arith.constant 0 : i64
  %hasher = rc.closure @hash_word : !Hash
  %equal = rc.closure @equal_words : !Equal
  %no_counts = call @map_new(%hasher, %equal) : (!Hash, !Equal) -> !Map
  %no_word = rc.constant "" : !String
  %blank = rc.array.new %chunk_size, %nul : !String
  cf.br ^read(%blank, %no_counts, %zero, %no_word : !String, !Map, i64, !String)

^read(%buffer: !String, %counts: !Map, %total: i64, %word: !String):
  %read = call @read_chunk(%file, %buffer) : (!File, !String) -> !Read
  %tag = rc.tag %read : !Read
  %is_ok = arith.cmpi eq, %tag, %ok_tag : index
  cf.cond_br %is_ok, ^got, ^failed

^got:
  %chunk = rc.field %read as @Ok[0] : !Read -> !String
  %length = rc.array.length %chunk : !String
  %at_end = arith.cmpi eq, %length, %c0 : index
  cf.cond_br %at_end, ^done, ^count

^count:
  %next:3 = call @count_chunk(%chunk, %counts, %total, %word)
      : (!String, !Map, i64, !String) -> (!Map, i64, !String)
  cf.br ^read(%chunk, %next#0, %next#1, %next#2 : !String, !Map, i64, !String)

^done:
  %last:3 = call @end_word(%counts, %total, %word) : (!Map, i64, !String) -> (!Map, i64, !String)
  %ok = rc.new value @Counted::@Ok(%last#0, %last#1 : !Map, i64)
  return %ok : !Counted

^failed:
  %errno = rc.field %read as @Error[0] : !Read -> i32
  %error = rc.new value @Counted::@Error(%errno : i32)
  return %error : !Counted
}

// Takes and returns the counts, their total, and the word that has begun.
func.func private @count_chunk(%chunk: !String, %old_counts: !Map {rc.owned}, %old_total: i64,
                               %old_word: !String {rc.owned}) -> (!Map, i64, !String)
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nul = arith.constant 0 : i8
  %length = rc.array.length %chunk : !String
  %new:3 = scf.for %i = %c0 to %length step %c1
      iter_args(%counts = %old_counts, %total = %old_total, %word = %old_word)
      -> (!Map, i64, !String) {
    %byte = rc.array.get %chunk[%i] : !String
    %letter = func.call @to_letter(%byte) : (i8) -> i8
    %is_letter = arith.cmpi ne, %letter, %nul : i8
    %next:3 = scf.if %is_letter -> (!Map, i64, !String) {
      %longer = rc.array.append %word, %letter : !String
      scf.yield %counts, %total, %longer : !Map, i64, !String
    } else {
      %ended:3 = func.call @end_word(%counts, %total, %word)
          : (!Map, i64, !String) -> (!Map, i64, !String)
      scf.yield %ended#0, %ended#1, %ended#2 : !Map, i64, !String
    }
    scf.yield %next#0, %next#1, %next#2 : !Map, i64, !String
  }
  return %new#0, %new#1, %new#2 : !Map, i64, !String
}

// %byte in lower case, or 0 if it is no part of a word.
func.func private @to_letter(%byte: i8) -> i8 attributes {rc.implicit} {
  %nul = arith.constant 0 : i8
  %case_bit = arith.constant 32 : i8
  %a = arith.constant 97 : i8
  %letters = arith.constant 26 : i8
  %lower = arith.ori %byte, %case_bit : i8
  %position = arith.subi %lower, %a : i8
  %is_letter = arith.cmpi ult, %position, %letters : i8
  %beyond_ascii = arith.minsi %byte, %nul : i8
  %result = arith.select %is_letter, %lower, %beyond_ascii : i8
  return %result : i8
}

// Counts %word, unless it is empty, and empties it. That reuses its memory, unless
// the map has kept it as a key.
func.func private @end_word(%counts: !Map {rc.owned}, %total: i64, %word: !String {rc.owned})
    -> (!Map, i64, !String) attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %length = rc.array.length %word : !String
  %is_empty = arith.cmpi eq, %length, %c0 : index
  %result:3 = scf.if %is_empty -> (!Map, i64, !String) {
    scf.yield %counts, %total, %word : !Map, i64, !String
  } else {
    %key = rc.box %word : !String
    %once = rc.box %one : i64
    %increment = rc.closure @increment : !Change
    %updated = func.call @map_update(%counts, %key, %once, %increment)
        : (!Map, !rc.any, !rc.any, !Change) -> !Map
    %more = arith.addi %total, %one : i64
    %emptied = rc.array.truncate %word, %c0 : !String
    scf.yield %updated, %more, %emptied : !Map, i64, !String
  }
  return %result#0, %result#1, %result#2 : !Map, i64, !String
}

// FNV-1a.
func.func private @hash_word(%key: !rc.any) -> i64 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %basis = arith.constant 0xCBF29CE484222325 : i64
  %prime = arith.constant 0x100000001B3 : i64
  %word = rc.unbox %key : !String
  %length = rc.array.length %word : !String
  %result = scf.for %i = %c0 to %length step %c1 iter_args(%hash = %basis) -> i64 {
    %byte = rc.array.get %word[%i] : !String
    %wide = arith.extui %byte : i8 to i64
    %mixed = arith.xori %hash, %wide : i64
    %next = arith.muli %mixed, %prime : i64
    scf.yield %next : i64
  }
  return %result : i64
}

func.func private @equal_words(%left: !rc.any, %right: !rc.any) -> i1 attributes {rc.implicit} {
  %zero = arith.constant 0 : i32
  %a = rc.unbox %left : !String
  %b = rc.unbox %right : !String
  %order = call @compare(%a, %b) : (!String, !String) -> i32
  %equal = arith.cmpi eq, %order, %zero : i32
  return %equal : i1
}

func.func private @compare(%a: !String, %b: !String) -> i32 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %n = rc.array.length %a : !String
  %m = rc.array.length %b : !String
  %order = rc.array.compare %a[%c0, %n], %b[%c0, %m] : !String
  return %order : i32
}

func.func private @increment(%value: !rc.any) -> !rc.any attributes {rc.implicit} {
  %one = arith.constant 1 : i64
  %count = rc.unbox %value : i64
  %more = arith.addi %count, %one : i64
  %boxed = rc.box %more : i64
  return %boxed : !rc.any
}

//===----------------------------------------------------------------------===//
// The report
//===----------------------------------------------------------------------===//

func.func private @format_report(%counts: !Map, %total: i64) -> !String attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nobody = rc.constant [] : !Ranking
  %initial = rc.box %nobody : !Ranking
  %rank = rc.closure @rank : !Visit
  %final = call @map_fold(%counts, %initial, %rank) : (!Map, !rc.any, !Visit) -> !rc.any
  %ranking = rc.unbox %final : !Ranking

  %size = call @map_size(%counts) : (!Map) -> index
  %distinct = arith.index_castui %size : index to i64
  %empty = rc.constant "" : !String
  %in_all = rc.constant "words in all" : !String
  %different = rc.constant "different words" : !String
  %first = call @append_line(%empty, %total, %in_all) : (!String, i64, !String) -> !String
  %second = call @append_line(%first, %distinct, %different) : (!String, i64, !String) -> !String
  %length = rc.array.length %ranking : !Ranking
  %report = scf.for %i = %c0 to %length step %c1 iter_args(%out = %second) -> !String {
    %tally = rc.array.get %ranking[%i] : !Ranking
    %word = rc.field %tally as @Tally[0] : !Tally -> !String
    %count = rc.field %tally as @Tally[1] : !Tally -> i64
    %next = func.call @append_line(%out, %count, %word) : (!String, i64, !String) -> !String
    scf.yield %next : !String
  }
  return %report : !String
}

// Inserts a word into a ranking, of which the first ten places are kept.
func.func private @rank(%state: !rc.any {rc.owned}, %key: !rc.any, %value: !rc.any) -> !rc.any
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %places = arith.constant 10 : index
  %old = rc.unbox %state : !Ranking
  %word = rc.unbox %key : !String
  %count = rc.unbox %value : i64
  %tally = rc.new value @Tally::@Tally(%word, %count : !String, i64)
  %last = rc.array.length %old : !Ranking
  %longer = rc.array.append %old, %tally : !Ranking
  cf.br ^climb(%longer, %last : !Ranking, index)

^climb(%ranking: !Ranking, %place: index):
  %is_first = arith.cmpi eq, %place, %c0 : index
  cf.cond_br %is_first, ^done, ^challenge

^challenge:
  %above = arith.subi %place, %c1 : index
  %rival = rc.array.get %ranking[%above] : !Ranking
  %wins = call @precedes(%tally, %rival) : (!Tally, !Tally) -> i1
  cf.cond_br %wins, ^swap, ^done

^swap:
  %lowered = rc.array.set %ranking[%place], %rival : !Ranking
  %swapped = rc.array.set %lowered[%above], %tally : !Ranking
  cf.br ^climb(%swapped, %above : !Ranking, index)

^done:
  %length = rc.array.length %ranking : !Ranking
  %kept = arith.minui %length, %places : index
  %new = rc.array.truncate %ranking, %kept : !Ranking
  %boxed = rc.box %new : !Ranking
  return %boxed : !rc.any
}

// The more frequent word comes first, and ties go by the order of the bytes.
func.func private @precedes(%a: !Tally, %b: !Tally) -> i1 attributes {rc.implicit} {
  %zero = arith.constant 0 : i32
  %a_count = rc.field %a as @Tally[1] : !Tally -> i64
  %b_count = rc.field %b as @Tally[1] : !Tally -> i64
  %is_tie = arith.cmpi eq, %a_count, %b_count : i64
  %result = scf.if %is_tie -> i1 {
    %a_word = rc.field %a as @Tally[0] : !Tally -> !String
    %b_word = rc.field %b as @Tally[0] : !Tally -> !String
    %order = func.call @compare(%a_word, %b_word) : (!String, !String) -> i32
    %is_earlier = arith.cmpi slt, %order, %zero : i32
    scf.yield %is_earlier : i1
  } else {
    %is_commoner = arith.cmpi ugt, %a_count, %b_count : i64
    scf.yield %is_commoner : i1
  }
  return %result : i1
}

func.func private @append_line(%out: !String {rc.owned}, %count: i64, %label: !String) -> !String
    attributes {rc.implicit} {
  %space = arith.constant 32 : i8
  %newline = arith.constant 10 : i8
  %counted = call @append_digits(%out, %count) : (!String, i64) -> !String
  %spaced = rc.array.append %counted, %space : !String
  %labelled = call @concat(%spaced, %label) : (!String, !String) -> !String
  %line = rc.array.append %labelled, %newline : !String
  return %line : !String
}

//===----------------------------------------------------------------------===//
// Strings
//===----------------------------------------------------------------------===//

func.func private @concat(%left: !String {rc.owned}, %right: !String) -> !String
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %end = rc.array.length %left : !String
  %length = rc.array.length %right : !String
  %both = rc.array.copy %left[%end], %right[%c0], %length : !String
  return %both : !String
}

// Appends %number in decimal, as unsigned.
func.func private @append_digits(%out: !String {rc.owned}, %number: i64) -> !String
    attributes {rc.implicit} {
  %c10 = arith.constant 10 : i64
  %zero_digit = arith.constant 48 : i8
  %has_more = arith.cmpi uge, %number, %c10 : i64
  %leading = scf.if %has_more -> !String {
    %tens = arith.divui %number, %c10 : i64
    %with_tens = func.call @append_digits(%out, %tens) : (!String, i64) -> !String
    scf.yield %with_tens : !String
  } else {
    scf.yield %out : !String
  }
  %units = arith.remui %number, %c10 : i64
  %narrow = arith.trunci %units : i64 to i8
  %digit = arith.addi %narrow, %zero_digit : i8
  %all = rc.array.append %leading, %digit : !String
  return %all : !String
}

//===----------------------------------------------------------------------===//
// Files
//===----------------------------------------------------------------------===//

func.func private @fopen(!String {rc.data}, !String {rc.data}) -> !llvm.ptr
func.func private @fread(memref<?xi8> {rc.data}, index, index, !llvm.ptr) -> index
func.func private @fwrite(!String {rc.data}, index, index, !llvm.ptr) -> index
func.func private @fflush(!llvm.ptr) -> i32
func.func private @ferror(!llvm.ptr) -> i32
func.func private @fclose(!llvm.ptr) -> i32
func.func private @fputs(!String {rc.data}, !llvm.ptr) -> i32
func.func private @perror(!String {rc.data})
func.func private @__errno_location() -> !llvm.ptr
llvm.mlir.global external @stdout() : !llvm.ptr
llvm.mlir.global external @stderr() : !llvm.ptr

func.func private @close_file(%file: !File) attributes {rc.implicit} {
  %stream = rc.field %file as @File[0] : !File -> !llvm.ptr
  %status = call @fclose(%stream) : (!llvm.ptr) -> i32
  return
}

func.func private @open_file(%path: !String) -> !Opened attributes {rc.implicit} {
  %nul = arith.constant 0 : i8
  %null = llvm.mlir.zero : !llvm.ptr
  %mode = rc.constant "rb" : !String
  %c_path = rc.array.append %path, %nul : !String
  %stream = call @fopen(%c_path, %mode) : (!String, !String) -> !llvm.ptr
  %failed = llvm.icmp "eq" %stream, %null : !llvm.ptr
  %result = scf.if %failed -> !Opened {
    %errno = func.call @get_errno() : () -> i32
    %error = rc.new value @Opened::@Error(%errno : i32)
    scf.yield %error : !Opened
  } else {
    %file = rc.new @File::@File(%stream : !llvm.ptr)
    %ok = rc.new value @Opened::@Ok(%file : !File)
    scf.yield %ok : !Opened
  }
  return %result : !Opened
}

// Overwrites %buffer with the next bytes of %file, and cuts it to those that it
// got. At the end of the file, there are none.
func.func private @read_chunk(%file: !File, %buffer: !String {rc.owned}) -> !Read
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %stream = rc.field %file as @File[0] : !File -> !llvm.ptr
  %room = rc.array.length %buffer : !String
  %filled, %view = rc.array.mutable_view %buffer : !String
  %got = call @fread(%view, %c1, %room, %stream) : (memref<?xi8>, index, index, !llvm.ptr) -> index
  %status = call @ferror(%stream) : (!llvm.ptr) -> i32
  %errno = call @get_errno() : () -> i32
  %failed = arith.cmpi ne, %status, %zero : i32
  %result = scf.if %failed -> !Read {
    %error = rc.new value @Read::@Error(%errno : i32)
    scf.yield %error : !Read
  } else {
    %chunk = rc.array.truncate %filled, %got : !String
    %ok = rc.new value @Read::@Ok(%chunk : !String)
    scf.yield %ok : !Read
  }
  return %result : !Read
}

// Writes %text to the standard output, and returns the exit status.
func.func private @finish(%text: !String) -> i32 attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %success = arith.constant 0 : i32
  %address = llvm.mlir.addressof @stdout : !llvm.ptr
  %stream = llvm.load %address : !llvm.ptr -> !llvm.ptr
  %length = rc.array.length %text : !String
  %written = call @fwrite(%text, %c1, %length, %stream)
      : (!String, index, index, !llvm.ptr) -> index
  %flushed = call @fflush(%stream) : (!llvm.ptr) -> i32
  %errno = call @get_errno() : () -> i32
  %error = call @ferror(%stream) : (!llvm.ptr) -> i32
  %failed = arith.cmpi ne, %error, %success : i32
  %status = scf.if %failed -> i32 {
    %verb = rc.constant "word-count: cannot write " : !String
    %object = rc.constant "the output" : !String
    %failure = func.call @fail_with_errno(%verb, %object, %errno) : (!String, !String, i32) -> i32
    scf.yield %failure : i32
  } else {
    scf.yield %success : i32
  }
  return %status : i32
}

// Prints %message, which a zero must follow, and returns the exit status.
func.func private @fail(%message: !String) -> i32 attributes {rc.implicit} {
  %failure = arith.constant 1 : i32
  %address = llvm.mlir.addressof @stderr : !llvm.ptr
  %stream = llvm.load %address : !llvm.ptr -> !llvm.ptr
  %status = call @fputs(%message, %stream) : (!String, !llvm.ptr) -> i32
  return %failure : i32
}

// Prints what could not be done and why, and returns the exit status.
func.func private @fail_with_errno(%verb: !String, %object: !String, %errno: i32) -> i32
    attributes {rc.implicit} {
  %nul = arith.constant 0 : i8
  %failure = arith.constant 1 : i32
  %message = call @concat(%verb, %object) : (!String, !String) -> !String
  %c_message = rc.array.append %message, %nul : !String
  %address = call @__errno_location() : () -> !llvm.ptr
  llvm.store %errno, %address : i32, !llvm.ptr
  call @perror(%c_message) : (!String) -> ()
  return %failure : i32
}

func.func private @get_errno() -> i32 attributes {rc.implicit} {
  %address = call @__errno_location() : () -> !llvm.ptr
  %errno = llvm.load %address : !llvm.ptr -> i32
  return %errno : i32
}
