class Types extends Object;

enum EMode
{
    MODE_Off <DisplayName=Switched off>,
    MODE_On,
    MODE_Secret <Hidden>,
};

struct {DWORD} native immutable Flags extends Base.Bits
{
    var() byte Low;
    structcpptext { FFlags() {} }
    struct Inner { var int Depth; };
    structdefaultproperties
    {
        Low=1
    }
};

var enum ESide { SIDE_Left, SIDE_Right } Side;
var array<const struct Row { var int Cell; }> Rows;
const LIMIT = -5;
