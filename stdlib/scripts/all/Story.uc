/**
 * A line or a menu that waits for the player, and the functions that show one. Story sheets compile to calls of these.
 *
 * What is shared lies in the defaults, so a story needs no particular parent class, and a save has all of it.
 * One prompt is shown at a time. Those of other actors wait for their turn.
 */
class Story extends Object
	native;

/** Of a line. Narration has no speaker. */
var string Speaker, Text, Id;
/** Its speaker and words as the sheet has them, its file and row, and its other cells. */
var string Original, Place, Staging;
/** Of a line that asks for input: the variable, whether that is a string, an int or a float, and its value so far. */
var string Variable, VariableType, Value;

/** Of a menu: the choices that are not hidden. A line has none. */
var array<string> Choices, ChoiceIds, ChoiceOriginals, ChoicePlaces, ChoiceStaging;
/** The indexes of those that cannot be picked. */
var array<int> Disabled;
/** For each choice, how many choices are above it, hidden ones too. */
var private array<int> Positions;
var private int Offered;

/** The index of the picked choice, 0 for a line that was read, or -1 while it waits. */
var private int Answer;
/** Whether its code was still waiting in the last tick. That code may have left its state or been destroyed. */
var private bool bAwaited;

// Only the defaults of the following are used.

/** The code of the player's language, in lower case, or empty for the original. */
var string Language;
/** The actor whose story the player began. */
var Object Teller;
/** The last label that was passed, the last cell of each staging column, and the last answer to an input. */
var string Label, Stage, Typed;
/** The places of the calls that have not returned, and of a menu that had nothing to pick, if nothing has been shown since. */
var array<string> Calls;
var string PassedOver;

var private Story Shown, NextLine, NextMenu;
var private string NextStaging;
var private int Revision, ChoicesAbovePicked;
/** An actor that is about to call a label. */
var private Object Caller;
var private name CalledSheet, CalledLabel;

native private static final latent function NextTick();
native private static final function string CallerPlace();
native private static final function string Restage(string OldStage, string Cells);
native private static final function int OpenCalls(Object Actor);
native private static final function Enter(Object Actor, name SheetName, name LabelName);

// For scripts.

/** Shows a line, and waits until the player goes on. */
static final latent function Say(coerce string SpeakerName, coerce string Words, optional string PlaceId)
{
	while (!Line(SpeakerName, Words, PlaceId)) {}
}

/** Shows a menu, and gives the index of the choice that the player picks, or -1 if there are none. */
static final latent function int Ask(array<string> Options, optional string PlaceId)
{
	local int Index;

	do
	{
		for (Index = 0; Index < Options.Length; Index++)
			Offer(true, Options[Index], "");
	} until (Menu(""));
	return default.ChoicesAbovePicked;
}

/** Whether this is the player's language. */
static final function bool Speaks(string Code)
{
	return default.Language ~= Code;
}

// For the game.

/** What to show, if anything. Call it after each tick, and not twice without one. */
static final function Story Poll()
{
	if (default.Caller != None)
		Enter(default.Caller, default.CalledSheet, default.CalledLabel);
	default.Caller = None;
	if (default.Shown != None && !default.Shown.bAwaited)
		default.Shown = None;
	if (default.Shown != None)
		default.Shown.bAwaited = false;
	return Unanswered();
}

/** What was to be shown at the last Poll, unless it has been answered since. */
static final function Story Unanswered()
{
	return default.Shown != None && default.Shown.Answer < 0 ? default.Shown : None;
}

/** Goes on from a line, or picks a choice. The story goes on in the next tick. */
static final function bool Reply(int Index)
{
	if (Unanswered() == None || Index < 0 || Index >= Max(default.Shown.Choices.Length, 1))
		return false;
	if (default.Shown.Disabled.Find(Index) >= 0)
		return false;
	default.Shown.Answer = Index;
	default.Typed = default.Shown.Value;
	default.PassedOver = "";
	return true;
}

/** Answers a line that asks for input. */
static final function bool ReplyWith(string Words)
{
	if (!Reply(0))
		return false;
	default.Typed = Words;
	return true;
}

/**
 * Has every waiting prompt worded anew in the next tick, as after a change of language. After a patch an answer may
 * mean another choice, so it can be dropped.
 */
static final function Revise(bool bKeepAnswer)
{
	default.Revision++;
	if (!bKeepAnswer || Unanswered() != None)
		default.Shown = None;
}

// For the code of sheets. Line and Menu give false to be called again, and the others give what keeps a chain going.

/** These three go to a sheet without forgetting the calls, return from the last call, and forget them all. */
native static final function Jump(Object Actor, name SheetName, name LabelName);
native static final function Leave(Object Actor);
native static final function Finish(Object Actor);

