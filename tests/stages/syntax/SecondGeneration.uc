// dialect: ue2
class SecondGeneration extends Actor config(User) exportstructs;

#exec TEXTURE IMPORT NAME=Wall FILE=Textures\Wall.pcx MIPS=OFF

var(Display) automated GUIButton Button "What it is for";
var Client Server;

struct export Pair
{
    var int A, B;
    cppstruct { FPair(); }
};

replication
{
    reliable if (Role == ROLE_Authority) Button, Notify;
    unreliable if (bNetOwner) Server;
}

function Client Notify();
