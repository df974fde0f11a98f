# Usage: sed-as-pare.sh DIR SCRIPT
# Fills DIR with stand-ins for pare-translate and pare-opt that together edit
# LLVM IR with the sed script SCRIPT.
set -e
mkdir -p "$1"
printf '%s\n' "$2" > "$1/edit.sed"
printf '#!/bin/sh\nexec cat\n' > "$1/pare-translate"
printf '#!/bin/sh\nexec sed -f "${0%%/*}/edit.sed"\n' > "$1/pare-opt"
chmod +x "$1/pare-translate" "$1/pare-opt"
