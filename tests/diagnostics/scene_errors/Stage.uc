class Stage extends Object;

#exec SCENE IMPORT FILE=broken.dae UP=Sky SCALE=2
