// Parses a JSON file (RFC 8259), and prints it without white space.
//
//   pare run examples/json.mlir -- FILE
//
// Where the RFC leaves a choice, the parser refuses a byte order mark, a
// surrogate without its partner, and more than 512 levels of nesting. It keeps
// members that repeat a name, and every digit of a number.

!String = !rc.array<i8>

// A document lies inline in its array or object, so only those and strings take
// memory. A number is an Integer if it has at most 18 digits and nothing else but
// a sign. Any other stays as it was written.
!Json = !rc.value<@Json>
!Member = !rc.value<@Member>
!Elements = !rc.array<!Json>
!Members = !rc.array<!Member>
rc.type @Json {
  Null,
  False,
  True,
  Integer(i64),
  Decimal(!String),
  String(!String),
  Array(!Elements),
  Object(!Members)
}
rc.type @Member { Member(!String, !Json) }

// What was parsed and the position after it, or a message and the position of
// the error. This is a value and the messages are constants, so an error needs no
// memory. Each level that it passes frees what it had built.
rc.type @Result { Ok(!Json, index), Error(!String, index) }
!Result = !rc.value<@Result>

rc.type @File finalizer @close_file { File(!llvm.ptr) }
!File = !rc.ref<@File>

// Each of these errors is an errno.
rc.type @Opened { Ok(!File), Error(i32) }
rc.type @Read { Ok(!String), Error(i32) }
!Opened = !rc.value<@Opened>
!Read = !rc.value<@Read>

func.func @main(%arguments: !rc.array<!String>) -> i32 attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %count = rc.array.length %arguments : !rc.array<!String>
  %has_path = arith.cmpi eq, %count, %c2 : index
  cf.cond_br %has_path, ^run, ^usage

^usage:
  %usage = rc.constant "usage: json FILE\n" : !String
  %misused = call @fail(%usage) : (!String) -> i32
  return %misused : i32

^run:
  %path = rc.array.get %arguments[%c1] : !rc.array<!String>
  %opened = call @open_file(%path) : (!String) -> !Opened
  %read = rc.match %opened : !Opened -> !Read
  case @Ok(%file: !File) {
    %result = func.call @read_all(%file) : (!File) -> !Read
    rc.yield %result : !Read
  }
  case @Error(%errno: i32) {
    %error = rc.new value @Read::@Error(%errno : i32)
    rc.yield %error : !Read
  }
  %status = rc.match %read : !Read -> i32
  case @Ok(%text: !String) {
    %outcome = func.call @reformat(%path, %text) : (!String, !String) -> i32
    rc.yield %outcome : i32
  }
  case @Error(%errno: i32) {
    %verb = rc.constant "json: cannot read " : !String
    %failure = func.call @fail_with_errno(%verb, %path, %errno) : (!String, !String, i32) -> i32
    rc.yield %failure : i32
  }
  return %status : i32
}

func.func private @read_all(%file: !File) -> !Read attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %chunk_size = arith.constant 65536 : index
  %ok_tag = arith.constant 0 : index
  %nul = arith.constant 0 : i8
  %empty = rc.constant "" : !String
  %blank = rc.array.new %chunk_size, %nul : !String
  cf.br ^read(%empty, %blank : !String, !String)

^read(%text: !String, %buffer: !String):
  %read = call @read_chunk(%file, %buffer) : (!File, !String) -> !Read
  %tag = rc.tag %read : !Read
  %is_ok = arith.cmpi eq, %tag, %ok_tag : index
  cf.cond_br %is_ok, ^got, ^return(%read : !Read)

^got:
  %chunk = rc.field %read as @Ok[0] : !Read -> !String
  %length = rc.array.length %chunk : !String
  %so_far = rc.array.length %text : !String
  %is_first = arith.cmpi eq, %so_far, %c0 : index
  // Only a file that can be read has a size to trust. A directory has any.
  %roomy = scf.if %is_first -> !String {
    %size = func.call @guess_size(%file) : (!File) -> index
    %reserved = rc.array.reserve %text, %size : !String
    scf.yield %reserved : !String
  } else {
    scf.yield %text : !String
  }
  %longer = call @concat(%roomy, %chunk) : (!String, !String) -> !String
  %at_end = arith.cmpi eq, %length, %c0 : index
  cf.cond_br %at_end, ^done, ^read(%longer, %chunk : !String, !String)

^done:
  %ok = rc.new value @Read::@Ok(%longer : !String)
  cf.br ^return(%ok : !Read)

^return(%result: !Read):
  return %result : !Read
}

// Prints the document in %text or its first error, and returns the exit status.
func.func private @reformat(%path: !String, %text: !String) -> i32 attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %newline = arith.constant 10 : i8
  %parsed = call @parse_document(%text) : (!String) -> !Result
  %status = rc.match %parsed : !Result -> i32
  case @Ok(%json: !Json, %length: index) {
    // Nothing is printed longer than it was written.
    %room = arith.addi %length, %c1 : index
    %empty = rc.constant "" : !String
    %out = rc.array.reserve %empty, %room : !String
    %printed = func.call @print_value(%out, %json) : (!String, !Json) -> !String
    %line = rc.array.append %printed, %newline : !String
    %written = func.call @finish(%line) : (!String) -> i32
    rc.yield %written : i32
  }
  case @Error(%message: !String, %at: index) {
    %line, %column = func.call @locate(%text, %at) : (!String, index) -> (i64, i64)
    %colon = rc.constant ":" : !String
    %label = rc.constant ": error: " : !String
    %end = rc.constant "\n\00" : !String
    %0 = func.call @concat(%path, %colon) : (!String, !String) -> !String
    %1 = func.call @append_digits(%0, %line) : (!String, i64) -> !String
    %2 = func.call @concat(%1, %colon) : (!String, !String) -> !String
    %3 = func.call @append_digits(%2, %column) : (!String, i64) -> !String
    %4 = func.call @concat(%3, %label) : (!String, !String) -> !String
    %5 = func.call @concat(%4, %message) : (!String, !String) -> !String
    %6 = func.call @concat(%5, %end) : (!String, !String) -> !String
    %failure = func.call @fail(%6) : (!String) -> i32
    rc.yield %failure : i32
  }
  return %status : i32
}

