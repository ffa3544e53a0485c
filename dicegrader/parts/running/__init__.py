"""What all parts share that run a program on cases: finding the program, running it and confirming failures."""
