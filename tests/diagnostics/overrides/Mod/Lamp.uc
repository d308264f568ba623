class Lamp extends Object;

var private int Fuse;
var const int Serial;
var privatewrite int Watts;

final function Lock();
function Resize(int Size);
protected function Open();