// The line and the column of a position. Both start at 1, and columns are bytes.
func.func private @locate(%text: !String, %at: index) -> (i64, i64) attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i64
  %newline = arith.constant 10 : i8
  %place:2 = scf.for %i = %c0 to %at step %c1
      iter_args(%line = %one, %column = %one) -> (i64, i64) {
    %byte = rc.array.get %text[%i] : !String
    %ends_line = arith.cmpi eq, %byte, %newline : i8
    %below = arith.addi %line, %one : i64
    %right = arith.addi %column, %one : i64
    %next_line = arith.select %ends_line, %below, %line : i64
    %next_column = arith.select %ends_line, %one, %right : i64
    scf.yield %next_line, %next_column : i64, i64
  }
  return %place#0, %place#1 : i64, i64
}

//===----------------------------------------------------------------------===//
// Parsing values
//===----------------------------------------------------------------------===//

func.func private @parse_document(%text: !String) -> !Result attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %levels = arith.constant 512 : index
  %parsed = call @parse_value(%text, %c0, %levels) : (!String, index, index) -> !Result
  %result = rc.match %parsed : !Result -> !Result
  case @Ok(%json: !Json, %after: index) {
    %end = func.call @skip_space(%text, %after) : (!String, index) -> index
    %length = rc.array.length %text : !String
    %is_all = arith.cmpi eq, %end, %length : index
    %checked = scf.if %is_all -> !Result {
      %ok = rc.new value @Result::@Ok(%json, %end : !Json, index)
      scf.yield %ok : !Result
    } else {
      %message = rc.constant "expected the end of the file" : !String
      %error = rc.new value @Result::@Error(%message, %end : !String, index)
      scf.yield %error : !Result
    }
    rc.yield %checked : !Result
  }
  default { rc.yield %parsed : !Result }
  return %result : !Result
}

// White space may come first. Arrays and objects may nest %levels deep.
func.func private @parse_value(%text: !String, %from: index, %levels: index) -> !Result
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %at = call @skip_space(%text, %from) : (!String, index) -> index
  %first = call @peek(%text, %at) : (!String, index) -> i32
  %inside = arith.addi %at, %c1 : index
  %fewer = arith.subi %levels, %c1 : index
  %may_nest = arith.cmpi ne, %levels, %c0 : index
  cf.switch %first : i32, [
    default: ^number,
    34: ^string,   // "
    91: ^bracket,  // [
    102: ^false,   // f
    110: ^null,    // n
    116: ^true,    // t
    123: ^brace    // {
  ]

^number:
  %number = call @parse_number(%text, %at) : (!String, index) -> !Result
  return %number : !Result

^string:
  %string = call @parse_string(%text, %inside) : (!String, index) -> !Result
  return %string : !Result

^bracket:
  cf.cond_br %may_nest, ^array, ^too_deep
^array:
  %array = call @parse_array(%text, %inside, %fewer) : (!String, index, index) -> !Result
  return %array : !Result

^brace:
  cf.cond_br %may_nest, ^object, ^too_deep
^object:
  %object = call @parse_object(%text, %inside, %fewer) : (!String, index, index) -> !Result
  return %object : !Result

^false:
  %false_word = rc.constant "false" : !String
  %false = rc.new value @Json::@False
  cf.br ^keyword(%false_word, %false : !String, !Json)
^null:
  %null_word = rc.constant "null" : !String
  %null = rc.new value @Json::@Null
  cf.br ^keyword(%null_word, %null : !String, !Json)
^true:
  %true_word = rc.constant "true" : !String
  %true = rc.new value @Json::@True
  cf.br ^keyword(%true_word, %true : !String, !Json)

^keyword(%word: !String, %meaning: !Json):
  %is_there = call @has_at(%text, %at, %word) : (!String, index, !String) -> i1
  %no_value = rc.constant "expected a value" : !String
  cf.cond_br %is_there, ^known, ^error(%no_value : !String)
^known:
  %length = rc.array.length %word : !String
  %after = arith.addi %at, %length : index
  %ok = rc.new value @Result::@Ok(%meaning, %after : !Json, index)
  return %ok : !Result

^too_deep:
  %too_deep = rc.constant "nested too deeply" : !String
  cf.br ^error(%too_deep : !String)

^error(%message: !String):
  %error = rc.new value @Result::@Error(%message, %at : !String, index)
  return %error : !Result
}

// Starts after the opening bracket.
func.func private @parse_array(%text: !String, %from: index, %levels: index) -> !Result
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %bracket = arith.constant 93 : i32
  %none = rc.constant [] : !Elements
  %start = call @skip_space(%text, %from) : (!String, index) -> index
  %first = call @peek(%text, %start) : (!String, index) -> i32
  %is_empty = arith.cmpi eq, %first, %bracket : i32
  cf.cond_br %is_empty, ^close(%none, %start : !Elements, index),
                        ^element(%none, %start : !Elements, index)

^element(%elements: !Elements, %at: index):
  %parsed = call @parse_value(%text, %at, %levels) : (!String, index, index) -> !Result
  %is_ok = call @is_ok(%parsed) : (!Result) -> i1
  cf.cond_br %is_ok, ^separator, ^propagate

