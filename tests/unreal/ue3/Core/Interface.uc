interface Interface;
