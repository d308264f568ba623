class Broken extends Object;

var int Missing
var int Given = 3;
var() 5 Wrong, Others;
var int Open "no closing quote é
var int Kept <UIMin=0>;

function BadParameters(int A int B) { A = B; }

function BadStatements()
{
    A = ;
    if (A == ) B();
    var int Misplaced;
    do { A++; } while (A < 3);
    if (A) }

function Unclosed()
{
    A = 1;

native(7) function StillRead();

cpptext { never closed
