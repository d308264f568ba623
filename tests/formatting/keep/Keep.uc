class Keep extends Object;

function Run(int A){
	/*
		Tabs.
	*/
	if(A>0){
		A=1;
	}else{
		A=2;
	}
}