^separator:
  %element = rc.field %parsed as @Ok[0] : !Result -> !Json
  %after = rc.field %parsed as @Ok[1] : !Result -> index
  %more = rc.array.append %elements, %element : !Elements
  %mark_at = call @skip_space(%text, %after) : (!String, index) -> index
  %mark = call @peek(%text, %mark_at) : (!String, index) -> i32
  %next = arith.addi %mark_at, %c1 : index
  cf.switch %mark : i32, [
    default: ^error,
    44: ^element(%more, %next : !Elements, index),  // ,
    93: ^close(%more, %mark_at : !Elements, index)  // ]
  ]

^close(%all: !Elements, %last: index):
  %end = arith.addi %last, %c1 : index
  %array = rc.new value @Json::@Array(%all : !Elements)
  %ok = rc.new value @Result::@Ok(%array, %end : !Json, index)
  return %ok : !Result

^error:
  %message = rc.constant "expected ',' or ']'" : !String
  %error = rc.new value @Result::@Error(%message, %mark_at : !String, index)
  return %error : !Result

^propagate:
  return %parsed : !Result
}

// Starts after the opening brace.
func.func private @parse_object(%text: !String, %from: index, %levels: index) -> !Result
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %quote = arith.constant 34 : i32
  %colon = arith.constant 58 : i32
  %brace = arith.constant 125 : i32
  %no_name = rc.constant "expected a name in quotes" : !String
  %no_colon = rc.constant "expected ':'" : !String
  %no_separator = rc.constant "expected ',' or '}'" : !String
  %none = rc.constant [] : !Members
  %start = call @skip_space(%text, %from) : (!String, index) -> index
  %first = call @peek(%text, %start) : (!String, index) -> i32
  %is_empty = arith.cmpi eq, %first, %brace : i32
  cf.cond_br %is_empty, ^close(%none, %start : !Members, index),
                        ^member(%none, %start : !Members, index)

^member(%members: !Members, %at: index):
  %quote_at = call @skip_space(%text, %at) : (!String, index) -> index
  %opener = call @peek(%text, %quote_at) : (!String, index) -> i32
  %has_name = arith.cmpi eq, %opener, %quote : i32
  cf.cond_br %has_name, ^name, ^error(%no_name, %quote_at : !String, index)

^name:
  %name_at = arith.addi %quote_at, %c1 : index
  %parsed_name = call @parse_string(%text, %name_at) : (!String, index) -> !Result
  %name_is_ok = call @is_ok(%parsed_name) : (!Result) -> i1
  cf.cond_br %name_is_ok, ^colon, ^propagate(%parsed_name : !Result)

^colon:
  %string = rc.field %parsed_name as @Ok[0] : !Result -> !Json
  %name = rc.field %string as @String[0] : !Json -> !String
  %after_name = rc.field %parsed_name as @Ok[1] : !Result -> index
  %colon_at = call @skip_space(%text, %after_name) : (!String, index) -> index
  %joiner = call @peek(%text, %colon_at) : (!String, index) -> i32
  %has_colon = arith.cmpi eq, %joiner, %colon : i32
  cf.cond_br %has_colon, ^value, ^error(%no_colon, %colon_at : !String, index)

^value:
  %value_at = arith.addi %colon_at, %c1 : index
  %parsed = call @parse_value(%text, %value_at, %levels) : (!String, index, index) -> !Result
  %is_ok = call @is_ok(%parsed) : (!Result) -> i1
  cf.cond_br %is_ok, ^separator, ^propagate(%parsed : !Result)

^separator:
  %value = rc.field %parsed as @Ok[0] : !Result -> !Json
  %after = rc.field %parsed as @Ok[1] : !Result -> index
  %member = rc.new value @Member::@Member(%name, %value : !String, !Json)
  %more = rc.array.append %members, %member : !Members
  %mark_at = call @skip_space(%text, %after) : (!String, index) -> index
  %mark = call @peek(%text, %mark_at) : (!String, index) -> i32
  %next = arith.addi %mark_at, %c1 : index
  cf.switch %mark : i32, [
    default: ^error(%no_separator, %mark_at : !String, index),
    44: ^member(%more, %next : !Members, index),    // ,
    125: ^close(%more, %mark_at : !Members, index)  // }
  ]

^close(%all: !Members, %last: index):
  %end = arith.addi %last, %c1 : index
  %object = rc.new value @Json::@Object(%all : !Members)
  %ok = rc.new value @Result::@Ok(%object, %end : !Json, index)
  return %ok : !Result

^error(%message: !String, %where: index):
  %error = rc.new value @Result::@Error(%message, %where : !String, index)
  return %error : !Result

^propagate(%failure: !Result):
  return %failure : !Result
}

func.func private @is_ok(%result: !Result) -> i1 attributes {rc.implicit} {
  %ok_tag = arith.constant 0 : index
  %tag = rc.tag %result : !Result
  %is_ok = arith.cmpi eq, %tag, %ok_tag : index
  return %is_ok : i1
}

//===----------------------------------------------------------------------===//
// Parsing numbers
//===----------------------------------------------------------------------===//

// -? (0 | [1-9][0-9]*) (. [0-9]+)? ([eE] [+-]? [0-9]+)?
func.func private @parse_number(%text: !String, %at: index) -> !Result attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %most_digits = arith.constant 18 : index
  %zero = arith.constant 0 : i64
  %minus = arith.constant 45 : i32
  %point = arith.constant 46 : i32
  %zero_digit = arith.constant 48 : i32
  %no_value = rc.constant "expected a value" : !String
  %no_digit = rc.constant "expected a digit" : !String
  %leading_zero = rc.constant "a number cannot have a leading zero" : !String
  %first = call @peek(%text, %at) : (!String, index) -> i32
  %is_negative = arith.cmpi eq, %first, %minus : i32
  %sign_length = arith.index_castui %is_negative : i1 to index
  %whole_at = arith.addi %at, %sign_length : index
  %whole_end, %magnitude = call @scan_digits(%text, %whole_at) : (!String, index) -> (index, i64)
  %digits = arith.subi %whole_end, %whole_at : index
  %has_digits = arith.cmpi ne, %digits, %c0 : index
  cf.cond_br %has_digits, ^whole, ^no_digits

