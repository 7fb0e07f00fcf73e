# What a program that links n64texconv links too. The installed package reads this file as well.
n64asset_find(libdeflate HEADER libdeflate.h LIBRARY deflate PACKAGE libdeflate-dev)
n64asset_find(libjpeg HEADER jpeglib.h LIBRARY jpeg PACKAGE libjpeg-dev)
