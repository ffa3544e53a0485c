"""Small changes to a program, tried by the hundred in one JVM. Internal."""
