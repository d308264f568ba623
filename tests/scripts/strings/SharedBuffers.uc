// Strings share buffers and grow in place. No string may see what another appends.
class SharedBuffers extends Commandlet;

event int Main(string Params)
{
	local string A, B, C;
	local int I;

	A = "x" $ Params $ "y" $ "z";
	B = A $ "1";
	C = A $ "2";
	`log(A @ B @ C); // expect: xyz xyz1 xyz2
	C = Left(B, 2) $ "!";
	`log(B @ C); // expect: xyz1 xy!
	B $= B;
	B $= B;
	`log(B); // expect: xyz1xyz1xyz1xyz1

	for (I = 0; I < 6000; I++)
		A $= Chr(97 + I % 26);
	`log(Len(A) @ Mid(A, 5993, 4) @ Right(A, 2)); // expect: 6003 klmn st

	`log("[" $ Mid("abc", -1, 2) $ "][" $ Mid("abc", 1, -1) $ "][" $ Left("abc", -1) $ "][" $ Right("abc", MaxInt) $ "]"); // expect: [a][][][abc]
	`log(Mid("abc", 1, MaxInt) @ Asc("") @ Len(Chr(0)) @ InStr("abc", "")); // expect: bc 0 0 0
	return 0;
}
