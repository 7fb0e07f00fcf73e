# What a program that links n64rom links too. The installed package reads this file as well.
n64asset_find(libdeflate HEADER libdeflate.h LIBRARY deflate PACKAGE libdeflate-dev)
