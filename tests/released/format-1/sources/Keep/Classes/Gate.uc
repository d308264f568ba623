class Gate extends Actor;

#exec STORY IMPORT FILE=Story/Gate.csv NAME=Toll