/** The actor's state is pushed between two ticks, so that the place to return to is one that waits, and a save finds it. */
static final latent function Call(Object Actor, name SheetName, name LabelName, string Target, string PlaceId)
{
	local string LabelAbove;

	LabelAbove = default.Label;
	while (default.Caller != None)
		NextTick();
	default.Calls.Length = OpenCalls(Actor);
	default.Calls.AddItem(CallerPlace());
	default.Caller = Actor;
	default.CalledSheet = SheetName;
	default.CalledLabel = LabelName;
	NextTick();
	default.Label = LabelAbove;
}

static final function Pass(string LabelName)
{
	default.Label = LabelName;
}

/** Plays the staging of a row that has no line. */
static final function SetStage(string Cells)
{
	default.Stage = Restage(default.Stage, Cells);
}

/** Gives the next line other words than those that name it. */
static final function bool Word(string SpeakerName, string Words)
{
	default.NextLine = new class'Story';
	default.NextLine.Speaker = SpeakerName;
	default.NextLine.Text = Words;
	return true;
}

/** Does so only in this language. */
static final function bool WordIn(string Code, string SpeakerName, string Words)
{
	return Speaks(Code) && Word(SpeakerName, Words);
}

static final function StageLine(string Cells)
{
	default.NextStaging = Cells;
	SetStage(Cells);
}

/** Has the next line, which has been given its words, ask for input. */
static final function AskFor(string VariableName, string TypeName, coerce string ValueSoFar)
{
	default.NextLine.Variable = VariableName;
	default.NextLine.VariableType = TypeName;
	default.NextLine.Value = ValueSoFar;
}

static final latent function bool Line(string SpeakerName, string Words, string PlaceId)
{
	local Story Prompt;

	if (default.NextLine == None)
		Word(SpeakerName, Words);
	Prompt = default.NextLine;
	default.NextLine = None;
	Prompt.Id = PlaceId;
	Prompt.Original = SpeakerName $ Chr(9) $ Words;
	Prompt.Place = CallerPlace();
	Prompt.Staging = default.NextStaging;
	default.NextStaging = "";
	return Show(Prompt);
}

/** Adds a choice to the next menu. */
static final function bool Offer(bool bVisible, string Words, string ChoiceId)
{
	if (default.NextMenu == None)
		default.NextMenu = new class'Story';
	if (bVisible)
	{
		default.NextMenu.Choices.AddItem(Words);
		default.NextMenu.ChoiceIds.AddItem(ChoiceId);
		default.NextMenu.ChoiceOriginals.AddItem(Words);
		default.NextMenu.ChoicePlaces.AddItem(CallerPlace());
		default.NextMenu.ChoiceStaging.AddItem("");
		default.NextMenu.Positions.AddItem(default.NextMenu.Offered);
	}
	default.NextMenu.Offered++;
	return bVisible;
}

/** Gives the last choice other words. */
static final function bool WordChoice(string Words)
{
	default.NextMenu.Choices[default.NextMenu.Choices.Length - 1] = Words;
	return true;
}

static final function bool WordChoiceIn(string Code, string Words)
{
	return Speaks(Code) && WordChoice(Words);
}

static final function bool StageChoice(string Cells)
{
	default.NextMenu.ChoiceStaging[default.NextMenu.Choices.Length - 1] = Cells;
	return true;
}

static final function bool EnableChoice(bool bEnabled)
{
	if (!bEnabled)
		default.NextMenu.Disabled.AddItem(default.NextMenu.Choices.Length - 1);
	return true;
}

/** The outline only tells this menu from others in a save. One with nothing to pick is passed over. */
static final latent function bool Menu(string Outline)
{
	local Story Prompt;

	Prompt = default.NextMenu;
	default.NextMenu = None;
	default.ChoicesAbovePicked = -1;
	if (Prompt == None || Prompt.Choices.Length == Prompt.Disabled.Length)
	{
		default.PassedOver = CallerPlace();
		return true;
	}
	if (!Show(Prompt))
		return false;
	default.ChoicesAbovePicked = Prompt.Positions[Prompt.Answer];
	return true;
}

/** Call it for each choice of the last menu in turn, until it is true. */
static final function bool IsNextPicked()
{
	return default.ChoicesAbovePicked-- == 0;
}

private static final latent function bool Show(Story Prompt)
{
	local int ShownRevision;

	ShownRevision = default.Revision;
	do
	{
		if (default.Shown == None)
			default.Shown = Prompt;
		Prompt.bAwaited = true;
		NextTick();
		if (default.Shown == Prompt && Prompt.Answer >= 0)
		{
			default.Shown = None;
			return true;
		}
	} until (ShownRevision != default.Revision);
	return false;
}

defaultproperties
{
	Answer=-1
}
