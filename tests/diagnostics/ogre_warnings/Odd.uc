class Odd extends Object;

#exec OGRE IMPORT FILE=odd.material
