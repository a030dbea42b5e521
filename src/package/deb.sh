#!/bin/sh
# Usage: deb.sh WORK VERSION MAINTAINER FOLDER
# Makes a Debian package in FOLDER from what is installed under WORK/debian/topicle.
set -eu
umask 022
cd "$1"
root=debian/topicle

strip --strip-unneeded $root/usr/bin/topicle $root/usr/lib/*/libtopicle.so."$2"
strip --strip-debug $root/usr/lib/*/libtopicle.a
gzip -9n $root/usr/share/man/man1/topicle.1

mkdir $root/DEBIAN
touch debian/control # dpkg-shlibdeps wants one
depends=$(dpkg-shlibdeps -O $root/usr/bin/topicle)
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
cat >$root/DEBIAN/control <<END
Package: topicle
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: $3
Installed-Size: $(du -sk $root/usr | cut -f1)
Depends: libcurl4, libmicrohttpd12, libopenblas0-openmp, ${depends#shlibs:Depends=}
Recommends: ca-certificates, poppler-utils
Section: science
Priority: optional
Description: find the topics in a collection of texts
 topicle sorts PubMed abstracts, speeches or any other texts into topics, by
 weighted non-negative matrix factorisation. This package holds the program,
 the C library and its header.
END
(cd $root && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build $root "$4"
