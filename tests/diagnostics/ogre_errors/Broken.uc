class Broken extends Object;

#exec OGRE IMPORT FILE=broken.material

// What could be read is still there to be named.
const SKIN = Material'Unset';
