0 42 0x1F 1.5 .5 2. 1e3 1.5e-2f 0.25.f 4294967295
"plain" "a \"quote\", a \\ and a\nbreak" "// no comment" ""
'Name' '' 'Two words' Texture'Walls.Brick'
true FALSE None
pair(1, -2.5) pair(A, 2) Owner.pair(1, 2)
A>>>=B<=C~=D$=E**F++ + ++G