^no_digits:
  %missing = arith.select %is_negative, %no_digit, %no_value : !String
  cf.br ^error(%missing, %whole_at : !String, index)

^whole:
  %leader = call @peek(%text, %whole_at) : (!String, index) -> i32
  %starts_with_zero = arith.cmpi eq, %leader, %zero_digit : i32
  %has_several = arith.cmpi ugt, %digits, %c1 : index
  %is_padded = arith.andi %starts_with_zero, %has_several : i1
  cf.cond_br %is_padded, ^error(%leading_zero, %whole_at : !String, index), ^after_whole

^after_whole:
  %follower = call @peek(%text, %whole_end) : (!String, index) -> i32
  %has_fraction = arith.cmpi eq, %follower, %point : i32
  cf.cond_br %has_fraction, ^fraction, ^after_fraction(%whole_end : index)

^fraction:
  %fraction_at = arith.addi %whole_end, %c1 : index
  %fraction:2 = call @scan_digits(%text, %fraction_at) : (!String, index) -> (index, i64)
  %fraction_is_empty = arith.cmpi eq, %fraction#0, %fraction_at : index
  cf.cond_br %fraction_is_empty, ^error(%no_digit, %fraction_at : !String, index),
                                 ^after_fraction(%fraction#0 : index)

^after_fraction(%mark_at: index):
  %mark = call @peek(%text, %mark_at) : (!String, index) -> i32
  cf.switch %mark : i32, [
    default: ^classify,
    69: ^exponent_sign,  // E
    101: ^exponent_sign  // e
  ]

^exponent_sign:
  %sign_at = arith.addi %mark_at, %c1 : index
  %after_sign = arith.addi %sign_at, %c1 : index
  %sign = call @peek(%text, %sign_at) : (!String, index) -> i32
  cf.switch %sign : i32, [
    default: ^exponent(%sign_at : index),
    43: ^exponent(%after_sign : index),  // +
    45: ^exponent(%after_sign : index)   // -
  ]

^exponent(%exponent_at: index):
  %exponent:2 = call @scan_digits(%text, %exponent_at) : (!String, index) -> (index, i64)
  %exponent_is_empty = arith.cmpi eq, %exponent#0, %exponent_at : index
  cf.cond_br %exponent_is_empty, ^error(%no_digit, %exponent_at : !String, index),
                                 ^decimal(%exponent#0 : index)

^classify:
  // An i64 would lose the sign of -0.
  %is_minus_zero = arith.andi %is_negative, %starts_with_zero : i1
  %is_long = arith.cmpi ugt, %digits, %most_digits : index
  %does_not_fit = arith.ori %is_minus_zero, %is_long : i1
  %is_decimal = arith.ori %has_fraction, %does_not_fit : i1
  cf.cond_br %is_decimal, ^decimal(%mark_at : index), ^integer

^integer:
  %negated = arith.subi %zero, %magnitude : i64
  %signed = arith.select %is_negative, %negated, %magnitude : i64
  %integer = rc.new value @Json::@Integer(%signed : i64)
  %integer_ok = rc.new value @Result::@Ok(%integer, %whole_end : !Json, index)
  return %integer_ok : !Result

^decimal(%end: index):
  %empty = rc.constant "" : !String
  %written = call @append_range(%empty, %text, %at, %end)
      : (!String, !String, index, index) -> !String
  %decimal = rc.new value @Json::@Decimal(%written : !String)
  %decimal_ok = rc.new value @Result::@Ok(%decimal, %end : !Json, index)
  return %decimal_ok : !Result

^error(%message: !String, %where: index):
  %error = rc.new value @Result::@Error(%message, %where : !String, index)
  return %error : !Result
}

// The end of a run of digits, and their value, which may have wrapped.
func.func private @scan_digits(%text: !String, %from: index) -> (index, i64)
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %zero_digit = arith.constant 48 : i32
  cf.br ^scan(%from, %zero : index, i64)

^scan(%at: index, %value: i64):
  %byte = call @peek(%text, %at) : (!String, index) -> i32
  %offset = arith.subi %byte, %zero_digit : i32
  %digit = arith.extui %offset : i32 to i64
  %is_digit = arith.cmpi ult, %digit, %ten : i64
  cf.cond_br %is_digit, ^digit, ^done

^digit:
  %next = arith.addi %at, %c1 : index
  %tens = arith.muli %value, %ten : i64
  %sum = arith.addi %tens, %digit : i64
  cf.br ^scan(%next, %sum : index, i64)

^done:
  return %at, %value : index, i64
}

//===----------------------------------------------------------------------===//
// Parsing strings
//===----------------------------------------------------------------------===//

// Starts after the opening quote. It copies whole runs between escapes, so most
// strings are allocated once.
func.func private @parse_string(%text: !String, %from: index) -> !Result attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i32
  %empty = rc.constant "" : !String
  %unclosed = rc.constant "the string is not closed" : !String
  cf.br ^run(%empty, %from : !String, index)

