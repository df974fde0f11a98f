# Makes OUTPUT from what TableGen wrote to INPUT, for type checkers. These take the first
# definition of a name, so OUTPUT must not export those that MODULE defines again.

function(list_names file pattern result)
  file(READ ${file} text)
  string(REGEX MATCHALL "\n(${pattern})" names "${text}")
  list(TRANSFORM names REPLACE "^\n(class |def )?([A-Za-z0-9_]+).*" "\\2")
  set(${result} ${names} PARENT_SCOPE)
endfunction()

set(definition "(class|def) [A-Za-z][A-Za-z0-9_]*")
list_names(${INPUT} "${definition}" names)
list_names(${MODULE} "${definition}|[a-z_]+ = " replaced)
list(REMOVE_ITEM names "" ${replaced})
list(JOIN names "\", \"" exports)

file(READ ${INPUT} text)
# A strict checker refuses calls of a function that has no annotation at all.
string(REPLACE " ip=None):" " ip=None) -> None:" text "${text}")
file(WRITE ${OUTPUT} "# mypy: ignore-errors\n${text}\n__all__ = [\"${exports}\"]\n")
