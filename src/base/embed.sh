#!/bin/sh
# Prints C source that builds the named files into the program. See embedded.h.
# The first argument is the build's folder, which is left out of the names of the files in it.
build=$1
shift
echo '#include "base/embedded.h"'
n=0
for path; do
    n=$((n + 1))
    printf '__asm__(".pushsection .rodata; tp_file_%s: .incbin \\"%s\\"; .byte 0; .popsection");\n' \
        "$n" "$path"
    printf 'extern const char tp_file_%s[] __attribute__((visibility("hidden")));\n' "$n"
done
echo 'const tp_embedded_file tp_embedded_files[] = {'
n=0
for path; do
    n=$((n + 1))
    printf '    {"%s", tp_file_%s},\n' "${path#"$build"/}" "$n"
done
echo '    {0, 0}};'
