class Stall extends Object config(Game) perobjectconfig;

var config int Rent;
