class Modern extends Object;

const Mask=(1<<4)-1;
enum ERank { RANK_Iron=1,RANK_Gold=Mask+1 };
struct Purse {
var int Coins;
function bool IsEmpty() const {
return Coins==0; }
};
static final operator(20) Purse+(Purse A,Purse B) { return Purse{ Coins = A.Coins+B.Coins }; }

function Run() {
local map< name,array<int> > Stock;
local array<Purse> Purses=[
Purse{Coins=1},
Purse{
Coins=2,
},
];
for(local int I=0;I<2;I++) `log(f"{ I+1 :3}");
foreach [1,2](local int N) {
N|=1;
}
switch Purses[0].Coins {
case 1: break;
case 2: {
break;
}
}
}