^run(%before: !String, %start: index):
  %stop = call @skip_plain(%text, %start) : (!String, index) -> index
  %decoded = call @append_range(%before, %text, %start, %stop)
      : (!String, !String, index, index) -> !String
  %byte = call @peek(%text, %stop) : (!String, index) -> i32
  cf.switch %byte : i32, [
    default: ^forbidden,
    -1: ^error(%unclosed : !String),
    34: ^close,  // "
    92: ^escape  // backslash
  ]

^close:
  %end = arith.addi %stop, %c1 : index
  %string = rc.new value @Json::@String(%decoded : !String)
  %ok = rc.new value @Result::@Ok(%string, %end : !Json, index)
  return %ok : !Result

^escape:
  %code, %after = call @decode_escape(%text, %stop) : (!String, index) -> (i32, index)
  %bad_escape = rc.constant "invalid escape" : !String
  %is_escape = arith.cmpi ne, %after, %stop : index
  cf.cond_br %is_escape, ^code, ^error(%bad_escape : !String)

^code:
  %is_lone = call @is_surrogate(%code) : (i32) -> i1
  %lone = rc.constant "unpaired surrogate" : !String
  cf.cond_br %is_lone, ^error(%lone : !String), ^encode

^encode:
  %longer = call @append_utf8(%decoded, %code) : (!String, i32) -> !String
  cf.br ^run(%longer, %after : !String, index)

^forbidden:
  %is_control = arith.cmpi ult, %byte, %space : i32
  %control = rc.constant "a control character must be escaped" : !String
  %bad_utf8 = rc.constant "invalid UTF-8" : !String
  %reason = arith.select %is_control, %control, %bad_utf8 : !String
  cf.br ^error(%reason : !String)

^error(%message: !String):
  %error = rc.new value @Result::@Error(%message, %stop : !String, index)
  return %error : !Result
}

// The end of a run of characters that stand for themselves in a string.
func.func private @skip_plain(%text: !String, %from: index) -> index attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %last_ascii = arith.constant 127 : i32
  cf.br ^scan(%from : index)

^scan(%at: index):
  %byte = call @peek(%text, %at) : (!String, index) -> i32
  %is_special = call @needs_escape(%byte) : (i32) -> i1
  cf.cond_br %is_special, ^done, ^plain

^plain:
  %next = arith.addi %at, %c1 : index
  %is_ascii = arith.cmpi sle, %byte, %last_ascii : i32
  cf.cond_br %is_ascii, ^scan(%next : index), ^multibyte

^multibyte:
  %after = call @skip_utf8(%text, %at) : (!String, index) -> index
  %is_valid = arith.cmpi ne, %after, %at : index
  cf.cond_br %is_valid, ^scan(%after : index), ^done

^done:
  return %at : index
}

// This holds for the end of the text too.
func.func private @needs_escape(%byte: i32) -> i1 attributes {rc.implicit} {
  %space = arith.constant 32 : i32
  %quote = arith.constant 34 : i32
  %backslash = arith.constant 92 : i32
  %is_control = arith.cmpi slt, %byte, %space : i32
  %is_quote = arith.cmpi eq, %byte, %quote : i32
  %is_backslash = arith.cmpi eq, %byte, %backslash : i32
  %is_mark = arith.ori %is_quote, %is_backslash : i1
  %result = arith.ori %is_control, %is_mark : i1
  return %result : i1
}

// The end of the character of several bytes at %at, or %at if it is invalid.
func.func private @skip_utf8(%text: !String, %at: index) -> index attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : i32
  %c24 = arith.constant 24 : i32
  %all_ones = arith.constant -1 : i32
  %low_seven = arith.constant 0x7F : i32
  %low_six = arith.constant 0x3F : i32
  %continuation = arith.constant 0x80 : i32
  %last_code = arith.constant 0x10FFFF : i32
  // The first byte starts with as many ones as the character has bytes.
  %first = call @peek(%text, %at) : (!String, index) -> i32
  %at_top = arith.shli %first, %c24 : i32
  %inverted = arith.xori %at_top, %all_ones : i32
  %ones = math.ctlz %inverted : i32
  %length = arith.index_castui %ones : i32 to index
  %end = arith.addi %at, %length : index
  %payload_mask = arith.shrui %low_seven, %ones : i32
  %payload = arith.andi %first, %payload_mask : i32
  %second = arith.addi %at, %c1 : index
  cf.br ^decode(%second, %payload : index, i32)

^decode(%i: index, %code: i32):
  %has_more = arith.cmpi ult, %i, %end : index
  cf.cond_br %has_more, ^continue, ^check

^continue:
  %byte = call @peek(%text, %i) : (!String, index) -> i32
  %bits = arith.xori %byte, %continuation : i32
  %continues = arith.cmpi ule, %bits, %low_six : i32
  %shifted = arith.shli %code, %c6 : i32
  %longer = arith.ori %shifted, %bits : i32
  %next = arith.addi %i, %c1 : index
  cf.cond_br %continues, ^decode(%next, %longer : index, i32), ^return(%at : index)

^check:
  // Only the shortest encoding of a code is valid.
  %needed = call @utf8_length(%code) : (i32) -> i32
  %is_shortest = arith.cmpi eq, %needed, %ones : i32
  %is_beyond = arith.cmpi ugt, %code, %last_code : i32
  %is_surrogate = call @is_surrogate(%code) : (i32) -> i1
  %is_ascii = arith.cmpi ule, %code, %low_seven : i32
  %is_no_character = arith.ori %is_beyond, %is_surrogate : i1
  %is_misplaced = arith.ori %is_no_character, %is_ascii : i1
  %unless_long = arith.select %is_shortest, %end, %at : index
  %checked = arith.select %is_misplaced, %at, %unless_long : index
  cf.br ^return(%checked : index)

^return(%result: index):
  return %result : index
}

