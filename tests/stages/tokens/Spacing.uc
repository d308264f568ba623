A	B  
// A comment.
#exec OBJ LOAD FILE=A.utx
`define D 1

C D﻿E