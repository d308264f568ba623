class Merchant extends Object
	config(Game);

enum EMood { MOOD_Calm, MOOD_Wild };
struct Offer { var string Item; var int Price; };

var config float Markup;
var config EMood Mood;
var config array<string> Wares;
var config array<Offer> Offers;
var config int Slots[3];
var config class<Actor> Guard;
var globalconfig int Tax;
var int Secret;
var localized string Greeting, Days[2];
