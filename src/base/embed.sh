#!/bin/sh
# Prints C source that builds the named files into the program. See embedded.h.
# The first argument is the build's folder, which is left out of the names of the files in it.
build=$1
shift
echo '#include "base/embedded.h"'
n=0
for path; do
    n=$((n + 1))
    echo "static const unsigned char file_${n}[] = {"
    od -An -v -tu1 "$path" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const tp_embedded_file tp_embedded_files[] = {'
n=0
for path; do
    n=$((n + 1))
    printf '    {"%s", (const char *)file_%s},\n' "${path#"$build"/}" "$n"
done
echo '    {0, 0}};'