// The code that the escape at %at stands for, and its end. That is %at if it is
// invalid. The two halves of a surrogate pair are one escape.
func.func private @decode_escape(%text: !String, %at: index) -> (i32, index)
    attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0 : i32
  %backspace = arith.constant 8 : i32
  %tab = arith.constant 9 : i32
  %newline = arith.constant 10 : i32
  %form_feed = arith.constant 12 : i32
  %return = arith.constant 13 : i32
  %first_high = arith.constant 0xD800 : i32
  %first_low = arith.constant 0xDC00 : i32
  %halves = arith.constant 0x400 : i32
  %first_paired = arith.constant 0x10000 : i32
  %letter_at = arith.addi %at, %c1 : index
  %letter = call @peek(%text, %letter_at) : (!String, index) -> i32
  cf.switch %letter : i32, [
    default: ^invalid,
    34: ^short(%letter : i32),      // "
    47: ^short(%letter : i32),      // /
    92: ^short(%letter : i32),      // backslash
    98: ^short(%backspace : i32),   // b
    102: ^short(%form_feed : i32),  // f
    110: ^short(%newline : i32),    // n
    114: ^short(%return : i32),     // r
    116: ^short(%tab : i32),        // t
    117: ^unit                      // u
  ]

^short(%code: i32):
  %short_end = arith.addi %at, %c2 : index
  return %code, %short_end : i32, index

^unit:
  %unit = call @decode_unit(%text, %at) : (!String, index) -> i32
  %unit_end = arith.addi %at, %c6 : index
  %is_unit = arith.cmpi sge, %unit, %zero : i32
  cf.cond_br %is_unit, ^first_half, ^invalid

^first_half:
  %high = arith.subi %unit, %first_high : i32
  %is_high = arith.cmpi ult, %high, %halves : i32
  cf.cond_br %is_high, ^second_half, ^single

^second_half:
  %partner = call @decode_unit(%text, %unit_end) : (!String, index) -> i32
  %low = arith.subi %partner, %first_low : i32
  %is_low = arith.cmpi ult, %low, %halves : i32
  cf.cond_br %is_low, ^pair, ^single

^pair:
  %upper = arith.muli %high, %halves : i32
  %offset = arith.addi %upper, %low : i32
  %paired = arith.addi %first_paired, %offset : i32
  %pair_end = arith.addi %unit_end, %c6 : index
  return %paired, %pair_end : i32, index

^single:
  return %unit, %unit_end : i32, index

^invalid:
  return %zero, %at : i32, index
}

// The number in the \uXXXX at %at, or a negative one if there is none.
func.func private @decode_unit(%text: !String, %at: index) -> i32 attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c4 = arith.constant 4 : i32
  %zero = arith.constant 0 : i32
  %invalid = arith.constant -1 : i32
  %prefix = rc.constant "\\u" : !String
  %has_prefix = call @has_at(%text, %at, %prefix) : (!String, index, !String) -> i1
  %initial = arith.select %has_prefix, %zero, %invalid : i32
  %result = scf.for %i = %c2 to %c6 step %c1 iter_args(%unit = %initial) -> i32 {
    %digit_at = arith.addi %at, %i : index
    %byte = func.call @peek(%text, %digit_at) : (!String, index) -> i32
    %digit = func.call @hex_value(%byte) : (i32) -> i32
    %shifted = arith.shli %unit, %c4 : i32
    %next = arith.ori %shifted, %digit : i32
    scf.yield %next : i32
  }
  return %result : i32
}

// The value of a hexadecimal digit, or -1.
func.func private @hex_value(%byte: i32) -> i32 attributes {rc.implicit} {
  %invalid = arith.constant -1 : i32
  %c6 = arith.constant 6 : i32
  %c10 = arith.constant 10 : i32
  %case_bit = arith.constant 32 : i32
  %zero_digit = arith.constant 48 : i32
  %a = arith.constant 97 : i32
  %digit = arith.subi %byte, %zero_digit : i32
  %is_digit = arith.cmpi ult, %digit, %c10 : i32
  %lower = arith.ori %byte, %case_bit : i32
  %letter = arith.subi %lower, %a : i32
  %is_letter = arith.cmpi ult, %letter, %c6 : i32
  %letter_value = arith.addi %letter, %c10 : i32
  %otherwise = arith.select %is_letter, %letter_value, %invalid : i32
  %value = arith.select %is_digit, %digit, %otherwise : i32
  return %value : i32
}

func.func private @is_surrogate(%code: i32) -> i1 attributes {rc.implicit} {
  %first = arith.constant 0xD800 : i32
  %count = arith.constant 0x800 : i32
  %offset = arith.subi %code, %first : i32
  %result = arith.cmpi ult, %offset, %count : i32
  return %result : i1
}

func.func private @utf8_length(%code: i32) -> i32 attributes {rc.implicit} {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %first_of_two = arith.constant 0x80 : i32
  %first_of_three = arith.constant 0x800 : i32
  %first_of_four = arith.constant 0x10000 : i32
  %fits_one = arith.cmpi ult, %code, %first_of_two : i32
  %fits_two = arith.cmpi ult, %code, %first_of_three : i32
  %fits_three = arith.cmpi ult, %code, %first_of_four : i32
  %above_two = arith.select %fits_three, %c3, %c4 : i32
  %above_one = arith.select %fits_two, %c2, %above_two : i32
  %length = arith.select %fits_one, %c1, %above_one : i32
  return %length : i32
}

