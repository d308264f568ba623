// dialect: ue1
#alwaysexec MESH IMPORT MESH=Box
var string[32] Title;
#unknown word
