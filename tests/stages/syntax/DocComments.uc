// Not about the class: a blank line follows.

class DocComments extends Object; // After the header.

/**
 * A block, over
 * two lines.
 */
var int Block;
//=========
// A run of lines,
// with decoration.
var int Lines;
var int Trailing, SameLine; // For both.
var int None;
var string Quote <ToolTip=See http://example.com>; /* Not the tool tip. */
/* Outer /* inner */ outer. */
var int Nested;
/** Above wins. */
var int Both; // Over this.

/** For the enum alone. */
enum EOneLine { ONE_Value };
enum EKind
{
    /** The first. */
    KIND_First,
    KIND_Second, // The second.
};

/** For the struct. */
struct Point
{
    var int X; // Across.
};

// For the function, and not its first parameter.
simulated
function Move(int First,
    int Second) // For the second parameter.
{
    local int Steps; // For the local.
}

`define Unit 2 // For the macro.
const SIZE = `Unit; // For the constant.

// For the state.
state Resting {}