func.func private @append_utf8(%out: !String {rc.owned}, %code: i32) -> !String
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c6 = arith.constant 6 : i32
  %low_six = arith.constant 0x3F : i8
  %continuation = arith.constant 0x80 : i8
  // The leading bits of the first byte, by the number of bytes that follow it.
  %markers = rc.constant "\00\C0\E0\F0" : !String
  %length = call @utf8_length(%code) : (i32) -> i32
  %following = arith.subi %length, %c1 : i32
  %marker_at = arith.index_castui %following : i32 to index
  %marker = rc.array.get %markers[%marker_at] : !String
  %top_shift = arith.muli %following, %c6 : i32
  %top = arith.shrui %code, %top_shift : i32
  %top_bits = arith.trunci %top : i32 to i8
  %first = arith.ori %marker, %top_bits : i8
  %begun = rc.array.append %out, %first : !String
  cf.br ^next(%begun, %top_shift : !String, i32)

^next(%so_far: !String, %bits_left: i32):
  %is_done = arith.cmpi eq, %bits_left, %c0 : i32
  cf.cond_br %is_done, ^done, ^continue

^continue:
  %shift = arith.subi %bits_left, %c6 : i32
  %shifted = arith.shrui %code, %shift : i32
  %narrow = arith.trunci %shifted : i32 to i8
  %bits = arith.andi %narrow, %low_six : i8
  %byte = arith.ori %continuation, %bits : i8
  %longer = rc.array.append %so_far, %byte : !String
  cf.br ^next(%longer, %shift : !String, i32)

^done:
  return %so_far : !String
}

//===----------------------------------------------------------------------===//
// Looking at the text
//===----------------------------------------------------------------------===//

// The byte at %at, from 0 to 255, or -1 past the end.
func.func private @peek(%text: !String, %at: index) -> i32 attributes {rc.implicit} {
  %length = rc.array.length %text : !String
  %is_inside = arith.cmpi ult, %at, %length : index
  %result = scf.if %is_inside -> i32 {
    %byte = rc.array.get %text[%at] : !String
    %wide = arith.extui %byte : i8 to i32
    scf.yield %wide : i32
  } else {
    %end = arith.constant -1 : i32
    scf.yield %end : i32
  }
  return %result : i32
}

func.func private @has_at(%text: !String, %at: index, %word: !String) -> i1
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %length = rc.array.length %text : !String
  %wanted = rc.array.length %word : !String
  %left = arith.subi %length, %at : index
  %available = arith.minui %wanted, %left : index
  %order = rc.array.compare %text[%at, %available], %word[%c0, %wanted] : !String
  %result = arith.cmpi eq, %order, %zero : i32
  return %result : i1
}

func.func private @skip_space(%text: !String, %from: index) -> index attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  cf.br ^scan(%from : index)

^scan(%at: index):
  %byte = call @peek(%text, %at) : (!String, index) -> i32
  %next = arith.addi %at, %c1 : index
  cf.switch %byte : i32, [
    default: ^done,
    9: ^scan(%next : index),   // tab
    10: ^scan(%next : index),  // line feed
    13: ^scan(%next : index),  // carriage return
    32: ^scan(%next : index)   // space
  ]

^done:
  return %at : index
}

func.func private @append_range(%out: !String {rc.owned}, %text: !String, %from: index, %to: index)
    -> !String attributes {rc.implicit} {
  %end = rc.array.length %out : !String
  %length = arith.subi %to, %from : index
  %longer = rc.array.copy %out[%end], %text[%from], %length : !String
  return %longer : !String
}

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

// Each printer appends to %out.
func.func private @print_value(%out: !String {rc.owned}, %json: !Json) -> !String
    attributes {rc.implicit} {
  %result = rc.match %json : !Json -> !String
  case @Null {
    %word = rc.constant "null" : !String
    %printed = func.call @concat(%out, %word) : (!String, !String) -> !String
    rc.yield %printed : !String
  }
  case @False {
    %word = rc.constant "false" : !String
    %printed = func.call @concat(%out, %word) : (!String, !String) -> !String
    rc.yield %printed : !String
  }
  case @True {
    %word = rc.constant "true" : !String
    %printed = func.call @concat(%out, %word) : (!String, !String) -> !String
    rc.yield %printed : !String
  }
  case @Integer(%number: i64) {
    %zero = arith.constant 0 : i64
    %minus = arith.constant 45 : i8
    %is_negative = arith.cmpi slt, %number, %zero : i64
    %signed = func.call @append_if(%out, %is_negative, %minus) : (!String, i1, i8) -> !String
    %magnitude = math.absi %number : i64
    %printed = func.call @append_digits(%signed, %magnitude) : (!String, i64) -> !String
    rc.yield %printed : !String
  }
  case @Decimal(%written: !String) {
    %printed = func.call @concat(%out, %written) : (!String, !String) -> !String
    rc.yield %printed : !String
  }
  case @String(%string: !String) {
    %printed = func.call @print_string(%out, %string) : (!String, !String) -> !String
    rc.yield %printed : !String
  }
  case @Array(%elements: !Elements) {
    %printed = func.call @print_array(%out, %elements) : (!String, !Elements) -> !String
    rc.yield %printed : !String
  }
  case @Object(%members: !Members) {
    %printed = func.call @print_object(%out, %members) : (!String, !Members) -> !String
    rc.yield %printed : !String
  }
  return %result : !String
}

func.func private @print_array(%out: !String {rc.owned}, %elements: !Elements) -> !String
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %comma = arith.constant 44 : i8
  %open = arith.constant 91 : i8
  %close = arith.constant 93 : i8
  %length = rc.array.length %elements : !Elements
  %opened = rc.array.append %out, %open : !String
  %filled = scf.for %i = %c0 to %length step %c1 iter_args(%so_far = %opened) -> !String {
    %is_later = arith.cmpi ne, %i, %c0 : index
    %separated = func.call @append_if(%so_far, %is_later, %comma) : (!String, i1, i8) -> !String
    %element = rc.array.get %elements[%i] : !Elements
    %printed = func.call @print_value(%separated, %element) : (!String, !Json) -> !String
    scf.yield %printed : !String
  }
  %closed = rc.array.append %filled, %close : !String
  return %closed : !String
}

