class GameInfo extends Actor;

function bool CheckRelevance(Actor Other) { return WorldInfo == Other.WorldInfo; }
