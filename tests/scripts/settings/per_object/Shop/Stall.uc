class Stall extends Object
	config(Market)
	perobjectconfig;

enum ESize { SIZE_Small, SIZE_Large };

var config int Rent;
var config ESize Size;