func.func private @print_object(%out: !String {rc.owned}, %members: !Members) -> !String
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %comma = arith.constant 44 : i8
  %colon = arith.constant 58 : i8
  %open = arith.constant 123 : i8
  %close = arith.constant 125 : i8
  %length = rc.array.length %members : !Members
  %opened = rc.array.append %out, %open : !String
  %filled = scf.for %i = %c0 to %length step %c1 iter_args(%so_far = %opened) -> !String {
    %is_later = arith.cmpi ne, %i, %c0 : index
    %separated = func.call @append_if(%so_far, %is_later, %comma) : (!String, i1, i8) -> !String
    %member = rc.array.get %members[%i] : !Members
    %name = rc.field %member as @Member[0] : !Member -> !String
    %value = rc.field %member as @Member[1] : !Member -> !Json
    %named = func.call @print_string(%separated, %name) : (!String, !String) -> !String
    %joined = rc.array.append %named, %colon : !String
    %printed = func.call @print_value(%joined, %value) : (!String, !Json) -> !String
    scf.yield %printed : !String
  }
  %closed = rc.array.append %filled, %close : !String
  return %closed : !String
}

// Escapes only what it must, and copies the runs between.
func.func private @print_string(%out: !String {rc.owned}, %string: !String) -> !String
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %quote = arith.constant 34 : i8
  %length = rc.array.length %string : !String
  %opened = rc.array.append %out, %quote : !String
  cf.br ^run(%opened, %c0 : !String, index)

^run(%so_far: !String, %start: index):
  cf.br ^scan(%start : index)

^scan(%at: index):
  %byte = call @peek(%string, %at) : (!String, index) -> i32
  %ends_run = call @needs_escape(%byte) : (i32) -> i1
  %next = arith.addi %at, %c1 : index
  cf.cond_br %ends_run, ^copy, ^scan(%next : index)

^copy:
  %copied = call @append_range(%so_far, %string, %start, %at)
      : (!String, !String, index, index) -> !String
  %is_done = arith.cmpi eq, %at, %length : index
  cf.cond_br %is_done, ^close, ^escape

^escape:
  %escaped = call @print_escape(%copied, %byte) : (!String, i32) -> !String
  cf.br ^run(%escaped, %next : !String, index)

^close:
  %closed = rc.array.append %copied, %quote : !String
  return %closed : !String
}

func.func private @print_escape(%out: !String {rc.owned}, %byte: i32) -> !String
    attributes {rc.implicit} {
  %c4 = arith.constant 4 : index
  %c15 = arith.constant 15 : index
  %c32 = arith.constant 32 : index
  %backslash = arith.constant 92 : i8
  %u = arith.constant 117 : i8
  // What follows the backslash, for each control character.
  %letters = rc.constant "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu" : !String
  %code = arith.index_castui %byte : i32 to index
  %is_control = arith.cmpi ult, %code, %c32 : index
  %letter = scf.if %is_control -> i8 {
    %listed = rc.array.get %letters[%code] : !String
    scf.yield %listed : i8
  } else {
    %itself = arith.trunci %byte : i32 to i8
    scf.yield %itself : i8
  }
  %begun = rc.array.append %out, %backslash : !String
  %lettered = rc.array.append %begun, %letter : !String
  %has_number = arith.cmpi eq, %letter, %u : i8
  %result = scf.if %has_number -> !String {
    %zeros = rc.constant "00" : !String
    %digits = rc.constant "0123456789abcdef" : !String
    %high = arith.shrui %code, %c4 : index
    %low = arith.andi %code, %c15 : index
    %high_digit = rc.array.get %digits[%high] : !String
    %low_digit = rc.array.get %digits[%low] : !String
    %padded = func.call @concat(%lettered, %zeros) : (!String, !String) -> !String
    %with_high = rc.array.append %padded, %high_digit : !String
    %with_low = rc.array.append %with_high, %low_digit : !String
    scf.yield %with_low : !String
  } else {
    scf.yield %lettered : !String
  }
  return %result : !String
}

func.func private @append_if(%out: !String {rc.owned}, %condition: i1, %byte: i8) -> !String
    attributes {rc.implicit} {
  %result = scf.if %condition -> !String {
    %longer = rc.array.append %out, %byte : !String
    scf.yield %longer : !String
  } else {
    scf.yield %out : !String
  }
  return %result : !String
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
func.func private @ftell(!llvm.ptr) -> index
func.func private @fseek(!llvm.ptr, index, i32) -> i32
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

// The size of %file, or 0 for one that has none, such as a pipe.
func.func private @guess_size(%file: !File) -> index attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %from_start = arith.constant 0 : i32
  %from_end = arith.constant 2 : i32
  %stream = rc.field %file as @File[0] : !File -> !llvm.ptr
  %here = call @ftell(%stream) : (!llvm.ptr) -> index
  %can_seek = arith.cmpi sge, %here, %c0 : index
  %end = scf.if %can_seek -> index {
    %went = func.call @fseek(%stream, %c0, %from_end) : (!llvm.ptr, index, i32) -> i32
    %there = func.call @ftell(%stream) : (!llvm.ptr) -> index
    %came_back = func.call @fseek(%stream, %here, %from_start) : (!llvm.ptr, index, i32) -> i32
    scf.yield %there : index
  } else {
    scf.yield %c0 : index
  }
  %size = arith.maxsi %end, %c0 : index
  return %size : index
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
    %verb = rc.constant "json: cannot write " : !String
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
