class Thief extends Actor;

var Guard Watch;

auto state Sneaking
{
Begin:
	Sleep(5);
	Watch.Hear("a twig");
	Sleep(10);
	Watch.Hear("a sneeze");
}
