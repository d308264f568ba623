// A line, with "a quote and /* an opening.
A /* a block /* nested */ still one */ B
/** Documents
    what follows. */
C /**/ D /***/ E
F / G // The end.
