class Lamp extends Component;

var float Brightness;
