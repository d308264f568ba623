// The root of every case in the folder above. It keeps to what the second and third generations share.
class Object;

const SLOTS = 3;
const TITLE = "keep";

struct Pair { var float X, Y; };
struct Triple extends Pair { var float Z; };

enum ESide { SIDE_Left, SIDE_Right };

native static final operator(16) float * (float A, float B);
native static final operator(20) int + (int A, int B);
native static final operator(20) float + (float A, float B);
native static final operator(24) bool < (int A, int B);
native static final operator(30) bool && (bool A, skip bool B);
native static final operator(40) string $ (coerce string A, coerce string B);
native static final preoperator int ++ (out int A);

native final iterator function Each(class<Object> Kind, out Object Item, optional int Most);
native final latent function Wait(float Seconds);
