// Positions count characters, whatever their size in UTF-8.
class WideCharacters extends Commandlet;

event int Main(string Params)
{
	local string S;

	S = "Grüße" @ "世界" $ Chr(128512);
	`log(Len(S) @ Mid(S, 2, 2) @ Asc(Mid(S, 6)) @ Asc(Right(S, 1))); // expect: 9 üß 19990 128512
	`log(InStr(S, "界") @ InStr(S, "e") @ InStr(S, "Ü",, true) @ InStr(S, "ß", true)); // expect: 7 4 2 3
	`log(Left(S, 2) == "Gr" @ Left(S, 3) ~= "GRÜ" @ "z" < "ü" @ Left(S, 2) < "Gs"); // expect: True True True True
	`log(Caps(S) @ Repl(S, "Ü", "ue")); // expect: GRÜßE 世界😀 Grueße 世界😀
	`log(Asc(Chr(55296)) @ name(Left(S, 2)) == 'GR'); // expect: 55296 True
	return 0;
}
